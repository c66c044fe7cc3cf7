//! Independent entries that are zero or in an alphabet.

use super::{Alphabet, Prior, Slab, Sparsity};
use crate::error::{Result, require};
use crate::numerics::{Rational, Real};

/// The law of an entry that is uniform on an alphabet with probability p, and 0 otherwise.
///
/// ```
/// use sparse_limits::numerics::{Interval, Real};
/// use sparse_limits::prior::{BernoulliAlphabet, Prior};
///
/// // At a high SNR, a sign carries ln 2 nats.
/// let channel = BernoulliAlphabet::new(1, "1,-1".parse()?)?.build_channel::<Interval>()?;
/// assert_eq!(channel.mutual_information(&Interval::of(1e3))?.to_decimal(10).unwrap(), "0.6931471806");
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct BernoulliAlphabet {
    p: Rational,
    alphabet: Alphabet,
}

impl BernoulliAlphabet {
    /// The law with 0 < p ≤ 1, where p is an integer, a [`Rational`] or a pair (numerator, denominator).
    pub fn new(p: impl Into<Rational>, alphabet: Alphabet) -> Result<Self> {
        let p = p.into();
        Sparsity::Probability(f64::exact(&p)).validate(1)?;
        require(p <= 1, "p", format!("{p} exceeds the limit 1"))?;
        Ok(Self { p, alphabet })
    }
}

impl Prior for BernoulliAlphabet {
    fn sparsity(&self) -> Sparsity {
        Sparsity::Probability(f64::exact(&self.p))
    }

    fn slab(&self) -> Slab {
        Slab::Alphabet(self.alphabet.clone())
    }

    fn get_exact_probability<T: Real>(&self) -> Option<T> {
        Some(T::exact(&self.p))
    }
}
