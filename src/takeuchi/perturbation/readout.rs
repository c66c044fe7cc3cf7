//! Channels with finitely many outputs, on which the general statements of Appendices E and H can be computed.
//!
//! Each output stands for a unit cube of its own, on which y is uniform. So these channels have densities.

use std::f64::consts::TAU;

use itertools::Itertools;

use crate::claim::{Argument, FromArgument, Point};
use crate::error::Result;
use crate::estimators::brute_force::sparse_vectors;
use crate::numerics::quadrature::normal_grid;
use crate::numerics::special::{normal_density, normal_tail};
use crate::numerics::{Integer, Real, dot};
use crate::takeuchi::Channel;
use crate::takeuchi::cases::sizes;

/// What a channel shows of its input.
#[derive(Clone, Copy, Debug)]
pub(in crate::takeuchi) enum Shows {
    /// The nearest k-sparse vector.
    Codeword,
    /// The support of that vector.
    Support,
    /// Which coordinates of the Gaussian channel's output exceed u_max/2.
    Exceedances,
    /// The same output for every input.
    Nothing,
}

impl FromArgument for Shows {
    fn from_argument(argument: &Argument) -> Option<Self> {
        match String::from_argument(argument)?.as_str() {
            "codeword" => Some(Self::Codeword),
            "support" => Some(Self::Support),
            "exceedances" => Some(Self::Exceedances),
            "nothing" => Some(Self::Nothing),
            _ => None,
        }
    }
}

/// The N, k and alphabet of `point`. Only [`Shows::Exceedances`] depends on σ², which is 1 if `point` lacks it.
pub(in crate::takeuchi) fn read_finite_channel<T: Real>(point: &Point) -> Result<Channel<T>> {
    let [n, k]: [Integer; 2] = point.get_all(["N", "k"])?;
    Channel::new(n, k, point.get("alphabet")?, point.get("sigma2").unwrap_or_else(|_| T::of(1.0)))
}

/// A finite channel, with the uniform law on the k-sparse vectors as its input.
pub(in crate::takeuchi) struct Readout {
    pub k: f64,
    pub codewords: Vec<Vec<f64>>,
    /// For each output y, p(y|x) at each codeword x.
    pub outputs: Vec<Vec<f64>>,
}

/// One value of (x, y, a, y_{N+1}), as a node of the quadrature.
pub(super) struct Draw<'a> {
    pub y: usize,
    pub a: &'a [f64],
    /// y_{N+1}.
    pub extra: f64,
    /// The mean √(α/k) aᵀx′ of y_{N+1}, at each codeword x′.
    pub means: &'a [f64],
    /// p(y_{N+1}|x, a).
    pub extra_density: f64,
    /// p(y).
    pub marginal: f64,
    /// p(y, y_{N+1}|a).
    pub joint: f64,
}

impl Draw<'_> {
    /// The logarithm in Lemma 7, whose mean is I(x; y_{N+1}|y, a).
    pub fn added_information(&self) -> f64 {
        (self.marginal * self.extra_density / self.joint).ln()
    }
}

impl Readout {
    /// The channel that `shows` this, for the N, k and alphabet of a short Gaussian channel.
    pub fn new(channel: &Channel<f64>, shows: Shows) -> Self {
        let ((n, k), alphabet) = (sizes(channel), channel.alphabet());
        let codewords = sparse_vectors(n, k, alphabet.values());
        let indicators = |label: fn(f64) -> u64| {
            let labels = codewords.iter().map(|x| x.iter().copied().map(label).collect_vec()).collect_vec();
            labels.iter().unique().map(|y| labels.iter().map(|own| f64::from(own == y)).collect()).collect()
        };
        let exceedances = |y: u32| {
            let (level, deviation) = (f64::exact(alphabet.u_max()) / 2.0, channel.noise_variance().sqrt());
            let chance = |(i, u)| normal_tail(&((level - u) / deviation * if y >> i & 1 == 1 { 1.0 } else { -1.0 }));
            codewords.iter().map(|x| (0u32..).zip(x).map(chance).product()).collect()
        };
        let outputs = match shows {
            Shows::Codeword => indicators(f64::to_bits),
            Shows::Support => indicators(|entry| (entry != 0.0).into()),
            Shows::Exceedances => (0..1 << n).map(exceedances).collect(),
            Shows::Nothing => indicators(|_| 0),
        };
        Self { k: k as f64, codewords, outputs }
    }

    /// The channel whose output is the posterior mean of this one.
    pub fn through_the_mean(&self) -> Self {
        let means = self.outputs.iter().map(|output| self.posterior_mean::<f64>(output)).collect_vec();
        let merged = |mean: &Vec<f64>| {
            let outputs = || self.outputs.iter().zip(&means).filter(|(_, own)| *own == mean);
            (0..self.codewords.len()).map(|x| outputs().map(|(output, _)| output[x]).sum()).collect()
        };
        let distinct = means.iter().enumerate().filter(|(y, mean)| !means[..*y].contains(mean));
        let outputs = distinct.map(|(_, mean)| merged(mean)).collect();
        Self { k: self.k, codewords: self.codewords.clone(), outputs }
    }

    /// The mean over the codewords of p(y|x′) times `value` of x′.
    pub fn mixture<T: Real>(&self, output: &[f64], value: impl Fn(usize) -> T) -> T {
        let sum: T = output.iter().enumerate().map(|(x, &likelihood)| value(x) * likelihood).sum();
        sum * T::of(self.codewords.len() as f64).recip()
    }

    /// p(y).
    pub fn marginal<T: Real>(&self, output: &[f64]) -> T {
        self.mixture(output, |_| T::of(1.0))
    }

    /// The mean of `value` of the indices of x and y.
    pub fn mean<T: Real>(&self, value: impl Fn(usize, usize) -> T) -> T {
        let possible = |y: usize, x: usize| if self.outputs[y][x] > 0.0 { value(x, y) } else { T::of(0.0) };
        self.outputs.iter().enumerate().map(|(y, output)| self.mixture(output, |x| possible(y, x))).sum()
    }

    /// E ln(p(y|x)/q(y)), which is I(x; y) for q = p.
    pub fn ln_ratio<T: Real>(&self, q: impl Fn(usize) -> T) -> T {
        self.mean(|x, y| (T::of(self.outputs[y][x]) / q(y)).ln())
    }

    /// I(x; y).
    pub fn information<T: Real>(&self) -> T {
        self.ln_ratio(|y| self.marginal(&self.outputs[y]))
    }

    /// I(x; y) as H(y) − H(y|x), a route that takes no likelihood ratio.
    pub fn entropy_difference(&self) -> f64 {
        let entropy: f64 = self.outputs.iter().map(|output| entropy_term(self.marginal(output))).sum();
        entropy - self.noise_entropy()
    }

    /// H(y|x).
    fn noise_entropy(&self) -> f64 {
        self.outputs.iter().flatten().copied().map(entropy_term).sum::<f64>() / self.codewords.len() as f64
    }

    /// I(x; y, y_{N+1}|a) as a difference of entropies, with the trapezoid rule in y_{N+1} itself and not in its noise.
    pub(super) fn perturbed_entropy_difference(&self, alpha: f64) -> f64 {
        const STEP: f64 = 0.5;
        const RADIUS: f64 = 7.0;
        let given_direction = |a: &[f64]| {
            let means = self.codewords.iter().map(|x| (alpha / self.k).sqrt() * dot(a, x)).collect_vec();
            let last_index = ((means.iter().fold(0.0, |largest, mean| mean.abs().max(largest)) + RADIUS) / STEP) as i32;
            let at_node = |index: i32| {
                let densities =
                    means.iter().map(|mean| normal_density(&(f64::from(index) * STEP - mean))).collect_vec();
                self.outputs.iter().map(|output| entropy_term(self.mixture(output, |x| densities[x]))).sum::<f64>()
            };
            let entropy = (-last_index..=last_index).map(at_node).sum::<f64>() * STEP;
            entropy - self.noise_entropy() - (1.0 + TAU.ln()) / 2.0
        };
        normal_grid(self.codewords[0].len(), STEP, RADIUS).iter().map(|(a, weight)| weight * given_direction(a)).sum()
    }

    /// D(p‖q).
    pub fn divergence<T: Real>(&self, q: impl Fn(usize) -> T) -> T {
        self.mean(|_, y| (self.marginal::<T>(&self.outputs[y]) / q(y)).ln())
    }

    /// The least E‖x − x̂‖²/k.
    pub fn least_error<T: Real>(&self) -> T {
        let means = self.outputs.iter().map(|output| self.posterior_mean::<T>(output)).collect_vec();
        self.mean(|x, y| {
            means[y].iter().zip(&self.codewords[x]).map(|(mean, &u)| (mean.clone() - u).square()).sum::<T>()
        }) / self.k
    }

    fn posterior_mean<T: Real>(&self, output: &[f64]) -> Vec<T> {
        let total: T = output.iter().copied().map(T::of).sum();
        let entry = |i: usize| self.codewords.iter().zip(output).map(|(x, &p)| T::of(x[i]) * p).sum::<T>() / &total;
        (0..self.codewords[0].len()).map(entry).collect()
    }

    /// The means of `values` over (x, y, a, y_{N+1}), with the given trapezoid step in a and the extra noise.
    pub(super) fn perturbed_mean<const COUNT: usize>(
        &self,
        alpha: f64,
        step: f64,
        values: impl Fn(&Draw) -> [f64; COUNT],
    ) -> [f64; COUNT] {
        let (mut sums, prior) = ([0.0; COUNT], (self.codewords.len() as f64).recip());
        let marginals = self.outputs.iter().map(|output| self.marginal(output)).collect_vec();
        for (node, weight) in normal_grid(self.codewords[0].len() + 1, step, 6.5) {
            let (noise, a) = (node[0], &node[1..]);
            let means = &self.codewords.iter().map(|x| (alpha / self.k).sqrt() * dot(a, x)).collect_vec();
            for (x, extra) in means.iter().map(|mean| mean + noise).enumerate() {
                let densities = means.iter().map(|mean| normal_density(&(extra - mean))).collect_vec();
                for (y, output) in self.outputs.iter().enumerate().filter(|(_, output)| output[x] > 0.0) {
                    let joint = self.mixture(output, |other| densities[other]);
                    let draw = Draw { y, a, extra, means, extra_density: densities[x], marginal: marginals[y], joint };
                    let weight = weight * prior * output[x];
                    sums.iter_mut().zip(values(&draw)).for_each(|(sum, value)| *sum += weight * value);
                }
            }
        }
        sums
    }
}

/// −p ln p, which is 0 at p = 0.
fn entropy_term(probability: f64) -> f64 {
    if probability > 0.0 { -probability * probability.ln() } else { 0.0 }
}
