//! A known sign, and its arithmetic.

use crate::expression::Range;
use crate::numerics::bounds::{Bounds, Endpoint};
use crate::prover::Sign;

/// One of > 0, ≥ 0, ≤ 0 and < 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signum {
    pub is_negative: bool,
    pub is_strict: bool,
}

impl Signum {
    pub const POSITIVE: Self = Self { is_negative: false, is_strict: true };
    pub const NON_NEGATIVE: Self = Self { is_negative: false, is_strict: false };

    pub fn of_bounds<E: Endpoint>(bounds: &Bounds<E>) -> Option<Self> {
        let is_strict = !bounds.contains_zero();
        (bounds.lower >= 0.0 || bounds.upper <= 0.0).then_some(Self { is_negative: bounds.lower < 0.0, is_strict })
    }

    pub fn implies(self, sign: Sign) -> bool {
        match sign {
            Sign::Positive => self == Self::POSITIVE,
            Sign::NonNegative => !self.is_negative,
            Sign::Zero => false,
            Sign::NonZero => self.is_strict,
        }
    }

    /// The part of `range` that has this sign.
    pub fn clip_range(self, range: Range) -> Range {
        let clipped = range.with_end(self.is_negative.into(), 0.into(), !self.is_strict);
        if range.contains(&0.into()) && !clipped.is_empty() { clipped } else { range }
    }

    pub fn negate_if(self, condition: bool) -> Self {
        Self { is_negative: self.is_negative != condition, ..self }
    }

    pub(super) fn multiply(self, other: Self) -> Self {
        Self { is_negative: self.is_negative != other.is_negative, is_strict: self.is_strict && other.is_strict }
    }
}
