//! Adaptive bisection over the rule of the `quadrature` crate, in `f64`.

use itertools::Itertools;

use super::range::{Peak, Piece, require_mass, split_range};
use crate::error::{Error, Result};

/// ∫ f to about 12 digits of ∫ |f|, by bisection over the rule of the `quadrature` crate.
///
/// This is a second route to [`integrate`](super::integrate), and one that also copes with kinks that were not named.
///
/// ```
/// use sparse_limits::numerics::quadrature::integrate_adaptively;
///
/// // Two triangles, of areas 1/2 and 2.
/// assert!((integrate_adaptively(f64::abs, -1.0, 2.0, &[])? - 2.5).abs() < 1e-10);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn integrate_adaptively(f: impl Fn(f64) -> f64, from: f64, to: f64, peaks: &[Peak<f64>]) -> Result<f64> {
    const MAX_PANELS: usize = 2000;
    let pieces = split_range(&from, &to, peaks)?;
    let mut panels: Vec<Panel> = pieces.iter().map(|piece| Panel::new(&f, piece, 0.0, 1.0)).try_collect()?;
    while panels.len() < MAX_PANELS {
        let magnitude: f64 = panels.iter().map(|panel| panel.magnitude).sum();
        let worst = panels.iter().position_max_by(|a, b| a.error.total_cmp(&b.error));
        let Some(worst) = worst.filter(|&worst| panels[worst].error > 1e-13 * magnitude) else {
            return require_mass(panels.iter().map(|panel| panel.value).sum(), &magnitude, peaks);
        };
        let Panel { piece, from, to, .. } = panels.swap_remove(worst);
        let middle = from.midpoint(to);
        panels.extend([Panel::new(&f, piece, from, middle)?, Panel::new(&f, piece, middle, to)?]);
    }
    Err(Error::not_converged(format!("adaptive quadrature did not converge to 1e-13 within {MAX_PANELS} panels")))
}

/// A part of a piece's unit interval, with the rule's result on its halves and their distance from that on the whole.
struct Panel<'a> {
    piece: &'a Piece<f64>,
    from: f64,
    to: f64,
    value: f64,
    magnitude: f64,
    error: f64,
}

impl<'a> Panel<'a> {
    fn new(f: &impl Fn(f64) -> f64, piece: &'a Piece<f64>, from: f64, to: f64) -> Result<Self> {
        // The crate would count a value that is not finite as zero, and its own tolerance is absolute.
        let (failure, height) = (std::cell::OnceCell::new(), std::cell::Cell::new(0.0));
        let integrand = |u: f64| match piece.pull_back(&|x| f(*x), &u, &(1.0 - u).max(f64::EPSILON)) {
            Ok(value) => {
                height.set(value.abs().max(height.get()));
                value
            }
            Err(error) => failure.set(error).map_or(0.0, |()| 0.0),
        };
        let rule = |a: f64, b: f64| quadrature::integrate(integrand, a, b, 1e-15 * height.get() * (b - a)).integral;
        let middle = from.midpoint(to);
        let (whole, left, right) = (rule(from, to), rule(from, middle), rule(middle, to));
        let (value, magnitude) = (left + right, left.abs() + right.abs());
        failure.into_inner().map_or(Ok(Self { piece, from, to, value, magnitude, error: (whole - value).abs() }), Err)
    }
}
