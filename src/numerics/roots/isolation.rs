//! Every root of a function on a range, with a proof that there is no other.
//!
//! The range is bisected until the function has one sign on each piece, or a slope of one sign. Neighbouring pieces of
//! the second kind share a point, so their slopes have the same sign. A run of them therefore holds one root if the
//! pieces on its two sides differ in sign, and none otherwise.

use super::newton::midpoint;
use crate::error::{Error, Result};
use crate::numerics::{Interval, Real, working_precision};

const MAX_PIECES: usize = 5000;

/// What is certain of a continuously differentiable function on the whole of a closed piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// It is below zero.
    Negative,
    /// It is above zero.
    Positive,
    /// Its derivative has no zero.
    Monotone,
}

impl Shape {
    /// The sign of an enclosure that excludes zero.
    pub fn of_sign(value: &Interval) -> Option<Self> {
        (*value < 0.0).then_some(Self::Negative).or((*value > 0.0).then_some(Self::Positive))
    }

    /// The shape on `piece`, from enclosures of the function and of its derivative over any interval.
    ///
    /// The mean value theorem is tried too. It keeps the pieces few where the function nearly touches zero.
    pub fn on(
        piece: &Interval,
        f: impl Fn(&Interval) -> Interval,
        slope: impl FnOnce(&Interval) -> Interval,
    ) -> Option<Self> {
        Self::of_sign(&f(piece)).or_else(|| {
            let (slope, centre) = (slope(piece), midpoint(piece));
            if slope.abs() > 0.0 {
                Some(Self::Monotone)
            } else {
                Self::of_sign(&(f(&centre) + slope * (piece - centre)))
            }
        })
    }
}

/// Brackets in increasing order, each with exactly one root, which is simple. The rest of `range` has no root.
///
/// `shape` tells what is certain on a piece, if anything. The search fails at a multiple root, at a root on an end of
/// the range, and where a piece would be narrower than the range times the square root of the precision.
///
/// ```
/// use sparse_limits::numerics::roots::{Shape, isolate_roots};
/// use sparse_limits::numerics::{Interval, Real};
///
/// // The roots 1 ± 10⁻⁶ would share a cell of any modest grid.
/// let shape = |x: &Interval| Shape::on(x, |x| (x - 1.0).square() - 1e-12, |x| (x - 1.0) * 2.0);
/// let brackets = isolate_roots(&Interval::of(-50.0).hull(&Interval::of(70.0)), shape)?;
/// assert!(brackets.len() == 2 && brackets[0] < 1.0 && brackets[1] > 1.0);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn isolate_roots(range: &Interval, shape: impl Fn(&Interval) -> Option<Shape>) -> Result<Vec<Interval>> {
    // Every cut is rounded to the working precision, so that the pieces meet exactly.
    let range = range + 0.0;
    let narrowest = range.width() * Interval::of(0.5).powi(working_precision() as i32 / 2);
    let (mut brackets, mut last_signed) = (Vec::new(), None::<(Shape, Interval)>);
    let mut pending = vec![range.upper(), range.clone(), range.lower()];
    for _ in 0..MAX_PIECES {
        let Some(piece) = pending.pop() else { return Ok(brackets) };
        match shape(&piece) {
            Some(sign @ (Shape::Negative | Shape::Positive)) => {
                let change = last_signed.replace((sign, piece.upper())).filter(|(before, _)| *before != sign);
                brackets.extend(change.map(|(_, end)| end.hull(&piece.lower())));
            }
            Some(Shape::Monotone) if piece.width() > 0.0 => {}
            _ if piece.width() > narrowest => {
                let cut = (midpoint(&piece) + 0.0).lower();
                pending.extend([cut.hull(&piece.upper()), cut.hull(&piece.lower())]);
            }
            _ => return Err(too_close()),
        }
    }
    Err(Error::not_converged("the search for all solutions ran out of pieces"))
}

/// The failure of a search, or of a root to stay in its bracket.
pub(crate) fn too_close() -> Error {
    Error::not_converged("two solutions are too close to be told apart")
}

/// f(x) for a monotone f. An interval is evaluated at its two ends, so it does not grow by occurring twice in f.
pub(crate) fn monotone_image<T: Real>(x: &T, f: impl Fn(&T) -> T) -> T {
    if !T::ENCLOSES {
        return f(x);
    }
    let x = x.to_interval();
    f(&T::from_interval(&x.lower())).hull(&f(&T::from_interval(&x.upper())))
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use itertools::Itertools;

    use super::*;
    use crate::numerics::{Dual, derivative, with_precision};

    fn span(from: f64, to: f64) -> Interval {
        Interval::of(from).hull(&Interval::of(to))
    }

    fn product<T: Real>(roots: &[f64], x: &T) -> T {
        roots.iter().map(|&root| x.clone() - root).product()
    }

    fn isolate(roots: &[f64], range: &Interval) -> Result<Vec<Interval>> {
        let slope = |x: &Interval| derivative(|x: &Dual<Interval>| product(roots, x), x);
        isolate_roots(range, |piece| Shape::on(piece, |x| product(roots, x), slope))
    }

    #[test]
    fn each_root_gets_a_bracket_of_its_own() {
        // 0 and 2 are cuts of the bisection, and 9 is outside the range.
        for roots in [&[9.0][..], &[0.0], &[-3.9, 0.0, 2.0, 9.0], &[-1.0, 1.0 / 3.0, 1.0 / 3.0 + 1e-12, 3.99]] {
            let brackets = isolate(roots, &span(-4.0, 4.0)).unwrap();
            for (bracket, root) in brackets.iter().zip_eq(roots.iter().filter(|root| **root < 4.0)) {
                let inside = roots.iter().filter(|&&other| bracket.contains(&Interval::of(other))).collect_vec();
                assert_eq!(inside, [root]);
            }
        }
    }

    #[test]
    fn what_cannot_be_decided_is_an_error() {
        for roots in [&[0.3, 0.3][..], &[-4.0], &[4.0]] {
            assert!(isolate(roots, &span(-4.0, 4.0)).is_err(), "{roots:?}");
        }
        let only_when_narrow = |piece: &Interval| (piece.width() < 1e-6).then_some(Shape::Positive);
        assert!(isolate_roots(&span(0.0, 1.0), only_when_narrow).is_err());
    }

    #[test]
    fn the_depth_is_half_the_precision() {
        let calls = Cell::new(0);
        let only_at_a_point = |piece: &Interval| {
            calls.set(calls.get() + 1);
            (piece.width() == 0.0).then_some(Shape::Positive)
        };
        assert!(with_precision(40, || isolate_roots(&span(0.0, 8.0), only_at_a_point)).is_err());
        assert_eq!(calls.get(), 1 + 21);
    }

    #[test]
    fn a_shape_is_given_only_when_it_is_certain() {
        let signs = [span(-2.0, -1.0), span(-1.0, 0.0), span(0.0, 1.0), span(1.0, 2.0)].map(|x| Shape::of_sign(&x));
        assert_eq!(signs, [Some(Shape::Negative), None, None, Some(Shape::Positive)]);
        // On [2, 4] the plain enclosure of (x − 3)² + c has a radius of 12, and the mean value theorem one of 2.
        let shape = |piece: Interval, c: f64| Shape::on(&piece, |x| x * x - x * 6.0 + 9.0 + c, |x| x * 2.0 - 6.0);
        assert_eq!([2.1, 1.9].map(|c| shape(span(2.0, 4.0), c)), [Some(Shape::Positive), None]);
        assert_eq!([-2.1, -1.9].map(|c| shape(span(2.0, 4.0), c)), [Some(Shape::Negative), None]);
        assert_eq!([1.0, 4.0].map(|from| shape(span(from, from + 1.0), -2.0)), [Some(Shape::Monotone); 2]);
        assert_eq!(shape(span(3.0, 5.0), -1.0), None);
    }

    #[test]
    fn a_monotone_image_is_tight() {
        let image = monotone_image(&span(1.0, 3.0), |x| x / (x + 1.0));
        assert!(image.lower() == 0.5 && image.upper() == 0.75);
        assert_eq!(monotone_image(&3.0, |x| x / (x + 1.0)), 0.75);
    }
}
