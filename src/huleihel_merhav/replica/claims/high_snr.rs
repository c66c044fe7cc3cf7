//! The limit of βD as β grows.

use crate::claim::{Check, Point, Term};
use crate::error::Result;
use crate::huleihel_merhav::setting::Setting;
use crate::numerics::{Interval, Real};

/// The parameters p, R and σ² of `point`, rounded to `f64`, at the noise level `db`.
pub(super) fn read_setting(point: &Point, db: f64) -> Result<Setting> {
    let [p, rate, variance] = point.get_all(["p", "rate", "signal_variance"])?;
    Ok(Setting::new(p, rate, db, variance))
}

/// p/(R − p), which the paper multiplies by σ².
pub(super) fn compute_sensitivity(Setting { p, rate, .. }: Setting) -> Interval {
    Interval::of(p) / (Interval::of(rate) - p)
}

/// βD at each of the `levels` in decibels. Its distance from its limit is O((ln β)^(3/2)/√β).
pub(super) fn list_mmse_terms(setting: Setting, levels: [f64; 3]) -> Result<Vec<Term>> {
    let create_term = |setting: Setting| {
        let (beta, value) =
            (setting.beta::<f64>(), setting.replica::<Interval>()?.mmse()? * setting.beta::<Interval>());
        Ok(Term::new(format!("{} dB", setting.db), value, (beta.ln().powi(3) / beta).sqrt()))
    };
    levels.into_iter().map(|db| create_term(Setting { db, ..setting })).collect()
}

pub(super) fn check_sensitivity(check: &mut Check, point: &Point) -> Result<()> {
    let setting = read_setting(point, 160.0)?;
    let limit = compute_sensitivity(setting);
    check
        .tends_to(r"$\beta D \to p/(R - p)$", list_mmse_terms(setting, [100.0, 130.0, 160.0])?, &limit)
        .control(r"times $\sigma^2$", &limit * setting.variance)
        .control("0.01% larger", &limit * 1.0001);
    Ok(())
}
