//! Claims about Figs. 2 and 3.

use super::{amp_threshold, optimal_threshold};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Severity, Term, WitnessKind};
use crate::error::Result;
use crate::estimators::Denoiser;
use crate::expression::Library;
use crate::numerics::power_of_two;
use crate::numerics::statistics::Mean;
use crate::simulation::Experiment;
use crate::simulation::amp::{AmpExperiment, AmpSettings, TRAJECTORY};
use crate::takeuchi::{Channel, square_error};

/// Less than the mean effect of one measurement: the error falls by over 1/2 in the 23 rows from δ = 1 to δ = 1.5.
const MARGIN: f64 = 0.02;

fn define_formulas(library: &mut Library) -> Result<()> {
    library.define("optimal_threshold", ["sigma2 in (0, ∞)"], |[sigma2]| optimal_threshold(&sigma2))?;
    library.define("amp_threshold", ["sigma2 in (0, ∞)"], |[sigma2]| amp_threshold(&sigma2))
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        Claim::new("takeuchi/figure-2", "The optimal threshold in the caption of Fig. 2")
            .statement(
                r"With $M = \delta k \ln(N/k)$ measurements at $1/\sigma^2 = 40$ dB, the optimal threshold of Reeves,
                Xu and Zadik is $\delta_{\mathrm{opt}} \approx 0.5$.",
            )
            .parameters("for sigma2 in (0, inf); assume sigma2 = 1e-4")
            .asserts("0.55 >= optimal_threshold(sigma2) >= 0.45")
            .at_cases("sigma2 = 1e-4")
            .covers("figure-2")
            .refuted(Severity::Slight, WitnessKind::Point)
            .true_when(
                "The formula gives 0.5 at 17.3 dB, or at 40 dB with a decimal logarithm. No curve or theorem depends
                on the number.",
            )
            .counterexample(
                r"Their threshold is $\delta_{\mathrm{opt}} = 2/\ln(1 + 1/\sigma^2)$, which is $@left$ at
                $\sigma^2 = @sigma2$.",
            )
            .witness_reading(
                r"The logarithm in $\delta$ is natural, as the caption's $\delta_{\mathrm{AMP}} \approx 2$ requires,
                and $\approx 0.5$ means between 0.45 and 0.55.",
            ),
        Claim::new("takeuchi/figure-2/repaired", "The optimal threshold is 0.217")
            .statement(
                r"$\delta_{\mathrm{opt}} = 2/\ln(1 + 1/\sigma^2)$, which is 0.217 at 40 dB. For each $k$ it is the
                limit of the $\delta$ at which the capacity of the measurements equals the entropy of the support.",
            )
            .repairs("takeuchi/figure-2")
            .parameters("for sigma2 in (0, inf); for integer k in [1, inf); let capacity = ln(1 + 1/sigma2)/2")
            .asserts(
                "limit(N, inf, (lgamma(N + 1) - lgamma(k + 1) - lgamma(N - k + 1))/(k*ln(N/k)))/capacity = \
                 optimal_threshold(sigma2)",
            )
            .asserts("0.2165 < optimal_threshold(1e-4) < 0.2175"),
        Claim::new("takeuchi/figure-2/amp-threshold", r"AMP's threshold is $\delta \approx 2$")
            .statement(
                r"The input of AMP's first denoiser has the noise level $(1 + \sigma^2)/\delta$ of the channel (1). So
                that denoiser succeeds for $\delta$ above $2(1 + \sigma^2) \approx 2$ and fails below it, as $N$
                grows.",
            )
            .covers("text-amp-threshold")
            .parameters("for sigma2 in (0, inf)")
            .domain(
                "Simulated at $N = 2^{11}$ and $k = 8$. By quadrature up to $N = 2^{10000}$, 10% off the threshold.",
            )
            .obstacle(Obstacle::Probability)
            .size_limit("sigma2", 100)
            .check_at("sigma2 = 1e-4, 1", check_first_iteration),
        Claim::new("takeuchi/figure-2/curves", r"AMP's error falls before $\delta = 2$, with either denoiser alike")
            .statement(
                r"At 40 dB and after 30 iterations, AMP's square error falls by more than $1/2$ between $\delta = 1$
                and $\delta = 1.5$. The errors with the separable and the max-log denoiser differ by less than the
                mean effect of one measurement.",
            )
            .covers("text-amp-curves")
            .domain(r"$\delta = 0.5$, 1 and 1.5, and 2 with --full; damping 0.7, $N = 2^{11}$ and $k = 8$.")
            .obstacle(Obstacle::Example)
            .check(curves),
        Claim::new("takeuchi/figure-3", "AMP leaves the curve of its denoiser")
            .statement(
                "When the input error is large, AMP's mean output error is the separable estimator's on the Gaussian \
                 channel, to within the mean effect of one measurement. When it is small, AMP's is larger by more \
                 than that.",
            )
            .covers("figure-3")
            .domain(r"Iterations 1 and 6 with damping 0.7, at $N = 2^{11}$, $k = 8$ and $\delta = 1.5$.")
            .obstacle(Obstacle::Example)
            .check(trajectory),
    ];
    Chapter::new("compressed_sensing", claims)
        .formulas(define_formulas)
        .definition("eq-36", "The measurement model.")
        .reading(
            "eq-36",
            r"The noise has $M$ entries and not $N$, and is drawn from its law: $w \sim N(0, \sigma^2 I_M)$.",
        )
        .not_checkable(
            "text-amp-trapped",
            "That AMP with the non-separable denoiser ends at a larger input error depends on the recursion and the \
             damping, which the paper does not print. Ours shows no such gap.",
        )
        .not_checkable(
            "text-non-gaussian",
            "That non-Gaussian input errors cause the degradation depends on the same recursion. In ours the visible \
             bias comes from the damping, and does no measurable harm.",
        )
}

/// The paper's setting, at a size that is fifty times cheaper.
fn settings(delta: f64) -> Result<AmpSettings> {
    Ok(AmpSettings { n: 1 << 11, k: 8, ..AmpSettings::of_paper(delta)? })
}

fn log_ratio(settings: &AmpSettings) -> f64 {
    (settings.n as f64 / settings.k as f64).ln()
}

/// E‖z − x‖²/N in the first iteration. An entry of the support has an extra variance of 1/M.
fn first_input_error(settings: &AmpSettings, experiment: &AmpExperiment) -> f64 {
    settings.k as f64 / experiment.rows() as f64 * (1.0 + settings.sigma2 + 1.0 / settings.n as f64)
}

fn describe(settings: &AmpSettings) -> String {
    format!("N = {}, k = {}, δ = {}, σ² = {}", settings.n, settings.k, settings.delta, settings.sigma2)
}

/// The quantities of each of the trials.
fn run(check: &mut Check, experiment: &AmpExperiment, trials: usize) -> Result<Vec<Vec<f64>>> {
    (0..trials).map(|_| experiment.trial(&mut check.stream())).collect()
}

/// The mean of one of the [`TRAJECTORY`] quantities in an iteration.
fn mean_in(trials: &[Vec<f64>], iteration: usize, quantity: &str) -> Mean {
    let offset = TRAJECTORY.iter().position(|name| *name == quantity).expect("a measured quantity");
    trials.iter().map(|trial| trial[(iteration - 1) * TRAJECTORY.len() + offset]).collect()
}

fn check_first_iteration(check: &mut Check, point: &Point) -> Result<()> {
    let sigma2: f64 = point.get("sigma2")?;
    let settings = AmpSettings { sigma2, iterations: 1, trajectory: true, ..settings(2.0)? };
    let experiment = AmpExperiment::new(settings.clone())?;
    let input_error = mean_in(&run(check, &experiment, 2000)?, 1, "noise_variance");
    let variance = first_input_error(&settings, &experiment);
    check
        .at("δ = 2")
        .equal("E‖z − x‖²/N = k(1 + σ² + 1/N)/M", input_error, variance)
        .control("5% larger", 1.05 * variance);

    for (step, factor, limit) in [("the error → 0", 1.1, 0.0), ("the error → 1", 0.9, 1.0)] {
        let level = (1.0 + sigma2) / (factor * amp_threshold(&sigma2)?);
        let term = |bits: u32| {
            let channel = Channel::new(power_of_two(bits), 16, settings.alphabet.clone(), level)?;
            let rate = (-(1.0 - 2.0 * level).powi(2) / (8.0 * level) * channel.log_ratio()).exp();
            Ok(Term::new(format!("N = 2^{bits}"), square_error::separable(&channel)?, rate))
        };
        let terms = [16, 256, 10_000].map(term).into_iter().collect::<Result<_>>()?;
        check.at(format!("δ = {factor} × 2(1 + σ²), k = 16"));
        check.tends_to(step, terms, limit).control("0.001 more", limit + 0.001);
    }
    Ok(())
}

fn curves(check: &mut Check) -> Result<()> {
    let mut errors = Vec::new();
    let points = [(0.5, 300), (1.0, 2300), (1.5, 2300), (2.0, 2300)];
    for (delta, trial_count) in points.into_iter().take(check.effort(3, 4)) {
        let variants = vec![(Denoiser::Separable, 0.7), (Denoiser::MaxLog, 0.7)];
        let settings = AmpSettings { variants, ..settings(delta)? };
        let trials = run(check, &AmpExperiment::new(settings.clone())?, trial_count * check.effort(1, 4))?;
        let difference: Mean = trials.iter().map(|errors| errors[1] - errors[0]).collect();
        check.at(describe(&settings));
        check.within("max-log − separable = 0", difference, 0, MARGIN).control("a gap of 0.03", 0.03);
        errors.push(trials);
    }
    let fall: Mean = errors[1].iter().zip(&errors[2]).map(|(before, after)| before[0] - after[0]).collect();
    check
        .at("the separable denoiser")
        .above("the error at δ = 1 − that at δ = 1.5 > 1/2", fall, 0.5)
        .control("0.7 for 1/2", 0.7);
    Ok(())
}

fn trajectory(check: &mut Check) -> Result<()> {
    const LATE_ITERATION: usize = 6;
    let late = AmpSettings { iterations: LATE_ITERATION, trajectory: true, ..settings(1.5)? };
    let on_channel = |input_error: f64| {
        square_error::separable(&Channel::new(late.n, late.k, late.alphabet.clone(), input_error * log_ratio(&late))?)
    };

    // Without damping, the estimate after one iteration is the denoiser's output, which no damping affects.
    let first = AmpSettings { iterations: 1, variants: vec![(Denoiser::Separable, 1.0)], ..settings(1.5)? };
    let experiment = AmpExperiment::new(first.clone())?;
    let output: Mean = run(check, &experiment, check.effort(24_000, 400_000))?.into_iter().flatten().collect();
    let curve = on_channel(first_input_error(&first, &experiment))?;
    check.at(format!("{}, iteration 1", describe(&first)));
    check.within("AMP's output error = the channel's", output, curve, MARGIN).control("6% larger", curve * 1.06);

    let trials = run(check, &AmpExperiment::new(late.clone())?, check.effort(4000, 40_000))?;
    let curve = on_channel(mean_in(&trials, LATE_ITERATION, "noise_variance").value())?;
    check
        .at(format!("{}, iteration {LATE_ITERATION}", describe(&late)))
        .above(
            "AMP's output error > the channel's + the margin",
            mean_in(&trials, LATE_ITERATION, "output_error"),
            curve + MARGIN,
        )
        .control("0.09 for the margin", curve + 0.09);
    Ok(())
}
