//! The proof that (20) has no solution but those found.
//!
//! Where E K = m, γ falls with m and rises with L, and ρ₁ rises with both. So on a range of m, each is bounded by its
//! values at the corners of the rectangle that m and L span. `f64` proposes those values, and intervals confirm them.

use super::equations::{Tilt, determinant};
use super::{Point, SingleLetter};
use crate::error::Result;
use crate::numerics::roots::{Shape, isolate_roots, too_close};
use crate::numerics::{Interval, Real, with_precision};

/// On a wider range of log-odds, the Jacobian's enclosure is seldom worth its cost.
const WIDEST_MONOTONE: f64 = 0.25;

impl SingleLetter<Interval> {
    /// An estimate of each solution, and a range of log-odds that holds it and no other.
    pub(super) fn isolate(&self) -> Result<Vec<(Point<f64>, Interval)>> {
        let (rough, [least, most]) = (self.convert::<f64>()?, self.reach());
        let attempt = |bits| {
            let prover = Prover { system: self, rough: &rough, bits };
            isolate_roots(&least.hull(&most), |piece| prover.shape(piece))
        };
        let locate = |bracket: Interval| {
            let found = rough.search_between(&[bracket.lower().to_f64(), bracket.upper().to_f64()])?;
            Ok((found.into_iter().next().ok_or_else(too_close)?, bracket))
        };
        attempt(32).or_else(|_| attempt(96))?.into_iter().map(locate).collect()
    }
}

struct Prover<'a> {
    system: &'a SingleLetter<Interval>,
    rough: &'a SingleLetter<f64>,
    /// The precision of the quadratures.
    bits: u32,
}

/// A tilt at which E K is meant to lie just beyond one end of a range of m.
struct Corner {
    tilt: Tilt<Interval>,
    /// The log-odds at that end.
    end: Interval,
    /// 1 for the upper end, and −1 for the lower.
    side: f64,
    /// What `f64` expects of ρ₁.
    forecast: f64,
}

impl Prover<'_> {
    /// What is certain of the imbalance of (20a) along the curve (20b), on a range of log-odds.
    fn shape(&self, piece: &Interval) -> Option<Shape> {
        let l = self.system.model.in_terms_of(&self.system.g(piece)).l;
        let (least_gamma, most_gamma) = (self.corner(piece, 1.0, l.lower())?, self.corner(piece, -1.0, l.upper())?);
        if self.has_sign(piece, &least_gamma, l.upper()) {
            Some(Shape::Positive)
        } else if self.has_sign(piece, &most_gamma, l.lower()) {
            Some(Shape::Negative)
        } else {
            self.is_monotone(piece, [least_gamma, most_gamma]).then_some(Shape::Monotone)
        }
    }

    /// Whether the imbalance has the sign of `corner.side`. It falls with ρ₁, whose extreme is at the same end and `other_l`.
    fn has_sign(&self, piece: &Interval, corner: &Corner, other_l: Interval) -> bool {
        let point = Point { log_odds: piece.clone(), gamma: corner.tilt.gamma.clone() };
        let suffices = |rho1: Interval| self.system.imbalance(&point, rho1) * corner.side > 0.0;
        // A forecast only saves work: it never decides for a sign.
        let promising = |corner: &Corner| suffices(Interval::of(corner.forecast));
        promising(corner)
            && self
                .corner(piece, corner.side, other_l)
                .filter(promising)
                .and_then(|other| self.confirm(&other))
                .is_some_and(suffices)
            && self.confirm(corner).is_some()
    }

    /// The slope along the curve is the Jacobian's determinant over its last entry, which is positive.
    fn is_monotone(&self, piece: &Interval, corners: [Corner; 2]) -> bool {
        let region = Point { log_odds: piece.clone(), gamma: corners[0].tilt.gamma.hull(&corners[1].tilt.gamma) };
        piece.width() < WIDEST_MONOTONE
            && with_precision(self.bits, || determinant(&self.system.jacobian(&region))).abs() > 0.0
            && corners.iter().all(|corner| self.confirm(corner).is_some())
    }

    fn corner(&self, piece: &Interval, side: f64, l: Interval) -> Option<Corner> {
        let end = if side > 0.0 { piece.upper() } else { piece.lower() };
        let margin = 0.5f64.powi(self.bits as i32 * 3 / 8);
        let rough = self.rough.tilt_to(end.to_f64() + side * margin, l.to_f64()).ok()?;
        let [forecast, _] = self.rough.rho1_and_log_odds(&rough);
        Some(Corner {
            tilt: Tilt { l, gamma: Interval::of(rough.gamma), smallness: rough.smallness },
            end,
            side,
            forecast,
        })
    }

    /// ρ₁ at the corner, if E K is certainly beyond its end.
    fn confirm(&self, corner: &Corner) -> Option<Interval> {
        let [rho1, log_odds] = with_precision(self.bits, || self.system.rho1_and_log_odds(&corner.tilt));
        ((log_odds - &corner.end) * corner.side > 0.0).then_some(rho1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forecast_alone_proves_no_sign() -> Result<()> {
        use crate::huleihel_merhav::{Model, curie_weiss::Source};
        let rough = SingleLetter::new(&Model::new(0.3, 10.0, 1.0)?, &Source::iid(&0.1)?)?;
        let system = rough.convert()?;
        let prover = Prover { system: &system, rough: &rough, bits: 32 };
        let piece = Interval::of(-4.0);
        let l = system.model.in_terms_of(&system.g(&piece)).l;
        std::assert_matches!(prover.shape(&piece), Some(Shape::Positive));
        let false_corner = Corner { forecast: 1e6, ..prover.corner(&piece, -1.0, l.clone()).unwrap() };
        assert!(!prover.has_sign(&piece, &false_corner, l));
        Ok(())
    }
}
