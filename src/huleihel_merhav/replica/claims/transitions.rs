//! The threshold of the noise sensitivity, and the jumps of the MMSE.

use itertools::iproduct;

use super::high_snr::{compute_sensitivity, list_mmse_terms, read_setting};
use crate::claim::{Check, Point, Table, Value};
use crate::error::Result;
use crate::huleihel_merhav::replica::{ScalarChannel, amp_threshold, information_threshold};
use crate::huleihel_merhav::setting::Setting;
use crate::numerics::{Interval, Real};

pub(super) fn check_noise_sensitivity(check: &mut Check, point: &Point) -> Result<()> {
    let setting @ Setting { p, rate, variance, .. } = read_setting(point, 900.0)?;
    if rate > p {
        let limit = compute_sensitivity(setting);
        check
            .tends_to(r"for $R > p$, $\beta D \to p/(R - p)$", list_mmse_terms(setting, [700.0, 800.0, 900.0])?, &limit)
            .control(
                r"$\beta$ times AMP's error at 900 dB",
                setting.replica::<f64>()?.amp_limit()? * setting.beta::<f64>(),
            )
            .control("larger by $10^{-15}$", limit * (1.0 + 1e-15));
        return Ok(());
    }
    for db in [20.0, 50.0, 80.0] {
        let setting = Setting { db, ..setting };
        let printed = setting.printed()?;
        check
            .at(format!("{db} dB"))
            .below(r"for $R < p$, $\sigma^2(p - R) < D$", variance * (p - rate), setting.mmse()?)
            .control("(25)", printed.theorem_formula)
            .control("(C.71)", printed.appendix_formula);
    }
    Ok(())
}

pub(super) fn check_jumps(check: &mut Check) -> Result<()> {
    const SPARSITIES: [f64; 3] = [0.01, 0.1, 0.4];
    let mut table = Table::new(
        r"The thresholds, for $\sigma^2 = 1$",
        ["$p$", "dB", "the MMSE jumps at $R$", "AMP's error jumps at $R$"],
    );
    for (p, db) in iproduct!(SPARSITIES, [50.0, 80.0, f64::INFINITY]) {
        let snr = Setting::of_figure(db).beta::<f64>();
        let [information, amp] =
            [information_threshold(&p, &snr)?, amp_threshold(&p, &snr)?].map(|rate| rate.unwrap_or(f64::NAN));
        table.row([p, db, information, amp].map(Value::from));
        let drop = |rate: f64| -> Result<f64> {
            let [before, after] = [-1e-9, 1e-9].map(|shift| Setting::new(p, rate + shift, db, 1.0).mmse());
            Ok(before? / after?)
        };
        if db.is_finite() {
            check
                .at(Setting::new(p, information, db, 1.0))
                .below("$10 < D(R - 10^{-9})/D(R + 10^{-9})$", 10, drop(information)?)
                .control("at AMP's threshold", drop(amp)?);
        }
    }
    check.table(table);
    Ok(())
}

pub(super) fn check_lipschitz_bound(check: &mut Check, point: &Point) -> Result<()> {
    let [p, low]: [Interval; 2] = point.get_all(["p", "s"])?;
    let (channel, high) = (ScalarChannel::new(&p)?, &low * 10.0);
    let slope = (channel.mmse(&low)? - channel.mmse(&high)?) / (&high - &low);
    check
        .at_most(
            r"for $H = I$, the fall of $\mathrm{mmse}(s)$ per unit of $s$ is at most $\mathbb{E} X^4 = 3p$",
            slope,
            &p * 3.0,
        )
        .control(r"$(\mathbb{E} X^2)^2$, as for a Gaussian", p.square());
    Ok(())
}
