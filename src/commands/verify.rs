//! `verify`: the verdicts of claims.

use itertools::Itertools;

use super::{Failure, Outcome, Row, row};
use crate::claim::{Claim, Options, Parameter, Report, Suite, Text};

/// The fields of `docs/commands.md` for one claim.
pub fn full_row(suite: &Suite, claim: &Claim, report: &Report) -> Row {
    row! {
        "id": claim.id,
        "title": Text::new(claim.title).plain,
        "paper": claim.paper(),
        "covers": claim.covers,
        "verdict": report.verdict.to_string(),
        "evidence": report.evidence.to_string(),
        "whole_boxes": report.comparisons().filter(|(_, comparison)| comparison.whole_box.is_some()).count(),
        "random": report.is_random,
        "repairs": claim.repairs,
        "proof": claim.page,
        "refuted_premises": ids(&suite.refuted_premises(claim)),
        "severity": claim.severity.map(|severity| severity.to_string()),
        "witness_kind": claim.witness_kind.map(|kind| kind.to_string()),
        "scope": report.scope.to_string(),
        "parameters": claim.list_parameters().iter().map(Parameter::get_option_name).collect_vec(),
    }
}

pub(super) fn ids(claims: &[&Claim]) -> Vec<&'static str> {
    claims.iter().map(|claim| claim.id).collect()
}

/// Fails if the verdict of a report is not the one that its claim records.
pub fn expect_recorded(claims: &[&Claim], reports: &[Report]) -> Outcome {
    let changed = claims.iter().zip(reports).filter(|(claim, report)| claim.recorded != report.verdict);
    let describe = |(claim, report): (&&Claim, &Report)| {
        let reason = report.reason.as_deref().unwrap_or_default();
        format!("{}: the verdict is `{}`, but `{}` is on record. {reason}", claim.id, report.verdict, claim.recorded)
    };
    let changes = changed.map(describe).join("\n");
    if changes.is_empty() { Ok(()) } else { Err(Failure::Computation(changes)) }
}

/// Calls `run` on the claims that drew random numbers, for the other `seed_count` − 1 seeds or until a verdict changes.
pub fn repeat_random_claims(
    claims: &[&Claim],
    reports: &[Report],
    options: Options,
    seed_count: u64,
    run: impl Fn(&[&Claim], Options) -> Vec<Report>,
) -> Outcome {
    let random =
        claims.iter().zip(reports).filter_map(|(&claim, report)| report.is_random.then_some(claim)).collect_vec();
    (1..seed_count).try_for_each(|offset| {
        expect_recorded(&random, &run(&random, Options { seed: options.seed.wrapping_add(offset), ..options }))
    })
}
