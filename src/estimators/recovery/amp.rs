//! Approximate message passing on a given matrix.

use super::{Measurements, Method, Progress, Run, TOLERANCE};
use crate::error::{Error, Limit, Result};
use crate::estimators::matrix::{Lanes, PANEL, energy, invert_power};
use crate::estimators::model::Model;
use crate::estimators::{Estimate, separable};
use crate::numerics::lanes::lanes;
use crate::prior::Observation;

/// Entries whose target is zero go there undamped, if all such steps hold at most this share of the residual's energy.
const MAX_OMITTED_SHARE: f64 = 1e-2;
/// The most damping that [`Amp::run`] keeps once the residual has grown.
const FALLBACK_DAMPING: f64 = 0.7;
const MAX_ITERATIONS: usize = 200;
/// The steps of expectation maximisation in each iteration, where the prior is learned.
const EM_STEPS: usize = 3;

/// The state of damped Bayesian AMP, for a matrix whose columns aⱼ have independent zero-mean entries and any norms.
///
/// With m rows and τ = ‖r‖²/m, an iteration denoises x̂ⱼ + aⱼ·r/‖aⱼ‖² as if it were xⱼ in Gaussian noise of variance
/// τ/‖aⱼ‖², and sets r to y − Ax̂ + r Σ ‖aⱼ‖² Var(xⱼ)/(mτ). The residual measures the noise, so the stated variance
/// is only a floor for τ. Nothing is checked: [`Measurements::recover`] does that.
///
/// ```
/// use sparse_limits::estimators::{Amp, Measurements, SignalPrior};
/// use sparse_limits::numerics::random::{normals, stream};
///
/// let matrix: Vec<f32> = normals(&mut stream(1, 0), 50 * 500, 1.0).iter().map(|&entry| entry as f32).collect();
/// let y: Vec<f64> = (0..50).map(|row| f64::from(matrix[row] + matrix[50 + row])).collect();
/// let prior = SignalPrior::Discrete { k: 2, alphabet: "1".parse()? };
/// let problem = Measurements::new(&matrix, &y, &prior, 1e-4)?;
///
/// let mut amp = Amp::new(&problem, 0.7)?;
/// assert!(amp.step() > 1.0 && amp.run(30, 0.01)?);
/// assert_eq!(amp.marginals()?.mean[..3], [1.0, 1.0, 0.0]);
/// assert!((amp.estimate()[0] - 1.0).abs() < 0.01);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Amp<'a> {
    problem: &'a Measurements<'a>,
    model: Model,
    damping: f64,
    estimate: Vec<Lanes>,
    /// What the last iteration denoised, and its τ.
    observed: Vec<Lanes>,
    tau: f64,
    residual: Vec<f64>,
    onsager: f64,
    iterations: usize,
}

impl<'a> Amp<'a> {
    /// Starts from x̂ = 0. Each iteration moves the share `damping` of the way to its target, so 1 is plain AMP.
    ///
    /// # Errors
    /// Unless 0 < `damping` ≤ 1.
    pub fn new(problem: &'a Measurements<'a>, damping: f64) -> Result<Self> {
        Limit::Above(0.0).check("damping", damping)?;
        Limit::AtMost(1.0).check("damping", damping)?;
        let zeros = || vec![[0.0; PANEL]; problem.design.column_count().div_ceil(PANEL)];
        let (model, estimate, observed, residual) = (problem.model.clone(), zeros(), zeros(), problem.y.to_vec());
        Ok(Self {
            problem,
            model,
            damping,
            estimate,
            observed,
            tau: f64::INFINITY,
            residual,
            onsager: 0.0,
            iterations: 0,
        })
    }

    /// One iteration, in at most one pass over the matrix. Returns how far x̂ is from its target, in posterior standard deviations.
    pub fn step(&mut self) -> f64 {
        crate::interrupt::poll();
        let panels = self.find_active_panels();
        let distance = self.update_panels(&panels);
        if self.problem.hyperprior.learns_prior() {
            let observations = self.observations();
            if observations.iter().all(Observation::is_valid) {
                self.problem.hyperprior.maximize(&mut self.model, &observations, EM_STEPS);
            }
        }
        distance
    }

    fn update_panels(&mut self, panels: &[usize]) -> f64 {
        let (Measurements { design, y, .. }, damping, tau) = (self.problem, self.damping, self.next_tau());
        let (rows, n) = (y.len() as f64, design.column_count());
        let (denoise, omitted) =
            (separable::make_panel_denoiser(&self.model, n), MAX_OMITTED_SHARE * tau * rows / n as f64);
        let (mut variance, mut movement, precision) = ([0.0; PANEL], [0.0; PANEL], tau.recip());
        let fit = design.sweep(
            &self.residual,
            panels,
            #[inline(always)]
            |first, powers, products| {
                let old = self.estimate[first / PANEL];
                let observed: Lanes = lanes(|i| old[i] + products[i] * invert_power(powers[i]));
                let (means, variances) = denoise(&observed, &lanes(|i| powers[i] * precision));
                variance = lanes(|i| variance[i] + powers[i] * variances[i]);
                movement = lanes(|i| movement[i] + powers[i] * (means[i] - old[i]).powi(2));
                let new: Lanes = lanes(|i| old[i] + damping * (means[i] - old[i]));
                // A zero costs no product, and cannot decay into a slow subnormal number.
                let new =
                    lanes(|i| if (means[i] == 0.0) & (powers[i] * new[i].powi(2) < omitted) { 0.0 } else { new[i] });
                (self.observed[first / PANEL], self.estimate[first / PANEL]) = (observed, new);
                new
            },
        );
        let (variance, movement): (f64, f64) = (variance.iter().sum(), movement.iter().sum());
        (self.tau, self.iterations) = (tau, self.iterations + 1);
        self.onsager += damping * (variance / (rows * tau) - self.onsager);
        for ((residual, y), fit) in self.residual.iter_mut().zip(*y).zip(fit) {
            *residual = y - fit + self.onsager * *residual;
        }
        (movement / (variance + tau + (1e3 * design.epsilon()).powi(2) * energy(y))).sqrt()
    }

    fn next_tau(&self) -> f64 {
        (energy(&self.residual) / self.residual.len() as f64).max(self.problem.hyperprior.noise.min)
    }

    /// The panels that an iteration can change. The others stay zero whatever their products, and count as observing 0.
    fn find_active_panels(&mut self) -> Vec<usize> {
        let design = &self.problem.design;
        let inactive_power =
            separable::find_inactive_power(&self.model, design.column_count(), energy(&self.residual), self.next_tau());
        let mut panels = design.panels();
        panels.retain(|&first| {
            let is_active = self.estimate[first / PANEL] != [0.0; PANEL]
                || design.panel_powers(first).iter().any(|&power| power < inactive_power);
            if !is_active {
                self.observed[first / PANEL] = [0.0; PANEL];
            }
            is_active
        });
        panels
    }

    /// Iterates until a [`step`](Self::step) is at most `tolerance`, and returns whether that took at most `iterations`.
    /// It gives up on a run that diverges.
    ///
    /// At finite n a few runs fall into a cycle of two states. So once the residual grows, which it does not in the
    /// limit, the steps are damped. That keeps the fixed points.
    ///
    /// # Errors
    /// If `tolerance` is negative or NaN.
    pub fn run(&mut self, iterations: usize, tolerance: f64) -> Result<bool> {
        Limit::AtLeast(0.0).check("the tolerance", tolerance)?;
        Ok(self.run_with_progress(iterations, tolerance, &|_| {}))
    }

    fn run_with_progress(&mut self, total: usize, tolerance: f64, report: &dyn Fn(Progress)) -> bool {
        let Measurements { design, y, model, .. } = self.problem;
        let n = design.column_count();
        let expected = model.slab.power() * (model.sparsity.probability(n) * n as f64).max(1.0) * design.max_power;
        let diverged = 1e4 * (energy(y) + expected + model.noise);
        for completed in 0..total {
            report(Progress { method: Method::Amp, completed, total });
            let before = energy(&self.residual);
            if self.step() <= tolerance {
                return true;
            }
            match energy(&self.residual) {
                after if after <= before => {}
                after if after <= diverged => self.damping = self.damping.min(FALLBACK_DAMPING),
                _ => break,
            }
        }
        false
    }

    /// The damped estimate x̂.
    pub fn estimate(&self) -> &[f64] {
        &self.estimate.as_flattened()[..self.problem.design.column_count()]
    }

    /// The posterior given what the last iteration observed. Unlike the iterations, it uses that k is exact.
    ///
    /// # Errors
    /// If the iteration has overflowed.
    pub fn marginals(&self) -> Result<Estimate> {
        let observations = self.observations();
        observations.iter().all(Observation::is_valid).ok_or_else(|| Error::not_converged("AMP overflowed"))?;
        Ok(self.model.denoise(&observations))
    }

    fn observations(&self) -> Vec<Observation> {
        let observe = |(&value, power): (&f64, &f64)| Observation { value, variance: self.tau / power };
        self.observed.as_flattened().iter().zip(&self.problem.design.powers).map(observe).collect()
    }
}

impl Measurements<'_> {
    pub(super) fn run_amp(&self, report: &dyn Fn(Progress)) -> Result<Run> {
        let mut amp = Amp::new(self, FALLBACK_DAMPING)?;
        let is_converged = amp.run_with_progress(MAX_ITERATIONS, TOLERANCE.sqrt(), report);
        amp.update_panels(&self.design.panels());
        // At a fixed point, y − Ax̂ is the share 1 − onsager of the residual, and has that share of the degrees of freedom.
        let noise = amp.tau * (1.0 - amp.onsager).max(1.0 / self.y.len() as f64);
        let (observations, Amp { model, iterations, .. }) = (amp.observations(), amp);
        Ok(self.conclude(Method::Amp, Model { noise, ..model }, observations, iterations, is_converged))
    }
}
