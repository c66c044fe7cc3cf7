//! `eval` and `simulate` for alphabets, orthogonal matrices and dependent supports.
//!
//! The expected values were computed apart from this crate, with mpmath.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{Directory, assert_refused, rows, run};

fn get_column(arguments: &str, column_name: &str) -> String {
    let format_cell = |cell: &Value| cell.as_str().map_or_else(|| cell.to_string(), str::to_owned);
    rows(arguments).iter().map(|row| format_cell(&row[column_name])).join(" ")
}

fn get_values(arguments: &str) -> String {
    get_column(&format!("eval {arguments}"), "value")
}

#[test]
fn each_model_has_its_known_mmse_and_information() {
    for (model, mmse, information) in [
        ("--p 0.2 --matrix orthogonal --rate 0.7 --snr-db 20", "0.00594158259309456", "0.727220973639802"),
        ("--p 0.1 --alphabet 1,-1 --rate 0.3 --snr-db 20", "0.0619336373653472", "0.334571892288302"),
        ("--p 1 --alphabet 1,-1 --rate 0.45 --snr-db 18", "1.54374698489671e-7", "0.693147030799418"),
        ("--support-exponent=-3*m+m^2 --rate 0.3 --snr-db 20", "0.00683212684376932", "0.185207741286426"),
        ("--p 0.5 --alphabet 1,2 --matrix orthogonal --rate 0.5 --beta 10", "0.352025222132249", "0.510730801523490"),
    ] {
        assert_eq!(get_values(&format!("mmse {model}")), mmse);
        assert_eq!(get_values(&format!("mutual-information {model}")), information);
    }
}

#[test]
fn fixed_points_are_labelled_and_state_evolution_reaches_the_first() {
    let model = "--p 1 --alphabet 1,-1 --rate 0.45 --snr-db 18 --digits 10";
    let solutions = rows(&format!("eval fixed-points {model}"));
    let get_cells = |name: &str| json!(solutions.iter().map(|row| &row[name]).collect_vec());
    assert_eq!([get_cells("stable"), get_cells("selected")], [json!([true, false, true]), json!([false, false, true])]);
    assert_eq!([&solutions[0]["value"], &solutions[0]["potential"]], ["0.4801769057", "0.8722544934"]);
    let trajectory = rows(&format!("eval state-evolution {model} --iterations 150"));
    assert_eq!((trajectory.len(), &trajectory[149]["value"]), (150, &solutions[0]["value"]));
}

#[test]
fn noiseless_limits_switch_at_the_information_dimension() {
    let errors = get_values("mmse --p 0.1 --rate 0.1,0.1000001 --beta inf --digits 6");
    assert_eq!(errors, format!("{} 0", get_values("mmse --p 0.1 --rate 0.1 --snr-db 200 --digits 6")));
    assert_eq!(get_values("mmse --p 1 --rate 0.25,1 --beta inf --formula replica,amp --digits 2"), "0.75 0.75 0 0");
    assert_eq!(get_values("mmse --p 0.5 --rate 0.25,0.5 --beta inf --formula known-support --digits 2"), "0.25 0");
    assert_eq!(get_values("mutual-information --p 1 --alphabet 1,-1 --rate 0.01 --beta inf --digits 4"), "0.6931");
    assert_eq!(get_values("mutual-information --p 0.1 --rate 0.3 --beta inf"), "inf");
    assert_eq!(get_values("threshold --p 1 --alphabet 3 --beta inf"), "null null");
    assert_eq!(get_values("stieltjes --m 0.2,0.5 --rate 0.25 --beta inf --digits 2"), "0 0.50");
    let trajectory = get_values("state-evolution --p 1 --alphabet 1,-1 --rate 1 --beta inf --iterations 9 --digits 3");
    assert!(trajectory.starts_with("0.450 ") && trajectory.ends_with(" null"), "{trajectory}");
}

#[test]
fn an_error_beyond_the_range_of_intervals_keeps_its_digits() {
    // The scalar error of a sign is √(π/2s) exp(−s/2) (1 + O(1/s)).
    let value = get_values("mmse --p 1 --alphabet 1,-1 --matrix orthogonal --rate 1 --beta 1e10 --digits 5");
    assert_eq!(value, "3.8177e-2171472415");
}

#[test]
fn coexisting_phases_are_weighted_only_where_their_tie_is_proved() {
    let evaluate = |exponent: &str| rows(&format!("eval mmse --support-exponent={exponent} --rate 0.5 --beta 10"));
    let parse = |row: &Value| row["value"].as_str().unwrap().parse::<f64>().unwrap();
    let (tied, uncertain) = (evaluate("-3*m+3*m^2"), evaluate("(1e-900-3)*m+3*m^2"));
    assert!(tied.len() == 1 && tied[0]["phase"].is_null() && tied[0]["note"].is_null());
    assert!(uncertain.len() == 2 && uncertain.iter().all(|row| row["phase"].is_string() && row["note"].is_string()));
    assert!((parse(&tied[0]) - parse(&uncertain[0]).midpoint(parse(&uncertain[1]))).abs() < 1e-14);
}

#[test]
fn a_row_says_what_its_formula_rests_on() {
    for (model, expected) in [
        ("--p 0.1 --formula amp", "theorem"),
        ("--p 0.1 --alphabet 1", "theorem with unchecked hypotheses"),
        ("--p 0.1", "theorem with unchecked hypotheses"),
        ("--support-exponent=-m", "conditional on independent entries"),
        ("--p 0.1 --matrix orthogonal", "replica prediction"),
    ] {
        assert_eq!(get_column(&format!("eval mmse {model} --rate 0.5 --beta 10"), "basis"), expected);
    }
    assert_eq!(
        get_column("eval threshold --p 0.1 --snr-db 20,50 --kind information", "evidence"),
        "certified certified"
    );
}

#[test]
fn impossible_models_are_refused_with_their_option() {
    for (options, cause) in [
        ("--p 0.1 --matrix orthogonal --rate 1.1", "--rate 1.1 exceeds the limit 1 of an orthogonal matrix"),
        ("--p 1.5 --alphabet 1 --rate 1", "--p 1.5"),
        ("--p 0.1 --alphabet 1 --signal-variance 2 --rate 1", "--signal-variance"),
        ("--p 0.1 --support-exponent=m --rate 1", "--support-exponent"),
        ("--support-exponent=ln(m-1/2) --rate 1", "--support-exponent must be defined on all of (0, 1)"),
        ("--support-exponent=1/(3*m-1) --rate 1", "--support-exponent must be defined on all of (0, 1)"),
        ("--support-exponent=abs(m-1/2) --rate 1", "--support-exponent must have two derivatives"),
        ("--support-exponent=-ln(m) --rate 1", "--support-exponent must give h₂ + f its maximum away from m = 0"),
        ("--support-exponent=2m --rate 1", "--support-exponent has a syntax error at column 2"),
    ] {
        assert_refused(&format!("eval mmse --beta 10 {options}"), cause);
        assert_refused(&format!("simulate bernoulli-gaussian --n 10 --trials 1 --beta 10 {options}"), cause);
    }
    assert_refused("eval mmse --p 0.1 --alphabet 1 --rate 1 --beta 10 --formula theorem-1", "--formula");
    assert_refused("eval mmse --p 0.1 --alphabet 1,2,...,257 --rate 1 --beta 10", "--alphabet 257");
    assert_refused("eval state-evolution --p 0.1 --rate 1 --beta 10 --iterations 0", "--iterations 0");
    for (options, cause) in [
        ("--matrix orthogonal --entries uniform", "--entries"),
        ("--iterations 3", "--iterations needs --trajectory"),
        ("--trajectory --estimator exact", "--trajectory"),
        ("--estimator vamp", "--estimator"),
        ("--alphabet 1,2,3 --estimator exact", "--n 20 exceeds the limit 15"),
    ] {
        assert_refused(
            &format!("simulate bernoulli-gaussian --n 20 --p 0.1 --rate 1 --beta 1 --trials 1 {options}"),
            cause,
        );
    }
}

#[test]
fn simulated_trajectories_and_matrices_are_near_their_limits() {
    let trajectory =
        "bernoulli-gaussian --n 200 --rate 0.75 --beta 10 --trials 100 --trajectory --iterations 4 --estimator amp";
    for (arguments, row_count) in [
        (format!("{trajectory} --p 0.3 --matrix orthogonal"), 4),
        (format!("{trajectory} --p 0.5 --alphabet 1,-1 --entries uniform"), 4),
        (format!("{trajectory} --support-exponent=-3*m+3*m^2 --alphabet 2,-2 --entries rademacher"), 4),
        ("random-matrix --n 200 --m 0.2 --rate 0.7 --beta 10 --matrix orthogonal --trials 10".into(), 2),
    ] {
        let rows = rows(&format!("simulate {arguments}"));
        assert_eq!(rows.len(), row_count);
        for row in rows {
            let [value, error, limit] = ["value", "std_error", "limit"].map(|name| row[name].as_f64().unwrap());
            assert!((value - limit).abs() < 4.0 * error + 0.02 * limit && error < 0.2 * limit, "{row}");
        }
    }
}

#[test]
fn enumeration_and_sampling_agree_on_an_alphabet() {
    for model in ["--p 1 --alphabet 1,-1", "--support-exponent=m*ln(m)/2-m --alphabet 1,3 --matrix orthogonal"] {
        let rows = rows(&format!(
            "simulate bernoulli-gaussian {model} --n 8 --rate 0.5 --beta 3 --trials 50 --estimator exact,gibbs"
        ));
        let [exact, sampled] = [0, 1].map(|index| rows[index]["value"].as_f64().unwrap());
        assert!((sampled / exact - 1.0).abs() < 0.03, "{model}: {exact}, {sampled}");
    }
}

#[test]
fn shards_of_a_new_model_merge_to_the_whole_run() {
    let directory = Directory::new();
    let command = "simulate bernoulli-gaussian --support-exponent=-m^2 --matrix orthogonal --n 30 --rate 0.5 --beta 10 \
                   --trajectory --iterations 3 --trials 6";
    let paths = [0, 1].map(|index| {
        let path = directory.path(&format!("{index}.json"));
        assert_eq!(run(&format!("{command} --shard {index}/2 --out {path}")).status, 0);
        path
    });
    assert_eq!(rows(&format!("merge {}", paths.join(" "))), rows(command));
    let other_model = command.replace("-m^2", "-m^3");
    assert_refused(&format!("{other_model} --shard 0/2 --out {}", paths[0]), "--support-exponent");
}

#[test]
fn recover_takes_an_alphabet_with_a_probability() {
    let directory = Directory::new();
    let files =
        [("a.csv", "1,0,0.6\n0,1,0.8\n"), ("y.csv", "-1.2\n-1.6\n")].map(|(name, text)| directory.write(name, text));
    let rows = rows(&format!("recover {} --p 0.3 --alphabet 2,-2 --noise-variance 1e-4", files.join(" ")));
    assert_eq!(rows.iter().map(|row| row["value"].as_f64().unwrap().round()).collect_vec(), [0.0, 0.0, -2.0]);
}
