//! Claims about Lemmas 3 and 4.

use itertools::{Itertools, iproduct, izip};

use super::sample::{Case, Law, TALL, WIDE, declare_covariance};
use super::{SampleCovariance, derivation, real};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point};
use crate::error::Result;
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::convergence::{Sides, cache_by_size, check_convergence};
use crate::numerics::quadrature::{Peak, integrate_adaptively};
use crate::numerics::{Complex, Interval, Real, dot};
use crate::simulation::dense::Ridge;

/// A claim about the transforms of B. Shifted entries are Gaussian with mean 1, and complex ones are circular Gaussian.
fn create_transform_claim(id: &'static str, title: &'static str) -> Claim {
    declare_covariance(Claim::new(id, title), "for entries in {gaussian, rademacher, uniform, shifted, complex}")
}

pub(in crate::huleihel_merhav) fn chapter() -> Chapter {
    let cases = format!(
        "{WIDE}; entries = gaussian, shifted, complex; gamma = 0.5 | {TALL}; entries = rademacher, uniform; gamma = 0.5"
    );
    let claims = [
        create_transform_claim("huleihel-merhav/lemma-3", "The Shannon transform of $XGX^H$")
            .statement(
                r"Let $X$ have $m$ rows and $l = m/c$ columns of independent entries $\xi/\sqrt l$, for one law of
                $\xi$ with variance 1. Let $G \ge 0$ be diagonal and bounded. Then $\ln\det(XGX^H/\gamma + I)/m -
                \eta(\gamma)$ tends to 0, with $\eta$ of (47).",
            )
            .covers("lemma-3 eq-46..47")
            .domain(
                r"The diagonal of $G$ repeats $g$. Shifted entries are Gaussian with mean 1, and complex ones are
                circular Gaussian.",
            )
            .uses("huleihel-merhav/lemma-4 huleihel-merhav/lemma-3/steps")
            .check_at(&cases, check_lemma_3)
            .check_at(format!("{WIDE}; gamma = 0.001, 1, 100 | {TALL}; gamma = 0.001, 1, 100"), integrate_stieltjes),
        Claim::new("huleihel-merhav/lemma-3/steps", "The large eigenvalues add little to the Shannon transform")
            .statement(
                r"For $K = \max g_j \mathbb{E}|\xi|^2$, $\mathbb{E} \det(I + B/u) \le (1 + K/u)^m$. Also $0 \le 1/u -
                \mathrm{tr}(B + uI)^{-1}/m \le \mathrm{tr} B/(mu^2)$.",
            )
            .domain(r"Every matrix with $\xi = 0$ or 2, for $l = 4$ and $G = I$.")
            .rows(3)
            .parameters("for integer m in [1, inf); for u in (0, inf)")
            .obstacle(Obstacle::Structure)
            .size_limit("m", 2)
            .size_limit("max(u, 1/u)", 1e12)
            .check_at("m = 1..2; u = 1/2, 10, 1000", derivation::check_determinant_bound),
        create_transform_claim("huleihel-merhav/lemma-4", "The Stieltjes transform of $XGX^H$")
            .statement(
                r"With $B = XGX^H$ as in Lemma 3, a fixed $\Theta$ of bounded norm and $z$ off $[0, \infty)$, the
                difference $\mathrm{tr}(\Theta(B - zI)^{-1})/m - \bar S(z) \mathrm{tr}(\Theta)/m$ tends to 0, where
                $\bar S$ solves (48).",
            )
            .covers("lemma-4 eq-35 eq-48..49")
            .domain(
                r"The laws and weights of Lemma 3; $z = -\gamma$ and $1 + i$; $\Theta$ bidiagonal, with a diagonal
                from 1 to 2.",
            )
            .uses("huleihel-merhav/lemma-4/steps")
            .check_at(&cases, check_lemma_4),
        Claim::new("huleihel-merhav/lemma-4/steps", "The equation (48) from one column at a time")
            .statement(
                r"With $\Gamma = (B + \gamma I)^{-1}$, $\sum g_j x_j^H \Gamma_j \Theta x_j/(1 + g_j x_j^H \Gamma_j
                x_j) + \gamma \mathrm{tr}(\Theta\Gamma) = \mathrm{tr}(\Theta)$. The map $s \mapsto s(\Lambda(s) +
                \gamma)$ has a slope of at least $\gamma$. Off the real line, (48) is a contraction at its
                solution.",
            )
            .uses("huleihel-merhav/lemma-7 huleihel-merhav/lemma-10 huleihel-merhav/lemma-14")
            .domain("Random complex rational matrices with $l = 3$, and the contraction at four points $z$.")
            .rows(3)
            .parameters("for integer m in [1, inf); for gamma in (0, inf)")
            .obstacle(Obstacle::Structure)
            .size_limit("m", 8)
            .size_limit("max(gamma, 1/gamma)", 1e12)
            .step(
                r"the slope from $s$ to $s + \delta$, for one weight $g$",
                "for s, g in [0, inf); for delta, c in (0, inf); \
                 ((s + delta)*(g/(1 + c*g*(s + delta)) + gamma) - s*(g/(1 + c*g*s) + gamma))/delta >= gamma",
            )
            .check_at("m = 1..3; gamma = 1/10, 2", derivation::check_trace_identity)
            .check(derivation::check_contraction),
        Claim::new("huleihel-merhav/eq-B.5", "The Shannon equivalent of Lemma 3 on a support")
            .statement(
                r"With $g_l = \beta\sigma^2 R$ and $c = m/R$, $S$ solves (48), and $\eta(\gamma)$ of (47) is $\bar
                I(m)$ at $\beta\sigma^2/\gamma$. Here snr is $\beta\sigma^2$. As $b$ runs over $(0, 1)$, $R$ takes
                each positive value once.",
            )
            .covers("eq-B.5")
            .uses("huleihel-merhav/eq-B.1")
            .parameters("for m in (0, 1]; for snr, gamma in (0, inf); for b in (0, 1); let t = snr/gamma")
            .parameters("let rate = (1/b - 1)*(1 + t*m*b)/t; let c = m/rate; let g = snr*rate; let S = b/gamma")
            .asserts("S = 1/(g/(1 + c*g*S) + gamma)")
            .asserts("ln(1 + c*g*S)/c - ln(gamma*S) - g*S/(1 + c*g*S) = shannon(m, rate, t)")
            .check(check_restatement),
    ];
    Chapter::new("resolvent", claims)
        .definition("definition-2..4 eq-34 eq-36..37", "The spectral distribution, its transforms, and equivalence.")
        .reading("eq-35", "A is read as non-negative definite, as the integral over the half-line needs.")
        .reading(
            "lemma-3..4",
            r"$\sqrt l X_{ij}$ is read as having one law for all $l$. Entries that are $\pm 1$ with probability
                $1/l$ would break both lemmas.",
        )
        .reading(
            "eq-48",
            "For $z$ off the real line, the solution is the one whose imaginary part has the sign of that of $z$.",
        )
        .reading(
            "eq-B.5",
            r"It recalls (47), and is read as (47): $k$ and $|S|$ are exchanged, and $\gamma^2$ stands for $\gamma$.
            The next line follows (47).",
        )
}

fn check_lemma_3(check: &mut Check, point: &Point) -> Result<()> {
    let (case, gamma) = (Case::read(check, point)?, point.get::<f64>("gamma")?);
    let get_limits = cache_by_size(|n| {
        let limit = case.get_rounded_limit(n)?;
        Ok([
            limit.shannon(&gamma)?,
            flattened(&limit).shannon(&gamma)?,
            1.0 - gamma * limit.stieltjes_at_minus(&gamma)?,
        ])
    });
    check_convergence(check, 300, |n, stream| {
        let (factor, [eta, flat_eta, spike]) = (case.factor(n, stream), get_limits(n)?);
        let m = factor.columns().len() as f64;
        // A mean adds one eigenvalue of order m, which multiplies the determinant by about 1 + m(1 − γS̄).
        let outlier = if case.law == Law::Shifted { (m * spike).ln_1p() } else { 0.0 };
        let finite = (Ridge::new(&factor, gamma.recip(), 1.0)?.ln_det() - outlier) / m;
        let sides = Sides::trace(r"(46) $\ln \det(B/\gamma + I)/m \to \eta(\gamma)$", finite, eta);
        Ok(vec![sides.control("3% larger", eta * 1.03).control("equal weights", flat_eta)])
    })
}

fn integrate_stieltjes(check: &mut Check, point: &Point) -> Result<()> {
    let (limit, gamma) = (Case::read(check, point)?.limit()?, point.get::<f64>("gamma")?);
    // 1/x − S̄(−x), in a form that does not cancel.
    let slope = |x: f64| limit.stieltjes_at_minus(&x).map_or(f64::NAN, |s| limit.load(&real(s)).re * s / x);
    let (integral, eta) =
        (integrate_adaptively(slope, gamma, f64::INFINITY, &[Peak::new(gamma, gamma)])?, limit.shannon(&gamma)?);
    check
        .equal(r"$\int (1/x - \bar S(-x)) dx$ from $\gamma$ on $= \eta(\gamma)$", integral, eta)
        .control("$10^{-6}$ larger", eta * 1.000_001);
    Ok(())
}

/// The limit with every weight replaced by the mean weight.
fn flattened(limit: &SampleCovariance<f64>) -> SampleCovariance<f64> {
    SampleCovariance { ratio: limit.ratio, weights: vec![limit.load(&real(0.0)).re] }
}

fn check_lemma_4(check: &mut Check, point: &Point) -> Result<()> {
    let (case, gamma) = (Case::read(check, point)?, point.get::<f64>("gamma")?);
    // The real part at z = −γ, and both parts at z = 1 + i.
    let evaluate_parts = |transform: &dyn Fn(Complex<f64>) -> Result<Complex<f64>>| {
        let off_axis = transform(Complex::new(1.0, 1.0))?;
        Ok([transform(real(-gamma))?.re, off_axis.re, off_axis.im])
    };
    let get_limits = cache_by_size(|n| {
        let limit = case.get_rounded_limit(n)?;
        Ok([evaluate_parts(&|z| limit.stieltjes(&z))?, evaluate_parts(&|z| flattened(&limit).stieltjes(&z))?])
    });
    check_convergence(check, 200, |n, stream| {
        let ((values, vectors), m) = (case.factor(n, stream).gram().eigenpairs()?, case.order(n));
        let theta = (0..m).map(|i| 1.0 + i as f64 / (m - 1) as f64).collect_vec();
        let weight = |u: &[f64]| (0..m).map(|i| theta[i] * u[i] * u[i]).sum::<f64>() + dot(&u[..m - 1], &u[1..m]);
        let weights = vectors.columns().map(|u| weight(u) / m as f64).collect_vec();
        let finite = evaluate_parts(&|z| {
            let terms = weights.iter().zip(&values).map(|(&weight, &value)| real(weight) / (real(value) - &z));
            Ok(terms.fold(real(0.0), |sum, term| sum + term))
        })?;
        let ([limits, flat_limits], mean_theta) = (get_limits(n)?, theta.iter().sum::<f64>() / m as f64);
        let steps = [r"(49) at $z = -\gamma$", "(49) at $z = 1 + i$, real part", "(49) at $z = 1 + i$, imaginary part"];
        let create_sides = |(step, finite, limit, flat_limit): (_, f64, f64, f64)| {
            Sides::trace(step, finite, limit * mean_theta).control("equal weights", flat_limit * mean_theta)
        };
        Ok(izip!(steps, finite, limits, flat_limits).map(create_sides).collect())
    })?;
    let factor = case.factor(40, &mut check.stream());
    let sum = |shift: f64| {
        factor.gram().eigenvalues().map(|values| values.iter().map(|value| 1.0 / (value + shift)).sum::<f64>())
    };
    let trace = Ridge::new(&factor, 1.0, gamma)?.inverse().trace();
    check
        .equal(r"(35) $\mathrm{tr}\, (B - zI)^{-1} = \sum 1/(\lambda - z)$", trace, sum(gamma)?)
        .control("$-z$", sum(-gamma)?);
    Ok(())
}

/// Lemma 3 on one support, where (9) and (11) at βσ²/γ give S̄(−γ) and η(γ) in closed form.
struct OnSupport {
    limit: SampleCovariance<Interval>,
    gamma: Interval,
    s: Interval,
    eta: Interval,
}

impl OnSupport {
    fn new(check: &mut Check, m: f64, gamma: f64) -> Result<Self> {
        let model = Model::new(0.5, 4.0, 2.5)?.convert::<Interval>();
        check.at(format!(r"$m = {m}$, {}, $\gamma = {gamma}$", model.format_parameters()));
        let (m, gamma) = (Interval::of(m), Interval::of(gamma));
        let scaled = Model::new(model.rate().clone(), model.beta() / &gamma, model.signal_variance().clone())?;
        let limit = SampleCovariance::new(&m / model.rate(), vec![model.snr() * model.rate()])?;
        Ok(Self { limit, s: scaled.b(&m) / &gamma, eta: scaled.i_bar(&m), gamma })
    }

    /// (B.5), in which |S|/k = c.
    fn printed(&self) -> Interval {
        let Self { limit, gamma, s, .. } = self;
        limit.mean_log_gain(s) * &limit.ratio - (gamma.square() * s).ln() - limit.load(&real(s.clone())).re * s
    }
}

fn check_restatement(check: &mut Check) -> Result<()> {
    for (m, gamma) in iproduct!([0.125, 0.5, 1.0], [1.0, 2.0]) {
        let point = OnSupport::new(check, m, gamma)?;
        let eta = point.limit.shannon_from(&point.gamma, &point.s);
        check
            .equal(r"$\bar I$ at $\beta\sigma^2/\gamma =$ (47)", &point.eta, eta)
            .control("(B.5), literally", point.printed());
    }
    Ok(())
}
