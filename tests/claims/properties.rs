//! Each claim that holds, but is not proved on its whole domain, at further points of that domain.

use std::cell::Cell;

use libtest_mimic::Failed;
use proptest::collection::vec;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use sparse_limits::claim::{Claim, Draw, Explorer, Options, PointVerdict, Report, Scope, Verdict};

/// The points for each claim, unless `VERIFY_POINTS` gives their number. A claim that samples costs far more a point.
const POINT_COUNT: u32 = 6;
const SAMPLED_POINT_COUNT: u32 = 1;
const MAX_SHRINK_ITERATIONS: u32 = 100;

pub fn test_claim(claim: &Claim, report: &Report, options: Options) -> Result<(), Failed> {
    let explorer = claim.create_explorer()?;
    if report.verdict != Verdict::Holds || report.scope == Scope::Domain || explorer.get_parameters().is_empty() {
        return Ok(());
    }
    let point_count = match std::env::var("VERIFY_POINTS") {
        Ok(count) => count.parse()?,
        Err(_) if report.is_random => SAMPLED_POINT_COUNT,
        Err(_) => POINT_COUNT,
    };
    // Claims with the same parameters get different points.
    let seed = claim.id.bytes().fold(options.seed, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    find_witness(&explorer, point_count, seed, options).map_or(Ok(()), |command| Err(command.into()))
}

/// The command and the comparison of the simplest point found at which the claim is refuted, or its check panics. A point
/// that misses a hypothesis does not count.
fn find_witness(explorer: &Explorer, point_count: u32, seed: u64, options: Options) -> Option<String> {
    let config = Config {
        cases: point_count,
        rng_seed: RngSeed::Fixed(seed),
        max_shrink_iters: MAX_SHRINK_ITERATIONS,
        failure_persistence: None,
        ..Config::default()
    };
    let draw =
        (0..Draw::REGION_COUNT, 0..Draw::POSITION_COUNT).prop_map(|(region, position)| Draw { region, position });
    let explored_count = Cell::new(0);
    let result = TestRunner::new(config).run(&vec(draw, explorer.get_parameters().len()), |draws| {
        let point = explorer.select_point(&draws).ok_or_else(|| TestCaseError::reject("no point"))?;
        let exploration = explorer.explore(&point, options).map_err(|error| TestCaseError::fail(error.to_string()))?;
        if exploration.verdict == PointVerdict::Inapplicable {
            return Err(TestCaseError::reject(exploration.reason.unwrap_or_default()));
        }
        explored_count.set(explored_count.get() + 1);
        match exploration.comparison.filter(|_| exploration.verdict == PointVerdict::Refuted) {
            Some((step, found)) => Err(TestCaseError::fail(format!(
                "“{step}” reads {:.15} {} {:.15}",
                found.left, found.relation, found.right
            ))),
            None => Ok(()),
        }
    });
    match result {
        Ok(()) => None,
        Err(TestError::Abort(reason)) => {
            Some(format!("only {} points meet the hypotheses: {reason}", explored_count.get()))
        }
        Err(TestError::Fail(reason, draws)) => {
            Some(format!("{}\n{reason}", explorer.format_command(&explorer.select_point(&draws)?)))
        }
    }
}

pub fn test_failure_shrinks_to_small_witness() -> Result<(), Failed> {
    let claim = Claim::new("test/corner", "")
        .parameters("for integer k in [1, inf); for integer w in [0, k]")
        .size_limit("k", 1000)
        .check_at("k = 1..2; w = 0..k", |check, point| {
            let [k, w]: [u32; 2] = point.get_all(["k", "w"])?;
            check.at_most("w ≤ max(2, k − 1)", w, (k - 1).max(2)).control("1", 1);
            Ok(())
        });
    assert_eq!(claim.run(Options::default()).verdict, Verdict::Holds);
    let found = find_witness(&claim.create_explorer()?, 200, 0, Options::default()).ok_or("no witness is found")?;
    let k: u32 = found.split_whitespace().nth(4).ok_or("no value of k")?.parse()?;
    assert!(k <= 5 && found.starts_with(&format!("sparse-limits explore test/corner --k {k} --w {k}\n")), "{found}");
    Ok(())
}
