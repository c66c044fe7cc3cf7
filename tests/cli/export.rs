//! `export`. `proofs/certificates/check.py` runs the checkers, which these tests do not need.

use itertools::iproduct;

use crate::{Run, assert_refused, command, rows, run};

fn export_statement(statement: &str, target: &str) -> Run {
    let output = command(&format!("export --to {target} -e")).arg(statement).output().unwrap();
    let to_text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: to_text(output.stdout), stderr: to_text(output.stderr) }
}

#[track_caller]
fn assert_no_certificate(Run { status, stdout, stderr }: Run, reason: &str) {
    assert!(status == 1 && stdout.is_empty() && stderr.contains(reason), "status {status}: {stderr}");
}

#[test]
fn claim_exports_the_committed_file_that_show_names() {
    let row = &rows("show takeuchi/proposition-5")[0];
    for target in ["arb", "coq"] {
        let path = row[format!("{target}_certificate")].as_str().unwrap();
        let committed = std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert_eq!(run(&format!("export takeuchi/eq-132 --to {target}")).stdout, committed);
        assert!(run("show takeuchi/proposition-5").stdout.contains(&format!("accepts {path}")));
    }
}

#[test]
fn claim_without_certificate_gives_the_reason() {
    assert_no_certificate(run("export huleihel-merhav/eq-95 --to arb"), "a simulation");
    assert_no_certificate(run("export huleihel-merhav/theorem-1 --to coq"), "every solution of (20)");
    assert_no_certificate(run("export takeuchi/reliability --to arb"), "it is not refuted");
    assert_refused("export takeuchi/lemma-44 --to arb", "takeuchi/lemma-4");
    assert_refused("export -e 1<2 --to arb --timeout 0", "timeout");
}

#[test]
fn statement_without_certificate_gives_the_reason() {
    let cases = [
        ("1/0 = 0", "undefined"),
        ("ln(-1) <= 0", "undefined"),
        ("sqrt(-1) < 1", "undefined"),
        ("for x in [0, 1]; 0*(1/x) < 1", "undefined"),
        ("for x in (0, 1]; ln(x) < 1", "`ln(x)` has no enclosure"),
        ("for x in [0, inf); exp(-x) < 2", "unbounded"),
        ("for x in [0, 1]; for y in [0, x]; y < 2", "not a box"),
        ("for x in [0, 1]; x <= exp(x) - 1", "not separated near x = 0"),
        ("for x in [0, 2]; assume x < 1/2; x < 1", "not separated"),
        ("sqrt(2)^2 = 2", "not separated"),
        ("limit(n, inf, 1/n) = 1", "the limit"),
        ("expect(z, z^2) < 2", "infinite range"),
        ("integral(t, -1, 1, abs(t)) < 2", "not supported in an integrand"),
    ];
    for ((statement, reason), target) in iproduct!(cases, ["arb", "coq"]) {
        assert_no_certificate(export_statement(statement, target), reason);
    }
}

#[test]
fn false_statement_exports_its_negation_at_the_counterexample() {
    let Run { stdout, .. } = export_statement("for integer n in [2, inf); 0 < n^2 <= 2^n", "coq");
    assert!(stdout.contains("Refutes") && stdout.contains("Definition n : Z := 3%Z."), "{stdout}");
    assert!(stdout.contains("Theorem certificate : lhs > rhs."), "{stdout}");
}

#[test]
fn counterexample_with_irrational_equal_sides_is_replaced() {
    let Run { stdout, stderr, .. } = export_statement("for x in [2, 3]; sqrt(x) < sqrt(2)", "arb");
    assert!(stdout.contains("require(lhs >= rhs") && !stdout.contains("x = fmpq(2)"), "{stdout}{stderr}");
}

#[test]
fn comments_of_a_statement_stay_out_of_the_certificate() {
    let statement = "for x in [0, 1] # *) Axiom a : False. \"\"\" \r import os\nx < 2";
    for target in ["arb", "coq"] {
        let Run { status, stdout, .. } = export_statement(statement, target);
        assert!(status == 0 && !stdout.contains("Axiom") && !stdout.contains("import os"), "{stdout}");
    }
}

#[test]
fn every_claim_exports_latex_that_parses() {
    use sparse_limits::commands::export::{Target, export_claim};

    for claim in sparse_limits::suite().claims() {
        let (latex, storage) = (export_claim(claim.id, Target::Latex).unwrap(), pulldown_latex::Storage::new());
        let error = pulldown_latex::Parser::new(&latex, &storage).find_map(Result::err);
        assert!(error.is_none() && latex.lines().count() == 1, "{}: {error:?} in {latex}", claim.id);
    }
    assert!(run("export takeuchi/proposition-5 --to latex").stdout.contains(r"\binom{k}{j}"));
}
