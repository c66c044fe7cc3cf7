//! Draws of (H, x, y) from Huleihel and Merhav's model y = Hx + w.

use rand::RngExt;

use super::design::Design;
use super::random_matrix::Entries;
use super::{check_positive, check_range};
use crate::error::{Result, require};
use crate::numerics::dot;
use crate::numerics::random::{Stream, normal, normals};
use crate::theory::Ensemble;

/// The most entries that a drawn matrix may have: 2 GiB of them.
const MAX_ENTRIES: f64 = (1u64 << 28) as f64;

/// The model in dimension n: H is N(0, 1/n) in each entry, the noise is N(0, 1/β), and x is N(0, σ²) on its support.
///
/// [`with_design`](Self::with_design) gives H another law.
///
/// ```
/// use sparse_limits::numerics::random::stream;
/// use sparse_limits::simulation::linear_model::LinearModel;
///
/// let model = LinearModel::new(100, 0.3, 1e4, 1.0)?;
/// assert_eq!((model.rows(), model.columns(), model.beta(), model.signal_variance()), (30, 100, 1e4, 1.0));
/// let instance = model.draw(&[3, 14], &mut stream(1, 0))?;
/// assert_eq!((instance.measurements.len(), instance.matrix.len()), (30, 3000));
/// assert_eq!(instance.signal.iter().filter(|&&x| x != 0.0).count(), 2);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LinearModel {
    n: usize,
    rows: usize,
    beta: f64,
    signal_variance: f64,
    design: Design,
}

/// One draw from a [`LinearModel`].
///
/// ```
/// use sparse_limits::numerics::random::stream;
/// use sparse_limits::simulation::linear_model::LinearModel;
///
/// let instance = LinearModel::new(4, 0.5, 1.0, 1.0)?.draw_iid(0.0, &mut stream(1, 0))?;
/// assert_eq!(instance.columns().map(<[f64]>::len).collect::<Vec<_>>(), [2; 4]);
/// assert_eq!(instance.square_error(&[2.0, 0.0, 0.0, 0.0]), 1.0);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Instance {
    /// H, column after column.
    pub matrix: Vec<f64>,
    /// The indices at which x is not zero.
    pub support: Vec<usize>,
    /// x.
    pub signal: Vec<f64>,
    /// y.
    pub measurements: Vec<f64>,
}

impl LinearModel {
    /// The model whose number of rows is the integer nearest to `rate` · n.
    pub fn new(n: usize, rate: f64, beta: f64, signal_variance: f64) -> Result<Self> {
        check_range("n", n as f64, 1.0, MAX_ENTRIES)?;
        check_range("rate", rate, 0.5 / n as f64, MAX_ENTRIES)?;
        check_positive("beta", beta)?;
        check_positive("signal-variance", signal_variance)?;
        let rows = (rate * n as f64).round().max(1.0);
        let excess = format!("{n} gives a {rows} × {n} matrix, above the limit of {MAX_ENTRIES} entries");
        require(rows * n as f64 <= MAX_ENTRIES, "n", excess)?;
        Ok(Self { n, rows: rows as usize, beta, signal_variance, design: Entries::Gaussian.into() })
    }

    /// The same model with another law of the matrix.
    pub fn with_design(self, design: Design) -> Result<Self> {
        design.get_law().check_rate(&(self.rows as f64 / self.n as f64))?;
        Ok(Self { design, ..self })
    }

    /// The law of the matrix.
    pub fn get_design(&self) -> Design {
        self.design
    }

    /// The number of measurements, k.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The length of the signal, n.
    pub fn columns(&self) -> usize {
        self.n
    }

    /// β.
    pub fn beta(&self) -> f64 {
        self.beta
    }

    /// σ².
    pub fn signal_variance(&self) -> f64 {
        self.signal_variance
    }

    /// An instance whose signal has the given support: increasing indices below n.
    pub fn draw(&self, support: &[usize], stream: &mut Stream) -> Result<Instance> {
        self.draw_with_values(support, |stream| self.signal_variance.sqrt() * normal(stream), stream)
    }

    pub(super) fn draw_with_values(
        &self,
        support: &[usize],
        draw_value: impl Fn(&mut Stream) -> f64,
        stream: &mut Stream,
    ) -> Result<Instance> {
        let valid = support.is_sorted_by(|a, b| a < b) && support.last().is_none_or(|&last| last < self.n);
        require(valid, "the support", "must list increasing indices below n")?;
        let matrix = match self.design {
            Design::Independent(Entries::Gaussian) => normals(stream, self.rows * self.n, 1.0 / self.n as f64),
            design => design.draw_block(self.rows, self.n, self.n, stream).into_entries(),
        };
        let (mut signal, mut measurements) = (vec![0.0; self.n], normals(stream, self.rows, 1.0 / self.beta));
        for &index in support {
            signal[index] = draw_value(stream);
            measurements.iter_mut().zip(&matrix[index * self.rows..]).for_each(|(y, h)| *y += h * signal[index]);
        }
        Ok(Instance { matrix, support: support.to_vec(), signal, measurements })
    }

    /// An instance whose signal has independent entries, each non-zero with probability `p`.
    pub fn draw_iid(&self, p: f64, stream: &mut Stream) -> Result<Instance> {
        check_range("p", p, 0.0, 1.0)?;
        let support: Vec<usize> = (0..self.n).filter(|_| stream.random_bool(p)).collect();
        self.draw(&support, stream)
    }
}

impl Instance {
    /// The columns of H.
    pub fn columns(&self) -> impl Iterator<Item = &[f64]> {
        self.matrix.chunks_exact(self.measurements.len().max(1))
    }

    /// Hᵀ(y − H `estimate`).
    pub fn back_project(&self, estimate: &[f64]) -> Vec<f64> {
        let mut residual = self.measurements.clone();
        for (column, x) in self.columns().zip(estimate) {
            residual.iter_mut().zip(column).for_each(|(residual, h)| *residual -= h * x);
        }
        self.columns().map(|column| dot(column, &residual)).collect()
    }

    /// ‖x − `estimate`‖²/n, or NaN for an estimate of another length.
    pub fn square_error(&self, estimate: &[f64]) -> f64 {
        if estimate.len() != self.signal.len() {
            return f64::NAN;
        }
        self.signal.iter().zip(estimate).map(|(x, guess)| (x - guess).powi(2)).sum::<f64>() / self.signal.len() as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::random::stream;
    use crate::numerics::statistics::Mean;

    #[track_caller]
    fn assert_mean(samples: impl Iterator<Item = f64>, expected: f64) {
        let (lower, upper) = samples.collect::<Mean>().confidence_interval(1e-9);
        assert!(lower <= expected && expected <= upper, "{expected} is not in [{lower}, {upper}]");
    }

    #[test]
    fn measurements_are_the_product_plus_noise() {
        let instance = LinearModel::new(10, 2000.0, 25.0, 9.0).unwrap().draw(&[0, 4, 9], &mut stream(2, 0)).unwrap();
        let product = |row: usize| instance.columns().zip(&instance.signal).map(|(h, x)| h[row] * x).sum::<f64>();
        assert_mean(instance.measurements.iter().enumerate().map(|(row, y)| (y - product(row)).powi(2)), 1.0 / 25.0);
        assert_mean(instance.matrix.iter().map(|h| h * h), 0.1);
    }

    #[test]
    fn bad_parameters_are_refused() {
        for (n, rate) in [(0, 1.0), (10, 0.01), (10, f64::NAN), (usize::MAX, 1.0)] {
            assert!(LinearModel::new(n, rate, 1.0, 1.0).is_err());
        }
        let (model, mut stream) = (LinearModel::new(4, 1.0, 1.0, 1.0).unwrap(), stream(3, 0));
        assert!([[0, 4], [1, 1], [2, 1]].iter().all(|support| model.draw(support, &mut stream).is_err()));
        assert!(model.draw_iid(1.5, &mut stream).is_err());
    }
}
