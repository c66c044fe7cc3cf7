//! The sampler on a [`Regression`], for a fixed number of sweeps as a simulation needs it.

use itertools::Itertools;

use super::Regression;
use crate::error::{Error, Limit, Result, require};
use crate::estimators::Estimate;
use crate::estimators::matrix::Gram;
use crate::estimators::sampler::{Chain, Segment, State, Summary};
use crate::numerics::random::Stream;
use crate::prior::{Belief, Slab, SupportLaw, SupportPrior};

/// The largest R̂ at which the chains count as mixed.
const MAX_R_HAT: f64 = 1.1;

/// The posterior of the signal as two Markov chains saw it.
#[derive(Clone, Debug, PartialEq)]
pub struct SampledPosterior {
    /// The posterior of each entry.
    pub marginals: Estimate,
    /// The posterior variance, averaged over the entries. Its expectation is the MMSE per entry.
    pub variance: f64,
    /// The split R̂ of the signal or of the support's size, whichever is larger. It tends to 1 as the chains mix.
    pub r_hat: f64,
}

impl SampledPosterior {
    /// This result, or [`Error::NotConverged`] if R̂ > 1.1.
    ///
    /// No diagnostic sees a mode that neither chain has found.
    pub fn mixed(self) -> Result<Self> {
        let failure = format!("the Gibbs chains have not mixed: R̂ = {:.3} is above {MAX_R_HAT}", self.r_hat);
        if self.r_hat <= MAX_R_HAT { Ok(self) } else { Err(Error::not_converged(failure)) }
    }
}

impl Regression<'_> {
    /// Runs two chains of `sweeps ≥ 12` passes over the entries, from the sparsest and the densest mode of the prior.
    ///
    /// The first third of each chain is discarded. During most of it, the noise level is lowered gradually to its true
    /// value. A sweep takes O(n|S|²) time, and the Gram matrix takes 8n² bytes.
    ///
    /// ```
    /// use sparse_limits::estimators::{Regression, SupportPrior};
    /// use sparse_limits::numerics::random::stream;
    ///
    /// let problem = Regression::new(&[1.0, 0.0, 0.6, 0.8, 0.0, 1.0], &[1.2, 1.6], 10.0, 1.0)?;
    /// let prior = SupportPrior::quadratic(-2.0, 1.0)?;
    /// let sampled = problem.gibbs(&prior, 30_000, &mut stream(0, 0))?.mixed()?;
    /// assert!((sampled.marginals.mean[1] - problem.exact_posterior(&prior)?.marginals.mean[1]).abs() < 0.05);
    /// # Ok::<(), sparse_limits::Error>(())
    /// ```
    pub fn gibbs(&self, prior: &SupportPrior, sweeps: usize, stream: &mut Stream) -> Result<SampledPosterior> {
        let law = prior.law(self.columns())?;
        let starts = find_extreme_modes(&law).map(|size| law.sample_of_size(size, stream));
        self.run_gaussian_chains(&law, starts, sweeps / 4, sweeps, stream)
    }

    /// Runs both chains of [`gibbs`](Self::gibbs) from the given distinct indices, at the true noise level throughout.
    ///
    /// In a simulation, the true support is an exact draw from the posterior. Chains that start there are in equilibrium
    /// at once, even in a phase that they could not have found. Their R̂ then says nothing about other phases.
    ///
    /// ```
    /// use sparse_limits::estimators::{Regression, SupportPrior};
    /// use sparse_limits::numerics::random::stream;
    ///
    /// // The first entry stands 50 deviations above the noise, and the second is not seen.
    /// let problem = Regression::new(&[1.0, 0.0, 0.0, 1.0], &[5.0, 0.0], 100.0, 1.0)?;
    /// let sampled = problem.gibbs_from(&[0], &SupportPrior::iid(0.1)?, 300, &mut stream(0, 0))?;
    /// assert!(sampled.marginals.probability[0] > 0.99 && sampled.marginals.probability[1] < 0.1);
    /// # Ok::<(), sparse_limits::Error>(())
    /// ```
    pub fn gibbs_from(
        &self,
        support: &[usize],
        prior: &SupportPrior,
        sweeps: usize,
        stream: &mut Stream,
    ) -> Result<SampledPosterior> {
        self.require_support(support)?;
        let (law, start) = (prior.law(self.columns())?, support.iter().copied().sorted().collect_vec());
        require(
            law.ln_support_probabilities()[start.len()].is_finite(),
            "the support",
            "must be possible under the prior",
        )?;
        self.run_gaussian_chains(&law, [start.clone(), start], 0, sweeps, stream)
    }

    fn run_gaussian_chains(
        &self,
        law: &SupportLaw,
        starts: [Vec<usize>; 2],
        cooling: usize,
        sweeps: usize,
        stream: &mut Stream,
    ) -> Result<SampledPosterior> {
        let starts = starts.map(|support| support.into_iter().map(|index| (index, 0.0)).collect());
        self.run_chains(&Slab::Gaussian { variance: self.signal_variance }, law, starts, cooling, sweeps, stream)
    }

    /// Each start lists its non-zero entries, with the mean of their component of the `slab`.
    pub(super) fn run_chains(
        &self,
        slab: &Slab,
        law: &SupportLaw,
        starts: [Vec<(usize, f64)>; 2],
        cooling: usize,
        sweeps: usize,
        stream: &mut Stream,
    ) -> Result<SampledPosterior> {
        Limit::AtLeast(12.0).check("sweeps", sweeps as f64)?;
        self.check_normal_equations()?;
        let (n, third, noise, variance) = (self.columns(), sweeps / 3, self.beta.recip(), slab.variance());
        let (gram, mut beliefs) = (Gram::in_fixed_order(&self.design, self.y), vec![Belief::default(); n]);
        // Cooling starts where the noise hides any one entry.
        let snr = (self.beta * self.signal_variance * self.design.max_power).max(1.0);
        let mut segments = Vec::new();
        for start in starts {
            let state = State::new(&gram, noise, variance, start);
            let ln_prior = law.ln_support_probabilities().to_vec();
            let mut chain = Chain { state, slab: slab.clone(), ln_prior };
            for sweep in 1..=sweeps - 2 * third {
                let exponent = cooling.saturating_sub(sweep) as f64 / cooling.max(1) as f64;
                chain.state.set_variances(noise * snr.powf(exponent), variance);
                chain.redraw_entries(&mut beliefs, stream);
            }
            segments.extend([(); 2].map(|()| {
                let mut segment = Segment::new(n);
                for _ in 0..third {
                    chain.redraw_entries(&mut beliefs, stream);
                    segment.add(&beliefs, [chain.state.size() as f64]);
                }
                segment
            }));
        }
        let Summary { estimate: marginals, signal_r_hat, traces: [size], .. } = Summary::new(&segments);
        let variance = marginals.variance.iter().sum::<f64>() / n as f64;
        Ok(SampledPosterior { marginals, variance, r_hat: signal_r_hat.max(size.r_hat(0.0)) })
    }
}

/// The smallest and the largest local mode of the prior law of the size.
pub(super) fn find_extreme_modes(law: &SupportLaw) -> [usize; 2] {
    let ln = law.ln_size_probabilities();
    let first = ln.array_windows().position(|[left, right]| left > right).unwrap_or(ln.len() - 1);
    let last = ln.array_windows().rposition(|[left, right]| left < right).map_or(0, |below| below + 1);
    [first, last]
}
