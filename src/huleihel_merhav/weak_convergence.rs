//! Lemmas 5 and 6: what convergence in law says about functions and expectations.

use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Severity, WitnessKind};
use crate::error::Result;
use crate::numerics::{Rational, exact};

pub(super) fn chapter() -> Chapter {
    let claims = [
        Claim::new("huleihel-merhav/lemma-5", "The continuous mapping theorem")
            .statement(
                r"If $J_i \to J$ in law and $\Phi$ is continuous at $J$ with probability 1, then $\Phi(J_i) \to
                \Phi(J)$ in law.",
            )
            .covers("lemma-5")
            .domain(
                r"$J_i$ uniform on $\{1/i, \dots, 1\}$; a step, a parabola and an unbounded $\Phi$; $\Pr(\Phi(J_i)
                \le 1/4)$.",
            )
            .parameters("for integer i in [1, inf)")
            .obstacle(Obstacle::Probability)
            .size_limit("i", 1e4)
            .step(r"the law of $J_i \to$ the uniform law", "for x in (0, 1); limit(n, inf, floor(x*n)/n) = x")
            .check_at("i = 8, 16, 256, 4096", check_mapping),
        Claim::new("huleihel-merhav/lemma-6", "Convergence of expectations and uniform integrability")
            .statement(
                r"Let $X_n \to X$ in law, with $f$ continuous wherever $X$ can lie. Then $\mathbb{E} f(X_n) \to
                \mathbb{E} f(X)$ if and only if $f(X_n)$ is asymptotically uniformly integrable: $\lim_{M \to
                \infty} \limsup_n \mathbb{E}[|f(X_n)|; |f(X_n)| > M] = 0$.",
            )
            .covers("lemma-6")
            .domain(
                r"$f(x) = x$ and $X = 0$. $X_n = \pm n$ with probability $n^{-d}/2$ each, and 0 otherwise, so
                $\mathbb{E} f(X_n) = \mathbb{E} f(X)$. The tail is the same for every $M < n$.",
            )
            .refuted(Severity::Slight, WitnessKind::Sequence)
            .true_when(
                r"The “if” is true. The “only if” is true when $f$ has one sign and $\mathbb{E} f(X)$ is finite.",
            )
            .consequence("None: the paper uses only the “if”.")
            .counterexample(
                r"Let $f(x) = x$, and let $X_n = \pm n$ with probability $1/(2n)$ each, and otherwise 0. Then $X_n \to
                0$ in law and $\mathbb{E} X_n = 0$. But for every $M$, $\mathbb{E}[|X_n|; |X_n| > M]$ tends to
                $@left$.",
            )
            .parameters("for d in (0, inf)")
            .step(
                r"$\mathbb{E}[|f(X_n)| 1(|f(X_n)| > M)] \to 0$ as $n$ and then $M$ grow",
                "limit(n, inf, n*n^(-d)) = 0",
            )
            .at_cases("d = 1"),
        Claim::new("huleihel-merhav/lemma-6/repaired", "Uniform integrability and convergence of absolute moments")
            .statement(
                r"Let $X_n \to X$ in law, with $f$ continuous wherever $X$ can lie. Then $f(X_n)$ is asymptotically
                uniformly integrable if and only if $\mathbb{E}|f(X_n)| \to \mathbb{E}|f(X)| < \infty$. In that case
                $\mathbb{E} f(X_n) \to \mathbb{E} f(X)$.",
            )
            .repairs("huleihel-merhav/lemma-6")
            .domain(
                r"$X = 1/2$, with spikes at $n$ or $\pm n$ of probability $n^{-d}$; $f(x) = x$ and $-x^2$; $n = 10^6$
                and $M = 1000$.",
            )
            .rows(12)
            .parameters("for integer d in [1, inf)")
            .obstacle(Obstacle::Probability)
            .size_limit("d", 3)
            .check_at("d = 1..3", check_absolute_moments),
    ];
    Chapter::new("weak_convergence", claims)
        .reading("lemma-5", "No measure is named. Almost everywhere is read for the law of $J$.")
}

type Function = fn(Rational) -> Rational;

/// A finite law, as pairs of a value and its probability.
struct Law(Vec<(Rational, Rational)>);

impl Law {
    fn uniform(values: Vec<Rational>) -> Self {
        let probability = Rational::from((1, values.len()));
        Self(values.into_iter().map(|value| (value, probability.clone())).collect())
    }

    /// `base`, except that with the given probability it is one of `spikes`.
    fn spiked(base: Rational, spikes: &[i64], probability: Rational) -> Self {
        let spikes = spikes.iter().map(|&spike| (spike.into(), probability.clone() / spikes.len()));
        Self(spikes.chain([(base, 1 - probability.clone())]).collect())
    }

    fn map(&self, function: impl Fn(Rational) -> Rational) -> Self {
        Self(self.0.iter().map(|(value, probability)| (function(value.clone()), probability.clone())).collect())
    }

    fn mean(&self) -> Rational {
        self.0.iter().map(|(value, probability)| value.clone() * probability).sum()
    }

    /// E[|X| 1(|X| > level)].
    fn tail(&self, level: i64) -> Rational {
        self.map(Rational::abs).map(|size| if size > level { size } else { Rational::new() }).mean()
    }
}

fn indicator(event: bool) -> Rational {
    u32::from(event).into()
}

fn check_mapping(check: &mut Check, point: &Point) -> Result<()> {
    let i: u32 = point.get("i")?;
    let law = Law::uniform((1..=i).map(|j| Rational::from((j, i))).collect());
    // Each limit is the length of the part of [0, 1] where Φ ≤ 1/4.
    let maps: [(&str, Function, &str); 3] = [
        ("1(x > 1/3)", |x| indicator(x > exact("1/3")), "1/3"),
        ("(x - 1/7)^2", |x| (x - exact("1/7")).square(), "9/14"),
        ("1/(5x)", |x| (x * 5u32).recip(), "1/5"),
    ];
    for (name, map, limit) in maps {
        let probability = law.map(map).map(|value| indicator(value <= 0.25)).mean();
        check
            .at(format!(r"$\Phi(x) = {name}$"))
            .at_most(
                r"$|P(\Phi(J_i) \le 1/4) - P(\Phi(J) \le 1/4)| \le 1/i$",
                (probability - exact(limit)).abs(),
                Rational::from((1, i)),
            )
            .control("halved", Rational::from((1, 2 * i)));
    }
    Ok(())
}

fn check_absolute_moments(check: &mut Check, point: &Point) -> Result<()> {
    let decay: u32 = point.get("d")?;
    let functions: [(&str, u32, Function); 2] = [("x", 1, |x| x), ("-x^2", 2, |x| -x.square())];
    for ((name, degree, f), (spikes, signs)) in itertools::iproduct!(functions, [("n", &[1][..]), (r"\pm n", &[1, -1])])
    {
        let law = |n: i64| {
            let spikes: Vec<i64> = signs.iter().map(|sign| sign * n).collect();
            Law::spiked(exact("1/2"), &spikes, (1, n.pow(decay)).into()).map(f)
        };
        let (n, limit) = (1_000_000, f(exact("1/2")));
        let (last, margin) = (law(n), 2.0 / n as f64);
        let (excess, tail) = (last.map(Rational::abs).mean() - limit.clone().abs(), last.tail(1000));
        check.at(format!("$f(x) = {name}$, spikes at ${spikes}$"));
        check
            .within(
                r"$\mathbb{E}|f(X_n)| - \mathbb{E}|f(X)| = \mathbb{E}[|f(X_n)| 1(|f(X_n)| > M)]$",
                excess,
                tail,
                margin,
            )
            .control("no absolute values", last.mean() - &limit);
        if decay > degree {
            check
                .within(r"$\mathbb{E} f(X_n) = \mathbb{E} f(X)$, where the tail vanishes", last.mean(), &limit, margin)
                .control("1% larger", limit * exact("1.01"));
        }
    }
    Ok(())
}
