//! The parameters that the claims on the converse share.

use super::Exponents;
use crate::claim::{Claim, Point};
use crate::error::Result;
use crate::expression::{Formula, variables};
use crate::numerics::Real;

/// N and k.
pub(in crate::takeuchi) const SIZES: &str = "for integer N in [2, inf); for integer k in [1, N - 1]";
/// The alphabet and σ², under the hypothesis of Lemma 2 and Theorem 2.
pub(in crate::takeuchi) const HIGH_NOISE: &str =
    "for alphabet; for sigma2 in (u_max^2/2, inf); let t = u_max^2/(2*sigma2)";

/// C₁ of (5), which is C₁,₁ + C₁,₂.
pub(in crate::takeuchi) const CONSTANT_C1: &str = "let C1 = (1 - t)^2/(4*t) + (u_max - u_min/2)^2/(2*sigma2)";
/// The first term of (3) and of (25), after its C₀ = (1 − t)/(2t) is substituted.
pub(in crate::takeuchi) const TYPICAL_GAMMA_LIMIT: &str = "(1 - t)/(1 - t + u_max/u_min)";

/// The size limits of a claim on a channel whose checks use `f64` or simulation.
pub(in crate::takeuchi) trait LimitSnr {
    /// Limits a² = u_max² ln(N/k)/σ² to the range from `min_snr` to `max_snr`, and M to 4.
    fn limit_snr(self, min_snr: f64, max_snr: f64) -> Self;
}

impl LimitSnr for Claim {
    fn limit_snr(self, min_snr: f64, max_snr: f64) -> Self {
        self.size_limit("M", 4)
            .size_limit("u_max^2*ln(N/k)/sigma2", max_snr)
            .size_limit("sigma2/(u_max^2*ln(N/k))", min_snr.recip())
    }
}

pub(in crate::takeuchi) fn read_exponents<T: Real>(point: &Point) -> Result<Exponents<T>> {
    Exponents::new(&point.get("alphabet")?, point.get("sigma2")?)
}

/// The variable L = ln(N/k), and k = N^γ as a function of it.
pub(in crate::takeuchi) fn read_sequence(point: &Point) -> Result<[Formula; 2]> {
    let ([log_ratio], gamma) = (variables(["L in [1, ∞)"])?, point.get::<Formula>("gamma")?);
    let k = (&gamma / (-&gamma + 1.0) * &log_ratio).exp();
    Ok([log_ratio, k])
}
