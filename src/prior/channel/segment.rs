//! The integrands of a discrete entry on one part of the line of t = Y/√s, with their sums and bounds.
//!
//! The line is cut at each value and at each midpoint between neighbours. A *segment* lies on one side of a value, its
//! *anchor*. It runs *inward* from the midpoint if the integrand matters there, and otherwise outward from the anchor, so
//! that its coordinate is small where that matters. All integrals
//! are divided by exp(−s d²/8), for the least distance d between two values.

use itertools::{Itertools, izip};

use crate::numerics::ball::Ball;
use crate::numerics::fast_interval::FastInterval as Fast;
use crate::numerics::{Interval, Real};

/// The values of X in increasing order.
#[derive(Debug)]
pub(super) struct Points<T> {
    /// Whether −X has the law of X, so that half of the segments give the integral.
    pub is_symmetric: bool,
    pub ln_weights: Vec<T>,
    /// The distances between neighbours, which add up to 1.
    pub gaps: Vec<T>,
    /// gap²/8 − `decay_rate`, which is exactly 0 for the least gap.
    pub excesses: Vec<T>,
    /// d²/8.
    pub decay_rate: T,
}

impl<T> Points<T> {
    /// The excess of the gap on the side `sign` of a value, if there is one.
    pub fn get_excess(&self, anchor: usize, sign: isize) -> Option<&T> {
        self.excesses.get(anchor.checked_sub(usize::from(sign < 0))?)
    }
}

impl Points<Interval> {
    pub fn convert<T: Real>(&self) -> Points<T> {
        let [ln_weights, gaps, excesses] =
            [&self.ln_weights, &self.gaps, &self.excesses].map(|values| values.iter().map(T::from_interval).collect());
        Points {
            is_symmetric: self.is_symmetric,
            ln_weights,
            gaps,
            excesses,
            decay_rate: T::from_interval(&self.decay_rate),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Integrand {
    /// The first so many of M₂, M₂² and 2M₂³ − M₃², for the posterior central moments Mₖ.
    Moments(usize),
    /// The entropy of the posterior.
    Entropy,
}

/// One value of X, as a segment sees it.
struct Term<T> {
    ln_weight: T,
    /// δ: its distance from the anchor, positive against the direction of the segment.
    offset: T,
    /// α = δ(δ/2 − g): its squared distance from the start of the segment, less the anchor's, over 2.
    cost: T,
}

/// At a distance r from its start, a term has the density exp(ln w − s(excess + α + (δ − g)r + r²/2)).
pub(super) struct Segment<'a, T> {
    gaps: &'a [T],
    terms: Vec<Term<T>>,
    /// g: the distance from the start to the anchor, which is 0 for an outward segment.
    half_gap: T,
    excess: T,
    /// The unit in which panels measure r: its length, or 1 for an unbounded segment.
    pub unit: T,
    pub is_bounded: bool,
}

/// A part of a segment, in its unit.
#[derive(Clone, Copy)]
pub(super) struct Panel {
    pub start: f64,
    pub end: f64,
    /// The index of the term that is the largest at its centre.
    pub reference: usize,
}

/// The exponentials at the nodes take most of the time at a high precision.
fn compute_exp<T: Real>(x: T) -> T {
    if T::precision() <= Ball::MAX_WORKING_BITS { x.exp() } else { T::from_interval(&x.to_interval().exp_narrow()) }
}

impl<'a, T: Real> Segment<'a, T> {
    /// The segment on the side `sign` = ±1 of the value with the index `anchor`. Only a bounded one can be inward.
    pub fn new(points: &'a Points<T>, anchor: usize, sign: isize, is_inward: bool) -> Self {
        let zero = || T::of(0.0);
        let (below, above) = points.gaps.split_at(anchor);
        let [below, above] = [below.iter().rev().collect_vec(), above.iter().collect_vec()];
        let (near, far) = if sign > 0 { (above, below) } else { (below, above) };
        let is_bounded = !near.is_empty();
        let unit = near.first().map_or(T::of(1.0), |&gap| gap.clone() / 2.0);
        let (behind, ahead) = if is_inward { (near, far) } else { (far, near) };
        let half_gap = if is_inward { unit.clone() } else { zero() };
        let (mut offset, mut lever) = (zero(), zero());
        let behind = behind.iter().enumerate().map(|(index, &gap)| {
            offset = offset.clone() + gap;
            lever = if index == 0 && is_inward { zero() } else { gap.clone() / 2.0 + &lever };
            (offset.clone(), lever.clone() * &offset)
        });
        let ahead = ahead.iter().scan(zero(), |offset, &gap| {
            *offset = offset.clone() - gap;
            Some((offset.clone(), (offset.clone() / 2.0 - &half_gap) * &*offset))
        });
        let mut terms = ahead.collect_vec().into_iter().rev().chain([(zero(), zero())]).chain(behind).collect_vec();
        if (sign > 0) != is_inward {
            terms.reverse();
        }
        let terms = izip!(terms, &points.ln_weights);
        let terms = terms.map(|((offset, cost), ln_weight)| Term { ln_weight: ln_weight.clone(), offset, cost });
        let excess =
            points.get_excess(anchor, sign).filter(|_| is_inward).cloned().unwrap_or(-points.decay_rate.clone());
        Self { gaps: &points.gaps, terms: terms.collect(), half_gap, excess, unit, is_bounded }
    }

    #[inline(always)]
    fn get_ln_density(&self, term: &Term<T>, snr: &T, r: &T) -> T {
        let exponent = (r.clone() * 0.5 + &term.offset - &self.half_gap) * r + &term.cost + &self.excess;
        -(exponent * snr) + &term.ln_weight
    }

    /// The logarithm of the ratio of two terms.
    #[inline(always)]
    fn get_ln_ratio(term: &Term<T>, reference: &Term<T>, snr: &T, r: &T) -> T {
        let exponent = (term.offset.clone() - &reference.offset) * r + (term.cost.clone() - &reference.cost);
        term.ln_weight.clone() - &reference.ln_weight - exponent * snr
    }

    /// The sum of the rule with these `nodes`. Two opposite nodes share their exponentials.
    pub fn sum_panel(&self, panel: Panel, snr: &T, integrand: Integrand, nodes: &[(T, T)]) -> [T; 3] {
        let half_length = (T::of(panel.end) - panel.start) * &self.unit / 2.0;
        let centre = (T::of(panel.end) + panel.start) * &self.unit / 2.0;
        let (reference, step) = (&self.terms[panel.reference], snr.clone() * &half_length);
        let max_slope = if T::precision() <= Ball::MAX_WORKING_BITS { 30.0 } else { 1e6 };
        // On [−1, 1], each term is the reference times exp(level + slope · x).
        let to_line = |(index, term): (usize, &Term<T>)| {
            (index != panel.reference).then(|| {
                let level = Self::get_ln_ratio(term, reference, snr, &centre);
                let slope = (reference.offset.clone() - &term.offset) * &step;
                // A factor can overflow where the product does not.
                let is_factored = slope.abs() < max_slope;
                (is_factored.then(|| level.exp()), level, slope)
            })
        };
        let lines = self.terms.iter().enumerate().map(to_line).collect_vec();
        let slope = (self.half_gap.clone() - &reference.offset - &centre) * &step;
        let bend = step * &half_length / -2.0;
        let mut sums = [(); 3].map(|()| T::of(0.0));
        let (mut ratios, mut opposite_ratios) = (vec![T::of(1.0); lines.len()], vec![T::of(1.0); lines.len()]);
        for (x, weight) in nodes {
            for (line, ratio, opposite) in izip!(&lines, &mut ratios, &mut opposite_ratios) {
                if let Some((central, level, slope)) = line {
                    let shift = slope.clone() * x;
                    (*ratio, *opposite) = if let Some(central) = central {
                        let factor = compute_exp(shift);
                        (central.clone() * &factor, central.clone() / factor)
                    } else {
                        ((level.clone() + &shift).exp(), (-shift + level).exp())
                    };
                }
            }
            let (even, odd) = (compute_exp(x.square() * &bend) * weight, compute_exp(slope.clone() * x));
            for (ratios, sign, density) in [(&ratios, 1.0, even.clone() * &odd), (&opposite_ratios, -1.0, even / odd)] {
                if let Integrand::Moments(order) = integrand {
                    self.add_moments(ratios, order, density, &mut sums);
                    continue;
                }
                let (mut others, mut surprise) = (T::of(0.0), T::of(0.0));
                for (ratio, (_, level, slope)) in izip!(ratios, &lines).filter_map(|(a, b)| Some((a, b.as_ref()?))) {
                    (others, surprise) = (others + ratio, surprise - (slope.clone() * x * sign + level) * ratio);
                }
                sums[0] = (others.ln_1p() * (others + 1.0) + surprise) * density + &sums[0];
            }
        }
        let factor = self.get_ln_density(reference, snr, &centre).exp() * half_length;
        sums.map(|sum| sum * &factor)
    }

    /// The variance is a sum over all pairs of values, which one pass accumulates without a subtraction.
    fn add_moments(&self, ratios: &[T], order: usize, density: T, sums: &mut [T; 3]) {
        let mut total = ratios[0].clone();
        let mut first = total.clone() * &self.gaps[0];
        let mut second = first.clone() * &self.gaps[0];
        let mut pairs = second.clone() * &ratios[1];
        total = total + &ratios[1];
        for (gap, ratio) in izip!(&self.gaps[1..], &ratios[2..]) {
            let next = total.clone() * gap + &first;
            second = (first + &next) * gap + second;
            (first, pairs, total) = (next, second.clone() * ratio + pairs, total + ratio);
        }
        let spread = pairs / &total;
        let mass = density.clone() * &spread;
        if order > 1 {
            let variance = spread / &total;
            sums[1] = variance.clone() * &mass + &sums[1];
            if order > 2 {
                let weighted = || izip!(&self.terms, ratios);
                let mean = weighted().map(|(term, ratio)| term.offset.clone() * ratio).sum::<T>() / &total;
                let cube = |deviation: T| deviation.square() * deviation;
                let third: T = weighted().map(|(term, ratio)| cube(term.offset.clone() - &mean) * ratio).sum();
                sums[2] = variance.square() * &mass * 2.0 - third.square() / total * density + &sums[2];
            }
        }
        sums[0] = mass + &sums[0];
    }
}

impl Segment<'_, Fast> {
    pub fn find_reference(&self, snr: f64, position: f64) -> usize {
        let r = position * self.unit.to_f64();
        let get_level =
            |term: &Term<Fast>| term.ln_weight.to_f64() - snr * (term.cost.to_f64() + term.offset.to_f64() * r);
        self.terms.iter().map(get_level).position_max_by(f64::total_cmp).unwrap_or(0)
    }

    /// Each term but the reference, with its squared distance from that.
    fn list_others(&self, reference: usize) -> impl Iterator<Item = (&Term<Fast>, Fast)> {
        let others = self.terms.iter().enumerate().filter(move |(index, _)| *index != reference);
        others.map(move |(_, term)| (term, (&term.offset - &self.terms[reference].offset).square()))
    }

    /// An upper bound on Var(X | t) between two values of r, from the moments about the reference and about the start.
    pub fn bound_variance(&self, reference: usize, snr: &Fast, ends: &[Fast; 2]) -> Fast {
        let own = &self.terms[reference];
        let (mut about_reference, mut about_start) = (Fast::of(0.0), self.half_gap.square() + &own.cost * 2.0);
        for (term, distance) in self.list_others(reference) {
            let [first, last] = ends.each_ref().map(|r| Self::get_ln_ratio(term, own, snr, r).get_upper());
            let probability = Fast::of(first.max(last).min(0.0)).exp();
            about_reference = about_reference + distance * &probability;
            about_start = about_start + probability * &term.cost * 2.0;
        }
        Fast::of(about_reference.get_upper().min(about_start.get_upper()).min(0.25))
    }

    /// An upper bound on the logarithm of Σ (x − x_reference)² times the density of x, between two values of r.
    pub fn bound_ln_mass(&self, reference: usize, snr: &Fast, ends: &[Fast; 2]) -> Fast {
        let bound = |(term, distance): (&Term<Fast>, Fast)| {
            let [first, last] = ends.each_ref().map(|r| self.get_ln_density(term, snr, r).get_upper());
            let peak = &self.half_gap - &term.offset;
            // The logarithm of a density has the curvature s, which limits a peak between the ends.
            let is_monotone = peak < ends[0] || peak > ends[1];
            let slack = if is_monotone { Fast::of(0.0) } else { (&ends[1] - &ends[0]).square() * snr * 0.125 };
            (distance, (slack + first.max(last)).get_upper())
        };
        let bounds = self.list_others(reference).map(bound).collect_vec();
        let top = bounds.iter().map(|(_, level)| *level).fold(f64::MIN, f64::max);
        let sum: Fast = bounds.into_iter().map(|(distance, level)| (Fast::of(level) - top).exp() * distance).sum();
        Fast::of(sum.get_upper()).ln() + top
    }
}
