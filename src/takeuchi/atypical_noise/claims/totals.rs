//! The three terms of g₂, summed over all samples, and the range of γ in which they vanish.

use itertools::izip;

use super::read_terms;
use crate::claim::{Check, Point, Value};
use crate::error::Result;
use crate::numerics::special::normal_density;
use crate::numerics::{Interval, Real};
use crate::takeuchi::atypical_noise::{Terms, compute_repaired_factors, mean_deviation, printed};
use crate::takeuchi::divergence::read_sequence;
use crate::takeuchi::typical_noise::Truncation;

pub(super) fn check_as_printed(check: &mut Check, point: &Point) -> Result<()> {
    let steps = ["$g_2^{(1,1)} <$ (148)", "$g_2^{(1,2)} <$ (156)", "$g_2^{(2)} <$ (142)"];
    let terms = Terms::<Interval>::in_closed_form(Truncation::read(point)?)?;
    let (k, truncation, p) = (terms.k(), &terms.truncation, &terms.weak);
    for (step, total, bound) in izip!(steps, terms.totals(), printed::bounds(truncation)) {
        check.below(step, total, bound);
    }
    let integral = truncation.amplitude() * normal_density(&truncation.height()) * 2.0;
    check.at_most("(153), last step", integral, mean_deviation(truncation) * truncation.printed_decay());
    let summed = printed::apart_bound(truncation, -p * f64::from(k - 1) + f64::from(k));
    check.below("$g_2^{(1,2)} <$ (155)", &terms.totals()[1], summed * (p + 1.0).powi(k as i32 - 1) * f64::from(k));
    for j in 0..k {
        let bound = printed::apart_bound(truncation, Interval::exact(k - j)) * terms.weak_count(k - 1, j);
        check.at(format!("$j = {j}$")).below("$g^{(1,2)} <$ (154)", &terms.gains(j)[1], bound);
    }
    Ok(())
}

pub(super) fn check_repaired(check: &mut Check, point: &Point) -> Result<()> {
    let steps = [
        r"$g_2^{(1,1)} \le 2k(k - 1)\mu n^{-c}$",
        r"$g_2^{(1,2)} \le k(2k\mu + a\sqrt{2/\pi}) n^{-c}$",
        r"$g_2^{(2)} \le 2k^2 \ln(M + 1/(n - 1)) n^{-c}$",
    ];
    let terms = read_terms(point)?;
    let truncation = &terms.truncation;
    for (step, total, factor) in izip!(steps, terms.totals(), compute_repaired_factors(truncation)) {
        check
            .at_most(step, total, factor * truncation.decay())
            .control("the decay of (108)", factor * truncation.printed_decay());
    }
    Ok(())
}

pub(super) fn check_bound_limits(check: &mut Check, point: &Point) -> Result<()> {
    let [log_ratio, k] = read_sequence(point)?;
    let bounds = printed::bounds(&Truncation::read_with_sizes(point, log_ratio.clone(), k)?);
    for (step, bound) in
        izip!([r"the bound (148) $\to 0$", r"the bound (156) $\to 0$", r"the bound (142) $\to 0$"], bounds)
    {
        check.equal(step, Value::certify_limit(&log_ratio, bound), 0);
    }
    Ok(())
}

pub(super) fn check_term_limits(check: &mut Check, point: &Point) -> Result<()> {
    if point.get::<u32>("M")? > 1 {
        check.mark_inconclusive("the three terms have closed forms only for M = 1");
        return Ok(());
    }
    let [log_ratio, k] = read_sequence(point)?;
    let terms = Terms::in_closed_form(Truncation::read_with_sizes(point, log_ratio.clone(), k)?)?;
    for (step, total) in izip!([r"$g_2^{(1,1)} \to 0$", r"$g_2^{(1,2)} \to 0$", r"$g_2^{(2)} \to 0$"], terms.totals()) {
        check.equal(step, Value::certify_limit(&log_ratio, total), 0);
    }
    Ok(())
}
