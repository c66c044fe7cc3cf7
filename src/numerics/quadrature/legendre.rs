//! Gauss–Legendre rules with enclosed nodes and weights, as derived in `docs/quadrature.md`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;

use crate::numerics::{BigFloat, Interval, Real, precision_ladder, with_precision, working_precision};

/// The positive nodes of a rule on [−1, 1], with their weights. The others are their mirror images.
pub(super) type Rule = Rc<[(Interval, Interval)]>;

thread_local!(static RULES: RefCell<HashMap<(u32, u32), Rule>> = RefCell::default());

/// The most nodes of a rule. The coefficients of the recurrence are then exact in `f64`.
pub(super) const MAX_NODES: u32 = 4096;

/// The rule on an even number `n` of nodes, to at least the working precision.
pub(super) fn rule(n: u32) -> Rule {
    let bits = working_precision().next_multiple_of(64);
    RULES.with_borrow_mut(|rules| rules.entry((n, bits)).or_insert_with(|| compute(n, bits)).clone())
}

fn compute(n: u32, bits: u32) -> Rule {
    // The bound on P″ costs a factor n⁴, and the other steps less than that again.
    let bits = bits + 8 * n.ilog2() + 8;
    let roots = (0..n / 2).map(|index| approximate_root(n, index, bits));
    // Intervals grow by up to 2 + √5 in each step of the recurrence.
    let rule = roots.map(|root| with_precision(bits + n + n / 16, || enclose_node(n, &root))).collect_vec();
    let nodes = rule.iter().map(|(node, _)| node.clone()).chain([Interval::of(0.0)]);
    assert!(nodes.tuple_windows().all(|(outer, inner)| outer > inner), "each node must enclose a root of its own");
    rule.into()
}

/// Pₙ(x) and Pₙ′(x) for even n and 0 < x < 1, by the recurrence between the even degrees.
fn legendre<T: Real>(n: u32, x: &T) -> (T, T) {
    let (square, mut before, mut value) = (x.square(), T::of(0.0), T::of(1.0));
    for j in (0..n).step_by(2).map(f64::from) {
        let [below, middle, above] = [2.0 * j - 1.0, 2.0 * j + 1.0, 2.0 * j + 3.0];
        let factor = square.clone() * (below * middle * above) - (2.0 * j * (j + 1.0) - 1.0) * middle;
        let next = (factor * &value - before * (j * (j - 1.0) * above)) / ((j + 1.0) * (j + 2.0) * below);
        before = std::mem::replace(&mut value, next);
    }
    let n = f64::from(n);
    let odd = (value.clone() * n + before * (n - 1.0)) / (2.0 * n - 1.0) / x;
    let slope = (odd - x.clone() * &value) * n / (T::of(1.0) - square);
    (value, slope)
}

fn newton_step<T: Real>(n: u32, x: T) -> T {
    let (value, slope) = legendre(n, &x);
    x - value / slope
}

/// The root with `index` larger ones, as a single point.
fn approximate_root(n: u32, index: u32, bits: u32) -> Interval {
    let guess = (f64::pi() * (f64::from(index) + 0.75) / (f64::from(n) + 0.5)).cos();
    let rough = BigFloat::of((0..5).fold(guess, |x, _| newton_step(n, x)));
    precision_ladder(bits).fold(rough, |x, bits| with_precision(bits, || newton_step(n, x))).to_interval()
}

/// Some root lies within n|Pₙ/Pₙ′| of any point, and |Pₙ″| ≤ n⁴ on the way there.
fn enclose_node(n: u32, near: &Interval) -> (Interval, Interval) {
    let (value, slope) = legendre(n, near);
    let distance = value / &slope * f64::from(n);
    let (node, slope) = (near.widened(&distance), slope.widened(&(distance * Interval::exact(n).powi(4))));
    let weight = ((-node.square() + 1.0) * slope.square()).recip() * 2.0;
    (node, weight)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_is_exact_below_twice_its_nodes_and_no_further() {
        for (n, bits) in [(2, 64), (6, 128), (24, 40), (96, 1000)] {
            with_precision(bits, || {
                let moment = |power| rule(n).iter().map(|(x, weight)| x.powi(power) * weight).sum::<Interval>();
                for power in [0, n as i32, 2 * n as i32 - 2] {
                    assert!(moment(power).overlaps(&Interval::exact((1, power + 1))), "{n}, {power}");
                }
                assert!(moment(2 * n as i32) < Interval::exact((1, 2 * n + 1)) || bits < 2 * n);
                assert!(rule(n).iter().all(|(x, weight)| x.width() + weight.width() / weight < Interval::epsilon()));
            });
        }
    }

    #[test]
    fn a_poor_guess_is_still_enclosed() {
        // P₂ has the root 1/√3, with the weight 1. At 0.58 it is 0.0046, and its slope is 1.74.
        let (node, weight) = enclose_node(2, &Interval::exact((58, 100)));
        assert!(node.contains(&Interval::of(3.0).sqrt().recip()) && weight.contains(&Interval::of(1.0)));
        assert!((node.width() - 4.0 * 0.0046 / 1.74).abs() < 1e-15);
        assert!(weight.width() > 0.2 && weight.width() < 0.23);
    }
}
