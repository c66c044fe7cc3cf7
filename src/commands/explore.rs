//! `explore`: one claim at a reader's parameters.

use itertools::Itertools;

use super::sweep::{self, Grid, Kind, List, Setting};
use super::{Failure, Outcome, Row, joined, row};
use crate::claim::{
    Argument, Claim, Exploration, Explorer, Options, Parameter, ParameterKind, Point, PointVerdict, Text,
};
use crate::numerics::Rational;

const MAX_VECTOR_LENGTH: usize = 1 << 16;

/// A claim whose parameters are the options of a sweep.
pub struct ClaimSweep<'a> {
    /// Runs the claim at a point.
    pub explorer: Explorer<'a>,
    /// An option for each parameter.
    pub options: Vec<sweep::Parameter>,
}

impl<'a> ClaimSweep<'a> {
    /// Declares the options of `claim`. Their text is leaked, so call it once for each claim.
    pub fn new(claim: &'a Claim) -> Outcome<Self> {
        let explorer = claim.create_explorer()?;
        Ok(Self { options: declare_options(&explorer)?, explorer })
    }

    /// Fails if a point of `grid` has a value of the wrong type, or exceeds a size limit.
    pub fn validate(&self, grid: &Grid) -> Outcome {
        // The largest sizes usually come last.
        (0..grid.len()).rev().try_for_each(|index| {
            let point = convert_point(self.explorer.get_parameters(), &grid.get_point(index))?;
            self.explorer.validate(&point).map_err(|error| describe_refusal(grid, error))
        })
    }

    /// The verdict at `point`, and its row.
    pub fn explore_point(&self, point: &sweep::Point, options: Options) -> Outcome<(PointVerdict, Row)> {
        let exploration = self.explorer.explore(&convert_point(self.explorer.get_parameters(), point)?, options)?;
        Ok((exploration.verdict, joined(point.row(), describe_exploration(&exploration))))
    }
}

/// An option for each parameter, whose default is its value at the witness or the first case.
fn declare_options(explorer: &Explorer) -> Outcome<Vec<sweep::Parameter>> {
    let defaults = explorer.find_default_point()?;
    let level = explorer.get_parameters().iter().filter(|parameter| parameter.get_decibel_sign().is_some());
    let level = level.max_by_key(|parameter| parameter.get_decibel_sign());
    let declare = |parameter: &Parameter| {
        let sign = parameter.get_decibel_sign().filter(|_| Some(parameter) == level);
        let (kind, help) = match (&parameter.kind, sign) {
            (_, Some(sign)) => (Kind::Level { sign }, "numbers"),
            (ParameterKind::Real, _) => (Kind::Numbers, "numbers"),
            (ParameterKind::Integer, _) => (Kind::Numbers, "integers"),
            (ParameterKind::Alphabet, _) => (Kind::Alphabet, "one set"),
            (ParameterKind::Vector, _) => (Kind::Whole, "the entries of one vector"),
            (ParameterKind::Choice(words), _) => {
                (Kind::Words(words.iter().map(|word| &*word.clone().leak()).collect_vec().leak()), "any of")
            }
        };
        let default = defaults.find(&parameter.name).map(|argument| match argument {
            Argument::Decibels(decibels) => Argument::Decibels(decibels.clone() * sign.unwrap_or(1)).to_string(),
            _ => argument.to_string(),
        });
        let help = format!("{}: {help}", crate::claim::format_symbol(&parameter.name)).leak();
        let declared = sweep::Parameter::new(parameter.get_option_name().leak(), kind, help);
        sweep::Parameter { default: default.map(|text| &*text.leak()), ..declared }
    };
    Ok(explorer.get_parameters().iter().map(declare).collect())
}

fn convert_point(parameters: &[Parameter], typed: &sweep::Point) -> Outcome<Point> {
    let convert = |parameter: &Parameter| {
        let name = parameter.get_option_name();
        let refuse = |cause: String| Failure::Input(format!("--{name}: {cause}"));
        let refuse_infinity = || refuse("a value must be finite".into());
        let argument = match typed.get(&name) {
            Setting::Number(number) => Argument::Number(number.clone()),
            Setting::Decibels { decibels, sign } => Argument::Decibels(decibels.clone() * sign),
            Setting::Word(word) => Argument::Word(word.clone()),
            Setting::Alphabet(alphabet) => Argument::List(alphabet.points().to_vec()),
            Setting::Whole(text) => {
                let list = List::parse(text).map_err(refuse)?;
                if list.len() > MAX_VECTOR_LENGTH {
                    return Err(refuse(format!("its length {} exceeds the limit {MAX_VECTOR_LENGTH}", list.len())));
                }
                Argument::List(list.iter().collect::<Option<Vec<Rational>>>().ok_or_else(refuse_infinity)?)
            }
            Setting::Infinite | Setting::InfiniteDecibels => return Err(refuse_infinity()),
            Setting::SupportExponent(_) => return Err(refuse("a claim takes no expression".into())),
        };
        Ok((parameter.name.clone(), argument))
    };
    parameters.iter().map(convert).collect()
}

/// A limit on one parameter is reported under its option, and any other under its expression.
fn describe_refusal(grid: &Grid, error: crate::Error) -> Failure {
    let message = error.to_string();
    let (quantity, rest) =
        message.strip_prefix("the parameter ").unwrap_or(&message).split_once(' ').unwrap_or_default();
    let option = Parameter { name: quantity.into(), kind: ParameterKind::Real }.get_option_name();
    let is_option =
        grid.list_axes().any(|(name, _)| name == option) && rest.starts_with(|next: char| next.is_alphanumeric());
    Failure::Input(if is_option { format!("--{option} {rest}") } else { message })
}

fn describe_exploration(Exploration { verdict, evidence, comparison, reason }: &Exploration) -> Row {
    let [left, right] = comparison.as_ref().map(|(_, comparison)| comparison.format_sides()).unwrap_or_default();
    row! {
        "verdict": verdict.to_string(),
        "left": left,
        "relation": comparison.as_ref().map(|(_, comparison)| &comparison.relation),
        "right": right,
        "evidence": evidence.map(|evidence| evidence.to_string()),
        "step": comparison.as_ref().map(|(step, _)| Text::new(step).plain),
        "reason": reason.as_ref().map(|reason| Text::new(reason).plain),
    }
}
