//! Claims about the first step of Appendix D.

mod chain;

use itertools::Itertools;

use super::{Overlap, dilution, ln_factor, ln_mixture};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point};
use crate::error::Result;
use crate::numerics::{Interval, Rational, Real};
use crate::takeuchi::Channel;
use crate::takeuchi::cases::{CHANNEL, read_channel, sizes};
use crate::takeuchi::divergence::{LimitSnr, SIZES};

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        Claim::new("takeuchi/overlap/likelihood-ratio", "The likelihood ratio, split by overlap with the support")
            .statement(
                r"The density $p$ and $\ln(p/q)$ are (87) and (88). Their sum over candidates splits into the terms
                (92), each at most (93). The two forms of $G$ in (95) agree, and (98) bounds $G$ for every signal.",
            )
            .covers("eq-87 eq-88 eq-91 eq-93 eq-95 eq-98")
            .domain(r"Every $w$, at a random signal and noise.")
            .parameters(CHANNEL)
            .obstacle(Obstacle::Structure)
            .size_limit("N", 6)
            .size_limit("k", 3)
            .limit_snr(0.01, 100.0)
            .check_at(
                "(N, k, alphabet, sigma2) = (3, 1, {1}, 0.6), (6, 3, {1, 2}, 3), (5, 2, {1, -1}, 1),
                    (4, 3, {-3, 0.3, 0.4}, 5)",
                chain::check_pointwise,
            ),
        Claim::new("takeuchi/overlap/bound", r"$D(p \Vert q)$ is bounded by an expectation over $k$ noise samples")
            .statement(
                r"The laws $p$ and $q$ have the same power, and $D(p \Vert q) \le (89) \le (94) \le (99) < (101)$.",
            )
            .covers("eq-89 eq-94 eq-99 eq-101 text-equal-power")
            .uses("takeuchi/overlap/likelihood-ratio takeuchi/eq-96 takeuchi/eq-100")
            .domain(r"Paired simulation, with every candidate enumerated.")
            .parameters(CHANNEL)
            .obstacle(Obstacle::Probability)
            .size_limit("N", 40)
            .size_limit("k", 3)
            .size_limit("binomial(N, k)*M^k", 300)
            .limit_snr(0.5, 32.0)
            .check_at(
                "(N, k, alphabet, sigma2) = (40, 1, {1}, 0.6), (7, 2, {1, -2}, 2.1), (5, 3, {1, -1}, 0.6),
                    (12, 2, {1, -1.1}, 0.15)",
                chain::check_in_expectation,
            ),
        Claim::new("takeuchi/eq-96", "$G$ as a sum over supports")
            .statement(
                r"$G$ of (95) is the sum, over all sets of $k - w$ positions, of the product of their $h$. So $G$ of
                (98) is an elementary symmetric polynomial, and the sum in (101) is the product of $1 + h/(M(N/k -
                1))$.",
            )
            .covers("eq-96")
            .domain(
                r"Every $w < k$. The entries of the alphabet and of the noise repeat cyclically up to the length
                $k$.",
            )
            .parameters(format!("{CHANNEL}; for vector noise"))
            .obstacle(Obstacle::Structure)
            .size_limit("k", 5)
            .limit_snr(0.01, 100.0)
            .check_at(
                "(N, k, alphabet, sigma2) = (12, 3, {1, -1}, 1), (7, 3, {-3, 0.3, 0.4}, 5), (12, 3, {1}, 0.6);
                noise = [1/2, -1/4, 0]",
                check_products,
            ),
        Claim::new("takeuchi/eq-100", "The share of supports that miss $w$ positions")
            .covers("eq-100")
            .parameters(format!("{SIZES}; for integer w in [0, k]"))
            .obstacle(Obstacle::ProverReach)
            .size_limit("N", 1_000_000)
            .size_limit("k", 100)
            .asserts(
                "binomial(N - k, w)/binomial(N, k) < factorial(k)*(N - k)^(w - k)/factorial(w) <= (N/k - 1)^(w - k)",
            )
            .at_cases("k = 1..6; w = 0..k"),
    ];
    Chapter::new("overlap", claims)
        .definition("eq-85 eq-86", r"The variance ratio $\lambda$, and the density $q$.")
        .definition(
            "eq-90 eq-92 eq-97",
            "The term $g$ of one signal, its part with $w$ missed positions, and the weight $h$.",
        )
        .reading("eq-92 eq-93", "The type with first index $k$ is read with $w$, as in the line before (91).")
        .reading(
            "eq-96",
            "The sum runs over supports, as in (169) and (170), and not over vectors. They agree for $M = 1$.",
        )
        .reading(
            "eq-100",
            r"$\le$ for the second $<$, which is an equality for $w \ge k - 1$. (101) needs only one strict step.",
        )
}

fn check_products(check: &mut Check, point: &Point) -> Result<()> {
    let channel: Channel<Interval> = read_channel(point)?;
    let (overlap, (_, k)) = (Overlap::new(&channel), sizes(&channel));
    let noise = point.get::<Vec<Rational>>("noise")?.iter().cycle().take(k).map(Interval::exact).collect_vec();
    check.assume(noise.len() == k, "noise is not empty")?;
    let entries = overlap.points.iter().cycle().take(k).cloned().collect_vec();
    let product = |support: Vec<usize>| -> Interval {
        support.into_iter().map(|j| overlap.weight_at(&entries[j], &noise[j])).product()
    };
    for size in 1..=k {
        let enumerated = overlap.enumerated_sum_at(size, &entries, &noise);
        let supports = overlap.candidates(k, size).map(|vector| vector.iter().map(|(j, _)| *j).collect());
        let over_vectors: Interval = supports.map(product).sum();
        check.at(format!("w = {}", k - size));
        let over_supports: Interval = (0..k).combinations(size).map(product).sum();
        check.equal("G = Σ over supports of Π h", enumerated, over_supports).control("as printed", over_vectors);
        let sums = overlap.sums(&noise);
        check
            .equal("(98) = e_(k−w)(h)", overlap.enumerated_sum(size, &noise), &sums[size])
            .control("one degree lower", &sums[size - 1]);
    }
    let dilution = dilution(&channel);
    let mixture = ln_mixture((0..=k).map(|size| overlap.enumerated_sum(size, &noise)), &dilution);
    let factors = |dilution: &Interval| -> Interval {
        noise.iter().map(|omega| ln_factor(overlap.weight(omega).ln(), dilution)).sum()
    };
    check
        .at("")
        .equal("ln Σ in (101) = Σ ln(1 + h/(M(N/k − 1)))", mixture, factors(&dilution))
        .control("N/k for N/k − 1", factors(&(dilution + overlap.points.len() as f64)));
    Ok(())
}
