//! The finite sides of the claims about two supports.

use std::fmt;
use std::ops::Range;

use itertools::iproduct;

use super::{Energies, Overlap, Traces};
use crate::claim::Point;
use crate::error::Result;
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::ensemble::{Draw, Ensemble, share};
use crate::huleihel_merhav::restriction::{Restriction, Rows};
use crate::numerics::dot;
use crate::numerics::random::Stream;

pub(super) struct Case {
    pub ensemble: Ensemble,
    pub overlap: Overlap<f64>,
}

impl Case {
    pub(super) fn read(point: &Point) -> Result<Self> {
        let [m_s, m_r, m_sr] = point.get_all(["m_s", "m_r", "m_sr"])?;
        Ok(Self { ensemble: Ensemble::read(point)?, overlap: Overlap::new(m_s, m_r, m_sr)? })
    }

    /// The supports are two runs of columns. The end of the first is the start of the second.
    pub(super) fn draw(&self, n: usize, stream: &mut Stream) -> Result<Pair> {
        let [s, r, common] = [self.overlap.m_s, self.overlap.m_r, self.overlap.m_sr].map(|m| share(m, n));
        // After rounding, the union must still fit in the n columns.
        let common = common.max((s + r).saturating_sub(n));
        let ([m_s, m_r, m_sr], start) = ([s, r, common].map(|size| size as f64 / n as f64), s - common);
        let draw = self.ensemble.draw_leading_columns(n, start + r, stream);
        let [s_energy, r_energy, common_energy] = [0..s, start..start + r, start..s].map(|run| draw.energy(run));
        Ok(Pair {
            energies: Energies { output: draw.power(), s: s_energy, r: r_energy, common: common_energy },
            s: draw.restrict(0..s)?,
            r: draw.restrict(start..start + r)?,
            common: start..s,
            overlap: Overlap { m_s, m_r, m_sr },
            draw,
        })
    }
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, {}", self.overlap, self.ensemble)
    }
}

impl fmt::Display for Overlap<f64> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "$(m_s, m_r, m_{{sr}}) = ({}, {}, {})$", self.m_s, self.m_r, self.m_sr)
    }
}

/// One draw, restricted to both supports.
pub(super) struct Pair {
    draw: Draw,
    s: Restriction,
    r: Restriction,
    common: Range<usize>,
    /// The shares that the rounded supports have.
    pub overlap: Overlap<f64>,
    pub energies: Energies<f64>,
}

impl Pair {
    /// The model at the rate that H has.
    pub(super) fn get_model(&self) -> &Model<f64> {
        &self.draw.model
    }

    /// uᵀQv.
    fn through_q(&self, on_s: &[f64], on_r: &[f64]) -> f64 {
        dot(&on_s[self.common.clone()], &on_r[..self.common.len()])
    }

    /// yᵀHₛℋˢQℋʳHᵣᵀy/n, the left side of (96).
    pub(super) fn form(&self) -> f64 {
        self.through_q(&self.s.estimate, &self.r.estimate) / self.draw.n
    }

    /// tr(GₛGᵣ)/n, with Gₛ = (I + βσ²HₛHₛᵀ)⁻¹.
    pub(super) fn get_output_trace(&self) -> Result<f64> {
        let [s, r] = self.get_supports().map(|support| self.draw.get_output_resolvent(support));
        Ok(s?.columns().zip(r?.columns()).map(|(s, r)| dot(s, r)).sum::<f64>() / self.draw.n)
    }

    /// The sums of xᵢ²/n over s, over r and over both.
    pub(super) fn get_signal_powers(&self) -> [f64; 3] {
        let [s, r] = self.get_supports();
        [s, r, self.common.clone()].map(|support| self.draw.get_signal_power(support))
    }

    fn get_supports(&self) -> [Range<usize>; 2] {
        [0..self.common.end, self.common.start..self.common.start + self.r.estimate.len()]
    }

    /// The terms i = j of the form, and the terms i ≠ j.
    pub(super) fn terms(&self) -> [f64; 2] {
        let (s, r) = (self.s.solved_rows(), self.r.solved_rows());
        let term = |(i, y): (usize, &f64)| y * y * self.through_q(s.column(i), r.column(i)) / self.draw.n;
        let diagonal: f64 = self.draw.y.iter().enumerate().map(term).sum();
        [diagonal, self.form() - diagonal]
    }

    /// tr(ℋˢQℋʳQᵀ)/n, and the traces that enter ψₙ and ηₙ.
    pub(super) fn traces(&self) -> (f64, Traces<f64>) {
        let (s, r, n) = (self.s.get_covariance(), self.r.get_covariance(), self.draw.n);
        let (start, shared) = (self.common.start, 0..self.common.len());
        let mixed: f64 =
            iproduct!(shared.clone(), shared.clone()).map(|(j, i)| s[(start + i, start + j)] * r[(i, j)]).sum();
        let common = shared.map(|i| r[(i, i)]).sum::<f64>() / n;
        (mixed / n, Traces { model: self.draw.model.clone(), s: s.trace() / n, r: r.trace() / n, common })
    }

    /// The fourth powers of the errors in (B.79), (B.96), (B.97), (B.98) and (B.105), averaged over the rows.
    pub(super) fn row_errors(&self) -> [f64; 5] {
        let (s, r): (Rows, Rows) = (self.s.rows(), self.r.rows());
        let (mixed, traces) = self.traces();
        let (beta, mean_gains) = (*traces.model.beta(), traces.gain(&traces.s) * traces.gain(&traces.r));
        s.average(|j| {
            let gains = s.gain(j) * r.gain(j);
            let form = self.through_q(s.solved.column(j), r.solved.column(j)) * gains;
            let weight = beta * self.through_q(s.z.column(j), r.solved.column(j)) * r.gain(j);
            let product = mixed * beta * traces.common;
            let (first, second) = ((form * weight - product) / gains, product / gains - product / mean_gains);
            [form - mixed, first + second, first, second, (form - mixed) * weight].map(|error| error.powi(4))
        })
    }
}
