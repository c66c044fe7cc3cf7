//! How the generated pages name labels, and link to claims.

use itertools::Itertools;

use crate::claim::{Claim, Evidence, Report, Scope, Text, Verdict, escape_markdown, join_with_and};

/// The kinds of label that state a result. Each of these needs a claim.
pub const RESULTS: [&str; 4] = ["theorem", "corollary", "proposition", "lemma"];

/// The kinds of label that are not cited by a name.
pub const UNNAMED: [&str; 3] = ["eq", "footnote", "text"];

/// Whether `label` is that of a theorem, corollary, proposition or lemma.
pub fn is_result(label: &str) -> bool {
    RESULTS.contains(&get_kind(label))
}

/// Whether `claim` is a theorem, corollary, proposition or lemma itself, and not a step of one.
pub fn is_named_result(claim: &Claim) -> bool {
    is_result(get_local_name(claim)) && claim.covers.iter().any(|label| label == get_local_name(claim))
}

/// `lemma` for `lemma-2`.
pub fn get_kind(label: &str) -> &str {
    label.split('-').next().unwrap_or(label)
}

/// The label as the paper prints it: `Lemma 2` or `(B.93)`. An unnumbered assertion keeps its label.
pub fn format_label(label: &str) -> String {
    match label.split_once('-') {
        Some(("eq", number)) => format!("({number})"),
        Some(("table", "1")) => "Table I".into(),
        Some(("text", _)) | None => format!("`{label}`"),
        Some((kind, number)) => format!("{}{} {number}", kind[..1].to_uppercase(), &kind[1..]),
    }
}

/// Labels one by one, so that a search finds each.
pub fn format_labels(labels: impl IntoIterator<Item: AsRef<str>>) -> String {
    labels.into_iter().map(|label| format_label(label.as_ref())).join(", ")
}

/// The id without its paper.
pub fn get_local_name(claim: &Claim) -> &'static str {
    claim.id.split_once('/').map_or(claim.id, |(_, name)| name)
}

/// The label that stands for a claim: the one in its id, or else the first. It is empty if the claim covers none.
pub fn get_main_label(claim: &Claim) -> &str {
    claim
        .covers
        .iter()
        .find(|label| *label == get_local_name(claim))
        .or(claim.covers.first())
        .map_or("", String::as_str)
}

/// A fragment for the claim, which no heading and no other claim has.
pub fn format_anchor(claim: &Claim) -> String {
    format!("claim-{}", claim.id.to_lowercase().replace(['/', '.'], "-"))
}

/// The address of the claim's block, for a page in `directory`, which holds the claim's page at some depth.
pub fn format_address(claim: &Claim, directory: &str) -> String {
    format!("{}#{}", &claim.page[directory.len() + 1..], format_anchor(claim))
}

/// The path of the claim's snapshot.
pub fn get_snapshot_path(claim: &Claim) -> String {
    format!("snapshots/{}/{}.snap", claim.paper(), get_local_name(claim).replace('/', "__"))
}

/// What the paper calls the claim, if it has a number there: `Lemma 2`, or `Lemma 2, repaired` for its main repair.
///
/// A claim that holds may cover many labels, so only the one in its id names it.
pub fn find_printed_name(claim: &Claim) -> Option<String> {
    let (label, suffix) = match get_local_name(claim).strip_suffix("/repaired") {
        Some(repaired) => (repaired, ", repaired"),
        None if claim.recorded == Verdict::Refuted => (get_main_label(claim), ""),
        None => (get_local_name(claim), ""),
    };
    let (kind, number) = label.split_once('-')?;
    let is_numbered = kind != "text" && number.ends_with(|last: char| last.is_ascii_digit()) && !number.contains('/');
    is_numbered.then(|| format_label(label) + suffix)
}

/// The printed name and the title, in Markdown.
pub fn format_heading(claim: &Claim) -> String {
    find_printed_name(claim).into_iter().chain([Text::new(claim.title).markdown]).join(": ")
}

/// The printed name, or else the title in quotes. It has no TeX, which GitHub does not typeset in a link.
pub fn format_link_text(claim: &Claim) -> String {
    find_printed_name(claim).unwrap_or_else(|| format!("“{}”", escape_markdown(Text::new(claim.title).plain)))
}

/// What follows a link to `claim` to give its title, unless the link has it.
pub fn format_title_suffix(claim: &Claim) -> String {
    find_printed_name(claim).map(|_| format!(": {}", Text::new(claim.title).markdown)).unwrap_or_default()
}

/// Links to the blocks of claims, as a phrase.
pub fn format_links(claims: &[&Claim], directory: &str) -> String {
    let format_link = |claim: &&Claim| format!("[{}]({})", format_link_text(claim), format_address(claim, directory));
    join_with_and(&claims.iter().map(format_link).collect_vec())
}

/// What a verdict rests on, in a few words.
pub fn describe_evidence(report: &Report) -> String {
    let method = match report.evidence {
        Evidence::Exact => "exact arithmetic",
        Evidence::Certified => "interval arithmetic",
        Evidence::Numeric => "floating point",
        Evidence::Statistical => "simulation",
        Evidence::Trend => "a trend along growing sizes",
    };
    match (report.verdict, report.scope) {
        (Verdict::Holds, Scope::Domain) => "proved on the whole domain".into(),
        (Verdict::Holds, Scope::Partial) => format!("proved in part, and otherwise checked by {method}"),
        (Verdict::Holds, Scope::Points) => format!("checked at points, by {method}"),
        _ => format!("by {method}"),
    }
}

/// A table whose cells are Markdown.
pub fn format_table<const N: usize>(columns: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let lines =
        [columns.join(" | "), ["---"; N].join(" | ")].into_iter().chain(rows.into_iter().map(|row| row.join(" | ")));
    lines.map(|line| format!("| {line} |\n")).join("")
}
