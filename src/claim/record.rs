//! The declaration of a claim.

use std::panic::Location;
use std::sync::Arc;

use super::formulas::LazyLibrary;
use super::{Check, DefineFormulas, Obstacle, PointCheck, Severity, Verdict, WitnessKind, label};
use crate::certificate::Witness;
use crate::error::Result;

/// A statement or a check of a claim, with its cases.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub kind: PartKind,
    pub cases: Option<String>,
    pub full_cases: Option<String>,
    pub location: &'static Location<'static>,
}

#[derive(Clone, Debug)]
pub(super) enum PartKind {
    /// Only a step has a `title`. Each control is a name and a wrong last side.
    Statement {
        title: Option<&'static str>,
        text: String,
        controls: Vec<(&'static str, String)>,
    },
    PointCheck(PointCheck),
    Check(fn(&mut Check) -> Result<()>),
}

/// One statement as printed, or a repair of one. Commands, tests, snapshots and pages all derive from this record.
///
/// ```
/// use sparse_limits::claim::{Claim, Options, Severity, WitnessKind};
///
/// let claim = Claim::new("mine/growth", "Squares and powers")
///     .asserts("for integer n in [1, inf); n^2 < 2^n")
///     .covers("eq-1..2")
///     .refuted(Severity::Slight, WitnessKind::Point)
///     .true_when(r"It holds for $n = 1$ and $n \ge 5$.")
///     .witness_reading("The inequality is strict.");
/// assert_eq!((claim.paper(), claim.covers.len()), ("mine", 2));
/// assert_eq!(claim.run(Options::default()).verdict, claim.recorded);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Claim {
    /// The paper's id, a slash, and a name: `takeuchi/lemma-2`.
    pub id: &'static str,
    /// What it is about, in a few words.
    pub title: &'static str,
    /// What it says in prose, with TeX between dollars. It may be empty if the claim [asserts](Self::asserts) it.
    pub statement: &'static str,
    /// The part of the hypotheses that the check explores.
    pub domain: &'static str,
    /// The paper's labels that share its verdict.
    pub covers: Vec<String>,
    /// The ids of the claims that its proof uses: the printed proof, or ours for a repair.
    pub uses: Vec<&'static str>,
    /// The id of the claim that it repairs.
    pub repairs: Option<&'static str>,
    /// The verdict on record. A run that finds another one is a failure.
    pub recorded: Verdict,
    /// How much its refutation matters.
    pub severity: Option<Severity>,
    /// What contradicts it.
    pub witness_kind: Option<WitnessKind>,
    /// Where a refuted statement is true.
    pub true_when: &'static str,
    /// How the statement must be read for the witness to contradict it. It is empty if the printed text suffices.
    pub witness_reading: &'static str,
    /// The witness as a sentence, in which `@left`, `@right` and `@` with a parameter's name stand for its values.
    pub counterexample: &'static str,
    /// What the error does to the paper's results.
    pub consequence: &'static str,
    /// Its witness as the outside checkers get it.
    pub witness: Option<Witness>,
    /// The path of its derivation.
    pub page: String,
    /// What keeps it from being proved on its whole domain.
    pub obstacle: Option<Obstacle>,
    /// Expressions in the parameters, each with the greatest value that a reader's point may give it.
    pub size_limits: Vec<(&'static str, f64)>,
    pub(super) parameters: String,
    pub(super) parts: Vec<Part>,
    pub(super) library: Arc<LazyLibrary>,
    pub(super) rows: usize,
    pub(super) bits: u32,
}

impl Claim {
    /// A claim that is on record as holding, and is undecided until it is given an assertion or a check.
    pub fn new(id: &'static str, title: &'static str) -> Self {
        Self {
            id,
            title,
            statement: "",
            domain: "",
            covers: Vec::new(),
            uses: Vec::new(),
            repairs: None,
            recorded: Verdict::Holds,
            severity: None,
            witness_kind: None,
            true_when: "",
            witness_reading: "",
            counterexample: "",
            consequence: "",
            witness: None,
            page: String::new(),
            rows: 6,
            bits: 128,
            obstacle: None,
            size_limits: Vec::new(),
            parameters: String::new(),
            parts: Vec::new(),
            library: Arc::default(),
        }
    }

    /// Sets what the claim says.
    pub fn statement(self, statement: &'static str) -> Self {
        Self { statement, ..self }
    }

    /// Sets what the check explores.
    pub fn domain(self, domain: &'static str) -> Self {
        Self { domain, ..self }
    }

    /// Sets the labels, from a list such as `"lemma-1 eq-15 eq-B.3..7"`.
    pub fn covers(self, labels: &str) -> Self {
        Self { covers: label::expand(labels), ..self }
    }

    /// Sets the claims that the proof uses, from a list of ids separated by spaces.
    pub fn uses(self, ids: &'static str) -> Self {
        Self { uses: ids.split_whitespace().collect(), ..self }
    }

    /// Makes this the repair of another claim.
    pub fn repairs(self, id: &'static str) -> Self {
        Self { repairs: Some(id), ..self }
    }

    /// Puts a refutation on record. This has no effect on the computed verdict.
    pub fn recorded_as_refuted(self) -> Self {
        Self { recorded: Verdict::Refuted, ..self }
    }

    /// Puts a refutation on record, with its `severity` and the kind of its witness.
    pub fn refuted(self, severity: Severity, witness_kind: WitnessKind) -> Self {
        Self { severity: Some(severity), witness_kind: Some(witness_kind), ..self.recorded_as_refuted() }
    }

    /// Sets where a refuted statement is true.
    pub fn true_when(self, true_when: &'static str) -> Self {
        Self { true_when, ..self }
    }

    /// Sets the reading of the statement that the witness needs.
    pub fn witness_reading(self, witness_reading: &'static str) -> Self {
        Self { witness_reading, ..self }
    }

    /// Sets the sentence that reports the witness: `At $k = @k$ the sum is $@left$, and the formula gives $@right$.`
    pub fn counterexample(self, counterexample: &'static str) -> Self {
        Self { counterexample, ..self }
    }

    /// Sets what the error does to the paper's results.
    pub fn consequence(self, consequence: &'static str) -> Self {
        Self { consequence, ..self }
    }

    /// Shows up to this many cases of each step, instead of six.
    pub fn rows(self, rows: usize) -> Self {
        Self { rows, ..self }
    }

    /// Starts at this working precision, instead of 128 bits.
    pub fn precision(self, bits: u32) -> Self {
        Self { bits, ..self }
    }

    /// Sets what keeps a claim that holds from being proved on its whole domain.
    pub fn obstacle(self, obstacle: Obstacle) -> Self {
        Self { obstacle: Some(obstacle), ..self }
    }

    /// Declares parameters and hypotheses, as clauses separated by `;`. A later call appends its clauses.
    ///
    /// The clauses are `for`, `let` and `assume` of the statement language, and those of [`ParameterKind`](super::ParameterKind).
    pub fn parameters(mut self, clauses: impl AsRef<str>) -> Self {
        self.parameters += &format!("{};", clauses.as_ref());
        self
    }

    /// Refuses a reader's point at which `quantity`, an expression in the parameters, exceeds `limit`.
    pub fn size_limit(mut self, quantity: &'static str, limit: impl Into<f64>) -> Self {
        self.size_limits.push((quantity, limit.into()));
        self
    }

    /// Lets its statements call more formulas. A claim of a [`Paper`](super::Paper) has those of all chapters.
    pub fn formulas(self, define: DefineFormulas) -> Self {
        let library = Arc::new(LazyLibrary::new(self.library.definers.iter().copied().chain([define])));
        Self { library, ..self }
    }

    /// Adds an assertion in the statement language. The assertions together must be the claim's whole statement.
    ///
    /// The `text` may use the [`parameters`](Self::parameters). Without those, the first assertion declares them.
    #[track_caller]
    pub fn asserts(self, text: impl Into<String>) -> Self {
        self.add_part(PartKind::Statement { title: None, text: text.into(), controls: Vec::new() }, None)
    }

    /// Adds a step in the statement language: a part of the statement, or of its derivation.
    #[track_caller]
    pub fn step(self, title: &'static str, text: impl Into<String>) -> Self {
        self.add_part(PartKind::Statement { title: Some(title), text: text.into(), controls: Vec::new() }, None)
    }

    /// Decides the last assertion or step only at `cases`. A variable that they omit keeps its whole range.
    ///
    /// # Panics
    ///
    /// If no assertion or step precedes it.
    pub fn at_cases(mut self, cases: impl Into<String>) -> Self {
        let part = self.parts.last_mut().filter(|part| matches!(part.kind, PartKind::Statement { .. }));
        part.expect("`at_cases` must follow `asserts` or `step`").cases = Some(cases.into());
        self
    }

    /// Gives the last assertion or step a control: an expression for its last side, which some case must refute.
    ///
    /// # Panics
    ///
    /// If no assertion or step precedes it.
    pub fn control(mut self, name: &'static str, wrong_side: impl Into<String>) -> Self {
        let Some(Part { kind: PartKind::Statement { controls, .. }, .. }) = self.parts.last_mut() else {
            panic!("`control` must follow `asserts` or `step`")
        };
        controls.push((name, wrong_side.into()));
        self
    }

    /// Adds a check of one point, which runs at each of the `cases` and at a reader's points.
    #[track_caller]
    pub fn check_at(self, cases: impl Into<String>, check: PointCheck) -> Self {
        self.add_part(PartKind::PointCheck(check), Some(cases.into()))
    }

    /// Adds to the preceding cases those that only a run with the heavier evidence has.
    ///
    /// # Panics
    ///
    /// If no cases precede it.
    pub fn full_cases(mut self, cases: impl Into<String>) -> Self {
        let part = self.parts.last_mut().filter(|part| part.cases.is_some());
        part.expect("`full_cases` must follow `check_at` or `at_cases`").full_cases = Some(cases.into());
        self
    }

    /// Adds a check that chooses its own cases. An error from any check leaves the claim undecided.
    #[track_caller]
    pub fn check(self, check: fn(&mut Check) -> Result<()>) -> Self {
        self.add_part(PartKind::Check(check), None)
    }

    #[track_caller]
    fn add_part(mut self, kind: PartKind, cases: Option<String>) -> Self {
        self.parts.push(Part { kind, cases, full_cases: None, location: Location::caller() });
        self
    }

    /// The id of the paper.
    pub fn paper(&self) -> &'static str {
        self.id.split_once('/').map_or(self.id, |(paper, _)| paper)
    }
}
