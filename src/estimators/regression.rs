//! The data of a linear model with a sparse Gaussian signal, and the estimator that is told the support.

mod alphabet;
mod gibbs;
#[cfg(test)]
mod tests;

use faer::Mat;
use faer::linalg::solvers::SolveLstsq;
use itertools::Itertools;

use super::Estimate;
use super::enumeration::sum_gaussian_supports;
use super::matrix::{Design, Matrix, energy};
use crate::error::{Limit, Result, require, require_positive};
use crate::prior::SupportPrior;
pub use alphabet::AlphabetRegression;
pub use gibbs::SampledPosterior;

/// The largest βσ²‖hᵢ‖² or β‖y‖² for which the normal equations leave three decimals of a support's log-weight.
const MAX_ENERGY: f64 = 1e12;
/// The most columns whose Gram matrix is formed: 2 GiB.
const MAX_COLUMNS: usize = 16_384;

/// Measurements y = Hx + w, where the non-zero entries of x are N(0, σ²) and the entries of w are N(0, 1/β).
///
/// Its estimators are [`known_support`](Self::known_support), [`exact_posterior`](Self::exact_posterior) and
/// [`gibbs`](Self::gibbs).
#[derive(Clone, Debug)]
pub struct Regression<'a> {
    design: Design<'a>,
    y: &'a [f64],
    beta: f64,
    signal_variance: f64,
}

/// The posterior of the signal, summed over all 2ⁿ supports.
///
/// ```
/// use sparse_limits::estimators::{MAX_ENUMERATED, Regression, SupportPrior};
///
/// // With one entry that is surely there, y is N(0, 2).
/// let prior = SupportPrior::iid(1.0)?;
/// let posterior = Regression::new(&[1.0], &[2.0], 1.0, 1.0)?.exact_posterior(&prior)?;
/// assert!((posterior.ln_partition + 1.0 + (4.0 * std::f64::consts::PI).ln() / 2.0).abs() < 1e-12);
/// assert!(Regression::new(&[1.0; MAX_ENUMERATED + 1], &[2.0], 1.0, 1.0)?.exact_posterior(&prior).is_err());
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ExactPosterior {
    /// The posterior of each entry.
    pub marginals: Estimate,
    /// ln Z(y, H; 0) of (64), with its constant: the log-density of y given H.
    pub ln_partition: f64,
}

impl<'a> Regression<'a> {
    /// The problem for a `matrix` with one row for each entry of `y`.
    pub fn new(matrix: &'a (impl Matrix + ?Sized), y: &'a [f64], beta: f64, signal_variance: f64) -> Result<Self> {
        require_positive("beta", &beta)?;
        require_positive("signal-variance", &signal_variance)?;
        y.iter().try_for_each(|y| Limit::Below(f64::INFINITY).check("the magnitude of an entry of y", y.abs()))?;
        Ok(Self { design: Design::new(matrix, y)?, y, beta, signal_variance })
    }

    /// n, the length of the signal.
    pub fn columns(&self) -> usize {
        self.design.column_count()
    }

    /// E[x | y, H, support]: ridge regression on the given distinct columns, and 0 elsewhere.
    ///
    /// It is solved by QR, so that it keeps its digits at any SNR.
    ///
    /// ```
    /// use sparse_limits::estimators::Regression;
    ///
    /// let problem = Regression::new(&[1.0, 0.0, 0.0, 1.0], &[2.0, 5.0], 3.0, 1.0)?;
    /// let estimate = problem.known_support(&[0])?;
    /// assert_eq!(estimate.len(), problem.columns());
    /// assert!((estimate[0] - 1.5).abs() < 1e-15 && estimate[1] == 0.0);
    /// # Ok::<(), sparse_limits::Error>(())
    /// ```
    pub fn known_support(&self, support: &[usize]) -> Result<Vec<f64>> {
        self.require_support(support)?;
        let (rows, size, ridge) = (self.y.len(), support.len(), 1.0 / (self.beta.sqrt() * self.signal_variance.sqrt()));
        Limit::AtMost(rows.max(MAX_COLUMNS) as f64).check("the size of the support", size as f64)?;
        let mut stacked = self.design.copy_block(0..rows, support.iter().copied());
        stacked.resize_with(rows + size, size, |row, j| ridge * f64::from(row - rows == j));
        let target = Mat::from_fn(rows + size, 1, |row, _| self.y.get(row).copied().unwrap_or(0.0));
        let (solution, mut estimate) = (stacked.qr().solve_lstsq(&target), vec![0.0; self.columns()]);
        support.iter().enumerate().for_each(|(j, &i)| estimate[i] = solution[(j, 0)]);
        Ok(estimate)
    }

    /// The exact posterior, in O(2ⁿ) time and O(n³) memory, for n up to [`MAX_ENUMERATED`](super::MAX_ENUMERATED).
    ///
    /// ```
    /// use sparse_limits::estimators::{Regression, SupportPrior};
    ///
    /// // Two measurements of three entries. The second column alone explains them.
    /// let problem = Regression::new(&[1.0, 0.0, 0.6, 0.8, 0.0, 1.0], &[1.2, 1.6], 1e4, 1.0)?;
    /// let marginals = problem.exact_posterior(&SupportPrior::iid(0.1)?)?.marginals;
    /// assert!(marginals.probability[1] > 0.99 && (marginals.mean[1] - 2.0).abs() < 0.01);
    /// # Ok::<(), sparse_limits::Error>(())
    /// ```
    pub fn exact_posterior(&self, prior: &SupportPrior) -> Result<ExactPosterior> {
        self.check_normal_equations()?;
        let (law, noise) = (prior.law(self.columns())?, self.beta.recip());
        let (marginals, ln_ratio) =
            sum_gaussian_supports(&self.design, self.y, noise, self.signal_variance, law.ln_support_probabilities())?;
        // ln C of (64): the log-density of y when the signal is 0.
        let ln_noise_density =
            self.y.len() as f64 * (self.beta / std::f64::consts::TAU).ln() - self.beta * energy(self.y);
        Ok(ExactPosterior { marginals, ln_partition: ln_noise_density / 2.0 + ln_ratio })
    }

    fn require_support(&self, support: &[usize]) -> Result<()> {
        let valid = support.iter().all(|&i| i < self.columns()) && support.iter().all_unique();
        require(valid, "the support", format!("must be distinct indices below {}", self.columns()))
    }

    /// Fails unless the normal equations fit in memory and in double precision.
    fn check_normal_equations(&self) -> Result<()> {
        Limit::AtMost(MAX_COLUMNS as f64).check("n", self.columns() as f64)?;
        Limit::AtMost(MAX_ENERGY / energy(self.y).max(self.signal_variance * self.design.max_power))
            .check("beta", self.beta)
    }
}
