//! The parts of the replica formula, each against a second route.

use crate::claim::{Check, Point, Value};
use crate::error::Result;
use crate::estimators::BernoulliGaussian;
use crate::huleihel_merhav::replica::{Replica, ScalarChannel, information_threshold};
use crate::huleihel_merhav::setting::Setting;
use crate::numerics::quadrature::{Peak, integrate, integrate_adaptively};
use crate::numerics::roots::{find_root, solve_by_brent};
use crate::numerics::special::{ln_add_exp, ln_normal_density};
use crate::numerics::{BigFloat, Interval, Real};

/// E Var(X | Y) of the denoiser, by the `quadrature` crate.
fn integrate_posterior_variance(p: f64, snr: f64) -> Result<f64> {
    let (deviation, denoise) = (f64::sqrt(1.0 + snr), BernoulliGaussian::new(p, 1.0)?.denoiser(1.0 / snr)?);
    let variance = |y: f64| 2.0 * ln_output_density(p, snr, &y).exp() * denoise(y / snr.sqrt()).variance;
    integrate_adaptively(variance, 0.0, 12.0 * deviation, &[Peak::new(0.0, 1.0), Peak::new(0.0, deviation)])
}

pub(super) fn check_scalar_channel(check: &mut Check, point: &Point) -> Result<()> {
    let [p, snr]: [f64; 2] = point.get_all(["p", "s"])?;
    let channel = ScalarChannel::new(&Interval::of(p))?;
    let deviation = f64::sqrt(1.0 + snr);
    let (peaks, reach) = ([Peak::new(0.0, 1.0), Peak::new(0.0, deviation)], 12.0 * deviation);
    let (mmse, information) = (channel.mmse(&Interval::of(snr))?, channel.mutual_information(&Interval::of(snr))?);
    check
        .agree(
            r"$\mathbb{E} \mathrm{Var}(X \mid Y) = \mathrm{mmse}(s)$",
            integrate_posterior_variance(p, snr)?,
            &mmse,
            11,
        )
        .control("larger by $10^{-10}$", &mmse * (1.0 + 1e-10));

    let surprise = |y: &BigFloat| {
        let ln_density = ln_output_density(p, snr, y);
        ln_density.exp() * ln_density * -2.0
    };
    let peaks = peaks.map(|peak| Peak::new(BigFloat::of(peak.centre), peak.width));
    let entropy = integrate(surprise, &BigFloat::of(0.0), &BigFloat::of(reach), &peaks)?;
    check
        .agree("$h(Y) - h(Z) = I(s)$", entropy - ((BigFloat::pi() * 2.0).ln() + 1.0) / 2.0, &information, 18)
        .control("larger by $10^{-15}$", &information * (1.0 + 1e-15));
    Ok(())
}

fn ln_output_density<T: Real>(p: f64, snr: f64, y: &T) -> T {
    let deviation = (T::of(snr) + 1.0).sqrt();
    let on_support = ln_normal_density(&(y.clone() / &deviation)) + (T::of(p) / deviation).ln();
    ln_add_exp(&(ln_normal_density(y) + T::of(-p).ln_1p()), &on_support)
}

/// ∫ (R/2) E/(1 + βE) dβ up to the setting's β, for an error E that may jump at `jump` decibels.
fn area(setting: Setting, jump: f64, error: fn(&Replica<f64>) -> Result<f64>) -> Result<f64> {
    let slope = |&db: &f64| {
        let setting = Setting { db, ..setting };
        let scaled = setting.replica().and_then(|replica| error(&replica)).unwrap_or(f64::NAN) * setting.beta::<f64>();
        setting.rate / 2.0 * scaled / (1.0 + scaled) * std::f64::consts::LN_10 / 10.0
    };
    // The jump itself, where the selection is a tie, is left out. What lies below −150 dB is under 10⁻¹⁴.
    let before = integrate(slope, &-150.0, &setting.db.min(jump - 1e-9), &[Peak::new(10.0, 4.0)])?;
    Ok(before + if jump < setting.db { integrate(slope, &(jump + 1e-9), &setting.db, &[])? } else { 0.0 })
}

/// The solution of the replica equation within 0.1% of `estimate`, by the `quadrature` and `roots` crates.
fn solve_near(setting: Setting, estimate: f64) -> Result<f64> {
    let get_ratio = |factor: f64| {
        let snr = setting.rate * setting.variance / (setting.beta::<f64>().recip() + factor * estimate);
        integrate_posterior_variance(setting.p, snr).unwrap_or(f64::NAN) * setting.variance / (factor * estimate)
    };
    Ok(solve_by_brent(get_ratio, 1.0, 0.999, 1.001)? * estimate)
}

pub(super) fn check_selection(check: &mut Check, point: &Point) -> Result<()> {
    let setting @ Setting { p, rate, variance, .. } = Setting::read(point)?;
    let excess = |db: &f64| {
        let threshold = information_threshold(&p, &(Setting::of_figure(*db).beta::<f64>() * variance));
        threshold.ok().flatten().map_or(f64::NAN, |threshold| threshold - rate)
    };
    // At a jump outside this bracket the quadrature does not converge, which leaves the point undecided.
    let jump = find_root(excess, &35.0, &70.0).unwrap_or(f64::INFINITY);
    let replica = setting.replica::<f64>()?;
    let largest = replica.fixed_points()?.last().map_or(f64::NAN, |point| point.potential);
    let information = replica.mutual_information()?;
    check
        .at(if jump.is_finite() { format!("with a jump at {} dB", Value::from(jump)) } else { String::new() })
        .equal(
            r"$\int (R/2) E/(1 + \beta E)\, d\beta =$ the least potential",
            area(setting, jump, Replica::mmse)?,
            information,
        )
        .control("the potential of the largest solution", largest)
        .control("larger by $10^{-7}$", information * (1.0 + 1e-7));
    let mmse = replica.mmse()?;
    check
        .at("")
        .equal("the solution by Brent's method $= E$", solve_near(setting, mmse)?, mmse)
        .control("larger by $10^{-7}$", mmse * (1.0 + 1e-7));
    Ok(())
}

pub(super) fn check_bounds(check: &mut Check, point: &Point) -> Result<()> {
    let setting = Setting::read(point)?;
    let (replica, mmse) = (setting.replica::<f64>()?, setting.mmse()?);
    // A linear estimator sees only the variance of an entry.
    let linear =
        Setting { p: 1.0, variance: setting.p * setting.variance, ..setting }.replica::<f64>()?.known_support();
    check
        .at_most(r"the known-support error $\le$ MMSE", replica.known_support(), mmse)
        .control("0.1% smaller", 0.999 * mmse);
    check.at_least(r"the linear MMSE $\ge$ MMSE", linear, mmse).control("0.1% larger", 1.001 * mmse);
    Ok(())
}
