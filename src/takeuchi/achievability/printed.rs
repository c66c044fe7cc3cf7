//! Claims about the printed proof of Theorem 1: (11)–(14), (22), (74)–(76) and (82).

use itertools::Itertools;

use super::{exponent_for, greatest_loss, margin, tolerated_errors};
use crate::claim::{Argument, Check, Claim, Obstacle, Point, Severity, WitnessKind};
use crate::error::Result;
use crate::estimators::brute_force::sparse_vectors;
use crate::numerics::{BigFloat, Integer, Interval, Rational, Real, binomial};
use crate::takeuchi::Channel;
use crate::takeuchi::cases::to_exact_entries;
use crate::takeuchi::error_probability::{ErrorLaw, Outcome, declare_signal, exponent, one_swap_lower_bound};

/// Signals below the threshold of Theorem 1, for M = 1 and for M > 1.
pub(super) const SIGNALS: [&str; 2] = [
    "(N, k, alphabet, sigma2, repeated_entries) = (1024, 128, {1}, 0.04, [1]), (3, 1, {1}, 0.01, [1]),
    (2^16, 16, {1}, 0.125, [1]), (2^200, 11, {-2}, 0.2, [-2]), (2^1000, 32, {1}, 0.3, [1])",
    "(N, k, alphabet, sigma2, repeated_entries) = (12, 3, {-1, 1}, 0.05, [1, -1]), (2^40, 8, {1, 2}, 0.02, [1]),
    (2^16, 4, {-1/2, 2}, 0.08, [-1/2]), (2^1000, 3, {1, 2}, 0.2, [1]), (2^200, 3, {1, 5/4, 3/2}, 0.05, [5/4])",
];

/// Declares a signal below the threshold of Theorem 1, all of whose patterns can be integrated.
pub(super) fn declare_low_noise(claim: Claim) -> Claim {
    declare_signal(claim)
        .parameters("assume sigma2 < u_min^2/2")
        .size_limit("k", 128)
        .size_limit("2*k/N", 1)
        .size_limit("k^M", 128)
}

pub(super) fn claims() -> [Claim; 5] {
    [
        Claim::new("takeuchi/eq-13", "The types partition the signals, and bound the loss")
            .statement(
                r"The types (12) partition the set of signals. An estimate with $w$ missed positions and $w'$ wrong
                values has $\lVert x - \hat x \rVert^2 \le 2u_{\max}^2 w + d_{\max}^2 w' \le \max(2u_{\max}^2,
                d_{\max}^2) (w + w')$.",
            )
            .covers("eq-13 text-loss-of-a-pattern")
            .parameters("for integer N in [2, inf); for integer k in [1, N - 1]; for alphabet")
            .parameters("for vector repeated_entries")
            .domain("The signal repeats the given entries, each rounded to the alphabet, up to the length $k$.")
            .obstacle(Obstacle::Structure)
            .size_limit("N", 8)
            .size_limit("k", 4)
            .size_limit("M", 3)
            .check_at(
                "(N, k, alphabet, repeated_entries) = (2, 1, {3}, [3]), (5, 3, {-1, 1}, [1, -1]),
                (6, 3, {1, 2}, [2, 1]), (5, 2, {-3, 1, 2}, [-3, 2])",
                check_types,
            ),
        declare_signal(Claim::new("takeuchi/eq-11", "The square error through the probability of a large loss"))
            .statement(
                r"With $C = \max(2u_{\max}^2, d_{\max}^2)$, $\mathrm{E}\lVert x - \hat x \rVert^2/k <
                C (P(\lVert x - \hat x \rVert^2 \ge Cd) + d/k)$ given each signal, and so on average. That event needs
                $w + w' \ge d$, which gives (14).",
            )
            .covers("eq-11 eq-14")
            .uses("takeuchi/eq-13")
            .obstacle(Obstacle::Probability)
            .size_limit("k", 6)
            .size_limit("2*k/N", 1)
            .size_limit("(2*M)^k", 64)
            .check_at(
                "(N, k, alphabet, sigma2, repeated_entries) = (2^16, 1, {1}, 2, [1]), (256, 4, {1}, 0.3, [1]),
                (9, 3, {-1, 1}, 0.2, [1, -1]), (2^10, 2, {1, 2}, 1, [1, 2])",
                check_large_loss,
            ),
        declare_low_noise(Claim::new("takeuchi/eq-22", "The end of the proof for one point"))
            .statement(r"$P(W \ge d \mid x) \le \sum_{w=d}^k r^w$ with $r = (ek/d) (N/k)^{-E_{1,0}}$.")
            .covers("eq-22")
            .uses("takeuchi/lemma-1 takeuchi/proposition-2 takeuchi/eq-23 takeuchi/reliability/capacity")
            .obstacle(Obstacle::Probability)
            .parameters("assume M = 1")
            .check_at(SIGNALS[0], |check, point| {
                compare_series(check, "P(W ≥ d | x) ≤ (22)", &ErrorLaw::read(point)?, (1, 0))
            }),
        declare_low_noise(Claim::new("takeuchi/eq-75", "The sums of Appendix C"))
            .statement(
                "The probability of $d$ or more errors is at most (74) with $w = 0$, (75) with $w > 0$, and (76) with
                $w' = 0$.",
            )
            .covers("eq-74..76")
            .uses("takeuchi/lemma-1 takeuchi/eq-15 takeuchi/proposition-2 takeuchi/eq-23")
            .obstacle(Obstacle::Probability)
            .parameters("assume M > 1")
            .check_at(SIGNALS[1], check_several_points),
        declare_low_noise(Claim::new("takeuchi/eq-82", "Mixed errors in Appendix C"))
            .statement(
                r"Let the ML estimate miss $W$ positions of the support, and have a wrong value in $W'$ of the others.
                For $\sigma^2 < u_{\min}^2/2$, the exponent of Lemma 1 has $E_{w,w'} \ge E_{\min} (w + w')$, where
                $E_{\min} = \min(a^2 u_{\min}^2, a d_{\min}^2)/(8\sigma^2)$ and $a = 2 - 2\sqrt{2\sigma^2}/u_{\min}$.
                So $P(W > 0, W' > 0, W + W' \ge d \mid x) \le \sum_{i=d}^k (i - 1) r^i$, with
                $r = (2ek/d) M (N/k)^{-E_{\min}}$ and $d = \lceil k/\sqrt{\ln(N/k)} \rceil$.",
            )
            .covers("eq-82")
            .uses("takeuchi/eq-75 takeuchi/proposition-3 takeuchi/proposition-4")
            .refuted(Severity::Major, WitnessKind::Point)
            .true_when(
                r"The bound on $E$ is true for $\sigma^2 \ge u_{\min}^2/8$, the range of Proposition 4. The probability
                tends to 0 for all $\sigma^2 < u_{\min}^2/2$, which is what Theorem 1 needs.",
            )
            .counterexample(
                r"Take $N = @N$, $\sigma^2 = @sigma2$ and $U = @alphabet$, and a signal with $k = @k$ entries equal to
                1, so that $d = 2$. The event $W = W' = 1$ alone has probability at least $@left$, but the sum is
                $@right$.",
            )
            .consequence(
                r"Appendix C does not prove Theorem 1 for $M > 1$ and $\sigma^2 < u_{\min}^2/8$, where the constant
                $a$ of Proposition 4 exceeds 1. Putting $\min(a, 1)$ for $a$ closes that gap.",
            )
            .parameters("assume M > 1; assume k > 1")
            .check_at(
                "N = 2^40; k = 8; alphabet = {1, 2}; sigma2 = 0.02, 0.2; repeated_entries = [1]",
                check_mixed_errors,
            ),
    ]
}

/// Each pattern (w, w′), with its probability.
pub(super) fn probabilities(law: &ErrorLaw) -> Result<Vec<((u32, u32), BigFloat)>> {
    law.patterns().into_iter().map(|(w, w_prime)| Ok(((w, w_prime), law.of_pattern(w, w_prime)?))).collect()
}

fn check_types(check: &mut Check, point: &Point) -> Result<()> {
    let law = ErrorLaw::read(&point.with_defaults(&Point::from_iter([("sigma2", Argument::Number(1.into()))])))?;
    let (alphabet, n, k, signal) = (law.channel.alphabet(), point.get::<usize>("N")?, law.k(), &law.signal);
    let x = to_exact_entries(alphabet, &[signal.clone(), vec![0.0; n - signal.len()]].concat());
    let estimates = sparse_vectors(n, signal.len(), alphabet.values());
    let size = |w: u32| {
        binomial(k, w)
            * binomial(n - signal.len(), w)
            * sparse_vectors(signal.len(), signal.len(), alphabet.values()).len()
    };
    check
        .equal(
            "the number of signals = Σ of the sizes of the types",
            estimates.len(),
            (0..=k).map(size).sum::<Integer>(),
        )
        .control("no w = 0", (1..=k).map(size).sum::<Integer>());
    let compute_loss = |estimate: &[f64]| {
        to_exact_entries(alphabet, estimate).into_iter().zip(&x).map(|(u, x)| (u - x).square()).sum::<Rational>()
    };
    let losses = estimates.iter().map(|estimate| (law.pattern_of(estimate), compute_loss(estimate)));
    for ((w, w_prime), loss) in losses.into_grouping_map().max().into_iter().sorted() {
        let [position, value] = [alphabet.u_max().square() * w, alphabet.d_max().square() * w_prime];
        let bound = position.clone() * 2 + &value;
        check.at(format!("$w = {w}$, $w' = {w_prime}$"));
        check.at_most("max ‖x − x̂‖² ≤ 2u_max² w + d_max² w′", loss, &bound).control("no factor 2", position + value);
        check
            .at_most("2u_max² w + d_max² w′ ≤ C (w + w′)", bound, greatest_loss(alphabet) * (w + w_prime))
            .control("2u_max² for C", alphabet.u_max().square() * 2 * (w + w_prime));
    }
    Ok(())
}

fn check_large_loss(check: &mut Check, point: &Point) -> Result<()> {
    let law = ErrorLaw::read(point)?;
    let (most, d) = (greatest_loss(law.channel.alphabet()).to_f64(), tolerated_errors(&law.channel));
    let outcomes: Vec<_> =
        law.outcomes().into_iter().map(|o| law.of_outcome(&o).map(|p| (o, p.to_f64()))).try_collect()?;
    let mean = |f: &dyn Fn(&Outcome) -> f64| outcomes.iter().map(|(outcome, p)| f(outcome) * p).sum::<f64>();
    let large = |o: &Outcome| o.a + o.b >= most * f64::from(d);
    let (k, probability) = (f64::from(law.k()), mean(&|o| large(o).into()));
    let share = f64::from(d) / k;
    check
        .at(format!("$d = {d}$"))
        .below("E‖x − x̂‖²/k < (11)", mean(&|o| (o.a + o.b) / k), most * (probability + share))
        .control("no term d/k", most * probability);
    let joint = |d: u32| mean(&|o| (large(o) && o.w() + o.w_prime >= d).into());
    check
        .equal("P(‖x − x̂‖² ≥ Cd | x) = the first sum of (14)", probability, joint(d))
        .control("w + w′ > d", joint(d + 1));
    let patterns = probabilities(&law)?;
    let tail =
        |d: u32| patterns.iter().filter(|((w, w_prime), _)| w + w_prime >= d).map(|(_, p)| p.to_f64()).sum::<f64>();
    check.at_most_or_tied("P(‖x − x̂‖² ≥ Cd | x) ≤ (14)", probability, tail(d)).control("w + w′ > d", tail(d + 1));
    Ok(())
}

/// The ratio (ek/d) M (N/k)^−E of the geometric series (22), (74) and (76).
fn ratio(channel: &Channel<Interval>, exponent: &Interval) -> Interval {
    let choices = Interval::exact((channel.k().clone() * channel.alphabet().size(), tolerated_errors(channel)));
    choices * (-(exponent * channel.log_ratio()) + 1.0).exp()
}

/// Compares d or more errors of the kind `unit`, which is (1, 0) or (0, 1), with their geometric series.
fn compare_series(check: &mut Check, step: &str, law: &ErrorLaw, unit: (u32, u32)) -> Result<()> {
    let (channel, d) = (&law.channel, tolerated_errors(&law.channel));
    let single = exponent(channel.alphabet(), channel.sigma2(), unit.0, unit.1)?;
    let series = |exponent: &Interval| (d..=law.k()).map(|i| ratio(channel, exponent).powi(i as i32)).sum::<Interval>();
    let tail: BigFloat = (d..=law.k()).map(|i| law.of_pattern(i * unit.0, i * unit.1)).sum::<Result<_>>()?;
    check.at(format!("$d = {d}$"));
    check.at_most(step, tail, series(&single)).control("an exponent 10% larger", series(&(&single * 1.1)));
    Ok(())
}

fn check_several_points(check: &mut Check, point: &Point) -> Result<()> {
    let law = &ErrorLaw::read(point)?;
    compare_series(check, "P(W = 0, W′ ≥ d | x) ≤ (74)", law, (0, 1))?;
    compare_series(check, "P(W ≥ d, W′ = 0 | x) ≤ (76)", law, (1, 0))?;
    let (channel, k, d) = (&law.channel, law.k(), tolerated_errors(&law.channel));
    let patterns = law.patterns().into_iter().filter(|&(w, w_prime)| w > 0 && w + w_prime >= d).collect_vec();
    let term = |&(w, w_prime): &(u32, u32), steepness: f64| {
        let positions = (Interval::of(1.0).exp() * Interval::exact((k, w))).powi(w as i32);
        let values = Interval::exact(binomial(k - w, w_prime))
            * Interval::exact(channel.alphabet().size()).powi((w + w_prime) as i32);
        Ok(positions
            * values
            * (exponent(channel.alphabet(), channel.sigma2(), w, w_prime)? * channel.log_ratio() * -steepness).exp())
    };
    let bound = |steepness: f64| patterns.iter().map(|pattern| term(pattern, steepness)).sum::<Result<Interval>>();
    let tail: BigFloat = patterns.iter().map(|&(w, w_prime)| law.of_pattern(w, w_prime)).sum::<Result<_>>()?;
    check.at_most("P(W > 0, W + W′ ≥ d | x) ≤ (75)", tail, bound(1.0)?).control("an exponent 10% larger", bound(1.1)?);
    Ok(())
}

fn check_mixed_errors(check: &mut Check, point: &Point) -> Result<()> {
    let law = ErrorLaw::read(point)?;
    let (channel, k, d) = (&law.channel, law.k(), tolerated_errors(&law.channel));
    let (alphabet, sigma2) = (channel.alphabet(), channel.sigma2());
    let least = exponent_for(&margin(alphabet, sigma2), alphabet, sigma2);
    let r = ratio(channel, &least) * 2.0;
    let bound: Interval = (d..=k).map(|i| r.powi(i as i32) * f64::from(i - 1)).sum();
    let probability = law.sum_patterns(|w, w_prime| w > 0 && w_prime > 0 && w + w_prime >= d)?;
    check.at(format!("$d = {d}$")).at_most(r"$P(W > 0, W' > 0, W + W' \ge d \mid x) \le$ (82)", probability, &bound);
    if d <= 2 && law.has_lower_bound() {
        check.at_most(r"a lower bound on $P(W = W' = 1 \mid x) \le$ (82)", one_swap_lower_bound(&law, 1), bound);
    }
    // Where Proposition 4 does not apply, the exponent is linear, so the corners of the patterns decide.
    for (w, w_prime) in [(1, 1), (1, k - 1), (k - 1, 1)].into_iter().unique() {
        check.at(format!("$w = {w}$, $w' = {w_prime}$")).at_least_or_tied(
            r"$E_{w,w'} \ge E_{\min} (w + w')$",
            exponent(alphabet, sigma2, w, w_prime)?,
            &least * f64::from(w + w_prime),
        );
    }
    Ok(())
}
