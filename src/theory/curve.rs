//! The replica equation, solved for the rate.

use std::cell::RefCell;

use super::Ensemble;
use crate::error::Result;
use crate::numerics::limits::require_moderate;
use crate::numerics::roots::{midpoint, newton_root};
use crate::numerics::{Dual, Interval, Real, with_precision};
use crate::prior::ScalarChannel;

/// The precision at which solutions are compared, and at which an alphabet's integrals run in `f64`.
pub(super) const ROUGH_BITS: u32 = 40;
/// Up to this precision, an estimate in `f64` and a slope of [`ROUGH_BITS`] give a root in one step.
const MAX_SINGLE_STEP_BITS: u32 = 88;

/// R(s): the rate at which s solves the replica equation. All variances are in units of the channel's scale.
#[derive(Clone, Debug)]
pub(super) struct RateCurve<T, E> {
    pub channel: ScalarChannel<T>,
    pub ensemble: E,
    /// 1/β, which may be 0.
    pub noise: T,
}

/// A solution s of R(s) = rate.
#[derive(Clone, Debug)]
pub(super) struct Root<T> {
    pub snr: T,
    /// s · mmse(s).
    pub load: T,
}

impl<T: Real, E: Ensemble> RateCurve<T, E> {
    pub fn new(channel: ScalarChannel<T>, ensemble: E, beta: &T) -> Result<Self> {
        if *beta == f64::INFINITY {
            return Ok(Self { channel, ensemble, noise: T::of(0.0) });
        }
        let snr = beta.clone() * channel.get_scale();
        require_moderate("beta", &snr)?;
        Ok(Self { channel, ensemble, noise: snr.recip() })
    }

    /// The same curve in another arithmetic.
    pub fn convert<U: Real>(&self) -> RateCurve<U, E> {
        let noise = U::from_interval(&self.noise.to_interval());
        RateCurve { channel: self.channel.convert(), ensemble: self.ensemble.clone(), noise }
    }

    pub fn is_noiseless(&self) -> bool {
        self.noise == 0.0
    }

    pub fn compute_rate(&self, snr: &T) -> T {
        self.ensemble.solve_for_rate(&self.channel.compute_load(snr), &(self.noise.clone() * snr))
    }

    pub fn compute_slope(&self, snr: &T) -> T {
        self.ensemble.solve_for_rate(&self.channel.differentiate_load(snr), &self.get_noise_load(snr)).slope
    }

    pub fn compute_curvature(&self, snr: &T) -> T {
        let load = self.channel.differentiate_load(snr);
        let slope = Dual { value: load.slope.clone(), slope: self.channel.compute_curvature(snr) };
        let noise_load = Dual { value: self.get_noise_load(snr), slope: Dual::constant(self.noise.clone()) };
        self.ensemble.solve_for_rate(&Dual { value: load, slope }, &noise_load).slope.slope
    }

    fn get_noise_load(&self, snr: &T) -> Dual<T> {
        Dual { value: self.noise.clone() * snr, slope: self.noise.clone() }
    }

    /// The potential at a solution. Without noise it is infinite, and this is the part that differs between solutions.
    pub fn compute_potential(&self, rate: &T, Root { snr, load }: &Root<T>) -> T {
        let integral = match self.is_noiseless() {
            true => -snr.ln() * rate,
            false => self.ensemble.integrate_transform(rate, load, &(self.noise.clone() * snr)),
        };
        self.channel.compute_information(snr) + integral / 2.0
    }

    pub fn evaluate_at(&self, snr: T) -> Root<T> {
        Root { load: self.channel.compute_load(&snr), snr }
    }

    /// The solution of R(s) = `rate` near `estimate`, to the working precision.
    pub fn solve_near(&self, rate: &T, estimate: f64) -> Result<Root<T>> {
        let bits = T::precision();
        let solve_in_one_step = || match bits {
            ..=MAX_SINGLE_STEP_BITS => self.solve_with_slope_bits(rate, estimate, Some(ROUGH_BITS)).ok(),
            _ => self.refine_half_precision(rate, estimate).ok(),
        };
        // Where two solutions nearly merge, a rough slope loses its digits.
        let is_accurate = |root: &Root<T>| {
            let snr = root.snr.to_interval();
            snr.width() / snr < Interval::epsilon() * 2f64.powi(24)
        };
        match T::ENCLOSES.then(solve_in_one_step).flatten().filter(is_accurate) {
            Some(root) => Ok(root),
            None => self.solve_with_slope_bits(rate, estimate, None),
        }
    }

    /// One interval Newton step from an enclosure of half the precision, which needs the slope to that half only.
    fn refine_half_precision(&self, rate: &T, estimate: f64) -> Result<Root<T>> {
        let half_bits = T::precision() / 2 + 16;
        let region = with_precision(half_bits, || self.solve_near(rate, estimate))?.snr;
        let load = with_precision(half_bits, || self.channel.differentiate_load(&region));
        let slope = self.ensemble.solve_for_rate(&load, &self.get_noise_load(&region)).slope;
        let centre = self.evaluate_at(midpoint(&region));
        let step = self.compute_excess(rate, &centre) / slope;
        Ok(Root { load: centre.load - load.slope * &step, snr: centre.snr - step })
    }

    fn compute_excess(&self, rate: &T, Root { snr, load }: &Root<T>) -> T {
        self.ensemble.solve_for_rate(load, &(self.noise.clone() * snr)) - rate
    }

    /// The load comes from Newton's last residual, by the mean value theorem, which saves an integral at full precision.
    fn solve_with_slope_bits(&self, rate: &T, estimate: f64, slope_bits: Option<u32>) -> Result<Root<T>> {
        let last_root = RefCell::new(None);
        let compute_excess = |snr: &T| {
            let root = self.evaluate_at(snr.clone());
            let excess = self.compute_excess(rate, &root);
            last_root.replace(Some(root));
            Ok(excess)
        };
        let last_slope = RefCell::new(T::of(0.0));
        let compute_slope = |snr: &T| {
            let load = with_precision(slope_bits.unwrap_or(T::precision()), || self.channel.differentiate_load(snr));
            let slope = self.ensemble.solve_for_rate(&load, &self.get_noise_load(snr)).slope;
            last_slope.replace(load.slope);
            Ok(slope)
        };
        // With intervals, the last slope is taken over a box that holds both the last point and the solution.
        let snr = newton_root(compute_excess, compute_slope, estimate)?;
        let last = last_root.into_inner().expect("Newton's method evaluates the residual");
        Ok(Root { load: (snr.clone() - last.snr) * last_slope.into_inner() + last.load, snr })
    }
}
