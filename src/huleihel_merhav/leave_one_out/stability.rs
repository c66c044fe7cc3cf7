//! (B.34)–(B.65): a trace that nearly solves the equation of b is near its solution.

use super::instance::{CASES, Instance, create_claim};
use crate::claim::{Check, Claim, Obstacle, Point};
use crate::error::Result;
use crate::huleihel_merhav::deterministic_equivalents::ROOT_PARAMETERS;
use crate::huleihel_merhav::rank_one::Identity;
use crate::numerics::Rational;
use crate::numerics::exact_matrix::{Matrix, real};

/// κ of (B.54).
const KAPPA: &str = "let kappa = snr^2*rate/((1 + snr*(rate + u))*(1 + snr*(rate + m*b)))";

pub(super) fn create_residual_claim() -> Claim {
    create_claim("huleihel-merhav/stability/residual", "The residual of the trace in the equation of $b$")
        .statement(
            r"Let $u = \mathrm{tr}(\beta\sigma^2 H_s^T H_s + I)^{-1}/n$. Its residual $w$ in the equation of $m_s
                b$ is each of (B.41)–(B.47).",
        )
        .covers("eq-B.39..41 eq-B.43..47")
        .uses("huleihel-merhav/lemma-7 huleihel-merhav/lemma-9")
        .obstacle(Obstacle::Structure)
        .check_at(CASES, check_residual)
}

pub(super) fn create_stability_claim() -> Claim {
    // The paper bounds κm from b ≥ max(0, 1 − R/m) alone.
    let variables = "for m in (0, 1]; for snr in (0, inf); for u, delta in [0, inf)";
    let definitions = format!("{KAPPA}; let s = snr*rate/(1 + snr*rate)");
    Claim::new("huleihel-merhav/stability", "The equation of $b$ is stable")
        .statement(r"Any $u \ge 0$ with the residual $w$ is within $\tilde\kappa |w|$ of $mb$, where $\tilde\kappa = 1 +
                \beta\sigma^2 R$ will do. The first assertion bounds $|\hat e|/\sigma^2$. Here snr is
                $\beta\sigma^2$, and as $b$ runs over $(0, 1)$, $R$ takes each positive value once.")
        .covers("eq-B.34..36 eq-B.48..53 eq-B.55..65")
        .uses("huleihel-merhav/stability/residual huleihel-merhav/eq-B.1")
        .parameters(format!("{ROOT_PARAMETERS}; for x in [0, inf); let u = x*m*b; {KAPPA}"))
        .parameters("let theta = 1/(1 + snr*rate/(1 + snr*u)); let w = u - m*theta; let d = abs(u - m*b)")
        .asserts("abs(u/(1 + snr*u) - m*b/g) = d/(g*(1 + snr*u)) <= d")
        .asserts("d <= abs(w) + m*abs(theta - b)")
        .asserts("abs(theta - b) = abs((1 + snr*u)/(1 + snr*u + snr*rate) - g/(g + snr*rate)) = kappa*d")
        .asserts("d <= abs(w) + kappa*m*d")
        .asserts("0 < kappa*m < 1")
        .asserts("d <= abs(w)/(1 - kappa*m)")
        .asserts("1/(1 - kappa*m) <= 1 + snr*rate")
        .step(r"(B.56)–(B.58), for $m \le R$", format!("{variables}; for y in [1, inf); let rate = y*m; let b = delta; {definitions}; kappa*m <= s^2 < 1"))
        .step("the lower bound on $b$", "b > (m - rate)/m")
        .step(r"(B.59) as $\beta$ grows", "for m in (0, 1]; for rate in (0, inf); assume m > rate; limit(t, inf, stieltjes(m, rate, t)) = (m - rate)/m")
        .step(r"$\beta\sigma^2$ decreases in $b$, and so $b$ in $\beta$", "for m in (0, 1]; for rate in (0, inf); for b in (0, 1); assume rate > m*(1 - b); \
             diff(b, (1 - b)/(b*(rate - m*(1 - b)))) < 0")
        .step("(B.60)–(B.63), for $m > R$", format!(
            "{variables}; for y in (0, 1); let rate = y*m; let b = 1 - y + delta; {definitions}; \
             kappa*m <= s*snr*m/(1 + snr*m) <= s*snr/(1 + snr) < 1"
        ))
}

fn check_residual(check: &mut Check, point: &Point) -> Result<()> {
    let instance = Instance::draw(check, point)?;
    let (s, variance) = (&instance.s, &instance.variance);
    let (inverse, gram) = (s.resolvent(&[]).times(&real(variance.clone().recip())), s.gram(&[]).times(&real(variance)));
    let (u, snr) = (inverse.trace().re / instance.n, instance.beta.clone() * variance);
    let gain: Rational = snr.clone() * &u + 1;
    let load = instance.rate() * &snr / &gain;
    let theta = (load.clone() + 1u32).recip();
    let (first, second) = ((&inverse * &gram).times(&real(&theta)), inverse.times(&real(load.clone() * &theta)));
    let left = &inverse - Matrix::identity(gram.rows()).times(&real(&theta));
    Identity { left, right: &second - &first, control: ("$+$ for $-$", &second + &first) }
        .compare(check, "(B.39)–(B.41)");

    let (w, k) = (u.clone() - s.magnetization() * &theta, s.rows.len());
    let mean = |term: &dyn Fn(usize) -> Rational| (0..k).map(term).sum::<Rational>() / instance.n;
    let sums = [
        ("(B.43) $w$, from the trace", (&inverse * gram).trace().re / instance.n),
        ("(B.44)–(B.46) $w$, from the rows", mean(&|i| inverse.form(&s.rows[i], &s.rows[i]).re * &snr)),
        ("(B.47) $w$, from the rows left out", mean(&|i| 1 - s.gain(i, &[i]).recip())),
    ];
    for (step, sum) in sums {
        let bracket = load.clone() * &u - sum;
        check.equal(step, &w, bracket.clone() * &theta).control(r"no $\vartheta$", bracket);
    }
    Ok(())
}
