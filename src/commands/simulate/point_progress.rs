//! The trials that one point of a sweep has run so far.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::job::Job;
use crate::simulation::Tally;

/// The most trials of a run. Selection trials are numbered from here, so that they share no stream with the others.
pub const MAX_TRIALS: u64 = 1 << 40;

/// A set of trials.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// The trials that the rows report.
    Reported,
    /// The trials that select which quantities are reported.
    Selection,
}

impl Stage {
    /// The stages that `job` runs.
    pub fn list(job: &Job) -> &'static [Self] {
        if job.needs_selection { &[Self::Reported, Self::Selection] } else { &[Self::Reported] }
    }

    /// The number of the first trial of this stage.
    pub fn first_trial(self) -> u64 {
        if self == Self::Selection { MAX_TRIALS } else { 0 }
    }
}

/// The tallies of one point, as a saved run stores them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PointProgress {
    /// The version of the distribution of the trials.
    pub law_version: u32,
    /// The versions of all samplers that drew them.
    pub draw_versions: BTreeSet<u32>,
    /// The tally of each quantity, or none before the first trial.
    pub tallies: Vec<Tally>,
    /// The same for [`Stage::Selection`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub selection_tallies: Vec<Tally>,
}

impl PointProgress {
    /// Format 1 has only the tallies. All its samplers are version 1.
    pub fn from_format_1(tallies: Vec<Tally>) -> Self {
        let draw_versions = (!tallies.is_empty()).then_some(1).into_iter().collect();
        Self { law_version: 1, draw_versions, tallies, selection_tallies: Vec::new() }
    }

    /// The number of trials of `stage` that have run.
    pub fn count_trials(&self, stage: Stage) -> u64 {
        let tallies = if stage == Stage::Selection { &self.selection_tallies } else { &self.tallies };
        tallies.first().map_or(0, Tally::count)
    }

    /// Whether it has trials of another law than `job` draws.
    pub fn has_other_law(&self, job: &Job) -> bool {
        !self.tallies.is_empty() && self.law_version != job.version.law
    }

    /// Adds the `tallies` of a batch that `job` ran.
    pub fn add_trials(&mut self, job: &Job, stage: Stage, tallies: &[Tally]) {
        self.law_version = job.version.law;
        self.draw_versions.insert(job.version.draws);
        Tally::merge_all(
            if stage == Stage::Selection { &mut self.selection_tallies } else { &mut self.tallies },
            tallies,
        );
    }

    /// Adds the trials of another shard, which has the same law.
    pub fn merge(&mut self, other: &Self) {
        self.draw_versions.extend(&other.draw_versions);
        Tally::merge_all(&mut self.tallies, &other.tallies);
        Tally::merge_all(&mut self.selection_tallies, &other.selection_tallies);
    }

    /// Whether it has a tally for each quantity of `job`, with equal counts up to `max_trial_count`.
    pub fn is_consistent(&self, job: &Job, max_trial_count: u64) -> bool {
        [&self.tallies, &self.selection_tallies].iter().all(|tallies| {
            let count = tallies.iter().map(Tally::count).all_equal_value();
            tallies.is_empty()
                || (tallies.len() == job.quantity_count && count.is_ok_and(|count| count <= max_trial_count))
        })
    }
}
