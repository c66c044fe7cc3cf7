//! The generated parts of the pages: each claim's block, the errata, and the indexes with their graphs.
//!
//! All of them derive from the declarations and from the [`Results`] of running them. Nothing here reads or writes a file.
//!
//! ```
//! use sparse_limits::claim::{Chapter, Claim, Options, Paper, Suite};
//! use sparse_limits::report::Results;
//!
//! let claim = Claim::new("mine/square", "Squares").asserts("for x in (-inf, inf); x^2 >= 0");
//! let suite = Suite { papers: vec![Paper::new("mine", "", [Chapter::new("squares", [claim])])] };
//! let block = Results::new(&suite, Options::default()).render_claim(suite.find("mine/square").unwrap(), false);
//! assert_eq!(block.page, "proofs/mine/squares.md");
//! let page = block.insert_into("# Squares\n<!-- claim mine/square -->\n<!-- end -->\n").unwrap();
//! assert!(page.contains(r"$`x^{2} \ge 0`$") && page.contains("proved on the whole domain"));
//! ```

mod claim_block;
mod code;
mod errata;
mod erratum;
mod graph;
mod index;
mod labels;
mod scope;
mod steps;

use std::collections::HashMap;
use std::sync::OnceLock;

pub use claim_block::{get_map_path, is_mapped};
pub use code::render_code;
pub use index::render_index;
pub use labels::{get_local_name, get_snapshot_path, is_named_result, is_result};

use crate::claim::{Claim, Options, Report, Suite};

/// The generated part of a page, which stands between the lines `<!-- NAME -->` and `<!-- end -->`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// The path of the page.
    pub page: String,
    /// The name in its opening comment.
    pub name: String,
    /// Its Markdown.
    pub content: String,
}

impl Block {
    fn new(page: &str, name: impl Into<String>, content: String) -> Self {
        Self { page: page.into(), name: name.into(), content }
    }

    /// `page_text` with this content between the block's two comments, if it has them.
    pub fn insert_into(&self, page_text: &str) -> Option<String> {
        let (opening, closing) = (format!("<!-- {} -->\n", self.name), "<!-- end -->");
        let (before, rest) = page_text.split_once(&opening)?;
        let (_, after) = rest.split_once(closing)?;
        Some(format!("{before}{opening}\n{}\n{closing}{after}", self.content))
    }
}

/// The reports of a suite's claims. Each claim runs once, when its report is first needed.
#[derive(Debug)]
pub struct Results<'a> {
    suite: &'a Suite,
    options: Options,
    reports: HashMap<&'static str, OnceLock<Report>>,
}

impl<'a> Results<'a> {
    /// No claim runs yet.
    pub fn new(suite: &'a Suite, options: Options) -> Self {
        Self { suite, options, reports: suite.claims().map(|claim| (claim.id, OnceLock::new())).collect() }
    }

    /// The report of `claim`.
    ///
    /// # Panics
    ///
    /// If the claim is not in the suite.
    pub fn get_report(&self, claim: &Claim) -> &Report {
        self.reports[claim.id].get_or_init(|| claim.run(self.options))
    }
}
