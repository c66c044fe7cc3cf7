//! The saddle point of Appendix C, (C.2)–(C.14) and (C.33)–(C.70).
//!
//! The appendix replaces the weight of every support by its large-n equivalent. We call the resulting sum the surrogate.
//! The saddle point evaluates the surrogate correctly, but the surrogate is not the posterior.

mod algebra;
mod claims;
mod finite_sum;
mod refutations;

use itertools::Itertools;

pub(super) use claims::chapter;

use super::Model;
use crate::error::{Error, Result};
use crate::numerics::roots::{find_root, find_roots};
use crate::numerics::special::{logistic, softplus};
use crate::numerics::{Real, derivative, dot};
use crate::simulation::linear_model::Instance;

/// The weights exp(n t̃(m_s) + L(m_s) Σuᵢsᵢ) of (C.8), which see (y, H) only through the uᵢ and ‖y‖².
#[derive(Clone)]
pub(super) struct Surrogate {
    model: Model<f64>,
    /// The coefficients of f(m) = c + am + bm²/2, in this order.
    prior: [f64; 3],
    /// uᵢ = |yᵀhᵢ|².
    pub fields: Vec<f64>,
    /// ‖y‖²/n.
    power: f64,
}

/// The product law that stands for the supports of magnetization m.
pub(super) struct Tilt {
    pub m: f64,
    pub gamma: f64,
    /// The probability of each sᵢ = 1: the summands of (C.46a).
    pub chances: Vec<f64>,
    /// h(γ, m) of (C.44).
    h: f64,
}

/// The coefficients of f for independent entries, with C_n = 1.
fn iid(p: f64) -> [f64; 3] {
    [(-p).ln_1p(), (p / (1.0 - p)).ln(), 0.0]
}

impl Surrogate {
    pub fn of(drawn: &Instance, model: &Model<f64>, p: f64) -> Self {
        let (y, n) = (&drawn.measurements, drawn.signal.len() as f64);
        let fields = drawn.columns().map(|h| dot(h, y).square()).collect();
        Self { model: model.clone(), prior: iid(p), fields, power: dot(y, y) / n }
    }

    fn n(&self) -> f64 {
        self.fields.len() as f64
    }

    fn f<T: Real>(&self, m: &T) -> T {
        let [c, a, b] = self.prior;
        (m.clone() * (b / 2.0) + a) * m + c
    }

    /// t̃(m) of (C.9).
    fn t_tilde<T: Real>(&self, model: &Model<T>, m: &T) -> T {
        self.f(m) - model.i_bar(m) * m / 2.0 + model.v(m) * self.power
    }

    /// (1/n) Σ wᵢ and (1/n) Σ wᵢuᵢ.
    fn moments(&self, weights: &[f64]) -> [f64; 2] {
        [weights.iter().sum::<f64>() / self.n(), dot(weights, &self.fields) / self.n()]
    }

    /// (m, ρ₁, ρ₂, ρ₃) for two independent supports whose entries have the given probabilities.
    pub fn order_parameters(&self, r: &[f64], s: &[f64]) -> [f64; 4] {
        let both = r.iter().zip(s).map(|(r, s)| r * s).collect_vec();
        let ([m, rho1], [rho2, rho3]) = (self.moments(r), self.moments(&both));
        [m, rho1, rho2, rho3]
    }

    /// Solves (C.46a) for γ, at 0 < m < 1.
    fn tilt(&self, m: f64) -> Result<Tilt> {
        let l = self.model.l(&m);
        let exponents = |gamma: f64| self.fields.iter().map(move |u| l * u - gamma);
        let (level, top) = (((1.0 - m) / m).ln(), l * self.fields.iter().copied().fold(0.0, f64::max));
        let excess = |gamma: &f64| exponents(*gamma).map(|x| logistic(&x)).sum::<f64>() / self.n() - m;
        let gamma = find_root(excess, &(level - 1.0), &(level + top + 1.0))?;
        let h = m * gamma + exponents(gamma).map(|x| softplus(&x)).sum::<f64>() / self.n();
        Ok(Tilt { m, gamma, chances: exponents(gamma).map(|x| logistic(&x)).collect(), h })
    }

    /// h + t̃: the growth rate of the sum over the supports of one magnetization.
    fn exponent(&self, tilt: &Tilt) -> f64 {
        tilt.h + self.t_tilde(&self.model, &tilt.m)
    }

    /// ∂h/∂m of (C.51).
    fn h_slope(&self, tilt: &Tilt) -> f64 {
        tilt.gamma + self.moments(&tilt.chances)[1] * derivative(|m| self.model.dual().l(m), &tilt.m)
    }

    /// The left side of (C.53a) less its right side.
    fn slope(&self, tilt: &Tilt) -> f64 {
        self.h_slope(tilt) + derivative(|m| self.t_tilde(&self.model.dual(), m), &tilt.m)
    }

    /// The solution of (C.63a) and (C.63b) with the largest exponent.
    pub fn saddle(&self) -> Result<Tilt> {
        let grid = (-6..=6).map(|step| logistic(&(1.5 * f64::from(step)))).collect_vec();
        let solutions = find_roots(|m| self.tilt(*m).map_or(f64::NAN, |tilt| self.slope(&tilt)), &grid)?;
        let tilts: Vec<Tilt> = solutions.into_iter().map(|m| self.tilt(m)).try_collect()?;
        let best = tilts.into_iter().max_by(|a, b| self.exponent(a).total_cmp(&self.exponent(b)));
        best.ok_or_else(|| Error::not_converged("(C.63) has no solution on the grid"))
    }

    fn q(&self, parameters: [f64; 4]) -> f64 {
        q(&self.model, &self.power, parameters)
    }

    fn w(&self, parameters: [f64; 4]) -> f64 {
        w(&self.model, &self.power, parameters)
    }

    /// (1/n) ln ξ as (C.4) and (C.9) have it, for a support with (1/n) Σsᵢ = m and (1/n) Σuᵢsᵢ = ρ.
    fn ln_xi(&self, [m, rho]: [f64; 2]) -> f64 {
        self.t_tilde(&self.model, &m) - self.f(&m) + self.model.l(&m) * rho
    }
}

/// q of (C.64), where `power` is ‖y‖²/n.
fn q<T: Real>(model: &Model<T>, power: &T, [m, rho1, rho2, rho3]: [T; 4]) -> T {
    let g = model.g(&m);
    let correction = model.snr() * 2.0 * model.b(&m) / &g * &rho2 * (rho1 - m.clone() * power);
    (model.beta().clone() / g).square() * model.alpha(&m, &rho2) * (rho3 - correction)
}

/// w of (C.69).
fn w<T: Real>(model: &Model<T>, power: &T, [m, rho1, ..]: [T; 4]) -> T {
    model.known_support(&m) + q(model, power, [m.clone(), rho1.clone(), m, rho1])
}
