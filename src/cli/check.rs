//! `check`: proves or refutes statements.

mod input;
mod markdown;

use std::io::{self, Write};
use std::path::PathBuf;

use itertools::Itertools;
use serde_json::Value;

use self::input::Input;
use self::markdown::Document;
use super::output::{self, Format};
use crate::claim::Verdict;
use crate::commands::check::{CheckResult, DEFAULT_TIMEOUT_SECONDS, convert_timeout, parse_statement};
use crate::commands::{Failure, Outcome, Row, row};
use crate::expression::format_rational;

#[derive(clap::Args)]
#[command(after_help = "Example: sparse-limits check -e 'for x in [0, inf); Q(x) <= exp(-x^2/2)/2'\n\n\
                        Exit status: 0 if every statement has its recorded verdict, 1 if not, 2 for a syntax error.\n\
                        docs/check.md describes the language.")]
pub struct Arguments {
    /// Markdown files, whose `claim` fences are checked
    #[arg(value_name = "FILE.md", required_unless_present = "statements")]
    files: Vec<PathBuf>,
    /// A statement to check
    #[arg(short = 'e', long = "statement", value_name = "STATEMENT", allow_hyphen_values = true)]
    statements: Vec<String>,
    /// The most time for each statement, after which it is undecided
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT_SECONDS, allow_negative_numbers = true)]
    timeout: f64,
    /// Put the typeset statement and its verdict under each fence
    #[arg(long, conflicts_with = "statements")]
    write: bool,
}

struct Report<'a> {
    input: &'a Input,
    result: CheckResult,
}

impl Report<'_> {
    fn to_row(&self, format: Format) -> Row {
        // A spreadsheet would run a cell that starts like a formula.
        let protect = |text: String| {
            if format == Format::Csv && text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
        };
        let witness = match format {
            Format::Json => self
                .result
                .witness
                .as_ref()
                .map(|point| point.iter().map(|(name, value)| (name, format_rational(value))).collect()),
            _ => self.result.format_witness().map(Value::from),
        };
        let (file, line) = self.input.location.clone().unzip();
        row! {
            "id": protect(self.input.id.clone()),
            "statement": protect(self.input.statement.to_string()),
            "verdict": self.result.verdict.to_string(),
            "evidence": self.result.evidence.map(|evidence| evidence.to_string()),
            "witness": witness,
            "left": self.result.sides.as_ref().map(|sides| &sides[0]),
            "right": self.result.sides.as_ref().map(|sides| &sides[1]),
            "reason": self.result.reason.clone().map(protect),
            "seconds": self.result.seconds,
            "recorded": self.input.recorded.to_string(),
            "file": file.map(protect),
            "line": line,
        }
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some((file, line)) = &self.input.location {
            write!(out, "{file}:{line}: {}: ", self.input.id.escape_debug())?;
        }
        let style = output::verdict_style(&self.result.verdict.to_string());
        let is_recorded = self.input.recorded == Verdict::Refuted;
        let notes = self
            .result
            .evidence
            .map(|evidence| evidence.to_string())
            .into_iter()
            .chain(is_recorded.then(|| "recorded as refuted".into()));
        let notes = Some(notes.into_iter().join(", ")).filter(|notes| !notes.is_empty());
        writeln!(
            out,
            "{style}{}{style:#}{}",
            self.result.verdict,
            notes.map(|notes| format!(" ({notes})")).unwrap_or_default()
        )?;
        self.result
            .describe_refutation()
            .iter()
            .chain(&self.result.reason)
            .try_for_each(|detail| writeln!(out, "    {detail}"))
    }
}

pub fn run(arguments: &Arguments, format: Format) -> Outcome {
    let timeout = convert_timeout(arguments.timeout)?;
    let mut documents = Vec::new();
    for path in arguments.files.iter().unique() {
        let document = Document::read(path)?;
        let fences = document.find_fences()?;
        if arguments.write && !fences.is_empty() {
            document.require_writable(&fences)?;
        }
        documents.push((document, fences));
    }
    let from_files =
        documents.iter().flat_map(|(document, fences)| fences.iter().map(|fence| input::parse_fence(document, fence)));
    let from_options = arguments.statements.iter().zip(1..).map(|(text, number)| {
        Ok(Input {
            id: format!("statement-{number}"),
            location: None,
            recorded: Verdict::Holds,
            statement: parse_statement(text)?,
        })
    });
    let (inputs, errors): (Vec<Input>, Vec<Failure>) = from_files.chain(from_options).partition_result();
    if !errors.is_empty() {
        return Err(Failure::Input(errors.iter().join("\n")));
    } else if inputs.is_empty() {
        let files = arguments.files.iter().map(|path| path.display()).join(", ");
        return Err(Failure::Input(format!("no statement in {files}: put each in a fence that opens with ```claim")));
    }

    let mut reports = Vec::new();
    for input in &inputs {
        let report = Report { input, result: CheckResult::new(&input.statement, timeout) };
        if format == Format::Table {
            output::to_stdout(|out| report.write_text(out))?;
        }
        reports.push(report);
    }
    if format != Format::Table {
        output::print(&reports.iter().map(|report| report.to_row(format)).collect_vec(), format)?;
    }
    let mut results = reports.iter().map(|report| [report.input.statement.to_latex(), report.result.to_markdown()]);
    for (document, fences) in documents.iter().filter(|(_, fences)| arguments.write && !fences.is_empty()) {
        document.write_results(fences, &results.by_ref().take(fences.len()).collect_vec())?;
    }
    match reports.iter().filter(|report| report.result.verdict != report.input.recorded).count() {
        0 => Ok(()),
        count => Err(Failure::Computation(format!(
            "the verdict is not the recorded one for {count} of {} statements",
            reports.len()
        ))),
    }
}
