//! A report laid out for reading: the same content in `show` and in a snapshot.

use std::fmt;

use itertools::Itertools;

use super::{Claim, Comparison, Report, Scope, Step, Table, Text, Verdict, WitnessKind, label};

/// Labelled lines of text, followed by tables.
///
/// ```
/// use sparse_limits::claim::{Claim, Document, Options};
///
/// let claim = Claim::new("mine/empty", "A claim without a check");
/// let document = Document::new(&claim, &claim.run(Options::default()));
/// assert!(document.to_string().contains("undecided"));
/// assert!(document.to_string().contains("Reason     The check has no control."));
/// ```
#[derive(Clone, Debug)]
pub struct Document {
    /// Pairs of a label and its text.
    pub fields: Vec<(&'static str, Text)>,
    /// The comparisons of each step, the controls, and the check's own tables.
    pub tables: Vec<Table>,
}

impl Document {
    /// Lays out a claim with the report of its run.
    pub fn new(claim: &Claim, report: &Report) -> Self {
        let format_prose = |(label, text): (&'static str, Option<String>)| Some((label, Text::new(text?)));
        let verdict = format!("{} ({} evidence, {})", report.verdict, report.evidence, describe_scope(report));
        let other_fields = [
            ("Covers", Some(label::abridge(&claim.covers))),
            ("Repairs", claim.repairs.map(str::to_owned)),
            ("Uses", Some(claim.uses.join(", "))),
            ("Domain", Some(claim.domain.to_owned())),
            ("Verdict", Some(verdict)),
            ("Reason", report.reason.clone()),
            ("Severity", claim.severity.map(|severity| severity.to_string())),
            ("Witness", report.witness().map(|(step, witness)| format_witness(claim, step, witness))),
            ("In words", claim.fill_counterexample(report)),
            ("Reading", Some(claim.witness_reading.to_owned())),
            ("True when", Some(claim.true_when.to_owned())),
            ("Effect", Some(claim.consequence.to_owned())),
        ];
        let fields = [("Claim", Text::new(format!("{}: {}", claim.id, claim.title)))]
            .into_iter()
            .chain(claim.describe_declaration())
            .chain(other_fields.into_iter().filter_map(format_prose))
            .filter(|(_, text)| !text.plain.is_empty());
        let steps = report.steps.iter().filter_map(|step| step_table(step, claim.rows));
        let tables = boxes_table(report)
            .into_iter()
            .chain(steps)
            .chain(controls_table(report))
            .chain(report.tables.iter().cloned());
        Self { fields: fields.collect(), tables: tables.collect() }
    }
}

impl fmt::Display for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, text) in &self.fields {
            let label = format!("{label:11}");
            // A command stays on one line, so that it can be copied.
            let width = if text.plain.starts_with("sparse-limits ") { label.len() + text.plain.len() } else { 110 };
            let layout = textwrap::Options::new(width).initial_indent(&label).subsequent_indent("           ");
            writeln!(
                formatter,
                "{}",
                textwrap::fill(&text.plain, layout.word_splitter(textwrap::WordSplitter::NoHyphenation))
            )?;
        }
        self.tables.iter().try_for_each(|table| write!(formatter, "\n{table}"))
    }
}

/// `number` and the `noun`, in the plural unless there is one.
pub(crate) fn format_count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn describe_scope(report: &Report) -> String {
    let boxes = report.comparisons().filter(|(_, comparison)| comparison.whole_box.is_some()).count();
    let at_points = |points: usize| format!("{} at points of the domain", format_count(points, "comparison"));
    let on_boxes = if boxes == 1 { "on a whole box" } else { "on whole boxes" };
    match (boxes, report.comparisons().count() - boxes) {
        (_, 0) if report.scope == Scope::Domain => "proved on the whole domain".into(),
        (_, points) if report.scope == Scope::Domain => {
            format!("proved on the whole domain, and {}", at_points(points))
        }
        (0, points) => at_points(points),
        (_, 0) => format!("{} {on_boxes}", format_count(boxes, "comparison")),
        (_, points) => format!("{}, and {boxes} {on_boxes}", at_points(points)),
    }
}

/// An assertion that is proved on the whole domain has no row, since the verdict says so.
fn boxes_table(report: &Report) -> Option<Table> {
    let mut table = Table::new("Proved on whole boxes", ["step", "case", "box", "cells"]);
    let mut proofs = report
        .comparisons()
        .filter(|(step, _)| !(step.is_assertion && report.scope == Scope::Domain))
        .filter_map(|(step, proof)| Some((step, &proof.case, proof.whole_box.as_ref()?)))
        .filter(|(.., proof)| !proof.ranges.is_empty())
        .peekable();
    proofs.peek()?;
    for (step, case, proof) in proofs {
        table.row([&step.name, case, &proof.ranges, &proof.cells.iter().join("")]);
    }
    Some(table)
}

fn format_witness(claim: &Claim, step: &Step, witness: &Comparison) -> String {
    let Comparison { case, left, relation, right, .. } = witness;
    let (sign, margin) = relation.split_at(relation.find(' ').unwrap_or(relation.len()));
    let opening = match claim.witness_kind {
        Some(WitnessKind::Sequence) => "In the limit along",
        Some(WitnessKind::Argument) => "The derivation refutes it, and this case only illustrates that. At",
        Some(WitnessKind::Point) | None => "At",
    };
    format!("{opening} {case}, “{}” reads {left:.12} {sign} {right:.12}{margin}, which is false.", step.name)
}

/// Up to `rows` comparisons at points, spread evenly. Those that fail have priority for up to half of the rows.
fn step_table(step: &Step, rows: usize) -> Option<Table> {
    let has_values =
        |comparison: &&Comparison| comparison.whole_box.as_ref().is_none_or(|proof| proof.ranges.is_empty());
    let all = step.comparisons.iter().filter(has_values).collect_vec();
    let (passing, failing): (Vec<usize>, Vec<usize>) = (0..all.len()).partition(|&i| all[i].verdict == Verdict::Holds);
    let failing_rows = failing.len().min(rows - passing.len().min(rows / 2));
    let shown: Vec<usize> =
        spread(&failing, failing_rows).chain(spread(&passing, rows - failing_rows)).sorted().collect();
    let mut summary = format_count(all.len(), "case");
    if !failing.is_empty() {
        summary += &format!(", {} not holding", failing.len());
    }
    if shown.len() < all.len() {
        summary += &format!(", {} shown", shown.len());
    }
    let mut table = Table::new(format!("{}: {summary}", step.name), ["case", "left", "", "right", "verdict"]);
    for Comparison { case, left, relation, right, verdict, .. } in shown.iter().map(|&index| all[index]) {
        table.row([case, &left.to_string(), relation, &right.to_string(), &verdict.to_string()]);
    }
    (!all.is_empty()).then_some(table)
}

fn spread(indices: &[usize], row_count: usize) -> impl Iterator<Item = usize> {
    let row_count = row_count.min(indices.len());
    (0..row_count).map(move |row| indices[row * (indices.len() - 1) / (row_count - 1).max(1)])
}

/// The named controls of each step, and then its resolution unless the claim is refuted.
fn controls_table(report: &Report) -> Option<Table> {
    let mut rows = Vec::new();
    for step in &report.steps {
        for control in &step.controls {
            rows.push([&step.name, &control.name, control.refuted_at.as_deref().unwrap_or("never")].map(str::to_owned));
        }
        let resolution = step.resolution.as_ref().filter(|_| report.verdict != Verdict::Refuted);
        rows.extend(resolution.map(|resolution| [step.name.clone(), resolution.to_string(), resolution.case.clone()]));
    }
    let mut table = Table::new("Controls", ["step", "wrong version", "first refuted at"]);
    rows.iter().for_each(|row| table.row(row));
    (!rows.is_empty()).then_some(table)
}
