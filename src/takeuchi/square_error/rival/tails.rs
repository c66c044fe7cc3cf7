//! Sums of Gaussian tails whose arguments are affine in the level, and their bounds on complex rectangles.

use itertools::{Itertools, izip};

use crate::numerics::special::mills_ratio;
use crate::numerics::{Interval, Rational, Real, Scaled};
use crate::takeuchi::marginal::Line;

/// Q(z), through the smaller of Q(z) and 1 − Q(z).
pub(super) struct Tail {
    /// Whether the smaller one is 1 − Q(z).
    flipped: bool,
    small: Scaled,
    /// φ(z) over the smaller one.
    hazard: Interval,
}

impl Tail {
    pub fn new(z: &Interval) -> Self {
        let flipped = *z < 0.0;
        let ratio = mills_ratio(&if flipped { -z } else { z.clone() });
        let small = Scaled::from_ln(&(z.square() / -2.0)) * &(&ratio / (Interval::pi() * 2.0).sqrt());
        Self { flipped, small, hazard: ratio.recip() }
    }
}

/// A fraction plus a sum of small tails. Kept apart, the fractions cancel exactly.
#[derive(Clone)]
pub(super) struct Amount {
    pub whole: Rational,
    pub rest: Scaled,
}

impl Amount {
    pub fn exact(whole: impl Into<Rational>) -> Self {
        Self { whole: whole.into(), rest: Interval::of(0.0).into() }
    }

    /// This plus `weight` times the tail.
    pub fn plus(self, weight: &Rational, tail: &Tail) -> Self {
        let (whole, sign) = if tail.flipped { (self.whole + weight, -1.0) } else { (self.whole, 1.0) };
        Self { whole, rest: self.rest + tail.small.clone() * &(Interval::exact(weight) * sign) }
    }

    pub fn value(&self) -> Scaled {
        Scaled::from(Interval::exact(&self.whole)) + &self.rest
    }

    /// The logarithm, which keeps its digits near 1.
    pub fn ln(&self) -> Interval {
        if self.whole == 1 { self.rest.to_interval().ln_1p() } else { self.value().ln() }
    }
}

/// A tail Q(z) at one level, where z is affine in the level.
pub(super) struct Reading {
    z: Interval,
    slope: Interval,
    tail: Tail,
    /// φ(z) times the slope: the rate at which the tail falls.
    rate: Scaled,
}

impl Reading {
    pub fn new(line: &Line, level: &Interval) -> Self {
        let z = line.at(level);
        let tail = Tail::new(&z);
        Self { rate: tail.small.clone() * &(&tail.hazard * &line.slope), slope: line.slope.clone(), tail, z }
    }
}

/// A constant plus a weighted sum of tails, each named by its index among the readings.
#[derive(Clone)]
pub(super) struct TailSum {
    pub constant: Amount,
    pub terms: Vec<(usize, Rational)>,
}

impl TailSum {
    pub fn at(&self, readings: &[Reading]) -> Amount {
        self.terms.iter().fold(self.constant.clone(), |sum, (index, weight)| sum.plus(weight, &readings[*index].tail))
    }

    /// Minus the derivative in the level.
    pub fn rate(&self, readings: &[Reading]) -> Scaled {
        self.terms.iter().map(|(index, weight)| readings[*index].rate.clone() * &Interval::exact(weight)).sum()
    }
}

/// A bound on ln |f| at the left and at the right side of a rectangle. The line between the two holds in between.
pub(super) type Sides = [Interval; 2];

/// Bounds on the rectangle of half-width r and half-height y about the level of some readings.
pub(super) struct Rectangle<'a> {
    readings: &'a [Reading],
    r: Interval,
    /// The distance to a corner.
    corner: Interval,
    /// For each reading, log-linear bounds on its small tail and on its rate, at the two sides.
    small: Vec<[Scaled; 2]>,
    rates: Vec<[Scaled; 2]>,
}

impl<'a> Rectangle<'a> {
    /// Q and φ lie below the tangents of their logarithms, and grow by at most exp(η²/2) at the imaginary part η.
    pub fn new(readings: &'a [Reading], r: Interval, y: &Interval) -> Self {
        let tangents = |Reading { z, slope, tail, rate }: &Reading| {
            let lift = (slope * y).square() / 2.0;
            let sides = |value: &Scaled, fall: Interval| {
                [&lift + &fall, &lift - fall].map(|change| Scaled::from_ln(&change.upper()) * value)
            };
            let hazard = &tail.hazard * slope * if tail.flipped { -1.0 } else { 1.0 };
            (sides(&tail.small, hazard * &r), sides(rate, z * slope * &r))
        };
        let (small, rates) = readings.iter().map(tangents).unzip();
        Self { readings, corner: (r.square() + y.square()).sqrt(), r, small, rates }
    }

    /// Σ |weight| × the `bounds` of the terms, at one side.
    fn total(sum: &TailSum, bounds: &[[Scaled; 2]], side: usize) -> Scaled {
        sum.terms.iter().map(|(index, weight)| bounds[*index][side].clone() * &Interval::exact(weight).abs()).sum()
    }

    /// A bound on the derivative of a sum.
    pub fn rate(&self, sum: &TailSum) -> Sides {
        [0, 1].map(|side| Self::total(sum, &self.rates, side).ln())
    }

    /// A bound on a sum from the moduli of its terms, which is good where it is small.
    pub fn by_terms(&self, sum: &TailSum) -> Sides {
        let whole = sum.at(self.readings).whole.abs();
        [0, 1].map(|side| {
            Amount { whole: whole.clone(), rest: sum.constant.rest.abs() + Self::total(sum, &self.small, side) }.ln()
        })
    }

    /// A bound on a sum from Taylor's formula, which is good on a small rectangle.
    pub fn by_taylor(&self, sum: &TailSum) -> Sides {
        let (amount, corner) = (sum.at(self.readings), &self.corner);
        let relative = |scaled: Scaled| (scaled / amount.value()).to_interval();
        // |φ′| = |z| |φ|, and the bound on φ is largest at the side towards z = 0.
        let bends = izip!(self.readings, &self.rates).map(|(Reading { z, slope, tail, .. }, rates)| {
            let largest = if z.abs() > 0.0 { rates[usize::from(tail.flipped)].clone() } else { &rates[0] + &rates[1] };
            [(); 2].map(|()| largest.clone() * &((z.abs() + slope * corner) * slope))
        });
        let remainder = relative(Self::total(sum, &bends.collect_vec(), 0)) * corner.square() / 2.0;
        let fall = relative(sum.rate(self.readings));
        let middle = amount.ln() + (fall.abs() * corner + &remainder).square() / 2.0 + remainder;
        [&middle + &fall * &self.r, middle - fall * &self.r]
    }
}

/// The bound that is lowest in the middle, as single points.
pub(super) fn lowest(bounds: impl IntoIterator<Item = Sides>) -> Sides {
    let nothing = [f64::INFINITY; 2].map(Interval::of);
    let points = bounds.into_iter().map(|sides| sides.map(|side| side.upper()));
    points.fold(nothing, |best, next| if &next[0] + &next[1] < &best[0] + &best[1] { next } else { best })
}
