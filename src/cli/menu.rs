//! Subcommands that are built from a table of parameters.

use clap::builder::ArgPredicate;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::commands::sweep::{DECIBELS, Kind, Parameter, Typed};

/// A quantity or an experiment, as the command line shows it.
pub struct Item {
    pub name: &'static str,
    pub about: &'static str,
    pub details: String,
    pub parameters: &'static [Parameter],
}

/// The options that the subcommands of a command share.
pub trait Menu: Args {
    fn items() -> impl Iterator<Item = Item>;
}

/// The subcommand that was chosen, with its arguments.
pub struct Choice<Options> {
    /// Its place among the [`Menu::items`].
    pub index: usize,
    pub typed: Typed,
    pub options: Options,
}

impl<Options: Menu> Args for Choice<Options> {
    fn augment_args(command: Command) -> Command {
        let subcommands = Options::items().map(|Item { name, about, details, parameters }| {
            Options::augment_args(with_options(Command::new(name), parameters)).about(about).after_help(details)
        });
        command
            .subcommands(subcommands)
            .subcommand_required(true)
            .arg_required_else_help(true)
            .disable_help_subcommand(true)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Options: Menu> FromArgMatches for Choice<Options> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let chosen = Options::items()
            .enumerate()
            .find_map(|(index, item)| Some((index, matches.subcommand_matches(item.name)?, item)));
        let (index, matches, item) =
            chosen.ok_or_else(|| clap::Error::new(clap::error::ErrorKind::MissingSubcommand))?;
        Ok(Self { index, typed: read_typed(matches, item.parameters), options: Options::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|choice| *self = choice)
    }
}

pub fn read_typed(matches: &ArgMatches, parameters: &[Parameter]) -> Typed {
    let names = parameters.iter().map(|parameter| parameter.name).chain([DECIBELS]);
    names.filter_map(|name| Some((name.to_owned(), matches.try_get_one::<String>(name).ok()??.clone()))).collect()
}

pub fn with_options(command: Command, parameters: &[Parameter]) -> Command {
    let level = parameters.iter().find(|parameter| matches!(parameter.kind, Kind::Level { .. }));
    let decibels = level.map(|level| {
        let option = Arg::new(DECIBELS).long(DECIBELS).value_name("LIST").allow_hyphen_values(true);
        option.conflicts_with(level.name).help(level.format_help(DECIBELS))
    });
    command.args(parameters.iter().map(declare_argument)).args(decibels)
}

fn declare_argument(parameter: &Parameter) -> Arg {
    let flag = Arg::new(parameter.name).long(parameter.name).help(parameter.format_help(parameter.name));
    let option = flag.clone().allow_hyphen_values(true).default_value(parameter.default).value_name("LIST");
    let special_defaults =
        parameter.special_default.map(|[option, default]| (option, ArgPredicate::IsPresent, default));
    let option = option.default_value_ifs(special_defaults).conflicts_with_all(parameter.alternative);
    let is_required = parameter.default.is_none() && !parameter.is_optional;
    match parameter.kind {
        Kind::Flag => flag.action(ArgAction::Set).num_args(0).default_missing_value("true").default_value("false"),
        Kind::Level { .. } if parameter.default.is_none() => option.required_unless_present(DECIBELS),
        Kind::SupportExponent => option.required(is_required).value_name("EXPRESSION"),
        _ if let Some(other) = parameter.alternative.filter(|_| is_required) => option.required_unless_present(other),
        _ => option.required(is_required),
    }
}
