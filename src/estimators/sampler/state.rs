//! A support, and the exact likelihood of each entry given the rest of it.

use std::borrow::Cow;

use super::factor::Factor;
use crate::estimators::matrix::{Gram, Lanes, PANEL, compute_jitter};
use crate::estimators::model::Statistics;
use crate::numerics::lanes::{lanes, padded, vectorized};
use crate::numerics::random::{Stream, normals};

/// The rows of G that are kept after their entries leave, since a move often puts them back.
const MAX_RELEASED: usize = 4;

/// The non-zero entries of a signal. Gaussian values are integrated out, and points of an alphabet are explicit.
pub struct State<'a> {
    pub gram: &'a Gram<'a>,
    /// The mean of each non-zero entry's component of the slab.
    pub components: Vec<Option<f64>>,
    /// An estimate of the processor time so far, in nanoseconds, which is the same on any machine.
    pub cost: f64,
    members: Vec<Member<'a>>,
    released: Vec<Member<'a>>,
    noise: f64,
    slab_variance: f64,
    /// Aᵀ(y − Ax) for the explicit values x.
    fields: Vec<f64>,
    /// The factor of G_S + (noise/slab_variance) I, in the order of `members`. It is empty for an alphabet.
    factor: Factor,
    /// L⁻¹G_Sj for the columns j that were observed last.
    solved: Vec<Lanes>,
}

struct Member<'a> {
    index: usize,
    row: Cow<'a, [f64]>,
}

impl<'a> State<'a> {
    /// The state with the given indices and components.
    pub fn new(
        gram: &'a Gram<'a>,
        noise: f64,
        slab_variance: f64,
        entries: impl IntoIterator<Item = (usize, f64)>,
    ) -> Self {
        let mut state = Self {
            gram,
            components: vec![None; gram.design.column_count()],
            cost: 0.0,
            members: Vec::new(),
            released: Vec::new(),
            noise,
            slab_variance,
            fields: gram.fields().to_vec(),
            factor: Factor::default(),
            solved: Vec::new(),
        };
        entries.into_iter().for_each(|(index, component)| state.set(index, Some(component)));
        state
    }

    pub fn noise(&self) -> f64 {
        self.noise
    }

    pub fn size(&self) -> usize {
        self.members.len()
    }

    pub fn support(&self) -> Vec<usize> {
        self.members.iter().map(|member| member.index).collect()
    }

    pub fn set_variances(&mut self, noise: f64, slab_variance: f64) {
        if (noise, slab_variance) != (self.noise, self.slab_variance) {
            let factor_size = std::mem::take(&mut self.factor).len();
            (self.noise, self.slab_variance) = (noise, slab_variance);
            (0..factor_size).for_each(|_| self.extend_factor(None));
        }
    }

    /// Gives an entry a component, or makes it zero.
    pub fn set(&mut self, index: usize, component: Option<f64>) {
        self.solved.clear();
        self.replace(index, component, None);
    }

    /// [`set`](Self::set) for the entry in a `lane` of the `columns` that were observed last, and then their observation.
    ///
    /// That takes a time linear in the size of the support, and leaves the result for this lane invalid.
    pub fn set_observed(&mut self, columns: &[usize; PANEL], lane: usize, component: Option<f64>) -> (Lanes, Lanes) {
        self.replace(columns[lane], component, Some(lane));
        if let Some(member) = self.members.get(self.solved.len()).filter(|_| self.slab_variance > 0.0) {
            let entries = lanes(|i| if self.is_integrated(columns[i]) { 0.0 } else { member.row[columns[i]] });
            self.factor.extend_solved(&mut self.solved, entries);
        }
        self.cost += 50.0 + 6.0 * self.factor.len() as f64;
        self.complete_observation(columns)
    }

    /// The entry's couplings are solved already if it has a `lane`, where a Gaussian entry must enter or leave.
    fn replace(&mut self, index: usize, component: Option<f64>, lane: Option<usize>) {
        if let Some(old) = std::mem::replace(&mut self.components[index], component) {
            let position = self.find_position(index);
            self.shift_fields(position, old);
            if self.slab_variance > 0.0 {
                self.factor.remove(position, &mut self.solved);
                self.cost += self.factor.len() as f64 * (15.0 + 0.15 * self.factor.len() as f64);
            }
            self.released.truncate(MAX_RELEASED - 1);
            self.released.insert(0, self.members.remove(position));
        }
        if let Some(new) = component {
            let released = self.released.extract_if(.., |member| member.index == index).next();
            let member = released.unwrap_or_else(|| {
                let row = self.gram.get_row(index);
                if let Cow::Owned(row) = &row {
                    self.cost += 0.7 * (row.len() * self.gram.design.row_count) as f64;
                }
                Member { index, row }
            });
            self.members.push(member);
            self.shift_fields(self.size() - 1, -new);
            if self.slab_variance > 0.0 {
                self.extend_factor(lane);
            }
        }
    }

    /// The field u and the precision q of each of the `columns`: given the other entries, its likelihood is exp(ux − qx²/2).
    pub fn observe(&mut self, columns: &[usize; PANEL]) -> (Lanes, Lanes) {
        let factor_size = self.factor.len() as f64;
        self.cost += 50.0 + factor_size * (12.0 + 0.7 * factor_size);
        self.solved.clear();
        let rows = self.members[..self.factor.len()].iter().map(|member| &*member.row);
        if (0..PANEL).all(|i| columns[i] == columns[0] + i) {
            self.solved.extend(rows.map(|row| padded(&row[columns[0]..][..PANEL])));
        } else {
            self.solved.extend(rows.map(|row| lanes(|i| row[columns[i]])));
        }
        let is_integrated = columns.map(|j| self.is_integrated(j));
        // For an entry in the factor, a unit vector yields its posterior mean and variance.
        for lane in (0..PANEL).filter(|&lane| is_integrated[lane]) {
            for (solved, member) in self.solved.iter_mut().zip(&self.members) {
                solved[lane] = f64::from(member.index == columns[lane]);
            }
        }
        self.factor.solve(&mut self.solved);
        self.complete_observation(columns)
    }

    fn is_integrated(&self, index: usize) -> bool {
        self.slab_variance > 0.0 && self.components[index].is_some()
    }

    fn complete_observation(&self, columns: &[usize; PANEL]) -> (Lanes, Lanes) {
        let (powers, precision, ridge) =
            (&self.gram.design.powers, self.noise.recip(), self.noise / self.slab_variance);
        let (norms, projections) = self.factor.project(&self.solved);
        let natural: [(f64, f64); PANEL] = lanes(|i| {
            let j = columns[i];
            if self.is_integrated(j) {
                (projections[i] / norms[i], norms[i].recip() - ridge)
            } else {
                (
                    self.fields[j] + powers[j] * self.components[j].unwrap_or(0.0) - projections[i],
                    powers[j] + compute_jitter(powers[j], ridge) - norms[i],
                )
            }
        });
        (lanes(|i| natural[i].0 * precision), lanes(|i| natural[i].1 * precision))
    }

    /// The joint precision of the zero entries among the columns that were observed last, given their `block` of G.
    pub fn reduce_block(&mut self, block: &[Lanes; PANEL]) -> [Lanes; PANEL] {
        self.cost += 100.0 + 40.0 * self.solved.len() as f64;
        vectorized(
            #[inline(always)]
            || {
                let mut reduced = *block;
                for (lane, row) in reduced.iter_mut().enumerate() {
                    let sum = self.solved.iter().fold(*row, |sum, z| lanes(|i| sum[i] - z[lane] * z[i]));
                    *row = lanes(|i| sum[i] / self.noise);
                }
                reduced
            },
        )
    }

    /// ln p(y | state), up to a constant.
    pub fn ln_likelihood(&self) -> f64 {
        let explicit = |j: usize| self.components[j].unwrap_or(0.0) * (self.gram.fields()[j] + self.fields[j]);
        let explained = self.factor.explained_energy() + self.members.iter().map(|m| explicit(m.index)).sum::<f64>();
        let ln_determinant = self.gram.design.row_count as f64 * self.noise.ln()
            + self.factor.ln_determinant(self.noise / self.slab_variance);
        -((self.gram.y_energy - explained) / self.noise + ln_determinant) / 2.0
    }

    /// The statistics of a signal that is drawn from the posterior given this state.
    pub fn sample_statistics(&mut self, stream: &mut Stream) -> Statistics {
        self.cost += 2.0 * (self.size() as f64).powi(2);
        let mut values = self.factor.back_substitute(normals(stream, self.factor.len(), self.noise));
        values.extend(self.members[values.len()..].iter().flat_map(|member| self.components[member.index]));
        let entries = || self.members.iter().zip(&values);
        let explained = entries().map(|(member, value)| {
            let fit: f64 = entries().map(|(other, value)| member.row[other.index] * value).sum();
            value * (2.0 * self.gram.fields()[member.index] - fit)
        });
        Statistics {
            support_size: self.size() as f64,
            signal_energy: crate::estimators::matrix::energy(&values),
            misfit: (self.gram.y_energy - explained.sum::<f64>()).max(0.0),
        }
    }

    fn find_position(&self, index: usize) -> usize {
        self.members.iter().position(|member| member.index == index).expect("a non-zero entry is a member")
    }

    fn shift_fields(&mut self, position: usize, value: f64) {
        if value != 0.0 {
            self.cost += 0.4 * self.fields.len() as f64;
            self.fields.iter_mut().zip(&*self.members[position].row).for_each(|(field, entry)| *field += value * entry);
        }
    }

    /// Adds the first member that is not in the factor. Its column may be a `lane` of the last observation.
    fn extend_factor(&mut self, lane: Option<usize>) {
        let (size, ridge) = (self.factor.len(), self.noise / self.slab_variance);
        let Member { index, row } = &self.members[size];
        let mut couplings: Vec<[f64; 1]> = match lane {
            Some(lane) => self.solved.iter().map(|solved| [solved[lane]]).collect(),
            None => self.members[..size].iter().map(|member| [row[member.index]]).collect(),
        };
        if lane.is_none() {
            self.factor.solve(&mut couplings);
            self.cost += 0.1 * (size * size) as f64;
        }
        let power = self.gram.design.powers[*index];
        self.factor.push(&couplings, power + compute_jitter(power, ridge), ridge, self.fields[*index]);
        self.cost += 50.0 + 12.0 * size as f64;
    }
}

/// The columns from `first` on, of which there are `n` in all. The last one fills up the panel.
pub fn consecutive_columns(first: usize, n: usize) -> [usize; PANEL] {
    lanes(|i| (first + i).min(n - 1))
}
