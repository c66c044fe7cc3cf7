//! Multi-precision floating point.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use rug::Float;
use rug::ops::Pow;

use super::operators::derive_operators;
use super::{Interval, Real, working_precision};

/// A number rounded to nearest at the [working precision](super::working_precision), with no error bound.
///
/// It serves iterative methods, under which intervals would grow, and magnitudes beyond `f64`.
///
/// ```
/// use sparse_limits::numerics::{BigFloat, Real};
///
/// assert_eq!(BigFloat::of(-5000.0).exp().ln().to_f64(), -5000.0);
/// ```
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub struct BigFloat(Float);

macro_rules! nearest {
    ($value:expr) => {{
        crate::interrupt::poll_periodically();
        BigFloat(Float::with_val(working_precision(), $value))
    }};
}

macro_rules! binary {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for &BigFloat {
            type Output = BigFloat;
            fn $method(self, other: Self) -> BigFloat {
                nearest!((&self.0).$method(&other.0))
            }
        }
    )*};
}

binary!(Add add, Sub sub, Mul mul, Div div);

impl Neg for &BigFloat {
    type Output = BigFloat;
    fn neg(self) -> BigFloat {
        BigFloat(-self.0.clone())
    }
}

derive_operators!([] BigFloat);

impl PartialEq<f64> for BigFloat {
    fn eq(&self, other: &f64) -> bool {
        self.0 == *other
    }
}

impl PartialOrd<f64> for BigFloat {
    fn partial_cmp(&self, other: &f64) -> Option<Ordering> {
        self.0.partial_cmp(other)
    }
}

macro_rules! unary {
    ($($method:ident: $mpfr:ident),*) => {$(
        fn $method(&self) -> Self {
            nearest!(self.0.$mpfr())
        }
    )*};
}

impl Real for BigFloat {
    unary!(abs: abs_ref, sqrt: sqrt_ref, exp: exp_ref, exp_m1: exp_m1_ref);
    unary!(ln: ln_ref, ln_1p: ln_1p_ref, tanh: tanh_ref, erfc: erfc_ref);

    fn of(value: f64) -> Self {
        Self(Float::with_val(f64::MANTISSA_DIGITS, value))
    }

    fn from_interval(interval: &Interval) -> Self {
        nearest!(interval.midpoint())
    }

    fn to_interval(&self) -> Interval {
        Interval::point(self.0.clone())
    }

    fn precision() -> u32 {
        working_precision()
    }

    fn powi(&self, n: i32) -> Self {
        nearest!((&self.0).pow(n))
    }

    fn is_undefined(&self) -> bool {
        self.0.is_nan()
    }

    fn max(&self, other: &Self) -> Self {
        if self.0.is_nan() || self > other { self.clone() } else { other.clone() }
    }
}
