//! Claims about the limiting errors and their windows.

use super::bounds::{ErrorBounds, average_over, find_equal_gain};
use super::{compute_ml_limit, compute_mmse_limit, steps};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Term};
use crate::error::Result;
use crate::estimators::Alphabet;
use crate::expression::Library;
use crate::numerics::special::normal_tail;
use crate::numerics::{Integer, Interval, Real, power_of_two};
use crate::takeuchi::cases::{CHANNEL, case, read_channel};
use crate::takeuchi::converse::Block;
use crate::takeuchi::{Channel, square_error};

/// n Q(z − δ) at z = √(2L) and δ = c ln L/z has the order L^(c − 1/2).
const ZERO_COUNT_LIMIT: &str =
    "for c in [0, 1]; limit(L, inf, exp(L)*Q(sqrt(2*L) - c*ln(L)/sqrt(2*L))/L^(c - 1/2)) = 1/(2*sqrt(pi))";
const OUTLIER_LIMIT: &str = "for c in (0, inf); limit(L, inf, sqrt(L)*Q(c*sqrt(L))) = 0";
const SHIFT_LIMIT: &str = "limit(L, inf, ln(L)/sqrt(2*L)) = 0";

fn define_formulas(library: &mut Library) -> Result<()> {
    let parameters = ["r in (-∞, ∞)", "u in (0, ∞)", "v in (0, ∞)"];
    library.define("equal_gain_position", parameters, |[r, u, v]| Ok(find_equal_gain(&r, &u, &v)))
}

/// Declares the window at offset ξ around the magnitude v of the point with the given index, in increasing order.
fn declare_window(claim: Claim) -> Claim {
    claim
        .parameters("for alphabet; for integer index in [1, M]; for xi in (-inf, inf)")
        .obstacle(Obstacle::Probability)
        .size_limit("M", 2)
        .size_limit("u_max/u_min", 4)
        .size_limit("abs(xi)", 2)
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        Claim::new("takeuchi/ml-limit/selection", "Two counting facts about the ML estimate")
            .statement(
                r"For every level $\lambda$, the ML estimate misses no more non-zero entries of gain above $\lambda$
                than there are zeros of gain above $\lambda$. If there are $k$ such zeros, it selects only gains above
                $\lambda$.",
            )
            .uses("takeuchi/proposition-1")
            .parameters("for alphabet; for integer k in [1, inf)")
            .domain(r"Every $y \in \{-2, \dots, 3\}^4$, and every level.")
            .obstacle(Obstacle::Structure)
            .size_limit("k", 3)
            .check_at("alphabet = {1}, {-1, 2}; k = 1, 2", steps::check_selection),
        Claim::new("takeuchi/ml-limit/rounding", "Where another magnitude reaches the same gain")
            .statement(r"The magnitude $v$ reaches the gain $ur - u^2/2$ of $u = u_\ast$ at the position $r_v$.")
            .parameters("for u, v in (0, inf); for r in (-inf, inf)")
            .asserts("equal_gain_position(r, u, v) = r + (1 - u/v)*((u + v)/2 - r)")
            .asserts(
                "for u in (0, inf); for v in (u, inf); for tau in (0, (u + v)/2]; for r in (-inf, tau]; \
                 equal_gain_position(r, u, v) >= tau - u/v*(tau - r)",
            ),
        Claim::new("takeuchi/ml-limit/tails", r"The number of zeros just below $\tau$")
            .statement(
                r"Bounds on $n Q(z - \delta)$, where $n = e^L$. For $\delta = c \ln L/z$, $e^{z\delta}$ is $L^c$.",
            )
            .uses("takeuchi/elementary/gaussian-tail")
            .asserts(
                "for L in (0, inf); let z = sqrt(2*L); for delta in [0, z); \
                 exp(z*delta)*phi(delta)/(1 + z) <= exp(L)*Q(z - delta) <= exp(z*delta)*phi(0)/(z - delta)",
            ),
        Claim::new("takeuchi/ml-limit/bound", "The ML estimator's error at finite sizes")
            .statement(
                r"The ML estimator's square error is within $u_{\max}^2 (4A/(k(A - 1)^2) + 8Q(d/(2s)) + 2\delta\phi(0) +
                6n Q(r'/s))$ of $F = (1/M) \sum_u (u^2 + u_\ast^2) \Phi((\tau - |u|)/s)$. This margin is
                $O(\ln L/\sqrt{L} + L^{-\eta})$.",
            )
            .uses(
                "takeuchi/ml-limit/selection takeuchi/ml-limit/rounding takeuchi/ml-limit/tails takeuchi/square-error",
            )
            .parameters(CHANNEL)
            .obstacle(Obstacle::Probability)
            .size_limit("ln(N)", 7000)
            .size_limit("100/ln(N)", 1)
            .size_limit("k", 1000)
            .size_limit("M", 4)
            .size_limit("u_min^2/sigma2", 10)
            .size_limit("sigma2/u_max^2", 10)
            .rows(7)
            .precision(384)
            .step("the order of A and of n Q(r′/s)", ZERO_COUNT_LIMIT)
            .step("Q(d/(2s)) is of lower order", OUTLIER_LIMIT)
            .step("δ → 0", SHIFT_LIMIT)
            .check_at(
                "N = 2^10000; k = 256; (alphabet, sigma2) = ({1}, 0.49), ({1}, 0.5), ({1, 2}, 1.15), ({1, 2}, 2.02),
                ({-2, 1}, 3), ({1, 5}, 4.5), ({-1, 5}, 4.5)",
                check_ml_bound,
            ),
        Claim::new("takeuchi/ml-limit", "The ML estimator's limiting error at every noise level")
            .statement(
                r"Let $\tau = \sqrt{2\sigma^2}$, and let $u_\ast$ be the smallest of the magnitudes nearest to $\tau$.
                As $N/k \to \infty$, for any $k$, the ML estimator's square error tends to $(1/M) \sum_u (u^2 +
                u_\ast^2)(1[|u| < \tau] + 1[|u| = \tau]/2)$.",
            )
            .uses("takeuchi/ml-limit/bound")
            .parameters("for alphabet; for sigma2 in (0, inf)")
            .domain("Each step of two alphabets at $N = 2^{10000}$. Sequences with $k = 4$, up to $N = 2^{40000}$.")
            .obstacle(Obstacle::Probability)
            .size_limit("M", 4)
            .size_limit("u_min^2/sigma2", 10)
            .size_limit("sigma2/u_max^2", 10)
            .rows(12)
            .check(check_ml_steps)
            .check_at(
                "(alphabet, sigma2) = ({1, 2}, 2), ({-1, 1, 3}, 0.5), ({1, 5}, 4.5), ({-1, 5}, 4.5)",
                check_ml_limit,
            ),
        declare_window(Claim::new("takeuchi/window/least-error", "The least error at finite sizes"))
            .statement(
                r"The square errors of the posterior mean and of the separable estimator lie between two explicit
                bounds, both of which are $(1/M) \sum_u u^2 \Phi((\tau - |u|)/s) + o(1)$ as $N/k \to \infty$.",
            )
            .uses("takeuchi/theorem-2/partition takeuchi/theorem-2/block takeuchi/ml-limit/tails")
            .parameters("for integer N in [2, inf)")
            .domain(r"$k = 1$ and $(\tau - v)/s = \xi$, where $v$ is the magnitude of the point with the given index.")
            .size_limit("ln(N)", 360)
            .size_limit("20/ln(N)", 1)
            .precision(384)
            .step("the order of the number of zeros", ZERO_COUNT_LIMIT)
            .step("the outliers vanish", OUTLIER_LIMIT)
            .step("δ → 0", SHIFT_LIMIT)
            .step("the logistic factor → 1", "for c in (0, inf); limit(L, inf, logistic(c*ln(L))) = 1")
            .check_at(
                "N = 2^512; (alphabet, index, xi) = ({1}, 1, -1), ({1}, 1, 2), ({-1, 1}, 2, 0.5), ({1, 2}, 2, 1)",
                check_least_error,
            ),
        declare_window(Claim::new("takeuchi/window", "The Gaussian window around each threshold"))
            .statement(
                r"Let $v$ be the magnitude of the point with the given index, and let $N/k \to \infty$ with
                $(\tau - v)/s \to \xi$. The least square error tends to
                $(1/M) \sum_u u^2 (1[|u| < v] + 1[|u| = v] \Phi(\xi))$, and the ML estimator's to the same with
                $u^2 + v^2$ for $u^2$.",
            )
            .uses("takeuchi/ml-limit/bound takeuchi/window/least-error")
            .domain("$k = 16$, and $N$ from $2^{16}$ to $2^{10000}$.")
            .check_at("(alphabet, index, xi) = ({1}, 1, -1), ({1}, 1, 1), ({-2, 1}, 1, 0.5)", check_window),
    ];
    Chapter::new("limiting_error", claims).formulas(define_formulas)
}

/// The alphabet, v and ξ at a point of [`declare_window`].
fn read_window(point: &Point) -> Result<(Alphabet, Interval, f64)> {
    let alphabet: Alphabet = point.get("alphabet")?;
    let magnitude = Interval::exact(&alphabet.points()[point.get::<usize>("index")? - 1]).abs();
    Ok((alphabet, magnitude, point.get("xi")?))
}

/// The channel at which (τ − v)/s is ξ.
fn build_window_channel(n: Integer, k: u32, point: &Point) -> Result<Channel<f64>> {
    let (alphabet, magnitude, offset) = read_window(point)?;
    let log_ratio = Interval::exact((n.clone(), k)).ln();
    let sigma2 = (magnitude / (-Interval::of(offset) / (log_ratio * 2.0).sqrt() + 1.0)).square() / 2.0;
    Channel::new(n, k, alphabet, sigma2.to_f64())
}

fn check_ml_bound(check: &mut Check, point: &Point) -> Result<()> {
    let channel = read_channel::<f64>(point)?;
    let (bounds, alphabet) = (ErrorBounds::from_channel(&channel)?, channel.alphabet());
    let (error, margin) = (square_error::ml(&channel)?, bounds.bound_ml_deviation(point.get("k")?)?);
    check
        .within("the error is within the margin of F", error, bounds.predict_ml_error(), margin)
        .control("u_min for u∗", bounds.predict_error(&alphabet.u_min().square()))
        .control("u_max for u∗", bounds.predict_error(&alphabet.u_max().square()));
    Ok(())
}

fn check_ml_steps(check: &mut Check) -> Result<()> {
    let staircases = [("1,2", ["0.8", "1.1", "1.15", "1.6", "3"]), ("-3,-1,2", ["0.8", "1.6", "2.6", "3.8", "6"])];
    for (alphabet, levels) in staircases {
        for sigma2 in levels {
            let channel = case::<f64>(["2^10000", "16", alphabet, sigma2])?;
            let (alphabet, sigma2) = (channel.alphabet(), channel.sigma2());
            check
                .at(&channel)
                .agree("the error ≈ its limit", square_error::ml(&channel)?, compute_ml_limit(alphabet, sigma2)?, 6)
                .control("twice the least error", compute_mmse_limit(alphabet, sigma2)? * 2u32);
        }
    }
    Ok(())
}

fn check_ml_limit(check: &mut Check, point: &Point) -> Result<()> {
    let (alphabet, sigma2): (Alphabet, f64) = (point.get("alphabet")?, point.get("sigma2")?);
    let build_term = |bits: u32| {
        let channel = Channel::new(power_of_two(bits), 4, alphabet.clone(), sigma2)?;
        let rate = ErrorBounds::from_channel(&channel)?.predict_ml_rate();
        Ok(Term::new(format!("N = 2^{bits}"), square_error::ml(&channel)?, rate))
    };
    let terms = [16, 64, 1024, 40_000].into_iter().map(build_term).collect::<Result<_>>()?;
    check
        .tends_to("the error → its limit", terms, compute_ml_limit(&alphabet, &sigma2)?)
        .control("the limit just above", compute_ml_limit(&alphabet, &sigma2.next_up())?)
        .control("the limit just below", compute_ml_limit(&alphabet, &sigma2.next_down())?);
    Ok(())
}

fn check_least_error(check: &mut Check, point: &Point) -> Result<()> {
    let channel = build_window_channel(point.get("N")?, 1, point)?;
    let (bounds, alphabet) = (ErrorBounds::from_channel(&channel)?, channel.alphabet());
    let gain = Block::new(alphabet, channel.n(), channel.noise_variance().recip()).gain;
    let (lower, upper) = (bounds.bound_least_error(), bounds.bound_separable_error());
    check
        .at_least("the least error ≥ the lower bound", f64::exact(alphabet.power()) - gain, &lower)
        .control("10% larger", lower * 1.1);
    check
        .at_most("the separable error ≤ the upper bound", square_error::separable(&channel)?, &upper)
        .control("5% smaller", upper * 0.95);
    Ok(())
}

fn check_window(check: &mut Check, point: &Point) -> Result<()> {
    type ErrorIntegral = fn(&Channel<f64>) -> Result<f64>;
    let estimators: [(&str, ErrorIntegral, f64); 2] = [
        ("the separable error → its limit", square_error::separable, 0.0),
        ("the ML error → its limit", square_error::ml, 1.0),
    ];
    let (alphabet, magnitude, offset) = read_window(point)?;
    for (step, integrate_error, false_alarms_per_miss) in estimators {
        let build_term = |bits: u32| {
            let channel = build_window_channel(power_of_two(bits), 16, point)?;
            let rate = ErrorBounds::from_channel(&channel)?.predict_window_rate();
            Ok(Term::new(format!("N = 2^{bits}"), integrate_error(&channel)?, rate))
        };
        let compute_limit = |offset: f64| {
            average_over(&alphabet, |u| {
                let miss_probability = if u.overlaps(&magnitude) {
                    normal_tail(&Interval::of(-offset))
                } else {
                    Interval::of(f64::from(u < magnitude))
                };
                (u.square() + magnitude.square() * false_alarms_per_miss) * miss_probability
            })
        };
        let terms = [16, 64, 1024, 10_000].into_iter().map(build_term).collect::<Result<_>>()?;
        check
            .tends_to(step, terms, compute_limit(offset))
            .control("a window of twice the width", compute_limit(offset / 2.0));
    }
    Ok(())
}
