//! Estimators on Huleihel and Merhav's model, and on its variants with an alphabet, a dependent support or another matrix.

use itertools::Itertools;

use super::design::Design;
use super::linear_model::{Instance, LinearModel};
use super::signal_law::SignalLaw;
use super::{Experiment, check_range};
use crate::choices::choices;
use crate::error::{Limit, Result, require};
use crate::estimators::{AlphabetRegression, Amp, MAX_ENUMERATED, Measurements, OrthogonalVamp, Regression};
use crate::numerics::random::Stream;
use crate::prior::Slab;

const MAX_TRAJECTORY_LENGTH: f64 = 10_000.0;
const MIN_SWEEPS: f64 = 12.0;
const AMP_ITERATIONS: usize = 500;
/// AMP stops once it moves by less than this many posterior standard deviations.
const AMP_TOLERANCE: f64 = 1e-3;

choices! {
    /// An estimator of x from y = Hx + w.
    Estimator for "estimator" {
        /// The posterior mean, by enumeration of the supports.
        Exact = "exact",
        /// The posterior mean, by Gibbs sampling.
        Gibbs = "gibbs",
        /// Approximate message passing.
        Amp = "amp",
        /// The posterior mean of an observer who is told the support.
        KnownSupport = "known-support",
        /// Vector approximate message passing, for orthogonal rows.
        Vamp = "vamp",
    }
}

impl Estimator {
    /// Whether it has a trajectory.
    pub fn is_message_passing(self) -> bool {
        matches!(self, Self::Amp | Self::Vamp)
    }
}

/// Measures two quantities for each estimator, on the same draw: ‖x − x̂‖²/n, and then 1 if it did not converge or mix.
///
/// ```
/// use sparse_limits::simulation::bernoulli_gaussian::{BernoulliGaussianExperiment, Estimator};
/// use sparse_limits::simulation::{linear_model::LinearModel, run_trials};
///
/// let (model, estimators) = (LinearModel::new(10, 0.5, 100.0, 1.0)?, [Estimator::Exact, Estimator::KnownSupport]);
/// let tallies = run_trials(&BernoulliGaussianExperiment::new(model, 0.2, &estimators, 300)?, 0, 0..500)?;
/// assert!(0.2 > tallies[0].mean() && tallies[0].mean() > tallies[2].mean());
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BernoulliGaussianExperiment {
    law: SignalLaw,
    estimators: Vec<Estimator>,
    sweeps: usize,
    iteration_count: Option<usize>,
}

impl BernoulliGaussianExperiment {
    /// The experiment in which each entry is non-zero with probability `p`. Each Gibbs chain makes `sweeps` sweeps.
    pub fn new(model: LinearModel, p: f64, estimators: &[Estimator], sweeps: usize) -> Result<Self> {
        Self::for_law(SignalLaw::from_probability(model, p)?, estimators, sweeps, None)
    }

    /// The experiment for any `law`. With an `iteration_count`, undamped message passing measures its error after each
    /// iteration instead.
    pub fn for_law(
        law: SignalLaw,
        estimators: &[Estimator],
        sweeps: usize,
        iteration_count: Option<usize>,
    ) -> Result<Self> {
        let alphabet = if let Slab::Alphabet(alphabet) = &law.slab { Some(alphabet) } else { None };
        for estimator in estimators {
            match estimator {
                Estimator::Exact => {
                    let max_size = alphabet.map_or(MAX_ENUMERATED, AlphabetRegression::get_max_enumerated);
                    Limit::AtMost(max_size as f64).check("n", law.model.columns() as f64)
                }
                Estimator::Gibbs => Limit::AtLeast(MIN_SWEEPS).check("sweeps", sweeps as f64),
                Estimator::KnownSupport => require(alphabet.is_none(), "estimator", "known-support takes no alphabet"),
                Estimator::Vamp => require(
                    law.model.get_design() == Design::Orthogonal,
                    "estimator",
                    "vamp needs an orthogonal matrix",
                ),
                Estimator::Amp => Ok(()),
            }?;
        }
        iteration_count.map_or(Ok(()), |count| check_range("iterations", count as f64, 1.0, MAX_TRAJECTORY_LENGTH))?;
        Ok(Self { law, estimators: estimators.to_vec(), sweeps, iteration_count })
    }

    /// How many quantities a trial measures for `estimator`.
    pub fn count_quantities(&self, estimator: Estimator) -> usize {
        self.iteration_count.filter(|_| estimator.is_message_passing()).unwrap_or(2)
    }

    fn measure(&self, estimator: Estimator, instance: &Instance, stream: &mut Stream) -> Result<Vec<f64>> {
        let (model, y) = (&self.law.model, &instance.measurements);
        let describe =
            |estimate: &[f64], is_converged: bool| vec![instance.square_error(estimate), f64::from(!is_converged)];
        let (prior, noise_variance) = (self.law.select_prior(y), model.beta().recip());
        let trace =
            |step: &mut dyn FnMut() -> f64| self.iteration_count.map(|count| (0..count).map(|_| step()).collect());
        match estimator {
            Estimator::Amp => {
                let problem = Measurements::new(&instance.matrix, y, &prior, noise_variance)?;
                let mut amp = Amp::new(&problem, 1.0)?;
                let errors = trace(&mut || {
                    amp.step();
                    instance.square_error(amp.estimate())
                });
                errors.map_or_else(
                    || {
                        amp.run(AMP_ITERATIONS, AMP_TOLERANCE)
                            .map(|is_converged| describe(amp.estimate(), is_converged))
                    },
                    Ok,
                )
            }
            Estimator::Vamp => {
                let shape = [model.rows(), model.columns()];
                let mut vamp = OrthogonalVamp::new(shape, &prior, noise_variance, |r| instance.back_project(r))?;
                let errors = trace(&mut || {
                    vamp.step();
                    instance.square_error(vamp.get_estimate())
                });
                Ok(errors.unwrap_or_else(|| {
                    let is_converged = vamp.run(AMP_ITERATIONS, AMP_TOLERANCE);
                    describe(vamp.get_estimate(), is_converged)
                }))
            }
            _ => self
                .compute_posterior_mean(estimator, instance, stream)
                .map(|(mean, is_mixed)| describe(&mean, is_mixed)),
        }
    }

    /// The estimate, and whether its chains have mixed.
    fn compute_posterior_mean(
        &self,
        estimator: Estimator,
        instance: &Instance,
        stream: &mut Stream,
    ) -> Result<(Vec<f64>, bool)> {
        let (SignalLaw { model, support, slab, .. }, Instance { matrix, measurements: y, .. }) = (&self.law, instance);
        let sampled = match slab {
            Slab::Gaussian { variance } => {
                let regression = Regression::new(matrix, y, model.beta(), *variance)?;
                match estimator {
                    Estimator::Exact => return Ok((regression.exact_posterior(support)?.marginals.mean, true)),
                    Estimator::KnownSupport => return Ok((regression.known_support(&instance.support)?, true)),
                    _ => regression.gibbs(support, self.sweeps, stream)?,
                }
            }
            Slab::Alphabet(alphabet) => {
                let regression = AlphabetRegression::new(matrix, y, model.beta(), alphabet.clone())?;
                match estimator {
                    Estimator::Exact => return Ok((regression.enumerate_posterior(support)?.mean, true)),
                    _ => regression.sample_posterior(support, self.sweeps, stream)?,
                }
            }
        };
        Ok((sampled.marginals.mean.clone(), sampled.mixed().is_ok()))
    }
}

impl Experiment for BernoulliGaussianExperiment {
    fn trial(&self, stream: &mut Stream) -> Result<Vec<f64>> {
        let instance = self.law.draw(stream)?;
        self.estimators.iter().map(|&estimator| self.measure(estimator, &instance, stream)).flatten_ok().collect()
    }
}
