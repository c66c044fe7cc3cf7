//! Lemmas 10, 11 and 15: moments of a quadratic form in independent entries.

mod laws;

use laws::Law;
use rug::ops::Pow;

use super::convergence::{Sides, check_convergence, check_decay_rate};
use super::ensemble::ENTRIES;
use crate::claim::{Chapter, Check, Claim, Obstacle, Point};
use crate::error::Result;
use crate::numerics::exact_matrix::{Matrix, random_complex, real};
use crate::numerics::random::{Stream, normal, normals};
use crate::numerics::{dot, exact};
use crate::simulation::random_matrix::Entries;

const PARAMETERS: &str = "for integer N in [1, inf); for entries in {signs, skewed, sparse, complex}";
const CASES: &str = "N = 2..3; entries = signs, skewed, sparse, complex";
const MAX_ORDER: u32 = 4;
/// The least C₄ at A = I, for symmetric entries of one size that are not 0 with probability q.
const LEAST_CONSTANT: &str =
    "for integer N in [1, inf); for q in (0, 1]; let C = (1 - q)*(1 + 3*(N - 2)*q*(1 - q))/(N*(1 + q))";

pub(super) fn chapter() -> Chapter {
    let claims = [
        Claim::new("huleihel-merhav/lemma-10", "Moments of a quadratic form")
            .statement(
                r"Let $x$ have $N$ independent centred entries of variance $1/N$, with $\mathbb{E}|\sqrt N X_i|^l \le
                \nu_l$. Then $\mathbb{E}|x^H A x - \mathrm{tr}(A)/N|^p \le C_p (\mathrm{tr}(AA^H)/N^2)^{p/2}
                (\nu_4^{p/2} + \nu_{2p})$, where $C_p$ depends only on $p$. The best $C_2$ is 1.",
            )
            .covers("lemma-10 eq-D.4")
            .domain(
                r"$p = 2$, over every vector. The entries of $\sqrt N x$ are $\pm 1$ (signs), 2 or $-1/2$ (skewed), 0
                or $\pm 2$ (sparse), or $\pm 1$ or $\pm i$ (complex). For $p = 4$, $A = I$.",
            )
            .parameters(PARAMETERS)
            .obstacle(Obstacle::Probability)
            .size_limit("N", MAX_ORDER)
            .step(
                r"the least $C_4$ at $A = I$, where $X_i \ne 0$ with probability $q$",
                format!(
                    "{LEAST_CONSTANT}; \
                 sum(j, 0, N, binomial(N, j)*q^j*(1 - q)^(N - j)*(j/(q*N) - 1)^4)*N^2/(1/q^2 + 1/q^3) = C"
                ),
            )
            .step("that constant is bounded", format!("{LEAST_CONSTANT}; C <= 1"))
            .check_at(CASES, check_lemma_10),
        Claim::new("huleihel-merhav/lemma-11", "The trace lemma")
            .statement(
                r"Let $x$ have independent centred entries with variance 1 and an eighth moment, and let $A$ be
                independent of $x$ and of bounded norm. Then $x^H A x/N - \mathrm{tr}(A)/N$ tends to 0 almost
                surely.",
            )
            .covers("lemma-11 eq-D.5")
            .uses("huleihel-merhav/lemma-10")
            .domain("$A$ is a random reflection plus a cyclic shift, with a random scale, for $N$ from 20 to 160.")
            .parameters(ENTRIES)
            .obstacle(Obstacle::Probability)
            .check_at("entries = gaussian, rademacher, uniform", check_lemma_11)
            .check_at("entries = uniform", check_fourth_moment),
        Claim::new("huleihel-merhav/lemma-15", "The moments of a quadratic form are finite")
            .statement(
                r"If $x$ has independent centred entries of variance 1 with $2p$ moments, then $\mathbb{E}|x^H A x|^p
                \le (N\lVert A\rVert_F)^p \mathbb{E}|X|^{2p}$ is finite. With a bounded trace it is uniform in $N$:
                $\mathbb{E}|x^H A x|^2 \le |\mathrm{tr}(A)|^2 + 2\mathbb{E}|X|^4 \lVert A\rVert_F^2$.",
            )
            .covers("lemma-15 eq-D.8")
            .uses("huleihel-merhav/lemma-10")
            .domain("$p = 2$ and 4, over every vector, with the laws of Lemma 10.")
            .parameters(PARAMETERS)
            .obstacle(Obstacle::Probability)
            .size_limit("N", MAX_ORDER)
            .check_at(CASES, check_lemma_15),
    ];
    Chapter::new("concentration", claims)
        .reading("lemma-11", "The eighth moment is read as bounded uniformly in $N$.")
        .reading(
            "lemma-10 eq-D.4",
            r"$\nu_l$ is read as a bound on the moments of $\sqrt N X_i$, as Appendix B uses it.",
        )
        .reading(
            "lemma-15 eq-D.8",
            "The entries are read as having the 2p moments of Lemma 10, which the proof invokes.",
        )
}

/// The identity, a matrix of ones off the diagonal, and a random complex matrix, each with its label.
fn list_matrices(check: &mut Check, point: &Point) -> Result<[(&'static str, Matrix); 3]> {
    let (order, mut stream) = (point.get("N")?, check.stream());
    Ok([
        ("$A = I$", Matrix::identity(order)),
        ("$A = 11^T - I$", Matrix::from_fn(order, order, |row, column| real(i32::from(row != column)))),
        ("$A$ random", Matrix::from_fn(order, order, |_, _| random_complex(&mut stream))),
    ])
}

fn check_lemma_10(check: &mut Check, point: &Point) -> Result<()> {
    let law: Law = point.get("entries")?;
    for (case, a) in list_matrices(check, point)? {
        let order_squared = a.rows().pow(2);
        let variance = law.mean(&a, |form| (form - a.trace()).norm_squared()) / order_squared;
        let bound = a.norm_squared() * law.moment(4) * 2u32 / order_squared;
        check
            .at(case)
            .at_most(r"$\mathbb{E}|x^H Ax - \mathrm{tr}\, A/N|^2 \le 2\nu_4 \mathrm{tr}\, AA^H/N^2$", variance, &bound)
            .control("1% smaller", &bound * exact("0.99"))
            .control(r"$\nu_4 = \mathbb{E}|X_i|^4$", bound / order_squared);
    }
    Ok(())
}

/// xᵀAx/N, tr A/N, and the former when the reflection is along x itself.
fn trace_lemma(entries: Entries, order: usize, stream: &mut Stream) -> [f64; 3] {
    let x: Vec<f64> = (0..order).map(|_| entries.draw(stream)).collect();
    let (axis, scale) = (normals(stream, order, 1.0), (1.0 + normal(stream).abs()) / order as f64);
    let shifted = dot(&x[1..], &x) + x[0] * x[order - 1];
    let form = |axis: &[f64]| dot(&x, &x) - 2.0 * dot(&x, axis).powi(2) / dot(axis, axis) + shifted;
    [form(&axis), order as f64 - 2.0, form(&x)].map(|total| scale * total)
}

fn check_lemma_11(check: &mut Check, point: &Point) -> Result<()> {
    let entries = point.get("entries")?;
    check_convergence(check, 2000, |order, stream| {
        let [form, trace, dependent] = trace_lemma(entries, order, stream);
        let sides = Sides::form(r"(D.5) $x^H Ax/N \to \mathrm{tr}\, A/N$", form, trace);
        Ok(vec![sides.control("15% larger", trace * 1.15).control("the value when $A$ depends on $x$", dependent)])
    })
}

fn check_fourth_moment(check: &mut Check, point: &Point) -> Result<()> {
    let entries = point.get("entries")?;
    check_decay_rate(check, ["the fourth moment of (D.5) is summable"], 2, 4000, |order, stream| {
        let [form, trace, _] = trace_lemma(entries, order, stream);
        Ok([(form - trace).powi(4)])
    })
}

fn check_lemma_15(check: &mut Check, point: &Point) -> Result<()> {
    let law: Law = point.get("entries")?;
    for (case, a) in list_matrices(check, point)? {
        let moment = |p: u32| law.mean(&a, |form| form.norm_squared().pow(p / 2));
        for p in [2, 4] {
            let bound = |scale: usize| (a.norm_squared() * scale).pow(p / 2) * law.moment(2 * p);
            check.at(format!("{case}, $p = {p}$"));
            check
                .at_most(
                    r"$\mathbb{E}|x^H Ax|^p \le (N\lVert A\rVert_F)^p \mathbb{E}|X|^{2p}$",
                    moment(p),
                    bound(a.rows().pow(2)),
                )
                .control("no $N$", bound(1));
        }
        let spread = a.norm_squared() * law.moment(4) * 2u32;
        check
            .at(case)
            .at_most(
                r"$\mathbb{E}|x^H Ax|^2 \le |\mathrm{tr}\, A|^2 + 2 \mathbb{E}|X|^4 \lVert A\rVert_F^2$",
                moment(2),
                a.trace().norm_squared() + &spread,
            )
            .control("no trace", spread);
    }
    Ok(())
}
