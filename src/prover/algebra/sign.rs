//! The sign of a normal form on the cell, where it shows without any search.

use rug::Float;

use super::bernstein::{self, Axis};
use super::{Algebra, Atom, Content, Monomial, Polynomial, Signum, UNIT, from_exponent};
use crate::expression::Function;
use crate::numerics::Integer;
use crate::numerics::bounds::{Bounds, Endpoint};
use crate::prover::Sign;
use crate::prover::cell::to_range;
use crate::prover::enclosure::enclose;

/// Bernstein's test takes at most this many atoms.
const MAX_AXES: usize = 14;

impl Algebra {
    pub fn enclose<E: Endpoint>(&self, polynomial: &Polynomial) -> Bounds<E> {
        polynomial
            .as_constant()
            .map_or_else(|| enclose(&self.to_formula(polynomial), &self.cell), |value| Bounds::exact(&value))
    }

    pub fn shows_sign(&mut self, polynomial: &Polynomial, sign: Sign) -> bool {
        match sign {
            Sign::Zero => self.is_zero(polynomial),
            _ => self.find_sign(polynomial).is_some_and(|found| found.implies(sign)),
        }
    }

    pub fn is_positive(&mut self, polynomial: &Polynomial) -> bool {
        self.find_sign(polynomial) == Some(Signum::POSITIVE)
    }

    /// Whether `polynomial` has no atoms but variables and bases, so that its sign needs no rounding.
    pub fn is_rational(&self, polynomial: &Polynomial) -> bool {
        polynomial.0.keys().flat_map(Monomial::list_factors).all(|(atom, exponent)| match self.get_atom(atom) {
            Atom::Base(base) => exponent % UNIT == 0 && self.is_rational(base),
            atom => matches!(atom, Atom::Variable(_)),
        })
    }

    /// Whether `polynomial` has an absolute value or a condition, which a smaller cell may resolve.
    pub fn has_kink(&self, polynomial: &Polynomial) -> bool {
        let is_kink = |atom| matches!(self.get_atom(atom), Atom::Apply(Function::Abs, _) | Atom::Opaque(_));
        polynomial.list_atoms().into_iter().any(is_kink)
    }

    pub fn find_sign(&mut self, polynomial: &Polynomial) -> Option<Signum> {
        if let Some(value) = polynomial.as_constant() {
            return Some(Signum { is_negative: value < 0, is_strict: value != 0 });
        } else if let Some(&sign) = self.signs.get(polynomial) {
            return sign;
        }
        // The entry stops a recursion through a base that is this polynomial.
        self.signs.insert(polynomial.clone(), None);
        let mut sign = self.find_common_sign(polynomial);
        for method in [Self::find_factored_sign, Self::find_enclosed_sign] {
            if sign.is_none_or(|sign| !sign.is_strict) {
                sign = method(self, polynomial).filter(|other| other.is_strict || sign.is_none()).or(sign);
            }
        }
        self.signs.insert(polynomial.clone(), sign);
        sign
    }

    fn find_enclosed_sign(&mut self, polynomial: &Polynomial) -> Option<Signum> {
        let formula = self.to_formula(polynomial);
        let is_constant = !formula.has_variables();
        Signum::of_bounds(&enclose::<f64>(&formula, &self.cell))
            .or_else(|| Signum::of_bounds(&is_constant.then(|| enclose::<Float>(&formula, &self.cell))?))
    }

    /// The sign that all terms have.
    fn find_common_sign(&mut self, polynomial: &Polynomial) -> Option<Signum> {
        let mut signs = polynomial
            .0
            .iter()
            .map(|(monomial, coefficient)| Some(self.find_monomial_sign(monomial)?.negate_if(*coefficient < 0)));
        let first = signs.next()??;
        signs.try_fold(first, |sum, sign| {
            sign.filter(|sign| sign.is_negative == sum.is_negative).map(|sign| if sign.is_strict { sign } else { sum })
        })
    }

    fn find_factored_sign(&mut self, polynomial: &Polynomial) -> Option<Signum> {
        let Content { coefficient, monomial, rest } = self.extract_content(polynomial)?;
        if rest.is_empty() {
            return Some(Signum::NON_NEGATIVE);
        }
        let factor = self.find_monomial_sign(&monomial)?.negate_if(coefficient < 0);
        let sign = self.find_bernstein_sign(&rest).or_else(|| rest.find_square_root().map(|_| Signum::NON_NEGATIVE))?;
        Some(sign.multiply(factor))
    }

    /// Treats the atoms as independent variables.
    fn find_bernstein_sign(&mut self, polynomial: &Polynomial) -> Option<Signum> {
        let atoms = Some(polynomial.list_atoms()).filter(|atoms| atoms.len() <= MAX_AXES)?;
        let mut axes = Vec::new();
        for atom in atoms {
            let exponents = polynomial.0.keys().map(|monomial| monomial.get_exponent(atom));
            let step = exponents.fold(Integer::new(), |step, exponent| step.gcd(&exponent.into())).to_i64()?;
            let range = match self.get_atom(atom) {
                Atom::Variable(index) if step % UNIT == 0 => {
                    axes.push(Axis { atom, step: UNIT, range: self.cell.0[*index].1.clone() });
                    continue;
                }
                _ => to_range(&enclose::<f64>(&self.atoms[atom].1.raise(from_exponent(step)), &self.cell))?,
            };
            let range = match self.find_monomial_sign(&Monomial::single(atom, step)) {
                Some(sign) => sign.clip_range(range),
                None => range,
            };
            axes.push(Axis { atom, step, range });
        }
        bernstein::find_sign(polynomial, &mut axes)
    }

    pub fn find_monomial_sign(&mut self, monomial: &Monomial) -> Option<Signum> {
        monomial.list_factors().try_fold(Signum::POSITIVE, |product, (atom, exponent)| {
            let sign = self.find_atom_sign(atom);
            let is_odd = exponent.rem_euclid(2 * UNIT) == UNIT;
            // Where the monomial is defined, an atom in a denominator is not 0.
            let is_strict = exponent < 0 || sign.is_some_and(|sign| sign.is_strict);
            Some(product.multiply(Signum { is_negative: is_odd && sign?.is_negative, is_strict }))
        })
    }

    pub(super) fn find_atom_sign(&mut self, atom: usize) -> Option<Signum> {
        match self.get_atom(atom).clone() {
            Atom::Variable(index) => {
                let range = &self.cell.0[index].1;
                let is_negative = range.ends[1].as_ref().is_some_and(|upper| *upper <= 0);
                let has_sign = is_negative || range.ends[0].as_ref().is_some_and(|lower| *lower >= 0);
                has_sign.then(|| Signum { is_negative, is_strict: !range.contains(&0.into()) })
            }
            Atom::Pi | Atom::Apply(Function::Exp | Function::NormalTail, _) => Some(Signum::POSITIVE),
            Atom::Apply(Function::Abs, _) => Some(Signum::NON_NEGATIVE),
            Atom::Base(argument) | Atom::Apply(Function::Atan, argument) => self.find_sign(&argument),
            Atom::Apply(Function::Ln, argument) => self.find_sign(&(argument - Polynomial::constant(1))),
            _ => Signum::of_bounds(&enclose::<f64>(&self.atoms[atom].1, &self.cell)),
        }
    }
}
