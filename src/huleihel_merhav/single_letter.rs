//! Theorem 1 as printed: the equations (20), their selection (21), and the formulas (25) and (C.71).
//!
//! **Neither formula is the MMSE.** For that, see [`replica`](super::replica).
//!
//! With an [`Interval`] the results are certified: each solution is enclosed, there is provably
//! no other, and (21) is compared between enclosures. That takes the source's m_a as given. The formulas cancel about
//! log₁₀ βσ² digits. An interval widens by that much, a `BigFloat` carries guard digits, and `f64` stops at 100 dB.

mod claims;
mod equations;
mod isolate;
mod search;
#[cfg(test)]
mod tests;

pub(super) use claims::chapter;

use super::Model;
use super::curie_weiss::Source;
use super::matched_filter::MatchedFilter;
use super::parameter_limits::{SNR_NAME, require_magnitude};
use crate::error::{Error, Result};
use crate::numerics::quadrature::chances;
use crate::numerics::roots::{monotone_image, too_close};
use crate::numerics::special::logistic;
use crate::numerics::{Dual, Interval, Real, derivative, with_precision};

/// The largest βσ² at which `f64` keeps enough digits.
const MAX_F64_SNR: f64 = 1e10;

/// The system (20) for a model and a source.
///
/// ```
/// use sparse_limits::huleihel_merhav::{Model, curie_weiss::Source, single_letter::SingleLetter};
///
/// let solution = SingleLetter::new(&Model::new(0.3, 10.0, 1.0)?, &Source::iid(&0.1)?)?.selected()?;
/// assert!((solution.magnetization - 0.097_154_183_632_551f64).abs() < 1e-13);
/// // (25) exceeds the prior variance, 0.1.
/// assert!((solution.theorem_formula - 0.183_141_356_346_24).abs() < 1e-13);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SingleLetter<T> {
    model: Model<T>,
    source: Source<T>,
    law: MatchedFilter<T>,
}

/// A solution of (20), with what Theorem 1 derives from it.
#[derive(Clone, Debug)]
pub struct Solution<T> {
    /// m°.
    pub magnetization: T,
    /// γ°.
    pub gamma: T,
    /// The value of (21), with f(0) = 0.
    pub exponent: T,
    /// ρ₁°, ρ₂° and ρ₃° of (22)–(24).
    pub rho: [T; 3],
    /// The right side of (25).
    pub theorem_formula: T,
    /// The right side of (C.71) and (C.72), which has P_y m° where (25) has P_y.
    pub appendix_formula: T,
}

impl<T: Real> SingleLetter<T> {
    /// The system, for R and βσ² between 10⁻³⁰ and 10³⁰.
    pub fn new(model: &Model<T>, source: &Source<T>) -> Result<Self> {
        require_magnitude("rate", model.rate(), 1e-30..=1e30)?;
        require_magnitude(SNR_NAME, &model.snr(), 1e-30..=1e30)?;
        Ok(Self {
            model: model.clone(),
            source: source.clone(),
            law: MatchedFilter::new(model, source.magnetization())?,
        })
    }

    /// Every solution, by increasing m°. Intervals miss none. Other arithmetics can miss two whose log-odds are within
    /// about 0.15 + |log-odds|/16.
    ///
    /// ```
    /// use sparse_limits::huleihel_merhav::{Model, curie_weiss::Source, single_letter::SingleLetter};
    ///
    /// let system = SingleLetter::new(&Model::new(0.3, 10.0, 1.0)?, &Source::iid(&0.1)?)?;
    /// let largest = system.solutions()?.iter().map(|solution| solution.exponent).reduce(f64::max);
    /// assert_eq!(largest, Some(system.selected()?.exponent));
    /// # Ok::<(), sparse_limits::Error>(())
    /// ```
    pub fn solutions(&self) -> Result<Vec<Solution<T>>> {
        let (snr, bits) = (self.model.snr().to_f64(), T::precision());
        let guard_bits = 32 + (2.0 * snr.ln_1p()) as u32;
        if T::ENCLOSES {
            let enclose = |(estimate, bracket): (Point<f64>, Interval)| {
                let point = self.polish(&estimate)?;
                let inside = bracket.contains(&point.log_odds.to_interval());
                inside.then(|| self.solution(point)).ok_or_else(too_close)
            };
            let isolated = with_precision(64 + guard_bits, || self.convert::<Interval>()?.isolate())?;
            return isolated.into_iter().map(enclose).collect();
        }
        with_precision(bits + guard_bits, || {
            let fixed_precision = T::precision() == bits;
            if fixed_precision {
                require_magnitude("in f64, beta × signal-variance", &snr, 1e-30..=MAX_F64_SNR)?;
            }
            let solve = |estimate: &Point<f64>| {
                Ok(self.solution(if fixed_precision { estimate.lift() } else { self.polish(estimate)? }))
            };
            self.convert::<f64>()?.search()?.iter().map(solve).collect()
        })
    }

    /// The solution with the largest value of (21). This fails where the arithmetic cannot tell which that is.
    pub fn selected(&self) -> Result<Solution<T>> {
        best(&self.solutions()?)
    }

    fn convert<U: Real>(&self) -> Result<SingleLetter<U>> {
        SingleLetter::new(&self.model.convert(), &self.source.convert())
    }

    /// t(m) of (14).
    fn t(&self, m: &T) -> T {
        self.source.f(m) + self.model.t_without_prior(m, self.source.magnetization())
    }

    /// t′(m).
    pub(super) fn t_slope(&self, m: &T) -> T {
        let m_a = Dual::constant(self.source.magnetization().clone());
        self.source.field(m) + derivative(|m| self.model.dual().t_without_prior(m, &m_a), m)
    }

    fn solution(&self, point: Point<T>) -> Solution<T> {
        let tilt = self.tilt(&point);
        // |ln(1 + eᵘ)| ≤ 3 + |u|, so this scale brings it within the bound of the other integrands.
        let scale = self.largest_gain(&tilt.l) + tilt.gamma.abs() + 1.0;
        let [rho1, rho2, rho3, free_energy] = self.expect(&tilt, [1, 0, 1, 0], |law, z_squared, odds| {
            let u = || law.gain.clone() * z_squared - &law.threshold;
            let softplus = if odds < 1.0 { odds.ln_1p() } else { odds.recip().ln_1p() + u() };
            let [k, _] = chances(odds);
            [k.clone() * z_squared, k.square(), k.square() * z_squared, softplus / &scale]
        });
        let (m, rho, free_energy) = (point.magnetization(), [rho1, rho2, rho3], free_energy * scale);
        let output_power = self.model.output_power(self.source.magnetization());
        Solution {
            // u/2 + ln 2 cosh(u/2) = ln(1 + eᵘ).
            exponent: self.t(&m) + point.gamma.clone() * &m + free_energy,
            theorem_formula: evaluate_formula(&self.model, &m, &rho, output_power.clone()),
            appendix_formula: evaluate_formula(&self.model, &m, &rho, output_power * &m),
            magnetization: m,
            gamma: point.gamma,
            rho,
        }
    }
}

/// (25), with `power` for its P_y.
fn evaluate_formula<T: Real>(model: &Model<T>, m: &T, [rho1, rho2, rho3]: &[T; 3], power: T) -> T {
    let (beta, variance) = (model.beta(), model.signal_variance());
    let (b, g, alone, paired) = (model.b(m), model.g(m), model.alpha(m, m), model.alpha(m, rho2));
    let cross = (power - rho1) * (alone.clone() * m - paired.clone() * rho2);
    model.known_support(m)
        + b * 2.0 * (beta.clone() / &g).powi(3) * variance * cross
        + (beta.clone() / g).square() * (alone * rho1 - paired * rho3)
}

/// The solution whose (21) is certainly above that of every other.
fn best<T: Real>(solutions: &[Solution<T>]) -> Result<Solution<T>> {
    let beaten = |one: &Solution<T>| solutions.iter().filter(|other| other.exponent < one.exponent).count();
    let best = solutions.iter().find(|solution| beaten(solution) + 1 == solutions.len());
    best.cloned().ok_or_else(|| Error::not_converged("two solutions of (20) tie in (21)"))
}

/// A candidate (m, γ). Log-odds keep the digits of an m near 0 or 1.
#[derive(Clone, Debug)]
struct Point<T> {
    log_odds: T,
    gamma: T,
}

impl<T: Real> Point<T> {
    fn magnetization(&self) -> T {
        monotone_image(&self.log_odds, logistic)
    }
}

impl Point<f64> {
    fn lift<T: Real>(&self) -> Point<T> {
        Point { log_odds: T::of(self.log_odds), gamma: T::of(self.gamma) }
    }
}
