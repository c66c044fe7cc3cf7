//! The committed snapshots.

use std::path::{Path, PathBuf};

use sparse_limits::claim::Claim;
use sparse_limits::report::get_snapshot_path;

pub fn get_directory(paper_id: &str) -> PathBuf {
    Path::new(crate::ROOT).join("snapshots").join(paper_id)
}

/// The file that insta keeps for a claim.
pub fn get_path(claim: &Claim) -> PathBuf {
    Path::new(crate::ROOT).join(get_snapshot_path(claim))
}
