//! Closed forms of sums and products whose ends are integer variables, or infinite.
//!
//! With Δ the forward difference, n = b − a + 1 terms and a polynomial p:
//!
//! | sum over j from a to b | value |
//! |---|---|
//! | p(j) | Σₘ Δᵐp(a) C(n, m + 1) |
//! | p(j) r^(j − a), for r ≠ 1 | rⁿ q(b + 1) − q(a), where q = Σₘ (−r)ᵐ Δᵐp/(r − 1)^(m + 1) solves r q(j + 1) − q(j) = p(j) |
//! | p(j) C(b, j) rʲ s^(b − j), for a = 0 | Σₘ Δᵐp(0) C(b, m) rᵐ (r + s)^(b − m) |
//!
//! A power with a linear exponent is defined for all j if it is at one end, and its ratio from that end is.

use itertools::{EitherOrBoth, Itertools};

use super::{Lowering, Requirement};
use crate::expression::{Formula, Function, Node, Operator, Variable};
use crate::numerics::Real;
use crate::prover::algebra::Algebra;
use crate::prover::condition::Condition;
use crate::prover::{Sign, budget};

const MAX_DEGREE: usize = 8;
const MAX_TERM_COUNT: usize = 16;

/// The lowered coefficients of a polynomial in the index, the constant first.
#[derive(Clone)]
struct Coefficients(Vec<Formula>);

impl Coefficients {
    fn add(&self, other: &Self) -> Self {
        let add = |pair: EitherOrBoth<&Formula>| pair.map_any(Formula::clone, Formula::clone).reduce(|a, b| a + b);
        Self(self.0.iter().zip_longest(&other.0).map(add).collect())
    }

    fn scale(&self, factor: &Formula) -> Self {
        Self(self.0.iter().map(|coefficient| coefficient * factor).collect())
    }

    fn multiply(&self, other: &Self) -> Option<Self> {
        let mut product = vec![Formula::exact(0); self.0.len() + other.0.len() - 1];
        for ((i, a), (j, b)) in itertools::iproduct!(self.0.iter().enumerate(), other.0.iter().enumerate()) {
            product[i + j] = &product[i + j] + a * b;
        }
        (product.len() <= MAX_DEGREE + 1).then_some(Self(product))
    }

    fn evaluate(&self, index: &Formula) -> Formula {
        self.0.iter().rev().fold(Formula::exact(0), |value, coefficient| value * index + coefficient)
    }

    /// Δᵐp at `index`, for each m up to the degree.
    fn list_differences(&self, index: &Formula) -> Vec<Formula> {
        let values = (0..self.0.len()).map(|offset| self.evaluate(&(index + offset as f64))).collect_vec();
        let subtract = |row: &Vec<Formula>| (row.len() > 1).then(|| row.array_windows().map(|[a, b]| b - a).collect());
        std::iter::successors(Some(values), subtract).map(|row| row[0].clone()).collect()
    }
}

/// p(j) r^(j − a) s^(b − j), perhaps times C(b, j).
#[derive(Clone)]
struct Term {
    polynomial: Coefficients,
    /// r and s.
    ratios: [Formula; 2],
    has_binomial: bool,
}

impl Term {
    fn from_polynomial(polynomial: Coefficients) -> Self {
        Self { polynomial, ratios: [1, 1].map(Formula::exact), has_binomial: false }
    }

    fn multiply(&self, other: &Self) -> Option<Self> {
        let polynomial = self.polynomial.multiply(&other.polynomial)?;
        let ratios = [0, 1].map(|side| &self.ratios[side] * &other.ratios[side]);
        let has_binomial = self.has_binomial || other.has_binomial;
        (!(self.has_binomial && other.has_binomial)).then_some(Self { polynomial, ratios, has_binomial })
    }
}

/// A sum or product that is being brought to a closed form.
pub(super) struct Iteration<'a, 'cell> {
    pub lowering: &'a mut Lowering<'cell>,
    pub source: &'a Formula,
    pub index: &'a Variable,
    /// The ends as they were typed, which show that they are integers.
    pub source_ends: &'a [Formula],
    pub ends: &'a [Formula],
}

impl Iteration<'_, '_> {
    /// The lowered value, if `body` has one of the known forms.
    pub fn find_closed_form(mut self, operator: Operator, body: &Formula) -> Option<Formula> {
        let [first, last] = self.source_ends else { return None };
        let is_infinite = self.ends[1].as_infinity() == Some(1) && operator == Operator::Add;
        // A limit would take a requirement of the closed form for one of the sum.
        if self.lowering.real_binder_count > 0
            || !self.lowering.is_integer(first)
            || !(is_infinite || self.lowering.is_integer(last))
        {
            return None;
        }
        if !is_infinite {
            self.lowering.require(Condition::new(self.count_terms(), Sign::NonNegative), self.source);
        }
        if operator == Operator::Multiply {
            return self.multiply_factors(body);
        }
        let is_binomial = |part: &Formula| matches!(part.node(), Node::Binary(Operator::Binomial, _));
        let has_binomial =
            body.list_subexpressions().iter().any(|part| is_binomial(part) && part.depends_on(self.index));
        if has_binomial && (is_infinite || !self.ends[0].is_exactly(0)) {
            return None;
        }
        let terms = self.expand(body, has_binomial)?;
        let sum_term = |term: &Term| match (has_binomial, term.has_binomial) {
            (true, true) => self.sum_binomial(term),
            (false, _) => self.sum_geometric(term, is_infinite),
            (true, false) => None,
        };
        Some(Formula::combine_all(Operator::Add, &terms.iter().map(sum_term).collect::<Option<Vec<_>>>()?))
    }

    fn count_terms(&self) -> Formula {
        &self.ends[1] + 1.0 - &self.ends[0]
    }

    fn is_zero(&self, formula: &Formula) -> bool {
        let mut algebra = Algebra::new(self.lowering.cell);
        algebra.normalize(formula).is_some_and(|form| algebra.is_zero(&form))
    }

    /// 1/`divisor`. Where that is undefined, a smaller cell may have another closed form.
    fn invert(&mut self, divisor: &Formula) -> Formula {
        let condition = Condition::new(divisor.clone(), Sign::NonZero);
        let requirement = Requirement { condition, source: self.source.clone(), exemption: None, is_local: true };
        self.lowering.requirements.push(requirement);
        divisor.recip()
    }

    /// A power of lowered operands, whose exponent has the value of `source_exponent`.
    fn raise(&mut self, base: &Formula, exponent: Formula, source_exponent: &Formula) -> Option<Formula> {
        let result = self.lowering.lower_power(self.source, source_exponent, [base, &exponent]);
        result.map_err(|error| self.lowering.deferred_error = Some(error)).ok()
    }

    /// The number of terms, less `offset`, as the exponent of `base`.
    fn raise_to_count(&mut self, base: &Formula, offset: usize) -> Option<Formula> {
        let source = &self.source_ends[1] - &self.source_ends[0] + (1.0 - offset as f64);
        self.raise(base, &self.ends[1] - &self.ends[0] + (1.0 - offset as f64), &source)
    }

    fn expand_polynomial(&mut self, formula: &Formula) -> Option<Coefficients> {
        match &self.expand(formula, false)?[..] {
            [Term { polynomial, ratios, has_binomial: false }] if ratios.iter().all(|ratio| ratio.is_exactly(1)) => {
                Some(polynomial.clone())
            }
            _ => None,
        }
    }

    /// The constant and the slope.
    fn expand_linear(&mut self, formula: &Formula) -> Option<[Formula; 2]> {
        self.expand_polynomial(formula)?.0.try_into().ok()
    }

    /// `formula` as a sum of terms. With `uses_last_end`, a power with a falling exponent is counted from that end.
    fn expand(&mut self, formula: &Formula, uses_last_end: bool) -> Option<Vec<Term>> {
        budget::charge(100)?;
        let create = |coefficients: Vec<Formula>| Term::from_polynomial(Coefficients(coefficients));
        let negate = |term: Term| Term { polynomial: term.polynomial.scale(&Formula::exact(-1)), ..term };
        let multiply = |a: &[Term], b: &[Term]| {
            (a.len() * b.len() <= MAX_TERM_COUNT).then_some(())?;
            itertools::iproduct!(a, b).map(|(a, b)| a.multiply(b)).collect::<Option<Vec<_>>>()
        };
        match formula.node() {
            _ if !formula.depends_on(self.index) => {
                let value = self.lowering.lower(formula).map_err(|error| self.lowering.deferred_error = Some(error));
                Some(vec![create(vec![value.ok()?])])
            }
            Node::Variable(_) => Some(vec![create(vec![Formula::exact(0), Formula::exact(1)])]),
            Node::Named(_, value) => self.expand(value, uses_last_end),
            Node::Negation(operand) => Some(self.expand(operand, uses_last_end)?.into_iter().map(negate).collect()),
            Node::Binary(operator @ (Operator::Add | Operator::Subtract), [a, b]) => {
                let (mut terms, others) = (self.expand(a, uses_last_end)?, self.expand(b, uses_last_end)?);
                for other in others.into_iter().map(|term| if *operator == Operator::Add { term } else { negate(term) })
                {
                    let is_polynomial = |term: &Term| !term.has_binomial && term.ratios.iter().all(|r| r.is_exactly(1));
                    match terms.iter_mut().find(|term| is_polynomial(term) && is_polynomial(&other)) {
                        Some(term) => term.polynomial = term.polynomial.add(&other.polynomial),
                        None => terms.push(other),
                    }
                }
                (terms.len() <= MAX_TERM_COUNT).then_some(terms)
            }
            Node::Binary(Operator::Multiply, [a, b]) => {
                multiply(&self.expand(a, uses_last_end)?, &self.expand(b, uses_last_end)?)
            }
            Node::Binary(Operator::Divide, [a, b]) => {
                let [divisor] = self.expand(b, uses_last_end)?.try_into().ok()?;
                let [constant] = divisor.polynomial.0.try_into().ok().filter(|_| !divisor.has_binomial)?;
                let ratios = divisor.ratios.map(|ratio| self.invert(&ratio));
                let inverse = Term { ratios, ..create(vec![self.invert(&constant)]) };
                multiply(&self.expand(a, uses_last_end)?, &[inverse])
            }
            Node::Binary(Operator::Power, [base, exponent]) if base.depends_on(self.index) => {
                let count = exponent.as_exact().filter(|count| count.is_integer())?.numer().to_usize()?;
                let base = self.expand(base, uses_last_end).filter(|_| count <= MAX_DEGREE)?;
                (0..count).try_fold(vec![create(vec![Formula::exact(1)])], |power, _| multiply(&power, &base))
            }
            Node::Binary(Operator::Power, [base, exponent]) => {
                let ([base], [constant, slope]) =
                    (self.expand_polynomial(base)?.0.try_into().ok()?, self.expand_linear(exponent)?);
                let side = usize::from(uses_last_end && slope.as_exact().is_some_and(|slope| *slope < 0));
                let source_exponent = exponent.substitute(self.index, &self.source_ends[side]);
                let at_end = constant + &slope * &self.ends[side];
                let at_end = if self.is_zero(&at_end) { Formula::exact(0) } else { at_end };
                let mut term = create(vec![self.raise(&base, at_end, &source_exponent)?]);
                // A slope that is not a constant counts as a real number.
                term.ratios[side] = self.raise(&base, slope * [1.0, -1.0][side], &Node::Pi.into())?;
                Some(vec![term])
            }
            Node::Apply(Function::Exp, exponent) => {
                let [constant, slope] = self.expand_linear(exponent)?;
                let mut term = create(vec![(constant + &slope * &self.ends[0]).exp()]);
                term.ratios[0] = slope.exp();
                Some(vec![term])
            }
            Node::Binary(Operator::Binomial, [top, bottom]) => {
                let [top] = self.expand_polynomial(top).filter(|_| uses_last_end)?.0.try_into().ok()?;
                let is_index = matches!(bottom.node(), Node::Variable(variable) if variable == self.index);
                let term = Term { has_binomial: true, ..create(vec![Formula::exact(1)]) };
                (is_index && self.is_zero(&(top - &self.ends[1]))).then(|| vec![term])
            }
            _ => None,
        }
    }

    fn sum_geometric(
        &mut self,
        Term { polynomial, ratios: [ratio, _], .. }: &Term,
        is_infinite: bool,
    ) -> Option<Formula> {
        if !is_infinite && self.is_zero(&(ratio - 1.0)) {
            let differences = polynomial.list_differences(&self.ends[0]).into_iter().enumerate();
            return Some(differences.map(|(m, difference)| difference * choose(&self.count_terms(), m + 1)).sum());
        }
        if is_infinite {
            self.lowering.require(Condition::new(-ratio.square() + 1.0, Sign::Positive), self.source);
        }
        let inverse = self.invert(&(ratio - 1.0));
        let antidifference = |index: &Formula| {
            let differences = polynomial.list_differences(index).into_iter().rev();
            differences.fold(Formula::exact(0), |rest, difference| (difference - rest * ratio) * &inverse)
        };
        let at_last = match is_infinite {
            true => Formula::exact(0),
            false => self.raise_to_count(ratio, 0)? * antidifference(&(&self.ends[1] + 1.0)),
        };
        Some(at_last - antidifference(&self.ends[0]))
    }

    fn sum_binomial(&mut self, Term { polynomial, ratios: [r, s], .. }: &Term) -> Option<Formula> {
        self.lowering.require(Condition::new(self.ends[1].clone(), Sign::NonNegative), self.source);
        let total = Some(r + s).filter(|total| !self.is_zero(&(total - 1.0))).unwrap_or_else(|| Formula::exact(1));
        let differences = polynomial.list_differences(&Formula::exact(0)).into_iter().enumerate();
        let weigh = |(m, difference): (usize, Formula)| {
            Some(difference * choose(&self.ends[1], m) * r.powi(m as i32) * self.raise_to_count(&total, m + 1)?)
        };
        differences.filter(|(_, difference)| !difference.is_exactly(0)).map(weigh).sum()
    }

    /// A product of constants and of positive factors c ± j, as a quotient of gamma functions.
    fn multiply_factors(&mut self, formula: &Formula) -> Option<Formula> {
        budget::charge(100)?;
        match formula.node() {
            Node::Named(_, value) => self.multiply_factors(value),
            Node::Binary(Operator::Multiply, [a, b]) => Some(self.multiply_factors(a)? * self.multiply_factors(b)?),
            Node::Binary(Operator::Divide, [a, b]) => {
                let divisor = self.multiply_factors(b)?;
                Some(self.multiply_factors(a)? * self.invert(&divisor))
            }
            _ => match &self.expand_polynomial(formula)?.0[..] {
                [constant] => self.raise_to_count(constant, 0),
                [constant, slope] if slope.is_exactly(1) || slope.is_exactly(-1) => {
                    let least = constant + slope * &self.ends[usize::from(slope.is_exactly(-1))];
                    self.lowering.require(Condition::new(least.clone(), Sign::Positive), self.source);
                    let ln_gamma = |argument: &Formula| argument.apply(Function::LnGamma(0));
                    Some((ln_gamma(&(&least + self.count_terms())) - ln_gamma(&least)).exp())
                }
                _ => None,
            },
        }
    }
}

/// C(`top`, `count`), as a polynomial in `top`.
fn choose(top: &Formula, count: usize) -> Formula {
    (0..count).fold(Formula::exact(1), |product, j| product * (top - j as f64) / (j + 1) as f64)
}
