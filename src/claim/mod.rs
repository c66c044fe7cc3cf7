//! Claims, their checks and their verdicts. Nothing here knows a paper.
//!
//! A [`Claim`] declares one statement, and running it gives a [`Report`]. A statement in the language of
//! `docs/check.md` is proved on its whole domain:
//!
//! ```
//! use sparse_limits::claim::{Claim, Options, Scope, Verdict};
//!
//! let chernoff = Claim::new("mine/chernoff", "Chernoff's bound on the Gaussian tail")
//!     .asserts("for x in [0, inf); Q(x) <= exp(-x^2/2)/2");
//! let report = chernoff.run(Options::default());
//! assert_eq!((report.verdict, report.scope), (Verdict::Holds, Scope::Domain));
//! ```
//!
//! Any other has a check in Rust. It computes both sides at a [`Point`] and hands them to a [`Check`], together with
//! controls: slightly wrong right sides that the same comparison must refute.
//!
//! ```
//! use sparse_limits::claim::{Claim, Evidence, Options, Verdict};
//! use sparse_limits::numerics::{Interval, Real, special::normal_tail};
//!
//! let chernoff = Claim::new("mine/chernoff", "Chernoff's bound on the Gaussian tail")
//!     .statement(r"$Q(x) \le \exp(-x^2/2)$.")
//!     .parameters("for x in [0, inf)")
//!     .check_at("x = 1..40", |check, point| {
//!         let x: Interval = point.get("x")?;
//!         let bound = (x.square() / -2.0).exp();
//!         check.at_most("Q(x) ≤ exp(−x²/2)", normal_tail(&x), &bound).control("squared", bound.square());
//!         Ok(())
//!     });
//!
//! let report = chernoff.run(Options::default());
//! assert_eq!((report.verdict, report.evidence), (Verdict::Holds, Evidence::Certified));
//! ```

mod alphabet;
mod assertion;
mod cases;
mod certificate;
mod check;
mod comparison;
mod description;
mod document;
mod explore;
mod formulas;
mod gap;
mod hypotheses;
mod label;
mod paper;
mod parameter;
mod point;
mod program;
mod record;
mod relation;
mod report;
mod resolution;
mod sampling;
mod serialization;
mod suite;
mod symbols;
mod table;
mod tex;
mod text;
mod trend;
mod typeset;
mod value;
mod verdict;
mod whole_box;

pub use check::{Check, Compared, Options, PointCheck};
pub use comparison::{Comparison, WholeBox};
pub(crate) use description::join_with_and;
pub use document::Document;
pub(crate) use document::format_count;
pub use explore::{Exploration, Explorer, PointVerdict};
pub use formulas::DefineFormulas;
pub(crate) use gap::Gap;
pub use paper::{Chapter, Note, NoteKind, Paper};
pub use parameter::{Parameter, ParameterKind};
pub use point::{Argument, FromArgument, Point};
pub use record::Claim;
pub use report::{Control, Report, Step};
pub use resolution::Resolution;
pub use sampling::Draw;
pub use suite::{Suite, run_all};
pub use symbols::format_symbol;
pub use table::Table;
pub use text::{Text, escape_markdown};
pub use value::{MAX_SAMPLED_VALUES, Term, Value};
pub use verdict::{Evidence, Obstacle, Scope, Severity, Verdict, WitnessKind};
