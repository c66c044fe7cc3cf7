//! Dependent supports, with the law P(s) ∝ exp(n f(|s|/n)) of Huleihel and Merhav's (3).

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use super::phases::{Exponent, Maximum, OPTION};
use crate::error::{Error, Result};
use crate::numerics::{Interval, Rational, Real, with_precision};
use crate::prior::SupportPrior;
use crate::prover::smooth_function::SmoothFunction;

/// A smooth f(m), typed as an expression, with its *phases*: the maximizers of h₂ + f.
///
/// As n → ∞ the support looks like an independent one with p at one of the phases, so each limit is a weighted sum of those
/// of [`Replica`](super::Replica).
///
/// ```
/// use sparse_limits::theory::SupportExponent;
///
/// let phases = "-3*m + 3*m^2".parse::<SupportExponent>()?.list_phases()?;
/// assert_eq!(phases[0].magnetization.to_decimal(10).unwrap(), "0.07072018168");
/// assert_eq!(phases[1].weight.as_ref().unwrap().to_decimal(3).unwrap(), "0.500");
/// assert!("ln(m - 1/2)".parse::<SupportExponent>().is_err());
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone)]
pub struct SupportExponent {
    text: String,
    exponent: Arc<Exponent>,
    maxima: Vec<Maximum>,
    is_tied: bool,
}

/// A maximizer of h₂ + f, or a candidate that could not be told from one.
#[derive(Clone, Debug)]
pub struct Phase {
    /// m, the share of the entries that are non-zero.
    pub magnetization: Interval,
    /// The same, if it is proved to be a fraction.
    pub exact_magnetization: Option<Rational>,
    /// Its limiting probability, or `None` if the candidates are neither proved to tie nor told apart at 2048 bits.
    pub weight: Option<Interval>,
}

impl SupportExponent {
    /// The phases in increasing order, at the working precision. There is at least one.
    pub fn list_phases(&self) -> Result<Vec<Phase>> {
        let magnetizations: Vec<Interval> =
            self.maxima.iter().map(|maximum| self.exponent.locate(maximum)).try_collect()?;
        let get_mass = |m| match magnetizations.len() {
            1 => Interval::of(1.0),
            _ => self.exponent.compute_stiffness(m).sqrt().recip(),
        };
        let total: Interval = magnetizations.iter().map(get_mass).sum();
        let describe = |(m, maximum): (_, &Maximum)| Phase {
            weight: self.is_tied.then(|| get_mass(m) / &total),
            magnetization: Interval::clone(m),
            exact_magnetization: maximum.exact.clone(),
        };
        Ok(magnetizations.iter().zip(&self.maxima).map(describe).collect())
    }

    /// The law at finite n, for which f must also have finite limits at m = 0 and m = 1.
    pub fn to_support_prior(&self) -> Result<SupportPrior> {
        let evaluate = |exponent: &Exponent, m: f64| {
            let enclose = |m: &Interval| exponent.0.enclose(0, m);
            let value = with_precision(64, || enclose(&Interval::of(m)));
            if value.width() < 1e-12 || (0.0 < m && m < 1.0) {
                return value.to_f64();
            }
            // A form such as m ln m has a value only as a limit.
            with_precision(2200, || {
                let [near, nearer] = [1000, 2000].map(|bits| enclose(&(Interval::of(0.5).powi(bits) - m).abs()));
                if (near - &nearer).abs() < 1e-12 { nearer.to_f64() } else { f64::NAN }
            })
        };
        if let Some(end) = [0.0, 1.0].into_iter().find(|&end| !evaluate(&self.exponent, end).is_finite()) {
            return Err(Error::invalid(OPTION, format!("must have a finite limit at m = {end} to be simulated")));
        }
        let (exponent, phases) = (self.exponent.clone(), self.list_phases()?);
        let phases = phases.iter().map(|phase| phase.magnetization.to_f64()).collect();
        Ok(SupportPrior::with_phases(move |m| evaluate(&exponent, m), phases))
    }
}

/// Reads an expression in `m`, in the language of `docs/check.md`, and finds its phases.
impl FromStr for SupportExponent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let exponent = Exponent(SmoothFunction::parse(text, "m").map_err(|cause| Error::invalid(OPTION, cause))?);
        let maxima = with_precision(128, || exponent.find_maximizers())?;
        let is_tied = exponent.are_tied(&maxima);
        Ok(Self { text: text.into(), exponent: Arc::new(exponent), maxima, is_tied })
    }
}

/// Writes the expression as it was typed.
impl fmt::Display for SupportExponent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text)
    }
}

impl fmt::Debug for SupportExponent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("SupportExponent").field(&self.text).finish()
    }
}

impl PartialEq for SupportExponent {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}
