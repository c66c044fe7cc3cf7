//! `check`, `verify`, `show`, `explore` and `export`.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::time::Duration;

use itertools::Itertools;
use pyo3::prelude::*;
use rayon::prelude::*;
use serde_json::Value;

use super::conversion::{PyRow, parse_integer, parse_option};
use super::monitor::Monitor;
use super::runner::run_in_pool;
use crate::claim::{Claim, Document, Options, Report, Suite, Table, escape_markdown, run_all};
use crate::commands::check::{CheckResult, convert_timeout, parse_statement};
use crate::commands::explore::ClaimSweep;
use crate::commands::export::{export_claim, export_statement};
use crate::commands::show::{build_document, build_note_row, describe_note, detailed_row};
use crate::commands::sweep::{Grid, TextArrays};
use crate::commands::verify::{expect_recorded, full_row, repeat_random_claims};
use crate::commands::{Failure, Outcome, lookup, row, scalar};
use crate::interrupt;

/// Unlike a `LazyLock`, a `OnceLock` is not poisoned by an interrupt.
fn get_suite() -> &'static Suite {
    static SUITE: OnceLock<Suite> = OnceLock::new();
    SUITE.get_or_init(crate::suite)
}

fn get_sweep(claim: &'static Claim) -> Outcome<&'static ClaimSweep<'static>> {
    static SWEEPS: OnceLock<HashMap<&str, OnceLock<Outcome<ClaimSweep>>>> = OnceLock::new();
    let sweeps = SWEEPS.get_or_init(|| get_suite().claims().map(|claim| (claim.id, OnceLock::new())).collect());
    sweeps[claim.id].get_or_init(|| ClaimSweep::new(claim)).as_ref().map_err(Clone::clone)
}

fn parse_effort(full: bool, seed: &str) -> Outcome<Options> {
    Ok(Options { full, seed: parse_integer("seed", seed, 0..=u64::MAX)? })
}

fn parse_timeout(text: &str) -> Outcome<Duration> {
    convert_timeout(parse_option("timeout", text, scalar::real)?)
}

fn run_claims(claims: &[&Claim], options: Options, monitor: &Monitor) -> Vec<Report> {
    monitor.set_count(0, claims.len() as u64, "claims");
    run_all(claims, options, |_| monitor.advance(1))
}

#[pyfunction]
pub fn check(py: Python<'_>, text: &str, timeout: &str, shows_progress: bool) -> PyResult<PyRow> {
    let timeout = parse_timeout(timeout)?;
    let monitor = Monitor::new(shows_progress);
    monitor.set_count(0, 1, "statements");
    run_in_pool(py, &monitor, || {
        let statement = parse_statement(text)?;
        let result = CheckResult::new(&statement, timeout);
        let witness = result
            .witness
            .as_ref()
            .map(|point| Value::from_iter(point.iter().map(|(name, value)| (name, value.to_string()))));
        let latex = statement.to_latex();
        let reason = result.reason.as_ref().map(|reason| format!(": {}", escape_markdown(reason))).unwrap_or_default();
        Ok(PyRow(row! {
            "statement": statement.to_string(),
            "verdict": result.verdict.to_string(),
            "evidence": result.evidence.map(|evidence| evidence.to_string()),
            "witness": witness,
            "left": result.sides.as_ref().map(|sides| &sides[0]),
            "right": result.sides.as_ref().map(|sides| &sides[1]),
            "reason": result.reason,
            "seconds": result.seconds,
            "latex": latex,
            "markdown": format!("$$\n{latex}\n$$\n\n{}{reason}", result.to_markdown()),
        }))
    })
}

/// The rows, and the verdicts that are not the recorded ones.
#[pyfunction]
pub fn verify(
    py: Python<'_>,
    prefixes: Vec<String>,
    full: bool,
    seed: &str,
    seeds: &str,
    shows_progress: bool,
) -> PyResult<(Vec<PyRow>, Option<String>)> {
    let (options, seed_count) = (parse_effort(full, seed)?, parse_integer("seeds", seeds, 1..=u64::MAX)?);
    let (suite, monitor) = (get_suite(), Monitor::new(shows_progress));
    run_in_pool(py, &monitor, || {
        let claims = lookup::by_prefixes(suite, &prefixes)?;
        let run = |claims: &[&Claim], options| {
            interrupt::poll();
            run_claims(claims, options, &monitor)
        };
        let reports = run(&claims, options);
        let outcome = expect_recorded(&claims, &reports)
            .and_then(|()| repeat_random_claims(&claims, &reports, options, seed_count, run));
        let rows = claims.iter().zip(&reports).map(|(claim, report)| PyRow(full_row(suite, claim, report)));
        Ok((rows.collect(), outcome.err().map(|failure| failure.to_string())))
    })
}

/// The rows, the document as text and as Markdown, and the verdicts that are not the recorded ones.
#[pyfunction]
pub fn show(
    py: Python<'_>,
    id: &str,
    full: bool,
    seed: &str,
    shows_progress: bool,
) -> PyResult<(Vec<PyRow>, String, String, Option<String>)> {
    let (options, suite, monitor) = (parse_effort(full, seed)?, get_suite(), Monitor::new(shows_progress));
    run_in_pool(py, &monitor, || {
        let (claims, notes) = lookup::by_id_or_label(suite, id)?;
        let reports = run_claims(&claims, options, &monitor);
        let results = || claims.iter().zip(&reports);
        let rows = results().map(|(claim, report)| detailed_row(suite, claim, report, true));
        let rows = rows.chain(notes.iter().map(|note| build_note_row(id, note))).map(PyRow).collect();
        let paragraphs = notes.iter().map(|note| describe_note(id, note)).map(|text| (text.plain, text.markdown));
        let documents = results().map(|(claim, report)| build_document(suite, claim, report));
        let (text, markdown): (Vec<_>, Vec<_>) =
            paragraphs.chain(documents.map(|document| (document.to_string(), format_markdown(&document)))).unzip();
        let failure = expect_recorded(&claims, &reports).err().map(|failure| failure.to_string());
        Ok((rows, text.iter().map(|text| text.trim_end()).join("\n\n"), markdown.join("\n\n"), failure))
    })
}

fn format_markdown(Document { fields, tables }: &Document) -> String {
    let fields = fields.iter().map(|(label, text)| format!("**{label}.** {}\n\n", text.markdown)).join("");
    let tables = tables.iter().map(Table::to_markdown).join("\n");
    format!("{fields}<details><summary>Computed tables</summary>\n\n{tables}\n</details>")
}

#[pyfunction]
pub fn explore(
    py: Python<'_>,
    id: &str,
    arrays: TextArrays,
    full: bool,
    seed: &str,
    shows_progress: bool,
) -> PyResult<Vec<PyRow>> {
    let (options, monitor) = (parse_effort(full, seed)?, Monitor::new(shows_progress));
    let claim = lookup::find_single_claim(get_suite(), id)?;
    run_in_pool(py, &monitor, || {
        let sweep = get_sweep(claim)?;
        let grid = Grid::broadcast(&sweep.options, &arrays)?;
        monitor.set_count(0, grid.len() as u64, "points");
        sweep.validate(&grid)?;
        let explore_point = |index: usize| {
            interrupt::poll();
            let (_, row) = sweep.explore_point(&grid.get_point(index), options)?;
            monitor.advance(1);
            Ok(PyRow(row))
        };
        (0..grid.len()).into_par_iter().with_max_len(1).panic_fuse().map(explore_point).collect()
    })
}

#[pyfunction]
pub fn export(
    py: Python<'_>,
    id: Option<&str>,
    statement: Option<&str>,
    to: &str,
    timeout: &str,
    shows_progress: bool,
) -> PyResult<String> {
    let (target, timeout) = (parse_option("to", to, str::parse)?, parse_timeout(timeout)?);
    let monitor = Monitor::new(shows_progress);
    monitor.set_count(0, 1, "statements");
    run_in_pool(py, &monitor, || match (id, statement) {
        (Some(id), None) => export_claim(id, target),
        (None, Some(text)) => export_statement(text, target, timeout),
        _ => Err(Failure::Input("export takes exactly one of an id and --statement".into())),
    })
}
