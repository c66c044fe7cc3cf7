//! Variance reduction for averages over draws of the linear model.

use itertools::Itertools;

use super::Model;
use crate::error::Result;
use crate::numerics::dot;
use crate::numerics::statistics::Mean;
use crate::simulation::dense::{Matrix, Ridge};
use crate::simulation::linear_model::Instance;

const VARIATE_COUNT: usize = 5;
/// Keeps the regression defined when a variate is constant.
const RIDGE_PENALTY: f64 = 1e-12;

/// Statistics of each draw whose means are exactly 0.
#[derive(Default)]
pub(super) struct ControlVariates(Vec<[f64; VARIATE_COUNT]>);

impl ControlVariates {
    /// Records |S|/n, ‖x‖²/n, ‖w‖²/n, ‖y‖²/n and ‖Hᵀy‖²/n, each less its mean or its conditional mean.
    pub fn record(&mut self, drawn: &Instance, model: &Model<f64>, mean_magnetization: f64) {
        let (y, n) = (&drawn.measurements, drawn.signal.len() as f64);
        let mut noise = y.clone();
        for (column, x) in drawn.columns().zip(&drawn.signal).filter(|(_, x)| **x != 0.0) {
            noise.iter_mut().zip(column).for_each(|(noise, h)| *noise -= h * x);
        }
        let (rate, noise_variance, magnetization) =
            (y.len() as f64 / n, model.beta().recip(), drawn.support.len() as f64 / n);
        let signal_power = dot(&drawn.signal, &drawn.signal) / n;
        let energy = drawn.columns().map(|column| dot(column, y).powi(2)).sum::<f64>() / n;
        self.0.push([
            magnetization - mean_magnetization,
            signal_power - model.signal_variance() * magnetization,
            dot(&noise, &noise) / n - rate * noise_variance,
            dot(y, y) / n - rate * (signal_power + noise_variance),
            energy - rate * ((rate + 1.0 + 1.0 / n) * signal_power + noise_variance),
        ]);
    }

    /// The `values`, one for each recorded draw, less their least-squares fit by the variates.
    ///
    /// The residuals are scaled up for the degrees of freedom of the fit, so that they give the standard error.
    pub fn subtract_from(&self, values: &[f64]) -> Result<Vec<f64>> {
        let draw_count = self.0.len();
        let means: [Mean; VARIATE_COUNT] = std::array::from_fn(|index| self.0.iter().map(|row| row[index]).collect());
        let centred =
            Matrix::from_fn(draw_count, VARIATE_COUNT, |row, index| self.0[row][index] - means[index].value());
        let products = centred.correlate(values);
        let slopes = Ridge::new(&centred, 1.0, RIDGE_PENALTY)?
            .solve(&Matrix::from_fn(VARIATE_COUNT, 1, |index, _| products[index]));
        let residuals =
            values.iter().zip_eq(&self.0).map(|(value, row)| value - dot(row, slopes.column(0))).collect_vec();
        let mean = residuals.iter().copied().collect::<Mean>().value();
        let scale = (draw_count - 1) as f64 / (draw_count - VARIATE_COUNT - 2) as f64;
        Ok(residuals.iter().map(|residual| mean + scale * (residual - mean)).collect())
    }

    /// The mean of [`subtract_from`](Self::subtract_from).
    pub fn estimate_mean(&self, values: &[f64]) -> Result<Mean> {
        Ok(self.subtract_from(values)?.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::random::stream;
    use crate::simulation::linear_model::LinearModel;

    #[test]
    fn variates_have_zero_mean_and_reduce_the_standard_error() -> Result<()> {
        let (model, sampler) = (Model::new(0.5, 4.0, 2.0)?, LinearModel::new(8, 0.5, 4.0, 2.0)?);
        let (mut variates, mut stream, mut norms) = (ControlVariates::default(), stream(1, 0), Vec::new());
        for _ in 0..20_000 {
            let drawn = sampler.draw_iid(0.3, &mut stream)?;
            variates.record(&drawn, &model, 0.3);
            norms.push(dot(&drawn.measurements, &drawn.measurements).sqrt());
        }
        for index in 0..VARIATE_COUNT {
            let mean: Mean = variates.0.iter().map(|row| row[index]).collect();
            assert!(mean.value().abs() < 4.0 * mean.std_error(), "variate {index}: {mean}");
        }
        let (plain, adjusted) = (norms.iter().copied().collect::<Mean>(), variates.estimate_mean(&norms)?);
        assert!((plain.value() - adjusted.value()).abs() < 4.0 * plain.std_error());
        assert!(adjusted.std_error() < plain.std_error() / 2.0);
        Ok(())
    }
}
