//! Text with formulas, in one form for a terminal and one for a page.

use std::fmt;

use itertools::Itertools;

use super::symbols::substitute_symbols;
use super::tex::to_plain_text;
use crate::expression::{Clause, Statement};

/// Text with formulas. [`Display`](fmt::Display) writes the plain form.
///
/// ```
/// use sparse_limits::claim::Text;
///
/// let text = Text::new(r"If $|x| < \sigma^2$, it costs $5 or *less*.");
/// assert_eq!(text.plain, "If |x| < σ², it costs $5 or *less*.");
/// assert_eq!(text.markdown, r"If $`\vert x\vert  \lt  \sigma^2`$, it costs \$5 or \*less\*.");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    /// Unicode text for a terminal.
    pub plain: String,
    /// GitHub's Markdown, which is also valid in the cell of a table.
    pub markdown: String,
}

impl Text {
    /// Reads `markup`, in which TeX stands between dollars. Everything else is literal, and a line break is a space.
    pub fn new(markup: impl AsRef<str>) -> Self {
        let markup = markup.as_ref();
        let markup = if markup.contains('\n') { markup.lines().map(str::trim).join(" ") } else { markup.to_owned() };
        let (mut pieces, mut rest) = (Vec::new(), markup.as_str());
        while let Some((before, tex, after)) = split_at_formula(rest) {
            pieces.extend([Self::from_literal(before), Self::from_formula(to_plain_text(tex), tex)]);
            rest = after;
        }
        Self::join(pieces.into_iter().chain([Self::from_literal(rest)]), "")
    }

    /// Text without formulas.
    pub fn from_literal(text: impl Into<String>) -> Self {
        let plain = text.into();
        Self { markdown: escape_markdown(&plain), plain }
    }

    /// The `pieces` with a literal `separator` between them.
    pub fn join(pieces: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let (plain, markdown): (Vec<_>, Vec<_>) = pieces.into_iter().map(|text| (text.plain, text.markdown)).unzip();
        Self { plain: plain.join(separator), markdown: markdown.join(&escape_markdown(separator)) }
    }

    /// A formula of the statement language, from its text and its LaTeX.
    pub(super) fn from_expression(source: String, latex: String) -> Self {
        Self::from_formula(source, &substitute_symbols(latex))
    }

    /// The assertion of `statement`, without its clauses.
    pub(crate) fn from_assertion(statement: &Statement) -> Self {
        Self::from_expression(statement.assertion.to_string(), statement.assertion.to_latex())
    }

    pub(super) fn from_clause(clause: &Clause) -> Self {
        Self::from_expression(clause.to_string(), clause.to_latex())
    }

    fn from_formula(plain: String, tex: &str) -> Self {
        let replacements = [(r"\|", r"\Vert "), ("|", r"\vert "), ("<", r"\lt "), (">", r"\gt "), ("`", "")];
        let tex = replacements.iter().fold(tex.to_owned(), |tex, (from, to)| tex.replace(from, to));
        Self { plain, markdown: format!("$`{}`$", tex.trim_end()) }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.plain)
    }
}

/// The text before the first formula, its TeX, and the text after it. TeX neither starts nor ends with a space.
fn split_at_formula(markup: &str) -> Option<(&str, &str, &str)> {
    markup.match_indices('$').find_map(|(start, _)| {
        let (tex, after) = markup[start + 1..].split_once('$')?;
        (!tex.is_empty() && tex.trim() == tex).then_some((&markup[..start], tex, after))
    })
}

/// Keeps text from being read as Markdown, HTML or TeX.
///
/// ```
/// assert_eq!(sparse_limits::claim::escape_markdown("|x| < 1"), r"\|x\| \< 1");
/// ```
pub fn escape_markdown(text: impl AsRef<str>) -> String {
    let is_special = |character: char| r"\`*_[]<|$~&".contains(character);
    text.as_ref()
        .chars()
        .flat_map(|character| is_special(character).then_some('\\').into_iter().chain([character]))
        .collect()
}
