//! Statements with their ids, recorded verdicts and locations.

use super::markdown::{Document, Fence};
use crate::claim::Verdict;
use crate::commands::Outcome;
use crate::commands::check::point_at;
use crate::expression::Statement;

pub struct Input {
    pub id: String,
    /// The file and the line of its fence.
    pub location: Option<(String, usize)>,
    pub recorded: Verdict,
    pub statement: Statement,
}

pub fn parse_fence(document: &Document, fence: &Fence) -> Outcome<Input> {
    let words: Vec<&str> = fence.words.iter().map(String::as_str).collect();
    let (id, recorded) = match words[..] {
        [ref id @ .., "refuted"] => (id, Verdict::Refuted),
        [ref id @ .., "holds"] => (id, Verdict::Holds),
        ref id => (id, Verdict::Holds),
    };
    let id = match id {
        [] => format!("line-{}", fence.first_line + 1),
        [id] => id.to_string(),
        _ => {
            return Err(
                document.fail_at(fence.first_line, "`claim` takes an id of one word, and then optionally `refuted`")
            );
        }
    };
    let path = document.path.display().to_string();
    let statement = Statement::parse(&fence.statement, crate::library()).map_err(|error| {
        // The file's line also has the indentation and the quote marks.
        let line = document.get_line(fence.first_line + error.line);
        let content_length = fence.statement.lines().nth(error.line - 1).map_or(0, |content| content.chars().count());
        let column = (line.chars().count() + error.column).saturating_sub(content_length).max(1);
        point_at(&format!("{path}:{}:{column}", fence.first_line + error.line + 1), line, column, &error.message)
    })?;
    Ok(Input { id, location: Some((path, fence.first_line + 1)), recorded, statement })
}
