//! `verify` and `show`.

use crate::{assert_refused, rows, run};

#[test]
fn a_row_has_the_documented_fields() {
    let row = &rows("verify takeuchi/reliability")[0];
    assert_eq!(row["id"], "takeuchi/reliability");
    assert_eq!(row["paper"], "takeuchi");
    assert_eq!(row["covers"], serde_json::json!(["eq-17", "eq-18", "eq-19", "eq-20"]));
    assert_eq!((&row["verdict"], &row["evidence"]), (&"holds".into(), &"certified".into()));
    assert_eq!(row["proof"], "proofs/takeuchi/reliability.md");
    assert_eq!(row["whole_boxes"], 8);
    assert!(row["title"].is_string() && row["repairs"].is_null());
}

#[test]
fn only_a_refuted_claim_has_a_severity_and_a_witness_kind() {
    let rows = rows("verify takeuchi/proposition-5");
    assert_eq!((&rows[0]["severity"], &rows[0]["witness_kind"]), (&"slight".into(), &"point".into()));
    assert!(rows[1]["severity"].is_null() && rows[1]["witness_kind"].is_null());
    let text = run("show takeuchi/proposition-5").stdout;
    assert!(text.contains("\nSeverity   slight\n") && text.contains("\nTrue when  "), "{text}");
}

#[test]
fn a_title_shows_its_formula_as_plain_text() {
    let title = rows("verify takeuchi/lemma-4/repaired")[0]["title"].to_string();
    assert!(title.contains("C₀") && !title.contains('$'), "{title}");
    assert!(!run("verify takeuchi/lemma-4/repaired").stdout.contains('$'));
}

#[test]
fn piped_output_has_no_colours() {
    for (format, start) in [("table", "id  "), ("csv", "id,title,paper,covers,")] {
        let output = run(&format!("verify takeuchi/reliability --format {format}")).stdout;
        assert!(output.starts_with(start) && !output.contains('\x1b'), "{output}");
    }
}

#[test]
fn a_label_leads_to_its_claim_or_note() {
    assert_eq!(rows("show takeuchi/eq-19")[0]["id"], "takeuchi/reliability");
    assert_eq!(rows("show takeuchi/eq-62")[0]["kind"], "definition");
}

#[test]
fn an_unknown_id_gets_the_nearest_ones() {
    assert_refused("show takeuchi/relaibility", "\n  takeuchi/reliability\n");
    assert_refused("show (108)", "are\n  takeuchi/eq-108\n");
    assert_refused("verify reliability", "\n  takeuchi/reliability\n");
}

#[test]
fn further_seeds_repeat_only_the_random_claims() {
    let messages = run("verify takeuchi/typical-noise/truncation takeuchi/lemma-4 --seed 5 --seeds 3").stderr;
    assert!(messages.ends_with("Seed 7: repeating 1 of 3 claims.\n"), "{messages}");
}
