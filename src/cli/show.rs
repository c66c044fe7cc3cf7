//! `show`: one claim in full.

use std::io::Write;

use clap::Args;
use itertools::Itertools;

use super::output::{self, Format};
use super::verify::Effort;
use crate::claim::Document;
use crate::commands::show::{build_document, build_note_row, describe_note, detailed_row};
use crate::commands::verify::expect_recorded;
use crate::commands::{Outcome, lookup};

#[derive(Args)]
pub struct Arguments {
    /// A claim's id, or any label of a paper, such as `takeuchi/lemma-2` or `huleihel-merhav/eq-B.93`
    id: String,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(arguments: &Arguments, format: Format) -> Outcome {
    let suite = crate::suite();
    let (claims, notes) = lookup::by_id_or_label(&suite, &arguments.id)?;
    let reports = arguments.effort.run(&claims);
    let results = || claims.iter().zip(&reports);
    if format == Format::Table {
        output::to_stdout(|out| {
            notes.iter().try_for_each(|note| writeln!(out, "{}\n", describe_note(&arguments.id, note)))?;
            results().try_for_each(|(claim, report)| write_document(&build_document(&suite, claim, report), out))
        })?;
    } else {
        let note_rows = notes.iter().map(|note| build_note_row(&arguments.id, note));
        let rows = results()
            .map(|(claim, report)| detailed_row(&suite, claim, report, format == Format::Json))
            .chain(note_rows);
        output::print(&rows.collect_vec(), format)?;
    }
    expect_recorded(&claims, &reports)
}

fn write_document(document: &Document, out: &mut dyn Write) -> std::io::Result<()> {
    for line in document.to_string().lines() {
        let style = output::verdict_style(line.strip_prefix("Verdict").unwrap_or_default());
        writeln!(out, "{style}{line}{style:#}")?;
    }
    Ok(())
}
