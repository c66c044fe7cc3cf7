//! `check`: proves or refutes a statement.

use std::time::{Duration, Instant};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Failure, Outcome};
use crate::Limit;
use crate::claim::{Evidence, Verdict};
use crate::expression::{Statement, SyntaxError, format_rational};
use crate::numerics::Rational;
use crate::prover::{Decision, Side, decide};

/// The timeout for one statement, unless another is given.
pub const DEFAULT_TIMEOUT_SECONDS: f64 = 10.0;
const MAX_TIMEOUT_SECONDS: f64 = 1e6;
/// The most characters that an error shows on either side of its column.
const CONTEXT_LENGTH: usize = 60;

/// The prover's decision on a statement, in the fields of `docs/check.md`.
pub struct CheckResult {
    /// Whether the statement holds.
    pub verdict: Verdict,
    /// What the verdict rests on, unless it is undecided.
    pub evidence: Option<Evidence>,
    /// The value of each variable at a point where the statement is false.
    pub witness: Option<Vec<(String, Rational)>>,
    /// Both sides as decimals, at the witness or for a statement without variables.
    pub sides: Option<[String; 2]>,
    /// Why the statement is undecided.
    pub reason: Option<String>,
    /// The time that the prover took.
    pub seconds: f64,
}

impl CheckResult {
    /// Runs the prover on `statement`, for at most `timeout`.
    pub fn new(statement: &Statement, timeout: Duration) -> Self {
        let start = Instant::now();
        let (verdict, is_exact, witness, sides, reason) = match decide(statement, timeout) {
            Decision::Holds { is_exact, sides } => (Verdict::Holds, Some(is_exact), None, sides, None),
            Decision::Refuted { is_exact, witness, sides } => {
                (Verdict::Refuted, Some(is_exact), Some(witness), Some(sides), None)
            }
            Decision::Undecided { reason } => (Verdict::Undecided, None, None, None, Some(reason)),
        };
        let evidence = is_exact.map(|is_exact| if is_exact { Evidence::Exact } else { Evidence::Certified });
        let sides = sides.as_ref().map(Side::format_pair);
        Self { verdict, evidence, witness, sides, reason, seconds: start.elapsed().as_secs_f64() }
    }

    /// The witness, such as `x = 3/2, n = 4`.
    pub fn format_witness(&self) -> Option<String> {
        Some(
            self.witness
                .as_ref()?
                .iter()
                .map(|(name, value)| format!("{name} = {}", format_rational(value)))
                .join(", "),
        )
    }

    /// Where a refuted statement fails, and its two sides there.
    pub fn describe_refutation(&self) -> Option<String> {
        let (point, [left, right]) = (self.format_witness()?, self.sides.as_ref()?);
        let location = if point.is_empty() { point } else { format!("at {point}: ") };
        Some(format!("{location}left = {left}, right = {right}"))
    }

    /// The verdict with its evidence and its witness, as Markdown. It omits the reason, which depends on the timeout.
    pub fn to_markdown(&self) -> String {
        let evidence = self.evidence.map(|evidence| format!(" ({evidence})")).unwrap_or_default();
        let detail = self.describe_refutation().map(|detail| format!(" `{detail}`")).unwrap_or_default();
        format!("**{}**{evidence}{detail}", self.verdict)
    }
}

/// Fails unless `seconds` is a valid timeout.
pub fn convert_timeout(seconds: f64) -> Outcome<Duration> {
    Limit::Above(0.0).check("timeout", seconds)?;
    Limit::AtMost(MAX_TIMEOUT_SECONDS).check("timeout", seconds)?;
    Ok(Duration::from_secs_f64(seconds))
}

/// The `message`, and then `line` with a caret under its `column`.
pub(crate) fn point_at(location: &str, line: &str, column: usize, message: &str) -> Failure {
    let characters = || line.chars().map(|c| if c.is_control() { ' ' } else { c });
    let before: String = characters().take(column - 1).skip(column.saturating_sub(CONTEXT_LENGTH)).collect();
    let after: String = characters().skip(column - 1).take(CONTEXT_LENGTH).collect();
    Failure::Input(format!("{location}: {message}\n    {before}{after}\n    {}^", " ".repeat(before.width())))
}

/// Parses `text`. A syntax error points at its column.
pub fn parse_statement(text: &str) -> Outcome<Statement> {
    Statement::parse(text, crate::library()).map_err(|SyntaxError { line, column, message }| {
        point_at(
            &format!("line {line}, column {column}"),
            text.lines().nth(line - 1).unwrap_or_default(),
            column,
            &message,
        )
    })
}
