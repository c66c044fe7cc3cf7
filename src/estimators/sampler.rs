//! A Gibbs sampler over supports, for any prior. `docs/data.md` describes its moves and its diagnostics.

mod chain;
mod diagnostics;
mod ensemble;
mod factor;
mod kernels;
mod neighborhood;
mod runner;
mod state;
#[cfg(test)]
mod tests;

pub use chain::Chain;
pub use diagnostics::{Segment, Summary};
pub use ensemble::{Ensemble, Round};
pub use runner::{Target, sample_entries};
pub use state::{State, consecutive_columns};
