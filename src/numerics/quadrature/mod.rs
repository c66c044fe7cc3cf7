//! Integrals over one variable, and means over normal variables. `docs/quadrature.md` derives the error bounds.
//!
//! | integrand | routine | error |
//! |---|---|---|
//! | smooth between known [`Peak`]s, at any precision | [`integrate`], or `ln_integral` where it underflows | estimated |
//! | the same in `f64`, as an independent route, or with unknown kinks | [`integrate_adaptively`] | estimated |
//! | a function of several normal variables, in `f64` | `normal_grid` | estimated |
//! | analytic, with a bound on complex rectangles | [`enclose_integral`] | enclosed, absolute |
//! | the same if it is positive, and of any magnitude | `enclose_positive_integral` | enclosed, relative |
//! | analytic, on panels that the caller lays out once for many evaluations | `PanelRule` | enclosed |
//! | a logistic function of a squared normal variable | `LogOdds` | enclosed |
//!
//! An integral in a statement has no complex bound, so the prover encloses it by Taylor's formula instead.

mod adaptive;
mod analytic;
mod legendre;
mod logarithmic;
mod logistic_normal;
mod normal_grid;
mod panel_rule;
mod positive;
mod range;
mod tanh_sinh;

pub use adaptive::integrate_adaptively;
pub use analytic::enclose_integral;
pub(crate) use logarithmic::ln_integral;
pub(crate) use logistic_normal::{LogOdds, chances};
pub(crate) use normal_grid::normal_grid;
pub(crate) use panel_rule::PanelRule;
pub(crate) use positive::{Piece, enclose_positive_integral};
pub use range::Peak;
pub use tanh_sinh::integrate;
