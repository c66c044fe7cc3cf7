//! Tables of numbers in text files.

use std::path::Path;

use itertools::Itertools;
use nalgebra::DMatrix;

use super::layout::{LabelKind, Layout, SAMPLE_SIZE, classify_label, is_count, is_total_label, parse_index};
use super::numbers::NumberParser;
use super::records::{Document, detect_separator, split_lines};
use super::{Answer, Dialect, ReadResult, Vector, check_size, copy_rows};
use crate::cli::output::print_note;

const COMMA_HINT: &str = ". If its commas are decimal marks, add --decimal comma";

/// The numbers of a file, without its headings and its labels.
#[derive(Default)]
pub struct Sheet {
    /// In row-major order.
    values: Vec<f64>,
    column_count: usize,
    has_labels: bool,
    /// Whether the first row may be a header that numbers the columns.
    pub is_numbered: bool,
    /// Whether the first cell is a 0 or 1 that is written as the only integer of its row.
    starts_with_index: bool,
    /// The number of cells that are written as `0`.
    zero_count: usize,
    /// The line of the first empty row that may be a missing value.
    pub gap_line: Option<usize>,
    /// Advice for a file whose commas may have been misread.
    hint: &'static str,
}

impl Sheet {
    /// Reads all columns of numbers, or only `column_name`.
    pub fn parse(
        path: &Path,
        text: String,
        dialect: &Dialect,
        header: Option<Answer>,
        column_name: Option<&str>,
    ) -> ReadResult<Self> {
        let with_digits = split_lines(&text).flatten().filter(|line| line.contains(|c: char| c.is_ascii_digit()));
        let sample = with_digits.take(SAMPLE_SIZE).collect_vec();
        let typical_line = sample.get(sample.len() / 2).copied().or_else(|| split_lines(&text).flatten().next());
        let document = Document::new(&text, detect_separator(typical_line.unwrap_or_default(), dialect.decimal));
        let hint = if document.separator == b',' && !text.contains('.') { COMMA_HINT } else { "" };
        drop(text);

        let layout = Layout::find(&document, header)?;
        let Layout { first_line, label_column, .. } = layout;
        let is_skipped_total = |location: String| match dialect.totals {
            Some(answer) => Ok(answer == Answer::Yes),
            None => Err(format!("{location} may be a total, and not data. Say which with --totals yes or --totals no")),
        };
        let mut columns = layout.value_columns.clone();
        if let Some(name) = column_name {
            columns = layout.find_column(name).map(|j| j..j + 1)?;
        } else if let Some(name) = layout.names.get(columns.end - 1).filter(|name| is_total_label(name))
            && columns.len() > 2
        {
            columns.end -= usize::from(is_skipped_total(format!("the column {name:?}"))?);
        }

        let mut sheet =
            Self { column_count: columns.len(), has_labels: label_column.is_some(), hint, ..Self::default() };
        let mut parser = NumberParser::new(dialect.decimal);
        // An empty row below a column's name may be its first value. Below a title of several words it is none.
        let last_heading = layout
            .headings
            .last()
            .filter(|heading| layout.used_columns.len() == 1 && !heading.cells().join(" ").trim().contains(' '));
        let start_line = last_heading.map_or(first_line, |heading| first_line.min(heading.line + 1));
        let (mut pending_gap, mut gap_count, mut last_line) = (None, 0, first_line);
        // The least kind of label before the last row, and the kind of that row's.
        let mut label_kinds = [LabelKind::WithDigits; 2];
        for record in document.records().filter_ok(|record| record.line >= start_line) {
            let record = record?;
            let (line, cells) = (record.line, record.cells());
            if record.is_empty() {
                let may_be_missing = !sheet.has_labels && (cells.len() > 1 || layout.used_columns.len() == 1);
                pending_gap = pending_gap.or(may_be_missing.then_some(line));
                continue;
            }
            let get_cell = |j: usize| cells.get(j).copied().unwrap_or_default();
            let label = label_column.map(get_cell).unwrap_or_default();
            if is_total_label(label) && is_skipped_total(format!("line {line}, {label:?},"))? {
                continue;
            }
            if let Some(j) = (0..cells.len()).find(|j| !layout.used_columns.contains(j) && !cells[*j].is_empty()) {
                let column = j + 1;
                return Err(format!(
                    "line {line}, column {column}: there is a value, but line {first_line} has none there{hint}"
                ));
            }
            if sheet.values.is_empty() {
                let row = columns.clone().map(get_cell).collect_vec();
                // No tool names a single column 1.
                sheet.is_numbered = layout.names.is_empty() && is_count(&row) && (row.len() > 1 || row[0] == "0");
                sheet.starts_with_index =
                    is_count(&row[..1]) && row[1..].iter().all(|cell| parse_index(cell).is_none());
            }
            let may_be_heading = layout.headings.last().is_some_and(|last| line <= last.line);
            let hint = if may_be_heading { ". If this line is a heading, start it with #" } else { hint };
            for j in columns.clone() {
                sheet.values.push(parser.parse(get_cell(j), line, j + 1).map_err(|cause| cause + hint)?);
                sheet.zero_count += usize::from(get_cell(j) == "0");
            }
            gap_count += usize::from(pending_gap.is_some());
            sheet.gap_line = sheet.gap_line.or(pending_gap.take());
            (label_kinds, last_line) = ([label_kinds[0].min(label_kinds[1]), classify_label(label)], line);
        }
        parser.finish()?;
        check_size(sheet.row_count(), sheet.column_count)?;

        let row_count = sheet.row_count();
        let is_double_spaced = row_count > 2 && gap_count + 1 >= row_count;
        sheet.gap_line.take_if(|_| dialect.skip_empty_rows || is_double_spaced);
        sheet.is_numbered &= row_count > 1 && column_name.is_none();
        let has_total = row_count > 2 && (label_kinds[1] < label_kinds[0] || sheet.ends_with_sum());
        if has_total && is_skipped_total(format!("line {last_line}"))? {
            sheet.values.truncate((row_count - 1) * sheet.column_count);
        }
        if !layout.headings.is_empty() {
            let lines = layout.headings.iter().map(|heading| heading.line).join(", ");
            print_note(format_args!(
                "{}: the data start on line {first_line}. Read as headings: line {lines}.",
                path.display()
            ));
        }
        Ok(sheet)
    }

    pub fn row_count(&self) -> usize {
        self.values.len() / self.column_count
    }

    fn get_column(&self, j: usize) -> impl Iterator<Item = f64> {
        self.values.iter().skip(j).step_by(self.column_count).copied()
    }

    /// Whether the last row is the sum of the others, in a way that small integers would not give by chance.
    fn ends_with_sum(&self) -> bool {
        let last_row = &self.values[self.values.len() - self.column_count..];
        let is_sum = |(j, last): (usize, &f64)| {
            let above = || self.get_column(j).take(self.row_count() - 1);
            (above().sum::<f64>() - last).abs() <= 1e-9 * last.abs()
                && above().map(f64::to_bits).unique().nth(2).is_some()
        };
        last_row.iter().any(|value| value.fract() != 0.0) && last_row.iter().enumerate().all(is_sum)
    }

    /// Whether the first of several columns is 0, 1, 2, … or 1, 2, 3, … below the `header_rows`.
    fn has_counting_column(&self, header_rows: usize) -> bool {
        let counts_from =
            |first: u32| self.get_column(0).skip(header_rows).zip(first..).all(|(value, i)| value == f64::from(i));
        self.column_count > 1 && (counts_from(0) || counts_from(1))
    }

    /// 1 if the first column of numbers is an index that no header has revealed, and otherwise 0.
    ///
    /// It looks like one if it counts three rows or more, or holds distinct integers where no other column does.
    fn count_index_columns(&self, header_rows: usize, answer: Option<Answer>) -> ReadResult<usize> {
        if self.has_labels || self.column_count == 1 {
            return Ok(0);
        }
        let is_integral = |j| self.get_column(j).skip(header_rows).all(|value| value.fract() == 0.0);
        let is_only_key = || {
            is_integral(0)
                && self.get_column(0).map(f64::to_bits).all_unique()
                && !(1..self.column_count).any(is_integral)
        };
        let is_ambiguous = match self.row_count() - header_rows {
            1 => self.column_count > 2 && self.starts_with_index && is_only_key(),
            2 => false,
            rows => self.has_counting_column(header_rows) || (rows > 4 && is_only_key()),
        };
        match answer {
            Some(answer) => Ok(usize::from(answer == Answer::Yes && (is_ambiguous || self.row_count() > 1))),
            None if is_ambiguous => Err("the first column may be an index or data. \
                                         Say which with --index-column yes or --index-column no"
                .into()),
            None => Ok(0),
        }
    }

    pub fn to_matrix(&self, header_rows: usize, index_column: Option<Answer>) -> ReadResult<DMatrix<f64>> {
        let (rows, width) = (self.row_count() - header_rows, self.column_count);
        let columns = width - self.count_index_columns(header_rows, index_column)?;
        let mut entries = vec![0.0; rows * width];
        for (block, first_row) in self.values[header_rows * width..].chunks(16 * width).zip((0..).step_by(16)) {
            copy_rows(&mut entries, width, first_row, block);
        }
        entries.drain(..(width - columns) * rows);
        Ok(DMatrix::from_vec(rows, columns, entries))
    }

    pub fn into_vector(mut self, dialect: &Dialect) -> ReadResult<Vector> {
        let Self { column_count, zero_count, gap_line, hint, .. } = self;
        let is_numbered = self.is_numbered && dialect.header.is_none();
        let values = match (self.row_count(), column_count) {
            (_, 1) => self.values,
            (1, _) => self.values.split_off(self.count_index_columns(0, dialect.index_column)?),
            (rows, 2) if self.has_counting_column(0) && (rows > 2 || hint.is_empty()) => self.get_column(1).collect(),
            (2, _) if is_numbered => self.values.split_off(column_count),
            (rows, _) => {
                return Err(format!(
                    "a vector has one row or one column, but this table has {rows} rows and {column_count} columns. \
                     Choose one with --column{hint}"
                ));
            }
        };
        Ok(Vector { values, has_leading_zero: is_numbered && column_count == 1, zero_count, gap_line })
    }
}
