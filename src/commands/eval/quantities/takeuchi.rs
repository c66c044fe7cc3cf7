//! The quantities of Takeuchi's paper.

use std::cmp::Ordering;

use super::add_note;
use crate::claim::Evidence::{Certified, Exact};
use crate::commands::eval::digits::{enclosed, settled};
use crate::commands::sweep::Point;
use crate::commands::{Row, joined, row};
use crate::expression::Formula;
use crate::numerics::{Interval, Real, raise_precision, with_precision, working_precision};
use crate::takeuchi::divergence::{self, Exponents};
use crate::takeuchi::limiting_error::{compute_ml_limit, compute_mmse_limit};
use crate::takeuchi::reliability::Reliability;
use crate::takeuchi::{Channel, converse, matching, square_error};
use crate::{Error, Result};

pub fn evaluate_reliability(point: &Point, digits: u32) -> Result<Row> {
    let reliability = Reliability::new(&point.alphabet(), point.size("w")? as u64, point.size("w-prime")? as u64)?;
    // A formula picks its case exactly, which no enclosure of a σ² on a boundary can.
    enclosed(digits, Certified, || Ok(reliability.at(&point.real::<Formula>("sigma2"))?.to_interval()))
}

pub fn evaluate_hall_constant(point: &Point, digits: u32) -> Result<Row> {
    let constant = matching::hall_constant(point.integer("k")?, point.integer("w")?, point.integer("w-prime")?)?;
    let cells = enclosed(digits, Exact, || Ok(Interval::exact(&constant)))?;
    Ok(joined(cells, row! { "fraction": constant.to_string(), "ceiling": constant.ceil().to_string() }))
}

fn build_channel<T: Real>(point: &Point) -> Result<Channel<T>> {
    Channel::new(point.integer("n")?, point.integer("k")?, point.alphabet(), point.real("sigma2"))
}

/// The channel of an integral. That magnifies the width of σ² by up to the square of the SNR or of its inverse.
fn build_precise_channel(point: &Point) -> Result<Channel<Interval>> {
    let ln_snr = (Interval::exact(point.alphabet().u_max().square()) / point.real::<Interval>("sigma2")).ln();
    let guard_bits = (3.0 * ln_snr.to_f64().abs()) as u32;
    with_precision(working_precision() + guard_bits.min(4096) + 128, || build_channel(point))
}

pub fn evaluate_kl_bound(point: &Point, digits: u32) -> Result<Row> {
    enclosed(digits, Certified, || match point.word("side") {
        "lower" => divergence::lower_bound(&build_channel(point)?),
        _ => divergence::upper_bound(&build_precise_channel(point)?),
    })
}

pub fn evaluate_gamma_limit(point: &Point, digits: u32) -> Result<Row> {
    let vanishes = point.rational("sigma2") == Some(point.alphabet().u_max().square() / 2);
    let cells = enclosed(digits, Certified, || {
        let exponents = Exponents::new(&point.alphabet(), point.real("sigma2"))?;
        Ok(match point.word("source") {
            _ if vanishes => Real::of(0.0),
            "sharp" => exponents.sharp_gamma_limit(),
            "lemma-2" => exponents.lemma_2_gamma_limit(),
            _ => converse::gamma_limit(&point.alphabet(), point.real("sigma2"))?,
        })
    })?;
    let is_refuted = point.word("source") == "lemma-2" && is_lemma_2_refuted(point)?;
    Ok(add_note(cells, is_refuted.then_some("refuted: see takeuchi/lemma-2")))
}

/// Whether (25) allows a γ above the sharp boundary. If not, Lemma 2 is true for this alphabet and σ².
fn is_lemma_2_refuted(point: &Point) -> Result<bool> {
    decide_exactly(point, |sigma2| {
        let exponents = Exponents::new(&point.alphabet(), sigma2)?;
        let order = exponents.lemma_2_gamma_limit().partial_cmp(&exponents.sharp_gamma_limit());
        order
            .map(Ordering::is_gt)
            .ok_or_else(|| Error::not_converged("(25) is too near the sharp boundary to order them"))
    })
}

/// Applies `decide` to σ². A rational σ² is exact. An irrational one is enclosed more tightly until `decide` converges.
fn decide_exactly<R>(point: &Point, decide: impl Fn(Formula) -> Result<R>) -> Result<R> {
    let attempt = || decide(point.real("sigma2"));
    let is_final = |result: &Result<R>| !matches!(result, Err(Error::NotConverged(_)));
    raise_precision(working_precision(), || Some(attempt()).filter(is_final)).unwrap_or_else(attempt)
}

pub fn evaluate_square_error(point: &Point, digits: u32) -> Result<Row> {
    let error =
        if point.word("estimator") == "ml" { square_error::enclose_ml } else { square_error::enclose_separable };
    settled(digits, Certified, || Ok(error(&build_precise_channel(point)?)?.to_decimal(digits as usize)))
}

pub fn evaluate_sublinear_limit(point: &Point, digits: u32) -> Result<Row> {
    let compute_limit = if point.word("estimator") == "ml" { compute_ml_limit } else { compute_mmse_limit };
    let limit = decide_exactly(point, |sigma2| compute_limit(&point.alphabet(), &sigma2))?;
    let cells = enclosed(digits, Exact, || Ok(Interval::exact(&limit)))?;
    Ok(joined(cells, row! { "fraction": limit.to_string() }))
}
