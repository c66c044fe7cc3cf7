//! Lemmas 7–9, 13 and 14: the inverse of a matrix after a change of rank one, in exact arithmetic.

mod claims;
#[cfg(test)]
mod tests;

pub(super) use claims::chapter;

use crate::claim::Check;
use crate::numerics::Rational;
use crate::numerics::exact_matrix::{Matrix, Scalar, real};

/// Both sides of a matrix identity, and a slightly wrong right side with its name.
pub(super) struct Identity {
    pub left: Matrix,
    pub right: Matrix,
    pub control: (&'static str, Matrix),
}

impl Identity {
    /// Compares the squared distance between the sides with 0.
    pub(super) fn compare(&self, check: &mut Check, step: &str) {
        let distance = |right: &Matrix| (&self.left - right).norm_squared();
        let (name, wrong) = &self.control;
        check
            .equal(&format!("{step}: 0 $=$ the squared distance between the sides"), 0, distance(&self.right))
            .control(name, distance(wrong));
    }
}

/// (U + cxxᴴ)⁻¹, U⁻¹ and 1/(1 + cxᴴU⁻¹x), if both matrices are invertible.
fn update(u: &Matrix, x: &Matrix, c: &Scalar) -> Option<(Matrix, Matrix, Scalar)> {
    let (updated, inverse) = ((u + x.outer().times(c)).inverse()?, u.inverse()?);
    let factor = real(1) / (real(1) + c * inverse.form(x, x));
    Some((updated, inverse, factor))
}

/// (D.1).
fn lemma_7(u: &Matrix, x: &Matrix, c: &Scalar) -> Option<Identity> {
    let (updated, inverse, factor) = update(u, x, c)?;
    let row = x.adjoint() * inverse;
    let control = ("conjugated denominator", row.times(&factor.conj()));
    Some(Identity { left: x.adjoint() * updated, right: row.times(&factor), control })
}

/// (D.2).
fn lemma_8(u: &Matrix, x: &Matrix, c: &Scalar) -> Option<Identity> {
    let (updated, inverse, factor) = update(u, x, c)?;
    let change = (&inverse * x.outer() * &inverse).times(&factor);
    Some(Identity {
        left: updated,
        right: &inverse - change.times(c),
        control: ("no $c$ above the bar", inverse - change),
    })
}

/// (D.3).
fn lemma_9(u: &Matrix, v: &Matrix) -> Option<Identity> {
    let (u_inverse, v_inverse, change) = (u.inverse()?, v.inverse()?, v - u);
    let control = ("factors out of order", &change * &u_inverse * &v_inverse);
    Some(Identity { left: &u_inverse - &v_inverse, right: u_inverse * change * v_inverse, control })
}

/// |tr(((B − zI)⁻¹ − (B + xxᴴ − zI)⁻¹) A)|², the square of the left side of (D.7).
fn perturbation_squared(a: &Matrix, b: &Matrix, x: &Matrix, z: &Scalar) -> Option<Rational> {
    let (updated, inverse, _) = update(&b.shifted(&(real(0) - z)), x, &real(1))?;
    Some(((inverse - updated) * a).trace().norm_squared())
}

/// The square of the distance from z to the half-line [0, ∞).
fn distance_squared(z: &Scalar) -> Rational {
    if z.re < 0 { z.norm_squared() } else { z.im.clone().square() }
}

/// The reflection along v, or the identity for v = 0. It is unitary.
fn reflection(v: &Matrix) -> Matrix {
    let (identity, norm) = (Matrix::identity(v.rows()), v.norm_squared());
    if norm == 0 { identity } else { identity - v.outer().times(&real(2 / norm)) }
}

/// A matrix whose singular values are 1, 2, …, N, so that its norm is its order.
fn of_known_norm(left: &Matrix, right: &Matrix) -> Matrix {
    let diagonal =
        Matrix::from_fn(left.rows(), left.rows(), |row, column| real(usize::from(row == column) * (row + 1)));
    reflection(left) * diagonal * reflection(right)
}
