//! A paper's errata: their summary, the order of their entries, and the readings.

use std::iter::successors;

use itertools::Itertools;

use super::erratum::{format_erratum, format_mentions};
use super::labels::{
    RESULTS, UNNAMED, find_printed_name, format_labels, format_table, format_title_suffix, get_kind, get_main_label,
};
use super::{Block, Results};
use crate::claim::{Claim, Note, NoteKind, Paper, Severity, Suite, Text, Verdict};

pub const ERRATA_PAGE: &str = "proofs/errata.md";

impl Results<'_> {
    /// The blocks of `paper` in the errata: its summary, its entries, and its readings.
    pub fn render_errata(&self, paper: &Paper) -> [Block; 3] {
        let errata = Errata { suite: self.suite, paper };
        let entries = errata.list_entries();
        let format_entry = |claim: &&Claim| format_erratum(self, claim, &errata.list_named_premises(claim));
        [
            Block::new(ERRATA_PAGE, format!("summary {}", paper.id), format_summary(&entries)),
            Block::new(ERRATA_PAGE, format!("errors {}", paper.id), entries.iter().map(format_entry).join("\n")),
            Block::new(ERRATA_PAGE, format!("readings {}", paper.id), format_readings(paper)),
        ]
    }
}

/// Whether `claim` is refuted, or is a theorem whose printed proof rests on a refuted claim.
pub fn has_erratum(suite: &Suite, claim: &Claim) -> bool {
    claim.recorded == Verdict::Refuted
        || (Rank::of(claim) == Rank::Theorem && !suite.refuted_premises(claim).is_empty())
}

pub fn is_major(claim: &Claim) -> bool {
    claim.severity == Some(Severity::Major)
}

/// The kinds of entry, most important first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Theorem,
    Named,
    Step,
    Slight,
}

impl Rank {
    fn of(claim: &Claim) -> Self {
        match get_kind(get_main_label(claim)) {
            _ if claim.severity == Some(Severity::Slight) => Self::Slight,
            "theorem" => Self::Theorem,
            kind if UNNAMED.contains(&kind) => Self::Step,
            _ => Self::Named,
        }
    }
}

struct Errata<'a> {
    suite: &'a Suite,
    paper: &'a Paper,
}

impl Errata<'_> {
    /// The most important come first, each followed by the errors that inherit from it.
    fn list_entries(&self) -> Vec<&Claim> {
        let errors = self.paper.claims().filter(|claim| has_erratum(self.suite, claim));
        let errors = errors.sorted_by_key(|claim| self.rank_importance(claim)).collect_vec();
        let list_family = |root: &Claim| {
            let is_dependent = |claim: &&Claim| self.find_root(claim).is_some_and(|found| found.id == root.id);
            errors.iter().copied().filter(is_dependent).collect_vec()
        };
        let roots = errors.iter().copied().filter(|claim| self.find_root(claim).is_none());
        roots.flat_map(|root| [root].into_iter().chain(list_family(root))).collect()
    }

    /// Least for the most important. Within a rank, that is the error fewest steps below a theorem.
    fn rank_importance(&self, claim: &Claim) -> (Rank, usize) {
        let below = |level: &Vec<&Claim>| {
            let used = level.iter().flat_map(|upper| &upper.uses).unique().filter_map(|id| self.suite.find(id));
            (!level.is_empty()).then(|| used.collect())
        };
        let mut levels = successors(Some(self.list_theorems().collect()), below).take(self.paper.claims().count());
        let depth = levels.position(|level| level.iter().any(|found| found.id == claim.id));
        (Rank::of(claim), depth.unwrap_or(usize::MAX))
    }

    fn list_theorems(&self) -> impl Iterator<Item = &Claim> {
        self.paper.claims().filter(|claim| Rank::of(claim) == Rank::Theorem)
    }

    /// The entry that an inherited error is listed under. A premise that holds stops an error, whatever its own proof
    /// rests on, and a slight error has no dependents. A theorem, corollary, proposition or lemma always has its own entry.
    fn find_root(&self, claim: &Claim) -> Option<&Claim> {
        if RESULTS.contains(&get_kind(get_main_label(claim))) {
            return None;
        }
        let sources = claim.uses.iter().filter_map(|id| self.suite.find(id)).filter(|used| is_major(used));
        sources.map(|source| self.find_root(source).unwrap_or(source)).min_by_key(|root| self.rank_importance(root))
    }

    /// The refuted premises that an entry names. Only a theorem's names the steps that it reaches through others.
    fn list_named_premises<'a>(&'a self, claim: &'a Claim) -> Vec<&'a Claim> {
        let premises = self.suite.refuted_premises(claim).into_iter().filter(|premise| is_major(premise)).collect_vec();
        let remote =
            premises.iter().flat_map(|premise| self.suite.premises(premise)).map(|below| below.id).collect_vec();
        let is_named = |premise: &&Claim| {
            Rank::of(claim) == Rank::Theorem || Rank::of(premise) < Rank::Step || !remote.contains(&premise.id)
        };
        premises.into_iter().filter(is_named).sorted_by_key(|premise| self.rank_importance(premise)).collect()
    }
}

/// A table of the major errors with their effects, and a sentence that lists the slight ones.
fn format_summary(entries: &[&Claim]) -> String {
    let format_row = |claim: &&Claim| {
        [format_mentions(&[claim]) + &format_title_suffix(claim), Text::new(claim.consequence).markdown]
    };
    let table =
        format_table(["false as printed", "effect"], entries.iter().filter(|claim| is_major(claim)).map(format_row));
    let slight = entries.iter().copied().filter(|claim| Rank::of(claim) == Rank::Slight);
    let (numbered, unnumbered): (Vec<_>, Vec<_>) = slight.partition(|claim| find_printed_name(claim).is_some());
    format!("{table}\nThe other errors are slight: {}.\n", format_mentions(&[numbered, unnumbered].concat()))
}

fn format_readings(paper: &Paper) -> String {
    let position = |label: &String| paper.labels.iter().position(|known| known == label).unwrap_or(usize::MAX);
    let readings = paper.notes().filter(|note| note.kind == NoteKind::Reading);
    let readings = readings.sorted_by_key(|note| note.labels.first().map(position));
    let format_row = |note: &Note| {
        let numbered = format_labels(note.labels.iter().filter(|label| get_kind(label) != "text"));
        [if numbered.is_empty() { "In the text".into() } else { numbered }, Text::new(note.text).markdown]
    };
    format_table(["where", "what we read"], readings.map(format_row))
}
