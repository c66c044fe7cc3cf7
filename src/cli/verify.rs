//! `verify`: run the checks.

use clap::Args;
use itertools::Itertools;

use super::output::{self, Format};
use super::progress;
use crate::claim::{Claim, Options, Report, Suite, Text, Verdict, run_all};
use crate::commands::verify::{expect_recorded, full_row, repeat_random_claims};
use crate::commands::{Outcome, Row, lookup, row};

#[derive(Args)]
pub struct Arguments {
    /// Run only the claims whose ids start like this, such as `takeuchi/lemma-2`
    prefixes: Vec<String>,
    /// Repeat the claims that draw random numbers under this many consecutive seeds, until a verdict changes
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Args)]
pub struct Effort {
    /// Gather the heavier evidence too: larger matrices and more trials
    #[arg(long)]
    full: bool,
    /// The seed of every random draw
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Effort {
    pub fn run(&self, claims: &[&Claim]) -> Vec<Report> {
        let bar = progress::bar(claims.len() as u64, "claims");
        run_all(claims, self.to_options(), |_| bar.inc(1))
    }

    pub fn to_options(&self) -> Options {
        Options { full: self.full, seed: self.seed }
    }
}

pub fn run(arguments: &Arguments, format: Format) -> Outcome {
    let suite = crate::suite();
    let claims = lookup::by_prefixes(&suite, &arguments.prefixes)?;
    let reports = arguments.effort.run(&claims);
    let describe = if format == Format::Table { brief_row } else { full_row };
    let rows = claims.iter().zip(&reports).map(|(claim, report)| describe(&suite, claim, report));
    output::print(&rows.collect_vec(), format)?;
    let count = |verdict: Verdict| reports.iter().filter(|report| report.verdict == verdict).count();
    let [holding, refuted, undecided] = [Verdict::Holds, Verdict::Refuted, Verdict::Undecided].map(count);
    output::print_note(format_args!(
        "\n{holding} hold, {refuted} refuted, {undecided} undecided. `sparse-limits show ID` gives the details."
    ));
    expect_recorded(&claims, &reports)?;
    repeat_random_claims(
        &claims,
        &reports,
        arguments.effort.to_options(),
        arguments.seeds,
        |random, Options { full, seed }| {
            output::print_note(format_args!("Seed {seed}: repeating {} of {} claims.", random.len(), claims.len()));
            Effort { full, seed }.run(random)
        },
    )
}

fn brief_row(suite: &Suite, claim: &Claim, report: &Report) -> Row {
    let flawed_proof = report.verdict == Verdict::Holds && !suite.refuted_premises(claim).is_empty();
    let title = format!("{}{}", Text::new(claim.title), if flawed_proof { " (its printed proof fails)" } else { "" });
    row! { "id": claim.id, "verdict": report.verdict.to_string(), "evidence": report.evidence.to_string(), "scope": report.scope.to_string(), "title": title }
}
