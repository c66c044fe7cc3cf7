//! Gaussian tails, log-binomials and sums of exponentials, without underflow or cancellation.

mod alternating;
mod functions;
mod mills;

pub(crate) use alternating::alternating_sum;
pub use functions::*;
pub(crate) use mills::mills_ratio;
