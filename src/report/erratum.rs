//! One entry of the errata.

use itertools::Itertools;

use super::Results;
use super::labels::{
    describe_evidence, format_address, format_anchor, format_heading, format_label, format_link_text, format_links,
    get_kind, get_main_label,
};
use crate::certificate::Checker;
use crate::claim::{Claim, Severity, Text, WitnessKind, join_with_and};

const PROOF_DIRECTORY: &str = "proofs";

/// The entry of `claim`, whose printed proof rests on the refuted `premises`.
pub fn format_erratum(results: &Results, claim: &Claim, premises: &[&Claim]) -> String {
    let report = results.get_report(claim);
    let typeset = |markup: &str| Text::new(markup).markdown;
    let has_no_effect = claim.severity == Some(Severity::Slight) && claim.consequence.is_empty();
    let consequence = if has_no_effect { "Correcting it changes no theorem." } else { claim.consequence };
    let inherited = (!premises.is_empty()).then(|| format!(" It uses the false {}.", format_mentions(premises)));
    let paragraphs = [
        ("As printed", claim.typeset_statement().markdown),
        ("Counterexample", typeset(&claim.fill_counterexample(report).unwrap_or_default())),
        ("Reading", typeset(claim.witness_reading)),
        ("Where it is true", typeset(claim.true_when)),
        ("Repair", format_repair(results, claim)),
        ("Effect", typeset(consequence)),
        ("Verification", format_verification(results, claim)),
    ];
    let paragraphs = paragraphs.iter().filter(|(_, text)| !text.is_empty());
    format!(
        "<a id=\"{}\"></a>\n\n#### {}\n\n*{}{}*\n\n{}",
        format_anchor(claim),
        format_heading(claim),
        describe_status(claim),
        inherited.unwrap_or_default(),
        paragraphs.map(|(label, text)| format!("**{label}.** {}\n", text.trim())).join("\n")
    )
}

/// Links to entries of the errata, as a phrase.
pub fn format_mentions(claims: &[&Claim]) -> String {
    let format_link = |claim: &&Claim| format!("[{}](#{})", format_link_text(claim), format_anchor(claim));
    join_with_and(&claims.iter().map(format_link).collect_vec())
}

fn describe_status(claim: &Claim) -> String {
    let severity = match claim.severity {
        Some(Severity::Major) => "A major error",
        Some(Severity::Slight) => "A slight error",
        None => return "The statement is true, but its printed proof does not stand.".into(),
    };
    let numbered = claim.covers.iter().filter(|label| get_kind(label) != "text").map(|label| format_label(label));
    match numbered.collect_vec().as_slice() {
        [] => format!("{severity}, in the running text."),
        [only] if *only == format_label(get_main_label(claim)) => format!("{severity}."),
        labels => format!("{severity}, in {}.", join_with_and(labels)),
    }
}

/// The main repair, which is `ID/repaired` or else the first declared, and links to the others.
fn format_repair(results: &Results, claim: &Claim) -> String {
    let mut repairs = results.suite.repairs_of(claim);
    repairs.sort_by_key(|repair| repair.id.strip_suffix("/repaired") != Some(claim.id));
    let Some((main, others)) = repairs.split_first() else { return String::new() };
    let further = (!others.is_empty()).then(|| format!(" See also {}.", format_links(others, PROOF_DIRECTORY)));
    format!(
        "{} See [the chapter]({}), where it is {}.{}",
        main.typeset_statement().markdown,
        format_address(main, PROOF_DIRECTORY),
        describe_evidence(results.get_report(main)),
        further.unwrap_or_default()
    )
}

fn format_verification(results: &Results, claim: &Claim) -> String {
    let (evidence, address) = (describe_evidence(results.get_report(claim)), format_address(claim, PROOF_DIRECTORY));
    let grounds = match claim.witness_kind {
        Some(WitnessKind::Point) => format!("[The chapter]({address}) computes the values {evidence}."),
        Some(WitnessKind::Sequence) => format!("[The chapter]({address}) derives the limit, and checks it {evidence}."),
        Some(WitnessKind::Argument) => {
            format!(
                "[The chapter]({address}) refutes it by a derivation. The values, computed {evidence}, illustrate that."
            )
        }
        None => format!("In [the chapter]({address}) the statement is {evidence}."),
    };
    let command = format!("To rerun it: `sparse-limits show {}`.", claim.id);
    [Some(grounds), describe_certificates(claim), Some(command)].into_iter().flatten().join(" ")
}

/// The checkers that accept the witness, with links to their certificates.
fn describe_certificates(claim: &Claim) -> Option<String> {
    let format_link = |checker| Some(format!("[{checker}](../{})", claim.find_certificate_path(checker).ok()?));
    let links = Checker::ALL.into_iter().filter_map(format_link).collect_vec();
    let proviso = match claim.witness.as_ref()?.reduction {
        "" => "",
        _ => ", given a step of ours that it states",
    };
    (!links.is_empty()).then(|| format!("A certificate passes in {}{proviso}.", join_with_and(&links)))
}
