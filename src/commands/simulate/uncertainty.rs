//! The uncertainty of a simulated mean, which must also cover events that no trial has shown.
//!
//! `docs/samplers.md` derives the rule and gives its measured coverage.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::commands::{Row, row};
use crate::simulation::Tally;

/// The number of standard errors within which the true mean should lie.
const COVERAGE_FACTOR: f64 = 4.0;
/// The least standard error of a count of events. Four of these cover a Poisson mean with probability above 98%.
const MIN_COUNT_ERROR: f64 = 1.5;
/// The relative error that rounding may leave in every trial alike.
pub const RELATIVE_ROUNDING: f64 = 1e-12;

/// Something that may happen in too few trials for the sample variance to show it.
#[derive(Clone, Copy)]
pub struct RareEvent {
    /// How far it moves the value of one trial.
    pub cost: f64,
    /// An upper estimate of its probability in one trial, or 1 if there is none.
    pub max_probability: f64,
}

impl RareEvent {
    pub fn with_cost(cost: f64) -> Self {
        Self { cost, max_probability: 1.0 }
    }
}

/// The cells of a mean that cannot be negative. One that is within its standard error of 0 has an upper bound instead.
pub fn describe_mean(estimator: impl ToString, tally: &Tally, rare_events: &[RareEvent]) -> Row {
    let (mean, trial_count) = (tally.mean(), tally.count() as f64);
    let least_error = rare_events
        .iter()
        .map(|event| event.cost * (MIN_COUNT_ERROR / trial_count).min(event.max_probability / 2.0))
        .fold(RELATIVE_ROUNDING * mean, f64::max);
    // The spread of very few trials is itself uncertain.
    let student = StudentsT::new(0.0, 1.0, trial_count - 1.0).ok().filter(|_| trial_count < 10.0);
    let inflation = student.map_or(1.0, |law| (law.inverse_cdf(0.995) / COVERAGE_FACTOR).max(1.0));
    let sample_error = tally.std_error();
    let error = least_error.max(inflation * sample_error.unwrap_or(0.0));
    let is_resolved = mean > error;
    row! {
        "estimator": estimator.to_string(),
        "value": mean,
        "std_error": (is_resolved && sample_error.is_some()).then_some(error),
        "trials": tally.count(),
        "upper_bound": (!is_resolved).then_some(mean + COVERAGE_FACTOR * error),
    }
}
