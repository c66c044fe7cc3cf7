//! The law of the support: (1)–(4) and Remark 1. Its code is [`SupportPrior`].

use super::Model;
use super::curie_weiss::QUADRATIC_SOURCE;
use super::replica::Replica;
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Term};
use crate::error::Result;
use crate::estimators::SupportPrior;
use crate::numerics::Real;

/// With the parameters a and b, the choice of f: am + bm²/2, a sin bm, or a|m − b|.
pub(super) const SHAPE: &str = "for shape in {quadratic, sine, kink}";

/// The law at a point with the parameters a and b. Without a [`SHAPE`], f is quadratic.
pub(super) fn read_prior(point: &Point) -> Result<SupportPrior> {
    let [a, b]: [f64; 2] = point.get_all(["a", "b"])?;
    match point.get::<String>("shape").as_deref() {
        Ok("sine") => SupportPrior::new(move |m| a * (b * m).sin()),
        Ok("kink") => SupportPrior::new(move |m| a * (m - b).abs()),
        _ => SupportPrior::quadratic(a, b),
    }
}

pub(super) fn chapter() -> Chapter {
    let claims = [
        Claim::new("huleihel-merhav/eq-4", "The normalization of the support's law")
            .statement(
                r"$1/C_n$ is the sum of $\Omega(m) \exp(n f(m))$ over $m$, and $(1/n) \ln C_n \to -h_2(m_a) - f(m_a)$.
                The law concentrates at the maximizer $m_a$.",
            )
            .covers("eq-4")
            .parameters(format!("{SHAPE}; {QUADRATIC_SOURCE}"))
            .domain(
                r"$f$ is $am + bm^2/2$, $a \sin bm$ or $a|m - b|$. All $2^{12}$ supports; limits up to $n = 2^{14}$.",
            )
            .obstacle(Obstacle::Structure)
            .size_limit("abs(a)", 4)
            .size_limit("abs(b)", 10)
            .check_at(
                "(shape, a, b) = (quadratic, -3, 5), (quadratic, 2, -20), (sine, 1, 9), (kink, -3, 0.25)",
                check_normalization,
            ),
        Claim::new("huleihel-merhav/iid-source", "Independent entries have a linear $f$, and $m_a = p$")
            .statement(
                r"For $f(m) = m \ln(p/(1 - p))$ and $C_n = (1 - p)^n$, a support of $j$ entries has the probability
                $p^j (1 - p)^{n-j}$. The exponent $F = h_2 + f$ is strictly concave, and is greatest at $m = p$.",
            )
            .covers("text-iid-source")
            .parameters("for p, m in (0, 1); let F = -m*ln(m) - (1 - m)*ln(1 - m) + m*ln(p/(1 - p))")
            .asserts(
                "for p in (0, 1); for integer n in [1, inf); for integer j in [0, n]; \
                 (1 - p)^n*exp(j*ln(p/(1 - p))) = p^j*(1 - p)^(n - j)",
            )
            .asserts("diff(m, diff(m, F)) < 0")
            .asserts("F <= -ln(1 - p) = limit(m, p, F)"),
        Claim::new("huleihel-merhav/remark-1", "A phase transition caused by the source")
            .statement(
                "Dependence among the $S_i$ can cause a phase transition of its own. For $f(m) = am + bm^2/2$ it is at \
                 $a = -b/2$.",
            )
            .covers("remark-1")
            .uses("huleihel-merhav/eq-4")
            .parameters("for b in (4, inf)")
            .domain("Both sides of $a = -b/2$, at distance $n^{-1/2}$; $n$ up to $2^{14}$.")
            .obstacle(Obstacle::Probability)
            .size_limit("b", 20)
            .size_limit("1/(b - 4)", 10)
            .check_at("b = 6, 8", check_transition)
            .check(check_error_gap),
    ];
    Chapter::new("support_law", claims)
        .definition("figure-1", "A diagram of the encoder, the noise and the decoder.")
        .definition("eq-1..3 footnote-1", "The rate, the magnetization and its name, and the law of the support.")
        .reading(
            "eq-4",
            "$f$ is continuous. Otherwise its values at the points $j/n$ need not say anything about its maximum.",
        )
        .not_checkable(
            "text-discrete-patterns",
            r"Remark 1 also says that the analysis extends to any discrete law of $S_i$, but states no result for that
            case.",
        )
}

const SIZES: [usize; 4] = [1 << 6, 1 << 8, 1 << 11, 1 << 14];

/// The terms of a sequence along [`SIZES`].
fn sequence(value: impl Fn(usize) -> Result<f64>, rate: impl Fn(f64) -> f64) -> Result<Vec<Term>> {
    SIZES.into_iter().map(|n| Ok(Term::new(n, value(n)?, rate(n as f64)))).collect()
}

fn check_normalization(check: &mut Check, point: &Point) -> Result<()> {
    let prior = read_prior(point)?;
    let weight = |support: u32| (12.0 * prior.f(f64::from(support.count_ones()) / 12.0)).exp();
    let by_size = (0..=12).map(|size| weight((1 << size) - 1)).sum::<f64>();
    check
        .equal(
            r"the sum over $2^{12}$ supports $= \sum \Omega(m) \exp(nf)$",
            (0..1 << 12).map(weight).sum::<f64>(),
            (-prior.law(12)?.ln_normalizer()).exp(),
        )
        .control(r"no $\Omega$", by_size);

    let m_a = prior.magnetization()?;
    let exponents = sequence(|n| Ok(prior.law(n)?.ln_normalizer() / n as f64), |n| n.ln() / n)?;
    check
        .tends_to(r"$(1/n) \ln C_n \to -h_2(m_a) - f(m_a)$", exponents, -prior.exponent(m_a))
        .control("1% larger", -1.01 * prior.exponent(m_a));
    let spreads = sequence(|n| Ok(prior.law(n)?.expect(|m| (m - m_a).square())), f64::recip)?;
    check.tends_to(r"$\mathbb{E}(m_S - m_a)^2 \to 0$", spreads, 0).control("a spread of 0.01", 1e-4);
    Ok(())
}

fn check_transition(check: &mut Check, point: &Point) -> Result<()> {
    let b: f64 = point.get("b")?;
    let coexisting = SupportPrior::quadratic(-b / 2.0, b)?;
    for (side, &phase) in [-1.0, 1.0].into_iter().zip(coexisting.phases()) {
        let mean =
            |n: usize| Ok(SupportPrior::quadratic(-b / 2.0 + side / (n as f64).sqrt(), b)?.law(n)?.expect(|m| m));
        check
            .at(format!("$a = -b/2 {} n^{{-1/2}}$", if side < 0.0 { '-' } else { '+' }))
            .tends_to(r"$\mathbb{E} m_S \to$ the phase on that side", sequence(mean, |n| n.sqrt().recip())?, phase)
            .control("no jump", 0.5);
    }
    Ok(())
}

/// Whatever the estimator, its error lies between that for a known support and the prior variance.
fn check_error_gap(check: &mut Check) -> Result<()> {
    let model = Model::new(0.5, 10.0, 1.0)?;
    for b in [6.0, 8.0] {
        let coexisting = SupportPrior::quadratic(-b / 2.0, b)?;
        let (sparse, dense) = (coexisting.phases()[0], coexisting.phases()[1]);
        check
            .at(format!("$b = {b}$, {}", model.format_parameters()))
            .below(
                "prior variance when sparse $<$ known-support error when dense",
                sparse,
                Replica::new(&model, &dense)?.known_support(),
            )
            .control("the same error when sparse", Replica::new(&model, &sparse)?.known_support());
    }
    Ok(())
}
