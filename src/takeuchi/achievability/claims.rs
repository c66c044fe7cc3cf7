//! Theorem 1 as a limit, and what happens on the other side of its threshold.

use super::{printed, repaired, series};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Term};
use crate::error::{Limit, Result};
use crate::estimators::Alphabet;
use crate::numerics::{Rational, Real, exact, power_of_two};
use crate::takeuchi::{Channel, square_error};

const ALPHABETS: &str = "alphabet = {1}, {-1, 1}, {1, 2}, {-1/2, 1, 3}";

/// Declares an alphabet and a noise level in `range`, for a limit that quadrature follows.
fn declare_limit(claim: Claim, range: &str) -> Claim {
    claim
        .parameters(format!("for alphabet; for sigma2 in {range}"))
        .domain(r"$N$ from $2^{16}$ to $2^{10000}$, with $k = \log_2 N$.")
        .obstacle(Obstacle::Probability)
        .size_limit("M", 3)
        .size_limit("u_min^2/sigma2", 10)
        .size_limit("sigma2/u_min^2", 10)
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let theorem = Claim::new("takeuchi/theorem-1", r"The ML estimator's square error vanishes below $u_{\min}^2/2$");
    let theorem = declare_limit(theorem, "(0, u_min^2/2)")
        .statement(
            r"If $\sigma^2 < u_{\min}^2/2$, the maximum likelihood (ML) estimate $\hat x$ has
            $\mathrm{E}\lVert x - \hat x\rVert^2/k \to 0$ as $N, k \to \infty$ with $\ln k/\ln N \to \gamma < 1$.",
        )
        .covers("theorem-1")
        .uses("takeuchi/eq-11 takeuchi/eq-22 takeuchi/eq-75 takeuchi/eq-82 takeuchi/eq-84")
        .parameters("for gamma in [0, 1)")
        .domain(
            r"For $\gamma = 0$, $N$ from $2^{16}$ to $2^{10000}$ with $k = \log_2 N$. Otherwise $k$ from $2^4$ to
            $2^{20}$.",
        )
        .check_at(
            format!("{ALPHABETS}; (sigma2, gamma) = (0.45*u_min^2, 0), (0.15*u_min^2, 1/2)"),
            check_below_threshold,
        );
    let sharp = [
        declare_limit(
            Claim::new("takeuchi/theorem-1/threshold", "The threshold of Theorem 1 is sharp"),
            "[u_min^2/2, inf)",
        )
        .statement(
            r"Let a share $p$ of the alphabet have the magnitude $u_{\min}$. The ML estimator's square error tends
                to $p u_{\min}^2$ at $\sigma^2 = u_{\min}^2/2$, and to $2p u_{\min}^2$ just above.",
        )
        .uses("takeuchi/ml-limit")
        .check_at(format!("{ALPHABETS}; sigma2 = 0.5*u_min^2, 0.55*u_min^2"), |check, point| {
            ML.check_limit(check, "E‖x − x̂‖²/k → p u_min² or 2p u_min²", point)
        }),
        declare_limit(
            Claim::new("takeuchi/separable-threshold", "The separable estimator has the same threshold"),
            "(0, inf)",
        )
        .statement(
            r"The square error of $\mathrm{E}[x_n \mid y_n]$ tends to 0 if and only if $\sigma^2 < u_{\min}^2/2$.
                If a share $p$ of the alphabet has the magnitude $u_{\min}$, the limit is $p u_{\min}^2/2$ at the
                threshold and $p u_{\min}^2$ just above.",
        )
        .covers("text-separable-threshold")
        .check_at(
            "alphabet = {-1, 1}, {1, 2}, {-1/2, 1, 3}; sigma2 = 0.45*u_min^2, 0.5*u_min^2, 0.55*u_min^2",
            |check, point| SEPARABLE.check_limit(check, "E‖x − x̂‖²/k → 0, p u_min²/2 or p u_min²", point),
        ),
    ];
    let claims = itertools::chain!([theorem], repaired::claims(), sharp, printed::claims(), series::claims());
    Chapter::new("achievability", claims)
        .definition("eq-12", "The types of estimates.")
        .reading("eq-11 eq-15", r"For an alphabet of one point, $d_{\max}$ and $d_{\min}$ are 0, and $(M - 1)^0$ is 1.")
        .reading(
            "eq-81",
            "Our copy closes the interval on which $a > 0$. It is half open, as in (17). (79) holds at the end too.",
        )
}

const SIZES: [(u32, u32); 5] = [(16, 16), (64, 64), (256, 256), (1024, 1024), (10_000, 10_000)];

/// An estimator along a sequence of sizes.
struct Sequence {
    error: fn(&Channel<f64>) -> Result<f64>,
    /// The pairs (log₂ N, k).
    sizes: [(u32, u32); 5],
    /// The |y|/u_min beyond which the estimator keeps a coordinate, as a function of v = √(2σ²)/u_min.
    cut: fn(f64) -> f64,
    /// The loss for each weakest signal that is lost, over u_min².
    loss: u32,
}

/// With few signals, the cut is where k zeros reach.
const ML: Sequence = Sequence { error: square_error::ml, sizes: SIZES, cut: |v| v, loss: 2 };
/// This cut makes misses and false alarms equally frequent.
const SEPARABLE: Sequence =
    Sequence { error: square_error::separable, sizes: SIZES, cut: |v| (1.0 + v * v) / 2.0, loss: 1 };

impl Sequence {
    /// The square errors at σ² = `factor` · u_min²/2, with the predicted rate.
    fn terms(&self, alphabet: &Alphabet, factor: &Rational) -> Result<Vec<Term>> {
        let (sigma2, v) = (f64::exact(alphabet.u_min().square() / 2 * factor), f64::exact(factor).sqrt());
        let term = |&(bits, k): &(u32, u32)| {
            let channel = Channel::new(power_of_two(bits), k, alphabet.clone(), sigma2)?;
            let (exponent, log_ratio) = (((1.0 - (self.cut)(v)) / v).powi(2), channel.log_ratio());
            let rate = if *factor == 1 { log_ratio.ln() / log_ratio.sqrt() } else { (-exponent * log_ratio).exp() };
            Ok(Term::new(format!("N = 2^{bits}, k = {k}"), (self.error)(&channel)?, rate))
        };
        self.sizes.iter().map(term).collect()
    }

    /// The limit at σ² = `factor` · u_min²/2: none, half or all of the weakest signals are lost.
    fn limit(&self, alphabet: &Alphabet, factor: Rational) -> Rational {
        let weakest = alphabet.points().iter().filter(|&u| u.clone().abs() == alphabet.u_min()).count();
        let halves = usize::from(factor >= 1) + usize::from(factor > 1);
        alphabet.u_min().square() * Rational::from((weakest * halves, 2 * alphabet.size())) * self.loss
    }

    fn check_limit(&self, check: &mut Check, step: &str, point: &Point) -> Result<()> {
        let alphabet: Alphabet = point.get("alphabet")?;
        let [sigma2, u_min]: [Rational; 2] = point.get_all(["sigma2", "u_min"])?;
        let next = alphabet.points().iter().map(|u| u.clone().abs()).filter(|magnitude| *magnitude > u_min).min();
        let is_near = next.is_none_or(|next| (next + &u_min).square() / 8u32 > sigma2);
        check.assume(is_near, "√(2σ²) is below the midpoint of u_min and the next magnitude")?;
        let factor = sigma2 * 2u32 / u_min.square();
        let limit = self.limit(&alphabet, factor.clone());
        check
            .tends_to(step, self.terms(&alphabet, &factor)?, &limit)
            .control("0.001 more", limit + exact("0.001"))
            .control("the limit at the threshold", self.limit(&alphabet, 1.into()));
        Ok(())
    }
}

fn check_below_threshold(check: &mut Check, point: &Point) -> Result<()> {
    let gamma: f64 = point.get("gamma")?;
    if gamma == 0.0 {
        return ML.check_limit(check, "E‖x − x̂‖²/k → 0 for γ = 0", point);
    }
    Limit::AtLeast(0.002).check("a positive gamma", gamma)?;
    let sizes = [4, 8, 12, 16, 20].map(|bits: u32| ((f64::from(bits) / gamma).ceil() as u32, 1 << bits));
    // With many errors, the ML estimator has as many of each kind, so it cuts where the separable one does.
    Sequence { sizes, cut: SEPARABLE.cut, ..ML }.check_limit(check, "E‖x − x̂‖²/k → 0 for γ > 0", point)
}
