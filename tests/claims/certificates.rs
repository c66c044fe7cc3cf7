//! The committed certificates are current, and state the witnesses that the checks compute.
//!
//! `proofs/certificates/check.py` runs the checkers on them.

use std::fs;
use std::path::Path;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use libtest_mimic::{Failed, Trial};
use sparse_limits::certificate::{Checker, Witness, certify_statement};
use sparse_limits::claim::{Argument, Claim, Point, Value, Verdict};
use sparse_limits::expression::Statement;
use sparse_limits::numerics::{Interval, Real, parse_number};

use crate::{RESULTS, ROOT, SUITE};

/// The claims' parameters that a certificate calls by the paper's symbol.
const SYMBOLS: [(&str, &str); 3] = [("rate", "R"), ("signal_variance", "sigma2"), ("repeated_entries", "x")];

pub fn list_trials() -> Vec<Trial> {
    let witnesses = list_refuted_claims().filter(|claim| claim.find_certificate_path(Checker::Arb).is_ok());
    let trials =
        witnesses.map(|claim| Trial::test(format!("certificates/witness/{}", claim.id), || test_witness(claim)));
    let others = [
        Trial::test("certificates/files", test_files_are_current),
        Trial::test("certificates/statements", test_statement_files_are_current),
    ];
    trials.chain(others).collect()
}

fn list_refuted_claims() -> impl Iterator<Item = &'static Claim> {
    SUITE.claims().filter(|claim| claim.recorded == Verdict::Refuted)
}

/// Fails unless the file at `path` has the `expected` text. With `REFRESH_PAGES` set, writes it instead.
fn expect_file(path: &str, expected: &str) -> Result<(), String> {
    let file = Path::new(ROOT).join(path);
    if fs::read_to_string(&file).is_ok_and(|text| text == expected) {
        Ok(())
    } else if std::env::var_os("REFRESH_PAGES").is_some() {
        fs::write(file, expected).map_err(|error| format!("{path}: {error}"))
    } else {
        Err(format!("{path} is stale: run `REFRESH_PAGES=1 cargo test --test claims -- certificates/`"))
    }
}

fn expect_no_faults(faults: Vec<String>) -> Result<(), Failed> {
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

fn test_files_are_current() -> Result<(), Failed> {
    let (mut faults, mut paths) = (Vec::new(), Vec::new());
    for (claim, checker) in iproduct!(list_refuted_claims(), Checker::ALL) {
        faults.extend(claim.witness.is_none().then(|| format!("{} declares no witness for the checkers", claim.id)));
        if let Ok(path) = claim.find_certificate_path(checker) {
            let text = claim.certify(checker).map_err(|reason| format!("{path}: {reason}"));
            faults.extend(text.and_then(|text| expect_file(&path, &text)).err());
            paths.push(Path::new(ROOT).join(path));
        }
    }
    for directory in paths.iter().filter_map(|path| path.parent()).unique() {
        let files = fs::read_dir(directory)?.flatten().map(|entry| entry.path());
        let certificates =
            files.filter(|file| file.extension().is_some_and(|extension| extension == "py" || extension == "v"));
        faults.extend(
            certificates.filter(|file| !paths.contains(file)).map(|file| format!("{} has no claim", file.display())),
        );
    }
    expect_no_faults(faults)
}

/// Each row of the table has a name, the extensions of its certificates, and a statement.
fn test_statement_files_are_current() -> Result<(), Failed> {
    let mut faults = Vec::new();
    for (row, checker) in iproduct!(include_str!("../certificates/statements.tsv").lines(), Checker::ALL) {
        let [name, extensions, text] = row.split('\t').collect_array().ok_or("a row needs 3 fields")?;
        let (statement, extension) = (Statement::parse(text, sparse_limits::library())?, checker.get_extension());
        match (certify_statement(&statement, checker, Duration::MAX), extensions.contains(extension)) {
            (Ok(text), true) => {
                faults.extend(expect_file(&format!("tests/certificates/{name}.{extension}"), &text).err())
            }
            (Ok(_), false) => faults.push(format!("{name} has an unexpected {checker} certificate")),
            (Err(reason), true) => faults.push(format!("{name} has no {checker} certificate: {reason}")),
            (Err(_), false) => {}
        }
    }
    expect_no_faults(faults)
}

fn expect_value(witness: &Witness, name: &str, expected: &Interval) -> Result<(), String> {
    let value = witness.enclose_definition(name).ok_or(format!("the certificate does not define {name}"))?;
    let is_equal = (&value - expected).abs() <= expected.abs() * 1e-10 + 1e-300;
    is_equal.ok_or(format!("{name} is {value:.12} in the certificate, and {expected:.12} in the check"))
}

/// The name and value of each number of `point`, as a certificate defines it.
fn list_numbers(point: &Point, witness: &Witness) -> Vec<(String, Interval)> {
    let mut numbers = Vec::new();
    for (name, argument) in point.iter() {
        let symbol = SYMBOLS.iter().find(|entry| entry.0 == name).map_or(name, |entry| entry.1).replace('\'', "_prime");
        match argument {
            Argument::List(points) if name == "alphabet" => {
                let scalars = ["u_min", "u_max", "d_min"].map(|name| (name.into(), point.get(name).unwrap()));
                let entries = points.iter().zip(1..).map(|(u, index)| (format!("u_{index}"), Interval::exact(u)));
                numbers.extend(
                    scalars.into_iter().chain(entries).filter(|(name, _)| witness.enclose_definition(name).is_some()),
                );
                numbers.push(("M".into(), Interval::exact(points.len())));
            }
            Argument::List(entries) if entries.len() == 1 => numbers.push((symbol, Interval::exact(&entries[0]))),
            Argument::List(entries) => {
                numbers.extend(
                    entries.iter().zip(1..).map(|(x, index)| (format!("{symbol}_{index}"), Interval::exact(x))),
                );
            }
            Argument::Word(_) => {}
            _ => numbers.push((symbol, Point::from_iter([("x", argument.clone())]).get("x").unwrap())),
        }
    }
    numbers
}

fn test_witness(claim: &Claim) -> Result<(), Failed> {
    let witness = claim.witness.as_ref().ok_or("the claim declares no witness")?;
    let (_, comparison) = RESULTS.get_report(claim).witness().ok_or("the check finds no witness")?;
    let parse_side = |side: &Value| parse_number(&format!("{side:.12}")).map(Interval::exact);
    let mut expected = list_numbers(comparison.point.as_ref().ok_or("the witness has no point")?, witness);
    let mut faults = Vec::new();
    if comparison.left.to_string().ends_with('∞') {
        // The left side bounds the reciprocal of the terms, so it must vanish at the limit.
        expected.push(("lhs".into(), Interval::of(0.0)));
    } else {
        expected
            .extend([("lhs".into(), parse_side(&comparison.left)?), ("rhs".into(), parse_side(&comparison.right)?)]);
        let relation = witness.get_relation().unwrap_or_default().replace("<=", "≤").replace(">=", "≥");
        let is_same = comparison.relation.starts_with(&relation);
        faults.extend(
            (!is_same).then(|| format!("the relation is {relation}, and {} in the check", comparison.relation)),
        );
    }
    faults.extend(expected.iter().filter_map(|(name, value)| expect_value(witness, name, value).err()));
    expect_no_faults(faults)
}
