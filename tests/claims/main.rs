//! Runs each claim as a named test, and checks that the suite as a whole is well formed.

mod certificates;
mod evidence;
mod pages;
mod properties;
mod quotas;
mod snapshots;
mod structure;

use std::path::Path;
use std::sync::LazyLock;

use libtest_mimic::{Arguments, Failed, Trial};
use sparse_limits::claim::{Claim, Document, Options, Step, Suite, Verdict};
use sparse_limits::report::{Results, get_local_name, get_map_path};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

static SUITE: LazyLock<Suite> = LazyLock::new(sparse_limits::suite);
static RESULTS: LazyLock<Results> = LazyLock::new(|| Results::new(&SUITE, read_options().unwrap_or_default()));

/// The filter may be a list separated by commas. An item selects the tests whose names contain it, or the claims of a page.
fn main() {
    let mut arguments = Arguments::from_args();
    let filter = arguments.filter.take_if(|_| !arguments.exact).unwrap_or_default();
    let is_selected = |(page, trial): &(&str, Trial)| {
        filter.split(',').any(|item| trial.name().contains(item) || (item.ends_with(".md") && page.ends_with(item)))
    };
    let claims = SUITE.claims().map(|claim| (&*claim.page, Trial::test(claim.id, || test_claim(claim))));
    let points = SUITE.claims().map(|claim| {
        let test = || properties::test_claim(claim, RESULTS.get_report(claim), read_options().unwrap_or_default());
        (&*claim.page, Trial::test(format!("points/{}", claim.id), test))
    });
    let shrinking = Trial::test("points/shrinking", properties::test_failure_shrinks_to_small_witness);
    let others = structure::list_trials()
        .into_iter()
        .chain(quotas::list_trials())
        .chain(certificates::list_trials())
        .chain([shrinking])
        .map(|trial| ("", trial));
    let trials = claims.chain(points).chain(others).filter(is_selected).map(|(_, trial)| trial);
    libtest_mimic::run(&arguments, trials.collect()).exit();
}

/// `VERIFY_SEED` or `VERIFY_FULL` run a claim under other options. Only its verdict is then compared.
fn read_options() -> Option<Options> {
    let seed = std::env::var("VERIFY_SEED").ok().map(|seed| seed.parse().expect("VERIFY_SEED is a whole number"));
    let full = std::env::var_os("VERIFY_FULL").is_some();
    (full || seed.is_some()).then(|| Options { full, seed: seed.unwrap_or_default() })
}

fn test_claim(claim: &Claim) -> Result<(), Failed> {
    let report = RESULTS.get_report(claim);
    let document = Document::new(claim, report);
    if report.verdict != claim.recorded {
        return Err(format!("the verdict on record is `{}`\n\n{document}", claim.recorded).into());
    }
    let has_verdict = |step: &&Step| step.comparisons.iter().any(|c| c.verdict == report.verdict);
    if let Some(step) = report.steps.iter().find(|step| !has_verdict(step)) {
        return Err(format!("“{}” does not share the claim's verdict\n\n{document}", step.name).into());
    }
    if report.comparisons().any(|(_, comparison)| comparison.verdict == Verdict::Undecided) {
        return Err(format!("a comparison is undecided\n\n{document}").into());
    }
    if read_options().is_some() {
        return Ok(());
    }
    if let Some(fault) = evidence::find_fault(claim, report)? {
        return Err(format!("{fault}\n\n{document}").into());
    }
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(snapshots::get_directory(claim.paper()));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(get_local_name(claim), document));
    pages::expect_block(&RESULTS.render_claim(claim, has_map(claim)))
}

fn has_map(claim: &Claim) -> bool {
    Path::new(ROOT).join(get_map_path(claim)).exists()
}
