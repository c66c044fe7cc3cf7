//! The averages over the columns of a Gaussian matrix, against their limits.

use itertools::{Itertools, izip};

use crate::claim::{Check, Point, Term};
use crate::error::Result;
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::control_variates::ControlVariates;
use crate::huleihel_merhav::convergence::compare_decay;
use crate::huleihel_merhav::curie_weiss::Source;
use crate::huleihel_merhav::ensemble::Ensemble;
use crate::huleihel_merhav::saddle_point::Surrogate;
use crate::huleihel_merhav::setting::{Setting, read_model};
use crate::huleihel_merhav::single_letter::SingleLetter;
use crate::numerics::special::logistic;
use crate::numerics::statistics::Mean;
use crate::numerics::{Real, dot};
use crate::simulation::linear_model::Instance;

const STEPS: [&str; 7] = [
    r"(C.92), (C.93) the average of $\cos((h_i^T Y - RX_i)/\sqrt{P_y}) \to 1/\sqrt e$",
    r"(C.96) the average of $K \to \mathbb{E} K$",
    r"(C.96) the average of $Ku \to \mathbb{E} KQ^2$",
    r"(C.96) the average of $K^2 \to \mathbb{E} K^2$",
    r"(C.96) the average of $K^2 u \to \mathbb{E} K^2 Q^2$",
    r"(C.97) $m$ of (C.63) $\to m^\circ$ of (20)",
    r"(C.97) $\gamma$ of (C.63) $\to \gamma^\circ$ of (20)",
];

/// The limit of each of the [`STEPS`].
fn get_limits(model: &Model<f64>, p: f64) -> Result<[f64; 7]> {
    let solution = SingleLetter::new(model, &Source::iid(&p)?)?.selected()?;
    let (m, [rho1, rho2, rho3]) = (solution.magnetization, solution.rho);
    Ok([(-0.5f64).exp(), m, rho1, rho2, rho3, m, solution.gamma])
}

/// The finite side of each of the [`STEPS`], where (20) has the solution `m` and `gamma`.
fn observe_averages(drawn: &Instance, model: &Model<f64>, p: f64, [m, gamma]: [f64; 2]) -> Result<[f64; 7]> {
    let (surrogate, l, deviation) = (Surrogate::of(drawn, model, p), model.l(&m), model.output_power(&p).sqrt());
    let wave = |(h, x): (&[f64], &f64)| ((dot(h, &drawn.measurements) - model.rate() * x) / deviation).cos();
    let waves: Mean = drawn.columns().zip(&drawn.signal).map(wave).collect();
    let chances = surrogate.fields.iter().map(|u| logistic(&(l * u - gamma))).collect_vec();
    let ([k, ku, k2, k2u], saddle) = (surrogate.order_parameters(&chances, &chances), surrogate.saddle()?);
    Ok([waves.value(), k, ku, k2, k2u, saddle.m, saddle.gamma])
}

pub(super) fn check_averages(check: &mut Check, point: &Point) -> Result<()> {
    let (model, p, mut stream) = (read_model::<f64>(point)?, point.get("p")?, check.stream());
    let limits = get_limits(&model, p)?;
    let (mut sequences, mut spreads) = (STEPS.map(|_| Vec::new()), Vec::new());
    for (n, trials) in [(16, 1500), (32, 1500), (check.effort(512, 2048), 200)] {
        let ensemble = Ensemble::create_gaussian(model.round_rate(n), p);
        let rounded @ [.., m, gamma] = get_limits(&ensemble.model, p)?;
        let (mut variates, mut observations) = (ControlVariates::default(), Vec::<[f64; 7]>::new());
        for _ in 0..trials {
            let drawn = ensemble.draw_instance(n, &mut stream);
            variates.record(&drawn, &ensemble.model, p);
            let values = observe_averages(&drawn, &ensemble.model, p, [m, gamma])?;
            // The shift undoes the effect that rounding the rate has on the limit.
            observations.push(std::array::from_fn(|index| values[index] + (limits[index] - rounded[index])));
        }
        for (index, terms) in sequences.iter_mut().enumerate() {
            let mean = variates.estimate_mean(&observations.iter().map(|values| values[index]).collect_vec())?;
            terms.push(Term::new(n, mean, 1.0 / n as f64));
        }
        let get_square_error =
            |values: &[f64; 7]| izip!(values, limits).map(|(value, limit)| (value / limit - 1.0).square() / 7.0).sum();
        spreads.push((n, observations.iter().map(get_square_error).collect()));
    }
    for (step, terms, limit) in izip!(STEPS, sequences, limits) {
        check.tends_to(step, terms, limit).control("10% larger", 1.1 * limit);
    }
    compare_decay(check, r"(C.88) the mean-square relative error of single draws $\to 0$", &spreads, 1);
    split_projection(check, &Setting::read(point)?.sampler(7)?.draw(&[0, 2, 3], &mut stream)?);
    Ok(())
}

fn split_projection(check: &mut Check, drawn: &Instance) {
    let (columns, y, x) = (drawn.columns().collect_vec(), &drawn.measurements, &drawn.signal);
    let fitted = |row: usize, first: usize| (first..x.len()).map(|i| columns[i][row] * x[i]).sum::<f64>();
    let rest = (0..y.len()).map(|row| fitted(row, 1) + (y[row] - fitted(row, 0))).collect_vec();
    let (interference, own) = (dot(columns[0], &rest), x[0] * dot(columns[0], columns[0]));
    check
        .at("$n = 7$, $i = 1$")
        .equal("$h_i^T Y =$ (C.89)–(C.91)", dot(columns[0], y), interference + own)
        .control("no term in $X_i$", interference);
}
