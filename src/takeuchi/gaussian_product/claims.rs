//! Claims about Proposition 6 and its use in Appendix H.

use itertools::{Itertools, iproduct};

use super::{product_moment, radicand};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Value};
use crate::error::{Limit, Result};
use crate::estimators::Alphabet;
use crate::estimators::brute_force::sparse_vectors;
use crate::expression::Library;
use crate::numerics::{Interval, Rational, Real, dot};
use crate::takeuchi::cases::to_exact_entries;

/// The radicand of (187) for vectors with the norms a and b and the cosine c.
fn define_formulas(library: &mut Library) -> Result<()> {
    let parameters = ["v in (-∞, ∞)", "a in [0, ∞)", "b in [0, ∞)", "c in [-1, 1]"];
    library.define("moment_radicand", parameters, |[v, a, b, c]| {
        // One coordinate along u₁ is enough, with the rest of u₂ in v.
        Ok(radicand(&((-c.square() + 1.0) * b.square() / 2.0 + v), &[a], &[b * c]))
    })
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        Claim::new("takeuchi/proposition-6", "The exponential moment of a Gaussian product")
            .statement(
                r"For a standard normal vector $a$, $\mathrm{E} \exp(a^T u_1 (v a^T u_1 + a^T u_2))$ is the inverse
                square root of $(1 - u_2^T u_1)^2 - (2v + \lVert u_2 \rVert^2) \lVert u_1 \rVert^2$ if that is
                positive. Otherwise it is infinite.",
            )
            .covers("proposition-6 eq-187")
            .uses("takeuchi/eq-189")
            .parameters("for v in (-inf, inf); for vector u1; for vector u2")
            .obstacle(Obstacle::Structure)
            .check_at(
                "(u1, u2) = ([1/2], [1/4]), ([1], [0]), ([1/2, 0], [0, 1]), ([1/2, -1/4], [-1, 1/2]), ([1], [2]),
                    ([1, 1/2], [3/2, -1/4]), ([0, 0], [1, -2]), ([1/4, -1/2, 0, 1/8, 1/4], [1/2, 1/4, -1, 0, -3/4]),
                    ([1, 1, 1, 1, 1], [1, 1, 1/2, 0, 0]);
                v = -3, 0, 1/8, 1/2",
                check_determinant,
            ),
        Claim::new("takeuchi/eq-189", "The two integrals in the proof of Proposition 6")
            .statement(
                "Let $u_1$ and $u_2$ have the norms $a$ and $b$ and the cosine $c$. For independent standard normal
                $z$ and $w$, (188) is $Z_1 = az$ and $Z_2 = bcz + rw$. These have the stated covariance, and both
                equalities of (189) hold.",
            )
            .covers("eq-188 eq-189")
            .parameters("for v in (-inf, inf); for a in (0, inf); for b in [0, inf); for c in [-1, 1]")
            .parameters("let r = b*sqrt(1 - c^2); assume moment_radicand(v, a, b, c) > 0")
            .asserts("expect(z, expect(w, a*z*(b*c*z + r*w))) = a*b*c")
            .asserts("expect(z, expect(w, (b*c*z + r*w)^2)) = b^2")
            .asserts(
                "expect(z, expect(w, exp(a*z*(v*a*z + b*c*z + r*w)))) =
                expect(z, exp((2*v + 2*b*c/a + r^2)*(a*z)^2/2)) = 1/sqrt(moment_radicand(v, a, b, c))",
            ),
        Claim::new("takeuchi/eq-190/bounds", "The bounds on the moment of two sparse vectors")
            .statement(
                r"Let two $k$-sparse vectors have the norms $\xi u_{\max} \sqrt{k}$ and $\eta u_{\max} \sqrt{k}$ and
                the cosine $c$, and let $z = u_{\max}^2 \alpha$. The closed forms in (190) and (193) are at most
                $(1 - 2z)^{-1/2}$. That in (191), where $c = 0$, is at most $(1 - z^2)^{-1/2}$.",
            )
            .covers("eq-190 eq-191 eq-193")
            .parameters("for xi, eta in [0, 1]; for c in [-1, 1]; for z in (0, 1)")
            .asserts("assume z < 1/2; 1/sqrt(moment_radicand(0, xi*z, eta, c)) <= 1/sqrt(1 - 2*z)")
            .asserts("1/sqrt(moment_radicand(0, xi*z, eta, 0)) <= 1/sqrt(1 - z^2)"),
        Claim::new("takeuchi/eq-190", "The moment of two sparse vectors")
            .statement(
                r"For $k$-sparse $x$ and $x'$, $\mathrm{E} \exp((\alpha/k) a^T x' a^T x)$ has the closed forms in
                (190)–(193).",
            )
            .covers("eq-190..193")
            .uses("takeuchi/proposition-6")
            .parameters("for integer k in [1, inf); for alphabet; for alpha in (0, 1/(2*u_max^2))")
            .domain("$N = 2k$, and every pair up to symmetry.")
            .obstacle(Obstacle::Structure)
            .size_limit("k", 3)
            .size_limit("M^k", 9)
            .check_at(
                "(k, alphabet) = (1, {1}), (1, {-2, 1}), (2, {-2, 1}), (2, {-3, 1/2, 2}), (3, {-2, 1});
                alpha = 0.1/(2*u_max^2), 0.99/(2*u_max^2)",
                check_sparse_pairs,
            ),
    ];
    Chapter::new("gaussian_product", claims).formulas(define_formulas)
}

/// det(I − 2B) for the form aᵀBa = aᵀu₁ (v aᵀu₁ + aᵀu₂), by elimination, if that matrix is positive definite.
fn determinant(v: &Rational, u1: &[Rational], u2: &[Rational]) -> Option<Rational> {
    let entry = |i: usize, j: usize| {
        Rational::from(i == j) - (v.clone() * 2u32 * &u1[j] + &u2[j]) * &u1[i] - u2[i].clone() * &u1[j]
    };
    let mut rows = (0..u1.len()).map(|i| (0..u1.len()).map(|j| entry(i, j)).collect_vec()).collect_vec();
    let mut product = Rational::from(1);
    while let Some(last) = rows.pop() {
        let pivot = Some(&last[rows.len()]).filter(|&pivot| *pivot > 0)?;
        for (row, factor) in rows.iter_mut().zip(&last) {
            row.iter_mut().zip(&last).for_each(|(entry, other)| *entry -= factor.clone() * other / pivot);
        }
        product *= pivot;
    }
    Some(product)
}

/// The Gaussian integral that a determinant stands for.
fn moment(determinant: Option<Rational>) -> Interval {
    determinant.map_or(Interval::of(f64::INFINITY), |determinant| Interval::exact(determinant).sqrt().recip())
}

fn convert<T: Real>(vector: &[Rational]) -> Vec<T> {
    vector.iter().map(T::exact).collect()
}

fn check_determinant(check: &mut Check, point: &Point) -> Result<()> {
    let (v, [u1, u2]) = (point.get::<Rational>("v")?, point.get_all::<Vec<Rational>, _>(["u1", "u2"])?);
    check.assume(u1.len() == u2.len(), "u1 and u2 have the same length")?;
    Limit::AtMost(100.0).check("the length of u1", u1.len() as f64)?;
    let (determinant, v) = (determinant(&v, &u1, &u2), Interval::exact(v));
    let (u1, u2) = (convert::<Interval>(&u1), convert::<Interval>(&u2));
    let (printed, halved) = (product_moment(&v, &u1, &u2), product_moment(&(v / 2.0), &u1, &u2));
    check
        .equal("I − 2B is positive definite = the condition of (187)", determinant.is_some(), printed.is_ok())
        .control("v for 2v", halved.is_ok());
    if let (Ok(printed), Ok(halved)) = (printed, halved) {
        check.equal("det(I − 2B)^−1/2 = (187)", moment(determinant), printed).control("v for 2v", halved);
    }
    Ok(())
}

fn check_sparse_pairs(check: &mut Check, point: &Point) -> Result<()> {
    let (k, alpha) = (point.get::<usize>("k")?, point.get::<Rational>("alpha")?);
    let alphabet: Alphabet = point.get("alphabet")?;
    let vectors = sparse_vectors(2 * k, k, alphabet.values());
    let is_sorted = |x: &&Vec<f64>| x[..k].is_sorted() && x[k..].iter().all(|&entry| entry == 0.0);
    let list = |x: &[f64]| x.iter().map(Value::from).join(", ");
    for (x, other) in iproduct!(vectors.iter().filter(is_sorted), &vectors) {
        check.at(format!("x = ({}), x′ = ({})", list(x), list(other)));
        let [x, u2] = [x, other].map(|vector| to_exact_entries(&alphabet, vector));
        let u1 = x.iter().map(|entry| alpha.clone() * entry / k as u32).collect_vec();
        let moment = moment(determinant(&Rational::new(), &u1, &u2));
        let (u1, u2) = (convert::<Interval>(&u1), convert::<Interval>(&u2));
        let closed = product_moment(&Interval::of(0.0), &u1, &u2)?;
        check.equal("the moment = its closed form", &moment, &closed).control("10⁻⁶ larger", closed * 1.000_001);
        let reduce = |v: Interval| product_moment(&v, &u1[..k], &u2[..k]);
        check
            .equal("(192) the moment, with a₂ integrated out", moment, reduce(dot(&u2[k..], &u2[k..]) / 2.0)?)
            .control("a₂ left out", reduce(Interval::of(0.0))?);
    }
    Ok(())
}
