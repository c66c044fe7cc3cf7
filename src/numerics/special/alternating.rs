//! Alternating sums of moments, accelerated by a Chebyshev polynomial, as derived in `docs/quadrature.md`.

use rug::Integer;

use crate::numerics::{Interval, Real, working_precision};

/// An enclosure of m₀ − m₁ + m₂ − …, where mⱼ = `moment(j)` must be ∫ xʲ dμ for a positive measure on [0, 1].
///
/// Each term gives 2.54 bits, however slowly the moments fall.
pub(crate) fn alternating_sum(moment: impl Fn(u32) -> Interval) -> Interval {
    let n = working_precision() * 2 / 5 + 1;
    // The coefficients of Tₙ(1 + 2x), which sum to Tₙ(3).
    let mut coefficients = vec![Integer::from(1)];
    for m in 0..n {
        coefficients.push(coefficients[m as usize].clone() * (n + m) * (n - m) * 2u32 / (2 * m + 1) / (m + 1));
    }
    let total: Integer = coefficients.iter().sum();
    let (mut weight, mut sum) = (total.clone(), Interval::of(0.0));
    for (j, coefficient) in (0..n).zip(coefficients) {
        weight -= coefficient;
        sum = moment(j) * Interval::exact(&weight) * if j % 2 == 0 { 1.0 } else { -1.0 } + sum;
    }
    sum.widened(&moment(0)) / Interval::exact(total)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::with_precision;

    #[test]
    fn slow_series_are_summed_to_the_precision() {
        for bits in [12, 128, 500] {
            let sum = |step: u32| with_precision(bits, || alternating_sum(|j| Interval::exact((1, step * j + 1))));
            let limits = with_precision(600, || [Interval::of(2.0).ln(), Interval::pi() / 4.0]);
            for (sum, limit) in [sum(1), sum(2)].into_iter().zip(limits) {
                assert!(
                    sum.contains(&limit) && sum.width() < Interval::of(0.5).powi(bits as i32) * f64::from(bits) * 4.0
                );
            }
        }
    }

    #[test]
    fn a_point_mass_at_zero_is_enclosed() {
        let sum = with_precision(120, || alternating_sum(|j| Interval::exact(u32::from(j == 0))));
        assert!(sum.contains(&Interval::of(1.0)) && sum.width() < 1e-35);
    }
}
