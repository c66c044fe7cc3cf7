//! The density of one coordinate over that of the noise: Σ exp(aᵢz + cᵢ), at z = y/s.
//!
//! Its bounds in the complex plane are derived in `proofs/takeuchi/divergence.md`.

use super::Channel;
use crate::error::{Limit, Result};
use crate::estimators::Alphabet;
use crate::numerics::special::ln_sum_exp;
use crate::numerics::{Interval, Rational, Real, Scaled, with_precision, working_precision};

/// The precision of a bound, before any bits that cancellation takes.
pub(super) const BOUND_BITS: u32 = 32;

/// The bits that cancel in the integrands: their exponents are differences of terms as large as the SNR, and at a low
/// SNR the result can be as small as its square.
pub(super) fn snr_bits(alphabet: &Alphabet, noise_variance: &Interval) -> Result<u32> {
    let snr = with_precision(64, || (Interval::exact(alphabet.u_max().square()) / noise_variance).ln());
    let bits = snr.to_f64() * std::f64::consts::LOG2_E;
    Limit::Below(2000.0).check("|log2(u_max^2/noise variance)|", bits.abs())?;
    Ok(bits.max(-2.0 * bits) as u32 + 8)
}

/// The noise variance, with [`snr_bits`] to spare.
pub(super) fn sharp_variance(channel: &Channel<Interval>) -> Result<Interval> {
    let spare = snr_bits(channel.alphabet(), &channel.noise_variance())?;
    Ok(with_precision(working_precision() + spare, || channel.noise_variance()))
}

/// The exponent az + c of one term.
#[derive(Clone)]
pub(super) struct Line {
    pub slope: Interval,
    pub offset: Interval,
}

impl Line {
    pub fn at(&self, z: &Interval) -> Interval {
        &self.slope * z + &self.offset
    }

    /// This exponent less `other`.
    pub fn over(&self, other: &Self) -> Self {
        Self { slope: &self.slope - &other.slope, offset: &self.offset - &other.offset }
    }

    /// az + c − z²/2, in a form that is sharp on a wide interval.
    pub fn under_the_bell(&self, z: &Interval) -> Interval {
        (self.slope.square() - (z - &self.slope).square()) / 2.0 + &self.offset
    }
}

pub(super) struct Marginal {
    /// First the term of a zero, then one with the slope u/s for each point.
    pub lines: Vec<Line>,
}

impl Marginal {
    /// The law of a coordinate that is not zero with probability 1/n.
    pub fn new(alphabet: &Alphabet, n: &Rational, noise_variance: &Interval) -> Self {
        let (deviation, ln_share) = (noise_variance.sqrt(), -(Interval::exact(n) * alphabet.size() as f64).ln());
        let zero = Line { slope: Interval::of(0.0), offset: -Interval::exact(n.clone() - 1).recip().ln_1p() };
        let slopes = alphabet.points().iter().map(|u| Interval::exact(u) / &deviation);
        let signals = slopes.map(|slope| Line { offset: &ln_share - slope.square() / 2.0, slope });
        Self { lines: std::iter::once(zero).chain(signals).collect() }
    }

    /// The index of the largest term.
    fn leader(&self, z: &Interval) -> usize {
        let heights = self.lines.iter().map(|line| line.at(z).upper()).enumerate();
        heights.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |(index, _)| index)
    }

    /// The index of the largest term, and each term over that one.
    pub fn shares(&self, z: &Interval) -> (usize, Vec<Scaled>) {
        let leader = self.leader(z);
        let share = |(index, line): (usize, &Line)| match index == leader {
            true => Interval::of(1.0).into(),
            false => Scaled::from_ln(&line.over(&self.lines[leader]).at(z)),
        };
        (leader, self.lines.iter().enumerate().map(share).collect())
    }

    /// A term and a bound ln V, such that the sum is that term times 1 + v, with |v| ≤ V and Re v ≥ −1/2, wherever
    /// Re z lies in x and |Im z| ≤ y.
    pub fn dominant(&self, x: &Interval, y: &Interval) -> Option<(&Line, Interval)> {
        let leader = self.leader(&((x.lower() + x.upper()) / 2.0));
        let others = self.lines.iter().enumerate().filter(|(index, _)| *index != leader);
        let others: Vec<Line> = others.map(|(_, line)| line.over(&self.lines[leader])).collect();
        let height = |line: &Line| line.at(x).upper();
        // A term that turns by less than a right angle has a positive real part.
        let turning = others.iter().filter(|line| (line.slope.abs() * y).upper() > 1.57);
        let dominates = ln_sum_exp(turning.map(height)) < -0.7;
        dominates.then(|| (&self.lines[leader], ln_sum_exp(others.iter().map(height))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_dominates_only_away_from_the_zeros() {
        // The sum is (1 + exp(2z − 2))/2, which vanishes at z = 1 ± iπ/2.
        let marginal = Marginal::new(&"1".parse().unwrap(), &2.into(), &Interval::of(0.25));
        let dominant = |from: f64, to: f64, y: f64| {
            let found = marginal.dominant(&Interval::of(from).hull(&Interval::of(to)), &Interval::of(y));
            found.map(|(line, ln_rest)| (line.slope.to_f64(), (ln_rest.to_f64() * 1e6).round() / 1e6))
        };
        assert_eq!([dominant(-1.0, 2.0, 0.78), dominant(-1.0, 2.0, 0.79)], [Some((0.0, 2.0)), None]);
        assert_eq!([dominant(-9.0, 0.64, 50.0), dominant(-9.0, 0.66, 50.0)], [Some((0.0, -0.72)), None]);
        assert_eq!([dominant(1.5, 9.0, 50.0), dominant(0.0, 2.5, 0.0)], [Some((2.0, -1.0)), Some((2.0, 2.0))]);
    }

    #[test]
    fn both_extremes_of_the_snr_cost_bits() {
        let bits = |variance: f64| snr_bits(&"-2,1".parse().unwrap(), &Interval::of(variance));
        assert_eq!([bits(3.0), bits(0.003), bits(5000.0)], [Ok(8), Ok(18), Ok(28)]);
        assert!(snr_bits(&"1".parse().unwrap(), &Interval::of(10.0).powi(610)).is_err());
    }
}
