//! One Bernoulli–Gaussian entry in Gaussian noise, as derived in `proofs/huleihel_merhav/replica.md`.

use std::any::TypeId;
use std::f64::consts::LN_2;

use super::Quantity;
use crate::error::Result;
use crate::numerics::ball::Ball;
use crate::numerics::fast_interval::FastInterval;
use crate::numerics::quadrature::{LogOdds, chances};
use crate::numerics::roots::{find_root, minimize};
use crate::numerics::{Interval, Real};

/// For every p, s · mmse(s) still rises at this s.
pub(super) const RISING_SNR: f64 = 8.0;
/// For every p, s · mmse(s) falls more slowly than this. So there is no transition up to 30 dB.
pub(super) const STEEPEST_FALL: f64 = 1e-3;
/// With p, 1 − p and s between this and its reciprocal, no term of an integral leaves the range of `f64`.
const MIN_MAGNITUDE: f64 = 1e-30;

/// The channel Y = √s X + Z, where X is standard normal with probability p and 0 otherwise.
#[derive(Clone, Debug)]
pub(super) struct GaussianChannel<T> {
    pub p: T,
    /// 1 − p.
    pub q: T,
}

impl GaussianChannel<f64> {
    /// The peak and the trough of s · mmse(s) + `noise` · s, if it has them. Without noise there is no trough.
    ///
    /// This assumes that the slope has one minimum, which is tested and not proved.
    pub fn estimate_turning_points(&self, noise: f64) -> Result<Vec<f64>> {
        if noise >= STEEPEST_FALL || self.q == 0.0 {
            return Ok(Vec::new());
        }
        let load_slope = |ln_snr: &f64| self.differentiate_load(&ln_snr.exp())[1];
        // The steepest fall comes before s = 10⁴/(1 − p)², and the slope is positive again by s = βσ².
        let (first, last) = (RISING_SNR.ln(), (1e4 / self.q.square()).ln());
        let (steepest, fall) = minimize(load_slope, &first, &last);
        let ends = [first, -noise.ln()].into_iter().filter(|end| end.is_finite() && fall + noise < 0.0);
        ends.map(|end| Ok(find_root(|ln_snr| load_slope(ln_snr) + noise, &end, &steepest)?.exp())).collect()
    }
}

impl<T: Real> GaussianChannel<T> {
    pub fn convert<U: Real>(&self) -> GaussianChannel<U> {
        let [p, q] = [&self.p, &self.q].map(|value| U::from_interval(&value.to_interval()));
        GaussianChannel { p, q }
    }

    /// The `quantity`. An [`Interval`] is computed in the cheapest arithmetic that has its precision and its range.
    pub fn compute(&self, quantity: Quantity, snr: &T) -> [T; 2] {
        let is_in_range = |value: &T| *value > MIN_MAGNITUDE && *value < MIN_MAGNITUDE.recip();
        let is_convertible =
            TypeId::of::<T>() == TypeId::of::<Interval>() && [&self.p, &self.q, snr].into_iter().all(is_in_range);
        let values = match T::precision() {
            _ if !is_convertible => None,
            ..=FastInterval::MAX_WORKING_BITS => self.compute_in::<FastInterval>(quantity, snr),
            ..=Ball::MAX_WORKING_BITS if [&self.p, snr].into_iter().all(is_narrow) => {
                self.compute_in::<Ball>(quantity, snr)
            }
            _ => None,
        };
        values.unwrap_or_else(|| self.compute_directly(quantity, snr))
    }

    fn compute_in<U: Real>(&self, quantity: Quantity, snr: &T) -> Option<[T; 2]> {
        let values = self.convert::<U>().compute_directly(quantity, &U::from_interval(&snr.to_interval()));
        values.iter().all(U::is_finite).then(|| values.map(|value| T::from_interval(&value.to_interval())))
    }

    fn compute_directly(&self, quantity: Quantity, snr: &T) -> [T; 2] {
        match quantity {
            Quantity::Load => [self.compute_load(snr), T::of(0.0)],
            Quantity::LoadAndSlope => self.differentiate_load(snr),
            Quantity::Curvature => [self.compute_curvature(snr), T::of(0.0)],
            Quantity::Information => [self.compute_information(snr), T::of(0.0)],
        }
    }

    /// s · mmse(s) = κ[p + (1 − p) κ E Z²K], where κ = s/(1 + s) and K is the posterior probability that X ≠ 0 at Y = Z.
    fn compute_load(&self, snr: &T) -> T {
        let [missed] = self.off_support(snr, 8.0, |z_squared, odds| {
            let [present, _] = chances(odds);
            [present * z_squared]
        });
        let gain = gain(snr);
        (missed * &gain + &self.p) * gain
    }

    /// s · mmse(s) with its derivative.
    fn differentiate_load(&self, snr: &T) -> [T; 2] {
        let [missed, second, fourth] = self.off_support(snr, 64.0, |z_squared, odds| {
            let [present, absent] = chances(odds);
            let missed = present * z_squared;
            let second = absent * &missed;
            [missed, second.clone(), second * z_squared]
        });
        let (gain, power) = (gain(snr), snr.clone() + 1.0);
        let missed = missed * &gain;
        let slope =
            (missed.clone() * 2.0 + gain.square() * (fourth - second * &power) / 2.0 + &self.p) / power.square();
        [(missed + &self.p) * gain, slope]
    }

    /// The second derivative of s · mmse(s).
    ///
    /// Its integrand has degree 6 in z, above the rule's limit. `proofs/huleihel_merhav/other_models.md` shows that θ
    /// times it is within O(θ³) of one that meets the limit.
    fn compute_curvature(&self, snr: &T) -> T {
        let (gain, inverse) = (gain(snr), (snr.clone() + 1.0).recip());
        let dense = self.p.clone() * &inverse * -2.0;
        if self.q == 0.0 {
            return dense * inverse.square();
        }
        let log_odds = self.log_odds(snr);
        let get_upper = |value: T| value.to_interval().upper().to_f64();
        let (threshold, spread) = (get_upper(log_odds.threshold.abs()), get_upper(gain.recip()));
        let half_nats = f64::from(T::precision().max(16)).mul_add(LN_2, threshold) / 2.0;
        let (theta, bound) = (T::of(-half_nats).exp(), 1100.0 + 600.0 * (1.0 + threshold) * spread);
        let own_factor = (inverse.clone() - gain.clone() * 2.0) * &inverse * 2.0;
        let [mean] = log_odds.mean(bound, threshold + half_nats, |z_squared, odds| {
            let ([present, absent], ratio) = (chances(odds), inverse.clone() * z_squared);
            let drift = (ratio.clone() - 1.0) / 2.0;
            let bend = (absent.clone() * 2.0 - 1.0) * drift.square() - ratio + 0.5;
            [((drift * &inverse * 4.0 + bend * &gain) * &gain * absent + &own_factor) * present * z_squared * &theta]
        });
        let slack = theta.square() * 7.0 / gain;
        let mean = mean / theta;
        (mean.hull(&(mean.clone() - &slack)).hull(&(mean + slack)) * &self.q + dense) * inverse.square()
    }

    /// A lower and an upper bound on s · mmse(s) − p, for every s from `snr` on. Neither is attained.
    pub fn bound_excess_load(&self, snr: &T) -> [T; 2] {
        let power = snr.clone() + 1.0;
        let lower = -self.p.clone() / &power;
        if self.q == 0.0 {
            return [lower, T::of(0.0)];
        }
        let is_above = self.q.clone() * gain(snr).square() * &power > power.sqrt() * &self.q + &self.p;
        let law = LogOdds { gain: T::of(0.5), ..self.log_odds(snr) };
        let [missed] = law.mean(8.0, law.threshold.to_f64(), |z_squared, odds| {
            let [present, _] = chances(odds);
            [present * z_squared]
        });
        [if is_above { T::of(0.0) } else { lower }, missed * &self.q]
    }

    /// (p/2) ln(1 + s) + I(S; Y), with the information about the support in a form that does not cancel at low SNR.
    fn compute_information(&self, snr: &T) -> T {
        let (gaussian, half_gain, ln_p) = (snr.ln_1p() / 2.0, gain(snr) / 2.0, self.p.ln());
        if self.q == 0.0 {
            return gaussian;
        }
        let log_odds = self.log_odds(snr);
        let bound = 18.0 + log_odds.threshold.abs().to_interval().upper().to_f64();
        let smallness = (gaussian.ln() + &ln_p).to_f64();
        let [support] = log_odds.mean(bound, -smallness, |z_squared, _| {
            let ln_ratio = half_gain.clone() * z_squared - &gaussian;
            let excess = ln_ratio.exp_m1() * &self.p;
            [(excess.clone() + &self.p) * ln_ratio + excess.clone() * &ln_p - excess.ln_1p() * (excess + 1.0)]
        });
        gaussian * &self.p + support
    }

    /// The posterior log-odds that X ≠ 0, when X is in fact 0.
    fn log_odds(&self, snr: &T) -> LogOdds<T> {
        LogOdds { gain: gain(snr) / 2.0, threshold: (self.q.clone() / &self.p).ln() + snr.ln_1p() / 2.0 }
    }

    /// (1 − p) E f(Z², odds), to the working precision relative to the odds at Y = 0.
    fn off_support<const N: usize>(&self, snr: &T, bound: f64, f: impl Fn(&T, T) -> [T; N]) -> [T; N] {
        if self.q == 0.0 {
            return std::array::from_fn(|_| T::of(0.0));
        }
        let log_odds = self.log_odds(snr);
        log_odds.mean(bound, log_odds.threshold.to_f64(), f).map(|mean| mean * &self.q)
    }
}

/// Whether a ball encloses functions of `value` about as tightly as an interval does.
fn is_narrow(value: &impl Real) -> bool {
    let value = value.to_interval();
    value.width() < value * 1e-6
}

/// s/(1 + s).
fn gain<T: Real>(snr: &T) -> T {
    (snr.recip() + 1.0).recip()
}
