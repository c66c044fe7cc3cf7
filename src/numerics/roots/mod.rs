//! Roots and extrema of functions of one variable.
//!
//! | given | routine | result |
//! |---|---|---|
//! | a bracket, or a grid of them | [`find_root`], [`find_roots`] | a floating-point root |
//! | a bracket in `f64`, as an independent route | [`solve_by_brent`] | the same |
//! | an estimate in `f64` | [`polish_root`], or the faster `newton` if the derivatives are known | an enclosure, at any precision |
//! | enclosures of the function and its slope | [`isolate_roots`] | every root, with a proof that there is no other |
//! | a unimodal function | [`minimize`], [`maximize`] | a floating-point extremum |

mod bracket;
mod extremum;
mod isolation;
mod newton;

pub use bracket::{find_root, find_roots, solve_by_brent};
pub use extremum::{maximize, minimize};
pub use isolation::{Shape, isolate_roots};
pub(crate) use isolation::{monotone_image, too_close};
pub use newton::polish_root;
pub(crate) use newton::{midpoint, newton, newton_root};
