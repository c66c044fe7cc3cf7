//! The jobs of `simulate awgn` and `simulate amp`.

use itertools::{Itertools, iproduct};

use super::job::Job;
use super::uncertainty::{RareEvent, describe_mean};
use crate::Result;
use crate::commands::sweep::Point;
use crate::commands::{Row, joined, row};
use crate::estimators::{Alphabet, Denoiser};
use crate::simulation::Tally;
use crate::simulation::amp::{AmpExperiment, AmpSettings, TRAJECTORY};
use crate::simulation::awgn::AwgnExperiment;

/// AMP works in `f32`, so a square error below this share of u_max² is rounding.
const AMP_RESOLUTION: f64 = 1e-11;

/// The largest square error of one wrong decision: a non-zero entry at the wrong index, or with the wrong value.
fn get_mistake_cost(alphabet: &Alphabet) -> f64 {
    (alphabet.u_max().square() * 2u32).max(alphabet.d_max().square()).to_f64()
}

pub fn build_awgn_job(point: &Point) -> Result<Job> {
    let (k, estimators, sampler) = (point.size("k")?, point.choices("estimator")?, point.word("sampler").parse()?);
    let experiment =
        AwgnExperiment::new(point.integer("n")?, k, point.alphabet(), point.real("sigma2"), &estimators, sampler)?;
    let wrong_entry = RareEvent::with_cost(get_mistake_cost(&point.alphabet()) / k as f64);
    Ok(Job::new(point, experiment.clone(), estimators.len(), move |tallies, _| {
        let describe = |(&estimator, tally): (_, &Tally)| {
            let truncation = experiment.truncation_error(estimator, tally.mean());
            let notes = row! { "truncation_error": truncation, "noise_variance": experiment.noise_variance() };
            joined(describe_mean(estimator, tally, &[wrong_entry]), notes)
        };
        estimators.iter().zip(tallies).map(describe).collect()
    }))
}

pub fn build_amp_job(point: &Point) -> Result<Job> {
    let dampings = point.numbers("damping")?;
    let settings = AmpSettings {
        n: point.size("n")?,
        k: point.size("k")?,
        alphabet: point.alphabet(),
        delta: point.real("delta"),
        sigma2: point.real("sigma2"),
        variants: iproduct!(point.choices::<Denoiser>("estimator")?, dampings.clone()).collect(),
        iterations: point.size("iterations")?,
        trajectory: point.flag("trajectory"),
        sampler: point.word("sampler").parse()?,
    };
    let experiment = AmpExperiment::new(settings.clone())?;
    let (row_count, variant_count) = (experiment.rows(), settings.variants.len());
    let (row_width, rows_per_variant) =
        if settings.trajectory { (TRAJECTORY.len(), settings.iterations) } else { (1, 1) };
    let variant_width = row_width * rows_per_variant;
    let candidate_count = if point.flag("best-damping") { dampings.len() } else { 1 };
    let mut job = Job::new(point, experiment, variant_width * variant_count, move |tallies, selection| {
        let final_error = |variant: usize| selection[(variant + 1) * variant_width - row_width].mean();
        let select =
            |first: usize| (first..first + candidate_count).min_by(|&a, &b| final_error(a).total_cmp(&final_error(b)));
        let describe_variant = |variant: usize| {
            let (denoiser, damping) = settings.variants[variant];
            let iterations = tallies[variant * variant_width..][..variant_width].chunks(row_width).zip(1..);
            let describe = |(tallies, iteration): (&[Tally], usize)| {
                let mut label = row! { "rows": row_count, "damping": damping };
                label.extend(settings.trajectory.then(|| ("iteration".into(), iteration.into())));
                joined(label, describe_iteration(denoiser, tallies, &settings.alphabet))
            };
            iterations.map(describe).collect_vec()
        };
        (0..variant_count).step_by(candidate_count).filter_map(select).flat_map(describe_variant).collect()
    });
    job.needs_selection = candidate_count > 1;
    Ok(job)
}

/// The error of an estimate, and the other quantities of [`TRAJECTORY`] if there are tallies for them.
fn describe_iteration(denoiser: Denoiser, tallies: &[Tally], alphabet: &Alphabet) -> Row {
    let resolution = AMP_RESOLUTION * alphabet.u_max().square().to_f64();
    // A run that fails gets all its entries wrong together.
    let mut cells = describe_mean(denoiser, &tallies[0], &[RareEvent::with_cost(get_mistake_cost(alphabet))]);
    if tallies[0].mean() < resolution {
        cells["value"] = 0.0.into();
    }
    let is_resolved = tallies.get(1).is_some_and(|input_error| input_error.mean() >= resolution);
    for (&name, tally) in TRAJECTORY.iter().zip(tallies).skip(1) {
        cells.insert(name.into(), is_resolved.then(|| tally.mean()).into());
        if name == "support_bias" {
            cells.extend(row! { "support_bias_std_error": tally.std_error().filter(|_| is_resolved) });
        }
    }
    cells
}
