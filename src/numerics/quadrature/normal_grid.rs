//! The trapezoid rule for means over independent standard normal variables.

use itertools::{Itertools, repeat_n};

use crate::numerics::special::normal_density;

/// The points of the cubic lattice of the given `step` within `radius` of the origin, with their normal weights.
///
/// For an integrand that is analytic within d of the real axis, the error is of the order of exp(−2πd/step).
pub(crate) fn normal_grid(dimension: usize, step: f64, radius: f64) -> Vec<(Vec<f64>, f64)> {
    let reach = (radius / step) as i32;
    let axis = (-reach..=reach).map(|index| f64::from(index) * step);
    let inside = |point: &Vec<f64>| point.iter().map(|z| z * z).sum::<f64>() <= radius * radius;
    let weighted = |point: Vec<f64>| {
        let weight = point.iter().map(|z| normal_density(z) * step).product();
        (point, weight)
    };
    repeat_n(axis, dimension).multi_cartesian_product().filter(inside).map(weighted).collect()
}
