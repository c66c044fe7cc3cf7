//! `merge`: join the shards of a run.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use super::record::{Record, invalid_file};
use crate::cli::output::Format;
use crate::cli::plot;
use crate::commands::simulate::Job;
use crate::commands::{Failure, Outcome};

#[derive(Args)]
pub struct Arguments {
    /// The files that `simulate --out` wrote, one for each shard
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    plot: plot::Request,
}

pub fn run(arguments: &Arguments, format: Format) -> Outcome {
    arguments.plot.check(&arguments.files)?;
    let mut shards: Vec<Record> = arguments.files.iter().map(|path| Record::load(path)).try_collect()?;
    let jobs = shards[0].build_jobs().map_err(|failure| invalid_file(&arguments.files[0], &failure))?;
    let faults = find_faults(&arguments.files, &shards, &jobs)?;
    if !faults.is_empty() {
        return Err(Failure::Input(format!("the shards do not make up one run:\n  {}", faults.join("\n  "))));
    }
    for shard in &mut shards {
        super::run_pending_trials(shard, &jobs, |_| Ok(()))?;
    }
    let mut whole = shards.swap_remove(0);
    for shard in shards {
        whole.points.iter_mut().zip(&shard.points).for_each(|(sum, point)| sum.merge(point));
    }
    let defects = super::report(&whole, &jobs, &arguments.plot, format)?;
    defects.is_empty().ok_or(Failure::Computation(defects.join("\n")))
}

fn find_faults(files: &[PathBuf], shards: &[Record], jobs: &[Job]) -> Outcome<Vec<String>> {
    let (mut faults, mut matching, first) = (Vec::new(), Vec::new(), &shards[0]);
    for (path, shard) in files.iter().zip(shards) {
        let file = path.display();
        if let Some(difference) = first.find_difference(shard)? {
            faults.push(format!("{file} does not match {}: it has {difference}", files[0].display()));
            continue;
        }
        shard.check_tallies(jobs, path)?;
        let mut laws = first.points.iter().zip(&shard.points).map(|(a, b)| (a.law_version, b.law_version));
        if !shard.is_finished() {
            faults.push(format!("shard {} in {file} is unfinished: run its command again", shard.shard));
        } else if let Some((first_law, law)) = laws.find(|(first_law, law)| first_law != law && first.is_finished()) {
            let first_file = files[0].display();
            faults.push(format!(
                "{file} has trials of law version {law}, and {first_file} of version {first_law}: \
                 run the command of the older one again"
            ));
        }
        matching.push((shard.shard.index, file));
    }
    let by_index = matching.into_iter().into_group_map();
    for (index, files) in by_index.iter().filter(|(_, files)| files.len() > 1).sorted_by_key(|(index, _)| **index) {
        faults.push(format!("shard {index} is repeated, in {}", files.iter().join(" and ")));
    }
    let count = first.shard.count;
    let missing = (0..count).filter(|index| !by_index.contains_key(index)).take(50).join(", ");
    faults.extend(
        (!missing.is_empty())
            .then(|| format!("{} of {count} shards are missing: {missing}", count as usize - by_index.len())),
    );
    Ok(faults)
}
