//! The normal form of a formula on a cell: a polynomial in atoms such as x, ln 2, eˣ and √(1 + x).
//!
//! A normal form equals its formula at each point of the cell at which the formula is defined. Equal functions may have
//! different forms, so a form other than 0 proves nothing.

mod bernstein;
mod functions;
mod polynomial;
mod sign;
mod signum;
mod solve;

use std::collections::HashMap;

pub(super) use polynomial::{Monomial, Polynomial, UNIT, from_exponent};
pub(super) use signum::Signum;

use super::{Cell, budget};
use crate::expression::{Formula, Function, Key, Memo, Node, Operator, raise_exactly};
use crate::numerics::{Rational, Real};

const MAX_ATOMS: usize = 400;
/// The most work for one [`Algebra`], which bounds its memory.
const MAX_WORK: u64 = 50_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Atom {
    /// The index of a variable in the cell.
    Variable(usize),
    Pi,
    /// A formula that is compared by address.
    Opaque(Key),
    /// A sum or a prime under a root or in a denominator. In a normal form its exponent is below 1.
    Base(Polynomial),
    Apply(Function, Polynomial),
}

pub(super) struct Algebra {
    cell: Cell,
    atoms: Vec<(Atom, Formula)>,
    indices: HashMap<Atom, usize>,
    forms: Memo<Polynomial>,
    signs: HashMap<Polynomial, Option<Signum>>,
    work_at_start: u64,
}

/// `coefficient` × `monomial` × `rest`, where `rest` has no negative exponent and the leading coefficient 1, or is 0.
pub(super) struct Content {
    pub coefficient: Rational,
    pub monomial: Monomial,
    pub rest: Polynomial,
}

impl Algebra {
    pub fn new(cell: &Cell) -> Self {
        let (atoms, indices, forms, signs) = Default::default();
        Self { cell: cell.clone(), atoms, indices, forms, signs, work_at_start: budget::get_spent() }
    }

    pub fn get_atom(&self, index: usize) -> &Atom {
        &self.atoms[index].0
    }

    fn intern(&mut self, atom: Atom) -> Option<usize> {
        if let Some(&index) = self.indices.get(&atom) {
            return Some(index);
        } else if self.atoms.len() == MAX_ATOMS {
            return None;
        }
        let formula = match &atom {
            Atom::Variable(index) => self.cell.0[*index].0.to_formula(),
            Atom::Pi => Node::Pi.into(),
            Atom::Opaque(key) => key.0.clone(),
            Atom::Base(base) => self.to_formula(base),
            Atom::Apply(function, argument) => self.to_formula(argument).apply(*function),
        };
        self.indices.insert(atom.clone(), self.atoms.len());
        self.atoms.push((atom, formula));
        Some(self.atoms.len() - 1)
    }

    fn create_atom(&mut self, atom: Atom) -> Option<Polynomial> {
        self.intern(atom).map(Polynomial::atom)
    }

    /// The normal form of a lowered formula, or `None` if it is too large.
    pub fn normalize(&mut self, formula: &Formula) -> Option<Polynomial> {
        budget::charge(10).filter(|()| budget::get_spent() - self.work_at_start < MAX_WORK)?;
        if let Some(form) = self.forms.get(&formula.to_key()) {
            return Some(form.clone());
        }
        let opaque = Atom::Opaque(formula.to_key());
        let form = match formula.node() {
            Node::Exact(value) => return Some(Polynomial::constant(value)),
            Node::Variable(variable) if let Some(value) = self.cell.get_range(variable).as_point() => {
                Polynomial::constant(value)
            }
            Node::Variable(variable) => {
                self.cell.set_range(variable, self.cell.get_range(variable).clone());
                self.create_atom(Atom::Variable(self.cell.0.iter().position(|(own, _)| own == variable)?))?
            }
            Node::Pi => self.create_atom(Atom::Pi)?,
            Node::Negation(operand) => -self.normalize(operand)?,
            Node::Apply(function, argument) => {
                let argument = self.normalize(argument)?;
                self.apply(*function, argument)?
            }
            Node::Binary(Operator::Power, [base, exponent]) => self.normalize_power(base, exponent.as_exact()?)?,
            Node::Binary(Operator::Divide, [a, b]) => {
                let (a, reciprocal) = (self.normalize(a)?, self.normalize_power(b, Rational::NEG_ONE)?);
                self.multiply(&a, &reciprocal)?
            }
            Node::Binary(operator, [a, b]) => match (operator, self.normalize(a)?, self.normalize(b)?) {
                (Operator::Add, a, b) => a + b,
                (Operator::Subtract, a, b) => a - b,
                (Operator::Multiply, a, b) => self.multiply(&a, &b)?,
                (Operator::Max, a, b) => {
                    (self.apply(Function::Abs, a.clone() - b.clone())? + a + b).scale(&(1, 2).into())
                }
                _ => self.create_atom(opaque)?,
            },
            Node::Select([a, b, below, otherwise]) => {
                let difference = self.normalize(a)? - self.normalize(b)?;
                match self.find_sign(&difference) {
                    Some(Signum { is_negative: true, is_strict: true }) => self.normalize(below)?,
                    Some(Signum { is_negative: false, .. }) => self.normalize(otherwise)?,
                    _ => self.create_atom(opaque)?,
                }
            }
            Node::Enclosed(_) | Node::Bind(..) => self.create_atom(opaque)?,
            Node::Infinity | Node::Named(..) | Node::Call(..) => return None,
        };
        self.forms.insert(formula.to_key(), form.clone());
        Some(form)
    }

    /// An integer power of a product is taken factor by factor, so that the factors of a denominator can cancel.
    fn normalize_power(&mut self, base: &Formula, exponent: &Rational) -> Option<Polynomial> {
        let is_negative_integer = exponent.is_integer() && *exponent < 0;
        match base.node() {
            Node::Binary(Operator::Multiply, [a, b]) if is_negative_integer => {
                let (a, b) = (self.normalize_power(a, exponent)?, self.normalize_power(b, exponent)?);
                self.multiply(&a, &b)
            }
            Node::Binary(Operator::Power, [inner, power]) if is_negative_integer => {
                self.normalize_power(inner, &(power.as_exact()? * exponent).into())
            }
            _ => {
                let base = self.normalize(base)?;
                self.raise(&base, exponent)
            }
        }
    }

    pub fn multiply(&mut self, a: &Polynomial, b: &Polynomial) -> Option<Polynomial> {
        self.reduce(a.multiply(b)?)
    }

    /// Expands whole powers of bases, and writes sin² as 1 − cos².
    fn reduce(&mut self, polynomial: Polynomial) -> Option<Polynomial> {
        let is_reducible = |atom: &Atom, exponent: i64| match atom {
            Atom::Base(base) => exponent >= UNIT || (exponent < 0 && base.0.keys().all(Monomial::is_one)),
            Atom::Apply(Function::Sin | Function::Abs, _) => exponent >= 2 * UNIT,
            _ => false,
        };
        let factors = polynomial.0.keys().flat_map(Monomial::list_factors);
        let Some((atom, _)) = factors.filter(|&(atom, exponent)| is_reducible(self.get_atom(atom), exponent)).max()
        else {
            return Some(polynomial);
        };
        let (period, expansion) = match self.get_atom(atom).clone() {
            Atom::Base(base) => (UNIT, base),
            Atom::Apply(Function::Sin, angle) => {
                let cosine = self.intern(Atom::Apply(Function::Cos, angle))?;
                (2 * UNIT, Polynomial::constant(1) - Polynomial::term(Monomial::single(cosine, 2 * UNIT), 1))
            }
            Atom::Apply(_, argument) => (2 * UNIT, self.multiply(&argument, &argument)?),
            _ => return None,
        };
        let mut sum = Polynomial::default();
        for (exponent, coefficient) in polynomial.collect_powers(atom) {
            let count = if is_reducible(self.get_atom(atom), exponent) { exponent.div_euclid(period) } else { 0 };
            let power = match expansion.as_constant() {
                Some(value) => Polynomial::constant(raise_exactly(&value, &count.into())?),
                None => self.raise(&expansion, &count.into())?,
            };
            let kept = Polynomial::term(Monomial::single(atom, exponent - count * period), 1);
            sum = sum + coefficient.multiply(&kept)?.multiply(&power)?;
        }
        self.reduce(sum)
    }

    /// Brings the terms over one denominator, and takes out their common factors and the bases that divide them.
    pub fn extract_content(&mut self, polynomial: &Polynomial) -> Option<Content> {
        let (mut monomial, mut rest) = (Monomial::default(), polynomial.clone());
        while let Some(common) = rest.0.keys().cloned().reduce(|a, b| a.zip_with(&b, i64::min))
            && !common.is_one()
        {
            rest = self.multiply(&rest, &Polynomial::term(common.invert(), 1))?;
            monomial = monomial.multiply(&common)?;
        }
        for (index, (atom, _)) in self.atoms.iter().enumerate() {
            while let Atom::Base(base) = atom
                && base.0.len() > 1
                && rest.0.len() > 1
                && !base.has_negative_exponent()
                && let Some(quotient) = rest.divide(base)
            {
                (rest, monomial) = (quotient, monomial.multiply(&Monomial::single(index, UNIT))?);
            }
        }
        let coefficient = rest.get_leading_coefficient().clone();
        let rest = if coefficient == 0 { rest } else { rest.scale(&coefficient.clone().recip()) };
        Some(Content { coefficient, monomial, rest })
    }

    /// Whether `polynomial` is certainly 0.
    pub fn is_zero(&mut self, polynomial: &Polynomial) -> bool {
        polynomial.is_empty()
            || (polynomial.has_negative_exponent()
                && self.extract_content(polynomial).is_some_and(|content| content.rest.is_empty()))
    }

    /// The value of `polynomial`, if it is certainly one rational number.
    pub fn find_rational(&mut self, polynomial: &Polynomial) -> Option<Rational> {
        polynomial.as_constant().or_else(|| {
            let Content { coefficient, monomial, rest } = self.extract_content(polynomial)?;
            Some(rest.as_constant().filter(|rest| monomial.is_one() || *rest == 0)? * coefficient)
        })
    }

    pub fn to_formula(&self, polynomial: &Polynomial) -> Formula {
        budget::charge(40 * polynomial.0.len() as u64);
        let build_term = |(monomial, coefficient): (&Monomial, &Rational)| {
            // One exponential for each term keeps e^(x − x²) from becoming ∞ × 0.
            let (mut product, mut logarithm) = (Formula::exact(coefficient), Formula::exact(0));
            for (atom, exponent) in monomial.list_factors() {
                let (formula, exponent) = (&self.atoms[atom].1, from_exponent(exponent));
                match formula.node() {
                    Node::Apply(Function::Exp, argument) => logarithm = logarithm + Formula::exact(exponent) * argument,
                    _ => product = product * formula.raise(exponent),
                }
            }
            product * logarithm.exp()
        };
        Formula::combine_all(Operator::Add, &polynomial.0.iter().map(build_term).collect::<Vec<_>>())
    }
}
