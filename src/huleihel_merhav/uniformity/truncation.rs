//! (101)–(103): an unlikely set of observations adds little to the mean-square error.

use itertools::{Itertools, iproduct};
use rand::RngExt;

use crate::claim::{Check, Claim, Obstacle, Point};
use crate::error::Result;
use crate::numerics::Rational;

/// The values of a signal with two entries.
const SIGNALS: [[i32; 2]; 4] = [[0, 0], [3, 0], [-3, 1], [2, -2]];

pub(super) fn claim() -> Claim {
    Claim::new("huleihel-merhav/eq-103", "Atypical observations add little to the error")
        .statement(
            r"Let $A$ be a set of observations, and $D = \sum (X_i^2 - \mathbb{E}[X_i \mid y, H]^2)/n$. Then
                $\mathbb{E} D$ splits over $A$ and its complement, and $\mathbb{E}[D; A]^2 \le \mathbb{E}[\lVert
                X\rVert^2/n; A]^2 \le \Pr(A) \mathbb{E}\lVert X\rVert^4/n^2$.",
        )
        .covers("eq-101..103")
        .domain("Twelve random joint laws of four signals and $k$ observations; every set $A$ that is not empty.")
        .parameters("for integer k in [1, inf)")
        .obstacle(Obstacle::Probability)
        .size_limit("k", 5)
        .check_at("k = 3", check_truncation)
}

/// The weights of the signals at each observation.
struct Law(Vec<[u32; SIGNALS.len()]>);

impl Law {
    /// E[f(x, y); y ∈ set].
    fn mean(&self, set: &[usize], f: impl Fn([i32; 2], usize) -> Rational) -> Rational {
        let sum: Rational = iproduct!(set, 0..SIGNALS.len()).map(|(&y, x)| f(SIGNALS[x], y) * self.0[y][x]).sum();
        sum / self.0.as_flattened().iter().sum::<u32>()
    }

    fn probability(&self, set: &[usize]) -> Rational {
        self.mean(set, |_, _| 1.into())
    }

    /// The mean over the entries of f(Xᵢ, E[Xᵢ | y]).
    fn per_entry(&self, x: [i32; 2], y: usize, f: fn(i32, Rational) -> Rational) -> Rational {
        let estimate = |i: usize| self.mean(&[y], |x, _| x[i].into()) / self.probability(&[y]);
        (f(x[0], estimate(0)) + f(x[1], estimate(1))) / 2
    }
}

fn check_truncation(check: &mut Check, point: &Point) -> Result<()> {
    let (mut stream, all) = (check.stream(), (0..point.get::<usize>("k")?).collect_vec());
    let power = |x: [i32; 2], _| Rational::from((x[0] * x[0] + x[1] * x[1], 2));
    for _ in 0..12 {
        let law = Law(all.iter().map(|_| SIGNALS.map(|_| stream.random_range(1..10))).collect());
        let drop = |set: &[usize]| law.mean(set, |x, y| law.per_entry(x, y, |x, estimate| x * x - estimate.square()));
        let mmse = law.mean(&all, |x, y| law.per_entry(x, y, |x, estimate| (x - estimate).square()));
        let fourth = law.mean(&all, |x, y| power(x, y).square());
        for set in all.iter().copied().powerset().skip(1) {
            let rest = all.iter().copied().filter(|y| !set.contains(y)).collect_vec();
            let (energy, probability) = (law.mean(&set, power).square(), law.probability(&set));
            check.at(format!("weights ${:?}$, $A = {set:?}$", law.0));
            check
                .equal(
                    r"(101) $\mathrm{mmse} = \mathbb{E}[D; A] + \mathbb{E}[D; A^c]$",
                    &mmse,
                    drop(&set) + drop(&rest),
                )
                .control("without $A$", drop(&rest));
            check
                .at_most(
                    r"(102) $\mathbb{E}[D; A]^2 \le \mathbb{E}[\lVert X\rVert^2/n; A]^2$",
                    drop(&set).square(),
                    &energy,
                )
                .control("halved", energy.clone() / 2);
            check
                .at_most(
                    r"(103) $\mathbb{E}[\lVert X\rVert^2/n; A]^2 \le P(A) \mathbb{E}\lVert X\rVert^4/n^2$",
                    &energy,
                    probability.clone() * &fourth,
                )
                .control("$P(A)^3$", probability.clone().square() * probability * &fourth);
        }
    }
    Ok(())
}
