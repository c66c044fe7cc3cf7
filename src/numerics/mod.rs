//! Reals, intervals, special functions, quadrature and roots. Nothing here knows a paper.
//!
//! A formula is written once over [`Real`], and then evaluated in `f64`, in [`BigFloat`], in [`Interval`], for its
//! derivative in [`Dual`], or on a whole box in [`Formula`](crate::expression::Formula).

mod big_float;
mod complex;
mod decimal;
mod dot;
mod dual;
mod interval;
mod precision;
mod rational;
mod real;
mod scaled;

pub(crate) mod ball;
pub(crate) mod bounds;
pub(crate) mod exact_matrix;
pub(crate) mod fast_interval;
pub(crate) mod lanes;
pub(crate) mod limits;
pub(crate) mod operators;
pub mod quadrature;
pub mod random;
pub mod roots;
pub mod special;
pub mod statistics;

pub use big_float::BigFloat;
pub use complex::{Complex, Field};
pub(crate) use dot::dot;
pub use dual::{Dual, derivative};
pub use interval::Interval;
use precision::precision_ladder;
pub use precision::{bits_for_digits, raise_precision, with_precision, working_precision};
pub(crate) use rational::exact;
pub use rational::{binomial, parse_number, power_of_two};
pub use real::{Arithmetic, Real};
pub use rug::{Integer, Rational};
pub use scaled::Scaled;
