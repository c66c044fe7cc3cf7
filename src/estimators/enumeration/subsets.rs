//! A depth-first walk over the signals that have a few non-zero entries among some candidates.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use rand::RngExt;

use crate::estimators::Estimate;
use crate::estimators::matrix::Gram;
use crate::numerics::random::Stream;
use crate::prior::{Belief, Slab};

/// A weight this far below the largest, in nats, does not change a sum.
pub const LN_NEGLIGIBLE: f64 = -37.0;

/// Entries whose likelihood is exp(uᵀx − xᵀQx/2), given by u and the diagonal of Q.
#[derive(Clone, Default)]
pub struct Candidates {
    pub fields: Vec<f64>,
    /// An infinite precision excludes its entry.
    pub precisions: Vec<f64>,
}

/// A non-zero entry of a signal.
#[derive(Clone, Copy)]
pub struct Choice {
    pub index: usize,
    /// The mean of its component of the slab.
    pub component: f64,
    /// Its posterior mean and variance, given the earlier choices.
    pub mean: f64,
    pub variance: f64,
}

struct Walk<'a, R, V> {
    slab: &'a Slab,
    sizes: RangeInclusive<usize>,
    get_row: R,
    visit: V,
    path: Vec<Choice>,
    /// The row of Q of each choice, less what the earlier choices explain.
    rows: Vec<Vec<f64>>,
}

impl Candidates {
    /// Calls `visit` with each signal of one of the `sizes`, and the log of its weight beside the zero signal, without the
    /// prior of its support. `get_row` gives a row of Q.
    pub fn visit_subsets<'r>(
        &self,
        slab: &Slab,
        sizes: RangeInclusive<usize>,
        get_row: impl Fn(usize) -> Cow<'r, [f64]>,
        mut visit: impl FnMut(&[Choice], f64),
    ) {
        if sizes.contains(&0) {
            visit(&[], 0.0);
        }
        if let Some(inner_depth) = sizes.end().checked_sub(1) {
            let (mut levels, rows) = (vec![self.clone(); inner_depth], vec![self.fields.clone(); inner_depth]);
            Walk { slab, sizes, get_row, visit, path: Vec::new(), rows }.extend(self, &mut levels, 0, 0.0);
        }
    }
}

impl<'r, R: Fn(usize) -> Cow<'r, [f64]>, V: FnMut(&[Choice], f64)> Walk<'_, R, V> {
    /// Adds each candidate from `first` on to the path. `levels` has storage for the candidates of each further choice.
    fn extend(&mut self, candidates: &Candidates, levels: &mut [Candidates], first: usize, ln_weight: f64) {
        crate::interrupt::poll_periodically();
        let (depth, slab_variance) = (self.path.len(), self.slab.variance());
        let ln_weight = ln_weight - (self.slab.means().len() as f64).ln();
        let end = candidates.fields.len().saturating_sub(self.sizes.start().saturating_sub(depth + 1));
        for index in (first..end).filter(|&index| candidates.precisions[index] < f64::INFINITY) {
            let (field, precision) = (candidates.fields[index], candidates.precisions[index].max(0.0));
            let (variance, ln_weight) = if slab_variance > 0.0 {
                let shrinkage = (1.0 + slab_variance * precision).recip();
                (slab_variance * shrinkage, ln_weight + shrinkage.ln() / 2.0)
            } else {
                (0.0, ln_weight)
            };
            if !levels.is_empty() {
                self.reduce_row(index);
            }
            for &component in self.slab.means() {
                let mean = component + variance * field;
                let ln_weight = ln_weight + (mean * field + component * (field - precision * component)) / 2.0;
                self.path.push(Choice { index, component, mean, variance });
                if depth + 1 >= *self.sizes.start() {
                    (self.visit)(&self.path, ln_weight);
                }
                if let Some((next, levels)) = levels.split_first_mut() {
                    for (j, &coupling) in self.rows[depth].iter().enumerate().skip(index + 1) {
                        next.fields[j] = candidates.fields[j] - coupling * mean;
                        next.precisions[j] = candidates.precisions[j] - coupling * variance * coupling;
                    }
                    self.extend(next, levels, index + 1, ln_weight);
                }
                self.path.pop();
            }
        }
    }

    /// One step of a left-looking Cholesky factorisation.
    fn reduce_row(&mut self, index: usize) {
        let (earlier_rows, rest) = self.rows.split_at_mut(self.path.len());
        let row = &mut rest[0][index..];
        row.copy_from_slice(&(self.get_row)(index)[index..]);
        for (earlier, choice) in earlier_rows.iter().zip(&self.path).filter(|(_, choice)| choice.variance > 0.0) {
            let factor = earlier[index] * choice.variance;
            row.iter_mut().zip(&earlier[index..]).for_each(|(entry, coupling)| *entry -= factor * coupling);
        }
    }
}

/// Draws one of a sequence of weighted items, without storing them.
pub struct Reservoir {
    ln_unit: f64,
    total: f64,
}

impl Reservoir {
    pub const EMPTY: Self = Self { ln_unit: f64::NEG_INFINITY, total: 0.0 };

    /// Whether the next item replaces the one that is held.
    #[inline]
    pub fn accepts(&mut self, ln_weight: f64, stream: &mut Stream) -> bool {
        if ln_weight > self.ln_unit {
            (self.total, self.ln_unit) = (self.total * (self.ln_unit - ln_weight).exp(), ln_weight);
        }
        ln_weight - self.ln_unit > LN_NEGLIGIBLE && {
            let weight = (ln_weight - self.ln_unit).exp();
            self.total += weight;
            stream.random::<f64>() * self.total < weight
        }
    }
}

/// The posterior for a `slab` of points, summed over the signals of the given `sizes`. `ln_prior` is indexed by size.
pub fn sum_discrete_signals(
    gram: &Gram,
    noise: f64,
    slab: &Slab,
    sizes: RangeInclusive<usize>,
    ln_prior: &[f64],
) -> Estimate {
    let scale = |values: &[f64]| values.iter().map(|value| value / noise).collect::<Vec<f64>>();
    let candidates = Candidates { fields: scale(gram.fields()), precisions: scale(&gram.design.powers) };
    let n = candidates.fields.len();
    let get_row = |j: usize| Cow::from(scale(&gram.get_row(j)));

    // The moments are taken about the likeliest signal, where they do not cancel.
    let (mut ln_unit, mut likeliest) = (f64::NEG_INFINITY, Vec::new());
    candidates.visit_subsets(slab, sizes.clone(), get_row, |path, ln_weight| {
        if ln_weight + ln_prior[path.len()] > ln_unit {
            (ln_unit, likeliest) = (ln_weight + ln_prior[path.len()], path.to_vec());
        }
    });
    let mut centres = vec![0.0; n];
    likeliest.iter().for_each(|choice| centres[choice.index] = choice.mean);
    let (mut total, mut sums) = (0.0, vec![[0.0; 3]; n]);
    candidates.visit_subsets(slab, sizes, get_row, |path, ln_weight| {
        let ln_weight = ln_weight + ln_prior[path.len()] - ln_unit;
        if ln_weight > -700.0 {
            let weight = ln_weight.exp();
            total += weight;
            for choice in path {
                let ([mass, first, second], shift) = (&mut sums[choice.index], choice.mean - centres[choice.index]);
                (*mass, *first, *second) = (*mass + weight, *first + weight * shift, *second + weight * shift * shift);
            }
        }
    });
    let belief = |(&[mass, first, second], centre): (&[f64; 3], f64)| {
        let shift = (first - (total - mass) * centre) / total;
        let variance = (second + (total - mass) * centre * centre) / total - shift * shift;
        Belief { mean: (first + mass * centre) / total, variance: variance.max(0.0), probability: mass / total }
    };
    sums.iter().zip(centres).map(belief).collect()
}
