//! Tables of text, for a terminal and for Markdown.

use std::fmt;

use itertools::Itertools;

use super::Text;

/// A titled table, whose cells may have TeX between dollars. [`Display`](fmt::Display) aligns it for a terminal.
///
/// ```
/// use sparse_limits::claim::Table;
///
/// let mut table = Table::new("Squares", ["n", "n²"]);
/// table.row([12, 144]);
/// assert_eq!(table.to_string(), "Squares\n  n   n²\n  12  144\n");
/// assert_eq!(table.padded(), [["n ", "n² "], ["12", "144"]]);
/// assert!(table.to_markdown().ends_with("| --- | --- |\n| 12 | 144 |\n"));
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    title: Text,
    /// The header, then the rows.
    lines: Vec<Vec<Text>>,
    /// Whether it lists the terms of a sequence for a comparison of limits.
    pub(crate) is_trend: bool,
}

impl Table {
    /// An empty table with the given column names.
    pub fn new(title: impl ToString, columns: impl IntoIterator<Item: ToString>) -> Self {
        let mut table = Self { title: Text::new(title.to_string()), lines: Vec::new(), is_trend: false };
        table.row(columns);
        table
    }

    /// Adds a row. Pass a number as a [`Value`](super::Value), which shows only portable digits.
    pub fn row(&mut self, cells: impl IntoIterator<Item: ToString>) {
        self.add_text_row(cells.into_iter().map(|cell| Text::new(cell.to_string())));
    }

    /// Adds a row whose cells are not read for TeX again.
    pub fn add_text_row(&mut self, cells: impl IntoIterator<Item = Text>) {
        self.lines.push(cells.into_iter().collect());
    }

    /// Moves the rows of `other` here if it has the same title and columns, and otherwise returns it.
    pub(super) fn merge(&mut self, mut other: Self) -> Option<Self> {
        if (&self.title, &self.lines[0]) != (&other.title, &other.lines[0]) {
            return Some(other);
        }
        self.lines.extend(other.lines.drain(1..));
        None
    }

    /// The header and the rows, with each cell padded to the width of its column.
    pub fn padded(&self) -> Vec<Vec<String>> {
        let column_width = |column: usize| self.lines.iter().filter_map(|line| line.get(column)).map(width).max();
        let widths: Vec<usize> = (0..).map_while(column_width).collect();
        let pad = |(cell, full): (&Text, &usize)| format!("{cell}{}", " ".repeat(full - width(cell)));
        self.lines.iter().map(|line| line.iter().zip(&widths).map(pad).collect()).collect()
    }

    /// The table in GitHub's Markdown, with its title as a paragraph above.
    pub fn to_markdown(&self) -> String {
        let mut lines: Vec<String> =
            self.lines.iter().map(|line| line.iter().map(|cell| &cell.markdown).join(" | ")).collect();
        lines.insert(1, self.lines[0].iter().map(|_| "---").join(" | "));
        format!("{}\n\n{}", self.title.markdown, lines.iter().map(|line| format!("| {line} |\n")).join(""))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}", self.title)?;
        self.padded().iter().try_for_each(|line| writeln!(formatter, "  {}", line.join("  ").trim_end()))
    }
}

fn width(text: &Text) -> usize {
    unicode_width::UnicodeWidthStr::width(text.plain.as_str())
}
