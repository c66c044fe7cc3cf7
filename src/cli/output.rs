//! Results on standard output, as a table, CSV or JSON.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use clap::ValueEnum;
use itertools::Itertools;
use serde_json::Value;

use crate::claim::{Table, Text};
use crate::commands::{Failure, Outcome, Row, format_cell};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

pub fn print(rows: &[Row], format: Format) -> Outcome {
    print_batches(std::iter::once(Ok(rows)), format)
}

/// Prints CSV and JSON a batch at a time, with the columns of the first batch. A table needs all rows for its widths.
pub fn print_batches(batches: impl Iterator<Item = Outcome<impl AsRef<[Row]>>>, format: Format) -> Outcome {
    if format == Format::Table {
        let rows: Vec<Row> = batches.map_ok(|batch| batch.as_ref().to_vec()).flatten_ok().try_collect()?;
        return to_stdout(|out| write_table(&rows, out));
    }
    batches.process_results(|batches| {
        let batches = batches.filter(|batch| !batch.as_ref().is_empty());
        to_stdout(|out| if format == Format::Csv { write_csv(batches, out) } else { write_json(batches, out) })
    })?
}

/// Colours are dropped unless the output is a terminal. A reader that leaves early, such as `head`, is no failure.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::new(anstream::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Computation(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that is full or closed, the line is lost and the command goes on.
pub fn print_note(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

fn list_columns(rows: &[Row]) -> Vec<String> {
    rows.iter().flat_map(Row::keys).unique().cloned().collect()
}

/// A cell is empty where the row lacks its column.
fn format_cells(row: &Row, columns: &[String], format_cell: fn(&Value) -> String) -> Vec<String> {
    columns.iter().map(|column| row.get(column).map(format_cell).unwrap_or_default()).collect()
}

fn write_csv(batches: impl Iterator<Item = impl AsRef<[Row]>>, out: &mut dyn Write) -> io::Result<()> {
    let mut columns = Vec::new();
    for batch in batches {
        let (rows, mut writer) = (batch.as_ref(), csv::Writer::from_writer(Vec::new()));
        if columns.is_empty() {
            columns = list_columns(rows);
            writer.write_record(&columns)?;
        } else if let Some(column) = list_columns(rows).into_iter().find(|column| !columns.contains(column)) {
            return Err(io::Error::other(format!("the column {column} is not in the header. Use --format json")));
        }
        rows.iter().try_for_each(|row| writer.write_record(format_cells(row, &columns, format_cell)))?;
        out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)?;
        out.flush()?;
    }
    Ok(())
}

fn write_json(batches: impl Iterator<Item = impl AsRef<[Row]>>, out: &mut dyn Write) -> io::Result<()> {
    let mut is_open = false;
    for batch in batches {
        let array = serde_json::to_string_pretty(batch.as_ref())?;
        write!(out, "{}{}", if is_open { ',' } else { '[' }, array[1..array.len() - 1].trim_end())?;
        out.flush()?;
        is_open = true;
    }
    if is_open { writeln!(out, "\n]") } else { Ok(()) }
}

fn write_table(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let readable = |cell: &Value| match cell.as_f64() {
        Some(number) if cell.is_f64() => crate::claim::Value::from(number).to_string(),
        _ => format_cell(cell),
    };
    if rows.is_empty() {
        return Ok(());
    }
    let columns = list_columns(rows);
    let mut table = Table::new("", columns.clone());
    rows.iter()
        .for_each(|row| table.add_text_row(format_cells(row, &columns, readable).into_iter().map(Text::from_literal)));
    for (index, line) in table.padded().iter().enumerate() {
        let paint = |cell: &String| {
            let style = if index == 0 { Style::new().bold() } else { verdict_style(cell) };
            format!("{style}{}{style:#}{}", cell.trim_end(), &cell[cell.trim_end().len()..])
        };
        writeln!(out, "{}", line.iter().map(paint).join("  ").trim_end())?;
    }
    Ok(())
}

/// The colour of text that starts with a verdict.
pub fn verdict_style(text: &str) -> Style {
    match text.split_whitespace().next() {
        Some("holds") => AnsiColor::Green.on_default(),
        Some("refuted") => AnsiColor::Red.on_default().bold(),
        Some("undecided") => AnsiColor::Yellow.on_default().bold(),
        _ => Style::new(),
    }
}
