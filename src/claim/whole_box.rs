//! Comparisons of formulas, which the prover decides on the whole box of their variables.

use super::relation::{Relation, Ties};
use super::{Comparison, Evidence, Value, Verdict, WholeBox};
use crate::prover::{Cell, Outcome, Sign, prove};

impl Relation {
    /// Compares on the whole box if a side has variables, and otherwise at a point.
    pub(super) fn compare(&self, case: &str, left: Value, right: Value) -> Comparison {
        if left.varies() || right.varies() {
            compare_on_box(self, case, &left, &right)
        } else {
            self.compare_at_point(case, left, right)
        }
    }
}

/// A counterexample comes back as a comparison at its point.
fn compare_on_box(relation: &Relation, case: &str, left: &Value, right: &Value) -> Comparison {
    let constants = left.evidence().max(right.evidence());
    let (left, right) = (left.to_formula(), right.to_formula());
    let at = |case: &str, cell: &Cell| {
        let point = relation.compare(case, cell.at_centre(&left).into(), cell.at_centre(&right).into());
        Comparison { evidence: point.evidence.max(constants), ..point }
    };
    let (gap, whole) = (&left - &right, Cell::of(&(&left - &right)));
    let undecided = || Comparison { verdict: Verdict::Undecided, ..at(&format!("{case}; {whole}"), &whole) };
    let outcome = match relation {
        Relation::Equal => prove(&gap, Sign::Zero),
        Relation::Order { at_most, ties } => {
            let sign = if *ties == Ties::Excluded { Sign::Positive } else { Sign::NonNegative };
            prove(&if *at_most { -gap } else { gap }, sign)
        }
        _ => return undecided(),
    };
    match outcome {
        Outcome::Proved { cells, exact } => {
            let evidence = constants.max(if exact { Evidence::Exact } else { Evidence::Certified });
            let whole_box = Some(WholeBox { ranges: whole.to_string(), cells: Some(cells) });
            Comparison { verdict: Verdict::Holds, evidence, whole_box, ..at(case, &whole) }
        }
        Outcome::Refuted(point) => Comparison { verdict: Verdict::Refuted, ..at(&format!("{case}; {point}"), &point) },
        Outcome::Undecided => undecided(),
    }
}
