//! The first term of (127), for one sample and one j.

use super::read_terms;
use crate::claim::{Check, Point};
use crate::error::Result;
use crate::numerics::{Interval, Real};
use crate::takeuchi::atypical_noise::{Terms, gain_ceiling, mean_deviation};
use crate::takeuchi::typical_noise::Truncation;

/// (146) for j ≥ 1, without its factor a².
fn among_bound<T: Real>(terms: &Terms<T>, j: u32) -> T {
    terms.weak_sets(terms.k() - 1, j - 1) * f64::from(terms.k() - j) * terms.truncation.tail()
}

/// With one point, the logarithms in (145) and (150) are a²(k − j) and a²(k − j − 1) + ln h(ω), and the odd integrand
/// in (153) has the integral 0.
pub(super) fn check_as_printed(check: &mut Check, point: &Point) -> Result<()> {
    let terms = Terms::<Interval>::in_closed_form(Truncation::read(point)?)?;
    let (k, truncation, p) = (terms.k(), &terms.truncation, &terms.weak);
    let (snr, tail) = (truncation.amplitude().square(), truncation.tail());
    for j in 1..k {
        let ([among, _], [gain, _]) = (terms.events(j), terms.gains(j));
        check.at(format!("$j = {j}$"));
        check.at_most(r"(145) $g^{(1,1)} \le P(A) a^2 (k - j)$", &gain, among * &snr * f64::from(k - j));
        check.at_most(
            r"(146) $g^{(1,1)} \le a^2 (k - j) \binom{k - 1}{j - 1} p^{j - 1} T$",
            gain,
            among_bound(&terms, j) * &snr,
        );
    }
    let total: Interval = (1..=k).map(|j| among_bound(&terms, j) * &snr).sum();
    let closed = &snr * f64::from(k - 1) * (-p + 1.0) * (p + 1.0).powi(k as i32 - 1) * &tail;
    check.at("");
    check.at_most(r"(147) $\sum_j g^{(1,1)} \le$ the sum of (146)", &terms.totals()[0] / f64::from(k), &total);
    check.equal("(147) that sum $= a^2 (k - 1)(1 - p)(1 + p)^{k - 1} T$", total, closed);
    for j in 0..k {
        let ([_, apart], [_, gain], law) = (terms.events(j), terms.gains(j), terms.weak_count(k - 1, j));
        let strong = f64::from(k - j);
        check.at(format!("$j = {j}$"));
        let jensen = apart * &snr * (strong - 1.0) + &law * &terms.tail_gain;
        check.at_most_or_tied(r"(150) $g^{(1,2)} \le \mathrm{E}[\ln F; \text{event}]$", &gain, jensen);
        check.at_most(
            r"(152) $g^{(1,2)} \le p_j \mathrm{E}[\ln F; \text{atypical}]$",
            &gain,
            &law * &snr * (strong - 0.5) * &tail,
        );
        check.below("(153), first step", gain / law - &snr * strong * &tail, 0);
    }
    Ok(())
}

pub(super) fn check_repaired(check: &mut Check, point: &Point) -> Result<()> {
    let terms = read_terms(point)?;
    let (k, truncation, p) = (terms.k(), &terms.truncation, terms.weak);
    let (a, mu, tail) = (truncation.amplitude(), gain_ceiling(truncation), truncation.tail());
    check
        .at_most(r"$\mathrm{E}[\ln(h/M); h > 1] \le \mu$", terms.gain, mu)
        .control(r"$a^2$ for $\mu$", a * a)
        .control(r"$a^2/2$ for $\mu$", a * a / 2.0);

    let excess = mean_deviation(truncation) * (-truncation.height().square() / 2.0).exp();
    for j in 0..k {
        let (among, strong) = (among_bound(&terms, j + 1), f64::from(k - j - 1));
        let bound =
            |each: f64, excess: f64| terms.weak_count(k - 1, j) * ((a * a / 2.0 + strong * each) * tail + excess);
        check.at(format!("{j} other weak samples"));
        check
            .at_most(r"$g^{(1,1)} \le$ (146) with $\mu$", terms.gains(j + 1)[0], among * mu)
            .control("as printed", among * a * a);
        check
            .at_most(r"$g^{(1,2)} \le$ its repaired bound", terms.gains(j)[1], bound(mu / (1.0 - p), excess))
            .control("without the last term", bound(mu / (1.0 - p), 0.0));
    }
    Ok(())
}
