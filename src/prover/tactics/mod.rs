//! What settles a cell on which enclosures cannot: one where the sides meet, or that is unbounded.
//!
//! A tactic proves an inequality on the open cell, from goals that it proves with less effort.

mod calculus;
mod rewriting;
mod substitution;

use super::asymptotics::Asymptote;
use super::condition::{Condition, list_integrals, may_jump};
use super::enclosure::Tape;
use super::search::{Attempt, Failure, Goal, Proof};
use super::{Cell, Sign, budget};
use crate::expression::{Formula, Range, Variable};
use crate::numerics::{Rational, Real};

type Tactic = fn(&Goal, u32) -> bool;

/// These gain little from a smaller cell.
const ROOT_TACTICS: [Tactic; 9] = [
    Goal::prove_by_inversion,
    Goal::prove_by_generalization,
    Goal::prove_by_ordering,
    Goal::prove_by_homogeneity,
    Goal::prove_by_fractional_part,
    Goal::prove_by_squaring,
    Goal::prove_by_concavity,
    Goal::prove_from_curve,
    Goal::prove_by_multiplier,
];
const TACTICS: [Tactic; 3] = [Goal::prove_by_cases, Goal::prove_by_monotonicity, Goal::prove_by_rewriting];

impl Goal {
    /// Settles the open cell, and then each closed face that continuity does not.
    ///
    /// The tactics that derive goals deduct their work from `allowance`.
    pub(super) fn apply_tactics(&self, effort: u32, is_root: bool, allowance: &mut u64) -> Attempt {
        if let Some(proof) = self.prove_by_normal_form() {
            return Ok(proof);
        }
        let is_violated = |hypothesis: &Condition| {
            let negated = hypothesis.negate();
            Self::new(&negated.formula, negated.sign, &self.cell, &[]).prove_by_normal_form()
        };
        if let Some(proof) = self.hypotheses.iter().find_map(is_violated) {
            return Ok(proof);
        }
        let is_continuous =
            self.hypotheses.is_empty() && !may_jump(&self.formula) && list_integrals(&self.formula).is_empty();
        if self.sign == Sign::Positive || !is_continuous {
            self.prove_closed_faces(effort)?;
        }
        let interior = self.restrict(&self.cell.get_interior());
        // Each tactic has a share of the allowance, so that it cannot starve the next one.
        let mut attempt = |tactic: &Tactic| {
            let (start, share) = (budget::get_spent(), *allowance / if is_root { 3 } else { 6 });
            let is_proved = effort > 0
                && budget::charge(0).is_some()
                && budget::with_limit(share, || tactic(&interior, effort - 1));
            *allowance = allowance.saturating_sub(budget::get_spent() - start);
            is_proved
        };
        let is_proved = interior.prove_by_normal_form().is_some()
            || (is_root && ROOT_TACTICS.iter().any(&mut attempt))
            || budget::with_limit(budget::get_allowance(effort.min(2)) / 4, || interior.prove_by_series(effort))
            || TACTICS.iter().any(attempt);
        if is_proved { Ok(Proof::CERTIFIED) } else { Err(Failure::Unsettled(vec![self.cell.clone()])) }
    }

    fn prove_closed_faces(&self, effort: u32) -> Result<(), Failure> {
        let mut cell = self.cell.clone();
        for (variable, range) in &self.cell.0 {
            for end in (0..2).filter(|&side| range.closed[side]).filter_map(|side| range.ends[side].as_ref()) {
                let face = cell.with_range(variable, Range::point(end.clone()));
                self.restrict(&face).prove_by_deepening(effort).map_err(|failure| match failure {
                    Failure::Counterexample(point) => Failure::Counterexample(face.get_centre().overlay(&point)),
                    unsettled => unsettled,
                })?;
            }
            cell.set_range(variable, Range { closed: [false; 2], ..range.clone() });
        }
        Ok(())
    }

    /// Whether evaluation at a few points shows that the goal is false.
    fn has_failing_sample(&self) -> bool {
        let (tape, hypotheses) =
            (Tape::new(&self.formula), self.hypotheses.iter().map(|h| (Tape::new(&h.formula), h.sign)));
        let hypotheses: Vec<_> = hypotheses.collect();
        let sample_count = if self.cell.0.is_empty() || !list_integrals(&self.formula).is_empty() { 1 } else { 12 };
        (0..sample_count).any(|index| {
            let point = sample_cell(&self.cell, index).enclose::<f64>();
            self.sign.fails_regularly(&tape.evaluate(&point))
                && hypotheses.iter().all(|(tape, sign)| sign.holds_on(&tape.evaluate(&point).bounds))
        })
    }

    /// Proves a goal that a tactic has derived.
    fn prove_derived(&self, effort: u32) -> bool {
        !self.has_failing_sample() && self.prove_by_deepening(effort).is_ok()
    }

    /// Whether the formula may be 0 or undefined at the end of `variable` on `side`, or there is no such end.
    fn is_critical_end(&self, variable: &Variable, side: usize) -> bool {
        let Some(end) = &self.cell.get_range(variable).ends[side] else { return true };
        let face = sample_cell(&self.cell, 0).with_range(variable, Range::point(end.clone()));
        let value = Tape::new(&self.formula).evaluate::<f64>(&face.enclose());
        !value.is_regular || value.bounds.contains_zero()
    }

    /// The asymptotic series at one end of a range shows the sign on the whole range.
    fn prove_by_series(&self, effort: u32) -> bool {
        itertools::iproduct!(&self.cell.0, 0..2).any(|((variable, range), side)| {
            let threshold = match (&range.ends[side], &range.ends[1 - side]) {
                (Some(end), Some(other)) => (end.clone() - other).abs().recip(),
                (None, Some(other)) => other.clone() * [-1, 1][side],
                (_, None) => return false,
            };
            let end = range.ends[side].as_ref().map(Formula::exact);
            if threshold < 1 || !self.is_critical_end(variable, side) {
                return false;
            }
            let asymptote = Asymptote::new(&self.formula, variable, end.as_ref(), side, &self.cell);
            let order = match asymptote.find_final_sign() {
                Some((sign, _)) if sign.is_negative => return false,
                Some((_, order)) => order + effort.min(2) as usize,
                None => 2,
            };
            asymptote.find_sign_beyond(&threshold, order).is_some_and(|sign| sign.implies(self.sign))
        })
    }
}

/// A fixed sequence of inner points of `cell`, which are not simple numbers and often lie near an end.
fn sample_cell(cell: &Cell, index: usize) -> Cell {
    const FRACTIONS: [i32; 13] = [437, 61, 941, 709, 3, 239, 997, 563, 127, 853, 19, 331, 977];
    let sample = |(axis, (variable, range)): (usize, &(Variable, Range))| {
        let fraction = Rational::from((FRACTIONS[(index * (2 * axis + 1) + 5 * axis) % FRACTIONS.len()], 1009));
        let odds = fraction.clone() / (1u32 - fraction.clone());
        let value = match &range.ends {
            [Some(lower), Some(upper)] => (upper.clone() - lower) * fraction + lower,
            [Some(lower), None] => odds * lower.clone().abs().max(1.into()) + lower,
            [None, Some(upper)] => upper - odds * upper.clone().abs().max(1.into()),
            [None, None] => (odds.clone() - odds.recip()) / 4,
        };
        (variable.clone(), Range::point(value))
    };
    Cell(cell.0.iter().enumerate().map(sample).collect())
}
