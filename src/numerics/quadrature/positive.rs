//! Certified integrals of positive analytic functions of any size, to a relative accuracy.
//!
//! The panels of [`analytic`](super::analytic) are taken in the order of their bounds. So the first to be integrated
//! holds the peak, however narrow it is, and sets the tolerance for the others.

use itertools::Itertools;

use super::analytic::{MAX_PANELS, Panel, coarse_ln, out_of_panels};
use crate::error::Result;
use crate::numerics::{Interval, Real, Scaled};

/// A function that is positive and analytic on a finite range.
pub(crate) trait Piece {
    /// The ends of the range.
    fn range(&self) -> &[Interval; 2];
    /// An enclosure of the function.
    fn at(&self, x: &Interval) -> Scaled;
    /// An upper bound on ln |f| over the complex rectangle with real part in x and |imaginary part| ≤ y, and `None`
    /// unless f is analytic there. For y = 0, only the points within the range count.
    fn ln_bound(&self, x: &Interval, y: &Interval) -> Option<Interval>;
}

/// An enclosure of the sum of the integrals. On each panel the truncation error is about 2^−`bits` of that sum or less.
pub(crate) fn enclose_positive_integral<P: Piece>(pieces: &[P], bits: u32) -> Result<Scaled> {
    let weighed = |index: usize, panel: Panel| (panel.ln_mass(|x, y| pieces[index].ln_bound(x, y)), index, panel);
    let whole = pieces.iter().map(|piece| Panel::new(&piece.range()[0], &piece.range()[1]));
    let mut pending = whole.enumerate().map(|(index, panel)| weighed(index, panel)).collect_vec();
    let nats = f64::from(bits) * std::f64::consts::LN_2;
    // The size of the sum, as far as it has been seen. It sets the tolerance, and the enclosure does not rest on it.
    let mut ln_size = Interval::of(f64::NEG_INFINITY);
    let mut total = Scaled::from(Interval::of(0.0));
    for _ in 0..MAX_PANELS {
        let heaviest = (0..pending.len()).reduce(|a, b| if pending[b].0 > pending[a].0 { b } else { a });
        let Some((ln_mass, index, panel)) = heaviest.map(|place| pending.swap_remove(place)) else { return Ok(total) };
        let piece = &pieces[index];
        if ln_mass > ln_size {
            raise_to(&mut ln_size, ln_middle_mass(piece, &panel));
        }
        let ln_tolerance = &ln_size - nats;
        if ln_mass <= ln_tolerance {
            total = total.widened_by_exp(&ln_mass);
        } else if let Some((nodes, ln_error)) = panel.cheapest_rule(|x, y| piece.ln_bound(x, y), &ln_tolerance) {
            let sum: Scaled = panel.rule(nodes).iter().map(|(x, weight)| piece.at(x) * weight).sum();
            raise_to(&mut ln_size, sum.ln().lower());
            total = (total + sum).widened_by_exp(&ln_error);
        } else {
            pending.extend(panel.halves().map(|half| weighed(index, half)));
        }
    }
    Err(out_of_panels())
}

/// Raises `estimate` to `candidate` if that is larger. An undefined `candidate` leaves it unchanged.
fn raise_to(estimate: &mut Interval, candidate: Interval) {
    if candidate > *estimate {
        *estimate = candidate;
    }
}

/// The logarithm of a lower bound on the integral over the middle half of a panel, if the function has no dip there.
fn ln_middle_mass(piece: &impl Piece, panel: &Panel) -> Interval {
    // The quarter points themselves could hit two equal peaks of a regular pattern.
    let [left, right] = [-0.53, 0.53].map(|offset| piece.at(&(&panel.radius * offset + &panel.centre)).ln().lower());
    (left.min(&right) + coarse_ln(&panel.radius)).lower()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::numerics::special::{ln_normal_density, normal_tail};

    /// e^`height` φ(x − 3).
    struct Bell {
        range: [Interval; 2],
        height: f64,
        calls: Cell<u32>,
    }

    impl Piece for Bell {
        fn range(&self) -> &[Interval; 2] {
            &self.range
        }

        fn at(&self, x: &Interval) -> Scaled {
            self.calls.set(self.calls.get() + 1);
            Scaled::from_ln(&(ln_normal_density(&(x - 3.0)) + self.height))
        }

        fn ln_bound(&self, x: &Interval, y: &Interval) -> Option<Interval> {
            Some(ln_normal_density(&(x - 3.0)) + y.square() / 2.0 + self.height)
        }
    }

    fn bell(from: f64, to: f64, height: f64) -> Bell {
        Bell { range: [from, to].map(Interval::of), height, calls: Cell::new(0) }
    }

    #[test]
    fn a_narrow_peak_of_any_height_is_enclosed_to_the_accuracy() {
        for (height, bits) in [(0.0, 4), (-1e12, 20), (1e12, 70)] {
            let pieces = [bell(-1e6, 4.0, height), bell(4.0, 1e9, height + 1.0), bell(0.0, 9.0, height - 100.0)];
            let tail = normal_tail(&Interval::of(1.0));
            let expected = (tail * Interval::of(1.0).exp_m1()).ln_1p() + height;
            let integral = enclose_positive_integral(&pieces, bits).unwrap().ln();
            assert!(integral.contains(&expected), "{integral} at {bits} bits");
            assert!(integral.width() < Interval::of(0.5).powi(bits as i32) * 16.0);
            assert!(pieces[0].calls.get() + pieces[1].calls.get() < 400 && pieces[2].calls.get() < 3);
        }
    }

    #[test]
    fn the_size_of_a_panel_comes_from_the_lower_of_two_samples() {
        let mass = ln_middle_mass(&bell(0.0, 8.0, 1.0), &Panel::new(&Interval::of(0.0), &Interval::of(8.0)));
        assert!((mass.to_f64() - ln_normal_density(&3.12) - 1.0 - 4f64.ln()).abs() < 1e-12);
    }
}
