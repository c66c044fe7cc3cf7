//! `estimate`: denoise a vector.

use super::{Failure, Outcome};
use crate::Error;
use crate::choices::choices;
use crate::estimators::{Alphabet, Awgn, Estimate};

choices! {
    /// How x is estimated from y = x + noise.
    #[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
    Estimator for "estimator" {
        /// The exact posterior mean, which has the least square error
        Posterior = "posterior",
        /// The likeliest signal
        Ml = "ml",
        /// The posterior mean of each entry given its own observation alone
        Separable = "separable",
        /// The max-log approximation of the posterior mean, for low noise
        MaxLog = "max-log",
    }
}

/// An estimate, and whether the data fit its model.
pub struct Denoised {
    /// The posterior of each entry. [`Estimator::Ml`] leaves the probabilities and the variances empty.
    pub estimate: Estimate,
    /// ‖y − x̂‖² for each entry.
    pub residual: f64,
    /// The parameters that the data contradict.
    pub fault: Option<Error>,
}

impl Estimator {
    /// The model of the data. Only [`Ml`](Self::Ml) takes no `noise_variance`.
    pub fn build_model(self, k: usize, alphabet: &Alphabet, noise_variance: Option<f64>) -> Outcome<Awgn<'_>> {
        let missing = || Failure::Input("--noise-variance is required, except by --estimator ml".into());
        let variance = noise_variance.or((self == Self::Ml).then_some(0.0)).ok_or_else(missing)?;
        Ok(Awgn::new(k, alphabet, variance)?)
    }

    /// Estimates x from `y`, and tests the model unless this is [`Ml`](Self::Ml).
    pub fn denoise(self, awgn: &Awgn, y: &[f64]) -> Outcome<Denoised> {
        let estimate = match self {
            Self::Posterior => awgn.posterior(y)?.estimate,
            Self::Separable => awgn.separable(y)?,
            Self::MaxLog => awgn.max_log(y)?,
            Self::Ml => Estimate { mean: awgn.ml(y)?, ..Estimate::default() },
        };
        let residual = y.iter().zip(&estimate.mean).map(|(y, x)| (y - x).powi(2)).sum::<f64>() / y.len() as f64;
        let fault = if self == Self::Ml { None } else { awgn.check_fit(y).err() };
        Ok(Denoised { estimate, residual, fault })
    }
}
