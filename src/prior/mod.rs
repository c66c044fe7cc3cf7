//! Laws of a sparse signal. A [`Prior`] says how many entries are non-zero, and what values they take.

mod alphabet;
mod belief;
mod bernoulli_alphabet;
mod bernoulli_gaussian;
mod channel;
pub(crate) mod points;
mod signal_prior;
mod slab;
mod sparsity;
mod support;

pub use alphabet::Alphabet;
pub(crate) use belief::to_probabilities;
pub use belief::{Belief, Observation};
pub use bernoulli_alphabet::BernoulliAlphabet;
pub use bernoulli_gaussian::BernoulliGaussian;
pub use channel::ScalarChannel;
pub use signal_prior::SignalPrior;
pub use slab::Slab;
pub(crate) use slab::SlabPosterior;
pub use sparsity::Sparsity;
pub use support::{SupportLaw, SupportPrior};

use crate::error::{Error, Result};
use crate::numerics::Real;
use crate::numerics::random::Stream;
use crate::numerics::special::ln_sum_exp;

/// A spike-and-slab law for a signal of any length n. Every estimator, and the [theory](crate::theory), needs only its two
/// required methods.
///
/// ```
/// use sparse_limits::numerics::random::stream;
/// use sparse_limits::prior::{Alphabet, Observation, Prior, Slab, Sparsity};
///
/// /// Each entry is ±1 with probability 1/4, and otherwise 0.
/// struct Ternary(Alphabet);
///
/// impl Prior for Ternary {
///     fn sparsity(&self) -> Sparsity {
///         Sparsity::Probability(0.25)
///     }
///     fn slab(&self) -> Slab {
///         Slab::Alphabet(self.0.clone())
///     }
/// }
///
/// let prior = Ternary("1,-1".parse()?);
/// assert!(prior.sample(100, &mut stream(0, 0))?.iter().all(|x| [-1.0, 0.0, 1.0].contains(x)));
/// let observation = Observation { value: 0.0, variance: 0.5 };
/// let likelihood_ratio = 0.75 + 0.25 * (-1f64).exp();
/// assert!((prior.ln_likelihood_ratio(100, observation) - likelihood_ratio.ln()).abs() < 1e-15);
/// assert!((prior.entry_denoiser(100)(observation).probability - 1.0 + 0.75 / likelihood_ratio).abs() < 1e-15);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub trait Prior {
    /// The law of the support.
    fn sparsity(&self) -> Sparsity;

    /// The law of each non-zero entry.
    fn slab(&self) -> Slab;

    /// The probability that an entry is non-zero, if entries are independent. Override it where `f64` would round it.
    fn get_exact_probability<T: Real>(&self) -> Option<T> {
        if let Sparsity::Probability(p) = self.sparsity() { Some(T::of(p)) } else { None }
    }

    /// One entry in Gaussian noise, in any arithmetic.
    ///
    /// # Errors
    /// If the number of non-zero entries is fixed, or a parameter is outside the limits of [`ScalarChannel`].
    fn build_channel<T: Real>(&self) -> Result<ScalarChannel<T>> {
        let p = self.get_exact_probability().ok_or_else(|| Error::invalid("k", "has no scalar channel: give p"))?;
        match self.slab() {
            Slab::Gaussian { variance } => ScalarChannel::with_variance(&p, &T::of(variance)),
            Slab::Alphabet(alphabet) => ScalarChannel::with_alphabet(&p, &alphabet),
        }
    }

    /// The posterior of one of `n` entries, as a function of its own observation alone.
    fn entry_denoiser(&self, n: usize) -> impl Fn(Observation) -> Belief + use<Self> {
        let (slab, p) = (self.slab(), self.sparsity().probability(n));
        let ln_odds = p.ln() - (-p).ln_1p();
        move |observation| slab.condition_on(observation).mix_with_zero(ln_odds)
    }

    /// The logarithm of the marginal likelihood of one entry's observation, divided by its likelihood at zero.
    fn ln_likelihood_ratio(&self, n: usize, observation: Observation) -> f64 {
        let p = self.sparsity().probability(n);
        ln_sum_exp([(-p).ln_1p(), p.ln() + self.slab().condition_on(observation).ln_ratio])
    }

    /// Draws a signal of length `n`.
    ///
    /// # Errors
    /// If the sparsity is impossible at that length.
    fn sample(&self, n: usize, stream: &mut Stream) -> Result<Vec<f64>> {
        self.sparsity().validate(n)?;
        let (slab, mut signal) = (self.slab(), vec![0.0; n]);
        for index in self.sparsity().sample_support(n, stream) {
            signal[index] = slab.sample(stream);
        }
        Ok(signal)
    }
}
