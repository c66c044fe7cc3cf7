//! Theorem 2, (2)–(5), for every γ < 1: bounds on what the best estimator gains over the estimate 0.
//!
//! The *gain* is (E‖x‖² − mmse)/k. Theorem 2 states that it tends to 0 for σ² > u_max²/2. Both bounds on it hold at
//! every N and k. They can be smaller than any `f64`, which then reads 0.

mod block;
mod claims;
mod limits;
mod steps;

pub(super) use block::Block;
pub(super) use claims::{add_gain_limit, chapter};
pub(super) use steps::observe;

use super::Channel;
use super::divergence::{Exponents, best_level, block_divergence_ceiling, block_length, passes};
use crate::error::Result;
use crate::estimators::Alphabet;
use crate::numerics::{Interval, Real};

/// The supremum of the γ that (3) allows, and 0 for σ² ≤ u_max²/2.
///
/// This is the range as printed. The conclusion of Theorem 2 holds for every γ < 1: see [`gain_ceiling`].
///
/// ```
/// use sparse_limits::takeuchi::converse::gamma_limit;
///
/// assert!((gamma_limit(&"1".parse()?, 0.6)? - 13.0 / 193.0f64).abs() < 1e-15);
/// assert_eq!(gamma_limit(&"1,2".parse()?, 1.5)?, 0.0);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn gamma_limit<T: Real>(alphabet: &Alphabet, sigma2: T) -> Result<T> {
    Ok(Exponents::new(alphabet, sigma2)?.lemma_2_gamma_limit().min(&T::of(0.5)))
}

/// A gain that no estimator exceeds. For σ² > u_max²/2 it falls as (N/k)^−κ*, with κ* of [`Exponents::critical`].
///
/// ```
/// use sparse_limits::numerics::power_of_two;
/// use sparse_limits::takeuchi::{Channel, converse};
///
/// let channel = Channel::new(power_of_two(10_000), power_of_two(9000), "1,-1".parse()?, 1.0)?;
/// let (floor, ceiling) = (converse::gain_floor(&channel), converse::gain_ceiling(&channel)?);
/// assert!(0.0 < floor && floor < ceiling && ceiling < 1e-36);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn gain_ceiling<T: Real>(channel: &Channel<T>) -> Result<T> {
    let alphabet = channel.alphabet();
    let (power, rho) = (T::exact(alphabet.power()), Exponents::new(alphabet, channel.sigma2().clone())?.tilt());
    if rho > 0.0 {
        let shift = best_shift(alphabet, &rho);
        let variance = (channel.noise_variance().recip() + &shift).recip();
        let divergence = block_divergence_ceiling(alphabet, &block_length(channel), &variance, &rho)?;
        Ok(power.min(&(divergence * 2.0 / shift)))
    } else {
        Ok(power)
    }
}

/// The increase Δ of the inverse noise variance that makes the ceiling least.
fn best_shift<T: Real>(alphabet: &Alphabet, rho: &T) -> T {
    T::of(2.0) / ((rho.clone() + 1.0) * rho * T::exact(alphabet.u_max().square()))
}

/// The gain of a threshold estimator, which the best one at least equals.
///
/// It gives one constant to each coordinate that passes min(2u_max, u_max/2 + σ²/u_max) on the side of the largest
/// point of the alphabet, and 0 to the others.
///
/// ```
/// use sparse_limits::numerics::power_of_two;
/// use sparse_limits::takeuchi::{Channel, converse::gain_floor};
///
/// assert!(gain_floor(&Channel::new(power_of_two(10_000), 16, "1".parse()?, 0.45)?) > 0.999);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn gain_floor<T: Real>(channel: &Channel<T>) -> T {
    let channel = channel.convert::<Interval>();
    let [correlation, alarms] = compute_threshold_means(channel.alphabet(), channel.sigma2(), &channel.log_ratio());
    // Far above the threshold both leave the exponent range, and only 0 is certain.
    if alarms > 0.0 { T::from_interval(&(correlation.square() / alarms)) } else { T::of(0.0) }
}

/// The mean sum of the entries that pass the level, and the mean number of passing coordinates, both divided by k.
fn compute_threshold_means<T: Real>(alphabet: &Alphabet, sigma2: &T, log_ratio: &T) -> [T; 2] {
    let (level, deviation) = (best_level(alphabet, sigma2), (sigma2.clone() / log_ratio).sqrt());
    let passes = |u: &T| passes(alphabet, &deviation, &level, u);
    let shares = || alphabet.points().iter().map(T::exact).map(|u| (passes(&u) / alphabet.size() as f64, u));
    let false_alarms = passes(&T::of(0.0)) * log_ratio.exp_m1();
    [shares().map(|(share, u)| share * u).sum(), shares().map(|(share, _)| share).sum::<T>() + false_alarms]
}

/// 2e(1 + ρ)u_max² (N/k)^−κ*, which is at least [`gain_ceiling`].
fn compute_gain_power_law<T: Real>(exponents: &Exponents<T>, log_ratio: &T) -> T {
    let decay = (T::of(1.0) - exponents.compute_tilted_exponent() * log_ratio).exp();
    decay * (exponents.tilt() + 1.0) * exponents.u_max.square() * 2.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::takeuchi::cases::case;

    #[test]
    fn the_bounds_stay_in_order_at_extreme_parameters() -> Result<()> {
        for sigma2 in ["1e-30", "2", "1e30"] {
            for [n, k] in [["2", "1"], ["1001", "1000"], ["2^100000", "3"]] {
                let channel = case::<f64>([n, k, "1,-2", sigma2])?;
                let (floor, ceiling) = (gain_floor(&channel), gain_ceiling(&channel)?);
                assert!(0.0 <= floor && floor <= ceiling && ceiling <= 2.5, "{channel}: {floor}, {ceiling}");
            }
        }
        Ok(())
    }

    #[test]
    fn a_noise_level_that_is_not_positive_is_an_error() -> Result<()> {
        let alphabet = "1".parse()?;
        assert!([0.0, -1.0, f64::NAN].into_iter().all(|sigma2| gamma_limit(&alphabet, sigma2).is_err()));
        Ok(())
    }
}
