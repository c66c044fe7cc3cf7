//! `show`: one claim in full.

use super::verify::{full_row, ids};
use super::{Row, row};
use crate::certificate::Checker;
use crate::claim::{Claim, Document, Note, Report, Suite, Text, Verdict};

/// The document of a claim, with its repairs and the command that explores it.
pub fn build_document(suite: &Suite, claim: &Claim, report: &Report) -> Document {
    let mut document = Document::new(claim, report);
    let premises = ids(&suite.refuted_premises(claim));
    if !premises.is_empty() {
        document
            .fields
            .push(("Proof", Text::new(format!("The printed proof rests on the refuted {}.", premises.join(", ")))));
    }
    let repairs = suite
        .repairs_of(claim)
        .into_iter()
        .map(|repair| ("Repair", Text::join([Text::new(repair.id), repair.describe_statement()], ": ")));
    let command = format_explore_command(claim, report).map(|command| ("Explore", Text::from_literal(command)));
    let certificates = Checker::ALL.into_iter().filter(|_| claim.recorded == Verdict::Refuted).map(|checker| {
        let description = match claim.find_certificate_path(checker) {
            Ok(path) => format!("{checker} accepts {path}"),
            Err(reason) => format!("{checker} has no certificate: {reason}."),
        };
        ("Checker", Text::from_literal(description))
    });
    document.fields.extend(repairs.chain(certificates).chain(command).chain([("Derivation", Text::new(&claim.page))]));
    document
}

/// The command that reruns the claim at its witness, or at its first case if it has none.
fn format_explore_command(claim: &Claim, report: &Report) -> Option<String> {
    let explorer = claim.create_explorer().ok().filter(|explorer| !explorer.get_parameters().is_empty())?;
    let point = explorer.find_witness_point(report).or_else(|| explorer.find_default_point().ok())?;
    Some(explorer.format_command(&point))
}

/// The row of a claim. It has the objects `witness` and `steps` if it `is_nested`.
pub fn detailed_row(suite: &Suite, claim: &Claim, report: &Report, is_nested: bool) -> Row {
    let witness = report.witness();
    let mut row = full_row(suite, claim, report);
    row.extend(row! {
        "statement": claim.describe_statement().plain,
        "domain": Text::new(claim.domain).plain,
        "witness_step": witness.map(|(step, _)| Text::new(&step.name).plain),
        "witness_case": witness.map(|(_, witness)| Text::new(&witness.case).plain),
        "witness_left": witness.map(|(_, witness)| format!("{:.12}", witness.left)),
        "witness_relation": witness.map(|(_, witness)| &witness.relation),
        "witness_right": witness.map(|(_, witness)| format!("{:.12}", witness.right)),
        "witness_reading": (!claim.witness_reading.is_empty()).then(|| Text::new(claim.witness_reading).plain),
        "true_when": (!claim.true_when.is_empty()).then(|| Text::new(claim.true_when).plain),
        "repaired_by": ids(&suite.repairs_of(claim)),
        "explore": format_explore_command(claim, report),
        "arb_certificate": claim.find_certificate_path(Checker::Arb).ok(),
        "coq_certificate": claim.find_certificate_path(Checker::Coq).ok(),
    });
    if is_nested {
        row.extend(row! { "witness": witness.map(|(_, witness)| witness), "steps": report.steps });
    }
    row
}

/// The row of a note on the label `id`.
pub fn build_note_row(id: &str, note: &Note) -> Row {
    row! { "id": id, "kind": note.kind.to_string(), "note": Text::new(note.text).plain }
}

/// A note on the label `id`, as a paragraph.
pub fn describe_note(id: &str, note: &Note) -> Text {
    Text::join([Text::from_literal(format!("{id}, {}", note.kind)), Text::new(note.text)], ": ")
}
