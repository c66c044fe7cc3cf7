//! Claims about the reliability function.
//!
//! Several assertions put σ² = (su)²/2 and d_min² w′ = qB, where u = u_min and B = u²w. Each square root is then
//! rational, and each set of equality is a face of the box.

use itertools::{Itertools, iproduct};

use super::{Reliability, gallager_exponent};
use crate::claim::{Chapter, Check, Claim, Point};
use crate::error::Result;
use crate::expression::{Formula, Library};
use crate::numerics::Real;
use crate::numerics::roots::{maximize, minimize};

/// The least distances A and B and the noise level, in terms of u, w, s and q.
const SCALING: &str = "let B = u^2*w; let A = B + q*B; let sigma2 = (s*u)^2/2";
/// All distances a ≥ A and b ≥ B.
const DISTANCES: &str = "for alpha, beta in [1, inf); let a = alpha*A; let b = beta^2*B";

fn define_formulas(library: &mut Library) -> Result<()> {
    let parameters = ["sigma2 in (0, ∞)", "rho in [0, 1]", "a in (0, ∞)", "b in (0, ∞)", "w in [0, ∞)"];
    library
        .define("gallager", parameters, |[sigma2, rho, a, b, w]| Ok(gallager_exponent(&sigma2, &rho, &a, &b, &w)))?;

    // (18)–(20), with p = u_min² and q = d_min² w′.
    type Exponent = fn(&Reliability<Formula>, &Formula) -> Formula;
    let exponents: [(&str, Exponent); 3] = [
        ("low_noise_exponent", Reliability::low_noise),
        ("medium_noise_exponent", Reliability::medium_noise),
        ("high_noise_exponent", Reliability::high_noise),
    ];
    let parameters = ["sigma2 in (0, ∞)", "w in (0, ∞)", "p in (0, ∞)", "q in [0, ∞)"];
    for (name, exponent) in exponents {
        library.define(name, parameters, |[sigma2, w, p, q]| Ok(exponent(&Reliability::of_reals(w, p, q), &sigma2)))?;
    }

    // The stationary point of (62) in ρ, and its value E∗ of (69).
    let parameters = ["sigma2 in (0, ∞)", "a in (0, ∞)", "b in (0, ∞)", "w in (0, ∞)"];
    library.define("stationary_rho", parameters, |[sigma2, a, b, w]| {
        Ok(((&b / (sigma2 * w * 8.0)).sqrt() * (&a + &b) - b) / a)
    })?;
    library.define("stationary_exponent", parameters, |[sigma2, a, b, w]| {
        let noise = &sigma2 * w * 2.0;
        Ok((&a + (b.sqrt() - noise.sqrt()).square() - noise).square() / (sigma2 * a * 8.0))
    })
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        declare_min_max(),
        declare_best_rho(),
        Claim::new("takeuchi/reliability/worst-distances", "The minimum of the exponent over the distances")
            .statement(
                r"$E_\ast$ of (69) is at least (72) and (73) between the first and second boundaries of (17), and at
                least (70) and (71) between the second and third. Here $u = u_{\min}$ and $d_{\min}^2 w' = qB$.",
            )
            .covers("eq-70..73")
            .parameters("for u, w in (0, inf); for s in [1/2, inf); for q in [0, inf); assume q > s^2 - 1")
            .parameters(format!("{SCALING}; {DISTANCES}"))
            .asserts(format!(
                "for u, w in (0, inf); for s in [1/2, 1); for q in [0, inf); {SCALING}; {DISTANCES};
                stationary_exponent(sigma2, a, b, w) >= (a - (2*sqrt(2*sigma2*u^2) - u^2)*w)^2/(8*sigma2*a) >=
                medium_noise_exponent(sigma2, w, u^2, q*B)"
            ))
            .asserts(
                "for sigma2, w, theta in (0, inf); for c in [1, inf); let a = 2*c*sigma2*w; let b = 2*theta^2*sigma2*w; \
                 stationary_exponent(sigma2, a, b, w) >= (a - 2*sigma2*w)^2/(8*sigma2*a)",
            )
            .asserts("assume s >= 1; a >= 2*sigma2*w")
            .asserts("assume s >= 1; (a - 2*sigma2*w)^2/(8*sigma2*a) >= high_noise_exponent(sigma2, w, u^2, q*B)"),
        Claim::new("takeuchi/reliability/capacity", "Capacity of the support-recovery channel")
            .statement(
                r"For $w' = 0$ the exponent is linear in $w$, and it is positive exactly when
                $\sigma^2 < u_{\min}^2/2$.",
            )
            .covers("text-capacity")
            .uses("takeuchi/reliability")
            .parameters("for alphabet; for integer w in [1, inf); for s in (0, inf); let sigma2 = (s*u_min)^2/2")
            .asserts(
                "assume s < 1/2; \
                 low_noise_exponent(sigma2, w, u_min^2, 0) = w*low_noise_exponent(sigma2, 1, u_min^2, 0) > 0",
            )
            .asserts(
                "assume 1/2 <= s < 1; \
                 medium_noise_exponent(sigma2, w, u_min^2, 0) = w*medium_noise_exponent(sigma2, 1, u_min^2, 0) > 0",
            )
            .asserts("assume s >= 1; for rho in [0, 1]; gallager(sigma2, rho, u_min^2*w, u_min^2*w, w) <= 0"),
        declare_nonlinearity(),
        Claim::new("takeuchi/cutoff-rate", "The first boundary of (17) is the critical rate")
            .statement(
                r"For $w' = 0$, $\sigma^2 = u_{\min}^2/8$ corresponds to the critical rate, where the best $\rho$ leaves
                1: Gallager's function $E_0(\rho) = E/w + \rho$ has $E_0'(1) = 1$ there. The cutoff rate, where
                $E_0(1) = 1$, is at $u_{\min}^2/4$.",
            )
            .covers("text-cutoff-rate")
            .parameters("for alphabet; for integer w in [1, inf); let B = u_min^2*w")
            .asserts("gallager(u_min^2/4, 1, B, B, w)/w + 1 = 1")
            .asserts("for rho in (0, 1); limit(rho, 1, diff(rho, gallager(u_min^2/8, rho, B, B, w)/w + rho)) = 1"),
    ];
    Chapter::new("reliability", claims)
        .formulas(define_formulas)
        .definition("eq-62 eq-63", "Gallager's exponent, and its min-max.")
        .reading(
            "eq-69..73",
            r"Our copy closes the intervals of $\sigma^2$ around these lines. They are half open, as in (17).",
        )
        .reading(
            "text-cutoff-rate",
            r"The rate that $u_{\min}^2/8$ corresponds to is usually called the critical rate, and not the cutoff rate.",
        )
}

/// Each case of (17) has a saddle point (ρ, a, b) = (r, A, b). `gallager` is defined only where r is feasible.
fn declare_min_max() -> Claim {
    let claim = Claim::new("takeuchi/reliability", "Gallager's reliability function in closed form")
        .statement(
            r"The min-max (63) equals the four cases of (17). Each has a saddle point $(r, A, b)$, where $u = u_{\min}$
            and $d_{\min}^2 w' = qB$.",
        )
        .covers("eq-17..20")
        .uses("takeuchi/reliability/best-rho takeuchi/reliability/worst-distances")
        .parameters("for alphabet; for integer w in [1, inf); for integer w' in [0, inf); assume M >= 1 + min(w', 1)")
        .parameters("for sigma2 in (0, inf)")
        .size_limit("w + w'", 2000)
        .size_limit("sigma2/u_min^2", 1000)
        .size_limit("d_min/u_min", 100);
    // The range, the saddle point with its value, and the distances off the support over which it is a minimum.
    let regimes = [
        (
            "for s in (0, 1/2); for q in [0, inf)",
            "let b = B; let r = 1; let E = low_noise_exponent(sigma2, w, u^2, q*B)",
            "[1, inf)",
        ),
        (
            "for s in [1/2, 1); for q in [0, inf)",
            "let b = B; let r = ((A + B)/(2*s) - B)/A; let E = medium_noise_exponent(sigma2, w, u^2, q*B)",
            "[1, inf)",
        ),
        (
            "for s in [1, inf); for p in (0, inf); let q = s^2 - 1 + p",
            "let b = s^2*B; let r = (A - b)/(2*A); let E = high_noise_exponent(sigma2, w, u^2, q*B)",
            "(0, inf)",
        ),
        ("for s in [1, inf); for p in [0, 1]; let q = (s^2 - 1)*p", "let b = A; let r = 0; let E = 0", "(0, inf)"),
    ];
    let claim = regimes.into_iter().fold(claim, |claim, (ranges, saddle_point, beta_range)| {
        let clauses = format!("for u, w in (0, inf); {ranges}; {SCALING}; {saddle_point}");
        claim.asserts(format!("{clauses}; for rho in [0, 1]; gallager(sigma2, rho, A, b, w) <= E")).asserts(format!(
            "{clauses}; for alpha in [1, inf); for beta in {beta_range}; gallager(sigma2, r, alpha*A, beta*b, w) >= E"
        ))
    });
    let boundaries = ["u_min^2/8", "u_min^2/2", "(u_min^2*w + d_min^2*w')/(2*w)"];
    let factors = ["0.01", "0.5", "0.999", "1", "1.001", "1.5"];
    let levels = iproduct!(boundaries, factors).map(|(boundary, factor)| format!("{factor}*{boundary}")).join(", ");
    let patterns = "(alphabet, w, w') = ({1}, 1, 0), ({-1, 1}, 1, 3), ({1, 2}, 7, 0), ({1, 2}, 2, 5),
        ({-3, 0.3, 0.4}, 1000, 1), ({-3, 0.3, 0.4}, 1, 1000)";
    claim.check_at(format!("{patterns}; sigma2 = {levels}"), check_min_max)
}

fn declare_best_rho() -> Claim {
    const TILDES: &str = "let c = (a + b)^2/(8*sigma2*a); let t = b/a";
    // The range b ≤ 8σ²w ≤ (a + b)²/b.
    const INTERIOR: &str = "for a, b, w in (0, inf); for y in [0, 1]; let sigma2 = (b + y*a)^2/(8*b*w)";
    Claim::new("takeuchi/reliability/best-rho", r"The maximum of Gallager's exponent over $\rho$")
        .statement(
            r"The exponent (62) has the form (65) and the derivative (66). Its maximum over $\rho$ is (68) for
            $b > 8\sigma^2 w$, and (69) for $b \le 8\sigma^2 w \le (a + b)^2/b$. The last ratio obeys (67).",
        )
        .covers("eq-65..69")
        .parameters("for sigma2, a, b, w in (0, inf); for rho in [0, 1]")
        .asserts(format!("{TILDES}; gallager(sigma2, rho, a, b, w) = c*rho/(rho + t) - rho*w"))
        .asserts(format!(
            "assume 0 < rho < 1; {TILDES}; diff(rho, gallager(sigma2, rho, a, b, w)) = -(w*(rho + t)^2 - c*t)/(rho + t)^2"
        ))
        .asserts("for A, b in (0, inf); for a in [A, inf); (a + b)^2/b >= (A/sqrt(b) + sqrt(b))^2 >= 4*A")
        .asserts(
            "assume b > 8*sigma2*w; \
             gallager(sigma2, rho, a, b, w) <= gallager(sigma2, 1, a, b, w) = (a + b)/(8*sigma2) - w",
        )
        .asserts("gallager(sigma2, rho, a, b, w) <= stationary_exponent(sigma2, a, b, w)")
        .asserts(format!("{TILDES}; (sqrt(c) - sqrt(w*t))^2 = stationary_exponent(sigma2, a, b, w)"))
        .asserts(format!(
            "{INTERIOR}; gallager(sigma2, stationary_rho(sigma2, a, b, w), a, b, w) = stationary_exponent(sigma2, a, b, w)"
        ))
}

fn declare_nonlinearity() -> Claim {
    let claim = Claim::new("takeuchi/reliability/not-linear", "With wrong values the exponent is not linear")
        .statement(
            r"In general $E_{w,w'}$ is linear neither in $w$ nor in $w'$. These examples have $U = \{1, 2\}$, and lie in
            the second and third cases of (17).",
        )
        .covers("text-not-linear")
        .uses("takeuchi/reliability");
    [("medium_noise_exponent", "0.3"), ("high_noise_exponent", "0.6")].into_iter().fold(
        claim,
        |claim, (name, sigma2)| {
            let call = |w: u32, w_prime: u32| format!("{name}({sigma2}, {w}, 1, {w_prime})");
            claim.asserts(format!("{} + {} > 2*{}", call(1, 1), call(3, 1), call(2, 1))).asserts(format!(
                "{} + {} > 2*{}",
                call(1, 1),
                call(1, 3),
                call(1, 2)
            ))
        },
    )
}

/// (63) by three nested searches. The objective is convex in (a, b), and its minimum lies inside this box.
fn search_min_max(reliability: &Reliability<f64>, sigma2: f64) -> f64 {
    let (w, least_a, least_b) = (reliability.w, reliability.least_a(), reliability.least_b());
    let over_rho = |a: &f64, b: &f64| maximize(|rho| gallager_exponent(&sigma2, rho, a, b, &w), &0.0, &1.0).1;
    let over_b = |a: &f64| minimize(|b| over_rho(a, b), &least_b, &(4.0 * least_a)).1;
    minimize(over_b, &least_a, &(4.0 * least_a)).1
}

fn check_min_max(check: &mut Check, point: &Point) -> Result<()> {
    let (alphabet, [w, w_prime]) = (point.get("alphabet")?, point.get_all(["w", "w'"])?);
    let min_max = search_min_max(&Reliability::new(&alphabet, w, w_prime)?, point.get("sigma2")?);
    let (reliability, sigma2) = (Reliability::<Formula>::new(&alphabet, w, w_prime)?, &point.get("sigma2")?);
    let formulas = [reliability.low_noise(sigma2), reliability.medium_noise(sigma2), reliability.high_noise(sigma2)];
    let regime = reliability.boundaries().iter().filter(|&boundary| boundary <= sigma2).count();
    let (closed, w) = (reliability.at(sigma2)?.to_interval(), &reliability.w);
    if closed > 1e-7 * w.to_f64() {
        check
            .agree(["(63) = (18)", "(63) = (19)", "(63) = (20)"][regime], min_max, &closed, 7)
            .control("0.001% larger", &closed * 1.00001)
            .control("the neighbouring case", &formulas[[1, 2, 1][regime]]);
    } else {
        // Relative digits mean nothing near 0, so add the size of the terms that cancel.
        check
            .agree("(63) + w = (17) + w", min_max + w.to_f64(), closed + w.to_interval(), 12)
            .control("(20) continued", &formulas[2] + w);
    }
    Ok(())
}
