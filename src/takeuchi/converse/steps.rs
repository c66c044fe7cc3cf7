//! The inequalities in our proof of Theorem 2, one by one.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::index;

use super::{Block, best_shift, compute_gain_power_law, gain_ceiling, gain_floor};
use crate::claim::{Check, Point};
use crate::error::Result;
use crate::estimators::{Awgn, Posterior};
use crate::numerics::quadrature::integrate;
use crate::numerics::random::{Stream, normals};
use crate::numerics::statistics::Mean;
use crate::numerics::{Integer, Rational, Real, binomial, dot};
use crate::takeuchi::Channel;
use crate::takeuchi::cases::{block_lengths, read_channel, sizes};
use crate::takeuchi::divergence::{Exponents, block_divergence, block_divergence_ceiling, block_length};

/// The means of `measure`, a function of y and its exact posterior, over observations of a short channel.
pub(in crate::takeuchi) fn observe<const COUNT: usize>(
    check: &mut Check,
    channel: &Channel<f64>,
    measure: impl Fn(&[f64], &Posterior) -> [f64; COUNT],
) -> Result<[Mean; COUNT]> {
    let ((n, k), points) = (sizes(channel), channel.alphabet().values());
    let variance = channel.noise_variance();
    let awgn = Awgn::new(k, channel.alphabet(), variance)?;
    let trial = |stream: &mut Stream| {
        let mut y = normals(stream, n, variance);
        index::sample(stream, n, k).into_iter().for_each(|i| y[i] += points[stream.random_range(..points.len())]);
        awgn.posterior(&y).map_or([f64::NAN; COUNT], |posterior| measure(&y, &posterior))
    };
    Ok(check.sample(check.effort(6000, 200_000), trial))
}

/// The gain and the divergence from pure noise, both divided by k, from the exact posterior.
fn sampled(check: &mut Check, channel: &Channel<f64>) -> Result<[Mean; 2]> {
    let k = channel.k().to_f64();
    observe(check, channel, |_, Posterior { estimate, ln_likelihood_ratio }| {
        [dot(&estimate.mean, &estimate.mean) / k, ln_likelihood_ratio / k]
    })
}

/// The mean of `value` over the k blocks.
fn block_mean(channel: &Channel<f64>, value: fn(Block) -> f64) -> f64 {
    let (length, longer) = channel.n().clone().div_rem(channel.k().clone());
    let share = f64::exact((longer, channel.k()));
    let of = |length: Integer| value(Block::new(channel.alphabet(), &length, channel.noise_variance().recip()));
    (1.0 - share) * of(length.clone()) + share * of(length + 1)
}

/// The channel at the inverse noise variance `snr`.
fn at_snr(channel: &Channel<f64>, snr: f64) -> Result<Channel<f64>> {
    Channel::new(channel.n(), channel.k(), channel.alphabet().clone(), channel.log_ratio() / snr)
}

pub(super) fn check_quadrature(check: &mut Check, point: &Point) -> Result<()> {
    let channel = read_channel::<f64>(point)?;
    let exact = Block::new(channel.alphabet(), channel.n(), channel.noise_variance().recip());
    let [gain, divergence] = sampled(check, &channel)?;
    check.equal("E‖E[x|y]‖² = G", gain, exact.gain).control("2% larger", exact.gain * 1.02);
    check.equal("E ln(p/p₀) = D₁", divergence, exact.divergence).control("15% larger", exact.divergence * 1.15);
    Ok(())
}

pub(super) fn check_partition(check: &mut Check, point: &Point) -> Result<()> {
    const MAX_ENUMERATED_LENGTH: usize = 7;
    let [n, k]: [usize; 2] = point.get_all(["N", "k"])?;
    if n > MAX_ENUMERATED_LENGTH {
        return Ok(());
    }
    let supports = |order: Vec<usize>| {
        let mut rest = order.into_iter();
        let blocks = block_lengths((n, k)).map(|length| rest.by_ref().take(length).collect_vec()).collect_vec();
        blocks.into_iter().multi_cartesian_product().map(|support| support.iter().map(|i| 1 << i).sum::<u32>())
    };
    let counts = (0..n).permutations(n).flat_map(supports).counts();
    let likeliest = Rational::from((counts.values().copied().max().unwrap_or(0), counts.values().sum::<usize>()));
    check
        .equal(
            "the largest probability of a support = 1/C(N, k)",
            likeliest,
            Rational::from(binomial(n, k as u32)).recip(),
        )
        .control("as for fixed blocks", Rational::from((1, block_lengths((n, k)).product::<usize>())));
    Ok(())
}

pub(super) fn check_block_gains(check: &mut Check, point: &Point) -> Result<()> {
    let channel = read_channel::<f64>(point)?;
    let ([gain, _], blocks) = (sampled(check, &channel)?, block_mean(&channel, |block| block.gain));
    check.at_most("gain ≤ the mean of G over the blocks", gain, blocks).control("15% smaller", blocks * 0.85);
    Ok(())
}

pub(super) fn check_gain_integral(check: &mut Check, point: &Point) -> Result<()> {
    let (channel, shift) = (read_channel::<f64>(point)?, point.get::<f64>("Delta")?);
    if *channel.k() > 1 {
        return Ok(());
    }
    let (snr, block) = (channel.noise_variance().recip(), |snr| Block::new(channel.alphabet(), channel.n(), snr));
    let (here, there) = (block(snr), block(snr + shift));
    let (area, growth) =
        (integrate(|&snr| block(snr).gain, &snr, &(snr + shift), &[])?, there.divergence - here.divergence);
    check
        .equal(r"$\int_\beta^{\beta + \Delta} G = 2(D(\beta + \Delta) - D(\beta))$", area, 2.0 * growth)
        .control("no factor 2", growth);
    check
        .at_most(r"$\Delta G(\beta) \le \int_\beta^{\beta + \Delta} G$", shift * here.gain, area)
        .control("10% smaller", 0.9 * area);
    check
        .at_most(r"$G(\beta) \le 2D(\beta + \Delta)/\Delta$", here.gain, 2.0 * there.divergence / shift)
        .control(r"$D$ at $\beta$", 2.0 * here.divergence / shift)
        .control("no factor 2", there.divergence / shift);
    Ok(())
}

pub(super) fn check_sampled_gain(check: &mut Check, point: &Point) -> Result<()> {
    let (channel, shift) = (read_channel::<f64>(point)?, point.get::<f64>("Delta")?);
    let shifted = at_snr(&channel, channel.noise_variance().recip() + shift)?;
    let ([gain, _], [_, divergence]) = (sampled(check, &channel)?, sampled(check, &shifted)?);
    check
        .at_most(r"the sampled gain $\le 2D(\beta + \Delta)/(k\Delta)$", gain, divergence.affine(2.0 / shift, 0.0))
        .control("30% smaller", divergence.affine(1.4 / shift, 0.0));
    Ok(())
}

pub(super) fn check_chain(check: &mut Check, point: &Point) -> Result<()> {
    let channel = read_channel::<f64>(point)?;
    let (alphabet, exponents) = (channel.alphabet(), Exponents::new(channel.alphabet(), *channel.sigma2())?);
    let (rho, length) = (exponents.tilt(), block_length(&channel));
    let shift = best_shift(alphabet, &rho);
    let shifted = at_snr(&channel, channel.noise_variance().recip() + shift)?;
    let gain = block_mean(&channel, |block| block.gain);
    let divergence = block_mean(&shifted, |block| block.divergence);
    let jensen = block_divergence(alphabet, &length, &shifted.noise_variance())?;
    let moment = block_divergence_ceiling(alphabet, &length, &shifted.noise_variance(), &rho)?;
    let power_law = compute_gain_power_law(&exponents, &channel.log_ratio());
    let links = [
        ("mean G(β) ≤ (2/Δ) mean D₁(β + Δ)", gain, 2.0 * divergence / shift, 1.2),
        ("mean D₁(β + Δ) ≤ B(n̄)", divergence, jensen, 1.1),
        ("B(n̄) ≤ n̄^−ρ exp(ρ(1 + ρ)(β + Δ)u_max²/2)/ρ", jensen, moment, 1.1),
        ("2/Δ times that ≤ 2e(1 + ρ)u_max² (N/k)^−κ*", 2.0 * moment / shift, power_law, 2.0),
        ("mean G(β) ≤ the ceiling on the gain", gain, gain_ceiling(&channel)?, 1.5),
    ];
    for (step, left, right, divisor) in links {
        check.at_most(step, left, right).control(&format!("divided by {divisor}"), right / divisor);
    }
    Ok(())
}

pub(super) fn check_threshold_estimator(check: &mut Check, point: &Point) -> Result<()> {
    let channel = read_channel::<f64>(point)?;
    let u_max = point.get::<f64>("u_max")?;
    let side = if channel.alphabet().values().contains(&u_max) { 1.0 } else { -1.0 };
    let level = side * (u_max / 2.0 + channel.sigma2() / u_max).min(2.0 * u_max);
    let totals = |y: &[f64], posterior: &Posterior| {
        let passing = || y.iter().zip(&posterior.estimate.mean).filter(|(y, _)| *y / level > 1.0);
        [passing().map(|(_, mean)| mean).sum::<f64>(), passing().count() as f64].map(|sum| sum / channel.k().to_f64())
    };
    // The error of this constant enters the gain squared, which is far below the standard error of the gain.
    let [correlation, alarms] = observe(check, &channel, totals)?;
    let constant = correlation.value() / alarms.value();
    let [gain] = observe(check, &channel, |y, posterior| {
        let [correlation, alarms] = totals(y, posterior);
        [constant * (2.0 * correlation - constant * alarms)]
    })?;
    let floor = gain_floor(&channel);
    check.equal("the simulated gain = its closed form", gain, floor).control("15% smaller", 0.85 * floor);
    Ok(())
}
