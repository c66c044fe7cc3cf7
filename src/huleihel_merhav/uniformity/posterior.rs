//! Why Theorem 1 fails: (95) holds on the supports of the posterior, and not on those of the surrogate.

use itertools::Itertools;

use crate::claim::{Check, Point};
use crate::error::Result;
use crate::huleihel_merhav::convergence::{Sides, check_convergence};
use crate::huleihel_merhav::ensemble::Ensemble;
use crate::huleihel_merhav::partition_function::Instance;
use crate::huleihel_merhav::quadratic_form::QuadraticForm;
use crate::huleihel_merhav::setting::{Setting, decimal};
use crate::numerics::special::ln_sum_exp;
use crate::numerics::statistics::Mean;
use crate::numerics::{Interval, Real, dot, with_precision};

/// The surrogate concentrates on supports with the size m° and the energy ρ₁°.
pub(super) fn check_saddle_point(check: &mut Check) -> Result<()> {
    let setting = Setting::of_figure(20.0);
    let (model, p) = (setting.certified_model()?, decimal(setting.p));
    let saddle = with_precision(72, || setting.certified_system()?.selected())?;
    let power = model.output_power(&p);
    let get_f_n =
        |m: &Interval, energy| QuadraticForm::new(&model, m, power.clone(), energy).map(|form| form.on_fixed_support());
    let true_energy = (model.rate().square() * model.signal_variance() + &power) * &p;
    check
        .at(format!(r"{setting}, $n \to \infty$"))
        .below(
            r"$\lVert y\rVert^2/(\beta n) < f_n$ on the supports of the surrogate",
            &power / model.beta(),
            get_f_n(&saddle.magnetization, saddle.rho[0].clone())?,
        )
        .control("on the true support", get_f_n(&p, true_energy)?);
    Ok(())
}

pub(super) fn check_true_support(check: &mut Check, point: &Point) -> Result<()> {
    let ensemble = Ensemble::read(point)?;
    check_convergence(check, 2500, |n, stream| {
        let draw = ensemble.draw(n, stream);
        let support = draw.signal.iter().positions(|&x| x != 0.0).collect_vec();
        let (m, energy) = (support.len() as f64 / draw.n, draw.energy(support.iter().copied()));
        let f_n = QuadraticForm::new(&draw.model, &m, draw.power(), energy)?.on_fixed_support();
        let [form, f_n] = [draw.restrict(support)?.form(), f_n].map(|side| side * draw.model.beta() / draw.power());
        Ok(vec![
            Sides::form(r"(95) on the true support, over $\lVert y\rVert^2/(\beta n)$", form, f_n)
                .control("15% larger", f_n * 1.15),
        ])
    })
}

/// The error of (95), averaged over all supports with the posterior's weights and with the surrogate's.
pub(super) fn check_posterior_draw(check: &mut Check, point: &Point) -> Result<()> {
    const N: usize = 8;
    let setting = Setting::read(point)?;
    let (model, sampler, mut stream) = (setting.model::<f64>()?, setting.sampler(N)?, check.stream());
    let (beta, n, mut differences) = (*model.beta(), N as f64, [Mean::default(); 2]);
    for _ in 0..check.effort(600, 10_000) {
        let drawn = sampler.draw_iid(setting.p, &mut stream)?;
        let (instance, y) = (Instance::of(&drawn, beta, setting.variance), &drawn.measurements);
        let fields = drawn.columns().map(|column| dot(column, y).square()).collect_vec();
        // The error of (95) over its upper bound ‖y‖²/(βn), and the logarithms of both weights.
        let evaluate_support = |support: &[usize]| -> Result<(f64, [f64; 2])> {
            let (m, energy) = (support.len() as f64 / n, support.iter().map(|&i| fields[i]).sum::<f64>() / n);
            let f_n = QuadraticForm::new(&model, &m, dot(y, y) / n, energy)?.on_fixed_support();
            let (conditional, ln_prior) = (instance.given(support), n * m * (setting.p / (1.0 - setting.p)).ln());
            let ln_surrogate = n * (beta * beta * f_n - m * model.i_bar(&m)) / 2.0;
            let error = (n * beta * f_n - conditional.energy / beta) / dot(y, y);
            Ok((error, [conditional.ln_xi + ln_prior, ln_surrogate + ln_prior]))
        };
        let terms: Vec<(f64, [f64; 2])> = (0..N).powerset().map(|support| evaluate_support(&support)).try_collect()?;
        let true_error = evaluate_support(&drawn.support)?.0;
        for (index, difference) in differences.iter_mut().enumerate() {
            let ln_total = ln_sum_exp(terms.iter().map(|(_, ln_weights)| ln_weights[index]));
            difference.add(
                terms.iter().map(|(error, ln_weights)| error * (ln_weights[index] - ln_total).exp()).sum::<f64>()
                    - true_error,
            );
        }
    }
    check
        .at(format!("$n = {N}$"))
        .equal("$0 =$ the error of (95) on a posterior draw, less that on the true support", 0, differences[0])
        .control("a draw from the surrogate", differences[1]);
    Ok(())
}
