//! The replica formula for y = Hx + noise: the MMSE, the mutual information, fixed points, state evolution and thresholds.
//!
//! One solver takes the [scalar channel](crate::prior::Prior::build_channel) of any prior, and any [`Ensemble`]. A
//! [`SupportExponent`] reduces dependent supports to independent ones. `docs/theory.md` says for which models the formula is
//! a theorem.
//!
//! Every function works in `f64`, [`BigFloat`](crate::numerics::BigFloat) or [`Interval`](crate::numerics::Interval). With
//! intervals it is certified: it encloses each solution, proves that there is no other, and compares their potentials.
//! Otherwise a Bernoulli–Gaussian signal with independent entries takes a faster search, which rests on a shape of
//! s ↦ s · mmse(s) that is tested and not proved.

mod crossing;
mod curve;
mod ensemble;
mod independent_entries;
mod matrix_law;
mod orthogonal_rows;
mod phases;
mod replica;
mod support_exponent;
#[cfg(test)]
mod tests;
mod thresholds;

pub use ensemble::Ensemble;
pub use independent_entries::IndependentEntries;
pub use matrix_law::MatrixLaw;
pub use orthogonal_rows::{Equivalents, OrthogonalRows};
pub use replica::{Replica, Solution, State};
pub use support_exponent::{Phase, SupportExponent};
pub use thresholds::{find_amp_threshold, find_information_threshold};
