//! Limits on the paper's parameters.

pub(super) use crate::numerics::limits::{require_fraction, require_limits, require_magnitude};

/// The name under which an error carries βσ². The command line replaces it by the option that causes the error.
pub(super) const SNR_NAME: &str = "beta";
