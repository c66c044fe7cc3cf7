//! Tactics that look through a function: at its argument alone, or at a subexpression as one variable.

use super::calculus::is_continuous;
use crate::expression::{Formula, Function, Node, Operator, Range, Variable};
use crate::prover::algebra::Algebra;
use crate::prover::budget;
use crate::prover::cell::to_range;
use crate::prover::condition::list_integrals;
use crate::prover::enclosure::enclose;
use crate::prover::search::Goal;

impl Goal {
    /// ln u has the sign of u − 1, and a positive power of u ≥ 0 has that of u.
    pub(super) fn prove_by_inversion(&self, effort: u32) -> bool {
        let argument = match self.formula.node() {
            Node::Apply(Function::Ln, argument) => argument - 1.0,
            Node::Binary(Operator::Power, [base, exponent]) if exponent.as_exact().is_some_and(|value| *value > 0) => {
                base.clone()
            }
            _ => return false,
        };
        self.with(&argument, self.sign).prove_derived(effort)
    }

    /// Replaces the subexpression that accounts for the most variables by a new one, which ranges over all its values.
    pub(super) fn prove_by_generalization(&self, effort: u32) -> bool {
        let variable = Variable::new("subexpression", Range::WHOLE_LINE);
        let replace = |part: Formula| {
            budget::charge(1000)?;
            let formula =
                self.formula.rewrite(&mut |own| (own.to_key() == part.to_key()).then(|| variable.to_formula()));
            let count = formula.get_variables().len();
            (count < self.formula.get_variables().len() && part.to_key() != self.formula.to_key())
                .then_some((count, part, formula))
        };
        let parts = self.formula.list_subexpressions().into_iter().filter(|part| part.get_variables().len() > 1);
        let best =
            parts.filter(|_| list_integrals(&self.formula).is_empty()).filter_map(replace).min_by_key(|best| best.0);
        best.is_some_and(|(_, part, formula)| {
            let mut cell = self.cell.clone();
            cell.set_range(&variable, self.find_range(&part));
            let general = Self::new(&formula, self.sign, &cell, &[]);
            // The new variable takes values that the subexpression does not, at which the formula must be defined too.
            is_continuous(&formula, &general.cell, effort) && general.prove_derived(effort + 1)
        })
    }

    /// A range that contains the values of `part` on the cell.
    fn find_range(&self, part: &Formula) -> Range {
        let range = to_range(&enclose::<f64>(part, &self.cell)).unwrap_or(Range::WHOLE_LINE);
        let mut algebra = Algebra::new(&self.cell);
        let sign = algebra.normalize(part).and_then(|form| algebra.find_sign(&form));
        sign.map_or(range.clone(), |sign| sign.clip_range(range))
    }
}
