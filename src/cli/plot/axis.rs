//! A linear or logarithmic axis, for numbers of any size.

use std::ops::Range;

use itertools::Itertools;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use plotters::coord::types::RangedCoordf64;

use crate::numerics::{BigFloat, Real};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Scale {
    /// Logarithmic if the values are positive and span more than a factor of 50
    #[default]
    Auto,
    Linear,
    /// Logarithmic if the values are positive
    Log,
}

#[derive(Clone)]
pub struct Axis {
    logarithmic: bool,
    pub range: Range<f64>,
}

impl Axis {
    pub fn spanning(values: &[BigFloat], scale: Scale) -> Self {
        let span = |positions: Vec<f64>| positions.into_iter().minmax().into_option().unwrap_or((0.0, 1.0));
        let (low, high) = span(values.iter().map(log10).collect());
        let wide = scale == Scale::Auto && (high - low > 1.7 || high.abs() > 300.0);
        let logarithmic = values.iter().all(|value| *value > 0.0) && (wide || scale == Scale::Log);
        let (low, high) = if logarithmic {
            (low, high)
        } else {
            span(values.iter().map(|value| value.to_f64().clamp(-1e300, 1e300)).collect())
        };
        let margin = if high > low { 0.04 * (high - low) } else { 0.5 * high.abs().max(1e-300) };
        Self { logarithmic, range: low - margin..high + margin }
    }

    pub fn position(&self, value: &BigFloat) -> f64 {
        let position = if self.logarithmic { log10(&value.max(&BigFloat::of(0.0))) } else { value.to_f64() };
        position.clamp(self.range.start, self.range.end)
    }

    pub fn tick(&self, position: f64) -> String {
        let value =
            if self.logarithmic { BigFloat::of(10.0).pow(&BigFloat::of(position)) } else { BigFloat::of(position) };
        let is_zero = !self.logarithmic && position.abs() < 1e-9 * (self.range.end - self.range.start);
        if is_zero { "0".into() } else { format!("{:.6}", value.to_interval()) }
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, position: &f64, pixels: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(position, pixels)
    }

    /// Round numbers. On a logarithmic axis they are whole powers of ten, unless it spans too few.
    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let (Range { start, end }, most) = (self.range(), hint.max_num_points());
        let even = |range: Range<f64>, most| RangedCoordf64::from(range).key_points(most);
        if !self.logarithmic || most == 0 {
            even(start..end, most)
        } else if end - start > 2.5 {
            even(start..end, most.min((end - start) as usize + 1))
        } else {
            let power = start.floor();
            let multiples = if end - start > 0.8 {
                [1.0, 10.0, 100.0, 1000.0].iter().flat_map(|unit| [1.0, 2.0, 5.0].map(|digit| digit * unit)).collect()
            } else {
                even(10f64.powf(start - power)..10f64.powf(end - power), most)
            };
            multiples.iter().map(|multiple| power + multiple.log10()).filter(|at| self.range.contains(at)).collect()
        }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

fn log10(value: &BigFloat) -> f64 {
    value.ln().to_f64() / std::f64::consts::LN_10
}
