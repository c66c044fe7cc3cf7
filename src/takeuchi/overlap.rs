//! The sums G over candidates that overlap the true support: (85)–(101), the first step of Appendix D.

mod claims;

use itertools::Itertools;

pub(super) use claims::chapter;

use super::Channel;
use super::decision::points;
use crate::error::Result;
use crate::numerics::Real;
use crate::numerics::quadrature::{Peak, integrate_adaptively};
use crate::numerics::special::{ln_sum_exp, normal_density, softplus};

/// The weights h of (97), and their sums G of (95) and (98), for one alphabet and noise variance.
///
/// ```
/// use sparse_limits::takeuchi::{Channel, overlap::Overlap};
///
/// let overlap = Overlap::new(&Channel::new(64, 2, "1,-2".parse()?, 4.0)?);
/// let (first, second) = (overlap.weight(&0.5), overlap.weight(&-0.25));
/// assert_eq!(overlap.sums(&[0.5, -0.25]), [1.0, first + second, first * second]);
/// assert!(overlap.weight_at(&1.0, &0.5) < first && overlap.weight_at(&-2.0, &0.5) == first);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Overlap<T> {
    points: Vec<T>,
    u_max: T,
    variance: T,
}

impl<T: Real> Overlap<T> {
    /// The weights at the channel's alphabet and noise variance.
    pub fn new(channel: &Channel<T>) -> Self {
        Self {
            points: points(channel),
            u_max: T::exact(channel.alphabet().u_max()),
            variance: channel.noise_variance(),
        }
    }

    /// h(u, ω) of (97).
    pub fn weight_at(&self, u: &T, omega: &T) -> T {
        self.points.iter().map(|candidate| self.exponent(candidate, u, omega).exp()).sum()
    }

    /// h(ω) = h(u_max, ω), the largest weight at this noise.
    pub fn weight(&self, omega: &T) -> T {
        self.weight_at(&self.u_max, omega)
    }

    /// G₀, …, G_k of (98) at the k noise samples, as the elementary symmetric polynomials of their weights.
    pub fn sums(&self, noise: &[T]) -> Vec<T> {
        let mut sums = vec![T::of(1.0)];
        for weight in noise.iter().map(|omega| self.weight(omega)) {
            sums.push(T::of(0.0));
            for size in (1..sums.len()).rev() {
                sums[size] = sums[size - 1].clone() * &weight + &sums[size];
            }
        }
        sums
    }

    /// G of (98) over the candidates with `size` non-zero entries, term by term.
    pub(super) fn enumerated_sum(&self, size: usize, noise: &[T]) -> T {
        self.enumerated_sum_at(size, &vec![self.u_max.clone(); noise.len()], noise)
    }

    /// G of (95), likewise, at the non-zero entries of a signal.
    fn enumerated_sum_at(&self, size: usize, entries: &[T], noise: &[T]) -> T {
        let exponent = |(j, candidate): (usize, &T)| self.exponent(candidate, &entries[j], &noise[j]);
        self.candidates(noise.len(), size).map(|candidate| candidate.into_iter().map(exponent).sum::<T>().exp()).sum()
    }

    /// The logarithm of one term of (97).
    pub(super) fn exponent(&self, candidate: &T, u: &T, omega: &T) -> T {
        (candidate.abs() * u.abs() + (omega.clone() - candidate.clone() / 2.0) * candidate) / &self.variance
    }

    /// The vectors of the given length with `size` non-zero entries, as lists of positions and values.
    pub(super) fn candidates(&self, length: usize, size: usize) -> impl Iterator<Item = Vec<(usize, &T)>> {
        let entries_at = |j: usize| self.points.iter().map(move |point| (j, point));
        let filled = move |support: Vec<usize>| support.into_iter().map(entries_at).multi_cartesian_product();
        (0..length).combinations(size).flat_map(filled)
    }
}

impl Overlap<f64> {
    /// ln h(ω), which stays finite where h does not.
    pub(super) fn ln_weight(&self, omega: &f64) -> f64 {
        ln_sum_exp(self.points.iter().map(|candidate| self.exponent(candidate, &self.u_max, omega)))
    }

    /// E f(ω, ln h(ω)) by quadrature, for an f that is smooth between the `cuts`.
    pub(super) fn expectation(&self, f: impl Fn(f64, f64) -> f64, cuts: &[f64]) -> Result<f64> {
        let deviation = self.variance.sqrt();
        let peaks = cuts.iter().chain(&self.points).chain(&[0.0]).map(|&cut| Peak::new(cut, deviation)).collect_vec();
        let weighted = |omega: f64| f(omega, self.ln_weight(&omega)) * normal_density(&(omega / deviation));
        Ok(integrate_adaptively(weighted, f64::NEG_INFINITY, f64::INFINITY, &peaks)? / deviation)
    }
}

/// The share of one coordinate in the logarithm of (101), from ln h: ln(1 + h/(M(N/k − 1))).
pub(super) fn ln_factor<T: Real>(ln_weight: T, dilution: &T) -> T {
    softplus(&(ln_weight - dilution.ln()))
}

/// M(N/k − 1), by which (101) divides each weight.
pub(super) fn dilution<T: Real>(channel: &Channel<T>) -> T {
    T::exact(channel.ratio() - 1) * channel.alphabet().size() as f64
}

/// The logarithm in (101), from G₀, …, G_k.
pub(super) fn ln_mixture<T: Real>(sums: impl IntoIterator<Item = T>, dilution: &T) -> T {
    sums.into_iter().zip(0..).map(|(sum, size)| sum / dilution.powi(size)).sum::<T>().ln()
}
