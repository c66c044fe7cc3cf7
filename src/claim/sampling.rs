//! Points of a claim's domain, made from small integers so that a property test can draw and shrink them.

use std::iter::successors;

use itertools::Itertools;
use rug::ops::Pow;

use super::{Argument, Explorer, Parameter, ParameterKind, Point};
use crate::numerics::{Rational, parse_number, power_of_two};
use crate::prover::Side;

/// The decimal exponents of a real parameter's distance from an end of its range.
const EXPONENTS: [i32; 7] = [0, -1, 1, -2, 2, -6, 6];

/// Selects the value of one parameter. The smaller both fields are, the simpler the value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    /// The region of the range, below [`Draw::REGION_COUNT`]: an end of it, or an order of magnitude away from an end.
    pub region: usize,
    /// The position in that region, below [`Draw::POSITION_COUNT`].
    pub position: u32,
}

impl Draw {
    /// The number of regions.
    pub const REGION_COUNT: usize = 2 + 2 * EXPONENTS.len();
    /// The number of positions.
    pub const POSITION_COUNT: u32 = 90;

    /// The distance from an end. The first two regions are the ends themselves.
    fn get_offset(self, is_integer: bool) -> Rational {
        let position = self.position;
        match (self.region / 2, is_integer) {
            (0, _) => Rational::new(),
            (order @ 1..=4, true) => (1 + position % (1 << order)).into(),
            (5, true) => (1 + position).into(),
            (6, true) => power_of_two(1 + position / 4).into(),
            (_, true) => power_of_two(11 * (1 + position)).into(),
            (order, false) => Rational::from((10 + position, 10)) * Rational::from(10).pow(EXPONENTS[order - 1]),
        }
    }

    /// Even regions start from the lower end, and odd ones from the upper end.
    fn select_number(self, ends: &[Option<Rational>; 2], is_integer: bool) -> Rational {
        let (offset, starts_above) = (self.get_offset(is_integer), self.region % 2 == 1);
        let offset = match ends {
            [Some(lower), Some(upper)] if !is_integer => (upper.clone() - lower) * &offset / (offset + 1u32),
            _ => offset,
        };
        let value = match ends {
            [_, Some(upper)] if starts_above || ends[0].is_none() => upper - offset,
            [Some(lower), _] => offset + lower,
            _ if starts_above => -offset,
            _ => offset,
        };
        if is_integer { value.round() } else { value }
    }

    /// Up to four distinct non-zero numbers of unequal magnitudes. The `scale` is the greatest.
    fn select_list(self, scale: &Rational) -> Vec<Rational> {
        let ratios = [(1, 1), (-1, 1), (1, 2), (-3, 10), (9, 10), (-1, 20)];
        let others = ratios[1..].iter().cycle().skip(self.position as usize).take(self.region % 4);
        [&ratios[0]].into_iter().chain(others).map(|&ratio| Rational::from(ratio) * scale).collect()
    }

    /// `entries` in another order, some of them scaled. Their number stays, and so does each of these if all have it:
    /// being integers, not negative, or positive. Hypotheses on a vector are mostly of those kinds.
    fn vary_vector(self, entries: &[Rational]) -> Vec<Rational> {
        let has = |predicate: fn(&Rational) -> bool| entries.iter().any(predicate);
        let candidates = [
            ((1, 1), true),
            ((2, 1), true),
            ((-1, 1), has(|entry| *entry < 0)),
            ((0, 1), has(|entry| *entry <= 0)),
            ((3, 4), has(|entry| !entry.is_integer())),
            ((1, 16), has(|entry| !entry.is_integer())),
        ];
        let factors = candidates.into_iter().filter_map(|(factor, is_kept)| is_kept.then_some(factor)).collect_vec();
        let rotated = entries.iter().cycle().skip(self.region).take(entries.len());
        // The digits of the position select the factors, so position 0 scales nothing.
        let digits = successors(Some(self.position as usize), |rest| Some(rest / factors.len()));
        rotated.zip(digits).map(|(entry, digit)| Rational::from(factors[digit % factors.len()]) * entry).collect()
    }
}

impl Explorer<'_> {
    /// The point that `draws` select, one for each parameter. It meets the hypotheses and the size limits.
    ///
    /// A value that would not is replaced by a simpler one. The result is `None` if a parameter is left without any.
    pub fn select_point(&self, draws: &[Draw]) -> Option<Point> {
        let first_case = self.program.find_first_case().unwrap_or_default();
        self.get_parameters().iter().zip(draws).try_fold(Point::default(), |point, (parameter, draw)| {
            let ends = self.evaluate_range(parameter, &point);
            let regions = (0..=draw.region).rev().chain(draw.region + 1..Draw::REGION_COUNT);
            let positions = [draw.position, 0].into_iter().dedup();
            let draws = positions.cartesian_product(regions).map(|(position, region)| Draw { region, position });
            let select = |draw| select_argument(parameter, &ends, first_case.find(&parameter.name), draw);
            let mut candidates = draws.map(|draw| point.with_argument(&parameter.name, select(draw)));
            candidates.find(|point| {
                self.check_size_limits(point).is_ok() && self.program.hypotheses.find_violation(point).is_none()
            })
        })
    }

    /// The ends of a number's range, given the earlier parameters. An irrational end is rounded.
    fn evaluate_range(&self, parameter: &Parameter, point: &Point) -> [Option<Rational>; 2] {
        let statement = &self.program.hypotheses.statement;
        let quantifier = statement.list_quantifiers().find(|quantifier| quantifier.variable.name() == parameter.name);
        let bindings = point.bind_variables(statement);
        [0, 1].map(|side| {
            let end = &quantifier?.ends[side];
            match end.is_bound_by(&bindings).then(|| end.evaluate_at(&bindings))?? {
                Side::Exact(value) => Some(value),
                Side::Enclosed(value) => parse_number(&value.to_decimal(8)?).ok(),
            }
        })
    }
}

fn select_argument(
    parameter: &Parameter,
    ends: &[Option<Rational>; 2],
    example: Option<&Argument>,
    draw: Draw,
) -> Argument {
    let scale = Rational::from([(1, 1), (2, 1), (1, 2), (3, 1)][draw.region / 4]);
    match &parameter.kind {
        ParameterKind::Integer => Argument::Number(draw.select_number(ends, true)),
        ParameterKind::Real => Argument::Number(draw.select_number(ends, false)),
        ParameterKind::Choice(words) => {
            Argument::Word(words[(draw.region + draw.position as usize) % words.len()].clone())
        }
        ParameterKind::Alphabet => Argument::List(draw.select_list(&scale).into_iter().sorted().collect()),
        ParameterKind::Vector => Argument::List(match example {
            Some(Argument::List(entries)) => draw.vary_vector(entries),
            _ => draw.select_list(&scale),
        }),
    }
}
