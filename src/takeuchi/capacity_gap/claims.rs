//! Claims about Lemma 3 and the rest of Section III-C.

use super::{finite, gaussian, lemma_3_bound, limiting_bound};
use crate::claim::{Chapter, Claim, Obstacle, Severity, WitnessKind};
use crate::error::Result;
use crate::expression::{Formula, Library};
use crate::numerics::Real;
use crate::takeuchi::cases::CHANNEL;
use crate::takeuchi::converse::add_gain_limit;
use crate::takeuchi::divergence::{HIGH_NOISE, LimitSnr, SIZES};
use crate::takeuchi::perturbation::{ALPHA, Perturbation};

const NOISELESS_CASES: &str = "(N, k, alphabet) = (4, 1, {1}), (30, 1, {1, -1}), (16, 2, {1})";
/// Channels with k = 1, from far above the threshold to below it.
const SINGLE_ENTRY_CASES: &str = "N = 2, 5, 8, 100, 2^20; k = 1;
    (alphabet, sigma2) = ({1}, 0.3), ({1}, 0.8), ({1}, 3), ({1}, 100), ({1, -1}, 0.8), ({1, -1}, 3), ({1, 2}, 5)";

fn define_formulas(library: &mut Library) -> Result<()> {
    let [alpha, u_max, power] = ["alpha in (0, ∞)", "u_max in (0, ∞)", "power in (0, ∞)"];
    let parameters = [alpha, u_max, power, "p in [0, ∞)", "J in (-∞, ∞)"];
    library.define("lemma_3_bound", parameters, |[alpha, u_max, power, overlap, gap]| {
        Ok(lemma_3_bound(&Perturbation::from_scalars(alpha, u_max.square(), power, overlap), &gap))
    })?;
    library.define("lemma_3_limit", [alpha, u_max, power], |[alpha, u_max, power]| {
        Ok(limiting_bound(&Perturbation::from_scalars(alpha, u_max.square(), power, Formula::of(0.0))))
    })
}

/// A claim that is checked on the channel that shows the nearest codeword.
fn declare_noiseless(id: &'static str, title: &'static str) -> Claim {
    Claim::new(id, title)
        .parameters(format!("{SIZES}; for alphabet"))
        .domain("The channel that shows the nearest codeword. On it $J$ and the least error are 0 for all $N$ and $k$.")
        .size_limit("N", 64)
        .size_limit("binomial(N, k)*M^k", 200)
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        Claim::new("takeuchi/eq-28", "$J$ is the gap between capacity and mutual information")
            .statement(r"$J(q)$ of (28) is $C - I(x; y)$ for every density $q$, and so it is not negative.")
            .covers("eq-28 text-gap-not-negative")
            .domain(
                r"The identity on the channel that shows exceedances, with $q(y) = \mathrm{ratio}^{-y}$ for $y \ge
                1$. The sign on the Gaussian channel with $k = 1$.",
            )
            .parameters(format!("{CHANNEL}; for ratio in [2, inf)"))
            .obstacle(Obstacle::Probability)
            .size_limit("N", 5)
            .limit_snr(0.5, 30.0)
            .size_limit("ratio", 1000)
            .check_at(
                "(N, k, alphabet, sigma2) = (2, 1, {1, -1}, 0.3), (3, 2, {1, 2}, 2), (4, 1, {1}, 0.1); ratio = 2, 5",
                finite::check_definition,
            )
            .check_at(SINGLE_ENTRY_CASES, gaussian::check_gap_sign),
        declare_noiseless("takeuchi/vanishing-gap", "A vanishing $J$ identifies $q$")
            .statement(
                r"On a channel of capacity $C$, let $J(q) = C - \mathrm{E} \ln(p(y|x)/q(y)) + D(p \Vert q)$ tend to 0.
                Then $D(p \Vert q) \to 0$ and $C - \mathrm{E} \ln(p(y|x)/q(y)) \to 0$.",
            )
            .covers("text-vanishing-gap")
            .refuted(Severity::Slight, WitnessKind::Argument)
            .true_when(
                r"It holds on the Gaussian channel for the white Gaussian $q$, the only density that the paper uses.",
            )
            .counterexample(
                r"Give each $k$-sparse vector a unit cube of its own, and let $y$ be uniform on the cube of the vector
                nearest to the input. Let $q = p/2$ on these cubes. For all $N$ and $k$, $e^{J(q)} = @right$ but
                $e^{D(p \Vert q)} = @left$.",
            )
            .witness_reading("$q$ is any density, and the channel is a general one, as in Lemma 3.")
            .check_at(NOISELESS_CASES, finite::check_vanishing_gap),
        Claim::new("takeuchi/vanishing-gap/repaired", "$J$ measures the distance from the capacity-achieving output")
            .statement(
                r"On the Gaussian channel, $J(q) = D(p \Vert q^\ast)$ for every $q$, where $q^\ast$ is the white
                Gaussian density with the power of $y$. So $J$ tends to 0 exactly when $D(p \Vert q^\ast)$ does.",
            )
            .repairs("takeuchi/vanishing-gap")
            .uses("takeuchi/eq-28 takeuchi/eq-33")
            .parameters(CHANNEL)
            .obstacle(Obstacle::Probability)
            .size_limit("N", 100)
            .size_limit("k", 1)
            .limit_snr(1.0, 40.0)
            .check_at(
                "(N, k, alphabet, sigma2) = (3, 1, {1}, 0.03), (3, 1, {1}, 0.3), (10, 1, {1, -2}, 1)",
                gaussian::check_gap_divergence,
            ),
        Claim::new("takeuchi/eq-33", "The Gaussian null hypothesis achieves capacity")
            .statement(
                r"For the white Gaussian $q$ with the power of $y$, $\mathrm{E} \ln(p(y|x)/q(y))$ is $(N/2) \ln(1 +
                \mathrm{E}\lVert x\rVert^2/(Ns^2))$, where $s^2$ is the noise variance. That is the capacity of
                the Gaussian channel.",
            )
            .covers("eq-33")
            .parameters(CHANNEL)
            .obstacle(Obstacle::Probability)
            .size_limit("N", 1000)
            .limit_snr(0.1, 100.0)
            .step(
                "the mean for one coordinate $x$, whose mean square is $P$",
                "for s, P in (0, inf); for x in (-inf, inf); let v = sqrt(s^2 + P);
                expect(z, ln(phi(z)/s) - ln(phi((x + s*z)/v)/v)) = ln(1 + P/s^2)/2 + (x^2 - P)/(2*v^2)",
            )
            .check_at(
                "(N, k, alphabet, sigma2) = (2, 1, {1}, 0.1), (7, 5, {1, -2}, 3), (1000, 30, {-3, 0.3, 0.4}, 9)",
                gaussian::check_capacity,
            ),
        declare_noiseless("takeuchi/lemma-3", "A small gap to capacity forces a large error")
            .statement(
                r"On any channel $p(y|x)$ of capacity $C$, for any density $q$ and $0 < \alpha < 1/(2u_{\max}^2)$,
                every estimator has $\mathrm{E}\lVert x - \hat x\rVert^2/k \ge (C_N(\alpha) e^{-2J(q)} - 1)/\alpha$.
                Here $J(q) = C - \mathrm{E} \ln(p(y|x)/q(y)) + D(p \Vert q)$ and $C_N(\alpha) = (1 - u_{\max}^4
                \alpha^2) \exp(\alpha \mathrm{E}\lVert x\rVert^2/k)/(1 + f(\alpha) \pi_0)^2$, with $f(\alpha) =
                \sqrt{(1 - u_{\max}^4 \alpha^2)/(1 - 2u_{\max}^2 \alpha)} - 1$ and $\pi_0 = (1 + 1/(N/k - 1))^k - 1$.",
            )
            .covers("lemma-3 eq-29 eq-166")
            .uses("takeuchi/eq-159 takeuchi/eq-161 takeuchi/lemma-7")
            .refuted(Severity::Major, WitnessKind::Point)
            .true_when(
                r"It holds on the Gaussian channel (1), the only one to which the paper applies it, for all $N$,
                $k$, $\sigma^2$, $\alpha$ and alphabets. That takes another proof, since Lemma 7 fails there too.",
            )
            .counterexample(
                r"Give each $k$-sparse vector a unit cube of its own, and let $y$ be uniform on the cube of the vector
                nearest to the input. Then $J(q) = 0$, and $y$ reveals $x$. For $N = @N$, $k = @k$, $U = @alphabet$
                and $\alpha = @alpha$, the least error is $@left$ but the bound is $@right$.",
            )
            .consequence(
                "The lemma and (32) must be restricted to the Gaussian channel, and need a new proof there. Theorem 2
                uses no other channel.",
            )
            .witness_reading(
                "The channel is a general one, as the text before the lemma says. That of the counterexample is not
                Gaussian.",
            )
            .parameters(ALPHA)
            .check_at(format!("{NOISELESS_CASES}; alpha = 0.1"), finite::check_lemma_3),
        Claim::new("takeuchi/lemma-3/gaussian", "Lemma 3 holds on the Gaussian channel")
            .statement(
                r"On the Gaussian channel, every estimator has $\mathrm{E}\lVert x - \hat x\rVert^2/k \ge
                (C_N(\alpha) e^{-2J} - 1)/\alpha$ for every $\alpha$.",
            )
            .uses("takeuchi/theorem-2/block takeuchi/gaussian-gap")
            .domain(r"Only $k = 1$, with 60 values of $\alpha$.")
            .parameters(CHANNEL)
            .obstacle(Obstacle::Probability)
            .size_limit("N", 1 << 20)
            .size_limit("k", 1)
            .limit_snr(0.005, 50.0)
            .check_at(SINGLE_ENTRY_CASES, gaussian::check_lemma_3),
        Claim::new("takeuchi/lemma-3/limits", "The limits of the bound in Lemma 3")
            .statement(
                r"The right side of (29) depends on $N = e^L$ and $k = N^\gamma$ through the bound $p$ of (198). It
                tends to $-1/\alpha$ as $J \to \infty$. At $J = 0$ it tends to that of (32), which tends to
                $\mathrm{E}\lVert x\rVert^2/k$ as $\alpha \to 0$.",
            )
            .covers("text-lemma-3-limits")
            .parameters(format!("for alphabet; {ALPHA}; for gamma in [0, 1/2)"))
            .asserts("for p in [0, inf); limit(J, inf, lemma_3_bound(alpha, u_max, power, p, J)) = -1/alpha")
            .asserts(
                "limit(L, inf, lemma_3_bound(alpha, u_max, power,
                prior_overlap(exp(gamma*L), exp((1 - gamma)*L)), 0)) = lemma_3_limit(alpha, u_max, power)",
            )
            .asserts("limit(a, 0, lemma_3_limit(a, u_max, power)) = power")
            .step(
                "(29) with (30) and (31) as printed",
                "for p in [0, inf); for J in [0, inf); let f = sqrt((1 - u_max^4*alpha^2)/(1 - 2*u_max^2*alpha)) - 1;
                let C = (1 - u_max^4*alpha^2)*exp(alpha*power)/(1 + f*p)^2;
                (C*exp(-2*J) - 1)/alpha = lemma_3_bound(alpha, u_max, power, p, J)",
            )
            .at_cases("(alphabet, alpha) = ({1}, 0.25), ({1, -2}, 0.01); p = 0.3; J = 0, 1"),
        declare_noiseless("takeuchi/eq-32", "A vanishing gap to capacity leaves the whole error")
            .statement(
                r"On any channel of capacity $C$, let $J(q) = C - \mathrm{E} \ln(p(y|x)/q(y)) + D(p \Vert q)$ tend to
                0 for some density $q$. If $\gamma < 1/2$ and $0 < \alpha < 1/(2u_{\max}^2)$, every estimator has
                $\mathrm{E}\lVert x - \hat x\rVert^2/k \ge ((1 - u_{\max}^4\alpha^2) \exp(\alpha \mathrm{E}\lVert
                x\rVert^2/k) - 1)/\alpha + o(1)$.",
            )
            .covers("eq-32")
            .uses("takeuchi/lemma-3 takeuchi/lemma-3/limits")
            .refuted(Severity::Slight, WitnessKind::Argument)
            .true_when("It holds on the Gaussian channel (1), where Lemma 3 does. Theorem 2 uses no other case.")
            .counterexample(
                r"Give each $k$-sparse vector a unit cube of its own, and let $y$ be uniform on the cube of the vector
                nearest to the input. For all $N$ and $k$, $J(q) = 0$ and the least error is $@left$. But for
                $U = @alphabet$ and $\alpha = @alpha$ the bound tends to $@right$.",
            )
            .witness_reading("The channel is a general one, as in Lemma 3. That of the counterexample is not Gaussian.")
            .parameters(ALPHA)
            .check_at(format!("{NOISELESS_CASES}; alpha = 0.1"), finite::check_limiting_bound),
        add_gain_limit(Claim::new("takeuchi/eq-32/repaired", "(32) on the Gaussian channel above the threshold"))
            .statement(
                r"On the Gaussian channel with $\sigma^2 > u_{\max}^2/2$, every estimator has $\mathrm{E}\lVert x -
                \hat x\rVert^2/k \ge ((1 - u_{\max}^4\alpha^2) \exp(\alpha \mathrm{E}\lVert x\rVert^2/k) - 1)/\alpha +
                o(1)$ for every $\gamma < 1$ and $0 < \alpha < 1/(2u_{\max}^2)$, whatever $J(q)$ does.",
            )
            .repairs("takeuchi/eq-32")
            .uses("takeuchi/theorem-2/repaired")
            .parameters(format!("{HIGH_NOISE}; {ALPHA}"))
            .obstacle(Obstacle::Probability)
            .step(r"$\mathrm{E}\lVert x\rVert^2/k >$ (32)", "power > lemma_3_limit(alpha, u_max, power)")
            .control(r"without $1 - u_{\max}^4 \alpha^2$", "(exp(alpha*power) - 1)/alpha"),
    ];
    Chapter::new("capacity_gap", claims)
        .formulas(define_formulas)
        .definition("eq-30 eq-31", r"The constants $C_N(\alpha)$ and $f(\alpha)$ of Lemma 3.")
}
