//! The table of a claim's steps, each with its most informative cases and a link to its check.

use itertools::Itertools;

use super::labels::format_table;
use crate::claim::{Claim, Comparison, Gap, Report, Step, Text, Verdict, format_count};

/// The table, and the definitions of its links. Only those have line numbers, so that an edit of the source changes no row.
pub fn format_steps(claim: &Claim, report: &Report) -> String {
    let format_reference = |step_index: usize| format!("[{} {}]", claim.id, step_index + 1);
    let mut rows = Vec::new();
    for (step_index, step) in report.steps.iter().enumerate() {
        let mut heading =
            format!("{} ([{}]{})", typeset_name(step), summarize_cases(step), format_reference(step_index));
        for comparison in select_cases(step) {
            let [case, values] = format_comparison(comparison);
            rows.push([std::mem::take(&mut heading), case, values]);
        }
    }
    let definitions = report.steps.iter().enumerate().map(|(step_index, Step { location, .. })| {
        format!("{}: ../../{}#L{}\n", format_reference(step_index), location.file().replace('\\', "/"), location.line())
    });
    let table = format_table(["step, with a link to its check", "decisive case", "sides"], rows);
    format!("{table}\n{}", definitions.collect::<String>())
}

/// A step without a title is named by its formula.
fn typeset_name(step: &Step) -> String {
    match &step.statement {
        Some(statement) if step.is_assertion => Text::from_assertion(statement).markdown,
        _ => Text::new(&step.name).markdown,
    }
}

fn summarize_cases(step: &Step) -> String {
    let cases = format_count(step.comparisons.len(), "case");
    match step.comparisons.iter().filter(|comparison| comparison.verdict == Verdict::Refuted).count() {
        0 if step.is_proved() => "proved".into(),
        0 => cases,
        failure_count => format!("fails in {failure_count} of {cases}"),
    }
}

/// The first counterexample with the strongest evidence, and the case that comes nearest to failing.
fn select_cases(step: &Step) -> impl Iterator<Item = &Comparison> {
    let (holding, failing): (Vec<_>, Vec<_>) =
        step.comparisons.iter().partition(|comparison| comparison.verdict == Verdict::Holds);
    let measure_slack = |comparison: &Comparison| {
        let is_inequality = comparison.relation.starts_with(['<', '≤', '≥', '>']);
        match Gap::measure(comparison).size {
            _ if comparison.whole_box.is_some() => f64::NEG_INFINITY,
            // Sides that are equal by construction, as at 0 ≤ 0, say least about an inequality.
            0.0 if is_inequality => f64::INFINITY,
            gap if is_inequality => gap,
            gap => -gap,
        }
    };
    let tightest = holding.into_iter().map(|comparison| (measure_slack(comparison), comparison));
    let tightest = tightest.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, comparison)| comparison);
    failing.into_iter().min_by_key(|comparison| comparison.evidence).into_iter().chain(tightest)
}

/// The case, and the sides with their gap if they print alike.
fn format_comparison(comparison: &Comparison) -> [String; 2] {
    let case = comparison.typeset_case().markdown;
    if let Some(proof) = &comparison.whole_box {
        let has_own_ranges = !proof.ranges.is_empty() && (comparison.point.is_some() || proof.cells.is_some());
        return [case, if has_own_ranges { Text::new(&proof.ranges).markdown } else { String::new() }];
    }
    let [left, right] = comparison.typeset_sides();
    let (sign, margin) = comparison.relation.split_once(' ').unwrap_or((&comparison.relation, ""));
    let gap = Gap::measure(comparison);
    let remarks = [
        (!margin.is_empty()).then(|| format!(" {margin}")),
        (left == right && gap.size > 0.0).then(|| format!(", relative gap {}", gap.typeset().markdown)),
        (comparison.verdict == Verdict::Refuted).then(|| " is **false**".into()),
    ];
    let sign = Text::from_literal(sign).markdown;
    [case, format!("{} {sign} {}{}", left.markdown, right.markdown, remarks.into_iter().flatten().join(""))]
}

#[cfg(test)]
mod tests {
    use super::format_steps;
    use crate::claim::{Claim, Options};
    use crate::numerics::Rational;

    #[test]
    fn step_shows_its_witness_and_its_tightest_case() {
        let claim = Claim::new("mine/ratio", "A ratio").check(|check| {
            for numerator in [1, 99_999_999, 2, 300_000_000, 400_000_000] {
                check.at(numerator).below("ratio", Rational::from((numerator, 100_000_001)), 1);
            }
            Ok(())
        });
        let check_line = line!() - 4;
        let table = format_steps(&claim, &claim.run(Options::default()));
        let lines: Vec<_> = table.lines().skip(2).collect();
        assert_eq!(
            lines,
            [
                r"| ratio ([fails in 2 of 5 cases][mine/ratio 1]) | 300000000 | $`3`$ \< $`1`$ is **false** |",
                r"|  | 99999999 | $`1`$ \< $`1`$, relative gap $`{2 \times 10^{-8}}`$ |",
                "",
                &format!("[mine/ratio 1]: ../../src/report/steps.rs#L{check_line}"),
            ]
        );
    }
}
