//! W. Huleihel and N. Merhav, *Asymptotic MMSE Analysis Under Sparse Representation Modeling*, CCIT Report 846, 2013.
//!
//! A sparse Gaussian signal is seen through a random matrix, in Gaussian noise: the [`Model`].

mod almost_sure;
mod certificates;
mod column_averages;
mod concentration;
mod control_variates;
mod convergence;
mod counting;
mod ensemble;
mod leave_one_out;
mod model;
mod other_models;
mod overlap;
mod parameter_limits;
mod partition_function;
mod rank_one;
mod restriction;
mod saddle_point;
mod setting;
mod support_law;
mod uniformity;
mod weak_convergence;
mod weighted_traces;

pub mod curie_weiss;
pub mod dependent_supports;
pub mod deterministic_equivalents;
pub mod matched_filter;
pub mod quadratic_form;
pub mod replica;
pub mod resolvent;
pub mod single_letter;
pub mod two_supports;

pub use model::Model;

use crate::claim::Paper;

/// The paper's labels, and our claims about them.
///
/// ```
/// assert!(sparse_limits::huleihel_merhav::paper().claims().any(|claim| claim.id == "huleihel-merhav/theorem-1"));
/// ```
pub fn paper() -> Paper {
    let labels = "theorem-1 corollary-1 proposition-1..2 lemma-1..15 remark-1..6 definition-1..4 example-1 table-1 \
                  figure-1..2 footnote-1..15 eq-1..106 eq-A.1..5 eq-B.1..123 eq-C.1..97 eq-D.1..8";
    #[rustfmt::skip]
    let chapters = [
        matched_filter::chapter(),
        single_letter::chapter(),
        curie_weiss::chapter(),
        replica::chapter(),
        almost_sure::chapter(),
        resolvent::chapter(),
        weighted_traces::chapter(),
        deterministic_equivalents::chapter(),
        quadratic_form::chapter(),
        leave_one_out::chapter(),
        overlap::chapter(),
        two_supports::chapter(),
        uniformity::chapter(),
        rank_one::chapter(),
        concentration::chapter(),
        support_law::chapter(),
        partition_function::chapter(),
        counting::chapter(),
        saddle_point::chapter(),
        column_averages::chapter(),
        weak_convergence::chapter(),
        dependent_supports::chapter(),
        other_models::chapter(),
    ];
    Paper::new("huleihel-merhav", labels, chapters).with_witnesses(certificates::list_witnesses())
}
