//! Claims about Lemma 1.

use itertools::Itertools;

use super::{ErrorLaw, declare_signal, exponent, gallager, ln_bound, ln_printed_bound, one_swap_lower_bound};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Severity, WitnessKind};
use crate::error::Result;
use crate::estimators::Awgn;
use crate::numerics::random::normals;
use crate::numerics::statistics::Proportion;
use crate::numerics::{Interval, Real};

/// Signals with k ≤ 4.
const SHORT_SIGNALS: &str =
    "(N, k, alphabet, sigma2, repeated_entries) = (2, 1, {1}, 0.01, [1]), (5, 4, {-1, 1}, 0.02, [1, -1]),
    (2^40, 4, {1, 2}, 0.02, [1]), (2^16, 3, {-1/2, 2}, 0.08, [-1/2, 2]), (2^200, 3, {-1, 1}, 0.6, [1]),
    (2^100, 3, {1, 3/2, 2}, 0.125, [3/2, 1])";
/// Further rows for [`SHORT_SIGNALS`].
const LONG_SIGNALS: &str = "(1024, 128, {1}, 0.04, [1]), (2^1000, 16, {1}, 0.3, [1])";

/// Declares a signal, and a pattern with w > 0.
fn declare_pattern(claim: Claim) -> Claim {
    declare_signal(claim)
        .parameters("for integer w in [1, min(k, N - k)]; for integer w' in [0, k - w]; assume M >= 1 + min(w', 1)")
        .size_limit("k", 10_000)
        .size_limit("w + w'", 6)
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        declare_pattern(Claim::new("takeuchi/lemma-1", "Gallager's bound on the probability of an error pattern"))
            .statement(
                r"Let the ML estimate miss $W$ positions of the support, and have a wrong value in $W'$ of the others.
                For $w > 0$ and every signal $x$, $P(W = w, W' = w' \mid x) \le (ek/w)^w \binom{k - w}{w'} M^w (M -
                1)^{w'} (N/k)^{-E_{w,w'}}$. Here $E_{w,w'}$ is the reliability function (17), which is
                $(u_{\min}^2/(4\sigma^2) - 1) w + d_{\min}^2 w'/(8\sigma^2)$ for $\sigma^2 < u_{\min}^2/8$.",
            )
            .covers("lemma-1 eq-16 eq-64")
            .uses("takeuchi/eq-15 takeuchi/eq-61 takeuchi/reliability")
            .refuted(Severity::Major, WitnessKind::Point)
            .true_when(
                r"Its case $w = 0$, which is (15), is true. (16) is true for $w = k$, and so for $k = 1$, because the
                missing factor $\binom{k}{w}$ is then 1. The sums (22), (75) and (76) that the paper draws from it are
                true.",
            )
            .counterexample(
                r"Take $N = @N$, $\sigma^2 = @sigma2$ and $U = @alphabet$, and a signal with $k = @k$ entries equal to
                1. The ML estimate misses exactly one position with probability at least $@left$, but the bound for
                $w = 1$ and $w' = 0$ is $@right$.",
            )
            .consequence(
                r"The count in (64) omits the $\binom{k}{w}$ choices of the missed positions. The proof of Theorem 1
                can carry that factor.",
            )
            .check_at(
                "(N, k, alphabet, sigma2, w') = (1024, 128, {1}, 0.04, 0), (1024, 8, {1}, 0.04, 0),
                (2^18, 8192, {1, 2}, 0.02, 1); repeated_entries = [1]; w = 1",
                check_printed_bound,
            ),
        declare_pattern(Claim::new("takeuchi/lemma-1/repaired", "Lemma 1 with the choice of the missed positions"))
            .statement(
                r"The ML estimate misses $w > 0$ positions and has $w'$ wrong values with probability at most
                $\binom{k}{w} (ek/w)^w \binom{k - w}{w'} M^w (M - 1)^{w'} (N/k)^{-E_{w,w'}}$, for every signal. Here
                $E_{w,w'}$ is the reliability function (17).",
            )
            .repairs("takeuchi/lemma-1")
            .uses("takeuchi/eq-15 takeuchi/eq-61 takeuchi/reliability")
            .obstacle(Obstacle::Probability)
            .check_at(
                format!(
                    "{SHORT_SIGNALS}, {LONG_SIGNALS}; w = 1..min(k, N - k, 4); w' = 0..min(k - w, 4 - w, 4*(M - 1))"
                ),
                check_repaired_bound,
            ),
        declare_signal(Claim::new("takeuchi/eq-15", "Wrong values on the right support"))
            .statement(r"$P(W = 0, W' = w' \mid x) \le \binom{k}{w'} (M - 1)^{w'} (N/k)^{-d_{\min}^2 w'/(8\sigma^2)}$.")
            .covers("eq-15 eq-60")
            .uses("takeuchi/eq-61")
            .parameters("for integer w' in [0, k]; assume M >= 1 + min(w', 1)")
            .obstacle(Obstacle::Probability)
            .size_limit("k", 1000)
            .size_limit("w'", 8)
            .check_at(format!("{SHORT_SIGNALS}, {LONG_SIGNALS}; w' = 0..min(k, k*(M - 1))"), check_right_support),
        declare_signal(Claim::new("takeuchi/error-law", "The law of the error pattern, by quadrature"))
            .statement(
                r"$P(W = w, W' = w' \mid x)$ is one integral over the $k$-th largest gain. These integrals sum to 1, and
                agree with a simulation of the ML estimator, which runs for $N \le 64$.",
            )
            .uses("takeuchi/proposition-1")
            .obstacle(Obstacle::Probability)
            .size_limit("k", 4)
            .check_at(SHORT_SIGNALS, |check, point| {
                let total = ErrorLaw::read(point)?.sum_patterns(|_, _| true)?;
                check.equal("Σ P(W = w, W′ = w′ | x) = 1", total, 1).control("1 + 10⁻⁸", 1.0 + 1e-8);
                Ok(())
            })
            .check_at(
                "(N, k, alphabet, sigma2, repeated_entries) = (32, 4, {1}, 0.4, [1]),
                (12, 3, {-1, 1/2, 2}, 0.5, [-1, 1/2])",
                check_frequencies,
            ),
    ];
    Chapter::new("error_probability", claims.into_iter().chain(gallager::claims()))
        .formulas(gallager::define_formulas)
        .definition("eq-48 eq-49 eq-51 eq-57", "The two parts of a type, the probability $P_x$, and the exponent $f$.")
        .reading(
            "eq-50",
            "The support of $x$ comes first, so that $m = (m_1, m_2)$ lists the values in order; $x'_1$ is $x'$ there.",
        )
}

fn check_printed_bound(check: &mut Check, point: &Point) -> Result<()> {
    let (law, [w, w_prime]) = (ErrorLaw::read(point)?, point.get_all(["w", "w'"])?);
    let bound = ln_printed_bound(&law.channel, w, w_prime)?.exp();
    check.at_most(r"$P(W = w, W' = w' \mid x) \le$ (16)", law.of_pattern(w, w_prime)?, &bound);
    if w == 1 && law.has_lower_bound() {
        check.at_most(
            r"a lower bound on $P(W = w, W' = w' \mid x) \le$ (16)",
            one_swap_lower_bound(&law, w_prime),
            bound,
        );
    }
    Ok(())
}

/// (N/k) to the power of −2% of the exponent of Lemma 1.
fn compute_control_factor(law: &ErrorLaw, w: u32, w_prime: u32) -> Result<Interval> {
    let channel = &law.channel;
    Ok((exponent(channel.alphabet(), channel.sigma2(), w, w_prime)? * channel.log_ratio() / -50.0).exp())
}

fn check_repaired_bound(check: &mut Check, point: &Point) -> Result<()> {
    let (law, [w, w_prime]) = (ErrorLaw::read(point)?, point.get_all(["w", "w'"])?);
    let bound = ln_bound(&law.channel, w, w_prime)?.exp();
    check
        .at_most(r"$P(W = w, W' = w' \mid x) \le \binom{k}{w} \times$ (16)", law.of_pattern(w, w_prime)?, &bound)
        .control(r"no factor $\binom{k}{w}$", ln_printed_bound(&law.channel, w, w_prime)?.exp())
        .control("an exponent 2% larger", bound * compute_control_factor(&law, w, w_prime)?);
    Ok(())
}

fn check_right_support(check: &mut Check, point: &Point) -> Result<()> {
    let (law, w_prime) = (ErrorLaw::read(point)?, point.get("w'")?);
    let bound = ln_printed_bound(&law.channel, 0, w_prime)?.exp();
    check
        .at_most("P(W = 0, W′ = w′ | x) ≤ (15)", law.of_pattern(0, w_prime)?.to_f64(), &bound)
        .control("an exponent 4% larger", bound * compute_control_factor(&law, 0, w_prime)?.square());
    Ok(())
}

fn check_frequencies(check: &mut Check, point: &Point) -> Result<()> {
    let law = ErrorLaw::read(point)?;
    if *law.channel.n() > 64 {
        return Ok(());
    }
    let (trials, mut stream) = (check.effort(20_000, 2_000_000), check.stream());
    let variance = law.channel.noise_variance().to_f64();
    let awgn = Awgn::new(law.signal.len(), law.channel.alphabet(), variance)?;
    let trial = |_| {
        let mut y = normals(&mut stream, law.channel.n().to_usize_wrapping(), variance);
        y.iter_mut().zip(&law.signal).for_each(|(y, x)| *y += x);
        awgn.ml(&y).map(|estimate| law.pattern_of(&estimate))
    };
    let counts = (0..trials).map(trial).process_results(|patterns| patterns.counts())?;
    for (w, w_prime) in law.patterns() {
        let hits = counts.get(&(w, w_prime)).map_or(0, |&hits| hits as u64);
        let probability = law.of_pattern(w, w_prime)?;
        check
            .at(format!("w = {w}, w′ = {w_prime}"))
            .equal("frequency of (w, w′) = quadrature", Proportion { hits, trials }, &probability)
            .control("10% larger", probability * 1.1);
    }
    Ok(())
}
