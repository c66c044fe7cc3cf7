//! A box with hypotheses. A hypothesis that bounds one variable becomes a face of a new box.

use super::algebra::{Algebra, Polynomial};
use super::condition::Condition;
use super::{Cell, Sign};
use crate::expression::{Formula, Node, Range, Variable};
use crate::numerics::{Rational, Real};

/// The most substitutions that one hypothesis sets off.
const MAX_SUBSTITUTIONS: usize = 6;

/// The points of `cell` that meet the `hypotheses`. Their `images` are the points of the original domain.
#[derive(Clone, Debug, Default)]
pub(super) struct Domain {
    pub cell: Cell,
    pub hypotheses: Vec<Condition>,
    /// Each original variable, as a formula in the variables of the cell.
    pub images: Vec<(Variable, Formula)>,
    /// Whether each of these original integer variables is odd.
    pub parities: Vec<(Variable, bool)>,
}

/// A hypothesis, solved for one variable.
struct Bound {
    variable: Variable,
    value: Formula,
    /// 0 for a lower bound, and 1 for an upper one.
    side: usize,
}

impl Domain {
    pub fn new(cell: &Cell) -> Self {
        let images = cell.0.iter().map(|(variable, _)| (variable.clone(), variable.to_formula())).collect();
        Self { cell: cell.clone(), images, ..Self::default() }
    }

    pub fn declare(&mut self, variable: &Variable, range: Range) {
        self.images.push((variable.clone(), range.as_point().map_or_else(|| variable.to_formula(), Formula::exact)));
        if range.as_point().is_none() {
            self.cell.set_range(variable, range);
        }
    }

    /// A lowered formula in the original variables, in terms of the cell's.
    pub fn map(&self, formula: &Formula) -> Formula {
        formula.rewrite(&mut |part| match part.node() {
            Node::Variable(variable) => {
                self.images.iter().find(|(own, _)| own == variable).map(|(_, image)| image.clone())
            }
            _ => (!part.has_variables()).then(|| part.clone()),
        })
    }

    pub fn substitute(&mut self, variable: &Variable, value: &Formula) {
        self.cell.0.retain(|(own, _)| own != variable);
        let hypotheses = self.hypotheses.iter_mut().map(|hypothesis| &mut hypothesis.formula);
        for formula in hypotheses.chain(self.images.iter_mut().map(|(_, image)| image)) {
            *formula = formula.substitute(variable, value);
        }
    }

    /// The part on which a `hypothesis` in the cell's variables holds, or `None` if that is certainly empty.
    pub fn assume(self, hypothesis: &Condition) -> Option<Self> {
        self.assume_within(hypothesis, MAX_SUBSTITUTIONS)
    }

    /// The same for several hypotheses, which travel as images so that the substitutions reach them.
    pub fn assume_all(mut self, hypotheses: Vec<Condition>) -> Option<Self> {
        let carry = |hypothesis: &Condition| (Variable::new("", Range::WHOLE_LINE), hypothesis.formula.clone());
        self.images.extend(hypotheses.iter().rev().map(carry));
        hypotheses.iter().try_fold(self, |mut domain, hypothesis| {
            let (_, formula) = domain.images.pop()?;
            domain.assume(&Condition::new(formula, hypothesis.sign))
        })
    }

    /// The same for a hypothesis in the original variables.
    pub fn assume_original(self, hypothesis: &Condition) -> Option<Self> {
        let hypothesis = hypothesis.map(|formula| self.map(formula));
        self.assume(&hypothesis)
    }

    fn assume_within(mut self, hypothesis: &Condition, substitution_count: usize) -> Option<Self> {
        let mut algebra = Algebra::new(&self.cell);
        if let Some(form) = algebra.normalize(&hypothesis.formula) {
            if algebra.shows_sign(&form, hypothesis.sign) {
                return Some(self);
            } else if algebra.shows_sign(&-form.clone(), hypothesis.negate().sign) {
                return None;
            } else if let Some(bound) = self.find_bound(&mut algebra, &form, hypothesis.sign)
                && (substitution_count > 0 || bound.value.as_exact().is_some() && hypothesis.sign != Sign::Zero)
            {
                return self.apply_bound(bound, hypothesis.sign, substitution_count.saturating_sub(1));
            }
        }
        self.hypotheses.push(hypothesis.clone());
        Some(self)
    }

    /// Prefers a bound that lies within its variable's range, and then an unbounded range, and then a late variable.
    fn find_bound(&self, algebra: &mut Algebra, form: &Polynomial, sign: Sign) -> Option<Bound> {
        let numerator = algebra.find_numerator(form, Sign::NonNegative, true).filter(|_| sign != Sign::NonZero)?;
        let bounds = self.cell.0.iter().filter_map(|(variable, range)| {
            let (value, is_increasing) = algebra.solve_linear(&numerator, variable)?;
            let side = usize::from(!is_increasing);
            let mut is_inside = |side: usize| {
                range.ends[side].as_ref().is_none_or(|end| {
                    let gap = Condition::bound(&value, side, &Formula::exact(end), true).formula;
                    algebra.normalize(&gap).is_some_and(|gap| algebra.shows_sign(&gap, Sign::NonNegative))
                })
            };
            let score = (is_inside(side), is_inside(1 - side), range.ends[1 - side].is_none());
            Some((score, Bound { variable: variable.clone(), value, side }))
        });
        bounds.max_by_key(|(score, _)| *score).map(|(_, bound)| bound)
    }

    fn apply_bound(mut self, bound: Bound, sign: Sign, substitution_count: usize) -> Option<Self> {
        let (Bound { variable, value, side }, is_closed) = (bound, sign != Sign::Positive);
        let range = self.cell.get_range(&variable).clone();
        let get_end = |side: usize| range.ends[side].as_ref().map(Formula::exact);
        let image = match value.as_exact() {
            _ if sign == Sign::Zero => value.clone(),
            Some(end) => return self.narrow(&variable, side, end, is_closed),
            None => {
                // The new variable is the share of the way from the opposite end to the bound, or else the distance.
                let (parameter, end) = (variable.duplicate(), get_end(1 - side));
                let closed = if end.is_some() { [range.closed[1 - side], is_closed] } else { [is_closed, false] };
                self.cell
                    .set_range(&parameter, Range { ends: [Some(0.into()), end.as_ref().map(|_| 1.into())], closed });
                match end {
                    Some(end) => parameter.to_formula() * (&value - &end) + end,
                    None => &value + parameter.to_formula() * [1.0, -1.0][side],
                }
            }
        };
        self.substitute(&variable, &image);
        // The bound and the variable travel as images, so that further substitutions reach them.
        self.images.extend([&value, &image].map(|formula| (variable.duplicate(), formula.clone())));
        if let Some(end) = get_end(1 - side) {
            let is_nonempty = Condition::bound(&value, 1 - side, &end, range.closed[1 - side] && is_closed);
            self = self.assume_within(&is_nonempty, substitution_count)?;
        }
        let (image, value) = (self.images.pop()?.1, self.images.pop()?.1);
        let Some(end) = get_end(side) else { return Some(self) };
        let is_redundant = Condition::bound(&value, side, &end, range.closed[side] || !is_closed);
        let mut algebra = Algebra::new(&self.cell);
        if algebra.normalize(&is_redundant.formula).is_some_and(|form| algebra.shows_sign(&form, is_redundant.sign)) {
            return Some(self);
        }
        let substitution_count = if sign == Sign::Zero { substitution_count } else { 0 };
        self.assume_within(&Condition::bound(&image, side, &end, range.closed[side]), substitution_count)
    }

    fn narrow(mut self, variable: &Variable, side: usize, end: &Rational, is_closed: bool) -> Option<Self> {
        let range = self.cell.get_range(variable);
        let narrowed = match &range.ends[side] {
            Some(own) if own == end => range.with_end(side, end.clone(), is_closed && range.closed[side]),
            Some(own) if (end < own) == (side == 0) => range.clone(),
            _ => range.with_end(side, end.clone(), is_closed),
        };
        match narrowed.as_point() {
            _ if narrowed.is_empty() => return None,
            Some(point) => self.substitute(variable, &Formula::exact(point)),
            None => self.cell.set_range(variable, narrowed),
        }
        Some(self)
    }
}
