//! The divergence D(p‖q) of Lemma 2: certified bounds on both sides, and the boundary at which it stops vanishing.
//!
//! Here p is the law of the observation, and q is the centred white Gaussian law of the same power.
//!
//! The bounds are computed in intervals whatever the arithmetic of the result, because their terms leave the range of
//! `f64` long before they do. They carry no derivative.

mod block;
mod boundary;
mod claims;
mod exceedance;
mod ln_ratio;
mod parameters;
mod series;
#[cfg(test)]
mod tests;

pub use block::{block_divergence, block_divergence_ceiling, block_length};
pub use boundary::Exponents;
pub(super) use claims::chapter;
pub(super) use exceedance::{best_level, passes};
pub(super) use parameters::{
    CONSTANT_C1, HIGH_NOISE, LimitSnr, SIZES, TYPICAL_GAMMA_LIMIT, read_exponents, read_sequence,
};

use self::exceedance::Exceedance;
use self::ln_ratio::{Sent, mean_ln_ratio};
use super::Channel;
use super::marginal::{sharp_variance, snr_bits};
use crate::error::{Error, Result, require};
use crate::numerics::{Interval, Real, raise_precision, with_precision, working_precision};

/// N·kl(P‖Q) ≤ D(p‖q), where P and Q are the probabilities under p and q that one coordinate passes the level
/// min(2u_max, u_max/2 + σ²/u_max), on the side of the largest point of the alphabet.
///
/// ```
/// use sparse_limits::numerics::{Interval, Real, power_of_two};
/// use sparse_limits::takeuchi::{Channel, divergence};
///
/// let channel = Channel::new(power_of_two(200), 1024, "1".parse()?, Interval::exact((3, 5)))?;
/// assert_eq!(divergence::lower_bound(&channel)?.to_decimal(12).unwrap(), "107.523501535");
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn lower_bound<T: Real>(channel: &Channel<T>) -> Result<T> {
    through_intervals(channel.sigma2(), || {
        let channel = channel.convert();
        Ok(Exceedance::at_best_level(&channel).divergence() * Interval::exact(channel.n()))
    })
}

/// k·E ln(1 + (A − 1)/n) ≥ D(p‖q): k times the [`block_divergence`] at the [`block_length`] n, which is N/k if that is
/// whole.
///
/// ```
/// use sparse_limits::takeuchi::{Channel, divergence};
///
/// let channel = Channel::new(1_000_000, 7, "1,-2".parse()?, 8.0)?;
/// assert!(divergence::upper_bound(&channel)? < 0.01);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn upper_bound<T: Real>(channel: &Channel<T>) -> Result<T> {
    through_intervals(channel.sigma2(), || {
        let channel = channel.convert();
        let block = block::enclose(channel.alphabet(), &block_length(&channel), &sharp_variance(&channel)?)?;
        Ok(block * Interval::exact(channel.k()))
    })
}

/// (N/k) I(xₙ; yₙ): the mutual information of one coordinate in nats, per non-zero entry. Its derivative in the inverse
/// of the noise variance is half the [separable error](super::square_error::separable).
///
/// ```
/// use sparse_limits::takeuchi::{Channel, divergence};
///
/// // Without noise, each of two coordinates carries one bit.
/// let information = divergence::scalar_information(&Channel::new(2, 1, "1".parse()?, 1e-6)?)?;
/// assert!((information - 4f64.ln()).abs() < 1e-15);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn scalar_information<T: Real>(channel: &Channel<T>) -> Result<T> {
    through_intervals(channel.sigma2(), || {
        let (channel, alphabet) = (channel.convert::<Interval>(), channel.alphabet());
        let variance = sharp_variance(&channel)?;
        let snr = || Interval::exact(alphabet.power()) / &variance;
        let from_noise = mean_ln_ratio(alphabet, &channel.ratio(), &variance, Sent::Any, &snr().min(&Real::of(1.0)))?;
        Ok(with_precision(working_precision() + snr_bits(alphabet, &variance)?, || snr() / 2.0 - from_noise))
    })
}

/// λ − 1 of (85): the share of signal in the power of the observation, relative to the noise.
///
/// ```
/// use sparse_limits::takeuchi::{Channel, divergence::excess_power};
///
/// // An energy of 4 over 4 coordinates, in noise of variance 1.
/// assert!((excess_power(&Channel::new(4, 1, "2".parse()?, 4f64.ln())?) - 1.0).abs() < 1e-15);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn excess_power<T: Real>(channel: &Channel<T>) -> T {
    T::exact(channel.alphabet().power() / channel.ratio()) / channel.noise_variance()
}

/// Raises the precision until `enclose` is as sharp as `T`. No precision makes up for the width of an interval
/// `parameter`, so the first enclosure is then final.
fn through_intervals<T: Real>(parameter: &T, enclose: impl Fn() -> Result<Interval>) -> Result<T> {
    const GUARD_BITS: u32 = 40;
    let (accuracy, is_point) = (T::epsilon().to_interval(), parameter.to_interval().width() == 0.0);
    let is_final = |value: &Interval| !is_point || value.width() < value.abs() * &accuracy;
    let attempt = || enclose().map(|value| is_final(&value).then_some(value)).transpose();
    let value = raise_precision(T::precision() + GUARD_BITS, attempt);
    let value =
        value.ok_or_else(|| Error::not_converged("the bound on the divergence did not reach its accuracy"))??;
    let rounded = T::from_interval(&value);
    let in_range = !value.is_finite() || (rounded.is_finite() && rounded != 0.0);
    require(in_range, "the bound", "lies outside the range of this arithmetic: use Interval or BigFloat")?;
    Ok(rounded)
}
