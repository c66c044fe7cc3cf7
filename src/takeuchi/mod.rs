//! K. Takeuchi, *Direct and Converse Theorems in Estimating Signals with Sublinear Sparsity*, arXiv:2601.14621.
//!
//! A signal with k non-zero entries out of N is seen in Gaussian noise of variance σ²/ln(N/k): the [`Channel`].

mod cases;
mod certificates;
mod channel;
mod decision;
mod elementary;
mod error_count;
mod gaussian_gap;
mod marginal;
mod maximum_likelihood;
mod posterior_mean;

mod atypical_noise;
mod typical_noise;

pub mod achievability;
pub mod capacity_gap;
pub mod compressed_sensing;
pub mod converse;
pub mod divergence;
pub mod error_probability;
pub mod gaussian_product;
pub mod limiting_error;
pub mod matching;
pub mod overlap;
pub mod perturbation;
pub mod reliability;
pub mod square_error;

pub use channel::Channel;

use crate::claim::Paper;
use crate::error::{Error, Limit, Result};
use crate::numerics::Real;

/// Fails with [`Error::OutOfRange`] unless `is_met`, for a `limit` that `f64` cannot decide on `value`.
fn require_limit(is_met: bool, name: &'static str, value: &impl Real, limit: Limit) -> Result<()> {
    is_met.ok_or_else(|| Error::OutOfRange { name, value: value.to_f64(), limit })
}

/// The paper's labels, and our claims about them.
///
/// ```
/// assert!(sparse_limits::takeuchi::paper().claims().any(|claim| claim.id == "takeuchi/lemma-2"));
/// ```
pub fn paper() -> Paper {
    let labels = "theorem-1..2 lemma-1..10 proposition-1..6 corollary-1 definition-1..2 figure-1..3 eq-1..199";
    #[rustfmt::skip]
    let chapters = [
        maximum_likelihood::chapter(),
        error_probability::chapter(),
        reliability::chapter(),
        achievability::chapter(),
        error_count::chapter(),
        posterior_mean::chapter(),
        square_error::chapter(),
        elementary::chapter(),
        divergence::chapter(),
        overlap::chapter(),
        typical_noise::chapter(),
        atypical_noise::chapter(),
        matching::chapter(),
        gaussian_product::chapter(),
        perturbation::chapter(),
        capacity_gap::chapter(),
        gaussian_gap::chapter(),
        converse::chapter(),
        limiting_error::chapter(),
        compressed_sensing::chapter(),
    ];
    Paper::new("takeuchi", labels, chapters).with_witnesses(certificates::list_witnesses())
}
