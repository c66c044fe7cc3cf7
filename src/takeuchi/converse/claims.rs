//! Claims about Theorem 2, and about our proof of it.

use super::{compute_gain_power_law, limits, steps};
use crate::claim::{Chapter, Claim, Obstacle};
use crate::error::Result;
use crate::expression::Library;
use crate::takeuchi::cases::CHANNEL;
use crate::takeuchi::divergence::{CONSTANT_C1, Exponents, HIGH_NOISE, LimitSnr, SIZES, TYPICAL_GAMMA_LIMIT};

fn define_formulas(library: &mut Library) -> Result<()> {
    library.define(
        "gain_power_law",
        ["u_max in (0, ∞)", "sigma2 in (0, ∞)", "L in (0, ∞)"],
        |[u_max, sigma2, log_ratio]| {
            Ok(compute_gain_power_law(&Exponents { u_min: u_max.clone(), u_max, sigma2 }, &log_ratio))
        },
    )
}

/// Adds the steps that the power law above the gain tends to 0, one for each branch of κ*.
pub(in crate::takeuchi) fn add_gain_limit(claim: Claim) -> Claim {
    const LIMIT: &str = "for u_max in (0, inf); limit(L, inf, gain_power_law(u_max, u_max^2/(2*t), L)) = 0";
    claim
        .step(r"the bound on the gain $\to 0$ for $t \le 1/3$", format!("for t in (0, 1/3]; {LIMIT}"))
        .step(r"the bound on the gain $\to 0$ for $t \ge 1/3$", format!("for t in [1/3, 1); {LIMIT}"))
}

/// A claim that the gain vanishes for the γ that `gamma_clauses` declare.
fn check_vanishing_gain(claim: Claim, gamma_clauses: &str, cases: &str) -> Claim {
    add_gain_limit(claim)
        .parameters(format!("{HIGH_NOISE}; {gamma_clauses}"))
        .obstacle(Obstacle::Probability)
        .size_limit("M", 100)
        .size_limit("1/t", 100)
        .size_limit("gamma", 0.95)
        .check_at(cases, limits::check_gain_bounds)
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        check_vanishing_gain(
            Claim::new("takeuchi/theorem-2", "Above the threshold no estimator beats the estimate 0")
                .statement(
                    r"If $\sigma^2 > u_{\max}^2/2$, every estimator $\hat x$ has $\liminf (\mathrm{E}\lVert x - \hat
                    x\rVert^2 - \mathrm{E}\lVert x\rVert^2)/k \ge 0$ as $N, k \to \infty$ with
                    $\ln k/\ln N \to \gamma$, for $\gamma < \min(\frac{C_0}{C_0 + \sigma^2/(u_{\max} u_{\min})},
                    \frac{C_1}{C_1 + 3}, \frac12)$. With $t = u_{\max}^2/(2\sigma^2)$, the constants are
                    $C_0 = (1 - t)/(2t)$ and $C_1 = (1 - t)^2/(4t) + (u_{\max} - u_{\min}/2)^2/(2\sigma^2)$.",
                )
                .covers("theorem-2 eq-2 eq-3")
                .uses("takeuchi/lemma-2 takeuchi/lemma-3 takeuchi/eq-32 takeuchi/eq-33")
                .domain(r"$N$ from $2^{100}$ to $2^{10000}$, with $N/k$ not whole."),
            &format!("{CONSTANT_C1}; for gamma in [0, min({TYPICAL_GAMMA_LIMIT}, C1/(C1 + 3), 1/2))"),
            "(alphabet, sigma2, gamma) = ({1}, 0.6, 0.99*13/193), ({1, -1}, 16, 0.99*31/63),
                ({1, 2}, 3, 0.99*5/41), ({-3, 0.3, 0.4}, 9, 0.99/21)",
        ),
        check_vanishing_gain(
            Claim::new("takeuchi/theorem-2/repaired", r"Theorem 2 for every $\gamma < 1$, with its rate")
                .statement(
                    r"Let $t = u_{\max}^2/(2\sigma^2) < 1$, $\rho = \min(1, (1 - t)/(2t))$ and
                    $\kappa^\ast = \rho - \rho(1 + \rho)t > 0$. For all $N > k$, every estimator has
                    $(\mathrm{E}\lVert x - \hat x\rVert^2 - \mathrm{E}\lVert x\rVert^2)/k \ge -2e(1 + \rho)u_{\max}^2
                    (N/k)^{-\kappa^\ast}$. So Theorem 2 holds for every $\gamma < 1$.",
                )
                .repairs("takeuchi/theorem-2")
                .uses("takeuchi/theorem-2/chain")
                .domain(r"$N$ from $2^{100}$ to $2^{10000}$, with $N/k$ not whole."),
            "for gamma in [0, 1)",
            "(alphabet, sigma2, gamma) = ({1}, 0.58, 0), ({1}, 0.6, 0.5), ({1, -1}, 1, 0.9), ({1, 2}, 6, 0.75),
                ({-3, 0.3, 0.4}, 50, 0.95)",
        ),
        Claim::new("takeuchi/theorem-2/partition", "Revealing a partition leaves $k$ problems with one non-zero entry")
            .statement(
                r"A uniform position in each of $k$ blocks, of a uniformly random partition into lengths $\lfloor
                N/k\rfloor$ and $\lceil N/k\rceil$, is a uniform support. So the gain $(\mathrm{E}\lVert x\rVert^2
                - \mathrm{mmse})/k$ is at most the mean of the blocks' gains $G$.",
            )
            .uses("takeuchi/theorem-2/block")
            .domain(r"The exact posterior of simulated observations, and every ordering up to $N = 7$.")
            .parameters(CHANNEL)
            .obstacle(Obstacle::Probability)
            .size_limit("N", 30)
            .size_limit("k", 4)
            .limit_snr(0.1, 8.0)
            .check_at(
                "(N, k, alphabet, sigma2) = (3, 2, {1}, 2), (7, 2, {1, -1}, 0.6), (11, 3, {1, 2}, 3),
                    (30, 4, {1, -2}, 0.5)",
                steps::check_block_gains,
            )
            .check_at("(N, k) = (2, 1), (3, 2), (4, 2), (5, 2), (5, 3), (6, 4), (7, 3)", steps::check_partition),
        Claim::new("takeuchi/lemma-3/repaired", "The divergence from noise bounds the gain")
            .statement(
                r"On the Gaussian channel with noise variance $1/\beta$, let $D(\beta)$ be the divergence of the law
                of $y$ from that of the noise. Then every estimator has $\mathrm{E}\lVert x - \hat x\rVert^2 \ge
                \mathrm{E}\lVert x\rVert^2 - 2D(\beta + \Delta)/\Delta$ for every $\Delta > 0$.",
            )
            .repairs("takeuchi/lemma-3")
            .uses("takeuchi/theorem-2/block")
            .domain(
                r"$G = \mathrm{E}\lVert x\rVert^2 - \mathrm{mmse}$ comes from quadrature for $k = 1$, and from the
                exact posterior of simulated observations.",
            )
            .parameters(format!("{CHANNEL}; for Delta in (0, inf)"))
            .obstacle(Obstacle::Probability)
            .size_limit("N", 20)
            .size_limit("k", 3)
            .limit_snr(0.1, 8.0)
            .size_limit("Delta*u_max^2", 8)
            .size_limit("1/(Delta*u_max^2)", 10)
            .check_at(
                "(N, k, alphabet, sigma2) = (3, 1, {1}, 4), (2^20, 1, {1, -2}, 3); Delta = 0.125, 2",
                steps::check_gain_integral,
            )
            .check_at(
                "(N, k, alphabet, sigma2, Delta) = (5, 3, {1}, 8, 3), (20, 3, {1, -2}, 6, 1)",
                steps::check_sampled_gain,
            ),
        Claim::new("takeuchi/theorem-2/chain", "From the blocks' gains to a power of $N/k$")
            .statement(
                r"At $\Delta = 2/(\rho(1 + \rho)u_{\max}^2)$, the mean gain of the blocks is bounded in turn through
                their divergences $D_1$, through $B(\bar n) = \mathrm{E} \ln(1 + (A - 1)/\bar n)$ at their
                harmonic mean length, and through a moment of $A$, by $2e(1 + \rho)u_{\max}^2
                (N/k)^{-\kappa^\ast}$.",
            )
            .uses("takeuchi/theorem-2/partition takeuchi/lemma-3/repaired takeuchi/divergence/ceiling")
            .parameters(format!("{SIZES}; {HIGH_NOISE}"))
            .obstacle(Obstacle::Integral)
            .size_limit("N", 10_000)
            .limit_snr(0.1, 20.0)
            .size_limit("t", 0.9)
            .check_at(
                "(N, k) = (3, 2), (17, 3), (2^40, 1000), (2^200, 3^60);
                (alphabet, sigma2) = ({1}, 0.6), ({1}, 4), ({1, -2}, 3)",
                steps::check_chain,
            ),
        Claim::new("takeuchi/theorem-2/block", "The exact gain and divergence for $k = 1$")
            .statement(
                r"The gain $G = \mathrm{E}\lVert x\rVert^2 - \mathrm{mmse}$ and the divergence $D_1$ of $y$ from
                pure noise are double integrals over one observation and one Laplace variable.",
            )
            .domain(r"The exact posterior of simulated observations.")
            .parameters(format!("{CHANNEL}; assume k = 1"))
            .obstacle(Obstacle::Probability)
            .size_limit("N", 40)
            .limit_snr(0.1, 16.0)
            .check_at(
                "k = 1; (N, alphabet, sigma2) = (2, {1}, 4), (5, {1, -2}, 3), (12, {1, 2}, 0.7), (40, {1, -1}, 1),
                    (5, {1}, 0.15)",
                steps::check_quadrature,
            ),
        Claim::new("takeuchi/theorem-2/floor", "The gain of a threshold estimator")
            .statement(
                r"Let an entry $u$ pass a level with probability $P_u$, and a zero with $P_0$. With means over $U$,
                the best constant on the passing coordinates gains $(\mathrm{E} uP_u)^2/(\mathrm{E} P_u + (N/k -
                1)P_0)$.",
            )
            .domain(r"The level $\min(2u_{\max}, u_{\max}/2 + \sigma^2/u_{\max})$, on the side of the largest point.")
            .parameters(CHANNEL)
            .obstacle(Obstacle::Probability)
            .size_limit("N", 30)
            .size_limit("k", 4)
            .limit_snr(0.2, 16.0)
            .check_at(
                "(N, k, alphabet, sigma2) = (3, 2, {1}, 2), (20, 3, {1, -2}, 1), (30, 4, {1, 2}, 2.4)",
                steps::check_threshold_estimator,
            ),
        Claim::new("takeuchi/theorem-2/threshold", "The threshold of Theorem 2 cannot be lowered")
            .statement(r"(2) is false for every $\gamma < 1$: a threshold estimator keeps a positive gain over 0.")
            .covers("text-converse-needs-threshold")
            .uses("takeuchi/theorem-2/floor")
            .parameters("for alphabet; for sigma2 in (0, u_max^2/2]")
            .obstacle(Obstacle::Alphabet)
            .size_limit("M", 10)
            .check_at(
                "(alphabet, sigma2) = ({1}, 0.45), ({1}, 0.5), ({1, 2}, 1.7), ({-3, 0.3, 0.4}, 4.5)",
                limits::check_low_noise,
            ),
        Claim::new("takeuchi/least-error", "The limit of the least square error")
            .statement(
                r"The gains of the best and of the separable estimator tend to the mean over $U$ of $u^2$ where $u^2
                > 2\sigma^2$, and of $u^2/2$ where $u^2 = 2\sigma^2$. So for constant $|u|$ the error tends to 0
                if and only if $\sigma^2 < u^2/2$, it tends to $u^2$ for $\sigma^2 > u^2/2$, and the separable
                estimator is asymptotically optimal.",
            )
            .covers("text-sharp-threshold text-separable-optimal")
            .parameters("for alphabet; for sigma2 in (0, inf); for gamma in [0, 1)")
            .obstacle(Obstacle::Integral)
            .size_limit("M", 2)
            .size_limit("u_max^2/sigma2", 4)
            .size_limit("sigma2/u_max^2", 4)
            .size_limit("gamma", 0.9)
            .check_at(
                "(alphabet, sigma2, gamma) = ({1}, 0.47, 0), ({1}, 0.53, 0), ({2, -2}, 1.8, 0.5), ({2, -2}, 2, 0),
                    ({2, -2}, 2.2, 0.5), ({1, 2}, 1.85, 0.25)",
                limits::check_least_error,
            ),
        Claim::new("takeuchi/theorem-2/range", r"The printed range of $\gamma$")
            .statement(
                r"The limit (3) is positive. It is the limit (25) of Lemma 2, since its term 1/2 is never the least.",
            )
            .covers("text-positive-gamma-range")
            .parameters(format!("{HIGH_NOISE}; let C0 = sigma2/u_max^2*(1 - t)"))
            .parameters(CONSTANT_C1)
            .asserts(format!("C0/(C0 + sigma2/(u_max*u_min)) = {TYPICAL_GAMMA_LIMIT}"))
            .asserts("0 < C0/(C0 + sigma2/(u_max*u_min)) = typical_gamma_limit(u_min, u_max, sigma2) < 1/2")
            .asserts("0 < C1/(C1 + 3) = atypical_gamma_limit(u_min, u_max, sigma2)"),
    ];
    Chapter::new("converse", claims)
        .formulas(define_formulas)
        .definition("eq-4 eq-5", "The constants $C_0$ and $C_1$ of the range (3).")
}
