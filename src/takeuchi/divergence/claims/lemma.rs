//! Lemma 2 as printed, and its sharp form.

use super::power_laws::{compute_ceiling, compute_floor};
use crate::claim::{Check, Point, Table, Value};
use crate::error::Result;
use crate::expression::Formula;
use crate::numerics::{Interval, Real, exact, power_of_two};
use crate::takeuchi::Channel;
use crate::takeuchi::divergence::exceedance::Exceedance;
use crate::takeuchi::divergence::{Exponents, lower_bound, read_exponents, read_sequence};

/// The power law that decides the limit of D(p‖q), as a function of L = ln n.
///
/// That law is the ceiling for γ < γ*, and otherwise the floor. The sequence is k = n^κ ln n with n = N/k and
/// κ = γ/(1 − γ), so that k → ∞ for γ = 0, and the floor diverges for γ = γ*.
struct PowerLaw {
    is_ceiling: bool,
    log_ratio: Formula,
    bound: Formula,
}

impl PowerLaw {
    fn read(point: &Point) -> Result<Self> {
        let (exponents, [log_ratio, power]) = (read_exponents::<Formula>(point)?, read_sequence(point)?);
        let is_ceiling = point.get::<Formula>("gamma")? - exponents.sharp_gamma_limit() < 0.0;
        let per_entry = if is_ceiling {
            compute_ceiling(&exponents, &log_ratio)
        } else {
            compute_floor(&exponents, &point.get("M")?, &log_ratio)
        };
        Ok(Self { is_ceiling, bound: per_entry * power * &log_ratio, log_ratio })
    }
}

pub(super) fn check_as_printed(check: &mut Check, point: &Point) -> Result<()> {
    let PowerLaw { is_ceiling, log_ratio, bound } = PowerLaw::read(point)?;
    check.equal(r"$D(p \Vert q) \to 0$", Value::certify_limit(&log_ratio, bound.clone()), 0);
    // Pinsker's inequality bounds the errors of every test from below, and Chebyshev's those of one test from above.
    let errors = if is_ceiling { -(bound / 2.0).sqrt() + 1.0 } else { bound.recip() * 4.0 };
    check.equal("the two error probabilities of every test add up to 1", Value::certify_limit(&log_ratio, errors), 1);
    Ok(())
}

/// Enclosures of the lower bound and of the test's errors, along k = N^γ at the parameters of the witnesses.
pub(super) fn tabulate_terms(check: &mut Check) -> Result<()> {
    let sequences = [
        ("1", "0.6", 5, [200, 2000, 10_000]),
        ("1", "16", 49, [1000, 3000, 10_000]),
        ("1, -2", "2.2", 3, [1000, 3000, 10_000]),
    ];
    let mut ranges = Table::new(r"The limits on $\gamma$", ["sequence", "limit (25)", r"$\gamma^\ast$"]);
    let mut terms = Table::new(
        "Terms at finite $N$",
        ["sequence", "$N$", r"lower bound on $D(p \Vert q)$", "upper bound on the errors of the counting test"],
    );
    for (points, sigma2, percent, sizes) in sequences {
        let (alphabet, sigma2) = (points.parse()?, Interval::exact(exact(sigma2)));
        let (exponents, gamma) = (Exponents::new(&alphabet, sigma2.clone())?, Interval::exact((percent, 100)));
        let [printed, sharp] = [exponents.lemma_2_gamma_limit(), exponents.sharp_gamma_limit()];
        let label = format!(r"$k = N^{{{gamma}}}$ with $U = \{{{points}\}}$ and $\sigma^2 = {sigma2}$");
        for bits in sizes {
            let (n, k) = (power_of_two(bits), power_of_two(bits * percent / 100));
            let channel = Channel::new(n, k, alphabet.clone(), sigma2.clone())?;
            let (divergence, errors) = (lower_bound(&channel)?, bound_test_errors(&channel));
            terms.row([label.clone(), format!("$2^{{{bits}}}$"), divergence.to_string(), errors.to_string()]);
        }
        ranges.row([label, printed.to_string(), sharp.to_string()]);
    }
    check.table(terms);
    check.table(ranges);
    Ok(())
}

/// Chebyshev's bound on both errors of the test that counts exceedances, and cuts midway between the two mean counts.
fn bound_test_errors(channel: &Channel<Interval>) -> Interval {
    let event = Exceedance::at_best_level(channel);
    (event.actual() + event.null()) * 4.0 / (event.excess.square() * Interval::exact(channel.n()))
}

pub(super) fn check_sharp_boundary(check: &mut Check, point: &Point) -> Result<()> {
    let PowerLaw { is_ceiling, log_ratio, bound } = PowerLaw::read(point)?;
    let (step, term) = if is_ceiling {
        (r"the ceiling $\to 0$ for $\gamma < \gamma^\ast$", bound)
    } else {
        (r"the reciprocal of the floor $\to 0$ for $\gamma \ge \gamma^\ast$", bound.recip())
    };
    check.equal(step, Value::certify_limit(&log_ratio, term), 0).control("a limit of $10^{-9}$", exact("1e-9"));
    Ok(())
}
