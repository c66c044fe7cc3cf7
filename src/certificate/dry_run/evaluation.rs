//! The value of one formula, which is exact where the checker's is.

use itertools::Itertools;

use super::{Evaluated, Evaluator, Failure, enclose, list_exact_values};
use crate::certificate::Checker;
use crate::certificate::goal::MAX_EXACT_EXPONENT;
use crate::expression::{
    Binder, Formula, Function, MAX_FACTORIAL, Node, Operator, Variable, count_bits, raise_exactly,
};
use crate::numerics::special::{normal_density, normal_tail};
use crate::numerics::{Integer, Interval, Rational, Real, working_precision};
use crate::prover::Side::{self, Enclosed, Exact};

/// Coq unfolds each term of a sum.
const MAX_COQ_TERMS: usize = 2000;
const MAX_TERMS: usize = 200_000;
/// Coq takes minutes to read a longer numeral.
const MAX_COQ_NUMERAL_BITS: u64 = 4096;
/// A value above this, or below its reciprocal, is too near the end of the range of Coq's hardware floats.
const MAX_FLOAT_MAGNITUDE: f64 = 1e200;

impl Evaluator<'_> {
    fn reject<T>(&self, formula: &Formula, cause: &str) -> Evaluated<T> {
        Err(Failure::Unsupported(format!("{} cannot enclose `{formula}`: {cause}", self.checker)))
    }

    fn evaluate_integer(&mut self, formula: &Formula) -> Evaluated<Integer> {
        match self.evaluate(formula)? {
            Exact(value) if value.is_integer() && (self.checker == Checker::Arb || self.goal.is_integer(formula)) => {
                Ok(value.into_numer_denom().0)
            }
            _ => self.reject(formula, "an integer expression is required there"),
        }
    }

    fn count_terms(&mut self, formula: &Formula, count: &Integer) -> Evaluated<usize> {
        let limit = if self.checker == Checker::Coq { MAX_COQ_TERMS } else { MAX_TERMS };
        let count = if *count < 0 { 0 } else { count.to_usize().unwrap_or(usize::MAX) };
        self.term_count = self.term_count.saturating_add(count);
        if self.term_count > limit {
            return self.reject(formula, &format!("the number of terms exceeds the limit {limit}"));
        }
        Ok(count)
    }

    pub(super) fn list_integers(&mut self, ends: &[Formula]) -> Evaluated<Vec<Side>> {
        let (first, last) = (self.evaluate_integer(&ends[0])?, self.evaluate_integer(&ends[1])?);
        let count = self.count_terms(&ends[1], &(last - &first + 1))?;
        Ok((0..count).map(|offset| Exact((first.clone() + offset).into())).collect())
    }

    pub(super) fn evaluate(&mut self, formula: &Formula) -> Evaluated<Side> {
        let value = match formula.node() {
            Node::Exact(value) if self.checker == Checker::Coq && count_bits(value) > MAX_COQ_NUMERAL_BITS => {
                return self.reject(formula, &format!("a numeral exceeds the limit of {MAX_COQ_NUMERAL_BITS} bits"));
            }
            Node::Exact(value) => Exact(value.clone()),
            Node::Pi => Enclosed(Interval::pi()),
            Node::Variable(variable) => {
                self.bindings.iter().rfind(|(bound, _)| bound == variable).expect("each variable is bound").1.clone()
            }
            Node::Named(..) if let Some(known) = self.constants.get(&formula.to_key()) => return Ok(known.clone()),
            Node::Named(_, value) => {
                let known = self.evaluate(value)?;
                self.constants.extend((!value.has_variables()).then(|| (formula.to_key(), known.clone())));
                return Ok(known);
            }
            Node::Negation(operand) => combine(Operator::Subtract, Exact(Rational::new()), self.evaluate(operand)?),
            Node::Binary(Operator::Power, [base, exponent]) => self.raise(base, exponent)?,
            Node::Binary(Operator::Binomial, [n, k]) => self.evaluate_binomial(n, k)?,
            Node::Binary(operator, [a, b]) => combine(*operator, self.evaluate(a)?, self.evaluate(b)?),
            Node::Call(_, operands) if let [a, b] = &operands[..] => match (self.evaluate(a)?, self.evaluate(b)?) {
                (Exact(a), Exact(b)) => Exact(a.min(b)),
                (a, b) => Enclosed(enclose(&a).min(&enclose(&b))),
            },
            Node::Bind(Binder::Integral, variable, operands) => self.integrate(formula, variable, operands)?,
            Node::Bind(binder, variable, operands) => {
                let operator = if *binder == Binder::Sum { Operator::Add } else { Operator::Multiply };
                let mut total = Exact((operator == Operator::Multiply).into());
                for index in self.list_integers(operands)? {
                    total = combine(operator, total, self.bind(variable, index, |own| own.evaluate(&operands[2]))?);
                }
                total
            }
            _ => self.apply(formula)?,
        };
        if self.checker == Checker::Coq {
            let magnitude = enclose(&value).abs().upper();
            self.fits_float &=
                magnitude == 0.0 || (magnitude < MAX_FLOAT_MAGNITUDE && magnitude > MAX_FLOAT_MAGNITUDE.recip());
        }
        match value {
            Enclosed(value) if !value.is_finite() => Err(Failure::Undecided(format!("`{formula}` has no enclosure"))),
            value => Ok(value),
        }
    }

    fn raise(&mut self, base: &Formula, exponent: &Formula) -> Evaluated<Side> {
        let (x, y) = (self.evaluate(base)?, self.evaluate(exponent)?);
        let is_integer = self.checker == Checker::Arb || self.goal.is_integer(exponent);
        Ok(match (&x, &y) {
            (_, Exact(y)) if is_integer && y.is_integer() && y.clone().abs() <= MAX_EXACT_EXPONENT => {
                let exact = if let Exact(x) = &x { raise_exactly(x, y) } else { None };
                exact.map_or_else(|| Enclosed(enclose(&x).powi(y.to_f64() as i32)), Exact)
            }
            _ => Enclosed((enclose(&x).ln() * enclose(&y)).exp()).require(enclose(&x) > 0.0),
        })
    }

    fn evaluate_binomial(&mut self, n: &Formula, k: &Formula) -> Evaluated<Side> {
        let top =
            if self.checker == Checker::Coq { Exact(self.evaluate_integer(n)?.into()) } else { self.evaluate(n)? };
        let bottom = self.evaluate_integer(k)?;
        let multiply = |product: Side, index: usize| {
            let factor = combine(Operator::Subtract, top.clone(), Exact(index.into()));
            combine(Operator::Divide, combine(Operator::Multiply, product, factor), Exact((index + 1).into()))
        };
        let count = bottom.clone().max(Integer::ZERO).to_usize().filter(|&count| count <= MAX_FACTORIAL as usize);
        match count {
            Some(count) => Ok((0..count).fold(Exact((bottom >= 0).into()), multiply)),
            None => self.reject(k, &format!("the lower index of a binomial exceeds the limit {MAX_FACTORIAL}")),
        }
    }

    /// The error of Coq's quadrature is absolute.
    fn add_quadrature_error(&mut self, value: Interval) -> Interval {
        self.has_integral |= self.checker == Checker::Coq;
        value.widened(&Interval::of(0.5).powi(working_precision() as i32))
    }

    fn apply(&mut self, formula: &Formula) -> Evaluated<Side> {
        let (name, operand) = (formula.node().get_function_name(), &formula.node().operands()[0]);
        let (argument, is_coq) = (self.evaluate(operand)?, self.checker == Checker::Coq);
        let is_at = |point: i32| self.has_tie && matches!(&argument, Exact(value) if *value == point);
        if let Some((_, value)) = list_exact_values(name).iter().find(|(point, _)| is_at(*point)) {
            return Ok(Exact((*value).into()));
        }
        let x = enclose(&argument);
        Ok(Enclosed(match (name, argument) {
            ("abs", Exact(value)) => return Ok(Exact(value.abs())),
            ("floor", Exact(value)) if !is_coq || self.goal.is_integer(operand) => return Ok(Exact(value.floor())),
            ("factorial", Exact(value)) => {
                return match value.numer().to_u32().filter(|&n| n <= MAX_FACTORIAL) {
                    Some(n) => Ok(Exact(Integer::from(Integer::factorial(n)).into())),
                    None => self.reject(formula, &format!("its argument must lie in [0, {MAX_FACTORIAL}]")),
                };
            }
            ("lgamma", _) if is_coq => return self.reject(formula, "Interval has no gamma function"),
            ("exp", _) => x.exp(),
            ("ln", _) => return Ok(Enclosed(x.ln()).require(x > 0.0)),
            ("sqrt", argument) => {
                let is_edge = matches!(argument, Exact(_)) || self.goal.is_nonnegative_variable(operand);
                return Ok(Enclosed(x.sqrt()).require(x > 0.0 || is_edge));
            }
            ("sinh", _) => (x.exp() - (-x).exp()) / 2.0,
            ("cosh", _) => (x.exp() + (-x).exp()) / 2.0,
            ("phi", _) => normal_density(&x),
            ("Q", _) if is_coq => self.add_quadrature_error(normal_tail(&x)),
            ("Q", _) => normal_tail(&x),
            ("floor", _) => {
                let rounded = x.widened(&(x.abs() * Interval::epsilon()));
                Formula::from_interval(&rounded).apply(Function::Floor).to_interval()
            }
            _ => formula.rebuild(vec![Formula::from_interval(&x)]).to_interval(),
        }))
    }

    fn integrate(&mut self, formula: &Formula, variable: &Variable, operands: &[Formula]) -> Evaluated<Side> {
        let is_coq = self.checker == Checker::Coq;
        for part in operands[2].list_subexpressions() {
            let is_analytic = match (part.node(), part.node().get_function_name()) {
                (Node::Bind(Binder::Integral, ..), _) | (_, "Q") if is_coq => false,
                _ if !part.depends_on(variable) => true,
                (Node::Bind(..) | Node::Binary(Operator::Max | Operator::Binomial, _), _) => false,
                (_, name) => !matches!(name, "abs" | "floor" | "min" | "lgamma"),
            };
            if !is_analytic {
                return self.reject(formula, &format!("`{part}` is not supported in an integrand"));
            }
        }
        let span = self.create_span(variable, operands)?;
        self.bisect(&[span], 0, &|evaluator| evaluator.evaluate(&operands[2]).map(drop))?;
        let to_binding = |(variable, value): &(Variable, Side)| match value {
            Exact(value) => Some((variable.clone(), Formula::exact(value))),
            Enclosed(_) => None,
        };
        let bindings = self.bindings.iter().filter_map(to_binding).collect_vec();
        if !formula.is_bound_by(&bindings) {
            return self.reject(formula, "it depends on a variable of the box");
        }
        match formula.evaluate_at(&bindings) {
            Some(value) => Ok(Enclosed(self.add_quadrature_error(enclose(&value)))),
            None => self.reject(formula, "the quadrature does not converge"),
        }
    }
}

impl Side {
    /// This value, or an undefined one unless `is_defined`.
    fn require(self, is_defined: bool) -> Self {
        if is_defined { self } else { Enclosed(Interval::undefined()) }
    }
}

fn combine(operator: Operator, a: Side, b: Side) -> Side {
    if let (Exact(a), Exact(b)) = (&a, &b)
        && let Some(value) = Formula::combine(operator, &Formula::exact(a), &Formula::exact(b)).as_exact()
    {
        return Exact(value.clone());
    }
    let (a, b) = (enclose(&a), enclose(&b));
    match operator {
        Operator::Add => Enclosed(a + b),
        Operator::Subtract => Enclosed(a - b),
        Operator::Multiply => Enclosed(a * b),
        Operator::Divide => Enclosed(a / &b).require(b.abs() > 0.0),
        _ => Enclosed(a.max(&b)),
    }
}
