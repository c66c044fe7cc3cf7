//! Exact values for the parameters of a claim.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::symbols::format_symbol;
use super::{Value, alphabet};
use crate::error::{Error, Result};
use crate::expression::{Formula, Node, Operator, Statement, Variable, format_rational};
use crate::numerics::special::from_decibels;
use crate::numerics::{Integer, Rational, Real, parse_number};

/// The exact value of one parameter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    /// An integer or a fraction.
    Number(Rational),
    /// The number 10^(d/10), for the given d.
    Decibels(Rational),
    /// The points of an alphabet, or the entries of a vector.
    List(Vec<Rational>),
    /// One of the words of a choice.
    Word(String),
}

/// A value for each of some parameters: a case of a check, a witness, or a reader's parameters.
///
/// ```
/// use sparse_limits::claim::{Argument, Point};
/// use sparse_limits::numerics::{Interval, Rational};
///
/// let point = Point::from_iter([("k", Argument::Number(3.into())), ("beta", Argument::Decibels(20.into()))]);
/// assert_eq!(point.to_string(), "k = 3, β = 20 dB");
/// assert_eq!(point.get::<u32>("k")?, 3);
/// assert_eq!(point.get_all::<Rational, _>(["k", "beta"])?, [3, 100]);
/// assert!(point.get::<Interval>("beta")? > 99.0 && point.get::<u32>("n").is_err());
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point(Arc<[(String, Argument)]>);

/// A type in which a check reads a parameter: an integer type, [`Rational`], any [`Real`], `Vec<Rational>` or `String`.
pub trait FromArgument: Sized {
    /// The value, or `None` if the type cannot represent it.
    fn from_argument(argument: &Argument) -> Option<Self>;
}

impl Point {
    /// The names and values, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Argument)> {
        self.0.iter().map(|(name, argument)| (name.as_str(), argument))
    }

    /// The value of the parameter `name`, if the point has one.
    pub fn find(&self, name: &str) -> Option<&Argument> {
        self.iter().find(|(own, _)| *own == name).map(|(_, argument)| argument)
    }

    /// The value of the parameter `name`, as a `T`.
    pub fn get<T: FromArgument>(&self, name: &'static str) -> Result<T> {
        let argument = self.find_or_derive(name).ok_or_else(|| Error::invalid(name, "is not a parameter"))?;
        let type_name = std::any::type_name::<T>();
        T::from_argument(&argument).ok_or_else(|| Error::invalid(name, format!("{argument} does not fit {type_name}")))
    }

    /// The values of several parameters of one type.
    pub fn get_all<T: FromArgument, const N: usize>(&self, names: [&'static str; N]) -> Result<[T; N]> {
        let values: Vec<T> = names.into_iter().map(|name| self.get(name)).try_collect()?;
        Ok(values.into_iter().collect_array().expect("there is one value for each name"))
    }

    /// 10 log₁₀ of the parameter `name`, which is exact if the parameter was given in decibels.
    pub fn get_decibels(&self, name: &'static str) -> Result<f64> {
        match self.find(name) {
            Some(Argument::Decibels(decibels)) => Ok(f64::exact(decibels)),
            _ => Ok(10.0 * self.get::<f64>(name)?.log10()),
        }
    }

    /// This point, followed by the values of `defaults` for the parameters that it lacks.
    pub fn with_defaults(&self, defaults: &Self) -> Self {
        let missing = defaults.iter().filter(|(name, _)| self.find(name).is_none());
        self.iter().chain(missing).map(|(name, argument)| (name, argument.clone())).collect()
    }

    pub(super) fn with_argument(&self, name: &str, argument: Argument) -> Self {
        self.with_defaults(&Self::from_iter([(name, argument)]))
    }

    pub(super) fn find_or_derive(&self, name: &str) -> Option<Argument> {
        self.find(name).cloned().or_else(|| match self.find(alphabet::NAME)? {
            Argument::List(points) => alphabet::derive_scalar(name, points).map(Argument::Number),
            _ => None,
        })
    }

    /// This point with an alphabet of its magnitudes `u_min` and `u_max` instead of its scalars. The other scalars may change.
    pub(super) fn replace_alphabet_scalars(&self) -> Self {
        let magnitudes = ["u_min", "u_max"].into_iter().filter_map(|name| self.get::<Rational>(name).ok());
        let points = magnitudes.dedup().pad_using(1, |_| 1.into()).collect();
        let others = self.iter().filter(|(name, _)| !alphabet::SCALARS.contains(name));
        let others: Self = others.map(|(name, argument)| (name, argument.clone())).collect();
        others.with_argument(alphabet::NAME, Argument::List(points))
    }

    /// The values of those variables of `statement` that the point names.
    pub(super) fn bind_variables(&self, statement: &Statement) -> Vec<(Variable, Formula)> {
        let bind = |variable: &Variable| Some((variable.clone(), self.find_or_derive(variable.name())?.to_formula()?));
        statement.list_quantifiers().filter_map(|quantifier| bind(&quantifier.variable)).collect()
    }
}

impl<S: Into<String>> FromIterator<(S, Argument)> for Point {
    fn from_iter<I: IntoIterator<Item = (S, Argument)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, argument)| (name.into(), argument)).collect())
    }
}

/// Writes the symbols of the parameters, and rounds a number that is too long to read.
impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_LENGTH: usize = 20;
        let format_short = |value: &Rational| {
            Some(format_exact(value))
                .filter(|text| text.len() <= MAX_LENGTH)
                .unwrap_or_else(|| Value::from(value).to_string())
        };
        let format_pair = |(name, argument): (&str, &Argument)| {
            let value = match argument {
                Argument::Number(value) => format_short(value),
                Argument::List(values) => {
                    let (open, close) = if name == alphabet::NAME { ('{', '}') } else { ('(', ')') };
                    format!("{open}{}{close}", values.iter().map(format_short).join(", "))
                }
                _ => argument.to_string(),
            };
            format!("{} = {value}", format_symbol(name))
        };
        formatter.write_str(&self.iter().map(format_pair).join(", "))
    }
}

impl Argument {
    fn to_rational(&self) -> Option<Rational> {
        match self {
            Self::Number(value) => Some(value.clone()),
            Self::Decibels(decibels) => parse_number(&format!("1e{}", decibels.clone() / 10u32))
                .ok()
                .filter(|_| (decibels.clone() / 10u32).is_integer()),
            Self::List(_) | Self::Word(_) => None,
        }
    }

    fn to_formula(&self) -> Option<Formula> {
        match (self.to_rational(), self) {
            (None, Self::Decibels(decibels)) => {
                let operands = [Formula::exact(10), Formula::exact(decibels.clone() / 10u32)];
                Some(Node::Binary(Operator::Power, operands).into())
            }
            (value, _) => value.map(Formula::exact),
        }
    }
}

/// Writes the exact value, in a form that [`parse_number`] reads. The entries of a list are separated by commas.
impl fmt::Display for Argument {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(value) => formatter.write_str(&format_exact(value)),
            Self::Decibels(decibels) => write!(formatter, "{} dB", format_exact(decibels)),
            Self::List(values) => formatter.write_str(&values.iter().map(format_exact).join(",")),
            Self::Word(word) => formatter.write_str(word),
        }
    }
}

fn format_exact(value: &Rational) -> String {
    match value.numer().significant_bits() {
        bits @ 12.. if value.is_integer() && value.numer().is_power_of_two() => format!("2^{}", bits - 1),
        _ => Some(Value::from(value).to_string())
            .filter(|text| parse_number(text).as_ref() == Ok(value))
            .unwrap_or_else(|| format_rational(value)),
    }
}

impl<T: Real> FromArgument for T {
    fn from_argument(argument: &Argument) -> Option<Self> {
        match (argument.to_rational(), argument) {
            (None, Argument::Decibels(decibels)) => Some(from_decibels(&T::exact(decibels))),
            (value, _) => value.map(T::exact),
        }
    }
}

impl FromArgument for Rational {
    fn from_argument(argument: &Argument) -> Option<Self> {
        argument.to_rational()
    }
}

impl FromArgument for Vec<Rational> {
    fn from_argument(argument: &Argument) -> Option<Self> {
        if let Argument::List(values) = argument { Some(values.clone()) } else { None }
    }
}

impl FromArgument for String {
    fn from_argument(argument: &Argument) -> Option<Self> {
        if let Argument::Word(word) = argument { Some(word.clone()) } else { None }
    }
}

impl FromArgument for Integer {
    fn from_argument(argument: &Argument) -> Option<Self> {
        argument.to_rational().filter(Rational::is_integer).map(|value| value.into_numer_denom().0)
    }
}

macro_rules! read_primitive_integers {
    ($($integer:ty),*) => {$(
        impl FromArgument for $integer {
            fn from_argument(argument: &Argument) -> Option<Self> {
                Integer::from_argument(argument)?.try_into().ok()
            }
        }
    )*};
}

read_primitive_integers!(i32, u32, i64, u64, usize);
