//! The exponential moment of a product of Gaussian linear forms: Proposition 6, and (187)–(193).

mod claims;

pub(super) use claims::chapter;

use super::require_limit;
use crate::error::{Limit, Result, require};
use crate::numerics::{Real, dot};

/// E exp(aᵀu₁ (v aᵀu₁ + aᵀu₂)) of (187), for a standard normal vector a. It is an error where the mean is infinite.
///
/// ```
/// use sparse_limits::takeuchi::gaussian_product::product_moment;
///
/// assert_eq!(product_moment(&0.0, &[0.6, 0.0], &[0.0, 1.0])?, 1.25);
/// assert!(product_moment(&0.5, &[1.0], &[0.0]).is_err());
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn product_moment<T: Real>(v: &T, u1: &[T], u2: &[T]) -> Result<T> {
    require(u1.len() == u2.len(), "u2", "must have the length of u1")?;
    let radicand = radicand(v, u1, u2);
    require_limit(radicand > 0.0, "(1 − u₂ᵀu₁)² − (2v + ‖u₂‖²)‖u₁‖²", &radicand, Limit::Above(0.0))?;
    Ok(radicand.sqrt().recip())
}

fn radicand<T: Real>(v: &T, u1: &[T], u2: &[T]) -> T {
    (T::of(1.0) - dot(u2, u1)).square() - (v.clone() * 2.0 + dot(u2, u2)) * dot(u1, u1)
}
