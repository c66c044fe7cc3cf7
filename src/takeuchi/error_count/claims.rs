//! Claims about the probability of many errors.

use itertools::Itertools;

use super::{bound_miss_probability, compute_decay, compute_printed_term};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, PointCheck};
use crate::error::Result;
use crate::numerics::{Interval, Real};
use crate::takeuchi::cases::read_channel;
use crate::takeuchi::error_probability::{ErrorLaw, declare_signal};

/// N, k, U, σ² and x, each with a d ≥ k/√L at which r < 1, so that the printed bounds are not trivial. The last four
/// have M > 1.
const SIGNALS: [(&str, u32); 8] = [
    ("3, 1, {1}, 0.01, [1]", 1),
    ("2^40, 12, {1}, 0.25, [1]", 3),
    ("2^200, 12, {-2}, 0.2, [-2]", 2),
    ("2^1000, 2, {1}, 0.4, [1]", 1),
    ("12, 3, {-1, 1}, 0.05, [1, -1]", 3),
    ("2^16, 4, {1, 2, 3}, 0.2, [1]", 2),
    ("2^40, 6, {1, 2}, 0.02, [1]", 2),
    ("2^200, 3, {1, 5/4}, 0.05, [1]", 1),
];

/// Declares a signal below the threshold of Theorem 1.
fn declare_low_noise(claim: Claim) -> Claim {
    declare_signal(claim)
        .parameters("assume sigma2 < u_min^2/2")
        .obstacle(Obstacle::Probability)
        .size_limit("k", 64)
        .size_limit("k^M", 64)
}

/// Declares d, and the check at each of the `signals`.
fn check_error_counts(claim: Claim, signals: &[(&str, u32)], check: PointCheck) -> Claim {
    let rows = signals.iter().map(|(signal, d)| format!("({signal}, {d})")).join(", ");
    claim
        .parameters("for integer d in [1, k]; assume k <= d*sqrt(ln(N/k))")
        .size_limit("k/(N - k)", 0.5)
        .check_at(format!("(N, k, alphabet, sigma2, repeated_entries, d) = {rows}"), check)
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let rows = SIGNALS.iter().map(|(signal, _)| format!("({signal})")).join(", ");
    let claims = [
        Claim::new("takeuchi/missed-positions/tail", "Gaussian tail bounds that keep their prefactors")
            .uses("takeuchi/elementary/gaussian-tail")
            .parameters("for z in (-inf, inf); for mu in (0, inf); for integer M in [2, inf)")
            .asserts("Q(z) <= exp(mu^2/2 - mu*z)/(mu*sqrt(2*pi))")
            .asserts("assume z >= 0; min(2, M - 1)*Q(z) <= M/3*exp(-z^2/2)"),
        declare_exponents(),
        declare_low_noise(Claim::new("takeuchi/missed-positions", "The probability of $w$ or more missed positions"))
            .statement(r"$P(W \ge w \mid x) \le [(ek/w) (Mek/w)^\rho (N/k)^{-E_{1,0}}/(2\rho\sqrt{\pi L})]^w$.")
            .uses("takeuchi/missed-positions/tail takeuchi/missed-positions/exponent takeuchi/error-law")
            .parameters("for integer w in [1, k]")
            .check_at(
                format!("(N, k, alphabet, sigma2, repeated_entries) = {rows}; w = 1..min(k, 3)"),
                check_missed_positions,
            ),
        check_error_counts(
            declare_low_noise(Claim::new("takeuchi/eq-22/repaired", "(22) and (76) hold as printed"))
                .statement(
                    r"Let the ML estimate miss $W$ positions, and let $r = (ek/d) M (N/k)^{-E_{1,0}}$ with
                    $d \ge k/\sqrt{\ln(N/k)}$ and $E_{1,0}$ of (17). If $r < 1$, then
                    $P(W \ge d \mid x) \le (er/(2\sqrt{\pi}))^d < r^d$. So the first term of (22), or of (76), is
                    already a bound.",
                )
                .repairs("takeuchi/eq-22")
                .uses("takeuchi/missed-positions")
                .rows(8),
            &SIGNALS,
            check_first_term,
        ),
        check_error_counts(
            declare_low_noise(Claim::new("takeuchi/eq-75/repaired", "(75) holds as printed"))
                .statement(
                    r"Let the ML estimate miss $W$ positions of the support, and have a wrong value in $W'$ of the
                    others. For $d \ge k/\sqrt{\ln(N/k)}$, $P(W > 0, W + W' \ge d \mid x) \le \sum_{w=1}^d (ek/w)^w
                    \binom{k - w}{d - w} M^d (N/k)^{-E_{w,d-w}}$. These are the terms of (75) with $w + w' = d$.",
                )
                .repairs("takeuchi/eq-75")
                .uses("takeuchi/eq-22/repaired")
                .parameters("assume M > 1"),
            &SIGNALS[4..],
            check_diagonal_terms,
        ),
    ];
    Chapter::new("error_count", claims)
}

fn declare_exponents() -> Claim {
    let claim = Claim::new("takeuchi/missed-positions/exponent", "The exponents of the bound on missed positions")
        .statement(
            r"Let $t = u_{\min}^2/(2\sigma^2) > 1$ and $q = d_{\min}^2 w'$. The exponent of the bound is $E_{1,0}$, and
            $E_{w,w'} \le w E_{1,0} + q/(8\sigma^2)$.",
        )
        .uses("takeuchi/reliability")
        .parameters("for sigma2, r, w in (0, inf); for q in [0, inf); for z in [1, inf)")
        .parameters("let t = (1 + r)^2; let rho = min(1, r); let kappa = 1/(1 + rho); let theta = rho*kappa");
    let regimes = [("r <= 1", "medium_noise_exponent"), ("r > 1", "low_noise_exponent")];
    let claim = regimes.into_iter().fold(claim, |claim, (range, name)| {
        let single = format!("{name}(sigma2, 1, 2*t*sigma2, 0)");
        claim
            .asserts(format!("assume {range}; t*(theta*(1 - theta) + rho*kappa*(1 - kappa)) - rho = {single}"))
            .asserts(format!("assume {range}; {name}(sigma2, w, 2*t*sigma2, q) <= w*{single} + q/(8*sigma2)"))
    });
    claim.asserts("for z in [1, inf); for rho in (0, 1]; (e*z/rho)^rho <= e*z")
}

/// The factor by which the bound on w missed positions changes if its exponent is 1% larger.
fn compute_control_factor(law: &ErrorLaw, w: u32) -> Result<Interval> {
    Ok(compute_decay(&law.channel, w, 0)?.pow(&Interval::exact((1, 100))))
}

fn check_missed_positions(check: &mut Check, point: &Point) -> Result<()> {
    let (law, miss_count) = (ErrorLaw::read(point)?, point.get("w")?);
    let bound = bound_miss_probability(&law.channel, miss_count)?;
    check
        .at_most("P(W ≥ w | x) ≤ the bound", law.sum_patterns(|w, _| w >= miss_count)?, &bound)
        .control("an exponent 1% larger", bound * compute_control_factor(&law, miss_count)?);
    Ok(())
}

fn check_first_term(check: &mut Check, point: &Point) -> Result<()> {
    let (channel, d) = (read_channel(point)?, point.get("d")?);
    let first_term = compute_printed_term(&channel, d, 0)?;
    check.assume(first_term < 1.0, "r < 1")?;
    let bound = first_term * (Interval::of(1.0).exp() / Interval::pi().sqrt() / 2.0).powi(d as i32);
    check
        .at_most(
            r"the bound on $P(W \ge d \mid x) \le (er/(2\sqrt{\pi}))^d$",
            bound_miss_probability(&channel, d)?,
            &bound,
        )
        .control("10% smaller", bound * 0.9);
    Ok(())
}

fn check_diagonal_terms(check: &mut Check, point: &Point) -> Result<()> {
    let (law, d) = (ErrorLaw::read(point)?, point.get::<u32>("d")?);
    let probability = law.sum_patterns(|w, w_prime| w > 0 && w + w_prime >= d)?;
    let bound: Interval = (1..=d).map(|w| compute_printed_term(&law.channel, w, d - w)).sum::<Result<_>>()?;
    check
        .at_most(r"$P(W > 0, W + W' \ge d \mid x) \le$ the terms with $w + w' = d$", probability, &bound)
        .control("$E_{1,0}$ 1% larger", bound * compute_control_factor(&law, d)?);
    Ok(())
}
