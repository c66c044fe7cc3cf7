//! Section III-C on channels without noise, whose capacity is the logarithm of the number of their outputs.

use super::{lemma_3_bound, limiting_bound};
use crate::claim::{Check, Point};
use crate::error::Result;
use crate::numerics::{Interval, Real};
use crate::takeuchi::perturbation::{Perturbation, Readout, Shows, read_finite_channel};

fn capacity(readout: &Readout) -> Interval {
    Interval::exact(readout.outputs.len()).ln()
}

/// J(q) of (28), term by term.
fn gap(readout: &Readout, q: impl Fn(usize) -> Interval) -> Interval {
    capacity(readout) - readout.ln_ratio(&q) + readout.divergence(&q)
}

/// A density that gives the outputs half of its mass in equal parts, and the rest to cubes that never occur.
fn halved(readout: &Readout) -> impl Fn(usize) -> Interval {
    |_| Interval::exact((1, 2 * readout.outputs.len()))
}

pub(super) fn check_definition(check: &mut Check, point: &Point) -> Result<()> {
    let (readout, ratio) =
        (Readout::new(&read_finite_channel(point)?, Shows::Exceedances), point.get::<Interval>("ratio")?);
    let q = |y: usize| ratio.powi(-(y as i32) - 1);
    let (information, divergence) = (readout.entropy_difference(), readout.divergence(q));
    // The likelihoods are rounded, so this is no enclosure.
    check
        .equal("E ln(p(y|x)/q) − D(p‖q) = I(x; y)", (readout.ln_ratio(q) - &divergence).to_f64(), information)
        .control("I(x; y) − D(p‖q)", information - divergence.to_f64());
    Ok(())
}

/// The channel that shows the nearest codeword.
fn read_readout(point: &Point) -> Result<Readout> {
    Ok(Readout::new(&read_finite_channel(point)?, Shows::Codeword))
}

fn read_perturbation(point: &Point) -> Result<Perturbation<Interval>> {
    Perturbation::new(&read_finite_channel(point)?, point.get("alpha")?)
}

pub(super) fn check_lemma_3(check: &mut Check, point: &Point) -> Result<()> {
    let readout = read_readout(point)?;
    let bound = lemma_3_bound(&read_perturbation(point)?, &gap(&readout, halved(&readout)));
    check.at_least(
        r"(29) $\mathrm{mmse}/k \ge (C_N(\alpha) e^{-2J} - 1)/\alpha$",
        readout.least_error::<Interval>(),
        bound,
    );
    Ok(())
}

pub(super) fn check_limiting_bound(check: &mut Check, point: &Point) -> Result<()> {
    let (error, bound) = (read_readout(point)?.least_error::<Interval>(), limiting_bound(&read_perturbation(point)?));
    check.at_least(r"$\mathrm{mmse}/k \ge$ the right side of (32)", error, bound);
    Ok(())
}

pub(super) fn check_vanishing_gap(check: &mut Check, point: &Point) -> Result<()> {
    let readout = read_readout(point)?;
    let (gap, q) = (gap(&readout, halved(&readout)), halved(&readout));
    check.at("$q = p/2$ on the outputs");
    check.equal(r"$e^{D(p \Vert q)} = e^{J(q)}$, where $J(q) = 0$", readout.divergence(&q).exp(), gap.exp());
    check.equal(r"$\mathrm{E} \ln(p(y|x)/q) = C$, where $J(q) = 0$", readout.ln_ratio(&q), capacity(&readout));
    Ok(())
}
