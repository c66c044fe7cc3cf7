//! The file that `--out` writes: what is being run, and the exact tallies so far.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::cli::atomic_file;
use crate::cli::data::read_text;
use crate::cli::output::print_note;
use crate::commands::simulate::{Job, MAX_TRIALS, PointProgress, Stage, find_experiment};
use crate::commands::sweep::{Grid, Typed};
use crate::commands::{Failure, Outcome};
use crate::simulation::Tally;

const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        let shard = numbers.map(|(index, count)| Self { index, count }).filter(|shard| shard.index < shard.count);
        shard.ok_or("it must be I/N with I from 0 to N − 1")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    format_version: u32,
    experiment: String,
    parameters: Typed,
    pub seed: u64,
    trials: u64,
    pub shard: Shard,
    pub points: Vec<PointProgress>,
}

impl Record {
    pub fn new(experiment: &str, parameters: Typed, seed: u64, trials: u64, shard: Shard) -> Outcome<Self> {
        if u64::from(shard.count) > trials {
            return Err(Failure::Input(format!("--shard {shard} has more parts than the {trials} trials")));
        }
        let (format_version, experiment) = (FORMAT_VERSION, experiment.to_owned());
        let mut record = Self { format_version, experiment, parameters, seed, trials, shard, points: Vec::new() };
        record.points.resize(record.build_grid()?.len(), PointProgress::default());
        Ok(record)
    }

    fn build_grid(&self) -> Outcome<Grid> {
        Grid::new(find_experiment(&self.experiment)?.parameters, &self.parameters)
    }

    pub fn build_jobs(&self) -> Outcome<Vec<Job>> {
        find_experiment(&self.experiment)?.build_jobs(&self.build_grid()?)
    }

    /// The numbers of this shard's trials.
    fn get_shard_trials(&self) -> Range<u64> {
        let start = |index: u32| (u128::from(self.trials) * u128::from(index) / u128::from(self.shard.count)) as u64;
        start(self.shard.index)..start(self.shard.index + 1)
    }

    /// The numbers of those that a point has still to run.
    pub fn get_pending_trials(&self, point_index: usize, stage: Stage) -> Range<u64> {
        let (Range { start, end }, offset) = (self.get_shard_trials(), stage.first_trial());
        offset + start + self.points[point_index].count_trials(stage)..offset + end
    }

    /// Whether every reported trial has been run. Format 1 has no selection trials, so `merge` runs any that are missing.
    pub fn is_finished(&self) -> bool {
        (0..self.points.len()).all(|index| self.get_pending_trials(index, Stage::Reported).is_empty())
    }

    /// What sets the run in `other` apart from this one, the shard's index aside.
    pub fn find_difference(&self, other: &Self) -> Outcome<Option<String>> {
        let mut differences = Vec::new();
        let mut compare = |name: &str, theirs: &dyn ToString, ours: &dyn ToString| {
            let (theirs, ours) = (theirs.to_string(), ours.to_string());
            differences.extend((theirs != ours).then(|| format!("{name} {theirs}, not {ours}")));
        };
        compare("the experiment", &other.experiment, &self.experiment);
        compare("--seed", &other.seed, &self.seed);
        compare("--trials", &other.trials, &self.trials);
        compare("a shard count of", &other.shard.count, &self.shard.count);
        if self.experiment == other.experiment && self.build_grid()?.points().ne(other.build_grid()?.points()) {
            for name in self.parameters.keys().chain(other.parameters.keys()).unique() {
                let [theirs, ours] =
                    [other, self].map(|record| record.parameters.get(name).map_or("unset", String::as_str));
                compare(&format!("--{name}"), &theirs, &ours);
            }
        }
        Ok((!differences.is_empty()).then(|| differences.join("; ")))
    }

    /// The progress in `path`, if that is this very run. A point that an older law filled starts again.
    pub fn resume_from(&self, path: &Path, jobs: &[Job]) -> Outcome<Self> {
        let (mut saved, file) = (Self::load(path)?, path.display());
        let other_shard = (saved.shard != self.shard).then(|| format!("--shard {}, not {}", saved.shard, self.shard));
        if let Some(difference) = self.find_difference(&saved)?.or(other_shard) {
            return Err(Failure::Input(format!("{file} holds another run ({difference}). Choose another --out")));
        }
        saved.check_tallies(jobs, path)?;
        for (index, (point, job)) in saved.points.iter_mut().zip(jobs).enumerate() {
            if point.has_other_law(job) {
                let (law, current_law) = (point.law_version, job.version.law);
                let cause =
                    format!("point {index} of {file} has law version {law}, and this release draws {current_law}");
                if law > current_law {
                    return Err(Failure::Input(format!("{cause}. Continue it with the release that wrote it")));
                }
                print_note(format_args!("Note: {cause}, so its trials are run again."));
                *point = PointProgress::default();
            }
        }
        Ok(saved)
    }

    /// Reads a file, whose tallies are still to be [checked](Self::check_tallies).
    pub fn load(path: &Path) -> Outcome<Self> {
        let text =
            read_text(path).map_err(|cause| Failure::Input(format!("cannot read {}: {cause}", path.display())))?;
        let record = Self::parse(&text).map_err(|error| invalid_file(path, &error))?;
        record.build_grid().map_err(|failure| invalid_file(path, &failure))?;
        Ok(record)
    }

    fn parse(text: &str) -> serde_json::Result<Self> {
        let mut json: Value = serde_json::from_str(text)?;
        match json["format_version"].as_u64().and_then(|version| version.try_into().ok()) {
            Some(FORMAT_VERSION) => {}
            Some(1) => {
                let tallies: Vec<Vec<Tally>> = serde_json::from_value(json["points"].take())?;
                json["points"] = json!(tallies.into_iter().map(PointProgress::from_format_1).collect_vec());
                json["format_version"] = FORMAT_VERSION.into();
            }
            _ => {
                let version = &json["format_version"];
                let cause = format!("its format_version is {version}, and this release reads 1 to {FORMAT_VERSION}");
                return Err(serde::de::Error::custom(cause));
            }
        }
        serde_json::from_value(json)
    }

    /// Takes the [jobs](Self::build_jobs), which are slow to build and the same for every shard.
    pub fn check_tallies(&self, jobs: &[Job], path: &Path) -> Outcome {
        let Shard { index, count } = self.shard;
        let is_consistent = |(job, point): (&Job, &PointProgress)| {
            let trials = self.get_shard_trials();
            point.is_consistent(job, trials.end - trials.start)
        };
        let has_trials = index < count && (u64::from(count)..=MAX_TRIALS).contains(&self.trials);
        let is_valid =
            has_trials && jobs.len() == self.points.len() && jobs.iter().zip(&self.points).all(is_consistent);
        is_valid.ok_or_else(|| invalid_file(path, &"its tallies do not fit its parameters"))
    }

    pub fn save(&self, path: &Path) -> Outcome {
        atomic_file::replace(path, |out| Ok(serde_json::to_writer_pretty(out, self)?))
    }
}

pub fn invalid_file(path: &Path, cause: &dyn fmt::Display) -> Failure {
    Failure::Input(format!("{} is not a saved run: {cause}", path.display()))
}
