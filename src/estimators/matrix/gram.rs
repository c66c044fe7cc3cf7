//! The inner products of the columns and y, which are all that the likelihood depends on.

use std::borrow::Cow;
use std::ops::Range;

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatRef, Par};
use itertools::Itertools;
use rayon::prelude::*;

use super::{Design, Entries, energy};
use crate::numerics::dot;
use crate::numerics::lanes::lanes;

/// The shape of a block of the matrix that is multiplied at once.
const BLOCK_ROWS: usize = 512;
const BLOCK_COLUMNS: usize = 256;
/// The sums of a fixed order that advance together, which hides the latency of an addition.
const FIXED_ORDER_LANES: usize = 16;

/// What is added to a diagonal entry `power` of G before a Cholesky factorisation, beyond the `ridge` of the prior.
///
/// It is 0 unless the ridge is below the rounding error, where dependent columns would lose their positive pivots.
pub fn compute_jitter(power: f64, ridge: f64) -> f64 {
    (1e-14 * power - ridge).max(0.0)
}

/// G = AᵀA, b = Aᵀy and ‖y‖². Some rows of G are stored, and the others are computed on demand.
pub struct Gram<'a> {
    pub design: &'a Design<'a>,
    pub y_energy: f64,
    /// The indices of the stored rows, in increasing order.
    stored: Vec<usize>,
    /// A column for each stored row, and then b.
    products: Mat<f64>,
}

impl<'a> Gram<'a> {
    pub fn new(design: &'a Design<'a>, y: &[f64], stored: impl IntoIterator<Item = usize>) -> Self {
        let stored = stored.into_iter().sorted().collect_vec();
        Self { design, y_energy: energy(y), products: multiply(design, &stored, Some(y)), stored }
    }

    /// All of G, summed in a fixed order so that a simulation has the same digits on any processor.
    pub fn in_fixed_order(design: &'a Design<'a>, y: &[f64]) -> Self {
        let n = design.column_count();
        let (columns, mut products) = (design.copy_block(0..y.len(), 0..n), Mat::zeros(n, n + 1));
        for first in (0..n).step_by(FIXED_ORDER_LANES) {
            let get_row = |row| lanes(|i| columns[(row, (first + i).min(n - 1))]);
            let panel: Vec<[f64; FIXED_ORDER_LANES]> = (0..y.len()).map(get_row).collect();
            for j in first..=n {
                let column = if j < n { columns.col_as_slice(j) } else { y };
                let add_row = |sums: [f64; FIXED_ORDER_LANES], (row, entry): (&[f64; FIXED_ORDER_LANES], &f64)| {
                    lanes(|i| sums[i] + row[i] * entry)
                };
                for (i, sum) in (first..n).zip(panel.iter().zip(column).fold([0.0; FIXED_ORDER_LANES], add_row)) {
                    products[(i, j)] = sum;
                    if j < n {
                        products[(j, i)] = sum;
                    }
                }
            }
        }
        Self { design, y_energy: energy(y), stored: (0..n).collect(), products }
    }

    pub fn stores_all_rows(&self) -> bool {
        self.stored.len() == self.design.column_count()
    }

    /// b.
    pub fn fields(&self) -> &[f64] {
        self.products.col_as_slice(self.stored.len())
    }

    pub fn get_row(&self, j: usize) -> Cow<'_, [f64]> {
        match self.stored.binary_search(&j) {
            Ok(position) => self.products.col_as_slice(position).into(),
            Err(_) => multiply(self.design, &[j], None).col_as_slice(0).to_vec().into(),
        }
    }

    pub fn get_entry(&self, i: usize, j: usize) -> f64 {
        match self.stored.binary_search(&j) {
            Ok(position) => self.products[(i, position)],
            Err(_) => {
                let pair = self.design.copy_block(0..self.design.row_count, [i, j].into_iter());
                dot(pair.col_as_slice(0), pair.col_as_slice(1))
            }
        }
    }
}

/// Aᵀ times the given `columns` of A, followed by `y` if there is one.
fn multiply(design: &Design, columns: &[usize], y: Option<&[f64]>) -> Mat<f64> {
    let width = columns.len() + usize::from(y.is_some());
    multiply_transposed(design, width, |rows| {
        let mut block = design.copy_block(rows.clone(), columns.iter().copied());
        block.resize_with(rows.len(), width, |i, _| y.map_or(0.0, |y| y[rows.start + i]));
        block
    })
}

/// Aᵀ times a matrix with `width` columns, of which `get_rows` gives a range of rows.
pub fn multiply_transposed(design: &Design, width: usize, get_rows: impl Fn(Range<usize>) -> Mat<f64>) -> Mat<f64> {
    let (row_count, n) = (design.row_count, design.column_count());
    let mut products = Mat::zeros(n, width);
    for first_row in (0..row_count).step_by(BLOCK_ROWS) {
        let rows = first_row..row_count.min(first_row + BLOCK_ROWS);
        let right = get_rows(rows.clone());
        let (mut rest, mut outputs) = (products.as_mut(), Vec::new());
        while rest.nrows() > 0 {
            let (first, width) = (n - rest.nrows(), rest.nrows().min(BLOCK_COLUMNS));
            let (output, tail) = rest.split_at_row_mut(width);
            outputs.push((first..first + width, output));
            rest = tail;
        }
        outputs.into_par_iter().for_each(|(block, output)| {
            let copy;
            let left = if let Entries::Double(entries) = design.entries {
                MatRef::from_column_major_slice(entries, row_count, n).get(rows.clone(), block)
            } else {
                copy = design.copy_block(rows.clone(), block);
                copy.as_ref()
            };
            matmul(output, Accum::Add, left.transpose(), &right, 1.0, Par::Seq);
        });
    }
    products
}
