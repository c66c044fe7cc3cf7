//! Hall's constant and the matchings behind it: Lemmas 5 and 8–10, Corollary 1, and (123)–(126), (167)–(176).

mod claims;
mod graph;
mod mixture;
mod products;

pub(super) use claims::chapter;

use super::require_limit;
use crate::error::{Limit, Result};
use crate::numerics::{Integer, Rational, binomial};

/// The most bits in the numerator or the denominator of Hall's constant.
const MAX_BITS: u32 = 1 << 22;
/// The largest k for which (125) is summed.
const MAX_SUMMED_K: u32 = 10_000;

/// Hall's constant L of (126), exactly, for 0 ≤ w ≤ w′ ≤ k. It equals C(k, w)/C(k, w′).
///
/// The arguments may have any size. The result is refused only if it could have more than a million digits.
///
/// ```
/// use sparse_limits::numerics::power_of_two;
/// use sparse_limits::takeuchi::matching::hall_constant;
///
/// let constant = hall_constant(10, 5, 8)?;
/// assert_eq!(constant.to_string(), "28/5");
/// assert_eq!(constant.ceil(), 6);
/// assert_eq!(hall_constant(power_of_two(200), 1, power_of_two(200))?, power_of_two(200));
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn hall_constant(k: impl Into<Integer>, w: impl Into<Integer>, w_prime: impl Into<Integer>) -> Result<Rational> {
    let (k, w, w_prime) = (k.into(), w.into(), w_prime.into());
    Limit::AtLeast(0.0).check("w", w.to_f64())?;
    require_limit(w <= w_prime, "w-prime", &w_prime.to_f64(), Limit::AtLeast(w.to_f64()))?;
    require_limit(w_prime <= k, "w-prime", &w_prime.to_f64(), Limit::AtMost(k.to_f64()))?;
    // Reflecting both sizes below k/2 drops the factors of (126) that cancel.
    let [w, w_prime] = [w, w_prime].map(|size| (k.clone() - &size).min(size));
    if w <= w_prime { degree_ratio(k, w, w_prime) } else { degree_ratio(k, w_prime, w).map(Rational::recip) }
}

/// (126) with numerator and denominator divided by (w′ − w)!, which leaves the two degrees of the inclusion graph.
fn degree_ratio(k: Integer, w: Integer, w_prime: Integer) -> Result<Rational> {
    let factors = w_prime.clone() - &w;
    let bit_count = (factors.clone() * k.significant_bits()).min(k.clone());
    Limit::AtMost(MAX_BITS.into()).check("the estimated bit length of Hall's constant", bit_count.to_f64())?;
    let factors = factors.to_u32_wrapping();
    Ok((binomial(w_prime, factors), binomial(k - w, factors)).into())
}

/// H_w(j) of Lemma 5, summed as in (125), for w and j up to k ≤ 10,000. It equals C(k, w) for every j.
///
/// ```
/// use sparse_limits::takeuchi::matching::mixture_constant;
///
/// assert_eq!(mixture_constant(10, 3, 4)?, 120);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn mixture_constant(k: u32, w: u32, j: u32) -> Result<Integer> {
    for (name, value, limit) in [("k", k, MAX_SUMMED_K), ("w", w, k), ("j", j, k)] {
        Limit::AtMost(limit.into()).check(name, value.into())?;
    }
    let term = |w_prime| Ok(binomial(j, w_prime) * ceiling(hall_constant(k - j, k - w - w_prime, k - j)?));
    split_sizes(k, w, j).map(term).sum()
}

/// The range of w′ in (125) and (168): how many of k − w positions can lie in a given set of j.
fn split_sizes(k: u32, w: u32, j: u32) -> impl Iterator<Item = u32> {
    j.saturating_sub(w)..=j.min(k - w)
}

fn ceiling(ratio: Rational) -> Integer {
    ratio.ceil().into_numer_denom().0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::power_of_two;

    #[test]
    fn sizes_out_of_order_are_errors() {
        for (k, w, w_prime) in [(5, -1, 2), (5, 3, 2), (5, 2, 6), (-1, 0, 0)] {
            assert!(hall_constant(k, w, w_prime).is_err());
        }
        for (k, w, j) in [(5, 6, 0), (5, 0, 6), (u32::MAX, 1, 1)] {
            assert!(mixture_constant(k, w, j).is_err());
        }
    }

    #[test]
    fn only_a_long_result_is_refused() {
        let (k, quarter) = (power_of_two(100), power_of_two(98));
        assert!(hall_constant(&k, 0, &quarter).is_err());
        assert_eq!(hall_constant(&k, &quarter, k.clone() - &quarter), Ok(1.into()));
    }
}
