//! The relative distance between the sides of a comparison, to the digits that are the same on any processor.

use super::typeset::typeset_value;
use super::{Comparison, Evidence, Text};
use crate::numerics::{Interval, Real};

/// Smaller gaps are rounding errors where a side is in floating point.
const MIN_NUMERIC_GAP: f64 = 1e-9;
/// Enclosures that overlap are said to be this close at best.
const MIN_CERTIFIED_GAP: f64 = 1e-25;

/// |left − right|/max(|left|, |right|), rounded to two digits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gap {
    /// The gap, or an upper bound on it. It is 1 if a side is infinite and the other differs.
    pub size: f64,
    is_upper_bound: bool,
}

impl Gap {
    pub fn measure(Comparison { left, right, .. }: &Comparison) -> Self {
        let exact = |size| Self { size, is_upper_bound: false };
        let bounded = |size| Self { size, is_upper_bound: true };
        let round = |gap: &Interval| format!("{gap:.2}").parse::<f64>().ok().filter(|size| *size > 0.0);
        let (a, b) = (left.centre(), right.centre());
        let exact_sides = left.as_exact().zip(right.as_exact());
        let distance = exact_sides.map_or_else(|| &a - &b, |(left, right)| Interval::exact(left.clone() - right));
        let gap = distance.abs() / a.abs().max(&b.abs());
        let is_numeric = left.arithmetic().max(right.arithmetic()) >= Evidence::Numeric;
        if is_numeric && (a == b || gap < MIN_NUMERIC_GAP) {
            bounded(MIN_NUMERIC_GAP)
        } else if a == b || distance == 0.0 {
            exact(0.0)
        } else if let Some(size) = round(&gap).filter(|_| gap.is_finite()) {
            exact(size)
        } else if gap < MIN_CERTIFIED_GAP {
            bounded(MIN_CERTIFIED_GAP)
        } else if let Some(size) = round(&gap.upper()).filter(|_| gap.is_finite()) {
            bounded(10f64.powf(size.log10().floor() + 1.0))
        } else {
            exact(1.0)
        }
    }

    pub fn typeset(self) -> Text {
        let sign = if self.is_upper_bound { "< " } else { "" };
        Text::new(format!("${sign}{}$", typeset_value(&format!("{:.2}", Interval::of(self.size)))))
    }
}

#[cfg(test)]
mod tests {
    use super::Gap;
    use crate::claim::{Claim, Options};
    use crate::numerics::{Interval, Rational};

    #[test]
    fn gap_hides_rounding_errors() {
        let claim = Claim::new("mine/gaps", "Gaps").check(|check| {
            check.equal("exact", 2, 2);
            check.below("close", 1, Rational::from((10_000_001, 10_000_000)));
            check.equal("rounded", 0.1 + 0.2, 0.3);
            check.equal("enclosed", Interval::pi(), Interval::pi());
            check.below("infinite", 1, f64::INFINITY);
            Ok(())
        });
        let report = claim.run(Options::default());
        let gaps: Vec<_> = report.comparisons().map(|(_, found)| Gap::measure(found).typeset().plain).collect();
        assert_eq!(gaps, ["0", "10⁻⁷", "< 10⁻⁹", "< 10⁻²⁵", "1"]);
    }
}
