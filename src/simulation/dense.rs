//! Dense real matrices. faer is slow to compile, so its calls stay in these few non-generic functions, on one thread.

use std::ops::{Index, IndexMut};

use faer::linalg::solvers::{DenseSolveCore, Llt, Solve};
use faer::{MatRef, Side};

use crate::error::{Error, Result};
use crate::numerics::dot;

/// A matrix, stored by columns.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    rows: usize,
    columns: usize,
    entries: Vec<f64>,
}

impl Matrix {
    /// Calls `entry(row, column)` down each column in turn.
    pub(crate) fn from_fn(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> f64) -> Self {
        let mut entries = Vec::with_capacity(rows * columns);
        for column in 0..columns {
            entries.extend((0..rows).map(|row| entry(row, column)));
        }
        Self { rows, columns, entries }
    }

    /// `entries` lists the columns one after another.
    pub(crate) fn from_entries(rows: usize, columns: usize, entries: Vec<f64>) -> Self {
        assert_eq!(entries.len(), rows * columns);
        Self { rows, columns, entries }
    }

    fn from_faer(matrix: MatRef<'_, f64>) -> Self {
        Self::from_fn(matrix.nrows(), matrix.ncols(), |row, column| matrix[(row, column)])
    }

    fn faer(&self) -> MatRef<'_, f64> {
        MatRef::from_column_major_slice(&self.entries, self.rows, self.columns)
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn columns(&self) -> impl ExactSizeIterator<Item = &[f64]> {
        (0..self.columns).map(|index| self.column(index))
    }

    pub(crate) fn column(&self, index: usize) -> &[f64] {
        &self.entries[index * self.rows..][..self.rows]
    }

    pub(crate) fn trace(&self) -> f64 {
        (0..self.rows).map(|index| self[(index, index)]).sum()
    }

    /// Aᵀv.
    pub(crate) fn correlate(&self, vector: &[f64]) -> Vec<f64> {
        self.columns().map(|column| dot(column, vector)).collect()
    }

    /// AᵀB.
    pub(crate) fn cross(&self, other: &Self) -> Self {
        Self::from_faer((self.faer().transpose() * other.faer()).as_ref())
    }

    /// AᵀA.
    pub(crate) fn gram(&self) -> Self {
        self.cross(self)
    }

    pub(crate) fn transpose(&self) -> Self {
        Self::from_faer(self.faer().transpose())
    }

    /// Gram–Schmidt on the columns of a tall matrix, which turns a Gaussian one into columns of a Haar matrix.
    pub(crate) fn orthonormalize(&self) -> Self {
        let factors = self.faer().qr();
        let (basis, triangle) = (factors.compute_thin_Q(), factors.thin_R());
        Self::from_fn(self.rows, self.columns, |row, column| basis[(row, column)] * triangle[(column, column)].signum())
    }

    pub(crate) fn into_entries(self) -> Vec<f64> {
        self.entries
    }

    /// The eigenvalues of a symmetric matrix, in increasing order.
    pub(crate) fn eigenvalues(&self) -> Result<Vec<f64>> {
        self.faer().self_adjoint_eigenvalues(Side::Lower).map_err(|_| no_eigenvalues())
    }

    /// The eigenvalues of a symmetric matrix, and its unit eigenvectors as columns.
    pub(crate) fn eigenpairs(&self) -> Result<(Vec<f64>, Self)> {
        let eigen = self.faer().self_adjoint_eigen(Side::Lower).map_err(|_| no_eigenvalues())?;
        Ok((eigen.S().column_vector().iter().copied().collect(), Self::from_faer(eigen.U())))
    }
}

fn no_eigenvalues() -> Error {
    Error::not_converged("the eigenvalues did not converge")
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;
    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.entries[column * self.rows + row]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f64 {
        &mut self.entries[column * self.rows + row]
    }
}

/// The Cholesky factor of scale · AᵀA + shift · I.
pub(crate) struct Ridge(Llt<f64>);

impl Ridge {
    pub(crate) fn new(matrix: &Matrix, scale: f64, shift: f64) -> Result<Self> {
        let mut ridge = matrix.gram();
        ridge.entries.iter_mut().for_each(|entry| *entry *= scale);
        (0..ridge.rows).for_each(|index| ridge[(index, index)] += shift);
        let singular = |_| Error::not_converged("a Gram matrix is singular to working precision");
        ridge.faer().llt(Side::Lower).map(Self).map_err(singular)
    }

    pub(crate) fn ln_det(&self) -> f64 {
        let factor = self.0.L();
        (0..factor.nrows()).map(|index| 2.0 * factor[(index, index)].ln()).sum()
    }

    pub(crate) fn inverse(&self) -> Matrix {
        Matrix::from_faer(self.0.inverse().as_ref())
    }

    /// The inverse times `columns`.
    pub(crate) fn solve(&self, columns: &Matrix) -> Matrix {
        Matrix::from_faer(self.0.solve(columns.faer()).as_ref())
    }
}
