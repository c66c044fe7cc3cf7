//! The exact steps of Appendix B on one support: (B.8)–(B.10), (B.19)–(B.23), (B.27)–(B.66).

pub(super) mod instance;
mod stability;

use instance::{CASES, Instance, Support, create_claim};

use crate::claim::{Chapter, Check, Claim, Obstacle, Point};
use crate::error::Result;
use crate::numerics::{Rational, exact};

pub(super) fn chapter() -> Chapter {
    let claims = [
        create_claim("huleihel-merhav/leave-one-out", "Removing one or two rows from the quadratic form")
            .statement(
                r"The quadratic form splits as (B.8) and (B.9). Removing row $i$ gives (B.10), and removing rows $i$
                and $j$ gives (B.66). The traces obey (B.21) and (B.23), and $\mathcal{H}^s_i \preceq \sigma^2 I$.",
            )
            .covers("eq-B.8..10 eq-B.21 eq-B.23 eq-B.27 eq-B.66")
            .uses("huleihel-merhav/lemma-7 huleihel-merhav/lemma-14")
            .obstacle(Obstacle::Structure)
            .check_at(CASES, check_steps),
        Claim::new("huleihel-merhav/leave-one-out/errors", "The error of replacing one row's form by the trace")
            .statement(
                r"For any trace $0 < \tau \le \sigma^2$ and any form $q \ge 0$, the error in (B.16) is at most $|e_i| +
                |\tilde e_i| = e_1 + e_2$, and these obey (B.19), (B.20), (B.22) and (B.29)–(B.31).",
            )
            .covers("eq-B.19..20 eq-B.22 eq-B.29..31 footnote-9")
            .parameters("for beta, signal_variance in (0, inf); for x in (0, 1]; for theta in [0, inf)")
            .parameters("let tau = x*signal_variance; let q = theta*tau; let d = abs(q - tau)")
            .parameters("let e1 = d/(1 + beta*q); let e2 = abs(tau/(1 + beta*q) - tau/(1 + beta*tau))")
            .asserts("abs(q/(1 + beta*q) - tau/(1 + beta*tau)) <= e1 + e2")
            .asserts("e1 <= d")
            .asserts("e2 = beta*tau*d/((1 + beta*q)*(1 + beta*tau)) <= beta*tau*d <= beta*signal_variance*d")
            .asserts("1/(1 + beta*q) <= 1")
            .asserts("1/(1 + beta*tau) <= 1"),
        create_claim("huleihel-merhav/eq-B.32", "The normalised trace of the prior covariance")
            .statement(
                r"$\mathrm{tr}(\mathcal{H}^s)/n \le \mathrm{tr}(I_s/\sigma^2)^{-1}/n = \sigma^2 m_s$, which is at
                most $\sigma^2$.",
            )
            .covers("eq-B.32")
            .obstacle(Obstacle::Structure)
            .check_at(CASES, check_prior_trace),
        stability::create_residual_claim(),
        stability::create_stability_claim(),
    ];
    Chapter::new("leave_one_out", claims)
        .definition("eq-53..55", "The posterior covariance on a support, with all rows and without one or two.")
        .definition(
            "eq-B.33 eq-B.38 eq-B.42 eq-B.54",
            r"The error $\hat e$, the residual $w$, $\vartheta$ and $\kappa$.",
        )
        .reading(
            "eq-B.29..30",
            r"Our copy has lost both labels. We restore the factor $\beta \mathrm{tr}\, \mathcal{H}^s/n$ in the
            equality, as the next line has it.",
        )
        .reading("eq-B.34", "The right side lacks its absolute value.")
        .reading("eq-B.43..44", r"$\varpi$ is read as $\vartheta$.")
        .reading("eq-B.47..48", "Our copy is damaged. We read (B.44) after Lemma 7, and the triangle inequality.")
        .reading("eq-B.51", "The first numerator lacks the inverse of its matrix.")
        .reading("eq-B.32", r"The last $=$ is read as $\le$. Only the bound is used.")
}

fn check_steps(check: &mut Check, point: &Point) -> Result<()> {
    let instance = Instance::draw(check, point)?;
    identities(check, &instance, &instance.s);
    bounds(check, &instance, &instance.s);
    Ok(())
}

fn identities(check: &mut Check, instance: &Instance, s: &Support) {
    let (z, whole) = (&s.rows, s.resolvent(&[]));
    let term = |i: usize, j: usize| whole.form(&z[i], &z[j]).re;
    let [diagonal, off_diagonal] = instance.split(term);
    let form = whole.form(&s.correlations, &s.correlations).re;
    check
        .equal("(B.8), (B.9) the form $=$ its terms", form, off_diagonal + &diagonal)
        .control("only $i = j$", diagonal);

    let form = s.resolvent(&[0]).form(&z[0], &z[0]).re;
    check
        .equal(r"(B.10) $z_i^T\mathcal{H}^s z_i$", term(0, 0), &form / s.gain(0, &[0]))
        .control("no denominator", form);

    let form = s.resolvent(&[0, 1]).form(&z[0], &z[1]).re / s.gain(1, &[0, 1]);
    check
        .equal(r"(B.66) $z_i^T\mathcal{H}^s z_j$", term(0, 1), &form / s.gain(0, &[0]))
        .control(r"$\mathcal{H}^s_{ij}$ in both denominators", form / s.gain(0, &[0, 1]));
}

fn bounds(check: &mut Check, instance: &Instance, s: &Support) {
    let Instance { variance, n, .. } = instance;
    let (reduced, z) = (s.resolvent(&[0]), &s.rows[0]);
    let (form, trace, reduced_trace) = (reduced.form(z, z).re, s.trace(&[]), s.trace(&[0]));
    let distance = |a: &Rational, b: &Rational| (a.clone() - b).abs();
    let (fluctuation, shift) = (distance(&form, &reduced_trace), distance(&reduced_trace, &trace));
    let bounds: [(&str, Rational, Rational); 3] = [
        (r"(B.21) $|q_i - \tau| \le |q_i - \tau_i| + |\tau_i - \tau|$", distance(&form, &trace), fluctuation + &shift),
        (r"(B.23) $|\tau_i - \tau| \le \sigma^2/n$", shift, variance.clone() / n),
        (r"(B.27) $z_i^T\mathcal{H}^s_i z_i \le \sigma^2\lVert z_i\rVert^2$", form, z.norm_squared() * variance),
    ];
    for (step, left, right) in bounds {
        check.at_most(step, left, &right).control("10% smaller", right * exact("0.9"));
    }
}

fn check_prior_trace(check: &mut Check, point: &Point) -> Result<()> {
    let instance = Instance::draw(check, point)?;
    let (s, variance) = (&instance.s, &instance.variance);
    let prior = s.trace(&Vec::from_iter(0..s.rows.len()));
    check
        .equal(r"$\mathrm{tr}(I_s/\sigma^2)^{-1}/n = \sigma^2 m_s$", &prior, s.magnetization() * variance)
        .control(r"$\sigma^2$", variance);
    check
        .at_most(r"$\mathrm{tr}\, \mathcal{H}^s/n \le \sigma^2 m_s$", s.trace(&[]), &prior)
        .control("10% smaller", prior * exact("0.9"));
    Ok(())
}
