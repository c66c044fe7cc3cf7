//! The parameters at which claims about the asymptotic MMSE are checked.

use std::fmt;

use super::Model;
use super::curie_weiss::Source;
use super::replica::Replica;
use super::single_letter::{SingleLetter, Solution};
use crate::claim::{Point, Value};
use crate::error::Result;
use crate::estimators::{BernoulliGaussian, Measurements, SignalPrior};
use crate::numerics::special::from_decibels;
use crate::numerics::{Interval, Real, exact};
use crate::simulation::linear_model::{Instance, LinearModel};

/// The values of 10 log₁₀ β in Table I, with the relative errors printed beside them.
pub(super) const TABLE_1: [(f64, f64); 8] = [
    (0.0, 5.11e-3),
    (10.0, 8.09e-3),
    (15.0, 6.12e-3),
    (20.0, 6.51e-3),
    (25.0, 6.03e-3),
    (30.0, 4.65e-3),
    (35.0, 4.49e-3),
    (40.0, 4.59e-3),
];

/// An enclosure of the decimal that `value` is written as: a tenth for 0.1, and not the nearest binary fraction.
pub(super) fn decimal(value: f64) -> Interval {
    Interval::exact(exact(&value.to_string()))
}

/// The parameters of a [`Model`].
pub(super) const MODEL: &str = "for rate in (0, inf); for beta in (0, inf); for signal_variance in (0, inf)";
/// Every model and every m, with the value b of (9) in place of R. Then (9)–(17) are free of square roots.
pub(super) const MODEL_BY_ROOT: &str = "for m in (0, 1]; for b in (0, 1); for beta, signal_variance in (0, inf); \
    let snr = beta*signal_variance; let g = 1 + snr*m*b; let rate = (1/b - 1)*g/snr";
/// The arguments with which a statement passes the model to a formula.
pub(super) const MODEL_ARGUMENTS: &str = "rate, beta, signal_variance";
/// The parameter of an i.i.d. source.
pub(super) const IID_SOURCE: &str = "for p in (0, 1]";

/// The model at a point with the parameters of [`MODEL`]. An enclosure contains their exact values.
pub(super) fn read_model<T: Real>(point: &Point) -> Result<Model<T>> {
    Model::new(point.get("rate")?, point.get("beta")?, point.get("signal_variance")?)
}

/// An i.i.d. source, a rate and a noise level.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting {
    pub p: f64,
    pub rate: f64,
    /// 10 log₁₀ β.
    pub db: f64,
    pub variance: f64,
}

impl Setting {
    pub const fn new(p: f64, rate: f64, db: f64, variance: f64) -> Self {
        Self { p, rate, db, variance }
    }

    /// The parameters of [`IID_SOURCE`] and [`MODEL`], rounded to `f64`.
    pub fn read(point: &Point) -> Result<Self> {
        let [p, rate, variance] = point.get_all(["p", "rate", "signal_variance"])?;
        Ok(Self { p, rate, db: point.get_decibels("beta")?, variance })
    }

    /// The parameters of Fig. 2 and Table I, which state no σ².
    pub const fn of_figure(db: f64) -> Self {
        Self::new(0.1, 0.3, db, 1.0)
    }

    /// Names the parameters other than β, for a limit in β.
    pub fn without_noise(&self) -> String {
        let [p, rate, variance] = [self.p, self.rate, self.variance].map(Value::from);
        format!(r"$p = {p}$, $R = {rate}$, $\sigma^2 = {variance}$")
    }

    pub fn beta<T: Real>(&self) -> T {
        T::of(10.0).pow(&(T::of(self.db) / 10.0))
    }

    pub fn model<T: Real>(&self) -> Result<Model<T>> {
        Model::new(T::of(self.rate), self.beta(), T::of(self.variance))
    }

    pub fn replica<T: Real>(&self) -> Result<Replica<T>> {
        Replica::new(&self.model()?, &T::of(self.p))
    }

    pub fn mmse(&self) -> Result<f64> {
        self.replica()?.mmse()
    }

    /// The solution of (20) that (21) selects.
    pub fn printed(&self) -> Result<Solution<f64>> {
        SingleLetter::new(&self.model()?, &Source::iid(&self.p)?)?.selected()
    }

    /// The model with each parameter read as a [`decimal`].
    pub fn certified_model(&self) -> Result<Model<Interval>> {
        Model::new(decimal(self.rate), from_decibels(&decimal(self.db)), decimal(self.variance))
    }

    pub fn certified_replica(&self) -> Result<Replica<Interval>> {
        Replica::new(&self.certified_model()?, &decimal(self.p))
    }

    pub fn certified_system(&self) -> Result<SingleLetter<Interval>> {
        SingleLetter::new(&self.certified_model()?, &Source::iid(&decimal(self.p))?)
    }

    /// The setting of a matrix with n columns, as in [`Model::round_rate`].
    pub fn round_rate(&self, n: usize) -> Result<Self> {
        Ok(Self { rate: *self.model::<f64>()?.round_rate(n).rate(), ..*self })
    }

    pub fn sampler(&self, n: usize) -> Result<LinearModel> {
        LinearModel::new(n, self.round_rate(n)?.rate, self.beta(), self.variance)
    }

    pub fn problem<'a>(&self, instance: &'a Instance) -> Result<Measurements<'a>> {
        let prior = SignalPrior::BernoulliGaussian(BernoulliGaussian::new(self.p, self.variance)?);
        Measurements::new(&instance.matrix, &instance.measurements, &prior, self.beta::<f64>().recip())
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, {} dB", self.without_noise(), Value::from(self.db))
    }
}
