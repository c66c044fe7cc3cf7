//! Mills' ratio Q(x)/φ(x) by a trapezoid rule, as derived in `docs/quadrature.md`.
//!
//! An integrand needs it at thousands of points, and this is several times as fast as MPFR's `erfc`.

use std::cell::RefCell;
use std::collections::HashMap;

use super::functions::{mills_series, normal_density, normal_tail};
use crate::numerics::{Interval, Real, with_precision, working_precision};

thread_local!(static GRIDS: RefCell<HashMap<u32, Grid>> = RefCell::default());

/// An enclosure of Q(x)/φ(x), which is sharp for a narrow x ≥ 0.
pub(crate) fn mills_ratio(x: &Interval) -> Interval {
    let bits = working_precision();
    if *x > 2.0 * f64::from(bits).sqrt() {
        mills_series(x) / x
    } else if *x > 0.25 {
        GRIDS.with_borrow_mut(|grids| grids.entry(bits).or_insert_with(|| Grid::new(bits + 8)).ratio(x))
    } else {
        normal_tail(x) / normal_density(x)
    }
}

/// The points t ≥ 0 at the step h = 2π/Ω, up to the first at or beyond Ω.
struct Grid {
    /// Ω.
    frequency: Interval,
    /// t², its weight, and the bits that its term needs.
    nodes: Vec<(Interval, Interval, u32)>,
    error: Interval,
}

impl Grid {
    /// The grid with exp(−Ω²/2) = 2^−`bits`.
    fn new(bits: u32) -> Self {
        let frequency = (Interval::of(4.0).ln() * f64::from(bits)).sqrt().upper();
        let step = Interval::pi() * 2.0 / &frequency;
        let node = |index: u32| {
            let t = &step * f64::from(index);
            let weight = normal_density(&t) * &step * if index == 0 { 1.0 } else { 2.0 };
            let idle_bits = (t.square().to_f64() / 4f64.ln()) as u32;
            (t.square(), weight, bits.saturating_sub(idle_bits) + 8)
        };
        let last = (&frequency / &step).to_f64() as u32 + 1;
        Self { nodes: (0..=last).map(node).collect(), error: (frequency.square() / -2.0).exp() * 9.0, frequency }
    }

    fn ratio(&self, x: &Interval) -> Interval {
        let square = x.square();
        let terms = self.nodes.iter().map(|(t2, weight, bits)| with_precision(*bits, || weight / (t2 + &square)));
        let sum = (terms.sum::<Interval>() * x).widened(&self.error);
        let aliases = || (normal_density(x) * (x * &self.frequency).exp_m1()).recip();
        sum - x.if_below(&self.frequency, aliases, || Interval::of(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_erfc(x: &Interval) -> Interval {
        normal_tail(x) / normal_density(x)
    }

    #[test]
    fn the_ratio_is_that_of_erfc_at_every_precision() {
        for (bits, x) in itertools::iproduct!([20, 128, 700], [0.0, 0.2, 0.26, 1.0, 6.1, 6.3, 13.0, 14.0, 22.0, 32.0]) {
            let x = Interval::of(x);
            let ratio = with_precision(bits, || mills_ratio(&x));
            assert!(ratio.contains(&with_precision(bits + 64, || by_erfc(&x))), "{x} at {bits} bits");
            assert!(ratio.width() / ratio < Interval::of(0.5).powi(bits as i32 - 13), "{x} at {bits} bits");
        }
    }

    #[test]
    fn a_coarse_grid_errs_by_less_than_its_bound() {
        let grid = Grid::new(10);
        assert!(grid.nodes.len() == 4 && (&grid.error * 1024.0 - 9.0).abs() < 1e-30);
        assert!(grid.nodes.iter().map(|node| node.2).eq([18, 16, 10, 8]));
        for x in [0.5, 3.7, 3.8, 8.0].map(Interval::of) {
            assert!(grid.ratio(&x).contains(&by_erfc(&x)) && grid.ratio(&x).width() < 0.018);
        }
    }
}
