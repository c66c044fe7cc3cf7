//! Small instances with fixed entries.

use itertools::Itertools;

use super::Instance;
use crate::claim::Point;
use crate::error::Result;
use crate::numerics::{Interval, Real, binomial};

/// A small instance in rational numbers, with a prior and a point λ.
pub(super) struct Case {
    pub instance: Instance<Interval>,
    pub prior: Vec<Interval>,
    pub lambda: Vec<Interval>,
}

/// An instance with irregular entries: Hₐᵢ = ((7i² + 3a + 5ai + 9) mod 13 − 6.5)/4 and yₐ = (2 − 3a)/2.
pub(super) fn create_instance<T: Real>(n: usize, k: usize, beta: T, signal_variance: T) -> Instance<T> {
    let entry = |a: usize, i: usize| T::of((((7 * i * i + 3 * a + 5 * a * i + 9) % 13) as f64 - 6.5) / 4.0);
    Instance {
        columns: (0..n).map(|i| (0..k).map(|a| entry(a, i)).collect()).collect(),
        y: (0..k).map(|a| T::of(1.0 - 1.5 * a as f64)).collect(),
        beta,
        signal_variance,
    }
}

impl Case {
    /// The case at a point with the parameters n, k, β and σ².
    pub fn read(point: &Point) -> Result<Self> {
        let n: i32 = point.get("n")?;
        // f(m) = −2m + 3m²/2.
        let weights = (0..=n).map(|size| Interval::exact((3 * size * size - 4 * size * n, 2 * n)).exp()).collect_vec();
        let total: Interval =
            (0..).zip(&weights).map(|(size, weight)| Interval::exact(binomial(n, size)) * weight).sum();
        Ok(Self {
            instance: create_instance(n as usize, point.get("k")?, point.get("beta")?, point.get("signal_variance")?),
            prior: weights.iter().map(|weight| weight / &total).collect(),
            lambda: (0..n).map(|i| Interval::exact((3 * i - 2, 5))).collect(),
        })
    }
}
