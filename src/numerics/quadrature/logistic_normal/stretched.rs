//! The trapezoid rule with even steps in t, where u = 3 sinh(t² − v₀) and 3 sinh v₀ = γ.

use std::f64::consts::TAU;

use super::{LogOdds, gaussian_sequence, normal_sum};
use crate::numerics::{Interval, Real, with_precision};

/// The largest |Im t²| in the rectangle of the error bound. Its cosine exceeds 0.3.
const ANGLE: f64 = 1.25;

/// A rule whose nodes grow in number only with the logarithms of the gain and the threshold.
///
/// It is planned in `f64`, and its error is then bounded in intervals. So a poor plan widens a result but cannot break it.
pub(super) struct StretchedRule<'a, T> {
    pub law: &'a LogOdds<T>,
    pub bound: f64,
    /// δ, the half-height of the rectangle.
    pub depth: f64,
    /// Beyond this |u|, a logistic is 0 or 1 to the accuracy wanted.
    pub saturation: f64,
    pub step: f64,
    pub nodes: f64,
}

impl<'a, T: Real> StretchedRule<'a, T> {
    /// A rule whose error is about exp(−`nats`).
    pub fn new(law: &'a LogOdds<T>, bound: f64, nats: f64) -> Self {
        let map = Substitution::<f64>::new(law);
        // The envelope grows slowly with the rectangle, so two passes settle both.
        let target = (0..2).fold(nats, |guess, _| nats + map.envelope(bound, map.rectangle(guess).1).ln() + 3.0);
        let (depth, reach) = map.rectangle(target);
        let nodes = (reach * (target + map.swell(depth)) / (TAU * depth)).ceil();
        Self { law, bound, depth, saturation: target, step: reach / nodes, nodes }
    }

    pub fn mean<const N: usize>(&self, f: impl Fn(&T, T) -> [T; N]) -> [T; N] {
        let map = Substitution::<T>::new(self.law);
        let [least, most] = [-self.saturation, self.saturation].map(|u| T::of(u).exp());
        let odds = |u: T| match u {
            u if u < -self.saturation => least.hull(&T::of(0.0)),
            u if u > self.saturation => most.hull(&T::of(f64::INFINITY)),
            u => u.exp(),
        };
        let powers = gaussian_sequence(T::of(self.step).square(), T::of(0.0));
        let terms = (0u32..).zip(powers).map(|(node, power)| {
            let t = T::of(self.step) * (f64::from(node) + 0.5);
            let growth = if power > 1.25 { power - 1.0 } else { t.square().exp_m1() };
            let Image { z_squared, u, stretch } = map.at_growth(growth);
            let jacobian = t * stretch / &map.gain / z_squared.sqrt();
            ((z_squared.clone() / -2.0).exp() * jacobian, f(&z_squared, odds(u)))
        });
        let error = if T::ENCLOSES { T::from_interval(&with_precision(64, || self.error())) } else { T::of(0.0) };
        normal_sum(terms, self.nodes, self.step, error)
    }

    /// A bound on the error, or the whole line if the rectangle does not meet the conditions of that bound.
    pub fn error(&self) -> Interval {
        let (map, depth) = (Substitution::<Interval>::new(self.law), Interval::of(self.depth));
        let reach = Interval::of(self.step) * self.nodes;
        let on_axis = map.at(&(reach.square() - depth.square())).z_squared;
        let on_sides = on_axis.min(&((&on_axis * 3.0 + &map.threshold / &map.gain * 7.0) / 10.0));
        if !(on_sides >= 9.0 && &reach * &depth * 2.0 <= ANGLE && depth <= reach) {
            return Interval::whole_line();
        }
        let aliasing = map.swell(depth.clone()).exp() * 2.0 / (Interval::pi() * 2.0 * depth / self.step).exp_m1();
        map.envelope(self.bound, reach) * (aliasing + (on_sides / -2.0).exp())
    }
}

struct Substitution<T> {
    gain: T,
    threshold: T,
    /// exp(−v₀).
    start: T,
}

/// What the substitution makes of a real t², with v = t² − v₀.
struct Image<T> {
    z_squared: T,
    u: T,
    /// 3 cosh v.
    stretch: T,
}

impl<T: Real> Substitution<T> {
    fn new(law: &LogOdds<impl Real>) -> Self {
        let [gain, threshold] = [&law.gain, &law.threshold].map(|value| T::from_interval(&value.to_interval()));
        let hypotenuse = (threshold.square() + 9.0).sqrt();
        let start =
            if threshold < 0.0 { (hypotenuse - &threshold) / 3.0 } else { T::of(3.0) / (hypotenuse + &threshold) };
        Self { gain, threshold, start }
    }

    fn at(&self, t_squared: &T) -> Image<T> {
        self.at_growth(t_squared.exp_m1())
    }

    /// The same from exp(t²) − 1.
    fn at_growth(&self, growth: T) -> Image<T> {
        let up = (growth.clone() + 1.0) * &self.start;
        let down = up.recip();
        Image {
            z_squared: growth * (down.clone() + &self.start) * 1.5 / &self.gain,
            u: (up.clone() - &down) * 1.5,
            stretch: (up + down) * 1.5,
        }
    }

    /// The factor before both exponentials of the error bound, for a rectangle of half-length `reach`.
    fn envelope(&self, bound: f64, reach: T) -> T {
        // The square of the depth is at most ANGLE/2, which is below 1.
        let largest_u = self.at(&T::of(-1.0)).stretch.max(&self.at(&reach.square()).stretch);
        (largest_u.clone() * 2.0 / &self.gain + 1.0).square() * (reach * largest_u / self.gain.sqrt() + 1.0) * bound
    }

    /// The most that −Re z²/2 reaches in a rectangle of half-height `depth`.
    fn swell(&self, depth: T) -> T {
        self.at(&-depth.square()).z_squared.min(&(self.threshold.clone() / &self.gain)) / -2.0
    }
}

impl Substitution<f64> {
    /// The half-height and half-length of a rectangle on whose sides the normal density is below exp(−`nats`).
    fn rectangle(&self, nats: f64) -> (f64, f64) {
        let (gamma, needed) = (self.threshold, 2.0 * nats * self.gain);
        let (rise, scale) = (needed.max((needed - 0.7 * gamma) / 0.3), gamma.hypot(3.0));
        let span = if rise < 1e-6 * scale { rise / scale } else { ((rise - gamma) / 3.0).asinh() - self.start.ln() };
        let depth_squared = (span / 4.0).min(0.3 / span);
        (depth_squared.sqrt(), (span + depth_squared).sqrt())
    }
}
