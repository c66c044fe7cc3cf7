//! The formula for dependent supports against samples of the posterior.

use super::{get_phase_weights, mmse};
use crate::claim::{Check, Point, Table, Term, Value};
use crate::error::Result;
use crate::estimators::{Regression, SupportPrior};
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::control_variates::ControlVariates;
use crate::huleihel_merhav::curie_weiss::Source;
use crate::huleihel_merhav::replica::Replica;
use crate::huleihel_merhav::setting::read_model;
use crate::huleihel_merhav::single_letter::SingleLetter;
use crate::huleihel_merhav::support_law::read_prior;
use crate::numerics::special::logistic;
use crate::simulation::linear_model::LinearModel;

/// The largest n at which enumeration is cheaper than the chains.
const MAX_ENUMERATED: usize = 8;

/// The mean posterior variance per entry at each n, from chains of `sweep_count` sweeps.
///
/// The chains start at the true support, which is an exact draw from the posterior. Every run counts, mixed or not.
/// Each mean is shifted by the change in `get_limit` from the rate of its matrix to that of `model`.
fn sample_variances(
    check: &mut Check,
    model: &Model<f64>,
    prior: &SupportPrior,
    sweep_count: usize,
    get_limit: impl Fn(&Model<f64>) -> Result<f64>,
) -> Result<Vec<Term>> {
    let (beta, variance, mut stream) = (*model.beta(), *model.signal_variance(), check.stream());
    let mut terms = Vec::new();
    for (n, trial_count) in [(6, 3000), (12, 3000), check.effort((96, 120), (192, 200))] {
        let rounded = model.round_rate(n);
        let (sampler, law) = (LinearModel::new(n, *rounded.rate(), beta, variance)?, prior.law(n)?);
        let (mean_magnetization, mut variates, mut variances) =
            (law.expect(|m| m), ControlVariates::default(), Vec::new());
        for _ in 0..trial_count {
            let drawn = sampler.draw(&law.sample(&mut stream), &mut stream)?;
            let problem = Regression::new(&drawn.matrix, &drawn.measurements, beta, variance)?;
            variates.record(&drawn, model, mean_magnetization);
            variances.push(if n <= MAX_ENUMERATED {
                problem.exact_posterior(prior)?.marginals.variance.iter().sum::<f64>() / n as f64
            } else {
                problem.gibbs_from(&drawn.support, prior, sweep_count, &mut stream)?.variance
            });
        }
        let mean = variates.estimate_mean(&variances)?.affine(1.0, get_limit(model)? - get_limit(&rounded)?);
        terms.push(Term::new(format!("$n = {n}$"), mean, 1.0 / n as f64));
    }
    Ok(terms)
}

/// The error of the best linear estimator, which sees only the variance pσ² of an entry.
fn get_linear_mmse(model: &Model<f64>, p: f64) -> Result<f64> {
    Ok(Model::new(*model.rate(), *model.beta(), p * model.signal_variance())?.known_support(&1.0))
}

pub(super) fn check_unique_phase(check: &mut Check, point: &Point) -> Result<()> {
    let (a, model, prior) = (point.get::<f64>("a")?, read_model::<f64>(point)?, read_prior(point)?);
    check.assume(prior.phases().len() == 1, "m_a is unique")?;
    let (m_a, terms) =
        (prior.magnetization()?, sample_variances(check, &model, &prior, 48, |model| mmse(model, &prior))?);
    check
        .at(format!("$m_a = {m_a:.4}$"))
        .tends_to(r"the posterior variance $\to D(m_a)$", terms, mmse(&model, &prior)?)
        .control("$p$ from $a$ alone", Replica::new(&model, &logistic(&a))?.mmse()?)
        .control("the linear MMSE", get_linear_mmse(&model, m_a)?)
        .control("the known-support error", model.known_support(&m_a));
    Ok(())
}

pub(super) fn check_coexistence(check: &mut Check, point: &Point) -> Result<()> {
    let (b, model) = (point.get::<f64>("b")?, read_model::<f64>(point)?);
    let prior = SupportPrior::quadratic(-b / 2.0, b)?;
    let mut table = Table::new(
        "The candidates in each phase, and their weighted sums",
        ["$m$", "weight", "replica", "known support", "(25)", "(C.71)"],
    );
    let (mut sums, mut mean_magnetization) = ([0.0; 4], 0.0);
    // A field of ±10⁻⁹ selects each phase in Theorem 1, which needs a unique m_a.
    for (&m, weight, field) in itertools::izip!(prior.phases(), get_phase_weights(&prior), [-1e-9, 1e-9]) {
        let printed = SingleLetter::new(&model, &Source::quadratic(&(field - b / 2.0), &b)?)?.selected()?;
        let errors = [
            Replica::new(&model, &m)?.mmse()?,
            model.known_support(&m),
            printed.theorem_formula,
            printed.appendix_formula,
        ];
        table.row([m, weight].into_iter().chain(errors).map(Value::from));
        sums.iter_mut().zip(errors).for_each(|(sum, error)| *sum += weight * error);
        mean_magnetization += weight * m;
    }
    table.row([mean_magnetization, 1.0].into_iter().chain(sums).map(Value::from));
    let get_limit = |model: &Model<f64>| {
        let phases = prior.phases().iter().zip(get_phase_weights(&prior));
        phases.map(|(m, weight)| Ok(weight * Replica::new(model, m)?.mmse()?)).sum()
    };
    let ([limit, known_support, theorem, appendix], terms) =
        (sums, sample_variances(check, &model, &prior, 24, get_limit)?);
    check
        .tends_to(r"the posterior variance $\to \sum w_i D(m_i)$", terms, limit)
        .control("the linear MMSE", get_linear_mmse(&model, mean_magnetization)?)
        .control("the known-support error", known_support)
        .control("(25)", theorem)
        .control("(C.71)", appendix);
    check.table(table);
    Ok(())
}
