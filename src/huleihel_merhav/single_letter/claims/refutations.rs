//! (25), (C.71) and m° against bounds that need no replica formula, and against that formula where they meet the bounds.

use super::accuracy::select_nearer_formula;
use super::certified::{HIGH_SNR, find_mmse, read_replica, select_solution};
use super::noiseless;
use crate::claim::{Check, Point, Table, Value};
use crate::error::Result;
use crate::estimators::{Amp, Regression, SupportPrior};
use crate::huleihel_merhav::ensemble::Ensemble;
use crate::huleihel_merhav::setting::{Setting, decimal};
use crate::numerics::statistics::Mean;
use crate::numerics::{Interval, Real};

/// With R > 1, no solution can come near m = R.
const OVERSAMPLED: Setting = Setting::new(0.4, 2.0, 0.0, 4.0);

/// The MMSE lies between the errors of a genie and of AMP. Returns whether `formula` is not certainly outside them.
fn compare_with_bounds(check: &mut Check, name: &str, point: &Point, formula: &Interval) -> Result<bool> {
    let replica = read_replica(point)?;
    let (lower, upper) = (replica.known_support(), replica.amp_limit()?);
    check.at_most(&format!(r"the known-support error $\le$ {name}"), &lower, formula);
    check.at_least(&format!(r"AMP's limiting error $\ge$ {name}"), &upper, formula);
    Ok(lower.hull(&upper).overlaps(formula))
}

pub(super) fn check_theorem(check: &mut Check, point: &Point) -> Result<()> {
    let ([p, variance], selected) = (point.get_all::<Interval, _>(["p", "signal_variance"])?, select_solution(point)?);
    let (prior_variance, smaller) = (p * variance, selected.theorem_formula.min(&selected.appendix_formula));
    check.at_least(r"the prior variance $p\sigma^2 \ge$ the smaller of (25) and (C.71)", &prior_variance, smaller);
    check.at_least(r"the prior variance $p\sigma^2 \ge$ (25)", prior_variance, &selected.theorem_formula);
    if compare_with_bounds(check, "(25)", point, &selected.theorem_formula)? {
        let mmse = find_mmse(point)?;
        check.equal(
            "the replica MMSE $=$ the nearer of (25) and (C.71)",
            &mmse,
            select_nearer_formula(&selected, &mmse),
        );
    }
    Ok(())
}

pub(super) fn check_appendix(check: &mut Check, point: &Point) -> Result<()> {
    let formula = select_solution(point)?.appendix_formula;
    if compare_with_bounds(check, "(C.71)", point, &formula)? {
        check.equal("the replica MMSE $=$ (C.71)", find_mmse(point)?, formula);
    }
    Ok(())
}

pub(super) fn tabulate_amp_errors(check: &mut Check) -> Result<()> {
    let (n, formula) = (check.effort(1000, 3000), HIGH_SNR.printed()?.appendix_formula);
    let (ensemble, mut stream) = (Ensemble::create_gaussian(HIGH_SNR.model()?, HIGH_SNR.p), check.stream());
    let run_amp = |_| {
        let instance = ensemble.draw_instance(n, &mut stream);
        let problem = HIGH_SNR.problem(&instance)?;
        let mut amp = Amp::new(&problem, 1.0)?;
        amp.run(60, 0.02)?;
        Ok(instance.square_error(amp.estimate()))
    };
    let mut errors: Vec<f64> = (0..40).map(run_amp).collect::<Result<_>>()?;
    errors.sort_by(f64::total_cmp);
    let columns = ["AMP, lower quartile", "median", "upper quartile", "its limit", "(C.71)"];
    let mut table = Table::new(format!("The error per entry at {HIGH_SNR}, $n = {n}$"), columns);
    table.row([errors[10], errors[20], errors[30], HIGH_SNR.replica()?.amp_limit()?, formula].map(Value::from));
    check.table(table);
    Ok(())
}

pub(super) fn check_magnetization(check: &mut Check, point: &Point) -> Result<()> {
    let step = r"the mean posterior magnetization, $m_a = m^\circ$";
    check.equal(step, point.get::<Interval>("p")?, select_solution(point)?.magnetization);
    Ok(())
}

pub(super) fn check_noiseless_magnetization(check: &mut Check) -> Result<()> {
    let limit = noiseless::get_limit_magnetization(OVERSAMPLED)?;
    check.at(OVERSAMPLED.without_noise()).equal(r"the limit of $m^\circ = m_a$", limit, decimal(OVERSAMPLED.p));
    Ok(())
}

pub(super) fn check_posterior_magnetization(check: &mut Check, point: &Point) -> Result<()> {
    const N: usize = 10;
    let setting = Setting::read(point)?;
    let (sampler, prior, mut stream) = (setting.sampler(N)?, SupportPrior::iid(setting.p)?, check.stream());
    let mut magnetization = Mean::default();
    for _ in 0..check.effort(3000, 100_000) {
        let instance = sampler.draw_iid(setting.p, &mut stream)?;
        let problem = Regression::new(&instance.matrix, &instance.measurements, setting.beta(), setting.variance)?;
        magnetization.add(problem.exact_posterior(&prior)?.marginals.probability.iter().sum::<f64>() / N as f64);
    }
    check
        .equal("the mean posterior magnetization $= p$", magnetization, setting.p)
        .control(r"$m^\circ$", setting.printed()?.magnetization);
    Ok(())
}
