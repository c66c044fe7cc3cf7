//! Why a command failed.

use crate::Error;

/// An error message, and whether the input or the computation is at fault.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    /// Status 1: a verdict changed, or a computation did not reach its accuracy or its end.
    #[error("{0}")]
    Computation(String),
    /// Status 2: the arguments or the files are at fault.
    #[error("{0}")]
    Input(String),
}

/// The result of a command.
pub type Outcome<T = ()> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            // A name without spaces is that of an option.
            Error::InvalidParameter { name, .. } | Error::OutOfRange { name, .. } if !name.contains(' ') => {
                Self::Input(format!("--{error}"))
            }
            Error::InvalidParameter { .. } | Error::OutOfRange { .. } => Self::Input(error.to_string()),
            _ => Self::Computation(error.to_string()),
        }
    }
}
