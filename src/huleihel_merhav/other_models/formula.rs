//! The formulas against second routes.

use std::f64::consts::{E, TAU};

use itertools::Itertools;

use super::Case;
use crate::claim::{Check, Point};
use crate::error::Result;
use crate::numerics::quadrature::{Peak, integrate};
use crate::numerics::special::ln_normal_density;
use crate::numerics::{Interval, Rational, Real, with_precision};
use crate::prior::{Alphabet, BernoulliAlphabet, Observation, Prior};
use crate::theory::{MatrixLaw, Replica};

pub(super) fn check_scalar_channel(check: &mut Check, point: &Point) -> Result<()> {
    let (alphabet, p, snr): (Alphabet, Rational, f64) = (point.get("alphabet")?, point.get("p")?, point.get("beta")?);
    check.assume(p < 1 || alphabet.size() > 1, "an entry is random")?;
    let prior = BernoulliAlphabet::new(p, alphabet.clone())?;
    let (denoise, gain) = (prior.entry_denoiser(1), snr.sqrt());
    let observe = |y: f64| Observation { value: y / gain, variance: snr.recip() };
    let get_ln_density = |y: f64| ln_normal_density(&y) + prior.ln_likelihood_ratio(1, observe(y));
    let values = alphabet.values().iter().chain([&0.0]).map(|x| gain * x).collect_vec();
    let centres =
        values.iter().cartesian_product(&values).map(|(a, b)| a.midpoint(*b)).sorted_by(f64::total_cmp).dedup();
    let (peaks, reach) = (centres.map(|y| Peak::new(y, 0.5)).collect_vec(), gain * alphabet.u_max().to_f64() + 12.0);
    let variance = integrate(|&y| get_ln_density(y).exp() * denoise(observe(y)).variance, &-reach, &reach, &peaks)?;
    let entropy = integrate(|&y| -get_ln_density(y).exp() * get_ln_density(y), &-reach, &reach, &peaks)?;

    let (channel, snr) = (prior.build_channel::<Interval>()?, point.get("beta")?);
    let (mmse, information) = with_precision(64, || (channel.mmse(&snr), channel.mutual_information(&snr)));
    let (mmse, information) = (mmse?, information?);
    check
        .agree(r"$\mathbb{E} \mathrm{Var}(X \mid Y) = \mathrm{mmse}(s)$", variance, &mmse, 8)
        .control("0.001% larger", mmse * 1.000_01);
    let expected = entropy - (TAU * E).ln() / 2.0;
    check.agree("$h(Y) - h(Z) = I(s)$", expected, &information, 6).control("0.01% larger", information * 1.0001);
    Ok(())
}

/// ℛ(−z), from its closed form.
fn evaluate_transform(matrix: MatrixLaw, rate: f64, z: f64) -> f64 {
    match matrix {
        MatrixLaw::Gaussian => rate / (1.0 + z),
        MatrixLaw::Orthogonal => 2.0 * rate / (1.0 + z + ((1.0 + z).powi(2) - 4.0 * rate * z).sqrt()),
    }
}

pub(super) fn check_information_slope(check: &mut Check, point: &Point) -> Result<()> {
    const STEP: f64 = 1e-6;
    let case = Case::read(check, point)?;
    // The error for an alphabet falls as exp(−βR d²/8), and the difference loses as many digits.
    let is_resolved = !case.is_discrete || case.beta * case.rate * case.alphabet.u_max().to_f64().powi(2) <= 40.0;
    if !is_resolved {
        check.mark_inconclusive("the finite difference needs beta*u_max^2*rate <= 40 for discrete values");
        return Ok(());
    }
    let [lower, upper] = [-STEP, STEP].map(|step| case.beta * (1.0 + step));
    let compute_information = |beta: f64| {
        let case = Case { beta, ..case.clone() };
        with_precision(88, || case.average(|replica: &Replica<Interval>| Ok([replica.compute_information()?])))
    };
    let slope = (&compute_information(upper)?[0] - &compute_information(lower)?[0]).to_f64() / (upper - lower);
    let get_slope = |matrix, rate, error: f64| error * evaluate_transform(matrix, rate, case.beta * error) / 2.0;
    let other = case.swap_matrix();
    let [expected, at_amp_limit, for_other_matrix] = case.average(|replica| {
        let (error, amp_error) = (replica.find_optimum()?.error, replica.find_amp_limit()?.error);
        let [own, amp] = [error, amp_error].map(|error| get_slope(case.matrix, case.rate, error));
        Ok([own, amp, get_slope(other.matrix, other.rate, error)])
    })?;
    check
        .agree(r"$dI/d\beta = E \mathcal{R}(-\beta E)/2$", slope, expected, 7)
        .control("the error of message passing for $E$", at_amp_limit)
        .control(r"the other ensemble's $\mathcal{R}$", for_other_matrix);
    Ok(())
}
