//! The commands without their input and output: options as text in, [`Row`]s out.
//!
//! The command line and the Python package are both front ends to this module.
//!
//! ```
//! use sparse_limits::commands::eval::find_quantity;
//! use sparse_limits::commands::sweep::{Grid, Typed};
//!
//! let quantity = find_quantity("hall-constant")?;
//! let options = [("k", "10"), ("w", "5"), ("w-prime", "8")].map(|(name, text)| (name.into(), text.into()));
//! let point = Grid::new(quantity.parameters, &Typed::from(options))?.get_point(0);
//! assert_eq!(quantity.evaluate_point(&point, 3)?[0]["value"], "5.60");
//! # Ok::<(), sparse_limits::commands::Failure>(())
//! ```

pub mod array;
pub mod check;
pub mod estimate;
pub mod eval;
pub mod explore;
pub mod export;
mod failure;
pub mod lookup;
pub mod recover;
mod rows;
pub mod scalar;
pub mod show;
pub mod simulate;
pub mod sweep;
pub mod verify;

pub use failure::{Failure, Outcome};
pub use rows::{Row, format_cell};
pub(crate) use rows::{joined, row};
