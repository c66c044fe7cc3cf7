//! A verification suite for two papers on sparse estimation, with their formulas and estimators.
//!
//! - [`takeuchi`]: K. Takeuchi, *Direct and Converse Theorems in Estimating Signals with Sublinear Sparsity*.
//! - [`huleihel_merhav`]: W. Huleihel and N. Merhav, *Asymptotic MMSE Analysis Under Sparse Representation Modeling*.
//!
//! Both build on [`numerics`], [`claim`], [`prior`], [`estimators`] and [`simulation`]. [`check`] proves or refutes a
//! statement of your own, through [`expression`] and [`prover`].
//!
//! ```
//! use sparse_limits::claim::{Options, Verdict};
//!
//! let suite = sparse_limits::suite();
//! let claim = suite.find("takeuchi/reliability").unwrap();
//! assert_eq!(claim.run(Options::default()).verdict, Verdict::Holds);
//! ```
//!
//! # Bad parameters
//!
//! Constructors and solvers check their parameters, and return an [`Error`]. A plain formula behaves like
//! [`f64::ln`]: outside its domain its value means nothing, and it does not panic. Two things are left to the caller.
//! A [`Rational`](numerics::Rational) panics on a zero denominator, and [`normals`](numerics::random::normals),
//! [`binomial`](numerics::binomial), [`power_of_two`](numerics::power_of_two) and a range of labels allocate whatever
//! their result takes.
#![warn(missing_docs)]

mod choices;
mod error;
mod formulas;
#[cfg(feature = "python")]
mod python;

pub mod certificate;
pub mod claim;
#[cfg(feature = "cli")]
pub mod cli;
pub mod commands;
pub mod estimators;
pub mod expression;
pub mod huleihel_merhav;
pub mod interrupt;
pub mod numerics;
pub mod prior;
pub mod prover;
pub mod report;
pub mod simulation;
pub mod takeuchi;
pub mod theory;

use std::time::Duration;

pub use error::{Error, Limit, Mismatch, Result};
pub use formulas::library;

/// Proves or refutes a statement in the language of `docs/check.md`, within `timeout`.
///
/// ```
/// use std::time::Duration;
///
/// use sparse_limits::prover::Decision;
///
/// let decision = sparse_limits::check("for x in [0, inf); Q(x) <= exp(-x^2/2)/2", Duration::from_secs(60))?;
/// std::assert_matches!(decision, Decision::Holds { .. });
/// # Ok::<(), sparse_limits::expression::SyntaxError>(())
/// ```
pub fn check(text: &str, timeout: Duration) -> std::result::Result<prover::Decision, expression::SyntaxError> {
    Ok(prover::decide(&expression::Statement::parse(text, library())?, timeout))
}

/// Every claim about both papers.
pub fn suite() -> claim::Suite {
    claim::Suite { papers: vec![takeuchi::paper(), huleihel_merhav::paper()] }
}

/// The Rust blocks of the studies run as doctests.
#[cfg(doctest)]
mod studies {
    #[doc = include_str!("../notebooks-md/all-or-nothing.md")]
    mod all_or_nothing {}
    #[doc = include_str!("../notebooks-md/gallager-exponent.md")]
    mod gallager_exponent {}
    #[doc = include_str!("../notebooks-md/sparse-or-gaussian.md")]
    mod sparse_or_gaussian {}
    #[doc = include_str!("../notebooks-md/deterministic-equivalents.md")]
    mod deterministic_equivalents {}
    #[doc = include_str!("../notebooks-md/replica-curve.md")]
    mod replica_curve {}
    #[doc = include_str!("../notebooks-md/amp-at-finite-size.md")]
    mod amp_at_finite_size {}
    #[doc = include_str!("../notebooks-md/your-own-lemma.md")]
    mod your_own_lemma {}
}
