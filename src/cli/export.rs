//! `export`: prints a claim or a statement in another language.

use super::output;
use crate::commands::Outcome;
use crate::commands::check::{DEFAULT_TIMEOUT_SECONDS, convert_timeout};
use crate::commands::export::{Target, export_claim, export_statement};

#[derive(clap::Args)]
#[command(after_help = "Example: sparse-limits export takeuchi/lemma-4 --to arb > lemma_4.py\n\n\
                        Exit status: 1 if there is no certificate. docs/certificates.md says what one establishes.")]
pub struct Arguments {
    /// A claim's id
    #[arg(required_unless_present = "statement")]
    id: Option<String>,
    /// A statement, as for `check`
    #[arg(short = 'e', long, allow_hyphen_values = true, conflicts_with = "id")]
    statement: Option<String>,
    /// The language
    #[arg(long, value_enum)]
    to: Target,
    /// The most time for the search for a proof or a counterexample of the statement
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT_SECONDS, allow_negative_numbers = true)]
    timeout: f64,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let timeout = convert_timeout(arguments.timeout)?;
    let text = match &arguments.id {
        Some(id) => export_claim(id, arguments.to)?,
        None => export_statement(arguments.statement.as_deref().unwrap_or_default(), arguments.to, timeout)?,
    };
    output::to_stdout(|out| write!(out, "{text}"))
}
