//! The generated parts of a paper's index: its chapters, the proofs of its theorems, and its coverage table.

use itertools::Itertools;

use super::Block;
use super::graph::{self, ProofStatus};
use super::labels::{
    RESULTS, UNNAMED, format_label, format_labels, format_links, format_table, format_title_suffix, get_kind,
    get_main_label,
};
use crate::claim::{Chapter, Claim, NoteKind, Paper, Suite, Text, Verdict};

/// The blocks of the index of `paper`. `titles` are those of its chapters' pages, in order.
pub fn render_index(suite: &Suite, paper: &Paper, titles: &[String]) -> [Block; 4] {
    let index = Index { suite, paper, directory: paper.proof_directory() };
    let page = format!("{}/README.md", index.directory);
    [
        Block::new(&page, "chapters", index.format_chapters(titles)),
        Block::new(&page, "theorems", index.format_theorems()),
        Block::new(&page, "flawed proofs", index.format_flawed_proofs()),
        Block::new(&page, "coverage", index.format_coverage()),
    ]
}

struct Index<'a> {
    suite: &'a Suite,
    paper: &'a Paper,
    directory: String,
}

impl Index<'_> {
    fn format_chapters(&self, titles: &[String]) -> String {
        let format_row = |(Chapter { module, claims, .. }, title): (&Chapter, &String)| {
            let labels =
                self.paper.labels.iter().filter(|label| claims.iter().any(|claim| claim.covers.contains(label)));
            let named = labels.filter(|label| !UNNAMED.contains(&get_kind(label)));
            let count = |verdict| claims.iter().filter(|claim| claim.recorded == verdict).count().to_string();
            [format!("[{title}]({module}.md)"), format_labels(named), count(Verdict::Holds), count(Verdict::Refuted)]
        };
        let rows = self.paper.chapters.iter().zip(titles).map(format_row);
        format_table(["chapter", "named statements", "claims that hold", "refuted"], rows)
    }

    fn format_theorems(&self) -> String {
        let section = |theorem: &Claim| {
            let repairs =
                self.suite.repairs_of(theorem).into_iter().map(|repair| self.format_proof("Repaired", repair));
            let proofs = [self.format_proof("As printed", theorem)].into_iter().chain(repairs).join("\n");
            format!("### {}\n\n{proofs}", format_label(get_main_label(theorem)))
        };
        self.paper.claims().filter(|claim| get_kind(get_main_label(claim)) == "theorem").map(section).join("\n")
    }

    fn format_proof(&self, version: &str, claim: &Claim) -> String {
        let drawn = graph::list_drawn_premises(self.suite, claim);
        let is_drawn = |premise: &&Claim| drawn.iter().any(|found| found.id == premise.id);
        let (shown, omitted): (Vec<_>, Vec<_>) = self.suite.refuted_premises(claim).into_iter().partition(is_drawn);
        let format_list = |claims: &[&Claim]| format_links(claims, &self.directory);
        let grounds = match (shown.is_empty(), omitted.is_empty()) {
            (true, true) => "It rests on no refuted statement.".into(),
            (false, true) => format!("It rests on the refuted {}.", format_list(&shown)),
            (true, false) => {
                format!("It rests on slight errors, which the graph leaves out: {}.", format_list(&omitted))
            }
            (false, false) => format!(
                "It rests on the refuted {}. The graph leaves out slight errors that it uses only indirectly: {}.",
                format_list(&shown),
                format_list(&omitted)
            ),
        };
        let verdict = if claim.recorded == Verdict::Holds { "holds" } else { "is refuted" };
        let graph = graph::draw_mermaid(self.suite, claim, &self.directory);
        format!("**{version}.** {} {verdict}. {grounds}\n\n{graph}", format_list(&[claim]))
    }

    fn format_flawed_proofs(&self) -> String {
        let rows = self.paper.claims().filter_map(|claim| {
            let refuted = self.suite.refuted_premises(claim);
            (!refuted.is_empty()).then(|| {
                [self.format_titled_link(claim), format_verdict(claim).into(), format_links(&refuted, &self.directory)]
            })
        });
        format_table(["claim", "verdict", "its printed proof rests on the refuted"], rows)
    }

    fn format_coverage(&self) -> String {
        let placed = self.paper.claims().map(|claim| &claim.covers).chain(self.paper.notes().map(|note| &note.labels));
        let labels = self.paper.labels.iter().chain(placed.flatten()).unique().collect_vec();
        let heading = |label: &str| match get_kind(label) {
            "eq" => "Equations",
            "text" => "Unnumbered assertions",
            kind if RESULTS.contains(&kind) => "Results",
            _ => "Other named parts",
        };
        let sections = labels.chunk_by(|a, b| heading(a) == heading(b)).map(|labels| {
            let places = labels.iter().chunk_by(|label| self.describe_label(label));
            let rows = places.into_iter().map(|((status, grounds), run)| [format_labels(run), status, grounds]);
            format!("### {}\n\n{}", heading(labels[0]), format_table(["label", "status", "claim or note"], rows))
        });
        sections.collect_vec().join("\n")
    }

    /// The status of a label, and the claims and notes that give it.
    fn describe_label(&self, label: &String) -> (String, String) {
        let claims = self.paper.claims().filter(|claim| claim.covers.contains(label)).collect_vec();
        let notes = self.paper.notes().filter(|note| note.labels.contains(label)).collect_vec();
        let verdicts = claims.iter().map(|claim| format_verdict(claim).to_owned());
        let status = verdicts.chain(notes.iter().map(|note| note.kind.to_string())).unique().join(", ");
        let claims = claims.iter().map(|claim| self.format_titled_link(claim) + &self.format_remarks(claim));
        let notes = notes.iter().map(|note| match note.kind {
            NoteKind::Reading => format!("*Reading:* {}", Text::new(note.text).markdown),
            _ => Text::new(note.text).markdown,
        });
        let grounds = claims.chain(notes).join("<br>");
        (if status.is_empty() { "not placed".into() } else { status }, grounds)
    }

    fn format_titled_link(&self, claim: &Claim) -> String {
        format!("{}{}.", format_links(&[claim], &self.directory), format_title_suffix(claim))
    }

    fn format_remarks(&self, claim: &Claim) -> String {
        let flawed = ProofStatus::of(self.suite, claim) == ProofStatus::Flawed;
        let flaw = if flawed { " The printed proof is [flawed](#flawed-proofs)." } else { "" };
        match self.suite.repairs_of(claim).as_slice() {
            [] => flaw.into(),
            repairs => format!("{flaw} Repair: {}.", format_links(repairs, &self.directory)),
        }
    }
}

fn format_verdict(claim: &Claim) -> &'static str {
    if claim.recorded == Verdict::Refuted { "**refuted**" } else { "holds" }
}
