//! Laws of the matrix, each known by the R-transform of HᵀH.

use std::fmt::Debug;

use crate::error::Result;
use crate::numerics::Real;

/// A rotationally invariant law of a matrix H with Rn rows and n columns, whose mean squared column norm is R.
///
/// With ℛ the R-transform of HᵀH, the replica equation is u = ℛ(−z) for u = s/β and z = βE. The solver takes it in the
/// variables u and L = uz = s · mmse(s), which stay finite as β → ∞.
pub trait Ensemble: Clone + Debug {
    /// The R with ℛ(−L/u) = u. Up to the [last u](Self::get_max_noise_load) it must increase in both arguments,
    /// and lie between u and L + u.
    fn solve_for_rate<T: Real>(&self, load: &T, noise_load: &T) -> T;

    /// ∫₀ᶻ ℛ(−t) dt − zℛ(−z) at a solution. It is twice what the matrix adds to the potential.
    fn integrate_transform<T: Real>(&self, rate: &T, load: &T, noise_load: &T) -> T;

    /// ∂/∂R of that at a fixed u.
    fn differentiate_integral<T: Real>(&self, rate: &T, noise_load: &T) -> T;

    /// The noise variance 1/s that message passing sees next, after an iteration with this error and load.
    fn propagate_error<T: Real>(&self, rate: &T, noise: &T, error: &T, load: &T) -> T;

    /// A u beyond which the rate has no turning point.
    fn get_max_noise_load(&self) -> f64;

    /// Whether the rate is L + u, for which a prior may know the turning points.
    fn is_additive(&self) -> bool {
        false
    }

    /// Fails unless the law exists at this rate.
    fn check_rate<T: Real>(&self, _rate: &T) -> Result<()> {
        Ok(())
    }
}
