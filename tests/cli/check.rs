//! `check` and `export`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::{Run, assert_refused, command};

const NOTES: &str = "# Notes\n\n```claim log-bound\nfor x in (-1, inf)\nln(1 + x) <= x\n```\nText.\n\n\
                     ```claim strict refuted\nfor x in (-1, 2); ln(1 + x) < x\n```\n";

fn run_with(options: &str, last_argument: impl AsRef<std::ffi::OsStr>) -> Run {
    let output = command(options).arg(last_argument).output().unwrap();
    let decode = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: decode(output.stdout), stderr: decode(output.stderr) }
}

fn check_statement(statement: &str) -> (i32, Value) {
    let run = run_with("check --timeout 600 --format json -e", statement);
    (run.status, serde_json::from_str::<Value>(&run.stdout).unwrap()[0].clone())
}

/// Runs `check` on a file with `content`, and returns the file's bytes afterwards too.
fn check_file(options: &str, content: impl AsRef<[u8]>) -> (Run, Vec<u8>) {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("notes.md");
    fs::write(&path, content).unwrap();
    (run_with(&format!("check --timeout 600 {options}"), &path), fs::read(&path).unwrap())
}

fn write_results(content: &str) -> String {
    let (run, bytes) = check_file("--write", content);
    assert_eq!(run.status, 0, "{}", run.stderr);
    String::from_utf8(bytes).unwrap()
}

#[test]
fn row_has_the_verdict_and_its_evidence() {
    let (status, row) = check_statement("for x in [0, inf); Q(x) <= exp(-x^2/2)/2");
    assert_eq!((status, &row["verdict"], &row["evidence"]), (0, &json!("holds"), &json!("certified")));
    assert!(row["witness"].is_null() && row["reason"].is_null() && row["seconds"].is_f64());

    let (status, row) = check_statement("for x in (1, 2); -(2*x - 3)^2 < 0");
    assert_eq!((status, &row["verdict"], &row["witness"]), (1, &json!("refuted"), &json!({ "x": "3/2" })));
    assert_eq!([&row["evidence"], &row["left"], &row["right"]], ["exact", "0", "0"]);

    let (status, row) = check_statement("for x in [0, 1]; x/x = 1");
    assert_eq!(
        (status, &row["verdict"], &row["reason"]),
        (1, &json!("undecided"), &json!("x/x is undefined at x = 0"))
    );
}

#[test]
fn library_formula_is_a_function_on_its_own_domain() {
    let root = "for m, R, s in (0, inf); let b = stieltjes(m, R, s); s*m*b^2 + (1 + s*(R - m))*b = 1";
    assert_eq!(check_statement(root).1["verdict"], "holds");
    assert_eq!(check_statement("for s in (0, inf); optimal_threshold(s) < amp_threshold(s)").1["verdict"], "holds");
    assert_eq!(check_statement("amp_threshold(-1) = 0").1["reason"], "amp_threshold(-1) is undefined");
}

#[test]
fn status_compares_each_fence_with_its_recorded_verdict() {
    let (run, bytes) = check_file("", NOTES);
    assert_eq!((run.status, &bytes[..]), (0, NOTES.as_bytes()));
    assert!(run.stdout.contains("notes.md:3: log-bound: holds") && run.stdout.contains("notes.md:9: strict: refuted"));
    let (run, _) = check_file("", NOTES.replace(" refuted", ""));
    assert!(run.status == 1 && run.stdout.contains("at x = 0: left = 0, right = 0"), "{}", run.stdout);
}

#[test]
fn syntax_error_points_into_the_file_and_nothing_runs() {
    let content = format!("{NOTES}\n> ```claim\n> for x in (0, 1)\n> 2x > 0\n> ```\n");
    let (run, bytes) = check_file("--write", &content);
    assert!(run.status == 2 && run.stdout.is_empty() && bytes == content.as_bytes());
    assert!(
        run.stderr.ends_with("notes.md:15:4: a product needs `*`: write `2*x`\n    > 2x > 0\n       ^\n"),
        "{}",
        run.stderr
    );
}

#[test]
fn bad_input_is_refused() {
    assert_refused("check -e 1<2 --timeout 0", "--timeout 0 must be positive");
    assert_refused("check missing.md", "cannot read missing.md");
    assert_refused("export -e 1< --to latex", "column 3");
    for (content, cause) in [
        (&b"```rust\n1 < 2\n```\n"[..], "no statement in"),
        (b"```claim\n1 < 2\n", "notes.md:1: the claim fence is not closed"),
        (b"```claim a b\n1 < 2\n```\n", "an id of one word"),
        (b"caf\xe9\n```claim\n1 < 2\n```\n", "is not valid UTF-8"),
        (b"```claim\n1 < 2\n```\n<!-- check: generated -->\nMy text.\n", "notes.md:4: this generated block was edited"),
    ] {
        let (run, bytes) = check_file("--write", content);
        assert!(run.status == 2 && run.stderr.contains(cause) && bytes == content, "{cause}: {}", run.stderr);
    }
}

#[test]
fn write_adds_a_result_under_each_fence_and_replaces_it_later() {
    let result = "\n<!-- check: generated -->\n```math\n1 < 2\n```\n**holds** (exact)\n<!-- check: end -->";
    for (before, after, prefix) in [
        ("```claim\n1 < 2\n```", "", ""),
        ("\u{feff}~~~~ claim\n1 < 2\n~~~~  ", "\nText  \n\n\n", ""),
        ("1. ```claim\n   1 < 2\n   ```", "\n2. Next\n", "   "),
        ("> - Item\n>   ```claim\n>   1 < 2\n>   ```", "\n\n````markdown\n```claim\n2 < 1\n```\n````\n", ">   "),
    ] {
        for line_ending in ["\n", "\r\n", "\r"] {
            let original = format!("{before}{after}").replace('\n', line_ending);
            let expected =
                format!("{before}{}{after}", result.replace('\n', &format!("\n{prefix}"))).replace('\n', line_ending);
            assert_eq!(write_results(&original), expected);
            assert_eq!(write_results(&expected), expected);
            assert_eq!(write_results(&expected.replace("holds", "stale")), expected);
        }
    }
}

#[test]
fn write_keeps_utf_16() {
    let encode = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(check_file("--write", encode(NOTES)).1, encode(&write_results(NOTES)));
}

#[test]
fn csv_cell_never_starts_like_a_spreadsheet_formula() {
    let (run, _) = check_file("--format csv", "```claim =1+1\n-1 < 0\n```\n");
    assert!(run.stdout.contains("\n'=1+1,'-1 < 0,holds,"), "{}", run.stdout);
}

#[test]
fn export_prints_latex_that_parses() {
    let table = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/statements.tsv")).unwrap();
    let unusual_names = "for x', σ₁, a_b_c, é_, x_1' in (0, 1); diff(x', x'^2) < factorial(σ₁)^a_b_c*é_*x_1'^2";
    for statement in table.lines().skip(1).filter_map(|row| row.rsplit('\t').next()).chain([unusual_names]) {
        let (run, storage) = (run_with("export --to latex -e", statement), pulldown_latex::Storage::new());
        assert!(
            run.status == 0 && pulldown_latex::Parser::new(&run.stdout, &storage).all(|event| event.is_ok()),
            "{}",
            run.stdout
        );
    }
    assert_eq!(run_with("export --to latex -e", "-pi/2 <= 1").stdout, "\\frac{-\\pi}{2} \\le 1\n");
}
