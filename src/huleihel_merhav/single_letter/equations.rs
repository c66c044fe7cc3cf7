//! The residuals of (20), Newton's method for them, and the range outside which they cannot both vanish.

use super::{Point, SingleLetter};
use crate::error::Result;
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::curie_weiss::Source;
use crate::huleihel_merhav::model::InTermsOfG;
use crate::numerics::quadrature::{LogOdds, chances};
use crate::numerics::roots::{monotone_image, newton};
use crate::numerics::special::logistic;
use crate::numerics::{Dual, Real, with_precision};

/// A product of two logistics is at most this, where the quadrature needs a bound.
const BOUND: f64 = 64.0;

/// The parameters of u = LQ² − γ, of which K of (19) is the logistic.
#[derive(Clone, Debug)]
pub(super) struct Tilt<T> {
    pub l: T,
    pub gamma: T,
    /// The size of the smallest expectation that matters, as a negative logarithm.
    pub smallness: f64,
}

impl<T: Real> SingleLetter<T> {
    /// g at the magnetization of the given log-odds.
    pub(super) fn g(&self, log_odds: &T) -> T {
        monotone_image(log_odds, |log_odds| self.model.g(&logistic(log_odds)))
    }

    pub(super) fn tilt(&self, point: &Point<T>) -> Tilt<T> {
        let l = self.model.in_terms_of(&self.g(&point.log_odds)).l;
        Tilt { l, gamma: point.gamma.clone(), smallness: point.log_odds.to_f64().abs() }
    }

    /// L times the larger variance of (18).
    pub(super) fn largest_gain(&self, l: &T) -> T {
        l.clone() * &self.law.components()[1].1
    }

    /// E f(Z², eᵘ) over the mixture (18), where Z² stands for Q² to the given `powers`.
    ///
    /// `f` must meet the conditions of [`LogOdds::mean`] with a bound of 64.
    pub(super) fn expect<const N: usize>(
        &self,
        tilt: &Tilt<T>,
        powers: [i32; N],
        f: impl Fn(&LogOdds<T>, &T, T) -> [T; N],
    ) -> [T; N] {
        let [off, on] = self.law.components().each_ref().map(|(weight, variance)| {
            let law = LogOdds { gain: tilt.l.clone() * variance, threshold: tilt.gamma.clone() };
            let means = law.mean(BOUND, tilt.smallness, |z_squared, odds| f(&law, z_squared, odds));
            std::array::from_fn::<_, N, _>(|index| variance.powi(powers[index]) * &means[index] * weight)
        });
        std::array::from_fn(|index| off[index].clone() + &on[index])
    }

    /// ρ₁ of (22), and the log-odds of E K.
    pub(super) fn rho1_and_log_odds(&self, tilt: &Tilt<T>) -> [T; 2] {
        let [rho1, present, absent] = self.expect(tilt, [1, 0, 0], |_, z_squared, odds| {
            let [k, rest] = chances(odds);
            [k.clone() * z_squared, k, rest]
        });
        [rho1, (present / absent).ln()]
    }

    /// The left side less the right side of (20a).
    pub(super) fn imbalance(&self, point: &Point<T>, rho1: T) -> T {
        field(&self.model, &self.source, [point.magnetization(), self.g(&point.log_odds), rho1]) + &point.gamma
    }

    /// The left side less the right side of (20a), and of (20b) between log-odds.
    pub(super) fn residuals(&self, point: &Point<T>) -> [T; 2] {
        let [rho1, log_odds] = self.rho1_and_log_odds(&self.tilt(point));
        [self.imbalance(point, rho1), point.log_odds.clone() - log_odds]
    }

    /// The derivatives of each residual in the log-odds of m and in γ. An interval encloses them over a whole box.
    pub(super) fn jacobian(&self, point: &Point<T>) -> [[T; 2]; 2] {
        let mut tilt = self.tilt(point);
        tilt.smallness += self.largest_gain(&tilt.l).to_f64().ln_1p();
        // The last three are E K(1 − K)Q^2j, for j = 0, 1 and 2.
        let [rho1, present, absent, a0, a1, a2] = self.expect(&tilt, [1, 0, 0, 0, 1, 2], |_, z_squared, odds| {
            let [k, rest] = chances(odds);
            let variance = k.clone() * &rest;
            [
                k.clone() * z_squared,
                k,
                rest,
                variance.clone(),
                variance.clone() * z_squared,
                variance * z_squared.square(),
            ]
        });
        let (m, g) = (point.magnetization(), self.g(&point.log_odds));
        let m_slope = monotone_image(&-point.log_odds.clone(), logistic) * &m;
        let InTermsOfG { b, g_slope, coupling, .. } = self.model.in_terms_of(&g);
        let (l_prime, spread) = (-(b + 1.0) * coupling, present * absent);
        let l_slope = l_prime.clone() * &m_slope;
        let changes = [(m, m_slope.clone()), (g, g_slope * m_slope), (rho1, a2 * &l_slope)];
        let along =
            field(&self.model.dual(), &self.source.convert(), changes.map(|(value, slope)| Dual { value, slope }));
        [[along.slope, T::of(1.0) - l_prime * &a1], [T::of(1.0) - l_slope * a1 / &spread, a0 / spread]]
    }

    /// The solution near `estimate`, to the working precision. With intervals, the result provably holds one.
    pub(super) fn polish(&self, estimate: &Point<f64>) -> Result<Point<T>> {
        let point = |[log_odds, gamma]: [T; 2]| Point { log_odds, gamma };
        let start = [estimate.log_odds, estimate.gamma];
        // Near m = R the determinant can cancel as many digits as γ has.
        let guard_bits = (2.0 * estimate.gamma.abs().ln_1p()) as u32;
        let cramer = |region: &[T; 2], [first, second]: &[T; 2]| {
            let jacobian = self.jacobian(&point(region.clone()));
            let (determinant, [[a, b], [c, d]]) = (determinant(&jacobian), jacobian);
            Ok([(d * first - b * second) / &determinant, (a * second - c * first) / determinant])
        };
        let solve = |region: &[T; 2], r: &[T; 2]| with_precision(T::precision() + guard_bits, || cramer(region, r));
        newton(start, start.map(|value| 1.0 + value.abs()), |at| Ok(self.residuals(&point(at.clone()))), solve)
            .map(point)
    }

    /// Two log-odds of m. Where (20b) holds, the imbalance is positive up to the first and negative from the second.
    pub(super) fn reach(&self) -> [T; 2] {
        let InTermsOfG { b, l, coupling, .. } = self.model.in_terms_of(&T::of(1.0));
        let [first, last] = [0.0, 1.0].map(|m| self.source.field(&T::of(m)));
        let (gain, larger_variance) = (self.largest_gain(&l), &self.law.components()[1].1);
        let least = (first.min(&last) + b.ln() / 2.0 - 2.0).min(&((coupling * larger_variance * 4.0).ln() * -2.0));
        let most = (gain * 2.0).ln_1p() / 2.0 + first.max(&last).max(&T::of(0.0)) + 3.0;
        [least, most.max(&self.model.snr().ln())]
    }
}

/// t′(m) + L′(m) ρ₁ = f′ + ½ ln b + c [2mP_y − (1 + b)ρ₁], which does not cancel at high SNR.
fn field<T: Real>(model: &Model<T>, source: &Source<T>, [m, g, rho1]: [T; 3]) -> T {
    let InTermsOfG { b, coupling, .. } = model.in_terms_of(&g);
    let power = model.output_power(source.magnetization());
    source.field(&m) + b.ln() / 2.0 + coupling * (power * m * 2.0 - (b + 1.0) * rho1)
}

pub(super) fn determinant<T: Real>([[a, b], [c, d]]: &[[T; 2]; 2]) -> T {
    a.clone() * d - b.clone() * c
}
