//! `recover`: find a sparse signal from a matrix and its measurements.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::data::{Destination, Dialect, StoredMatrix};
use super::output::{Format, print_note};
use super::progress;
use crate::commands::recover::{Options, recover_signal, summarize_recovery};
use crate::commands::{Outcome, scalar};
use crate::estimators::{Alphabet, Method, Parameters, Progress};

#[derive(Args)]
#[command(group(ArgGroup::new("sparsity").args(["k", "p"])))]
#[command(after_help = "Examples:\n  sparse-limits recover A.npy y.npy\n  \
                  sparse-limits recover A.npy y.npy --k 16 --alphabet 1,-1 --noise-variance 1e-4\n  \
                  sparse-limits recover A.csv y.csv --p 0.1 --noise-variance 0 --out x.csv\n\n\
                  A may have 2^31 entries.")]
pub struct Arguments {
    /// The matrix, with one row for each measurement, as .npy or text
    a: PathBuf,
    /// The measurements y = A x + noise, as .npy or text
    y: PathBuf,
    /// The number of non-zero entries of x, whose values are in --alphabet
    #[arg(long, value_parser = scalar::count, allow_hyphen_values = true, requires = "alphabet")]
    k: Option<usize>,
    /// The values that a non-zero entry can take, such as 1,-1, with --k or --p. Without it, such an entry is Gaussian
    #[arg(long, value_parser = scalar::alphabet, allow_hyphen_values = true, requires = "sparsity")]
    alphabet: Option<Alphabet>,
    /// The probability that an entry of x is not zero. If omitted, it is learned
    #[arg(long, value_parser = scalar::real, allow_hyphen_values = true)]
    p: Option<f64>,
    /// The variance of such an entry. If omitted, it is learned
    #[arg(long, value_parser = scalar::real, allow_hyphen_values = true, conflicts_with_all = ["k", "alphabet"])]
    signal_variance: Option<f64>,
    /// The variance of the noise in each measurement, which may be 0. If omitted, it is learned
    #[arg(long, value_parser = scalar::real, allow_hyphen_values = true)]
    noise_variance: Option<f64>,
    /// Use only `exact`, `amp`, `vamp`, `ep` or `gibbs`. By default, the method is one that can be confirmed on these data
    #[arg(long)]
    method: Option<Method>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    dialect: Dialect,
}

pub fn run(arguments: &Arguments, format: Format) -> Outcome {
    let &Arguments { k, p, signal_variance, noise_variance, method, .. } = arguments;
    let Arguments { a, y, alphabet, destination, dialect, .. } = arguments;
    destination.require_distinct(&[a, y])?;
    let (matrix, y) = dialect.read_system(a, y)?;
    let options =
        Options { k, alphabet: alphabet.clone(), stated: Parameters { p, signal_variance, noise_variance }, method };
    let bar = progress::bar(1, "");
    let report = |Progress { method, completed, total }| {
        bar.set_prefix(format!("steps of {}", method.name()));
        bar.update(|state| {
            state.set_len(total as u64);
            state.set_pos(completed as u64);
        });
    };
    let recovery = match matrix {
        StoredMatrix::Single(matrix) => recover_signal(&matrix, &y, &options, &report)?,
        StoredMatrix::Double(matrix) => recover_signal(&matrix, &y, &options, &report)?,
    };
    drop(bar);
    let summary = summarize_recovery(&recovery, &options.stated, y.len());
    destination.write_estimate(recovery.marginals, recovery.fault, format)?;
    print_note(summary);
    Ok(())
}
