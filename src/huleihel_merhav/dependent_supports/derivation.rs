//! The steps of the proof for dependent supports.

use std::f64::consts::TAU;

use itertools::Itertools;

use super::get_phase_weights;
use crate::claim::{Check, Point, Term};
use crate::error::Result;
use crate::estimators::{Regression, SupportPrior};
use crate::huleihel_merhav::setting::{Setting, read_model};
use crate::huleihel_merhav::support_law::read_prior;
use crate::numerics::statistics::Mean;
use crate::numerics::{Rational, Real, dot};
use crate::simulation::linear_model::LinearModel;
use crate::simulation::random_matrix::{Entries, RandomMatrix};

pub(super) fn check_row_information(check: &mut Check, point: &Point) -> Result<()> {
    const N: usize = 6;
    const ROW_COUNT: usize = 4;
    let [beta, variance]: [f64; 2] = point.get_all(["beta", "signal_variance"])?;
    let (prior, mut stream) = (read_prior(point)?, check.stream());
    let (sampler, law) = (LinearModel::new(N, ROW_COUNT as f64 / N as f64, beta, variance)?, prior.law(N)?);
    // For 1 and for 3 rows: the information in the next row, and the error per entry.
    let mut means = [[Mean::default(); 2]; 2];
    for _ in 0..check.effort(30_000, 300_000) {
        let drawn = sampler.draw(&law.sample(&mut stream), &mut stream)?;
        let get_posterior = |row_count: usize| {
            let matrix = drawn.columns().flat_map(|column| &column[..row_count]).copied().collect_vec();
            Regression::new(&matrix, &drawn.measurements[..row_count], beta, variance)?.exact_posterior(&prior)
        };
        for (row_count, [information, error]) in [1, 3].into_iter().zip(&mut means) {
            let (before, after) = (get_posterior(row_count)?, get_posterior(row_count + 1)?);
            information.add(before.ln_partition - after.ln_partition - ((TAU / beta).ln() + 1.0) / 2.0);
            error.add(drawn.square_error(&before.marginals.mean));
        }
    }
    for (row_count, [information, error]) in [1, 3].into_iter().zip(means) {
        // ½ ln(1 + βE), linearised at the sample mean of E.
        let slope = beta / (1.0 + beta * error.value()) / 2.0;
        let bound = error.affine(slope, (beta * error.value()).ln_1p() / 2.0 - slope * error.value());
        check
            .at(format!("$k = {row_count}$"))
            .at_most(r"$\Delta_k \le \ln(1 + \beta\, \mathrm{mmse}/n)/2$", information, bound)
            .control("25% smaller", bound.affine(0.75, 0.0));
    }
    check
        .at("")
        .at_least(r"$\Delta_1 \ge \Delta_3$", means[0][0], means[1][0])
        .control(r"$\Delta_3$ 50% larger", means[1][0].affine(1.5, 0.0));
    Ok(())
}

pub(super) fn check_information_slope(check: &mut Check, point: &Point) -> Result<()> {
    const STEP: f64 = 1e-5;
    let setting = Setting::read(point)?;
    let get_information =
        |step: f64| Setting { rate: setting.rate + step, ..setting }.replica::<f64>()?.mutual_information();
    let get_slope = |error: f64| (setting.beta::<f64>() * error).ln_1p() / 2.0;
    let (difference, slope) =
        ((get_information(STEP)? - get_information(-STEP)?) / (2.0 * STEP), get_slope(setting.mmse()?));
    // A central difference errs by the order of STEP², and by the rounding error over STEP.
    check
        .agree(r"the slope in $R$ of the least potential $= \ln(1 + \beta D)/2$", difference, slope, 6)
        .control("AMP's error for $D$", get_slope(setting.replica::<f64>()?.amp_limit()?))
        .control("0.01% larger", slope * 1.0001);
    Ok(())
}

pub(super) fn check_entry_information(check: &mut Check, point: &Point) -> Result<()> {
    let (n, entry_count, mut stream) = (16, point.get::<u32>("d")?, check.stream());
    let [rate, beta, variance]: [f64; 3] = point.get_all(["rate", "beta", "signal_variance"])?;
    let snr = beta * variance;
    let matrix = RandomMatrix::new(n, f64::from(entry_count) / n as f64, rate, Entries::Gaussian)?;
    let draw_information = |_| Ok(matrix.transforms(snr, 1.0, &mut stream)?.log_determinant * n as f64 / 2.0);
    let information = (0..5000).map(draw_information).collect::<Result<Mean>>()?;
    let bound = f64::from(entry_count) / 2.0 * (snr * matrix.rate()).ln_1p();
    check
        .at_most(
            r"$\mathbb{E} \ln\det(I + \beta\sigma^2 H_T^T H_T)/2 \le (d/2) \ln(1 + \beta\sigma^2 R)$",
            information,
            bound,
        )
        .control("5% smaller", bound * 0.95);
    Ok(())
}

/// The sampler at `point`, and a support of the size j.
fn read_sampler(point: &Point) -> Result<(LinearModel, Vec<usize>)> {
    let n = point.get("n")?;
    let model = read_model::<f64>(point)?.round_rate(n);
    let sampler = LinearModel::new(n, *model.rate(), *model.beta(), *model.signal_variance())?;
    Ok((sampler, (0..point.get::<usize>("j")?).collect()))
}

pub(super) fn check_orthogonality(check: &mut Check, point: &Point) -> Result<()> {
    let [n, j, q, beta, variance]: [f64; 5] = point.get_all(["n", "j", "q", "beta", "signal_variance"])?;
    let ((sampler, support), mut stream) = (read_sampler(point)?, check.stream());
    // Every size but j has a weight of at most e⁻⁶⁰⁰.
    let priors = [SupportPrior::new(move |m| -600.0 * (m - j / n).abs())?, SupportPrior::iid(q)?];
    let [mut residual, mut without_distance] = [Mean::default(); 2];
    for _ in 0..check.effort(20_000, 200_000) {
        let drawn = sampler.draw(&support, &mut stream)?;
        let problem = Regression::new(&drawn.matrix, &drawn.measurements, beta, variance)?;
        let (matched, mismatched) =
            (problem.exact_posterior(&priors[0])?.marginals.mean, problem.exact_posterior(&priors[1])?.marginals.mean);
        let excess = drawn.square_error(&mismatched) - drawn.square_error(&matched);
        let distance =
            matched.iter().zip(&mismatched).map(|(first, second)| (first - second).square()).sum::<f64>() / n;
        residual.add(excess - distance);
        without_distance.add(excess - distance / 2.0);
    }
    check
        .equal(
            r"$0 = \mathbb{E}\lVert x - \hat x_q\rVert^2 - \mathbb{E}\lVert x - \hat x_j\rVert^2 - \mathbb{E}\lVert
            \hat x_q - \hat x_j\rVert^2$, over $n$",
            0,
            residual,
        )
        .control("half the distance", without_distance);
    Ok(())
}

pub(super) fn check_size_estimate(check: &mut Check, point: &Point) -> Result<()> {
    let [n, j, beta, variance]: [f64; 4] = point.get_all(["n", "j", "beta", "signal_variance"])?;
    let ((sampler, support), m, mut stream) = (read_sampler(point)?, j / n, check.stream());
    let row_count = sampler.rows() as f64;
    let draw_square_error = |_| {
        let y = sampler.draw(&support, &mut stream)?.measurements;
        Ok(((dot(&y, &y) / row_count - 1.0 / beta) / variance - m).square())
    };
    let square_error = (0..40_000).map(draw_square_error).collect::<Result<Mean>>()?;
    let expected = 2.0 * m / n + 2.0 * ((m + 1.0 / (beta * variance)).square() + 2.0 * m / n) / row_count;
    check
        .equal(r"$\mathbb{E}(\hat q - m)^2 = 2m/n + 2((m + 1/(\beta\sigma^2))^2 + 2m/n)/k$", square_error, expected)
        .control("20% larger", expected * 1.2);
    Ok(())
}

pub(super) fn check_phase_weights(check: &mut Check, point: &Point) -> Result<()> {
    let phases = point.get::<Vec<Rational>>("phases")?.iter().map(f64::exact).collect_vec();
    let is_increasing = [0.0].iter().chain(&phases).chain(&[1.0]).is_sorted_by(|lower, upper| lower < upper);
    check.assume(phases.len() > 1 && is_increasing, "there are two or more phases, which increase within (0, 1)")?;
    let (boundary, phase_count) = (phases[0].midpoint(phases[1]), phases.len());
    // h₂ + f has its maximum, 0, at each of the phases.
    let uniform = SupportPrior::quadratic(0.0, 0.0)?;
    let prior = SupportPrior::new(move |m| {
        -uniform.exponent(m) - 20.0 * (1.0 + 3.0 * m) * phases.iter().map(|phase| (m - phase).square()).product::<f64>()
    })?;
    let get_term = |n: usize| {
        Ok(Term::new(format!("$n = {n}$"), prior.law(n)?.expect(|m| f64::from(m < boundary)), 1.0 / n as f64))
    };
    let (terms, weight) =
        ([1 << 11, 1 << 12, 1 << 16].into_iter().map(get_term).try_collect()?, get_phase_weights(&prior)[0]);
    check
        .tends_to(r"the probability of the first phase $\to w_1$", terms, weight)
        .control("equal weights", 1.0 / phase_count as f64)
        .control("0.1% larger", weight * 1.001);
    Ok(())
}
