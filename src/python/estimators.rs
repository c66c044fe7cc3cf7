//! `estimate` and `recover`, on arrays that NumPy owns.

use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::conversion::{PyRow, parse_option};
use super::monitor::Monitor;
use super::runner::{run_in_pool, run_inline};
use crate::commands::array::{check_size, describe_shape_mismatch, get_matrix_size, get_vector_length, require_finite};
use crate::commands::estimate::{Denoised, Estimator};
use crate::commands::recover::{Options, recover_signal, summarize_recovery};
use crate::commands::{Failure, Outcome, Row, row, scalar};
use crate::estimators::{Entry, Estimate, Parameters, Progress, Recovery};

type Column<'py> = Bound<'py, PyArray1<f64>>;

/// The mean, the probability and the standard deviation, the other fields, and why they cannot be trusted.
type Fields<'py> = ((Column<'py>, Column<'py>, Column<'py>), PyRow, Option<String>);

#[derive(FromPyObject)]
pub enum Matrix<'py> {
    Double(PyReadonlyArrayDyn<'py, f64>),
    Single(PyReadonlyArrayDyn<'py, f32>),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct RecoveryOptions {
    k: Option<String>,
    alphabet: Option<String>,
    p: Option<String>,
    signal_variance: Option<String>,
    noise_variance: Option<String>,
    method: Option<String>,
}

impl RecoveryOptions {
    fn parse(self) -> Outcome<Options> {
        Ok(Options {
            k: self.k.map(|text| parse_option("k", &text, scalar::count)).transpose()?,
            alphabet: self.alphabet.map(|text| parse_option("alphabet", &text, scalar::alphabet)).transpose()?,
            stated: Parameters {
                p: parse_real("p", self.p)?,
                signal_variance: parse_real("signal-variance", self.signal_variance)?,
                noise_variance: parse_real("noise-variance", self.noise_variance)?,
            },
            method: self.method.map(|text| parse_option("method", &text, str::parse)).transpose()?,
        })
    }
}

fn parse_real(name: &str, text: Option<String>) -> Outcome<Option<f64>> {
    text.map(|text| parse_option(name, &text, scalar::real)).transpose()
}

fn refuse_array(name: &str) -> impl Fn(String) -> Failure {
    move |cause| Failure::Input(format!("{name}: {cause}"))
}

/// Refuses an array before NumPy copies it. Its first dimension counts as its rows.
#[pyfunction]
pub fn check_array_size(name: &str, shape: Vec<usize>) -> Outcome {
    check_size(shape.first().copied().unwrap_or(1), shape.iter().skip(1).product()).map_err(refuse_array(name))
}

/// The entries of an array that is not empty, in column-major order.
fn borrow_entries<'a, T: Element>(array: &'a PyReadonlyArrayDyn<T>) -> Result<&'a [T], String> {
    (!array.is_empty()).ok_or("the array is empty: it has no numbers")?;
    let entries = array.as_slice().ok().filter(|_| array.is_fortran_contiguous());
    entries.ok_or_else(|| "the array is not aligned and in column-major order".into())
}

fn borrow_vector<'a>(y: &'a PyReadonlyArrayDyn<f64>) -> Result<&'a [f64], String> {
    get_vector_length(y.shape())?;
    let entries = borrow_entries(y)?;
    require_finite(entries, |offset| offset.to_string()).map(|()| entries)
}

fn convert_estimate(py: Python<'_>, estimate: Estimate, cells: Row, fault: Option<crate::Error>) -> Fields<'_> {
    let std_dev = estimate.variance.into_iter().map(f64::sqrt).collect();
    let columns = [estimate.mean, estimate.probability, std_dev].map(|column| column.into_pyarray(py));
    (columns.into(), PyRow(cells), fault.map(|fault| fault.to_string()))
}

#[pyfunction]
pub fn estimate<'py>(
    y: PyReadonlyArrayDyn<'py, f64>,
    k: &str,
    alphabet: &str,
    noise_variance: Option<String>,
    estimator: &str,
    shows_progress: bool,
) -> PyResult<Fields<'py>> {
    let estimator: Estimator = parse_option("estimator", estimator, str::parse)?;
    let (k, alphabet) = (parse_option("k", k, scalar::count)?, parse_option("alphabet", alphabet, scalar::alphabet)?);
    let awgn = estimator.build_model(k, &alphabet, parse_real("noise-variance", noise_variance)?)?;
    let (entries, monitor) = (borrow_vector(&y).map_err(refuse_array("y"))?, Monitor::new(shows_progress));
    monitor.set_count(0, 1, "vectors");
    let Denoised { estimate, residual, fault } = run_inline(y.py(), &monitor, || estimator.denoise(&awgn, entries))?;
    Ok(convert_estimate(y.py(), estimate, row! { "residual": residual }, fault))
}

#[pyfunction]
pub fn recover<'py>(
    matrix: Matrix<'py>,
    y: PyReadonlyArrayDyn<'py, f64>,
    options: RecoveryOptions,
    shows_progress: bool,
) -> PyResult<Fields<'py>> {
    let (options, entries) = (options.parse()?, borrow_vector(&y).map_err(refuse_array("y"))?);
    let recovery = match &matrix {
        Matrix::Double(matrix) => recover_in_place(matrix, entries, &options, shows_progress),
        Matrix::Single(matrix) => recover_in_place(matrix, entries, &options, shows_progress),
    }?;
    let cells = row! {
        "residual": recovery.residual,
        "method": recovery.method.to_string(),
        "iterations": recovery.iterations,
        "p": recovery.parameters.p,
        "signal_variance": recovery.parameters.signal_variance,
        "noise_variance": recovery.parameters.noise_variance,
        "warning": recovery.warning,
        "summary": recovery.fault.is_none().then(|| summarize_recovery(&recovery, &options.stated, entries.len())),
    };
    Ok(convert_estimate(y.py(), recovery.marginals, cells, recovery.fault))
}

fn recover_in_place<T: Element + Entry>(
    matrix: &PyReadonlyArrayDyn<T>,
    y: &[f64],
    options: &Options,
    shows_progress: bool,
) -> PyResult<Recovery> {
    let (row_count, column_count) = get_matrix_size(matrix.shape()).map_err(refuse_array("A"))?;
    let entries = borrow_entries(matrix).map_err(refuse_array("A"))?;
    if row_count != y.len() {
        return Err(Failure::Input(describe_shape_mismatch("A", (row_count, column_count), "y", y.len())).into());
    }
    let monitor = Monitor::new(shows_progress);
    monitor.set_count(0, 1, "signals");
    let report =
        |Progress { method, completed, total }| monitor.set_count(completed as u64, total as u64, method.name());
    run_in_pool(matrix.py(), &monitor, || {
        // The library refuses an entry that is not finite, so the scan that names it runs only after a failure.
        recover_signal(entries, y, options, &report).or_else(|failure| {
            let format_index = |offset: usize| format!("{}, {}", offset % row_count, offset / row_count);
            require_finite(entries, format_index).map_err(refuse_array("A")).and(Err(failure))
        })
    })
}
