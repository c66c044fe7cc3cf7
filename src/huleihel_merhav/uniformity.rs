//! Remark 6 and the typical set (99)–(103): whether Proposition 2 holds for all supports at once.

mod limit;
mod posterior;
mod truncation;

pub(super) use limit::LimitSupport;

use super::Model;
use super::convergence::{Sides, check_convergence, check_decay_rate, check_limit};
use super::deterministic_equivalents::{log_determinant, resolvent_trace};
use super::ensemble::{Draw, Ensemble, EnsembleParameters, largest, round_fraction, share};
use super::quadratic_form::QuadraticForm;
use super::setting::{IID_SOURCE, MODEL, MODEL_ARGUMENTS, MODEL_BY_ROOT, read_model};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Severity, Table, Term, WitnessKind};
use crate::error::Result;
use crate::numerics::dot;
use crate::numerics::statistics::{Mean, Proportion};

/// The parameters of Fig. 2, at 20 dB.
const FIGURE_CASE: &str = "rate = 0.3; beta = 100; signal_variance = 1; p = 0.1";
/// The ε of the typical set (99).
const EPSILON: f64 = 2e-5;

pub(super) fn chapter() -> Chapter {
    let claims = [
        Claim::new("huleihel-merhav/remark-6", "The equivalents hold for all supports at once")
            .statement(
                r"Let $H_s$ hold the $mn$ columns in a support $s$, and $\mathcal{H}^s = (\beta H_s^T H_s +
                I/\sigma^2)^{-1}$. The errors in replacing $F_s = y^T H_s \mathcal{H}^s H_s^T y/n$ by $f_n =
                (\beta\sigma^4 b^2 m^2 \lVert y\rVert^2 + \sigma^2 b \lVert H_s^T y\rVert^2)/(g^2 n)$, with $b$ and
                $g$ of (9) and (10), are $O(n^{-1-\delta})$ for some $\delta > 0$, uniformly in $s$. So, with
                probability tending to 1, every support has $|F_s - f_n| < \epsilon$, as (99) requires.",
            )
            .covers("remark-6")
            .uses("huleihel-merhav/eq-95")
            .domain(
                r"Gaussian $H$. In the limit, $s$ holds the columns with $x_i = 0$ and $|h_i^T y| > a\lVert
                y\rVert/\sqrt n$. The sample has $p = 0.1$, $R = 0.3$, $\beta = 100$ and $\sigma^2 = 1$, and $s$ is
                the tenth of the columns with the largest $|h_i^T y|$, for $n$ up to 1600 (4000 in a full run).",
            )
            .refuted(Severity::Major, WitnessKind::Argument)
            .true_when(
                r"If the entries of $\sqrt n H$ have moments of every order, (95) is true on each fixed support, with
                moment bounds that are the same for all supports, and on a support drawn from the posterior. For
                Gaussian $H$, (93) and (94) are true on all supports at once.",
            )
            .consequence(
                r"Appendix C puts $f_n$ for $F_s$ in a sum over all $2^n$ supports. Those on which $f_n$ is too large
                then dominate the sum, although their posterior weight is negligible, and this is why Theorem 1
                fails.",
            )
            .counterexample(
                r"Let $H$ be Gaussian, and let $s$ hold the columns $h_i$ with $x_i = 0$ and $|h_i^T y| > @a \lVert
                y\rVert/\sqrt n$. At $p = @p$, $R = @rate$, $\sigma^2 = @signal_variance$ and $\beta = @beta$,
                $\beta^2 f_n/2$ tends to $@left$. But $\beta^2 F_s/2$ is at most $\beta\lVert y\rVert^2/(2n)$ on
                every support, and that tends to $@right$.",
            )
            .witness_reading(
                r"“Uniform in $s$” is read as a bound for all supports at once, because (C.7) applies it to every term
                of a sum over them. The second sentence is the claim after (100), with the printed union read as an
                intersection.",
            )
            .parameters(format!("{IID_SOURCE}; {MODEL}; for a in (0, inf)"))
            .size_limit("a", 30)
            .check_at("p = 0.1; rate = 0.3; beta = 10000; signal_variance = 1; a = 1.6", check_limit_support)
            .check(sample_aligned_support),
        Claim::new("huleihel-merhav/remark-6/posterior", "(95) holds on the posterior, and fails on the surrogate")
            .statement(
                r"A support drawn from the posterior has the same joint law with $(y, H)$ as the true one, on which
                $F_s = y^T H_s \mathcal{H}^s H_s^T y/n$ is equivalent to $f_n$. On the supports that dominate the
                surrogate sum (C.8), $f_n$ exceeds $\lVert y\rVert^2/(\beta n)$, which bounds $F_s$. So those have a
                posterior probability that tends to 0.",
            )
            .repairs("huleihel-merhav/remark-6")
            .uses("huleihel-merhav/eq-95/columns huleihel-merhav/eq-20")
            .domain(
                r"Gaussian $H$: the true support for $n$ from 20 to 160, and all supports at $n = 8$. The saddle
                point is that of Fig. 2 at 20 dB, and does not vary with the parameters.",
            )
            .with_model(100)
            .with_source()
            .obstacle(Obstacle::Probability)
            .size_limit("p", 0.9)
            .check(posterior::check_saddle_point)
            .check_at(FIGURE_CASE, posterior::check_true_support)
            .check_at("rate = 0.5; beta = 20 dB; signal_variance = 1; p = 0.25", posterior::check_posterior_draw),
        Claim::new("huleihel-merhav/remark-6/repaired", "The two transforms converge uniformly in the support")
            .statement(
                r"For Gaussian $H$, $\mathrm{tr}(\mathcal{H}^s)/n - \sigma^2 m b(m)$ and $\ln\det(\beta\sigma^2 H_s^T
                H_s + I)/n - m\bar I(m)$, the errors in (93) and (94), are $O(1/\sqrt n)$ for all supports $s$ at
                once. The error $F_s - f_n$ in (95) is not.",
            )
            .repairs("huleihel-merhav/remark-6")
            .uses("huleihel-merhav/eq-93 huleihel-merhav/eq-94")
            .domain(
                r"The $mn$ columns with the largest $|h_i^T y|$, and those with the largest norm, for $n$ from 20 to
                160.",
            )
            .with_support()
            .with_model(100)
            .with_source()
            .obstacle(Obstacle::Probability)
            .check_at(format!("m = 0.1; {FIGURE_CASE}"), check_uniform_transforms),
        Claim::new("huleihel-merhav/remark-6/selected", "The quadratic form on a support chosen from $H^T y$")
            .statement(
                r"Let $H$ be Gaussian, $y$ independent of $H$, and $s$ a function of $H^T y$. Then $y^T H_s
                \mathcal{H}^s H_s^T y/n$ is equivalent to $\sigma^2 b\rho/(1 + \beta\sigma^2 b\rho) \cdot \lVert
                y\rVert^2/n$, with $\rho = \lVert H_s^T y\rVert^2/\lVert y\rVert^2$. The printed $f_n$ is the
                tangent at $\rho = m$.",
            )
            .repairs("huleihel-merhav/remark-6")
            .uses("huleihel-merhav/eq-93")
            .domain("The $mn$ columns with the largest $|h_i^T y|$, for $n$ from 20 to 160 (4000 in a full run).")
            .with_support()
            .with_model(100)
            .obstacle(Obstacle::Probability)
            .step(
                r"$f_n$ exceeds the equivalent by a multiple of $(\rho - m)^2$",
                format!(
                    "{MODEL_BY_ROOT}; for Y in (0, inf); for rho in [0, inf); \
                     form_equivalent(m, {MODEL_ARGUMENTS}, Y, rho*Y) - Y*signal_variance*b*rho/(1 + snr*b*rho) = \
                     Y*beta*(signal_variance*b*(rho - m)/g)^2/(1 + snr*b*rho)"
                ),
            )
            .check_at("m = 0.1; (rate, beta, signal_variance) = (0.3, 100, 1), (0.5, 2, 2.5)", check_selected_support),
        truncation::claim(),
    ];
    Chapter::new("uniformity", claims)
        .definition("eq-99..100", "The pairs $(y, H)$ that are typical for two given supports, and for all of them.")
        .reading(
            "eq-100",
            "The union is read as an intersection, as Appendix C uses it. That its probability tends to 1 is Remark \
             6.",
        )
}

fn best_aligned(draw: &Draw, m: f64) -> Vec<usize> {
    largest(m, draw.h.correlate(&draw.y).into_iter().map(f64::abs))
}

/// The left side of (95) on the best aligned support, and its equivalents.
fn aligned_form(draw: &Draw, m: f64) -> Result<(f64, QuadraticForm<f64>)> {
    let (support, m) = (best_aligned(draw, m), round_fraction(m, draw.n as usize));
    let equivalents = QuadraticForm::new(&draw.model, &m, draw.power(), draw.energy(support.iter().copied()))?;
    Ok((draw.restrict(support)?.form(), equivalents))
}

fn check_limit_support(check: &mut Check, point: &Point) -> Result<()> {
    let support = LimitSupport::new(read_model(point)?, point.get("p")?, point.get("a")?);
    check.mark_inconclusive("the upper bound on one support can only refute the statement");
    check.at_most(
        r"(99) $\beta^2 f_n/2 \le \beta\lVert y\rVert^2/(2n)$, which bounds the form itself",
        support.fit()?,
        support.ceiling(),
    );
    Ok(())
}

fn sample_aligned_support(check: &mut Check) -> Result<()> {
    let (m, model) = (0.1, Model::new(0.3, 100.0, 1.0)?);
    let ensembles = [Ensemble::create_gaussian(model, 0.1)];
    check_limit(check, &ensembles, 1500, |ensemble, n, stream| {
        let (form, equivalents) = aligned_form(&ensemble.draw(n, stream), m)?;
        Ok(vec![Sides::form("(95) on the best aligned support", form, equivalents.on_fixed_support())])
    })?;
    let ([ensemble], mut stream) = (ensembles, check.stream());
    let mut table = Table::new(
        "The best aligned support",
        ["$n$", r"$y^T H_s\mathcal{H}^s H_s^T y/n$", "$f_n$", r"the ceiling $\lVert y\rVert^2/(\beta n)$"],
    );
    let (mut gaps, mut typical, mut row_errors) = (Vec::new(), Vec::new(), Vec::new());
    for (n, trials) in [(60, 400), (100, 400), (400, 60), (check.effort(1600, 4000), 50)] {
        let (mut means, mut met) = ([Mean::default(); 5], Vec::new());
        for _ in 0..trials {
            let draw = ensemble.draw(n, &mut stream);
            let ((form, equivalents), ceiling) = (aligned_form(&draw, m)?, draw.power() / ensemble.model.beta());
            let (f_n, rows) = (equivalents.on_fixed_support(), draw.restrict(0..share(m, n))?.rows());
            let [row_error] = rows.average(|i| [(rows.form_without(i) - rows.trace_without(i)).abs()]);
            let samples = [form, f_n, ceiling, (f_n - form) / ceiling, row_error];
            means.iter_mut().zip(samples).for_each(|(mean, sample)| mean.add(sample));
            met.push((form - f_n).abs() < EPSILON);
        }
        let ([form, f_n, ceiling, gap, row_error], size) = (means, format!("$n = {n}$"));
        table.row([n.to_string(), form.to_string(), f_n.to_string(), ceiling.to_string()]);
        gaps.push(Term::new(&size, gap, (n as f64).sqrt().recip()));
        typical.push(Term::new(&size, met.into_iter().collect::<Proportion>(), (n as f64).sqrt().recip()));
        row_errors.push(Term::new(&size, row_error, (n as f64).recip()));
    }
    check.at(&ensemble).table(table);
    check.tends_to(
        r"$(f_n - y^T H_s\mathcal{H}^s H_s^T y/n)/(\lVert y\rVert^2/(\beta n)) \to 0$ on the best aligned support",
        gaps,
        0,
    );
    check.tends_to(
        &format!(r"the probability that this support meets (99) with $\epsilon = {EPSILON}$ tends to 1"),
        typical,
        1,
    );
    check.tends_to(
        r"(B.21) $\mathbb{E}|z_i^T\mathcal{H}^s_i z_i - \mathrm{tr}\, \mathcal{H}^s_i/n| = O(1/n)$ on a fixed
            support",
        row_errors,
        0,
    );
    Ok(())
}

/// The finite sides of (93) and (94) on a support, each with its limit.
fn transforms(draw: &Draw, support: Vec<usize>) -> Result<[(f64, f64); 2]> {
    let (m, restriction, model) = (support.len() as f64 / draw.n, draw.restrict(support)?, &draw.model);
    Ok([
        (restriction.trace(), resolvent_trace(model, &m)?),
        (restriction.get_log_determinant(), log_determinant(model, &m)?),
    ])
}

fn check_uniform_transforms(check: &mut Check, point: &Point) -> Result<()> {
    let (m, ensemble) = (point.get("m")?, Ensemble::read(point)?);
    check_convergence(check, 500, |n, stream| {
        let draw = ensemble.draw(n, stream);
        let steps = ["(93) on the best aligned support", "(94) on the best aligned support"];
        let sides = |(step, (finite, limit)): (_, (f64, f64))| {
            Sides::form(step, finite, limit).control("25% larger", limit * 1.25)
        };
        Ok(steps.into_iter().zip(transforms(&draw, best_aligned(&draw, m))?).map(sides).collect())
    })?;
    let steps = ["squared error of (93) on the longest columns", "squared error of (94) on the longest columns"];
    check_decay_rate(check, steps, 1, 200, |n, stream| {
        let draw = ensemble.draw(n, stream);
        let longest = largest(m, draw.h.columns().map(|column| dot(column, column)));
        Ok(transforms(&draw, longest)?.map(|(finite, limit)| (finite - limit).powi(2)))
    })
}

fn check_selected_support(check: &mut Check, point: &Point) -> Result<()> {
    let (m, ensemble) = (point.get("m")?, Ensemble::read(point)?);
    check_convergence(check, 1000, |n, stream| {
        let (form, equivalents) = aligned_form(&ensemble.draw(n, stream), m)?;
        let concave = equivalents.on_selected_support();
        let sides = Sides::form(
            r"$y^T H_s\mathcal{H}^s H_s^T y/n \to \sigma^2 b\rho/(1 + \beta\sigma^2 b\rho) \cdot \lVert y\rVert^2/n$",
            form,
            concave,
        );
        Ok(vec![sides.control("$f_n$", equivalents.on_fixed_support()).control("10% larger", concave * 1.1)])
    })
}
