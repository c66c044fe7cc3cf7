//! Carries a root that was found in `f64` to any precision.

use std::array::from_fn;
use std::iter::{repeat_n, successors};

use crate::error::{Error, Result};
use crate::numerics::{Interval, Real, precision_ladder, with_precision};

/// The midpoint of `x`, at which an iteration can go on without its intervals growing.
pub(crate) fn midpoint<T: Real>(x: &T) -> T {
    T::from_interval(&Interval::point(x.to_interval().midpoint()))
}

/// The simple, non-zero root of `f` near `estimate`, to the precision of `T`.
///
/// All but the last four calls of `f` are made at a lower working precision. The result is checked to lie at a change of
/// sign, so for intervals it encloses a root of any continuous function that `f` encloses.
///
/// ```
/// use sparse_limits::numerics::{Interval, Real, roots::polish_root, with_precision};
///
/// let root = with_precision(400, || polish_root(|x: &Interval| Ok(x.exp() - 2.0), 2f64.ln()))?;
/// assert!(root.contains(&with_precision(800, || Interval::of(2.0).ln())) && root.width() < 1e-115);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn polish_root<T: Real>(f: impl Fn(&T) -> Result<T>, estimate: f64) -> Result<T> {
    let newton_step = |x: T| {
        let (x, nudge) = (midpoint(&x), T::epsilon().sqrt() * estimate);
        let value = f(&x)?;
        let slope = midpoint(&((f(&(x.clone() + &nudge))? - &value) / nudge));
        Ok(x - value / slope)
    };
    let mut ladder = precision_ladder(T::precision());
    let root: T = ladder.try_fold(T::of(estimate), |x, bits| with_precision(bits, || newton_step(x)))?;

    let rounding = T::from_interval(&root.to_interval().width()) + T::epsilon() * estimate.abs();
    let radii = successors(Some(rounding * 4.0), |radius| Some(radius.clone() * 256.0));
    for radius in radii.take_while(|radius| *radius < 1e-4 * estimate.abs()).take(8) {
        let [left, right] = [root.clone() - &radius, root.clone() + &radius].map(|end| midpoint(&end));
        let (before, after) = (f(&left)?, f(&right)?);
        if (before <= 0.0 && after >= 0.0) || (before >= 0.0 && after <= 0.0) {
            return Ok(root.hull(&left).hull(&right));
        }
    }
    Err(Error::not_converged(format!("the root near {estimate:.6e} is not simple at this precision")))
}

/// The simple root near `estimate` of `N` equations with known derivatives. With intervals the result provably holds one.
///
/// `solve(region, r)` must give J⁻¹r, for every Jacobian J of `residuals` over `region`. It runs at about half the working
/// precision or less, and so as a rule do all calls of `residuals` but one. Each coordinate is accurate relative to its scale.
pub(crate) fn newton<T: Real, const N: usize>(
    estimate: [f64; N],
    scales: [f64; N],
    residuals: impl Fn(&[T; N]) -> Result<[T; N]>,
    solve: impl Fn(&[T; N], &[T; N]) -> Result<[T; N]>,
) -> Result<[T; N]> {
    let (bits, mut point) = (T::precision(), estimate.map(T::of));
    let norm =
        |step: &[T; N]| step.iter().zip(scales).fold(T::of(0.0), |norm, (x, scale)| (x.abs() / scale).max(&norm));
    for rung in precision_ladder(bits).chain(repeat_n(bits, 4)) {
        let residuals = with_precision(rung, || residuals(&point))?;
        let step_over = |region: &[T; N]| with_precision(rung / 2 + 32, || solve(region, &residuals));
        let moved = |step: [T; N]| from_fn(|i| point[i].clone() - &step[i]);
        let step = step_over(&point)?;
        let (length, most) =
            (norm(&step.each_ref().map(midpoint)), T::from_interval(&norm(&step).to_interval().upper()));
        // A step that is lost in its own enclosure cannot be improved either.
        if rung == bits && (length < T::of(0.5).powi(bits as i32 / 2 + 4) || length * 2.0 < most) {
            if !T::ENCLOSES {
                return Ok(moved(step));
            }
            // If the step stays inside a box for every Jacobian over it, Brouwer's theorem puts a root in the box.
            let radii = scales.map(|scale| (most.clone() * 2.0 + T::epsilon()) * scale);
            let step = step_over(&moved(from_fn(|i| radii[i].hull(&-radii[i].clone()))))?;
            if step.iter().zip(&radii).all(|(step, radius)| step.abs() < *radius) {
                return Ok(moved(step));
            }
        }
        point = moved(step).each_ref().map(midpoint);
    }
    Err(Error::not_converged(format!("the root near {:.6e} is not simple at this precision", estimate[0])))
}

/// [`newton`] for one equation with a non-zero root.
pub(crate) fn newton_root<T: Real>(
    f: impl Fn(&T) -> Result<T>,
    slope: impl Fn(&T) -> Result<T>,
    estimate: f64,
) -> Result<T> {
    let [root] = newton([estimate], [estimate.abs()], |[x]| Ok([f(x)?]), |[x], [f]| Ok([f.clone() / slope(x)?]))?;
    Ok(root)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::numerics::{BigFloat, working_precision};

    fn square_root<T: Real>(square: &T, estimate: f64) -> Result<T> {
        newton_root(|x: &T| Ok(x.square() - square), |x| Ok(x.clone() * 2.0), estimate)
    }

    #[test]
    fn the_ladder_halves_down_to_an_estimate() {
        assert_eq!(precision_ladder(1000).collect::<Vec<_>>(), [77, 107, 167, 286, 524, 1000]);
        assert_eq!(precision_ladder(100).collect::<Vec<_>>(), [100]);
    }

    #[test]
    fn both_methods_reach_the_working_precision_at_any_scale() {
        for (square, bits) in itertools::iproduct!([2e-60, 2.0, 2e60], [40, 128, 700]) {
            let (exact, estimate) = (Interval::of(square), -square.sqrt() * (1.0 + 1e-13));
            let truth = with_precision(2000, || -exact.sqrt());
            let by_signs = with_precision(bits, || polish_root(|x: &Interval| Ok(x.square() - square), estimate));
            for root in [by_signs, with_precision(bits, || square_root(&exact, estimate))].map(Result::unwrap) {
                assert!(root.contains(&truth) && (root.width() / &truth).abs() < 0.5f64.powi(bits as i32 - 7));
            }
            let plain = with_precision(bits, || square_root(&BigFloat::of(square), estimate)).unwrap().to_interval();
            assert!(with_precision(2000, || (plain / &truth - 1.0).abs() < 0.5f64.powi(bits as i32 - 2)));
        }
    }

    #[test]
    fn an_interval_of_equations_has_all_its_roots_enclosed() {
        let squares = Interval::of(4.0).widened(&Interval::of(1e-7));
        for root in [square_root(&squares, 2.0), polish_root(|x: &Interval| Ok(x.square() - &squares), 2.0)] {
            assert!(root.is_ok_and(|root| root.contains(&squares.sqrt()) && root.width() < 1e-6));
        }
    }

    #[test]
    fn a_missing_or_double_root_is_an_error() {
        for square in [-1e-20, 0.0] {
            assert!(square_root(&Interval::of(square), 1e-9).is_err() && square_root(&square, 1e-9).is_err());
            assert!(polish_root(|x: &Interval| Ok(x.square() - square), 1e-9).is_err());
        }
        // Half of these equations have no root, although the first step is lost in its enclosure.
        assert!(square_root(&Interval::of(-1.0).hull(&Interval::of(3.0)), 1.0).is_err());
    }

    #[test]
    fn a_system_takes_one_evaluation_at_each_rung() {
        let precisions = RefCell::new(Vec::new());
        // x² = 2 and xy = 1.
        let residuals = |[x, y]: &[Interval; 2]| {
            precisions.borrow_mut().push(working_precision());
            Ok([x.square() - 2.0, x * y - 1.0])
        };
        let solve = |[x, y]: &[Interval; 2], [a, b]: &[Interval; 2]| Ok([a / x / 2.0, (b - a * y / x / 2.0) / x]);
        let [x, y] = with_precision(300, || newton([2f64.sqrt(), 0.5f64.sqrt()], [1.0; 2], residuals, solve)).unwrap();
        let truth = with_precision(600, || [Interval::of(2.0).sqrt(), Interval::of(0.5).sqrt()]);
        assert!(x.contains(&truth[0]) && y.contains(&truth[1]) && x.width() + y.width() < 1e-88);
        assert_eq!(precisions.into_inner(), [79, 111, 174, 300]);
    }
}
