//! The surrogate against the true weights of the supports.

use itertools::Itertools;

use super::Surrogate;
use crate::claim::{Check, Point, Term};
use crate::error::Result;
use crate::estimators::{Regression, SupportPrior};
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::control_variates::ControlVariates;
use crate::huleihel_merhav::convergence::{Sides, check_limit, check_limit_and_rate};
use crate::huleihel_merhav::ensemble::{Ensemble, largest, share};
use crate::huleihel_merhav::partition_function::Instance;
use crate::huleihel_merhav::replica::Replica;
use crate::huleihel_merhav::setting::read_model;
use crate::huleihel_merhav::uniformity::LimitSupport;
use crate::numerics::random::Stream;
use crate::numerics::statistics::Mean;
use crate::numerics::{Interval, Real};
use crate::simulation::linear_model::LinearModel;

/// The share of non-zero entries, and of columns in the support that is weighed.
const P: f64 = 0.2;

/// Both sides of (C.3) and of (C.2) at r = s, on the support that `select` picks from the uᵢ.
fn draw_sides(
    model: &Model<f64>,
    p: f64,
    n: usize,
    stream: &mut Stream,
    select: impl Fn(&[f64]) -> Vec<usize>,
) -> Result<Vec<Sides>> {
    let (beta, variance) = (*model.beta(), *model.signal_variance());
    let model = &model.round_rate(n);
    let drawn = Ensemble::create_gaussian(model.clone(), p).draw_instance(n, stream);
    let (instance, surrogate) = (Instance::of(&drawn, beta, variance), Surrogate::of(&drawn, model, p));
    let support = select(&surrogate.fields);
    let (given, s) = (instance.given(&support), (0..n).map(|i| f64::from(support.contains(&i))).collect_vec());
    let (ln_xi, q) = (surrogate.ln_xi(surrogate.moments(&s)), surrogate.q(surrogate.order_parameters(&s, &s)));
    let steps = [
        (r"(C.3) $(1/n) \ln \xi \to \beta^2 f_n/2 - m\bar I/2$", given.ln_xi / n as f64, ln_xi),
        (r"(C.2) $J_2 \to \beta^2 q_n$", instance.j2(&given, &given), q),
    ];
    Ok(steps
        .map(|(step, finite, equivalent)| Sides::form(step, finite, equivalent).control("20% larger", equivalent * 1.2))
        .into())
}

/// The unused columns with |hᵢᵀy| > 1.6 ‖y‖/√n at `point`. It names the case of the comparisons that follow.
fn read_aligned_support(check: &mut Check, point: &Point) -> Result<LimitSupport> {
    check.at(r"$n \to \infty$, $s =$ the unused columns with $|h_i^T y| > 1.6 \lVert y\rVert/\sqrt n$");
    check.mark_inconclusive("the upper bound on one support can only refute the statement");
    Ok(LimitSupport::new(read_model(point)?, point.get("p")?, Interval::exact((8, 5))))
}

pub(super) fn check_equivalent_bound(check: &mut Check, point: &Point) -> Result<()> {
    let aligned = read_aligned_support(check, point)?;
    let step = r"$\beta^2 f_n/2 - m\bar I/2 \le \beta\lVert y\rVert^2/(2n)$, the most that $(1/n) \ln \xi$ can be";
    check.at_most(step, aligned.fit()? - aligned.volume(), aligned.ceiling());
    Ok(())
}

pub(super) fn check_term_bound(check: &mut Check, point: &Point) -> Result<()> {
    let aligned = read_aligned_support(check, point)?;
    let step = r"(C.67) the exponent of one term, which $h + \tilde t$ is at least, $\le \beta\lVert y\rVert^2/(2n)$";
    check.at_most(step, aligned.ln_prior() + aligned.fit()? - aligned.volume(), aligned.ceiling());
    Ok(())
}

pub(super) fn check_selected_support(check: &mut Check) -> Result<()> {
    let model = Model::new(0.5, 10.0, 2.0)?;
    check_limit(check, &["$s = r =$ the fifth of the columns with the largest $|y^T h_i|$"], 300, |_, n, stream| {
        draw_sides(&model, P, n, stream, |fields| largest(P, fields.iter().copied()))
    })
}

pub(super) fn check_fixed_support(check: &mut Check, point: &Point) -> Result<()> {
    let (model, p) = (read_model(point)?, point.get("p")?);
    check_limit_and_rate(check, &["$s = r =$ the first $pn$ columns"], 1500, |_, n, stream| {
        draw_sides(&model, p, n, stream, |fields| (0..share(p, fields.len())).collect())
    })
}

/// Each step sets the saddle point against a bound or an identity that the true posterior obeys at every n.
pub(super) fn check_true_sums(check: &mut Check) -> Result<()> {
    let (rate, beta, mut stream) = (0.1, 1e4, check.stream());
    let model = Model::new(rate, beta, 1.0)?;
    for n in check.effort(vec![500], vec![500, 4000]) {
        let (ensemble, mut means) = (Ensemble::create_gaussian(model.clone(), P), [Mean::default(); 5]);
        for _ in 0..60 {
            let surrogate = Surrogate::of(&ensemble.draw_instance(n, &mut stream), &model, P);
            let saddle = surrogate.saddle()?;
            let parameters = surrogate.order_parameters(&saddle.chances, &saddle.chances);
            let (exponent, ceiling) = (surrogate.exponent(&saddle), beta * surrogate.power / 2.0);
            let (w, q) = (surrogate.w(parameters), surrogate.q(parameters));
            // Neither J₁ nor J₂ can exceed this.
            let largest = 1.0 + ceiling / 2.0;
            let share = |factor: f64| (exponent + (factor / largest).ln() / n as f64) / ceiling;
            let samples = [share(q.sqrt() * largest.sqrt()), exponent / ceiling, share(w), w - q, saddle.m];
            means.iter_mut().zip(samples).for_each(|(mean, sample)| mean.add(sample));
        }
        let [pairs, sum, weighted, variance, magnetization] = means;
        check.at(format!("$p = {P}$, {}, $n = {n}$", model.format_parameters()));
        check.at_most(
            r"(C.7) exponent of $\mathcal{Z}_-$, over the most that $\mathcal{Z}$ can have, $\le 1$",
            pairs,
            1,
        );
        check.at_most(r"(C.67) $h + \tilde t$, over the most that $(1/n) \ln \xi$ can be, $\le 1$", sum, 1);
        check.at_most(r"(C.68) its exponent, over the most that the left side can have, $\le 1$", weighted, 1);
        check.at_least(
            r"(C.70) $\mathbb{E}(w - q) \ge \sigma^2(p - R)$, which a known support leaves",
            variance,
            P - rate,
        );
        check.equal(
            r"footnote 11: $\mathbb{E} m^\circ = p$, the mean of the posterior magnetization",
            magnetization,
            P,
        );
    }
    Ok(())
}

pub(super) fn check_true_exponent(check: &mut Check, point: &Point) -> Result<()> {
    let [p, rate, beta, variance]: [f64; 4] = point.get_all(["p", "rate", "beta", "signal_variance"])?;
    let mut stream = check.stream();
    let (model, prior) = (Model::new(rate, beta, variance)?, SupportPrior::iid(p)?);
    let get_limit = |model: &Model<f64>| Ok(-model.rate() / 2.0 - Replica::new(model, &p)?.mutual_information()?);
    let (limit, mut terms) = (get_limit(&model)?, Vec::new());
    for (n, trials) in [(2, 10_000), (4, 10_000), (8, 2000), (16, check.effort(300, 10_000))] {
        // The shift undoes the effect that rounding the rate has on the limit.
        let (rate, shift) = (*model.round_rate(n).rate(), limit - get_limit(&model.round_rate(n))?);
        let sampler = LinearModel::new(n, rate, beta, variance)?;
        let (mut variates, mut exponents) = (ControlVariates::default(), Vec::new());
        for _ in 0..trials {
            let drawn = sampler.draw_iid(p, &mut stream)?;
            let exact = Regression::new(&drawn.matrix, &drawn.measurements, beta, variance)?.exact_posterior(&prior)?;
            variates.record(&drawn, &model, p);
            // ln Σ P(s) ξ − β‖y‖²/2 is ln Z less the logarithm of the noise density's normalization.
            exponents.push(exact.ln_partition / n as f64 - rate / 2.0 * (beta / std::f64::consts::TAU).ln());
        }
        terms.push(Term::new(n, variates.estimate_mean(&exponents)?.affine(1.0, shift), 1.0 / n as f64));
    }
    check
        .tends_to(r"$\mathbb{E} (1/n) \ln \sum P(s) \xi - \beta P_y/2 \to -R/2 - I$", terms, limit)
        .control("$I$ for a known support", -rate / 2.0 - p * model.i_bar(&p) / 2.0);
    Ok(())
}
