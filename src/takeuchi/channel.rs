//! The model (1).

use std::fmt;

use super::require_limit;
use crate::claim::Value;
use crate::error::{Limit, Result, require_positive};
use crate::estimators::Alphabet;
use crate::numerics::{Integer, Interval, Rational, Real};

/// The channel y = x + ω, where x has k non-zero entries out of N and ω has variance σ²/ln(N/k).
///
/// ```
/// use sparse_limits::{numerics::Interval, takeuchi::Channel};
///
/// let channel = Channel::new(1 << 16, 16, "1".parse()?, 0.25)?;
/// assert_eq!(channel.noise_variance(), 0.25 / 4096f64.ln());
/// assert_eq!(channel.to_string(), "N = 2^16, k = 16, U = {1}, σ² = 0.25");
/// assert!(*channel.n() == 65_536 && *channel.k() == 16 && channel.ratio() == 4096);
/// assert_eq!((channel.alphabet().size(), channel.sigma2()), (1, &0.25));
/// assert!(channel.convert::<Interval>().log_ratio().width() < 1e-35);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Channel<T> {
    n: Integer,
    k: Integer,
    alphabet: Alphabet,
    sigma2: T,
}

impl<T: Real> Channel<T> {
    /// The channel with 1 ≤ k < N and σ² > 0.
    pub fn new(n: impl Into<Integer>, k: impl Into<Integer>, alphabet: Alphabet, sigma2: T) -> Result<Self> {
        let (n, k) = (n.into(), k.into());
        Limit::AtLeast(1.0).check("k", k.to_f64())?;
        require_limit(k < n, "k", &k.to_f64(), Limit::AtMost(n.to_f64() - 1.0))?;
        require_positive("sigma2", &sigma2)?;
        Ok(Self { n, k, alphabet, sigma2 })
    }

    /// N, the length of the signal.
    pub fn n(&self) -> &Integer {
        &self.n
    }

    /// k, the number of its non-zero entries.
    pub fn k(&self) -> &Integer {
        &self.k
    }

    /// U, the values of those entries.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// σ², the noise level.
    pub fn sigma2(&self) -> &T {
        &self.sigma2
    }

    /// N/k.
    pub fn ratio(&self) -> Rational {
        (&self.n, &self.k).into()
    }

    /// ln(N/k), which is finite in `f64` even where N/k is not.
    pub fn log_ratio(&self) -> T {
        T::from_interval(&Interval::exact(self.ratio() - 1).ln_1p())
    }

    /// σ²/ln(N/k), the variance of each noise sample.
    pub fn noise_variance(&self) -> T {
        self.sigma2.clone() / self.log_ratio()
    }

    /// The same channel in another arithmetic.
    pub fn convert<U: Real>(&self) -> Channel<U> {
        let sigma2 = U::from_interval(&self.sigma2.to_interval());
        Channel { n: self.n.clone(), k: self.k.clone(), alphabet: self.alphabet.clone(), sigma2 }
    }
}

impl<T: Real> fmt::Display for Channel<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = |size: &Integer| match size.significant_bits() {
            bits @ 12.. if size.is_power_of_two() => format!("2^{}", bits - 1),
            _ => Value::from(size).to_string(),
        };
        let (n, k, sigma2) = (size(&self.n), size(&self.k), self.sigma2.to_interval());
        write!(formatter, "N = {n}, k = {k}, U = {}, σ² = {sigma2}", self.alphabet)
    }
}
