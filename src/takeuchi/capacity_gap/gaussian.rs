//! Section III-C on the Gaussian channel.

use itertools::Itertools;

use super::{capacity, lemma_3_bound};
use crate::claim::{Check, Point};
use crate::error::Result;
use crate::numerics::quadrature::normal_grid;
use crate::numerics::special::ln_normal_density;
use crate::numerics::{Real, dot};
use crate::takeuchi::Channel;
use crate::takeuchi::cases::read_channel;
use crate::takeuchi::converse::{Block, observe};
use crate::takeuchi::divergence::excess_power;
use crate::takeuchi::perturbation::Perturbation;

/// J and the least error, for k = 1. The mutual information is βE‖x‖²/2 − D₁.
fn gap_and_error(channel: &Channel<f64>) -> (f64, f64) {
    let (snr, power) = (channel.noise_variance().recip(), f64::exact(channel.alphabet().power()));
    let Block { gain, divergence } = Block::new(channel.alphabet(), channel.n(), snr);
    (capacity(channel) - (snr * power / 2.0 - divergence), power - gain)
}

pub(super) fn check_gap_sign(check: &mut Check, point: &Point) -> Result<()> {
    let channel = read_channel::<f64>(point)?;
    if *channel.k() > 1 {
        return Ok(());
    }
    let (capacity, (gap, _)) = (capacity(&channel), gap_and_error(&channel));
    check.at_most("I(x; y) ≤ the capacity", capacity - gap, capacity).control("0.1% smaller", 0.999 * capacity);
    Ok(())
}

pub(super) fn check_gap_divergence(check: &mut Check, point: &Point) -> Result<()> {
    let channel = read_channel::<f64>(point)?;
    let (n, variance, excess) = (channel.n().to_f64(), channel.noise_variance(), excess_power(&channel));
    let [divergence] = observe(check, &channel, |y, posterior| {
        let ln_noise_to_q = (n * excess.ln_1p() - dot(y, y) / variance * excess / (1.0 + excess)) / 2.0;
        [posterior.ln_likelihood_ratio + ln_noise_to_q]
    })?;
    let (gap, _) = gap_and_error(&channel);
    check.equal(r"$D(p \Vert q^\ast) = C - I(x; y)$", divergence, gap).control("10% larger", gap * 1.1);
    Ok(())
}

pub(super) fn check_capacity(check: &mut Check, point: &Point) -> Result<()> {
    let channel = read_channel::<f64>(point)?;
    let (n, share, points) = (channel.n().to_f64(), f64::exact(channel.ratio().recip()), channel.alphabet().values());
    let (noise, power) = (channel.noise_variance(), share * f64::exact(channel.alphabet().power()));
    let grid = normal_grid(1, 0.5, 9.0);
    let ln_ratio = |x: f64, z: f64| {
        let deviation = (noise + power).sqrt();
        ln_normal_density(&z) - ln_normal_density(&((x + noise.sqrt() * z) / deviation))
            + (deviation / noise.sqrt()).ln()
    };
    let given = |x: f64| n * grid.iter().map(|(z, weight)| weight * ln_ratio(x, z[0])).sum::<f64>();
    let sparse =
        (1.0 - share) * given(0.0) + share * points.iter().copied().map(given).sum::<f64>() / points.len() as f64;
    let gaussian: f64 = grid.iter().map(|(z, weight)| weight * given(power.sqrt() * z[0])).sum();
    for (step, mean) in [("E ln(p(y|x)/q) = (33)", sparse), ("I(x; y) for Gaussian x = (33)", gaussian)] {
        check.equal(step, mean, capacity(&channel)).control("z for ln(1 + z)", n * power / noise / 2.0);
    }
    Ok(())
}

pub(super) fn check_lemma_3(check: &mut Check, point: &Point) -> Result<()> {
    let channel = read_channel::<f64>(point)?;
    let ((gap, error), limit) = (gap_and_error(&channel), 0.5 / f64::exact(channel.alphabet().u_max().square()));
    let alphas = (1..=60).map(|step| limit * 0.8f64.powi(step));
    let perturbations: Vec<_> = alphas.map(|alpha| Perturbation::new(&channel, alpha)).try_collect()?;
    let best = |gap: f64| perturbations.iter().map(|alpha| lemma_3_bound(alpha, &gap)).fold(f64::MIN, f64::max);
    check.at_least("mmse ≥ (29) at the best α", error, best(gap)).control("J/100 for J", best(gap / 100.0));
    Ok(())
}
