//! Claims about the steps (50)–(61) of Gallager's bound. Here `s` is the Chernoff parameter, not a deviation.

use itertools::Itertools;

use super::{ErrorLaw, Outcome, declare_signal};
use crate::claim::{Check, Claim, Obstacle, Point};
use crate::error::Result;
use crate::estimators::brute_force::sparse_vectors;
use crate::expression::Library;
use crate::numerics::quadrature::normal_grid;
use crate::numerics::random::{Stream, normals};
use crate::numerics::{BigFloat, Interval, Rational, Real, binomial};
use crate::takeuchi::reliability::gallager_exponent;

const SMALL_SIGNAL: &str = "N = 5; k = 2; alphabet = {-1, 2}; sigma2 = 4; repeated_entries = [-1, 2]";

pub(super) fn define_formulas(library: &mut Library) -> Result<()> {
    let parameters = ["s in [0, ∞)", "rho in [0, 1]", "a in [0, ∞)", "b in [0, ∞)"];
    library.define("chernoff_exponent", parameters, |arguments| Ok(compute_chernoff_exponent(arguments)))
}

/// Declares a signal whose outcomes can be enumerated, and ρ.
fn declare_outcomes(claim: Claim) -> Claim {
    declare_signal(claim)
        .parameters("for rho in [0, 1]")
        .obstacle(Obstacle::Probability)
        .size_limit("k", 3)
        .size_limit("2*k/N", 1)
        .size_limit("(2*M)^k", 64)
}

pub(super) fn claims() -> [Claim; 4] {
    [
        declare_outcomes(Claim::new("takeuchi/eq-54", "The likelihood ratio of a rival"))
            .statement(
                r"The likelihood ratio of $x'$ against $x$ has both forms of (54). The sum of its powers over $x'_2$
                therefore factors into a part on the support and a part off it, as in the first line of (55). The noise
                repeats the entries of $\omega$.",
            )
            .covers("eq-54")
            .parameters("for s in [0, inf); for vector omega")
            .obstacle(Obstacle::Structure)
            .size_limit("N", 6)
            .size_limit("s", 100)
            .check_at(
                format!("{SMALL_SIGNAL}; rho = 1/2; s = 3/4; omega = [0.5, -1.25, 2, -0.75, 0.25]"),
                check_likelihood_ratio,
            ),
        declare_outcomes(Claim::new("takeuchi/eq-55", "Gallager's bound for one estimate on the support"))
            .statement(
                r"The probability of a type is at most the sum (50) of the probabilities $P_x(x'_1)$ that some rival
                wins, and $P_x(x'_1) \le (52) \le (53) \le (55)$.",
            )
            .covers("eq-50 eq-52 eq-53 eq-55")
            .uses("takeuchi/eq-54")
            .parameters("for s in [0, inf)")
            .size_limit("N", 5)
            .size_limit("N - k", 3)
            .size_limit("u_max^2/sigma2", 2)
            .size_limit("2*s*u_max*sqrt(ln(N/k)/sigma2)", 1)
            .check_at(SMALL_SIGNAL, check_union_bound)
            .check_at(format!("{SMALL_SIGNAL}; (rho, s) = (1/2, 1/2), (1, 1/4)"), check_chernoff_bounds),
        Claim::new("takeuchi/chernoff-parameter", "The best parameter in Chernoff's bound")
            .statement(
                r"The exponent $f(s, \rho)$ of (57) is least at $s = (a + b)/(2(a\rho + b))$. There the power of $N/k$
                in (56) is that in (58), and for $b = 0$ that in (59).",
            )
            .covers("text-chernoff-parameter")
            .parameters("for a, b, sigma2 in (0, inf); for s in [0, inf); for rho in [0, 1]")
            .parameters("let least = chernoff_exponent((a + b)/(2*(a*rho + b)), rho, a, b)")
            .asserts("chernoff_exponent(s, rho, a, b) >= least = -(a + b)^2/(4*(a*rho + b))")
            .asserts("rho*least/(2*sigma2) = -gallager(sigma2, rho, a, b, 0)")
            .asserts(
                "for a in (0, inf); for s in [0, inf); for rho in (0, 1];
                rho*chernoff_exponent(s, rho, a, 0) >= rho*chernoff_exponent(1/(2*rho), rho, a, 0) = -a/4",
            ),
        declare_outcomes(Claim::new("takeuchi/eq-61", "Gallager's bound for one type"))
            .statement(
                r"The probability of a type with $w'$ wrong values is at most (56) for every $s \ge 0$. The best $s$
                gives (58), which is (59) for $w = 0$ and at most (61) for $w > 0$.",
            )
            .covers("eq-56 eq-58 eq-59 eq-61")
            .uses("takeuchi/eq-55 takeuchi/chernoff-parameter")
            .size_limit("1/rho", 8)
            .check_at(
                "(N, k, alphabet, sigma2, repeated_entries) = (2^200, 3, {1}, 0.2, [1]), (4, 2, {-1, 2}, 0.01, [-1, 2]),
                (2^40, 2, {1, 2}, 0.05, [1]); rho = 1/8, 1/2, 1",
                check_type_bounds,
            ),
    ]
}

/// The signal, and the rivals x′ that share an outcome's x′₁ and m₂, as whole vectors.
fn signal_and_rivals(law: &ErrorLaw, outcome: &Outcome) -> (Vec<f64>, Vec<Vec<f64>>) {
    let zeros = law.channel.n().to_usize_wrapping() - law.signal.len();
    let tails = sparse_vectors(zeros, outcome.off.len(), law.channel.alphabet().values());
    let tails = tails.into_iter().filter(|tail| non_zero(tail) == outcome.off);
    ([law.signal.clone(), vec![0.0; zeros]].concat(), tails.map(|tail| [outcome.on.clone(), tail].concat()).collect())
}

fn non_zero(x: &[f64]) -> Vec<f64> {
    x.iter().copied().filter(|&u| u != 0.0).collect()
}

/// The outcomes, grouped by their m and w′, with a name for each group.
fn types(law: &ErrorLaw) -> Vec<(String, Vec<Outcome>)> {
    let name = |outcome: &Outcome| {
        let [on, off] = [&outcome.on, &outcome.off].map(|part| non_zero(part).iter().join(", "));
        format!("values ({on}) on and ({off}) off the support, w′ = {}", outcome.w_prime)
    };
    law.outcomes().into_iter().into_group_map_by(name).into_iter().sorted_by(|a, b| a.0.cmp(&b.0)).collect()
}

fn name(outcome: &Outcome) -> String {
    format!("x′₁ = ({}), off the support ({})", outcome.on.iter().join(", "), outcome.off.iter().join(", "))
}

/// p(y | x′)/p(y | x) from the Gaussian densities.
fn ratio<T: Real>(y: &[T], x: &[f64], rival: &[f64], variance: &T) -> T {
    let compute_cost = |x: &[f64]| y.iter().zip(x).map(|(y, &x)| (y.clone() - x).square()).sum::<T>();
    ((compute_cost(x) - compute_cost(rival)) / variance / 2.0).exp()
}

/// f(s, ρ) of (57).
fn compute_chernoff_exponent<T: Real>([s, rho, a, b]: [T; 4]) -> T {
    (a.clone() * rho + &b) * s.square() - (a + b) * s
}

/// The last line of (55), as a bound on Pₓ(x′₁).
fn chernoff_bound(law: &ErrorLaw, outcome: &Outcome, s: f64, rho: f64) -> Interval {
    let rivals = Interval::exact(binomial(law.channel.n().clone() - law.k(), outcome.w()));
    let exponent = compute_chernoff_exponent([s, rho, outcome.a, outcome.b].map(Interval::of));
    (rivals.ln() * rho + exponent * rho / law.channel.noise_variance() / 2.0).exp()
}

fn check_likelihood_ratio(check: &mut Check, point: &Point) -> Result<()> {
    let (law, [rho, s]) = (ErrorLaw::read(point)?, point.get_all::<Interval, _>(["rho", "s"])?);
    let (variance, [n, k]) = (law.channel.noise_variance(), point.get_all::<usize, _>(["N", "k"])?);
    let noise = point.get::<Vec<Rational>>("omega")?.iter().map(Interval::exact).cycle().take(n).collect_vec();
    let power = |exponent: Interval| (exponent * &s / &variance).exp();
    for outcome in law.outcomes() {
        let (x, rivals) = signal_and_rivals(&law, &outcome);
        let y = noise.iter().zip(&x).map(|(noise, &x)| noise + x).collect_vec();
        let powered = |rival: &Vec<f64>| ratio(&y, &x, rival, &variance).pow(&s);
        let subtract = |rival: &[f64], index: usize| Interval::of(rival[index]) - x[index];
        let drift = |rival: &[f64], part: std::ops::Range<usize>| {
            part.map(|index| subtract(rival, index) * &noise[index]).sum::<Interval>()
        };
        let half_distance = (0..n).map(|index| subtract(&rivals[0], index).square()).sum::<Interval>() / 2.0;
        check.at(name(&outcome));
        for rival in &rivals {
            check
                .equal("(p(y | x′)/p(y | x))ˢ = (54)", powered(rival), power(drift(rival, 0..n) - &half_distance))
                .control("the opposite sign of ω", power(-drift(rival, 0..n) - &half_distance));
        }
        let whole = rivals.iter().map(powered).sum::<Interval>().pow(&rho);
        let on = power((drift(&outcome.on, 0..k) - &half_distance) * &rho);
        let off: Interval = rivals.iter().map(|rival| power(drift(rival, k..n))).sum();
        check
            .equal("the integrand of (53) = that of (55)", whole, &on * off.pow(&rho))
            .control("no power ρ off the support", on * off);
    }
    Ok(())
}

/// The number of rivals that are at least as likely as the signal, for one draw of the noise.
fn count_winners(stream: &mut Stream, (x, rivals): &(Vec<f64>, Vec<Vec<f64>>), variance: f64) -> f64 {
    let y = normals(stream, x.len(), variance).iter().zip(x).map(|(noise, x)| x + noise).collect_vec();
    rivals.iter().filter(|rival| ratio(&y, x, rival, &variance) >= 1.0).count() as f64
}

fn check_union_bound(check: &mut Check, point: &Point) -> Result<()> {
    let (law, trials) = (ErrorLaw::read(point)?, check.effort(20_000, 1_000_000));
    let variance = law.channel.noise_variance().to_f64();
    for (name, outcomes) in types(&law) {
        let probability: BigFloat = outcomes.iter().map(|outcome| law.of_outcome(outcome)).sum::<Result<_>>()?;
        let contests = outcomes.iter().map(|outcome| signal_and_rivals(&law, outcome)).collect_vec();
        let [union] = check.sample(trials, |stream| {
            [contests.iter().map(|contest| count_winners(stream, contest, variance).min(1.0)).sum()]
        });
        check
            .at(name)
            .at_most("P(type, w′ | x) ≤ (50)", probability, union)
            .control("a quarter", union.affine(0.25, 0.0));
    }
    Ok(())
}

fn check_chernoff_bounds(check: &mut Check, point: &Point) -> Result<()> {
    let (law, trials) = (ErrorLaw::read(point)?, check.effort(20_000, 1_000_000));
    let (variance, [rho, s]) = (law.channel.noise_variance().to_f64(), point.get_all(["rho", "s"])?);
    for outcome in law.outcomes().iter().filter(|outcome| outcome.a > 0.0) {
        let contest = signal_and_rivals(&law, outcome);
        let [gallager, slack] = check.sample(trials, |stream| {
            let winner_count = count_winners(stream, &contest, variance);
            [winner_count.powf(rho), winner_count.powf(rho) - winner_count.min(1.0)]
        });
        let (chernoff, bound) = (integrate_powers(&law, &contest, s, rho), chernoff_bound(&law, outcome, s, rho));
        check.at(name(outcome));
        check.at_least("(52) − Pₓ(x′₁) ≥ 0", slack, 0).control("(52) 1% smaller", gallager.value() / 100.0);
        check.at_most("(52) ≤ (53)", gallager, chernoff).control("a third", chernoff / 3.0);
        check.at_most("(53) ≤ (55)", chernoff, &bound).control("0.1% smaller", bound * 0.999);
    }
    Ok(())
}

/// (53) by quadrature. Its integrand is a product over the noise on and off the support, as takeuchi/eq-54 checks.
fn integrate_powers(law: &ErrorLaw, (x, rivals): &(Vec<f64>, Vec<Vec<f64>>), s: f64, rho: f64) -> f64 {
    let (k, variance) = (law.signal.len(), law.channel.noise_variance().to_f64());
    let integrand = |start: usize, noise: &[f64]| {
        let mut y = x.clone();
        y[start..].iter_mut().zip(noise).for_each(|(y, z)| *y += z * variance.sqrt());
        rivals.iter().map(|rival| ratio(&y, x, rival, &variance).powf(s)).sum::<f64>().powf(rho)
    };
    let integrate_part = |start: usize, length: usize| -> f64 {
        normal_grid(length, 0.75, 9.0).iter().map(|(noise, weight)| weight * integrand(start, noise)).sum()
    };
    integrate_part(0, k) * integrate_part(k, x.len() - k) / integrand(0, &[])
}

fn check_type_bounds(check: &mut Check, point: &Point) -> Result<()> {
    let (law, rho) = (&ErrorLaw::read(point)?, point.get::<f64>("rho")?);
    let (sigma2, log_ratio, n, k) = (law.channel.sigma2(), law.channel.log_ratio(), law.channel.n(), law.k());
    for (name, outcomes) in types(law).into_iter().filter(|(_, outcomes)| outcomes[0].a > 0.0) {
        let probability: BigFloat = outcomes.iter().map(|outcome| law.of_outcome(outcome)).sum::<Result<_>>()?;
        let sum_decays = |w: u32| -> Interval {
            let compute_decay = |outcome: &Outcome| {
                let [rho, a, b, w] = [rho, outcome.a, outcome.b, w.into()].map(Interval::of);
                (-gallager_exponent(sigma2, &rho, &a, &b, &w) * &log_ratio).exp()
            };
            outcomes.iter().map(compute_decay).sum()
        };
        let w = outcomes[0].w();
        let [eq_56, eq_58] =
            [n.clone() - k, n.clone()].map(|n| Interval::exact(binomial(n, w)).pow(&Interval::of(rho)) * sum_decays(0));
        check.at(name);
        for (step, bound) in [("P(type, w′ | x) ≤ (56) at the best s", &eq_56), ("P(type, w′ | x) ≤ (58)", &eq_58)]
        {
            check.at_most(step, &probability, bound).control("to the power 1.05", bound.pow(&Interval::of(1.05)));
        }
        if w > 0 {
            let (factor, rest) = ((Interval::of(1.0).exp() * Interval::exact((k, w))).powi(w as i32), sum_decays(w));
            check.at_most("(58) ≤ (61)", eq_58, factor * &rest).control("no factor (ek/w)^w", rest);
        }
    }
    Ok(())
}
