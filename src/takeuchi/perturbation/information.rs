//! The left side of Lemma 7 on the Gaussian channel, by the quadrature that `proofs/takeuchi/perturbation.md` derives.

use itertools::{Itertools, iproduct};

use crate::numerics::quadrature::normal_grid;
use crate::numerics::{Interval, Real};
use crate::takeuchi::Channel;
use crate::takeuchi::converse::Block;

/// A bound on the absolute error of [`integrate_added_information`], which a test compares with another route.
pub(super) const ACCURACY: f64 = 1e-6;

/// I(x; y_{N+1}|y, a) for k = 1 and M = 1.
pub(super) fn integrate_added_information(channel: &Channel<f64>, alpha: f64) -> f64 {
    let (alphabet, ln_length) = (channel.alphabet(), Interval::exact(channel.n()).ln().to_f64());
    let terms = Block::list_terms(alphabet, ln_length, channel.noise_variance().recip());
    let (strength, directions) = (alpha * f64::exact(alphabet.power()), normal_grid(1, 0.6, 6.0));
    let deviation = (1.0 + strength).sqrt();
    // The divergence of (y, a) from noise given y_{N+1} = deviation · v.
    let integrate_divergence = |v: f64| {
        let add_direction = |(&(weight, ln_r, _), (z, direction_weight)): (&(f64, f64, f64), &(Vec<f64>, f64))| {
            let omega = (v - strength.sqrt() * z[0]) / deviation;
            (weight * direction_weight, ln_r + deviation.ln() + (v * v - omega * omega) / 2.0, 0.0)
        };
        Block::from_terms(&iproduct!(&terms, &directions).map(add_direction).collect_vec(), ln_length).divergence
    };
    let divergence = Block::from_terms(&terms, ln_length).divergence;
    // The integrand is even in v.
    let nodes = normal_grid(1, 0.8, 6.0).into_iter().filter(|(v, _)| v[0] >= 0.0);
    let weighted = nodes
        .map(|(v, weight)| (integrate_divergence(v[0]) - divergence) * weight * if v[0] > 0.0 { 2.0 } else { 1.0 });
    deviation.ln() - weighted.sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::special::softplus;
    use crate::takeuchi::cases::case;

    #[test]
    fn the_information_of_two_coordinates_is_the_mean_of_its_definition() -> crate::Result<()> {
        for (sigma2, alpha) in [("0.5", 0.49), ("4", 0.1)] {
            let channel = case::<f64>(["2", "1", "1", sigma2])?;
            let snr = channel.noise_variance().recip();
            // The differences of the noise and of a between the two coordinates, and the extra noise.
            let compute_term = |(z, weight): &(Vec<f64>, f64)| {
                let (ln_odds, shift) = ((2.0 * snr).sqrt() * z[0] - snr, f64::sqrt(2.0 * alpha) * z[1]);
                weight * (softplus(&ln_odds) - softplus(&(ln_odds + shift * (z[2] - shift / 2.0))))
            };
            let expected: f64 = normal_grid(3, 0.3, 7.0).iter().map(compute_term).sum();
            let error = integrate_added_information(&channel, alpha) - expected;
            assert!(error.abs() < ACCURACY / 10.0, "σ² = {sigma2}, α = {alpha}: {error}");
        }
        Ok(())
    }
}
