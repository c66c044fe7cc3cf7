//! Claims about Lemma 7, and about the steps of Appendices E and H.

use super::{Perturbation, compute_prior_overlap, refutations, steps};
use crate::claim::{Chapter, Claim, Obstacle, PointCheck, Severity, WitnessKind};
use crate::error::Result;
use crate::expression::{Formula, Library};
use crate::numerics::Real;
use crate::takeuchi::cases::CHANNEL;
use crate::takeuchi::divergence::{LimitSnr, SIZES};

/// The strength of the extra measurement.
pub(in crate::takeuchi) const ALPHA: &str = "for alpha in (0, 1/(2*u_max^2))";
const ENUMERATED_SIZES: &str = "(N, k) = (2, 1), (3, 2), (6, 3), (12, 1), (12, 4), (14, 13)";
const OUTPUTS: &str = "nothing, exceedances, support, codeword";

fn define_formulas(library: &mut Library) -> Result<()> {
    library.define("prior_overlap", ["k in (0, ∞)", "n in (1, ∞)"], |[k, n]| {
        Ok(compute_prior_overlap(&k, &(n - 1.0)))
    })?;
    library.define("overlap_penalty", ["alpha in (0, ∞)", "u_max in (0, ∞)"], |[alpha, u_max]| {
        Ok(Perturbation::from_scalars(alpha, u_max.square(), Formula::of(0.0), Formula::of(0.0)).penalty())
    })
}

/// A claim whose `check` integrates over a finite channel. Its trapezoid rule is accurate to 5 digits for N = 2.
fn check_finite_channels(claim: Claim, check: PointCheck) -> Claim {
    claim
        .parameters(format!("{CHANNEL}; for output in {{{OUTPUTS}}}; {ALPHA}"))
        .domain(
            r"Channels whose output shows nothing, exceedances in noise of level $\sigma^2$, the support or the
            codeword.",
        )
        .obstacle(Obstacle::Probability)
        .size_limit("N", 2)
        .limit_snr(0.5, 4.0)
        .size_limit("1/(alpha*u_max^2)", 100)
        .check_at(
            format!(
                "(N, k, alphabet, sigma2) = (2, 1, {{1, -1}}, 0.3), (2, 1, {{1, 2}}, 2); output = {OUTPUTS};
                alpha = 1/(16*u_max^2), 7/(16*u_max^2)
                | (N, k, alphabet, sigma2, output, alpha) = (3, 1, {{1}}, 0.5, exceedances, 1/4),
                    (3, 2, {{1, -2}}, 1, support, 7/64)"
            ),
            check,
        )
        .full_cases(format!(
            "(N, k, alphabet, sigma2, alpha) = (3, 2, {{1, -2}}, 1, 1/16), (4, 1, {{1}}, 0.5, 1/4); output = {OUTPUTS}"
        ))
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        Claim::new("takeuchi/eq-159", "The posterior mean is a sufficient statistic")
            .statement(
                r"Add to any channel the measurement $y_{N+1} = \sqrt{\alpha/k}\, a^T x + \omega$, where the vector
                $a$ and $\omega$ are standard normal. The posterior mean $\hat x = \mathrm{E}[x \mid y]$ can stand for
                $y$: $I(x; \hat x) = I(x; y)$, and $I(x; y, y_{N+1} \mid a) = I(x; \hat x) + I(x; y_{N+1} \mid \hat x,
                a)$.",
            )
            .covers("eq-159 eq-160")
            .domain(r"The channel whose output shows the support of the nearest codeword.")
            .refuted(Severity::Slight, WitnessKind::Point)
            .true_when(
                r"Both hold on the Gaussian channel (1). On any channel the chain rule holds with $y$ for $\hat x$,
                which is all that (164) needs.",
            )
            .counterexample(
                r"Let $N = @N$, $k = @k$ and $U = @alphabet$, and let $y$ show the support of $x$ but not its signs.
                Then $\hat x = 0$, so $I(x; \hat x) = @left$, but $I(x; y) = @right$.",
            )
            .witness_reading(
                "The channel is a general one, as Lemma 3 allows. That of the counterexample is not Gaussian.",
            )
            .parameters(format!("{SIZES}; for alphabet; for output in {{nothing, support, codeword}}; {ALPHA}"))
            .size_limit("N", 2)
            .size_limit("M", 4)
            .size_limit("1/(alpha*u_max^2)", 100)
            .check_at(
                "(N, k) = (2, 1), (4, 2); alphabet = {1, -1}; output = support; alpha = 1/4",
                refutations::check_sufficiency,
            )
            .check_at(
                "N = 2; k = 1; alphabet = {1, -1}; output = support; alpha = 1/4",
                refutations::check_printed_chain_rule,
            ),
        check_finite_channels(
            Claim::new("takeuchi/eq-159/repaired", "The chain rule, and sufficiency on the Gaussian channel")
                .statement(
                    r"On any channel, $I(x; y, y_{N+1} \mid a) = I(x; y) + I(x; y_{N+1} \mid y, a)$. On the Gaussian
                    channel the posterior mean $\hat x$ determines the posterior, so there it can stand for $y$ as
                    printed.",
                )
                .repairs("takeuchi/eq-159"),
            steps::check_chain_rule,
        )
        .check(steps::check_gaussian_sufficiency),
        check_finite_channels(
            Claim::new("takeuchi/eq-161", "The square error bounds the information that one measurement adds")
                .statement(
                    r"On any channel, $I(x; y_{N+1}|\hat x, a)$ and $I(x; y_{N+1}|y, a)$ are at most $\frac12 \ln(1 +
                \alpha \mathrm{E}\lVert x - \hat x\rVert^2/k)$ for every estimator, and $I(x; y, y_{N+1}|a)$
                splits as in (163) for every density $q$.",
                )
                .covers("eq-161..164"),
            steps::check_ceiling,
        ),
        check_finite_channels(
            Claim::new("takeuchi/eq-179", "Averaging over the extra measurement")
                .statement(
                    r"On any channel, $I(x; y_{N+1}|y, a) = \alpha \mathrm{E}\lVert x\rVert^2/(2k) + \mathrm{E} \ln p(y)
                - \mathrm{E} \ln \chi$. The last mean is at most $\mathrm{E} \ln \bar\chi$, and $\bar\chi$ splits
                by the overlap of supports and obeys (194).",
                )
                .covers("eq-177..179 eq-181 eq-182 eq-194")
                .uses("takeuchi/eq-190 takeuchi/eq-190/bounds"),
            steps::check_averaging,
        ),
        check_finite_channels(
            Claim::new("takeuchi/eq-196", "The information that one measurement adds, from below")
                .statement(
                    r"On any channel, $I(x; y_{N+1}|y, a)$ is at least $\frac12 \ln(1 - u_{\max}^4\alpha^2) + \alpha
                \mathrm{E}\lVert x\rVert^2/(2k) - \mathrm{E} \ln(1 + f(\alpha) \Delta p/p)$, and $f(\alpha) \ge
                0$.",
                )
                .covers("eq-196")
                .uses("takeuchi/eq-179")
                .step("f(α) ≥ 0", "overlap_penalty(alpha, u_max) >= 0"),
            steps::check_before_jensen,
        ),
        Claim::new("takeuchi/eq-197", "The posterior overlap equals the prior overlap")
            .statement(
                r"$\mathrm{E}[\Delta p(y)/p(y)] = \int \Delta p(y)\, dy$. Here $p(y)$ is the mean of $p(y|x')$ over
                all signals $x'$, and $\Delta p(y)$ is the part of that mean in which the support of $x'$ meets the
                true one.",
            )
            .covers("eq-197")
            .domain(r"The Gaussian channel with $k = 1$ and $U = \lbrace 1\rbrace$.")
            .refuted(Severity::Major, WitnessKind::Point)
            .true_when(
                r"The inequality in (197) is Jensen's, and is true. The equality holds if $y$ is independent of $x$.",
            )
            .counterexample(
                r"On the Gaussian channel with $k = 1$ and $U = \{1\}$, the left side is $1 - \mathrm{mmse}$ and the
                right side is $1/N$. For $N = @N$ and $\sigma^2 = @sigma2$, a threshold estimator shows that the left
                side is at least $@left$, but the right side is $@right$.",
            )
            .consequence(
                "This is the step at which the proof of Lemma 7 fails. It replaces the overlap of supports under the
                posterior by that under the prior, which does not depend on the channel.",
            )
            .witness_reading(
                r"$\Delta p$ depends on the true support, as (195) defines it, and the mean is over $x$ and $y$
                together.",
            )
            .parameters("for integer N in [2, inf); for sigma2 in (0, inf)")
            .size_limit("ln(N)", 30)
            .size_limit("ln(N)/sigma2", 1000)
            .size_limit("sigma2", 1000)
            .check_at("(N, sigma2) = (100, 1), (4, 0.1), (2^40, 0.4)", refutations::check_overlap_integral),
        Claim::new("takeuchi/eq-198", "The probability that two independent supports meet")
            .statement(
                r"It is the sum of $\binom{k}{w}\binom{N - k}{w}/\binom{N}{k}$ over $w < k$, and at most $(1 +
                1/(N/k - 1))^k - 1$.",
            )
            .covers("eq-198")
            .domain(r"The supports are enumerated up to $N = 14$.")
            .parameters(SIZES)
            .obstacle(Obstacle::Structure)
            .size_limit("N", 1_000_000)
            .size_limit("k", 100)
            .step(
                "(198)",
                "sum(w, 0, k - 1, binomial(k, w)*binomial(N - k, w))/binomial(N, k) <= prior_overlap(k, N/k)",
            )
            .at_cases(format!("{ENUMERATED_SIZES}, (1000, 1), (1000, 30), (1000000, 100)"))
            .control("1% smaller", "0.99*prior_overlap(k, N/k)")
            .check_at(ENUMERATED_SIZES, steps::check_prior_overlap),
        Claim::new("takeuchi/lemma-7", "One more measurement always adds nearly its full information")
            .statement(
                r"Add to any channel the measurement $y_{N+1} = \sqrt{\alpha/k}\, a^T x + \omega$, where the vector
                $a$ and $\omega$ are standard normal. For $0 < \alpha < 1/(2u_{\max}^2)$, the information that it adds
                is $I(x; y_{N+1} \mid y, a) \ge \frac12 \ln(1 - u_{\max}^4\alpha^2) + \frac{\alpha}{2k}
                \mathrm{E}\lVert x\rVert^2 - \ln(1 + f(\alpha) \pi_0)$. Here $f(\alpha) = \sqrt{(1 - u_{\max}^4
                \alpha^2)/(1 - 2u_{\max}^2 \alpha)} - 1$ and $\pi_0 = (1 + 1/(N/k - 1))^k - 1$.",
            )
            .covers("lemma-7 eq-165 eq-199")
            .uses("takeuchi/eq-196 takeuchi/eq-197 takeuchi/eq-198")
            .domain(r"The Gaussian channel, on both sides of $\sigma^2 = u_{\max}^2/2$.")
            .refuted(Severity::Major, WitnessKind::Point)
            .true_when(
                r"It holds where a draw from the posterior meets the true support no more often than (198) allows,
                as when $y$ is independent of $x$.",
            )
            .counterexample(
                r"Take the Gaussian channel with $N = @N$, $k = @k$, $U = @alphabet$ and $\sigma^2 = @sigma2$, and
                $\alpha = @alpha$. By (162), the error of a threshold estimator limits the information to at most
                $@left$, but the lower bound is $@right$.",
            )
            .consequence(
                "The printed proofs of Lemma 3 and Theorem 2 fail here, on the Gaussian channel too. The repair does
                not rescue them, since it leaves open how much $y$ says about the support.",
            )
            .parameters(format!("{CHANNEL}; {ALPHA}"))
            .limit_snr(0.001, 10_000.0)
            .check_at(
                "(N, k, alphabet, sigma2) = (100, 1, {1}, 1), (2^20, 16, {1}, 0.25), (2^40, 1000, {1, -2}, 1.5),
                    (100, 1, {1}, 2);
                alpha = 0.05",
                refutations::check_lemma_7,
            ),
        check_finite_channels(
            Claim::new("takeuchi/lemma-7/repaired", "Lemma 7 with the overlap under the posterior")
                .statement(
                    r"On any channel and for $0 < \alpha < 1/(2u_{\max}^2)$, $I(x; y_{N+1} \mid y, a) \ge \frac12
                    \ln(1 - u_{\max}^4\alpha^2) + \frac{\alpha}{2k} \mathrm{E}\lVert x\rVert^2 - \ln(1 + f(\alpha)
                    \pi)$. Here $f(\alpha) = \sqrt{(1 - u_{\max}^4 \alpha^2)/(1 - 2u_{\max}^2 \alpha)} - 1$, and $\pi$
                    is the probability that the support of a draw from the posterior meets the true one.",
                )
                .repairs("takeuchi/lemma-7")
                .uses("takeuchi/eq-196"),
            steps::check_posterior_overlap,
        ),
    ];
    Chapter::new("perturbation", claims)
        .formulas(define_formulas)
        .definition("eq-158", "The extra measurement.")
        .definition(
            "eq-180 eq-183..186 eq-195",
            r"The sum $\chi$, the parts of its average $\bar\chi$, and the density $\Delta p$.",
        )
        .reading("eq-183", "The vector $u_0$ is read as $u_m$.")
        .reading("eq-199", "Its braces are read as those of (165).")
}
