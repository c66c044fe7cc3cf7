//! Lowers a formula to primitive operations, and collects the conditions under which it is defined.
//!
//! A lowered formula has no definition, call, sum, product, binomial, limit, derivative or expectation, and only
//! rational exponents.

mod binders;
mod closed_forms;
mod integers;

use std::ops::Range;

use super::condition::{Condition, find_domain_condition};
use super::domain::Domain;
use super::{Cell, Sign, budget};
use crate::expression::{Definition, Formula, Function, MAX_FACTORIAL, Memo, Node, Operator, Variable, count_bits};
use crate::numerics::{Rational, Real};

/// The most nodes that one lowering creates, where a constant counts once more for each 1024 bits.
const MAX_SIZE: u64 = 1_000_000;
/// The greatest depth of a lowered formula, which bounds the recursion of all later steps.
const MAX_DEPTH: usize = 2000;

/// A condition, and the subexpression that needs it.
#[derive(Clone)]
pub(super) struct Requirement {
    pub condition: Condition,
    pub source: Formula,
    /// An exponent or the like. Where that is an integer, the subexpression may be defined without the condition.
    pub exemption: Option<Formula>,
    /// Whether a smaller cell may have a lowered form without it.
    pub is_local: bool,
}

/// Why a formula has no lowered form.
#[derive(Clone, Debug)]
pub(super) struct LoweringError {
    pub reason: String,
    pub remedy: Option<Remedy>,
}

/// A split of the domain into parts on which the lowering may succeed.
#[derive(Clone, Debug)]
pub(super) enum Remedy {
    /// Split the range of one of these variables of the cell, or of any if there are none.
    Split(Vec<Variable>),
    /// Take the even and the odd values of this integer variable apart.
    FixParity(Variable),
}

pub(super) type Lowered<T = Formula> = Result<T, LoweringError>;

fn fail<T>(reason: impl Into<String>) -> Lowered<T> {
    Err(LoweringError { reason: reason.into(), remedy: None })
}

pub(super) struct Lowering<'a> {
    cell: &'a Cell,
    /// The lowered value of each variable, the innermost last. Any other variable stands for itself.
    bindings: Vec<(Variable, Formula)>,
    memo: Memo<Formula>,
    /// Each one is defined where the earlier ones hold.
    pub requirements: Vec<Requirement>,
    /// The variables of the enclosing derivatives, in which the formula must be smooth.
    increments: Vec<Variable>,
    /// The cell, extended by the ranges of the enclosing integrals. Empty outside them.
    integration_domains: Vec<Domain>,
    /// The number of enclosing limits, derivatives and integrals, which may give an integer variable real values.
    real_binder_count: u32,
    /// Whether each of these integer variables is odd.
    parities: &'a [(Variable, bool)],
    /// Why the last closed form failed, if not for its shape.
    deferred_error: Option<LoweringError>,
    effort: u32,
    size: u64,
}

impl<'a> Lowering<'a> {
    pub fn new(cell: &'a Cell, bindings: &[(Variable, Formula)], effort: u32) -> Self {
        Self {
            cell,
            bindings: bindings.to_vec(),
            memo: Memo::new(),
            requirements: Vec::new(),
            increments: Vec::new(),
            integration_domains: Vec::new(),
            real_binder_count: 0,
            parities: &[],
            deferred_error: None,
            effort,
            size: 0,
        }
    }

    pub fn on_domain(domain: &'a Domain, effort: u32) -> Self {
        Self { parities: &domain.parities, ..Self::new(&domain.cell, &domain.images, effort) }
    }

    /// Lowers a side of a relation or an end of a range, which may be an infinity.
    pub fn lower_extended(&mut self, formula: &Formula) -> Lowered {
        if let Some(known) = self.memo.get(&formula.to_key()) {
            return Ok(known.clone());
        }
        let lowered = match formula.node() {
            Node::Variable(variable) => {
                let binding = self.bindings.iter().rfind(|(own, _)| own == variable);
                return Ok(binding.map_or(formula, |(_, value)| value).clone());
            }
            Node::Enclosed(value) if !(value.lower() < f64::INFINITY && value.upper() > f64::NEG_INFINITY) => {
                return fail("a constant is not a real number");
            }
            Node::Exact(_) | Node::Enclosed(_) | Node::Pi | Node::Infinity => return Ok(formula.clone()),
            Node::Negation(operand) => -self.lower_extended(operand)?,
            Node::Named(_, value) => self.lower_extended(value)?,
            Node::Bind(binder, variable, operands) => self.lower_binder(formula, *binder, variable, operands)?,
            node => {
                let operands: Vec<Formula> =
                    node.operands().iter().map(|operand| self.lower(operand)).collect::<Lowered<_>>()?;
                self.lower_operation(formula, operands)?
            }
        };
        self.count(&lowered)?;
        self.memo.insert(formula.to_key(), lowered.clone());
        Ok(lowered)
    }

    /// Takes `value` for the subexpression `source`, until the current bindings end.
    pub fn assign(&mut self, source: &Formula, value: &Formula) {
        self.memo.insert(source.to_key(), value.clone());
    }

    pub fn lower(&mut self, formula: &Formula) -> Lowered {
        match self.lower_extended(formula)? {
            lowered if lowered.as_infinity().is_some() => {
                fail(format!("{formula} is infinite, so it cannot be an operand"))
            }
            lowered => Ok(lowered),
        }
    }

    fn count(&mut self, lowered: &Formula) -> Lowered<()> {
        let size = 1 + lowered.as_exact().map_or(0, count_bits) / 1024;
        self.size += size;
        if self.size > MAX_SIZE || lowered.get_depth() > MAX_DEPTH {
            return fail(format!(
                "the expanded statement exceeds the limit of {MAX_SIZE} operations or depth {MAX_DEPTH}"
            ));
        }
        budget::charge(20 * size * size.isqrt()).map_or_else(|| fail("the statement takes too long to expand"), Ok)
    }

    /// The sum or product of a term for each of the `indices`, as a balanced tree.
    fn combine_terms(
        &mut self,
        operator: Operator,
        indices: Range<u32>,
        term: &mut impl FnMut(&mut Self, u32) -> Lowered,
    ) -> Lowered {
        let middle = indices.start.midpoint(indices.end);
        let result = match indices.len() {
            0 => Formula::combine_all(operator, &[]),
            1 => term(self, indices.start)?,
            _ => {
                let first = self.combine_terms(operator, indices.start..middle, term)?;
                Formula::combine(operator, &first, &self.combine_terms(operator, middle..indices.end, term)?)
            }
        };
        self.count(&result).map(|()| result)
    }

    /// Runs `lower` with more `bindings`.
    pub fn with_bindings<T>(
        &mut self,
        bindings: impl IntoIterator<Item = (Variable, Formula)>,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (length, memo) = (self.bindings.len(), std::mem::take(&mut self.memo));
        self.bindings.extend(bindings);
        let result = lower(self);
        self.bindings.truncate(length);
        self.memo = memo;
        result
    }

    fn require(&mut self, condition: Condition, source: &Formula) {
        let is_evident = condition.formula.as_exact().is_some_and(|value| match condition.sign {
            Sign::NonZero => *value != 0,
            sign => *value > 0 || (*value == 0 && sign == Sign::NonNegative),
        });
        if !is_evident {
            self.requirements.push(Requirement { condition, source: source.clone(), exemption: None, is_local: false });
        }
    }

    fn require_positive_unless_integer(&mut self, formula: &Formula, exemption: &Formula, source: &Formula) {
        let start = self.requirements.len();
        self.require(Condition::new(formula.clone(), Sign::Positive), source);
        self.requirements[start..].iter_mut().for_each(|requirement| {
            (requirement.exemption, requirement.is_local) = (Some(exemption.clone()), true);
        });
    }

    fn is_differentiated(&self, operands: &[Formula]) -> bool {
        self.increments.iter().any(|increment| operands.iter().any(|operand| operand.depends_on(increment)))
    }

    fn lower_operation(&mut self, source: &Formula, operands: Vec<Formula>) -> Lowered {
        let needs_smoothness = self.is_differentiated(&operands);
        match (source.node(), &operands[..]) {
            (Node::Call(definition, _), _) => return self.lower_call(source, definition, operands),
            (Node::Binary(Operator::Binomial, _), [n, k]) => return self.lower_binomial(source, n, k),
            (Node::Binary(Operator::Power, [_, source_exponent]), [base, exponent]) => {
                return self.lower_power(source, source_exponent, [base, exponent]);
            }
            (Node::Apply(Function::Floor, _), _) if needs_smoothness => {
                return fail(format!("{source} has no derivative here"));
            }
            _ => {}
        }
        if let Some(condition) = find_domain_condition(source.node(), &operands, needs_smoothness) {
            self.require(condition, source);
        }
        Ok(source.rebuild(operands))
    }

    /// A power of lowered operands, whose exponent has the value of `source_exponent`.
    fn lower_power(&mut self, source: &Formula, source_exponent: &Formula, [base, exponent]: [&Formula; 2]) -> Lowered {
        let operands = [base.clone(), exponent.clone()];
        if exponent.as_exact().is_some() {
            let power = Node::Binary(Operator::Power, operands);
            if let Some(condition) =
                find_domain_condition(&power, power.operands(), self.is_differentiated(power.operands()))
            {
                self.require(condition, source);
            }
            Ok(Formula::combine(Operator::Power, base, exponent))
        } else if base.is_exactly(0) {
            self.require(Condition::new(exponent.clone(), Sign::Positive), source);
            Ok(base.clone())
        } else if let Some(power) = self.raise_negative(source_exponent, [base, exponent])? {
            Ok(power)
        } else {
            self.require_positive_unless_integer(base, exponent, source);
            Ok(base.pow(exponent))
        }
    }

    fn lower_call(&mut self, source: &Formula, definition: &Definition, arguments: Vec<Formula>) -> Lowered {
        let (start, needs_smoothness) = (self.requirements.len(), self.is_differentiated(&arguments));
        for (parameter, argument) in definition.parameters.iter().zip(&arguments) {
            for (side, end) in parameter.range().ends.iter().enumerate() {
                let is_closed = parameter.range().closed[side] && !needs_smoothness;
                if let Some(end) = end {
                    self.require(Condition::bound(argument, side, &Formula::exact(end), is_closed), source);
                }
            }
        }
        let bindings = definition.parameters.iter().cloned().zip(arguments);
        let value = self.with_bindings(bindings, |lowering| lowering.lower(&definition.body));
        self.requirements[start..].iter_mut().for_each(|requirement| requirement.source = source.clone());
        value
    }

    /// n(n − 1)⋯(n − k + 1)/k! for an integer k, and else the quotient of gamma functions.
    fn lower_binomial(&mut self, source: &Formula, n: &Formula, k: &Formula) -> Lowered {
        let [top, bottom] =
            [n, k].map(|value| value.as_exact().filter(|value| value.is_integer()).map(Rational::numer));
        let count = match (top, bottom) {
            (_, Some(k)) if *k < 0 => return Ok(Formula::exact(0)),
            (Some(n), Some(k)) if *n >= 0 && k > n => return Ok(Formula::exact(0)),
            (Some(n), Some(k)) if *n >= 0 => (n.clone() - k).min(k.clone()).to_u32(),
            (_, k) => k.and_then(|k| k.to_u32()),
        };
        match (top, count.filter(|&count| count <= MAX_FACTORIAL)) {
            (Some(n), Some(count)) if u64::from(count) * u64::from(n.significant_bits()) < 1 << 20 => {
                Ok(Formula::exact(n.clone().binomial(count)))
            }
            (_, Some(count)) => {
                self.combine_terms(Operator::Multiply, 0..count, &mut |_, j| Ok((n - f64::from(j)) / f64::from(j + 1)))
            }
            _ => {
                let [all, chosen, rest] = [n + 1.0, k + 1.0, n - k + 1.0].map(|argument| {
                    self.require_positive_unless_integer(&argument, k, source);
                    argument.apply(Function::LnGamma(0))
                });
                Ok((all - chosen - rest).exp())
            }
        }
    }
}
