//! The trapezoid rule with even steps in z.

use std::f64::consts::TAU;

use super::{LogOdds, gaussian_sequence, normal_sum};
use crate::numerics::Real;

/// A rule whose error is below exp(−`nats`)/2. Its nodes are cheap, but their number grows with √(gain · threshold).
pub(super) struct EvenRule<'a, T> {
    law: &'a LogOdds<T>,
    nats: f64,
    pub step: f64,
    pub nodes: f64,
}

impl<'a, T: Real> EvenRule<'a, T> {
    pub fn new(law: &'a LogOdds<T>, bound: f64, nats: f64) -> Self {
        let target = nats + bound.ln() + 2.0;
        let corner = upper_bound(&law.threshold).max(-target) + 0.15;
        let strip_squared = (4.5 / (corner.hypot(3.0) + corner) / upper_bound(&law.gain)).min(2.0 * target);
        let step = TAU * strip_squared.sqrt() / (target + strip_squared / 2.0 + 2.0 * (3.0 + strip_squared).ln());
        let reach = (2.0 * target + 4.0 * (4.0 * target).ln_1p()).sqrt();
        Self { law, nats, step, nodes: (reach / step + 0.5).ceil() }
    }

    pub fn mean<const N: usize>(&self, f: impl Fn(&T, T) -> [T; N]) -> [T; N] {
        let step_squared = T::of(self.step).square();
        let densities = gaussian_sequence(step_squared.clone() / -2.0, T::of(0.0));
        let odds = gaussian_sequence(step_squared.clone() * &self.law.gain, -self.law.threshold.clone());
        let terms = (0u32..).zip(densities.zip(odds)).map(|(node, (density, odds))| {
            (density, f(&(step_squared.clone() * (f64::from(node) + 0.5).powi(2)), odds))
        });
        normal_sum(terms, self.nodes, self.step, T::of(-self.nats).exp())
    }
}

fn upper_bound<T: Real>(x: &T) -> f64 {
    if *x <= x.to_f64() { x.to_f64() } else { x.to_interval().upper().to_f64().next_up() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upper_bound_covers_a_whole_interval() {
        use crate::numerics::Interval;
        assert!(upper_bound(&Interval::of(1.0).hull(&Interval::of(2.0))) >= 2.0 && upper_bound(&1.5) == 1.5);
    }
}
