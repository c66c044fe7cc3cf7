//! The job of `simulate bernoulli-gaussian`, for every prior and ensemble.

use itertools::Itertools;

use super::huleihel_merhav::parse_design;
use super::job::Job;
use super::uncertainty::{RareEvent, describe_mean};
use crate::commands::sweep::Point;
use crate::commands::{Row, joined, row};
use crate::huleihel_merhav::replica::amp_threshold;
use crate::numerics::Real;
use crate::prior::{ScalarChannel, Slab};
use crate::simulation::Tally;
use crate::simulation::bernoulli_gaussian::{BernoulliGaussianExperiment, Estimator};
use crate::simulation::design::Design;
use crate::simulation::linear_model::LinearModel;
use crate::simulation::random_matrix::Entries;
use crate::simulation::signal_law::SignalLaw;
use crate::theory::{Ensemble, Replica};
use crate::{Error, Limit, Result};

/// The largest βσ² at which the noise in y stays far above the rounding of y.
const MAX_REGRESSION_SNR: f64 = 1e20;
const DEFAULT_ITERATIONS: usize = 30;

pub fn build_job(point: &Point) -> Result<Job> {
    let law = parse_signal_law(point)?;
    let is_orthogonal = law.model.get_design() == Design::Orthogonal;
    let adapt = |estimator| if estimator == Estimator::Amp && is_orthogonal { Estimator::Vamp } else { estimator };
    let estimators = point.choices("estimator")?.into_iter().map(adapt).collect_vec();
    let iteration_count = parse_iterations(point, &estimators)?;
    let experiment =
        BernoulliGaussianExperiment::for_law(law.clone(), &estimators, point.size("sweeps")?, iteration_count)?;
    let limits = iteration_count.and_then(|count| predict_trajectory(point, &law, count).ok());
    let widths = estimators.iter().map(|&estimator| experiment.count_quantities(estimator)).collect_vec();

    let has_gibbs = estimators.contains(&Estimator::Gibbs);
    let draw_version = if estimators == [Estimator::KnownSupport] { 1 } else { 2 };
    let precision_check = Limit::AtMost(MAX_REGRESSION_SNR / law.get_power()).check("beta", law.model.beta());
    let mut job = Job::new(point, experiment, widths.iter().sum(), move |mut tallies, _| {
        let describe = |(&estimator, &width): (&Estimator, &usize)| {
            let own = tallies.split_off(..width).unwrap_or_default();
            let mut events = list_rare_events(&law, estimator);
            if iteration_count.is_none() || !estimator.is_message_passing() {
                let is_iterative = estimator.is_message_passing() || estimator == Estimator::Gibbs;
                let describe_pair = |pair: &[Tally; 2]| {
                    joined(
                        describe_mean(estimator, &pair[0], &events),
                        row! { "unconverged": is_iterative.then(|| pair[1].mean()) },
                    )
                };
                let label = iteration_count.map_or_else(Row::new, |_| row! { "iteration": None::<usize> });
                return own.as_chunks().0.iter().map(|pair| joined(label.clone(), describe_pair(pair))).collect_vec();
            }
            // Without damping a run can stall on a support that is well below the threshold.
            events.iter_mut().for_each(|event| event.max_probability = event.max_probability.sqrt());
            let density = get_densest_phase(&law);
            let describe_iteration = |(index, tally): (usize, &Tally)| {
                // A run that lags keeps the error of an earlier iteration.
                let lag = own[index / 2].mean() - tally.mean();
                // An entry of three standard deviations raises the signal's energy, and with it the early errors.
                let previous_error = index.checked_sub(1).map_or(law.get_power() * density, |last| own[last].mean());
                let outlier = previous_error * (9.0 / (law.model.columns() as f64 * density)).min(1.0);
                let events = [&events[..], &[lag, outlier].map(RareEvent::with_cost)].concat();
                let cells = joined(row! { "iteration": index + 1 }, describe_mean(estimator, tally, &events));
                joined(cells, row! { "limit": limits.as_ref().map(|limits| limits[index]) })
            };
            own.iter().enumerate().map(describe_iteration).collect()
        };
        estimators.iter().zip(&widths).flat_map(describe).collect()
    });
    (job.precision_check, job.version.draws) = (precision_check, draw_version);
    if !has_gibbs {
        job.remove_parameter("sweeps");
    }
    Ok(job)
}

fn parse_signal_law(point: &Point) -> Result<SignalLaw> {
    let variance = if point.has("alphabet") { 1.0 } else { point.real("signal-variance") };
    let model = LinearModel::new(point.size("n")?, point.real("rate"), point.real("beta"), variance)?;
    point.get_matrix()?.check_rate(&point.real::<f64>("rate"))?;
    let model = model.with_design(parse_design(point)?)?;
    let law = match point.get_support_exponent() {
        Some(exponent) => SignalLaw::from_support(model, exponent.to_support_prior()?)?,
        None => SignalLaw::from_probability(model, point.real("p"))?,
    };
    Ok(if point.has("alphabet") { law.with_alphabet(point.alphabet()) } else { law })
}

/// The length of a trajectory, if one is asked for.
fn parse_iterations(point: &Point, estimators: &[Estimator]) -> Result<Option<usize>> {
    let count = point.has("iterations").then(|| point.size("iterations")).transpose()?;
    if !point.flag("trajectory") {
        return count.map_or(Ok(None), |_| Err(Error::invalid("iterations", "needs --trajectory")));
    }
    let is_valid = estimators.iter().any(|estimator| estimator.is_message_passing());
    is_valid.ok_or_else(|| Error::invalid("trajectory", "needs --estimator amp or vamp"))?;
    Ok(count.or(Some(DEFAULT_ITERATIONS)))
}

/// State evolution at the rounded rate. It fails beyond the limits of `eval`, and for phases without weights.
fn predict_trajectory(point: &Point, law: &SignalLaw, iteration_count: usize) -> Result<Vec<f64>> {
    let weights = match point.get_support_exponent() {
        Some(exponent) => exponent.list_phases()?.iter().map(|phase| Some(phase.weight.as_ref()?.to_f64())).collect(),
        None => Some(vec![1.0]),
    };
    let weights = weights.ok_or_else(|| Error::not_converged("the weights of the phases are unknown"))?;
    let (model, mut errors) = (&law.model, vec![0.0; iteration_count]);
    for (p, weight) in law.support.phases().iter().zip(weights) {
        let channel = match &law.slab {
            Slab::Gaussian { variance } => ScalarChannel::with_variance(p, variance)?,
            Slab::Alphabet(alphabet) => ScalarChannel::with_alphabet(p, alphabet)?,
        };
        let rate = model.rows() as f64 / model.columns() as f64;
        let replica = Replica::new(channel, model.get_design().get_law(), rate, &model.beta())?;
        errors.iter_mut().zip(replica.evolve_state().skip(1)).for_each(|(sum, state)| *sum += weight * state.error);
    }
    Ok(errors)
}

/// The share of non-zero entries in the densest phase.
fn get_densest_phase(law: &SignalLaw) -> f64 {
    law.support.phases().iter().copied().fold(0.0, f64::max)
}

/// The events of `docs/samplers.md`.
fn list_rare_events(law: &SignalLaw, estimator: Estimator) -> Vec<RareEvent> {
    let (model, power) = (&law.model, law.get_power());
    let (n, p) = (model.columns() as f64, get_densest_phase(law));
    let rate = model.rows() as f64 / n;
    let mut events = match &law.slab {
        // One wrong entry, and a run that fails.
        Slab::Alphabet(alphabet) => {
            let entry_cost = alphabet.u_max().max(alphabet.d_max()).square().to_f64() / n;
            vec![RareEvent::with_cost(entry_cost), RareEvent::with_cost(power * p.max(3.0 / n))]
        }
        // One poorly estimated entry, and a support whose size is on the other side of the estimator's threshold.
        Slab::Gaussian { .. } => {
            let entry_cost = (3.0 * power).min(20.0 / (model.beta() * rate)) / n;
            let max_probability = bound_threshold_crossing(law, find_max_density(estimator, p, rate), p);
            vec![RareEvent::with_cost(entry_cost), RareEvent { cost: power * p.max(3.0 / n), max_probability }]
        }
    };
    // A support far denser than usual.
    let excesses = [0.1, 0.2, 0.4, 0.8].into_iter().cartesian_product(law.get_dependent_law());
    events.extend(excesses.map(|(excess, sizes)| {
        let mean = sizes.expect(|m| m);
        let max_probability = sizes.expect(|m| f64::from((m - mean).abs() > excess));
        RareEvent { cost: power * (mean + 2.0 * excess).min(1.0), max_probability }
    }));
    // A column of signs in the support that is parallel to another column.
    if model.get_design() == Design::Independent(Entries::Rademacher) {
        let max_probability = 2.0 * p * n * n * (-(model.rows() as f64)).exp2();
        events.push(RareEvent { cost: 2.0 * power / n, max_probability });
    }
    events
}

/// The densest support that can be recovered without noise. Where the threshold is unknown, it may be p.
fn find_max_density(estimator: Estimator, p: f64, rate: f64) -> f64 {
    let amp_density = || amp_threshold(&p, &f64::INFINITY).ok().flatten().map_or(p, |threshold| p * rate / threshold);
    match estimator {
        Estimator::Exact | Estimator::KnownSupport => rate,
        Estimator::Amp | Estimator::Vamp => amp_density(),
        Estimator::Gibbs => p.max(amp_density()).min(rate),
    }
}

/// An upper estimate of the probability that the support is on the less likely side of `density`.
fn bound_threshold_crossing(law: &SignalLaw, density: f64, p: f64) -> f64 {
    let n = law.model.columns() as f64;
    // Chernoff's bound for a binomial size.
    let term = |a: f64, b: f64| if a > 0.0 { a * (a / b).ln() } else { 0.0 };
    let binomial = (-n * (term(density.min(1.0), p) + term(1.0 - density, 1.0 - p))).exp();
    let above = law.get_dependent_law().map_or(0.0, |sizes| sizes.expect(|m| f64::from(m > density)));
    binomial.max(4.0 * above.min(1.0 - above))
}
