//! Random matrices, and their Stieltjes and Shannon transforms.

#[cfg(test)]
mod tests;

use super::dense::{Matrix, Ridge};
use super::design::Design;
pub use super::entries::Entries;
use super::{check_positive, check_range};
use crate::error::{Error, Limit, Result, require};
use crate::numerics::random::Stream;
use crate::theory::Ensemble;

/// The most entries that a [`RandomMatrix`] may have. Its factorisation then takes up to about 1 GiB.
pub const MAX_ENTRIES: usize = 1 << 25;
/// Below this βσ² times the mean eigenvalue, adding the identity would round away the digits of the determinant.
const MIN_CHOLESKY_SNR: f64 = 1e-3;
/// The ratio of the mean eigenvalue to the least one that rounding leaves distinct from 0.
const MAX_CONDITION: f64 = 1e14;

/// The left sides of Huleihel and Merhav's (93) and (94), for one matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transforms {
    /// (1/n) tr (β HₛᵀHₛ + I/σ²)⁻¹, which tends to σ² m b(m).
    pub resolvent_trace: f64,
    /// (1/n) ln det(βσ² HₛᵀHₛ + I), which tends to m Ī(m).
    pub log_determinant: f64,
}

/// The law of Hₛ: the mn columns in a support of a sensing matrix with Rn rows, whose entries have variance 1/n.
///
/// ```
/// use sparse_limits::numerics::random::stream;
/// use sparse_limits::simulation::random_matrix::{Entries, RandomMatrix};
///
/// let matrix = RandomMatrix::new(1000, 0.1, 0.3, Entries::Rademacher)?;
/// let transforms = matrix.transforms(100.0, 1.0, &mut stream(0, 0))?;
/// assert!((transforms.resolvent_trace / 0.00466 - 1.0).abs() < 0.05);
///
/// // The columns have squared norm R, and so has the mean eigenvalue.
/// let spectrum = matrix.spectrum(&mut stream(0, 0))?;
/// assert!((spectrum.iter().sum::<f64>() / 100.0 - 0.3).abs() < 1e-12);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RandomMatrix {
    n: usize,
    rows: usize,
    columns: usize,
    design: Design,
}

impl RandomMatrix {
    /// Rounds mn and Rn to whole numbers. Each must be 1 or more, and their product at most [`MAX_ENTRIES`].
    ///
    /// ```
    /// use sparse_limits::simulation::random_matrix::{Entries, MAX_ENTRIES, RandomMatrix};
    ///
    /// let matrix = RandomMatrix::new(4, 0.3, 0.7, Entries::Gaussian)?;
    /// assert_eq!((matrix.magnetization(), matrix.rate()), (0.25, 0.75));
    /// assert!(RandomMatrix::new(MAX_ENTRIES, 0.3, 0.7, Entries::Gaussian).is_err());
    /// # Ok::<(), sparse_limits::Error>(())
    /// ```
    pub fn new(n: usize, m: f64, rate: f64, design: impl Into<Design>) -> Result<Self> {
        let design: Design = design.into();
        check_positive("m", m)?;
        Limit::AtMost(1.0).check("m", m)?;
        check_positive("rate", rate)?;
        Limit::AtLeast(0.5 / rate.min(m)).check("n", n as f64)?;
        let [rows, columns] = [rate, m].map(|share| (share * n as f64).round().max(1.0));
        let excess = format!("{n} gives a {rows} × {columns} matrix, above the limit of {MAX_ENTRIES} entries");
        require(rows * columns <= MAX_ENTRIES as f64, "n", excess)?;
        design.get_law().check_rate(&rate)?;
        let basis_size = if design == Design::Orthogonal { n as f64 * rows.min(columns) } else { 0.0 };
        let excess = format!("{n} gives an orthonormal basis above the limit of {MAX_ENTRIES} entries");
        require(basis_size <= MAX_ENTRIES as f64, "n", excess)?;
        Ok(Self { n, rows: rows as usize, columns: columns as usize, design })
    }

    /// m after rounding.
    pub fn magnetization(&self) -> f64 {
        self.columns as f64 / self.n as f64
    }

    /// R after rounding.
    pub fn rate(&self) -> f64 {
        self.rows as f64 / self.n as f64
    }

    /// The mean of the eigenvalues of HₛᵀHₛ that its shape does not force to be 0.
    pub fn mean_eigenvalue(&self) -> f64 {
        self.rate().max(self.magnetization())
    }

    /// Fails unless the transforms at this β and σ² are within the range of `f64`.
    pub fn check_levels(beta: f64, signal_variance: f64) -> Result<()> {
        check_range("signal-variance", signal_variance, 1e-300, 1e300)?;
        check_range("beta", beta, 1e-300 / signal_variance.min(1.0), 1e300 / signal_variance.max(1.0))
    }

    /// Draws one matrix, and gives its transforms at noise variance 1/β and signal variance σ².
    pub fn transforms(&self, beta: f64, signal_variance: f64, stream: &mut Stream) -> Result<Transforms> {
        Self::check_levels(beta, signal_variance)?;
        let (snr, n) = (beta * signal_variance, self.n as f64);
        let (trace, ln_det) = if snr * self.mean_eigenvalue() < MIN_CHOLESKY_SNR {
            let spectrum = self.spectrum(stream)?;
            let terms = || spectrum.iter().map(|eigenvalue| snr * eigenvalue);
            (terms().map(|term| (1.0 + term).recip()).sum(), terms().map(f64::ln_1p).sum())
        } else {
            let ridge = Ridge::new(&self.draw_tall(stream), snr, 1.0)?;
            let trace = ridge.inverse().trace();
            if trace * snr * self.mean_eigenvalue() > MAX_CONDITION {
                return Err(Error::not_converged(format!(
                    "a drawn matrix has a condition number above {MAX_CONDITION:e}, so rounding would decide its \
                     transforms at beta = {beta:e}"
                )));
            }
            (trace + self.nullity() as f64, ridge.ln_det())
        };
        Ok(Transforms { resolvent_trace: signal_variance * trace / n, log_determinant: ln_det / n })
    }

    /// Draws one matrix, and gives the mn eigenvalues of HₛᵀHₛ in increasing order. One within rounding of 0 is 0.
    pub fn spectrum(&self, stream: &mut Stream) -> Result<Vec<f64>> {
        let resolution = self.mean_eigenvalue() / MAX_CONDITION;
        let eigenvalues = self.draw_tall(stream).gram().eigenvalues()?;
        let resolved = eigenvalues.into_iter().map(|value| if value > resolution { value } else { 0.0 });
        Ok(std::iter::repeat_n(0.0, self.nullity()).chain(resolved).collect())
    }

    /// Hₛ or its transpose, whichever has the smaller Gram matrix. The larger one only adds zero eigenvalues.
    fn draw_tall(&self, stream: &mut Stream) -> Matrix {
        self.design.draw_block(self.rows.max(self.columns), self.rows.min(self.columns), self.n, stream)
    }

    fn nullity(&self) -> usize {
        self.columns.saturating_sub(self.rows)
    }
}
