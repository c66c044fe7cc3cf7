//! The probability that the ML estimate misses w positions and has w′ wrong values: Lemma 1, and its proof (48)–(64).

mod claims;
mod gallager;
mod law;

pub(super) use claims::chapter;
pub(super) use law::{ErrorLaw, Outcome, declare_signal, one_swap_lower_bound};

use super::Channel;
use super::reliability::{Reliability, require_wrong_values};
use crate::error::{Limit, Result};
use crate::estimators::Alphabet;
use crate::numerics::Real;
use crate::numerics::special::ln_binomial;

/// The logarithm of a bound on the probability that the ML estimate misses w positions of the support, and has a wrong
/// value in w′ of the others, whatever the signal.
///
/// This is Lemma 1 with the factor C(k, w) that (16) lacks.
///
/// ```
/// use sparse_limits::takeuchi::{Channel, error_probability};
///
/// let channel = Channel::new(1024, 128, "1".parse()?, 0.04)?;
/// let bound: f64 = error_probability::ln_bound(&channel, 1, 0)?;
/// assert!((bound.exp() - 0.808_15).abs() < 1e-5);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
///
/// # Errors
/// If w + w′ exceeds k, or w′ is positive for an alphabet of one point.
pub fn ln_bound<T: Real>(channel: &Channel<T>, w: u32, w_prime: u32) -> Result<T> {
    Ok(ln_printed_bound(channel, w, w_prime)? + ln_binomial::<T>(channel.k(), w))
}

/// The logarithm of (15) for w = 0, and of (16) otherwise.
fn ln_printed_bound<T: Real>(channel: &Channel<T>, w: u32, w_prime: u32) -> Result<T> {
    Limit::AtMost(channel.k().to_f64()).check("w + w'", f64::from(w) + f64::from(w_prime))?;
    let size = T::exact(channel.alphabet().size());
    let ln_power = |base: T, count: u32| if count == 0 { T::of(0.0) } else { base.ln() * f64::from(count) };
    let positions = ln_power(T::of(1.0).exp() * T::exact(channel.k()) * &size / f64::from(w), w);
    let values = ln_binomial::<T>(channel.k().clone() - w, w_prime) + ln_power(size - 1.0, w_prime);
    Ok(positions + values - exponent(channel.alphabet(), channel.sigma2(), w, w_prime)? * channel.log_ratio())
}

/// The exponent of N/k in Lemma 1: d_min² w′/(8σ²) for w = 0, and (17) otherwise.
pub(super) fn exponent<T: Real>(alphabet: &Alphabet, sigma2: &T, w: u32, w_prime: u32) -> Result<T> {
    if w > 0 {
        return Reliability::new(alphabet, w.into(), w_prime.into())?.at(sigma2);
    }
    require_wrong_values(alphabet, w_prime.into())?;
    Ok(T::exact(alphabet.d_min().square() * w_prime) / sigma2 / 8.0)
}
