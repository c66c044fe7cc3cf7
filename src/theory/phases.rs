//! The global maximizers of F = h₂ + f on (0, 1). They are sought in x = ln(m/(1 − m)), where F′(m) = f′(m) − x.

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::expression::{Formula, variables};
use crate::numerics::roots::{Shape, isolate_roots, midpoint, newton, too_close};
use crate::numerics::{Interval, Rational, Real, with_precision, working_precision};
use crate::prover::smooth_function::{SmoothFunction, find_simplest_inside};
use crate::prover::{Outcome, Sign, prove};

pub(super) const OPTION: &str = "support-exponent";
/// The distances from x = 0 at which the search may end, on each side. They reach m = 10⁻¹⁰⁰ and 1 − m = 10⁻²⁶.
const REACHES: [[f64; 3]; 2] = [[8.5, 30.0, 230.0], [9.0, 30.0, 60.0]];
/// The reach where f′ is unbounded at an end, so that the rest is left to the prover.
const SINGULAR_REACH: f64 = 20.0;
/// The precisions at which two maxima are compared.
const COMPARISON_BITS: [u32; 3] = [128, 512, 2048];
/// The bits that 1 − m loses at the greatest reach.
const GUARD_BITS: u32 = 96;

/// A local maximum of F.
#[derive(Clone)]
pub(super) struct Maximum {
    /// An enclosure of x that holds no other critical point.
    bracket: Interval,
    /// Whether F″ may vanish there.
    is_degenerate: bool,
    /// m, if it is proved to be this fraction.
    pub exact: Option<Rational>,
}

/// F, for a given f.
pub(super) struct Exponent(pub SmoothFunction);

/// The logistic function, in the form that is tight on an interval.
fn to_magnetization(x: &Interval) -> Interval {
    ((-x).exp() + 1.0).recip()
}

fn compute_entropy<T: Real>(m: &T) -> T {
    let complement = T::of(1.0) - m;
    -(m.ln() * m) - complement.ln() * complement
}

fn is_proved(formula: &Formula, sign: Sign) -> bool {
    matches!(prove(formula, sign), Outcome::Proved { .. })
}

impl Exponent {
    /// The maxima that no other certainly exceeds, in increasing order.
    pub fn find_maximizers(&self) -> Result<Vec<Maximum>> {
        let reaches = [0, 1].map(|side| REACHES[side].into_iter().find(|&reach| self.is_monotone_beyond(side, reach)));
        let [left, right] = reaches.map(|reach| reach.unwrap_or(SINGULAR_REACH));
        let mut maxima = self.find_local_maxima(&Interval::of(-left).hull(&Interval::of(right)))?;
        let mut best = Interval::of(f64::NEG_INFINITY);
        for bits in COMPARISON_BITS {
            let evaluate = |maximum| Ok(self.evaluate(&self.locate(maximum)?));
            let values: Vec<Interval> = with_precision(bits, || maxima.iter().map(evaluate).collect::<Result<_>>())?;
            best = values.iter().fold(best, |best, value| if value.lower() > best { value.lower() } else { best });
            maxima =
                maxima.into_iter().zip(values).filter(|(_, value)| value.upper() >= best).map(|pair| pair.0).collect();
            if maxima.len() <= 1 {
                break;
            }
        }
        let is_settled =
            |side: usize| reaches[side].is_some() || (!maxima.is_empty() && self.is_below_beyond(side, &best));
        if let Some(side) = (0..2).find(|&side| !is_settled(side)) {
            let requirement = format!("must give h₂ + f its maximum away from m = {side}, which is not shown");
            return Err(Error::invalid(OPTION, requirement));
        }
        maxima.iter_mut().for_each(|maximum| maximum.exact = self.find_exact(maximum));
        Ok(maxima)
    }

    /// Whether the `maxima` are proved to be equal: by symmetry about 1/2, or by exact values at rational points.
    pub fn are_tied(&self, maxima: &[Maximum]) -> bool {
        let [m] = variables(["m in (0, 1)"]).expect("a valid range");
        let is_symmetric = || is_proved(&(self.0.substitute(0, &m) - self.0.substitute(0, &(-&m + 1.0))), Sign::Zero);
        // The set of maximizers is then symmetric, so one on each side of 1/2 are each other's images.
        let is_mirrored = matches!(maxima, [first, last] if first.bracket < 0.0 && last.bracket > 0.0);
        let evaluate = |maximum: &Maximum| {
            let m = Formula::exact(maximum.exact.as_ref()?);
            Some(self.0.substitute(0, &m) + compute_entropy(&m))
        };
        let are_equal = |(a, b)| evaluate(a).zip(evaluate(b)).is_some_and(|(a, b)| is_proved(&(a - b), Sign::Zero));
        maxima.iter().tuple_windows().all(are_equal) || (is_mirrored && is_symmetric())
    }

    /// m at a maximum, to the working precision relative to both m and 1 − m.
    pub fn locate(&self, maximum: &Maximum) -> Result<Interval> {
        with_precision(working_precision() + GUARD_BITS, || {
            if let Some(m) = &maximum.exact {
                return Ok(Interval::exact(m));
            } else if maximum.is_degenerate {
                return Ok(to_magnetization(&self.bisect(&maximum.bracket, working_precision())));
            }
            let solve = |[x]: &[Interval; 1], [slope]: &[Interval; 1]| {
                Ok([-slope / self.compute_stiffness(&to_magnetization(x))])
            };
            let [x] = newton([maximum.bracket.to_f64()], [1.0], |[x]| Ok([self.compute_slope(x)]), solve)?;
            maximum.bracket.contains(&x).then(|| to_magnetization(&x)).ok_or_else(too_close)
        })
    }

    /// −m(1 − m) F″(m), which is minus the derivative of F′ in x.
    pub fn compute_stiffness(&self, m: &Interval) -> Interval {
        (m - 1.0) * m * self.0.enclose(2, m) + 1.0
    }

    fn evaluate(&self, m: &Interval) -> Interval {
        compute_entropy(m) + self.0.enclose(0, m)
    }

    fn compute_slope(&self, x: &Interval) -> Interval {
        self.0.enclose(1, &to_magnetization(x)) - x
    }

    /// Whether F falls all the way from |x| = `reach` to the end m = `side`.
    fn is_monotone_beyond(&self, side: usize, reach: f64) -> bool {
        let x = Interval::of(if side == 0 { -reach } else { reach });
        let slope = self.0.enclose(1, &to_magnetization(&x).hull(&Interval::of(side as f64))) - x;
        if side == 0 { slope > 0.0 } else { slope < 0.0 }
    }

    /// Whether F stays below `level` beyond [`SINGULAR_REACH`], where m is within 10⁻⁸ of the end `side`.
    fn is_below_beyond(&self, side: usize, level: &Interval) -> bool {
        let [distance] = variables(["m in (0, 1e-8]"]).expect("a valid range");
        let m = if side == 0 { distance } else { -distance + 1.0 };
        // The entropy there is below 10⁻⁶.
        let margin = Formula::from_interval(&(level - 1e-6).lower());
        is_proved(&(margin - self.0.substitute(0, &m)), Sign::Positive)
    }

    fn find_local_maxima(&self, range: &Interval) -> Result<Vec<Maximum>> {
        let compute_bend = |x: &Interval| -self.compute_stiffness(&to_magnetization(x));
        let shape = |piece: &Interval| Shape::on(piece, |x| self.compute_slope(x), compute_bend);
        if let Ok(brackets) = with_precision(128, || isolate_roots(range, shape)) {
            let falling = brackets.iter().filter(|bracket| self.compute_slope(&bracket.lower()) > 0.0);
            let narrow = |bracket: &Interval| {
                // The ends of the first bracket are clear of the root, and those from bisection may not be.
                let inner = self.bisect(bracket, 60);
                let widened = inner.widened(&Interval::of(1e-14));
                if bracket.contains(&widened) { widened } else { inner }
            };
            return Ok(falling
                .map(|bracket| Maximum { bracket: narrow(bracket), is_degenerate: false, exact: None })
                .collect());
        }
        // At a critical point of the law, F is concave with a flat maximum.
        let [m] = variables(["m in (0, 1)"]).expect("a valid range");
        let has_root = self.compute_slope(&range.lower()) > 0.0 && self.compute_slope(&range.upper()) < 0.0;
        if has_root && is_proved(&((&m - 1.0) * &m * self.0.substitute(2, &m) + 1.0), Sign::NonNegative) {
            return Ok(vec![Maximum { bracket: range.clone(), is_degenerate: true, exact: None }]);
        }
        Err(Error::invalid(OPTION, "must give h₂ + f critical points that can be told apart, or make it concave"))
    }

    /// Halves a bracket over which F′ changes from positive to negative, to a width of 2^−`bits` if signs allow it.
    fn bisect(&self, bracket: &Interval, bits: u32) -> Interval {
        // A triple root takes three times the bits.
        with_precision(3 * bits + GUARD_BITS, || {
            let approach = |mut inner: Interval, mut outer: Interval, sign: f64| {
                for _ in 0..bits + 9 {
                    let middle = (midpoint(&inner.hull(&outer)) + 0.0).lower();
                    let is_outside = self.compute_slope(&middle) * sign > 0.0;
                    *(if is_outside { &mut outer } else { &mut inner }) = middle;
                }
                outer
            };
            approach(bracket.upper(), bracket.lower(), 1.0).hull(&approach(bracket.lower(), bracket.upper(), -1.0))
        })
    }

    /// The simplest fraction in an enclosure of m, if F′ is exactly 0 there.
    fn find_exact(&self, maximum: &Maximum) -> Option<Rational> {
        let fraction = with_precision(128, || find_simplest_inside(&self.locate(maximum).ok()?))?;
        let m = Formula::exact(&fraction);
        let is_root = || is_proved(&(self.0.substitute(1, &m) - m.ln() + (-&m + 1.0).ln()), Sign::Zero);
        let is_inside = || {
            let m = Interval::exact(&fraction);
            maximum.bracket.contains(&(&m / (-&m + 1.0)).ln())
        };
        (fraction.denom().significant_bits() <= 40 && is_inside() && is_root()).then_some(fraction)
    }
}
