//! The certified solutions of (20) that several claims share, and the claim that there is no other.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use itertools::Itertools;

use crate::claim::{Argument, Check, Point, Table, Value};
use crate::error::Result;
use crate::huleihel_merhav::curie_weiss::Source;
use crate::huleihel_merhav::replica::Replica;
use crate::huleihel_merhav::setting::{Setting, TABLE_1, read_model};
use crate::huleihel_merhav::single_letter::{SingleLetter, Solution, best};
use crate::numerics::quadrature::enclose_integral;
use crate::numerics::special::{logistic, normal_density, normal_tail};
use crate::numerics::{Interval, Real, derivative, exact, with_precision};

/// Fewer measurements than non-zero entries.
pub(super) const UNDERSAMPLED: Setting = Setting::new(0.2, 0.1, 40.0, 1.0);
pub(super) const HIGH_SNR: Setting = Setting::of_figure(60.0);
/// Both (25) and (C.71) exceed the prior variance.
pub(super) const VERY_SPARSE: Setting = Setting::new(0.001, 0.01, 25.0, 1.0);

const PARAMETER_NAMES: [&str; 4] = ["p", "rate", "beta", "signal_variance"];

/// The rows of Table I, then [`UNDERSAMPLED`], [`HIGH_SNR`] and [`VERY_SPARSE`].
fn list_settings() -> impl Iterator<Item = Setting> {
    TABLE_1.map(|(db, _)| Setting::of_figure(db)).into_iter().chain([UNDERSAMPLED, HIGH_SNR, VERY_SPARSE])
}

/// The point whose parameters are the decimals that those of `setting` are written as.
pub(super) fn convert_to_point(setting: Setting) -> Point {
    let [p, rate, db, variance] =
        [setting.p, setting.rate, setting.db, setting.variance].map(|value| exact(&value.to_string()));
    let arguments = [Argument::Number(p), Argument::Number(rate), Argument::Decibels(db), Argument::Number(variance)];
    PARAMETER_NAMES.into_iter().zip(arguments).collect()
}

/// The cases that the refutations share, starting with `witnesses`.
pub(super) fn format_cases(witnesses: &[Setting]) -> String {
    let format_case = |Setting { p, rate, db, variance }| {
        format!("p = {p}; rate = {rate}; beta = {db} dB; signal_variance = {variance}")
    };
    witnesses.iter().copied().chain(list_settings()).map(format_case).join(" | ")
}

fn read_system(point: &Point) -> Result<SingleLetter<Interval>> {
    SingleLetter::new(&read_model(point)?, &Source::iid(&point.get("p")?)?)
}

pub(super) fn read_replica(point: &Point) -> Result<Replica<Interval>> {
    Replica::new(&read_model(point)?, &point.get("p")?)
}

/// Results by the values of [`PARAMETER_NAMES`], so that all claims share one computation.
type Cache<T> = LazyLock<Mutex<HashMap<[Option<Argument>; 4], Arc<OnceLock<T>>>>>;

fn memoize<T: Clone>(cache: &Cache<T>, point: &Point, compute: impl FnOnce() -> T) -> T {
    let key = PARAMETER_NAMES.map(|name| point.find(name).cloned());
    let entry = cache.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
    entry.get_or_init(compute).clone()
}

/// Every solution of (20) at `point`.
fn find_solutions(point: &Point) -> Result<Vec<Solution<Interval>>> {
    static CACHE: Cache<Result<Vec<Solution<Interval>>>> = LazyLock::new(Mutex::default);
    memoize(&CACHE, point, || with_precision(72, || read_system(point)?.solutions()))
}

/// The replica MMSE at `point`.
pub(super) fn find_mmse(point: &Point) -> Result<Interval> {
    static CACHE: Cache<Result<Interval>> = LazyLock::new(Mutex::default);
    memoize(&CACHE, point, || with_precision(128, || read_replica(point)?.mmse()))
}

/// The solution of (20) that (21) selects at `point`.
pub(super) fn select_solution(point: &Point) -> Result<Solution<Interval>> {
    best(&find_solutions(point)?)
}

pub(super) fn check_all_solutions(check: &mut Check) -> Result<()> {
    let mut table = Table::new("Every solution of (20)", ["case", r"$m^\circ$", r"$\gamma^\circ$", "(21)"]);
    for (setting, count) in list_settings().map(|setting| (setting, 1)).chain([(Setting::new(0.6, 0.1, 15.0, 1.0), 3)])
    {
        let point = convert_to_point(setting);
        let (solutions, selected) = (&find_solutions(&point)?, select_solution(&point)?);
        let system = setting.certified_system()?;
        check
            .at(setting)
            .equal("the number of solutions", solutions.len(), count)
            .control("one", 1)
            .control("three", 3);
        for solution in solutions {
            let Solution { magnetization: m, gamma, exponent, rho, .. } = solution;
            table.row([setting.to_string(), format!("{m:.9}"), format!("{gamma:.9}"), format!("{exponent:.9}")]);
            let printed = -derivative(|m| system.model.dual().l(m), m) * &rho[0] - system.t_slope(m);
            check.at(format!(r"{setting}, $m^\circ = {}$", Value::from(m)));
            check
                .agree(r"the right side of (20a) $= \gamma^\circ$", printed, gamma, 12)
                .control("larger by $10^{-10}$", gamma * (1.0 + 1e-10));
            check
                .agree(r"$\mathbb{E} K = m^\circ$", mean_of_k(&system, solution)?, m, 11)
                .control("larger by $10^{-10}$", m * (1.0 + 1e-10));
            if !m.overlaps(&selected.magnetization) {
                check
                    .below("(21) $<$ its value at the selected solution", exponent, &selected.exponent)
                    .control("at the middle solution", &solutions[1].exponent);
            }
        }
    }
    check.table(table);
    Ok(())
}

/// E K by a second certified route: Gauss–Legendre panels in Q, up to 9 deviations.
fn mean_of_k(system: &SingleLetter<Interval>, solution: &Solution<Interval>) -> Result<Interval> {
    let (l, components) = (system.model.l(&solution.magnetization), system.law.components());
    let integrand = |q: &Interval| logistic(&(q.square() * &l - &solution.gamma)) * system.law.density(q);
    let bound = |x: &Interval, y: &Interval| {
        let real_part = (x.square() - y.square().hull(&Interval::of(0.0))) * &l - &solution.gamma;
        let density = |(weight, variance): &(Interval, Interval)| {
            normal_density(&(x / variance.sqrt())) * (y.square() / variance / 2.0).exp() * weight / variance.sqrt()
        };
        (real_part.abs() >= 0.15 || x.abs() * y * &l * 2.0 <= 3.0)
            .then(|| components.iter().map(density).sum::<Interval>() * 8.0)
    };
    let (reach, tail) = ((components[1].1.sqrt() * 9.0).upper(), normal_tail(&Interval::of(9.0)));
    let half =
        with_precision(64, || enclose_integral(integrand, bound, &Interval::of(0.0), &reach, &Interval::of(1e-15)))?;
    Ok(half.widened(&tail) * 2.0)
}
