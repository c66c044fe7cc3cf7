//! VAMP and expectation propagation, which differ only in whether the entries share a variance.
//!
//! Each entry's prior is replaced by a Gaussian *site*, so that the posterior is Gaussian. Dividing an entry's marginal by
//! its own site leaves the *cavity*: what the measurements and the other sites say about it. The true prior denoises
//! the cavity, and the site moves to reproduce that mean and variance. Sites and cavities are in the units of [`Spectrum`].

use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::linalg::solvers::Solve;
use faer::{Accum, Col, Mat, Par, Side};

use super::spectrum::Spectrum;
use super::{Measurements, Method, Progress, Run, TOLERANCE};
use crate::estimators::Estimate;
use crate::prior::Observation;

/// The most that a site's variance exceeds its cavity's. Exact matching may ask for an infinite or a negative one.
const MAX_VARIANCE_RATIO: f64 = 1e4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Variances {
    Shared,
    Separate,
}

#[derive(Clone, Copy)]
struct Site {
    mean: f64,
    variance: f64,
}

/// What the Gaussian posterior says.
struct GaussianStep {
    cavities: Vec<Observation>,
    /// ‖y − Ax̂‖² for its mean, and the degrees of freedom that the mean uses up.
    misfit: f64,
    fitted_count: f64,
}

impl Measurements<'_> {
    /// Iterates from the moments of the prior. Each iteration also moves the learned parameters, and the noise within its range.
    pub(super) fn propagate(
        &self,
        spectrum: &Spectrum,
        variances: Variances,
        (damping, max_iterations): (f64, usize),
        report: &dyn Fn(Progress),
    ) -> Run {
        let method = if variances == Variances::Shared { Method::Vamp } else { Method::Ep };
        let (mut model, row_count) = (self.model.clone(), self.y.len() as f64);
        let mut observations = vec![Observation::NONE; self.design.column_count()];
        let to_sites = |estimate: &Estimate| {
            let site = |&(j, norm): &(usize, f64)| Site {
                mean: estimate.mean[j] * norm,
                variance: estimate.variance[j] * norm * norm,
            };
            spectrum.columns.iter().map(site).collect::<Vec<Site>>()
        };
        let mut sites = to_sites(&model.denoise(&observations));
        variances.apply(&mut sites);
        let (mut iterations, mut is_converged) = (0, false);
        while iterations < max_iterations && !is_converged {
            iterations += 1;
            crate::interrupt::poll();
            report(Progress { method, completed: iterations, total: max_iterations });
            let Some(step) = solve_gaussian(spectrum, &sites, variances, model.noise) else { break };
            for (&(j, norm), cavity) in spectrum.columns.iter().zip(&step.cavities) {
                observations[j] = Observation { value: cavity.value / norm, variance: cavity.variance / (norm * norm) };
            }
            let estimate =
                self.hyperprior.maximize(&mut model, &observations, if self.hyperprior.learns_prior() { 3 } else { 1 });
            let mut beliefs = to_sites(&estimate);
            // A mean that interpolates y says nothing about the noise.
            let freedom = row_count - step.fitted_count;
            let noise = if freedom > 0.5 { self.hyperprior.noise.clamp(step.misfit / freedom) } else { model.noise };
            // A large singular value magnifies what is left of the gap, so the residuals must agree too.
            is_converged = are_consistent(&sites, &step.cavities, &beliefs, model.noise)
                && (noise / model.noise).ln().abs() < 0.02
                && self.measure_misfit(&estimate) <= (1.05 * step.misfit).max(row_count * model.noise);
            model.noise = noise;
            variances.apply(&mut beliefs);
            for ((site, cavity), belief) in sites.iter_mut().zip(&step.cavities).zip(&beliefs) {
                site.approach(cavity, belief, damping);
            }
        }
        self.conclude(method, model, observations, iterations, is_converged)
    }
}

impl Site {
    /// Moves towards the site whose product with `cavity` is `belief`, along a straight line in that product's moments.
    fn approach(&mut self, cavity: &Observation, belief: &Self, damping: f64) {
        let ratio = belief.variance / (cavity.variance - belief.variance).max(belief.variance / MAX_VARIANCE_RATIO);
        let (mean, variance) = (belief.mean + ratio * (belief.mean - cavity.value), ratio * cavity.variance);
        let new = damping * (self.variance + cavity.variance);
        let share = new / (new + (1.0 - damping) * (variance + cavity.variance));
        self.mean += share * (mean - self.mean);
        self.variance += share * (variance - self.variance);
    }
}

impl Variances {
    fn apply(self, sites: &mut [Site]) {
        if self == Self::Shared {
            let shared = sites.iter().map(|site| site.variance).sum::<f64>() / sites.len() as f64;
            sites.iter_mut().for_each(|site| site.variance = shared);
        }
    }
}

/// Whether the Gaussian posterior has the means of the `beliefs`, and no more than their variance.
fn are_consistent(sites: &[Site], cavities: &[Observation], beliefs: &[Site], noise: f64) -> bool {
    let (mut gap, mut spread, mut excess, mut rounding) = (0.0, noise, 0.0, 0.0);
    for ((site, cavity), belief) in sites.iter().zip(cavities).zip(beliefs) {
        let gain = site.variance / (site.variance + cavity.variance);
        gap += (site.mean + gain * (cavity.value - site.mean) - belief.mean).powi(2);
        excess += gain * cavity.variance - belief.variance;
        spread += belief.variance;
        rounding += (1e-14 * belief.mean).powi(2);
    }
    gap <= TOLERANCE * spread + rounding && excess <= 0.05 * spread
}

/// With C = noise S⁻² + VᵀDV for the sites' variances D and means μ, let q = diag(VC⁻¹Vᵀ) and g = VC⁻¹(S⁻¹Uᵀy − Vᵀμ).
/// A cavity has the mean μ + g/q and the variance 1/q − D. There are none if rounding has broken the iteration.
fn solve_gaussian(spectrum: &Spectrum, sites: &[Site], variances: Variances, noise: f64) -> Option<GaussianStep> {
    let Spectrum { basis, target, noise_gains, .. } = spectrum;
    let (n, rank) = basis.shape();
    let misfit = target - basis.transpose() * Col::from_fn(n, |j| sites[j].mean);
    let (solved, precisions): (Col<f64>, Vec<f64>) = match variances {
        Variances::Shared => {
            let inverse = Col::from_fn(rank, |i| (noise * noise_gains[i] + sites[0].variance).recip());
            (Col::from_fn(rank, |i| inverse[i] * misfit[i]), vec![inverse.sum() / n as f64; n])
        }
        Variances::Separate => {
            let mut work = Mat::from_fn(n, rank, |j, i| sites[j].variance * basis[(j, i)]);
            let mut covariance = Mat::zeros(rank, rank);
            let (lower, full) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
            matmul(&mut covariance, lower, Accum::Replace, basis.transpose(), full, &work, full, 1.0, Par::Seq);
            (0..rank).for_each(|i| covariance[(i, i)] = covariance[(i, i)] * (1.0 + 1e-14) + noise * noise_gains[i]);
            let factor = covariance.llt(Side::Lower).ok()?;
            work.copy_from(basis);
            factor.L().solve_lower_triangular_in_place(work.as_mut().transpose_mut());
            let mut precisions = vec![0.0; n];
            for column in work.col_iter() {
                precisions.iter_mut().zip(column.iter()).for_each(|(sum, entry)| *sum += entry * entry);
            }
            (factor.solve(&misfit), precisions)
        }
    };
    let inside_energy: f64 = solved.iter().zip(noise_gains).map(|(solved, gain)| (noise * solved).powi(2) * gain).sum();
    let fitted_count = sites.iter().zip(&precisions).map(|(site, precision)| site.variance * precision).sum();
    let pull = basis * solved;
    let cavity = |((site, pull), precision): ((&Site, &f64), f64)| {
        // No cavity is sharper than the noise, and the subtraction keeps no more digits than this.
        let variance = (precision.recip() - site.variance).max(noise).max(1e-12 * site.variance);
        Some(Observation { value: site.mean + pull / precision, variance }).filter(Observation::is_valid)
    };
    let cavities = sites.iter().zip(pull.iter()).zip(precisions).map(cavity).collect::<Option<_>>()?;
    Some(GaussianStep { cavities, misfit: inside_energy + spectrum.outside_energy, fitted_count })
}
