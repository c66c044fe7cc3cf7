//! The quadratic source f(m) = am + bm²/2, and its mean-field equations (29) and (30).

mod claims;

pub(super) use claims::chapter;

use super::parameter_limits::{require_limits, require_magnitude};
use crate::claim::Point;
use crate::error::{Limit, Result};
use crate::estimators::SupportPrior;
use crate::numerics::Real;
use crate::numerics::roots::polish_root;
use crate::numerics::special::logistic;

/// The largest |f′| of a source.
const MAX_FIELD: f64 = 240.0;

/// The parameters of a quadratic [`Source`].
pub(super) const QUADRATIC_SOURCE: &str = "for a in (-inf, inf); for b in (-inf, inf)";

/// The source at a point with the parameters of [`QUADRATIC_SOURCE`].
pub(super) fn read_source(point: &Point) -> Result<Source<f64>> {
    Source::quadratic(&point.get("a")?, &point.get("b")?)
}

/// A law of supports with f(m) = am + bm²/2, and its prior magnetization m_a, in any arithmetic.
///
/// ```
/// use sparse_limits::huleihel_merhav::curie_weiss::Source;
///
/// let source = Source::quadratic(&-3.0, &4.0)?;
/// let m_a: &f64 = source.magnetization();
/// assert!((source.mean_field(m_a) - m_a).abs() < 1e-15);
/// assert_eq!((source.f(&1.0), source.field(&1.0)), (-1.0, 1.0));
/// assert_eq!(Source::iid(&0.5)?.convert::<f64>().field(&0.3), 0.0);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Source<T> {
    a: T,
    b: T,
    m_a: T,
}

impl<T: Real> Source<T> {
    /// Independent entries, each non-zero with probability p: a = ln(p/(1 − p)) and b = 0, for 10⁻¹⁰⁰ ≤ p < 1.
    pub fn iid(p: &T) -> Result<Self> {
        let a = p.ln() - (-p.clone()).ln_1p();
        require_limits("p", p, &[Limit::Below(1.0)])?;
        require_magnitude("p", p, 1e-100..=1.0)?;
        require_limits("the log-odds of p", &a, &[Limit::AtMost(MAX_FIELD)])?;
        Ok(Self { a, b: T::of(0.0), m_a: p.clone() })
    }

    /// The source with |a| and |a + b| at most 240. It fails where m_a is not unique: at a = −b/2 with b > 4.
    pub fn quadratic(a: &T, b: &T) -> Result<Self> {
        for slope in [a.clone(), a.clone() + b] {
            require_limits("the slope of f", &slope, &[Limit::AtLeast(-MAX_FIELD), Limit::AtMost(MAX_FIELD)])?;
        }
        let rough = SupportPrior::quadratic(a.to_f64(), b.to_f64())?.magnetization()?;
        let source = Self { a: a.clone(), b: b.clone(), m_a: T::of(rough) };
        Ok(Self { m_a: polish_root(|m| Ok(source.mean_field(m) - m), rough)?, ..source })
    }

    /// m_a of (4), the maximizer of h₂ + f.
    pub fn magnetization(&self) -> &T {
        &self.m_a
    }

    /// f(m).
    pub fn f(&self, m: &T) -> T {
        (self.b.clone() * m / 2.0 + &self.a) * m
    }

    /// f′(m).
    pub fn field(&self, m: &T) -> T {
        self.b.clone() * m + &self.a
    }

    /// The right side of (30): ½[1 + tanh((bm + a)/2)].
    pub fn mean_field(&self, m: &T) -> T {
        logistic(&self.field(m))
    }

    /// The same source in another arithmetic.
    pub fn convert<U: Real>(&self) -> Source<U> {
        let [a, b, m_a] = [&self.a, &self.b, &self.m_a].map(|value| U::from_interval(&value.to_interval()));
        Source { a, b, m_a }
    }
}
