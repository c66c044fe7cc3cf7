//! Claims about the Stieltjes and Shannon equivalents.

use itertools::Itertools;

use super::{MarchenkoPastur, log_determinant, resolvent_trace};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Severity, Term, WitnessKind};
use crate::error::Result;
use crate::expression::{Formula, Library};
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::convergence::{Sides, check_limit_and_rate};
use crate::huleihel_merhav::ensemble::{ENTRIES, EnsembleParameters, share};
use crate::huleihel_merhav::setting::{MODEL, read_model};
use crate::numerics::quadrature::integrate_adaptively;
use crate::numerics::statistics::Mean;
use crate::numerics::{Interval, Real, binomial};
use crate::simulation::random_matrix::{Entries, RandomMatrix, Transforms};

const DOMAIN: &str = "Matrices with Gaussian, Rademacher and uniform entries, for $n$ from 20 to 160 (4000 in a full \
                      run), and the Marchenko–Pastur integral.";
const MATRIX_CASES: &str = "(m, rate, beta, signal_variance) = (0.2, 0.5, 4, 2.5), (0.6, 0.3, 20, 0.25)";
const INTEGRAL_CASES: &str =
    "m = 0.01, 0.3, 1; rate = 0.3, 2; (beta, signal_variance) = (0.01, 0.1), (100, 1), (10000, 2.5)";

/// Every m, βσ² and R. As the root b of (9) runs over (0, 1), R runs over (0, ∞).
pub(in crate::huleihel_merhav) const ROOT_PARAMETERS: &str =
    "for m in (0, 1]; for snr in (0, inf); for b in (0, 1); let g = 1 + snr*m*b; let rate = (1/b - 1)*g/snr";

fn define_formulas(library: &mut Library) -> Result<()> {
    let parameters = ["m in (0, ∞)", "rate in (0, ∞)", "snr in (0, ∞)"];
    let create_model = |rate, snr| Model::new(rate, snr, Formula::exact(1));
    library.define("stieltjes", parameters, |[m, rate, snr]| Ok(create_model(rate, snr)?.b(&m)))?;
    library.define("shannon", parameters, |[m, rate, snr]| Ok(create_model(rate, snr)?.i_bar(&m)))
}

pub(in crate::huleihel_merhav) fn chapter() -> Chapter {
    let claims = [
        Claim::new("huleihel-merhav/eq-93", "The Stieltjes equivalent")
            .statement(
                r"On a support of $mn$ columns fixed before $H$ is drawn, $\mathrm{tr}(\beta H_s^T H_s +
                I/\sigma^2)^{-1}/n$ tends to $\sigma^2 m b(m)$, with $b$ of (9).",
            )
            .covers("eq-93 eq-B.4 eq-B.37")
            .uses("huleihel-merhav/lemma-4 huleihel-merhav/eq-B.1")
            .domain(DOMAIN)
            .with_support()
            .with_model(25)
            .obstacle(Obstacle::Probability)
            .check_at(MATRIX_CASES, sample_trace)
            .check_at(INTEGRAL_CASES, integrate_trace),
        Claim::new("huleihel-merhav/eq-B.1", "The equation (48) on a support, and its root")
            .statement(
                r"The equation (B.1), or (B.2), has one positive solution $b$, which is (B.3) and (9). Here snr is
                $\beta\sigma^2$. The solution is the parameter in place of $R$, which decreases from $\infty$ to 0
                as $b$ runs over $(0, 1)$.",
            )
            .covers("eq-B.1..3")
            .parameters(ROOT_PARAMETERS)
            .asserts("diff(b, rate) < 0")
            .asserts("limit(b, 0, b*rate) > 0")
            .asserts("limit(b, 1, rate) = 0")
            .asserts("for S in (0, inf); diff(S, S*(snr*rate/(1 + snr*m*S) + 1)) > 0")
            .asserts("b = 1/(snr*rate/g + 1) = g/(g + snr*rate)")
            .asserts("let a = 1 + snr*(rate - m); b = (sqrt(a^2 + 4*snr*m) - a)/(2*snr*m) = stieltjes(m, rate, snr)"),
        Claim::new("huleihel-merhav/eq-94", "The Shannon equivalent")
            .statement(
                r"On a support of $mn$ columns fixed before $H$ is drawn, $\ln\det(\beta\sigma^2 H_s^T H_s + I)/n$
                tends to $m\bar I(m)$, with $\bar I$ of (11).",
            )
            .covers("eq-94 eq-B.7")
            .uses("huleihel-merhav/lemma-3 huleihel-merhav/eq-B.6")
            .domain(DOMAIN)
            .with_support()
            .with_model(25)
            .obstacle(Obstacle::Probability)
            .check_at(MATRIX_CASES, sample_determinant)
            .check_at(INTEGRAL_CASES, integrate_determinant),
        Claim::new("huleihel-merhav/eq-B.6", "The transform (47) on a support")
            .statement(
                r"With $c = m/R$ and $g_l = \beta\sigma^2 R$, $\eta(1)$ of (47) is (B.6), which is $\bar I(m)$ of
                (11). Here snr is $\beta\sigma^2$, and the root $b$ of (B.3) is the parameter in place of $R$.",
            )
            .covers("eq-B.6")
            .uses("huleihel-merhav/eq-B.1")
            .parameters(ROOT_PARAMETERS)
            .asserts(
                "let c = m/rate; let g_l = snr*rate; ln(1 + c*g_l*b)/c - ln(b) - g_l*b/(1 + c*g_l*b) = \
                 rate/m*ln(g) - ln(b) - snr*rate*b/g = shannon(m, rate, snr)",
            ),
        Claim::new("huleihel-merhav/vanishing-ratio", "The equivalents on a support of $o(n)$ columns")
            .statement(
                r"For $H_s$, Lemmas 3 and 4 stay true when the aspect ratio tends to 0: per column, the transforms
                tend to $1/(1 + \beta\sigma^2 R)$ and $\ln(1 + \beta\sigma^2 R)$. With $o(\sqrt n)$ columns the
                Gershgorin radii of $H_s^T H_s$ tend to 0.",
            )
            .covers("footnote-8 text-vanishing-ratio")
            .domain("$n = 80$, 256 and 65536, with 2 columns and with about $n^{1/4}$ columns.")
            .parameters(format!("{MODEL}; {ENTRIES}; let snr = beta*signal_variance"))
            .obstacle(Obstacle::Probability)
            .size_limit("rate", 1)
            .size_limit("max(snr, 1/snr)", 100)
            .step("the limit of $b$", "limit(m, 0, stieltjes(m, rate, snr)) = 1/(1 + snr*rate)")
            .step(r"the limit of $\bar I$", "limit(m, 0, shannon(m, rate, snr)) = ln(1 + snr*rate)")
            .check_at("rate = 0.5; beta = 0.5; signal_variance = 3; entries = uniform", check_vanishing_ratio),
        Claim::new("huleihel-merhav/fixed-order", "Lemmas 3 and 4 for a fixed number of rows")
            .statement(
                r"Let $X$ be $m \times l$, with i.i.d. entries of variance $1/l$ and any mean, and $B = XGX^H$ for a
                bounded diagonal $G \ge 0$. Lemmas 3 and 4 say that $\ln\det(B/\gamma + I)/m - \eta(\gamma) \to 0$
                and $\mathrm{tr}(B - zI)^{-1}/m - \bar S(z) \to 0$, with $\eta$ and $\bar S$ of (47) and (48). They
                stay true when $m$ is fixed and $l$ grows.",
            )
            .covers("text-fixed-order")
            .domain(
                r"$m = 1$, $G = I$ and $z = -\gamma$, with $\sqrt l X_j = \mu \pm 1$. Each mean lies between the
                sequence of its step and the limit of that sequence.",
            )
            .refuted(Severity::Slight, WitnessKind::Sequence)
            .true_when("It is true for centred entries.")
            .consequence("None: the paper applies it only to $H$, which is centred.")
            .counterexample(
                r"Take $m = 1$, $G = I$, $z = -@gamma$, and $\sqrt l X_j = @mu \pm 1$ with equal chances. Then $1/(B -
                z)$ tends to $@left$, but $\bar S(z)$ tends to $@right$.",
            )
            .witness_reading("The entries have a mean, which Lemma 3 allows: it prescribes only their variance.")
            .parameters("for mu in (-inf, inf); for gamma in (0, inf)")
            .step(
                r"(49) $\mathbb{E} 1/(B + \gamma) \to \bar S(-\gamma)$",
                "limit(l, inf, 1/(1 + mu^2 + gamma) + 4*mu^2/(l*gamma^3)) = 1/(1 + gamma)",
            )
            .at_cases("mu = 1; gamma = 1")
            .step(
                r"(46) $\mathbb{E} \ln(1 + B/\gamma) \to \eta(\gamma)$",
                "limit(l, inf, ln(1 + (1 + mu^2)/gamma) - 2*mu^2/(l*gamma^2)) = ln(1 + 1/gamma)",
            )
            .at_cases("mu = 1; gamma = 1"),
        Claim::new("huleihel-merhav/fixed-order/repaired", "Lemmas 3 and 4 for a fixed number of centred rows")
            .statement(
                r"If the entries of $X$ are centred, then $\ln\det(B/\gamma + I)/m - \eta(\gamma) \to 0$ and
                $\mathrm{tr}(B - zI)^{-1}/m - \bar S(z) \to 0$ also when $m$ is fixed and $l$ grows.",
            )
            .repairs("huleihel-merhav/fixed-order")
            .domain(
                r"$m = 1$, $G = I$, $z = -\gamma$ and $l$ up to 256. $\sqrt l X_j$ is $\pm\sqrt{\mu_4}$ with
                probability $1/\mu_4$, and otherwise 0. The margin is also tested for the law of the
                counterexample, where $\mathbb{E} B = 2$.",
            )
            .parameters("for mu4 in [1, inf); for gamma in (0, inf)")
            .obstacle(Obstacle::Probability)
            .size_limit("max(mu4, 1/(mu4 - 1), gamma, 1/gamma)", 1000)
            .step(r"(49) the margin $\to 0$", "limit(l, inf, (mu4 - 1)/(l*gamma^3)) = 0")
            .step(r"(46) the margin $\to 0$", "limit(l, inf, (mu4 - 1)/(2*l*gamma^2)) = 0")
            .check_at("mu4 = 2; gamma = 1", |check, point| {
                let [fourth_moment, gamma]: [Interval; 2] = point.get_all(["mu4", "gamma"])?;
                compare_one_row(check, &fourth_moment, &fourth_moment.recip(), &gamma);
                Ok(())
            })
            .check(|check| {
                let [square, probability, gamma] = [4.0, 0.5, 1.0].map(Interval::of);
                compare_one_row(check, &square, &probability, &gamma);
                Ok(())
            }),
    ];
    Chapter::new("deterministic_equivalents", claims)
        .formulas(define_formulas)
        .reading(
            "eq-B.1",
            r"The substitution before it is read as $X = H_s^T/\sqrt R$, with $G = \beta\sigma^2 R I$ of order $k$.",
        )
        .reading("eq-B.4", "The middle term lacks the trace.")
}

/// Judges the `sides` of one transform for a model and an m, with the rate pooled over the laws of the entries.
fn sample_transform(
    check: &mut Check,
    point: &Point,
    sides: impl Fn(Transforms, &Model<f64>, &f64) -> Result<Sides>,
) -> Result<()> {
    let (model, m) = (read_model::<f64>(point)?, point.get("m")?);
    check_limit_and_rate(check, &Entries::ALL, 500, |&entries, n, stream| {
        let matrix = RandomMatrix::new(n, m, *model.rate(), entries)?;
        let drawn = matrix.transforms(*model.beta(), *model.signal_variance(), stream)?;
        Ok(vec![sides(drawn, &model.round_rate(n), &matrix.magnetization())?])
    })
}

/// The limit of (1/n) Σ f(λ) over the eigenvalues of HₛᵀHₛ.
fn spectral_sum(model: &Model<f64>, m: f64, f: impl Fn(f64) -> f64) -> Result<f64> {
    let law = MarchenkoPastur::new(model, &m)?;
    let [lower, upper] = law.edges();
    // In terms of √λ the density stays bounded, also at m = R.
    let integrand = |root: f64| f(root * root) * law.density(&(root * root)) * 2.0 * root;
    Ok(m * (law.mass_at_zero() * f(0.0) + integrate_adaptively(integrand, lower.sqrt(), upper.sqrt(), &[])?))
}

fn sample_trace(check: &mut Check, point: &Point) -> Result<()> {
    sample_transform(check, point, |drawn, model, m| {
        let limit = resolvent_trace(model, m)?;
        let sides =
            Sides::trace(r"(93) $\mathrm{tr}\, \mathcal{H}^s/n \to \sigma^2 m b$", drawn.resolvent_trace, limit);
        Ok(sides.control("1% larger", limit * 1.01).control(r"no $\sigma^2$", limit / model.signal_variance()))
    })
}

fn integrate_trace(check: &mut Check, point: &Point) -> Result<()> {
    let (model, m) = (read_model::<f64>(point)?, point.get("m")?);
    let integral = spectral_sum(&model, m, |value| 1.0 / (model.beta() * value + 1.0 / model.signal_variance()))?;
    let limit = resolvent_trace(&model, &m)?;
    check
        .equal(r"Marchenko–Pastur integral $= \sigma^2 m b$", integral, limit)
        .control("$10^{-6}$ larger", limit * 1.000_001);
    Ok(())
}

fn sample_determinant(check: &mut Check, point: &Point) -> Result<()> {
    sample_transform(check, point, |drawn, model, m| {
        let limit = log_determinant(model, m)?;
        Ok(Sides::trace(r"(94) $\ln \det/n \to m \bar I$", drawn.log_determinant, limit)
            .control("1% larger", limit * 1.01))
    })
}

fn integrate_determinant(check: &mut Check, point: &Point) -> Result<()> {
    let (model, m) = (read_model::<f64>(point)?, point.get("m")?);
    let integral = spectral_sum(&model, m, |value| (model.snr() * value).ln_1p())?;
    let limit = log_determinant(&model, &m)?;
    check
        .equal(r"Marchenko–Pastur integral $= m \bar I$", integral, limit)
        .control("$10^{-6}$ larger", limit * 1.000_001);
    Ok(())
}

fn check_vanishing_ratio(check: &mut Check, point: &Point) -> Result<()> {
    let (model, law) = (read_model::<f64>(point)?, point.get::<Entries>("entries")?);
    let (rate, snr, mut stream) = (*model.rate(), model.snr(), check.stream());
    type Transform = fn(f64) -> f64;
    // Each transform, and its slope.
    let transforms: [(&str, Transform, Transform); 2] = [
        (
            r"$\mathrm{tr}\, \mathcal{H}^s/(\sigma^2|S|) \to 1/(1 + \beta\sigma^2 R)$",
            |scaled| 1.0 / (1.0 + scaled),
            |scaled| -(1.0 + scaled).powi(-2),
        ),
        (r"$\ln \det/|S| \to \ln(1 + \beta\sigma^2 R)$", f64::ln_1p, |scaled| 1.0 / (1.0 + scaled)),
    ];
    let (fixed, growing) = ([(80, 2), (256, 2), (65536, 2)], [(80, 3), (256, 4), (65536, 16)]);
    for (n, columns) in fixed.into_iter().chain(growing) {
        let (trial_count, rate) = (if columns < 16 { 200 } else { 40 }, *model.round_rate(n).rate());
        let spectra: Vec<Vec<f64>> = (0..trial_count)
            .map(|_| law.matrix(share(rate, n), columns, n, &mut stream).gram().eigenvalues())
            .try_collect()?;
        let taylor_remainder = snr * snr * rate * (columns as f64 - 2.0 + law.fourth_moment()) / n as f64;
        check.at(format!("$n = {n}$, $|S| = {columns}$"));
        for (step, transform, slope) in transforms {
            // The linear term has the mean 0, so subtracting it only removes variance.
            let get_term =
                |&eigenvalue: &f64| transform(snr * eigenvalue) - snr * slope(snr * rate) * (eigenvalue - rate);
            let mean: Mean =
                spectra.iter().map(|spectrum| spectrum.iter().map(get_term).sum::<f64>() / columns as f64).collect();
            let limit = transform(snr * rate);
            check.within(step, mean, limit, taylor_remainder).control("0.1% larger", limit * 1.001);
        }
    }
    let radii = growing.map(|(n, columns)| {
        let [largest] = check.sample(40, |stream| {
            let gram = law.matrix(share(rate, n).max(1), columns, n, stream).gram();
            let radius = |i| (0..columns).filter(|&j| j != i).map(|j| gram[(i, j)].abs()).sum::<f64>();
            [(0..columns).map(radius).fold(0.0, f64::max)]
        });
        Term::new(format!("$n = {n}$"), largest, columns as f64 / (n as f64).sqrt())
    });
    check
        .at(r"$|S| \approx n^{1/4}$")
        .tends_to(r"largest Gershgorin radius $\to 0$", radii.into(), 0)
        .control(r"the limit for $|S| = \sqrt n$", (2.0 * rate / f64::pi()).sqrt());
    Ok(())
}

/// For one row in which (√l Xⱼ)² is `square` with the given `probability`, and otherwise 0, the mean of each transform
/// is within Taylor's remainder of its value at E B. B is a multiple of a binomial count.
fn compare_one_row(check: &mut Check, square: &Interval, probability: &Interval, gamma: &Interval) {
    type Transform = fn(Interval, &Interval) -> Interval;
    let transforms: [(&str, Transform, Interval); 2] = [
        (
            r"(49) $\mathbb{E} 1/(B + \gamma)$ is within $\mathrm{Var}(B)/\gamma^3$ of its value at $\mathbb{E} B$",
            |b, gamma| (b + gamma).recip(),
            gamma.powi(-3),
        ),
        (
            r"(46) $\mathbb{E} \ln(1 + B/\gamma)$ is within $\mathrm{Var}(B)/(2\gamma^2)$ of its value at $\mathbb{E}
            B$",
            |b, gamma| (b / gamma).ln_1p(),
            gamma.powi(-2) / 2.0,
        ),
    ];
    let (mean, complement) = (square * probability, -probability + 1.0);
    for l in [4u32, 16, 64, 256] {
        let variance = &mean * square * &complement / f64::from(l);
        check.at(format!(r"$\mathbb{{E}} B = {mean}$, $l = {l}$"));
        for (step, transform, curvature) in &transforms {
            let get_term = |count: u32| {
                let weight = probability.powi(count as i32) * complement.powi((l - count) as i32);
                transform(square * Interval::exact((count, l)), gamma) * weight * Interval::exact(binomial(l, count))
            };
            let expectation: Interval = (0..=l).map(get_term).sum();
            check
                .within(step, expectation, transform(mean.clone(), gamma), &variance * curvature)
                .control(r"$\mathbb{E} B$ 10% larger", transform(&mean * 1.1, gamma));
        }
    }
}
