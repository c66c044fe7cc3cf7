//! `simulate`: run an experiment, in one piece or in shards that can be stopped and continued.

pub mod merge;
mod record;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use itertools::Itertools;

use self::record::{Record, Shard};
use super::data::STDIN_PATH;
use super::menu::{Choice, Item, Menu};
use super::output::{self, Format, print_note};
use super::{plot, progress};
use crate::commands::simulate::{
    Description, EXPERIMENTS, Job, MAX_THREADS, Stage, build_rows, list_defects, parse_trials, run_batches,
};
use crate::commands::{Failure, Outcome, Row};

/// How much work a kill can cost, beyond the trials under way.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct Options {
    /// The number of trials at each point
    #[arg(long, value_parser = parse_trials)]
    trials: u64,
    /// The seed. It gives the same result on any number of threads or shards
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The number of threads [default: all cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
    /// Save progress here, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Run only the I-th of N parts of the trials, counting from 0
    #[arg(long, value_name = "I/N", default_value = "0/1")]
    shard: Shard,
    /// Check the options and the file of --out, and run no trial
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    plot: plot::Request,
}

impl Menu for Options {
    fn items() -> impl Iterator<Item = Item> {
        EXPERIMENTS.iter().map(|&Description { name, about, details, parameters, .. }| Item {
            name,
            about,
            details: details.into(),
            parameters,
        })
    }
}

pub fn run(Choice { index, typed, options }: Choice<Options>, format: Format) -> Outcome {
    let Options { trials, seed, threads, out, shard, dry_run, plot } = options;
    let mut record = Record::new(EXPERIMENTS[index].name, typed, seed, trials, shard)?;
    let jobs = record.build_jobs()?;
    plot.check(out.as_slice())?;
    match out.as_deref() {
        Some(path) if path == Path::new(STDIN_PATH) => return Err(Failure::Input("--out must name a file".into())),
        Some(path) if path.is_file() => record = record.resume_from(path, &jobs)?,
        _ => jobs.iter().try_for_each(|job| job.precision_check.clone())?,
    }
    if dry_run {
        return Ok(());
    }
    let threads = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    threads.build_global().map_err(|error| Failure::Computation(format!("cannot start the threads: {error}")))?;
    run_pending_trials(&mut record, &jobs, |record| out.as_ref().map_or(Ok(()), |path| record.save(path)))?;
    let defects = report(&record, &jobs, &plot, format)?;
    // A saved shard has done its part. `merge` judges the whole run.
    if shard.count > 1 && out.is_some() {
        defects.iter().for_each(|defect| print_note(format_args!("Note: in this shard, {defect}.")));
        return Ok(());
    }
    defects.is_empty().ok_or(Failure::Computation(defects.join("\n")))
}

/// Runs the trials that `record` lacks, in batches that are short enough to show and save progress.
fn run_pending_trials(record: &mut Record, jobs: &[Job], save: impl Fn(&Record) -> Outcome) -> Outcome {
    let stages =
        jobs.iter().enumerate().flat_map(|(index, job)| Stage::list(job).iter().map(move |&stage| (index, stage)));
    let pending = stages.map(|(index, stage)| (index, stage, record.get_pending_trials(index, stage))).collect_vec();
    let bar = progress::bar(pending.iter().map(|(.., trials)| trials.end - trials.start).sum(), "trials");
    save(record)?;
    let mut last_save = Instant::now();
    for (index, stage, trials) in pending {
        for batch in run_batches(&jobs[index], record.seed, trials) {
            let (trial_count, tallies) = batch?;
            record.points[index].add_trials(&jobs[index], stage, &tallies);
            bar.inc(trial_count);
            if last_save.elapsed() > SAVE_INTERVAL {
                save(record)?;
                last_save = Instant::now();
            }
        }
    }
    save(record)
}

/// Prints and plots the result, and returns the reasons why it cannot be trusted.
fn report(record: &Record, jobs: &[Job], plot: &plot::Request, format: Format) -> Outcome<Vec<String>> {
    let mut rows = build_rows(jobs, &record.points);
    if format == Format::Table {
        drop_empty_columns(&mut rows);
    }
    output::print(&rows, format)?;
    plot.draw(&rows)?;
    if let Some(point) = record.points.iter().find(|point| point.draw_versions.len() > 1) {
        print_note(format_args!(
            "Note: this run joins trials of sampler versions {}. They have the same law, so the result is valid, but it \
             cannot be reproduced digit for digit.",
            point.draw_versions.iter().join(" and ")
        ));
    }

    Ok(list_defects(jobs, &record.points, &rows))
}

/// A reader has no use for them. CSV and JSON keep them for scripts.
fn drop_empty_columns(rows: &mut [Row]) {
    let filled: HashSet<String> =
        rows.iter().flatten().filter(|(_, cell)| !cell.is_null()).map(|(name, _)| name.clone()).collect();
    rows.iter_mut().for_each(|row| row.retain(|name, _| filled.contains(name)));
}
