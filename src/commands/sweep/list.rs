//! Lists of numbers, such as `1,2,5` and `0,5,...,40`. A range is kept as its start and its step.

use itertools::Itertools;

use super::MAX_POINTS;
use crate::numerics::{Rational, parse_number};

/// A list in which `None` stands for `inf`.
pub struct List(Vec<Progression>);

/// The numbers start + i · step at the positions `first_index` + i, for i below `length`.
struct Progression {
    first_index: usize,
    length: usize,
    start: Option<Rational>,
    step: Rational,
}

impl List {
    /// `...` continues the equal steps of the numbers since the last `...` or `inf`, up to the number after it.
    pub fn parse(text: &str) -> Result<Self, String> {
        let parse = |item: &str| parse_number(item).map_err(|error| error.to_string());
        let (mut list, mut recent, mut items) = (Self(Vec::new()), Vec::new(), text.split(',').map(str::trim));
        while let Some(item) = items.next() {
            let (start, step, length) = if item.eq_ignore_ascii_case("inf") {
                recent.clear();
                (None, Rational::new(), 1)
            } else if matches!(item, "..." | "…") {
                let steps = recent.iter().tuple_windows().map(|(a, b)| Rational::from(b - a));
                let step = steps.dedup().exactly_one().ok().filter(|step| *step != 0);
                let step = step.ok_or("`...` needs two or more equally spaced numbers before it")?;
                let end = parse(items.next().ok_or("`...` needs a number after it")?)?;
                let last: Rational = std::mem::replace(&mut recent, vec![end.clone()]).pop().unwrap_or_default();
                let length = (end - &last) / &step;
                if !length.is_integer() || length < 0 {
                    return Err("the steps before `...` do not lead to the number after it".into());
                }
                (Some(last + &step), step, length.numer().to_usize().unwrap_or(usize::MAX))
            } else {
                recent.push(parse(item)?);
                (recent.last().cloned(), Rational::new(), 1)
            };
            if length > MAX_POINTS - list.len() {
                return Err(format!("a list may have at most {MAX_POINTS} numbers"));
            }
            list.0.extend((length > 0).then_some(Progression { first_index: list.len(), length, start, step }));
        }
        Ok(list)
    }

    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |last| last.first_index + last.length)
    }

    pub fn get(&self, index: usize) -> Option<Rational> {
        let progression = &self.0[self.0.partition_point(|progression| progression.first_index <= index) - 1];
        Some(progression.step.clone() * (index - progression.first_index) + progression.start.as_ref()?)
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<Rational>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The last number of each range, and every number that was typed.
    pub fn endpoints(&self) -> impl Iterator<Item = Option<Rational>> {
        self.0.iter().map(|progression| self.get(progression.first_index + progression.length - 1))
    }
}
