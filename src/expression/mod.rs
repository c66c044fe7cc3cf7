//! The one expression type, and the statement language of `docs/check.md` with its parser and printers.

mod arithmetic;
mod clauses;
mod derivative;
mod formula;
mod latex;
mod lexer;
mod library;
mod parser;
mod range;
mod statement;
pub(crate) mod taylor;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use arithmetic::{MAX_EXACT_BITS, MAX_FACTORIAL, count_bits, raise_exactly};
pub(crate) use formula::{Binder, Definition, Function, Key, Memo, Node, Operator, Variable};
pub use formula::{Formula, variables};
pub(crate) use latex::{find_greek_name, typeset_name};
pub use library::Library;
pub(crate) use parser::MAX_TERMS;
pub(crate) use range::Range;
pub use range::format_rational;
pub(crate) use statement::{Chain, Clause, Quantifier, Relation};
pub use statement::{Statement, SyntaxError};
pub(crate) use text::Precedence;
