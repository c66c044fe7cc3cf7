//! The tanh-sinh rule, at any precision. Its error is estimated, not enclosed.

use super::range::{Peak, require_mass, split_range};
use crate::error::{Error, Result};
use crate::numerics::Real;

/// ∫ f over [`from`, `to`] by the tanh-sinh rule, in `f64` or [`BigFloat`](crate::numerics::BigFloat). Either end may be infinite.
///
/// The step is halved until the result changes by less than ∫ |f| times the precision to the power 3/4. So rely on
/// three quarters of the bits, relative to ∫ |f|: about 12 digits in `f64`. For more, raise the working precision.
///
/// ```
/// use sparse_limits::numerics::quadrature::{Peak, integrate};
/// use sparse_limits::numerics::special::normal_density;
///
/// let mean = integrate(|x| x * normal_density(&(x - 800.0)), &0.0, &f64::INFINITY, &[Peak::new(800.0, 1.0)])?;
/// assert!((mean - 800.0).abs() < 1e-9);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn integrate<T: Real>(f: impl Fn(&T) -> T, from: &T, to: &T, peaks: &[Peak<T>]) -> Result<T> {
    integrate_until(f, from, to, peaks, &T::of(0.5).powi((T::precision() * 3 / 4) as i32))
}

/// As [`integrate`], until the result changes by less than ∫ |f| times `tolerance`.
pub(super) fn integrate_until<T: Real>(
    f: impl Fn(&T) -> T,
    from: &T,
    to: &T,
    peaks: &[Peak<T>],
    tolerance: &T,
) -> Result<T> {
    let pieces = split_range(from, to, peaks)?;
    let bits = f64::from(T::precision());
    // Beyond this the weights are below the precision.
    let max_node = (bits * std::f64::consts::LN_2 / std::f64::consts::PI).asinh();
    let (mut sums, mut magnitude) = (vec![T::of(0.0); pieces.len()], T::of(0.0));
    let mut converged = vec![false; pieces.len()];
    let level_count = T::precision().ilog2() + 6;
    for level in 0..level_count {
        let step = 0.5f64.powi(level as i32);
        let last = (max_node / step) as i32;
        let mut added = vec![T::of(0.0); pieces.len()];
        let mut added_magnitude = T::of(0.0);
        for index in (-last..=last).filter(|index| level == 0 || index % 2 != 0) {
            let (u, rest, weight) = tanh_sinh_node::<T>(f64::from(index) * step);
            for piece in (0..pieces.len()).filter(|&piece| !converged[piece]) {
                let term = pieces[piece].pull_back(&f, &u, &rest)? * &weight * step;
                added_magnitude = added_magnitude + term.abs();
                added[piece] = term + &added[piece];
            }
        }
        magnitude = magnitude.max(&added_magnitude);
        let negligible = tolerance.clone() * &magnitude;
        for ((sum, added), converged) in
            sums.iter_mut().zip(added).zip(&mut converged).filter(|(_, converged)| !**converged)
        {
            let kept = sum.clone() / 2.0;
            *converged = level >= 3 && (added.clone() - &kept).abs() <= negligible;
            *sum = kept + added;
        }
        if converged.iter().all(|&converged| converged) {
            return require_mass(sums.into_iter().sum(), &magnitude, peaks);
        }
    }
    let cause = "the integrand has a peak or kink that `peaks` omits";
    Err(Error::not_converged(format!("tanh-sinh quadrature did not converge within {level_count} levels: {cause}")))
}

/// u = 1/(1 + exp(−π sinh t)), then 1 − u and du/dt.
fn tanh_sinh_node<T: Real>(t: f64) -> (T, T, T) {
    let growth = T::of(t).exp();
    let decay = growth.recip();
    let odds = (T::pi() * (growth.clone() - &decay) / 2.0).exp();
    let rest = (odds.clone() + 1.0).recip();
    let u = odds * &rest;
    let weight = T::pi() * (growth + decay) / 2.0 * &u * &rest;
    (u, rest, weight)
}
