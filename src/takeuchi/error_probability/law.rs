//! The law of the ML estimate given the signal, by quadrature over the k-th largest gain.

use itertools::{Itertools, iproduct};

use crate::claim::{Claim, Point};
use crate::error::Result;
use crate::estimators::brute_force::{sparse_vectors, square_distance};
use crate::numerics::quadrature::{Peak, ln_integral};
use crate::numerics::roots::maximize;
use crate::numerics::special::{ln_binomial, ln_sum_exp, normal_tail};
use crate::numerics::{BigFloat, Interval, Rational, Real, binomial};
use crate::takeuchi::Channel;
use crate::takeuchi::cases::{CHANNEL, read_channel};
use crate::takeuchi::decision::{Coordinate, Levels, ln_all_below};

/// Declares a channel and a signal, within the sizes at which the quadrature is accurate.
pub(in crate::takeuchi) fn declare_signal(claim: Claim) -> Claim {
    claim
        .parameters(CHANNEL)
        .parameters("for vector repeated_entries")
        .domain("The signal repeats the given entries, each rounded to the alphabet, up to the length $k$.")
        .size_limit("ln(N)", 700)
        .size_limit("M", 3)
        .size_limit("u_max/u_min", 4)
        .size_limit("u_max^2/sigma2", 1000)
        .size_limit("sigma2/u_min^2", 10)
}

/// A channel, and a signal whose support comes first.
pub(in crate::takeuchi) struct ErrorLaw {
    pub channel: Channel<Interval>,
    /// The non-zero entries of the signal.
    pub signal: Vec<f64>,
    rounded: Channel<f64>,
}

/// An estimate, up to the positions of its entries off the true support.
pub(in crate::takeuchi) struct Outcome {
    /// x′₁, the estimate on the true support.
    pub on: Vec<f64>,
    /// The w non-zero entries off the true support, in order.
    pub off: Vec<f64>,
    pub w_prime: u32,
    /// The squared distance from the signal on the true support.
    pub a: f64,
    /// The squared distance from the signal off the true support.
    pub b: f64,
}

impl Outcome {
    pub fn w(&self) -> u32 {
        self.off.len() as u32
    }
}

/// Coordinates that share an entry of x, and are each estimated as one of `decided`, or as zero if that is empty.
struct Group {
    sent: f64,
    decided: Vec<f64>,
    count: u32,
}

impl ErrorLaw {
    /// The signal repeats `entries`, each rounded to the alphabet, up to the length k. Equal entries are made adjacent.
    pub fn new(channel: Channel<Interval>, entries: &[f64]) -> Self {
        let round = |entry: &f64| {
            let points = channel.alphabet().values().iter().copied();
            points.min_by(|u, v| (u - entry).abs().total_cmp(&(v - entry).abs()))
        };
        let entries = entries.iter().filter_map(round).collect_vec();
        let repeated = entries.iter().copied().cycle().take(channel.k().to_usize_wrapping());
        let signal = repeated.sorted_by_key(|u| entries.iter().position(|entry| entry == u)).collect();
        Self { rounded: channel.convert(), channel, signal }
    }

    /// The law at a point of [`declare_signal`].
    pub fn read(point: &Point) -> Result<Self> {
        let entries: Vec<Rational> = point.get("repeated_entries")?;
        Ok(Self::new(read_channel(point)?, &entries.iter().map(f64::exact).collect_vec()))
    }

    pub fn k(&self) -> u32 {
        self.signal.len() as u32
    }

    /// The pairs (w, w′) that can occur.
    pub fn patterns(&self) -> Vec<(u32, u32)> {
        let possible = |&(w, w_prime): &(u32, u32)| {
            w + w_prime <= self.k() && *self.channel.n() >= self.k() + w && (w_prime == 0 || self.points().len() > 1)
        };
        iproduct!(0..=self.k(), 0..=self.k()).filter(possible).collect()
    }

    /// Every outcome, for N ≥ 2k.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let (k, points) = (self.signal.len(), self.points());
        let pairs = (0..=k).flat_map(|w| iproduct!(sparse_vectors(k, k - w, points), sparse_vectors(w, w, points)));
        let outcome = |(on, off): (Vec<f64>, Vec<f64>)| {
            let (a, b) = (square_distance(&on, &self.signal), off.iter().map(|u| u * u).sum());
            Outcome { w_prime: self.pattern_of(&on).1, a, b, on, off }
        };
        pairs.map(outcome).collect()
    }

    /// The (w, w′) of an estimate.
    pub fn pattern_of(&self, estimate: &[f64]) -> (u32, u32) {
        let errors = estimate.iter().zip(&self.signal).filter(|(found, sent)| found != sent);
        errors.fold((0, 0), |(w, w_prime), (&found, _)| if found == 0.0 { (w + 1, w_prime) } else { (w, w_prime + 1) })
    }

    /// The probability of an outcome.
    pub fn of_outcome(&self, outcome: &Outcome) -> Result<BigFloat> {
        let pairs =
            self.signal.iter().copied().chain(std::iter::repeat(0.0)).zip(outcome.on.iter().chain(&outcome.off));
        let single =
            |(sent, &u): (f64, &f64)| Group { sent, decided: Vec::from_iter((u != 0.0).then_some(u)), count: 1 };
        self.of_groups(pairs.map(single).collect(), outcome.w())
    }

    /// P(W = w, W′ = w′ | x): a sum over the ways to share the errors among the runs of equal entries.
    pub fn of_pattern(&self, w: u32, w_prime: u32) -> Result<BigFloat> {
        let shares = |(count, &u): (usize, &f64)| {
            let count = count as u32;
            let fitting = iproduct!(0..=w, 0..=w_prime).filter(move |(missed, wrong)| missed + wrong <= count);
            fitting.map(move |(missed, wrong)| (u, [missed, wrong, count - missed - wrong]))
        };
        let adds_up =
            |way: &Vec<(f64, [u32; 3])>| [0, 1].map(|i| way.iter().map(|run| run.1[i]).sum::<u32>()) == [w, w_prime];
        let probability = |way: Vec<(f64, [u32; 3])>| {
            let mut groups = vec![Group { sent: 0.0, decided: self.points().to_vec(), count: w }];
            let mut orders = BigFloat::of(1.0);
            for (sent, counts @ [missed, wrong, right]) in way {
                let fates = [vec![], self.points().iter().copied().filter(|&u| u != sent).collect(), vec![sent]];
                groups.extend(fates.into_iter().zip(counts).map(|(decided, count)| Group { sent, decided, count }));
                orders =
                    orders * BigFloat::exact(binomial(missed + wrong + right, missed) * binomial(wrong + right, wrong));
            }
            Ok(self.of_groups(groups, w)? * orders)
        };
        self.signal
            .iter()
            .dedup_with_count()
            .map(shares)
            .multi_cartesian_product()
            .filter(adds_up)
            .map(probability)
            .sum()
    }

    /// The probability that the pattern (W, W′) satisfies `predicate`.
    pub fn sum_patterns(&self, predicate: impl Fn(u32, u32) -> bool) -> Result<BigFloat> {
        let patterns = self.patterns().into_iter().filter(|&(w, w_prime)| predicate(w, w_prime));
        patterns.map(|(w, w_prime)| self.of_pattern(w, w_prime)).sum()
    }

    /// Whether [`one_swap_lower_bound`] applies: U is {1} or {1, 2}, and the signal consists of ones.
    pub fn has_lower_bound(&self) -> bool {
        let points = self.channel.alphabet().points();
        (points == [1] || points == [1, 2]) && self.signal.iter().all(|&u| u == 1.0)
    }

    /// The probability of the groups' fates, with any w of the N − k zeros in the role of the false alarms.
    fn of_groups(&self, mut groups: Vec<Group>, w: u32) -> Result<BigFloat> {
        groups.retain(|group| group.count > 0);
        let zeros = self.channel.n().clone() - self.k();
        let (ln_ways, ln_rest) = (ln_binomial::<f64>(&zeros, w), ln_binomial::<f64>(zeros - w, 1));
        let coordinates = groups.iter().map(|group| Coordinate::new(&self.rounded, group.sent)).collect_vec();
        let zero = Coordinate::new(&self.rounded, 0.0);
        let ln_density = |level: &f64| {
            let rest = zero.split(level);
            let mut ln_product = ln_ways + ln_all_below(ln_rest, &ln_sum_exp(rest.ln_above), &rest.ln_below);
            let mut ln_hazards = Vec::new();
            for (Group { decided, count, .. }, coordinate) in groups.iter().zip(&coordinates) {
                let (split, count) = (coordinate.split(level), f64::from(*count));
                let total = |logs: Vec<f64>| {
                    ln_sum_exp(self.points().iter().zip(logs).filter(|(u, _)| decided.contains(u)).map(|(_, log)| log))
                };
                let ln_mass = if decided.is_empty() { split.ln_below } else { total(split.ln_above) };
                ln_product += count * ln_mass;
                ln_hazards.push(count.ln() + total(split.ln_at) - ln_mass);
            }
            if ln_product.is_finite() { ln_product + ln_sum_exp(ln_hazards) } else { f64::NEG_INFINITY }
        };

        let Levels { from, to, mut kinks, width, size } = Levels::new(&self.rounded);
        let step = (to - from) / f64::from(SCAN);
        let scan = (1..SCAN).map(|i| from + step * f64::from(i)).map(|level| (ln_density(&level), level));
        let (_, near) = scan.fold((f64::NEG_INFINITY, from), |best, next| if next.0 > best.0 { next } else { best });
        let (top, _) = maximize(ln_density, &(near - 0.99 * step), &(near + 0.99 * step));
        kinks.extend([Peak::new(near, to - from), Peak::new(top, width)]);
        Ok(BigFloat::of(ln_integral(ln_density, &from, &to, &kinks, size)?).exp())
    }

    fn points(&self) -> &[f64] {
        self.channel.alphabet().values()
    }
}

/// The number of levels at which the peak of a density is looked for.
const SCAN: u32 = 48;

/// A certified lower bound on P(W = 1, W′ = w′ | x), for U = {1} or {1, 2} and a signal of ones.
///
/// It adds disjoint events, one for each cell of a grid on [0, 1]: the largest zero lies in the cell, the other zeros
/// and one signal lie below it, and the other signals lie above it, w′ of them beyond 3/2.
pub(in crate::takeuchi) fn one_swap_lower_bound(law: &ErrorLaw, w_prime: u32) -> Interval {
    const CELLS: u32 = 256;
    let (k, deviation) = (law.k(), law.channel.noise_variance().sqrt());
    let zeros = Interval::exact(law.channel.n().clone() - k);
    let tails = (0..=CELLS).map(|i| normal_tail(&(Interval::exact((i, CELLS)) / &deviation))).collect_vec();
    let wrong = &tails[CELLS as usize / 2] * Interval::exact(law.points().len() - 1);
    let cell = |((q_low, b_low), (q_high, b_high)): ((&Interval, &Interval), (&Interval, &Interval))| {
        let one_zero = &zeros * (q_low - q_high) * ((-q_low).ln_1p() * (&zeros - 1.0)).exp();
        one_zero * b_low * (-b_high - &wrong + 1.0).powi((k - 1 - w_prime) as i32)
    };
    let sum: Interval = tails.iter().zip(tails.iter().rev()).tuple_windows().map(cell).sum();
    sum * Interval::exact(binomial(k - 1, w_prime) * k) * wrong.powi(w_prime as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::takeuchi::cases::case;

    #[test]
    fn the_lower_bound_stays_below_the_law_where_wrong_values_are_common() -> Result<()> {
        let law = ErrorLaw::new(case(["64", "12", "1,2", "0.3"])?, &[1.0]);
        let bound = one_swap_lower_bound(&law, 1);
        assert!(bound > 0.0 && bound < law.of_pattern(1, 1)?.to_interval());
        Ok(())
    }
}
