//! The block of a claim in its chapter.

use itertools::Itertools;

use super::errata::{ERRATA_PAGE, has_erratum};
use super::labels::{
    describe_evidence, format_anchor, format_heading, format_links, get_kind, get_main_label, get_snapshot_path,
    is_named_result,
};
use super::steps::format_steps;
use super::{Block, Results};
use crate::claim::{Claim, Severity, Table, Text, Verdict};

/// A longer line in the statement language is broken after a clause.
const MAX_SOURCE_LINE_LENGTH: usize = 90;

/// Whether its page is to show where it holds and fails, as that of each major refuted lemma or theorem does.
pub fn is_mapped(claim: &Claim) -> bool {
    claim.severity == Some(Severity::Major) && ["lemma", "theorem"].contains(&get_kind(get_main_label(claim)))
}

/// The path of the figure that `figures/maps.sh` draws for `claim`.
pub fn get_map_path(claim: &Claim) -> String {
    format!("figures/maps/{}.svg", claim.id.replace('/', "-"))
}

impl Results<'_> {
    /// The claim's statement and verdict under an anchor, its folded tables, and its map if it `has_map`.
    pub fn render_claim(&self, claim: &Claim, has_map: bool) -> Block {
        let map = has_map.then(|| {
            format!(
                "![Where the statement holds, fails and does not apply](../../{})\n\n\
                 Each cell is one run of `explore`, by [this script](../../figures/maps.sh).\n",
                get_map_path(claim)
            )
        });
        let anchor = format!("<a id=\"{}\"></a>\n", format_anchor(claim));
        let summary = self.list_paragraphs(claim).iter().map(|paragraph| format!("> {paragraph}\n")).join(">\n");
        let parts = [Some(anchor), Some(summary), self.format_source(claim), Some(self.format_details(claim)), map];
        Block::new(&claim.page, format!("claim {}", claim.id), parts.into_iter().flatten().join("\n"))
    }

    fn list_paragraphs(&self, claim: &Claim) -> Vec<String> {
        let report = self.get_report(claim);
        let verdict = match report.verdict {
            Verdict::Holds => "✓ Holds",
            Verdict::Refuted => "✗ Refuted",
            Verdict::Undecided => "Undecided",
        };
        let witness = claim.fill_counterexample(report).map(|sentence| Text::new(sentence).markdown);
        let erratum = has_erratum(self.suite, claim)
            .then(|| format!("See the [erratum](../../{ERRATA_PAGE}#{}).", format_anchor(claim)));
        let sentences = [
            Some(format!("**{verdict}** ({}).", describe_evidence(report))),
            witness,
            format_relation("It repairs", claim, self.suite.claims().filter(|other| claim.repairs == Some(other.id))),
            format_relation("Repair:", claim, self.suite.repairs_of(claim)),
            erratum.clone(),
        ];
        let mut statement = format!("**{}.** {}", format_heading(claim), claim.typeset_statement().markdown);
        // The prose of an erratum and of a repair has its own hypotheses.
        if let (None, None, Some(hypotheses)) = (&erratum, claim.repairs, claim.typeset_hypotheses()) {
            statement += &format!(" This is for {}.", hypotheses.markdown);
        }
        vec![statement, sentences.into_iter().flatten().join(" ")]
    }

    /// The statements in the language, for a named result or its repair.
    fn format_source(&self, claim: &Claim) -> Option<String> {
        let printed = claim.repairs.and_then(|id| self.suite.find(id)).unwrap_or(claim);
        let lines = is_named_result(printed).then(|| claim.list_source_lines())?;
        (!lines.is_empty())
            .then(|| format!("```text\n{}\n```\n", lines.iter().map(|line| wrap_clauses(line)).join("\n")))
    }

    /// The steps, the first table of a trend, and the check's own tables.
    fn format_details(&self, claim: &Claim) -> String {
        let report = self.get_report(claim);
        let remarks = [
            (!claim.domain.is_empty()).then(|| format!("Domain: {}", Text::new(claim.domain).markdown)),
            format_relation("Its proof uses", claim, claim.uses.iter().filter_map(|id| self.suite.find(id))),
            Some(format!("The [snapshot](../../{}) has the full tables and the controls.", get_snapshot_path(claim))),
        ];
        let first_trend = report.tables.iter().find(|table| table.is_trend);
        let tables = first_trend.into_iter().chain(report.tables.iter().filter(|table| !table.is_trend));
        let parts = [format_steps(claim, report)].into_iter().chain(tables.map(Table::to_markdown)).join("\n");
        let remarks = remarks.into_iter().flatten().join(" ");
        format!(
            "<details><summary>The check of <code>{}</code></summary>\n\n{parts}\n{remarks}\n\n</details>\n",
            claim.id
        )
    }
}

fn wrap_clauses(line: &str) -> String {
    let append = |first: String, next: String| {
        let fits = first.len() + next.len() < MAX_SOURCE_LINE_LENGTH;
        if fits { Ok(format!("{first}; {next}")) } else { Err((first, next)) }
    };
    line.split("; ").map(str::to_owned).coalesce(append).join(";\n    ")
}

/// A sentence that links to `others` from the page of `claim`, unless there are none.
fn format_relation<'a>(opening: &str, claim: &Claim, others: impl IntoIterator<Item = &'a Claim>) -> Option<String> {
    let (others, (directory, _)) = (others.into_iter().collect_vec(), claim.page.rsplit_once('/')?);
    (!others.is_empty()).then(|| format!("{opening} {}.", format_links(&others, directory)))
}
