//! The truncation of the noise, and the part of the divergence that it keeps: Lemma 4 and (102)–(121).

mod claims;

pub(super) use claims::{TYPICAL_LIMIT, chapter, declare_truncation};

use super::Channel;
use super::cases::read_channel;
use super::divergence::{Exponents, read_exponents};
use super::overlap::{Overlap, dilution, ln_factor};
use crate::claim::Point;
use crate::error::Result;
use crate::numerics::Real;
use crate::numerics::special::normal_tail;

/// The event that each of the k noise samples on the support has |Ω| = u_max |ω|/s² ≤ d*, for 0 < ε < 1 − t.
///
/// The sizes are real, so that they can be formulas along a sequence.
#[derive(Clone, Debug)]
pub(super) struct Truncation<T> {
    pub exponents: Exponents<T>,
    /// M.
    pub alphabet_size: T,
    pub epsilon: T,
    pub k: T,
    /// ln(N/k).
    pub log_ratio: T,
}

impl<T: Real> Truncation<T> {
    /// The truncation at a point with the parameters of [`declare_truncation`].
    pub fn read(point: &Point) -> Result<Self> {
        Self::read_with_sizes(point, read_channel::<T>(point)?.log_ratio(), point.get("k")?)
    }

    /// The truncation with the alphabet, σ² and ε of `point`.
    pub fn read_with_sizes(point: &Point, log_ratio: T, k: T) -> Result<Self> {
        let [alphabet_size, epsilon] = point.get_all(["M", "epsilon"])?;
        Ok(Self { exponents: read_exponents(point)?, alphabet_size, epsilon, k, log_ratio })
    }

    /// The truncation of one sample for the alphabet {1}, where σ² = 1/(2t).
    pub fn from_strength(t: &T, epsilon: T, log_ratio: T) -> Self {
        Self { exponents: Exponents::from_strength(t), alphabet_size: T::of(1.0), epsilon, k: T::of(1.0), log_ratio }
    }

    /// k.
    pub fn k(&self) -> T {
        self.k.clone()
    }

    /// s, the deviation of ω.
    fn compute_deviation(&self) -> T {
        (self.exponents.sigma2.clone() / &self.log_ratio).sqrt()
    }

    /// (N/k)^`exponent`.
    pub fn power(&self, exponent: T) -> T {
        (exponent * &self.log_ratio).exp()
    }

    /// a = u_max/s, the deviation of Ω.
    pub fn amplitude(&self) -> T {
        self.exponents.u_max.clone() / self.compute_deviation()
    }

    /// d* of (105).
    pub fn level(&self) -> T {
        (T::of(1.0) - &self.epsilon) * &self.log_ratio - self.amplitude().square() / 2.0
    }

    /// The level in deviations: d*/a.
    pub fn height(&self) -> T {
        self.level() / self.amplitude()
    }

    /// The largest typical |ω|.
    pub fn cut(&self) -> T {
        self.height() * self.compute_deviation()
    }

    /// P(|Ω| > d*).
    pub fn tail(&self) -> T {
        normal_tail(&self.height()) * 2.0
    }

    /// ln P(E_b), by (112).
    pub fn ln_all_typical(&self) -> T {
        (-self.tail()).ln_1p() * self.k()
    }

    /// e^(C₀ε) (N/k)^−C₁,₁, which (108) takes for a bound on half the tail.
    pub fn printed_decay(&self) -> T {
        (self.exponents.c0() * &self.epsilon).exp() * self.power(-self.exponents.c11())
    }

    /// c = (1 − t − ε)²/(4t), the true exponent of the tail.
    pub fn tail_exponent(&self) -> T {
        (T::of(1.0) - self.exponents.strength() - &self.epsilon).square() / self.exponents.strength() / 4.0
    }

    /// (N/k)^−c, which does bound half the tail.
    pub fn decay(&self) -> T {
        self.power(-self.tail_exponent())
    }

    /// ε u_min/u_max.
    pub fn saving(&self) -> T {
        self.exponents.u_min.clone() / &self.exponents.u_max * &self.epsilon
    }

    /// The fraction in (119).
    pub fn typical_ratio(&self) -> T {
        self.power(-self.saving()) / -(-self.log_ratio.clone()).exp_m1()
    }

    /// The last member of (119).
    pub fn typical_bound(&self) -> T {
        self.typical_ratio().ln_1p() * self.k()
    }

    /// g₁, g₂ and g₂,ᵢ, from the expectations of one factor's logarithm on its typical and on its atypical noise.
    pub fn terms_from(&self, [typical, atypical]: [T; 2]) -> [T; 3] {
        let (k, tail) = (self.k(), self.tail());
        let ln_others_typical = (-tail.clone()).ln_1p() * (k.clone() - 1.0);
        let g2 = (-ln_others_typical.exp_m1() * &typical + &atypical) * &k;
        [ln_others_typical.exp() * &typical * &k, g2, (k - 1.0) * tail * (typical + &atypical) + atypical]
    }
}

impl Truncation<f64> {
    /// The expectations of one factor's logarithm in (101), on its typical and on its atypical noise.
    fn factor_parts(&self, channel: &Channel<f64>) -> Result<[f64; 2]> {
        let (overlap, dilution, cut) = (Overlap::new(channel), dilution(channel), self.cut());
        let part = |typical: bool| {
            let share =
                |omega: f64, ln_weight| f64::from((omega.abs() <= cut) == typical) * ln_factor(ln_weight, &dilution);
            overlap.expectation(share, &[-cut, cut])
        };
        Ok([part(true)?, part(false)?])
    }

    /// g₁ of (102), g₂ of (103) and g₂,ᵢ of (122), by quadrature.
    pub fn terms(&self, channel: &Channel<f64>) -> Result<[f64; 3]> {
        Ok(self.terms_from(self.factor_parts(channel)?))
    }
}
