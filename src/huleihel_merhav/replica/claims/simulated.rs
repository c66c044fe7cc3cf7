//! The replica formula and the state evolution against runs of AMP.

use itertools::Itertools;

use crate::claim::{Check, Point, Table};
use crate::error::Result;
use crate::estimators::Amp;
use crate::huleihel_merhav::control_variates::ControlVariates;
use crate::huleihel_merhav::ensemble::Ensemble;
use crate::huleihel_merhav::setting::Setting;
use crate::numerics::Real;
use crate::numerics::statistics::Mean;
use crate::simulation::linear_model::Instance;

/// The limit of E ln(error) for each of the errors that `run_amp` records, from runs at `n` and at `n`/2.
///
/// Twice the logarithm at n, less that at n/2, has no bias of order 1/n. Logarithms limit the weight of a slow run.
/// Each is shifted by the change in `predict` from the rate of its matrix to that of `setting`.
fn estimate_log_errors(
    check: &mut Check,
    setting: Setting,
    (n, trial_count): (usize, usize),
    predict: impl Fn(Setting) -> Result<Vec<f64>>,
    run_amp: impl Fn(&mut Amp, &Instance) -> Result<Vec<f64>>,
) -> Result<Vec<Mean>> {
    let (model, predicted, mut stream) = (setting.model()?, predict(setting)?, check.stream());
    let ensemble = Ensemble::create_gaussian(model.clone(), setting.p);
    let mut sample_logarithms = |n: usize| -> Result<Vec<Vec<f64>>> {
        let (rounded, mut variates, mut runs) =
            (predict(setting.round_rate(n)?)?, ControlVariates::default(), Vec::new());
        for _ in 0..trial_count {
            let instance = ensemble.draw_instance(n, &mut stream);
            variates.record(&instance, &model, setting.p);
            runs.push(run_amp(&mut Amp::new(&setting.problem(&instance)?, 1.0)?, &instance)?);
        }
        let get_logarithms = |index: usize| {
            let scale = predicted[index] / rounded[index];
            variates.subtract_from(&runs.iter().map(|run| (run[index] * scale).ln()).collect_vec())
        };
        (0..predicted.len()).map(get_logarithms).collect()
    };
    let (coarse, fine) = (sample_logarithms(n / 2)?, sample_logarithms(n)?);
    let extrapolate = |(coarse, fine): (Vec<f64>, Vec<f64>)| {
        coarse.iter().zip(fine).map(|(coarse, fine)| 2.0 * fine - coarse).collect()
    };
    Ok(coarse.into_iter().zip(fine).map(extrapolate).collect())
}

pub(super) fn check_amp_error(check: &mut Check, point: &Point) -> Result<()> {
    let mut table = Table::new("The error per entry", ["dB", "AMP, extrapolated", "replica", "(25)", "(C.71)"]);
    let setting = Setting::read(point)?;
    // Above βσ² = 100, runs on small matrices stall too often to be extrapolated.
    let effort = check
        .effort(if setting.beta::<f64>() * setting.variance < 101.0 { (600, 250) } else { (1000, 80) }, (3000, 120));
    let predict = |setting: Setting| Ok(vec![setting.mmse()?]);
    let log_error = estimate_log_errors(check, setting, effort, predict, |amp, instance| {
        amp.run(60, 0.02)?;
        Ok(vec![instance.square_error(amp.estimate())])
    })?[0];
    let (mmse, printed) = (setting.mmse()?, setting.printed()?);
    let errors = [log_error.value().exp(), mmse, printed.theorem_formula, printed.appendix_formula];
    table.row([setting.db.to_string()].into_iter().chain(errors.map(|error| format!("{:.3}", error.to_interval()))));
    check
        .equal(r"the mean logarithm of AMP's error $\to \ln D$", log_error, mmse.ln())
        .control("(25)", printed.theorem_formula.ln())
        .control("(C.71)", printed.appendix_formula.ln())
        .control("the known-support error", setting.replica::<f64>()?.known_support().ln());
    check.table(table);
    Ok(())
}

pub(super) fn check_state_evolution(check: &mut Check, point: &Point) -> Result<()> {
    const ITERATIONS: usize = 10;
    let effort = check.effort((600, 300), (4000, 200));
    let setting = Setting::read(point)?;
    let evolve = |setting: Setting| Ok(setting.replica::<f64>()?.state_evolution().take(ITERATIONS + 1).collect_vec());
    let predict = |setting: Setting| Ok(evolve(setting)?.split_off(1));
    let log_errors = estimate_log_errors(check, setting, effort, predict, |amp, instance| {
        let step = |_| {
            amp.step();
            instance.square_error(amp.estimate())
        };
        Ok((0..ITERATIONS).map(step).collect())
    })?;
    let (predicted, oversampled) = (evolve(setting)?, evolve(Setting { rate: 1.15 * setting.rate, ..setting })?);
    for (t, log_error) in (1..).zip(log_errors) {
        check
            .at(format!("$t = {t}$"))
            .equal(r"the mean logarithm of the error after $t$ iterations $\to \ln E_t$", log_error, predicted[t].ln())
            .control("$E_{t-1}$", predicted[t - 1].ln())
            .control("$R$ 15% larger", oversampled[t].ln());
    }
    Ok(())
}
