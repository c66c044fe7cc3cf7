//! Elementary functions of a [`Ball`].
//!
//! An inverse function corrects an estimate in `f64` by its residual, so no bound relies on the accuracy of `libm`.

use std::f64::consts::LN_2;
use std::sync::LazyLock;

use super::{Ball, round_up};
use crate::numerics::{Interval, Real, with_precision};

/// The exponential is tabulated at multiples of ln 2 over this.
const STEP_COUNT: i32 = 64;
/// The largest magnitude at which the Taylor series is used, and its degree.
const MAX_TAYLOR_ARGUMENT: f64 = 0.02;
const DEGREE: usize = 10;
const WHOLE_LINE: Ball = Ball { high: 0.0, low: 0.0, radius: f64::INFINITY };

struct Constants {
    step: Ball,
    /// exp(j · `step`) for j below [`STEP_COUNT`].
    powers: Vec<Ball>,
    /// 1/k! from k = 1 on.
    coefficients: [Ball; DEGREE],
}

static CONSTANTS: LazyLock<Constants> = LazyLock::new(|| {
    with_precision(128, || {
        let step = Interval::of(2.0).ln() / f64::from(STEP_COUNT);
        let (ratio, one) = (step.exp(), Interval::of(1.0));
        let powers = std::iter::successors(Some(one), |power| Some(power * &ratio)).take(STEP_COUNT as usize);
        let get_coefficient = |index: usize| Interval::exact((1, (1..=index + 1).product::<usize>()));
        Constants {
            step: Ball::from_interval(&step),
            powers: powers.map(|power| Ball::from_interval(&power)).collect(),
            coefficients: std::array::from_fn(|index| Ball::from_interval(&get_coefficient(index))),
        }
    })
});

/// Encloses 1/(1 − d), √(1 + d) or ln(1 + d) from its `linear` part. For a `residual` |d| ≤ 1/5 the rest is below 2d².
#[inline]
fn add_remainder(linear: Ball, residual: &Ball) -> Ball {
    let magnitude = residual.bound_magnitude();
    if magnitude <= 0.2 { linear.widen(2.0 * magnitude * magnitude) } else { WHOLE_LINE }
}

#[inline]
pub fn compute_recip(x: &Ball) -> Ball {
    let estimate = x.high.recip();
    let residual = x * -estimate + 1.0;
    add_remainder(&residual + 1.0, &residual) * estimate
}

pub fn compute_sqrt(x: &Ball) -> Ball {
    let estimate = Ball::of(x.high.sqrt());
    let residual = x / estimate.square() - 1.0;
    add_remainder(&residual * 0.5 + 1.0, &residual) * estimate
}

pub fn compute_ln(x: &Ball) -> Ball {
    let estimate = libm::log(x.high);
    let residual = x * compute_exp(&Ball::of(-estimate)) - 1.0;
    add_remainder(&residual + estimate, &residual)
}

pub fn compute_ln_1p(x: &Ball) -> Ball {
    let estimate = libm::log1p(x.high);
    let growth = compute_exp_m1(&Ball::of(estimate));
    let residual = (x - &growth) / (growth + 1.0);
    add_remainder(&residual + estimate, &residual)
}

/// eˣ − 1 by its Taylor series. The terms that are left out add up to less than |x|¹¹/(3 · 10⁷).
fn sum_taylor_series(x: &Ball) -> Ball {
    let magnitude = x.bound_magnitude();
    let sum = CONSTANTS.coefficients.iter().rev().fold(Ball::of(0.0), |sum, coefficient| (sum + coefficient) * x);
    if magnitude <= MAX_TAYLOR_ARGUMENT { sum.widen(magnitude.powi(DEGREE as i32 + 1) / 3e7) } else { WHOLE_LINE }
}

pub fn compute_exp(x: &Ball) -> Ball {
    if *x < -700.0 {
        return Ball { radius: round_up(0.0), ..Ball::of(0.0) };
    } else if x.high.abs() > 705.0 {
        return WHOLE_LINE;
    }
    let index = (x.high * (f64::from(STEP_COUNT) / LN_2)).round() as i32;
    let growth = sum_taylor_series(&(x - &CONSTANTS.step * f64::from(index)));
    let power = &CONSTANTS.powers[index.rem_euclid(STEP_COUNT) as usize];
    (growth * power + power) * libm::ldexp(1.0, index.div_euclid(STEP_COUNT))
}

pub fn compute_exp_m1(x: &Ball) -> Ball {
    if x.high.abs() < LN_2 / f64::from(2 * STEP_COUNT) { sum_taylor_series(x) } else { compute_exp(x) - 1.0 }
}
