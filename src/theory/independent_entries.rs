//! Matrices with independent entries.

use super::Ensemble;
use crate::numerics::Real;

/// Independent entries of mean 0 and variance 1/n, for which ℛ(−z) = R/(1 + z). Its message passing is AMP.
#[derive(Clone, Copy, Debug)]
pub struct IndependentEntries;

impl Ensemble for IndependentEntries {
    fn solve_for_rate<T: Real>(&self, load: &T, noise_load: &T) -> T {
        load.clone() + noise_load
    }

    /// R [ln(1 + z) − z/(1 + z)].
    fn integrate_transform<T: Real>(&self, rate: &T, load: &T, noise_load: &T) -> T {
        (load.clone() / noise_load).ln_1p() * rate - load
    }

    fn differentiate_integral<T: Real>(&self, rate: &T, noise_load: &T) -> T {
        (rate.clone() / noise_load).ln()
    }

    fn propagate_error<T: Real>(&self, rate: &T, noise: &T, error: &T, _load: &T) -> T {
        (noise.clone() + error) / rate
    }

    /// The slope of the load is at least −3/s.
    fn get_max_noise_load(&self) -> f64 {
        4.0
    }

    fn is_additive(&self) -> bool {
        true
    }
}
