//! Theorem 1: below σ² = u_min²/2 the square error of the ML estimator vanishes. Propositions 2–4 and Appendix C.

mod claims;
mod printed;
mod repaired;
mod series;

pub(super) use claims::chapter;

use super::{Channel, require_limit};
use crate::error::{Limit, Result, require_positive};
use crate::estimators::Alphabet;
use crate::numerics::{Interval, Rational, Real};

/// A bound on the square error E‖x − x̂‖²/k of the ML estimator, for every N and k. It falls as (N/k)^(−E∗/2), where E∗
/// is the [`least_exponent`].
///
/// ```
/// use sparse_limits::numerics::power_of_two;
/// use sparse_limits::takeuchi::{Channel, achievability};
///
/// let channel = Channel::new(power_of_two(10_000), power_of_two(5_000), "1,-1".parse()?, 0.4)?;
/// assert!(achievability::square_error_bound(&channel)? < 1e-8);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
///
/// # Errors
/// Unless σ² < u_min²/2.
pub fn square_error_bound<T: Real>(channel: &Channel<T>) -> Result<T> {
    Ok(error_share(channel)? * T::exact(greatest_loss(channel.alphabet()) * 8 / 3))
}

/// E∗ > 0, the exponent of N/k that each error of the ML estimate costs at least, whether of position or of value.
///
/// It is E_min of Appendix C with min(a, 1) for a.
///
/// ```
/// use sparse_limits::takeuchi::achievability::least_exponent;
///
/// // At σ² = u_min²/8, a is 1 and the exponent is a² u_min²/(8σ²).
/// assert_eq!(least_exponent(&"2".parse()?, &0.5)?, 1.0);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
///
/// # Errors
/// Unless 0 < σ² < u_min²/2.
pub fn least_exponent<T: Real>(alphabet: &Alphabet, sigma2: &T) -> Result<T> {
    require_positive("sigma2", sigma2)?;
    let threshold: Rational = alphabet.u_min().square() / 2;
    require_limit(*sigma2 < T::exact(&threshold), "sigma2", sigma2, Limit::Below(threshold.to_f64()))?;
    Ok(exponent_for(&margin(alphabet, sigma2).min(&T::of(1.0)), alphabet, sigma2))
}

/// a of Proposition 4.
fn margin<T: Real>(alphabet: &Alphabet, sigma2: &T) -> T {
    (T::of(1.0) - (sigma2.clone() * 2.0).sqrt() / T::exact(alphabet.u_min())) * 2.0
}

/// E_min of Appendix C for the given a.
fn exponent_for<T: Real>(a: &T, alphabet: &Alphabet, sigma2: &T) -> T {
    let [position, value] = [a.square() * T::exact(alphabet.u_min().square()), T::exact(alphabet.d_min().square()) * a];
    (if alphabet.size() == 1 { position } else { position.min(&value) }) / sigma2 / 8.0
}

/// δ = e √(2M − 1) (N/k)^(−E∗/2). Many more than δk errors are unlikely.
fn error_share<T: Real>(channel: &Channel<T>) -> Result<T> {
    let decay = least_exponent(channel.alphabet(), channel.sigma2())? * channel.log_ratio() / 2.0;
    Ok((T::of(1.0) - decay).exp() * T::exact(2 * channel.alphabet().size() - 1).sqrt())
}

/// max{2u_max², d_max²}, the most that one error adds to ‖x − x̂‖².
fn greatest_loss(alphabet: &Alphabet) -> Rational {
    alphabet.d_max().square().max(alphabet.u_max().square() * 2)
}

/// d = ⌈k/√ln(N/k)⌉, for a small k.
fn tolerated_errors(channel: &Channel<Interval>) -> u32 {
    let least = Interval::exact(channel.k()) / channel.log_ratio().sqrt();
    (1..u32::MAX).find(|&d| least <= f64::from(d)).unwrap_or(u32::MAX)
}
