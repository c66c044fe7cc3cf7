//! How far Lemma 4 extends in its weight Θ: Remarks 4 and 5, footnote 6, and Proposition 1.

use itertools::Itertools;

use super::convergence::{Sides, check_convergence, check_decay_rate};
use super::ensemble::ENTRIES;
use super::resolvent::sample::{Case, TALL, WIDE, declare_covariance};
use crate::claim::{Chapter, Check, Claim, Point, Severity, Term, WitnessKind};
use crate::error::Result;
use crate::numerics::exact_matrix::{self, real};
use crate::numerics::random::{Stream, normal};
use crate::numerics::statistics::Mean;
use crate::numerics::{Interval, Real, dot};
use crate::simulation::dense::{Matrix, Ridge};
use crate::simulation::random_matrix::Entries;

fn create_centred_claim(id: &'static str, title: &'static str) -> Claim {
    declare_covariance(Claim::new(id, title), ENTRIES)
}

pub(super) fn chapter() -> Chapter {
    let cases = format!("{WIDE}; entries = gaussian, uniform; gamma = 0.5 | {TALL}; entries = rademacher; gamma = 0.5");
    let claims = [
        Claim::new("huleihel-merhav/remark-4", "Lemma 4 without normalisation")
            .statement(
                r"Let $X$ be $m \times l$, with i.i.d. entries of variance $1/l$ and any mean. Let $B = XGX^H$ for a
                bounded diagonal $G \ge 0$, and let $\bar S(z)$ be the limit (48) of its Stieltjes transform. If
                $\Theta$ has a bounded Frobenius norm, then $\mathrm{tr}(\Theta(B - zI)^{-1}) - \bar S(z)
                \mathrm{tr}(\Theta) \to 0$.",
            )
            .covers("remark-4 eq-50")
            .domain(
                r"$\Theta = 11^T/m$, $z = -\gamma$, $G = I$, $l = m$ and $\sqrt l X_{ij} = \mu \pm 1$. The sample has
                $m$ from 5 to 80.",
            )
            .refuted(Severity::Slight, WitnessKind::Sequence)
            .true_when("It is true for centred Gaussian entries, and passes our checks for other centred laws.")
            .consequence("None: the paper applies it only to $H$, which is centred.")
            .counterexample(
                r"Take $l = m$, $G = I$, $z = -@gamma$, and $\sqrt l X_{ij} = @mu \pm 1$ with equal chances. Let every
                entry of $\Theta$ be $1/m$. Then the mean of $\mathrm{tr}(\Theta(B - zI)^{-1})$ tends to $@left$,
                but $\bar S(z) \mathrm{tr}(\Theta) = @right$.",
            )
            .witness_reading("The entries have a mean, which Lemma 3 allows: it prescribes only their variance.")
            .parameters("for mu in (-inf, inf); for gamma in (0, inf)")
            .size_limit("max(abs(mu), gamma, 1/gamma)", 100)
            .step(
                r"(50) an upper bound on $\mathbb{E} 1^T(B - zI)^{-1}1/m \to \bar S(z)$",
                "assume mu > 1; limit(m, inf, (1 + 1/gamma)/(m*(mu - 1)^2)) = (sqrt(1 + 4/gamma) - 1)/2",
            )
            .at_cases("mu = 3; gamma = 0.5")
            .check_at("mu = 3; gamma = 0.5", sample_shifted_entries),
        create_centred_claim("huleihel-merhav/remark-4/repaired", "Lemma 4 without normalisation, for centred entries")
            .statement(
                r"Let the entries of $\sqrt l X$ be centred, with moments of every order. If $\Theta$ has a bounded
                Frobenius norm, then $\mathrm{tr}(\Theta(XGX^H - zI)^{-1}) - \bar S(z) \mathrm{tr}(\Theta) \to 0$.",
            )
            .repairs("huleihel-merhav/remark-4")
            .domain(r"$\Theta = 11^T/m$, $e_1 e_1^T$ and $I/\sqrt m$, at $z = -\gamma$.")
            .check_at(&cases, check_rank_one_weights)
            .check_at(format!("{WIDE}; entries = gaussian; gamma = 0.5"), check_scaled_identity),
        Claim::new("huleihel-merhav/footnote-6", "Lemma 4 for a tight sequence of weights")
            .statement(
                r"Let $X$ be $m \times l$, with i.i.d. entries of variance $1/l$ and any mean. Let $B = XGX^H$ for a
                bounded diagonal $G \ge 0$, and let $\bar S(z)$ be the limit (48) of its Stieltjes transform. Lemma
                4 says that $[\mathrm{tr}(\Theta(B - zI)^{-1}) - \bar S(z) \mathrm{tr}(\Theta)]/m \to 0$ for
                $\Theta$ of bounded norm. It is enough that the spectral distributions of the $\Theta$ are tight.",
            )
            .covers("footnote-6")
            .domain(
                r"$\Theta = 3m(2m)^{2m} e_1 e_1^T$, which has one eigenvalue that is not 0. Every matrix of signs,
                for $G = I$, $l = m$ and $z = -1$.",
            )
            .refuted(Severity::Slight, WitnessKind::Argument)
            .true_when(r"It is true when the singular values of $\Theta$ are uniformly integrable.")
            .consequence(r"None: the paper uses only bounded $\Theta$.")
            .counterexample(
                r"Take $l = m$, $G = I$, $z = -1$ and entries $\pm 1/\sqrt l$. The matrices $\Theta = 3m(2m)^{2m} e_1
                e_1^T$ have one eigenvalue that is not 0, so they are tight. But the error is at least 1 in size,
                for every $m$ and every $X$. At $m = @m$ it is $@left$.",
            )
            .parameters("for integer m in [1, inf)")
            .size_limit("m", 3)
            .check_at("m = 1..3", check_tight_weight),
        create_centred_claim("huleihel-merhav/footnote-6/repaired", "Lemma 4 for uniformly integrable weights")
            .statement(
                r"$[\mathrm{tr}(\Theta(B - zI)^{-1}) - \bar S(z) \mathrm{tr}(\Theta)]/m \to 0$ if the singular values
                of the matrices $\Theta$ are uniformly integrable.",
            )
            .repairs("huleihel-merhav/footnote-6")
            .uses("huleihel-merhav/lemma-4")
            .domain(r"$\Theta = \mathrm{diag}((m/i)^{1/3})$, whose norm is unbounded, at $z = -\gamma$.")
            .check_at(&cases, check_integrable_weight),
        create_centred_claim("huleihel-merhav/proposition-1", "Lemma 4 for a random weight")
            .statement(
                r"Lemma 4 holds for a random $\Theta$ that is independent of $X$ and has $\limsup \lVert\Theta\rVert
                < \infty$ almost surely.",
            )
            .covers("proposition-1 remark-5")
            .uses("huleihel-merhav/lemma-4")
            .domain(
                r"$\Theta = DB'$, for an independent copy $B'$ of $B$ and an unbounded random factor $D$, at $z =
                -\gamma$.",
            )
            .check_at(&cases, check_random_weight),
    ];
    Chapter::new("weighted_traces", claims)
        .definition("eq-51", "Almost surely bounded norm.")
        .reading(
            "remark-5",
            "$D$ and $M_0$ are read as depending on the outcome. (51) gives no bound that is common to all.",
        )
        .not_checkable(
            "eq-A.1..5",
            "Tonelli's theorem on the space of all sequences of matrices. The page gives the argument.",
        )
}

/// (B + γI)⁻¹ for one draw, and the limit S̄(−γ).
struct Resolvent {
    /// √G Xᴴ, whose Gram matrix is B.
    factor: Matrix,
    inverse: Matrix,
    m: f64,
    limit: f64,
}

impl Resolvent {
    fn draw(case: &Case, gamma: f64, n: usize, stream: &mut Stream) -> Result<Self> {
        let factor = case.factor(n, stream);
        let (inverse, limit) =
            (Ridge::new(&factor, 1.0, gamma)?.inverse(), case.get_rounded_limit(n)?.stieltjes_at_minus(&gamma)?);
        Ok(Self { factor, inverse, m: case.order(n) as f64, limit })
    }

    /// tr(Θ (B + γI)⁻¹).
    fn against(&self, theta: &Matrix) -> f64 {
        theta.columns().zip(self.inverse.columns()).map(|(theta, inverse)| dot(theta, inverse)).sum()
    }
}

fn flat_weight(resolvent: &Resolvent) -> Sides {
    let total: f64 = resolvent.inverse.columns().flatten().sum();
    Sides::form(r"(50) $1^T(B - zI)^{-1}1/m \to \bar S(z)$", total / resolvent.m, resolvent.limit)
}

/// (B + I)⁻¹ for G = I and every square X with the entries ±1/√m.
fn enumerate_resolvents(m: usize) -> impl Iterator<Item = exact_matrix::Matrix> {
    (0..1 << (m * m)).filter_map(move |choices: usize| {
        let x = exact_matrix::Matrix::from_fn(m, m, |row, column| real([-1, 1][(choices >> (row * m + column)) & 1]));
        x.outer().times(&real((1, m))).shifted(&real(1)).inverse()
    })
}

/// S̄(−γ) for G = I and l = m, where (48) reads γS(1 + S) = 1.
fn square_limit(gamma: Interval) -> Interval {
    ((Interval::of(4.0) / gamma + 1.0).sqrt() - 1.0) / 2.0
}

fn sample_shifted_entries(check: &mut Check, point: &Point) -> Result<()> {
    let [mu, gamma]: [f64; 2] = point.get_all(["mu", "gamma"])?;
    let mut stream = check.stream();
    let mut terms = Vec::new();
    for order in [5, 10, 20, 80] {
        let draw_form = |_| {
            let factor = Matrix::from_fn(order, order, |_, _| {
                (mu + Entries::Rademacher.draw(&mut stream)) / (order as f64).sqrt()
            });
            Ok(Ridge::new(&factor, 1.0, gamma)?.inverse().columns().flatten().sum::<f64>() / order as f64)
        };
        terms.push(Term::new(
            format!("$m = {order}$"),
            (0..100).map(draw_form).collect::<Result<Mean>>()?,
            1.0 / order as f64,
        ));
    }
    let limit = check.limit_of(r"$\mathbb{E} 1^T(B - zI)^{-1}1/m$", terms, 0);
    check.equal(r"(50) $1^T(B - zI)^{-1}1/m \to \bar S(z)$", limit, square_limit(point.get("gamma")?));
    Ok(())
}

fn check_rank_one_weights(check: &mut Check, point: &Point) -> Result<()> {
    let (case, gamma) = (Case::read(check, point)?, point.get("gamma")?);
    check_convergence(check, 400, |n, stream| {
        let resolvent = Resolvent::draw(&case, gamma, n, stream)?;
        let corner =
            Sides::form(r"(50) $e_1^T(B - zI)^{-1} e_1 \to \bar S(z)$", resolvent.inverse[(0, 0)], resolvent.limit);
        Ok([flat_weight(&resolvent), corner].map(|sides| sides.control("20% larger", resolvent.limit * 1.2)).into())
    })
}

fn check_scaled_identity(check: &mut Check, point: &Point) -> Result<()> {
    let (case, gamma) = (Case::read(check, point)?, point.get("gamma")?);
    check_decay_rate(check, [r"squared error of (50) for $\Theta = I/\sqrt m$"], 1, 300, |n, stream| {
        let Resolvent { inverse, m, limit, .. } = Resolvent::draw(&case, gamma, n, stream)?;
        Ok([(inverse.trace() - m * limit).powi(2) / m])
    })
}

fn check_tight_weight(check: &mut Check, point: &Point) -> Result<()> {
    let m: usize = point.get("m")?;
    let corners = enumerate_resolvents(m).map(|inverse| Interval::exact(&inverse[(0, 0)].re));
    let least =
        corners.map(|corner| (corner - square_limit(Interval::of(1.0))).abs()).reduce(|least, gap| least.min(&gap));
    check.below(
        "the least error of (49) over all $X$ is below 1",
        least.unwrap_or_else(Interval::whole_line) * Interval::exact(2 * m).powi(2 * m as i32) * 3.0,
        1,
    );
    Ok(())
}

fn check_integrable_weight(check: &mut Check, point: &Point) -> Result<()> {
    let (case, gamma) = (Case::read(check, point)?, point.get("gamma")?);
    check_convergence(check, 200, |n, stream| {
        let Resolvent { inverse, m, limit, .. } = Resolvent::draw(&case, gamma, n, stream)?;
        let theta = (1..=inverse.rows()).map(|i| (m / i as f64).cbrt()).collect_vec();
        let finite = theta.iter().enumerate().map(|(i, weight)| weight * inverse[(i, i)]).sum::<f64>() / m;
        let equivalent = limit * theta.iter().sum::<f64>() / m;
        Ok(vec![
            Sides::trace(r"(49) for $\Theta = \mathrm{diag}((m/i)^{1/3})$", finite, equivalent)
                .control("3% larger", equivalent * 1.03),
        ])
    })
}

fn check_random_weight(check: &mut Check, point: &Point) -> Result<()> {
    let (case, gamma) = (Case::read(check, point)?, point.get("gamma")?);
    check_convergence(check, 200, |n, stream| {
        let (resolvent, copy) = (Resolvent::draw(&case, gamma, n, stream)?, case.factor(n, stream).gram());
        let scale = (1.0 + normal(stream).abs()) / resolvent.m;
        let sides = Sides::trace(
            r"(49) for $\Theta = D\cdot B'$",
            scale * resolvent.against(&copy),
            scale * copy.trace() * resolvent.limit,
        );
        Ok(vec![sides.control(
            r"the value for $\Theta = D\cdot B$, which depends on $X$",
            scale * resolvent.against(&resolvent.factor.gram()),
        )])
    })
}
