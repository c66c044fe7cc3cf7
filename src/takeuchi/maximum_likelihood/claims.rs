//! Claims about the ML estimator. The data are small dyadic numbers, on which `f64` arithmetic is exact.

use itertools::Itertools;

use super::{candidate, least_cost};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Value};
use crate::error::Result;
use crate::estimators::Awgn;
use crate::estimators::brute_force::{nearest_vector, sparse_vectors, square_distance};
use crate::numerics::{Rational, dot};
use crate::takeuchi::cases::{declare_observation, read_observation};

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let multisets =
        [1, -3, 4, 0, -1, 3].into_iter().combinations_with_replacement(5).map(|y| format!("{y:?}")).join(", ");
    let cases = format!("alphabet = {{2}}, {{-2, 2}}, {{1, 4}}, {{-1, 2, 6}}; k = 1..4; y = {multisets}");
    let claims = [
        declare_observation(Claim::new("takeuchi/proposition-1", "The ML estimator from the order statistics of $y$"))
            .statement(
                r"Round the $k_0$ largest and the $k - k_0$ smallest entries of $y$ to the alphabet, and set the rest
                to 0. For the $k_0$ that minimises $\xi$ of (9), this is a $k$-sparse vector nearest to $y$. That
                $k_0$ does not depend on the $N - 2k$ middle entries, and the estimate takes linear time.",
            )
            .covers("proposition-1 eq-8..10 text-ml-linear-time")
            .uses("takeuchi/eq-42")
            .domain("Every multiset $y$ of five out of six integers; ties included.")
            .obstacle(Obstacle::Structure)
            .check_at(&cases, check_nearest_vector),
        declare_observation(Claim::new(
            "takeuchi/eq-42",
            "Positive values go to the largest entries, negative ones to the smallest",
        ))
        .statement(
            "The cost (37) expands as (38). Among vectors with $k_0$ positive entries it is least for (39) with
                the values (40) and (41), and so at least (42).",
        )
        .covers("eq-37..42")
        .domain("The cases of takeuchi/proposition-1, with every feasible $k_0$.")
        .obstacle(Obstacle::Structure)
        .check_at(cases, check_sorted_supports),
    ];
    Chapter::new("maximum_likelihood", claims)
        .definition("eq-1", "The channel.")
        .reading("eq-1", "In the definition of the set of signals, the entries in $U$ are those on the support.")
        .definition("eq-6 eq-7", "The ML and MAP estimators, which coincide because the prior is uniform.")
        .reading("eq-6 eq-7", "argmax for argmin.")
        .reading("eq-37", "The first component of the minimiser is the support of the estimate.")
}

/// A `cost` that was computed without rounding.
fn to_exact(cost: f64) -> Value {
    Rational::from_f64(cost).map_or_else(|| cost.into(), Value::from)
}

fn check_nearest_vector(check: &mut Check, point: &Point) -> Result<()> {
    let (alphabet, k, y) = read_observation(check, point)?;
    let points = alphabet.values();
    let least = square_distance(&y, nearest_vector(&sparse_vectors(y.len(), k, points), &y));
    let compute_xi = |y: &[f64]| {
        (0..=k).filter_map(|k0| candidate(y, k, k0, points, points)).map(|x| square_distance(y, &x)).collect_vec()
    };
    let costs = compute_xi(&y);
    check
        .equal("min ‖y − x‖² = min ξ", to_exact(least), to_exact(least_cost(&y, k, points, points)))
        .control("k₀ = k always", to_exact(costs[k]))
        .control("k₀ = 0 left out", to_exact(costs[1..].iter().copied().fold(f64::INFINITY, f64::min)));
    let fast = square_distance(&y, &Awgn::new(k, &alphabet, 1.0)?.ml(&y)?);
    check.equal("min ‖y − x‖² = cost of the linear-time estimate", to_exact(least), to_exact(fast));

    let sorted = y.iter().copied().sorted_by(f64::total_cmp).collect_vec();
    let find_best_without = |entry_count: usize| {
        compute_xi(&[&sorted[..k], &sorted[k + entry_count..]].concat()).into_iter().position_min_by(f64::total_cmp)
    };
    if 2 * k < y.len() {
        let [all, ends, fewer] = [0, y.len() - 2 * k, y.len() - 2 * k + 1].map(|n| find_best_without(n).unwrap_or(0));
        check.equal("k∗ = k∗ without the middle entries", all, ends).control("one more entry left out", fewer);
    }
    Ok(())
}

fn check_sorted_supports(check: &mut Check, point: &Point) -> Result<()> {
    let (alphabet, k, y) = read_observation(check, point)?;
    let (points, y) = (alphabet.values(), &y[..]);
    let (positive, negative): (Vec<f64>, Vec<f64>) = points.iter().partition(|&&u| u > 0.0);
    let signals = sparse_vectors(y.len(), k, points);
    let best = nearest_vector(&signals, y);
    let best_cost = to_exact(square_distance(y, best));

    let expand = |factor: f64| to_exact(dot(best, best) - factor * dot(best, y) + dot(y, y));
    check.equal("cost (37) = (38)", best_cost.clone(), expand(2.0)).control("no factor 2", expand(1.0));

    let by_positives = signals.iter().into_grouping_map_by(|x| x.iter().filter(|&&u| u > 0.0).count());
    let least = by_positives.fold(f64::INFINITY, |least, _, x| least.min(square_distance(y, x)));
    for (k0, least) in least.into_iter().sorted_by_key(|&(k0, _)| k0) {
        let compute_cost = |upper: &[f64], lower: &[f64]| {
            to_exact(candidate(y, k, k0, upper, lower).map_or(f64::INFINITY, |x| square_distance(y, &x)))
        };
        check
            .equal(
                "least cost with k₀ positive entries = (39) at (40), (41)",
                to_exact(least),
                compute_cost(&positive, &negative),
            )
            .control("rounding to all of U", compute_cost(points, points));
    }
    let bound = least_cost(y, k, &positive, &negative);
    check.at_least("min ‖y − x‖² ≥ (42)", best_cost, to_exact(bound)).control("1 more", to_exact(bound + 1.0));
    Ok(())
}
