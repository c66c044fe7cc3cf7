//! Intervals with `f64` ends, as a [`Real`].

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use rug::float::Round::{Down, Up};

use super::operators::derive_operators;
use super::{Interval, Real, working_precision};

/// The relative error that is allowed for a function of `libm`, as in [`Bounds`](super::bounds::Bounds).
const LIBM_ERROR: f64 = 64.0 * f64::EPSILON;

/// An enclosure of about 42 bits, for inner loops. It widens every result, where the prover's bounds test whether that is needed.
///
/// Like those, it encloses a formula only where that is defined, which the caller must ensure.
#[derive(Clone, Debug)]
#[repr(align(16))]
pub(crate) struct FastInterval {
    /// Minus the lower end, and the upper end. Both are rounded up, so one vector instruction serves the two.
    bounds: [f64; 2],
}

impl FastInterval {
    /// The working precision up to which a sum in these is as accurate as one in intervals.
    pub const MAX_WORKING_BITS: u32 = 42;

    #[inline(always)]
    fn new(lower: f64, upper: f64) -> Self {
        Self { bounds: [-lower, upper] }
    }

    #[inline(always)]
    fn get_lower(&self) -> f64 {
        -self.bounds[0]
    }

    #[inline(always)]
    pub fn get_upper(&self) -> f64 {
        self.bounds[1]
    }

    /// Widens rounded ends by a relative `error` and by the range of underflow. An end that is NaN becomes infinite.
    #[inline(always)]
    fn widen(self, error: f64) -> Self {
        let raise = |bound: f64| {
            let bound = bound + (bound.abs() * error + 1e-300);
            if bound < f64::INFINITY { bound } else { f64::INFINITY }
        };
        Self { bounds: [raise(self.bounds[0]), raise(self.bounds[1])] }
    }

    #[inline(always)]
    fn round(self) -> Self {
        self.widen(f64::EPSILON)
    }

    fn apply_increasing(&self, function: fn(f64) -> f64) -> Self {
        Self::new(function(self.get_lower()), function(self.get_upper())).widen(LIBM_ERROR)
    }

    /// A function that no inner loop calls.
    fn apply_precisely(&self, function: impl Fn(&Interval) -> Interval) -> Self {
        Self::from_interval(&function(&self.to_interval()))
    }
}

impl Neg for &FastInterval {
    type Output = FastInterval;
    #[inline]
    fn neg(self) -> FastInterval {
        FastInterval { bounds: [self.bounds[1], self.bounds[0]] }
    }
}

impl Add for &FastInterval {
    type Output = FastInterval;
    #[inline]
    fn add(self, other: Self) -> FastInterval {
        FastInterval { bounds: [self.bounds[0] + other.bounds[0], self.bounds[1] + other.bounds[1]] }.round()
    }
}

impl Sub for &FastInterval {
    type Output = FastInterval;
    #[inline]
    fn sub(self, other: Self) -> FastInterval {
        Add::add(self, &-other)
    }
}

impl Mul for &FastInterval {
    type Output = FastInterval;
    /// A product 0 × ∞ makes its end infinite.
    #[inline(always)]
    fn mul(self, other: Self) -> FastInterval {
        let ([a, b], [c, d]) = (self.bounds, other.bounds);
        if a <= 0.0 && c <= 0.0 {
            return FastInterval { bounds: [a * -c, b * d] }.round();
        }
        // The second factor is −c or d, and a negative one swaps the bounds.
        let scale = |factor: f64| if factor < 0.0 { [b * -factor, a * -factor] } else { [a * factor, b * factor] };
        let (first, second) = (scale(-c), scale(d));
        FastInterval { bounds: [Real::max(&first[0], &second[0]), Real::max(&first[1], &second[1])] }.round()
    }
}

impl Div for &FastInterval {
    type Output = FastInterval;
    #[inline]
    fn div(self, other: Self) -> FastInterval {
        Mul::mul(self, other.recip())
    }
}

derive_operators!([] FastInterval);

impl PartialEq for FastInterval {
    fn eq(&self, other: &Self) -> bool {
        self.get_upper() <= other.get_lower() && self.get_lower() >= other.get_upper()
    }
}

/// An order holds only when it holds between all points of the two intervals.
impl PartialOrd for FastInterval {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let order = self.get_lower().partial_cmp(&other.get_upper());
        order.filter(|_| order == self.get_upper().partial_cmp(&other.get_lower()))
    }
}

impl PartialEq<f64> for FastInterval {
    fn eq(&self, other: &f64) -> bool {
        *self == Self::of(*other)
    }
}

impl PartialOrd<f64> for FastInterval {
    #[inline]
    fn partial_cmp(&self, other: &f64) -> Option<Ordering> {
        self.partial_cmp(&Self::of(*other))
    }
}

impl Real for FastInterval {
    const ENCLOSES: bool = true;

    #[inline]
    fn of(value: f64) -> Self {
        Self::new(value, value)
    }

    fn from_interval(interval: &Interval) -> Self {
        let [lower, upper] = interval.get_ends();
        match interval.is_undefined() {
            true => Self::new(f64::NEG_INFINITY, f64::INFINITY),
            false => Self::new(lower.to_f64_round(Down), upper.to_f64_round(Up)),
        }
    }

    fn to_interval(&self) -> Interval {
        Interval::of(self.get_lower()).hull(&Interval::of(self.get_upper()))
    }

    #[inline]
    fn to_f64(&self) -> f64 {
        self.get_lower().midpoint(self.get_upper())
    }

    #[inline]
    fn precision() -> u32 {
        working_precision().min(f64::MANTISSA_DIGITS)
    }

    #[inline]
    fn abs(&self) -> Self {
        self.max(&-self).max(&Self::of(0.0))
    }

    fn sqrt(&self) -> Self {
        Self::new(f64::max(self.get_lower(), 0.0).sqrt(), self.get_upper().sqrt()).round()
    }

    #[inline]
    fn square(&self) -> Self {
        let magnitude = self.abs();
        &magnitude * &magnitude
    }

    #[inline]
    fn recip(&self) -> Self {
        match self.get_lower() > 0.0 || self.get_upper() < 0.0 {
            true => Self::new(1.0 / self.get_upper(), 1.0 / self.get_lower()).round(),
            false => Self::new(f64::NEG_INFINITY, f64::INFINITY),
        }
    }

    fn powi(&self, n: i32) -> Self {
        self.apply_precisely(|x| x.powi(n))
    }

    /// A narrow interval takes one call, since eʷ ≤ 1 + w + w² for 0 ≤ w ≤ 1.
    #[inline]
    fn exp(&self) -> Self {
        let (lower, width) = (libm::exp(self.get_lower()), self.get_upper() - self.get_lower());
        let upper = if width < 0.01 { lower * (1.0 + width * (1.0 + width)) } else { libm::exp(self.get_upper()) };
        Self::new(lower, upper).widen(LIBM_ERROR + 2.0 * f64::EPSILON).max(&Self::of(0.0))
    }

    fn exp_m1(&self) -> Self {
        self.apply_increasing(libm::expm1)
    }

    fn ln(&self) -> Self {
        self.apply_increasing(libm::log)
    }

    fn ln_1p(&self) -> Self {
        self.apply_increasing(libm::log1p)
    }

    fn tanh(&self) -> Self {
        self.apply_precisely(Interval::tanh)
    }

    fn erfc(&self) -> Self {
        self.apply_precisely(Interval::erfc)
    }

    #[inline]
    fn max(&self, other: &Self) -> Self {
        Self::new(f64::max(self.get_lower(), other.get_lower()), f64::max(self.get_upper(), other.get_upper()))
    }

    fn hull(&self, other: &Self) -> Self {
        Self::new(f64::min(self.get_lower(), other.get_lower()), f64::max(self.get_upper(), other.get_upper()))
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    #[test]
    fn a_product_contains_its_corners() {
        let ends = [f64::NEG_INFINITY, -3.0, -0.1, 0.0, 0.7, 5.0, f64::INFINITY];
        let ranges = || ends.into_iter().array_combinations::<2>().chain(ends[1..6].iter().map(|&end| [end; 2]));
        for ([a, b], [c, d]) in iproduct!(ranges(), ranges().collect_vec()) {
            let product = FastInterval::new(a, b) * FastInterval::new(c, d);
            let corners = [a * c, a * d, b * c, b * d];
            assert!(corners.iter().all(|&x| x.is_nan() || (product.get_lower()..=product.get_upper()).contains(&x)));
            let max_magnitude = corners.into_iter().map(f64::abs).fold(0.0, f64::max);
            assert!(!corners.iter().all(|x| x.is_finite()) || product.abs() < max_magnitude + 1e-14, "{product:?}");
        }
    }

    #[test]
    fn results_contain_those_of_interval() {
        fn evaluate<T: Real>(x: f64) -> [T; 3] {
            let x = T::of(x);
            [x.ln_1p(), (x.square() - &x) / (x.exp() + 2.0), x.abs().sqrt().recip()]
        }
        for x in [-0.5, -9e-5, 1e-30, 9e-5, 2e-4, 7.0] {
            for (fast, exact) in evaluate::<FastInterval>(x).iter().zip(evaluate::<Interval>(x)) {
                let fast = fast.to_interval();
                assert!(fast.contains(&exact) && fast.width() < exact.abs() * 1e-11, "{x}: {fast:?}");
            }
        }
    }
}
