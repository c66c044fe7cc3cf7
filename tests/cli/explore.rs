//! `explore`.

use serde_json::json;
use sparse_limits::numerics::parse_number;

use crate::{Directory, assert_refused, rows, run};

const DIVERGENCE: &str = "explore takeuchi/elementary/binary-divergence";

#[test]
fn each_combination_gets_a_row_with_both_sides() {
    let rows = rows("explore takeuchi/proposition-5 --k 0,2 --x 0,-1/3");
    let verdicts: Vec<_> = rows.iter().map(|row| row["verdict"].as_str().unwrap()).collect();
    assert_eq!(verdicts[2..], ["holds", "refuted"]);
    // Σ C(2, j) j x^j = 2x + 2x² = −4/9, and 2x(1 + x)² = −8/27.
    let expected =
        json!({"k": 2, "x": "-1/3", "left": "-0.444444444444444", "right": "-0.296296296296296", "evidence": "exact"});
    assert!(expected.as_object().unwrap().iter().all(|(name, value)| rows[3][name] == *value), "{}", rows[3]);
}

#[test]
fn a_point_outside_the_hypotheses_is_inapplicable() {
    let row = &rows(&format!("{DIVERGENCE} --p 0.2 --q 0.3"))[0];
    assert_eq!(row["verdict"], "inapplicable");
    assert!(row["left"].is_null() && row["reason"].as_str().unwrap().contains("for q in (0, p]"));
}

#[test]
fn the_command_that_show_prints_reproduces_the_witness() {
    for id in ["takeuchi/proposition-5", "takeuchi/lemma-1", "takeuchi/lemma-2"] {
        let shown = &rows(&format!("show {id}"))[0];
        let command = shown["explore"].as_str().unwrap();
        assert!(run(&format!("show {id}")).stdout.contains(&format!("\nExplore    {command}\n")));
        let explored = rows(command.strip_prefix("sparse-limits ").unwrap());
        assert_eq!((&explored[0]["verdict"], &explored[0]["step"]), (&json!("refuted"), &shown["witness_step"]));
        assert_eq!(explored, rows(&format!("explore {id}")));
    }
}

#[test]
fn a_witness_in_json_has_exact_parameters_and_endpoints() {
    let shown = &rows("show takeuchi/lemma-4")[0];
    let (witness, parameters) = (&shown["witness"], shown["parameters"].as_array().unwrap());
    assert!(
        !parameters.is_empty()
            && parameters.iter().all(|name| !witness["parameters"][name.as_str().unwrap()].is_null())
    );
    let [lower, upper] = ["lower", "upper"].map(|end| parse_number(witness["left"][end].as_str().unwrap()).unwrap());
    assert!(lower < upper && (upper - &lower) * 1_000_000u32 < lower.abs());
    assert!(shown["steps"].as_array().unwrap().iter().any(|step| step["cases"].as_array().unwrap().contains(witness)));
}

#[test]
fn decibels_stand_for_beta_and_are_its_default() {
    let command = "explore huleihel-merhav/footnote-14";
    assert_eq!(rows(command)[0]["snr_db"], 10);
    assert_eq!(rows(&format!("{command} --snr-db 20"))[0]["right"], rows(&format!("{command} --beta 100"))[0]["right"]);
}

#[test]
fn bad_options_are_refused_before_any_row() {
    assert_refused("explore takeuchi/lemma-10 --k 3,1000", "--k 1000 exceeds the limit 14");
    assert_refused("explore takeuchi/lemma-8 --k 10 --m 3", "(M + 1)^k 1048576 exceeds the limit 100000");
    assert_refused("explore takeuchi/lemma-10 --w-prime 1.5", "--w-prime must be an integer");
    assert_refused("explore takeuchi/lemma-10 --k inf", "--k: a value must be finite");
    assert_refused("explore takeuchi/lemma-10 --sigma2 1", "unexpected argument '--sigma2'");
    assert_refused("explore takeuchi/lemma-8 --weights odd", "must be one of ties");
    assert_refused("explore takeuchi/lemma-01", "takeuchi/lemma-1\n");
    assert_refused("explore takeuchi/eq-62", "has a note and no claim");
    assert_refused("explore", "<ID>");
}

#[test]
fn help_lists_the_options_hypotheses_and_limits_of_a_claim() {
    let help = run("explore takeuchi/lemma-10 --help").stdout;
    assert!(
        ["--w-prime <LIST>", "for integer w in [0, k - 1]", "k <= 14"].iter().all(|text| help.contains(text)),
        "{help}"
    );
}

#[test]
fn by_step_gives_each_failing_step_a_legend_entry() {
    let directory = Directory::new();
    let (command, path) = ("explore huleihel-merhav/corollary-1 --signal-variance 0.5,1,2", directory.path("map.svg"));
    let rows = rows(&format!("{command} --plot {path} --by-step"));
    assert_ne!(rows[0]["step"], rows[2]["step"]);
    let image = std::fs::read_to_string(&path).unwrap();
    assert!(image.matches("fails: ").count() == 2 && image.contains("holds") && !image.contains("refuted"));
    assert_refused(&format!("{command} --by-step"), "--plot");
}

#[test]
fn a_plot_has_a_legend_entry_for_each_verdict_that_occurs() {
    let directory = Directory::new();
    let path = directory.path("map.svg");
    assert_eq!(rows(&format!("{DIVERGENCE} --p 0.1,0.2,...,0.9 --q 0.1,0.2,0.5 --plot {path}")).len(), 27);
    let image = std::fs::read_to_string(&path).unwrap();
    assert!(image.contains("holds") && image.contains("inapplicable") && !image.contains("refuted"));
    assert_refused(&format!("{DIVERGENCE} --plot {path}"), "--plot needs lists for 1 or 2 options, and has 0");
}
