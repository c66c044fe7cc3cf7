//! Claims about Lemma 2, its sharp form, and the remarks that follow it.

mod lemma;
mod power_laws;
mod remarks;
mod sandwich;

use super::{CONSTANT_C1, Exponents, HIGH_NOISE, LimitSnr, SIZES, TYPICAL_GAMMA_LIMIT};
use crate::claim::{Chapter, Claim, Obstacle, Severity, WitnessKind};
use crate::error::Result;
use crate::expression::{Formula, Library};
use crate::takeuchi::cases::CHANNEL;

/// Channels that are short enough to simulate.
const SHORT_CHANNELS: &str = "(N, k, alphabet, sigma2) = (100, 1, {1}, 0.15), (40, 2, {1}, 0.6), (50, 3, {1, -2}, 1.5),
    (9, 4, {-3, 0.3, 0.4}, 0.5)";
/// Channels that meet the hypothesis of the floor.
const LONG_CHANNELS: &str = "(N, k, alphabet, sigma2) = (2^200, 1, {1}, 0.6), (2^200, 3, {1, -2}, 4),
    (2^40, 1000, {-3, 0.3, 0.4}, 13.5), (2^200, 1, {1}, 4), (2^200, 7, {1, -1}, 16)";
const FLOOR_EXPONENT: &str =
    "for M in [1, inf); limit(L, inf, ln(divergence_floor(t, M, L))/L) = -critical_exponent(t)";

fn define_formulas(library: &mut Library) -> Result<()> {
    type Constant = fn(&Exponents<Formula>) -> Formula;
    let constants: [(&str, Constant); 6] = [
        ("constant_c0", Exponents::c0),
        ("constant_c11", Exponents::c11),
        ("constant_c12", Exponents::c12),
        ("typical_gamma_limit", Exponents::typical_gamma_limit),
        ("atypical_gamma_limit", Exponents::atypical_gamma_limit),
        ("lemma_2_gamma_limit", Exponents::lemma_2_gamma_limit),
    ];
    for (name, compute) in constants {
        let parameters = ["u_min in (0, ∞)", "u_max in (0, ∞)", "sigma2 in (0, ∞)"];
        library.define(name, parameters, |[u_min, u_max, sigma2]| Ok(compute(&Exponents { u_min, u_max, sigma2 })))?;
    }
    let [t, size, log_ratio] = ["t in (0, ∞)", "M in [1, ∞)", "L in (0, ∞)"];
    library.define("critical_exponent", [t], |[t]| Ok(Exponents::from_strength(&t).compute_tilted_exponent()))?;
    library.define("divergence_ceiling", [t, log_ratio], |[t, log_ratio]| {
        Ok(power_laws::compute_ceiling(&Exponents::from_strength(&t), &log_ratio))
    })?;
    library.define("divergence_floor", [t, size, log_ratio], |[t, size, log_ratio]| {
        Ok(power_laws::compute_floor(&Exponents::from_strength(&t), &size, &log_ratio))
    })
}

/// The middle range is cut at σ² = 1 and 3/2, so that each piece has one irrational end at most, and one branch of κ*.
fn declare_crossings() -> Claim {
    let claim = Claim::new("takeuchi/divergence/crossings", "Where (25) claims too much, and where too little")
        .statement(
            r"For $|u| = 1$, the limit (25) is above $\gamma^\ast$ for $\sigma^2 < (2 + \sqrt{2})/4$ and for
            $\sigma^2 > (7 + \sqrt{23})/2$. It is below $\gamma^\ast$ between these two ranges.",
        )
        .parameters("for sigma2 in (1/2, inf)")
        .check(remarks::check_crossings);
    let ranges = [
        ("(1/2, (2 + sqrt(2))/4)", '>', "(1 - t)^2/(4*t)"),
        ("((2 + sqrt(2))/4, 1]", '<', "(1 - t)^2/(4*t)"),
        ("[1, 3/2]", '<', "(1 - t)^2/(4*t)"),
        ("[3/2, (7 + sqrt(23))/2)", '<', "1 - 2*t"),
        ("((7 + sqrt(23))/2, inf)", '>', "1 - 2*t"),
    ];
    ranges.into_iter().fold(claim, |claim, (range, relation, critical)| {
        claim.asserts(format!(
            "for sigma2 in {range}; let t = 1/(2*sigma2); let K = {critical}; \
             lemma_2_gamma_limit(1, 1, sigma2) {relation} K/(K + 1)"
        ))
    })
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        Claim::new("takeuchi/lemma-2", "The observation is indistinguishable from Gaussian noise")
            .statement(
                r"Let $p$ be the density of $y$, and $q$ the centred white Gaussian density of the same power. If
                $t = u_{\max}^2/(2\sigma^2) < 1$, then $D(p \Vert q) \to 0$ as $N, k \to \infty$ with
                $\ln k/\ln N \to \gamma$, for $\gamma < \min(\frac{C_0}{C_0 + \sigma^2/(u_{\max} u_{\min})},
                \frac{C_{1,1} + C_{1,2}}{C_{1,1} + C_{1,2} + 3})$. No test can then tell $p$ from $q$. Here
                $C_0 = (1 - t)/(2t)$, $C_{1,1} = (1 - t)^2/(4t)$ and
                $C_{1,2} = (u_{\max} - u_{\min}/2)^2/(2\sigma^2)$.",
            )
            .covers("lemma-2 eq-25 text-indistinguishable")
            .uses("takeuchi/overlap/bound takeuchi/typical-noise/range takeuchi/atypical-noise/terms takeuchi/eq-143")
            .domain(
                r"$k = n^\kappa \ln n$, where $n = N/k$ and $\kappa = \gamma/(1 - \gamma)$. The limits are those of
                the power laws of takeuchi/divergence/floor and takeuchi/divergence/ceiling.",
            )
            .refuted(Severity::Major, WitnessKind::Sequence)
            .true_when(
                r"It holds for $\gamma$ below the sharp limit $\gamma^\ast$ of the repair. For $|u| = 1$ that covers
                all of (25) exactly when $\sigma^2$ lies between $(2 + \sqrt{2})/4 = 0.853553$ and $(7 +
                \sqrt{23})/2 = 5.897916$.",
            )
            .counterexample(
                r"For $U = @alphabet$ and $\sigma^2 = @sigma2$ the lemma allows $\gamma = @gamma$. But along
                $k = (N/k)^{\gamma/(1 - \gamma)} \ln(N/k)$, the number of large coordinates of $y$ tells $p$ from $q$,
                and $D(p \Vert q) \to @left$.",
            )
            .consequence(
                r"The printed proof of Theorem 2 needs $D(p \Vert q) \to 0$, so no repair of Appendix D can give its
                whole range of $\gamma$. The theorem holds for every $\gamma < 1$, by a proof that needs only the
                divergence per non-zero entry to vanish.",
            )
            .parameters(format!("{HIGH_NOISE}; {CONSTANT_C1}"))
            .parameters(format!("for gamma in [0, min({TYPICAL_GAMMA_LIMIT}, C1/(C1 + 3)))"))
            .check_at(
                "(alphabet, sigma2, gamma) = ({1}, 0.6, 0.05), ({1}, 16, 0.49), ({1, -2}, 2.2, 0.03)",
                lemma::check_as_printed,
            )
            .check(lemma::tabulate_terms),
        Claim::new("takeuchi/lemma-2/repaired", r"The sharp boundary for $D(p \Vert q) \to 0$")
            .statement(
                r"Let $t = u_{\max}^2/(2\sigma^2) < 1$, and let $\kappa^\ast$ be $1 - 2t$ for $t \le 1/3$ and
                $(1 - t)^2/(4t)$ otherwise. Then $D(p \Vert q) = k (N/k)^{-\kappa^\ast + o(1)}$. So $D(p \Vert q)$
                tends to 0 for $\gamma < \gamma^\ast = \kappa^\ast/(1 + \kappa^\ast)$, and to $\infty$ for
                $\gamma > \gamma^\ast$.",
            )
            .repairs("takeuchi/lemma-2")
            .uses("takeuchi/divergence/ceiling takeuchi/divergence/floor")
            .domain(
                r"$\gamma$ at 3/4 and 5/4 of $\gamma^\ast$, along the sequences of takeuchi/lemma-2.",
            )
            .parameters(format!("{HIGH_NOISE}; for gamma in [0, 1)"))
            .obstacle(Obstacle::Probability)
            .step(
                "the exponent of the ceiling",
                "for t in (0, 1); limit(L, inf, ln(divergence_ceiling(t, L))/L) = -critical_exponent(t)",
            )
            .step(r"the exponent of the floor for $t \le 1/3$", format!("for t in (0, 1/3]; {FLOOR_EXPONENT}"))
            .step(r"the exponent of the floor for $t \ge 1/3$", format!("for t in [1/3, 1); {FLOOR_EXPONENT}"))
            .check_at(
                "alphabet = {1}; sigma2 = 0.6; gamma = 3/484, 5/484 | alphabet = {1, -2}; sigma2 = 4; gamma = 3/36, 5/36
                | alphabet = {-3, 0.3, 0.4}; sigma2 = 13.5; gamma = 3/16, 5/16
                | alphabet = {1, -1}; sigma2 = 16; gamma = 45/124, 75/124",
                lemma::check_sharp_boundary,
            ),
        Claim::new("takeuchi/divergence/bounds", r"Two bounds on $D(p \Vert q)$ at finite $N$")
            .statement(
                r"$N \mathrm{kl}(P \Vert Q) \le N D(p_1 \Vert q_1) \le D(p \Vert q) \le D(p \Vert p_0) \le \sum D_1
                \le \sum B \le k B(\bar n)$. Here $P$ and $Q$ belong to one event of one coordinate, and the sums
                run over $k$ blocks, whose lengths have the harmonic mean $\bar n$.",
            )
            .domain(
                r"The likelihood ratio is simulated.",
            )
            .parameters(CHANNEL)
            .obstacle(Obstacle::Probability)
            .size_limit("N", 100)
            .size_limit("k", 4)
            .size_limit("k/N", 0.5)
            .limit_snr(1.0, 32.0)
            .check_at(SHORT_CHANNELS, sandwich::check_bounds),
        Claim::new("takeuchi/divergence/enclosure", "The certified values of the upper bound and of the information")
            .statement(
                r"The enclosures of $B(n) = \mathrm{E} \ln(1 + (A - 1)/n)$ and of $I(x_n; y_n)$ agree with a second
                rule of quadrature. For one point, the series for $B(n)$ agrees with the certified quadrature.",
            )
            .parameters(CHANNEL)
            .obstacle(Obstacle::Integral)
            .size_limit("N", 100)
            .limit_snr(4.0, 32.0)
            .check_at(
                format!(
                    "{SHORT_CHANNELS}, (2^200, 1024, {{1}}, 0.6), (2^100, 3, {{1, -1}}, 16),
                    (1001, 1000, {{1, 2}}, 0.001)"
                ),
                sandwich::check_block_enclosure,
            )
            .check_at(SHORT_CHANNELS, sandwich::check_information_enclosure)
            .check_at("(N, sigma2) = (3, 100), (2^16, 0.25), (2^10000, 0.6), (2^10000, 100), (2, 1e-10)", sandwich::check_series),
        Claim::new("takeuchi/divergence/ceiling", r"A power law above $D(p \Vert q)$")
            .statement(
                r"For $0 < \rho \le 1$, $B(n) = \mathrm{E} \ln(1 + (A - 1)/n)$ is at most $n^{-\rho} \exp(\rho(1 +
                \rho)a^2/2)/\rho$, where $a = u_{\max}/s$ and $s^2$ is the noise variance. The best $\rho$ gives
                $D(p \Vert q) \le 2k (N/k)^{-\kappa^\ast}/\rho$.",
            )
            .uses("takeuchi/divergence/bounds takeuchi/elementary/logarithm")
            .parameters(format!("{SIZES}; {HIGH_NOISE}"))
            .obstacle(Obstacle::Alphabet)
            .size_limit("ln(N)", 140)
            .limit_snr(0.1, 300.0)
            .step("a power above the logarithm", "for x in (0, inf); for rho in (0, 1]; ln(1 + x) <= x^rho/rho")
            .step(
                "the best ρ for t ≤ 1/3",
                "for t in (0, 1/3]; for rho in [0, 1]; rho - rho*(1 + rho)*t <= critical_exponent(t) = 1 - 2*t",
            )
            .step(
                "the best ρ for t ≥ 1/3",
                "for t in [1/3, 1); for rho in [0, 1]; rho - rho*(1 + rho)*t <= critical_exponent(t) = (1 - t)^2/(4*t)",
            )
            .check_at(format!("(N, k, alphabet, sigma2) = (3, 2, {{1}}, 0.51), (1000, 7, {{1}}, 2) | {LONG_CHANNELS}"), power_laws::check_ceiling),
        Claim::new("takeuchi/divergence/floor", r"A power law below $D(p \Vert q)$")
            .statement(
                r"Let $n = N/k$, $a = u_{\max}/s$, $b = (1 + \rho)a$ and $\theta = \min(3t, 1)$, with $\rho$ the
                best tilt. Once $2M(1 + n(\exp(b(b + 1)a^2/(2n)) - 1)) \le n^\theta$, $D(p \Vert q) \ge k
                n^{-\kappa^\ast}/(16 \sqrt{2\pi} M^2 (1 + \rho a))$.",
            )
            .uses("takeuchi/divergence/bounds takeuchi/elementary/gaussian-tail takeuchi/elementary/binary-divergence")
            .precision(320)
            .parameters(CHANNEL)
            .obstacle(Obstacle::Alphabet)
            .size_limit("ln(N)", 140)
            .limit_snr(1.0, 1000.0)
            .check_at(format!("{LONG_CHANNELS}, (2^25, 1, {{1}}, 1/2), (2^100, 5, {{1, -2}}, 1/2)"), power_laws::check_floor),
        declare_crossings(),
        Claim::new("takeuchi/divergence/low-noise", r"The condition $\sigma^2 > u_{\max}^2/2$ cannot be weakened")
            .statement(
                r"$D(p \Vert q) \ge k/(41M^2)$ once $N/k$ is large. So it tends to $\infty$ for every $\gamma$.",
            )
            .covers("text-noise-condition")
            .uses("takeuchi/divergence/floor")
            .parameters("for alphabet; for sigma2 in (0, u_max^2/2]")
            .obstacle(Obstacle::Alphabet)
            .size_limit("M", 100)
            .size_limit("u_max^2/sigma2", 100)
            .check_at(
                "alphabet = {1}, {1, -2}, {-3, 0.3, 0.4}; sigma2 = u_max^2/2, u_max^2/2.5, u_max^2/20",
                remarks::check_low_noise,
            ),
        Claim::new("takeuchi/noise-maximum", "The largest noise sample")
            .statement(r"The expected maximum of the $N$ noise samples tends to $\sqrt{2\sigma^2/(1 - \gamma)}$.")
            .covers("text-noise-maximum")
            .parameters("for sigma2 in (0, inf); for gamma in [0, 1)")
            .obstacle(Obstacle::Integral)
            .size_limit("gamma", 0.9)
            .check_at("(sigma2, gamma) = (0.4, 0), (0.4, 0.1), (3, 0.5)", remarks::check_noise_maximum),
        Claim::new("takeuchi/noise-maximum/level", "The level that no noise sample reaches")
            .statement(
                r"Along $k = N^\gamma$, with $L = \ln(N/k)$, the probability that all $N$ noise samples stay below a
                level tends to 1 for the level $fx$, and to 0 for $x/f$. The assertions give its logarithm.",
            )
            .covers("text-signal-above-noise")
            .parameters("for sigma2 in (0, inf); for gamma in [0, 1); for f in (1, inf)")
            .parameters("let x = sqrt(2*sigma2/(1 - gamma))")
            .asserts("limit(L, inf, exp(L/(1 - gamma))*ln(1 - Q(f*x*sqrt(L/sigma2)))) = 0")
            .asserts("limit(L, inf, exp(L/(1 - gamma))*ln(1 - Q(x/f*sqrt(L/sigma2)))) = -inf"),
    ];
    Chapter::new("divergence", claims)
        .formulas(define_formulas)
        .definition("definition-1 eq-24", "The Kullback–Leibler divergence.")
        .definition("eq-26 eq-27", "The constants of Lemma 2.")
}
