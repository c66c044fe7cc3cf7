//! The square error of the ML estimator, as an integral over the k-th largest gain.

use std::cell::RefCell;
use std::collections::HashMap;

use itertools::Itertools;

use crate::error::Result;
use crate::numerics::quadrature::{Peak, ln_integral};
use crate::numerics::roots::find_root;
use crate::numerics::special::{ln_binomial, ln_sum_exp};
use crate::numerics::{Integer, Real};
use crate::takeuchi::Channel;
use crate::takeuchi::decision::{Coordinate, Levels, ln_all_below, points};

/// A coordinate drawn from a group, about a level. Each loss is a conditional mean of (x − x̂)².
struct Pool<T> {
    ln_above: T,
    ln_below: T,
    loss_above: T,
    loss_below: T,
    /// The density at the level over the probability above it.
    hazard: T,
    /// The hazard times the loss at the level.
    hazard_loss: T,
}

impl<T: Real> Pool<T> {
    fn new(group: &[Coordinate<T>], level: &T) -> Self {
        let splits = group.iter().map(|coordinate| coordinate.split(level)).collect_vec();
        let ln_above = ln_sum_exp(splits.iter().flat_map(|split| split.ln_above.iter().cloned()));
        let ln_below = ln_sum_exp(splits.iter().map(|split| split.ln_below.clone()));
        let [mut loss_above, mut loss_below, mut hazard, mut hazard_loss] = [0.0; 4].map(T::of);
        for (coordinate, split) in group.iter().zip(splits) {
            loss_below = loss_below + coordinate.sent.square() * (split.ln_below - &ln_below).exp();
            for (u, above, at) in itertools::izip!(&coordinate.points, split.ln_above, split.ln_at) {
                let (loss, rate) = ((u.clone() - &coordinate.sent).square(), (at - &ln_above).exp());
                loss_above = loss_above + (above - &ln_above).exp() * &loss;
                hazard_loss = hazard_loss + loss * &rate;
                hazard = hazard + rate;
            }
        }
        let ln_size = T::of(group.len() as f64).ln();
        let (ln_above, ln_below) = (ln_above - &ln_size, ln_below - ln_size);
        Self { ln_above, ln_below, loss_above, loss_below, hazard, hazard_loss }
    }
}

/// The joint density of the level and of the number w of signals below it.
pub(super) struct LevelDensity<'a, T> {
    channel: &'a Channel<T>,
    k: f64,
    /// N − k.
    zeros: Integer,
    ln_zeros: T,
    /// 1/(N − k).
    zero_share: T,
    signals: Vec<Coordinate<T>>,
    zero: [Coordinate<T>; 1],
    /// ln C(k, w) C(N − k, w) and ln(N − k − w), for each w met so far.
    counts: RefCell<HashMap<u32, (T, T)>>,
}

impl<'a, T: Real> LevelDensity<'a, T> {
    pub fn new(channel: &'a Channel<T>) -> Self {
        let zeros = Integer::from(channel.n() - channel.k());
        Self {
            channel,
            k: channel.k().to_f64(),
            ln_zeros: ln_binomial(&zeros, 1),
            zero_share: T::exact((1, &zeros)),
            zeros,
            signals: points(channel).into_iter().map(|u| Coordinate::new(channel, u)).collect(),
            zero: [Coordinate::new(channel, T::of(0.0))],
            counts: RefCell::default(),
        }
    }

    pub fn ln_square_error(&self) -> Result<T> {
        let Levels { from, to, kinks, width, size } = Levels::new(self.channel);
        let landmarks = LevelDensity::new(&self.channel.convert::<f64>()).landmarks(from.to_f64(), to.to_f64());
        let peaks = landmarks.into_iter().map(|level| Peak::new(T::of(level), width)).chain(kinks).collect_vec();
        Ok(ln_integral(|level| self.ln_loss_density(level), &from, &to, &peaks, size)? - T::of(self.k).ln())
    }

    /// The logarithm of the density of the level times the mean of ‖x − x̂‖² at that level.
    fn ln_loss_density(&self, level: &T) -> T {
        let (signal, zero, k) = (Pool::new(&self.signals, level), Pool::new(&self.zero, level), self.k);
        if !signal.ln_below.is_finite() || !zero.ln_below.is_finite() {
            return T::of(f64::NEG_INFINITY);
        }
        // The coordinate at the level is one of the k − w signals, or one of the w zeros, that are not below it.
        let loss = |w: f64| {
            let others = |hits: f64, alarms: f64| {
                signal.loss_below.clone() * w + signal.loss_above.clone() * hits + zero.loss_above.clone() * alarms
            };
            (others(k - w - 1.0, w) * &signal.hazard + &signal.hazard_loss) * (k - w)
                + (others(k - w, w - 1.0) * &zero.hazard + &zero.hazard_loss) * w
        };
        let odds = signal.ln_below.clone() - &signal.ln_above + &zero.ln_above - &zero.ln_below + &self.ln_zeros;
        let (mode, sum) = self.sum_from_mode(&odds.exp(), loss);
        let (ln_ways, ln_rest) = self.ln_counts(mode);
        let w = f64::from(mode);
        sum.ln()
            + ln_ways
            + ln_all_below(ln_rest, &zero.ln_above, &zero.ln_below)
            + signal.ln_above * (k - w)
            + (signal.ln_below + zero.ln_above) * w
    }

    /// The likeliest w, and the sum of `loss(w)` times the probability of w over that of the likeliest.
    fn sum_from_mode(&self, odds: &T, loss: impl Fn(f64) -> T) -> (u32, T) {
        let most = self.zeros.to_f64().min(self.k) as u32;
        let growth = |w: u32| {
            let w = f64::from(w);
            (T::of(1.0) - self.zero_share.clone() * w) * odds * (self.k - w) / ((w + 1.0) * (w + 1.0))
        };
        let (mut mode, mut beyond) = (0, most);
        while mode < beyond {
            let middle = mode.midpoint(beyond);
            (mode, beyond) = if growth(middle) > 1.0 { (middle + 1, beyond) } else { (mode, middle) };
        }
        let (mut sum, negligible) = (loss(mode.into()), T::epsilon() / self.k);
        let mut walk = |steps: &mut dyn Iterator<Item = (u32, T)>| {
            let mut weight = T::of(1.0);
            for (w, factor) in steps {
                weight = weight * factor;
                sum = loss(w.into()) * &weight + &sum;
                if weight < negligible {
                    break;
                }
            }
        };
        walk(&mut (mode..most).map(|w| (w + 1, growth(w))));
        walk(&mut (0..mode).rev().map(|w| (w, growth(w).recip())));
        (mode, sum)
    }

    fn ln_counts(&self, w: u32) -> (T, T) {
        let ln_ways = || ln_binomial::<T>(self.channel.k(), w) + ln_binomial::<T>(&self.zeros, w);
        let compute = || (ln_ways(), ln_binomial(self.zeros.clone() - w, 1));
        self.counts.borrow_mut().entry(w).or_insert_with(compute).clone()
    }
}

impl LevelDensity<'_, f64> {
    /// Where the integrand has its mass or its edges: where the expected numbers of signals below the level and of
    /// zeros above it equal each other or 1/2, and the level 0, at which rare swaps happen.
    fn landmarks(&self, from: f64, to: f64) -> Vec<f64> {
        let ln_misses = |level: &f64| Pool::new(&self.signals, level).ln_below + self.k.ln();
        let ln_alarms = |level: &f64| Pool::new(&self.zero, level).ln_above + self.ln_zeros;
        let ln_half = |_: &f64| -std::f64::consts::LN_2;
        let curves: [&dyn Fn(&f64) -> f64; 3] = [&ln_misses, &ln_alarms, &ln_half];
        let crossings = curves.iter().array_combinations().map(|[f, g]| find_root(|t| f(t) - g(t), &from, &to));
        crossings.flatten().chain([0.0]).collect()
    }
}
