//! The command line: arguments, files, plots and printing around [`crate::commands`].

mod atomic_file;
mod check;
mod data;
mod estimate;
mod eval;
mod explore;
mod export;
mod menu;
mod output;
mod plot;
mod progress;
mod recover;
mod show;
mod simulate;
mod verify;

use std::ffi::OsString;

use anstyle::AnsiColor;
use clap::{Parser, Subcommand};

use crate::commands::Failure;
use output::{Format, print_note};

/// Checks two papers on sparse estimation, and runs their formulas and estimators.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 for success, 1 for a changed verdict or a missed accuracy, 2 for bad input."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// How results are written to standard output
    #[arg(long, global = true, value_enum, default_value_t)]
    format: Format,
}

#[derive(Subcommand)]
enum Command {
    /// Run the checks and print each claim's verdict
    Verify(verify::Arguments),
    /// Print one claim with its witness, its repair and its tables
    Show(show::Arguments),
    /// Run one claim at your own parameters
    Explore(explore::Arguments),
    /// Prove or refute statements of your own
    Check(check::Arguments),
    /// Print a statement as LaTeX, or a certificate for Arb or Coq
    Export(export::Arguments),
    /// Compute a formula at your own parameters
    Eval(menu::Choice<eval::Options>),
    /// Measure the estimators' errors by Monte Carlo
    Simulate(menu::Choice<simulate::Options>),
    /// Join the shards of a simulation
    Merge(simulate::merge::Arguments),
    /// Draw results that were saved as CSV
    Plot(plot::Arguments),
    /// Denoise a vector y = x + noise, where x has k non-zero entries
    Estimate(estimate::Arguments),
    /// Recover a sparse x from a matrix A and measurements y = A x + noise
    Recover(recover::Arguments),
}

/// Runs the command in `words`, of which the first is the name of the program, and returns the exit status.
///
/// A usage error, `--help` and `--version` exit the process.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let Arguments { command, format } = Arguments::parse_from(words);
    let outcome = match command {
        Command::Verify(arguments) => verify::run(&arguments, format),
        Command::Show(arguments) => show::run(&arguments, format),
        Command::Check(arguments) => check::run(&arguments, format),
        Command::Export(arguments) => export::run(&arguments),
        Command::Explore(arguments) => explore::run(&arguments, format),
        Command::Eval(choice) => eval::run(choice, format),
        Command::Simulate(choice) => simulate::run(choice, format),
        Command::Merge(arguments) => simulate::merge::run(&arguments, format),
        Command::Plot(arguments) => plot::run(&arguments),
        Command::Estimate(arguments) => estimate::run(&arguments, format),
        Command::Recover(arguments) => recover::run(&arguments, format),
    };
    let Err(failure) = outcome else { return 0 };
    let style = AnsiColor::Red.on_default().bold();
    print_note(format_args!("{style}error:{style:#} {failure}"));
    match failure {
        Failure::Computation(_) => 1,
        Failure::Input(_) => 2,
    }
}
