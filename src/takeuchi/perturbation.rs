//! One extra measurement of the signal: Lemma 7, and (158)–(165), (177)–(186), (194)–(199).
//!
//! The extra measurement is √(α/k) aᵀx plus standard normal noise, for a standard normal vector a.

mod claims;
mod information;
mod readout;
mod refutations;
mod steps;

pub(super) use claims::{ALPHA, chapter};
pub(super) use readout::{Readout, Shows, read_finite_channel};

use super::{Channel, require_limit};
use crate::error::{Limit, Result, require_positive};
use crate::numerics::{Interval, Real};

/// The bounds that Appendices E and H draw from an extra measurement of strength α. None depends on the noise level.
///
/// ```
/// use sparse_limits::takeuchi::{Channel, perturbation::Perturbation};
///
/// let perturbation = Perturbation::new(&Channel::new(100, 1, "1".parse()?, 1.0)?, 0.05)?;
/// assert!((perturbation.lemma_7_bound() - 0.0232155f64).abs() < 1e-7);
/// assert_eq!(perturbation.lemma_7_bound(), perturbation.information_bound(perturbation.prior_overlap()));
/// for (value, expected) in [
///     (*perturbation.prior_overlap(), 1.0 / 99.0),
///     (perturbation.overlapping_moment(), 0.9f64.powf(-0.5)),
///     (perturbation.disjoint_moment(), 0.9975f64.powf(-0.5)),
///     (perturbation.penalty(), (0.9975f64 / 0.9).sqrt() - 1.0),
///     (perturbation.information_ceiling(&(3.0 / perturbation.alpha())), 2f64.ln()),
/// ] {
///     assert!((value - expected).abs() < 1e-15);
/// }
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Perturbation<T> {
    alpha: T,
    /// α u_max².
    peak: T,
    /// E‖x‖²/k.
    power: T,
    prior_overlap: T,
}

impl<T: Real> Perturbation<T> {
    /// The bounds for the channel's N, k and alphabet, and 0 < α < 1/(2u_max²).
    pub fn new(channel: &Channel<T>, alpha: T) -> Result<Self> {
        let prior_overlap = compute_prior_overlap(&Interval::exact(channel.k()), &Interval::exact(channel.ratio() - 1));
        let [square, power] = [channel.alphabet().u_max().square(), channel.alphabet().power()].map(T::exact);
        let perturbation = Self::from_scalars(alpha, square, power, T::from_interval(&prior_overlap));
        let limit = Limit::Below(0.5 / channel.alphabet().u_max().square().to_f64());
        require_positive("alpha", &perturbation.alpha)?;
        require_limit(perturbation.peak < 0.5, "alpha", &perturbation.alpha, limit)?;
        Ok(perturbation)
    }

    /// The bounds for α, u_max², E‖x‖²/k and the bound (198), which are not validated.
    pub(super) fn from_scalars(alpha: T, u_max_square: T, power: T, prior_overlap: T) -> Self {
        Self { peak: u_max_square * &alpha, alpha, power, prior_overlap }
    }

    /// α.
    pub fn alpha(&self) -> &T {
        &self.alpha
    }

    /// (1 − 2u_max²α)^−1/2, the bound in (190) and (193).
    pub fn overlapping_moment(&self) -> T {
        (T::of(1.0) - self.peak.clone() * 2.0).sqrt().recip()
    }

    /// (1 − u_max⁴α²)^−1/2, the bound in (191).
    pub fn disjoint_moment(&self) -> T {
        (T::of(1.0) - self.peak.square()).sqrt().recip()
    }

    /// f(α) of (31).
    pub fn penalty(&self) -> T {
        self.overlapping_moment() / self.disjoint_moment() - 1.0
    }

    /// (1 + 1/(N/k − 1))ᵏ − 1 of (198), a bound on the probability that two independent supports meet.
    pub fn prior_overlap(&self) -> &T {
        &self.prior_overlap
    }

    /// A lower bound on the information that the extra measurement adds, where a draw from the posterior meets the true
    /// support with probability `overlap`.
    pub fn information_bound(&self, overlap: &T) -> T {
        self.alpha.clone() * &self.power / 2.0 - self.disjoint_moment().ln() - (self.penalty() * overlap).ln_1p()
    }

    /// The right side of (165). **Lemma 7 is false**: it gives [`information_bound`](Self::information_bound) the
    /// overlap under the prior.
    pub fn lemma_7_bound(&self) -> T {
        self.information_bound(&self.prior_overlap)
    }

    /// ½ ln(1 + α·error) of (162), an upper bound on that information, where some estimator has the square `error`.
    pub fn information_ceiling(&self, error: &T) -> T {
        (self.alpha.clone() * error).ln_1p() / 2.0
    }
}

/// (1 + 1/(N/k − 1))ᵏ − 1 of (198), where `odds` is N/k − 1.
fn compute_prior_overlap<T: Real>(k: &T, odds: &T) -> T {
    (odds.recip().ln_1p() * k).exp_m1()
}
