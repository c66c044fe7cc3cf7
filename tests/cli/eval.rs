//! `eval`. The expected values were computed apart from this crate, with mpmath.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use sparse_limits::numerics::parse_number;

use crate::{assert_refused, command, rows, run};

fn values(arguments: &str) -> Vec<String> {
    rows(&format!("eval {arguments}")).iter().map(|row| row["value"].as_str().unwrap_or("none").to_owned()).collect()
}

#[test]
fn each_quantity_has_its_known_value() {
    let known = [
        ("reliability --alphabet 1,2 --sigma2 0.02 --w 1 --w-prime 1 --digits 4", "17.75"),
        ("reliability --alphabet 0.1 --sigma2 0.005", "0"),
        ("hall-constant --k 10 --w 5 --w-prime 8 --digits 3", "5.60"),
        ("kl-bound --side lower --n 2^2000 --k 2^100 --sigma2 0.6 --digits 12", "2.97912665424e24"),
        ("gamma-limit --source lemma-2 --sigma2 0.6 --digits 4", "0.06736"),
        ("gamma-limit --alphabet 0.1 --sigma2 0.005", "0"),
        ("square-error --n 2^16 --k 16 --snr-db 6 --digits 12", "0.110750688923 0.0859360808023"),
        ("square-error --estimator ml --n 2 --k 1 --snr-db 100 --digits 12", "9.37754896784e-752574995"),
        ("stieltjes --m 0 --rate 0.3 --beta 10 --digits 3", "0.250"),
        ("shannon --m 0 --rate 0.3 --beta 10 --digits 6", "1.38629"),
        ("mmse --p 0.1 --rate 0.3 --snr-db 10,80", "0.0721531866127224 5.04422305312776e-9"),
        (
            "mmse --p 0.1 --rate 0.3 --beta 10 --formula theorem-1,theorem-1-appendix --digits 12",
            "0.183141356346 0.0625455876783",
        ),
        ("mmse --p 0.1 --rate 0.18 --snr-db 50 --formula replica,amp --digits 12", "1.82738503482e-5 0.0454531565093"),
        ("threshold --kind amp --p 0.1,0.4 --beta inf --digits 10", "0.2075590787 0.5892460011"),
        ("threshold --kind information --p 0.1 --snr-db -5", "none"),
    ];
    for (arguments, expected) in known {
        assert_eq!(values(arguments).join(" "), expected, "{arguments}");
    }
}

#[test]
fn the_example_of_each_quantity_runs_and_keeps_its_digits() {
    let help = run("eval --help").stdout;
    let names =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    let names: Vec<&str> = names.collect();
    assert_eq!(names.len(), 13);
    for name in names {
        let help = run(&format!("eval {name} --help")).stdout;
        let (_, example) = help.split_once("Example: sparse-limits eval ").unwrap();
        for (short, long) in values(example).iter().zip(values(&format!("{example} --digits 40"))) {
            let (short, long) = (parse_number(short).unwrap(), parse_number(&long).unwrap());
            assert!((short - &long).abs() <= long * parse_number("1e-14").unwrap(), "{example}");
        }
    }
}

#[test]
fn lists_give_one_row_for_each_combination() {
    let rows = rows("eval stieltjes --m 0,1/3 --rate 0.3 --snr-db -10,-5,...,10");
    let column = |name: &str| rows.iter().map(|row| row[name].to_string()).collect::<Vec<_>>().join(" ");
    assert_eq!(column("snr_db"), "-10 -5 0 5 10 -10 -5 0 5 10");
    assert!(column("m").starts_with("0 0 0 0 0 \"1/3\""));
}

#[test]
fn a_refuted_formula_says_so() {
    let rows = rows("eval gamma-limit --sigma2 0.6 --source sharp,lemma-2");
    assert!(rows[0]["note"].is_null() && rows[1]["note"].as_str().unwrap().starts_with("refuted"));
}

#[test]
fn every_formula_for_the_mmse_is_certified() {
    let formulas = "replica,amp,known-support,theorem-1,theorem-1-appendix";
    let rows = rows(&format!("eval mmse --p 0.1 --rate 0.3 --snr-db -20,10 --formula {formulas}"));
    assert!(rows.len() == 10 && rows.iter().all(|row| row["evidence"] == "certified"));
}

#[test]
fn bad_input_names_its_option() {
    let refusals = [
        ("reliability --sigma2 -1", "--sigma2 -1 must be positive"),
        ("reliability --sigma2 1 --alphabet 1,0", "must not contain 0"),
        ("reliability --sigma2 1 --w 1.5", "--w must be a whole number"),
        ("reliability --sigma2 1 --snr-db 3", "cannot be used with"),
        ("reliability --sigma2 1 --digits 1001", "--digits"),
        ("kl-bound --n 16 --k 16 --sigma2 1", "--k 16 exceeds the limit 15"),
        ("kl-bound --n 2^99999999 --k 16 --sigma2 1", "too long"),
        ("mmse --p 2 --rate 0.3 --beta 1", "--p"),
        ("mmse --p 0.1 --rate 0.3 --beta inf --formula theorem-1", "--beta"),
        ("mmse --p 0.1 --rate 0.3 --beta 1,2,4,...,64", "equally spaced"),
        ("mmse --p 0.1 --rate 0.3 --beta 1,3,...,8", "do not lead"),
        ("mmse --p 0.1 --rate 0.3 --beta 1,2,...,1e12", "at most"),
        ("mmse --p 0.1 --rate 1/0 --beta 1", "--rate 1/0"),
        ("mmse --p 0.1 --rate 0.3 --beta 1 --formula best", "replica, amp"),
        ("mmse --p 0.1 --rate 0.3 --beta 1 --plot curve.png", ".svg"),
    ];
    for (arguments, cause) in refusals {
        assert_refused(&format!("eval {arguments}"), cause);
    }
}

#[test]
fn too_many_combinations_are_refused_before_a_list_is_expanded() {
    assert_refused("eval stieltjes --m 0.1 --rate 1e900000,2e900000,...,1e900006 --beta 1,2", "2000000 combinations");
}

#[test]
fn rows_are_printed_before_the_sweep_ends() {
    // Only points near the end are invalid, and a reader that leaves stops the sweep before them.
    for format in ["csv", "json"] {
        let sweep = format!("eval stieltjes --m 0,2e-6,...,1.5 --rate 1 --beta 1 --format {format}");
        let mut child = command(&sweep).stdout(Stdio::piped()).spawn().unwrap();
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(100).count(), 100);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn batches_form_one_table() {
    let sweep = "eval stieltjes --m 0 --rate 1,2,...,2500 --beta 1";
    assert!(rows(sweep).iter().map(|row| row["rate"].as_u64().unwrap()).eq(1..=2500));
    assert_eq!(run(&format!("{sweep} --format csv")).stdout.lines().count(), 2501);
}
