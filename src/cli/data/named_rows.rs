//! Text files whose rows have named cells, as `--format csv` prints them and a spreadsheet saves them again.

use std::path::Path;

use itertools::Itertools;

use super::layout::is_total_label;
use super::numbers::{NumberParser, is_numeric};
use super::records::{Document, Record, detect_separator, split_lines};
use super::{Decimal, ReadResult, in_file, read_text};
use crate::cli::output::print_note;
use crate::commands::{Outcome, Row};

/// The columns that have a meaning for a plot, and are recognised in any spelling.
const INTERPRETED_COLUMNS: [&str; 3] = ["snr_db", "std_error", "upper_bound"];

/// The rows below the header. Their cells are text, in which a number has a decimal point.
pub fn read_rows(path: &Path, decimal: Option<Decimal>) -> Outcome<Vec<Row>> {
    read_text(path).and_then(|text| parse_rows(path, &text, decimal)).map_err(in_file(path))
}

fn is_value_name(name: &str) -> bool {
    name.trim_matches([' ', '"']).eq_ignore_ascii_case("value")
}

fn parse_rows(path: &Path, text: &str, decimal: Option<Decimal>) -> ReadResult<Vec<Row>> {
    // The header is the line that names a column `value`, perhaps below a title, or else the first line.
    let lines = || split_lines(text).flatten().filter(|line| line.contains(char::is_alphanumeric));
    let names_value = |line: &&str| line.split(char::from(detect_separator(line, None))).any(is_value_name);
    let header_line = lines().find(names_value).or_else(|| lines().next()).ok_or("the file is empty")?;
    let document = Document::new(text, detect_separator(header_line, None));
    let records: Vec<Record> = document.records().filter_ok(|record| !record.is_empty()).try_collect()?;
    let header_index = records.iter().position(|record| record.cells().into_iter().any(is_value_name)).unwrap_or(0);
    let (header, records) = records[header_index..].split_first().ok_or("the file is empty")?;
    let value_index = header.cells().into_iter().position(is_value_name);
    let is_respelled = value_index.is_some() && !header.cells().contains(&"value");
    let normalize = |name: &str| {
        let normalized = name.to_lowercase().replace(' ', "_");
        if is_respelled || INTERPRETED_COLUMNS.contains(&&*normalized) { normalized } else { name.to_owned() }
    };
    let names = header.cells().into_iter().map(normalize).collect_vec();
    if let Some(name) = names.iter().filter(|name| !name.is_empty()).duplicates().next() {
        return Err(format!("line {}: two columns are named {name:?}", header.line));
    }

    // Files that were concatenated repeat their header.
    let mut table = records.iter().map(|record| (record.line, record.cells())).collect_vec();
    table.retain(|(_, cells)| *cells != header.cells());
    if let Some((line, _)) = table.first().filter(|(_, cells)| !cells.iter().any(|cell| is_numeric(cell))) {
        print_note(format_args!("{}: line {line} is skipped as a row of units.", path.display()));
        table.remove(0);
    }
    let parameter_count = value_index.unwrap_or(1);
    while let [above @ .., (line, last)] = &table[..]
        && is_total(last, above, parameter_count)
    {
        print_note(format_args!("{}: line {line} is skipped as a total.", path.display()));
        table.pop();
    }
    let (mut rows, mut parser) = (Vec::new(), NumberParser::new(decimal));
    for (line, cells) in table {
        // A row may omit empty cells after its value.
        let is_short = cells.len() < value_index.map_or(names.len(), |index| index + 1);
        if is_short || cells.iter().skip(names.len()).any(|cell| !cell.is_empty()) {
            return Err(format!("line {line} has {} cells, but the header has {}", cells.len(), names.len()));
        }
        let named_cells = names.iter().zip(cells).zip(1..).filter(|((name, _), _)| !name.is_empty());
        let row = named_cells.map(|((name, cell), column)| {
            let is_decimal = cell.chars().all(|c| c.is_ascii_digit() || "+-−.,eE".contains(c));
            let value = is_decimal.then(|| parser.parse(cell, line, column).ok()).flatten();
            let localized = value.filter(|value| cell.parse() != Ok(*value));
            (name.clone(), localized.map_or(cell.to_owned(), |value| value.to_string()).into())
        });
        rows.push(row.collect());
    }
    parser.finish()?;
    if rows.is_empty() { Err("there is no row below the header".into()) } else { Ok(rows) }
}

/// Whether a parameter of the last row is a label such as `Total`, or is empty, unlike that of every row above.
fn is_total(last: &[&str], above: &[(usize, Vec<&str>)], parameter_count: usize) -> bool {
    let is_unique = |j: usize| above.len() > 1 && above.iter().all(|(_, row)| row.get(j) != last.get(j));
    last.iter()
        .take(parameter_count)
        .enumerate()
        .any(|(j, cell)| (cell.is_empty() || is_total_label(cell)) && is_unique(j))
}
