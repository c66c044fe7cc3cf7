//! The exact posterior for a Gaussian slab, summed over all 2ⁿ supports.
//!
//! Write z = x/σ, so that the likelihood is exp(bᵀz − zᵀGz/2). A support S has the weight
//! P(S) exp(b_Sᵀ A_S⁻¹ b_S/2)/√det A_S, where A = I + G. The walk decides the last open entry first. To leave it out drops
//! a row of A. To take it in is one step of Gaussian elimination. On the way back, the same row gives the entry's mean and
//! covariances from those of the entries before it.

use crate::error::{Limit, Result};
use crate::estimators::Estimate;
use crate::estimators::matrix::{Design, Gram, compute_jitter};
use crate::prior::Belief;

/// The longest signal whose supports are enumerated. Time doubles with each entry: this one takes about half a minute.
pub const MAX_ENUMERATED: usize = 30;

/// The posterior, and ln(p(y)/p(y | x = 0)). `ln_prior` gives ln P(S) for each size of S.
pub fn sum_gaussian_supports(
    design: &Design,
    y: &[f64],
    noise: f64,
    signal_variance: f64,
    ln_prior: &[f64],
) -> Result<(Estimate, f64)> {
    let (n, deviation) = (design.column_count(), signal_variance.sqrt());
    Limit::AtMost(MAX_ENUMERATED as f64).check("the length of a signal to enumerate", n as f64)?;
    let gram = &Gram::in_fixed_order(design, y);
    let entry = move |i, j| gram.get_entry(i, j) * (signal_variance / noise);
    let row = |i| (0..i).map(move |j| entry(i, j)).chain([entry(i, i) + 1.0 + compute_jitter(entry(i, i), 1.0)]);
    let rows: Vec<f64> =
        (0..n).flat_map(|i| std::iter::once(gram.fields()[i] * (deviation / noise)).chain(row(i))).collect();
    // A finite substitute for ln 0 keeps the differences of log-weights defined.
    let ln_prior: Vec<f64> = ln_prior.iter().map(|ln| ln.max(-1e300)).collect();

    let mut levels: Vec<Level> = (0..n).map(Level::new).collect();
    let Level { mut moments, .. } = Level::new(n);
    let total = walk(&rows, &ln_prior, 0.0, &mut levels, &mut moments);
    let belief = |i: usize| {
        let row = &moments[moments_start(i)..];
        Belief {
            probability: row[0].min(1.0),
            mean: deviation * row[1],
            variance: signal_variance * row[2 + i].max(0.0),
        }
    };
    Ok(((0..n).map(belief).collect(), total.ln_unit + total.mass.ln()))
}

/// The weight of a set of supports, in units of the heaviest.
struct Weight {
    ln_unit: f64,
    mass: f64,
}

/// Storage for the branch that takes an entry in.
struct Level {
    rows: Vec<f64>,
    moments: Vec<f64>,
}

impl Level {
    fn new(open_count: usize) -> Self {
        Self { rows: vec![0.0; row_start(open_count)], moments: vec![0.0; moments_start(open_count)] }
    }
}

/// Row i is bᵢ, Aᵢ₀, …, Aᵢᵢ.
fn row_start(i: usize) -> usize {
    i * (i + 3) / 2
}

/// The moments of entry i are its probability, its mean, and its covariances with the entries 0, …, i.
fn moments_start(i: usize) -> usize {
    i * (i + 5) / 2
}

/// Sums over the subsets of the open entries, of which there is one for each of `levels`, and writes their `moments`.
///
/// `rows` is the Schur complement of the entries taken so far, and `ln_xi` is their ln ξ. `ln_prior` starts at their number.
fn walk(rows: &[f64], ln_prior: &[f64], ln_xi: f64, levels: &mut [Level], moments: &mut [f64]) -> Weight {
    let Some((level, levels)) = levels.split_last_mut() else {
        return Weight { ln_unit: ln_xi + ln_prior[0], mass: 1.0 };
    };
    let open_count = levels.len();
    if open_count == 12 {
        crate::interrupt::poll();
    }
    let pivot_row = &rows[row_start(open_count)..row_start(open_count + 1)];
    let (field, couplings, pivot) = (pivot_row[0], &pivot_row[1..=open_count], pivot_row[open_count + 1].max(1.0));
    let variance = 1.0 / pivot;
    for (i, coupling) in couplings.iter().enumerate() {
        let (row, factor) = (row_start(i)..row_start(i + 1), coupling * variance);
        for ((reduced, entry), above) in level.rows[row.clone()].iter_mut().zip(&rows[row]).zip(pivot_row) {
            *reduced = entry - factor * above;
        }
    }

    let (moments, last) = moments.split_at_mut(moments_start(open_count));
    let ln_xi_with = ln_xi + (field * field * variance - pivot.ln()) / 2.0;
    let (without, with) = if open_count == 0 {
        (Weight { ln_unit: ln_xi + ln_prior[0], mass: 1.0 }, Weight { ln_unit: ln_xi_with + ln_prior[1], mass: 1.0 })
    } else {
        let without = walk(rows, ln_prior, ln_xi, levels, moments);
        (without, walk(&level.rows, &ln_prior[1..], ln_xi_with, levels, &mut level.moments))
    };
    let ratio = (-(with.ln_unit - without.ln_unit).abs()).exp();
    let (scale_with, scale_without) = if with.ln_unit > without.ln_unit { (1.0, ratio) } else { (ratio, 1.0) };
    let mass = scale_without * without.mass + scale_with * with.mass;
    let (share_with, share_without) = (scale_with * with.mass / mass, scale_without * without.mass / mass);

    // In the branch with the entry, it is (field − couplingsᵀz) · variance plus independent noise of that variance.
    let (mut mean, mut shifts) = (field * variance, [0.0; MAX_ENUMERATED]);
    let covariances = &mut last[2..2 + open_count];
    for (i, coupling) in couplings.iter().enumerate() {
        let range = moments_start(i)..moments_start(i + 1);
        let (merged, taken, slope) = (&mut moments[range.clone()], &level.moments[range], -coupling * variance);
        mean += slope * taken[1];
        shifts[i] = taken[1] - merged[1];
        merged[0] = share_without * merged[0] + share_with * taken[0];
        merged[1] = share_without * merged[1] + share_with * taken[1];
        let (between, mut covariance) = (share_with * share_without * shifts[i], 0.0);
        for (j, (merged, taken)) in merged[2..].iter_mut().zip(&taken[2..]).enumerate() {
            *merged = share_without * *merged + share_with * taken + between * shifts[j];
            covariances[j] += slope * taken;
            covariance -= couplings[j] * variance * taken;
        }
        covariances[i] = covariance;
    }
    let mut own_variance = variance;
    for ((covariance, coupling), shift) in covariances.iter_mut().zip(couplings).zip(shifts) {
        own_variance -= coupling * variance * *covariance;
        *covariance = share_with * (*covariance + share_without * mean * shift);
    }
    (last[0], last[1]) = (share_with, share_with * mean);
    last[2 + open_count] = share_with * (own_variance + share_without * mean * mean);
    Weight { ln_unit: with.ln_unit.max(without.ln_unit), mass }
}
