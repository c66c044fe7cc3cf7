//! The Cholesky factor of a matrix that gains and loses one row and column at a time.

use super::kernels::{eliminate, sum_rows};
use crate::numerics::lanes::{lanes, vectorized};

/// L with LLᵀ = K, and w = L⁻¹b. Rows join at the end and leave from any position. Both steps are backward stable.
#[derive(Default)]
pub struct Factor {
    columns: Vec<Column>,
}

struct Column {
    diagonal: f64,
    /// 1/`diagonal`.
    inverse: f64,
    below: Vec<f64>,
    /// Its entry of w.
    whitened: f64,
}

impl Factor {
    pub fn len(&self) -> usize {
        self.columns.len()
    }

    /// bᵀK⁻¹b.
    pub fn explained_energy(&self) -> f64 {
        self.columns.iter().map(|column| column.whitened.powi(2)).sum()
    }

    /// ln det(K/`unit`).
    pub fn ln_determinant(&self, unit: f64) -> f64 {
        self.columns.iter().map(|column| (column.diagonal.powi(2) / unit).ln()).sum()
    }

    /// Replaces each of N `vectors` by z = L⁻¹ vector.
    pub fn solve<const N: usize>(&self, vectors: &mut [[f64; N]]) {
        // Two columns at a time halve the loads and stores of the later rows.
        for (pair_index, pair) in self.columns.chunks(2).enumerate() {
            let (head, tail) = vectors[2 * pair_index..].split_at_mut(pair.len());
            head[0] = lanes(|i| head[0][i] * pair[0].inverse);
            if let [left, right] = pair {
                head[1] = lanes(|i| (head[1][i] - left.below[0] * head[0][i]) * right.inverse);
                eliminate(tail, [&left.below[1..], &right.below], [head[0], head[1]]);
            }
        }
    }

    /// ‖z‖² and z·w for each of N `solved` vectors z.
    pub fn project<const N: usize>(&self, solved: &[[f64; N]]) -> ([f64; N], [f64; N]) {
        sum_rows(solved, self.columns.iter().map(|column| column.whitened))
    }

    /// Appends a row of K, given its `solved` couplings to the earlier rows, its diagonal `power` + `ridge`, and its entry of b.
    pub fn push(&mut self, solved: &[[f64; 1]], power: f64, ridge: f64, field: f64) {
        let ([norm], [projection]) = self.project(solved);
        self.columns.iter_mut().zip(solved).for_each(|(column, [solved])| column.below.push(*solved));
        let diagonal = ((power - norm).max(0.0) + ridge).sqrt();
        let whitened = (field - projection) / diagonal;
        self.columns.push(Column { diagonal, inverse: diagonal.recip(), below: Vec::new(), whitened });
    }

    /// After a [`push`](Self::push), extends N `solved` vectors, given the new `entries` of their right sides.
    pub fn extend_solved<const N: usize>(&self, solved: &mut Vec<[f64; N]>, entries: [f64; N]) {
        let (last, earlier) = self.columns.split_last().expect("a row was pushed");
        let (_, sums) = sum_rows(solved, earlier.iter().map(|column| column.below[column.below.len() - 1]));
        solved.push(lanes(|i| (entries[i] - sums[i]) * last.inverse));
    }

    /// Removes a row, and rotates its column into the later ones. `solved` vectors, if there are any, stay solved.
    pub fn remove<const N: usize>(&mut self, position: usize, solved: &mut Vec<[f64; N]>) {
        let mut removed = self.columns.remove(position);
        let mut lost_row = if solved.is_empty() { [0.0; N] } else { solved.remove(position) };
        let (earlier, later) = self.columns.split_at_mut(position);
        earlier.iter_mut().enumerate().for_each(|(j, column)| _ = column.below.remove(position - j - 1));
        vectorized(
            #[inline(always)]
            || {
                for (j, column) in later.iter_mut().enumerate() {
                    let length = (column.diagonal.powi(2) + removed.below[j].powi(2)).sqrt();
                    let (cos, sin) = (column.diagonal / length, removed.below[j] / length);
                    let rotate = |(kept, lost): (&mut f64, &mut f64)| {
                        (*kept, *lost) = (cos * *kept + sin * *lost, cos * *lost - sin * *kept);
                    };
                    (column.diagonal, column.inverse) = (length, length.recip());
                    column.below.iter_mut().zip(&mut removed.below[j + 1..]).for_each(rotate);
                    rotate((&mut column.whitened, &mut removed.whitened));
                    if let Some(row) = solved.get_mut(position + j) {
                        row.iter_mut().zip(&mut lost_row).for_each(rotate);
                    }
                }
            },
        );
    }

    /// L⁻ᵀ(w + `offsets`). For independent normal offsets it is a draw from a normal law around K⁻¹b.
    pub fn back_substitute(&self, mut offsets: Vec<f64>) -> Vec<f64> {
        for (position, column) in self.columns.iter().enumerate().rev() {
            let later = crate::numerics::dot(&column.below, &offsets[position + 1..]);
            offsets[position] = (column.whitened + offsets[position] - later) / column.diagonal;
        }
        offsets
    }
}
