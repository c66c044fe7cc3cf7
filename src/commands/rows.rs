//! The rows of a result.

use itertools::Itertools;
use serde_json::Value;

/// Named cells, in the order of their columns.
pub type Row = serde_json::Map<String, Value>;

/// A [`Row`] from `"name": value` pairs.
macro_rules! row {
    ($($name:literal: $value:expr),* $(,)?) => {
        $crate::commands::Row::from_iter([$(($name.to_owned(), serde_json::json!($value))),*])
    };
}
pub(crate) use row;

/// The cells of both rows. Where they share a column, the second gives the value.
pub fn joined(mut first: Row, second: Row) -> Row {
    first.extend(second);
    first
}

/// A cell as text. Null is empty, and the items of an array are separated by spaces.
pub fn format_cell(cell: &Value) -> String {
    match cell {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(format_cell).join(" "),
        other => other.to_string(),
    }
}
