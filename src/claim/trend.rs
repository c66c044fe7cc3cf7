//! Limits, followed along a sequence.

use super::{Table, Term, Value, Verdict};
use crate::numerics::statistics::power_law_exponent;
use crate::numerics::{Interval, Real};

impl Term {
    fn error(&self, limit: &Value) -> Interval {
        signed_error(&self.value.range, &limit.range).abs()
    }
}

/// value − limit, or 1/value for an infinite limit. That is undefined unless the value has the sign of the limit.
fn signed_error(value: &Interval, limit: &Interval) -> Interval {
    if limit.abs() != f64::INFINITY {
        value - limit
    } else if value * limit > 0.0 {
        value.recip()
    } else {
        Interval::undefined()
    }
}

pub(super) fn is_sampled(terms: &[Term], limit: &Value) -> bool {
    limit.is_sampled() || terms.iter().any(|term| term.value.is_sampled())
}

/// The first two terms fix the constant C in error ≤ C · rate, and the last term must meet that bound with 2C. The rate
/// must fall by 4 or more in between, so that an error that stays constant is refuted.
///
/// An enclosure must meet the bound at all of its points. A sample is judged as in an equality, which needs a rival.
pub(super) fn judge(terms: &[Term], limit: &Value) -> Verdict {
    let [first, second, .., last] = terms else { return Verdict::Undecided };
    let constant = (first.error(limit) / &first.rate).max(&(second.error(limit) / &second.rate));
    let (error, allowance) = (last.error(limit), (constant * &last.rate * 2.0).upper());
    let rate_falls = second.rate.min(&first.rate) / &last.rate > 3.99;
    if !(rate_falls && allowance.is_finite() && error.is_finite()) {
        return Verdict::Undecided;
    }
    let computed_error = signed_error(&last.value.centre(), &limit.centre()).abs();
    Verdict::decide(is_sampled(terms, limit) || computed_error <= allowance, error > allowance)
}

/// The terms with their errors, under a title that gives the measured rate.
pub(super) fn table(title: &str, terms: &[Term], limit: &Value) -> Table {
    let errors = terms.iter().map(|term| (term.rate.clone(), signed_error(&term.value.centre(), &limit.centre())));
    let errors: Vec<(Interval, Interval)> = errors.collect();
    let exponent = power_law_exponent(&errors);
    let measured = if exponent.is_finite() { format!(": error ∝ rate^{exponent:.2}") } else { String::new() };
    let error_name = if limit.range.abs() == f64::INFINITY { "1/value" } else { "error" };
    let mut table = Table::new(format!("{title}{measured}"), ["size", "value", error_name, "predicted rate"]);
    table.is_trend = true;
    for (term, (rate, error)) in terms.iter().zip(errors) {
        table.row([term.size.clone(), term.value.to_string(), format!("{error:.2}"), format!("{rate:.2}")]);
    }
    table
}
