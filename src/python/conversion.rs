//! Options, rows and failures between Python and [`crate::commands`].

use std::fmt::Display;
use std::ops::RangeInclusive;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde_json::Value;

use crate::commands::{Failure, Outcome, Row, scalar};
use crate::numerics::Integer;

pyo3::import_exception!(sparse_limits._results, ComputationError);

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Input(message) => PyValueError::new_err(message),
            Failure::Computation(message) => ComputationError::new_err(message),
        }
    }
}

/// A row that becomes a `dict`.
pub struct PyRow(pub Row);

impl<'py> IntoPyObject<'py> for PyRow {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        convert_json(py, Value::Object(self.0))
    }
}

fn convert_json(py: Python<'_>, value: Value) -> PyResult<Bound<'_, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) if number.is_f64() => number.as_f64().into_bound_py_any(py),
        Value::Number(number) => number.as_i128().into_bound_py_any(py),
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            let list = PyList::empty(py);
            items.into_iter().try_for_each(|item| list.append(convert_json(py, item)?))?;
            Ok(list.into_any())
        }
        Value::Object(cells) => {
            let dict = PyDict::new(py);
            cells.into_iter().try_for_each(|(name, cell)| dict.set_item(name, convert_json(py, cell)?))?;
            Ok(dict.into_any())
        }
    }
}

/// Parses the `text` of an option that takes one value.
pub fn parse_option<T, E: Display>(name: &str, text: &str, parse: impl FnOnce(&str) -> Result<T, E>) -> Outcome<T> {
    parse(text).map_err(|cause| Failure::Input(format!("invalid value '{text}' for '--{name}': {cause}")))
}

pub fn parse_integer(name: &str, text: &str, range: RangeInclusive<u64>) -> Outcome<u64> {
    parse_option(name, text, |text| {
        let integer = scalar::count(text).ok().map(|count| count as u64);
        integer.filter(|integer| range.contains(integer)).ok_or_else(|| format!("{text} is not in {range:?}"))
    })
}

/// The decimal digits of an integer, which Python itself refuses to write beyond 4300 digits.
#[pyfunction]
pub fn convert_hexadecimal(text: &str) -> PyResult<String> {
    let integer = Integer::from_str_radix(text, 16).map_err(|error| PyValueError::new_err(error.to_string()))?;
    Ok(integer.to_string())
}
