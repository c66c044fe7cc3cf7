//! The exact gain and divergence of a block with one non-zero entry, by quadrature, at a cost that barely depends on
//! its length.

use itertools::{Itertools, iproduct};

use crate::estimators::Alphabet;
use crate::numerics::quadrature::normal_grid;
use crate::numerics::special::{ln_sum_exp, logistic, softplus};
use crate::numerics::{Integer, Interval, Real};

/// The trapezoid step in any variable g on which the integrand depends as exp(−eᵍ). The error is about exp(−π²/step).
const STEP: f64 = 0.3;
/// The Laplace variable runs over this many steps on each side of 1, which leaves out about exp(−36).
const REACH: i32 = 120;
/// Below this size, a difference is summed as a series instead of being subtracted.
const SMALL: f64 = 1e-4;

/// What the best estimator achieves on m coordinates with one non-zero entry.
pub(in crate::takeuchi) struct Block {
    /// G = E‖x‖² − mmse.
    pub gain: f64,
    /// D₁, the divergence of the observation from pure noise.
    pub divergence: f64,
}

/// The nodes and weights for the observation of a non-zero entry, at the inverse noise variance `snr`.
fn observations(alphabet: &Alphabet, snr: f64) -> Vec<(f64, f64)> {
    let steepness = (f64::exact(alphabet.u_max()) * snr.sqrt()).max(1.0);
    let grid = normal_grid(1, STEP / steepness, 9.0);
    let nodes = iproduct!(alphabet.values(), &grid);
    nodes.map(|(u, (z, weight))| (u + z[0] / snr.sqrt(), weight / alphabet.size() as f64)).collect()
}

impl Block {
    /// The block of the given length, at the inverse noise variance `snr`. Noise beyond nine standard deviations is
    /// left out, so values below 10⁻¹⁸ may be too small.
    pub fn new(alphabet: &Alphabet, length: &Integer, snr: f64) -> Self {
        let ln_length = Interval::exact(length).ln().to_f64();
        Self::from_terms(&Self::list_terms(alphabet, ln_length, snr), ln_length)
    }

    /// The weight, ln r for r = A(y)/m, and the square of the mean b of a non-zero entry given y, at each node y.
    pub fn list_terms(alphabet: &Alphabet, ln_length: f64, snr: f64) -> Vec<(f64, f64, f64)> {
        let points = alphabet.values();
        let terms = observations(alphabet, snr).into_iter().map(|(y, weight)| {
            let exponents = || points.iter().map(|u| snr * u * (y - u / 2.0));
            let total = ln_sum_exp(exponents());
            let mean: f64 = points.iter().zip(exponents()).map(|(u, exponent)| u * (exponent - total).exp()).sum();
            (weight, total - (points.len() as f64).ln() - ln_length, mean * mean)
        });
        terms.collect()
    }

    /// The block for any observation of one coordinate, given as in [`list_terms`](Self::list_terms).
    pub fn from_terms(terms: &[(f64, f64, f64)], ln_length: f64) -> Self {
        // The values if the likelihood ratios of the zero coordinates summed to m, and then the corrections.
        let mut gain = terms.iter().map(|(weight, ln_r, square)| weight * square * logistic(ln_r)).sum();
        let mut divergence = terms.iter().map(|(weight, ln_r, _)| weight * softplus(ln_r)).sum();
        let ratios = terms.iter().map(|(_, ln_r, _)| ln_r.clamp(-600.0, 600.0).exp()).collect_vec();
        for z in (-REACH..=REACH).map(|index| (f64::from(index) * STEP).exp()) {
            let (mut transform, mut tilted, mut kept, mut lost) = (0.0, 0.0, 0.0, 0.0);
            for ((weight, _, square), r) in terms.iter().zip(&ratios) {
                let x = z * r;
                let [decay, share, rest] = compute_decay_terms(x);
                transform += weight * decay;
                tilted += weight * square * x * decay;
                kept += weight * share;
                lost += weight * rest;
            }
            let excess = excess_transform(z * kept, z * lost, (-ln_length).exp());
            gain += STEP * tilted * excess;
            divergence -= STEP * transform * excess;
        }
        Self { gain, divergence }
    }
}

/// exp(−x), (1 − exp(−x))/x, and 1 minus the latter. Most nodes lie at one end, where no exponential is needed.
fn compute_decay_terms(x: f64) -> [f64; 3] {
    if x < SMALL {
        let rest = x / 2.0 - x * x / 6.0 + x * x * x / 24.0;
        [1.0 - x * (1.0 - rest), 1.0 - rest, rest]
    } else if x > 700.0 {
        [0.0, x.recip(), 1.0 - x.recip()]
    } else {
        let share = -(-x).exp_m1() / x;
        [(-x).exp(), share, 1.0 - share]
    }
}

/// (1 − ψ/m)^(m − 1) − exp(−z) without cancellation, from ψ, z − ψ and 1/m, which may have underflowed.
fn excess_transform(psi: f64, shortfall: f64, inverse_length: f64) -> f64 {
    let q = (psi * inverse_length).min(1.0 - f64::EPSILON);
    let curvature = if q < SMALL { q / 2.0 + q * q / 3.0 + q * q * q / 4.0 } else { -(-q).ln_1p() / q - 1.0 };
    let ln_transform = -psi * (1.0 - inverse_length) * (1.0 + curvature);
    let ln_ratio = shortfall + psi * (inverse_length - (1.0 - inverse_length) * curvature);
    if ln_ratio > 0.0 {
        -ln_transform.exp() * (-ln_ratio).exp_m1()
    } else {
        (-psi - shortfall).exp() * ln_ratio.exp_m1()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_excess_keeps_its_digits_on_every_branch() {
        for (psi, shortfall, length) in iproduct!([0.5, 0.9, 3.0, 9.0], [0.0, 1e-6, 0.2], [10, 10_000, 100_000]) {
            let power = (-Interval::of(psi) / f64::from(length) + 1.0).powi(length - 1);
            let exact = power - (-Interval::of(psi) - shortfall).exp();
            let error = exact.recip() * excess_transform(psi, shortfall, f64::from(length).recip()) - 1.0;
            assert!(error.abs() < 1e-11, "{psi}, {shortfall}, {length}: {error}");
        }
    }
}
