//! Row operations on N vectors at once, each in its own lane. Nothing is fused, so they give the same bits on any processor.
//!
//! They name their vector instructions, since the compiler would vectorise across the rows and transpose each one.

use itertools::izip;
use pulp::{Arch, Simd, WithSimd};

/// Subtracts from each of the `rows` the two `solved` ones, times its own two `couplings`.
pub fn eliminate<const N: usize>(rows: &mut [[f64; N]], couplings: [&[f64]; 2], solved: [[f64; N]; 2]) {
    Arch::new().dispatch(Elimination { rows, couplings, solved });
}

/// The sum of the squares of the `rows`, and their sum with these `weights`.
pub fn sum_rows<const N: usize>(rows: &[[f64; N]], weights: impl Iterator<Item = f64>) -> ([f64; N], [f64; N]) {
    Arch::new().dispatch(RowSums { rows, weights })
}

struct Elimination<'a, const N: usize> {
    rows: &'a mut [[f64; N]],
    couplings: [&'a [f64]; 2],
    solved: [[f64; N]; 2],
}

impl<const N: usize> WithSimd for Elimination<'_, N> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { rows, couplings: [left, right], solved: [first, second] } = self;
        let (first, second) = (S::as_simd_f64s(&first), S::as_simd_f64s(&second));
        for (row, &left, &right) in izip!(rows, left, right) {
            let (registers, rest) = S::as_mut_simd_f64s(row);
            for (entry, &a, &b) in izip!(registers, first.0, second.0) {
                let (a, b) = (simd.mul_f64s(simd.splat_f64s(left), a), simd.mul_f64s(simd.splat_f64s(right), b));
                *entry = simd.sub_f64s(*entry, simd.add_f64s(a, b));
            }
            izip!(rest, first.1, second.1).for_each(|(entry, a, b)| *entry -= left * a + right * b);
        }
    }
}

struct RowSums<'a, I, const N: usize> {
    rows: &'a [[f64; N]],
    weights: I,
}

impl<I: Iterator<Item = f64>, const N: usize> WithSimd for RowSums<'_, I, N> {
    type Output = ([f64; N], [f64; N]);

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let (mut all_squares, mut all_sums) = ([0.0; N], [0.0; N]);
        let (squares, sums) = (S::as_mut_simd_f64s(&mut all_squares), S::as_mut_simd_f64s(&mut all_sums));
        for (row, weight) in self.rows.iter().zip(self.weights) {
            let (registers, rest) = S::as_simd_f64s(row);
            for (square, sum, &entry) in izip!(&mut *squares.0, &mut *sums.0, registers) {
                *square = simd.add_f64s(*square, simd.mul_f64s(entry, entry));
                *sum = simd.add_f64s(*sum, simd.mul_f64s(entry, simd.splat_f64s(weight)));
            }
            for (square, sum, entry) in izip!(&mut *squares.1, &mut *sums.1, rest) {
                (*square, *sum) = (*square + entry * entry, *sum + entry * weight);
            }
        }
        (all_squares, all_sums)
    }
}
