//! How much of the suite must be declared as data, proved and mapped.

use itertools::Itertools;
use libtest_mimic::{Failed, Trial};
use sparse_limits::claim::{Claim, Scope, Verdict};
use sparse_limits::report::is_mapped;

use crate::{RESULTS, SUITE, has_map};

const MIN_PERCENT_WITH_PARAMETERS: usize = 90;
const MIN_PROVED_COUNT: usize = 60;

pub fn list_trials() -> [Trial; 4] {
    [
        Trial::test("quotas/parameters", test_parameters),
        Trial::test("quotas/scope", test_scope),
        Trial::test("quotas/obstacles", || {
            expect_none("hold with neither the scope `domain` nor an obstacle", lacks_obstacle)
        }),
        Trial::test("quotas/maps", || {
            expect_none("need a map in figures/maps.sh", |claim| is_mapped(claim) && !has_map(claim))
        }),
    ]
}

fn test_parameters() -> Result<(), Failed> {
    let count = SUITE.claims().filter(|claim| !claim.list_parameters().is_empty()).count();
    let total = SUITE.claims().count();
    (100 * count >= MIN_PERCENT_WITH_PARAMETERS * total)
        .ok_or_else(|| format!("only {count} of {total} claims declare parameters").into())
}

fn test_scope() -> Result<(), Failed> {
    let count = SUITE.claims().filter(|claim| RESULTS.get_report(claim).scope == Scope::Domain).count();
    (count >= MIN_PROVED_COUNT).ok_or_else(|| format!("only {count} claims are proved on their whole domain").into())
}

fn lacks_obstacle(claim: &Claim) -> bool {
    claim.recorded == Verdict::Holds && claim.obstacle.is_none() && RESULTS.get_report(claim).scope != Scope::Domain
}

fn expect_none(fault: &str, is_faulty: impl Fn(&Claim) -> bool) -> Result<(), Failed> {
    let ids = SUITE.claims().filter(|claim| is_faulty(claim)).map(|claim| claim.id).join(", ");
    ids.is_empty().ok_or_else(|| format!("these claims {fault}: {ids}").into())
}
