//! Intervals with outward rounding.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use rug::float::Round::{self, Down, Up};
use rug::float::{Constant, Special};
use rug::ops::{AssignRound, Pow};
use rug::{Float, Rational};

use super::operators::derive_operators;
use super::{Real, working_precision};

/// A closed interval that encloses the true value of a computation.
///
/// Every operation rounds outward at the [working precision](super::working_precision). Magnitudes reach 2^(±2^30).
///
/// A result is [`undefined`](Self::undefined) if the operation is undefined at any point of its arguments, as a division
/// by an interval that contains 0 is. The ends may be infinite, and ln 0 is −∞.
///
/// ```
/// use sparse_limits::numerics::{Interval, Real};
///
/// let root = Interval::of(2.0).sqrt();
/// assert!(root.square().contains(&Interval::of(2.0)));
/// assert!(root > 1.414 && root < 1.415);
/// assert!((Interval::pi() / (root.square() - 2.0)).is_undefined());
/// ```
#[derive(Clone, Debug)]
pub struct Interval {
    lower: Float,
    upper: Float,
}

fn rounded<Value>(value: Value, direction: Round) -> Float
where
    Float: AssignRound<Value, Round = Round, Ordering = Ordering>,
{
    Float::with_val_round(working_precision(), value, direction).0
}

/// Rounds the first value down and the second up.
fn outward<Lower, Upper>(lower: Lower, upper: Upper) -> Interval
where
    Float: AssignRound<Lower, Round = Round, Ordering = Ordering>,
    Float: AssignRound<Upper, Round = Round, Ordering = Ordering>,
{
    crate::interrupt::poll_periodically();
    Interval::from_ends(rounded(lower, Down), rounded(upper, Up))
}

impl Interval {
    fn from_ends(lower: Float, upper: Float) -> Self {
        if lower.is_nan() || upper.is_nan() { Self::undefined() } else { Self { lower, upper } }
    }

    pub(super) fn point(value: Float) -> Self {
        Self::from_ends(value.clone(), value)
    }

    pub(super) fn from_rational(value: &Rational) -> Self {
        outward(value, value)
    }

    /// The result of an operation outside its domain. Every operation on it is undefined, and every comparison is false.
    ///
    /// ```
    /// use sparse_limits::numerics::{Interval, Real};
    ///
    /// assert!(Interval::whole_line().tanh() < 2.0);
    /// assert!(Interval::undefined().tanh().is_undefined() && Interval::of(-1.0).ln().is_undefined());
    /// ```
    pub fn undefined() -> Self {
        let nan = rounded(Special::Nan, Down);
        Self { lower: nan.clone(), upper: nan }
    }

    /// (−∞, ∞), the enclosure of a value that is defined and unknown.
    pub fn whole_line() -> Self {
        outward(Special::NegInfinity, Special::Infinity)
    }

    /// An enclosure of π.
    pub fn pi() -> Self {
        outward(Constant::Pi, Constant::Pi)
    }

    /// The lower end, as a single point.
    pub fn lower(&self) -> Self {
        Self::point(self.lower.clone())
    }

    /// The upper end, as a single point.
    pub fn upper(&self) -> Self {
        Self::point(self.upper.clone())
    }

    /// An enclosure of the distance between the ends.
    pub fn width(&self) -> Self {
        self.upper() - self.lower()
    }

    pub(super) fn get_ends(&self) -> [&Float; 2] {
        [&self.lower, &self.upper]
    }

    pub(super) fn midpoint(&self) -> Float {
        let bits = self.lower.prec().max(self.upper.prec()) + 1;
        Float::with_val(bits, &self.lower + &self.upper) / 2
    }

    /// Whether every point of `other` lies in this interval. An undefined interval excludes nothing.
    pub fn contains(&self, other: &Self) -> bool {
        self.is_undefined() || (self.lower <= other.lower && other.upper <= self.upper)
    }

    /// Whether the two intervals may share a point: false only if they are certainly disjoint.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.partial_cmp(other).is_none_or(Ordering::is_eq)
    }

    /// This interval, extended on both sides by the magnitude of `error`.
    ///
    /// ```
    /// use sparse_limits::numerics::{Interval, Real};
    ///
    /// let range = Interval::of(3.0).widened(&Interval::of(0.5));
    /// assert!(range.lower() == 2.5 && range.upper() == 3.5 && range.width() == 1.0);
    /// assert!(range.overlaps(&Interval::pi()));
    /// ```
    pub fn widened(&self, error: &Self) -> Self {
        let radius = error.abs().upper;
        outward(&self.lower - &radius, &self.upper + &radius)
    }

    /// ln Γ(x) for x ≥ 2, where it increases. It is the whole line for other x > 0, and undefined elsewhere.
    ///
    /// ```
    /// use sparse_limits::numerics::{Interval, Real};
    ///
    /// assert!(Interval::of(5.0).ln_gamma().exp().contains(&Interval::of(24.0)));
    /// ```
    pub fn ln_gamma(&self) -> Self {
        if *self >= 2.0 {
            outward(self.lower.ln_gamma_ref(), self.upper.ln_gamma_ref())
        } else if *self > 0.0 {
            Self::whole_line()
        } else {
            Self::undefined()
        }
    }

    /// eˣ from one call of MPFR where the interval is narrow, since eʷ ≤ 1 + 2w for 0 ≤ w ≤ 1.
    pub(crate) fn exp_narrow(&self) -> Self {
        let width = rounded(&self.upper - &self.lower, Up);
        if !(width.is_finite() && width < 1e-15) {
            return self.exp();
        }
        let lower = rounded(self.lower.exp_ref(), Down);
        let (mut above, excess): (Float, Float) = (lower.clone(), width << 1);
        above.next_up();
        Self { upper: rounded(&above * &excess + &above, Up), lower }
    }

    /// `result`, unless this operand is undefined: for the operations in which MPFR drops a NaN.
    fn keep_undefined(&self, result: Self) -> Self {
        if self.is_undefined() { Self::undefined() } else { result }
    }
}

impl Neg for &Interval {
    type Output = Interval;
    fn neg(self) -> Interval {
        Interval { lower: -self.upper.clone(), upper: -self.lower.clone() }
    }
}

impl Add for &Interval {
    type Output = Interval;
    fn add(self, other: Self) -> Interval {
        outward(&self.lower + &other.lower, &self.upper + &other.upper)
    }
}

impl Sub for &Interval {
    type Output = Interval;
    fn sub(self, other: Self) -> Interval {
        outward(&self.lower - &other.upper, &self.upper - &other.lower)
    }
}

impl Mul for &Interval {
    type Output = Interval;
    fn mul(self, other: Self) -> Interval {
        let (a, b, c, d) = (&self.lower, &self.upper, &other.lower, &other.upper);
        match (*a >= 0, *b <= 0, *c >= 0, *d <= 0) {
            (true, _, true, _) => outward(a * c, b * d),
            (true, _, _, true) => outward(b * c, a * d),
            (true, _, _, _) => outward(b * c, b * d),
            (_, true, true, _) => outward(a * d, b * c),
            (_, true, _, true) => outward(b * d, a * c),
            (_, true, _, _) => outward(a * d, a * c),
            (_, _, true, _) => outward(a * d, b * d),
            (_, _, _, true) => outward(b * c, a * c),
            _ => outward(a * d, a * c).hull(&outward(b * c, b * d)),
        }
    }
}

impl Div for &Interval {
    type Output = Interval;
    fn div(self, other: Self) -> Interval {
        let (a, b, c, d) = (&self.lower, &self.upper, &other.lower, &other.upper);
        if *c > 0 {
            outward(a / if *a >= 0 { d } else { c }, b / if *b >= 0 { c } else { d })
        } else if *d < 0 {
            -(self / -other)
        } else {
            Interval::undefined()
        }
    }
}

derive_operators!([] Interval);

/// Equal only when both are the same single point.
impl PartialEq for Interval {
    fn eq(&self, other: &Self) -> bool {
        self.upper <= other.lower && self.lower >= other.upper
    }
}

/// An order holds only when it holds between all points of the two intervals.
impl PartialOrd for Interval {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if self.upper < other.lower {
            Some(Ordering::Less)
        } else if self.lower > other.upper {
            Some(Ordering::Greater)
        } else {
            (self == other).then_some(Ordering::Equal)
        }
    }

    fn le(&self, other: &Self) -> bool {
        self.upper <= other.lower
    }

    fn ge(&self, other: &Self) -> bool {
        self.lower >= other.upper
    }
}

impl PartialEq<f64> for Interval {
    fn eq(&self, other: &f64) -> bool {
        self.lower == *other && self.upper == *other
    }
}

impl PartialOrd<f64> for Interval {
    fn partial_cmp(&self, other: &f64) -> Option<Ordering> {
        let order = self.lower.partial_cmp(other);
        order.filter(|_| order == self.upper.partial_cmp(other))
    }

    fn le(&self, other: &f64) -> bool {
        self.upper <= *other
    }

    fn ge(&self, other: &f64) -> bool {
        self.lower >= *other
    }
}

macro_rules! increasing {
    ($($method:ident: $mpfr:ident),*) => {$(
        fn $method(&self) -> Self {
            outward(self.lower.$mpfr(), self.upper.$mpfr())
        }
    )*};
}

impl Real for Interval {
    const ENCLOSES: bool = true;

    increasing!(exp: exp_ref, exp_m1: exp_m1_ref, tanh: tanh_ref);
    increasing!(sqrt: sqrt_ref, ln: ln_ref, ln_1p: ln_1p_ref);

    fn of(value: f64) -> Self {
        Self::point(Float::with_val(f64::MANTISSA_DIGITS, value))
    }

    fn from_interval(interval: &Interval) -> Self {
        interval.clone()
    }

    fn to_interval(&self) -> Interval {
        self.clone()
    }

    fn precision() -> u32 {
        working_precision()
    }

    fn abs(&self) -> Self {
        let magnitude = self.max(&-self);
        if magnitude.lower < 0 { outward(0, &magnitude.upper) } else { magnitude }
    }

    fn powi(&self, n: i32) -> Self {
        let base = if n % 2 == 0 { self.abs() } else { self.clone() };
        let power = outward((&base.lower).pow(n.unsigned_abs()), (&base.upper).pow(n.unsigned_abs()));
        self.keep_undefined(if n < 0 { power.recip() } else { power })
    }

    fn erfc(&self) -> Self {
        outward(self.upper.erfc_ref(), self.lower.erfc_ref())
    }

    fn max(&self, other: &Self) -> Self {
        let larger = outward(self.lower.max_ref(&other.lower), self.upper.max_ref(&other.upper));
        self.keep_undefined(other.keep_undefined(larger))
    }

    fn hull(&self, other: &Self) -> Self {
        let hull = outward(self.lower.min_ref(&other.lower), self.upper.max_ref(&other.upper));
        self.keep_undefined(other.keep_undefined(hull))
    }

    fn is_undefined(&self) -> bool {
        self.lower.is_nan()
    }
}
