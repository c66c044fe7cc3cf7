//! Certified integrals for a discrete entry, by Gauss–Legendre panels that are as long as the zeros of its density allow.

use std::cell::LazyCell;
use std::f64::consts::TAU;

use itertools::Itertools;

use super::segment::{Integrand, Panel, Points, Segment};
use crate::numerics::ball::Ball;
use crate::numerics::fast_interval::FastInterval as Fast;
use crate::numerics::quadrature::PanelRule;
use crate::numerics::{Interval, Real};

/// The largest s²η² Var(X | t) at a height η above the real axis. The density there is at least 1/4 of its real value.
const MAX_PHASE_VARIANCE: f64 = 1.5;
/// The relative accuracy up to which a panel is summed in `f64`.
const MAX_FAST_NATS: f64 = 28.0;
/// The same for a [`Ball`].
const MAX_BALL_NATS: f64 = 62.0;
/// The accuracy that a caller in `f64` asks for. It takes the midpoint of the result, so that needs no more bits either.
const DOUBLE_NATS: f64 = 37.0;
/// The least logarithm of a tolerance that `f64` can serve, whose range ends near exp(−700).
const MIN_LN_TOLERANCE: f64 = -500.0;
/// A midpoint whose density is this far below the tolerance is negligible over any length of a segment.
const NEGLIGIBLE_NATS: f64 = 150.0;
/// The most panels that are tried on one segment.
const MAX_ATTEMPTS: usize = 100_000;

/// The values of X in each arithmetic that a panel may be summed in.
#[derive(Debug)]
pub(super) struct PointSets {
    pub fast: Points<Fast>,
    ball: Points<Ball>,
    precise: Points<Interval>,
}

impl PointSets {
    pub fn new(precise: Points<Interval>) -> Self {
        Self { fast: precise.convert(), ball: precise.convert(), precise }
    }
}

/// One integral, with its accuracy.
pub(super) struct Quadrature<'a> {
    points: &'a PointSets,
    snr: &'a Interval,
    fast_snr: Fast,
    integrand: Integrand,
    /// The logarithm of the error that each panel aims at.
    ln_tolerance: f64,
    nats: f64,
}

/// The sums of the panels so far, without the factor √(s/2π), and the sum of their error bounds with it.
struct Sums {
    precise: [Interval; 3],
    fast: [Fast; 3],
    /// In units of the tolerance.
    error: Fast,
}

impl<'a> Quadrature<'a> {
    /// The integral to an absolute error of about exp(`ln_unit` − `nats`).
    pub fn new(points: &'a PointSets, snr: &'a Interval, integrand: Integrand, ln_unit: f64, nats: f64) -> Self {
        let ln_tolerance = ln_unit.min(500.0) - nats - 2.0;
        Self { points, snr, fast_snr: Fast::from_interval(snr), integrand, ln_tolerance, nats }
    }

    pub fn integrate(&self) -> [Interval; 3] {
        let [precise, fast] = [(); 2].map(|()| [0.0; 3]);
        let mut sums = Sums { precise: precise.map(Interval::of), fast: fast.map(Fast::of), error: Fast::of(0.0) };
        if self.points.fast.gaps.is_empty() {
            return sums.precise;
        }
        let (signs, multiplicity) = if self.points.fast.is_symmetric { (&[1][..], 2.0) } else { (&[-1, 1][..], 1.0) };
        let mut segments = (0..self.points.fast.ln_weights.len()).cartesian_product(signs.iter().copied());
        let is_valid = self.fast_snr > 0.0 && self.fast_snr.is_finite();
        if !(is_valid && segments.all(|(anchor, sign)| self.add_segment(anchor, sign, &mut sums))) {
            return [(); 3].map(|()| Interval::whole_line());
        }
        let factor = (self.snr / Interval::pi() / 2.0).sqrt() * multiplicity;
        let tolerance = match self.ln_tolerance {
            MIN_LN_TOLERANCE.. => Fast::of(self.ln_tolerance).exp().to_interval(),
            _ => Interval::of(self.ln_tolerance).exp(),
        };
        let error = (sums.error * multiplicity).to_interval() * tolerance;
        std::array::from_fn(|index| ((&sums.precise[index] + sums.fast[index].to_interval()) * &factor).widened(&error))
    }

    /// The logarithm of the ratio of the integrand at a height η to the bound on the mass, without the factor exp(sη²/2).
    fn bound_ln_factor(&self, height: &Fast, distance: &Fast) -> Fast {
        let Integrand::Moments(order) = self.integrand else {
            let rarity = self.points.fast.ln_weights.iter().fold(Fast::of(0.0), |most, weight| most.max(&-weight));
            let factor = (height * 3.0 + distance + 2.0) * &self.fast_snr + rarity + 6.0;
            return (factor / &self.points.fast.decay_rate / 8.0).ln();
        };
        // ln 4, ln 16 and ln 1152, rounded up.
        Fast::of([1.39, 2.78, 7.05][order - 1])
    }

    /// Covers a segment with panels until the rest of it is negligible. It returns false if that takes too many.
    fn add_segment(&self, anchor: usize, sign: isize, sums: &mut Sums) -> bool {
        let (snr, s) = (&self.fast_snr, self.fast_snr.to_f64());
        let max_excess = (NEGLIGIBLE_NATS - self.ln_tolerance.min(0.0)) / s;
        let is_inward = self.points.fast.get_excess(anchor, sign).is_some_and(|excess| excess.to_f64() < max_excess);
        let segment = Segment::new(&self.points.fast, anchor, sign, is_inward);
        let ball_segment = LazyCell::new(|| Segment::new(&self.points.ball, anchor, sign, is_inward));
        let precise_segment = LazyCell::new(|| Segment::new(&self.points.precise, anchor, sign, is_inward));
        // The semi-minor axis of an ellipse over the half-length of its panel. A rounder one needs smaller rules,
        // and more panels.
        let aspect: f64 = match self.nats {
            ..30.0 => 0.75,
            ..200.0 => 1.375,
            _ => 4.0,
        };
        let (unit, semi_major) = (segment.unit.to_f64(), (Fast::of(aspect).square() + 1.0).sqrt());
        let max_length = 2.0 * ((self.nats / 2.0).max(6.0) / s).sqrt() / (aspect * unit);
        // The factor √(s/2π), rounded up.
        let ln_normalizer = snr.ln() * 0.5 - (TAU.ln() / 2.0 - 1e-9);
        // The entropy between the two nearest values does not shrink with their distance, as the mass does.
        let is_entropy = self.integrand == Integrand::Entropy;
        let ln_excess = if is_entropy { -(8.0 * self.points.fast.decay_rate.to_f64()).ln() } else { 0.0 };
        let (mut start, mut is_rest_checked) = (0.0, false);
        let mut length = if is_inward { 2.4 / (aspect * snr.get_upper() * unit * unit) } else { max_length };
        for _ in 0..MAX_ATTEMPTS {
            if !std::mem::replace(&mut is_rest_checked, true) {
                let ln_rest = self.bound_ln_rest(&segment, start, &ln_normalizer) - self.ln_tolerance;
                if ln_rest < 0.0 {
                    sums.error = ln_rest.exp() + &sums.error;
                    return true;
                }
            }
            length = length.min(max_length);
            let end = if segment.is_bounded { (start + length).min(1.0) } else { start + length };
            let panel = Panel { start, end, reference: segment.find_reference(s, start.midpoint(end)) };
            let half_length = (Fast::of(end) - start) * &segment.unit * 0.5;
            let centre = (Fast::of(end) + start) * &segment.unit * 0.5;
            let (height, reach) = (&half_length * aspect, &half_length * &semi_major);
            let ends = [&centre - &reach, centre + reach];
            let phase_variance = (snr * &height).square() * segment.bound_variance(panel.reference, snr, &ends);
            if phase_variance.get_upper() > MAX_PHASE_VARIANCE {
                length = (end - start) * 0.55;
                continue;
            }
            let ln_size = segment.bound_ln_mass(panel.reference, snr, &ends) + half_length.ln() + &ln_normalizer;
            let ln_bound = self.bound_ln_factor(&height, &ends[1]) + height.square() * snr * 0.5 + &ln_size;
            let rule = PanelRule::new(aspect, &ln_bound, self.ln_tolerance);
            sums.error = (&rule.ln_error - self.ln_tolerance).exp() + &sums.error;
            let is_in_range = self.ln_tolerance >= MIN_LN_TOLERANCE && self.nats < 200.0;
            let panel_nats = ln_size.get_upper() + ln_excess - self.ln_tolerance;
            if is_in_range && (self.nats <= DOUBLE_NATS || panel_nats <= MAX_FAST_NATS) {
                let sum = segment.sum_panel(panel, snr, self.integrand, &rule.get_fast_nodes());
                sums.fast = std::array::from_fn(|index| &sums.fast[index] + &sum[index]);
            } else {
                let sum_in_balls = || {
                    let snr = Ball::from_interval(self.snr);
                    let sum = ball_segment.sum_panel(panel, &snr, self.integrand, &rule.get_ball_nodes());
                    sum.iter().all(Ball::is_finite).then(|| sum.each_ref().map(Ball::to_interval))
                };
                let sum = (is_in_range && panel_nats <= MAX_BALL_NATS).then(sum_in_balls).flatten();
                let sum = sum
                    .unwrap_or_else(|| precise_segment.sum_panel(panel, self.snr, self.integrand, &rule.get_nodes()));
                sums.precise = std::array::from_fn(|index| &sums.precise[index] + &sum[index]);
            }
            if segment.is_bounded && end == 1.0 {
                return true;
            }
            (start, length, is_rest_checked) = (end, (end - start) * 2.5, false);
        }
        false
    }

    /// An upper bound on the logarithm of the integral from `start` to the end of the segment.
    fn bound_ln_rest(&self, segment: &Segment<Fast>, start: f64, ln_normalizer: &Fast) -> Fast {
        let (snr, from) = (&self.fast_snr, &segment.unit * start);
        let reference = segment.find_reference(snr.to_f64(), start);
        let (to, ln_width) = match segment.is_bounded {
            true => (segment.unit.clone(), (&segment.unit - &from).abs().ln() + ln_normalizer),
            // Beyond all values each density falls at least as fast as a half-normal one.
            false => (from.clone(), Fast::of(0.0)),
        };
        let ln_factor = self.bound_ln_factor(&Fast::of(0.0), &(&to + snr.sqrt().recip()));
        segment.bound_ln_mass(reference, snr, &[from, to]) + ln_width + ln_factor
    }
}
