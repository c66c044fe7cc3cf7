//! Extrema of unimodal functions.

use crate::numerics::Real;

/// The point and the value of the minimum of a unimodal `f` on [`from`, `to`], by golden-section search.
///
/// The point has half the digits of the precision. The value has nearly all, at a smooth minimum or at an end.
///
/// ```
/// use sparse_limits::numerics::roots::minimize;
///
/// let (x, value) = minimize(|x: &f64| x * x.ln(), &0.1, &1.0);
/// assert!((x - (-1f64).exp()).abs() < 1e-7 && (value + (-1f64).exp()).abs() < 1e-15);
/// ```
pub fn minimize<T: Real>(f: impl Fn(&T) -> T, from: &T, to: &T) -> (T, T) {
    const GOLDEN_CUT: f64 = 0.381_966_011_250_105_1;
    let evaluate = |x: T| (x.clone(), f(&x));
    let (mut near, mut far) = (from.clone(), to.clone());
    let mut best = evaluate((far.clone() - &near) * GOLDEN_CUT + &near);
    for _ in 0..T::precision() * 3 / 4 + 8 {
        let probe = evaluate((far.clone() - &best.0) * GOLDEN_CUT + &best.0);
        if probe.1 < best.1 {
            near = std::mem::replace(&mut best, probe).0;
        } else {
            far = std::mem::replace(&mut near, probe.0);
        }
    }
    [from, to]
        .map(|end| evaluate(end.clone()))
        .into_iter()
        .fold(best, |best, end| if end.1 < best.1 { end } else { best })
}

/// The point and the value of the maximum of a unimodal `f`, as in [`minimize`].
///
/// ```
/// use sparse_limits::numerics::roots::maximize;
///
/// let (x, value) = maximize(|x: &f64| x * (1.0 - x), &0.0, &1.0);
/// assert!((x - 0.5).abs() < 1e-7 && (value - 0.25).abs() < 1e-15);
/// ```
pub fn maximize<T: Real>(f: impl Fn(&T) -> T, from: &T, to: &T) -> (T, T) {
    let (x, value) = minimize(|x| -f(x), from, to);
    (x, -value)
}
