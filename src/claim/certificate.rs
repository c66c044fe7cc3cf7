//! The certificates of a refuted claim.

use super::{Claim, Paper, Verdict};
use crate::certificate::{Checker, NoCertificate, Witness};

impl Paper {
    /// Attaches each of the `witnesses` to the claim with its id, less the paper's.
    ///
    /// # Panics
    ///
    /// If an id names no claim.
    pub fn with_witnesses(mut self, witnesses: impl IntoIterator<Item = (&'static str, Witness)>) -> Self {
        for (name, witness) in witnesses {
            let id = format!("{}/{name}", self.id);
            let claim = self.chapters.iter_mut().flat_map(|chapter| &mut chapter.claims).find(|claim| claim.id == id);
            claim.unwrap_or_else(|| panic!("the witness {id} has no claim")).witness = Some(witness);
        }
        self
    }
}

impl Claim {
    fn find_witness(&self, checker: Checker) -> Result<&Witness, &'static str> {
        match &self.witness {
            Some(witness) => witness.get_text(checker).map(|_| witness),
            None if self.recorded == Verdict::Refuted => Err("its witness is not declared for a checker"),
            None => Err("it is not refuted, and only a witness has a certificate"),
        }
    }

    /// The path of its certificate for `checker` from the root of the repository, or the reason that there is none.
    ///
    /// ```
    /// use sparse_limits::certificate::Checker;
    ///
    /// let suite = sparse_limits::suite();
    /// let path = suite.find("takeuchi/lemma-4").unwrap().find_certificate_path(Checker::Coq);
    /// assert_eq!(path.unwrap(), "proofs/certificates/takeuchi/lemma_4.v");
    /// ```
    pub fn find_certificate_path(&self, checker: Checker) -> Result<String, &'static str> {
        // Coq takes the name of the file as that of a module.
        let stem = self.id.replace(['-', '.'], "_");
        self.find_witness(checker).map(|_| format!("proofs/certificates/{stem}.{}", checker.get_extension()))
    }

    /// The certificate of its witness for `checker`.
    pub fn certify(&self, checker: Checker) -> Result<String, NoCertificate> {
        let witness = self.find_witness(checker).map_err(|reason| NoCertificate(reason.into()))?;
        witness.certify(&format!("{} ({})", self.id, self.title), checker)
    }
}
