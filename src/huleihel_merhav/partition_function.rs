//! The partition function (31), its closed form (64) and its derivatives: Lemma 1 and (56)–(92).
//!
//! These are the paper's lines, one support at a time. For use on data, see
//! [`Regression::exact_posterior`](crate::estimators::Regression::exact_posterior).

mod case;
mod claims;
mod derivatives;
mod lemma;

use itertools::Itertools;

pub(super) use claims::chapter;

use crate::numerics::{Dual, Real, dot};
use crate::simulation::linear_model;

/// One matrix H and one observation y, with the variances of the model.
#[derive(Clone)]
pub(super) struct Instance<T> {
    pub columns: Vec<Vec<T>>,
    pub y: Vec<T>,
    pub beta: T,
    pub signal_variance: T,
}

/// The Gaussian integral over the entries of one support.
pub(super) struct Conditional<T> {
    support: Vec<usize>,
    /// 𝓗ˢ of (53).
    covariance: Vec<Vec<T>>,
    /// 𝓗ˢ(βH_sᵀy + λ_s).
    mean: Vec<T>,
    /// The quadratic form in the exponent of (63).
    pub energy: T,
    /// ln det(βH_sᵀH_s + I/σ²).
    ln_det: T,
    /// ln ξ of (65).
    pub ln_xi: T,
}

impl Instance<f64> {
    pub fn of(drawn: &linear_model::Instance, beta: f64, signal_variance: f64) -> Self {
        let columns = drawn.columns().map(<[f64]>::to_vec).collect();
        Self { columns, y: drawn.measurements.clone(), beta, signal_variance }
    }
}

impl<T: Real> Instance<T> {
    pub fn n(&self) -> usize {
        self.columns.len()
    }

    fn supports(&self) -> impl Iterator<Item = Vec<usize>> + use<T> {
        (0..self.n()).powerset()
    }

    fn dual(&self) -> Instance<Dual<T>> {
        Instance {
            columns: self.columns.iter().map(|column| constants(column)).collect(),
            y: constants(&self.y),
            beta: Dual::constant(self.beta.clone()),
            signal_variance: Dual::constant(self.signal_variance.clone()),
        }
    }

    /// ‖y − Hx‖².
    fn residual(&self, x: &[T]) -> T {
        let fitted = |row: usize| self.columns.iter().zip(x).map(|(h, x)| h[row].clone() * x).sum::<T>();
        self.y.iter().enumerate().map(|(row, y)| (fitted(row) - y).square()).sum()
    }

    /// The logarithm of (56), where ‖y − Hx‖² is `residual`.
    fn ln_likelihood(&self, residual: T) -> T {
        ((self.beta.clone() / T::pi() / 2.0).ln() * self.y.len() as f64 - residual * &self.beta) / 2.0
    }

    /// C of (64): the likelihood of x = 0.
    fn constant(&self) -> T {
        self.ln_likelihood(dot(&self.y, &self.y)).exp()
    }

    /// βH_sᵀH_s + I/σ².
    fn precision(&self, support: &[usize]) -> Vec<Vec<T>> {
        let ridge = |i, j| self.signal_variance.recip() * f64::from(i == j);
        let entry = |i: usize, j: usize| dot(&self.columns[i], &self.columns[j]) * &self.beta + ridge(i, j);
        support.iter().map(|&i| support.iter().map(|&j| entry(i, j)).collect()).collect()
    }

    /// βH_sᵀy + λ_s.
    fn field(&self, support: &[usize], lambda: &[T]) -> Vec<T> {
        support.iter().map(|&i| dot(&self.columns[i], &self.y) * &self.beta + &lambda[i]).collect()
    }

    fn tilted(&self, support: &[usize], lambda: &[T]) -> Conditional<T> {
        let ((covariance, ln_det), field) = (invert(self.precision(support)), self.field(support, lambda));
        let mean = times(&covariance, &field);
        let energy = dot(&field, &mean);
        let ln_xi = (energy.clone() - &ln_det - self.signal_variance.ln() * support.len() as f64) / 2.0;
        Conditional { support: support.to_vec(), covariance, mean, energy, ln_det, ln_xi }
    }

    /// The integral over one support at λ = 0.
    pub fn given(&self, support: &[usize]) -> Conditional<T> {
        self.tilted(support, &vec![T::of(0.0); self.n()])
    }

    /// Σ P(s) ξ(y, H_s, λ_s) of (66). `prior` holds the probability of one support of each size.
    fn sum(&self, prior: &[T], lambda: &[T]) -> T {
        self.supports().map(|support| self.tilted(&support, lambda).ln_xi.exp() * &prior[support.len()]).sum()
    }

    /// One support's integral in (31), by a second route that works among the k measurements: the factor exp(λᵀx)
    /// moves the mean of x_s to σ²λ_s, and y is then normal with covariance I/β + σ²H_sH_sᵀ.
    fn ln_evidence(&self, support: &[usize], lambda: &[T]) -> T {
        let (rows, variance) = (0..self.y.len(), &self.signal_variance);
        let over_support = |term: &dyn Fn(usize) -> T| support.iter().map(|&i| term(i)).sum::<T>() * variance;
        let entry = |a: usize, b: usize| {
            over_support(&|i| self.columns[i][a].clone() * &self.columns[i][b]) + self.beta.recip() * f64::from(a == b)
        };
        let (inverse, ln_det) = invert(rows.clone().map(|a| rows.clone().map(|b| entry(a, b)).collect()).collect());
        let centred =
            rows.map(|a| over_support(&|i| self.columns[i][a].clone() * &lambda[i]) - &self.y[a]).collect_vec();
        let ln_volume = ln_det + (T::pi() * 2.0).ln() * self.y.len() as f64;
        (over_support(&|i| lambda[i].square()) - dot(&centred, &times(&inverse, &centred)) - ln_volume) / 2.0
    }

    /// Z(y, H; λ) of (31), by the second route.
    fn partition(&self, prior: &[T], lambda: &[T]) -> T {
        self.supports().map(|support| self.ln_evidence(&support, lambda).exp() * &prior[support.len()]).sum()
    }

    /// J₁ of (81).
    fn j1(&self, s: &Conditional<T>) -> T {
        (s.trace() + dot(&s.mean, &s.mean)) / self.n() as f64
    }

    /// J₂ of (88). Its matrix Q of (52) has a 1 where both supports name the same entry.
    pub fn j2(&self, s: &Conditional<T>, r: &Conditional<T>) -> T {
        let q = s.support.iter().map(|i| r.support.iter().map(|j| T::of(f64::from(i == j))).collect()).collect_vec();
        dot(&s.mean, &times(&q, &r.mean)) / self.n() as f64
    }

    /// Every support with its probability μ of (91).
    fn posterior(&self, prior: &[T]) -> Vec<(T, Conditional<T>)> {
        let weigh = |given: Conditional<T>| (given.ln_xi.exp() * &prior[given.support.len()], given);
        let weighted = self.supports().map(|support| weigh(self.given(&support))).collect_vec();
        let total: T = weighted.iter().map(|(weight, _)| weight.clone()).sum();
        weighted.into_iter().map(|(weight, given)| (weight / &total, given)).collect()
    }

    /// The two terms of (90): (82) and (89).
    fn mmse_terms(&self, prior: &[T]) -> [T; 2] {
        let posterior = self.posterior(prior);
        let pairs = posterior.iter().cartesian_product(&posterior);
        [
            posterior.iter().map(|(mu, s)| self.j1(s) * mu).sum(),
            pairs.map(|((mu_s, s), (mu_r, r))| self.j2(s, r) * mu_s * mu_r).sum(),
        ]
    }
}

impl<T: Real> Conditional<T> {
    fn trace(&self) -> T {
        self.covariance.iter().enumerate().map(|(i, row)| row[i].clone()).sum()
    }

    /// eᵢᵀ𝓗ˢ(βH_sᵀy + λ_s) and eᵢᵀ𝓗ˢeᵢ, which are 0 unless i lies in the support.
    fn entry(&self, i: usize) -> (T, T) {
        let at = |index: usize| (self.mean[index].clone(), self.covariance[index][index].clone());
        self.support.iter().position(|&j| j == i).map_or((T::of(0.0), T::of(0.0)), at)
    }
}

fn times<T: Real>(matrix: &[Vec<T>], vector: &[T]) -> Vec<T> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

fn constants<T: Real>(values: &[T]) -> Vec<Dual<T>> {
    values.iter().cloned().map(Dual::constant).collect()
}

/// `point`, with its entry i as the variable.
pub(super) fn varying<T: Real>(point: &[T], i: usize) -> Vec<Dual<T>> {
    point.iter().enumerate().map(|(j, x)| Dual { value: x.clone(), slope: T::of(f64::from(i == j)) }).collect()
}

/// The inverse and the log-determinant of a positive definite matrix, by Gauss–Jordan elimination in place.
fn invert<T: Real>(mut rows: Vec<Vec<T>>) -> (Vec<Vec<T>>, T) {
    let mut ln_det = T::of(0.0);
    for i in 0..rows.len() {
        let pivot = std::mem::replace(&mut rows[i][i], T::of(1.0));
        let scaled = rows[i].iter().map(|entry| entry.clone() / &pivot).collect_vec();
        for row in &mut rows {
            let factor = std::mem::replace(&mut row[i], T::of(0.0));
            row.iter_mut().zip(&scaled).for_each(|(entry, above)| *entry = entry.clone() - factor.clone() * above);
        }
        (rows[i], ln_det) = (scaled, ln_det + pivot.ln());
    }
    (rows, ln_det)
}
