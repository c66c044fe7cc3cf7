//! One entry with finitely many values in Gaussian noise, as derived in `proofs/huleihel_merhav/other_models.md`.

use std::collections::HashMap;
use std::f64::consts::LN_2;
use std::sync::{Mutex, PoisonError};

use itertools::{Itertools, izip};

use super::Quantity;
use super::quadrature::{PointSets, Quadrature};
use super::segment::{Integrand, Points};
use crate::error::{Limit, Result, require};
use crate::numerics::fast_interval::FastInterval;
use crate::numerics::{Interval, Rational, Real, Scaled, with_precision, working_precision};
use crate::prior::Alphabet;

const MAX_ALPHABET_SIZE: f64 = 256.0;
/// The least distance between two values, relative to their range, at which `f64` still holds its sixth power.
const MIN_GAP: f64 = 1e-30;
/// An interval of s whose ends have a larger ratio is enclosed from those ends alone.
const MAX_DIRECT_RATIO: f64 = 1.25;
/// The same for the MMSE, whose monotonicity makes the ends the tighter choice.
const MAX_DIRECT_MMSE_RATIO: f64 = 1.0 + 1e-6;

/// Up to this precision, the MMSE at an end is taken from a cell around it, whose ends drop [`CELL_BITS`] bits of an `f64`.
const MAX_CACHED_BITS: u32 = 32;
/// At any precision, so it is for an interval with this ratio.
const MIN_CACHED_RATIO: f64 = 1.01;
const CELL_BITS: u32 = 36;
const CELL_NATS: f64 = 7.0;

/// The channel Y = √s X + Z, for an X whose outermost values are 1 apart.
#[derive(Debug)]
pub(super) struct DiscreteChannel {
    points: PointSets,
    /// The MMSE on each cell that a search has met. Neighbouring pieces share their ends.
    cells: Mutex<HashMap<u64, Interval>>,
    pub power: Interval,
    pub variance: Interval,
    pub entropy: Interval,
    /// d²/8, for the least distance d between two values.
    pub decay_rate: Interval,
}

impl DiscreteChannel {
    /// The channel, and the square of the range by which the values were divided.
    pub fn new(p: &Interval, alphabet: &Alphabet) -> Result<(Self, Rational)> {
        Limit::AtMost(MAX_ALPHABET_SIZE).check("the size of --alphabet", alphabet.size() as f64)?;
        let ln_weight = (p / alphabet.size() as f64).ln();
        let zero = (*p != 1.0).then(|| (Rational::new(), (-p).ln_1p()));
        let non_zero = alphabet.points().iter().map(|point| (point.clone(), ln_weight.clone()));
        let (values, ln_weights): (Vec<Rational>, Vec<Interval>) =
            non_zero.chain(zero).sorted_by(|a, b| a.0.cmp(&b.0)).unzip();
        let range = Some(values[values.len() - 1].clone() - &values[0]).filter(|range| *range != 0);
        let range = range.unwrap_or_else(|| alphabet.u_max());
        let gaps = values.iter().tuple_windows().map(|(a, b)| Rational::from(b - a) / &range).collect_vec();
        let min_gap = gaps.iter().min().cloned().unwrap_or(1.into());
        require(min_gap.to_f64() >= MIN_GAP, "alphabet", format!("has a gap below {MIN_GAP:e} of its range"))?;

        let scale = range.square();
        let decay_rate = Interval::exact(min_gap.clone().square() / 8);
        let excess = |gap: &Rational| Interval::exact((gap.clone().square() - min_gap.clone().square()) / 8);
        let power = Interval::exact(alphabet.power() / &scale) * p;
        let mean_squared = (alphabet.points().iter().sum::<Rational>() / alphabet.size()).square();
        let variance = (Interval::exact((alphabet.power() - &mean_squared) / &scale)
            + Interval::exact(mean_squared / &scale) * (-p + 1.0))
            * p;
        let entropy = -ln_weights.iter().map(|ln_weight| ln_weight.exp() * ln_weight).sum::<Interval>();
        let is_symmetric = izip!(&values, values.iter().rev()).all(|(a, b)| -a.clone() == *b);
        let points = Points {
            is_symmetric,
            ln_weights,
            excesses: gaps.iter().map(excess).collect(),
            gaps: gaps.iter().map(Interval::exact).collect(),
            decay_rate: decay_rate.clone(),
        };
        let (points, cells) = (PointSets::new(points), Mutex::default());
        Ok((Self { points, cells, power, variance, entropy, decay_rate }, scale))
    }

    /// The `quantity`, with the accuracy of so many `bits`.
    pub fn compute(&self, quantity: Quantity, snr: &Interval, bits: u32) -> [Interval; 2] {
        match quantity {
            Quantity::Load => [self.compute_load(snr, bits), Interval::of(0.0)],
            Quantity::LoadAndSlope => self.differentiate_load(snr, bits),
            Quantity::Curvature => [self.compute_curvature(snr, bits), Interval::of(0.0)],
            Quantity::Information => [self.compute_information(snr, bits), Interval::of(0.0)],
        }
    }

    fn compute_load(&self, snr: &Interval, bits: u32) -> Interval {
        if measure_ratio(snr) <= MAX_DIRECT_MMSE_RATIO {
            return &self.compute_moments(snr, 1, choose_nats(snr, bits))[0] * snr;
        }
        // 1/mmse(s) − s increases, which bounds the load more tightly than the product of two enclosures.
        let (mmse, width) = (self.enclose_mmse_by_ends(snr, bits), snr.width());
        let (least, most) = (mmse.lower().max(&Interval::of(0.0)), mmse.upper());
        let lower = snr.lower() * &least / (-least * &width + 1.0).upper();
        lower.hull(&(snr.upper() * &most / (&most * width + 1.0))).hull(&(snr.lower() * most))
    }

    /// s · mmse(s) and its derivative, where the derivative of the MMSE is −E Var(X | Y)².
    fn differentiate_load(&self, snr: &Interval, bits: u32) -> [Interval; 2] {
        let [mmse, second, _] = match measure_ratio(snr) {
            ..=MAX_DIRECT_RATIO => self.compute_moments(snr, 2, choose_nats(snr, bits)),
            _ => {
                // A posterior variance is at most 1/4.
                let mmse = self.enclose_mmse_by_ends(snr, bits);
                [mmse.clone(), (mmse / 4.0).hull(&Interval::of(0.0)), Interval::whole_line()]
            }
        };
        [&mmse * snr, mmse - second * snr]
    }

    fn compute_curvature(&self, snr: &Interval, bits: u32) -> Interval {
        if measure_ratio(snr) > MAX_DIRECT_RATIO {
            return Interval::whole_line();
        }
        let [_, second, third] = self.compute_moments(snr, 3, choose_nats(snr, bits));
        third * snr - second * 2.0
    }

    /// H(X) − H(X | Y), which increases with s.
    fn compute_information(&self, snr: &Interval, bits: u32) -> Interval {
        if self.points.fast.gaps.is_empty() {
            return Interval::of(0.0);
        } else if measure_ratio(snr) > MAX_DIRECT_MMSE_RATIO {
            let [lower, upper] = [snr.lower(), snr.upper()].map(|end| self.compute_information(&end, bits));
            return lower.hull(&upper);
        }
        // At a low SNR the difference is about s Var(X)/2, and loses this many digits.
        let lost_nats = (&self.entropy / &self.variance / snr).ln().to_f64().max(0.0);
        let ln_unit = self.entropy.ln().to_f64() + (snr * &self.decay_rate).to_f64();
        with_precision(working_precision().max(bits) + (lost_nats / LN_2) as u32, || {
            let [equivocation, ..] =
                self.integrate(snr, Integrand::Entropy, ln_unit, choose_nats(snr, bits) + lost_nats);
            &self.entropy - equivocation * (-snr * &self.decay_rate).exp()
        })
    }

    pub fn enclose_mmse(&self, snr: &Interval) -> Scaled {
        let [factor, ..] = self.integrate_moments(snr, 1, choose_nats(snr, working_precision()));
        &Scaled::from_ln(&(-snr * &self.decay_rate)) * &Scaled::from(factor)
    }

    /// An upper bound on the load for every s from `snr` on, from the sum over all pairs of values.
    pub fn bound_load(&self, snr: &Interval) -> Interval {
        let exponent = snr * &self.decay_rate;
        if exponent > 1.0 {
            snr * (-exponent).exp() * self.points.fast.gaps.len() as f64 / 4.0
        } else {
            Interval::of(1.0)
        }
    }

    fn enclose_mmse_by_ends(&self, snr: &Interval, bits: u32) -> Interval {
        let is_coarse = bits <= MAX_CACHED_BITS || measure_ratio(snr) >= MIN_CACHED_RATIO;
        let is_cached = is_coarse && *snr > 1e-300 && *snr < 1e300;
        let enclose = |end: Interval| {
            if !is_cached {
                return self.compute_moments(&end, 1, choose_nats(snr, bits))[0].clone();
            }
            // The cell is centred on a multiple of its size, and reaches a whole size to each side.
            let index = (end.to_f64().to_bits() + (1 << (CELL_BITS - 1))) >> CELL_BITS;
            let [first, last] = [index - 1, index + 1].map(|index| Interval::of(f64::from_bits(index << CELL_BITS)));
            let compute = || with_precision(64, || self.compute_moments(&first.hull(&last), 1, CELL_NATS)[0].clone());
            self.cells.lock().unwrap_or_else(PoisonError::into_inner).entry(index).or_insert_with(compute).clone()
        };
        enclose(snr.lower()).hull(&enclose(snr.upper()))
    }

    /// The first `order` of mmse(s), −mmse′(s) and mmse″(s).
    fn compute_moments(&self, snr: &Interval, order: usize, nats: f64) -> [Interval; 3] {
        let decay = (-snr * &self.decay_rate).exp();
        self.integrate_moments(snr, order, nats).map(|moment| moment * &decay)
    }

    /// The same, divided by exp(−s d²/8).
    fn integrate_moments(&self, snr: &Interval, order: usize, nats: f64) -> [Interval; 3] {
        let (points, s) = (&self.points.fast, snr.to_f64());
        let decay_rate = points.decay_rate.to_f64();
        // Each pair of neighbours alone gives about this much. The estimate only steers the tolerance.
        let estimate_pair = |(gap, excess, (a, b)): (&FastInterval, &FastInterval, (&FastInterval, &FastInterval))| {
            let [gap, excess, a, b] = [gap, excess, a, b].map(Real::to_f64);
            let (distance, imbalance) = (s * gap * gap, (a - b).abs());
            let ln_weight = if distance < 2.0 * imbalance {
                a.min(b) + s * decay_rate
            } else {
                a.midpoint(b) - s * excess - imbalance * imbalance / (2.0 * distance)
            };
            ln_weight + 2.0 * gap.ln() - (2.0 + distance.sqrt()).ln()
        };
        let pairs = izip!(&points.gaps, &points.excesses, points.ln_weights.iter().tuple_windows());
        let ln_size = pairs.map(estimate_pair).fold(f64::NEG_INFINITY, f64::max);
        let ln_ratio = s.recip().max(8.0 * decay_rate).min(1.0).ln();
        self.integrate(snr, Integrand::Moments(order), ln_size + (order - 1) as f64 * ln_ratio, nats)
    }

    fn integrate(&self, snr: &Interval, integrand: Integrand, ln_unit: f64, nats: f64) -> [Interval; 3] {
        Quadrature::new(&self.points, snr, integrand, ln_unit, nats).integrate()
    }
}

/// The ratio of the ends of an interval of positive numbers.
fn measure_ratio(snr: &Interval) -> f64 {
    (snr.upper() / snr.lower()).to_f64()
}

/// The relative accuracy of the quadrature: a little below the precision, and no more than the width of `snr` can use.
fn choose_nats(snr: &Interval, bits: u32) -> f64 {
    let bits = bits.saturating_sub(12).max(bits.clamp(16, 68));
    let usable = 4.0 - (snr.width() / snr.upper()).upper().to_f64().ln();
    (f64::from(bits) * LN_2).min(usable)
}
