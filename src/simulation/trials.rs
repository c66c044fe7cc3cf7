//! The trial loop that every experiment shares.

use std::ops::Range;

use rayon::prelude::*;

use super::Tally;
use crate::choices::choices;
use crate::error::Result;
use crate::numerics::random::{Stream, stream};

/// A random experiment that measures the same quantities in every trial.
///
/// ```
/// use sparse_limits::numerics::random::{Stream, normal};
/// use sparse_limits::simulation::{Experiment, run_trials};
///
/// struct Square;
///
/// impl Experiment for Square {
///     fn trial(&self, stream: &mut Stream) -> sparse_limits::Result<Vec<f64>> {
///         Ok(vec![normal(stream).powi(2)])
///     }
/// }
///
/// // The square has mean 1 and variance 2, so the standard error is 0.02.
/// assert!((run_trials(&Square, 0, 0..5000)?[0].mean() - 1.0).abs() < 0.12);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub trait Experiment: Sync {
    /// Draws one instance, and measures every quantity on it.
    fn trial(&self, stream: &mut Stream) -> Result<Vec<f64>>;
}

choices! {
    /// How an experiment draws its instances.
    ///
    /// ```
    /// use sparse_limits::simulation::Sampler;
    ///
    /// assert_eq!(Sampler::ALL.map(|sampler| sampler.to_string()), ["auto", "dense"]);
    /// assert_eq!("dense".parse(), Ok(Sampler::Dense));
    /// ```
    Sampler for "sampler" {
        /// Only what the estimators can tell apart, where that is faster.
        Auto = "auto",
        /// Every noise sample, or every entry of the matrix.
        Dense = "dense",
    }
}

/// The tally of each quantity over the numbered `trials`, run on rayon's threads.
///
/// A trial's stream depends only on `seed` and its number, and tallies are exact. So the result does not depend on the
/// threads, and the results of adjoining ranges [merge](Tally::merge) to that of their union.
///
/// ```
/// use sparse_limits::simulation::awgn::{AwgnExperiment, Estimator};
/// use sparse_limits::simulation::{Sampler, run_trials};
///
/// let at_3_db = 10f64.powf(-0.3);
/// let experiment = AwgnExperiment::new(1 << 16, 16, "1".parse()?, at_3_db, &[Estimator::Ml], Sampler::Auto)?;
/// let error = &run_trials(&experiment, 0, 0..10_000)?[0];
/// assert!((error.mean() - 0.741_981).abs() < 6.0 * error.std_error().unwrap());
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn run_trials(experiment: &dyn Experiment, seed: u64, trials: Range<u64>) -> Result<Vec<Tally>> {
    let add_trial = |mut tallies: Vec<Tally>, trial: u64| {
        crate::interrupt::poll();
        let samples = experiment.trial(&mut stream(seed, trial))?;
        tallies.resize_with(samples.len(), Tally::default);
        tallies.iter_mut().zip(samples).try_for_each(|(tally, sample)| tally.add(sample))?;
        Ok(tallies)
    };
    trials.into_par_iter().try_fold(Vec::new, add_trial).try_reduce(Vec::new, |mut left, right| {
        Tally::merge_all(&mut left, &right);
        Ok(left)
    })
}
