//! Claims about the algebraic lemmas of Appendix D.

use super::{Identity, distance_squared, lemma_7, lemma_8, lemma_9, of_known_norm, perturbation_squared};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, PointCheck};
use crate::error::{Error, Result};
use crate::numerics::exact_matrix::{Matrix, Scalar, random_complex, real};
use crate::numerics::random::Stream;
use crate::numerics::{Complex, Rational, exact};

const ORDER: &str = "for integer N in [1, inf)";
const MAX_ORDER: u32 = 12;

/// A claim whose `check` compares the sides of an identity for random matrices of order N.
fn check_random_instances(claim: Claim, check: PointCheck) -> Claim {
    claim
        .parameters(ORDER)
        .domain("Five random complex rational instances of each order. No matrix is Hermitian by design.")
        .obstacle(Obstacle::Structure)
        .size_limit("N", MAX_ORDER)
        .check_at("N = 1..4", check)
}

pub(in crate::huleihel_merhav) fn chapter() -> Chapter {
    let claims = [
        check_random_instances(
            Claim::new("huleihel-merhav/lemma-7", "The matrix inversion lemma, for one row")
                .statement(
                    r"If $U$ and $U + cxx^H$ are invertible, then $x^H(U + cxx^H)^{-1} = x^HU^{-1}/(1 + cx^HU^{-1}x)$.",
                )
                .covers("lemma-7 eq-D.1"),
            |check, point| compare_instances(check, point, "(D.1)", |[u, _, x], c| lemma_7(u, x, c)),
        ),
        check_random_instances(
            Claim::new("huleihel-merhav/lemma-8", "The matrix inversion lemma")
                .statement(
                    r"If $U$ and $U + cxx^H$ are invertible, then
                    $(U + cxx^H)^{-1} = U^{-1} - cU^{-1}xx^HU^{-1}/(1 + cx^HU^{-1}x)$.",
                )
                .covers("lemma-8 eq-D.2"),
            |check, point| compare_instances(check, point, "(D.2)", |[u, _, x], c| lemma_8(u, x, c)),
        ),
        check_random_instances(
            Claim::new("huleihel-merhav/lemma-9", "The resolvent identity")
                .statement(r"If $U$ and $V$ are invertible, then $U^{-1} - V^{-1} = -U^{-1}(U - V)V^{-1}$.")
                .covers("lemma-9 eq-D.3"),
            |check, point| compare_instances(check, point, "(D.3)", |[u, v, _], _| lemma_9(u, v)),
        ),
        Claim::new("huleihel-merhav/lemma-13", "One more row does not change a normalised trace")
            .statement(
                r"If $\lVert A\rVert$ is bounded and $B$ is Hermitian with $B > \epsilon I$, then
                $\mathrm{tr}(AB^{-1})/N - \mathrm{tr}(A(B + vv^H)^{-1})/N$ tends to 0, whatever $v$ is.",
            )
            .covers("lemma-13 eq-D.6")
            .uses("huleihel-merhav/lemma-14")
            .parameters("for epsilon in (0, inf)")
            .domain(
                r"$A = I$, and $B - \epsilon I$ is the Laplacian of a path; $v$ of growing norm along its lowest
                eigenvector; the closed form for $N$ to 8.",
            )
            .obstacle(Obstacle::Structure)
            .size_limit("max(epsilon, 1/epsilon)", 1e12)
            .step(r"the closed form of (D.6) $\to 0$", "limit(N, inf, (1/epsilon - 1/(epsilon + N^3))/N) = 0")
            .check_at("epsilon = 1/2", check_lemma_13),
        Claim::new("huleihel-merhav/lemma-14", "The rank-one perturbation lemma")
            .statement(
                r"For $B \ge 0$ and $z = a + ib$ off $[0, \infty)$, $|\mathrm{tr}(((B - zI)^{-1} - (B + xx^H - zI)^{-1})A)|$
                is at most $\lVert A\rVert/\mathrm{dist}(z, [0, \infty))$.",
            )
            .covers("lemma-14 eq-D.7")
            .parameters(format!("{ORDER}; for a, b in (-inf, inf); assume max(-a, abs(b)) > 0"))
            .domain("A random singular $B$, with a short and a long random $x$.")
            .obstacle(Obstacle::Structure)
            .size_limit("N", MAX_ORDER)
            .check_at("N = 1..4; (a, b) = (-1, 0), (-1/100, 0), (-1, 2), (0, 1), (2, 1/10), (5, -1)", check_lemma_14),
    ];
    Chapter::new("rank_one", claims)
}

fn random(rows: usize, columns: usize, stream: &mut Stream) -> Matrix {
    Matrix::from_fn(rows, columns, |_, _| random_complex(stream))
}

/// Compares the sides for two random matrices, a vector and a scalar, unless they miss the hypotheses.
fn compare_instances(
    check: &mut Check,
    point: &Point,
    step: &str,
    compute_sides: fn(&[Matrix; 3], &Scalar) -> Option<Identity>,
) -> Result<()> {
    let (order, mut stream) = (point.get("N")?, check.stream());
    for instance in 1..=5 {
        let matrices = [order, order, 1].map(|columns| random(order, columns, &mut stream));
        if let Some(identity) = compute_sides(&matrices, &random_complex(&mut stream)) {
            identity.compare(check.at(format!("instance {instance}")), step);
        }
    }
    Ok(())
}

fn singular() -> Error {
    Error::not_converged("a resolvent does not exist")
}

/// v has the squared norm N³, and moves only the eigenvalue ε.
fn check_lemma_13(check: &mut Check, point: &Point) -> Result<()> {
    let epsilon: Rational = point.get("epsilon")?;
    for order in [2usize, 4, 8] {
        let steps =
            Matrix::from_fn(order, order - 1, |row, step| real(i32::from(row == step) - i32::from(row == step + 1)));
        let (v, z) = (Matrix::from_fn(order, 1, |_, _| real(order)), real(-epsilon.clone()));
        let squared = perturbation_squared(&Matrix::identity(order), &steps.outer(), &v, &z).ok_or_else(singular)?;
        let get_closed_form =
            |power: u32| ((epsilon.clone().recip() - (epsilon.clone() + order.pow(power)).recip()) / order).square();
        check
            .at(format!("$N = {order}$"))
            .equal("the square of (D.6) $=$ that of its closed form", squared / order.pow(2), get_closed_form(3))
            .control("$N^2$ for $N^3$", get_closed_form(2));
    }
    Ok(())
}

fn check_lemma_14(check: &mut Check, point: &Point) -> Result<()> {
    let (order, mut stream): (usize, _) = (point.get("N")?, check.stream());
    let z = Complex::new(point.get("a")?, point.get("b")?);
    for length in [1, 1000] {
        let [left, right, x] = [(); 3].map(|()| random(order, 1, &mut stream));
        let (a, b) = (of_known_norm(&left, &right), random(order, order - 1, &mut stream).outer());
        let change = perturbation_squared(&a, &b, &x.times(&real(length)), &z).ok_or_else(singular)?;
        let bound = order.pow(2) / distance_squared(&z);
        check.at(format!("$x$ scaled by {length}"));
        check.at_most("(D.7), squared", change, &bound).control("1% smaller", bound * exact("0.99"));
    }
    Ok(())
}
