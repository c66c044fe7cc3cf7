//! The limit of (20) as β → ∞, for R > 1. K is then a step at |Q| = q, and every expectation has a closed form.

use crate::error::{Error, Limit, Result};
use crate::huleihel_merhav::setting::{Setting, decimal};
use crate::numerics::roots::{Shape, find_root, isolate_roots, polish_root};
use crate::numerics::special::{normal_density, normal_tail};
use crate::numerics::{Interval, Real, derivative};

struct Noiseless<T> {
    rate: T,
    /// The weights and variances of (18). The first variance is P_y.
    components: [(T, T); 2],
}

impl<T: Real> Noiseless<T> {
    fn new(setting: Setting) -> Self {
        let [p, rate, variance] = [setting.p, setting.rate, setting.variance].map(|x| T::from_interval(&decimal(x)));
        let (power, signal) = (p.clone() * &rate * &variance, rate.square() * variance);
        Self { rate, components: [(T::of(1.0) - &p, power.clone()), (p, power + signal)] }
    }

    /// The mean over the components of `f`(q/deviation, variance).
    fn mix(&self, q: &T, f: impl Fn(T, &T) -> T) -> T {
        self.components.iter().map(|(weight, variance)| f(q.clone() / variance.sqrt(), variance) * weight).sum()
    }

    fn magnetization(&self, q: &T) -> T {
        self.mix(q, |z, _| normal_tail(&z) * 2.0)
    }

    /// θ(R − m) − ρ₁ + 2mP_y, with θ = q².
    fn imbalance(&self, q: &T) -> T {
        let rho1 = self.mix(q, |z, variance| (normal_tail(&z) + normal_density(&z) * z) * variance * 2.0);
        let m = self.magnetization(q);
        q.square() * (self.rate.clone() - &m) - rho1 + m * &self.components[0].1 * 2.0
    }
}

/// An enclosure of the limit of m°, along every sequence of solutions.
pub(super) fn get_limit_magnetization(setting: Setting) -> Result<Interval> {
    Limit::Above(1.0).check("rate", setting.rate)?;
    let (system, rough, dual) =
        (Noiseless::<Interval>::new(setting), Noiseless::<f64>::new(setting), Noiseless::new(setting));
    let range = (&system.components[1].1 / (&system.rate - 1.0)).sqrt().hull(&Interval::of(0.0));
    let slope = |q: &Interval| derivative(|q| dual.imbalance(q), q);
    let brackets = isolate_roots(&range, |piece| Shape::on(piece, |q| system.imbalance(q), slope))?;
    let [bracket] = &brackets[..] else { return Err(Error::not_converged("the limit of (20) has several solutions")) };
    let estimate = find_root(|q| rough.imbalance(q), &bracket.lower().to_f64(), &bracket.upper().to_f64())?;
    // There is no other root above 0, so any change of sign encloses this one.
    let q = polish_root(|q| Ok(system.imbalance(q)), estimate)?;
    Ok(system.magnetization(&q))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_approached_at_high_snr() {
        let setting = Setting::new(0.4, 2.0, 70.0, 4.0);
        let limit = get_limit_magnetization(setting).unwrap();
        assert!((limit - setting.printed().unwrap().magnetization).abs() < 1e-6);
        assert!(get_limit_magnetization(Setting::of_figure(0.0)).is_err());
    }
}
