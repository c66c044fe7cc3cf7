//! The steps of our proof of the repaired (96), which removes one column at a time.

use super::Overlap;
use super::case::Case;
use crate::claim::{Check, Point};
use crate::error::Result;
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::convergence::{Sides, check_convergence};
use crate::numerics::Real;

impl<T: Real> Overlap<T> {
    /// T = R/(gₛgᵣ(1 − Δ)), the limit of tr(GₛGᵣ)/n.
    fn get_output_trace(&self, model: &Model<T>) -> T {
        let [s, r] = [&self.m_s, &self.m_r].map(|m| T::of(1.0) - model.b(m));
        let delta = s * r * &self.m_sr / model.rate();
        model.rate().clone() / (model.g(&self.m_s) * model.g(&self.m_r) * (T::of(1.0) - delta))
    }

    /// The equivalent of the left side of (96), from Y = `power` and the signal powers Xₛ, Xᵣ and Xₛᵣ.
    pub(super) fn get_form_limit(&self, model: &Model<T>, power: T, [x_s, x_r, x_sr]: [T; 3]) -> T {
        let [b_s, b_r] = [&self.m_s, &self.m_r].map(|m| model.b(m));
        let [s, r] = [&b_s, &b_r].map(|b| T::of(1.0) - b);
        let interference = power / model.rate() - x_s * &s - x_r * &r + s * r * &x_sr;
        let signal = model.rate().square() * x_sr / (model.g(&self.m_s) * model.g(&self.m_r));
        (signal + self.get_output_trace(model) * interference * &self.m_sr)
            * b_s
            * b_r
            * model.signal_variance().square()
    }
}

pub(super) fn check_limits(check: &mut Check, point: &Point) -> Result<()> {
    let case = Case::read(point)?;
    check_convergence(check, 500, |n, stream| {
        let pair = case.draw(n, stream)?;
        let (overlap, model) = (&pair.overlap, pair.get_model());
        let (trace, disjoint) = (overlap.get_output_trace(model), Overlap { m_sr: 0.0, ..overlap.clone() });
        let form = overlap.get_form_limit(model, pair.energies.output, pair.get_signal_powers());
        Ok(vec![
            Sides::trace(r"$\mathrm{tr}(G_s G_r)/n \to T$", pair.get_output_trace()?, trace)
                .control(r"$\Delta = 0$", disjoint.get_output_trace(model))
                .control("10% larger", trace * 1.1),
            Sides::form(r"$y^T H_s\mathcal{H}^s Q\mathcal{H}^r H_r^T y/n \to$ its limit (iv)", pair.form(), form)
                .control("35% larger", form * 1.35),
        ])
    })
}
