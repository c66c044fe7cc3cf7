//! The rates at which the error of message passing and the MMSE jump.

use itertools::Itertools;

use super::crossing::Crossing;
use super::curve::{RateCurve, Root};
use super::{Ensemble, Replica};
use crate::error::{Error, Result};
use crate::numerics::roots::{find_root, newton_root, too_close};
use crate::numerics::{Interval, Real, with_precision};
use crate::prior::ScalarChannel;

/// The rate above which the replica equation has one solution, so that message passing is optimal. It is the last rate at
/// which the error of message passing jumps, and `None` if that never jumps.
///
/// `beta` may be infinite. With intervals, the result includes a proof that no jump was missed.
///
/// ```
/// use sparse_limits::prior::{BernoulliAlphabet, Prior};
/// use sparse_limits::theory::{MatrixLaw, find_amp_threshold};
///
/// let signs = BernoulliAlphabet::new(1, "1,-1".parse()?)?.build_channel()?;
/// let rate = find_amp_threshold(signs, MatrixLaw::Gaussian, &f64::INFINITY)?;
/// assert!(rate.is_some_and(|rate| (rate - 0.479_515_97).abs() < 1e-8));
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn find_amp_threshold<T: Real>(channel: ScalarChannel<T>, ensemble: impl Ensemble, beta: &T) -> Result<Option<T>> {
    let curve = RateCurve::new(channel, ensemble, beta)?;
    if curve.channel.get_variance() == 0.0 {
        return Ok(None);
    }
    let is_searched = curve.is_noiseless() && curve.estimate_turning_points().is_none();
    let turns = curve.find_turning_points(is_searched.then(|| bound_highest_peak(&curve)).transpose()?)?;
    let peaks = turns.iter().step_by(2).map(|peak| Ok(curve.compute_rate(&curve.polish_turning_point(peak)?)));
    // Without noise the curve also approaches the dimension.
    let limit = curve.is_noiseless().then(|| Ok(curve.channel.get_dimension()));
    peaks.chain(limit).process_results(|rates| rates.reduce(|highest, rate| highest.max(&rate)))
}

/// An s beyond which a noiseless curve stays below an earlier value, or below its limit.
fn bound_highest_peak<T: Real>(curve: &RateCurve<T, impl Ensemble>) -> Result<f64> {
    let (channel, mut highest_excess) = (curve.channel.convert::<Interval>(), Interval::of(0.0));
    curve.search_tail(|snr, [_, upper]| {
        let load = with_precision(64, || channel.compute_load(&Interval::of(snr)));
        highest_excess = highest_excess.max(&(load - channel.get_dimension()).lower());
        (upper <= highest_excess).then_some(snr)
    })
}

/// The last rate at which the MMSE jumps, for the same parameters as [`find_amp_threshold`].
///
/// Without noise it is the information dimension: p for Gaussian entries, and 0 for an alphabet.
pub fn find_information_threshold<T: Real>(
    channel: ScalarChannel<T>,
    ensemble: impl Ensemble,
    beta: &T,
) -> Result<Option<T>> {
    let curve = RateCurve::new(channel, ensemble, beta)?;
    if curve.channel.get_variance() == 0.0 {
        return Ok(None);
    } else if curve.is_noiseless() {
        return Ok(Some(curve.channel.get_dimension()));
    }
    let turns = curve.find_turning_points(None)?;
    if turns.is_empty() {
        return Ok(None);
    }
    let (estimate, tied) = estimate_tie(&curve.convert(), &turns.iter().map(|turn| turn.estimate).collect_vec())?;
    let solve = |rate: &T| {
        Ok([solve_on_branch(&curve, &turns, rate, tied[0])?, solve_on_branch(&curve, &turns, rate, tied[1])?])
    };
    let compute_gap = |rate: &T| {
        let [rival, last] = solve(rate)?.map(|root| curve.compute_potential(rate, &root));
        Ok(last - rival)
    };
    let compute_slope = |rate: &T| {
        let [rival, last] =
            solve(rate)?.map(|root| curve.ensemble.differentiate_integral(rate, &(root.snr * &curve.noise)));
        Ok((last - rival) / 2.0)
    };
    let rate = newton_root(compute_gap, compute_slope, estimate)?;
    if T::ENCLOSES && turns.len() > 2 {
        let roots = solve(&rate)?;
        let contenders = Replica::from_curve(curve, rate.clone()).list_contenders()?;
        let is_inside = |(crossing, root): (&Crossing, &Root<T>)| crossing.require_inside(&root.snr).is_ok();
        let is_optimal = contenders.len() == 2 && contenders.iter().zip(&roots).all(is_inside);
        is_optimal.ok_or_else(|| Error::not_converged("more than two solutions have nearly equal potentials"))?;
    }
    Ok(Some(rate))
}

/// A solution in `f64`, and the number of turning points before it.
#[derive(Clone, Copy)]
struct Branch {
    index: usize,
    snr: f64,
}

/// The rate at which the last branch ties with the best of the others, and those two.
fn estimate_tie(curve: &RateCurve<f64, impl Ensemble>, turns: &[f64]) -> Result<(f64, [Branch; 2])> {
    let compare = |rate: f64| {
        let solutions = curve.estimate_solutions(rate, turns)?;
        let stable =
            solutions.into_iter().enumerate().step_by(2).filter_map(|(index, snr)| Some(Branch { index, snr: snr? }));
        let mut stable =
            stable.map(|branch| (branch, curve.compute_potential(&rate, &curve.evaluate_at(branch.snr)))).collect_vec();
        let last = stable.pop().filter(|(branch, _)| branch.index == turns.len());
        match stable.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).zip(last) {
            Some(((rival, rival_potential), (last, potential))) => Ok((potential - rival_potential, [rival, last])),
            None => Err(Error::not_converged("β is too close to the value at which the transition appears")),
        }
    };
    let rates = turns.iter().map(|turn| curve.compute_rate(turn)).collect_vec();
    let (least, most) = (rates[rates.len() - 1], rates.iter().copied().fold(0.0, f64::max));
    let margin = (most - least).min(least) * 1e-4;
    let rate =
        find_root(|&rate: &f64| compare(rate).map_or(f64::NAN, |(gap, _)| gap), &(least + margin), &(most - margin))?;
    Ok((rate, compare(rate)?.1))
}

/// The solution near that of `branch`. With intervals it is proved to lie on that branch.
fn solve_on_branch<T: Real>(
    curve: &RateCurve<T, impl Ensemble>,
    turns: &[Crossing],
    rate: &T,
    branch: Branch,
) -> Result<Root<T>> {
    let root = curve.solve_near(rate, branch.snr)?;
    if !T::ENCLOSES {
        return Ok(root);
    }
    // Each bracket holds one turning point, so a rising point between their outer ends is on the branch.
    let (snr, get_bracket) = (root.snr.to_interval(), |index: usize| turns.get(index)?.bracket.as_ref());
    let is_between = branch.index.checked_sub(1).and_then(get_bracket).is_none_or(|before| snr > before.lower())
        && get_bracket(branch.index).is_none_or(|after| snr < after.upper());
    let is_rising = |bits| with_precision(bits, || curve.compute_slope(&root.snr) > 0.0);
    (is_between && (is_rising(32) || is_rising(T::precision()))).then_some(root).ok_or_else(too_close)
}
