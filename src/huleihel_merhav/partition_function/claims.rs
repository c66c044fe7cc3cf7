//! Claims about the partition function.

use itertools::Itertools;

use super::case::{Case, create_instance};
use super::{Instance, constants, derivatives, lemma, times};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, PointCheck};
use crate::error::Result;
use crate::estimators::{Regression, SupportPrior};
use crate::huleihel_merhav::curie_weiss::QUADRATIC_SOURCE;
use crate::huleihel_merhav::support_law::{SHAPE, read_prior};
use crate::numerics::quadrature::{Peak, integrate};
use crate::numerics::special::normal_density;
use crate::numerics::statistics::Mean;
use crate::numerics::{Dual, Interval, Real, dot};
use crate::simulation::linear_model::LinearModel;

/// The sizes of H, which has k rows, and the variances.
const DIMENSIONS: &str =
    "for integer n in [1, inf); for integer k in [1, inf); for beta in (0, inf); for signal_variance in (0, inf)";

/// The first f is that of independent entries with p = 0.3.
const DOUBLE_SUM_CASES: &str =
    "shape = quadratic; (a, b) = (-0.8473, 0), (-2, 4); k = 2; beta = 5; signal_variance = 2";

/// A claim whose `check` encloses both sides on every support of a small [`Case`].
fn check_small_cases(claim: Claim, check: PointCheck) -> Claim {
    claim
        .parameters(DIMENSIONS)
        .domain("A fixed rational $H$ with $k$ rows and $n$ columns, a fixed $y$, a quadratic $f$, and every support.")
        .obstacle(Obstacle::Structure)
        .size_limit("n", 4)
        .size_limit("k", 4)
        .size_limit("max(beta, 1/beta)", 100)
        .size_limit("max(signal_variance, 1/signal_variance)", 100)
        .check_at("(n, k, beta, signal_variance) = (1, 1, 1, 1), (2, 3, 0.5, 3), (4, 2, 20, 0.25)", check)
}

pub(in crate::huleihel_merhav) fn chapter() -> Chapter {
    let claims = [
        Claim::new("huleihel-merhav/lemma-1", "The MMSE from the partition function")
            .statement(
                r"$\mathrm{mmse}(X \mid Y) = \sum \mathbb{E} X_i^2 - \sum \mathbb{E} (\partial \ln Z/\partial\lambda_i)^2
                = \sum \mathbb{E}\, \partial^2 \ln Z/\partial\lambda_i^2$ at $\lambda = 0$, for $Z$ of (31).",
            )
            .covers("lemma-1 eq-32 eq-33")
            .parameters("for law in {dependent, uninformative, outlier}")
            .domain("Three finite joint laws of $X$ in the plane and $Y$. The sparse model is in huleihel-merhav/eq-90.")
            .obstacle(Obstacle::Probability)
            .check_at("law = dependent, uninformative, outlier", lemma::check_lemma),
        Claim::new("huleihel-merhav/footnote-5", "An imaginary argument where the partition function diverges")
            .statement(
                r"Where (31) diverges for real $\lambda$, its derivatives along $\lambda = j\omega$ still give the
                conditional variance.",
            )
            .covers("footnote-5")
            .parameters("for parity in {odd, even}")
            .domain(
                r"$X$ on the non-zero integers with $P(x) \propto x^{-8}$, so that (31) diverges at every real
                $\lambda \ne 0$, and $Y$ its parity.",
            )
            .obstacle(Obstacle::Probability)
            .step(
                r"the second difference of $\ln Z$ in $\lambda = j\omega$, for odd $X$",
                "limit(omega, 0, -2*ln(odd_characteristic(omega))/omega^2) = 168/(17*pi^2)",
            )
            .step("the same for even $X$", "limit(omega, 0, -2*ln(even_characteristic(omega))/omega^2) = 40/pi^2")
            .check_at("parity = odd, even", lemma::check_closed_forms),
        check_small_cases(
            Claim::new("huleihel-merhav/eq-64", "The partition function as a sum over supports")
                .statement(r"With the likelihood (56) and the prior (57), $Z(y, H; \lambda)$ equals (62), (63), (64) and (66).")
                .covers("eq-58..64 eq-66")
                .rows(3),
            check_closed_form,
        ),
        Claim::new("huleihel-merhav/eq-64/enumeration", "The partition function, by quadrature and by fast enumeration")
            .statement(
                "(64) equals the integral (31). The enumeration that the library runs gives this $Z$, its gradient and the \
                 probabilities of (91).",
            )
            .covers("eq-64")
            .parameters(format!("{SHAPE}; {QUADRATIC_SOURCE}; {DIMENSIONS}"))
            .domain(r"Quadrature at $n = 2$. Enumeration for a fixed $H$ and $y$, and $f = am + bm^2/2$, $a \sin bm$ or $a|m - b|$.")
            .obstacle(Obstacle::Structure)
            .size_limit("abs(a)", 4)
            .size_limit("abs(b)", 10)
            .size_limit("n", 12)
            .size_limit("k", 12)
            .size_limit("beta*k^3", 1500)
            .size_limit("1/beta", 10)
            .size_limit("max(signal_variance, 1/signal_variance)", 10)
            .check(check_quadrature)
            .check_at(
                "(shape, a, b, n, k, beta) = (quadratic, -2.1972, 0, 1, 4, 2), (quadratic, -2.1972, 0, 12, 6, 1e4),
                    (sine, 1, 9, 10, 12, 0.125), (quadratic, -3, 6, 15, 2, 10); signal_variance = 2.5",
                check_enumeration,
            )
            .full_cases("(shape, a, b, n, k, beta, signal_variance) = (quadratic, -3, 6, 24, 2, 10, 2.5)"),
        check_small_cases(
            Claim::new("huleihel-merhav/eq-67", "Derivatives of one support's term")
                .statement(
                    r"The derivatives in $\lambda_i$ of the exponent of $\xi$, of $\xi$ and of (68) are (67), (68) and
                    (73)–(75).",
                )
                .covers("eq-67..70 eq-73..75")
                .rows(3),
            derivatives::check_support_term,
        ),
        check_small_cases(
            Claim::new("huleihel-merhav/eq-71", r"Derivatives of $\ln Z$")
                .statement(
                    r"$\partial \ln Z/\partial\lambda_i = \sum P(s) \xi e_i^T \mathcal{H}^s (\beta H_s^T y + \lambda_s)/\sum P(s) \xi$,
                    and (72) is its derivative.",
                )
                .covers("eq-71 eq-72")
                .uses("huleihel-merhav/eq-64 huleihel-merhav/eq-67"),
            derivatives::compare_quotients,
        ),
        check_small_cases(
            Claim::new("huleihel-merhav/eq-76", "The posterior variance in terms of $J_1$ and $J_2$")
                .statement(
                    r"$\partial^2 \ln Z/\partial\lambda_i^2$ at $\lambda = 0$ is (76). Its average over $i$ is
                    $\mathbb{E} J_1 - \mathbb{E} J_2$, with supports drawn independently from their posterior law (91).",
                )
                .covers("eq-76..80 eq-82..87 eq-89 eq-91")
                .uses("huleihel-merhav/eq-67 huleihel-merhav/eq-71")
                .rows(3),
            derivatives::check_entry_sums,
        ),
        Claim::new("huleihel-merhav/eq-90", "The MMSE at finite $n$")
            .statement(
                r"$\mathrm{mmse}(X \mid Y, H)/n = \mathbb{E}[\mathbb{E} J_1 - \mathbb{E} J_2]$, with the inner expectations
                under (91) and (92).",
            )
            .covers("eq-90 eq-C.1")
            .uses("huleihel-merhav/lemma-1 huleihel-merhav/eq-76")
            .parameters(format!("{SHAPE}; {QUADRATIC_SOURCE}; {DIMENSIONS}"))
            .domain(
                r"Gaussian $H$ with $k$ rows, and $f = am + bm^2/2$, $a \sin bm$ or $a|m - b|$. The double sum at small $n$,
                and the fast enumeration at larger $n$.",
            )
            .obstacle(Obstacle::Probability)
            .size_limit("abs(a)", 2)
            .size_limit("abs(b)", 4)
            .size_limit("n", 4)
            .size_limit("k", 8)
            .size_limit("max(beta*signal_variance, 1/(beta*signal_variance))", 20)
            .check_at(format!("{DOUBLE_SUM_CASES}; n = 3"), check_double_sum)
            .full_cases(format!("{DOUBLE_SUM_CASES}; n = 6"))
            .check_at("(shape, a, b, n, k, beta, signal_variance) = (sine, 1, 9, 10, 5, 5, 2)", check_enumerated_mmse)
            .full_cases("(shape, a, b, n, k, beta, signal_variance) = (sine, 1, 9, 24, 12, 5, 2)"),
    ];
    Chapter::new("partition_function", claims)
        .formulas(lemma::define_formulas)
        .definition("definition-1 eq-31 eq-56 eq-57", "The partition function, the likelihood and the prior density.")
        .definition("eq-65 eq-81 eq-88 eq-92", r"$\xi$, $J_1$, $J_2$, and the law of two independent supports.")
        .reading("eq-33", "Our copy numbers only one of the two forms in Lemma 1. We call them (32) and (33).")
        .reading("eq-57", "The left side is $P(x)$: the right side sums over $s$.")
        .reading("eq-67", "$e_i$ is the unit vector at the index of $i$ within the support, as in (52).")
        .reading("footnote-5", "The imaginary unit is $j$.")
        .reading("eq-71 eq-72", "$Z$ in the denominators is read without its constant $C$, as (76) has it.")
}

/// The density of N(0, `variance`).
fn gaussian<T: Real>(x: &T, variance: &T) -> T {
    normal_density(&(x.clone() / variance.sqrt())) / variance.sqrt()
}

fn check_closed_form(check: &mut Check, point: &Point) -> Result<()> {
    let Case { instance, prior, lambda } = Case::read(point)?;
    let (y, variance, two_pi) = (&instance.y, &instance.signal_variance, Interval::pi() * 2.0);
    let mut integrals = Vec::new();
    for support in instance.supports() {
        let entry = |i: usize| Interval::exact((i + 2, 3)) * f64::from(support.contains(&i));
        let (x, x_s) = ((0..instance.n()).map(entry).collect_vec(), support.iter().map(|&i| entry(i)).collect_vec());
        let columns = support.iter().map(|&i| instance.columns[i].clone()).collect_vec();
        let gram = columns.iter().map(|column| times(&columns, column)).collect_vec();
        let (cross, square) = (dot(&x_s, &times(&columns, y)), dot(&x_s, &times(&gram, &x_s)));
        check
            .at(format!("$S = {support:?}$"))
            .equal(r"$\lVert y - Hx\rVert^2 =$ (58), (59)", instance.residual(&x), dot(y, y) - &cross * 2.0 + &square)
            .control("1 for 2", dot(y, y) - cross + square);

        let densities: Interval = x_s.iter().map(|x| gaussian(x, variance)).product();
        let integrand = (instance.ln_likelihood(instance.residual(&x)) + dot(&lambda, &x)).exp() * densities;
        let scale = instance.constant() / (&two_pi * variance).sqrt().powi(support.len() as i32);
        let (linear, quadratic) =
            (dot(&x_s, &instance.field(&support, &lambda)), dot(&x_s, &times(&instance.precision(&support), &x_s)));
        check
            .equal(
                "the integrand of (31) $=$ that of (62), by (60), (61)",
                integrand,
                (&linear - &quadratic / 2.0).exp() * &scale,
            )
            .control("no factor $1/2$", (linear - quadratic).exp() * &scale);

        let s = instance.tilted(&support, &lambda);
        let root = (s.ln_det.exp() / two_pi.powi(support.len() as i32)).sqrt();
        integrals.push((scale * (s.energy / 2.0).exp() * &prior[support.len()], root));
    }
    let (partition, sum) = (instance.partition(&prior, &lambda), instance.sum(&prior, &lambda));
    let with_power = |power| integrals.iter().map(|(term, root)| term / root.powi(power)).sum::<Interval>();
    check.at("").equal("$Z =$ (63)", &partition, with_power(1)).control("det for its root", with_power(2));
    check.equal("$Z =$ (64), (66)", partition, instance.constant() * &sum).control("no $C$", sum);
    Ok(())
}

/// P(s) for one support of each size.
fn probabilities(prior: &SupportPrior, n: usize) -> Result<Vec<f64>> {
    Ok(prior.law(n)?.ln_support_probabilities().iter().map(|ln| ln.exp()).collect())
}

/// (31) for n = 2: each entry is either 0 or integrated against its normal density, over 8 standard deviations.
fn by_quadrature(instance: &Instance<f64>, prior: &[f64], lambda: &[f64]) -> f64 {
    let average = |present: bool, g: &dyn Fn(f64) -> f64| {
        let weighted = |x: &f64| g(*x) * gaussian(x, &instance.signal_variance);
        if present { integrate(weighted, &-14.0, &14.0, &[Peak::new(0.0, 1.0)]).unwrap_or(f64::NAN) } else { g(0.0) }
    };
    let integrand = |x: [f64; 2]| (instance.ln_likelihood(instance.residual(&x)) + dot(lambda, &x)).exp();
    let term =
        |s: Vec<usize>| prior[s.len()] * average(s.contains(&0), &|a| average(s.contains(&1), &|b| integrand([a, b])));
    instance.supports().map(term).sum()
}

fn check_quadrature(check: &mut Check) -> Result<()> {
    let (small, prior, lambda) =
        (create_instance(2, 3, 0.5, 3.0), probabilities(&SupportPrior::quadratic(-2.0, 3.0)?, 2)?, [0.3, -0.2]);
    check
        .at(r"$n = 2$, $k = 3$, $\beta = 0.5$, $\sigma^2 = 3$, $\lambda = (0.3, -0.2)$")
        .equal(
            "the integral (31) $=$ (64)",
            by_quadrature(&small, &prior, &lambda),
            small.constant() * small.sum(&prior, &lambda),
        )
        .control(r"$\lambda = 0$", small.constant() * small.sum(&prior, &[0.0; 2]));
    Ok(())
}

fn check_enumeration(check: &mut Check, point: &Point) -> Result<()> {
    let (prior, [n, k], [beta, variance]) =
        (read_prior(point)?, point.get_all(["n", "k"])?, point.get_all(["beta", "signal_variance"])?);
    let instance = create_instance(n, k, beta, variance);
    let exact = Regression::new(&instance.columns.concat(), &instance.y, beta, variance)?.exact_posterior(&prior)?;
    let direction = (1..=n).map(|i| 1.0 / i as f64).collect_vec();
    let lambda = direction.iter().map(|&slope| Dual { value: 0.0, slope }).collect_vec();
    let (moving, weights) = (instance.dual(), constants(&probabilities(&prior, n)?));
    let (mut partition, mut presence) = (Dual::of(0.0), 0.0);
    for support in instance.supports() {
        let term = moving.ln_evidence(&support, &lambda).exp() * &weights[support.len()];
        presence += term.value * support.iter().map(|&i| direction[i]).sum::<f64>();
        partition = partition + term;
    }
    let (ln_partition, marginals) = (partition.ln(), &exact.marginals);
    let sides = [
        (r"$\ln Z$", ln_partition.value, exact.ln_partition),
        (r"$\sum \mathbb{E}[x_i \mid y, H]/i$", ln_partition.slope, dot(&direction, &marginals.mean)),
        (r"$\sum P(s_i = 1 \mid y, H)/i$", presence / partition.value, dot(&direction, &marginals.probability)),
    ];
    for (quantity, direct, fast) in sides {
        check
            .equal(&format!("{quantity}: normal densities $=$ enumeration"), direct, fast)
            .control("1e-7 larger", fast * (1.0 + 1e-7));
    }
    Ok(())
}

/// The prior, n, β, σ² and the sampler at `point`.
fn read_sampler(point: &Point) -> Result<(SupportPrior, usize, [f64; 2], LinearModel)> {
    let ([n, k], [beta, variance]) =
        (point.get_all::<usize, _>(["n", "k"])?, point.get_all(["beta", "signal_variance"])?);
    Ok((read_prior(point)?, n, [beta, variance], LinearModel::new(n, k as f64 / n as f64, beta, variance)?))
}

fn check_double_sum(check: &mut Check, point: &Point) -> Result<()> {
    let (prior, n, [beta, variance], model) = read_sampler(point)?;
    let (law, weights, mut stream) = (prior.law(n)?, probabilities(&prior, n)?, check.stream());
    let [mut error, mut formula, mut rival] = [Mean::default(); 3];
    for _ in 0..10_000 {
        let drawn = model.draw(&law.sample(&mut stream), &mut stream)?;
        let exact = Regression::new(&drawn.matrix, &drawn.measurements, beta, variance)?.exact_posterior(&prior)?;
        let [first, second] = Instance::of(&drawn, beta, variance).mmse_terms(&weights);
        error.add(drawn.square_error(&exact.marginals.mean));
        formula.add(first - second);
        rival.add(first - second / 2.0);
    }
    check.equal(r"$\mathbb{E}\lVert x - \hat x\rVert^2/n =$ (90)", error, formula).control("half of $J_2$", rival);
    Ok(())
}

/// (90) without its double sum: the posterior mean of J₂ is ‖x̂‖²/n, and J₁ has the same mean as ‖x‖²/n.
fn check_enumerated_mmse(check: &mut Check, point: &Point) -> Result<()> {
    let (prior, n, [beta, variance], model) = read_sampler(point)?;
    let (law, trials, mut stream) = (prior.law(n)?, if n <= 12 { 2000 } else { 150 }, check.stream());
    let [mut excess, mut rival] = [Mean::default(); 2];
    for _ in 0..trials {
        let drawn = model.draw(&law.sample(&mut stream), &mut stream)?;
        let exact = Regression::new(&drawn.matrix, &drawn.measurements, beta, variance)?.exact_posterior(&prior)?;
        let [j1, j2] = [&drawn.signal, &exact.marginals.mean].map(|x| dot(x, x) / n as f64);
        let error = drawn.square_error(&exact.marginals.mean);
        excess.add(j1 - j2 - error);
        rival.add(j1 - j2 / 2.0 - error);
    }
    check
        .equal(r"$0 =$ (32), (90) less $\mathbb{E}\lVert x - \hat x\rVert^2/n$", 0, excess)
        .control("half of $J_2$", rival);
    Ok(())
}
