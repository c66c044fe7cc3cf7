//! Estimators of sparse signals: data in, estimate out.
//!
//! | data | problem | estimators |
//! |---|---|---|
//! | y = x + noise, with k entries from an [`Alphabet`] | [`Awgn`] | ML, separable, max-log, exact posterior |
//! | y = Hx + noise, with Gaussian entries on a [`SupportPrior`] | [`Regression`] | known support, enumeration, Gibbs |
//! | the same with entries in an [`Alphabet`] | [`AlphabetRegression`] | enumeration, Gibbs |
//! | y = Hx + noise, with orthonormal rows | | [`OrthogonalVamp`] step by step |
//! | y = Ax + noise, with any matrix and any [`Prior`](crate::prior::Prior) | [`Measurements`] | a checked choice of [`Method`]; [`Amp`] step by step |
//! | y = Ax/√k + noise, with a Gaussian matrix that is not stored | [`Sensing`] | [`DampedAmp`] with any [`Denoiser`] |

mod awgn;
mod damped_amp;
mod enumeration;
mod estimate;
mod matrix;
mod model;
mod orthogonal_vamp;
mod recovery;
mod regression;
mod sampler;
mod separable;
#[cfg(test)]
mod test_problems;

pub use crate::prior::{Alphabet, Belief, BernoulliGaussian, SignalPrior, SupportLaw, SupportPrior};
pub(crate) use awgn::enumeration as brute_force;
pub use awgn::{Awgn, Posterior};
pub(crate) use damped_amp::RESOLUTION;
pub use damped_amp::{DampedAmp, Denoiser, Sensing};
pub use enumeration::MAX_ENUMERATED;
pub use estimate::Estimate;
pub use matrix::{Entry, Matrix};
pub use model::Parameters;
pub use orthogonal_vamp::OrthogonalVamp;
pub use recovery::{Amp, Measurements, Method, Progress, Recovery};
pub use regression::{AlphabetRegression, ExactPosterior, Regression, SampledPosterior};
