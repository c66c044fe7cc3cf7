//! Claims about Hall's constant and the matchings.

use itertools::Itertools;

use super::graph::Graph;
use super::{ceiling, hall_constant, mixture, mixture_constant, products};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, PointCheck};
use crate::error::Result;
use crate::numerics::{Rational, binomial};
use crate::takeuchi::cases::CHANNEL;

const SIZES: &str = "for integer k in [1, inf); for integer w in [0, k - 1]; for integer w' in [w + 1, k]";
/// (126).
const PRODUCT: &str = "let L = product(i, 0, w' - w - 1, (w' - i)/(k - w - i))";

/// Every w < w′ ≤ k, for each of the `lengths` k.
fn list_triples(lengths: &str) -> String {
    format!("k = {lengths}; w = 0..k - 1; w' = w + 1..k")
}

/// A claim whose `check` builds the inclusion graph of the w-subsets and the w′-subsets.
fn check_inclusion_graphs(claim: Claim, check: PointCheck) -> Claim {
    let claim = claim.parameters(SIZES).obstacle(Obstacle::Structure).size_limit("k", 14);
    claim.check_at(list_triples("1..10"), check).full_cases(list_triples("11, 12"))
}

/// A claim whose `check` sums the products of Lemma 8 over all vectors.
fn check_products(claim: Claim, check: PointCheck) -> Claim {
    let list_cases = |lengths| format!("{}; M = 1..3; weights = {}", list_triples(lengths), products::FAMILIES);
    claim
        .parameters(format!("{SIZES}; for integer M in [1, inf); for weights in {{{}}}", products::FAMILIES))
        .obstacle(Obstacle::Structure)
        .size_limit("k", 10)
        .size_limit("M", 100)
        .size_limit("(M + 1)^k", 100_000)
        .check_at(list_cases("1..6"), check)
        .full_cases(list_cases("7, 8"))
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        Claim::new("takeuchi/hall-constant", "Hall's constant is a ratio of binomials")
            .statement(
                r"The product $L$ of (126) is $\binom{k}{w}/\binom{k}{w'}$. So $\lceil L\rceil$ copies of the
                $w'$-subsets are at least as many as the $w$-subsets, as (176) states.",
            )
            .covers("eq-126 eq-176")
            .parameters(SIZES)
            .size_limit("k", 10_000)
            .asserts(format!("{PRODUCT}; 0 < L = binomial(k, w)/binomial(k, w')"))
            .asserts(format!("{PRODUCT}; ceil(L)*binomial(k, w')/binomial(k, w) = ceil(L)/L"))
            .asserts("for L in (0, inf); ceil(L)/L >= 1")
            .check_at(list_triples("1..12"), check_constant)
            .check_at(
                "k = 100, 1001; w = 0, 1, floor(k/3), floor(k/2); w' = floor(k/2) + 1, k - floor(k/3), k - 1, k",
                check_constant,
            ),
        check_inclusion_graphs(
            Claim::new("takeuchi/hall-constant/tight", r"No fewer than $\lceil L\rceil$ copies can be matched into")
                .statement(
                    r"$(\lceil L\rceil - 1) \binom{k}{w'} < \binom{k}{w}$, so with $\lceil L\rceil - 1$ copies of the
                    $w'$-subsets some $w$-subset stays unmatched.",
                )
                .covers("text-hall-constant-tight")
                .uses("takeuchi/hall-constant"),
            check_tightness,
        ),
        Claim::new("takeuchi/lemma-9", "Matchings in regular bipartite graphs")
            .statement(
                r"A $(d_1, d_2)$-regular bipartite graph on $n_1 + n_2$ vertices has a matching that covers the first
                $n_1$ if and only if $n_1 \le n_2$.",
            )
            .covers("lemma-9")
            .parameters("for integer n1, n2 in [1, inf); for integer d1 in [1, n2]")
            .domain("Every such graph with 1 to 6 vertices on each side.")
            .obstacle(Obstacle::Structure)
            .size_limit("max(n1, n2)", 6)
            .check_at("n1 = 1..6; n2 = 1..6; d1 = 1..n2", check_regular_graphs),
        check_inclusion_graphs(
            Claim::new("takeuchi/corollary-1", "Each subset is matched to a superset of its own")
                .statement(
                    r"The inclusion graph of the $w$-subsets and the $w'$-subsets of a $k$-set is regular. If
                    $\binom{k}{w} \le \binom{k}{w'}$, it has a matching that covers the $w$-subsets.",
                )
                .covers("corollary-1")
                .uses("takeuchi/lemma-9"),
            check_corollary_1,
        ),
        check_inclusion_graphs(
            Claim::new("takeuchi/lemma-10", r"A matching into $\lceil L\rceil$ copies of the supersets")
                .statement(
                    r"The inclusion graph with $\lceil L\rceil$ copies of the $w'$-subsets has a matching that covers
                    the $w$-subsets.",
                )
                .covers("lemma-10")
                .uses("takeuchi/lemma-9 takeuchi/hall-constant"),
            check_lemma_10,
        ),
        check_products(
            Claim::new("takeuchi/lemma-8", "Sparse products are bounded by denser ones")
                .statement(
                    r"Let $f_i \ge 0$ and $f_i(0) \le \sum_m f_i(u_m)$. The sum of $\prod_i f_i(x_i)$ over the
                    $w$-sparse vectors is at most $\lceil L\rceil$ times that over the $w'$-sparse ones.",
                )
                .covers("lemma-8 eq-174 eq-175")
                .uses("takeuchi/lemma-10"),
            products::check_lemma_8,
        ),
        check_products(
            Claim::new("takeuchi/lemma-8/sharp", "Lemma 8 needs no ceiling")
                .statement(
                    r"(174) holds with $L$ in place of $\lceil L\rceil$, and is then an equality if
                    $f_i(0) = \sum_m f_i(u_m)$ for all $i$.",
                )
                .uses("takeuchi/hall-constant"),
            products::check_without_ceiling,
        ),
        Claim::new("takeuchi/eq-125", "The constant of Lemma 5 is a binomial coefficient")
            .statement(r"$H_w(j)$ of (125) is $\binom{k}{w}$.")
            .covers("eq-125")
            .uses("takeuchi/hall-constant")
            .parameters("for integer k in [1, inf); for integer w, j in [0, k]")
            .obstacle(Obstacle::ProverReach)
            .size_limit("k", 10_000)
            .check_at(
                "k = 1..12; w = 0..k; j = 0..k | k = 100, 1001; w = 0, 1, floor(k/3), floor(k/2), k - 1, k;
                j = 0, 1, floor(k/3), floor(k/2) + 1, k - floor(k/3), k - 1, k",
                |check, point| {
                    let [k, w, j] = point.get_all(["k", "w", "j"])?;
                    check
                        .equal("(125) = C(k, w)", mixture_constant(k, w, j)?, binomial(k, w))
                        .control("C(k − j, w)", binomial(k - j, w));
                    Ok(())
                },
            ),
        Claim::new("takeuchi/lemma-5", "One product bounds each sum $G$")
            .statement(
                r"Let $j$ of the $k$ noise samples have $h(\omega) \le 1$. The sum $G$ of (98) over the $(k - w)$-sparse
                vectors is at most $H_w(j)$ times the product of the other weights $h$, which is at least 1.",
            )
            .covers("lemma-5 eq-124 eq-167..169 eq-171 eq-172")
            .uses("takeuchi/lemma-8 takeuchi/eq-125")
            .parameters(format!("{CHANNEL}; for integer w in [0, k - 1]; for vector omega"))
            .domain(r"The noise is the first $k$ entries of $\omega$, with weights at, near and far from 1.")
            .obstacle(Obstacle::Structure)
            .size_limit("(M + 1)^k", 10_000)
            .check_at(mixture::CASES, mixture::check_lemma_5),
    ];
    Chapter::new("matching", claims)
        .definition("definition-2", "A matching that covers one side of a bipartite graph.")
        .definition("eq-123 eq-170 eq-173", "The samples of weight at most 1, and the sum and factors over the others.")
        .reading("lemma-5", "The last lines of its proof give $L$ the upper index $k$. We read $k - |I|$, as in (125).")
        .reading("lemma-9", "The degrees are positive, as in every graph to which the paper applies it.")
        .reading(
            "definition-2",
            r"It is stated for $w' \le \lceil k/2\rceil$ and then used for any bipartite graph, as we use it.",
        )
        .reading(
            "eq-175",
            "The index $i$ of its inner sum is unbound. We read one sum over the values of all the new positions.",
        )
}

/// k, w and w′, and ⌈L⌉.
fn read_sizes(point: &Point) -> Result<([u32; 3], usize)> {
    let sizes @ [k, w, w_prime] = point.get_all(["k", "w", "w'"])?;
    Ok((sizes, ceiling(hall_constant(k, w, w_prime)?).to_usize_wrapping()))
}

fn check_constant(check: &mut Check, point: &Point) -> Result<()> {
    let [k, w, w_prime]: [u32; 3] = point.get_all(["k", "w", "w'"])?;
    let product: Rational = (0..w_prime - w).map(|i| Rational::from((w_prime - i, k - w - i))).product();
    check
        .equal("(126) factor by factor = the library's value", product, hall_constant(k, w, w_prime)?)
        .control("one factor fewer", hall_constant(k, w + 1, w_prime)?);
    Ok(())
}

fn check_tightness(check: &mut Check, point: &Point) -> Result<()> {
    let ([k, w, w_prime], copies) = read_sizes(point)?;
    let (subsets, graph) = (binomial(k, w), Graph::inclusion(k, w, w_prime, copies - 1));
    let (matched, fewer) = (graph.matched(), subsets.clone() - 1u32);
    check.below("(⌈L⌉ − 1) C(k, w′) < C(k, w)", graph.sizes().1, &subsets).control("C(k, w) − 1", &fewer);
    check.below("matched with ⌈L⌉ − 1 copies < C(k, w)", matched, subsets).control("C(k, w) − 1", fewer);
    Ok(())
}

fn check_regular_graphs(check: &mut Check, point: &Point) -> Result<()> {
    let [left, right, degree] = point.get_all(["n1", "n2", "d1"])?;
    // A regular graph exists only if d₂ = d₁n₁/n₂ is an integer.
    if usize::is_multiple_of(degree * left, right) {
        let covered = Graph::all_regular(left, right, degree).map(|graph| graph.matched() == left).collect_vec();
        let (graphs, with_matching) = (covered.len(), covered.into_iter().filter(|&covered| covered).count());
        check
            .equal("graphs with a matching = graphs with n₁ ≤ n₂", with_matching, graphs * usize::from(left <= right))
            .control("n₁ < n₂", graphs * usize::from(left < right))
            .control("n₁ ≤ n₂ + 1", graphs * usize::from(left <= right + 1));
    }
    Ok(())
}

fn check_corollary_1(check: &mut Check, point: &Point) -> Result<()> {
    let ([k, w, w_prime], _) = read_sizes(point)?;
    let graph = Graph::inclusion(k, w, w_prime, 1);
    let ((left, right), (d1, d2), added) = (graph.sizes(), graph.degrees().unwrap_or_default(), w_prime - w);
    check.equal("d₁ = C(k − w, w′ − w)", d1, binomial(k - w, added)).control("k for k − w", binomial(k, added));
    check.equal("d₂ = C(w′, w′ − w)", d2, binomial(w_prime, added)).control("w for w′", binomial(w, added));
    if left <= right {
        check.equal("matched = C(k, w)", graph.matched(), binomial(k, w)).control("both sides covered", right);
    }
    Ok(())
}

fn check_lemma_10(check: &mut Check, point: &Point) -> Result<()> {
    let ([k, w, w_prime], copies) = read_sizes(point)?;
    let graph = Graph::inclusion(k, w, w_prime, copies);
    check
        .equal("matched = C(k, w)", graph.matched(), binomial(k, w))
        .control("as many as with one copy", Graph::inclusion(k, w, w_prime, 1).matched());
    let (d1, single) = (graph.degrees().unwrap_or_default().0, binomial(k - w, w_prime - w));
    check.equal("d₁ = ⌈L⌉ C(k − w, w′ − w)", d1, single.clone() * copies).control("one copy", single);
    Ok(())
}
