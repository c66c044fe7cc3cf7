//! All claims together: look-up, the dependency graph and the parallel runner.

use rayon::prelude::*;

use super::{Claim, Options, Paper, Report, Verdict};

/// The claims about some papers.
///
/// ```
/// use sparse_limits::claim::{Chapter, Claim, Options, Paper, Suite, Verdict, run_all};
///
/// let claims = [
///     Claim::new("mine/step", "A false step").recorded_as_refuted(),
///     Claim::new("mine/step/repaired", "Its repair").repairs("mine/step"),
///     Claim::new("mine/lemma", "A lemma").uses("mine/step"),
///     Claim::new("mine/theorem", "A theorem").uses("mine/lemma"),
/// ];
/// let suite = Suite { papers: vec![Paper::new("mine", "", [Chapter::new("all", claims)])] };
/// let (step, theorem) = (suite.find("mine/step").unwrap(), suite.find("mine/theorem").unwrap());
/// assert_eq!(suite.premises(theorem).len(), 2);
/// assert_eq!(suite.refuted_premises(theorem)[0].id, step.id);
/// assert_eq!(suite.repairs_of(step)[0].title, "Its repair");
///
/// // None of them has a check yet.
/// let reports = run_all(&suite.claims().collect::<Vec<_>>(), Options::default(), |_| ());
/// assert!(reports.iter().all(|report| report.verdict == Verdict::Undecided));
/// ```
#[derive(Clone, Debug)]
pub struct Suite {
    /// The papers.
    pub papers: Vec<Paper>,
}

impl Suite {
    /// Every claim, in reading order.
    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.papers.iter().flat_map(Paper::claims)
    }

    /// The claim with this id.
    pub fn find(&self, id: &str) -> Option<&Claim> {
        self.claims().find(|claim| claim.id == id)
    }

    /// The claims that repair `claim`.
    pub fn repairs_of(&self, claim: &Claim) -> Vec<&Claim> {
        self.claims().filter(|repair| repair.repairs == Some(claim.id)).collect()
    }

    /// The claims that the proof of `claim` rests on, directly or not, in reading order.
    pub fn premises(&self, claim: &Claim) -> Vec<&Claim> {
        let (mut reached, mut pending) = (Vec::new(), claim.uses.clone());
        while let Some(id) = pending.pop() {
            if !reached.contains(&id) {
                reached.push(id);
                pending.extend(self.find(id).iter().flat_map(|premise| &premise.uses));
            }
        }
        self.claims().filter(|premise| reached.contains(&premise.id)).collect()
    }

    /// The refuted ones among the [`premises`](Self::premises) of `claim`. Its proof stands if there are none.
    pub fn refuted_premises(&self, claim: &Claim) -> Vec<&Claim> {
        self.premises(claim).into_iter().filter(|premise| premise.recorded == Verdict::Refuted).collect()
    }
}

/// Runs claims on all cores and returns their reports in order. `finished` is called as each one ends.
pub fn run_all(claims: &[&Claim], options: Options, finished: impl Fn(&Claim) + Sync) -> Vec<Report> {
    let run = |claim: &&Claim| {
        crate::interrupt::poll();
        let report = claim.run(options);
        finished(claim);
        report
    };
    claims.par_iter().with_max_len(1).map(run).collect()
}
