//! The extension module `sparse_limits._native`, which `python/sparse_limits` wraps.
//!
//! Options come in as text, so that [`crate::commands`] reads them as it does for the command line.

mod claims;
mod conversion;
mod estimators;
mod monitor;
mod runner;
mod sweeps;

#[pyo3::pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::claims::{check, explore, export, show, verify};
    #[pymodule_export]
    use super::conversion::convert_hexadecimal;
    #[pymodule_export]
    use super::estimators::{check_array_size, estimate, recover};
    #[pymodule_export]
    use super::sweeps::{compute_rows, compute_values, list_quantities, simulate};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_POINTS: usize = crate::commands::sweep::MAX_POINTS;
    #[pymodule_export]
    const DEFAULT_TIMEOUT_SECONDS: f64 = crate::commands::check::DEFAULT_TIMEOUT_SECONDS;

    /// An interrupt during the initialisation of the library of formulas would poison it.
    #[pymodule_init]
    fn initialize_library() {
        crate::library();
    }

    #[pyfunction]
    fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| crate::cli::run(words))
    }
}
