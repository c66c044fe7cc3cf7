//! The parameters that `eval` and `simulate` share.

use super::{Kind, Parameter};

pub const N: Parameter = Parameter::new("n", Kind::Numbers, "The length of the signal");
pub const K: Parameter = Parameter::new("k", Kind::Numbers, "The number of its non-zero entries");
pub const ALPHABET: Parameter = Parameter::new("alphabet", Kind::Alphabet, "Their possible values, as one set").or("1");
pub const SIGMA2: Parameter = Parameter::new("sigma2", Kind::Level { sign: -1 }, "Takeuchi's noise level σ²");

pub const P: Parameter = Parameter::new("p", Kind::Numbers, "The probability that an entry is not zero");
pub const M: Parameter = Parameter::new("m", Kind::Numbers, "The share of the entries that lie in the support");
pub const RATE: Parameter = Parameter::new("rate", Kind::Numbers, "R, the measurements per entry");
pub const BETA: Parameter = Parameter::new("beta", Kind::Level { sign: 1 }, "β, the inverse of the noise variance");
pub const SIGNAL_VARIANCE: Parameter =
    Parameter::new("signal-variance", Kind::Numbers, "Huleihel and Merhav's σ², the variance of a non-zero entry")
        .or("1");

/// The options of the linear model, whose support has `--p` or `--support-exponent`, and whose values have
/// `--signal-variance` or `--alphabet`.
pub mod model {
    use super::{Kind, Parameter};

    pub const P: Parameter = super::P.with_alternative("support-exponent");
    pub const SUPPORT_EXPONENT: Parameter = Parameter::new(
        "support-exponent",
        Kind::SupportExponent,
        "Instead of --p: f(m), for a support of mn entries whose probability is proportional to exp(n f(m))",
    )
    .make_optional();
    pub const SIGNAL_VARIANCE: Parameter = super::SIGNAL_VARIANCE.with_alternative("alphabet");
    pub const ALPHABET: Parameter = Parameter::new(
        "alphabet",
        Kind::Alphabet,
        "The values of a non-zero entry, as one set. Without it, they are Gaussian",
    )
    .make_optional();
    pub const MATRIX: Parameter = Parameter::new(
        "matrix",
        Kind::Words(&["gaussian", "orthogonal"]),
        "Independent entries of variance 1/n (the default), or Haar rows with HHᵀ = I",
    )
    .make_optional();
}
