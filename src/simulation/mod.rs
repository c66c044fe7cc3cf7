//! Samplers of the papers' models, and experiments that run the estimators on them.

mod entries;
#[cfg(test)]
mod same_law;
mod tally;
mod trials;

pub mod amp;
pub mod awgn;
pub mod bernoulli_gaussian;
pub(crate) mod dense;
pub mod design;
pub mod linear_model;
pub mod random_matrix;
pub mod signal_law;
pub mod spectrum;

pub use tally::Tally;
pub use trials::{Experiment, Sampler, run_trials};

use crate::error::{Limit, Result};

fn check_range(name: &'static str, value: f64, min: f64, max: f64) -> Result<()> {
    Limit::AtLeast(min).check(name, value)?;
    Limit::AtMost(max).check(name, value)
}

fn check_positive(name: &'static str, value: f64) -> Result<()> {
    Limit::Above(0.0).check(name, value)?;
    Limit::Below(f64::INFINITY).check(name, value)
}
