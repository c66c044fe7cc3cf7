//! A block of n coordinates with one non-zero entry, which bounds D(p‖q) from above.

use super::ln_ratio::{Sent, mean_ln_ratio};
use super::{series, through_intervals};
use crate::error::{Limit, Result, require_positive};
use crate::estimators::Alphabet;
use crate::numerics::{Integer, Interval, Rational, Real};
use crate::takeuchi::Channel;
use crate::takeuchi::require_limit;

/// The harmonic mean of the lengths of k blocks that split the N coordinates as evenly as possible. It is above 1, lies
/// between ⌊N/k⌋ and N/k, and is N/k if that is whole.
///
/// ```
/// use sparse_limits::numerics::Rational;
/// use sparse_limits::takeuchi::{Channel, divergence::block_length};
///
/// // Blocks of lengths 2 and 3.
/// assert_eq!(block_length(&Channel::new(5, 2, "1".parse()?, 1.0)?), Rational::from((12, 5)));
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn block_length<T: Real>(channel: &Channel<T>) -> Rational {
    let (length, longer) = channel.n().clone().div_rem(channel.k().clone());
    let shorter = Integer::from(channel.k() - &longer);
    Rational::from(channel.k()) / (Rational::from((shorter, &length)) + Rational::from((longer, length + 1)))
}

/// B(n) = E ln(1 + (A − 1)/n) for n > 1, where A is the likelihood ratio of one non-zero coordinate against noise
/// alone, at an observation of such a coordinate.
///
/// It decreases in n. For whole n it bounds the divergence from pure noise of a block with one non-zero entry.
///
/// ```
/// use sparse_limits::takeuchi::divergence::{block_divergence, block_divergence_ceiling};
///
/// let (alphabet, n) = ("1,-1".parse()?, 1000.into());
/// let divergence: f64 = block_divergence(&alphabet, &n, &0.25)?;
/// assert!(0.0 < divergence && divergence < block_divergence_ceiling(&alphabet, &n, &0.25, &0.5)?);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn block_divergence<T: Real>(alphabet: &Alphabet, n: &Rational, noise_variance: &T) -> Result<T> {
    require_block(n, noise_variance)?;
    through_intervals(noise_variance, || enclose(alphabet, n, &noise_variance.to_interval()))
}

/// n^−ρ exp(ρ(1 + ρ) u_max²/(2s²))/ρ, which is at least [`block_divergence`] at the noise variance s² for each ρ in
/// (0, 1]. [`Exponents::tilt`](super::Exponents::tilt) gives the best exponent.
pub fn block_divergence_ceiling<T: Real>(alphabet: &Alphabet, n: &Rational, noise_variance: &T, rho: &T) -> Result<T> {
    require_block(n, noise_variance)?;
    require_positive("rho", rho)?;
    require_limit(*rho <= 1.0, "rho", rho, Limit::AtMost(1.0))?;
    let snr = T::exact(alphabet.u_max().square()) / noise_variance;
    Ok(tilted_moment(&T::from_interval(&Interval::exact(n).ln()), &snr, rho) / rho)
}

fn require_block(n: &Rational, noise_variance: &impl Real) -> Result<()> {
    require_limit(*n > 1, "n", &n.to_f64(), Limit::Above(1.0))?;
    require_positive("noise-variance", noise_variance)
}

/// E (A/n)^ρ for an alphabet of one point.
fn tilted_moment<T: Real>(ln_n: &T, snr: &T, rho: &T) -> T {
    (((rho.clone() + 1.0) * snr / 2.0 - ln_n) * rho).exp()
}

/// B(n) at the working precision.
pub(super) fn enclose(alphabet: &Alphabet, n: &Rational, noise_variance: &Interval) -> Result<Interval> {
    let route = if alphabet.size() == 1 { series::enclose } else { by_quadrature };
    route(alphabet, n, noise_variance)
}

pub(super) fn by_quadrature(alphabet: &Alphabet, n: &Rational, noise_variance: &Interval) -> Result<Interval> {
    let snr = Interval::exact(alphabet.u_max().square()) / noise_variance;
    // The order of B(n), from a ceiling and a floor. It sets the tolerance, and the enclosure does not rest on it.
    let ln_n = Interval::exact(n).ln();
    let rho = (&ln_n / &snr - 0.5).max(&Interval::of(0.0)).min(&Interval::of(1.0));
    let order = tilted_moment(&ln_n, &snr, &rho) * snr.min(&Interval::of(1.0)).square();
    let floor = Interval::exact(alphabet.power()) / noise_variance / 2.0 - ln_n - (alphabet.size() as f64).ln();
    mean_ln_ratio(alphabet, n, noise_variance, Sent::NonZero, &order.max(&floor))
}
