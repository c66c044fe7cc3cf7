//! `eval sublinear-limit`, and the notes and errors of `eval` that depend on the parameters.

use serde_json::Value;

use crate::{assert_refused, rows};

fn read_column(arguments: &str, column_name: &str) -> Vec<Value> {
    rows(&format!("eval {arguments}")).iter().map(|row| row[column_name].clone()).collect()
}

fn read_fractions(arguments: &str) -> Vec<Value> {
    read_column(&format!("sublinear-limit {arguments}"), "fraction")
}

fn read_values(arguments: &str) -> Vec<f64> {
    read_column(arguments, "value").iter().map(|value| value.as_str().unwrap().parse().unwrap()).collect()
}

#[test]
fn both_staircases_have_the_expected_steps() {
    let arguments = "--alphabet 1,2 --sigma2 0.4,0.5,1.1,1.125,1.15,2,3 --estimator";
    assert_eq!(read_fractions(&format!("{arguments} ml")), ["0", "1/2", "1", "1", "5/2", "9/2", "13/2"]);
    for estimator in ["posterior", "separable"] {
        assert_eq!(
            read_fractions(&format!("{arguments} {estimator}")),
            ["0", "1/4", "1/2", "1/2", "1/2", "3/2", "5/2"]
        );
    }
}

#[test]
fn the_default_rows_are_the_posterior_mean_and_ml() {
    let arguments = "sublinear-limit --alphabet -1,1,2 --sigma2 1 --digits 4";
    assert_eq!(read_column(arguments, "estimator"), ["posterior", "ml"]);
    assert_eq!(read_column(arguments, "value"), ["0.6667", "1.333"]);
    assert_eq!(read_column(arguments, "evidence"), ["exact", "exact"]);
}

#[test]
fn thresholds_and_midpoints_are_decided_exactly() {
    // Neither 0.005 nor 0.02 is a binary fraction.
    let [nines, zeros] = ["9", "0"].map(|digit| digit.repeat(300));
    let levels = format!("0.004{nines},0.005,0.005{zeros}1,0.02,0.02{zeros}1");
    let fractions = read_fractions(&format!("--alphabet 0.1,-0.3 --estimator ml --sigma2 {levels}"));
    assert_eq!(fractions, ["0", "1/200", "1/100", "1/100", "1/20"]);
}

#[test]
fn an_irrational_noise_level_is_separated_from_a_threshold() {
    // 10 log₁₀ 2 = 3.010299956639811952137388947244930267681898814621085413…
    let prefix = "3.0102999566398119521373889472449302676818988146210854";
    assert_eq!(read_fractions(&format!("--estimator ml --snr-db {prefix}1,{prefix}2")), ["2", "0"]);
}

#[test]
fn quadrature_at_a_large_size_agrees_with_the_limits() {
    let arguments = "--alphabet -2,1 --sigma2 0.8,1.6,3 --estimator separable,ml --digits 4";
    let finite = read_values(&format!("square-error --n 2^4000 --k 4 {arguments}"));
    assert_eq!(finite, read_values(&format!("sublinear-limit {arguments}")));
}

#[test]
fn bad_input_names_its_option() {
    for sigma2 in ["0", "-1", "inf"] {
        assert_refused(&format!("eval sublinear-limit --sigma2 {sigma2}"), &format!("--sigma2 {sigma2} must be"));
    }
    assert_refused("eval sublinear-limit --sigma2 1 --alphabet 0,1", "must not contain 0");
    assert_refused("eval sublinear-limit --sigma2 1 --estimator max-log", "posterior, separable, ml");
}

#[test]
fn lemma_2_is_marked_refuted_only_where_it_is_false() {
    // For |u| = 1 the lemma is vacuous up to σ² = 1/2, and true from (2 + √2)/4 to (7 + √23)/2.
    let levels = "0.3,0.5,0.5001,0.853553,0.853554,2,5.897915,5.897916,16";
    let notes = read_column(&format!("gamma-limit --source lemma-2 --sigma2 {levels}"), "note");
    let is_refuted: Vec<bool> = notes.iter().map(Value::is_string).collect();
    assert_eq!(is_refuted, [false, false, true, true, false, false, false, true, true]);
}

#[test]
fn a_refuted_note_marks_exactly_the_rows_with_a_wrong_value() {
    for alphabet in ["1", "1,-2", "0.1,1"] {
        let arguments = format!("gamma-limit --alphabet {alphabet} --snr-db -20,-18.5,...,4 --source");
        let [printed, sharp] = ["lemma-2", "sharp"].map(|source| read_values(&format!("{arguments} {source}")));
        let notes = read_column(&format!("{arguments} lemma-2"), "note");
        assert!(
            itertools::izip!(notes, printed, sharp).all(|(note, printed, sharp)| note.is_string() == (printed > sharp))
        );
    }
    let arguments = "mmse --p 0.1 --rate 0.3 --snr-db 0 --formula replica,theorem-1,theorem-1-appendix";
    let rows = rows(&format!("eval {arguments}"));
    assert!(rows.iter().all(|row| row["note"].is_string() == (row["value"] != rows[0]["value"])));
}

#[test]
fn an_snr_out_of_range_names_the_option_that_causes_it() {
    let refusals = [
        (
            "--signal-variance 1e-200 --beta 100",
            "--signal-variance 1e-200 gives βσ² = 1e-198, which must be at least 1e-",
        ),
        (
            "--signal-variance 1e200 --snr-db 20",
            "--signal-variance 1e200 gives βσ² = 1e202, which exceeds the limit 1e",
        ),
        ("--signal-variance 1e-400 --beta 1", "--signal-variance 1e-400 gives βσ² = 1e-400"),
        ("--signal-variance 1e-20 --beta 1e-90", "--beta 1e-90 gives βσ² = 1e-110"),
        ("--snr-db -2000", "--snr-db -2000 gives βσ² = 1e-200"),
        ("--signal-variance 1e-200 --beta -1", "--beta"),
        ("--signal-variance -1 --beta 1e-200", "--signal-variance -1 must be positive"),
    ];
    for quantity in ["mmse --rate 0.3", "mmse --rate 0.3 --formula theorem-1", "threshold"] {
        for (arguments, cause) in refusals {
            assert_refused(&format!("eval {quantity} --p 0.1 {arguments}"), cause);
        }
    }
}
