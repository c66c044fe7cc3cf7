//! The typed parameters of a claim.

use super::{Argument, alphabet};
use crate::expression::typeset_name;

/// A declared parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// Its name in statements, cases and [`Point::get`](super::Point::get).
    pub name: String,
    /// Its type.
    pub kind: ParameterKind,
}

/// The type of a parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    /// From `for integer k in [1, inf)`.
    Integer,
    /// From `for x in (0, 1]`.
    Real,
    /// From `for alphabet`: a finite set of non-zero numbers.
    Alphabet,
    /// From `for vector y`: a list of numbers.
    Vector,
    /// From `for entries in {gaussian, uniform}`: one of these words.
    Choice(Vec<String>),
}

impl Parameter {
    /// The name of its command-line option: `n` for `N`, and `w-prime` for `w'`.
    pub fn get_option_name(&self) -> String {
        to_option_name(&self.name)
    }

    /// If `--snr-db` can stand for it, the sign s for which its value is 10^(s · dB/10).
    pub fn get_decibel_sign(&self) -> Option<i32> {
        match self.name.as_str() {
            "beta" => Some(1),
            "sigma2" => Some(-1),
            _ => None,
        }
    }

    /// Reads the clause of a parameter that is not a number. Any other clause belongs to the statement language.
    pub(super) fn parse_non_scalar(clause: &str) -> Option<Self> {
        let declaration = clause.trim().strip_prefix("for ")?;
        let (name, kind) = if declaration == alphabet::NAME {
            (declaration, ParameterKind::Alphabet)
        } else if let Some(name) = declaration.strip_prefix("vector ") {
            (name, ParameterKind::Vector)
        } else {
            let (name, words) = declaration.strip_suffix('}')?.split_once(" in {")?;
            (name, ParameterKind::Choice(words.split(',').map(|word| word.trim().to_owned()).collect()))
        };
        Some(Self { name: name.to_owned(), kind })
    }

    /// Its type and name as markup for [`Text`](super::Text), unless it is a number.
    pub(super) fn describe_non_scalar(&self) -> Option<String> {
        let symbol = typeset_name(&self.name);
        let markup = match &self.kind {
            ParameterKind::Integer | ParameterKind::Real => return None,
            ParameterKind::Alphabet => "an alphabet $U$".to_owned(),
            ParameterKind::Vector => format!("a vector ${symbol}$"),
            ParameterKind::Choice(words) => format!("{} in {{{}}}", self.name, words.join(", ")),
        };
        Some(markup)
    }

    /// What `argument` must be, if it does not have the type of this parameter.
    pub(super) fn find_type_error(&self, argument: &Argument) -> Option<String> {
        match (&self.kind, argument) {
            (ParameterKind::Integer, Argument::Number(value)) if value.is_integer() => None,
            (ParameterKind::Real, Argument::Number(_)) => None,
            (ParameterKind::Real, Argument::Decibels(_)) if self.get_decibel_sign().is_some() => None,
            (ParameterKind::Alphabet, Argument::List(points)) if alphabet::is_valid(points) => None,
            (ParameterKind::Vector, Argument::List(entries)) if !entries.is_empty() => None,
            (ParameterKind::Choice(words), Argument::Word(word)) if words.contains(word) => None,
            (ParameterKind::Integer, _) => Some("an integer".into()),
            (ParameterKind::Real, _) => Some("a number".into()),
            (ParameterKind::Alphabet, _) => Some("a set of distinct non-zero numbers".into()),
            (ParameterKind::Vector, _) => Some("a list of numbers".into()),
            (ParameterKind::Choice(words), _) => Some(format!("one of {}", words.join(", "))),
        }
    }
}

pub(super) fn to_option_name(name: &str) -> String {
    name.to_lowercase().replace('\'', "-prime").replace('_', "-")
}
