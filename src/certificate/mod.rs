//! Certificates: files that an outside checker accepts only if a relation is true. See `docs/certificates.md`.
//!
//! ```
//! use std::time::Duration;
//!
//! use sparse_limits::certificate::{Checker, certify_statement};
//! use sparse_limits::expression::{Library, Statement};
//!
//! let statement = Statement::parse("for x in [0, 1]; exp(x) < 3", &Library::default())?;
//! let proof = certify_statement(&statement, Checker::Coq, Duration::from_secs(60))?;
//! assert!(proof.contains("Theorem certificate : forall x : real, 0 <= x <= 1 -> lhs x < rhs."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arb;
mod coq;
mod dry_run;
mod goal;
mod names;
mod statement;
mod witness;

use std::fmt;

use itertools::Itertools;

use goal::Goal;
pub use statement::certify_statement;
pub use witness::Witness;

/// The greatest width of a generated line that has a space to break at.
const LINE_WIDTH: usize = 120;

/// A program that checks certificates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checker {
    /// Python with python-flint, for Arb's ball arithmetic.
    Arb,
    /// Coq with Coquelicot and Interval.
    Coq,
}

/// Why there is no certificate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NoCertificate(pub String);

type Certified<T> = Result<T, NoCertificate>;

fn refuse<T>(reason: impl Into<String>) -> Certified<T> {
    Err(NoCertificate(reason.into()))
}

impl Checker {
    /// Both checkers.
    pub const ALL: [Self; 2] = [Self::Arb, Self::Coq];

    /// The extension of its files.
    pub fn get_extension(self) -> &'static str {
        match self {
            Self::Arb => "py",
            Self::Coq => "v",
        }
    }

    /// The certificate of `goal`, under the paragraphs of `header`.
    fn print(self, goal: &Goal, header: &[String]) -> Certified<String> {
        let settings = dry_run::find_settings(goal, self)?;
        Ok(match self {
            Self::Arb => arb::print(goal, &settings, header),
            Self::Coq => coq::print(goal, &settings, header),
        })
    }
}

impl fmt::Display for Checker {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}"))
    }
}

/// Breaks `text` at spaces only. Any run of white space becomes one space.
fn wrap_text(text: &str, first_prefix: &str, prefix: &str) -> String {
    let options = textwrap::Options::new(LINE_WIDTH)
        .initial_indent(first_prefix)
        .subsequent_indent(prefix)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&text.split_whitespace().join(" "), options)
}
