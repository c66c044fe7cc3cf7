//! Sums over trials that do not depend on their order.

use std::fmt;
use std::str::FromStr;

use rug::Float;

use crate::error::{Error, Result, require};
use crate::numerics::{BigFloat, Rational, Real};

/// Enough to hold the sum of 2⁶⁴ squares of any `f64` exactly.
const BITS: u32 = 4300;

/// The count, sum and sum of squares of some samples, without any rounding.
///
/// However the trials are split among threads, shards and restarts, their tallies merge to the same one.
///
/// ```
/// use sparse_limits::simulation::Tally;
///
/// let mut tally = Tally::default();
/// [1e100, 3.0, -1e100].into_iter().try_for_each(|sample| tally.add(sample))?;
/// assert_eq!(tally.mean(), 1.0);
/// assert_eq!(tally.to_string().parse::<Tally>()?, tally);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    count: u64,
    sum: Float,
    squares: Float,
}

impl Default for Tally {
    fn default() -> Self {
        Self { count: 0, sum: Float::new(BITS), squares: Float::new(BITS) }
    }
}

impl Tally {
    /// Adds one finite sample.
    pub fn add(&mut self, sample: f64) -> Result<()> {
        if !sample.is_finite() {
            return Err(Error::not_converged("a trial gave a value beyond the range of floating point"));
        }
        self.count = self.count.saturating_add(1);
        if sample != 0.0 {
            self.sum += sample;
            self.squares += Float::with_val(2 * f64::MANTISSA_DIGITS, sample).square();
        }
        Ok(())
    }

    /// Adds the samples of another tally.
    pub fn merge(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        self.sum += &other.sum;
        self.squares += &other.squares;
    }

    /// Merges the tallies of several quantities, one by one. An empty list stands for no trials.
    ///
    /// ```
    /// use sparse_limits::simulation::Tally;
    ///
    /// // The tallies of the single samples 1 and 3.
    /// let mut tallies = Vec::new();
    /// Tally::merge_all(&mut tallies, &["1 1 1".parse()?]);
    /// tallies[0].merge(&"1 3 9".parse()?);
    /// assert_eq!((tallies[0].count(), tallies[0].mean(), tallies[0].std_error()), (2, 2.0, Some(1.0)));
    /// # Ok::<(), sparse_limits::Error>(())
    /// ```
    pub fn merge_all(tallies: &mut Vec<Self>, others: &[Self]) {
        tallies.resize_with(tallies.len().max(others.len()), Self::default);
        tallies.iter_mut().zip(others).for_each(|(tally, other)| tally.merge(other));
    }

    /// The number of samples.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their mean, or NaN if there are none.
    pub fn mean(&self) -> f64 {
        (self.sum.clone() / self.count).to_f64()
    }

    /// The standard error of the mean, which takes two samples.
    pub fn std_error(&self) -> Option<f64> {
        let [sum, squares] = self.exact_sums();
        let variance = || (squares - sum.square() / self.count) / self.count / (self.count - 1);
        (self.count > 1).then(|| BigFloat::exact(variance()).sqrt().to_f64())
    }

    fn exact_sums(&self) -> [Rational; 2] {
        [&self.sum, &self.squares].map(|sum| sum.to_rational().unwrap_or_default())
    }
}

/// The count and both sums, as exact fractions with spaces between them.
impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [sum, squares] = self.exact_sums();
        write!(formatter, "{} {sum} {squares}", self.count)
    }
}

impl FromStr for Tally {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || Error::invalid("a tally", "must be a count and two fractions");
        let [count, sum, squares] = text.split(' ').collect::<Vec<_>>()[..] else { return Err(malformed()) };
        let fraction = |text: &str| text.parse::<Rational>().map_err(|_| malformed());
        let (count, sum, squares) = (count.parse().map_err(|_| malformed())?, fraction(sum)?, fraction(squares)?);
        require(sum.clone().square() <= squares.clone() * count, "a tally", "must not have a negative variance")?;
        Ok(Self { count, sum: Float::with_val(BITS, sum), squares: Float::with_val(BITS, squares) })
    }
}

impl serde::Serialize for Tally {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Tally {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
