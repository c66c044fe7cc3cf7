//! The limit of Theorem 2, followed on both sides of its threshold.

use itertools::Itertools;

use super::{Block, compute_gain_power_law, compute_threshold_means, gain_ceiling, gain_floor};
use crate::claim::{Check, Point, Term, Value};
use crate::error::Result;
use crate::estimators::Alphabet;
use crate::expression::{Formula, variables};
use crate::numerics::{Integer, Interval, Rational, Real, exact, power_of_two};
use crate::takeuchi::divergence::read_exponents;
use crate::takeuchi::{Channel, square_error};

/// log₂ N along every sequence.
const LOG_LENGTHS: [u32; 4] = [100, 300, 2000, 10_000];

/// Channels with ln k/ln N → γ and their sizes as text. k is 2^⌊γ log₂ N⌋ times `cofactor` of log₂ N, so k → ∞.
fn read_channels<T: Real>(point: &Point, cofactor: fn(u32) -> u32) -> Result<Vec<(String, Channel<T>)>> {
    let read = |bits: u32| {
        let k = power_of_two((point.get::<Rational>("gamma")? * bits).to_f64() as u32) * cofactor(bits);
        let channel = Channel::new(power_of_two(bits), k, point.get("alphabet")?, point.get("sigma2")?)?;
        Ok((format!("$N = 2^{{{bits}}}$"), channel))
    };
    LOG_LENGTHS.into_iter().map(read).try_collect()
}

/// An odd factor that grows without bound, so that N/k is not whole.
fn odd(bits: u32) -> u32 {
    bits.ilog2() | 1
}

/// A power of two that grows without bound, so that N/k is whole.
fn even(bits: u32) -> u32 {
    bits.isqrt().next_power_of_two()
}

/// The gain is squeezed below the power law along the sequence, and no faster power of N/k would bound it.
pub(super) fn check_gain_bounds(check: &mut Check, point: &Point) -> Result<()> {
    let exponents = read_exponents::<Interval>(point)?;
    for (size, channel) in read_channels::<Interval>(point, odd)? {
        let (ceiling, log_ratio) = (gain_ceiling(&channel)?, channel.log_ratio());
        check
            .at(size)
            .at_most(r"the gain of a threshold estimator $\le$ the ceiling", gain_floor(&channel), &ceiling)
            .control("an exponent 2% larger", &ceiling * (exponents.critical() * &log_ratio / -50.0).exp());
        let power_law = compute_gain_power_law(&exponents, &log_ratio);
        check.at_most(r"the ceiling $\le$ the power law", ceiling, &power_law).control("0.49 of it", power_law * 0.49);
    }
    Ok(())
}

/// The mean over the alphabet of u² where u² > 2σ², and of u²/2 where u² = 2σ².
fn limiting_gain(alphabet: &Alphabet, sigma2: &Rational) -> Rational {
    let gain = |u: &Rational| {
        let power = u.clone().square();
        let halves = (power.clone() / 2u32).cmp(sigma2) as i32 + 1;
        power * halves / 2u32
    };
    alphabet.points().iter().map(gain).sum::<Rational>() / Integer::from(alphabet.size())
}

pub(super) fn check_low_noise(check: &mut Check, point: &Point) -> Result<()> {
    let (alphabet, [log_ratio]) = (point.get::<Alphabet>("alphabet")?, variables(["L in [1, ∞)"])?);
    let [correlation, alarms] = compute_threshold_means(&alphabet, &point.get::<Formula>("sigma2")?, &log_ratio);
    let limit = Value::certify_limit(&log_ratio, correlation.square() / alarms);
    let best = limiting_gain(&alphabet, &point.get("sigma2")?);
    check
        .above("the limit of a threshold estimator's gain > 0", limit.clone(), 0)
        .control("the best gain for 0", &best);
    check.at_most_or_tied("that limit ≤ the best one", limit, &best).control("5% smaller", best * exact("0.95"));
    Ok(())
}

pub(super) fn check_least_error(check: &mut Check, point: &Point) -> Result<()> {
    let (alphabet, sigma2): (Alphabet, Rational) = (point.get("alphabet")?, point.get("sigma2")?);
    let [limit, early, late] = ["1", "0.9", "1.1"].map(|factor| limiting_gain(&alphabet, &(exact(factor) * &sigma2)));
    let (mut revealed, mut separable) = (Vec::new(), Vec::new());
    for (size, channel) in read_channels::<f64>(point, even)? {
        // The order of the error at the threshold itself, where it is largest.
        let rate = channel.log_ratio().sqrt().recip();
        let block = Block::new(&alphabet, channel.ratio().numer(), channel.noise_variance().recip());
        revealed.push(Term::new(&size, block.gain, rate));
        separable.push(Term::new(size, f64::exact(alphabet.power()) - square_error::separable(&channel)?, rate));
    }
    for (step, terms) in
        [("the gain with the blocks revealed → limit", revealed), ("the separable gain → limit", separable)]
    {
        check.tends_to(step, terms, &limit).control("σ² 10% lower", &early).control("σ² 10% higher", &late);
    }
    Ok(())
}
