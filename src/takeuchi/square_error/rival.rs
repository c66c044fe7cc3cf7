//! The square error of the ML estimator, as a certified integral over the level that a coordinate must beat.
//!
//! That level is the k-th largest gain among the other coordinates. `proofs/takeuchi/square_error.md` derives the
//! integrand and its bounds.

mod counts;
mod tails;
#[cfg(test)]
mod tests;

use itertools::{Itertools, chain, izip};

use self::counts::{Counts, LnChances};
use self::tails::{Amount, Reading, Rectangle, Tail, TailSum, lowest};
use crate::error::Result;
use crate::numerics::quadrature::{Piece, enclose_positive_integral};
use crate::numerics::special::ln_add_exp;
use crate::numerics::{Interval, Rational, Real, Scaled, with_precision, working_precision};
use crate::takeuchi::Channel;
use crate::takeuchi::marginal::{BOUND_BITS, Line, snr_bits};

pub(super) fn enclose(channel: &Channel<Interval>) -> Result<Scaled> {
    let (alphabet, bits) = (channel.alphabet(), working_precision());
    // The logarithms that cancel are of the order of k (ln N + u_max²/s²) (u_max/u_min)².
    let size = (alphabet.u_max() / alphabet.u_min()).square().ceil().numer() * channel.k().clone();
    let size = size * channel.n().significant_bits();
    let lost_bits = snr_bits(alphabet, &channel.noise_variance())? + size.significant_bits();
    with_precision(bits + lost_bits, || {
        let [u_min, u_max] = [alphabet.u_min(), alphabet.u_max()].map(Interval::exact);
        let (variance, ln_n) = (channel.noise_variance(), Interval::exact(channel.n()).ln());
        let reach = ((&ln_n * 2.0 + f64::from(working_precision())) * &variance * 2.0 + u_max.square()).sqrt();
        let ln_tails = ln_tails(ln_n, &u_max, &reach, variance);
        let (from, to) = (-(&u_min / 2.0 + &reach) * u_min, (&u_max / 2.0 + reach) * u_max);

        let counts = Counts::new(channel.k().to_u32_wrapping(), channel.n().clone() - channel.k());
        let stretches = stretches(channel, &counts, [from.lower(), to.upper()], BOUND_BITS + lost_bits);
        let total = enclose_positive_integral(&stretches, bits)?.widened_by_exp(&ln_tails);
        Ok(total * &Interval::exact(channel.k()).recip())
    })
}

/// The level leaves the range only if one of N noise samples passes the reach. Each of N losses is at most 4u_max².
fn ln_tails(ln_n: Interval, u_max: &Interval, reach: &Interval, variance: Interval) -> Interval {
    (u_max.square() * 4.0).ln() + ln_n * 2.0 - reach.square() / variance / 2.0
}

/// Cuts a range of levels at the kinks uu′/2 of neighbouring points.
fn stretches<'a>(
    channel: &Channel<Interval>,
    counts: &'a Counts,
    [from, to]: [Interval; 2],
    bound_bits: u32,
) -> Vec<Stretch<'a>> {
    let points = channel.alphabet().points();
    let kinks = points.iter().tuple_windows().map(|(u, v)| u.clone() * v / 2u32).sorted().dedup();
    // With points of both signs the gain has a least value, at the one negative kink.
    let (least, inner): (Vec<_>, Vec<_>) = kinks.partition(|kink| *kink < 0);
    let ends = chain!([least.first().map_or(from, Interval::exact)], inner.iter().map(Interval::exact), [to]);
    let stretch = |(start, range): (Rational, (Interval, Interval))| {
        let mut lines = Vec::new();
        let [signal, zero] = [points, &[Rational::new()]].map(|sent| Law::new(channel, sent, &start, &mut lines));
        Stretch { range: range.into(), lines, signal, zero, counts, bound_bits }
    };
    chain!([Rational::new()], inner.clone()).zip(ends.tuple_windows()).map(stretch).collect()
}

/// A coordinate whose entry is uniform on some values, about a level of one stretch.
struct Law {
    /// The chances of a gain above the level and below it.
    above: TailSum,
    below: TailSum,
    /// E (x − x̂)², where the estimate is rounded above the level and 0 below it.
    loss: TailSum,
}

impl Law {
    /// The law just above the level `start`. The arguments of its tails are added to `lines`.
    fn new(channel: &Channel<Interval>, sent: &[Rational], start: &Rational, lines: &mut Vec<Line>) -> Self {
        let (deviation, share) = (channel.noise_variance().sqrt(), Rational::from((1, sent.len())));
        let power = sent.iter().map(|x| x.clone().square()).sum::<Rational>() * &share;
        let sum = |constant: Rational| TailSum { constant: Amount::exact(constant), terms: Vec::new() };
        let [mut above, mut below, mut loss] = [0.into(), 1.into(), power].map(sum);
        for (sign, x) in [1i32, -1].into_iter().cartesian_product(sent) {
            // Mirrored, the side is that of positive y. Its points take over from each other in increasing order.
            let mirrored = channel.alphabet().points().iter().map(|u| Rational::from(u * sign));
            let (x, points) = (x.clone() * sign, mirrored.filter(|u| *u > 0).sorted().collect_vec());
            let passed = points.iter().tuple_windows().filter(|&(u, v)| u.clone() * v / 2u32 <= *start).count();
            let Some(active) = points.get(passed) else { continue };
            // When y passes from the estimate u to v, the loss changes by (v − u)(u + v − 2x).
            let jump = |u: &Rational, v: &Rational| (v.clone() - u) * (u.clone() + v - &x - &x) * &share;
            let halfway = |u: &Rational, v: &Rational| Interval::exact((u.clone() + v) / 2u32 - &x) / &deviation;
            for (u, v) in points[passed..].iter().tuple_windows() {
                loss.constant = loss.constant.plus(&jump(u, v), &Tail::new(&halfway(u, v)));
            }
            above.terms.push((lines.len(), share.clone()));
            below.terms.push((lines.len(), -share.clone()));
            loss.terms.push((lines.len(), jump(&Rational::new(), active)));
            let slope = (Interval::exact(active) * &deviation).recip();
            lines.push(Line { slope, offset: halfway(&Rational::new(), active) });
        }
        Self { above, below, loss }
    }
}

/// The integrand between two kinks.
struct Stretch<'a> {
    range: [Interval; 2],
    lines: Vec<Line>,
    signal: Law,
    zero: Law,
    counts: &'a Counts,
    bound_bits: u32,
}

impl Stretch<'_> {
    fn read(&self, level: &Interval) -> Vec<Reading> {
        self.lines.iter().map(|line| Reading::new(line, level)).collect()
    }

    /// The four chances, in the order of [`LnChances`].
    fn chances(&self) -> [&TailSum; 4] {
        [&self.signal.above, &self.signal.below, &self.zero.above, &self.zero.below]
    }

    fn ln_bound_between(&self, x: &Interval, y: &Interval) -> Interval {
        let centre = ((x.lower() + x.upper()) / 2.0).lower();
        let readings = self.read(&centre);
        let rectangle = Rectangle::new(&readings, (x - centre).abs().upper(), y);
        // On the real line a chance above the level is largest at the left end, and one below it at the right end.
        let ends = (*y == 0.0).then(|| [x.lower(), x.upper()].map(|end| self.read(&end)));
        let chances = std::array::from_fn::<_, 4, _>(|index| {
            let sum = self.chances()[index];
            let level = ends.as_ref().map(|ends| sum.at(&ends[index % 2]).ln()).map(|top| [top.clone(), top]);
            lowest([rectangle.by_terms(sum), rectangle.by_taylor(sum)].into_iter().chain(level))
        });
        let laws = [&self.signal, &self.zero];
        let (losses, rates) =
            (laws.map(|law| rectangle.by_terms(&law.loss)), laws.map(|law| rectangle.rate(&law.above)));
        // A polynomial with positive coefficients in log-linear bounds is log-convex, so it is largest at one side.
        let [left, right] = [0, 1].map(|side| {
            let [hit, miss, alarm, quiet] = chances.each_ref().map(|sides| sides[side].clone());
            let weights = self.counts.ln_weight_bounds(&LnChances { hit, miss, alarm, quiet });
            let pair = |own: usize, rival: usize| (&losses[own][side] + &rates[rival][side]).upper();
            let pairs = [pair(0, 0), ln_add_exp(&pair(0, 1), &pair(1, 0)), pair(1, 1)];
            // These logarithms can be as large as N. Only as single points can they be subtracted from each other.
            let terms = izip!(weights, pairs).map(|(weight, pair)| (weight + pair).upper());
            terms.fold(Interval::of(f64::NEG_INFINITY), |sum, term| ln_add_exp(&sum, &term).upper())
        });
        left.max(&right)
    }
}

impl Piece for Stretch<'_> {
    fn range(&self) -> &[Interval; 2] {
        &self.range
    }

    fn at(&self, level: &Interval) -> Scaled {
        let readings = self.read(level);
        let [hit, miss, alarm, quiet] = self.chances().map(|chance| chance.at(&readings).ln());
        let [signals, mixed, zeros] = self.counts.weights(&LnChances { hit, miss, alarm, quiet });
        let [(signal_loss, signal_rate), (zero_loss, zero_rate)] =
            [&self.signal, &self.zero].map(|law| (law.loss.at(&readings).value(), law.above.rate(&readings)));
        signal_loss * (signals * &signal_rate + &mixed * &zero_rate)
            + zero_loss * (mixed * signal_rate + zeros * zero_rate)
    }

    fn ln_bound(&self, x: &Interval, y: &Interval) -> Option<Interval> {
        Some(with_precision(self.bound_bits, || self.ln_bound_between(x, y)))
    }
}
