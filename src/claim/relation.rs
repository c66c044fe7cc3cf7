//! How two values are compared.

use std::fmt;

use super::{Comparison, Evidence, Term, Value, Verdict, trend};
use crate::numerics::{Interval, Real};

/// The digits to which two enclosures must agree to count as equal.
const CERTIFIED_DIGITS: u32 = 25;
/// The same, where a side is in floating point.
const NUMERIC_DIGITS: u32 = 9;

#[derive(Clone, Debug)]
pub(super) enum Relation {
    Equal,
    Agrees { digits: u32 },
    Within { margin: Interval },
    Order { at_most: bool, ties: Ties },
    TendsTo(Vec<Term>),
}

/// What an inequality says about equal sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ties {
    Excluded,
    Allowed,
    /// Allowed, and sides that agree as in [`Relation::Equal`] count as equal.
    Expected,
}

impl Relation {
    pub(super) fn compare_at_point(&self, case: &str, left: Value, right: Value) -> Comparison {
        let (mut verdict, evidence) = (self.judge(&left, &right), self.evidence(&left, &right));
        // Noisy terms approach any limit, so they refute the stated one only if they also reject it.
        let lacks_power = |terms| trend::is_sampled(terms, &right) && trend::judge(terms, &right) != Verdict::Refuted;
        if verdict == Verdict::Refuted
            && left.limit_terms().is_some_and(|terms| !terms.is_empty() && lacks_power(terms))
        {
            verdict = Verdict::Undecided;
        }
        Comparison {
            case: case.to_owned(),
            point: None,
            left,
            relation: self.to_string(),
            right,
            verdict,
            evidence,
            whole_box: None,
        }
    }

    fn evidence(&self, left: &Value, right: &Value) -> Evidence {
        if let Self::TendsTo(_) = self { Evidence::Trend } else { left.evidence().max(right.evidence()) }
    }

    /// Whether agreement with a sampled side shows nothing until a named rival is refuted.
    pub(super) fn requires_rival(&self, left: &Value, right: &Value) -> bool {
        let has_sampled_side = left.is_sampled() || right.is_sampled();
        match self {
            Self::Equal | Self::Order { ties: Ties::Expected, .. } => has_sampled_side,
            Self::TendsTo(terms) => trend::is_sampled(terms, right),
            _ => false,
        }
    }

    /// The signs of the changes to the right side that make the relation harder to meet.
    pub(super) fn stricter_signs(&self) -> &'static [f64] {
        match self {
            Self::Order { at_most: true, .. } => &[-1.0],
            Self::Order { at_most: false, .. } => &[1.0],
            _ => &[-1.0, 1.0],
        }
    }

    pub(super) fn judge(&self, left: &Value, right: &Value) -> Verdict {
        let evidence = left.arithmetic().max(right.arithmetic());
        let sampled = left.is_sampled() || right.is_sampled();
        if [left, right].iter().any(|side| side.range.contains(&Interval::whole_line())) {
            return Verdict::Undecided;
        }
        match self {
            Self::Equal if sampled => Verdict::decide(true, !left.range.overlaps(&right.range)),
            Self::Equal => match (left.as_exact(), right.as_exact(), evidence) {
                (Some(left), Some(right), _) => Verdict::decide(left == right, left != right),
                (.., Evidence::Exact | Evidence::Certified) => {
                    Self::Agrees { digits: CERTIFIED_DIGITS }.judge(left, right)
                }
                _ => Self::Agrees { digits: NUMERIC_DIGITS }.judge(left, right),
            },
            Self::Agrees { digits } => {
                let size = left.centre().abs().max(&right.centre().abs());
                let margin =
                    if size.is_finite() { size / Interval::of(10.0).powi(*digits as i32) } else { Real::of(0.0) };
                Self::Within { margin }.judge(left, right)
            }
            Self::Within { margin } if sampled => {
                let distance = (&left.range - &right.range).abs();
                Verdict::decide(distance <= *margin, distance > *margin)
            }
            Self::Within { margin } => {
                let distance = (left.centre() - right.centre()).abs();
                Verdict::decide(left.centre() == right.centre() || distance <= *margin, distance > *margin)
            }
            Self::Order { at_most, ties } => {
                let (small, large) = if *at_most { (left, right) } else { (right, left) };
                let strict = *ties == Ties::Excluded;
                if let (Some(small), Some(large)) = (small.as_exact(), large.as_exact()) {
                    let holds = if strict { small < large } else { small <= large };
                    return Verdict::decide(holds, !holds);
                }
                let (small, large) = (&small.range, &large.range);
                let (holds, fails) =
                    if strict { (small < large, small >= large) } else { (small <= large, small > large) };
                let allows_tie = *ties == Ties::Expected || (evidence == Evidence::Numeric && !strict);
                Verdict::decide(holds || (allows_tie && Self::Equal.judge(left, right) == Verdict::Holds), fails)
            }
            Self::TendsTo(terms) => trend::judge(terms, right),
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Equal => write!(formatter, "="),
            Self::Agrees { digits: 1 } => write!(formatter, "= (1 digit)"),
            Self::Agrees { digits } => write!(formatter, "= ({digits} digits)"),
            Self::Within { margin } => write!(formatter, "= (± {:.2})", margin.upper()),
            Self::Order { at_most: true, ties: Ties::Excluded } => write!(formatter, "<"),
            Self::Order { at_most: false, ties: Ties::Excluded } => write!(formatter, ">"),
            Self::Order { at_most: true, .. } => write!(formatter, "≤"),
            Self::Order { at_most: false, .. } => write!(formatter, "≥"),
            Self::TendsTo(_) => write!(formatter, "→"),
        }
    }
}
