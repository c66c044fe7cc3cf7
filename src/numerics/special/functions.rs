//! The special functions that are written once for every arithmetic.

use rug::Integer;

use crate::numerics::{Interval, Real, binomial, with_precision, working_precision};

/// ln φ(x), for the standard normal density φ.
pub fn ln_normal_density<T: Real>(x: &T) -> T {
    -(x.square() + (T::pi() * 2.0).ln()) / 2.0
}

/// The standard normal density φ(x).
///
/// ```
/// use sparse_limits::numerics::special::{ln_normal_density, normal_density};
///
/// assert!((normal_density(&0.0) - std::f64::consts::TAU.sqrt().recip()).abs() < 1e-15);
/// assert!((ln_normal_density(&0.0f64) - ln_normal_density(&100.0) - 5000.0).abs() < 1e-11);
/// ```
pub fn normal_density<T: Real>(x: &T) -> T {
    (x.square() / -2.0).exp() / (T::pi() * 2.0).sqrt()
}

/// Q(x) = P(Z > x) for a standard normal Z.
///
/// ```
/// use sparse_limits::numerics::special::{normal_density, normal_tail};
///
/// // Q(x) lies between φ(x)/(x + 1/x) and φ(x)/x.
/// let ratio = normal_density(&10.0) / normal_tail(&10.0);
/// assert!(10.0 < ratio && ratio < 10.1);
/// ```
pub fn normal_tail<T: Real>(x: &T) -> T {
    (x.clone() / T::of(2.0).sqrt()).erfc() / 2.0
}

/// ln Q(x), accurate for every x.
///
/// ```
/// use sparse_limits::numerics::special::ln_normal_tail;
///
/// assert!((ln_normal_tail(&40.0) + 804.608_442_013_753_8).abs() < 1e-12);
/// ```
pub fn ln_normal_tail<T: Real>(x: &T) -> T {
    if *x < 0.0 {
        (-normal_tail(&-x.clone())).ln_1p()
    } else if x.square() > 4.0 * f64::from(T::precision()) {
        ln_normal_density(x) + (mills_series(x) / x).ln()
    } else {
        normal_tail(x).ln()
    }
}

/// x Q(x)/φ(x) = 1 − 1/x² + 3/x⁴ − …, whose consecutive partial sums enclose it. Far enough out, the terms fall below
/// the precision before they start to grow.
pub(super) fn mills_series<T: Real>(x: &T) -> T {
    let (ratio, epsilon) = (-x.square().recip(), T::epsilon());
    let (mut sum, mut term) = (T::of(1.0), ratio.clone());
    for order in 1..T::precision() {
        if term.abs() < epsilon {
            break;
        }
        sum = sum + &term;
        term = term * &ratio * f64::from(2 * order + 1);
    }
    (sum.clone() + term).hull(&sum)
}

/// ln C(n, k) for integers of any size, and −∞ unless 0 ≤ k ≤ n.
///
/// ```
/// use sparse_limits::numerics::{power_of_two, special::ln_binomial};
///
/// let value: f64 = ln_binomial(power_of_two(10_000), 2);
/// assert!((value - 19_999.0 * 2f64.ln()).abs() < 1e-11);
/// ```
pub fn ln_binomial<T: Real>(n: impl Into<Integer>, k: impl Into<Integer>) -> T {
    let (n, k) = (n.into(), k.into());
    let k = (n.clone() - &k).min(k);
    if k < 0 {
        return T::of(f64::NEG_INFINITY);
    }
    let enclosure = match k.to_u32() {
        Some(k) if u64::from(k) * u64::from(n.significant_bits()) < 1 << 12 => Interval::exact(binomial(n, k)).ln(),
        _ => ln_falling_factorial(&n, &k) - ln_factorial(&k),
    };
    T::from_interval(&enclosure)
}

fn ln_factorial(n: &Integer) -> Interval {
    if *n <= 1 { Interval::of(0.0) } else { (Interval::exact(n) + 1.0).ln_gamma() }
}

/// ln n!/(n − k)! for k ≤ n/2. The two factorials share up to log₂(n/k) leading bits.
fn ln_falling_factorial(n: &Integer, k: &Integer) -> Interval {
    let rest = n.clone() - k;
    let shared_bits = n.significant_bits() - k.significant_bits();
    if shared_bits > working_precision() {
        // Each of the k factors lies between n − k and n, which agree to the working precision.
        Interval::exact(rest).hull(&Interval::exact(n)).ln() * Interval::exact(k)
    } else {
        with_precision(working_precision() + shared_bits + 8, || ln_factorial(n) - ln_factorial(&rest))
    }
}

/// ln(1 + eˣ).
///
/// ```
/// use sparse_limits::numerics::derivative;
/// use sparse_limits::numerics::special::{logistic, softplus};
///
/// assert_eq!(softplus(&1000.0), 1000.0);
/// assert_eq!((derivative(softplus, &0.0), logistic(&0.0)), (0.5, 0.5));
/// ```
pub fn softplus<T: Real>(x: &T) -> T {
    if *x > 0.0 { (-x.clone()).exp().ln_1p() + x } else { x.exp().ln_1p() }
}

/// 1/(1 + e⁻ˣ).
pub fn logistic<T: Real>(x: &T) -> T {
    if *x < 0.0 {
        let odds = x.exp();
        odds.clone() / (odds + 1.0)
    } else {
        ((-x.clone()).exp() + 1.0).recip()
    }
}

/// ln(eᵃ + eᵇ).
pub fn ln_add_exp<T: Real>(a: &T, b: &T) -> T {
    let (small, large) = if a < b { (a, b) } else { (b, a) };
    if *small == f64::NEG_INFINITY || (*large == f64::INFINITY && !small.is_undefined()) {
        large.clone()
    } else {
        softplus(&(small.clone() - large)) + large
    }
}

/// ln Σ eˣ, which is −∞ for no terms.
///
/// ```
/// use sparse_limits::numerics::special::{ln_add_exp, ln_sum_exp};
///
/// assert_eq!(ln_add_exp(&1000.0, &1000.0), 1000.0 + 2f64.ln());
/// assert!((ln_sum_exp([-1000.0; 3]) + 1000.0 - 3f64.ln()).abs() < 1e-12);
/// ```
pub fn ln_sum_exp<T: Real>(terms: impl IntoIterator<Item = T>) -> T {
    terms.into_iter().fold(T::of(f64::NEG_INFINITY), |sum, term| ln_add_exp(&sum, &term))
}

/// The ratio that `decibels` stands for: 10^(dB/10).
///
/// ```
/// assert!((sparse_limits::numerics::special::from_decibels(&20.0f64) - 100.0).abs() < 1e-12);
/// ```
pub fn from_decibels<T: Real>(decibels: &T) -> T {
    T::of(10.0).pow(&(decibels.clone() / 10.0))
}
