//! What the lowering knows of integers: which formulas have integer values, and their parity.

use super::{Lowered, Lowering, LoweringError, Remedy};
use crate::expression::{Formula, Node, Operator, Variable};
use crate::numerics::Real;
use crate::prover::algebra::Algebra;
use crate::prover::budget;

impl Lowering<'_> {
    /// Whether `source` is odd, if it is a polynomial in integer variables with integer coefficients.
    fn find_parity(&mut self, source: &Formula, is_odd: &mut impl FnMut(&Variable) -> bool) -> Option<bool> {
        budget::charge(20)?;
        if let Some(value) = self.lower(source).ok()?.as_exact() {
            return value.is_integer().then(|| value.numer().is_odd());
        }
        match source.node() {
            Node::Variable(variable) => {
                (variable.is_integer() && self.real_binder_count == 0).then(|| is_odd(variable))
            }
            Node::Negation(operand) | Node::Named(_, operand) => self.find_parity(operand, is_odd),
            Node::Binary(operator @ (Operator::Add | Operator::Subtract | Operator::Multiply), [a, b]) => {
                let (a, b) = (self.find_parity(a, is_odd)?, self.find_parity(b, is_odd)?);
                Some(if *operator == Operator::Multiply { a && b } else { a != b })
            }
            _ => None,
        }
    }

    pub(super) fn is_integer(&mut self, source: &Formula) -> bool {
        self.find_parity(source, &mut |_| false).is_some()
    }

    /// ±(−`base`)^`exponent`, if the base is negative on the cell and `source_exponent` is an integer.
    pub(super) fn raise_negative(
        &mut self,
        source_exponent: &Formula,
        [base, exponent]: [&Formula; 2],
    ) -> Lowered<Option<Formula>> {
        let (parities, mut unknown) = (self.parities, None);
        let mut look_up = |variable: &Variable| {
            let known = parities.iter().find(|(own, _)| own == variable);
            unknown = unknown.take().or_else(|| known.is_none().then(|| variable.clone()));
            known.is_some_and(|&(_, is_odd)| is_odd)
        };
        let Some(is_odd) = self.find_parity(source_exponent, &mut look_up) else { return Ok(None) };
        let mut algebra = Algebra::new(self.cell);
        if !algebra.normalize(&-base).is_some_and(|form| algebra.is_positive(&form)) {
            return Ok(None);
        }
        if let Some(variable) = unknown {
            let reason = format!("the parity of {source_exponent} is not known");
            return Err(LoweringError { reason, remedy: Some(Remedy::FixParity(variable)) });
        }
        Ok(Some((-base).pow(exponent) * if is_odd { -1.0 } else { 1.0 }))
    }
}
