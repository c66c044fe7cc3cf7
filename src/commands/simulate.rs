//! `simulate`: the experiments, their trials in batches, and their rows with the stated uncertainty.

mod experiments;
mod huleihel_merhav;
mod job;
mod linear_model;
mod point_progress;
mod takeuchi;
mod uncertainty;

use std::ops::Range;
use std::time::{Duration, Instant};

use itertools::Itertools;

pub use self::experiments::{Description, EXPERIMENTS, find_experiment};
pub use self::job::{Job, SamplerVersion};
pub use self::point_progress::{MAX_TRIALS, PointProgress, Stage};
use super::{Outcome, Row, format_cell};
use crate::numerics::parse_number;
use crate::simulation::{Tally, run_trials};

/// The most threads that a run may ask for.
pub const MAX_THREADS: u16 = 1024;
const BATCH_DURATION: Duration = Duration::from_millis(500);

/// Reads a number of trials, such as `1e4`.
pub fn parse_trials(text: &str) -> Result<u64, String> {
    let number = parse_number(text).map_err(|error| error.to_string())?;
    let trials = number.numer().to_u64().filter(|trials| number.is_integer() && (1..=MAX_TRIALS).contains(trials));
    trials.ok_or("it must be a whole number from 1 to 2^40".into())
}

/// Runs the numbered `trials` in batches of about a second, and yields the size and the tallies of each.
pub fn run_batches(job: &Job, seed: u64, mut trials: Range<u64>) -> impl Iterator<Item = Outcome<(u64, Vec<Tally>)>> {
    let mut batch_size = rayon::current_num_threads() as u64;
    std::iter::from_fn(move || {
        let (start_time, trial_count) = (Instant::now(), batch_size.min(trials.end - trials.start));
        let batch = Some(trials.start..trials.start + trial_count).filter(|batch| !batch.is_empty())?;
        trials.start = batch.end;
        let tallies = run_trials(job.experiment.as_ref(), seed, batch);
        batch_size *= if start_time.elapsed() < BATCH_DURATION { 2 } else { 1 };
        Some(tallies.map(|tallies| (trial_count, tallies)).map_err(Into::into))
    })
}

/// The rows of all `jobs`, from the trials of their `points`.
pub fn build_rows(jobs: &[Job], points: &[PointProgress]) -> Vec<Row> {
    jobs.iter().zip(points).flat_map(|(job, point)| job.build_rows(&point.tallies, &point.selection_tallies)).collect()
}

/// The reasons why these `rows` cannot be trusted.
pub fn list_defects(jobs: &[Job], points: &[PointProgress], rows: &[Row]) -> Vec<String> {
    let is_unmixed = |row: &&Row| {
        row.get("estimator").is_some_and(|name| name == "gibbs") && row["unconverged"].as_f64() > Some(0.1)
    };
    let shares = rows.iter().filter(is_unmixed).map(|row| format_cell(&row["unconverged"])).join(", ");
    let other_laws = jobs.iter().zip(points).positions(|(job, point)| point.has_other_law(job)).join(", ");
    let imprecise = jobs.iter().find_map(|job| job.precision_check.as_ref().err());
    let defects = [
        (!shares.is_empty()).then(|| format!("the Gibbs chains did not mix in a share {shares} of the trials: raise --sweeps")),
        (!other_laws.is_empty()).then(|| {
            format!("the trials of point {other_laws} have another law than this release draws: run each shard's command again")
        }),
        imprecise.map(|error| format!("some values are rounding error: {error}")),
    ];
    defects.into_iter().flatten().collect()
}
