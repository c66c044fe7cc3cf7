//! `eval` and `simulate`.

use itertools::Itertools;
use pyo3::prelude::*;
use rayon::prelude::*;
use serde_json::Value;

use super::conversion::{PyRow, parse_integer, parse_option};
use super::monitor::Monitor;
use super::runner::{Pool, run_in_pool, run_inline};
use crate::commands::eval::{DEFAULT_DIGITS, Layout, MAX_DIGITS, QUANTITIES, Quantity, UNDERFLOW_NOTE, find_quantity};
use crate::commands::simulate::{
    MAX_THREADS, PointProgress, Stage, build_rows, find_experiment, list_defects, parse_trials, run_batches,
};
use crate::commands::sweep::{Grid, Parameter, Point, TextArrays};
use crate::commands::{Failure, Outcome, Row, format_cell, joined, row};
use crate::interrupt;

/// The most failed points that a message names.
const MAX_LISTED_FAILURES: usize = 10;

#[pyfunction]
pub fn list_quantities() -> Vec<PyRow> {
    let describe_parameter = |parameter: &Parameter| {
        let options = parameter.list_names().map(|name| {
            row! { "name": name, "help": parameter.format_help(name), "default": parameter.default.filter(|_| name == parameter.name) }
        });
        options.collect_vec()
    };
    let describe = |quantity: &Quantity| {
        row! {
            "name": quantity.name,
            "about": quantity.about,
            "details": quantity.describe(),
            "example": quantity.example,
            "layout": format!("{:?}", quantity.get_layout()).to_lowercase(),
            "parameters": quantity.parameters.iter().flat_map(describe_parameter).collect_vec(),
        }
    };
    QUANTITIES.iter().map(describe).map(PyRow).collect()
}

/// The result at each point of a grid, which is `None` at a point that missed its accuracy.
struct Evaluation<T> {
    shape: Vec<usize>,
    results: Vec<Option<T>>,
    failure: Option<String>,
}

fn evaluate_grid<T: Send>(
    py: Python<'_>,
    quantity: &Quantity,
    arrays: &TextArrays,
    digits: Option<&str>,
    shows_progress: bool,
    convert_rows: impl Sync + Fn(&Point, Vec<Row>) -> Outcome<T>,
) -> PyResult<Evaluation<T>> {
    let parse_digits = |text| parse_integer("digits", text, 1..=MAX_DIGITS.into()).map(|digits| digits as u32);
    let digits = digits.map_or(Ok(DEFAULT_DIGITS), parse_digits)?;
    let (grid, monitor) = (Grid::broadcast(quantity.parameters, arrays)?, Monitor::new(shows_progress));
    monitor.set_count(0, grid.len() as u64, "values");
    let evaluate = |index: usize| {
        interrupt::poll();
        let point = grid.get_point(index);
        let result = quantity.evaluate_point(&point, digits);
        monitor.advance(1);
        match result {
            Err(Failure::Computation(cause)) => Ok(Err(cause)),
            rows => convert_rows(&point, rows?).map(Ok),
        }
    };
    let results: Vec<Result<T, String>> = match grid.len() {
        1 => vec![run_inline(py, &monitor, || evaluate(0))?],
        length => run_in_pool(py, &monitor, || (0..length).into_par_iter().panic_fuse().map(evaluate).collect())?,
    };
    let causes = results.iter().filter_map(|result| result.as_ref().err()).collect_vec();
    let failure = (!causes.is_empty()).then(|| {
        let listed = causes.iter().take(MAX_LISTED_FAILURES).join("\n");
        format!("{} of {} points have no value\n{listed}", causes.len(), grid.len())
    });
    Ok(Evaluation { shape: grid.get_shape().to_vec(), results: results.into_iter().map(Result::ok).collect(), failure })
}

/// The rows, and why some points have none.
#[pyfunction]
pub fn compute_rows(
    py: Python<'_>,
    name: &str,
    arrays: TextArrays,
    digits: Option<&str>,
    shows_progress: bool,
) -> PyResult<(Vec<PyRow>, Option<String>)> {
    let add_parameters = |point: &Point, rows: Vec<Row>| {
        Ok(rows.into_iter().map(|cells| PyRow(joined(point.row(), cells))).collect_vec())
    };
    let Evaluation { results, failure, .. } =
        evaluate_grid(py, find_quantity(name)?, &arrays, digits, shows_progress, add_parameters)?;
    Ok((results.into_iter().flatten().flatten().collect(), failure))
}

/// The shape of an array, its decimals in row-major order, the notes on them, and why some are NaN.
type Values = (Vec<usize>, Vec<String>, Vec<String>, Option<String>);

#[pyfunction]
pub fn compute_values(
    py: Python<'_>,
    name: &str,
    arrays: TextArrays,
    digits: Option<&str>,
    shows_progress: bool,
) -> PyResult<Values> {
    let quantity = find_quantity(name)?;
    let Evaluation { mut shape, results, failure } =
        evaluate_grid(py, quantity, &arrays, digits, shows_progress, extract_values)?;
    let lengths = || results.iter().flatten().map(|(values, _)| values.len());
    if !lengths().all_equal() {
        return Err(
            Failure::Input("the series differ in length, so they form no array. `eval` gives rows".into()).into()
        );
    }
    let is_series = quantity.get_layout() == Layout::Series;
    let length = lengths().next().unwrap_or((!is_series).into());
    shape.extend(is_series.then_some(length));
    let notes = results.iter().flatten().filter_map(|(_, note)| note.clone()).sorted().dedup().collect();
    let values =
        results.into_iter().flat_map(|result| result.map_or_else(|| vec!["nan".into(); length], |pair| pair.0));
    Ok((shape, values.collect(), notes, failure))
}

/// The decimals of one point, and the note on them.
fn extract_values(point: &Point, rows: Vec<Row>) -> Outcome<(Vec<String>, Option<String>)> {
    if !rows.iter().map(|row| row.get("phase")).all_equal() {
        let cause = format!("each phase has its own value at {}. `eval` gives a row for each", point.describe());
        return Err(Failure::Input(cause));
    }
    let get_note = |row: &Row| row.get("note").and_then(Value::as_str).map(str::to_owned);
    let get_value = |row: &Row| match &row["value"] {
        Value::Null if get_note(row).as_deref() == Some(UNDERFLOW_NOTE) => "0".into(),
        Value::Null => "nan".into(),
        value => format_cell(value),
    };
    Ok((rows.iter().map(get_value).collect(), rows.iter().filter(|row| !row["value"].is_null()).find_map(get_note)))
}

/// The rows, and why they cannot be trusted.
#[pyfunction]
pub fn simulate(
    py: Python<'_>,
    name: &str,
    arrays: TextArrays,
    trials: &str,
    seed: &str,
    threads: Option<&str>,
    shows_progress: bool,
) -> PyResult<(Vec<PyRow>, Option<String>)> {
    let experiment = find_experiment(name)?;
    let grid = Grid::broadcast(experiment.parameters, &arrays)?;
    let (trial_count, seed) =
        (parse_option("trials", trials, parse_trials)?, parse_integer("seed", seed, 0..=u64::MAX)?);
    let thread_count = threads.map_or(Ok(0), |text| parse_integer("threads", text, 1..=MAX_THREADS.into()))?;
    let monitor = Monitor::new(shows_progress);
    // The samplers' thread-local buffers, of up to 2 GiB each, are freed with this pool.
    Pool::new(thread_count as usize)?.run(py, &monitor, || {
        let jobs = experiment.build_jobs(&grid)?;
        jobs.iter().try_for_each(|job| job.precision_check.clone())?;
        monitor.set_count(0, jobs.iter().map(|job| Stage::list(job).len() as u64 * trial_count).sum(), "trials");
        let mut points = vec![PointProgress::default(); jobs.len()];
        for (job, point) in jobs.iter().zip(&mut points) {
            for &stage in Stage::list(job) {
                for batch in run_batches(job, seed, stage.first_trial()..stage.first_trial() + trial_count) {
                    let (batch_size, tallies) = batch?;
                    point.add_trials(job, stage, &tallies);
                    monitor.advance(batch_size);
                }
            }
        }
        let rows = build_rows(&jobs, &points);
        let defects = list_defects(&jobs, &points, &rows);
        Ok((rows.into_iter().map(PyRow).collect(), (!defects.is_empty()).then(|| defects.join("\n"))))
    })
}
