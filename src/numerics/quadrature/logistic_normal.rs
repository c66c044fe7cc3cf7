//! Expectations of functions of the logistic of u = aZ² − γ, for a standard normal Z.
//!
//! Two trapezoid rules bound their own errors, so with intervals the results are enclosures, for every a and γ in the
//! intervals given. The bounds are derived in `proofs/huleihel_merhav/replica.md` and `single_letter.md` beside it.

mod even;
mod stretched;

use std::f64::consts::LN_2;

use crate::numerics::Real;
use even::EvenRule;
use stretched::StretchedRule;

/// Beyond this many nodes a rule gives NaN, or the whole line. Below it, the square of a node's index is exact in `f64`.
const MAX_NODES: f64 = 4e7;
/// A node of the stretched rule costs as much as this many of the even rule.
const STRETCHED_COST: f64 = 6.0;

/// The random variable u = `gain` · Z² − `threshold`, with a positive gain.
#[derive(Clone, Debug)]
pub(crate) struct LogOdds<T> {
    pub gain: T,
    pub threshold: T,
}

impl<T: Real> LogOdds<T> {
    /// E f(Z², eᵘ), to an absolute error of about 2^−precision · exp(−`extra_nats`). The logistic may be as steep as a step.
    ///
    /// Each component of `f` must be analytic in z and at most `bound` · (1 + |z|²)² in modulus wherever |Im u| ≤ 3 or
    /// |Re u| ≥ 0.15. The logistics of u and of −u are at most 8 in modulus there. Odds so extreme that their
    /// [`chances`] are 0 and 1, to the accuracy wanted, may be passed as any other such odds.
    pub fn mean<const N: usize>(&self, bound: f64, extra_nats: f64, f: impl Fn(&T, T) -> [T; N]) -> [T; N] {
        let nats = f64::from(T::precision().max(16)) * LN_2 + extra_nats.max(0.0);
        let even = EvenRule::new(self, bound, nats);
        // The stretched rule never has fewer than nats/2 nodes.
        let stretched = (even.nodes > STRETCHED_COST * nats / 2.0).then(|| StretchedRule::new(self, bound, nats));
        match stretched.filter(|stretched| STRETCHED_COST * stretched.nodes < even.nodes) {
            Some(stretched) => stretched.mean(f),
            None => even.mean(f),
        }
    }
}

/// The logistics of u and of −u, from `odds` = eᵘ, which may have overflowed or underflowed.
pub(crate) fn chances<T: Real>(odds: T) -> [T; 2] {
    let absent = (odds.clone() + 1.0).recip();
    [if odds < 1.0 { odds * &absent } else { T::of(1.0) - &absent }, absent]
}

/// √(2/π) · `step` · Σ weight · value over the first `nodes` terms, widened by `error`.
fn normal_sum<T: Real, const N: usize>(
    terms: impl Iterator<Item = (T, [T; N])>,
    nodes: f64,
    step: f64,
    error: T,
) -> [T; N] {
    if !(1.0..MAX_NODES).contains(&nodes) {
        return std::array::from_fn(|_| T::of(f64::NAN));
    }
    let mut sums: [T; N] = std::array::from_fn(|_| T::of(0.0));
    for (weight, values) in terms.take(nodes as usize) {
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum = value * &weight + &*sum);
    }
    let scale = (T::of(2.0) / T::pi()).sqrt() * step;
    sums.map(|sum| sum * &scale).map(|sum| sum.hull(&(sum.clone() - &error)).hull(&(sum + &error)))
}

/// exp(`rate` · (j + ½)² + `shift`) for j = 0, 1, …, at two products a term. Rounding errors grow with the square of
/// the number of terms, so the recurrence restarts now and then.
fn gaussian_sequence<T: Real>(rate: T, shift: T) -> impl Iterator<Item = T> {
    let (run, ratio_of_ratios) = ((T::precision() / 3).max(16), (rate.clone() * 2.0).exp());
    let (mut term, mut ratio, mut left) = (T::of(0.0), T::of(0.0), 0);
    (0u32..).map(move |j| {
        if left == 0 {
            term = (rate.clone() * (f64::from(j) + 0.5).powi(2) + &shift).exp();
            (ratio, left) = ((rate.clone() * f64::from(2 * j + 2)).exp(), run);
        }
        let next = term.clone() * &ratio;
        (ratio, left) = (ratio.clone() * &ratio_of_ratios, left - 1);
        std::mem::replace(&mut term, next)
    })
}

#[cfg(test)]
mod tests;
