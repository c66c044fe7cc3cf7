//! Hall's constants and the probabilities of (138).

use itertools::iproduct;
use rug::ops::Pow;

use super::read_terms;
use crate::claim::{Check, Point};
use crate::error::Result;
use crate::numerics::{Rational, binomial, exact};
use crate::takeuchi::atypical_noise::printed::hall_line;
use crate::takeuchi::matching::mixture_constant;

fn power(base: impl Into<Rational>, exponent: i32) -> Rational {
    base.into().pow(exponent)
}

/// The product in (135), which is empty for w + w′ ≤ j.
fn product(k: i32, w: i32, w_prime: i32, j: i32) -> Rational {
    (0..w + w_prime - j).map(|i| Rational::from((k - j - i, w + w_prime - j - i))).product()
}

/// H_w(j), and the right side of (136).
fn mixture(k: i32, w: i32, j: i32) -> Result<[Rational; 2]> {
    Ok([mixture_constant(k as u32, w as u32, j as u32)?.into(), power(k, w - j) * power(k + 1, j)])
}

pub(super) fn check_constant_bounds(check: &mut Check, point: &Point) -> Result<()> {
    let k = point.get("k")?;
    for (w, j) in iproduct!(0..=k, 0..=k) {
        for w_prime in (j - w).max(0)..=j.min(k - w) {
            let bound = power(k, w + w_prime - j);
            check.at(format!("w = {w}, w′ = {w_prime}, j = {j}"));
            check.at_most("L ≤ k^(w + w′ − j)", product(k, w, w_prime, j), &bound).control("one power less", bound / k);
        }
        let [constant, bound] = mixture(k, w, j)?;
        check.at(format!("w = {w}, j = {j}"));
        check.at_most("H_w(j) ≤ k^(w − j)(k + 1)^j", constant, &bound).control("1% smaller", bound * exact("0.99"));
    }
    Ok(())
}

pub(super) fn check_longer_sum(check: &mut Check, point: &Point) -> Result<()> {
    let k = point.get("k")?;
    for (w, j) in iproduct!(1..k, 0..=k) {
        let term = |w_prime: i32| product(k, w, w_prime, j).ceil() * binomial(j, w_prime as u32);
        let [constant, _] = mixture(k, w, j)?;
        check
            .at(format!("w = {w}, j = {j}"))
            .at_most("H_w(j) ≤ (134)", constant, (0..=j).map(term).sum::<Rational>())
            .control("w′ from 1", (1..=j).map(term).sum::<Rational>());
    }
    Ok(())
}

pub(super) fn check_events(check: &mut Check, point: &Point) -> Result<()> {
    let terms = read_terms(point)?;
    let (k, truncation) = (terms.k(), &terms.truncation);
    let (tail, [slope, constant]) =
        (truncation.tail(), hall_line(truncation.k, &truncation.alphabet_size, &truncation.log_ratio));
    let mut moment = 0.0;
    for others in 0..k {
        let (law, sets) = (terms.weak_count(k - 1, others) * tail, terms.weak_sets(k - 1, others) * tail);
        check.at(format!("{others} other weak samples"));
        check.at_most("(139), first step", terms.events(others + 1)[0], law).control("0.49 of it", law * 0.49);
        check.at_most("(140), first step", terms.events(others)[1], law).control("1% smaller", law * 0.99);
        check.at_most("(139) and (140), second step", law, sets).control("1% smaller", sets * 0.99);
        moment += terms.weak_sets(k - 1, others) * f64::from(2 * others + 1);
    }
    let bound = moment * slope + 2.0 * (1.0 + terms.weak).powi(k as i32 - 1) * constant;
    let hall = terms.totals()[2] / f64::from(k) / tail;
    check.at("").below("g^(2)/P(atypical) < (141)", hall, bound).control("a fifth of it", bound / 5.0);
    Ok(())
}
