//! VAMP step by step, for a matrix with orthonormal rows.

use itertools::izip;

use super::matrix::energy;
use crate::error::{Limit, Result, require_positive};
use crate::prior::{Belief, Observation, Prior};

/// The largest slope of the denoiser that is subtracted. At finite n the mean slope can exceed 1.
const MAX_SLOPE: f64 = 0.99;
/// The damping that [`OrthogonalVamp::run`] uses once the residual has grown.
const FALLBACK_DAMPING: f64 = 0.7;

/// The map from r to Hᵀ(y − Hr).
type BackProjection<'a> = Box<dyn Fn(&[f64]) -> Vec<f64> + 'a>;

/// The state of Bayesian VAMP for y = Hx + noise with HHᵀ = I, which needs no decomposition and no stored matrix.
///
/// With R rows for each column, an iteration denoises r + Hᵀ(y − Hr)/R, and sets r to the extrinsic part of the result. The
/// residual measures the error of r. Nothing is checked: [`Measurements::recover`](super::Measurements::recover) does that.
///
/// ```
/// use sparse_limits::estimators::{BernoulliGaussian, OrthogonalVamp};
///
/// // For H = I the first iteration gives the posterior mean.
/// let (y, prior) = ([2.0, -4.0], BernoulliGaussian::new(1.0, 1.0)?);
/// let mut vamp = OrthogonalVamp::new([2, 2], &prior, 1.0, |r| vec![y[0] - r[0], y[1] - r[1]])?;
/// vamp.step();
/// assert_eq!(vamp.get_estimate(), [1.0, -2.0]);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub struct OrthogonalVamp<'a> {
    back_project: BackProjection<'a>,
    denoise: Box<dyn Fn(Observation) -> Belief + 'a>,
    row_count: f64,
    noise_variance: f64,
    damping: f64,
    estimate: Vec<f64>,
    extrinsic: Vec<f64>,
    /// The variance of the noise that the last iteration removed.
    variance: f64,
}

impl<'a> OrthogonalVamp<'a> {
    /// Starts from x̂ = r = 0, for a matrix of this `shape`. `back_project` maps r to Hᵀ(y − Hr).
    ///
    /// # Errors
    /// Unless there are from 1 to n rows, and the noise variance is positive.
    pub fn new(
        shape: [usize; 2],
        prior: &(impl Prior + 'a),
        noise_variance: f64,
        back_project: impl Fn(&[f64]) -> Vec<f64> + 'a,
    ) -> Result<Self> {
        let [row_count, n] = shape;
        Limit::AtLeast(1.0).check("the number of rows", row_count as f64)?;
        Limit::AtMost(n as f64).check("the number of rows", row_count as f64)?;
        require_positive("noise-variance", &noise_variance)?;
        prior.sparsity().validate(n)?;
        Ok(Self {
            back_project: Box::new(back_project),
            denoise: Box::new(prior.entry_denoiser(n)),
            row_count: row_count as f64,
            noise_variance,
            damping: 1.0,
            estimate: vec![0.0; n],
            extrinsic: vec![0.0; n],
            variance: f64::INFINITY,
        })
    }

    /// One iteration. Returns how far x̂ has moved, in posterior standard deviations.
    pub fn step(&mut self) -> f64 {
        crate::interrupt::poll();
        let (correction, n) = ((self.back_project)(&self.extrinsic), self.estimate.len() as f64);
        let rate = self.row_count / n;
        let extrinsic_error = (energy(&correction) / self.row_count - self.noise_variance).max(0.0);
        let variance = (self.noise_variance + (1.0 - rate) * extrinsic_error) / rate;
        let observed: Vec<f64> = izip!(&self.extrinsic, correction).map(|(r, step)| r + step / rate).collect();
        let (mut total_variance, mut movement) = (0.0, 0.0);
        for (estimate, &value) in izip!(&mut self.estimate, &observed) {
            let belief = (self.denoise)(Observation { value, variance });
            total_variance += belief.variance;
            movement += (belief.mean - std::mem::replace(estimate, belief.mean)).powi(2);
        }
        let slope = (total_variance / n / variance).min(MAX_SLOPE);
        for (r, estimate, value) in izip!(&mut self.extrinsic, &self.estimate, observed) {
            *r += self.damping * ((estimate - slope * value) / (1.0 - slope) - *r);
        }
        self.variance = variance;
        (movement / (total_variance + variance)).sqrt()
    }

    /// Iterates until a [`step`](Self::step) is at most `tolerance`, and returns whether that took at most `iterations`.
    pub fn run(&mut self, iterations: usize, tolerance: f64) -> bool {
        (0..iterations).any(|_| {
            let (before, distance) = (self.variance, self.step());
            if self.variance > before {
                self.damping = FALLBACK_DAMPING;
            }
            distance <= tolerance
        })
    }

    /// x̂.
    pub fn get_estimate(&self) -> &[f64] {
        &self.estimate
    }
}
