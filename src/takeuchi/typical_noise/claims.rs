//! Claims about Lemma 4 and the typical noise.

mod kept;

use super::Truncation;
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Severity, WitnessKind};
use crate::error::Result;
use crate::expression::{Formula, Library};
use crate::numerics::random::normals;
use crate::numerics::statistics::Proportion;
use crate::numerics::{Interval, Real};
use crate::takeuchi::cases::{read_channel, sizes};
use crate::takeuchi::divergence::{HIGH_NOISE, LimitSnr, SIZES};

const EPSILON: &str = "for epsilon in (0, 1 - t)";
/// k = N^γ is (N/k)^κ.
const KAPPA: &str = "let kappa = gamma/(1 - gamma)";
/// x = s d*/u_max, so that a sample is atypical with probability 2Q(x), and half the bound of (108).
const TAIL: &str = "let x = truncation_height(t, epsilon, ln(N/k)); let B = lemma_4_decay(t, epsilon, ln(N/k))";
/// The bound (119) tends to 0 along k = (N/k)^κ, for every ε above the lower end of (120).
pub(in crate::takeuchi) const TYPICAL_LIMIT: &str = "for u_min in (0, inf); for u_max in [u_min, inf);
    for kappa in [0, inf); for epsilon in (kappa*u_max/u_min, inf);
    limit(L, inf, typical_bound(exp(kappa*L), epsilon*u_min/u_max, L)) = 0";
const EXPONENT: &str = "let c = truncation_exponent(t, epsilon)";
const LN_TYPICAL_LIMIT: &str = "limit(L, inf, exp(kappa*L)*ln(1 - 2*Q(truncation_height(t, epsilon, L)))) = 0";
/// The cases with k ≤ 4.
const SHORT_CASES: &str = "(N, k, alphabet, sigma2, epsilon) = (2^10, 1, {1}, 1, 0.49), (13, 3, {1, -1}, 0.6, 0.01),
    (2^30, 2, {1, -2}, 3, 0.1), (101, 4, {-3, 0.3, 0.4}, 100, 0.9), (2^64, 4, {1}, 16, 0.001)";

fn list_cases() -> String {
    format!("(N, k, alphabet, sigma2, epsilon) = (2^16, 16, {{1}}, 4, 0.5) | {SHORT_CASES}")
}

fn define_formulas(library: &mut Library) -> Result<()> {
    let [t, epsilon, log_ratio] = ["t in (0, 1)", "epsilon in (0, 1)", "L in (0, ∞)"];
    type Quantity = fn(&Truncation<Formula>) -> Formula;
    let quantities: [(&str, Quantity); 3] = [
        ("truncation_level", Truncation::level),
        ("truncation_height", Truncation::height),
        ("lemma_4_decay", Truncation::printed_decay),
    ];
    for (name, compute) in quantities {
        library.define(name, [t, epsilon, log_ratio], |[t, epsilon, log_ratio]| {
            Ok(compute(&Truncation::from_strength(&t, epsilon, log_ratio)))
        })?;
    }
    library.define("truncation_exponent", [t, epsilon], |[t, epsilon]| {
        Ok(Truncation::from_strength(&t, epsilon, Real::of(1.0)).tail_exponent())
    })?;
    // With u_min = u_max, ε is the exponent s = ε u_min/u_max of (119), which does not depend on t.
    library.define("typical_bound", ["k in (0, ∞)", "s in (0, ∞)", log_ratio], |[k, saving, log_ratio]| {
        Ok(Truncation { k, ..Truncation::from_strength(&Real::of(0.5), saving, log_ratio) }.typical_bound())
    })?;
    library.define(
        "entry_exponent",
        ["u in (0, ∞)", "u_max in (0, ∞)", "sigma2 in (0, ∞)"],
        |[u, u_max, sigma2]| Ok(kept::compute_entry_exponent(&u, &u_max, &sigma2)),
    )
}

/// A claim with the parameters of a [`Truncation`], whose checks integrate in `f64` for k up to `max_k`.
pub(in crate::takeuchi) fn declare_truncation(id: &'static str, title: &'static str, max_k: u32) -> Claim {
    Claim::new(id, title)
        .parameters(format!("{SIZES}; {HIGH_NOISE}; {EPSILON}"))
        .size_limit("ln(N)", 45)
        .size_limit("k", max_k)
        .limit_snr(0.01, 100.0)
        .size_limit("1/(1 - t - epsilon)", 1000)
        .size_limit("truncation_height(t, epsilon, ln(N/k))", 10)
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        Claim::new("takeuchi/eq-106", "The level of the truncation is positive")
            .statement(r"The level $d_\ast$ of (105) is a positive multiple of $L = \ln(N/k)$.")
            .covers("eq-106")
            .parameters(format!("{HIGH_NOISE}; {EPSILON}; for L in (0, inf)"))
            .asserts("0 < truncation_level(t, epsilon, L) = (1 - t - epsilon)*L"),
        Claim::new("takeuchi/eq-110", "Chernoff's bound on the probability of an atypical sample")
            .statement(
                r"A centred normal $\Omega$ of deviation $a = u_{\max}/s$ has
                $P(|\Omega| > d) = 2Q(d/a) \le 2e^{-d^2/(2a^2)}$ at every level $d > 0$.",
            )
            .covers("eq-110")
            .uses("takeuchi/elementary/gaussian-tail")
            .parameters("for a, d in (0, inf)")
            .asserts("1 - integral(x, -d, d, phi(x/a)/a) = 2*Q(d/a) <= 2*exp(-d^2/(2*a^2))"),
        declare_truncation("takeuchi/typical-noise/truncation", "The probability that all samples are typical", 16)
            .statement(r"None of the $k$ samples passes $d_\ast$ with the probability $(1 - 2Q(s d_\ast/u_{\max}))^k$.")
            .covers("eq-112")
            .uses("takeuchi/eq-106 takeuchi/eq-110")
            .obstacle(Obstacle::Probability)
            .check_at(list_cases(), check_all_typical),
        Claim::new("takeuchi/eq-111", "The exponent in Chernoff's bound")
            .statement(
                r"Let $n = N/k$, $t = u_{\max}^2/(2\sigma^2) < 1$, $s^2 = \sigma^2/\ln n$ and
                $d_\ast = (1 - t - \epsilon) \ln n > 0$. Then
                $s^2 d_\ast^2/(2u_{\max}^2) > C_{1,1} \ln n - C_0\epsilon$, where $C_0 = (1 - t)/(2t)$ and
                $C_{1,1} = (1 - t)^2/(4t)$.",
            )
            .covers("eq-111")
            .uses("takeuchi/eq-106")
            .refuted(Severity::Major, WitnessKind::Point)
            .true_when(
                r"It holds for $\ln n \le 1$, and for all $n$ with $C_0\epsilon \ln n$ in place of $C_0\epsilon$.",
            )
            .counterexample(
                r"For $N = @N$, $k = @k$, $U = @alphabet$, $\sigma^2 = @sigma2$ and $\epsilon = @epsilon$, the left
                side is $@left$ but the right side is $@right$.",
            )
            .consequence(r"The term $C_0\epsilon$ has lost its factor $\ln n$, and Lemma 4 is false for that reason.")
            .parameters(format!("{SIZES}; {HIGH_NOISE}; {EPSILON}"))
            .step(
                r"(111) $s^2 d_\ast^2/(2u_{\max}^2) > C_{1,1} \ln n - C_0\epsilon$",
                format!("{TAIL}; x^2/2 > -ln(B)"),
            )
            .at_cases(list_cases()),
        Claim::new("takeuchi/lemma-4", "The probability of atypical noise")
            .statement(
                r"Let $n = N/k$, $t = u_{\max}^2/(2\sigma^2) < 1$ and $0 < \epsilon < 1 - t$. A noise sample $\omega$
                of variance $s^2 = \sigma^2/\ln n$ is atypical if $u_{\max} |\omega|/s^2 > d_\ast = (1 - t - \epsilon)
                \ln n$. That has probability at most $2e^{C_0\epsilon}/n^{C_{1,1}}$, and $k$ samples are all typical
                with probability above $(1 - 2e^{C_0\epsilon}/n^{C_{1,1}})^k$. Here $C_0 = (1 - t)/(2t)$ and
                $C_{1,1} = (1 - t)^2/(4t)$.",
            )
            .covers("lemma-4 eq-108 eq-109")
            .uses("takeuchi/typical-noise/truncation takeuchi/eq-111")
            .refuted(Severity::Major, WitnessKind::Point)
            .true_when(
                r"With $n^{C_0\epsilon}$ for $e^{C_0\epsilon}$, (108) is true, and so is (109) where its base is not
                negative. As printed, (108) fails for each fixed $\epsilon$ once $n$ is large.",
            )
            .counterexample(
                r"For $N = @N$, $k = @k$, $U = @alphabet$, $\sigma^2 = @sigma2$ and $\epsilon = @epsilon$, a sample is
                atypical with probability $@left$, but the bound is $@right$.",
            )
            .consequence("The bounds (142), (148) and (156) inherit the error, so Appendix D does not prove Lemma 2.")
            .parameters(format!("{SIZES}; {HIGH_NOISE}; {EPSILON}"))
            .size_limit("k", 1_000_000)
            .step(r"(108) $P(|\Omega| > d_\ast) \le 2e^{C_0\epsilon}/n^{C_{1,1}}$", format!("{TAIL}; 2*Q(x) <= 2*B"))
            .at_cases(list_cases())
            .step(
                r"(109) $P(E_b) > (1 - 2e^{C_0\epsilon}/n^{C_{1,1}})^k$",
                format!("{TAIL}; (1 - 2*Q(x))^k > (1 - 2*B)^k"),
            )
            .at_cases(list_cases()),
        Claim::new("takeuchi/lemma-4/repaired", r"Lemma 4 with $n^{C_0\epsilon}$ for $e^{C_0\epsilon}$")
            .statement(
                r"Let $n = N/k$, $t = u_{\max}^2/(2\sigma^2) < 1$ and $c = (1 - t - \epsilon)^2/(4t)$, which exceeds
                $C_{1,1} - C_0\epsilon$. A noise sample is atypical with probability at most
                $2n^{-c} < 2n^{C_0\epsilon - C_{1,1}}$, and $k$ samples are all typical with probability above
                $\max(0, 1 - 2n^{-c})^k$.",
            )
            .repairs("takeuchi/lemma-4")
            .uses("takeuchi/typical-noise/truncation")
            .parameters(format!("{SIZES}; {HIGH_NOISE}; {EPSILON}"))
            .obstacle(Obstacle::ProverReach)
            .size_limit("k", 1_000_000)
            .asserts(format!(
                "{EXPONENT}; c > constant_c11(u_min, u_max, sigma2) - constant_c0(u_min, u_max, sigma2)*epsilon"
            ))
            .asserts(format!("{TAIL}; {EXPONENT}; 2*Q(x) <= 2*(N/k)^(-c)"))
            .at_cases(list_cases())
            .control("as printed", "2*B")
            .asserts(format!("{TAIL}; {EXPONENT}; (1 - 2*Q(x))^k > max(0, 1 - 2*(N/k)^(-c))^k"))
            .at_cases(list_cases())
            .control("as printed", "(1 - 2*B)^k")
            .control("without the maximum", "(1 - 2*(N/k)^(-c))^k")
            .step("$x > 0$", "for L in (0, inf); truncation_height(t, epsilon, L) > 0")
            .step("$x^2/2 = cL$", format!("for L in (0, inf); {EXPONENT}; truncation_height(t, epsilon, L)^2/2 = c*L"))
            .step("one sample", "for x in (0, inf); 1 - 2*Q(x) > max(0, 1 - 2*exp(-x^2/2))")
            .step("its power", "for q in (0, 1); for r in [0, 1); for integer m in [1, inf); q^m > (r*q)^m"),
        Claim::new("takeuchi/typical-event", "The truncation keeps almost all of the noise")
            .statement(
                r"Let $n = N/k$, $t = u_{\max}^2/(2\sigma^2) < 1$ and $0 < \epsilon < 1 - t$. A noise sample $\omega$
                of variance $s^2 = \sigma^2/\ln n$ is atypical if $u_{\max} |\omega|/s^2 > d_\ast = (1 - t - \epsilon)
                \ln n$. The probability $P(E_b)$ that all $k$ samples on the support are typical tends to 1 as
                $\ln k/\ln N \to \gamma$, for $\gamma < C_{1,1}/(C_{1,1} + 1)$ with $C_{1,1} = (1 - t)^2/(4t)$.",
            )
            .covers("text-typical-event")
            .uses("takeuchi/lemma-4")
            .domain(r"The witness also meets (25).")
            .refuted(Severity::Slight, WitnessKind::Sequence)
            .true_when(
                r"For each such $\gamma$ it holds once $\epsilon$ is small enough, since the exponent $c$ of the
                repair tends to $C_{1,1}$ as $\epsilon \to 0$.",
            )
            .counterexample(
                r"For $U = @alphabet$, $\sigma^2 = @sigma2$ and $\epsilon = @epsilon$, the range includes
                $\gamma = @gamma$. But $\ln P(E_b) \to @left$ along $k = N^\gamma$.",
            )
            .witness_reading(
                r"$\epsilon$ is any fixed value that (105) allows. That of the counterexample also lies in (120).",
            )
            .parameters(format!("{HIGH_NOISE}; {EPSILON}; let C = (1 - t)^2/(4*t)"))
            .parameters(format!("for gamma in [0, C/(C + 1)); {KAPPA}"))
            .step(r"$\ln P(E_b) \to 0$", LN_TYPICAL_LIMIT)
            .at_cases("alphabet = {1}; sigma2 = 4; epsilon = 0.5; gamma = 0.25"),
        Claim::new("takeuchi/typical-event/repaired", "The range in which the truncation keeps almost all")
            .statement(
                r"Let $t = u_{\max}^2/(2\sigma^2) < 1$ and $c = (1 - t - \epsilon)^2/(4t)$. For $\gamma < c/(c + 1)$,
                the probability that all $k$ noise samples on the support are typical tends to 1 along $k = N^\gamma$.",
            )
            .repairs("takeuchi/typical-event")
            .uses("takeuchi/lemma-4/repaired")
            .parameters(format!("{HIGH_NOISE}; {EPSILON}; let c = (1 - t - epsilon)^2/(4*t)"))
            .parameters(format!("for gamma in [0, c/(c + 1)); {KAPPA}"))
            .asserts(format!(
                "for a, b in (0, inf); let t = a/(1 + a + b); let epsilon = b/(1 + a + b); {EXPONENT};
                for f in [0, 1); let gamma = f*c/(c + 1); {KAPPA};
                limit(L, inf, (1 - 2*Q(truncation_height(t, epsilon, L)))^exp(kappa*L)) = 1"
            ))
            .step(r"$\ln P(E_b) \to 0$", LN_TYPICAL_LIMIT)
            .at_cases("alphabet = {1}; sigma2 = 4; epsilon = 0.5; gamma = 0.21"),
        declare_truncation("takeuchi/typical-noise/sums", "The sums $G$, and the term $g_1$, on typical noise", 4)
            .statement(
                r"On $E_b$ every candidate obeys (107), and $G$ is at most (113), (114) and the right side of (118).
                So $g_1$ obeys both steps of (119).",
            )
            .covers("eq-107 eq-113 eq-118 eq-119")
            .uses("takeuchi/eq-114 takeuchi/eq-116")
            .domain(r"Every $w < k$; noise at two corners of $E_b$, and on a face.")
            .obstacle(Obstacle::Structure)
            .step(
                "the binomial theorem in (119)",
                "for r in (0, inf); ln(sum(w, 0, k, binomial(k, w)*r^(k - w))) = k*ln(1 + r)",
            )
            .check_at(SHORT_CASES, kept::check_sums),
        Claim::new("takeuchi/eq-114", "The power of $N/k$ in each term of $G$")
            .statement(
                r"The exponents in (113) and (114) are sums over the entries of a candidate. An entry of magnitude $u$
                adds no more to the first than to the second. Here $L = \ln(N/k)$.",
            )
            .covers("eq-114")
            .parameters(format!("{HIGH_NOISE}; {EPSILON}; for u in [u_min, u_max]; for L in (0, inf)"))
            .asserts(
                "(u_max*u - u^2/2)*L/sigma2 + u/u_max*truncation_level(t, epsilon, L) <=
                (entry_exponent(u, u_max, sigma2) - epsilon*u_min/u_max)*L",
            ),
        Claim::new("takeuchi/eq-116", "The exponent $f$ is at most the number of entries")
            .statement(
                "The exponent $f$ of (115) and its bounds (116) and (117) are sums over $k - w$ entries. These are
                their terms for an entry of magnitude $u$.",
            )
            .covers("eq-116 eq-117")
            .parameters(format!("{HIGH_NOISE}; for u in [u_min, u_max]"))
            .asserts("entry_exponent(u, u_max, sigma2) <= 2*u/u_max - u^2/u_max^2 = 1 - (u/u_max - 1)^2 <= 1"),
        Claim::new("takeuchi/typical-noise/range", "The range in which the typical term vanishes")
            .statement(
                r"The interval (120) is $\kappa u_{\max}/u_{\min} < \epsilon < 1 - t$, and is not empty exactly under
                (121). In it the bound (119) tends to 0 along $k = N^\gamma = e^{\kappa L}$.",
            )
            .covers("eq-120 eq-121")
            .uses("takeuchi/typical-noise/sums")
            .parameters(format!("{HIGH_NOISE}; for gamma in [0, 1); {KAPPA}"))
            .asserts("assume gamma < typical_gamma_limit(u_min, u_max, sigma2); kappa*u_max/u_min < 1 - t")
            .asserts("assume gamma >= typical_gamma_limit(u_min, u_max, sigma2); kappa*u_max/u_min >= 1 - t")
            .asserts(TYPICAL_LIMIT),
    ];
    Chapter::new("typical_noise", claims)
        .formulas(define_formulas)
        .definition("eq-102 eq-103", "The parts $g_1$ and $g_2$ of (101), on typical and on atypical noise.")
        .definition("eq-104 eq-105 eq-115", "The levels of the truncation, and the exponent $f$.")
        .reading("eq-113", "The sum runs over all candidates with $k - w$ entries, as in (114), and not up to $k$.")
        .reading(
            "eq-116..118",
            r"$\le$ for $<$: the sides are equal where every $|u|$ is $u_{\max}$. (119) is strict all the same.",
        )
}

fn check_all_typical(check: &mut Check, point: &Point) -> Result<()> {
    let (truncation, channel) = (Truncation::<Interval>::read(point)?, read_channel::<f64>(point)?);
    let (mut stream, (_, k), variance) = (check.stream(), sizes(&channel), channel.noise_variance());
    let (scale, level) = (point.get::<f64>("u_max")? / variance, truncation.level().to_f64());
    let is_typical = |_| normals(&mut stream, k, variance).into_iter().all(|omega| (scale * omega).abs() <= level);
    let share: Proportion = (0..check.effort(20_000, 1_000_000)).map(is_typical).collect();
    check
        .equal("P(E_b) = (112)", share, truncation.ln_all_typical().exp())
        .control("one sample", -truncation.tail() + 1.0);
    Ok(())
}
