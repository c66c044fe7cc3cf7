//! What a run of a check found.

use std::panic::Location;

use super::relation::Relation;
use super::{Comparison, Evidence, Resolution, Scope, Table, Verdict};
use crate::error::Error;
use crate::expression::Statement;

/// The result of running a claim.
///
/// ```
/// use sparse_limits::claim::{Claim, Options};
///
/// let claim = Claim::new("mine/squares", "Squares grow").check(|check| {
///     for n in [3, 2, 1] {
///         check.at(format!("n = {n}")).above("n² > n", n * n, n);
///     }
///     Ok(())
/// });
/// let report = claim.run(Options::default());
/// assert_eq!(report.comparisons().count(), 3);
/// let (step, witness) = report.witness().unwrap();
/// assert_eq!([&step.name, &witness.case], ["n² > n", "n = 1"]);
/// ```
#[derive(Clone, Debug)]
pub struct Report {
    /// The computed verdict.
    pub verdict: Verdict,
    /// The evidence of the witness for a refutation, of the proof for the scope `Domain`, and otherwise the weakest of all.
    pub evidence: Evidence,
    /// How much of the domain is proved by machine.
    pub scope: Scope,
    /// Why the verdict is undecided, if it is.
    pub reason: Option<String>,
    /// Whether the check drew random numbers, so that the report depends on the seed.
    pub is_random: bool,
    /// The comparisons, by step.
    pub steps: Vec<Step>,
    /// The check's own tables.
    pub tables: Vec<Table>,
    /// The error that stopped the check.
    pub(super) failure: Option<String>,
    pub(super) unmet_hypothesis: Option<String>,
    pub(super) inconclusive_reason: Option<String>,
}

/// One relation of a claim, in all the cases where it was compared.
#[derive(Clone, Debug)]
pub struct Step {
    /// The relation in words or symbols.
    pub name: String,
    /// The line of the source that declares it, or that makes its first comparison.
    pub location: &'static Location<'static>,
    /// Its statement with the hypotheses that bear on it, if it is written in the language.
    pub statement: Option<Statement>,
    /// Whether it is a part of the claim's own statement, from [`Claim::asserts`](super::Claim::asserts).
    pub is_assertion: bool,
    /// Its cases.
    pub comparisons: Vec<Comparison>,
    /// Its slightly wrong versions.
    pub controls: Vec<Control>,
    /// The smallest change of the right side that it refutes at a point.
    pub resolution: Option<Resolution>,
    /// Whether it is a sampled equality, which holds only with a control.
    pub(super) requires_rival: bool,
}

impl Step {
    /// `relation` is that between the sides, if they have values.
    pub(super) fn add_comparison(&mut self, comparison: Comparison, relation: Option<&Relation>) {
        let Comparison { case, left, right, verdict, whole_box, .. } = &comparison;
        if let (Some(relation), Verdict::Holds, None, false) = (relation, verdict, whole_box, right.is_truth_value()) {
            let finer = Resolution::find_finer(self.resolution.as_ref(), case, left, relation, right);
            self.resolution = finer.or(self.resolution.take());
        }
        self.comparisons.push(comparison);
    }

    /// Makes the comparisons of the control `name`, unless an earlier case has refuted it.
    pub(super) fn run_control<I: IntoIterator<Item = Comparison>>(&mut self, name: &str, compare: impl FnOnce() -> I) {
        let create = || Control { name: name.to_owned(), refuted_at: None };
        let control = find_or_push(&mut self.controls, |control| control.name == name, create);
        if control.refuted_at.is_none() {
            let refutation = compare().into_iter().find(|comparison| comparison.verdict == Verdict::Refuted);
            control.refuted_at = refutation.map(|comparison| comparison.case);
        }
    }

    /// Whether each of its comparisons is proved on a whole box.
    pub fn is_proved(&self) -> bool {
        self.comparisons.iter().all(|comparison| comparison.whole_box.is_some())
    }
}

/// A slightly wrong version of a step, which the check must refute.
#[derive(Clone, Debug)]
pub struct Control {
    /// What is wrong with it.
    pub name: String,
    /// The first case that refutes it.
    pub refuted_at: Option<String>,
}

impl Report {
    pub(super) fn create_empty() -> Self {
        Self {
            verdict: Verdict::Undecided,
            evidence: Evidence::Exact,
            scope: Scope::Points,
            reason: None,
            is_random: false,
            steps: Vec::new(),
            tables: Vec::new(),
            failure: None,
            unmet_hypothesis: None,
            inconclusive_reason: None,
        }
    }

    pub(super) fn find_or_add_step(&mut self, name: &str, location: &'static Location<'static>) -> &mut Step {
        let create = || Step {
            name: name.to_owned(),
            location,
            statement: None,
            is_assertion: false,
            comparisons: Vec::new(),
            controls: Vec::new(),
            resolution: None,
            requires_rival: false,
        };
        find_or_push(&mut self.steps, |step| step.name == name, create)
    }

    /// Derives the verdict, the evidence and the scope from the comparisons.
    pub(super) fn conclude(mut self, failure: Option<Error>) -> Self {
        self.failure = failure.map(|error| error.to_string());
        let witness_evidence = self.witness().map(|(_, witness)| witness.evidence);
        self.reason = match &self.failure {
            Some(failure) => Some(format!("The check stopped: {failure}.")),
            None => witness_evidence.is_none().then(|| self.find_undecided_reason()).flatten(),
        };
        self.verdict = match (&self.reason, witness_evidence) {
            (Some(_), _) => Verdict::Undecided,
            (None, Some(_)) => Verdict::Refuted,
            (None, None) => Verdict::Holds,
        };
        self.scope = self.find_scope();
        let relevant = self.comparisons().filter(|(step, _)| step.is_assertion || self.scope != Scope::Domain);
        let weakest = relevant.map(|(_, comparison)| comparison.evidence).max().unwrap_or(Evidence::Exact);
        self.evidence = witness_evidence.filter(|_| self.verdict == Verdict::Refuted).unwrap_or(weakest);
        self
    }

    fn find_scope(&self) -> Scope {
        let mut asserted = self.comparisons().filter(|(step, _)| step.is_assertion).peekable();
        let is_proved = asserted.peek().is_some()
            && asserted.all(|(_, comparison)| comparison.whole_box.is_some() && comparison.point.is_none());
        if is_proved && self.verdict == Verdict::Holds {
            Scope::Domain
        } else if self.comparisons().any(|(_, comparison)| comparison.whole_box.is_some()) {
            Scope::Partial
        } else {
            Scope::Points
        }
    }

    /// Every comparison, with its step.
    pub fn comparisons(&self) -> impl Iterator<Item = (&Step, &Comparison)> {
        self.steps.iter().flat_map(|step| step.comparisons.iter().map(move |comparison| (step, comparison)))
    }

    /// The first of the counterexamples that have the strongest evidence.
    pub fn witness(&self) -> Option<(&Step, &Comparison)> {
        let counterexamples = self.comparisons().filter(|(_, comparison)| comparison.verdict == Verdict::Refuted);
        counterexamples.min_by_key(|(_, comparison)| comparison.evidence)
    }

    /// What keeps a claim without a counterexample from holding.
    fn find_undecided_reason(&self) -> Option<String> {
        let mut controls = self.steps.iter().flat_map(|step| &step.controls).peekable();
        let needs_control =
            self.steps.is_empty() || self.steps.iter().any(|step| step.statement.is_none() && !step.is_proved());
        if let Some((step, undecided)) =
            self.comparisons().find(|(_, comparison)| comparison.verdict == Verdict::Undecided)
        {
            Some(format!("“{}” is not decided at {}.", step.name, undecided.case))
        } else if controls.peek().is_none() && needs_control {
            Some("The check has no control.".into())
        } else if let Some(step) = self.steps.iter().find(|step| step.requires_rival && step.controls.is_empty()) {
            Some(format!("The sampled equality “{}” has no control that names its nearest rival.", step.name))
        } else {
            let survivor = controls.find(|control| control.refuted_at.is_none())?;
            Some(format!("The control “{}” was not refuted.", survivor.name))
        }
    }
}

fn find_or_push<T>(items: &mut Vec<T>, matches: impl Fn(&T) -> bool, create: impl FnOnce() -> T) -> &mut T {
    let index = items.iter().position(matches).unwrap_or_else(|| {
        items.push(create());
        items.len() - 1
    });
    &mut items[index]
}
