//! Claims about Lemma 6, Proposition 5 and the atypical noise.

mod counting;
mod gains;
mod simulation;
mod totals;
mod weak;

use super::{Terms, compute_repaired_factors, printed};
use crate::claim::{Chapter, Claim, Obstacle, Point, Severity, WitnessKind};
use crate::error::Result;
use crate::expression::{Formula, Library};
use crate::numerics::Real;
use crate::takeuchi::cases::{CHANNEL, read_channel};
use crate::takeuchi::divergence::{CONSTANT_C1, HIGH_NOISE, LimitSnr, SIZES};
use crate::takeuchi::typical_noise::{TYPICAL_LIMIT, Truncation, declare_truncation};

/// Cases with one point in U, where every term has a closed form.
const ONE_POINT: &str = "(N, k, alphabet, sigma2, epsilon) = (32, 2, {1}, 100, 0.9), (2^64, 4, {1}, 4, 0.5),
    (2^20, 1, {-2}, 2.4, 0.1), (13, 3, {1}, 1, 0.25)";
const BINOMIAL_PARAMETERS: &str = "for integer k in [1, inf); for x in (-inf, inf)";

fn list_cases() -> String {
    format!(
        "{ONE_POINT}, (7, 3, {{1, 2}}, 20, 0.8), (2^30, 2, {{1, -1}}, 0.6, 0.16), (2^12, 5, {{-3, 0.3, 0.4}}, 9, 0.1),
        (9, 4, {{-1, -1.1, -1.2}}, 30, 0.9)"
    )
}

fn read_terms(point: &Point) -> Result<Terms<f64>> {
    Terms::by_quadrature(&read_channel(point)?, Truncation::read(point)?)
}

/// A claim with the parameters of a [`Truncation`], whose check needs the closed forms for one point.
fn declare_one_point(id: &'static str, title: &'static str) -> Claim {
    let claim = Claim::new(id, title).parameters(format!("{SIZES}; {HIGH_NOISE}; for epsilon in (0, 1 - t)"));
    claim.size_limit("M", 1).size_limit("k", 100)
}

fn define_formulas(library: &mut Library) -> Result<()> {
    let parameters = ["j in [0, ∞)", "k in [1, ∞)", "M in [1, ∞)", "L in (0, ∞)"];
    library.define("hall_line", parameters, |[j, k, alphabet_size, log_ratio]| {
        let [slope, constant] = printed::hall_line(k, &alphabet_size, &log_ratio);
        Ok(slope * j + constant)
    })?;
    let parameters = ["t in (0, 1)", "M in [1, ∞)", "k in (0, ∞)", "L in (0, ∞)"];
    library.define("atypical_factor", parameters, |[t, alphabet_size, k, log_ratio]| {
        // The factors do not depend on ε.
        let truncation = Truncation { alphabet_size, k, ..Truncation::from_strength(&t, Formula::of(0.0), log_ratio) };
        Ok(compute_repaired_factors(&truncation).into_iter().sum())
    })
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    Chapter::new("atypical_noise", tools().into_iter().chain(steps()).chain(conclusions()))
        .formulas(define_formulas)
        .definition("eq-128 eq-133 eq-144 eq-151", "$H(j)$, the terms of (127) for one $j$, and the function $F$.")
        .reading(
            "eq-137",
            "In our copy the geometric sum in the middle lacks its denominator $M(N - k) - 1$. We restore it.",
        )
        .reading(
            "eq-135..137",
            r"$\le$ for $<$ in all but the last step of (137), and (135) for the $w'$ of (125) alone. (141) needs no
            more.",
        )
        .reading(
            "text-weak-growth",
            "After Lemma 6, $(1 + p)^k$ tends to 1, and not to 0. Later lines need only that it is bounded.",
        )
        .reading(
            "text-atypical-union",
            r"Before (122), $\le$ for $=$ in the sum over the samples, which the text calls an upper bound.",
        )
        .reading(
            "text-one-weak-sample",
            r"Before (139), $\le$ for the $=$ that drops the other samples. Only the bound is used.",
        )
}

/// Lemma 6 and Proposition 5.
fn tools() -> [Claim; 5] {
    [
        Claim::new("takeuchi/lemma-6", "The probability of a weight below 1")
            .statement(
                r"For noise of variance $\sigma^2/\ln(N/k)$, $P(h(\omega) \le 1) \le (N/k)^{-C_{1,2}}$. Where $h \le
                1$ every exponent (130) is at most 0, and the probability is at most the Gaussian tail in (131).",
            )
            .covers("lemma-6 eq-130 eq-131")
            .uses("takeuchi/eq-131")
            .parameters(CHANNEL)
            .obstacle(Obstacle::Alphabet)
            .limit_snr(0.01, 100.0)
            .step(
                "(130) fails at u_min beyond u_min/2 − u_max",
                "for omega in (u_min/2 - u_max, inf); u_min*u_max - u_min^2/2 + u_min*omega > 0",
            )
            .check_at(
                "(N, k, alphabet, sigma2) = (32, 2, {1}, 100), (2^64, 4, {1}, 4), (2^20, 1, {-2}, 2.4), (13, 3, {1}, 1),
                    (7, 3, {1, 2}, 20), (2^30, 2, {1, -1}, 0.6), (2^12, 5, {-3, 0.3, 0.4}, 9),
                    (9, 4, {-1, -1.1, -1.2}, 30)",
                weak::check_lemma_6,
            ),
        Claim::new("takeuchi/eq-131", "The Gaussian tail in Lemma 6")
            .statement(
                r"Noise of variance $s^2 = \sigma^2/L$ is at most $-b = u_{\min}/2 - u_{\max}$ with probability
                $Q(b/s) \le e^{-C_{1,2} L}$. Each $L = \ln(N/k)$ has one value $x = b/s$.",
            )
            .covers("eq-131")
            .uses("takeuchi/elementary/gaussian-tail")
            .parameters("for alphabet; for sigma2, x in (0, inf); let b = u_max - u_min/2")
            .parameters("let L = sigma2*(x/b)^2; let s = sqrt(sigma2/L)")
            .asserts("integral(w, -inf, -b, phi(w/s)/s) = Q(b/s) <= exp(-constant_c12(u_min, u_max, sigma2)*L)"),
        Claim::new("takeuchi/weak-growth", "The factor $(1 + p)^k$ tends to 1")
            .statement(
                r"Lemma 6 gives $p \le b = e^{-CL}$, where $L = \ln(N/k)$. So $(1 + p)^k$ lies between 1 and
                $(1 + b)^k$, which tends to 1 along $k = N^\gamma = e^{\kappa L}$ for
                $\kappa = \gamma/(1 - \gamma) < C$.",
            )
            .covers("text-weak-growth")
            .uses("takeuchi/lemma-6")
            .parameters("for alphabet; for sigma2 in (0, inf); let C = constant_c12(u_min, u_max, sigma2)")
            .parameters("for kappa in [0, C)")
            .asserts("for b, k in (0, inf); for p in [0, b]; 1 <= (1 + p)^k <= (1 + b)^k")
            .asserts("limit(L, inf, (1 + exp(-C*L))^exp(kappa*L)) = 1"),
        Claim::new("takeuchi/proposition-5", "A binomial sum weighted by its index")
            .covers("proposition-5 eq-132")
            .refuted(Severity::Slight, WitnessKind::Point)
            .true_when(
                r"It holds for $x = 0$, and for $x = -1$ if $k > 1$. Its own proof derives the right exponent $k -
                1$. (147) and (155) use the printed one, which changes only a factor that tends to 1.",
            )
            .counterexample("For $k = @k$ and $x = @x$ the sum is $@left$, but the formula gives $@right$.")
            .parameters(BINOMIAL_PARAMETERS)
            .size_limit("k", 1000)
            .asserts("sum(j, 0, k, binomial(k, j)*j*x^j) = k*x*(1 + x)^k")
            .at_cases("k = 1; x = 1"),
        Claim::new("takeuchi/proposition-5/repaired", "The weighted binomial sum, with the exponent $k - 1$")
            .repairs("takeuchi/proposition-5")
            .parameters(BINOMIAL_PARAMETERS)
            .size_limit("k", 1000)
            .asserts("sum(j, 0, k, binomial(k, j)*j*x^j) = k*x*(1 + x)^(k - 1)"),
    ]
}

/// The terms of (127), and the bounds on each.
fn steps() -> [Claim; 8] {
    [
        declare_truncation("takeuchi/atypical-noise/terms", "The split of (101) into its terms", 5)
            .statement(
                r"(101) is $g_1 + g_2$, $g_2$ is at most the sum of the terms (122), and each of those obeys (127).
                The number of weights below 1 has the law (129), and its joint law with an atypical sample splits
                as in (138).",
            )
            .covers("eq-122 eq-127 eq-129 eq-138 text-atypical-union")
            .uses("takeuchi/lemma-5")
            .domain(r"Quadrature, and simulation with $G$ enumerated where no event is rare.")
            .obstacle(Obstacle::Probability)
            .check_at(list_cases(), simulation::check_terms)
            .check_at(ONE_POINT, simulation::check_closed_forms)
            .check_at(
                "(N, k, alphabet, sigma2, epsilon) = (32, 2, {1}, 100, 0.9), (13, 3, {1}, 1, 0.25),
                    (7, 3, {1, 2}, 20, 0.8)",
                simulation::check_by_simulation,
            ),
        declare_truncation("takeuchi/atypical-noise/counts", "The probabilities of the atypical events", 6)
            .statement(
                r"$H_w(j)$ is at most the longer sum (134). The two events of (138) obey both steps of (139) and
                (140), and the second term of (127) obeys (141).",
            )
            .covers("eq-134 eq-139..141 text-one-weak-sample")
            .uses("takeuchi/eq-135 takeuchi/eq-137")
            .domain(r"Every $w$ and $j$.")
            .obstacle(Obstacle::Probability)
            .check_at(list_cases(), counting::check_events)
            .check_at("k = 2..6", counting::check_longer_sum),
        Claim::new("takeuchi/eq-135", "Bounds on Hall's constants")
            .statement(
                r"For the $w'$ of (125), the constant is at most $k^{w + w' - j}$. For $0 \le w \le k$,
                $H_w(j) \le k^{w - j}(k + 1)^j$.",
            )
            .covers("eq-135 eq-136")
            .domain(r"Every $w$, $w'$ and $j$.")
            .parameters("for integer k in [1, inf)")
            .obstacle(Obstacle::ProverReach)
            .size_limit("k", 10)
            .step(
                "the binomial theorem in (136)",
                "for integer j, w in [0, k]; sum(v, 0, j, binomial(j, v)*k^(w + v - j)) = k^(w - j)*(k + 1)^j",
            )
            .check_at("k = 1..6", counting::check_constant_bounds),
        Claim::new("takeuchi/eq-137", "The geometric sum that bounds $H(j)$")
            .statement(
                r"With the bound (136) for $H_w(j)$, the sum in (128) is the middle member of (137), which is below the
                last. Here $n = N/k$.",
            )
            .covers("eq-137")
            .uses("takeuchi/eq-135")
            .parameters("for integer k, M in [1, inf); for integer j in [0, k]; for n in (1 + 1/(M*k), inf)")
            .size_limit("k", 1000)
            .asserts(
                "let r = M*k*(n - 1); sum(w, 0, k, M^(w - j)*(n - 1)^(w - k)*k^(w - j)*(k + 1)^j) =
                ((k + 1)/(M*k))^j*(r^(k + 1) - 1)/((r - 1)*(n - 1)^k) < exp(hall_line(j, k, M, ln(n)))",
            ),
        declare_one_point("takeuchi/eq-145", "Jensen's inequality for the weights above 1")
            .statement(
                r"Give each of the $k$ noise samples on the support, of variance $s^2$, the weight $h(\omega) =
                \sum_{u \in U} \exp((u_{\max} |u| - u^2/2 + u\omega)/s^2)$. Let $A$ be the event that $j$ samples have
                $h \le 1$, and that a given one of these is atypical. Then $g^{(1,1)} = \mathrm{E}[1_A
                \sum_{h(\omega_l) > 1} \ln(h(\omega_l)/M)]$ is at most $P(A) \ln(M^{j - k} \sum_{v \in U^{k - j}}
                e^{u_{\max} \lVert v\rVert_1/s^2})$. With $a = u_{\max}/s$, $p = P(h \le 1)$ and the probability $T$
                of an atypical sample, this is at most $a^2 (k - j) \binom{k - 1}{j - 1} p^{j - 1} T$, whose sum over
                $j$ is $a^2 (k - 1)(1 - p)(1 + p)^{k - 1} T$. (150), (152) and (153) bound in the same way the term
                $g^{(1,2)}$, in which the atypical sample has $h > 1$.",
            )
            .covers("eq-145..147 eq-150 eq-152 eq-153")
            .uses("takeuchi/proposition-5 takeuchi/atypical-noise/counts")
            .domain(r"Every $j$.")
            .refuted(Severity::Slight, WitnessKind::Point)
            .true_when(
                r"(145), (146) and (150) hold once $N/k$ is large, which is the paper's regime. The other lines are
                off by amounts that change no exponent of $N/k$.",
            )
            .counterexample(
                r"For $N = @N$, $k = @k$, $U = @alphabet$, $\sigma^2 = @sigma2$, $\epsilon = @epsilon$ and $j = 1$,
                $g^{(1,1)}$ is $@left$ but its first bound is $@right$. The use of Jensen's inequality ignores the
                condition $h > 1$.",
            )
            .rows(4)
            .check_at(
                "(N, k, alphabet, sigma2, epsilon) = (32, 2, {1}, 100, 0.9), (2^64, 4, {1}, 4, 0.5),
                    (13, 3, {1}, 1, 0.25)",
                gains::check_as_printed,
            ),
        declare_truncation("takeuchi/eq-145/repaired", "The weights above 1, with their conditional mean", 6)
            .statement(
                r"Let $n = N/k$, $a = u_{\max} \sqrt{\ln n}/\sigma$ and $\mu = a^2/2 + a\sqrt{2/\pi}$. Let
                $p = P(h \le 1)$, let $p_j$ be the probability that $j$ of $k - 1$ samples have $h \le 1$, and let $T$
                be that of an atypical sample. Then $\mathrm{E}[\ln(h/M); h > 1] \le \mu$. So $g^{(1,1)} \le \mu (k -
                j) \binom{k - 1}{j - 1} p^{j - 1} T$, whose sum over $j$ is $\mu (k - 1)(1 + p)^{k - 2} T$, and
                $g^{(1,2)}/p_j \le (a^2/2 + (k - j - 1)\mu/(1 - p))T + a\sqrt{2/\pi} \exp(-d_\ast^2/(2a^2))$.",
            )
            .repairs("takeuchi/eq-145")
            .uses("takeuchi/proposition-5/repaired takeuchi/eq-153/integral")
            .domain(r"Every $j$.")
            .obstacle(Obstacle::Alphabet)
            .step(
                "the sum of (146)",
                "for p in (0, 1); sum(i, 0, k - 1, (k - 1 - i)*binomial(k - 1, i)*p^i) = (k - 1)*(1 + p)^(k - 2)",
            )
            .check_at(list_cases(), gains::check_repaired),
        Claim::new("takeuchi/eq-153/integral", "The mean size of an atypical sample")
            .statement(
                r"The equality inside (153) is true: for a centred normal $\Omega$ of deviation $a$, it gives
                $\mathrm{E}[|\Omega|; |\Omega| > d]$ at every level $d$.",
            )
            .asserts("for a, d in (0, inf); 2*integral(x, d, inf, x*phi(x/a)/a) = a*sqrt(2/pi)*exp(-d^2/(2*a^2))"),
        declare_one_point("takeuchi/eq-142", "The final bounds on the atypical terms")
            .statement(
                r"The terms $g_2^{(1,1)}$, $g_2^{(1,2)}$ and $g_2^{(2)}$ of (127) bound the part of $D(p \Vert q)$ on
                atypical noise. With $n = N/k$, $a = u_{\max} \sqrt{\ln n}/\sigma$ and $B = k e^{C_0\epsilon}
                n^{-C_{1,1}} (1 + n^{-C_{1,2}})^{k - 1}$, they have $g_2^{(1,1)} < 2a^2 k B$,
                $g_2^{(1,2)} < (2a^2 k + a\sqrt{2/\pi}) B$ and $g_2^{(2)} < 2B ((2(k - 1) n^{-C_{1,2}} + 1) \ln\frac{k
                + 1}{Mk} + 2\ln\frac{(Mk)^{k + 1} (n - 1)}{Mk(n - 1) - 1})$. The constants are those of Lemma 2.",
            )
            .covers("eq-142 eq-148 eq-153..156")
            .uses("takeuchi/lemma-4 takeuchi/lemma-6 takeuchi/proposition-5 takeuchi/eq-145")
            .domain(r"Every $j$.")
            .refuted(Severity::Major, WitnessKind::Point)
            .true_when(
                r"Similar bounds hold with the true exponent $c$ of the tail for $C_{1,1}$. The printed ones inherit
                the error of Lemma 4.",
            )
            .counterexample(
                r"For $N = @N$, $k = @k$, $U = @alphabet$, $\sigma^2 = @sigma2$ and $\epsilon = @epsilon$,
                $g_2^{(1,1)}$ is $@left$ but its bound is $@right$.",
            )
            .consequence(
                r"The range (25) of Lemma 2 is read off these bounds. The true ones give a range that depends on
                $\epsilon$.",
            )
            .rows(4)
            .check_at(ONE_POINT, totals::check_as_printed),
    ]
}

/// The repaired totals, and the range of γ.
fn conclusions() -> [Claim; 3] {
    const BEYOND_SHARP_RANGE: &str = "for kappa in [critical_exponent(t), inf); kappa + sqrt(8*t*kappa) > 1 - t";
    [
        declare_truncation("takeuchi/eq-142/repaired", "The final bounds, with the true exponent of the tail", 100)
            .statement(
                r"Let $n = N/k$, $t = u_{\max}^2/(2\sigma^2) < 1$, $c = (1 - t - \epsilon)^2/(4t)$,
                $a = u_{\max} \sqrt{\ln n}/\sigma$ and $\mu = a^2/2 + a\sqrt{2/\pi}$. Then
                $g_2^{(1,1)} \le 2k(k - 1)\mu n^{-c}$, $g_2^{(1,2)} \le k(2k\mu + a\sqrt{2/\pi}) n^{-c}$ and
                $g_2^{(2)} \le 2k^2 \ln(M + 1/(n - 1)) n^{-c}$.",
            )
            .repairs("takeuchi/eq-142")
            .uses("takeuchi/lemma-4/repaired takeuchi/eq-145/repaired")
            .obstacle(Obstacle::Alphabet)
            .check_at(list_cases(), totals::check_repaired),
        Claim::new("takeuchi/eq-143", "The range in which the atypical terms vanish")
            .statement(
                r"The terms $g_2^{(1,1)}$, $g_2^{(1,2)}$ and $g_2^{(2)}$ of (127) bound the part of $D(p \Vert q)$ on
                atypical noise. Their bounds (148), (156) and (142) are $k^2 n^{-C_{1,1}} (1 + n^{-C_{1,2}})^{k - 1}$
                up to logarithms, where $n = N/k$ and the constants are those of Lemma 2. The bounds, and so the
                terms, tend to 0 if $\gamma < \frac{C_{1,1} + C_{1,2}}{C_{1,1} + C_{1,2} + 3}$ and $\frac{\gamma
                u_{\max}}{(1 - \gamma) u_{\min}} < \epsilon < 1 - \frac{u_{\max}^2}{2\sigma^2}$.",
            )
            .covers("eq-143 eq-149 eq-157")
            .uses("takeuchi/eq-142 takeuchi/weak-growth")
            .domain(
                r"$k = N^\gamma$.",
            )
            .refuted(Severity::Major, WitnessKind::Sequence)
            .true_when(
                r"The printed bounds vanish if $2\kappa < C_{1,1}$ and $\kappa < C_{1,2}$, where $\kappa = \gamma/(1
                - \gamma)$; (143) is the sum of these two conditions. The terms vanish in the range of the repair.",
            )
            .counterexample(
                r"$U = @alphabet$, $\sigma^2 = @sigma2$, $\gamma = @gamma$ and $\epsilon = @epsilon$ meet both
                conditions, but the bound (148) tends to $@left$ along $k = N^\gamma$.",
            )
            .consequence(
                r"This condition is the second term in the ranges (25) of Lemma 2 and (3) of Theorem 2. Once
                corrected, Appendix D proves Lemma 2 for $\kappa u_{\max}/u_{\min} + \sqrt{8t\kappa} < 1 - t$, where
                $\kappa = \gamma/(1 - \gamma)$ and $t = u_{\max}^2/(2\sigma^2)$.",
            )
            .parameters(format!("{HIGH_NOISE}; {CONSTANT_C1}; for gamma in [0, C1/(C1 + 3))"))
            .parameters("for epsilon in (gamma/(1 - gamma)*u_max/u_min, 1 - t)")
            .check_at("alphabet = {1}; sigma2 = 2; gamma = 1/6; epsilon = 0.5", totals::check_bound_limits)
            .check_at("alphabet = {1}; sigma2 = 16; gamma = 0.49; epsilon = 0.965", totals::check_term_limits),
        Claim::new("takeuchi/eq-143/repaired", "The range that the corrected Appendix D proves")
            .statement(
                r"Let $t = u_{\max}^2/(2\sigma^2) < 1$ and $\kappa = \gamma/(1 - \gamma)$. Along $k = N^\gamma$, the
                bound (119) on the typical term tends to 0 if $\epsilon > \kappa u_{\max}/u_{\min}$, and the sum of
                the repaired bounds (142), (148) and (156) does if $\epsilon < 1 - t - \sqrt{8t\kappa}$. Both can hold
                only in the sharp range of Lemma 2.",
            )
            .repairs("takeuchi/eq-143")
            .uses("takeuchi/eq-142/repaired")
            .parameters(format!("{HIGH_NOISE}; for gamma in [0, 1); let kappa = gamma/(1 - gamma)"))
            .parameters("for epsilon in (kappa*u_max/u_min, 1 - t - sqrt(8*t*kappa))")
            .step(
                r"(119) plus the three bounds $\to 0$",
                "let c = truncation_exponent(t, epsilon); limit(L, inf, typical_bound(exp(kappa*L), epsilon*u_min/u_max, L)
                    + atypical_factor(t, M, exp(kappa*L), L)*exp(-c*L)) = 0",
            )
            .at_cases(
                "(alphabet, sigma2, gamma, epsilon) = ({1}, 1, 0.03, 0.05), ({1}, 16, 0.3, 0.5), ({1, -2}, 16, 0.1, 0.3),
                    ({-3, 0.3, 0.4}, 144, 0.05, 0.6)",
            )
            .asserts(TYPICAL_LIMIT)
            .asserts(
                "for t in (0, 1); for r in [0, 1 - t); let kappa = r^2/(8*t); for epsilon in (0, 1 - t - r);
                for integer M in [1, inf);
                limit(L, inf, atypical_factor(t, M, exp(kappa*L), L)*exp(-truncation_exponent(t, epsilon)*L)) = 0",
            )
            .asserts(format!("for t in (0, 1/3]; {BEYOND_SHARP_RANGE}"))
            .asserts(format!("for t in [1/3, 1); {BEYOND_SHARP_RANGE}")),
    ]
}
