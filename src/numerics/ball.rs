//! Enclosures with a midpoint of two `f64`s, as a [`Real`].

mod functions;

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use rug::Float;
use rug::float::Round::{Down, Up};

use super::operators::derive_operators;
use super::{Interval, Real, working_precision};

/// 2⁻⁵³: the relative error of one rounding.
const UNIT: f64 = f64::EPSILON / 2.0;

/// The numbers within `radius` of `high` + `low`, for narrow enclosures in inner loops. It allocates nothing.
///
/// An operation keeps about 103 bits. After an overflow, or outside a function's domain, the ball is not
/// [finite](Real::is_finite) and stands for the whole line.
#[derive(Clone, Debug)]
pub(crate) struct Ball {
    high: f64,
    /// At most [`UNIT`] times `high` in magnitude.
    low: f64,
    radius: f64,
}

/// a + b, rounded, and the exact error of that.
#[inline(always)]
fn add_exactly(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let part = sum - a;
    (sum, (a - (sum - part)) + (b - part))
}

/// An upper bound on a non-negative `value` that took up to 15 roundings, any of which may have underflowed.
#[inline(always)]
fn round_up(value: f64) -> f64 {
    value * (1.0 + 32.0 * UNIT) + 1e-300
}

impl Ball {
    /// The working precision up to which a sum in balls is as accurate as one in intervals.
    pub const MAX_WORKING_BITS: u32 = 88;

    #[inline(always)]
    fn new(high: f64, low: f64, radius: f64) -> Self {
        let (high, low) = add_exactly(high, low);
        Self { high, low, radius: round_up(radius) }
    }

    /// An upper bound on the magnitude of its points.
    #[inline]
    fn bound_magnitude(&self) -> f64 {
        round_up(self.high.abs() + self.radius)
    }

    #[inline]
    fn widen(self, error: f64) -> Self {
        Self { radius: round_up(self.radius + error), ..self }
    }

    /// A function that no inner loop calls.
    fn apply_precisely(&self, function: impl Fn(&Interval) -> Interval) -> Self {
        Self::from_interval(&function(&self.to_interval()))
    }
}

impl Neg for &Ball {
    type Output = Ball;
    #[inline]
    fn neg(self) -> Ball {
        Ball { high: -self.high, low: -self.low, radius: self.radius }
    }
}

impl Add for &Ball {
    type Output = Ball;
    /// Only the two sums of the low parts are rounded.
    #[inline]
    fn add(self, other: Self) -> Ball {
        let ((high, error), lows) = (add_exactly(self.high, other.high), self.low + other.low);
        let low = error + lows;
        Ball::new(high, low, self.radius + other.radius + (lows.abs() + low.abs()) * UNIT)
    }
}

impl Sub for &Ball {
    type Output = Ball;
    #[inline]
    fn sub(self, other: Self) -> Ball {
        Add::add(self, &-other)
    }
}

impl Mul for &Ball {
    type Output = Ball;
    /// In units of 2⁻¹⁰⁶ of the product, the four roundings cost 1, 1, 2 and 3, and the product of the low parts 1.
    #[inline]
    fn mul(self, other: Self) -> Ball {
        let high = self.high * other.high;
        let low = self.high.mul_add(other.high, -high) + (self.high * other.low + self.low * other.high);
        let spread = (self.high.abs() + self.radius) * other.radius + other.high.abs() * self.radius;
        Ball::new(high, low, spread + high.abs() * (8.0 * UNIT * UNIT))
    }
}

impl Div for &Ball {
    type Output = Ball;
    #[inline]
    fn div(self, other: Self) -> Ball {
        Mul::mul(self, other.recip())
    }
}

derive_operators!([] Ball);

/// Equal only when both are the same single point.
impl PartialEq for Ball {
    fn eq(&self, other: &Self) -> bool {
        self.radius + other.radius == 0.0 && (self.high, self.low) == (other.high, other.low)
    }
}

/// An order holds only when it holds between all points of the two balls.
impl PartialOrd for Ball {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let Self { high, radius, .. } = self - other;
        if high.abs() > round_up(radius) { high.partial_cmp(&0.0) } else { (self == other).then_some(Ordering::Equal) }
    }
}

impl PartialEq<f64> for Ball {
    fn eq(&self, other: &f64) -> bool {
        *self == Self::of(*other)
    }
}

impl PartialOrd<f64> for Ball {
    #[inline]
    fn partial_cmp(&self, other: &f64) -> Option<Ordering> {
        self.partial_cmp(&Self::of(*other))
    }
}

impl Real for Ball {
    const ENCLOSES: bool = true;

    #[inline]
    fn of(value: f64) -> Self {
        Self { high: value, low: 0.0, radius: 0.0 }
    }

    fn from_interval(interval: &Interval) -> Self {
        let ([lower, upper], high) = (interval.get_ends(), interval.to_f64());
        let subtract = |end: &Float, round| Float::with_val_round(53, end - high, round).0.to_f64_round(round);
        let (below, above) = (subtract(lower, Down), subtract(upper, Up));
        let low = below.midpoint(above);
        Self::new(high, low, Real::max(&(above - low), &(low - below)))
    }

    fn to_interval(&self) -> Interval {
        match self.is_finite() {
            true => Interval::of(self.low).widened(&Interval::of(self.radius)) + self.high,
            false => Interval::whole_line(),
        }
    }

    #[inline]
    fn to_f64(&self) -> f64 {
        self.high
    }

    #[inline]
    fn precision() -> u32 {
        working_precision().min(Self::MAX_WORKING_BITS)
    }

    #[inline]
    fn is_finite(&self) -> bool {
        [self.high, self.low, self.radius].into_iter().all(f64::is_finite)
    }

    #[inline]
    fn abs(&self) -> Self {
        if self.high < 0.0 { -self } else { self.clone() }
    }

    #[inline]
    fn square(&self) -> Self {
        self * self
    }

    #[inline]
    fn recip(&self) -> Self {
        functions::compute_recip(self)
    }

    fn sqrt(&self) -> Self {
        functions::compute_sqrt(self)
    }

    fn exp(&self) -> Self {
        functions::compute_exp(self)
    }

    fn exp_m1(&self) -> Self {
        functions::compute_exp_m1(self)
    }

    fn ln(&self) -> Self {
        functions::compute_ln(self)
    }

    fn ln_1p(&self) -> Self {
        functions::compute_ln_1p(self)
    }

    fn powi(&self, n: i32) -> Self {
        self.apply_precisely(|x| x.powi(n))
    }

    fn tanh(&self) -> Self {
        self.apply_precisely(Interval::tanh)
    }

    fn erfc(&self) -> Self {
        self.apply_precisely(Interval::erfc)
    }

    fn max(&self, other: &Self) -> Self {
        self.if_below(other, || other.clone(), || self.clone())
    }

    fn hull(&self, other: &Self) -> Self {
        let radius = (Self { radius: 0.0, ..*self } - other).bound_magnitude();
        // Unlike `f64::max`, this keeps a NaN.
        Self { radius: Real::max(&self.radius, &radius), ..*self }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::numerics::random::stream;
    use crate::numerics::with_precision;

    fn evaluate<T: Real>(x: &T, y: &T) -> [T; 12] {
        let [sum, product, quotient] = [x.clone() + y, x.clone() * y, x.clone() / y];
        let [root, logarithm, shifted] = [x.abs().sqrt(), x.abs().ln(), x.abs().ln_1p()];
        [sum, product, quotient, root, logarithm, shifted, x.exp(), x.exp_m1(), x.recip(), x.abs(), x.max(y), x.hull(y)]
    }

    #[test]
    fn results_contain_the_exact_values_at_both_ends() {
        let mut stream = stream(0, 0);
        for _ in 0..800 {
            let max_exponent = [1.0, 9.0, 70.0, 1074.0][stream.random_range(0..4)];
            let width = [0.0, 1e-25, 1e-9, 0.3][stream.random_range(0..4)];
            let [x, y] = [(); 2].map(|()| {
                let magnitude = f64::exp2(stream.random_range(-max_exponent..max_exponent)).min(f64::MAX);
                let high = if stream.random() { magnitude } else { -magnitude };
                Ball { high, low: high * UNIT * stream.random_range(-1.0..1.0), radius: magnitude * width }
            });
            with_precision(400, || {
                let results = evaluate(&x, &y).map(|ball| ball.to_interval());
                let [x, y] = [x, y].map(|ball| ball.to_interval());
                assert!(Ball::from_interval(&x).to_interval().contains(&x), "{x:?}");
                for (x, y) in itertools::iproduct!([x.lower(), x.upper()], [y.lower(), y.upper()]) {
                    for (index, (result, exact)) in results.iter().zip(evaluate(&x, &y)).enumerate() {
                        assert!(result.contains(&exact) || exact.is_undefined(), "{index}, {x:?}, {y:?}: {result:?}");
                    }
                }
            });
        }
    }

    #[test]
    fn results_keep_90_bits() {
        for x in [-300.0, -0.7, -3e-3, 1e-30, 2e-5, 0.4, 7.0, 500.0] {
            let [x, y] = [x, 0.1].map(|value| Ball::from_interval(&(Interval::of(value) / 3.0)));
            for result in &evaluate(&x, &y)[..11] {
                assert!(result.radius < result.high.abs() * 0.5f64.powi(90), "{x:?}: {result:?}");
            }
        }
    }

    #[test]
    fn a_result_outside_the_domain_decides_nothing() {
        let around_zero = Ball::of(1.0).hull(&Ball::of(-1.0));
        for ball in [around_zero.recip(), Ball::of(-1.0).sqrt(), Ball::of(-2.0).ln_1p(), Ball::of(800.0).exp()] {
            for ball in [ball.exp(), ball.clone() * 0.0, Ball::of(1.0).hull(&ball), ball.hull(&Ball::of(1.0)), ball] {
                assert!(!ball.is_finite() && ball.partial_cmp(&0.0).is_none(), "{ball:?}");
            }
        }
    }
}
