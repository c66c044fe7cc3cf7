//! (18)–(24) transcribed literally, as a second route to the library's forms.

use crate::claim::{Check, Point, Table, Value};
use crate::error::Result;
use crate::huleihel_merhav::curie_weiss::read_source;
use crate::huleihel_merhav::setting::read_model;
use crate::huleihel_merhav::single_letter::{SingleLetter, Solution};
use crate::numerics::quadrature::{Peak, integrate, integrate_adaptively};
use crate::numerics::roots::{minimize, solve_by_brent};

/// E f(Q, (L(m)Q² − γ)/2), by tanh-sinh quadrature of the density (18).
fn mean(system: &SingleLetter<f64>, m: f64, gamma: f64, f: impl Fn(f64, f64) -> f64) -> f64 {
    let (l, deviation) = (system.model.l(&m), system.law.components()[1].1.sqrt());
    let edge = (gamma.max(1.0) / l).sqrt();
    let integrand = |&q: &f64| 2.0 * system.law.density(&q) * f(q, (l * q * q - gamma) / 2.0);
    integrate(integrand, &0.0, &(10.0 * deviation), &[Peak::new(edge, 0.5 / (l * edge))]).unwrap_or(f64::NAN)
}

/// (21), with ln 2 cosh x as |x| + ln(1 + e^(−2|x|)).
fn exponent(system: &SingleLetter<f64>, m: f64, gamma: f64) -> f64 {
    let l = system.model.l(&m);
    let term = |q: f64, x: f64| l * q * q / 2.0 + x.abs() + (-2.0 * x.abs()).exp().ln_1p();
    system.t(&m) + (m - 0.5) * gamma + mean(system, m, gamma, term)
}

/// The γ near `estimate` at which E K = `m`, by the `quadrature` and `roots` crates.
fn solve_for_gamma(system: &SingleLetter<f64>, m: f64, estimate: f64) -> Result<f64> {
    let (l, reach) = (system.model.l(&m), 10.0 * system.law.components()[1].1.sqrt());
    // The unknown is γ − `estimate` + 30, since the solver tests for a change of sign within 10⁻¹² of its root, relatively.
    let get_gamma = |unknown: f64| estimate + unknown - 30.0;
    let integrate_k = |unknown: f64| {
        let integrand = |q: f64| system.law.density(&q) * (1.0 + ((l * q * q - get_gamma(unknown)) / 2.0).tanh());
        integrate_adaptively(integrand, 0.0, reach, &[]).unwrap_or(f64::NAN)
    };
    solve_by_brent(integrate_k, m, 29.0, 31.3).map(get_gamma)
}

/// A central difference of fourth order, good to about ten digits.
fn slope(f: impl Fn(f64) -> f64, x: f64, step: f64) -> f64 {
    (8.0 * (f(x + step) - f(x - step)) - f(x + 2.0 * step) + f(x - 2.0 * step)) / (12.0 * step)
}

pub(super) fn check_critical_points(check: &mut Check, point: &Point) -> Result<()> {
    let mut table =
        Table::new("All solutions of (20)", ["case", r"$m^\circ$", r"$\gamma^\circ$", "(21)", "(25)", "(C.71)"]);

    let system = SingleLetter::new(&read_model::<f64>(point)?, &read_source(point)?)?;
    let solutions = system.solutions()?;
    for solution in &solutions {
        let Solution { magnetization: m, gamma, .. } = *solution;
        let row = [m, gamma, solution.exponent, solution.theorem_formula, solution.appendix_formula];
        table.row([point.to_string()].into_iter().chain(row.map(|value| Value::from(value).to_string())));
        compare_solution(check.at(format!(r"$m^\circ = {}$", Value::from(m))), &system, solution)?;
    }
    let profile = |m: f64| minimize(|&gamma| exponent(&system, m, gamma), &-20.0, &500.0).1;
    let cells = check.effort(6, 200);
    let others = (0..cells).map(|cell| profile((f64::from(cell) + 0.5) / f64::from(cells))).fold(f64::MIN, f64::max);
    let best = system.selected()?;
    let least = solutions.iter().map(|solution| solution.exponent).fold(f64::MAX, f64::min);
    check
        .at("")
        .equal(
            r"the maximum over $m$ of the minimum over $\gamma$ of (21) $=$ (21) at the selected solution",
            others.max(profile(best.magnetization)),
            best.exponent,
        )
        .control("at the solution with the least (21)", least);
    check.table(table);
    Ok(())
}

fn compare_solution(check: &mut Check, system: &SingleLetter<f64>, solution: &Solution<f64>) -> Result<()> {
    let Solution { magnetization: m, gamma, rho, .. } = *solution;
    let moment = |k_power: i32, q_power: i32| {
        mean(system, m, gamma, |q, x| (0.5 + x.tanh() / 2.0).powi(k_power) * q.powi(q_power))
    };
    // Each derivative of (21) is shown beside the term that it cancels.
    let in_m = slope(|m| exponent(system, m, gamma), m, 1e-3 * m.min(1.0 - m));
    let in_gamma = slope(|gamma| exponent(system, m, gamma), gamma, 1e-2);
    let without_l = -system.t_slope(&m);
    check
        .agree(r"$\gamma^\circ$ less the derivative of (21) in $m$ is $\gamma^\circ$", gamma - in_m, gamma, 6)
        .control("(20a) without its first term", without_l);
    check
        .agree(r"$m^\circ$ less the derivative of (21) in $\gamma$ is $m^\circ$", m - in_gamma, m, 7)
        .control("$m_a$", system.source.magnetization());
    check.equal(r"$\mathbb{E} K = m^\circ$", moment(1, 0), m).control(r"$\rho_2^\circ$", rho[1]);
    let moments = [moment(1, 2), moment(2, 0), moment(2, 2)];
    for (index, step) in [
        r"$\mathbb{E} KQ^2 = \rho_1^\circ$",
        r"$\mathbb{E} K^2 = \rho_2^\circ$",
        r"$\mathbb{E} K^2 Q^2 = \rho_3^\circ$",
    ]
    .into_iter()
    .enumerate()
    {
        check.equal(step, moments[index], rho[index]).control("larger by $10^{-7}$", rho[index] * (1.0 + 1e-7));
    }
    check
        .equal(r"$\gamma$ from (20b), by Brent's method $= \gamma^\circ$", solve_for_gamma(system, m, gamma)?, gamma)
        .control("larger by $10^{-7}$", gamma * (1.0 + 1e-7));
    Ok(())
}
