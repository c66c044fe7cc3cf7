//! A typed function of one variable that is proved to have two derivatives on an open range.

use rug::Float;

use super::cell::find_simplest;
use super::enclosure::Tape;
use super::lowering::Lowering;
use super::search::Goal;
use super::{Cell, budget};
use crate::expression::{Clause, Formula, Library, Range, Statement, Variable};
use crate::numerics::bounds::Bounds;
use crate::numerics::{Interval, Rational};

/// The effort that is spent on each condition of the domain.
const EFFORT: u32 = 2;

/// A function with its first two derivatives.
pub(crate) struct SmoothFunction {
    variable: Variable,
    tapes: [Tape; 3],
}

impl SmoothFunction {
    /// Reads an expression in the variable `name` on (0, 1). The error completes a sentence about the expression.
    pub fn parse(text: &str, name: &str) -> Result<Self, String> {
        if text.contains([';', '\n', '<', '>', '=', '#']) {
            return Err(format!("must be one expression in {name}"));
        }
        let prefix = format!("for {name} in (0, 1); 0 = ");
        let statement = Statement::parse(&format!("{prefix}{text}"), &Library::default()).map_err(|error| {
            format!("has a syntax error at column {}: {}", error.column.saturating_sub(prefix.len()), error.message)
        })?;
        let ([Clause::For(quantifier)], [_, typed]) = (&statement.clauses[..], &statement.assertion.sides[..]) else {
            return Err(format!("must be one expression in {name}"));
        };
        let variable = Variable::new(name, Range::parse("(0, 1)").expect("a valid range"));
        let cell = Cell::of(&variable.to_formula());
        let lower = |formula: &Formula, failure: &str| {
            let mut lowering = Lowering::new(&cell, &[(quantifier.variable.clone(), variable.to_formula())], EFFORT);
            let lowered = lowering.lower(formula).map_err(|error| format!("cannot be evaluated: {}", error.reason))?;
            for requirement in &lowering.requirements {
                let goal = Goal::new(&requirement.condition.formula, requirement.condition.sign, &cell, &[]);
                let proof = budget::with_limit(budget::get_allowance(EFFORT), || goal.prove_by_deepening(EFFORT));
                proof.map_err(|_| {
                    format!("{failure} on all of (0, 1), which is not shown for {}", requirement.source)
                })?;
            }
            Ok::<_, String>(lowered)
        };
        let differentiate = |formula: &Formula| {
            let failure = "must have two derivatives";
            lower(&formula.differentiate(&variable).ok_or(format!("{failure} on all of (0, 1)"))?, failure)
        };
        let value = lower(typed, "must be defined")?;
        let slope = differentiate(&value)?;
        let curvature = differentiate(&slope)?;
        Ok(Self { tapes: [&value, &slope, &curvature].map(Tape::new), variable })
    }

    /// The derivative of this `order` at the points of `x` that lie in (0, 1).
    pub fn enclose(&self, order: usize, x: &Interval) -> Interval {
        let environment = vec![(self.variable.clone(), Bounds::<Float>::from_interval(x))];
        self.tapes[order].evaluate(&environment).bounds.to_interval()
    }

    /// The derivative of this `order` at a formula with values in (0, 1).
    pub fn substitute(&self, order: usize, x: &Formula) -> Formula {
        self.tapes[order].get_formula().substitute(&self.variable, x)
    }
}

/// The fraction with the least denominator in a finite interval.
pub(crate) fn find_simplest_inside(range: &Interval) -> Option<Rational> {
    let Bounds { lower, upper } = Bounds::<Float>::from_interval(range);
    Some(find_simplest(&lower.to_rational()?, &upper.to_rational()?))
}
