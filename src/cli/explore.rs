//! `explore`: one claim at a reader's parameters.

use clap::{Args, Command, FromArgMatches};
use itertools::Itertools;
use rayon::prelude::*;

use super::output::{self, Format};
use super::verify::Effort;
use super::{menu, plot, progress};
use crate::claim::{Claim, PointVerdict, Text};
use crate::commands::explore::ClaimSweep;
use crate::commands::sweep::{DECIBELS, Grid, Typed};
use crate::commands::{Outcome, lookup};

/// The number of points whose rows are printed together.
const BATCH_SIZE: usize = 256;

/// The options depend on the claim, so they are parsed once it is known.
#[derive(Args)]
#[command(disable_help_flag = true)]
pub struct Arguments {
    /// A claim's id, and then its options. `explore ID --help` lists them
    #[arg(value_name = "ID [OPTIONS]", trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<String>,
}

/// Run one claim at your own parameters. `explore ID --help` lists those of a claim
#[derive(Args)]
struct SharedOptions {
    /// A claim's id, or a label that one claim covers, such as `takeuchi/lemma-1`
    id: String,
    /// Also draw where the statement holds, fails and does not apply, over one or two options that have lists
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<std::path::PathBuf>,
    /// In the plot, colour each refuted point by the step that fails there
    #[arg(long, requires = "plot")]
    by_step: bool,
    #[command(flatten)]
    effort: Effort,
    /// How results are written to standard output [default: table]
    #[arg(long, value_enum)]
    format: Option<Format>,
}

pub fn run(Arguments { words }: &Arguments, format: Format) -> Outcome {
    let command = SharedOptions::augment_args(Command::new("sparse-limits explore").no_binary_name(true));
    let read_shared = |matches: &_| SharedOptions::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
    let id = match words.first() {
        Some(id) if !id.starts_with('-') => id.clone(),
        _ => read_shared(&command.clone().get_matches_from(words)).id,
    };
    let suite = crate::suite();
    let claim = lookup::find_single_claim(&suite, &id)?;
    let sweep = ClaimSweep::new(claim)?;
    let command = command.about(Text::new(claim.title).plain).after_help(describe_domain(claim));
    let matches = menu::with_options(command, &sweep.options).get_matches_from(words);
    let shared = read_shared(&matches);
    let grid = Grid::new(&sweep.options, &apply_default_decibels(menu::read_typed(&matches, &sweep.options)))?;
    let map = shared
        .plot
        .as_deref()
        .map(|path| plot::MapRequest::new(path, claim, sweep.explorer.get_parameters(), &grid))
        .transpose()?;

    sweep.validate(&grid)?;

    let bar = progress::bar(grid.len() as u64, "points");
    let explore =
        |index: usize| sweep.explore_point(&grid.get_point(index), shared.effort.to_options()).inspect(|_| bar.inc(1));
    let mut cells = Vec::new();
    let batches = (0..grid.len()).step_by(BATCH_SIZE).map(|start| {
        let indices = (start..grid.len().min(start + BATCH_SIZE)).into_par_iter().with_max_len(1);
        let results = indices.map(explore).collect::<Outcome<Vec<_>>>()?;
        cells.extend(results.iter().map(|(verdict, row)| {
            let names_step = shared.by_step && *verdict == PointVerdict::Refuted;
            (*verdict, names_step.then(|| row["step"].as_str().unwrap_or_default().to_owned()))
        }));
        if cells.len() == grid.len() {
            bar.finish_and_clear();
            map.iter().try_for_each(|map| map.draw(&cells))?;
        }
        Ok(results.into_iter().map(|(_, row)| row).collect_vec())
    });
    // A reader that leaves early must not cost the plot, so its rows are all computed first.
    if map.is_some() {
        return output::print(&batches.flatten_ok().collect::<Outcome<Vec<_>>>()?, shared.format.unwrap_or(format));
    }
    output::print_batches(batches, shared.format.unwrap_or(format))
}

/// A default such as `25 dB` stands for `--snr-db 25`.
fn apply_default_decibels(mut typed: Typed) -> Typed {
    if let Some(decibels) = typed.values().find_map(|text| text.strip_suffix(" dB")).map(str::to_owned) {
        typed.entry(DECIBELS.into()).or_insert(decibels);
    }
    typed
}

fn describe_domain(claim: &Claim) -> String {
    let limits = claim.size_limits.iter().map(|(quantity, limit)| format!("\nLimit: {quantity} <= {limit}")).join("");
    format!("Hypotheses: {}{limits}", claim.describe_hypotheses())
}
