//! Options that take lists of numbers, and the grid of points that they span.

mod broadcast;
mod grid;
mod list;
pub(super) mod parameters;
mod point;

use std::collections::BTreeMap;

use itertools::Itertools;

pub use self::broadcast::{TextArray, TextArrays};
pub use self::grid::Grid;
pub(super) use self::list::List;
pub use self::point::{Point, Setting};
use crate::commands::scalar;
use crate::commands::{Failure, Outcome};

/// The most points of a grid, and the most numbers of a list.
pub const MAX_POINTS: usize = 1_000_000;
const MAX_DECIBELS: i32 = 3000;
/// The option that gives a [`Kind::Level`] in decibels.
pub const DECIBELS: &str = "snr-db";

/// An option of a quantity or an experiment.
#[derive(Clone, Copy)]
pub struct Parameter {
    /// The option, without its dashes.
    pub name: &'static str,
    /// One line of help.
    pub help: &'static str,
    /// The type of its values.
    pub kind: Kind,
    /// Its text if it is omitted.
    pub default: Option<&'static str>,
    /// Whether it may be left out. A point then lacks it, as do the rows and the files from before it existed.
    pub is_optional: bool,
    /// An option that takes its place.
    pub alternative: Option<&'static str>,
    /// An option with which the default is another one, and that default.
    pub special_default: Option<[&'static str; 2]>,
}

/// The type of an option.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A list of numbers, each of which gives a point.
    Numbers,
    /// The same, unless `--snr-db` stands for it: a value is then 10^(sign · dB/10).
    Level {
        /// 1 for a signal-to-noise ratio, and −1 for a noise level.
        sign: i32,
    },
    /// A list of these words, each of which gives a point.
    Words(&'static [&'static str]),
    /// A list that every point takes whole.
    Whole,
    /// One set of non-zero numbers.
    Alphabet,
    /// One expression in m.
    SupportExponent,
    /// `true` or `false`.
    Flag,
}

/// What was typed for each option, or its default.
pub type Typed = BTreeMap<String, String>;

impl Parameter {
    pub(super) const fn new(name: &'static str, kind: Kind, help: &'static str) -> Self {
        Self { name, help, kind, default: None, is_optional: false, alternative: None, special_default: None }
    }

    pub(super) const fn make_optional(self) -> Self {
        Self { default: None, is_optional: true, ..self }
    }

    pub(super) const fn with_alternative(self, option: &'static str) -> Self {
        Self { alternative: Some(option), ..self }
    }

    pub(super) const fn with_special_default(self, option: &'static str, default: &'static str) -> Self {
        Self { special_default: Some([option, default]), ..self }
    }

    /// Its option, and `--snr-db` if that can stand for it.
    pub fn list_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(matches!(self.kind, Kind::Level { .. }).then_some(DECIBELS))
    }

    /// The help of the option `name`, which is one of [`list_names`](Self::list_names).
    pub fn format_help(&self, name: &str) -> String {
        match self.kind {
            Kind::Level { sign } if name == DECIBELS => {
                format!("{} in decibels, instead of --{}", if sign > 0 { "β" } else { "1/σ²" }, self.name)
            }
            Kind::Words(words) => format!("{}: {}", self.help, words.join(", ")),
            _ => self.help.into(),
        }
    }

    fn is_absent(&self, typed: &Typed) -> bool {
        let text = typed.get(self.name).filter(|&text| self.kind != Kind::Flag || text != "false");
        (self.is_optional && text.is_none()) || self.alternative.is_some_and(|option| typed.contains_key(option))
    }

    pub(super) const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    fn parse_axis(&self, typed: &Typed) -> Outcome<Axis> {
        let in_decibels = matches!(self.kind, Kind::Level { .. }) && typed.contains_key(DECIBELS);
        let name = if in_decibels { DECIBELS } else { self.name };
        let text = typed.get(name).ok_or_else(|| Failure::Input(format!("--{name} is missing")))?;
        self.parse_text(name, text)
    }

    /// Parses the `text` of the option `name`, which is its own or `--snr-db`.
    fn parse_text(&self, name: &str, text: &str) -> Outcome<Axis> {
        let parse_word = |word: &str, words: &[&str]| match words.contains(&word) {
            true => Ok(Setting::Word(word.to_owned())),
            false => Err(format!("must be one of {}", words.join(", "))),
        };
        let axis = match self.kind {
            Kind::Level { sign } if name == DECIBELS => List::parse(text).and_then(|list| {
                let is_valid = list.endpoints().all(|end| end.map_or(sign > 0, |end| end.abs() <= MAX_DECIBELS));
                is_valid.ok_or(format!("must lie between -{MAX_DECIBELS} and {MAX_DECIBELS}"))?;
                Ok(Axis::Decibels { list, sign })
            }),
            Kind::Numbers | Kind::Level { .. } => List::parse(text).map(Axis::Numbers),
            Kind::Words(words) => {
                text.split(',').map(|text| parse_word(text.trim(), words)).try_collect().map(Axis::Settings)
            }
            Kind::Whole | Kind::Flag => Ok(Axis::Settings(vec![Setting::Whole(text.to_owned())])),
            Kind::Alphabet => scalar::alphabet(text).map(|set| Axis::Settings(vec![Setting::Alphabet(set)])),
            Kind::SupportExponent => Ok(Axis::Settings(vec![Setting::SupportExponent(text.parse()?)])),
        };
        axis.map_err(|cause| Failure::Input(format!("--{name} {text}: {cause}")))
    }
}

/// The values of one parameter.
enum Axis {
    Numbers(List),
    Decibels { list: List, sign: i32 },
    Settings(Vec<Setting>),
}

impl Axis {
    fn len(&self) -> usize {
        match self {
            Self::Numbers(list) | Self::Decibels { list, .. } => list.len(),
            Self::Settings(settings) => settings.len(),
        }
    }

    fn get(&self, index: usize) -> Setting {
        match *self {
            Self::Numbers(ref list) => list.get(index).map_or(Setting::Infinite, Setting::Number),
            Self::Decibels { ref list, sign } => {
                list.get(index).map_or(Setting::InfiniteDecibels, |decibels| Setting::Decibels { decibels, sign })
            }
            Self::Settings(ref settings) => settings[index].clone(),
        }
    }
}
