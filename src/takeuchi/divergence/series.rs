//! B(n) for an alphabet of one point, as an alternating series of Gaussian tails. It is far faster than quadrature.

use crate::error::Result;
use crate::estimators::Alphabet;
use crate::numerics::special::{alternating_sum, mills_ratio, normal_density};
use crate::numerics::{Interval, Rational, Real, with_precision, working_precision};
use crate::takeuchi::marginal::snr_bits;

/// ln(1 − 1/n) + E ln(1 + exp(a(v − b))), for a standard normal v.
pub(super) fn enclose(alphabet: &Alphabet, n: &Rational, noise_variance: &Interval) -> Result<Interval> {
    Ok(with_precision(working_precision() + snr_bits(alphabet, noise_variance)?, || {
        let (a, zeros) = (Interval::exact(alphabet.u_max()) / noise_variance.sqrt(), Interval::exact(n.clone() - 1));
        let b = zeros.ln() / &a - &a / 2.0;
        let density = normal_density(&b);
        // E[exp(−λ(v − c)); v > c], for c = ±b.
        let beyond = |lambda: &Interval, c: Interval| match lambda + &c {
            x if x < 0.0 => ((lambda / 2.0 + c) * lambda).exp() - mills_ratio(&-x) * &density,
            x => mills_ratio(&x) * &density,
        };
        let ramp = (&density - beyond(&Interval::of(0.0), b.clone()) * &b) * &a;
        let bend = alternating_sum(|j| {
            let lambda = &a * f64::from(j + 1);
            (beyond(&lambda, b.clone()) + beyond(&lambda, -&b)) / f64::from(j + 1)
        });
        ramp + bend - zeros.recip().ln_1p()
    }))
}
