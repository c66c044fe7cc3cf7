//! Draws of H and y for the claims about large matrices.

use std::fmt;
use std::ops::Range;

use itertools::{Itertools, iproduct};
use rand::RngExt;

use super::Model;
use super::restriction::Restriction;
use super::setting::{IID_SOURCE, MODEL, read_model};
use crate::claim::{Argument, Claim, FromArgument, Point};
use crate::error::Result;
use crate::numerics::dot;
use crate::numerics::lanes::fill_normals;
use crate::numerics::random::{Stream, normal, normals};
use crate::simulation::dense::{Matrix, Ridge};
use crate::simulation::linear_model::Instance;
use crate::simulation::random_matrix::Entries;

/// The parameter for the law of the entries of √n H.
pub(super) const ENTRIES: &str = "for entries in {gaussian, rademacher, uniform}";

impl FromArgument for Entries {
    fn from_argument(argument: &Argument) -> Option<Self> {
        String::from_argument(argument)?.parse().ok()
    }
}

/// The parameters of a claim that samples H, with the limits within which matrices of order 160 show its limit.
pub(super) trait EnsembleParameters {
    /// Declares R, β and σ², with βσ² at most `max_snr`.
    fn with_model(self, max_snr: u32) -> Self;
    /// Declares the magnetization m of one support.
    fn with_support(self) -> Self;
    /// Declares the probability p that an entry of x is not 0.
    fn with_source(self) -> Self;
}

impl EnsembleParameters for Claim {
    fn with_model(self, max_snr: u32) -> Self {
        self.parameters(MODEL)
            .size_limit("rate", 2)
            .size_limit("1/rate", 5)
            .size_limit("max(beta, 1/beta)", 1000)
            .size_limit("beta*signal_variance", max_snr)
            .size_limit("1/(beta*signal_variance)", 10)
    }

    fn with_support(self) -> Self {
        self.parameters("for m in (0, 1]").size_limit("1/m", 10)
    }

    fn with_source(self) -> Self {
        self.parameters(IID_SOURCE).size_limit("1/p", 10)
    }
}

/// Where y comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Output {
    /// Standard normal entries, independent of H.
    Independent,
    /// Hx + w, where each entry of x is non-zero with probability p.
    Measured { p: f64 },
}

/// The joint law of H and y.
#[derive(Clone, Debug)]
pub(super) struct Ensemble {
    pub model: Model<f64>,
    pub entries: Entries,
    pub output: Output,
}

impl Ensemble {
    /// Each law of the entries, with an independent y and with one that is measured at `p`.
    pub(super) fn list_all(model: &Model<f64>, p: f64) -> Vec<Self> {
        let pairs = iproduct!(Entries::ALL, [Output::Independent, Output::Measured { p }]);
        pairs.map(|(entries, output)| Self { model: model.clone(), entries, output }).collect()
    }

    /// The ensemble at `point`. Its y is measured if the point has p, and its entries are Gaussian by default.
    pub(super) fn read(point: &Point) -> Result<Self> {
        let entries = if point.find("entries").is_some() { point.get("entries")? } else { Entries::Gaussian };
        let output =
            if point.find("p").is_some() { Output::Measured { p: point.get("p")? } } else { Output::Independent };
        Ok(Self { model: read_model(point)?, entries, output })
    }

    /// The Gaussian ensemble whose y is measured at `p`.
    pub(super) fn create_gaussian(model: Model<f64>, p: f64) -> Self {
        Self { model, entries: Entries::Gaussian, output: Output::Measured { p } }
    }

    /// A draw with n columns, and Rn rows up to rounding.
    pub(super) fn draw(&self, n: usize, stream: &mut Stream) -> Draw {
        self.draw_leading_columns(n, n, stream)
    }

    /// A draw that has the first `column_count` columns of H, and after them only those that y depends on.
    pub(super) fn draw_leading_columns(&self, n: usize, column_count: usize, stream: &mut Stream) -> Draw {
        let model = self.model.round_rate(n);
        let (p, noise_variance) = match self.output {
            Output::Independent => (0.0, 1.0),
            Output::Measured { p } => (p, model.beta().recip()),
        };
        let draw_entry = |index: usize| {
            let x = stream.random_bool(p).then(|| model.signal_variance().sqrt() * normal(stream));
            x.or((index < column_count).then_some(0.0))
        };
        let signal = (0..n).filter_map(draw_entry).collect_vec();
        let h = draw_matrix(self.entries, share(*model.rate(), n), signal.len(), n, stream);
        let mut y = normals(stream, h.rows(), noise_variance);
        for (column, x) in h.columns().zip(&signal).filter(|(_, x)| **x != 0.0) {
            y.iter_mut().zip(column).for_each(|(y, h)| *y += h * x);
        }
        Draw { model, n: n as f64, h, signal, y }
    }

    /// A draw in the form that the estimators take.
    pub(super) fn draw_instance(&self, n: usize, stream: &mut Stream) -> Instance {
        let Draw { h, signal, y, .. } = self.draw(n, stream);
        let support = signal.iter().positions(|&x| x != 0.0).collect();
        Instance { matrix: h.into_entries(), support, signal, measurements: y }
    }
}

/// Independent entries of variance 1/n. Gaussian ones come from the vectorized generator, which has 24 bits.
pub(super) fn draw_matrix(
    entries: Entries,
    row_count: usize,
    column_count: usize,
    n: usize,
    stream: &mut Stream,
) -> Matrix {
    if entries != Entries::Gaussian {
        return entries.matrix(row_count, column_count, n, stream);
    }
    let (mut draws, deviation) = (vec![0.0; row_count * column_count], (n as f64).sqrt().recip());
    fill_normals(stream, &mut draws);
    Matrix::from_entries(row_count, column_count, draws.iter().map(|&draw| deviation * f64::from(draw)).collect())
}

/// Names the laws, and not the parameters of the model.
impl fmt::Display for Ensemble {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, ", self.entries)?;
        match self.output {
            Output::Independent => write!(formatter, "$y$ independent"),
            Output::Measured { p } => write!(formatter, "$y$ measured at $p = {p}$"),
        }
    }
}

/// The whole number nearest to `fraction` · n.
pub(super) fn share(fraction: f64, n: usize) -> usize {
    (fraction * n as f64).round() as usize
}

/// The multiple of 1/n nearest to `fraction`.
pub(super) fn round_fraction(fraction: f64, n: usize) -> f64 {
    share(fraction, n) as f64 / n as f64
}

/// The indices of the largest `fraction` of the scores.
pub(super) fn largest(fraction: f64, scores: impl Iterator<Item = f64>) -> Vec<usize> {
    let ranked = scores.enumerate().sorted_by(|(_, first), (_, second)| second.total_cmp(first));
    let size = share(fraction, ranked.len());
    ranked.map(|(index, _)| index).take(size).collect()
}

/// One H and one y.
pub(super) struct Draw {
    /// The model at the rate that H has.
    pub model: Model<f64>,
    pub n: f64,
    pub h: Matrix,
    /// x, which is 0 for an independent y.
    pub signal: Vec<f64>,
    pub y: Vec<f64>,
}

impl Draw {
    /// ‖y‖²/n.
    pub(super) fn power(&self) -> f64 {
        dot(&self.y, &self.y) / self.n
    }

    /// ‖Hₛᵀy‖²/n.
    pub(super) fn energy(&self, support: impl IntoIterator<Item = usize>) -> f64 {
        support.into_iter().map(|index| dot(self.h.column(index), &self.y).powi(2)).sum::<f64>() / self.n
    }

    /// ‖xₛ‖²/n.
    pub(super) fn get_signal_power(&self, support: Range<usize>) -> f64 {
        dot(&self.signal[support.clone()], &self.signal[support]) / self.n
    }

    /// Gₛ = (I + βσ² HₛHₛᵀ)⁻¹.
    pub(super) fn get_output_resolvent(&self, support: Range<usize>) -> Result<Matrix> {
        let transposed =
            Matrix::from_fn(support.len(), self.h.rows(), |column, row| self.h[(row, support.start + column)]);
        Ok(Ridge::new(&transposed, self.model.snr(), 1.0)?.inverse())
    }

    pub(super) fn restrict(&self, support: impl IntoIterator<Item = usize>) -> Result<Restriction> {
        let columns = support.into_iter().map(|index| self.h.column(index)).collect_vec();
        Restriction::new(
            &self.model,
            self.n,
            Matrix::from_entries(self.h.rows(), columns.len(), columns.concat()),
            &self.y,
        )
    }
}
