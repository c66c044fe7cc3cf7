//! Why a moment of order 8/3 suffices for (95), and no lower order does.

use itertools::{Itertools, iproduct};

use super::QuadraticForm;
use crate::claim::{Check, Point, Term};
use crate::error::{Error, Result};
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::ensemble::{Ensemble, round_fraction, share};
use crate::numerics::exact_matrix::{Matrix, random_real, real};
use crate::numerics::random::Stream;
use crate::numerics::statistics::Mean;
use crate::numerics::{Real, exact};

/// The size λ of the planted entry.
const SPIKE: f64 = 2.0;

/// fₙ less the left side of (95), where one entry of √n H is λn^(3/4), in a column with xᵢ = 1.
fn sample_planted_gap(ensemble: &Ensemble, m: f64, n: usize, trial_count: usize, stream: &mut Stream) -> Result<Mean> {
    let (support, m) = (0..share(m, n), round_fraction(m, n));
    let draw_gap = |_| {
        let mut draw = ensemble.draw_leading_columns(n, support.end, stream);
        let increment = SPIKE * draw.n.powf(0.25) - draw.h[(0, 0)];
        draw.h[(0, 0)] += increment;
        draw.y[0] += increment * draw.signal[0];
        draw.y.iter_mut().zip(draw.h.column(0)).for_each(|(y, h)| *y += h * (1.0 - draw.signal[0]));
        let form = QuadraticForm::new(&draw.model, &m, draw.power(), draw.energy(support.clone()))?;
        Ok(form.on_fixed_support() - draw.restrict(support.clone())?.form())
    };
    (0..trial_count).map(draw_gap).collect()
}

/// An illustration: the planted entry leaves a gap far above 1/√n, the order of the error for light tails.
pub(super) fn check_printed_form(check: &mut Check, point: &Point) -> Result<()> {
    let (ensemble, m, n) = (Ensemble::read(point)?, point.get("m")?, 144);
    let gap = sample_planted_gap(&ensemble, m, n, 100, &mut check.stream())?;
    check.mark_inconclusive("one planted entry can only refute the limit");
    check.at(format!(r"$n = {n}$, one entry of $\sqrt n H$ set to ${SPIKE}n^{{3/4}}$"));
    check.within(
        r"$f_n - y^T H_s\mathcal{H}^s H_s^T y/n$ is within $1/\sqrt n$ of 0",
        gap,
        0,
        (n as f64).sqrt().recip(),
    );
    Ok(())
}

/// The planted entry adds λ⁴ to ‖Hₛᵀy‖²/n and nothing to the left side of (95).
pub(super) fn check_planted_entry(check: &mut Check) -> Result<()> {
    let ensemble = Ensemble::create_gaussian(Model::new(0.5, 2.0, 1.0)?, 0.3);
    let (m, mut stream, mut terms) = (0.25, check.stream(), Vec::new());
    for (n, trial_count) in [(8, 4000), (16, 4000), (256, 400)] {
        let gap = sample_planted_gap(&ensemble, m, n, trial_count, &mut stream)?;
        terms.push(Term::new(format!("$n = {n}$"), gap, (n as f64).powf(-0.5)));
    }
    let model = &ensemble.model;
    let limit = model.signal_variance() * model.b(&m) / model.g(&m).square() * SPIKE.powi(4);
    check
        .at(format!(r"$m = {m}$, {}, {ensemble}, $\lambda = {SPIKE}$", model.format_parameters()))
        .tends_to(r"$f_n - y^T H_s\mathcal{H}^s H_s^T y/n \to \sigma^2 b\lambda^4/g^2$", terms, limit)
        .control("half of it", limit / 2.0);
    Ok(())
}

pub(super) fn check_lipschitz_bound(check: &mut Check) -> Result<()> {
    let mut stream = check.stream();
    for ((row_count, column_count), snr) in iproduct!([(2, 3), (3, 2)], ["1e-6", "1", "100"].map(exact)) {
        let matrices = [(); 2].map(|()| Matrix::from_fn(row_count, column_count, |_, _| random_real(&mut stream)));
        let invert = |h: &Matrix| h.outer().times(&real(&snr)).shifted(&real(1)).inverse();
        let resolvents: Vec<Matrix> = matrices
            .iter()
            .map(|h| invert(h).ok_or_else(|| Error::not_converged("I + tHHᵀ is singular")))
            .try_collect()?;
        let product_change = (&resolvents[0] * &matrices[0] - &resolvents[1] * &matrices[1]).norm_squared();
        let change = (&resolvents[0] - &resolvents[1]).norm_squared() + product_change * &snr * 2u32;
        let bound = (&matrices[0] - &matrices[1]).norm_squared() * &snr * 2u32;
        check
            .at(format!(r"$H$ of size ${row_count} \times {column_count}$, $t = {snr}$"))
            .at_most(r"$\lVert \Delta G\rVert^2 + 2t\lVert \Delta(GH)\rVert^2 \le 2t\lVert \Delta H\rVert^2$, in the Frobenius
            norm", change, &bound)
            .control("1% smaller", bound * exact("0.99"));
    }
    Ok(())
}
