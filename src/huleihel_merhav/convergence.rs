//! How a limit of random matrices is judged: by a confidence interval for its value, and by the rate of its error.

use std::cell::Cell;
use std::fmt::Display;

use itertools::Itertools;

use crate::claim::{Check, Term};
use crate::error::Result;
use crate::numerics::random::Stream;
use crate::numerics::statistics::Mean;

/// A single draw may miss its equivalent by this many of its predicted root-mean-square errors.
const MAX_DEVIATIONS: f64 = 8.0;

/// Both sides of an equivalence, for one draw.
pub(super) struct Sides {
    step: &'static str,
    finite: f64,
    equivalent: f64,
    /// The mean-square error is predicted to fall as n to minus this power.
    order: i32,
    controls: Vec<(&'static str, f64)>,
}

impl Sides {
    /// A normalised trace, whose error is of order 1/n.
    pub(super) fn trace(step: &'static str, finite: f64, equivalent: f64) -> Self {
        Self { step, finite, equivalent, order: 2, controls: Vec::new() }
    }

    /// A quadratic form, whose error is of order 1/√n.
    pub(super) fn form(step: &'static str, finite: f64, equivalent: f64) -> Self {
        Self { order: 1, ..Self::trace(step, finite, equivalent) }
    }

    /// Adds a slightly wrong equivalent.
    pub(super) fn control(mut self, name: &'static str, wrong: f64) -> Self {
        self.controls.push((name, wrong));
        self
    }

    fn error(&self) -> f64 {
        self.finite - self.equivalent
    }
}

/// Independent draws of one equivalence at each of four doubling sizes.
type DrawsBySize = [Vec<Sides>; 4];

/// The dimensions n at which matrices are drawn.
fn get_sizes(check: &Check) -> [usize; 4] {
    check.effort([20, 40, 80, 160], [40, 80, 160, 320])
}

/// Judges the value and the rate of each equivalence that `draw` gives for a case and a size.
///
/// Each equivalent must be taken at the ratios that the rounded dimensions of its matrix have.
pub(super) fn check_limit_and_rate<C: Display>(
    check: &mut Check,
    cases: &[C],
    trials: usize,
    draw: impl Fn(&C, usize, &mut Stream) -> Result<Vec<Sides>>,
) -> Result<()> {
    let sequences = compare_values(check, cases, 0, trials, &draw)?;
    check.at(if let [only] = cases { only.to_string() } else { "pooled".into() });
    for step in sequences.iter().map(|sequence| sequence[0][0].step).unique() {
        compare_rate(check, &sequences.iter().filter(|sequence| sequence[0][0].step == step).collect_vec());
    }
    Ok(())
}

/// [`check_limit_and_rate`] for the one case that the point of a check describes.
pub(super) fn check_convergence(
    check: &mut Check,
    trials: usize,
    draw: impl Fn(usize, &mut Stream) -> Result<Vec<Sides>>,
) -> Result<()> {
    check_limit_and_rate(check, &[""], trials, |_, n, stream| draw(n, stream))
}

/// Judges only the values, which is enough to refute an equivalence, and takes only the two largest sizes.
pub(super) fn check_limit<C: Display>(
    check: &mut Check,
    cases: &[C],
    trials: usize,
    draw: impl Fn(&C, usize, &mut Stream) -> Result<Vec<Sides>>,
) -> Result<()> {
    compare_values(check, cases, 2, trials, &draw).map(drop)
}

/// `compute`, which runs again only when the size n differs from the last one.
pub(super) fn cache_by_size<T: Copy>(compute: impl Fn(usize) -> Result<T>) -> impl Fn(usize) -> Result<T> {
    let cache = Cell::new(None);
    move |n| match cache.get() {
        Some((size, value)) if size == n => Ok(value),
        _ => compute(n).inspect(|&value| cache.set(Some((n, value)))),
    }
}

/// The mean of each quantity that `draw` gives for a size n falls like n to the power of minus `order`.
pub(super) fn check_decay_rate<const N: usize>(
    check: &mut Check,
    steps: [&str; N],
    order: i32,
    trials: usize,
    draw: impl Fn(usize, &mut Stream) -> Result<[f64; N]>,
) -> Result<()> {
    let (mut stream, mut means) = (check.stream(), steps.map(|_| Vec::new()));
    for n in get_sizes(check) {
        let draws: Vec<[f64; N]> = (0..trials).map(|_| draw(n, &mut stream)).try_collect()?;
        for (index, means) in means.iter_mut().enumerate() {
            means.push((n, draws.iter().map(|draw| draw[index]).collect()));
        }
    }
    for (step, means) in steps.into_iter().zip(means) {
        compare_decay(check, step, &means, order);
    }
    Ok(())
}

/// The `means`, each with its n, fall like n^(−`order`). The control is an error that stays at its first value.
pub(super) fn compare_decay(check: &mut Check, step: &str, means: &[(usize, Mean)], order: i32) {
    let terms = means.iter().map(|(n, mean)| Term::new(format!("$n = {n}$"), mean, (*n as f64).powi(-order)));
    let (n, floor) = means[0];
    check.tends_to(step, terms.collect(), 0).control(&format!("its value at $n = {n}$"), floor.value());
}

fn compare_values<C: Display>(
    check: &mut Check,
    cases: &[C],
    first_size_index: usize,
    trials: usize,
    draw: &impl Fn(&C, usize, &mut Stream) -> Result<Vec<Sides>>,
) -> Result<Vec<DrawsBySize>> {
    let (sizes, mut stream) = (get_sizes(check), check.stream());
    let mut all = Vec::new();
    for case in cases {
        let mut sequences: Vec<DrawsBySize> = Vec::new();
        for (size_index, _) in (first_size_index..sizes.len()).cartesian_product(0..trials) {
            let draws = draw(case, sizes[size_index], &mut stream)?;
            sequences.resize_with(draws.len(), DrawsBySize::default);
            sequences.iter_mut().zip(draws).for_each(|(sequence, sides)| sequence[size_index].push(sides));
        }
        sequences.iter().for_each(|sequence| compare_limit(check.at(case), sequence));
        for n in check.effort(vec![], vec![1000, 4000]) {
            check.at(format!("{case}, $n = {n}$").trim_start_matches(", "));
            for (sides, [.., top]) in draw(case, n, &mut stream)?.iter().zip(&sequences) {
                let mean_square = get_mean(top, |sides| sides.error().powi(2));
                let predicted = (mean_square * (sizes[3] as f64 / n as f64).powi(sides.order)).sqrt();
                check.within(sides.step, sides.finite, sides.equivalent, MAX_DEVIATIONS * predicted);
            }
        }
        all.extend(sequences);
    }
    Ok(all)
}

fn get_mean(draws: &[Sides], quantity: impl Fn(&Sides) -> f64) -> f64 {
    draws.iter().map(quantity).collect::<Mean>().value()
}

/// Twice the error at the largest size, less the error at half that size, has no bias of order 1/n. Both sides are shown
/// shifted by the mean of the equivalent.
fn compare_limit(check: &mut Check, [.., half, top]: &DrawsBySize) {
    let centre = get_mean(top, |sides| sides.equivalent);
    let extrapolated: Mean =
        half.iter().zip(top).map(|(half, top)| centre + 2.0 * top.error() - half.error()).collect();
    let mut compared = check.equal(top[0].step, extrapolated, centre);
    for (index, (name, _)) in top[0].controls.iter().enumerate() {
        let rival: Mean = top.iter().map(|sides| centre + sides.controls[index].1 - sides.equivalent).collect();
        compared = compared.control(name, rival);
    }
}

/// The mean square of the relative error, pooled over the cases, falls at its predicted rate.
fn compare_rate(check: &mut Check, sequences: &[&DrawsBySize]) {
    let Sides { step, order, .. } = sequences[0][0][0];
    let pooled = |(size_index, n): (usize, usize)| {
        let squares = sequences.iter().flat_map(|sequence| {
            let scale = get_mean(&sequence[3], |sides| sides.equivalent.abs());
            sequence[size_index].iter().map(move |sides| (sides.error() / scale).powi(2))
        });
        (n, squares.collect())
    };
    let means = get_sizes(check).into_iter().enumerate().map(pooled).collect_vec();
    compare_decay(check, &format!("mean-square relative error of {step}"), &means, order);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::claim::{Claim, Options, Verdict};
    use crate::numerics::random::normal;

    /// An error with bias `BIAS`/100 + 1/n and noise n^(−`NOISE`/2), which is declared to be of order 1/n.
    fn verdict<const BIAS: i32, const NOISE: i32>() -> Verdict {
        let claim = Claim::new("test/convergence", "").check(|check| {
            check_limit_and_rate(check, &["a case"], 4000, |_, n, stream| {
                let n = n as f64;
                let error = f64::from(BIAS) / 100.0 + 1.0 / n + normal(stream) / n.sqrt().powi(NOISE);
                Ok(vec![Sides::trace("x → 1", 1.0 + error, 1.0).control("far off", 2.0)])
            })
        });
        claim.run(Options::default()).verdict
    }

    #[test]
    fn a_wrong_limit_or_a_slow_rate_is_refuted() {
        assert_eq!(verdict::<0, 2>(), Verdict::Holds);
        assert_eq!(verdict::<1, 2>(), Verdict::Refuted);
        assert_eq!(verdict::<0, 1>(), Verdict::Refuted);
    }
}
