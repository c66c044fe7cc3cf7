//! The formulas against posteriors, message passing and matrices of finite size.

use std::cell::RefCell;

use itertools::{Itertools, izip};

use super::Case;
use super::haar_projection::HaarProjection;
use crate::claim::{Check, Point, Term};
use crate::error::Result;
use crate::estimators::{AlphabetRegression, OrthogonalVamp, Regression};
use crate::huleihel_merhav::Model;
use crate::numerics::random::{normals, stream};
use crate::numerics::statistics::Mean;
use crate::simulation::Experiment;
use crate::simulation::bernoulli_gaussian::{BernoulliGaussianExperiment, Estimator};
use crate::simulation::design::Design;
use crate::simulation::linear_model::LinearModel;
use crate::simulation::random_matrix::{Entries, RandomMatrix};
use crate::simulation::signal_law::SignalLaw;
use crate::theory::{MatrixLaw, OrthogonalRows};

const ITERATION_COUNT: usize = 6;
const SWEEP_COUNT: usize = 36;
/// The largest n that is enumerated.
const MAX_ENUMERATED: usize = 8;

/// The nearest multiple of 1/n that is positive.
fn round_share(share: f64, n: usize) -> f64 {
    (share * n as f64).round().max(1.0) / n as f64
}

fn build_law(case: &Case, n: usize, rate: f64, design: Design) -> Result<SignalLaw> {
    let model = LinearModel::new(n, rate, case.beta, case.get_power())?.with_design(design)?;
    let law = match &case.exponent {
        Some(exponent) => SignalLaw::from_support(model, exponent.to_support_prior()?)?,
        None => SignalLaw::from_probability(model, case.p)?,
    };
    Ok(if case.is_discrete { law.with_alphabet(case.alphabet.clone()) } else { law })
}

/// The posterior variance per entry, whose mean is the MMSE. Chains start at the signal, which is a draw from the posterior.
fn sample_variance(check: &mut Check, case: &Case, n: usize, trial_count: usize) -> Result<Mean> {
    let (law, mut stream) =
        (build_law(case, n, case.rate, Design::new(case.matrix, Entries::Gaussian)?)?, check.stream());
    let run_trial = |_| {
        let (drawn, prior) = (law.draw(&mut stream)?, &law.support);
        let marginals = if case.is_discrete {
            let problem =
                AlphabetRegression::new(&drawn.matrix, &drawn.measurements, case.beta, case.alphabet.clone())?;
            match n {
                ..=MAX_ENUMERATED => problem.enumerate_posterior(prior)?,
                _ => problem.sample_posterior_from(&drawn.signal, prior, SWEEP_COUNT, &mut stream)?.marginals,
            }
        } else {
            let problem = Regression::new(&drawn.matrix, &drawn.measurements, case.beta, case.get_power())?;
            match n {
                ..=MAX_ENUMERATED => problem.exact_posterior(prior)?.marginals,
                _ => problem.gibbs_from(&drawn.support, prior, SWEEP_COUNT, &mut stream)?.marginals,
            }
        };
        Ok(marginals.variance.iter().sum::<f64>() / n as f64)
    };
    (0..trial_count).map(run_trial).collect()
}

pub(super) fn check_posterior_variance(check: &mut Check, point: &Point) -> Result<()> {
    let case = Case::read(check, point)?;
    let (sizes, limit) =
        ([(4, 1000), (MAX_ENUMERATED, 400), check.effort((64, 120), (256, 200))], case.compute_mmse()?);
    let to_term = |(n, trial_count)| {
        let rounded = Case { rate: round_share(case.rate, n), ..case.clone() };
        let variance = sample_variance(check, &rounded, n, trial_count)?.affine(1.0, limit - rounded.compute_mmse()?);
        Ok(Term::new(format!("$n = {n}$"), variance, 1.0 / n as f64))
    };
    let terms = sizes.into_iter().map(to_term).collect::<Result<_>>()?;
    let other_values = Case { is_discrete: !case.is_discrete, ..case.clone() };
    check
        .tends_to(r"the posterior variance $\to$ the replica MMSE", terms, limit)
        .control("the other ensemble", case.swap_matrix().compute_mmse()?)
        .control("the other law of the values", other_values.compute_mmse()?);
    Ok(())
}

/// The errors of VAMP in one trial, on a projection that is drawn along its products.
fn run_vamp(law: &SignalLaw, row_count: usize, seed: u64, trial: u64) -> Result<Vec<f64>> {
    let (mut stream, n, noise_variance) = (stream(seed, trial), law.model.columns(), law.model.beta().recip());
    let drawn = law.draw(&mut stream)?;
    // Hᵀy is the projection of the signal plus white noise.
    let noisy = izip!(&drawn.signal, normals(&mut stream, n, noise_variance)).map(|(x, w)| x + w).collect_vec();
    let projection = RefCell::new(HaarProjection::new(row_count, stream));
    let back_project = |r: &[f64]| projection.borrow_mut().apply(&izip!(&noisy, r).map(|(x, r)| x - r).collect_vec());
    let prior = law.select_prior(&noisy);
    let mut vamp = OrthogonalVamp::new([row_count, n], &prior, noise_variance, back_project)?;
    let iterate = |_| {
        vamp.step();
        drawn.square_error(vamp.get_estimate())
    };
    Ok((0..ITERATION_COUNT).map(iterate).collect())
}

pub(super) fn check_trajectory(check: &mut Check, point: &Point) -> Result<()> {
    let case = Case::read(check, point)?;
    let evolve = |case: &Case| {
        case.average(|replica| {
            let mut errors = replica.evolve_state().map(|state| state.error);
            Ok([(); ITERATION_COUNT + 1].map(|()| errors.next().unwrap_or(f64::NAN)))
        })
    };
    let n = check.effort(600, 3200) * if case.matrix == MatrixLaw::Orthogonal { 6 } else { 1 };
    let row_count = (case.rate * n as f64).round();
    let case = Case { rate: row_count / n as f64, ..case };
    if case.rate != 1.0 && case.rate >= 0.999 {
        check.mark_inconclusive("the simulation needs a rate of 1, or one below 0.999");
        return Ok(());
    }
    let (seed, trials) = (check.seed(), 0..40);
    let runs: Vec<(&str, Vec<Vec<f64>>)> = match case.matrix {
        MatrixLaw::Orthogonal => {
            // The law draws the signal. Its one row is not used.
            let law = build_law(&case, n, 1.0 / n as f64, Entries::Rademacher.into())?;
            vec![("VAMP", trials.map(|trial| run_vamp(&law, row_count as usize, seed, trial)).try_collect()?)]
        }
        MatrixLaw::Gaussian => {
            let run_amp = |(name, entries): (_, Entries)| {
                let law = build_law(&case, n, case.rate, entries.into())?;
                let experiment =
                    BernoulliGaussianExperiment::for_law(law, &[Estimator::Amp], 0, Some(ITERATION_COUNT))?;
                Ok((name, trials.clone().map(|trial| experiment.trial(&mut stream(seed, trial))).try_collect()?))
            };
            [("AMP", Entries::Gaussian), ("AMP on signs", Entries::Rademacher)]
                .map(run_amp)
                .into_iter()
                .collect::<Result<_>>()?
        }
    };
    let (predicted, rival) = (evolve(&case)?, evolve(&case.swap_matrix())?);
    for ((name, errors), t) in runs.iter().cartesian_product(1..=ITERATION_COUNT) {
        let step = if case.matrix == MatrixLaw::Orthogonal {
            r"the error of VAMP $\to E_t$"
        } else {
            r"the error of AMP $\to E_t$"
        };
        check
            .at(format!("{name}, $t = {t}$"))
            .equal(step, errors.iter().map(|errors| errors[t - 1]).collect::<Mean>(), predicted[t])
            .control("$E_{t-1}$", predicted[t - 1])
            .control("the other ensemble", rival[t]);
    }
    Ok(())
}

pub(super) fn check_equivalents(check: &mut Check, point: &Point) -> Result<()> {
    let [m, rate, beta] = point.get_all(["m", "rate", "beta"])?;
    let compute_limits = |m: f64, rate: f64| {
        OrthogonalRows.compute_equivalents(&m, &rate, &beta).map(|limits| [m * limits.stieltjes, m * limits.shannon])
    };
    let limits = compute_limits(m, rate)?;
    let (mut terms, mut stream) = ([Vec::new(), Vec::new()], check.stream());
    for (n, trial_count) in [(10, 2000), (20, 1000), check.effort((100, 60), (400, 60))] {
        let [m, rate] = [m, rate].map(|share| round_share(share, n));
        let (matrix, mut means) = (RandomMatrix::new(n, m, rate, Design::Orthogonal)?, [Mean::default(); 2]);
        for _ in 0..trial_count {
            let transforms = matrix.transforms(beta, 1.0, &mut stream)?;
            izip!(&mut means, [transforms.resolvent_trace, transforms.log_determinant])
                .for_each(|(mean, value)| mean.add(value));
        }
        for (terms, mean, limit, rounded_limit) in izip!(&mut terms, means, limits, compute_limits(m, rate)?) {
            terms.push(Term::new(format!("$n = {n}$"), mean.affine(1.0, limit - rounded_limit), 1.0 / n as f64));
        }
    }
    let ([traces, determinants], rival) = (terms, Model::new(rate, beta, 1.0)?);
    check.tends_to(r"the trace $\to m/(1 + s)$", traces, limits[0]).control("(93)", m * rival.b(&m));
    check
        .tends_to(r"the log-determinant $\to$ its limit", determinants, limits[1])
        .control("(94)", m * rival.i_bar(&m));
    Ok(())
}
