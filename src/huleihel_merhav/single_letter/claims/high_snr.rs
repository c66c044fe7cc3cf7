//! The limits of (20) and (25) as β grows.

use crate::claim::{Check, Compared, Point, Term};
use crate::error::Result;
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::setting::Setting;
use crate::huleihel_merhav::single_letter::Solution;

/// Checks that `ratio` tends to 1 at the rate ln β/β.
fn check_ratio<'a>(
    check: &'a mut Check,
    point: &Point,
    step: &str,
    ratio: impl Fn(&Solution<f64>, &Model<f64>) -> f64,
) -> Result<Compared<'a>> {
    let [p, rate, variance] = point.get_all(["p", "rate", "signal_variance"])?;
    let term = |db: f64| {
        let setting = Setting::new(p, rate, db, variance);
        let model = setting.model()?;
        Ok(Term::new(format!("{db} dB"), ratio(&setting.printed()?, &model), f64::ln(*model.beta()) / model.beta()))
    };
    let terms = [30.0, 40.0, 50.0].into_iter().map(term).collect::<Result<_>>()?;
    Ok(check.tends_to(step, terms, 1))
}

pub(super) fn check_moment_ratios(check: &mut Check, point: &Point) -> Result<()> {
    check_ratio(check, point, r"$\rho_2^\circ/m^\circ \to 1$", |at, _| at.rho[1] / at.magnetization)?
        .control("0.999", 0.999);
    check_ratio(check, point, r"$\rho_3^\circ/\rho_1^\circ \to 1$", |at, _| at.rho[2] / at.rho[0])?
        .control("0.999", 0.999);
    Ok(())
}

pub(super) fn check_first_term(check: &mut Check, point: &Point) -> Result<()> {
    check_ratio(check, point, r"(C.71) over $\sigma^2 m^\circ b(m^\circ) \to 1$", |at, model| {
        at.appendix_formula / model.known_support(&at.magnetization)
    })?
    .control("1% larger", 1.01);
    Ok(())
}
