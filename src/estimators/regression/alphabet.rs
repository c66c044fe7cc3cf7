//! The posterior of a [`Regression`] whose non-zero entries lie in an alphabet.

use itertools::Itertools;

use super::{Regression, SampledPosterior};
use crate::error::{Limit, Result, require};
use crate::estimators::enumeration::{MAX_ENUMERATED, sum_discrete_signals};
use crate::estimators::matrix::Gram;
use crate::estimators::{Estimate, Matrix};
use crate::numerics::random::Stream;
use crate::prior::{Alphabet, Slab, SupportPrior};

/// Measurements y = Hx + w, where the non-zero entries of x are uniform on an alphabet and those of w are N(0, 1/β).
///
/// ```
/// use sparse_limits::estimators::{AlphabetRegression, SupportPrior};
/// use sparse_limits::numerics::random::stream;
///
/// let problem = AlphabetRegression::new(&[1.0, 0.0, 0.6, 0.8, 0.0, 1.0], &[0.5, 0.9], 4.0, "1,-1".parse()?)?;
/// let prior = SupportPrior::quadratic(-2.0, 1.0)?;
/// let sampled = problem.sample_posterior(&prior, 30_000, &mut stream(0, 0))?.mixed()?;
/// assert!((sampled.marginals.mean[1] - problem.enumerate_posterior(&prior)?.mean[1]).abs() < 0.03);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AlphabetRegression<'a> {
    regression: Regression<'a>,
    slab: Slab,
}

impl<'a> AlphabetRegression<'a> {
    /// The problem for a `matrix` with one row for each entry of `y`.
    pub fn new(matrix: &'a (impl Matrix + ?Sized), y: &'a [f64], beta: f64, alphabet: Alphabet) -> Result<Self> {
        let slab = Slab::Alphabet(alphabet);
        Ok(Self { regression: Regression::new(matrix, y, beta, slab.power())?, slab })
    }

    /// The largest n that can be enumerated, which has at most 2^[`MAX_ENUMERATED`] signals.
    pub fn get_max_enumerated(alphabet: &Alphabet) -> usize {
        (MAX_ENUMERATED as f64 / (alphabet.size() as f64 + 1.0).log2()) as usize
    }

    /// The exact posterior of each entry.
    pub fn enumerate_posterior(&self, prior: &SupportPrior) -> Result<Estimate> {
        let (Regression { design, y, beta, .. }, n) = (&self.regression, self.regression.columns());
        let Slab::Alphabet(alphabet) = &self.slab else { unreachable!("the constructor takes an alphabet") };
        Limit::AtMost(Self::get_max_enumerated(alphabet) as f64).check("n", n as f64)?;
        self.regression.check_normal_equations()?;
        let law = prior.law(n)?;
        let ln_prior = law.ln_support_probabilities();
        let sizes = ln_prior.iter().positions(|ln| ln.is_finite()).minmax().into_option().unwrap_or((0, n));
        let gram = Gram::in_fixed_order(design, y);
        Ok(sum_discrete_signals(&gram, beta.recip(), &self.slab, sizes.0..=sizes.1, ln_prior))
    }

    /// The posterior from the chains of [`Regression::gibbs`].
    pub fn sample_posterior(
        &self,
        prior: &SupportPrior,
        sweeps: usize,
        stream: &mut Stream,
    ) -> Result<SampledPosterior> {
        let law = prior.law(self.regression.columns())?;
        let starts = super::gibbs::find_extreme_modes(&law).map(|size| {
            law.sample_of_size(size, stream).into_iter().map(|index| (index, self.slab.sample(stream))).collect()
        });
        self.regression.run_chains(&self.slab, &law, starts, sweeps / 4, sweeps, stream)
    }

    /// The same from chains that start at `signal`, as in [`Regression::gibbs_from`].
    pub fn sample_posterior_from(
        &self,
        signal: &[f64],
        prior: &SupportPrior,
        sweeps: usize,
        stream: &mut Stream,
    ) -> Result<SampledPosterior> {
        let law = prior.law(self.regression.columns())?;
        let start = signal.iter().copied().enumerate().filter(|&(_, value)| value != 0.0).collect_vec();
        let is_possible = signal.len() == self.regression.columns()
            && start.iter().all(|(_, value)| self.slab.means().contains(value))
            && law.ln_support_probabilities()[start.len()].is_finite();
        require(is_possible, "the signal", "must be possible under the prior")?;
        self.regression.run_chains(&self.slab, &law, [start.clone(), start], 0, sweeps, stream)
    }
}
