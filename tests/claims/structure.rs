//! Checks on the suite as a whole: its declarations, its coverage of the papers, and its generated pages.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;
use libtest_mimic::{Failed, Trial};
use sparse_limits::claim::{Claim, Evidence, MAX_SAMPLED_VALUES, NoteKind, Paper, Parameter, Severity, Suite, Verdict};
use sparse_limits::report::{is_named_result, is_result, render_code, render_index};

use crate::pages::{expect_block, read_page};
use crate::{RESULTS, SUITE, read_options, snapshots};

/// The options of `explore` that are not a claim's parameters.
const RESERVED_OPTIONS: [&str; 7] = ["plot", "by-step", "format", "seed", "full", "help", "snr-db"];

type PaperTest = fn(&Paper) -> Result<(), Failed>;

pub fn list_trials() -> Vec<Trial> {
    let paper_tests: [(&str, PaperTest); 9] = [
        ("declarations", |paper| expect_no_faults(find_declaration_faults(&SUITE, paper))),
        ("coverage", |paper| expect_no_faults(find_coverage_faults(paper))),
        ("strays/snapshots", |paper| expect_no_faults(find_stray_snapshots(paper)?)),
        ("strays/blocks", |paper| expect_no_faults(find_stray_blocks(paper)?)),
        ("pages/index", test_index),
        ("pages/counterexamples", |paper| expect_no_faults(find_counterexample_faults(paper))),
        ("pages/code-beside-results", |paper| expect_no_faults(find_results_without_code(paper)?)),
        ("pages/code", test_code),
        ("pages/errata", |paper| RESULTS.render_errata(paper).iter().try_for_each(expect_block)),
    ];
    let create_trial = |((name, test), paper): ((&str, PaperTest), &'static Paper)| {
        Trial::test(format!("{name}/{}", paper.id), move || test(paper))
    };
    let suite_trials = [
        Trial::test("pages/scopes", || RESULTS.render_scopes().iter().try_for_each(expect_block)),
        Trial::test("false-alarm-budget", test_false_alarm_budget),
        Trial::test("formula-names", || Ok(sparse_limits::check("1 < 2", std::time::Duration::MAX).map(drop)?)),
    ];
    // The pages show the default run.
    let trials = paper_tests.into_iter().cartesian_product(&SUITE.papers).map(create_trial).chain(suite_trials);
    trials.filter(|trial| read_options().is_none() || !trial.name().starts_with("pages/")).collect()
}

fn test_index(paper: &Paper) -> Result<(), Failed> {
    let read_title = |module: &str| -> Result<String, Failed> {
        let text = read_page(&format!("{}/{module}.md", paper.proof_directory()))?;
        Ok(text.lines().find_map(|line| line.strip_prefix("# ")).ok_or(format!("{module} has no title"))?.into())
    };
    let titles: Vec<String> = paper.chapters.iter().map(|chapter| read_title(chapter.module)).try_collect()?;
    render_index(&SUITE, paper, &titles).iter().try_for_each(expect_block)
}

/// Checks each block `code PATH NAME...` against the source.
fn test_code(paper: &Paper) -> Result<(), Failed> {
    for page in paper.claims().map(|claim| &claim.page).dedup() {
        let text = read_page(page)?;
        for words in text.lines().filter_map(|line| line.strip_prefix("<!-- code ")?.strip_suffix(" -->")) {
            let (path, names) = words.split_once(' ').ok_or(format!("`code {words}` in {page} names no function"))?;
            expect_block(&render_code(page, path, &names.split(' ').collect_vec(), &read_page(path)?)?)?;
        }
    }
    Ok(())
}

/// The named results that have neither a statement in the language nor a `code` block right after their own.
fn find_results_without_code(paper: &Paper) -> Result<Vec<String>, Failed> {
    let mut faults = Vec::new();
    for claim in paper.claims().filter(|claim| is_named_result(claim) && claim.list_source_lines().is_empty()) {
        let (text, opening) = (read_page(&claim.page)?, format!("<!-- claim {} -->", claim.id));
        let next_block =
            text.lines().skip_while(|line| *line != opening).filter(|line| line.starts_with("<!-- ")).nth(2);
        if !next_block.is_some_and(|line| line.starts_with("<!-- code ")) {
            faults.push(format!("{} needs a block `code PATH FUNCTION` after its own in {}", claim.id, claim.page));
        }
    }
    Ok(faults)
}

fn find_counterexample_faults(paper: &Paper) -> Vec<String> {
    let find_fault = |claim: &Claim| match claim.fill_counterexample(RESULTS.get_report(claim)) {
        None => Some(format!("{} is refuted, so it needs a `counterexample`", claim.id)),
        Some(sentence) if sentence.contains('@') => {
            Some(format!("{} has an unknown placeholder: {sentence}", claim.id))
        }
        Some(_) => (claim.severity == Some(Severity::Major) && claim.consequence.is_empty())
            .then(|| format!("{} is a major error, so it needs a `consequence`", claim.id)),
    };
    paper.claims().filter(|claim| claim.recorded == Verdict::Refuted).filter_map(find_fault).collect()
}

/// A comparison rests on at most four sampled values: three terms and a limit.
fn test_false_alarm_budget() -> Result<(), Failed> {
    let reports = SUITE.claims().map(|claim| RESULTS.get_report(claim)).filter(|report| report.is_random);
    let comparisons = reports.flat_map(|report| report.comparisons());
    let count = comparisons.filter(|(_, comparison)| comparison.evidence >= Evidence::Statistical).count();
    let is_within_budget = (1..=MAX_SAMPLED_VALUES / 4).contains(&count);
    is_within_budget.ok_or_else(|| format!("{count} sampled comparisons break the false-alarm rate").into())
}

fn expect_no_faults(faults: Vec<String>) -> Result<(), Failed> {
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

fn find_declaration_faults(suite: &Suite, paper: &Paper) -> Vec<String> {
    let mut faults = Vec::new();
    for claim in paper.claims() {
        let known = |label: &String| paper.labels.contains(label) || label.starts_with("text-");
        let repaired = claim
            .repairs
            .map(|id| suite.find(id).map(|repaired| (repaired.recorded, suite.refuted_premises(repaired))));
        let options = claim.list_parameters().iter().map(Parameter::get_option_name).collect_vec();
        let rules = [
            (
                options.iter().map(String::as_str).chain(RESERVED_OPTIONS).all_unique(),
                "needs a distinct option for each parameter",
            ),
            (claim.paper() == paper.id, "must start with its paper's id"),
            (suite.claims().filter(|other| other.id == claim.id).count() == 1, "is declared twice"),
            (!claim.describe_statement().plain.is_empty(), "needs a statement"),
            (claim.covers.iter().all(known), "covers a label that the paper does not have"),
            (claim.uses.iter().all(|id| suite.find(id).is_some()), "uses an unknown claim"),
            (
                repaired.is_none_or(|found| {
                    found.is_some_and(|(verdict, premises)| verdict == Verdict::Refuted || !premises.is_empty())
                }),
                "must repair a claim that is refuted, or whose proof is",
            ),
            (suite.premises(claim).iter().all(|premise| premise.id != claim.id), "rests on itself"),
            (claim.recorded == Verdict::Holds || !claim.covers.is_empty(), "is refuted, so it must cover a label"),
            (
                [claim.witness_kind.is_some(), !claim.true_when.is_empty()] == [claim.recorded == Verdict::Refuted; 2],
                "needs `refuted(severity, witness_kind)` and `true_when` if and only if it is refuted",
            ),
            (claim.repairs.is_none() || claim.covers.is_empty(), "is a repair, so it covers no printed label"),
            (claim.repairs.is_none() || claim.recorded == Verdict::Holds, "is a repair, so it must hold"),
            (
                claim.repairs.is_none() || suite.refuted_premises(claim).is_empty(),
                "is a repair, but rests on a refuted claim",
            ),
        ];
        faults.extend(rules.iter().filter(|(met, _)| !met).map(|(_, rule)| format!("{} {rule}", claim.id)));
    }
    faults
}

fn find_coverage_faults(paper: &Paper) -> Vec<String> {
    let (mut faults, mut unplaced) = (Vec::new(), Vec::new());
    for label in &paper.labels {
        let verdicts =
            paper.claims().filter(|claim| claim.covers.contains(label)).map(|claim| claim.recorded).collect_vec();
        let notes = paper.notes().filter(|note| note.labels.contains(label)).map(|note| note.kind).collect_vec();
        if verdicts.is_empty() && (notes.is_empty() || is_result(label)) {
            unplaced.push(label.as_str());
        } else if !verdicts.iter().all_equal() {
            faults.push(format!("{label} has two verdicts"));
        } else if !verdicts.is_empty() && notes.contains(&NoteKind::NotCheckable) {
            faults.push(format!("{label} is both checked and not checkable"));
        }
    }
    let strays = paper.notes().flat_map(|note| &note.labels);
    let strays = strays.filter(|label| !paper.labels.contains(label) && !label.starts_with("text-"));
    faults.extend(strays.map(|label| format!("a note names the unknown label {label}")));
    faults.extend((!unplaced.is_empty()).then(|| format!("not placed: {}", unplaced.join(" "))));
    faults
}

fn list_files(directory: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(directory)?.map_ok(|entry| entry.path());
    paths.filter_ok(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn find_stray_snapshots(paper: &Paper) -> Result<Vec<String>, Failed> {
    let owned = paper.claims().map(snapshots::get_path).collect_vec();
    let strays =
        list_files(&snapshots::get_directory(paper.id), "snap")?.into_iter().filter(|path| !owned.contains(path));
    Ok(strays.map(|path| format!("{} belongs to no claim", path.display())).collect())
}

/// The blocks that no claim refreshes: that of an unknown claim, one on the wrong page, or a second copy.
fn find_stray_blocks(paper: &Paper) -> Result<Vec<String>, Failed> {
    let mut faults = Vec::new();
    for path in list_files(&Path::new(crate::ROOT).join(paper.proof_directory()), "md")? {
        let page = format!("{}/{}", paper.proof_directory(), path.file_name().unwrap_or_default().display());
        let text = read_page(&page)?;
        let ids = text.lines().filter_map(|line| line.strip_prefix("<!-- claim ")?.strip_suffix(" -->"));
        let strays = ids.clone().filter(|id| !paper.claims().any(|claim| claim.id == *id && claim.page == page));
        faults.extend(strays.map(|id| format!("{page} has a block for {id}, which is not one of its claims")));
        faults.extend(ids.duplicates().map(|id| format!("{page} has two blocks for {id}")));
    }
    Ok(faults)
}
