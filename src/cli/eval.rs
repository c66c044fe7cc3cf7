//! `eval`: a formula at any parameters, to any number of digits.

use std::io::{self, IsTerminal};

use clap::Args;
use indicatif::ProgressDrawTarget;
use itertools::Itertools;
use rayon::prelude::*;

use super::menu::{Choice, Item, Menu};
use super::output::{self, Format};
use super::{plot, progress};
use crate::commands::eval::{DEFAULT_DIGITS, MAX_DIGITS, QUANTITIES, Quantity};
use crate::commands::sweep::Grid;
use crate::commands::{Failure, Outcome, Row, joined};

/// The number of points that are evaluated and printed at once.
const BATCH_SIZE: usize = 1024;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Options {
    /// The significant digits, each right to within one unit in the last place
    #[arg(long, default_value_t = DEFAULT_DIGITS, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DIGITS)))]
    digits: u32,
    #[command(flatten)]
    plot: plot::Request,
}

impl Menu for Options {
    fn items() -> impl Iterator<Item = Item> {
        QUANTITIES.iter().map(|quantity @ &Quantity { name, about, example, parameters, .. }| {
            let details = format!("{}\n\nExample: sparse-limits eval {name} {example}", quantity.describe());
            Item { name, about, details, parameters }
        })
    }
}

pub fn run(Choice { index, typed, options }: Choice<Options>, format: Format) -> Outcome {
    let quantity = &QUANTITIES[index];
    options.plot.check(&[])?;
    let grid = Grid::new(quantity.parameters, &typed)?;

    // A point that misses its accuracy is reported and skipped. Bad input stops everything.
    let (bar, mut failure_count) = (progress::bar(grid.len() as u64, "values"), 0);
    let evaluate = |index: usize| {
        let point = grid.get_point(index);
        let cells = quantity.evaluate_point(&point, options.digits);
        bar.inc(1);
        match cells {
            Ok(rows) => Ok(Ok(rows.into_iter().map(|cells| joined(point.row(), cells)).collect())),
            Err(Failure::Computation(cause)) => Ok(Err(cause)),
            Err(failure) => Err(failure),
        }
    };
    let batches = (0..grid.len()).step_by(BATCH_SIZE).map(|start| {
        let indices = start..grid.len().min(start + BATCH_SIZE);
        let results: Vec<Result<Vec<Row>, String>> = indices.into_par_iter().map(evaluate).collect::<Outcome<_>>()?;
        let (rows, failures): (Vec<Row>, Vec<String>) = results.into_iter().flatten_ok().partition_result();
        // Streamed rows would run into the bar on a terminal.
        if start + BATCH_SIZE >= grid.len() || (format != Format::Table && io::stdout().is_terminal()) {
            bar.finish_and_clear();
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        failures.iter().for_each(|failure| bar.suspend(|| output::print_note(failure)));
        failure_count += failures.len();
        Ok(rows)
    });
    if options.plot.is_requested() {
        let rows: Vec<Row> = batches.flatten_ok().collect::<Outcome<_>>()?;
        output::print(&rows, format)?;
        options.plot.draw(&rows)?;
    } else {
        output::print_batches(batches, format)?;
    }
    (failure_count == 0).ok_or(Failure::Computation(format!("{failure_count} of {} points have no value", grid.len())))
}
