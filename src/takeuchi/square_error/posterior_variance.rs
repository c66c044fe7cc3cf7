//! The square error of the separable estimator, as a certified integral of the posterior variance.

use itertools::Itertools;

use crate::error::Result;
use crate::numerics::quadrature::{Piece, enclose_positive_integral};
use crate::numerics::special::{ln_sum_exp, normal_density};
use crate::numerics::{Interval, Rational, Real, Scaled, with_precision, working_precision};
use crate::takeuchi::Channel;
use crate::takeuchi::marginal::{BOUND_BITS, Line, Marginal, snr_bits};

pub(super) fn enclose(channel: &Channel<Interval>) -> Result<Scaled> {
    let bits = working_precision();
    let lost_bits = snr_bits(channel.alphabet(), &channel.noise_variance())? + channel.n().significant_bits().ilog2();
    with_precision(bits + lost_bits, || {
        let u_max = Interval::exact(channel.alphabet().u_max());
        let (snr, ln_n) = (u_max.square() / channel.noise_variance(), channel.log_ratio());
        let margin = ((&ln_n + f64::from(working_precision())) * 2.0 + &snr).sqrt();
        let ln_tails = ln_tails(ln_n, &u_max, &margin);
        let integrand = Integrand::new(channel, &(snr.sqrt() + margin).upper(), BOUND_BITS + lost_bits);
        Ok(enclose_positive_integral(&[integrand], bits)?.widened_by_exp(&ln_tails))
    })
}

/// Beyond the margin lies a probability of at most exp(−margin²/2), with a variance of at most u_max².
fn ln_tails(ln_ratio: Interval, u_max: &Interval, margin: &Interval) -> Interval {
    ln_ratio + u_max.square().ln() - margin.square() / 2.0
}

/// exp(−z²/2) Σ lossᵢⱼ WᵢWⱼ/Σ Wᵢ, where the Wᵢ are the terms of the marginal.
struct Integrand {
    marginal: Marginal,
    /// i, j and n(uᵢ − uⱼ)²/√(2π), for i < j.
    pairs: Vec<(usize, usize, Interval)>,
    range: [Interval; 2],
    bound_bits: u32,
}

impl Integrand {
    fn new(channel: &Channel<Interval>, reach: &Interval, bound_bits: u32) -> Self {
        let (alphabet, n) = (channel.alphabet(), channel.ratio());
        let scale = Interval::exact(&n) * normal_density(&Interval::of(0.0));
        let entries = std::iter::once(Rational::new()).chain(alphabet.points().iter().cloned()).collect_vec();
        let pair = |[i, j]: [usize; 2]| (i, j, Interval::exact(entries[i].clone() - &entries[j]).square() * &scale);
        Self {
            marginal: Marginal::new(alphabet, &n, &channel.noise_variance()),
            pairs: (0..entries.len()).array_combinations().map(pair).collect(),
            range: [-reach, reach.clone()],
            bound_bits,
        }
    }
}

impl Piece for Integrand {
    fn range(&self) -> &[Interval; 2] {
        &self.range
    }

    fn at(&self, z: &Interval) -> Scaled {
        let (leader, shares) = self.marginal.shares(z);
        let spread: Scaled = self.pairs.iter().map(|(i, j, loss)| &shares[*i] * &shares[*j] * loss).sum();
        spread / shares.into_iter().sum::<Scaled>() * Scaled::from_ln(&self.marginal.lines[leader].under_the_bell(z))
    }

    /// The denominator is at least half its dominant term, and what remains of each pair is a Gaussian bell.
    fn ln_bound(&self, x: &Interval, y: &Interval) -> Option<Interval> {
        with_precision(self.bound_bits, || {
            let (lines, (dominant, _)) = (&self.marginal.lines, self.marginal.dominant(x, y)?);
            let bell = |(i, j, loss): &(usize, usize, Interval)| {
                let Line { slope, offset } = lines[*i].over(dominant);
                let line = Line { slope: slope + &lines[*j].slope, offset: offset + &lines[*j].offset };
                (line.under_the_bell(x) + (loss * 2.0).ln()).upper()
            };
            Some(ln_sum_exp(self.pairs.iter().map(bell)) + y.square() / 2.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_is_twice_the_bell_of_the_lesser_term() {
        // Here s = 1/2 and n = 2, so the terms are 1/2 and exp(2z − 2)/2.
        let channel = Channel::new(2, 1, "1".parse().unwrap(), Interval::of(2.0).ln() / 4.0).unwrap();
        let integrand = Integrand::new(&channel, &Interval::of(9.0), 64);
        for (from, to, nearest) in [(-3.0, 0.5, 1.5), (2.0, 7.0, 2.0)] {
            let bound = integrand.ln_bound(&Interval::of(from).hull(&Interval::of(to)), &Interval::of(3.0)).unwrap();
            assert!((bound - (normal_density(&nearest) * 2.0f64).ln() - 4.5).abs() < 1e-12);
        }
    }

    #[test]
    fn the_tail_bound_is_its_formula() {
        let bound = ln_tails(Interval::of(100.0).ln(), &Interval::of(3.0), &Interval::of(4.0)).exp();
        assert!((bound / (900.0 * (-8f64).exp()) - 1.0).abs() < 1e-12);
    }
}
