//! Decides the clauses of a statement for given values of its variables.

use rug::Float;

use super::condition::Condition;
use super::decision::decide_within;
use super::enclosure::enclose;
use super::point::{Evaluation, lower_sides, prove_constant};
use super::side::{Side, evaluate_sides};
use super::{Cell, Decision, budget};
use crate::expression::{Chain, Formula, Node, Relation, Statement, Variable};
use crate::numerics::with_precision;

const POINT_EFFORT: u32 = 1;
/// A proof that needs more than this level of effort takes too long for a run of all claims.
const DOMAIN_EFFORT: u32 = 3;

/// One relation of a chain, between constants.
pub(crate) struct Instance {
    pub relation: Relation,
    /// `None` if neither the relation nor its negation is proved.
    pub is_true: Option<bool>,
    /// Whether rational arithmetic decided it.
    pub is_exact: bool,
    lowered_sides: [Formula; 2],
}

impl Instance {
    fn new(relation: Relation, [left, right]: [&Formula; 2]) -> Self {
        let condition = Condition::relate(left, relation, right);
        let prove = |condition: &Condition| limit_work(|| prove_constant(condition, POINT_EFFORT));
        // A normal form can use up the work of both proofs, although enough digits separate the sides.
        let compare_enclosures = || {
            let gap = with_precision(256, || enclose::<Float>(&condition.formula, &Cell::default()));
            let is_true = condition.sign.holds_on(&gap);
            (is_true || condition.sign.fails_on(&gap)).then_some((is_true, false))
        };
        let decision = prove(&condition)
            .map(|is_exact| (true, is_exact))
            .or_else(|| prove(&condition.negate()).map(|is_exact| (false, is_exact)))
            .or_else(|| limit_work(compare_enclosures));
        let (is_true, is_exact) = (decision.map(|(is_true, _)| is_true), decision.is_some_and(|(_, exact)| exact));
        Self { relation, is_true, is_exact, lowered_sides: [left.clone(), right.clone()] }
    }

    pub fn evaluate_sides(&self) -> [Side; 2] {
        limit_work(|| evaluate_sides(&self.lowered_sides))
    }
}

/// Why a chain has no value at a point.
pub(crate) enum NoValue {
    /// This subexpression is certainly undefined.
    Undefined(Formula),
    /// The prover finds no value for a side.
    Unknown,
}

fn limit_work<R>(compute: impl FnOnce() -> R) -> R {
    budget::with_limit(budget::get_allowance(POINT_EFFORT + 1), compute)
}

impl Chain {
    /// Decides each relation, with `bindings` for all free variables.
    pub(crate) fn decide_at(&self, bindings: &[(Variable, Formula)]) -> Result<Vec<Instance>, NoValue> {
        let sides = limit_work(|| lower_sides(self, bindings, POINT_EFFORT)).map_err(|failure| match failure {
            Evaluation::Undefined(source) => NoValue::Undefined(source),
            _ => NoValue::Unknown,
        })?;
        let pairs = sides.array_windows().zip(&self.relations);
        Ok(pairs.map(|(pair, &relation)| Instance::new(relation, pair.each_ref())).collect())
    }
}

impl Formula {
    /// Its value, with `bindings` for all free variables, if it is defined and the prover finds it.
    pub(crate) fn evaluate_at(&self, bindings: &[(Variable, Self)]) -> Option<Side> {
        let chain = Chain { sides: vec![self.clone()], relations: Vec::new() };
        let lowered = limit_work(|| lower_sides(&chain, bindings, POINT_EFFORT)).ok()?.pop()?;
        let [value, _] = limit_work(|| evaluate_sides(&[lowered, Node::Infinity.into()]));
        Some(value)
    }
}

impl Statement {
    /// Decides the statement under a limit on work and none on time, so the decision is the same on any machine.
    pub(crate) fn decide_reproducibly(&self) -> Decision {
        decide_within(self, std::time::Duration::MAX, DOMAIN_EFFORT)
    }
}
