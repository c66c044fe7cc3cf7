//! The denoisers of [`DampedAmp`](super::DampedAmp), on long `f32` vectors.
//!
//! Nearly all entries are far too small to be non-zero. Blocks that hold only such entries are skipped.

use crate::choices::choices;
use crate::error::Result;
use crate::estimators::separable::{NEGLIGIBLE, best_gain, ln_prior, moments};
use crate::estimators::{Alphabet, Awgn, Estimate};
use crate::numerics::lanes::{padded, vectorized};

const BLOCK: usize = 128;
/// The input SNR above which Takeuchi's non-separable AMP leaves the separable estimator: 6 dB.
const SWITCH: f64 = 3.981_071_705_534_972;

choices! {
    /// The estimator that AMP applies in each iteration.
    Denoiser for "estimator" {
        /// The separable estimator.
        Separable = "separable",
        /// The max-log estimator where the input SNR exceeds 6 dB, and the separable one elsewhere.
        MaxLog = "max-log",
        /// The exact posterior mean.
        Posterior = "posterior",
    }
}

impl Denoiser {
    /// Writes the estimate of x from y = x + noise to `mean`, and returns its divergence Σₙ ∂meanₙ/∂yₙ.
    pub(super) fn apply(
        self,
        y: &[f32],
        k: usize,
        alphabet: &Alphabet,
        variance: f64,
        mean: &mut [f32],
    ) -> Result<f64> {
        let points: Vec<f32> = alphabet.values().iter().map(|&u| u as f32).collect();
        let (awgn, ratio) = (Awgn::new(k, alphabet, variance)?, y.len() as f64 / k as f64);
        let total_variance = match self {
            Self::Posterior => among_contenders(y, k, &points, variance, mean, |y| Ok(awgn.posterior(y)?.estimate))?,
            Self::MaxLog if SWITCH * variance * ratio.ln() < 1.0 => {
                among_contenders(y, k, &points, variance, mean, |y| awgn.max_log(y))?
            }
            _ => separable(y, &points, variance, ln_prior(y.len(), k, points.len()), mean),
        };
        Ok(total_variance / variance)
    }
}

/// The largest gain in a block. The gain is convex, so it is found at the least or the greatest entry.
#[inline(always)]
fn block_gain(block: &[f32], points: &[f32]) -> f32 {
    // Integers that are ordered as the floats are, since only an integer maximum is vectorised.
    let reorder = |bits: i32| bits ^ (bits >> 31 & i32::MAX);
    let keys = block.iter().map(|y| reorder(y.to_bits() as i32));
    let (least, greatest) =
        keys.fold((i32::MAX, i32::MIN), |(least, greatest), key| (least.min(key), greatest.max(key)));
    let [low, high] = [least, greatest].map(|key| f32::from_bits(reorder(key) as u32));
    best_gain(low, points).max(best_gain(high, points))
}

/// Applies the separable estimator. Returns the sum of the posterior variances.
fn separable(y: &[f32], points: &[f32], variance: f64, ln_prior: f64, mean: &mut [f32]) -> f64 {
    let (threshold, precision) = ((ln_prior * variance) as f32, variance.recip() as f32);
    vectorized(
        #[inline(always)]
        || {
            let mut sums = [0.0f32; BLOCK];
            for (y, mean) in y.chunks(BLOCK).zip(mean.chunks_mut(BLOCK)) {
                if (block_gain(y, points) - threshold) * precision < -NEGLIGIBLE {
                    mean.fill(0.0);
                    continue;
                }
                let (means, variances) = moments(&padded(y), points, &[threshold; BLOCK], &[precision; BLOCK]);
                for (i, mean) in mean.iter_mut().enumerate().take(BLOCK) {
                    (*mean, sums[i]) = (means[i], sums[i] + variances[i]);
                }
            }
            sums.iter().map(|&sum| f64::from(sum)).sum()
        },
    )
}

/// Applies `estimator` to the entries that compete for the k places. Returns the sum of the posterior variances.
fn among_contenders(
    y: &[f32],
    k: usize,
    points: &[f32],
    variance: f64,
    mean: &mut [f32],
    estimator: impl Fn(&[f64]) -> Result<Estimate>,
) -> Result<f64> {
    let mut gains = vec![0.0; y.len().div_ceil(BLOCK)];
    vectorized(
        #[inline(always)]
        || gains.iter_mut().zip(y.chunks(BLOCK)).for_each(|(gain, block)| *gain = block_gain(block, points)),
    );
    // At least k + 1 entries reach the floor, and the k-th best is a negligible margin above it.
    let mut ranked = gains.clone();
    ranked.sort_unstable_by(|a, b| b.total_cmp(a));
    let floor = ranked
        .get(k)
        .map_or(f32::NEG_INFINITY, |&next| next.min(ranked[k - 1] - (f64::from(NEGLIGIBLE) * variance) as f32));
    let blocks = gains.iter().enumerate().filter(|&(_, &gain)| gain >= floor);
    let entries = blocks.flat_map(|(block, _)| block * BLOCK..y.len().min((block + 1) * BLOCK));
    let contenders: Vec<usize> = entries.filter(|&n| best_gain(y[n], points) >= floor).collect();
    let estimate = estimator(&contenders.iter().map(|&n| f64::from(y[n])).collect::<Vec<_>>())?;
    mean.fill(0.0);
    for ((&n, &value), probability) in contenders.iter().zip(&estimate.mean).zip(estimate.probability) {
        mean[n] = if probability > f64::from(-NEGLIGIBLE).exp() { value as f32 } else { 0.0 };
    }
    Ok(estimate.variance.iter().sum())
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::numerics::random::{normals, stream};

    /// The estimates agree with the plain estimators, and the divergence with their finite differences.
    #[test]
    fn denoisers_match_the_plain_estimators_and_their_derivatives() {
        let (n, k) = (400, 4);
        for (denoiser, alphabet, variance) in iproduct!(Denoiser::ALL, ["1", "-2,0.8,1"], [0.02, 0.04, 0.3f64]) {
            let alphabet: Alphabet = alphabet.parse().unwrap();
            let mut y: Vec<f32> = normals(&mut stream(5, 0), n, variance).iter().map(|&noise| noise as f32).collect();
            (0..k).for_each(|i| y[100 * i] += alphabet.values()[i % alphabet.size()] as f32);
            let awgn = Awgn::new(k, &alphabet, variance).unwrap();
            let plain = |y: &[f64]| match denoiser {
                Denoiser::Posterior => awgn.posterior(y).unwrap().estimate.mean,
                Denoiser::MaxLog if variance < 0.045 => awgn.max_log(y).unwrap().mean,
                _ => awgn.separable(y).unwrap().mean,
            };
            let (mut mean, wide) = (vec![1.0; n], y.iter().map(|&y| f64::from(y)).collect::<Vec<_>>());
            let divergence = denoiser.apply(&y, k, &alphabet, variance, &mut mean).unwrap();
            assert!(mean.iter().zip(plain(&wide)).all(|(&fast, plain)| (f64::from(fast) - plain).abs() < 2e-5));

            let moved = |index: usize, step: f64| {
                let mut y = wide.clone();
                y[index] += step;
                plain(&y)[index]
            };
            let differences: f64 = (0..n).map(|index| (moved(index, 1e-6) - moved(index, -1e-6)) / 2e-6).sum();
            let neglected = n as f64 * f64::from(-NEGLIGIBLE).exp() * alphabet.power().to_f64() * 3.0 / variance;
            assert!((divergence - differences).abs() < 1e-4 * differences + neglected, "{denoiser}, {variance}");
        }
    }
}
