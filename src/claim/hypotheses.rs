//! The parameters of a claim with their hypotheses, and the test of a point against them.

use itertools::Itertools;

use super::{Argument, Parameter, ParameterKind, Point, Text, alphabet};
use crate::error::{Error, Result};
use crate::expression::{Clause, Library, Statement};
use crate::numerics::exact;
use crate::prover::NoValue;

/// The values that [`Hypotheses::complete`] tries for a number, in order.
const SIMPLE_NUMBERS: [&str; 12] = ["1", "2", "1/2", "3", "1/4", "4", "10", "0", "3/4", "1/100", "-1", "1000"];
/// The most partial points that [`Hypotheses::complete`] tests.
const MAX_COMPLETION_ATTEMPTS: usize = 2000;

/// Why a point is not known to meet the hypotheses.
#[derive(Clone, Debug)]
pub(super) enum Violation {
    /// The clause is certainly false there.
    Unmet(String),
    /// The prover does not decide the clause.
    Undecided(String),
}

impl std::fmt::Display for Violation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Unmet(clause) => write!(formatter, "does not meet the hypothesis “{clause}”"),
            Self::Undecided(clause) => write!(formatter, "is not known to meet the hypothesis “{clause}”"),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Hypotheses {
    pub parameters: Vec<Parameter>,
    /// The clauses in the statement language, each followed by `;`.
    clauses: String,
    /// Those clauses, before a trivial assertion.
    pub statement: Statement,
}

pub(super) fn parse_statement(text: &str, library: &Library) -> Result<Statement> {
    Statement::parse(text, library).map_err(|error| Error::invalid("the declaration", format!("“{text}”, {error}")))
}

impl Hypotheses {
    pub fn parse(text: &str, library: &Library) -> Result<Self> {
        let pieces = text.split(';').map(str::trim).filter(|piece| !piece.is_empty()).collect_vec();
        let non_scalars = pieces.iter().filter_map(|piece| Parameter::parse_non_scalar(piece)).collect_vec();
        let scalar_pieces = pieces.iter().filter(|piece| Parameter::parse_non_scalar(piece).is_none());
        let clauses = scalar_pieces.map(|piece| format!("{piece}; ")).collect();
        let mut hypotheses = Self { parameters: non_scalars, clauses, statement: parse_statement("0 = 0", library)? };
        hypotheses.statement = hypotheses.parse_in_scope("0 = 0", library)?.0;
        let scalars = hypotheses.statement.list_quantifiers().map(|quantifier| Parameter {
            name: quantifier.variable.name().to_owned(),
            kind: if quantifier.is_integer { ParameterKind::Integer } else { ParameterKind::Real },
        });
        let scalars = scalars.filter(|parameter| !hypotheses.is_derived(&parameter.name)).collect_vec();
        hypotheses.parameters.extend(scalars);
        let declares = |piece: &str, name: &str| {
            let names = piece.strip_prefix("for ").and_then(|rest| rest.split(" in ").next());
            names.is_some_and(|names| names.split([' ', ',']).contains(&name))
        };
        hypotheses.parameters.sort_by_key(|parameter| pieces.iter().position(|piece| declares(piece, &parameter.name)));
        Ok(hypotheses)
    }

    /// Parses `text` after the clauses of the parameters. The second result is the number of those clauses.
    pub fn parse_in_scope(&self, text: &str, library: &Library) -> Result<(Statement, usize)> {
        let scalars =
            if self.has_alphabet() { alphabet::declare_scalars(&format!("{}{text}", self.clauses)) } else { "".into() };
        let prefix = format!("{scalars}{}", self.clauses);
        let clause_count = parse_statement(&format!("{prefix}0 = 0"), library)?.clauses.len();
        Ok((parse_statement(&format!("{prefix}{text}"), library)?, clause_count))
    }

    pub fn has_alphabet(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter.kind == ParameterKind::Alphabet)
    }

    fn is_derived(&self, name: &str) -> bool {
        self.has_alphabet() && alphabet::SCALARS.contains(&name)
    }

    pub fn find_parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    /// The first hypothesis that `point` fails, among those that involve only its parameters.
    pub fn find_violation(&self, point: &Point) -> Option<Violation> {
        let type_error = point.iter().find_map(|(name, argument)| {
            Some(format!("{name} is {}", self.find_parameter(name)?.find_type_error(argument)?))
        });
        type_error.map(Violation::Unmet).or_else(|| find_violation(&self.statement, point))
    }

    /// `point` with simple values for the parameters that it lacks, if some meet the hypotheses.
    pub fn complete(&self, point: &Point) -> Option<Point> {
        let mut pending = vec![point.clone()];
        for _ in 0..MAX_COMPLETION_ATTEMPTS {
            let point = pending.pop()?;
            if self.find_violation(&point).is_some() {
                continue;
            }
            let Some(missing) = self.parameters.iter().find(|parameter| point.find(&parameter.name).is_none()) else {
                return Some(self.arrange(&point));
            };
            let candidates = match &missing.kind {
                ParameterKind::Choice(words) => words.iter().cloned().map(Argument::Word).collect(),
                ParameterKind::Alphabet | ParameterKind::Vector => {
                    vec![Argument::List(vec![1.into()]), Argument::List(vec![1.into(), 2.into()])]
                }
                _ => SIMPLE_NUMBERS.map(|literal| Argument::Number(exact(literal))).to_vec(),
            };
            pending.extend(candidates.into_iter().rev().map(|argument| point.with_argument(&missing.name, argument)));
        }
        None
    }

    /// `point` with its parameters in the declared order, followed by any other variables.
    pub fn arrange(&self, point: &Point) -> Point {
        let get_rank = |name: &str| self.parameters.iter().take_while(|parameter| parameter.name != name).count();
        let pairs = point.iter().map(|(name, argument)| (name, argument.clone()));
        pairs.sorted_by_key(|(name, _)| get_rank(name)).collect()
    }

    /// The clauses without those that an alphabet adds for its scalars.
    pub fn list_declared_clauses(&self) -> impl Iterator<Item = &Clause> {
        let is_derived =
            |clause: &&Clause| matches!(clause, Clause::For(quantifier) if self.is_derived(quantifier.variable.name()));
        self.statement.clauses.iter().filter(move |clause| !is_derived(clause))
    }

    pub fn describe(&self) -> Text {
        let non_scalars = self.parameters.iter().filter_map(Parameter::describe_non_scalar);
        let non_scalars = non_scalars.map(|markup| Text::new(format!("for {markup}")));
        Text::join(non_scalars.chain(self.list_declared_clauses().map(Text::from_clause)), "; ")
    }
}

/// The first clause of `statement` that `point` fails, among those whose variables it gives.
pub(super) fn find_violation(statement: &Statement, point: &Point) -> Option<Violation> {
    let bindings = point.bind_variables(statement);
    let find_value = |variable: &_| bindings.iter().find(|(bound, _)| bound == variable).map(|(_, value)| value);
    statement.clauses.iter().find_map(|clause| {
        if let Clause::For(quantifier) = clause
            && quantifier.is_integer
            && !find_value(&quantifier.variable)?.as_exact().is_some_and(|value| value.is_integer())
        {
            return Some(Violation::Unmet(clause.to_string()));
        }
        let condition = clause.to_condition()?;
        condition.sides.iter().all(|side| side.is_bound_by(&bindings)).then_some(())?;
        let truths = match condition.decide_at(&bindings) {
            Ok(instances) => instances.iter().map(|instance| instance.is_true).collect(),
            Err(NoValue::Undefined(_)) => vec![Some(false)],
            Err(NoValue::Unknown) => vec![None],
        };
        if truths.contains(&Some(false)) {
            Some(Violation::Unmet(clause.to_string()))
        } else {
            truths.contains(&None).then(|| Violation::Undecided(clause.to_string()))
        }
    })
}
