//! Every solution of R(s) = rate, and every turning point of R. With intervals, each search proves that there is no other.

use itertools::Itertools;

use super::Ensemble;
use super::curve::{RateCurve, Root};
use crate::error::{Error, Result};
use crate::numerics::roots::{Shape, find_root, isolate_roots, midpoint, newton_root, too_close};
use crate::numerics::{Interval, Real, with_precision};
use crate::prior::ScalarChannel;

/// The precisions at which a search is tried.
const SEARCH_BITS: [u32; 2] = [32, 160];
/// On a wider piece of ln s, the mean value theorem is not worth its integral.
const MAX_CENTRED_WIDTH: f64 = 0.25;
/// On a wider piece, four digits at the centre are enough.
const MIN_COARSE_WIDTH: f64 = 0.01;
/// Without noise, the search for an s beyond which nothing happens ends here.
const MAX_SNR: f64 = 1e250;

/// A root in s, before it is polished.
#[derive(Clone)]
pub(super) struct Crossing {
    pub estimate: f64,
    /// An enclosure that holds no other root, if the search was certified.
    pub bracket: Option<Interval>,
}

impl Crossing {
    /// Refines a bracket of ln s. Next to another root `f64` may see no change of sign, but
    /// the bracket is then narrow.
    fn from_bracket(logarithm: &Interval, estimate: impl Fn(f64, f64) -> Result<f64>) -> Self {
        let ([from, to], bracket) = ([logarithm.lower(), logarithm.upper()].map(|end| end.to_f64()), logarithm.exp());
        Self { estimate: estimate(from, to).unwrap_or_else(|_| bracket.to_f64()), bracket: Some(bracket) }
    }

    fn from_estimate(estimate: f64) -> Self {
        Self { estimate, bracket: None }
    }

    pub fn require_inside(&self, snr: &impl Real) -> Result<()> {
        self.bracket.as_ref().is_none_or(|bracket| bracket.contains(&snr.to_interval())).ok_or_else(too_close)
    }
}

fn search<R>(attempt: impl Fn() -> Result<R>) -> Result<R> {
    with_precision(SEARCH_BITS[0], &attempt).or_else(|_| with_precision(SEARCH_BITS[1], &attempt))
}

/// A bracket of ln s for each root of `f` between two values of s. A piece above `max_slope_width` is tried for its sign only.
fn isolate(
    [first, last]: [Interval; 2],
    max_slope_width: f64,
    f: impl Fn(&Interval) -> Interval,
    slope: impl Fn(&Interval) -> Interval,
) -> Result<Vec<Interval>> {
    let find_shape = |piece: &Interval| {
        let (snr, width) = (piece.exp(), piece.width().to_f64());
        Shape::of_sign(&f(&snr)).or_else(|| {
            let slope = (width < max_slope_width).then(|| slope(&snr) * &snr)?;
            if slope.abs() > 0.0 {
                return Some(Shape::Monotone);
            }
            // As an interval, the centre shares its integral with the pieces that end there, and keeps fewer digits.
            let (centre, margin) = (midpoint(piece), Interval::of(if width > MIN_COARSE_WIDTH { 1e-6 } else { 0.0 }));
            let value = (width < MAX_CENTRED_WIDTH).then(|| f(&centre.widened(&margin).exp()))?;
            Shape::of_sign(&(value + slope * (piece - centre)))
        })
    };
    isolate_roots(&first.hull(&last).ln(), find_shape)
}

impl<T: Real, E: Ensemble> RateCurve<T, E> {
    /// The turning points from the known shape of the curve, where there is one and no certificate is asked for.
    pub fn estimate_turning_points(&self) -> Option<Result<Vec<f64>>> {
        let is_allowed = !T::ENCLOSES && self.ensemble.is_additive();
        is_allowed.then(|| self.channel.convert::<f64>().estimate_turning_points(self.noise.to_f64()))?
    }

    /// Every solution up to `last_snr`, in increasing order. With noise there is none beyond 2Rβ, the default.
    pub fn find_crossings(&self, rate: &T, last_snr: Option<f64>) -> Result<Vec<Crossing>> {
        let (rough, rough_rate) = (self.convert::<f64>(), rate.to_f64());
        if let Some(turns) = last_snr.is_none().then(|| self.estimate_turning_points()).flatten() {
            let estimates = rough.estimate_solutions(rough_rate, &turns?)?;
            return Ok(estimates.into_iter().flatten().map(Crossing::from_estimate).collect());
        }
        let (curve, rate) = (self.convert::<Interval>(), rate.to_interval());
        let brackets = search(|| {
            let [first, last] = curve.bound_solutions(&rate);
            let range = [first, last_snr.map_or(last, Interval::of)];
            isolate(
                range,
                curve.channel.get_max_slope_width(),
                |snr| curve.compute_rate(snr) - &rate,
                |snr| curve.compute_slope(snr),
            )
        })?;
        let refine =
            |bracket| Crossing::from_bracket(bracket, |from, to| rough.estimate_solution(rough_rate, from, to));
        Ok(brackets.iter().map(refine).collect())
    }

    /// Every turning point up to `last_snr`, in increasing order, starting with a peak. With noise the default finds all.
    pub fn find_turning_points(&self, last_snr: Option<f64>) -> Result<Vec<Crossing>> {
        if let Some(turns) = self.estimate_turning_points() {
            return Ok(turns?.into_iter().map(Crossing::from_estimate).collect());
        }
        let (rough, curve) = (self.convert::<f64>(), self.convert::<Interval>());
        let first = Interval::of(ScalarChannel::<T>::RISING_SNR);
        let last = last_snr.map_or_else(|| curve.noise.recip() * self.ensemble.get_max_noise_load(), Interval::of);
        if last < first {
            return Ok(Vec::new());
        }
        let range = [first, last];
        let brackets = search(|| {
            isolate(range.clone(), f64::INFINITY, |snr| curve.compute_slope(snr), |snr| curve.compute_curvature(snr))
        })?;
        let estimate =
            |from, to| find_root(|ln_snr: &f64| rough.compute_slope(&ln_snr.exp()), &from, &to).map(f64::exp);
        Ok(brackets.iter().map(|bracket| Crossing::from_bracket(bracket, estimate)).collect())
    }

    /// The solution, to the working precision.
    pub fn polish_solution(&self, rate: &T, crossing: &Crossing) -> Result<Root<T>> {
        let root = self.solve_near(rate, crossing.estimate)?;
        crossing.require_inside(&root.snr).map(|()| root)
    }

    /// The turning point, to the working precision.
    pub fn polish_turning_point(&self, turn: &Crossing) -> Result<T> {
        let snr = newton_root(|snr| Ok(self.compute_slope(snr)), |snr| Ok(self.compute_curvature(snr)), turn.estimate)?;
        turn.require_inside(&snr).map(|()| snr)
    }

    /// Bounds on every solution, since the error lies between 0 and the variance. The factors of 2 keep them off the ends.
    fn bound_solutions(&self, rate: &T) -> [T; 2] {
        let variance = Some(self.channel.get_variance()).filter(|variance| *variance > 0.0).unwrap_or(T::of(1.0));
        [rate.clone() / (variance + &self.noise) / 2.0, rate.clone() * 2.0 / &self.noise]
    }

    /// The first result of `decide`, for growing s and the bounds on the excess load beyond that s.
    pub fn search_tail<R>(&self, mut decide: impl FnMut(f64, [Interval; 2]) -> Option<R>) -> Result<R> {
        let channel = self.channel.convert::<Interval>();
        let mut snrs = std::iter::successors(Some(8.0), |snr| Some(snr * 4.0)).take_while(|&snr| snr < MAX_SNR);
        let result =
            snrs.find_map(|snr| decide(snr, with_precision(64, || channel.bound_excess_load(&Interval::of(snr)))));
        result.ok_or_else(|| Error::not_converged("the rate is too close to p to be told apart from it without noise"))
    }
}

impl<E: Ensemble> RateCurve<f64, E> {
    /// The solution on each monotone branch between the `turns`, where it has one. The curve must have noise.
    pub fn estimate_solutions(&self, rate: f64, turns: &[f64]) -> Result<Vec<Option<f64>>> {
        let [least, most] = self.bound_solutions(&rate);
        let to_cut = |&turn: &f64| {
            let is_below = turn <= least || (turn < most && self.compute_rate(&turn) < rate);
            (turn.clamp(least, most).ln(), is_below)
        };
        let cuts = [(least.ln(), true)].into_iter().chain(turns.iter().map(to_cut)).chain([(most.ln(), false)]);
        let solve = |((from, is_below), (to, is_still_below))| {
            (is_below != is_still_below).then(|| self.estimate_solution(rate, from, to)).transpose()
        };
        cuts.tuple_windows().map(solve).collect()
    }

    /// An s with R(s) = `rate`, whose logarithm lies between `from` and `to`.
    fn estimate_solution(&self, rate: f64, from: f64, to: f64) -> Result<f64> {
        let excess = |ln_snr: &f64| (self.compute_rate(&ln_snr.exp()) / rate).max(f64::MIN_POSITIVE).ln();
        let failed = |_| Error::not_converged("the rate is too close to one at which two solutions merge");
        find_root(excess, &from, &to).map(f64::exp).map_err(failed)
    }
}
