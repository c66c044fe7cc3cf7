//! One entry of a signal in Gaussian noise: its MMSE and its mutual information, in any arithmetic.

mod discrete;
mod gaussian;
mod quadrature;
mod segment;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::Alphabet;
use crate::error::{Limit, Result, require_positive};
use crate::numerics::limits::{require_limits, require_moderate};
use crate::numerics::{Dual, Interval, Real, Scaled};
use discrete::DiscreteChannel;
use gaussian::GaussianChannel;

/// The channel Y = √s X + Z, where X is 0 with probability 1 − p, and otherwise Gaussian or uniform on an alphabet.
///
/// For a noise variance τ, take s = 1/τ. With intervals, the results enclose the errors of the quadrature too.
///
/// ```
/// use sparse_limits::numerics::{Interval, Real};
/// use sparse_limits::prior::ScalarChannel;
///
/// let mmse = ScalarChannel::new(&Interval::exact((1, 10)))?.mmse(&Interval::of(10.0))?;
/// assert_eq!(mmse.to_decimal(25).unwrap(), "0.02067243642137422226925909");
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ScalarChannel<T> {
    /// The law of X in units of its scale, in which E(X − EX)⁴ ≤ 3 Var X.
    law: Law<T>,
    /// The square of that scale: σ², or the square of the distance between the outermost values.
    scale: T,
    /// If the observer is told whether X is 0, this is p, and `law` is that of a non-zero entry.
    revealed: Option<T>,
}

#[derive(Clone, Debug)]
enum Law<T> {
    Gaussian(GaussianChannel<T>),
    Discrete(Arc<DiscreteChannel>),
}

/// A function of s. Only `LoadAndSlope` has a second value.
#[derive(Clone, Copy)]
enum Quantity {
    Load,
    LoadAndSlope,
    Curvature,
    Information,
}

fn require_probability<T: Real>(p: &T) -> Result<()> {
    require_limits("p", p, &[Limit::Above(0.0), Limit::AtMost(1.0)])?;
    require_moderate("p", p)
}

impl<T: Real> ScalarChannel<T> {
    /// The channel in which X is standard normal with probability p, for 10⁻¹⁰⁰ ≤ p ≤ 1.
    pub fn new(p: &T) -> Result<Self> {
        Self::with_variance(p, &T::of(1.0))
    }

    /// The channel in which X is N(0, `variance`) with probability p.
    pub fn with_variance(p: &T, variance: &T) -> Result<Self> {
        require_probability(p)?;
        require_positive("signal-variance", variance)?;
        let law = Law::Gaussian(GaussianChannel { p: p.clone(), q: T::of(1.0) - p });
        Ok(Self { law, scale: variance.clone(), revealed: None })
    }

    /// The channel in which X is uniform on `alphabet` with probability p.
    ///
    /// It is computed in intervals whatever `T` is, so it takes `f64`, `BigFloat` or `Interval`, and no `Dual`.
    ///
    /// # Errors
    /// If the alphabet has more than 256 points, or two values of X are closer than 10⁻³⁰ of their whole range.
    pub fn with_alphabet(p: &T, alphabet: &Alphabet) -> Result<Self> {
        require_probability(p)?;
        let (channel, scale) = DiscreteChannel::new(&p.to_interval(), alphabet)?;
        Ok(Self { law: Law::Discrete(Arc::new(channel)), scale: T::exact(scale), revealed: None })
    }

    /// The channel whose input is that of `self` with probability p, and otherwise an entry that is known to be 0.
    pub fn with_known_support(self, p: &T) -> Result<Self> {
        require_probability(p)?;
        Ok(Self { revealed: Some(self.weigh(p.clone())), ..self })
    }

    /// E(X − E[X | Y])² at the signal-to-noise ratio s, between 10⁻¹⁰⁰ and 10¹⁰⁰.
    pub fn mmse(&self, snr: &T) -> Result<T> {
        let snr = self.normalize_snr(snr)?;
        Ok(self.compute_load(&snr) / snr * &self.scale)
    }

    /// I(X; Y) in nats, for the same ratios.
    ///
    /// ```
    /// use sparse_limits::prior::ScalarChannel;
    ///
    /// // A Gaussian input gives ½ ln(1 + s).
    /// assert!((ScalarChannel::new(&1.0)?.mutual_information(&3.0)? - 2f64.ln()).abs() < 1e-15);
    /// # Ok::<(), sparse_limits::Error>(())
    /// ```
    pub fn mutual_information(&self, snr: &T) -> Result<T> {
        Ok(self.compute_information(&self.normalize_snr(snr)?))
    }

    /// The square of the unit of X: σ², or the square of the distance between its outermost values.
    pub fn get_scale(&self) -> &T {
        &self.scale
    }

    fn normalize_snr(&self, snr: &T) -> Result<T> {
        let snr = snr.clone() * &self.scale;
        require_moderate("the signal-to-noise ratio", &snr).map(|()| snr)
    }

    fn weigh(&self, value: T) -> T {
        match &self.revealed {
            Some(p) => value * p,
            None => value,
        }
    }

    fn dispatch(
        &self,
        gaussian: impl FnOnce(&GaussianChannel<T>) -> T,
        discrete: impl FnOnce(&DiscreteChannel) -> Interval,
    ) -> T {
        self.weigh(match &self.law {
            Law::Gaussian(channel) => gaussian(channel),
            Law::Discrete(channel) => T::from_interval(&discrete(channel)),
        })
    }
}

/// What the solver needs, in units of the scale. The *load* is s · mmse(s), which lies in [0, 1).
impl<T: Real> ScalarChannel<T> {
    /// The load increases up to this s, by the bound on the fourth moment.
    pub(crate) const RISING_SNR: f64 = 0.125;

    /// The same channel in another arithmetic.
    pub(crate) fn convert<U: Real>(&self) -> ScalarChannel<U> {
        let convert = |value: &T| U::from_interval(&value.to_interval());
        let law = match &self.law {
            Law::Gaussian(channel) => Law::Gaussian(channel.convert()),
            Law::Discrete(channel) => Law::Discrete(channel.clone()),
        };
        ScalarChannel { law, scale: convert(&self.scale), revealed: self.revealed.as_ref().map(convert) }
    }

    /// E X².
    pub(crate) fn get_power(&self) -> T {
        self.dispatch(|channel| channel.p.clone(), |channel| channel.power.clone())
    }

    /// The MMSE at s = 0.
    pub(crate) fn get_variance(&self) -> T {
        self.dispatch(|channel| channel.p.clone(), |channel| channel.variance.clone())
    }

    /// The information dimension, which is the limit of the load as s → ∞.
    pub(crate) fn get_dimension(&self) -> T {
        self.dispatch(|channel| channel.p.clone(), |_| Interval::of(0.0))
    }

    /// The limit of the mutual information as s → ∞.
    pub(crate) fn get_entropy(&self) -> T {
        self.dispatch(|_| T::of(f64::INFINITY), |channel| channel.entropy.clone())
    }

    /// The limit of −ln mmse(s)/s.
    pub(crate) fn get_decay_rate(&self) -> f64 {
        if let Law::Discrete(channel) = &self.law { channel.decay_rate.to_f64() } else { 0.0 }
    }

    /// The widest range of ln s on which the slope of the load decides more than halving the range does, for its cost.
    pub(crate) fn get_max_slope_width(&self) -> f64 {
        if let Law::Discrete(_) = self.law { 0.04 } else { f64::INFINITY }
    }

    pub(crate) fn compute_load(&self, snr: &T) -> T {
        self.compute(Quantity::Load, snr).value
    }

    /// The load with its derivative.
    pub(crate) fn differentiate_load(&self, snr: &T) -> Dual<T> {
        self.compute(Quantity::LoadAndSlope, snr)
    }

    /// The second derivative of the load.
    pub(crate) fn compute_curvature(&self, snr: &T) -> T {
        self.compute(Quantity::Curvature, snr).value
    }

    pub(crate) fn compute_information(&self, snr: &T) -> T {
        self.compute(Quantity::Information, snr).value
    }

    fn compute(&self, quantity: Quantity, snr: &T) -> Dual<T> {
        let values = match &self.law {
            Law::Gaussian(channel) => channel.compute(quantity, snr),
            Law::Discrete(channel) => {
                channel.compute(quantity, &snr.to_interval(), T::precision()).each_ref().map(T::from_interval)
            }
        };
        let [value, slope] = values.map(|value| self.weigh(value));
        Dual { value, slope }
    }
}

impl ScalarChannel<f64> {
    /// The turning points of the load plus `noise` · s, where the shape of the load is known without a search.
    pub(crate) fn estimate_turning_points(&self, noise: f64) -> Option<Result<Vec<f64>>> {
        let Law::Gaussian(channel) = &self.law else { return None };
        Some(channel.estimate_turning_points(noise / self.weigh(1.0)))
    }
}

impl ScalarChannel<Interval> {
    /// A lower and an upper bound on the load less the dimension, for every s from `snr` on. They tend to 0.
    pub(crate) fn bound_excess_load(&self, snr: &Interval) -> [Interval; 2] {
        let bounds = match &self.law {
            Law::Gaussian(channel) => channel.bound_excess_load(snr),
            Law::Discrete(channel) => [Interval::of(0.0), channel.bound_load(snr)],
        };
        bounds.map(|bound| self.weigh(bound))
    }

    /// The MMSE, which may be far below the range of an [`Interval`].
    pub(crate) fn enclose_mmse(&self, snr: &Interval) -> Scaled {
        match &self.law {
            Law::Gaussian(_) => (self.compute_load(snr) / snr).into(),
            Law::Discrete(channel) => &channel.enclose_mmse(snr) * &Scaled::from(self.weigh(Interval::of(1.0))),
        }
    }
}
