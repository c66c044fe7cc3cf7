//! The steps of our proof of (95), which removes one column at a time.

use crate::claim::{Check, Point};
use crate::error::Result;
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::convergence::{Sides, check_limit_and_rate};
use crate::huleihel_merhav::ensemble::{Ensemble, round_fraction, share};
use crate::numerics::{Real, dot};
use crate::simulation::random_matrix::Entries;

/// σ²b(mgY + R²Xₛ)/g², where `power` is Y and `signal_power` is Xₛ.
fn get_form_limit<T: Real>(model: &Model<T>, m: &T, power: T, signal_power: T) -> T {
    let g = model.g(m);
    (power * m * &g + model.rate().square() * signal_power) * model.b(m) * model.signal_variance() / g.square()
}

pub(super) fn check_limits(check: &mut Check, point: &Point) -> Result<()> {
    let (m, gaussian) = (point.get::<f64>("m")?, Ensemble::read(point)?);
    let ensembles = Entries::ALL.map(|entries| Ensemble { entries, ..gaussian.clone() });
    check_limit_and_rate(check, &ensembles, 500, |ensemble, n, stream| {
        let (size, m) = (share(m, n), round_fraction(m, n));
        let draw = ensemble.draw_leading_columns(n, size + 1, stream);
        let model = &draw.model;
        let resolvent = draw.get_output_resolvent(0..size)?;
        let get_form = |index: usize| dot(draw.h.column(index), &resolvent.correlate(draw.h.column(index)));
        let [inside, outside] = [0, size].map(get_form);
        let (trace, power, signal_power) = (model.rate() / model.g(&m), draw.power(), draw.get_signal_power(0..size));
        // Dividing by Y keeps a rare large y from dominating the mean-square error.
        let steps = [
            (r"$h_i^T G_s h_i \to bR/g$ for $i$ in $s$", inside, model.b(&m) * trace),
            (r"$h_i^T G_s h_i \to R/g$ for $i$ not in $s$", outside, trace),
            (
                r"$\lVert H_s^T y\rVert^2/(nY) \to m + R^2 X_s/Y$",
                draw.energy(0..size) / power,
                m + model.rate().square() * signal_power / power,
            ),
            (
                r"$y^T H_s\mathcal{H}^s H_s^T y/(nY) \to \sigma^2 b(mg + R^2 X_s/Y)/g^2$",
                draw.restrict(0..size)?.form() / power,
                get_form_limit(model, &m, power, signal_power) / power,
            ),
        ];
        Ok(steps
            .map(|(step, finite, limit)| Sides::form(step, finite, limit).control("25% larger", limit * 1.25))
            .into())
    })
}
