//! Which columns of a table make the axes and the curves of a chart, and what they are called.

use clap::Args;
use itertools::Itertools;

use super::axis::Scale;
use super::style::MOST_STYLES;
use super::svg::{Chart, Mark, Series};
use crate::cli::output::print_note;
use crate::commands::{Row, format_cell};
use crate::numerics::{BigFloat, Real, parse_number};

/// The columns that are derived from the others, and so make no axis or curve of their own. All after `value` are too.
const DERIVED: [&str; 1] = ["rows"];
/// The papers' names for columns.
const SYMBOLS: [(&str, &str); 6] =
    [("alphabet", "U"), ("beta", "β"), ("delta", "δ"), ("sigma2", "σ²"), ("snr_db", "SNR in dB"), ("w_prime", "w′")];

#[derive(Args, Default)]
pub struct Layout {
    /// The column on the horizontal axis [default: the parameter that has the most values]
    #[arg(long)]
    x: Option<String>,
    /// The columns on the vertical axis [default: value, and limit if there is one]
    #[arg(long, value_delimiter = ',')]
    y: Vec<String>,
    /// The columns that tell the curves apart. The first sets the colour [default: the other parameters that vary]
    #[arg(long, value_delimiter = ',')]
    by: Vec<String>,
    /// The scale of the horizontal axis
    #[arg(long, value_enum, default_value_t)]
    x_scale: Scale,
    /// The scale of the vertical axis
    #[arg(long, value_enum, default_value_t)]
    y_scale: Scale,
    /// Leave out the values below this
    #[arg(long, allow_hyphen_values = true, value_parser = parse_value)]
    floor: Option<BigFloat>,
    /// Draw vertical lines at these places
    #[arg(long, value_name = "X", value_delimiter = ',', allow_hyphen_values = true, value_parser = parse_value)]
    rule: Vec<BigFloat>,
    /// The line above the plot [default: the parameters that do not vary]
    #[arg(long)]
    title: Option<String>,
    /// The name of the horizontal axis
    #[arg(long)]
    x_label: Option<String>,
    /// The name of the vertical axis
    #[arg(long)]
    y_label: Option<String>,
    /// Show the name of a column, or a cell, as other text. May be repeated
    #[arg(long, value_name = "OLD=NEW", value_parser = parse_renaming)]
    rename: Vec<(String, String)>,
}

/// A number, which may be as large as 2^10000.
fn parse_value(text: &str) -> crate::Result<BigFloat> {
    parse_number(text).map(BigFloat::exact)
}

fn parse_renaming(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(old, new)| (old.into(), new.into())).ok_or("write it as OLD=NEW")
}

fn cell(row: &Row, column: &str) -> Option<String> {
    row.get(column).map(format_cell).filter(|text| !text.is_empty())
}

/// Nothing for a cell that is empty or infinite, as it has no place on an axis.
fn number(row: &Row, column: &str) -> Result<Option<BigFloat>, String> {
    let read = |text: String| parse_value(&text).map_err(|_| format!("{text:?} under {column} is not a number"));
    cell(row, column).filter(|text| text != "inf").map(read).transpose()
}

/// The parameters, each with its distinct values. `--snr-db` hides the level that it stands for.
fn parameters(rows: &[Row]) -> Vec<(&str, Vec<String>)> {
    let names = rows.iter().flat_map(|row| row.keys().take_while(|name| *name != "value")).unique().collect_vec();
    let hidden = |name: &str| {
        DERIVED.contains(&name) || (["sigma2", "beta"].contains(&name) && names.iter().any(|name| *name == "snr_db"))
    };
    let values = |name: &str| rows.iter().filter_map(|row| cell(row, name)).unique().collect();
    names.iter().filter(|name| !hidden(name)).map(|name| (name.as_str(), values(name))).collect()
}

impl Layout {
    /// The first table decides the defaults for the horizontal axis and the title.
    pub fn chart(&self, tables: &[Vec<Row>]) -> Result<Chart, String> {
        let columns = tables.iter().flatten().flat_map(Row::keys).unique().collect_vec();
        if let Some(unknown) = self.x.iter().chain(&self.y).chain(&self.by).find(|name| !columns.contains(name)) {
            return Err(format!("there is no column {unknown:?}. The columns are {}", columns.iter().join(", ")));
        }
        let is_reordered = |rows: &Vec<Row>| {
            parameters(rows).iter().any(|(name, _)| ["std_error", "trials", "evidence"].contains(name))
        };
        if tables.iter().any(is_reordered) && (self.x.is_none() || self.by.is_empty()) {
            return Err("the columns before `value` are not all parameters, so give --x and --by".into());
        }
        let first = parameters(&tables[0]);
        let numeric = first.iter().filter(|(_, values)| values.iter().any(|value| parse_value(value).is_ok()));
        let x = self.x.as_deref().or(numeric.max_by_key(|(_, values)| values.len()).map(|(name, _)| *name));
        let x = x.ok_or("there is no numeric parameter before `value` to plot against. Give --x")?;
        let series: Vec<Series> = tables.iter().map(|rows| self.series(rows, x)).flatten_ok().try_collect()?;
        if series.len() > MOST_STYLES {
            return Err(format!("the plot would have {} curves, and the limit is {MOST_STYLES}", series.len()));
        }
        Ok(Chart {
            title: self.title.clone().unwrap_or_else(|| self.shared_settings(tables)),
            x_label: self.x_label.clone().unwrap_or_else(|| self.shown(x)),
            y_label: self.y_label.clone().unwrap_or_else(|| self.shown(self.first_y())),
            scales: [self.x_scale, self.y_scale],
            rules: self.rule.clone(),
            series,
        })
    }

    fn first_y(&self) -> &str {
        self.y.first().map_or("value", String::as_str)
    }

    fn shown(&self, text: &str) -> String {
        let mut names = self.rename.iter().map(|(old, new)| (old.as_str(), new.as_str())).chain(SYMBOLS);
        names.find(|(old, _)| *old == text).map_or(text, |(_, new)| new).into()
    }

    /// A word stands alone, and any other value follows the name of its column.
    fn setting(&self, column: &str, value: &str) -> String {
        if column == "file" || (value.starts_with(char::is_alphabetic) && value != "inf") {
            self.shown(value)
        } else {
            format!("{} = {}", self.shown(column), self.shown(value))
        }
    }

    /// The parameters and the number of trials, where all rows agree on them.
    fn shared_settings(&self, tables: &[Vec<Row>]) -> String {
        let shared = |column| tables.iter().flatten().map(|row| cell(row, column)).all_equal_value().ok().flatten();
        let columns = parameters(&tables[0]).into_iter().map(|(column, _)| column);
        let settings = columns.filter_map(|column| Some(self.setting(column, &shared(column)?)));
        settings.chain(shared("trials").map(|trials| format!("{trials} trials"))).join(", ")
    }

    fn series(&self, rows: &[Row], x: &str) -> Result<Vec<Series>, String> {
        let usual = ["value", "limit"].into_iter().filter(|column| rows.iter().any(|row| row.contains_key(*column)));
        let columns = if self.y.is_empty() { usual.collect_vec() } else { self.y.iter().map(String::as_str).collect() };
        let varies = |(name, values): &(&str, Vec<String>)| {
            *name != x && !columns.contains(name) && (values.len() > 1 || *name == "file")
        };
        let varying = parameters(rows).into_iter().filter(varies).map(|(name, _)| name);
        let by = if self.by.is_empty() { varying.collect_vec() } else { self.by.iter().map(String::as_str).collect() };
        let limit_is_shared =
            rows.iter().map(|row| (row.get(x), row.get("limit"))).unique().map(|(x, _)| x).all_unique();
        let file = rows.first().and_then(|row| cell(row, "file")).unwrap_or("the table".into());
        let mut series: Vec<Series> = Vec::new();
        for (&column, row) in columns.iter().cartesian_product(rows) {
            let Some(mark) = self.mark(row, x, column).map_err(|cause| format!("in {file}, {cause}"))? else {
                continue;
            };
            let by = if column == "limit" && self.y.is_empty() && limit_is_shared { &[] } else { by.as_slice() };
            let settings = by.iter().filter_map(|name| Some(self.setting(name, &cell(row, name)?)));
            let name = settings.chain((columns.len() > 1 && column != "value").then(|| self.shown(column))).collect();
            match series.iter_mut().find(|series| series.name == name) {
                Some(series) => series.marks.push(mark),
                None => series.push(Series { name, marks: vec![mark] }),
            }
        }
        let is_incomplete = |row: &&Row| matches!(number(row, x), Ok(None)) && cell(row, self.first_y()).is_some();
        let incomplete_count = rows.iter().filter(is_incomplete).count();
        if incomplete_count > 0 {
            print_note(format_args!("{incomplete_count} rows of {file} have no finite {x}, and are not drawn."));
        }
        if series.is_empty() {
            return Err(format!("no row of {file} has numbers under {x} and {}", self.first_y()));
        }
        Ok(series)
    }

    fn mark(&self, row: &Row, x: &str, y: &str) -> Result<Option<Mark>, String> {
        let (error, bound) = match y {
            "value" => (number(row, "std_error")?, number(row, "upper_bound")?),
            "relative_gap" => {
                let limit = number(row, "limit")?.filter(|limit| *limit > 0.0);
                (number(row, "std_error")?.zip(limit).map(|(error, limit)| error / limit), None)
            }
            _ => (number(row, &format!("{y}_std_error"))?, None),
        };
        let is_bound = bound.is_some();
        let mark = number(row, x)?.zip(bound.or(number(row, y)?)).map(|(x, y)| Mark { x, y, error, is_bound });
        Ok(mark.filter(|mark| self.floor.as_ref().is_none_or(|floor| mark.y >= *floor)))
    }
}
