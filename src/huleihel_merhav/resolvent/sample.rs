//! Finite matrices B = XGXᴴ.

use super::SampleCovariance;
use crate::claim::{Argument, Check, Claim, FromArgument, Obstacle, Point};
use crate::error::{Limit, Result, require};
use crate::huleihel_merhav::ensemble::{draw_matrix, share};
use crate::numerics::Rational;
use crate::numerics::random::Stream;
use crate::simulation::dense::Matrix;
use crate::simulation::random_matrix::Entries;

/// c = 1/4, with unequal weights of which one is zero.
pub const WIDE: &str = "c = 0.25; g = [0, 0.5, 1, 1, 4]";
/// c = 8/5, where B is singular.
pub const TALL: &str = "c = 1.6; g = [0.25, 0.25, 1, 2, 3]";

/// Declares the parameters of a [`Case`], with the clause `entries` for its law, and γ.
pub fn declare_covariance(claim: Claim, entries: &str) -> Claim {
    claim
        .parameters(format!("for c in (0, inf); for vector g; {entries}; for gamma in (0, inf)"))
        .obstacle(Obstacle::Probability)
        .size_limit("c", 1.6)
        .size_limit("1/c", 4)
        .size_limit("gamma", 100)
        .size_limit("1/gamma", 4)
}

/// The law of √l Xᵢⱼ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Law {
    Centred(Entries),
    /// Gaussian, with mean 1.
    Shifted,
    /// Circular complex Gaussian.
    Complex,
}

impl FromArgument for Law {
    fn from_argument(argument: &Argument) -> Option<Self> {
        match String::from_argument(argument)?.as_str() {
            "shifted" => Some(Self::Shifted),
            "complex" => Some(Self::Complex),
            _ => Entries::from_argument(argument).map(Self::Centred),
        }
    }
}

/// A sequence of matrices, with m = `rows` · n and l = `columns` · n. The diagonal of G repeats `weights`.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub rows: f64,
    pub columns: f64,
    pub weights: [f64; 5],
    pub law: Law,
}

impl Case {
    /// The case at `point`. It has l = n/4 if c ≥ 1, and otherwise l = n.
    pub fn read(check: &mut Check, point: &Point) -> Result<Self> {
        let (ratio, given) = (point.get::<Rational>("c")?, point.get::<Vec<Rational>>("g")?);
        check.assume(given.iter().all(|weight| *weight >= 0), "no entry of g is negative")?;
        require(5 % given.len() == 0, "g", format!("must have 1 or 5 entries, not {}", given.len()))?;
        let weights: [f64; 5] = std::array::from_fn(|index| given[index % given.len()].to_f64());
        for limit in [Limit::AtLeast(0.1), Limit::AtMost(10.0)] {
            limit.check("the largest entry of g", weights.into_iter().fold(0.0, f64::max))?;
        }
        let columns = if ratio >= 1 { 0.25 } else { 1.0 };
        Ok(Self { rows: point.get::<f64>("c")? * columns, columns, weights, law: point.get("entries")? })
    }

    pub fn limit(&self) -> Result<SampleCovariance<f64>> {
        SampleCovariance::new(self.rows / self.columns, self.weights.into())
    }

    /// The limit at the aspect ratio that the matrices of size n have.
    pub fn get_rounded_limit(&self, n: usize) -> Result<SampleCovariance<f64>> {
        SampleCovariance::new(self.order(n) as f64 / share(self.columns, n) as f64, self.weights.into())
    }

    /// m.
    pub fn order(&self, n: usize) -> usize {
        share(self.rows, n)
    }

    /// √G Xᴴ, whose Gram matrix is B. A complex matrix P + iQ is given as the real matrix [P, −Q; Q, P].
    pub fn factor(&self, n: usize, stream: &mut Stream) -> Matrix {
        let (m, l) = (self.order(n), share(self.columns, n));
        let deviations = self.weights.map(|weight| (weight / l as f64).sqrt());
        let mut part = |entries: Entries, mean: f64, scale: f64| {
            let draws = draw_matrix(entries, l, m, 1, stream);
            Matrix::from_fn(l, m, |row, column| {
                (draws[(row, column)] + mean) * scale * deviations[row % deviations.len()]
            })
        };
        match self.law {
            Law::Centred(entries) => part(entries, 0.0, 1.0),
            Law::Shifted => part(Entries::Gaussian, 1.0, 1.0),
            Law::Complex => {
                let [p, q] = [(); 2].map(|()| part(Entries::Gaussian, 0.0, 0.5f64.sqrt()));
                Matrix::from_fn(2 * l, 2 * m, |row, column| match (row < l, column < m) {
                    (true, false) => -q[(row, column - m)],
                    (false, true) => q[(row - l, column)],
                    _ => p[(row % l, column % m)],
                })
            }
        }
    }
}
