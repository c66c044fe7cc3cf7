//! Functions of the source, quoted in a chapter.

use itertools::Itertools;

use super::Block;
use crate::error::{Error, Result};

/// The block `code PATH NAME...` of `page`: the named functions in `source`, which is the text of the file at `path`.
///
/// ```
/// let source = "impl Square {\n    /// Its area.\n    fn area(&self) -> u32 {\n        self.0 * self.0\n    }\n}\n";
/// let block = sparse_limits::report::render_code("proofs/mine/squares.md", "src/square.rs", &["area"], source)?;
/// assert_eq!(block.name, "code src/square.rs area");
/// assert!(block.content.contains("```rust\n/// Its area.\nfn area(&self) -> u32 {\n    self.0 * self.0\n}\n```"));
/// assert!(sparse_limits::report::render_code("proofs/mine/squares.md", "src/square.rs", &["side"], source).is_err());
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn render_code(page: &str, path: &str, names: &[&str], source: &str) -> Result<Block> {
    let lines = source.lines().collect_vec();
    let quote = |name: &&str| {
        let reason = format!("in {page} needs exactly one `fn {name}` in {path}");
        extract_function(&lines, name).ok_or_else(|| Error::invalid("the code block", reason))
    };
    let functions: Vec<String> = names.iter().map(quote).try_collect()?;
    let content = format!("```rust\n{}\n```\n\nFrom [{path}](../../{path}).\n", functions.join("\n\n"));
    Ok(Block::new(page, format!("code {path} {}", names.join(" ")), content))
}

/// The only function called `name`, with its doc comment. It ends at the brace that rustfmt aligns with its start.
fn extract_function(lines: &[&str], name: &str) -> Option<String> {
    let is_signature = |line: &&str| ['(', '<'].iter().any(|next| line.contains(&format!("fn {name}{next}")));
    let signature = lines.iter().positions(is_signature).exactly_one().ok()?;
    let indent = &lines[signature][..lines[signature].len() - lines[signature].trim_start().len()];
    let comment_count = lines[..signature].iter().rev().take_while(|line| line.trim_start().starts_with("///")).count();
    let end = signature + lines[signature..].iter().position(|line| line.strip_prefix(indent) == Some("}"))?;
    let comment = lines[signature - comment_count..signature].iter().take_while(|line| line.trim() != "///");
    Some(comment.chain(&lines[signature..=end]).map(|line| line.strip_prefix(indent).unwrap_or(line)).join("\n"))
}
