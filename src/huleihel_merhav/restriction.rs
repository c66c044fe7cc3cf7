//! The posterior (53)–(55) on one support of a drawn matrix.

use super::Model;
use crate::error::Result;
use crate::numerics::dot;
use crate::simulation::dense::{Matrix, Ridge};

/// Hₛ and y, with ℋˢ = (β HₛᵀHₛ + I/σ²)⁻¹ in factored form.
pub(super) struct Restriction {
    beta: f64,
    signal_variance: f64,
    n: f64,
    /// Hₛ.
    columns: Matrix,
    /// Whether Hₛ has more columns than rows.
    is_wide: bool,
    /// I + βσ² HₛHₛᵀ for a wide Hₛ, and otherwise I + βσ² HₛᵀHₛ.
    ridge: Ridge,
    /// Hₛᵀy.
    correlations: Vec<f64>,
    /// ℋˢ Hₛᵀ y.
    pub estimate: Vec<f64>,
}

impl Restriction {
    /// `columns` is Hₛ, for a matrix H with `n` columns.
    pub fn new(model: &Model<f64>, n: f64, columns: Matrix, y: &[f64]) -> Result<Self> {
        let (is_wide, signal_variance) = (columns.columns().len() > columns.rows(), *model.signal_variance());
        let ridge = if is_wide {
            Ridge::new(&columns.transpose(), model.snr(), 1.0)
        } else {
            Ridge::new(&columns, model.snr(), 1.0)
        }?;
        let solve =
            |vector: &[f64]| ridge.solve(&Matrix::from_fn(vector.len(), 1, |row, _| vector[row] * signal_variance));
        let correlations = columns.correlate(y);
        let estimate =
            if is_wide { columns.correlate(solve(y).column(0)) } else { solve(&correlations).into_entries() };
        Ok(Self { beta: *model.beta(), signal_variance, n, columns, is_wide, ridge, correlations, estimate })
    }

    /// yᵀ Hₛ ℋˢ Hₛᵀ y / n, the left side of (95).
    pub fn form(&self) -> f64 {
        dot(&self.estimate, &self.correlations) / self.n
    }

    /// tr ℋˢ / n. Each column beyond the number of rows adds the eigenvalue σ².
    pub fn trace(&self) -> f64 {
        let nullity = self.estimate.len().saturating_sub(self.columns.rows());
        (self.ridge.inverse().trace() + nullity as f64) * self.signal_variance / self.n
    }

    /// ln det(βσ² HₛᵀHₛ + I) / n, the left side of (94).
    pub fn get_log_determinant(&self) -> f64 {
        self.ridge.ln_det() / self.n
    }

    /// ℋˢ.
    pub fn get_covariance(&self) -> Matrix {
        let (size, variance) = (self.estimate.len(), self.signal_variance);
        if self.is_wide {
            let explained = self.columns.cross(&self.ridge.solve(&self.columns));
            return Matrix::from_fn(size, size, |i, j| {
                variance * (f64::from(i == j) - self.beta * variance * explained[(i, j)])
            });
        }
        let inverse = self.ridge.inverse();
        Matrix::from_fn(size, size, |i, j| variance * inverse[(i, j)])
    }

    /// ℋˢ Hₛᵀ.
    pub fn solved_rows(&self) -> Matrix {
        let (size, row_count, variance) = (self.estimate.len(), self.columns.rows(), self.signal_variance);
        if self.is_wide {
            let solved = self.ridge.solve(&self.columns);
            return Matrix::from_fn(size, row_count, |column, row| variance * solved[(row, column)]);
        }
        self.ridge.solve(&Matrix::from_fn(size, row_count, |column, row| variance * self.columns[(row, column)]))
    }

    pub fn rows(&self) -> Rows {
        Rows {
            beta: self.beta,
            n: self.n,
            trace: self.trace(),
            z: self.columns.transpose(),
            solved: self.solved_rows(),
        }
    }
}

/// The rows zᵢ of Hₛ. What ℋˢᵢ of (54) gives follows from ℋˢ by Lemmas 7 and 8.
pub(super) struct Rows {
    beta: f64,
    n: f64,
    /// tr ℋˢ / n.
    pub trace: f64,
    /// Column i is zᵢ.
    pub z: Matrix,
    /// Column i is ℋˢ zᵢ.
    pub solved: Matrix,
}

impl Rows {
    /// zᵢᵀ ℋˢ zᵢ.
    pub(super) fn form(&self, i: usize) -> f64 {
        dot(self.z.column(i), self.solved.column(i))
    }

    /// 1 + β zᵢᵀ ℋˢᵢ zᵢ, the ratio of ℋˢᵢ zᵢ to ℋˢ zᵢ.
    pub(super) fn gain(&self, i: usize) -> f64 {
        (1.0 - self.beta * self.form(i)).recip()
    }

    /// zᵢᵀ ℋˢᵢ zᵢ.
    pub(super) fn form_without(&self, i: usize) -> f64 {
        self.form(i) * self.gain(i)
    }

    /// tr ℋˢᵢ / n.
    pub(super) fn trace_without(&self, i: usize) -> f64 {
        self.trace + self.beta * self.gain(i) * dot(self.solved.column(i), self.solved.column(i)) / self.n
    }

    /// The mean of each quantity over the rows.
    pub(super) fn average<const N: usize>(&self, quantities: impl Fn(usize) -> [f64; N]) -> [f64; N] {
        let k = self.z.columns().len();
        let add = |sums: [f64; N], terms: [f64; N]| std::array::from_fn(|index| sums[index] + terms[index] / k as f64);
        (0..k).map(quantities).fold([0.0; N], add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::random::{normal, normals, stream};

    #[test]
    fn both_factorizations_give_the_definitions() -> Result<()> {
        let (model, mut stream) = (Model::new(0.5, 3.0, 2.0)?, stream(1, 0));
        for size in [2, 4, 7] {
            let (columns, y) = (Matrix::from_fn(4, size, |_, _| normal(&mut stream)), normals(&mut stream, 4, 1.0));
            let (restriction, ridge) =
                (Restriction::new(&model, 8.0, columns.clone(), &y)?, Ridge::new(&columns, 3.0, 0.5)?);
            let (inverse, ln_det) = (ridge.inverse(), ridge.ln_det() + size as f64 * 2f64.ln());
            let pairs = [
                (restriction.get_covariance().into_entries(), inverse.clone().into_entries()),
                (restriction.solved_rows().into_entries(), inverse.cross(&columns.transpose()).into_entries()),
                (restriction.estimate.clone(), inverse.correlate(&columns.correlate(&y))),
                (
                    vec![restriction.trace(), restriction.get_log_determinant()],
                    vec![inverse.trace() / 8.0, ln_det / 8.0],
                ),
            ];
            for (actual, expected) in
                pairs.into_iter().flat_map(|(actual, expected)| itertools::zip_eq(actual, expected))
            {
                assert!((actual - expected).abs() < 1e-12, "{actual} for {expected}, with {size} columns");
            }
        }
        Ok(())
    }
}
