//! Claims as data: parameters, cases, statements in the language, and exploration.

use sparse_limits::claim::{Argument, Check, Claim, Document, Evidence, Options, Point, PointVerdict, Report};
use sparse_limits::claim::{Scope, Term, Verdict};
use sparse_limits::numerics::random::normal;
use sparse_limits::numerics::{Rational, parse_number};
use sparse_limits::{Error, Limit, Result};

fn declare(parameters: &str) -> Claim {
    Claim::new("test/claim", "").parameters(parameters)
}

fn run(claim: Claim) -> Report {
    claim.run(Options::default())
}

fn compare_constants(check: &mut Check, _: &Point) -> Result<()> {
    check.at_most("1 ≤ 2", 1, 2).control("0", 0);
    Ok(())
}

fn list_cases(parameters: &str, cases: &str) -> Vec<String> {
    let report = run(declare(parameters).check_at(cases, compare_constants));
    assert_eq!(report.reason, None);
    report.comparisons().map(|(_, comparison)| comparison.case.clone()).collect()
}

fn create_point(pairs: &[(&str, &str)]) -> Point {
    pairs.iter().map(|(name, value)| (*name, Argument::Number(parse_number(value).unwrap()))).collect()
}

fn explore(claim: &Claim, pairs: &[(&str, &str)]) -> Result<PointVerdict> {
    Ok(claim.create_explorer()?.explore(&create_point(pairs), Options::default())?.verdict)
}

#[track_caller]
fn assert_undecided(claim: Claim, expected_reason: &str) {
    let report = run(claim);
    assert_eq!(report.verdict, Verdict::Undecided);
    assert!(report.reason.as_ref().unwrap().contains(expected_reason), "{:?}", report.reason);
}

#[test]
fn cases_expand_grids_rows_and_dependent_ranges() {
    let sizes = "for integer k in [1, inf); for integer w' in [0, k]";
    assert_eq!(
        list_cases(sizes, "k = 1..2; w' = k - 1..k | w' = 0; k = 1"),
        ["k = 1, w′ = 0", "k = 1, w′ = 1", "k = 2, w′ = 1", "k = 2, w′ = 2"]
    );
    assert_eq!(
        list_cases("for x in (-inf, inf)", "x = -1/3..0.4 step 1/3, 2^20"),
        ["x = -1/3", "x = 0", "x = 1/3", "x = 2^20"]
    );
    let mixed = "for alphabet; for beta in (0, inf); for law in {normal, uniform}; for vector y; for x in (0, u_max]";
    assert_eq!(
        list_cases(mixed, "(alphabet, beta) = ({-2, 1}, 25 dB); law = uniform; y = [1, 1]; x = power - 1"),
        ["U = {-2, 1}, β = 25 dB, law = uniform, y = (1, 1), x = 1.5"]
    );
}

#[test]
fn a_case_that_misses_a_hypothesis_leaves_the_claim_undecided() {
    let parameters = "for integer k in [1, inf); for alphabet; for sigma2 in (0, inf); assume sigma2 > u_max^2/2";
    for (cases, reason) in [
        ("k = 1; alphabet = {1, 2}; sigma2 = 3, 2", "hypothesis “assume sigma2 > u_max^2/2”"),
        ("k = 1, 0", "hypothesis “for integer k in [1, inf)”"),
        ("k = 1, 1.5", "k is an integer"),
        ("alphabet = {1}, {0, 1}", "distinct non-zero"),
        ("j = 1", "undeclared parameter j"),
        ("k 1", "`name = values` is expected"),
    ] {
        assert_undecided(declare(parameters).check_at(cases, compare_constants), reason);
    }
    assert_undecided(declare("for x in (0, 1)").asserts("x > 1").at_cases("x = 1"), "hypothesis “for x in (0, 1)”");
    assert_undecided(declare("for x in (0, 1)").asserts("x > y"), "`y` is not declared");
}

#[test]
fn only_assertions_on_the_whole_domain_give_the_scope_domain() {
    let get_scope = |claim: Claim| {
        let report = run(claim);
        assert_eq!(report.verdict, Verdict::Holds, "{:?}", report.reason);
        report.scope
    };
    let claim = declare("for integer k in [1, inf); for x in (0, inf)");
    assert_eq!(get_scope(claim.clone().asserts("ln(1 + x) < k*x")), Scope::Domain);
    assert_eq!(get_scope(claim.clone().step("a step", "ln(1 + x) < k*x")), Scope::Partial);
    assert_eq!(get_scope(claim.clone().asserts("ln(1 + x) < k*x").at_cases("k = 1..3")), Scope::Partial);
    assert_eq!(get_scope(claim.clone().asserts("x > 0").asserts("k > 0").at_cases("k = 1")), Scope::Partial);
    assert_eq!(get_scope(claim.asserts("ln(1 + x) < k*x").at_cases("k = 1; x = 2")), Scope::Points);
}

#[test]
fn a_witness_meets_the_hypotheses_that_the_assertion_does_not_mention() {
    let claim = declare("for integer k in [1, inf); for integer w in [1, k - 1]");
    assert_eq!(run(claim.clone().asserts("k > 1")).verdict, Verdict::Holds);
    let report = run(claim.asserts("k > 2"));
    assert_eq!(report.witness().unwrap().1.point, Some(create_point(&[("k", "2"), ("w", "1")])));
}

#[test]
fn a_witness_needs_an_actual_alphabet() {
    assert_eq!(run(declare("for alphabet").asserts("u_min^2 <= power")).scope, Scope::Domain);
    let report = run(declare("for alphabet").asserts("u_max < 2*u_min"));
    let points: Vec<Rational> = report.witness().unwrap().1.point.as_ref().unwrap().get("alphabet").unwrap();
    assert!(points[1] >= points[0].clone() * 2);
    // True of every alphabet, but not of all values in the ranges of M and d_min.
    assert_undecided(declare("for alphabet").asserts("d_min*(M - 1) <= 2*u_max"), "but not at the parameters");
}

#[test]
fn a_false_limit_has_its_certified_value_as_the_witness() {
    let report =
        run(declare("for gamma in (0, 1)").asserts("limit(n, inf, n^gamma/ln(n)) = 0").at_cases("gamma = 0.05"));
    let (_, witness) = report.witness().unwrap();
    assert!(witness.left.is_limit() && witness.left.to_string() == "∞");
    assert_eq!((report.verdict, report.evidence), (Verdict::Refuted, Evidence::Certified));
}

#[test]
fn a_control_of_a_statement_replaces_its_last_side() {
    let claim = declare("for x in (0, inf)").asserts("0 < ln(1 + x) < x").at_cases("x = 1, 0.01");
    let report = run(claim.clone().control("1% smaller", "0.99*x"));
    assert_eq!(report.steps[0].controls[0].refuted_at.as_deref(), Some("x = 0.01"));
    assert_undecided(claim.control("larger", "2*x"), "The control “larger” was not refuted");
}

#[test]
fn the_page_typesets_the_statement_and_the_formula_that_are_proved() {
    let claim = declare("for sigma2 in (0, inf)")
        .formulas(|library| library.define("half", ["x in (0, ∞)"], |[x]| Ok(x / 2.0)))
        .asserts("half(sigma2) < sigma2");
    let document = Document::new(&claim, &claim.run(Options::default()));
    assert!(
        document.to_string().contains("Asserts    half(sigma2) < sigma2\nFormula    half(x) = x/2\n"),
        "{document}"
    );
    assert!(
        claim.typeset_statement().markdown.contains(r"$`\mathrm{half}\left({\sigma^{2}}\right) \lt  {\sigma^{2}}`$")
    );
}

#[test]
fn exploration_refuses_a_large_size_only_where_the_hypotheses_are_met() {
    let claim = declare("for integer k in [1, inf); for integer w in [0, k]").size_limit("k + w", 10).asserts("w < k");
    assert_eq!(explore(&claim, &[("k", "5"), ("w", "4")]), Ok(PointVerdict::Holds));
    assert_eq!(explore(&claim, &[("k", "5"), ("w", "5")]), Ok(PointVerdict::Refuted));
    assert_eq!(explore(&claim, &[("k", "5"), ("w", "6")]), Ok(PointVerdict::Inapplicable));
    let expected = Error::OutOfRange { name: "k + w", value: 11.0, limit: Limit::AtMost(10.0) };
    assert_eq!(explore(&claim, &[("k", "6"), ("w", "5")]), Err(expected));
    assert!(explore(&claim, &[("k", "1/2"), ("w", "0")]).is_err() && explore(&claim, &[("k", "1")]).is_err());
}

#[test]
fn exploration_says_holds_only_where_the_check_establishes_it() {
    let claim = declare("for integer k in [0, 5]").check_at("k = 0", |check, point| {
        let k: u32 = point.get("k")?;
        check.assume(k != 1, "k is not 1")?;
        match k {
            2 => check.mark_inconclusive("the bound only refutes"),
            3 => drop(check.tends_to("", [1.0, 10.0, 100.0].map(|n| Term::new(n, 1.0, 1.0 / n)).into(), 0)),
            4 => {
                let [mean] = check.sample(10, |stream| [normal(stream)]);
                check.equal("", mean, 0).control("a near rival", 0.01);
            }
            5 => return Ok(()),
            _ => {}
        }
        check.at_most("1 ≤ 2", 1, 2).control("a rival that survives here", 1);
        Ok(())
    });
    let verdicts = ["0", "1", "2", "3", "4", "5"].map(|k| explore(&claim, &[("k", k)]).unwrap().to_string());
    assert_eq!(verdicts, ["holds", "inapplicable", "undecided", "undecided", "undecided", "undecided"]);
}
