//! (25) and (C.71) against the replica curve: Table I, Fig. 2, and the region where (C.71) is accurate.

use itertools::Itertools;

use super::certified::{convert_to_point, find_mmse, read_replica, select_solution};
use crate::claim::{Argument, Check, Point, Table, Term, Value};
use crate::error::Result;
use crate::huleihel_merhav::setting::{Setting, TABLE_1, decimal};
use crate::huleihel_merhav::single_letter::Solution;
use crate::numerics::{Interval, Real, exact};

const FORMULAS: [&str; 2] = ["(25)", "(C.71)"];

/// |ours − replica|/ours, as Table I defines it, for each of the [`FORMULAS`].
fn table_errors<T: Real>(solution: &Solution<T>, mmse: T) -> [T; 2] {
    [&solution.theorem_formula, &solution.appendix_formula].map(|ours| (mmse.clone() / ours - 1.0).abs())
}

fn digits(value: &impl Real, count: usize) -> String {
    format!("{:.count$}", value.to_interval())
}

/// The solution that (21) selects and the replica MMSE, at the p and R of Fig. 2 and the β and σ² of `point`.
fn solve_figure_point(point: &Point) -> Result<(Solution<Interval>, Interval)> {
    let point = point.with_defaults(&convert_to_point(Setting::of_figure(0.0)));
    Ok((select_solution(&point)?, find_mmse(&point)?))
}

pub(super) fn check_table_row(check: &mut Check, point: &Point) -> Result<()> {
    let (db, printed) = TABLE_1[point.get::<usize>("row")? - 1];
    let noise = Point::from_iter([("beta", Argument::Decibels(exact(&db.to_string())))]);
    let (selected, mmse) = solve_figure_point(&point.with_defaults(&noise))?;
    let [theorem_error, appendix_error] = table_errors(&selected, mmse);
    let (step, error) =
        ("the smaller relative error of (25) and (C.71) $=$ Table I", theorem_error.min(&appendix_error));
    // One digit allows 10%, and the table's rounding to three digits at most 0.12%.
    check.at(format!("{db} dB")).agree(step, error, decimal(printed), 1);
    Ok(())
}

pub(super) fn check_whole_table(check: &mut Check) -> Result<()> {
    // σ² only shifts the decibels, so one curve in βσ² serves every σ².
    let shifts = (-14..=6).map(|step| 5.0 * f64::from(step));
    let curve: Vec<(f64, [f64; 2])> = (-14..=14)
        .map(|step| 5.0 * f64::from(step))
        .map(Setting::of_figure)
        .map(|setting| Ok((setting.db, table_errors(&setting.printed()?, setting.mmse()?))))
        .collect::<Result<_>>()?;
    let errors_at = |db: f64| curve.iter().find(|point| point.0 == db).map_or([f64::NAN; 2], |point| point.1);

    let mut ours = Table::new("Table I, recomputed", ["dB", "printed", "error of (25)", "error of (C.71)"]);
    for (db, printed) in TABLE_1 {
        let (selected, mmse) = solve_figure_point(&convert_to_point(Setting::of_figure(db)))?;
        let errors = table_errors(&selected, mmse);
        ours.row([db.to_string(), digits(&printed, 3), digits(&errors[0], 3), digits(&errors[1], 3)]);
    }
    check.table(ours);

    for (formula, name) in FORMULAS.iter().enumerate() {
        let fits = |shift: f64| {
            let near = |(db, printed): &&(f64, f64)| (0.5..=2.0).contains(&(errors_at(db + shift)[formula] / printed));
            TABLE_1.iter().filter(near).count() as f64
        };
        let most = shifts.clone().map(fits).fold(0.0, f64::max);
        check.at(r"the best of 21 values of $\sigma^2$").equal(
            &format!("the rows that {name} meets within a factor of 2 $=$ all"),
            most,
            8,
        );
    }
    Ok(())
}

pub(super) fn check_figure_point(check: &mut Check, point: &Point) -> Result<()> {
    let (selected, mmse) = solve_figure_point(point)?;
    check.agree(
        "the replica MMSE $=$ the nearer of (25) and (C.71)",
        &mmse,
        select_nearer_formula(&selected, &mmse),
        1,
    );
    Ok(())
}

/// That one of (25) and (C.71) which is nearer to `mmse`.
pub(super) fn select_nearer_formula<'a>(solution: &'a Solution<Interval>, mmse: &Interval) -> &'a Interval {
    let Solution { theorem_formula: theorem, appendix_formula: appendix, .. } = solution;
    if (mmse - theorem).abs() < (mmse - appendix).abs() { theorem } else { appendix }
}

pub(super) fn tabulate_curves(check: &mut Check) -> Result<()> {
    let columns = ["dB", r"$m^\circ$", r"$\gamma^\circ$", "(25)", "(C.71)", "replica", "known support"];
    let mut curves = Table::new("The curves of Fig. 2, recomputed", columns);
    for (db, _) in TABLE_1 {
        let point = convert_to_point(Setting::of_figure(db));
        let (Solution { magnetization, gamma, theorem_formula, appendix_formula, .. }, mmse) =
            solve_figure_point(&point)?;
        let known_support = read_replica(&point)?.known_support();
        curves.row(
            [decimal(db), magnetization, gamma, theorem_formula, appendix_formula, mmse, known_support]
                .map(Value::from),
        );
    }
    check.table(curves);
    Ok(())
}

/// (C.71)/MMSE − 1 at the given Rβσ².
fn appendix_error(p: f64, rate: f64, load: f64) -> Result<f64> {
    let setting = Setting::new(p, rate, 10.0 * (load / rate).log10(), 1.0);
    Ok(setting.printed()?.appendix_formula / setting.mmse()? - 1.0)
}

pub(super) fn check_error_bound(check: &mut Check, point: &Point) -> Result<()> {
    let [p, rate, load]: [f64; 3] = point.get_all(["p", "rate", "load"])?;
    let loads = [load, 1.0, 2.0, 5.0, 100.0];
    let errors: Vec<f64> = loads.iter().map(|&load| appendix_error(p, rate, load)).try_collect()?;
    check
        .above("1% $>$ the error of (C.71)", 0.01, errors[0].abs())
        .control(r"at $R\beta\sigma^2 = 1$", errors[1].abs());

    let columns =
        ["$p$".to_string(), "$R$".into()].into_iter().chain(loads.map(|load| format!(r"$R\beta\sigma^2 = {load}$")));
    let mut table = Table::new("The relative error of (C.71), with ✓ where it is within 1%", columns);
    let format_cell = |error: &f64| format!("{}{}", digits(error, 2), if error.abs() < 0.01 { " ✓" } else { "" });
    table.row([p.to_string(), rate.to_string()].into_iter().chain(errors.iter().map(format_cell)));
    check.table(table);
    Ok(())
}

pub(super) fn check_error_order(check: &mut Check, point: &Point) -> Result<()> {
    let [p, rate] = point.get_all(["p", "rate"])?;
    let term =
        |load: f64| Ok(Term::new(format!(r"$R\beta\sigma^2 = {load}$"), appendix_error(p, rate, load)?, load.powi(4)));
    let terms = [0.04, 0.02, 0.01].into_iter().map(term).collect::<Result<_>>()?;
    check.tends_to(r"the relative error of (C.71) $\to 0$", terms, 0).control("$10^{-7}$", 1e-7);
    Ok(())
}
