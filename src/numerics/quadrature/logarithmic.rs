//! Integrals of positive functions that are known through their logarithms.

use super::Peak;
use super::tanh_sinh::integrate_until;
use crate::error::{Error, Result};
use crate::numerics::Real;

/// ln ∫ exp(`ln_f`) over a finite range, for an integrand that is near its largest at one of the `peaks`.
///
/// `size` bounds the terms that cancel in `ln_f`. Their rounding limits the accuracy, and fewer than six digits are an
/// error.
pub(crate) fn ln_integral<T: Real>(
    ln_f: impl Fn(&T) -> T,
    from: &T,
    to: &T,
    peaks: &[Peak<T>],
    size: f64,
) -> Result<T> {
    let centres = peaks.iter().map(|peak| &peak.centre).filter(|&centre| from < centre && centre < to);
    let height = centres.map(&ln_f).fold(T::of(f64::NEG_INFINITY), |height, value| height.max(&value));
    // The tolerance is the accuracy itself: on a piece with little mass, one more halving need not double the digits.
    let rounding = (height.abs() + size + 2048.0) * T::epsilon() * 8.0;
    if rounding < 1e-6 {
        let scaled = |x: &T| (ln_f(x) - &height).exp();
        Ok(integrate_until(scaled, from, to, peaks, &rounding)?.ln() + height)
    } else {
        Err(Error::not_converged("the precision is too low for this integrand"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peak_outside_the_range_does_not_set_the_scale() -> Result<()> {
        let peaks = [Peak::new(0.5, 1.0), Peak::new(5000.0, 1.0)];
        assert!((ln_integral(|x| *x, &0.0, &1.0, &peaks, 1.0)? - 1f64.exp_m1().ln()).abs() < 1e-10);
        Ok(())
    }
}
