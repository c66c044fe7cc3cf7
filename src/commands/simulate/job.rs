//! An experiment at one point of a sweep, and how its tallies become rows.

use crate::Result;
use crate::commands::sweep::Point;
use crate::commands::{Row, joined};
use crate::simulation::{Experiment, Tally};

/// Takes the tallies of the reported trials, and those of the selection trials.
type Describe = Box<dyn Fn(&[Tally], &[Tally]) -> Vec<Row>>;

/// Raise `draws` when a change alters any digit of a trial, and `law` too when it alters the distribution of a trial.
#[derive(Clone, Copy)]
pub struct SamplerVersion {
    /// The version of the distribution of a trial.
    pub law: u32,
    /// The version of its digits.
    pub draws: u32,
}

/// An experiment at one point.
pub struct Job {
    pub(super) experiment: Box<dyn Experiment>,
    /// How many quantities a trial measures.
    pub(super) quantity_count: usize,
    /// The version of its sampler.
    pub version: SamplerVersion,
    /// Whether a second set of trials selects which quantities are reported.
    pub(super) needs_selection: bool,
    /// An error if rounding would decide the result. That stops a new run, but a saved one still opens.
    pub precision_check: Result<()>,
    parameters: Row,
    describe: Describe,
}

impl Job {
    pub(super) fn new(
        point: &Point,
        experiment: impl Experiment + 'static,
        quantity_count: usize,
        describe: impl Fn(&[Tally], &[Tally]) -> Vec<Row> + 'static,
    ) -> Self {
        Self {
            experiment: Box::new(experiment),
            quantity_count,
            version: SamplerVersion { law: 1, draws: 1 },
            needs_selection: false,
            precision_check: Ok(()),
            parameters: point.row(),
            describe: Box::new(describe),
        }
    }

    /// Leaves a parameter that has no effect out of the rows.
    pub(super) fn remove_parameter(&mut self, name: &str) {
        self.parameters.shift_remove(name);
    }

    pub(super) fn build_rows(&self, tallies: &[Tally], selection: &[Tally]) -> Vec<Row> {
        (self.describe)(tallies, selection).into_iter().map(|cells| joined(self.parameters.clone(), cells)).collect()
    }
}
