//! The measurement model (6), and its auxiliary functions (9)–(17).

use crate::error::{Result, require_positive};
use crate::numerics::{Dual, Real};

/// The measurements Y = HX + W. H has Rn rows and n columns of independent entries with variance 1/n, W has variance
/// 1/β, and the non-zero entries of X have variance σ².
///
/// The auxiliary functions take a magnetization m ∈ [0, 1]: the fraction of the entries that lie in a support.
///
/// ```
/// use sparse_limits::huleihel_merhav::Model;
///
/// let model = Model::new(0.3, 100.0, 1.0)?;
/// let (b, g) = (model.b(&0.1), model.g(&0.1));
/// assert!((1.0f64 / b - (1.0 + 30.0 / g)).abs() < 1e-12);
/// // At these parameters and m = 1/2, b = 1/2 and g = 3/2.
/// let (model, m) = (Model::new(0.75f64, 1.0, 2.0)?, &0.5);
/// assert_eq!((model.rate(), model.beta(), model.signal_variance(), model.snr()), (&0.75, &1.0, &2.0, 2.0));
/// for (value, expected) in [
///     (model.i_bar(m), 1.5 * 1.5f64.ln() + 2f64.ln() - 0.5),
///     (model.v(m), 1.0 / 18.0),
///     (model.l(m), 2.0 / 9.0),
///     (model.output_power(m), 1.5),
///     (model.t_without_prior(m, m), 1.0 / 12.0 - model.i_bar(m) / 4.0),
///     (model.nu1(m, m), 5.0 / 6.0),
///     (model.nu2(m), 1.0),
///     (model.alpha(m, m), 1.2),
/// ] {
///     assert!((value - expected).abs() < 1e-15);
/// }
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model<T> {
    rate: T,
    beta: T,
    signal_variance: T,
}

/// Forms that do not cancel. Each is monotone in g, as each of its terms is, so an interval of g gives its exact range.
pub(super) struct InTermsOfG<T> {
    pub b: T,
    pub l: T,
    /// g′(m).
    pub g_slope: T,
    /// c = Lg′/g, which decreases. V′ = 2mc and L′ = −(1 + b)c.
    pub coupling: T,
}

impl<T: Real> Model<T> {
    /// The model with positive R, β and σ².
    pub fn new(rate: T, beta: T, signal_variance: T) -> Result<Self> {
        require_positive("rate", &rate)?;
        require_positive("beta", &beta)?;
        require_positive("signal-variance", &signal_variance)?;
        Ok(Self { rate, beta, signal_variance })
    }

    /// R, the measurements per signal entry.
    pub fn rate(&self) -> &T {
        &self.rate
    }

    /// β, the inverse of the noise variance.
    pub fn beta(&self) -> &T {
        &self.beta
    }

    /// σ², the variance of a non-zero entry.
    pub fn signal_variance(&self) -> &T {
        &self.signal_variance
    }

    /// βσ².
    pub fn snr(&self) -> T {
        self.beta.clone() * &self.signal_variance
    }

    /// The same model in another arithmetic.
    pub fn convert<U: Real>(&self) -> Model<U> {
        self.map(|parameter| U::from_interval(&parameter.to_interval()))
    }

    /// The same model with constant parameters, for derivatives in m.
    ///
    /// ```
    /// use sparse_limits::huleihel_merhav::Model;
    /// use sparse_limits::numerics::{Interval, Real, derivative};
    ///
    /// // g′(0) = βσ²/(1 + βσ²R), here with an enclosure.
    /// let model = Model::new(0.75, 1.0, 2.0)?.convert::<Interval>();
    /// assert!(derivative(|m| model.dual().g(m), &Interval::of(0.0)).overlaps(&Interval::exact((4, 5))));
    /// # Ok::<(), sparse_limits::Error>(())
    /// ```
    pub fn dual(&self) -> Model<Dual<T>> {
        self.map(|parameter| Dual::constant(parameter.clone()))
    }

    fn map<U>(&self, convert: impl Fn(&T) -> U) -> Model<U> {
        Model { rate: convert(&self.rate), beta: convert(&self.beta), signal_variance: convert(&self.signal_variance) }
    }

    /// The model of a matrix with n columns, whose Rn rows are rounded to a positive integer.
    pub(super) fn round_rate(&self, n: usize) -> Self {
        let row_count = (self.rate.to_f64() * n as f64).round().max(1.0);
        Self { rate: T::of(row_count) / n as f64, ..self.clone() }
    }

    /// The parameters, with TeX between dollars.
    pub(super) fn format_parameters(&self) -> String {
        let [rate, beta, variance] = [&self.rate, &self.beta, &self.signal_variance].map(Real::to_interval);
        format!(r"$R = {rate}$, $\beta = {beta}$, $\sigma^2 = {variance}$")
    }

    /// b(m) of (9): the positive root of βσ²m b² + [1 + βσ²(R − m)] b = 1, in the form that does not cancel.
    pub fn b(&self, m: &T) -> T {
        let linear = self.snr() * (self.rate.clone() - m) + 1.0;
        let root = (linear.square() + self.snr() * m * 4.0).sqrt();
        if linear < 0.0 { (root - linear) / (self.snr() * m * 2.0) } else { T::of(2.0) / (root + linear) }
    }

    /// g(m) of (10).
    pub fn g(&self, m: &T) -> T {
        self.snr() * m * self.b(m) + 1.0
    }

    /// σ² m b(m), the right side of (93): the error per entry that a known support leaves.
    pub(super) fn known_support(&self, m: &T) -> T {
        self.b(m) * m * &self.signal_variance
    }

    /// Ī(m) of (11), or its limit at m = 0. Its −ln b is ln(1 + βσ²R/g), which keeps its digits at low SNR.
    pub fn i_bar(&self, m: &T) -> T {
        let (b, load) = (self.b(m), self.snr() * &self.rate / self.g(m));
        if *m == 0.0 {
            return load.ln_1p();
        }
        self.rate.clone() / m * (self.snr() * m * &b).ln_1p() + load.ln_1p() - load * b
    }

    /// V(m) of (12).
    pub fn v(&self, m: &T) -> T {
        self.beta.clone() * (self.snr() * self.b(m) * m / self.g(m)).square() / 2.0
    }

    /// L(m) of (13).
    pub fn l(&self, m: &T) -> T {
        self.in_terms_of(&self.g(m)).l
    }

    /// The functions of m that are simpler as functions of `g` = g(m).
    pub(super) fn in_terms_of(&self, g: &T) -> InTermsOfG<T> {
        let load = self.snr() * &self.rate;
        let shared = self.beta.clone() * self.snr() / (load.clone() + g) / 2.0;
        InTermsOfG {
            b: (load.clone() / g + 1.0).recip(),
            l: shared.clone() / g,
            g_slope: (self.snr().recip() + self.rate.clone() / g.square()).recip(),
            coupling: shared * self.snr() / (g.square() + load),
        }
    }

    /// P_y = m_a σ² R + R/β, the limit of ‖y‖²/n when the prior magnetization is `m_a`.
    pub fn output_power(&self, m_a: &T) -> T {
        (m_a.clone() * &self.signal_variance + self.beta.recip()) * &self.rate
    }

    /// t(m) − f(m) of (14): the part of t that does not come from the prior's exponent f.
    pub fn t_without_prior(&self, m: &T, m_a: &T) -> T {
        self.v(m) * self.output_power(m_a) - self.i_bar(m) * m / 2.0
    }

    /// ν₁(m, overlap) of (15).
    pub fn nu1(&self, m: &T, overlap: &T) -> T {
        self.nu2(m) - self.l(m) * &self.rate * overlap * 2.0
    }

    /// ν₂(m) of (16).
    pub fn nu2(&self, m: &T) -> T {
        self.beta.clone() * &self.rate / self.g(m) + self.signal_variance.recip()
    }

    /// α(m, overlap) of (17).
    pub fn alpha(&self, m: &T, overlap: &T) -> T {
        (self.nu1(m, overlap) * self.nu2(m)).recip()
    }
}
