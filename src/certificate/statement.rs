//! Certificates for a user's statement: its counterexample, or its proof on a bounded box.

use std::time::Duration;

use itertools::Itertools;

use super::{Certified, Checker, Goal, refuse};
use crate::expression::{Chain, Clause, Relation, Statement, format_rational};
use crate::numerics::Rational;
use crate::prover::{Decision, decide};

/// A certificate of the verdict that the prover finds for `statement` within `timeout`.
pub fn certify_statement(statement: &Statement, checker: Checker, timeout: Duration) -> Certified<String> {
    match decide(statement, timeout) {
        Decision::Undecided { reason } => refuse(format!("the statement is undecided: {reason}")),
        Decision::Holds { .. } => {
            let goal = Goal::new(statement, &[], &[])?;
            let scope = "on the closure of each range, and without any hypothesis on a variable";
            let scope = if goal.ranges.is_empty() { "as it stands" } else { scope };
            let header = [format!("Proves the statement `{statement}`."), format!("Checked: the assertion, {scope}.")];
            checker.print(&goal, &header)
        }
        Decision::Refuted { witness, .. } => certify_counterexample(statement, &witness, checker).or_else(|refusal| {
            match decide(&restrict_to_interior(statement), timeout) {
                Decision::Refuted { witness, .. } => certify_counterexample(statement, &witness, checker),
                _ => Err(refusal),
            }
        }),
    }
}

/// A statement whose counterexamples are those of `statement` with unequal sides and no real variable at an end.
fn restrict_to_interior(statement: &Statement) -> Statement {
    let mut restricted = statement.clone();
    for clause in &mut restricted.clauses {
        if let Clause::For(quantifier) = clause {
            quantifier.closed = quantifier.closed.map(|is_closed| is_closed && quantifier.is_integer);
        }
    }
    for relation in &mut restricted.assertion.relations {
        *relation = match *relation {
            Relation::Below => Relation::AtMost,
            Relation::Above => Relation::AtLeast,
            other => other,
        };
    }
    restricted
}

/// Certifies the first relation of the assertion that `checker` finds to be false at `point`.
fn certify_counterexample(statement: &Statement, point: &[(String, Rational)], checker: Checker) -> Certified<String> {
    let coordinates = point.iter().map(|(name, value)| format!("{name} = {}", format_rational(value))).join(", ");
    let location = if point.is_empty() { String::new() } else { format!(" at {coordinates}") };
    let Chain { sides, relations } = &statement.assertion;
    let negations = sides.array_windows::<2>().zip(relations).flat_map(|(pair, relation)| {
        let negations = [true, false].map(|is_left_below| relation.negate(is_left_below)).into_iter().dedup();
        negations.map(|negation| Chain { sides: pair.to_vec(), relations: vec![negation] })
    });
    let attempts = negations.map(|assertion| {
        let header = [
            format!("Refutes the statement `{statement}`."),
            format!("Checked: the hypotheses, and `{assertion}`{location}."),
        ];
        checker.print(&Goal::new(&Statement { assertion, ..statement.clone() }, point, &[])?, &header)
    });
    attempts.find_or_first(Result::is_ok).expect("an assertion has a relation")
}
