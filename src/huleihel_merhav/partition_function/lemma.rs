//! Checks of Lemma 1 and its footnote, on laws that have nothing to do with the sparse model.

use std::f64::consts::PI;

use itertools::{Itertools, iproduct};

use super::varying;
use crate::claim::{Check, Point};
use crate::error::Result;
use crate::expression::Library;
use crate::numerics::{Dual, Interval, Rational, Real, dot};

/// A point x of the plane, and the weights of (x, y) for three values of y.
type Atom = ([i32; 2], [i32; 3]);

fn get_atoms(law: &str) -> &'static [Atom] {
    match law {
        // The entries of X are dependent.
        "dependent" => &[([0, 0], [5, 1, 0]), ([3, -1], [1, 2, 7]), ([-2, 4], [2, 0, 3]), ([1, 1], [1, 1, 1])],
        // Y is independent of X.
        "uninformative" => &[([7, 0], [1, 2, 3]), ([-1, 2], [3, 6, 9])],
        // One value of X is rare and large.
        _ => &[([0, 1], [1000, 500, 0]), ([1000, -1000], [1, 0, 1]), ([2, 2], [0, 40, 3])],
    }
}

pub(super) fn check_lemma(check: &mut Check, point: &Point) -> Result<()> {
    let atoms = get_atoms(&point.get::<String>("law")?);
    let total: i32 = atoms.iter().flat_map(|(_, weights)| weights).sum();
    let (mut mmse, mut energy) = (Rational::new(), Rational::new());
    let (mut squared_slopes, mut curvatures) = (Interval::of(0.0), Interval::of(0.0));
    for (y, i) in iproduct!(0..3, 0..2) {
        let expect = |g: &dyn Fn(Rational) -> Rational| -> Rational {
            atoms.iter().map(|(x, weights)| g(x[i].into()) * weights[y] / total).sum()
        };
        let mass = expect(&|_| 1.into());
        let estimate = expect(&|x| x) / &mass;
        mmse += expect(&|x| (x - &estimate).square());
        energy += expect(&Rational::square);

        let lambda = varying(&varying(&[Interval::of(0.0), Interval::of(0.0)], i), i);
        let term = |(x, weights): &Atom| dot(&lambda, &x.map(Real::exact)).exp() * Dual::exact((weights[y], total));
        let ln_partition = atoms.iter().map(term).sum::<Dual<_>>().ln();
        squared_slopes = squared_slopes + ln_partition.slope.value.square() * Interval::exact(&mass);
        curvatures = curvatures + ln_partition.slope.slope * Interval::exact(&mass);
    }
    check
        .equal(r"$\mathrm{mmse} =$ (32)", &mmse, Interval::exact(&energy) - &squared_slopes)
        .control("no second term", energy);
    check
        .equal(r"$\mathrm{mmse} =$ (33)", mmse, &curvatures)
        .control(r"$Z''/Z$ for $(\ln Z)''$", curvatures + squared_slopes);
    Ok(())
}

/// Σ cos(jθ)/j⁸ over j ≥ 1, divided by ζ(8), for |θ| ≤ 2π. It is a Bernoulli polynomial in |θ|/2π.
fn sum_cosines<T: Real>(theta: T) -> T {
    let x = (theta / T::pi() / 2.0).abs();
    [-30.0, 120.0, -140.0, 0.0, 70.0, 0.0, -20.0, 0.0, 1.0].into_iter().fold(T::of(0.0), |sum, term| sum * &x + term)
}

/// E[cos ωX | Y], where X is a non-zero integer with P(x) ∝ x⁻⁸ and Y is its parity.
fn compute_characteristic<T: Real>(is_odd: bool, omega: T) -> T {
    let even = sum_cosines(omega.clone() * 2.0);
    if is_odd { (sum_cosines(omega) * 256.0 - even) / 255.0 } else { even }
}

pub(super) fn define_formulas(library: &mut Library) -> Result<()> {
    [("odd_characteristic", true), ("even_characteristic", false)].into_iter().try_for_each(|(name, is_odd)| {
        library.define(name, ["omega in [-1, 1]"], |[omega]| Ok(compute_characteristic(is_odd, omega)))
    })
}

/// The closed forms of footnote 5's steps, against sums over the values of X.
pub(super) fn check_closed_forms(check: &mut Check, point: &Point) -> Result<()> {
    let is_odd = point.get::<String>("parity")? == "odd";
    let values = (2 - i32::from(is_odd)..2000).step_by(2).map(f64::from).collect_vec();
    let sum = |g: &dyn Fn(f64) -> f64| values.iter().rev().map(|&x| g(x) / x.powi(8)).sum::<f64>();
    let variance = if is_odd { 168.0 / 17.0 } else { 40.0 } / PI.powi(2);
    check
        .equal(r"$\mathrm{Var}(X \mid Y) =$ the limit", sum(&|x| x * x) / sum(&|_| 1.0), variance)
        .control(r"the derivative in $\omega$", -variance);
    for omega in [0.25, 1.0] {
        let series = sum(&|x| (omega * x).cos()) / sum(&|_| 1.0);
        check
            .at(format!(r"$\omega = {omega}$"))
            .equal(r"$Z(j\omega)/Z(0) =$ its closed form", series, compute_characteristic(is_odd, omega))
            .control("the other parity", compute_characteristic(!is_odd, omega));
    }
    Ok(())
}
