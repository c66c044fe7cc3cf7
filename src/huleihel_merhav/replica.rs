//! The asymptotic MMSE for a Gaussian matrix, by the replica formula: the repair of Theorem 1 and Corollary 1.
//!
//! This is the [general solver](crate::theory) in the paper's notation, and is certified in the same way. p, R and βσ² must lie
//! between 10⁻¹⁰⁰ and 10¹⁰⁰.

mod claims;
#[cfg(test)]
mod tests;

pub use crate::prior::ScalarChannel;
pub(super) use claims::chapter;

use super::Model;
use crate::error::Result;
use crate::numerics::Real;
use crate::theory::{self, MatrixLaw, Solution, find_amp_threshold, find_information_threshold};

/// The errors per entry that a [`Model`] allows as n → ∞, when each entry is non-zero with probability p.
///
/// They derive from the equation E = mmse(X | X + √τ Z) with τ = (1/β + E)/R, which has one or three solutions.
///
/// ```
/// use sparse_limits::huleihel_merhav::{Model, replica::Replica};
///
/// let replica = Replica::new(&Model::new(0.18, 1e5, 1.0)?, &0.1)?;
/// assert_eq!(replica.fixed_points()?.len(), 3);
/// assert!((replica.mmse()? / 1.827_385_034_820_405e-5 - 1.0f64).abs() < 1e-12);
/// assert!((replica.amp_limit()? / 0.045_453_156_509_316_49 - 1.0f64).abs() < 1e-12);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replica<T> {
    model: Model<T>,
    p: T,
    solver: theory::Replica<T>,
}

/// A solution of the replica equation.
///
/// ```
/// use sparse_limits::huleihel_merhav::{Model, replica::Replica};
///
/// // For p = 1 the signal is Gaussian, and the linear estimator is the best.
/// let model = Model::new(0.75, 1.0, 2.0)?;
/// let replica = Replica::<f64>::new(&model, &1.0)?;
/// let [only] = &replica.fixed_points()?[..] else { unreachable!() };
/// assert!((only.error - replica.known_support()).abs() < 1e-12);
/// assert!((only.error - replica.state_evolution().nth(50).unwrap()).abs() < 1e-12);
/// assert!((replica.mutual_information()? - model.i_bar(&1.0) / 2.0).abs() < 1e-12);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FixedPoint<T> {
    /// The error per entry, E.
    pub error: T,
    /// I(X; X + √τ Z) + (R/2)[ln(1 + βE) − βE/(1 + βE)], in nats.
    pub potential: T,
}

impl<T: Real> Replica<T> {
    /// The limits of `model` for 0 < p ≤ 1.
    pub fn new(model: &Model<T>, p: &T) -> Result<Self> {
        let channel = ScalarChannel::with_variance(p, model.signal_variance())?;
        let solver = theory::Replica::new(channel, MatrixLaw::Gaussian, model.rate().clone(), model.beta())?;
        Ok(Self { model: model.clone(), p: p.clone(), solver })
    }

    /// Every solution, by increasing error. This fails at a rate where two of them merge.
    pub fn fixed_points(&self) -> Result<Vec<FixedPoint<T>>> {
        let solutions = self.solver.list_solutions()?.into_iter();
        Ok(solutions.map(|Solution { state, potential, .. }| FixedPoint { error: state.error, potential }).collect())
    }

    /// The asymptotic MMSE per entry: the solution with the least potential. Where two tie, an interval spans both.
    pub fn mmse(&self) -> Result<T> {
        Ok(self.solver.find_optimum()?.error)
    }

    /// The limit of I(X; Y | H)/n in nats: the least potential.
    pub fn mutual_information(&self) -> Result<T> {
        self.solver.compute_information()
    }

    /// The error of AMP before its first iteration, pσ², and after each one.
    pub fn state_evolution(&self) -> impl Iterator<Item = T> {
        self.solver.evolve_state().map(|state| state.error)
    }

    /// The limit of the [state evolution](Self::state_evolution): the largest solution.
    pub fn amp_limit(&self) -> Result<T> {
        Ok(self.solver.find_amp_limit()?.error)
    }

    /// σ² p b(p): the error of an estimator that is told the support, and so a lower bound on the MMSE.
    pub fn known_support(&self) -> T {
        self.model.known_support(&self.p)
    }
}

/// The rate above which AMP reaches the least solution of the replica equation, for 0 < p ≤ 1 and `snr` = βσ².
///
/// The `snr` may be infinite. Below a critical value, which exceeds 30 dB, no error jumps and the result is `None`.
///
/// ```
/// use sparse_limits::huleihel_merhav::replica::amp_threshold;
///
/// assert!(amp_threshold(&0.1, &f64::INFINITY)?.is_some_and(|rate| (rate - 0.207_559_078_7).abs() < 1e-10));
/// assert_eq!(amp_threshold(&0.1, &100.0)?, None);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn amp_threshold<T: Real>(p: &T, snr: &T) -> Result<Option<T>> {
    find_amp_threshold(ScalarChannel::new(p)?, MatrixLaw::Gaussian, snr)
}

/// The rate above which the MMSE is the least solution, for the same parameters as [`amp_threshold`].
///
/// It is p at infinite `snr`, and otherwise the rate at which the least and the largest solution have equal potentials.
///
/// ```
/// use sparse_limits::huleihel_merhav::replica::information_threshold;
///
/// assert!(information_threshold(&0.1, &1e5)?.is_some_and(|rate| 0.15 < rate && rate < 0.18));
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn information_threshold<T: Real>(p: &T, snr: &T) -> Result<Option<T>> {
    find_information_threshold(ScalarChannel::new(p)?, MatrixLaw::Gaussian, snr)
}
