//! Gallager's reliability function: (17)–(20) of Lemma 1, and their derivation (62)–(73).

mod claims;

pub(super) use claims::chapter;

use crate::error::{Limit, Result, require, require_positive};
use crate::estimators::Alphabet;
use crate::numerics::Real;

/// The exponent of the probability that the ML estimate has w wrong positions, and wrong values in w′ right positions.
///
/// ```
/// use sparse_limits::takeuchi::reliability::Reliability;
///
/// let reliability = Reliability::new(&"1,2".parse()?, 1, 1)?;
/// assert_eq!(reliability.at(&0.0625)?, 5.0);
/// assert_eq!(reliability.at(&1.0)?, 0.0);
/// assert_eq!([reliability.least_a(), reliability.least_b()], [2.0, 1.0]);
///
/// // The three cases join at their boundaries.
/// let [critical, capacity, end] = reliability.boundaries();
/// assert_eq!(reliability.low_noise(&critical), reliability.medium_noise(&critical));
/// assert_eq!(reliability.medium_noise(&capacity), reliability.high_noise(&capacity));
/// assert_eq!(reliability.high_noise(&end), 0.0);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reliability<T> {
    w: T,
    /// u_min².
    power: T,
    /// d_min² w′.
    value_distance: T,
}

impl<T: Real> Reliability<T> {
    /// The exponent for w ≥ 1 and w′ ≥ 0. An alphabet of one point has no wrong values, so it needs w′ = 0.
    pub fn new(alphabet: &Alphabet, w: u64, w_prime: u64) -> Result<Self> {
        Limit::AtLeast(1.0).check("w", w as f64)?;
        require_wrong_values(alphabet, w_prime)?;
        let [power, value_distance] = [alphabet.u_min().square(), alphabet.d_min().square() * w_prime].map(T::exact);
        Ok(Self::of_reals(T::exact(w), power, value_distance))
    }

    /// The exponent for any positive w and u_min², and any d_min² w′ ≥ 0.
    pub(super) fn of_reals(w: T, power: T, value_distance: T) -> Self {
        Self { w, power, value_distance }
    }

    /// The least squared distance a on the true support: u_min² w + d_min² w′.
    pub fn least_a(&self) -> T {
        self.least_b() + &self.value_distance
    }

    /// The least squared distance b off the true support: u_min² w.
    pub fn least_b(&self) -> T {
        self.power.clone() * &self.w
    }

    /// The values of σ² at which (17) passes from one case to the next. The exponent is 0 from the last one on.
    pub fn boundaries(&self) -> [T; 3] {
        [self.power.clone() / 8.0, self.power.clone() / 2.0, self.least_a() / &self.w / 2.0]
    }

    /// E_{w,w′}(σ²) of (17), for σ² > 0.
    pub fn at(&self, sigma2: &T) -> Result<T> {
        require_positive("sigma2", sigma2)?;
        let [critical, capacity, end] = self.boundaries();
        let beyond_capacity = || sigma2.if_below(&end, || self.high_noise(sigma2), || T::of(0.0));
        let beyond_critical = || sigma2.if_below(&capacity, || self.medium_noise(sigma2), beyond_capacity);
        Ok(sigma2.if_below(&critical, || self.low_noise(sigma2), beyond_critical))
    }

    /// E⁽¹⁾ of (18).
    pub fn low_noise(&self, sigma2: &T) -> T {
        (self.power.clone() / sigma2 / 4.0 - 1.0) * &self.w + self.value_distance.clone() / sigma2 / 8.0
    }

    /// E⁽²⁾ of (19).
    pub fn medium_noise(&self, sigma2: &T) -> T {
        let margin = self.power.clone() - (self.power.clone() * sigma2 * 2.0).sqrt();
        (margin * &self.w * 2.0 + &self.value_distance).square() / (self.least_a() * sigma2 * 8.0)
    }

    /// E⁽³⁾ of (20).
    pub fn high_noise(&self, sigma2: &T) -> T {
        let margin = self.power.clone() - sigma2.clone() * 2.0;
        (margin * &self.w + &self.value_distance).square() / (self.least_a() * sigma2 * 8.0)
    }
}

/// Fails if `w_prime` is positive for an `alphabet` of one point, which has no wrong values.
pub(super) fn require_wrong_values(alphabet: &Alphabet, w_prime: u64) -> Result<()> {
    require(alphabet.size() > 1 || w_prime == 0, "w-prime", format!("{w_prime} must be 0 for an alphabet of one point"))
}

/// E(σ²; ρ, a, b) of (62): Gallager's exponent for w wrong positions, at squared distances a and b from the signal.
///
/// ```
/// use sparse_limits::takeuchi::reliability::{Reliability, gallager_exponent};
///
/// // At low noise the best ρ is 1. The least distances are a = 2 and b = 1.
/// let reliability = Reliability::new(&"1,2".parse()?, 1, 1)?;
/// assert_eq!(gallager_exponent(&0.0625, &1.0, &2.0, &1.0, &1.0), reliability.at(&0.0625)?);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn gallager_exponent<T: Real>(sigma2: &T, rho: &T, a: &T, b: &T, w: &T) -> T {
    (a.clone() + b).square() * rho / ((a.clone() * rho + b) * sigma2 * 8.0) - w.clone() * rho
}
