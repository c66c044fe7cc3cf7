//! Claims about the signal and the matched filter.

use super::MatchedFilter;
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Term};
use crate::error::Result;
use crate::huleihel_merhav::control_variates::ControlVariates;
use crate::huleihel_merhav::convergence::compare_decay;
use crate::huleihel_merhav::ensemble::Ensemble;
use crate::huleihel_merhav::setting::{IID_SOURCE, MODEL, Setting, read_model};
use crate::numerics::quadrature::{Peak, integrate, integrate_adaptively};
use crate::numerics::special::{logistic, normal_tail};
use crate::numerics::statistics::{Mean, Proportion};
use crate::numerics::{Real, dot};
use crate::simulation::linear_model::Instance;

const SETTINGS: &str =
    "(p, rate, beta, signal_variance) = (0.1, 0.3, 10 dB, 1), (0.6, 2, -5 dB, 4), (1, 0.5, 30 dB, 0.25)";

pub(in crate::huleihel_merhav) fn chapter() -> Chapter {
    let claims = [
        Claim::new("huleihel-merhav/remark-2", "The i.i.d. source is Bernoulli–Gaussian")
            .statement(
                r"For i.i.d. supports each entry has the mixture law (5), and the share of non-zero entries tends to $p$
                in probability: its mean-square distance from $p$ is $p(1 - p)/n$.",
            )
            .covers("remark-2 eq-5")
            .parameters(format!("{IID_SOURCE}; for signal_variance in (0, inf)"))
            .domain("Five points of the distribution function, and $n$ from 4 to 64.")
            .obstacle(Obstacle::Probability)
            .size_limit("1/p", 100)
            .step(
                "the mean-square distance of the share from $p$",
                "for integer n in [1, inf); sum(j, 0, n, binomial(n, j)*p^j*(1 - p)^(n - j)*(j/n - p)^2) = p*(1 - p)/n",
            )
            .check_at("(p, signal_variance) = (0.1, 1), (0.6, 4), (1, 0.25)", check_mixture),
        Claim::new("huleihel-merhav/footnote-14", "The powers of the signal and of the measurements")
            .statement(
                r"For i.i.d. supports $\mathbb{E}\lVert x\rVert^2/n = p\sigma^2$, and
                $\mathbb{E}\lVert y\rVert^2/n = P_y = p\sigma^2 R + R/\beta$.",
            )
            .covers("footnote-14")
            .parameters(format!("{IID_SOURCE}; {MODEL}"))
            .domain("$n = 10$. Both sides are the same for every $n$.")
            .obstacle(Obstacle::Probability)
            .size_limit("1/p", 100)
            .size_limit("rate", 10)
            .check_at(SETTINGS, check_powers),
        Claim::new("huleihel-merhav/eq-18", "The law of $Q$")
            .statement(
                r"The law of $h_i^T y$ tends to the mixture (18), of $\mathcal{N}(0, P_y)$ and
                $\mathcal{N}(0, P_y + R^2\sigma^2)$.",
            )
            .covers("eq-18")
            .uses("huleihel-merhav/eq-18/mixture")
            .parameters(format!("{IID_SOURCE}; {MODEL}"))
            .domain(
                r"Gaussian $H$. $\mathbb{E} \cos(tQ)$ at three values of $t$: sampled against its exact value at $n = 10$,
                which is then followed to $n = 10^4$.",
            )
            .obstacle(Obstacle::Probability)
            .size_limit("1/p", 100)
            .size_limit("rate", 10)
            .rows(9)
            .check_at(SETTINGS, check_law_of_q),
        Claim::new("huleihel-merhav/eq-18/mixture", r"$\mathcal{Y} + RX$ has the law (18)")
            .statement(
                r"Let $\mathcal{Y}$ be $\mathcal{N}(0, P)$. Let $X$ be independent of it, and $\mathcal{N}(0, \sigma^2)$ with
                probability $m_a$ and otherwise 0. Then $\mathcal{Y} + RX$ has the moment generating function of the
                density (18), with $P$ for $P_y$. So (C.95) can be rewritten as (C.96).",
            )
            .covers("text-mixture")
            .parameters("for m_a in [0, 1]; for P, rate, signal_variance in (0, inf); for t in (-inf, inf)")
            .asserts(
                "let W = P + rate^2*signal_variance; \
                 expect(z, exp(t*sqrt(P)*z))*(1 - m_a + m_a*expect(z, exp(t*rate*sqrt(signal_variance)*z))) = \
                 integral(q, -inf, inf, exp(t*q)*((1 - m_a)*phi(q/sqrt(P))/sqrt(P) + m_a*phi(q/sqrt(W))/sqrt(W)))",
            ),
        Claim::new("huleihel-merhav/eq-26", r"$m^\circ$ as an average over the columns")
            .statement(
                r"The average (26) of $K(h_i^T y, m^\circ, \gamma^\circ)$ over the columns tends to $m^\circ$, in mean and
                in mean square.",
            )
            .covers("eq-26")
            .uses("huleihel-merhav/eq-18")
            .parameters(format!("{IID_SOURCE}; {MODEL}"))
            .domain("Gaussian $H$, for $n$ from 20 to 320.")
            .obstacle(Obstacle::Probability)
            .size_limit("1/p", 100)
            .size_limit("rate", 2)
            .check_at("p = 0.1; rate = 0.3; beta = 20 dB; signal_variance = 1", check_column_average),
    ];
    Chapter::new("matched_filter", claims)
        .definition("eq-6..8", r"The measurements, their MMSE, and its limit superior per entry, $D(R, \beta)$.")
        .reading("eq-26", "The equality is read as a limit: its right side is random at every $n$.")
        .reading("footnote-14", r"$P_x$ is not defined in the paper. It is read as the limit of $\lVert x\rVert^2/n$.")
}

fn draw(check: &mut Check, setting: &Setting, n: usize, trials: usize) -> Result<Vec<Instance>> {
    let (sampler, mut stream) = (setting.sampler(n)?, check.stream());
    (0..trials).map(|_| sampler.draw_iid(setting.p, &mut stream)).collect()
}

fn check_mixture(check: &mut Check, point: &Point) -> Result<()> {
    let [p, variance] = point.get_all(["p", "signal_variance"])?;
    let one_row = |n: usize| Setting::new(p, 1.0 / n as f64, 0.0, variance);
    let entries = draw(check, &one_row(100_000), 100_000, 1)?.remove(0).signal;
    for x in [-1.0, -1e-9, 0.0, 0.5, 2.0] {
        let law =
            |atom: f64, deviation: f64| atom * f64::from(x >= 0.0) + (1.0 - atom) * normal_tail(&(-x / deviation));
        let share: Proportion = entries.iter().map(|&entry| entry <= x).collect();
        check
            .at(format!("$x = {x}$"))
            .equal(r"$P(X_i \le x) =$ the integral of (5)", share, law(1.0 - p, variance.sqrt()))
            .control(r"$\sigma^2$ for $\sigma$", law(1.0 - p, variance))
            .control("$p$ 10% smaller", law(1.0 - 0.9 * p, variance.sqrt()));
    }
    for n in [4, 16, 64] {
        let deviation =
            |instance: &Instance| instance.signal.iter().filter(|&&x| x != 0.0).count() as f64 / n as f64 - p;
        let mean_square: Mean = draw(check, &one_row(n), n, 5000)?.iter().map(|x| deviation(x).square()).collect();
        check
            .at(format!("$n = {n}$"))
            .equal(r"$\mathbb{E}(\lVert X\rVert_0/n - p)^2 = p(1 - p)/n$", mean_square, p * (1.0 - p) / n as f64)
            .control("$p/n$", p / n as f64);
    }
    Ok(())
}

fn check_powers(check: &mut Check, point: &Point) -> Result<()> {
    let setting @ Setting { p, rate, variance, .. } = Setting::read(point)?.round_rate(10)?;
    let (instances, model) = (draw(check, &setting, 10, 10_000)?, read_model::<f64>(point)?.round_rate(10));
    let power =
        |part: fn(&Instance) -> &[f64]| instances.iter().map(|x| dot(part(x), part(x)) / 10.0).collect::<Mean>();
    check
        .equal(r"$\mathbb{E}\lVert x\rVert^2/n = p\sigma^2$", power(|x| &x.signal), p * variance)
        .control(r"$p\sigma$", p * variance.sqrt())
        .control("25% larger", 1.25 * p * variance);
    check
        .equal(r"$\mathbb{E}\lVert y\rVert^2/n = P_y$", power(|x| &x.measurements), model.output_power(&p))
        .control(r"$1/\beta$ for $R/\beta$", p * variance * rate + model.beta().recip())
        .control("no noise", p * variance * rate);
    Ok(())
}

/// E cos(t hᵢᵀy) in dimension n. Given c = ‖hᵢ‖² and the other entries of x, hᵢᵀy is a mixture of two normal laws.
fn exact_characteristic(setting: &Setting, n: usize, t: f64) -> Result<f64> {
    let (Setting { p, rate, variance, .. }, n) = (*setting, n as f64);
    // n‖hᵢ‖² is chi-square with Rn degrees of freedom. This is the density of ln(c/R), up to a constant.
    let density = |x: &f64| (rate * n / 2.0 * (x - x.exp_m1())).exp();
    let given_norm = |c: f64| {
        let own = 1.0 + p * (-(t * c).square() * variance / 2.0).exp_m1();
        let other = (p * (-(t * t * c * variance / n).ln_1p() / 2.0).exp_m1()).ln_1p();
        own * ((n - 1.0) * other - t * t * c / setting.beta::<f64>() / 2.0).exp()
    };
    let peak = [Peak::new(0.0, (2.0 / (rate * n)).sqrt())];
    let weighted = integrate(|x| density(x) * given_norm(rate * x.exp()), &-40.0, &6.0, &peak)?;
    Ok(weighted / integrate(density, &-40.0, &6.0, &peak)?)
}

fn characteristic(law: &MatchedFilter<f64>, t: f64) -> Result<f64> {
    let deviation = law.components()[1].1.sqrt();
    let reach = 10.0 * deviation;
    integrate_adaptively(|q| law.density(&q) * (t * q).cos(), -reach, reach, &[Peak::new(0.0, deviation / 2.0)])
}

fn check_law_of_q(check: &mut Check, point: &Point) -> Result<()> {
    let setting = Setting::read(point)?;
    let (model, p) = (setting.model()?, setting.p);
    let law = MatchedFilter::new(&model, &p)?;
    let [(off, interference), (on, total)] = *law.components();
    let rescaled =
        MatchedFilter { components: [(off, interference), (on, interference + (total - interference) * 1.05)] };
    let sparser = MatchedFilter::new(&model, &(0.95 * p))?;
    let instances = draw(check, &setting, 10, 20_000)?;
    for multiple in [0.5, 1.0, 2.0] {
        let t = multiple / total.sqrt();
        let sampled: Mean = instances.iter().map(|x| (t * dot(&x.matrix, &x.measurements)).cos()).collect();
        let limit = characteristic(&law, t)?;
        check.at(format!(r"$t^2(P_y + R^2\sigma^2) = {}$", multiple * multiple));
        check
            .equal(
                r"$\mathbb{E} \cos(t h_1^T y)$ at $n = 10$: sampled $=$ exact",
                sampled,
                exact_characteristic(&setting.round_rate(10)?, 10, t)?,
            )
            .control("the limit", limit);
        let term =
            |n: usize| Ok(Term::new(format!("$n = {n}$"), exact_characteristic(&setting, n, t)?, 1.0 / n as f64));
        check
            .tends_to(
                r"$\mathbb{E} \cos(t h_1^T y) \to \mathbb{E} \cos(tQ)$",
                [100, 1000, 10_000].map(term).into_iter().collect::<Result<_>>()?,
                limit,
            )
            .control(r"$R^2\sigma^2$ 5% larger", characteristic(&rescaled, t)?)
            .control("$m_a$ 5% smaller", characteristic(&sparser, t)?);
    }
    Ok(())
}

fn check_column_average(check: &mut Check, point: &Point) -> Result<()> {
    let setting = Setting::read(point)?;
    let (m, mut stream) = (setting.printed()?.magnetization, check.stream());
    let (mut means, mut mean_squares) = (Vec::new(), Vec::new());
    for (n, trials) in [(20, 20_000), (40, 10_000), (320, check.effort(1200, 12_000))] {
        let rounded = setting.round_rate(n)?;
        let (ensemble, solution) = (Ensemble::create_gaussian(rounded.model()?, setting.p), rounded.printed()?);
        let (l, mut variates, mut averages) =
            (ensemble.model.l(&solution.magnetization), ControlVariates::default(), Vec::new());
        for _ in 0..trials {
            let drawn = ensemble.draw_instance(n, &mut stream);
            variates.record(&drawn, &ensemble.model, setting.p);
            let get_term = |h: &[f64]| logistic(&(l * dot(h, &drawn.measurements).square() - solution.gamma));
            // The shift undoes the effect that rounding the rate has on the limit.
            averages.push(drawn.columns().map(get_term).sum::<f64>() / n as f64 + (m - solution.magnetization));
        }
        means.push(Term::new(format!("$n = {n}$"), variates.estimate_mean(&averages)?, 1.0 / n as f64));
        mean_squares.push((n, averages.iter().map(|average| (average - m).square()).collect()));
    }
    check.tends_to(r"the mean of (26) $\to m^\circ$", means, m).control("10% larger", 1.1 * m);
    compare_decay(check, r"the mean-square distance of (26) from $m^\circ \to 0$", &mean_squares, 1);
    Ok(())
}
