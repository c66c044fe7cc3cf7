//! The law (3) of the support in Huleihel and Merhav's model, `P(s) = C_n exp(n f(m_s))`.

use std::{fmt, sync::Arc};

use itertools::Itertools;
use rand::RngExt;
use rand::seq::index;

use crate::error::{Error, Limit, Result, require};
use crate::numerics::random::Stream;
use crate::numerics::special::ln_sum_exp;

/// The largest dimension of a [`SupportLaw`], whose tables then take 512 MiB.
const MAX_DIMENSION: usize = 1 << 25;

/// A law on supports `s ∈ {0, 1}ⁿ` that depends only on the magnetization `m = |s|/n`, for every `n`.
///
/// ```
/// use sparse_limits::estimators::SupportPrior;
///
/// // With a = −b/2 and b > 4, a sparse and a dense phase coexist.
/// let prior = SupportPrior::quadratic(-3.0, 6.0)?;
/// let [sparse, dense] = prior.phases() else { unreachable!() };
/// assert!((sparse - 0.0707202).abs() < 1e-7 && (sparse + dense - 1.0).abs() < 1e-9);
/// assert!(prior.magnetization().is_err());
///
/// assert_eq!(SupportPrior::iid(0.1)?.magnetization()?, 0.1);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone)]
pub struct SupportPrior {
    f: Arc<dyn Fn(f64) -> f64 + Send + Sync>,
    phases: Vec<f64>,
}

impl SupportPrior {
    /// The law for a function `f` that is finite and continuous on `[0, 1]`.
    ///
    /// The maximizers of `h₂ + f` are located on a grid of 4096 cells, so a narrower peak can be missed.
    ///
    /// ```
    /// use sparse_limits::estimators::SupportPrior;
    ///
    /// // A constant f makes all 2ⁿ supports equally likely.
    /// let prior = SupportPrior::new(|_| 1.0)?;
    /// assert!((prior.magnetization()? - 0.5).abs() < 1e-12);
    /// assert!((prior.exponent(0.5) - prior.f(0.5) - 2f64.ln()).abs() < 1e-15);
    /// # Ok::<(), sparse_limits::Error>(())
    /// ```
    pub fn new(f: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Result<Self> {
        if let Some(m) = grid().find(|&m| !f(m).is_finite()) {
            return Err(Error::invalid("f", format!("must be finite on [0, 1], but f({m}) = {}", f(m))));
        }
        Ok(Self { phases: maximizers(&f), f: Arc::new(f) })
    }

    /// The law for a function whose `phases` are known.
    pub(crate) fn with_phases(f: impl Fn(f64) -> f64 + Send + Sync + 'static, phases: Vec<f64>) -> Self {
        Self { f: Arc::new(f), phases }
    }

    /// Independent components, each non-zero with probability `p`: `f(m) = m ln p + (1 − m) ln(1 − p)`.
    pub fn iid(p: f64) -> Result<Self> {
        Limit::AtLeast(0.0).check("p", p)?;
        Limit::AtMost(1.0).check("p", p)?;
        let f = move |m: f64| times(m, p.ln()) + times(1.0 - m, (-p).ln_1p());
        Ok(Self { f: Arc::new(f), phases: vec![p] })
    }

    /// The Curie–Weiss law, `f(m) = a m + b m²/2`.
    pub fn quadratic(a: f64, b: f64) -> Result<Self> {
        Self::new(move |m| a * m + b * m * m / 2.0)
    }

    /// The function `f` of (3).
    pub fn f(&self, m: f64) -> f64 {
        (self.f)(m)
    }

    /// `h₂(m) + f(m)`: the growth rate of the total weight of the supports with magnetization `m`.
    pub fn exponent(&self, m: f64) -> f64 {
        entropy(m) + self.f(m)
    }

    /// Every maximizer of [`exponent`](Self::exponent), in increasing order. There is at least one.
    pub fn phases(&self) -> &[f64] {
        &self.phases
    }

    /// The a-priori magnetization `m_a` of (4), or an error where several phases coexist.
    pub fn magnetization(&self) -> Result<f64> {
        match self.phases[..] {
            [only] => Ok(only),
            _ => Err(Error::invalid("f", format!("has no unique m_a: the phases {:?} coexist", self.phases))),
        }
    }

    /// The law in dimension `n`, from 1 to 2²⁵.
    pub fn law(&self, n: usize) -> Result<SupportLaw> {
        Limit::AtLeast(1.0).check("n", n as f64)?;
        Limit::AtMost(MAX_DIMENSION as f64).check("n", n as f64)?;
        let weights: Vec<f64> = (0..=n).map(|size| n as f64 * self.f(size as f64 / n as f64)).collect();
        let ln_factorial = |j: usize| libm::lgamma(j as f64 + 1.0);
        let ln_count = |size: usize| ln_factorial(n) - ln_factorial(size) - ln_factorial(n - size);
        let totals: Vec<f64> = (0..=n).map(|size| ln_count(size) + weights[size]).collect();
        let ln_normalizer = -ln_sum_exp(totals.iter().copied());
        require(ln_normalizer.is_finite(), "f", format!("does not give a law in dimension {n}"))?;
        let normalize = |logs: Vec<f64>| logs.into_iter().map(|log| log + ln_normalizer).collect();
        Ok(SupportLaw { ln_support: normalize(weights), ln_size: normalize(totals), ln_normalizer })
    }
}

impl fmt::Debug for SupportPrior {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SupportPrior").field("phases", &self.phases).finish_non_exhaustive()
    }
}

/// A [`SupportPrior`] in one dimension `n`.
///
/// ```
/// use sparse_limits::estimators::SupportPrior;
/// use sparse_limits::numerics::random::stream;
///
/// let law = SupportPrior::iid(0.25)?.law(2)?;
/// assert!(law.ln_normalizer().abs() < 1e-14);
/// assert!((law.ln_support_probabilities()[1].exp() - 3.0 / 16.0).abs() < 1e-14);
/// assert!((law.ln_size_probabilities()[1].exp() - 6.0 / 16.0).abs() < 1e-14);
/// assert!((law.expect(|m| m) - 0.25).abs() < 1e-14);
/// assert_eq!(SupportPrior::iid(1.0)?.law(3)?.sample(&mut stream(0, 0)), [0, 1, 2]);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SupportLaw {
    ln_support: Vec<f64>,
    ln_size: Vec<f64>,
    ln_normalizer: f64,
}

impl SupportLaw {
    /// `ln C_n`.
    pub fn ln_normalizer(&self) -> f64 {
        self.ln_normalizer
    }

    /// `ln P(s)` of one support of each size `0, …, n`.
    pub fn ln_support_probabilities(&self) -> &[f64] {
        &self.ln_support
    }

    /// `ln P(|S| = j)` for `j = 0, …, n`.
    pub fn ln_size_probabilities(&self) -> &[f64] {
        &self.ln_size
    }

    /// E g(m_S), for the magnetization m_S of a random support.
    pub fn expect(&self, g: impl Fn(f64) -> f64) -> f64 {
        let n = (self.ln_size.len() - 1) as f64;
        self.ln_size.iter().enumerate().map(|(size, ln)| ln.exp() * g(size as f64 / n)).sum()
    }

    /// Draws a support, as increasing indices.
    pub fn sample(&self, stream: &mut Stream) -> Vec<usize> {
        let mut mass: f64 = stream.random();
        let reaches = |ln_probability: &f64| {
            mass -= ln_probability.exp();
            mass < 0.0
        };
        // Rounding can leave a sliver of mass, which goes to the likeliest size.
        let likeliest = || self.ln_size.iter().copied().position_max_by(f64::total_cmp).unwrap_or(0);
        self.sample_of_size(self.ln_size.iter().position(reaches).unwrap_or_else(likeliest), stream)
    }

    pub(crate) fn sample_of_size(&self, size: usize, stream: &mut Stream) -> Vec<usize> {
        let mut support = index::sample(stream, self.ln_size.len() - 1, size).into_vec();
        support.sort_unstable();
        support
    }
}

/// `weight × log`, with `0 × ∞ = 0`.
fn times(weight: f64, log: f64) -> f64 {
    if weight == 0.0 { 0.0 } else { weight * log }
}

fn entropy(m: f64) -> f64 {
    -times(m, m.ln()) - times(1.0 - m, (-m).ln_1p())
}

fn grid() -> impl Iterator<Item = f64> {
    const CELLS: u32 = 4096;
    (0..=CELLS).map(|cell| f64::from(cell) / f64::from(CELLS))
}

/// The global maximizers of `h₂ + f`. Its slope is `+∞` at 0 and `−∞` at 1, so some cell holds a local maximum.
fn maximizers(f: &impl Fn(f64) -> f64) -> Vec<f64> {
    const STEP: f64 = 1e-5;
    const TIE: f64 = 1e-13;
    let rises = |m: f64| {
        let centre = m.clamp(STEP, 1.0 - STEP);
        let (left, middle, right) = (f(centre - STEP), f(centre), f(centre + STEP));
        let slope = (right - left) / (2.0 * STEP) + (m - centre) * (right - 2.0 * middle + left) / STEP.powi(2);
        slope > (m / (1.0 - m)).ln()
    };
    let summit = |(mut low, mut high): (f64, f64)| loop {
        let middle = low.midpoint(high);
        if middle <= low || middle >= high {
            return middle;
        }
        *(if rises(middle) { &mut low } else { &mut high }) = middle;
    };
    let cells = grid().tuple_windows().filter(|&(low, high)| (low == 0.0 || rises(low)) && !rises(high));
    let peaks: Vec<(f64, f64)> = cells.map(summit).map(|m| (m, entropy(m) + f(m))).collect();
    let top = peaks.iter().map(|peak| peak.1).fold(f64::NEG_INFINITY, f64::max);
    let scale = grid().map(|m| f(m).abs()).fold(1.0, f64::max);
    peaks.into_iter().filter(|peak| peak.1 >= top - TIE * scale).map(|peak| peak.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::random::stream;
    use crate::numerics::special::logistic;
    use crate::numerics::statistics::Proportion;

    #[test]
    fn a_linear_f_has_the_magnetization_of_its_iid_law() {
        for a in [-30.0, -13.8, -2.2, 0.0, 5.0] {
            let m_a = SupportPrior::quadratic(a, 0.0).unwrap().magnetization().unwrap();
            assert!((m_a / logistic(&a) - 1.0).abs() < 1e-8, "a = {a}: {m_a}");
        }
    }

    #[test]
    fn the_magnetization_jumps_at_coexistence() {
        let phases = |a| SupportPrior::quadratic(a, 6.0).unwrap().phases().to_vec();
        std::assert_matches!(phases(-3.0 - 1e-9)[..], [m] if m < 0.08);
        std::assert_matches!(phases(-3.0 + 1e-9)[..], [m] if m > 0.92);
    }

    #[test]
    fn each_support_is_drawn_with_its_probability() {
        let (law, mut stream) = (SupportPrior::quadratic(-2.0, 3.0).unwrap().law(3).unwrap(), stream(0, 0));
        let counts = (0..100_000).map(|_| law.sample(&mut stream)).counts();
        assert_eq!(counts.len(), 8);
        for (support, hits) in counts {
            let (low, high) = Proportion { hits: hits as u64, trials: 100_000 }.confidence_interval(1e-9);
            assert!((low..high).contains(&law.ln_support_probabilities()[support.len()].exp()), "{support:?}");
        }
    }

    #[test]
    fn p_may_be_zero_or_one() {
        let draw = |p| SupportPrior::iid(p).unwrap().law(3).unwrap().sample(&mut stream(0, 0));
        assert_eq!((draw(0.0), draw(1.0)), (vec![], vec![0, 1, 2]));
    }

    #[test]
    fn bad_parameters_are_errors() {
        assert!(SupportPrior::iid(1.5).is_err() && SupportPrior::iid(f64::NAN).is_err());
        assert!(SupportPrior::quadratic(f64::INFINITY, 0.0).is_err() && SupportPrior::new(f64::ln).is_err());
        assert!(SupportPrior::iid(0.5).unwrap().law(0).is_err());
    }
}
