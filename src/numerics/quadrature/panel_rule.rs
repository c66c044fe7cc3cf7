//! Gauss–Legendre rules for integrands that are analytic inside an ellipse around their panel.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::legendre::{MAX_NODES, rule};
use crate::numerics::ball::Ball;
use crate::numerics::fast_interval::FastInterval;
use crate::numerics::{Interval, Real, with_precision};

/// The positive nodes on [−1, 1], with their weights.
pub(crate) type Nodes<T> = Rc<[(T, T)]>;

type Cache<T> = RefCell<HashMap<u32, Nodes<T>>>;

thread_local!(static FAST_RULES: Cache<FastInterval> = RefCell::default());
thread_local!(static BALL_RULES: Cache<Ball> = RefCell::default());

/// A rule, with a bound on its error on [−1, 1].
pub(crate) struct PanelRule {
    node_count: u32,
    /// The logarithm of that bound.
    pub ln_error: FastInterval,
}

impl PanelRule {
    /// A rule with an error of about exp(`ln_tolerance`), for an integrand that is at most exp(`ln_bound`) inside the
    /// ellipse with foci ±1 and the semi-minor axis `aspect`.
    pub fn new(aspect: f64, ln_bound: &FastInterval, ln_tolerance: f64) -> Self {
        let radius = (FastInterval::of(aspect).square() + 1.0).sqrt() + aspect;
        let ln_radius = radius.ln();
        let ln_factor = (FastInterval::of(64.0) / (-radius.square().recip() + 1.0) / 15.0).ln() + ln_bound;
        let required = ((ln_factor.get_upper() - ln_tolerance) / (2.0 * ln_radius.to_f64())).ceil() as u32;
        // Each size costs a computation of its nodes, so only a few sizes are used.
        let required = required.clamp(2, MAX_NODES);
        let node_count = required.next_multiple_of((1 << required.ilog2().saturating_sub(2)).max(2));
        Self { node_count, ln_error: ln_factor - ln_radius * f64::from(2 * node_count) }
    }

    pub fn get_nodes(&self) -> Nodes<Interval> {
        rule(self.node_count)
    }

    pub fn get_fast_nodes(&self) -> Nodes<FastInterval> {
        FAST_RULES.with(|cache| self.convert_nodes(cache))
    }

    pub fn get_ball_nodes(&self) -> Nodes<Ball> {
        BALL_RULES.with(|cache| self.convert_nodes(cache))
    }

    fn convert_nodes<T: Real>(&self, cache: &Cache<T>) -> Nodes<T> {
        let convert = || {
            let nodes = with_precision(128, || self.get_nodes());
            nodes.iter().map(|(x, w)| (T::from_interval(x), T::from_interval(w))).collect()
        };
        cache.borrow_mut().entry(self.node_count).or_insert_with(convert).clone()
    }
}
