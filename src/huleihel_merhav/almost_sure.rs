//! Lemmas 2 and 12: two rules for almost sure convergence, on worked instances.

use itertools::Itertools;
use rand::RngExt;
use rug::ops::Pow;

use crate::claim::{Chapter, Check, Claim, Obstacle, Point};
use crate::error::Result;
use crate::numerics::{Interval, Rational, Real, exact};

const SIZES: [u32; 4] = [4, 8, 32, 128];

pub(super) fn chapter() -> Chapter {
    let claims = [
        Claim::new("huleihel-merhav/lemma-2", "Summable moments give almost sure convergence")
            .statement(
                r"If $\max_i \mathbb{E}|X_i^{(n)}|^p \le C/n^{1+\nu}$, then $\sum_i |X_i^{(n)}|/n$ tends to 0 almost
                surely, however the variables depend on each other. The threshold in (40) is $\delta$.",
            )
            .covers("lemma-2 remark-3 eq-39..43")
            .domain(
                r"The chain (40)–(42) for dependent variables on five outcomes. The conclusion for variables that all
                equal 1 with probability $1/n^2$. One instance against the converse.",
            )
            .parameters("for p in [1, inf); for C, nu, delta in (0, inf)")
            .obstacle(Obstacle::Probability)
            .size_limit("p", 20)
            .size_limit("nu", 10)
            .step(
                "(43) is below a telescoping term",
                "for n in [2, inf); C/(delta^p*n^(1 + nu)) <= C/(delta^p*nu)*((n - 1)^(-nu) - n^(-nu))",
            )
            .step(r"the sum of those terms from $n$ on $\to 0$", "limit(n, inf, C/(delta^p*nu*(n - 1)^nu)) = 0")
            .check_at("p = 1..3; delta = 0.999, 2", check_moment_chain)
            .check(check_instances),
        Claim::new("huleihel-merhav/lemma-12", "Equivalence survives products and quotients")
            .statement(
                r"Let $a - a'$ and $b - b'$ tend to 0. If $a$ and $b'$, or $a'$ and $b$, are bounded, then $ab -
                a'b'$ tends to 0. If $a$ and $1/b'$, or $a'$ and $1/b$, are bounded, then $a/b - a'/b'$ tends to 0.",
            )
            .covers("lemma-12")
            .domain(
                r"The two identities of the proof, and both limits for errors of order $1/n$, for real terms; and a
                counterexample for each dropped bound.",
            )
            .parameters("for a, a' in (-inf, inf); for b, b' in (-inf, inf)")
            .obstacle(Obstacle::Structure)
            .step("the product", "a*b - a'*b' = a*(b - b') + b'*(a - a')")
            .step(
                "the quotient",
                "assume abs(b) > 0; assume abs(b') > 0; a/b - a'/b' = a*(b' - b)/(b*b') + (a - a')/b'",
            )
            .step("the limit of the product", "for u, v in (-inf, inf); limit(n, inf, (a + u/n)*(b + v/n) - a*b) = 0")
            .step(
                "the limit of the quotient, up to the sign of $b$",
                "for a, u, v in (-inf, inf); for b in (0, inf); limit(n, inf, (a + u/n)/(b + v/n) - a/b) = 0",
            )
            .step("a divisor may grow", "limit(n, inf, (1 + 1/n)/n - 1/n) = 0")
            .step("a factor needs its bound", "limit(n, inf, n*(1 + 1/n) - n) = 1")
            .step("a dividend needs its bound", "limit(n, inf, n/(1 + 1/n) - n) = -1")
            .step("a divisor must stay away from 0", "limit(n, inf, (1 + 1/n)/(1/n) - 1/(1/n)) = 1"),
    ];
    Chapter::new("almost_sure", claims).definition("eq-38", "The hypothesis of Lemma 2.").not_checkable(
        "eq-44..45",
        "The Borel–Cantelli lemma and countable additivity. Their consequence (39) is checked.",
    )
}

fn check_instances(check: &mut Check) -> Result<()> {
    for n in SIZES {
        // For independent events of probability 1/m²: a product up to a horizon, which misses at most 1/horizon.
        let horizon = 16 * n;
        let none: Interval = (n..=horizon).map(|m| Interval::of(1.0) - Interval::exact(m).powi(-2)).product();
        let (early, bound) = (Interval::of(1.0) - none, Interval::exact((1, n - 1)));
        let probability = early.hull(&(&early + Interval::exact((1, horizon))));
        check
            .at(format!("$n = {n}$"))
            .at_most(r"(39) $\le$ the sum of (43) from $n$ on $\le 1/(n - 1)$", probability, &bound)
            .control("halved", bound / 2.0);

        // Xᵢ⁽ⁿ⁾ = n on the first 1/n of a space of equally likely outcomes.
        let (outcomes, value) = (1024, |n: u32, outcome: u32| if outcome * n <= 1024 { n } else { 0 });
        let mean = |f: &dyn Fn(u32) -> u32| Rational::from(((1..=outcomes).map(f).sum::<u32>(), outcomes));
        let later = mean(&|outcome| (n..=outcomes).any(|m| value(m, outcome) > 0).into());
        check.equal(r"the converse fails: $\mathbb{E}|X_i^{(n)}| = 1$", mean(&|outcome| value(n, outcome)), 1);
        check.equal("the converse fails: (39) $= 1/n$", later, Rational::from((1, n)));
    }
    Ok(())
}

/// (40)–(42), for three variables on five equally likely outcomes.
fn check_moment_chain(check: &mut Check, point: &Point) -> Result<()> {
    if !point.get::<Rational>("p")?.is_integer() {
        check.mark_inconclusive("(40)–(42) are compared in rationals, which needs an integer p");
        return Ok(());
    }
    let (p, level, mut stream) = (point.get::<u32>("p")?, point.get::<Rational>("delta")?, check.stream());
    let mut tables = vec![[[1, 1, 1], [0; 3], [0; 3], [0; 3], [0; 3]]];
    tables.extend((0..4).map(|_| [[0; 3]; 5].map(|row| row.map(|_: u32| stream.random_range(0..4)))));
    for table in tables {
        let expect = |f: &dyn Fn([u32; 3]) -> Rational| table.into_iter().map(f).sum::<Rational>() / 5u32;
        let average = |row: [u32; 3]| Rational::from((row.iter().sum::<u32>(), 3));
        let moments = (0..3).map(|i| expect(&|row| (row[i] / level.clone()).pow(p))).collect_vec();
        let chain = [
            ("(40) Markov's inequality", expect(&|row| (average(row) / &level).pow(p))),
            ("(41) Jensen's inequality", moments.iter().sum::<Rational>() / 3u32),
            (r"(42) the mean $\le$ the maximum", moments.into_iter().max().unwrap_or_default()),
        ];
        check.at(format!("values {table:?}"));
        chain.into_iter().fold(expect(&|row| u32::from(average(row) > level).into()), |left, (step, right)| {
            check.at_most(step, left, &right).control("1% smaller", &right * exact("0.99"));
            right
        });
    }
    Ok(())
}
