//! One Markov chain on the support. Each of its moves is a draw from an exact conditional law.

use std::borrow::Cow;

use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::neighborhood::{Neighborhood, Pair};
use super::state::{State, consecutive_columns};
use crate::estimators::enumeration::{Candidates, Choice, LN_NEGLIGIBLE, Reservoir};
use crate::estimators::matrix::PANEL;
use crate::numerics::random::Stream;
use crate::prior::{Belief, Observation, Slab};

/// The share of joint moves that take three entries, at five times the cost of two.
const TRIPLE_PROBABILITY: f64 = 0.2;

pub struct Chain<'a> {
    pub state: State<'a>,
    pub slab: Slab,
    /// ln P(S) for one support S of each size.
    pub ln_prior: Vec<f64>,
}

impl Chain<'_> {
    /// Redraws each entry in turn given the others, and writes those conditional posteriors to `beliefs`.
    pub fn redraw_entries(&mut self, beliefs: &mut [Belief], stream: &mut Stream) {
        crate::interrupt::poll();
        let n = beliefs.len();
        self.state.cost += 25.0 * (n * self.slab.means().len()) as f64;
        for first in (0..n).step_by(PANEL) {
            let columns = consecutive_columns(first, n);
            let (mut fields, mut precisions) = self.state.observe(&columns);
            for (lane, index) in (first..n).take(PANEL).enumerate() {
                let (field, precision) = (fields[lane], precisions[lane]);
                let (old, observation) = (self.state.components[index], Observation::from_natural(field, precision));
                let other_count = self.state.size() - usize::from(old.is_some());
                let ln_odds = self.ln_prior[other_count + 1] - self.ln_prior[other_count];
                beliefs[index] = self.slab.condition_on(observation).mix_with_zero(ln_odds);
                let is_nonzero = stream.random::<f64>() < beliefs[index].probability;
                let new = is_nonzero.then(|| self.sample_component(field, precision, stream));
                if new != old {
                    (fields, precisions) = self.state.set_observed(&columns, lane, new);
                }
            }
        }
    }

    /// Removes each non-zero entry in turn, and redraws it over all columns. This keeps the size.
    ///
    /// `beliefs` gets the sums of the conditional moments, which are unbiased but can be out of range.
    pub fn redraw_slots(&mut self, beliefs: &mut [Belief], stream: &mut Stream) {
        crate::interrupt::poll();
        let (n, mut slots) = (beliefs.len(), self.state.support());
        let (mut candidates, mut options) = (Candidates::default(), Vec::new());
        slots.shuffle(stream);
        beliefs.fill(Belief::default());
        for slot in slots {
            self.state.set(slot, None);
            self.observe_all_candidates(&mut candidates);
            let mut ln_unit = f64::NEG_INFINITY;
            options.clear();
            candidates.visit_subsets(
                &self.slab,
                1..=1,
                |_| Cow::default(),
                |path, ln_weight| {
                    if ln_weight > ln_unit + LN_NEGLIGIBLE {
                        ln_unit = ln_unit.max(ln_weight);
                        options.push((path[0], ln_weight));
                    }
                },
            );
            self.state.cost += (3 * n * self.slab.means().len() + 20 * options.len()) as f64;
            options.iter_mut().for_each(|(_, weight)| *weight = (*weight - ln_unit).exp());
            let total: f64 = options.iter().map(|(_, weight)| weight).sum();
            for (Choice { index, mean, variance, .. }, weight) in &options {
                let (sums, share) = (&mut beliefs[*index], weight / total);
                sums.probability += share;
                sums.mean += share * mean;
                sums.variance += share * (mean * mean + variance);
            }
            let (chosen, _) = options.choose_weighted(stream, |(_, weight)| *weight).expect("one weight is 1");
            self.state.set(chosen.index, Some(chosen.component));
        }
        beliefs.iter_mut().for_each(|belief| belief.variance -= belief.mean.powi(2));
    }

    /// Redraws up to three entries of a neighborhood jointly, so that close entries move, merge and split in one step.
    pub fn redraw_neighborhood(&mut self, neighborhood: &Neighborhood, keeps_size: bool, stream: &mut Stream) {
        let (columns, component_count) = (&neighborhood.columns[..neighborhood.len], self.slab.means().len());
        let max_size = match component_count {
            ..=4 if stream.random_bool(TRIPLE_PROBABILITY) => 3,
            ..=16 => 2,
            _ => 1,
        };
        let members = columns.iter().copied().filter(|&j| self.state.components[j].is_some()).collect_vec();
        let freed_count = members.len().min(max_size);
        // The entries that stay are a uniform choice, whose probability is equal only for supports of one size.
        let sizes = if keeps_size || members.len() > max_size { freed_count..=freed_count } else { 0..=max_size };
        members.sample(stream, freed_count).for_each(|&index| self.state.set(index, None));

        let mut candidates = Candidates::default();
        self.observe_candidates([neighborhood.columns].into_iter(), columns.len(), &mut candidates);
        let rows = self.state.reduce_block(&neighborhood.gram);
        let (ln_prior, mut reservoir) = (&self.ln_prior[self.state.size()..], Reservoir::EMPTY);
        let (mut chosen, mut subset_count) = (Vec::new(), 0);
        candidates.visit_subsets(
            &self.slab,
            sizes,
            |i| rows[i][..columns.len()].into(),
            |path, ln_weight| {
                subset_count += 1;
                if reservoir.accepts(ln_weight + ln_prior[path.len()], stream) {
                    path.clone_into(&mut chosen);
                }
            },
        );
        self.state.cost += 25.0 * f64::from(subset_count);
        chosen.iter().for_each(|choice| self.state.set(columns[choice.index], Some(choice.component)));
    }

    /// Removes two points that form one of the `pairs`, and redraws them over all the pairs.
    ///
    /// Points that nearly cancel cannot move apart, and with a fixed count they cannot vanish and reappear elsewhere.
    pub fn relocate_pair(&mut self, pairs: &[Pair], stream: &mut Stream) {
        let list_occupied = |state: &State| {
            pairs.iter().filter(|pair| pair.columns.iter().all(|&j| state.components[j].is_some())).collect_vec()
        };
        let occupied = list_occupied(&self.state);
        let Some(old_pair) = occupied.choose(stream) else { return };
        let old = old_pair.columns.map(|j| (j, self.state.components[j]));
        old.iter().for_each(|&(j, _)| self.state.set(j, None));

        let mut candidates = Candidates::default();
        self.observe_all_candidates(&mut candidates);
        let gain = |j: usize, point: f64| point * (candidates.fields[j] - candidates.precisions[j] * point / 2.0);
        let (points, mut reservoir, mut new) = (self.slab.means(), Reservoir::EMPTY, old);
        for (&Pair { columns: [i, j], product }, &u, &v) in iproduct!(pairs, points, points) {
            if reservoir.accepts(gain(i, u) + gain(j, v) - u * v * product / self.state.noise(), stream) {
                new = [(i, Some(u)), (j, Some(v))];
            }
        }
        self.state.cost += (pairs.len() * (10 + 5 * points.len().pow(2))) as f64;
        new.iter().for_each(|&(j, point)| self.state.set(j, point));
        // The reverse move has to choose the new pair among those of the new support.
        if stream.random::<f64>() * list_occupied(&self.state).len() as f64 > occupied.len() as f64 {
            new.iter().for_each(|&(j, _)| self.state.set(j, None));
            old.iter().for_each(|&(j, point)| self.state.set(j, point));
        }
    }

    fn observe_all_candidates(&mut self, candidates: &mut Candidates) {
        let n = self.state.components.len();
        self.observe_candidates((0..n).step_by(PANEL).map(|first| consecutive_columns(first, n)), n, candidates);
    }

    /// Fills `candidates` from the first `count` columns of the `panels`. Non-zero entries are excluded.
    fn observe_candidates(
        &mut self,
        panels: impl Iterator<Item = [usize; PANEL]>,
        count: usize,
        candidates: &mut Candidates,
    ) {
        candidates.fields.clear();
        candidates.precisions.clear();
        for columns in panels {
            let (fields, precisions) = self.state.observe(&columns);
            let exclude = |(j, precision): (usize, f64)| self.state.components[j].map_or(precision, |_| f64::INFINITY);
            candidates.fields.extend(fields);
            candidates.precisions.extend(columns.into_iter().zip(precisions).map(exclude));
        }
        candidates.fields.truncate(count);
        candidates.precisions.truncate(count);
    }

    fn sample_component(&self, field: f64, precision: f64, stream: &mut Stream) -> f64 {
        let (means, mut reservoir) = (self.slab.means(), Reservoir::EMPTY);
        let is_chosen =
            |mean: &&f64| means.len() == 1 || reservoir.accepts(*mean * (field - precision * *mean / 2.0), stream);
        means.iter().filter(is_chosen).fold(means[0], |_, mean| *mean)
    }
}
