//! Proves or refutes statements on whole domains. `docs/check.md` gives the methods and their limits.
//!
//! [`decide`] takes a parsed statement. [`prove`] takes a formula that this library has recorded:
//!
//! ```
//! use sparse_limits::expression::variables;
//! use sparse_limits::numerics::Real;
//! use sparse_limits::prover::{Outcome, Sign, prove};
//!
//! let [x] = variables(["x in [0, ∞)"])?;
//! let gap = x.exp() - &x - 1.0;
//! std::assert_matches!(prove(&gap, Sign::NonNegative), Outcome::Proved { .. });
//! std::assert_matches!(prove(&gap, Sign::Positive), Outcome::Refuted(witness) if witness.to_string() == "x = 0");
//! # Ok::<(), sparse_limits::Error>(())
//! ```

mod algebra;
mod antiderivative;
mod asymptotics;
mod budget;
mod cases;
mod cell;
mod condition;
mod decision;
mod domain;
mod enclosure;
mod induction;
mod instance;
mod lowering;
mod point;
mod real;
mod search;
mod side;
pub(crate) mod smooth_function;
mod tactics;
#[cfg(test)]
mod tests;
mod whole_box;
mod witness;

pub use cell::Cell;
pub use condition::Sign;
pub use decision::{Decision, decide};
pub(crate) use instance::{Instance, NoValue};
pub use side::Side;
pub use whole_box::{Outcome, prove};
