//! `estimate`: denoise a vector.

use std::path::PathBuf;

use clap::Args;

use super::data::{Destination, Dialect};
use super::output::{Format, print_note};
use crate::commands::estimate::{Denoised, Estimator};
use crate::commands::{Outcome, scalar};
use crate::estimators::Alphabet;

#[derive(Args)]
#[command(
    after_help = "Example:\n  sparse-limits estimate y.npy --k 16 --alphabet 1,-1 --noise-variance 0.02 --out x.npy\n\n\
                        Y may have up to 2^27 entries, and takes about 40 bytes of memory for each."
)]
pub struct Arguments {
    /// The vector y = x + noise, as .npy or text
    y: PathBuf,
    /// The number of non-zero entries of x
    #[arg(long, value_parser = scalar::count, allow_hyphen_values = true)]
    k: usize,
    /// The values that a non-zero entry can take, such as 1,-1
    #[arg(long, value_parser = scalar::alphabet, allow_hyphen_values = true)]
    alphabet: Alphabet,
    /// The variance of each entry of the noise, which may be 0. Only `ml` does without it
    #[arg(long, value_parser = scalar::real, allow_hyphen_values = true)]
    noise_variance: Option<f64>,
    /// How x is estimated
    #[arg(long, value_enum, default_value_t = Estimator::Posterior)]
    estimator: Estimator,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    dialect: Dialect,
}

pub fn run(arguments: &Arguments, format: Format) -> Outcome {
    let Arguments { y, k, alphabet, noise_variance, estimator, destination, dialect } = arguments;
    let awgn = estimator.build_model(*k, alphabet, *noise_variance)?;
    destination.require_distinct(&[y])?;
    let y = dialect.read_vector(y)?;
    let Denoised { estimate, residual, fault } = estimator.denoise(&awgn, &y)?;
    match estimator {
        Estimator::Ml => destination.write_columns(&[&estimate.mean], format)?,
        _ => destination.write_estimate(estimate, fault, format)?,
    }
    print_note(format!("Estimated {} entries. The residual has variance {residual:.2e}.", y.len()));
    Ok(())
}
