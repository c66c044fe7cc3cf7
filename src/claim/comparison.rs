//! The outcome of comparing two sides.

use super::{Evidence, Point, Value, Verdict};

/// Both sides of a step in one case.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The parameters, as text.
    pub case: String,
    /// The exact parameters, unless the check has none or the relation is proved for all of them.
    pub point: Option<Point>,
    /// The side computed by the independent route.
    pub left: Value,
    /// The sign between the sides.
    pub relation: String,
    /// The side that the statement gives.
    pub right: Value,
    /// Whether the relation holds here.
    pub verdict: Verdict,
    /// What that rests on.
    pub evidence: Evidence,
    /// The box on all of which the relation is proved. The sides are then those at its centre, or undefined.
    pub whole_box: Option<WholeBox>,
}

/// A box on all of which a relation is proved.
///
/// ```
/// use sparse_limits::claim::{Claim, Options};
/// use sparse_limits::{expression::variables, numerics::Real};
///
/// let claim = Claim::new("mine/means", "The geometric mean is at most the arithmetic one").check(|check| {
///     let [x] = variables(["x in (0, ∞)"])?;
///     let mean = (x.square() + 1.0) / 2.0;
///     check.at("the means of x² and 1").at_most("x ≤ (x² + 1)/2", &x, &mean).control("1% less", mean * 0.99);
///     Ok(())
/// });
/// let report = claim.run(Options::default());
/// let proof = report.steps[0].comparisons[0].whole_box.as_ref().unwrap();
/// assert_eq!((proof.ranges.as_str(), proof.cells), ("x in (0, ∞)", Some(1)));
/// assert_eq!(report.steps[0].controls[0].refuted_at.as_deref(), Some("the means of x² and 1; x = 1"));
/// ```
#[derive(Clone, Debug)]
pub struct WholeBox {
    /// The range of each variable.
    pub ranges: String,
    /// The number of cells into which the prover cut it, for a comparison of formulas in Rust.
    pub cells: Option<usize>,
}
