//! `export`: a claim or a statement in another language.

use std::time::Duration;

use itertools::Itertools;

use super::check::parse_statement;
use super::{Failure, Outcome, lookup};
use crate::certificate::{Checker, certify_statement};
use crate::choices::choices;

choices! {
    /// The language to print.
    #[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
    Target for "to" {
        /// One line for math mode
        Latex = "latex",
        /// A Python script for python-flint, which exits with 0 only if the enclosures decide
        Arb = "arb",
        /// A file for coqc, with Coquelicot and Interval
        Coq = "coq",
    }
}

impl Target {
    fn get_checker(self) -> Option<Checker> {
        match self {
            Self::Latex => None,
            Self::Arb => Some(Checker::Arb),
            Self::Coq => Some(Checker::Coq),
        }
    }
}

/// The statement of the claim `id` as LaTeX, or the certificate of its witness. The text ends with a line break.
///
/// ```
/// use sparse_limits::commands::export::{Target, export_claim};
///
/// assert!(export_claim("takeuchi/lemma-4", Target::Coq)?.contains("Theorem certificate : lhs > rhs."));
/// # Ok::<(), sparse_limits::commands::Failure>(())
/// ```
pub fn export_claim(id: &str, target: Target) -> Outcome<String> {
    let suite = crate::suite();
    let claim = lookup::find_single_claim(&suite, id)?;
    let Some(checker) = target.get_checker() else {
        return Ok(convert_to_latex(&claim.describe_statement().markdown) + "\n");
    };
    let fail = |reason| Failure::Computation(format!("{} has no {checker} certificate: {reason}", claim.id));
    claim.certify(checker).map_err(fail)
}

/// The statement in `text` as LaTeX, or a certificate of the verdict that the prover finds within `timeout`.
pub fn export_statement(text: &str, target: Target, timeout: Duration) -> Outcome<String> {
    let statement = parse_statement(text)?;
    let Some(checker) = target.get_checker() else { return Ok(statement.to_latex() + "\n") };
    let fail = |reason| Failure::Computation(format!("there is no {checker} certificate: {reason}"));
    certify_statement(&statement, checker, timeout).map_err(fail)
}

/// The Markdown of a [`Text`](crate::claim::Text) as one line for math mode, with its prose in `\text`.
fn convert_to_latex(markdown: &str) -> String {
    let convert_prose = |prose: &str| {
        let escape = |character: char| match character {
            '\\' | '`' => String::new(),
            '{' | '}' | '_' | '$' | '&' | '%' | '#' => format!("\\{character}"),
            '^' | '~' => format!("\\{character}{{}}"),
            _ => character.to_string(),
        };
        if prose.is_empty() { String::new() } else { format!("\\text{{{}}}", prose.chars().map(escape).join("")) }
    };
    let convert_piece = |piece: &str| {
        let (prose, formula) = piece.split_once("$`").unwrap_or((piece, ""));
        convert_prose(prose) + &formula.replace(r"\lt ", "<").replace(r"\gt ", ">")
    };
    markdown.split("`$").map(convert_piece).collect()
}
