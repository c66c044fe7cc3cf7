//! The laws of the independent entries of a matrix.

use rand::RngExt;

use super::dense::Matrix;
use crate::choices::choices;
use crate::numerics::random::{Stream, normal};

choices! {
    /// A law with mean 0 and variance 1.
    Entries for "entries" {
        /// The standard normal law.
        Gaussian = "gaussian",
        /// ±1, with equal chances.
        Rademacher = "rademacher",
        /// Uniform between −√3 and √3.
        Uniform = "uniform",
    }
}

impl Entries {
    /// One draw.
    #[inline]
    pub fn draw(self, stream: &mut Stream) -> f64 {
        match self {
            Self::Gaussian => normal(stream),
            Self::Rademacher => f64::from(stream.random::<bool>()) * 2.0 - 1.0,
            Self::Uniform => (stream.random::<f64>() - 0.5) * 12f64.sqrt(),
        }
    }

    /// The mean of the fourth power of a draw.
    ///
    /// ```
    /// use sparse_limits::numerics::{random::stream, statistics::Mean};
    /// use sparse_limits::simulation::random_matrix::Entries;
    ///
    /// for law in Entries::ALL {
    ///     let powers: Mean = (0..10_000).map(|trial| law.draw(&mut stream(0, trial)).powi(4)).collect();
    ///     assert!((powers.value() - law.fourth_moment()).abs() <= 6.0 * powers.std_error());
    /// }
    /// ```
    pub fn fourth_moment(self) -> f64 {
        match self {
            Self::Gaussian => 3.0,
            Self::Rademacher => 1.0,
            Self::Uniform => 1.8,
        }
    }

    /// A matrix of independent draws, scaled to variance 1/n.
    pub(crate) fn matrix(self, rows: usize, columns: usize, n: usize, stream: &mut Stream) -> Matrix {
        let deviation = (n as f64).sqrt().recip();
        Matrix::from_fn(rows, columns, |_, _| deviation * self.draw(stream))
    }
}
