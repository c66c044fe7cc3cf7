//! The steps of Appendices E and H that are false.

use super::information::{ACCURACY, integrate_added_information};
use super::steps::Case;
use super::{Perturbation, Readout, read_finite_channel};
use crate::claim::{Check, Point};
use crate::error::Result;
use crate::numerics::{Integer, Interval, Real};
use crate::takeuchi::Channel;
use crate::takeuchi::cases::read_channel;
use crate::takeuchi::converse::{Block, gain_floor};

pub(super) fn check_sufficiency(check: &mut Check, point: &Point) -> Result<()> {
    let readout = Readout::new(&read_finite_channel(point)?, point.get("output")?);
    let perturbation = Perturbation::new(&read_finite_channel::<Interval>(point)?, point.get("alpha")?)?;
    let [shown, kept] = [&readout, &readout.through_the_mean()].map(Readout::information::<Interval>);
    let most = perturbation.information_ceiling(&perturbation.power) + &kept;
    check.equal(r"(160) $I(x; \hat x) = I(x; y)$", kept, &shown);
    check.at_most(
        r"(159) implies $I(x; y) \le I(x; \hat x) + \frac12 \ln(1 + \alpha \mathrm{E}\lVert x\rVert^2/k)$",
        shown,
        &most,
    );
    Ok(())
}

pub(super) fn check_printed_chain_rule(check: &mut Check, point: &Point) -> Result<()> {
    let case = Case::read(check, point)?;
    let coarse = case.through_the_mean();
    let sum = coarse.readout.information::<f64>() + coarse.added_information();
    check.agree(
        r"(159) $I(x; \tilde y \mid a) = I(x; \hat x) + I(x; y_{N+1} \mid \hat x, a)$",
        case.total_information(),
        sum,
        5,
    );
    Ok(())
}

pub(super) fn check_lemma_7(check: &mut Check, point: &Point) -> Result<()> {
    let channel = read_channel::<Interval>(point)?;
    let perturbation = Perturbation::new(&channel, point.get("alpha")?)?;
    let (bound, error) = (perturbation.lemma_7_bound(), &perturbation.power - gain_floor(&channel));
    let most = perturbation.information_ceiling(&error);
    check.at_least(
        r"$\frac12 \ln(1 + \alpha \varepsilon) \ge$ (165), for a threshold estimator's error $\varepsilon$",
        &most,
        &bound,
    );
    if *channel.k() == 1 {
        let gain = Block::new(channel.alphabet(), channel.n(), channel.noise_variance().recip().to_f64()).gain;
        let most = perturbation.information_ceiling(&(&perturbation.power - gain)).to_f64();
        check.at_least(r"$\frac12 \ln(1 + \alpha\, \mathrm{mmse}) \ge$ (165)", most, bound.to_f64());
    }
    // Information is not negative, so a bound that is not positive holds.
    if most < bound || bound <= 0.0 {
        return Ok(());
    }
    if *channel.k() > 1 || channel.alphabet().size() > 1 {
        check.mark_inconclusive("for k > 1 or M > 1, the upper bounds on the information can only refute (165)");
        return Ok(());
    }
    let information = integrate_added_information(&channel.convert(), perturbation.alpha.to_f64());
    if (information - bound.to_f64()).abs() < ACCURACY {
        check.mark_inconclusive("the sides of (165) differ by less than the error of the quadrature");
    } else {
        check.at_least(r"$I(x; y_{N+1} \mid y, a) \ge$ (165)", information, bound.to_f64());
    }
    Ok(())
}

/// For k = 1 and U = {1}, Δp/p is the posterior mean at the true position, so its mean is the gain.
pub(super) fn check_overlap_integral(check: &mut Check, point: &Point) -> Result<()> {
    let channel = Channel::<Interval>::new(point.get::<Integer>("N")?, 1, "1".parse()?, point.get("sigma2")?)?;
    let (integral, snr) = (channel.ratio().recip(), channel.noise_variance().recip().to_f64());
    check.at_most(r"(197) implies a threshold estimator's gain $\le \int \Delta p$", gain_floor(&channel), &integral);
    check.equal(
        r"(197) $\mathrm{E}[\Delta p/p] = \int \Delta p$",
        Block::new(channel.alphabet(), channel.n(), snr).gain,
        integral,
    );
    Ok(())
}
