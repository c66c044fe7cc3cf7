//! Limits on parameters, in any arithmetic.

use std::ops::RangeInclusive;

use crate::error::{Error, Limit, Result};
use crate::numerics::Real;

/// A value that is computed from decibels may pass the end of its range by this factor.
const ROUNDING_FACTOR: f64 = 1.01;

/// [`Limit::check`] without rounding to `f64`, which would accept p = 1 + 10⁻³⁰ as at most 1.
pub(crate) fn require_limits<T: Real>(name: &'static str, value: &T, limits: &[Limit]) -> Result<()> {
    let is_met = |limit: &&Limit| match **limit {
        Limit::AtLeast(bound) => *value >= bound,
        Limit::AtMost(bound) => *value <= bound,
        Limit::Above(bound) => *value > bound,
        Limit::Below(bound) => *value < bound,
    };
    let violated = limits.iter().find(|limit| !is_met(limit));
    violated.map_or(Ok(()), |&limit| Err(Error::OutOfRange { name, value: value.to_f64(), limit }))
}

/// 0 ≤ `value` ≤ 1.
pub(crate) fn require_fraction<T: Real>(name: &'static str, value: &T) -> Result<()> {
    require_limits(name, value, &[Limit::AtLeast(0.0), Limit::AtMost(1.0)])
}

/// `value` lies in a `range` of positive numbers, up to rounding.
pub(crate) fn require_magnitude<T: Real>(name: &'static str, value: &T, range: RangeInclusive<f64>) -> Result<()> {
    let (min, max) = range.into_inner();
    if *value >= min / ROUNDING_FACTOR && *value <= max * ROUNDING_FACTOR {
        return Ok(());
    }
    require_limits(name, value, &[Limit::AtLeast(min), Limit::AtMost(max)])
}

/// 10⁻¹⁰⁰ ≤ `value` ≤ 10¹⁰⁰, which leaves room for products in a search that runs in `f64`.
pub(crate) fn require_moderate<T: Real>(name: &'static str, value: &T) -> Result<()> {
    require_magnitude(name, value, 1e-100..=1e100)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::Interval;

    #[test]
    fn errors_carry_the_value_and_the_limit() {
        assert_eq!(
            require_fraction("p", &1.5),
            Err(Error::OutOfRange { name: "p", value: 1.5, limit: Limit::AtMost(1.0) })
        );
        assert!(require_fraction("p", &(Interval::of(1.0) + 1e-30)).is_err());
        assert!(require_fraction("p", &f64::NAN).is_err());
        assert!(require_magnitude("rate", &1.000_001e30, 1e-30..=1e30).is_ok());
        let error = Error::OutOfRange { name: "rate", value: 1e-31, limit: Limit::AtLeast(1e-30) };
        assert_eq!(require_magnitude("rate", &1e-31, 1e-30..=1e30), Err(error));
    }
}
