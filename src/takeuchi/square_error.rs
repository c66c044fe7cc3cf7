//! The square error E‖x − x̂‖²/k of the estimators of Fig. 1, by quadrature.
//!
//! There are two routes, for any N and any alphabet. [`enclose_ml`] and [`enclose_separable`] give certified enclosures
//! at the working precision. [`ml`] and [`separable`] estimate the same values in about a millisecond, to 12 digits, or
//! to 15 − log₁₀(k log₂ N) if that is fewer.

mod claims;
mod level_density;
mod max_log;
mod posterior_variance;
mod rival;
#[cfg(test)]
mod tests;

pub(super) use claims::chapter;

use itertools::Itertools;

use super::Channel;
use super::decision::{noise_reach, points};
use crate::error::{Error, Limit, Result};
use crate::numerics::quadrature::{Peak, ln_integral};
use crate::numerics::special::{ln_normal_density, ln_sum_exp};
use crate::numerics::{Interval, Real, Scaled};
use level_density::LevelDensity;

/// The largest k for the ML estimator, whose cost grows as √k.
pub const MAX_ML_SPARSITY: u32 = 1 << 20;

/// The square error of the ML estimator (6).
///
/// ```
/// use sparse_limits::takeuchi::{Channel, square_error};
///
/// let channel = Channel::new(1 << 16, 16, "1".parse()?, 10f64.powf(-0.6))?;
/// assert!((square_error::ml(&channel)? - 0.110_750_688_923).abs() < 1e-12);
/// let too_dense = Channel::new(1 << 30, square_error::MAX_ML_SPARSITY + 1, "1".parse()?, 0.25)?;
/// assert!(square_error::ml(&too_dense).is_err());
/// # Ok::<(), sparse_limits::Error>(())
/// ```
///
/// # Errors
/// If k exceeds [`MAX_ML_SPARSITY`], or the result is beyond the range or the precision of `f64`.
pub fn ml(channel: &Channel<f64>) -> Result<f64> {
    require_ml_sparsity(channel)?;
    from_logarithm(LevelDensity::new(channel).ln_square_error()?)
}

/// An enclosure of the square error of the ML estimator (6), with all but about 10 bits of the working precision. A
/// width of σ² is magnified by up to k u_max²/s², so give σ² more bits.
///
/// ```
/// use sparse_limits::numerics::{Interval, Real};
/// use sparse_limits::takeuchi::{Channel, square_error};
///
/// let channel = Channel::new(1 << 16, 16, "1".parse()?, Interval::exact((1, 10_000_000_000u64)))?;
/// assert!(square_error::enclose_ml(&channel)?.ln() < -2e10);
/// assert!(square_error::enclose_separable(&channel)?.ln() > -2e10);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
///
/// # Errors
/// If k exceeds [`MAX_ML_SPARSITY`], or the SNR is beyond 10^±600.
pub fn enclose_ml(channel: &Channel<Interval>) -> Result<Scaled> {
    require_ml_sparsity(channel)?;
    rival::enclose(channel)
}

fn require_ml_sparsity<T: Real>(channel: &Channel<T>) -> Result<()> {
    Limit::AtMost(MAX_ML_SPARSITY.into()).check("k", channel.k().to_f64())
}

/// The square error of the separable estimator E\[xₙ | yₙ\].
///
/// ```
/// use sparse_limits::numerics::power_of_two;
/// use sparse_limits::takeuchi::{Channel, square_error};
///
/// let at = |sigma2: f64| square_error::separable(&Channel::new(power_of_two(10_000), 16, "1,-1".parse()?, sigma2)?);
/// assert!(at(0.45)? < 1e-8 && at(0.55)? > 1.0 - 1e-7);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
///
/// # Errors
/// If the result is beyond the range or the precision of `f64`.
pub fn separable(channel: &Channel<f64>) -> Result<f64> {
    from_logarithm(ln_separable(channel)?)
}

/// An enclosure of the square error of the separable estimator, as in [`enclose_ml`].
///
/// # Errors
/// If the SNR is beyond 10^±600.
pub fn enclose_separable(channel: &Channel<Interval>) -> Result<Scaled> {
    posterior_variance::enclose(channel)
}

/// The integral over y of Σ (u − v)² wᵤ wᵥ / Σ wᵤ, where wᵤ is N/k times the joint density of xₙ = u and yₙ = y.
fn ln_separable<T: Real>(channel: &Channel<T>) -> Result<T> {
    let (variance, ln_size) = (channel.noise_variance(), T::exact(channel.alphabet().size()).ln());
    let deviation = variance.sqrt();
    let zero = (T::of(0.0), T::from_interval(&Interval::exact(channel.ratio() - 1).ln()));
    let priors = points(channel).into_iter().map(|u| (u, -ln_size.clone())).chain([zero]).collect_vec();
    let pairs = (0..priors.len()).array_combinations().map(|[i, j]| (i, j, priors[j].0.clone() - &priors[i].0));
    let pairs = pairs.map(|(i, j, gap)| (i, j, gap.square().ln(), gap)).collect_vec();
    let ln_spread = |y: &T| {
        let ln_weight = |(u, ln_prior): &(T, T)| ln_normal_density(&((y.clone() - u) / &deviation)) + ln_prior;
        let ln_weights = priors.iter().map(ln_weight).collect_vec();
        let terms = pairs.iter().map(|(i, j, ln_loss, _)| ln_weights[*i].clone() + &ln_weights[*j] + ln_loss);
        ln_sum_exp(terms) - ln_sum_exp(ln_weights)
    };

    // The mass lies at the points, and where neighbouring points, or a point and zero, are equally likely.
    let rivals = pairs.iter().filter(|(i, j, ..)| *j == i + 1 || *j == priors.len() - 1);
    let crossings = rivals.map(|(i, j, _, gap)| {
        let ((u, ln_prior_u), (v, ln_prior_v)) = (priors[*i].clone(), &priors[*j]);
        Peak::new((u + v) / 2.0 + (ln_prior_u - ln_prior_v) * &variance / gap, (variance.clone() / gap.abs()).to_f64())
    });
    let peaks = crossings.chain(priors.iter().map(|(u, _)| Peak::new(u.clone(), deviation.to_f64()))).collect_vec();
    let u_max = T::exact(channel.alphabet().u_max());
    let size = channel.log_ratio().to_f64() + (u_max.clone() / &deviation).square().to_f64();
    let reach = noise_reach(channel) + u_max;
    Ok(ln_integral(ln_spread, &-reach.clone(), &reach, &peaks, size)? - deviation.ln())
}

fn from_logarithm(logarithm: f64) -> Result<f64> {
    let value = logarithm.exp();
    value
        .is_normal()
        .then_some(value)
        .ok_or_else(|| Error::not_converged("the square error is out of the range of f64"))
}
