//! Matrices with orthonormal rows.

use super::Ensemble;
use crate::error::{Result, require, require_positive};
use crate::numerics::Real;
use crate::numerics::limits::require_fraction;

/// Rn rows of a Haar matrix, so that HHᵀ = I and ℛ(−z) = 2R/(1 + z + √((1 + z)² − 4Rz)). Its message passing is VAMP.
#[derive(Clone, Copy, Debug)]
pub struct OrthogonalRows;

/// The limits of two spectral sums of HₛᵀHₛ, for mn columns Hₛ, each divided by mn.
#[derive(Clone, Debug)]
pub struct Equivalents<T> {
    /// tr (βσ² HₛᵀHₛ + I)⁻¹.
    pub stieltjes: T,
    /// ln det(βσ² HₛᵀHₛ + I).
    pub shannon: T,
}

impl OrthogonalRows {
    /// The counterparts of Huleihel and Merhav's b(m) and Ī(m), for 0 ≤ m ≤ 1 and `snr` = βσ².
    ///
    /// ```
    /// use sparse_limits::theory::OrthogonalRows;
    ///
    /// // At m = 1 a share R of the eigenvalues is 1, and the others are 0.
    /// let limits = OrthogonalRows.compute_equivalents(&1.0, &0.25, &3.0)?;
    /// assert!((limits.stieltjes - 0.8125f64).abs() < 1e-15 && (limits.shannon - 4f64.ln() / 4.0).abs() < 1e-15);
    /// # Ok::<(), sparse_limits::Error>(())
    /// ```
    pub fn compute_equivalents<T: Real>(&self, m: &T, rate: &T, snr: &T) -> Result<Equivalents<T>> {
        require_fraction("m", m)?;
        require_positive("rate", rate)?;
        require_positive("beta", snr)?;
        self.check_rate(rate)?;
        // The replica equation for a known support is (1 − m)s² + (1 + βσ²(m − R))s = βσ²R.
        let (linear, quadratic) = ((m.clone() - rate) * snr + 1.0, T::of(1.0) - m);
        let root = (linear.square() + quadratic.clone() * snr * rate * 4.0).sqrt();
        let s =
            if linear < 0.0 { (root - linear) / quadratic / 2.0 } else { snr.clone() * rate * 2.0 / (root + linear) };
        let stieltjes = (s.clone() + 1.0).recip();
        if *m == 0.0 {
            return Ok(Equivalents { stieltjes, shannon: s.ln_1p() });
        }
        let integral = self.integrate_transform(rate, &(stieltjes.clone() * &s * m), &(s.clone() / snr));
        Ok(Equivalents { stieltjes, shannon: s.ln_1p() + integral / m })
    }
}

impl Ensemble for OrthogonalRows {
    /// 1 − R = (1 − L)(1 − u).
    fn solve_for_rate<T: Real>(&self, load: &T, noise_load: &T) -> T {
        (T::of(1.0) - noise_load) * load + noise_load
    }

    /// The binary divergence of u from R.
    fn integrate_transform<T: Real>(&self, rate: &T, load: &T, noise_load: &T) -> T {
        let excess = (noise_load.recip() - 1.0) * load;
        excess.ln_1p() * rate + (-load.clone()).ln_1p() * (T::of(1.0) - rate)
    }

    fn differentiate_integral<T: Real>(&self, rate: &T, noise_load: &T) -> T {
        ((noise_load.recip() - 1.0) / (rate.recip() - 1.0)).ln()
    }

    /// E/(1 − L) is the error of the denoiser's extrinsic estimate.
    fn propagate_error<T: Real>(&self, rate: &T, noise: &T, error: &T, load: &T) -> T {
        ((T::of(1.0) - rate) * error / (T::of(1.0) - load) + noise) / rate
    }

    fn get_max_noise_load(&self) -> f64 {
        1.0
    }

    fn check_rate<T: Real>(&self, rate: &T) -> Result<()> {
        require(*rate <= 1.0, "rate", format!("{} exceeds the limit 1 of an orthogonal matrix", rate.to_f64()))
    }
}
