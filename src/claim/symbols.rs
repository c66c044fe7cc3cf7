//! The symbols under which parameters are printed.

use super::alphabet;
use crate::expression::typeset_name;

/// Parameters that are named as their command-line options, and the symbols that stand for them in print.
const SYMBOLS: [(&str, &str); 4] =
    [("sigma2", r"{\sigma^{2}}"), ("signal_variance", r"{\sigma^{2}}"), ("rate", "R"), (alphabet::NAME, "U")];

/// `latex` with the symbols of [`SYMBOLS`] for the names of their parameters.
pub(super) fn substitute_symbols(latex: String) -> String {
    SYMBOLS.iter().fold(latex, |latex, (name, symbol)| latex.replace(&typeset_name(name), symbol))
}

/// The symbol of a parameter in plain text: σ² for `sigma2`.
pub fn format_symbol(name: &str) -> String {
    super::tex::to_plain_text(&substitute_symbols(typeset_name(name)))
}
