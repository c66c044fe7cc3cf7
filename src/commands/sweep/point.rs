//! One combination of parameter values.

use std::str::FromStr;

use itertools::Itertools;
use serde_json::Value;

use super::{DECIBELS, List};
use crate::commands::{Row, format_cell};
use crate::estimators::Alphabet;
use crate::numerics::special::from_decibels;
use crate::numerics::{Integer, Interval, Rational, Real, parse_number};
use crate::theory::{MatrixLaw, SupportExponent};
use crate::{Error, Limit, Result};

/// The value of one parameter.
#[derive(Clone, PartialEq)]
pub enum Setting {
    /// A finite number.
    Number(Rational),
    /// `inf`.
    Infinite,
    /// `--snr-db inf`.
    InfiniteDecibels,
    /// The number 10^(sign · decibels/10).
    Decibels {
        /// The value of `--snr-db`.
        decibels: Rational,
        /// The sign of its [`Kind::Level`](super::Kind::Level).
        sign: i32,
    },
    /// One of the words of the option.
    Word(String),
    /// A list or a flag, as text.
    Whole(String),
    /// A set of non-zero numbers.
    Alphabet(Alphabet),
    /// The exponent f(m) of the law of the support.
    SupportExponent(SupportExponent),
}

/// A value for each parameter. Asking for a parameter that it lacks, or as another kind, is a bug and panics.
#[derive(Clone, PartialEq)]
pub struct Point(pub(super) Vec<(&'static str, Setting)>);

impl Point {
    pub(crate) fn get(&self, name: &str) -> &Setting {
        &self.0.iter().find(|(candidate, _)| *candidate == name).expect("a declared parameter").1
    }

    /// Whether an optional or replaceable parameter is present.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(candidate, _)| *candidate == name)
    }

    /// The number, if it is rational.
    pub(crate) fn rational(&self, name: &str) -> Option<Rational> {
        match self.get(name) {
            Setting::Number(number) => Some(number.clone()),
            Setting::Decibels { decibels, sign } => parse_number(&format!("1e{}", decibels.clone() * sign / 10))
                .ok()
                .filter(|_| (decibels.clone() / 10u32).is_integer()),
            _ => None,
        }
    }

    pub(crate) fn real<T: Real>(&self, name: &str) -> T {
        match (self.rational(name), self.get(name)) {
            (Some(number), _) => T::exact(number),
            (_, Setting::Decibels { decibels, sign }) => {
                T::from_interval(&from_decibels(&Interval::exact(decibels.clone() * sign)))
            }
            _ => T::of(f64::INFINITY),
        }
    }

    pub(crate) fn integer(&self, name: &'static str) -> Result<Integer> {
        let whole = self.rational(name).filter(|number| number.is_integer() && *number >= 0);
        whole
            .map(|number| number.numer().clone())
            .ok_or_else(|| Error::invalid(name, "must be a whole number, 0 or more"))
    }

    pub(crate) fn size(&self, name: &'static str) -> Result<usize> {
        let limit = Limit::AtMost(usize::MAX as f64);
        self.integer(name)?.to_usize().ok_or_else(|| Error::OutOfRange { name, value: self.real(name), limit })
    }

    pub(crate) fn word(&self, name: &str) -> &str {
        let (Setting::Word(word) | Setting::Whole(word)) = self.get(name) else { panic!("--{name} is not a word") };
        word
    }

    pub(crate) fn flag(&self, name: &str) -> bool {
        self.has(name) && self.word(name) == "true"
    }

    pub(crate) fn choices<T: FromStr<Err = Error>>(&self, name: &str) -> Result<Vec<T>> {
        self.word(name).split(',').map(|choice| choice.trim().parse()).collect()
    }

    pub(crate) fn numbers(&self, name: &'static str) -> Result<Vec<f64>> {
        let list =
            List::parse(self.word(name)).map_err(|cause| Error::invalid(name, format!("is no list: {cause}")))?;
        Ok(list.iter().map(|number| number.map_or(f64::INFINITY, f64::exact)).collect())
    }

    pub(crate) fn alphabet(&self) -> Alphabet {
        let Setting::Alphabet(alphabet) = self.get("alphabet") else { panic!("--alphabet is not a set") };
        alphabet.clone()
    }

    pub(crate) fn get_matrix(&self) -> Result<MatrixLaw> {
        if self.has("matrix") { self.word("matrix").parse() } else { Ok(MatrixLaw::Gaussian) }
    }

    pub(crate) fn get_support_exponent(&self) -> Option<&SupportExponent> {
        self.0.iter().find_map(|(_, setting)| if let Setting::SupportExponent(f) = setting { Some(f) } else { None })
    }

    /// The parameters as the first cells of a result. Lists that are taken whole are left to the rows.
    pub fn row(&self) -> Row {
        let mut row = Row::new();
        for (name, setting) in &self.0 {
            let cell = match setting {
                Setting::Number(number) => exact_cell(number),
                Setting::Infinite => "inf".into(),
                Setting::InfiniteDecibels => {
                    row.insert(DECIBELS.replace('-', "_"), "inf".into());
                    "inf".into()
                }
                Setting::Decibels { decibels, .. } => {
                    row.insert(DECIBELS.replace('-', "_"), exact_cell(decibels));
                    self.real::<f64>(name).into()
                }
                Setting::Word(word) => word.as_str().into(),
                Setting::Alphabet(alphabet) => alphabet.to_string().into(),
                Setting::SupportExponent(exponent) => exponent.to_string().into(),
                Setting::Whole(_) => continue,
            };
            row.insert(name.replace('-', "_"), cell);
        }
        row
    }

    /// The parameters, for a message.
    pub fn describe(&self) -> String {
        self.row().iter().map(|(name, cell)| format!("{name} = {}", format_cell(cell))).join(", ")
    }
}

/// A JSON number where one is exact, and otherwise text that reads back as the same number.
fn exact_cell(number: &Rational) -> Value {
    let (float, bits) = (f64::exact(number), number.numer().significant_bits());
    match number.is_integer() {
        true if bits <= f64::MANTISSA_DIGITS => (float as i64).into(),
        true if number.numer().is_power_of_two() => format!("2^{}", bits - 1).into(),
        _ if parse_number(&format!("{float:e}")).as_ref() == Ok(number) => float.into(),
        _ => number.to_string().into(),
    }
}
