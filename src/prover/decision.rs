//! Decides a statement, by alternating between the proof and the search for a witness, with growing effort.

use std::time::{Duration, Instant};

use itertools::Itertools;

use super::cases::{Case, Progress, ProofGap};
use super::enclosure::enclose;
use super::lowering::Lowering;
use super::point::{Point, Witness};
use super::search::{Failure, Proof};
use super::side::{Side, evaluate_sides};
use super::witness::WitnessSearch;
use super::{Cell, budget};
use crate::expression::{Binder, Chain, Formula, Node, Relation, Statement, format_rational};
use crate::numerics::bounds::Bounds;
use crate::numerics::{Rational, Real};

const MAX_EFFORT: u32 = 6;
/// Enough for the recursion over a formula of the greatest depth. Only the part that is used takes memory.
const STACK_BYTES: usize = 1 << 28;
/// The most cases that wait for more effort, which bounds the memory.
const MAX_DEFERRED_CASES: usize = 10_000;

/// What [`decide`] concludes.
#[derive(Clone, Debug)]
pub enum Decision {
    /// The assertion is proved on the whole domain, and all its sides are defined there.
    Holds {
        /// Whether rational arithmetic sufficed.
        is_exact: bool,
        /// The first two sides, if the statement has no variables.
        sides: Option<[Side; 2]>,
    },
    /// The assertion fails at a point of the domain.
    Refuted {
        /// Whether rational arithmetic sufficed.
        is_exact: bool,
        /// The value of each variable.
        witness: Vec<(String, Rational)>,
        /// The sides of the relation that fails.
        sides: [Side; 2],
    },
    /// Neither is shown.
    Undecided {
        /// Which part is proved, which was only searched, or where a side is undefined.
        reason: String,
    },
}

fn format_point(statement: &Statement, point: &Point) -> String {
    let coordinates = statement.list_quantifiers().zip(point);
    coordinates
        .map(|(quantifier, value)| format!("{} = {}", quantifier.variable.name(), format_rational(value)))
        .join(", ")
}

/// A box in the original variables around the unsettled parts of all `gaps`.
fn describe_region(gaps: &[ProofGap]) -> String {
    let mut region: Vec<(&str, Bounds<f64>)> = Vec::new();
    for gap in gaps {
        let hull = match &gap.failure {
            Some(Failure::Unsettled(cells)) => Cell::enclose_all(cells),
            _ => Cell::default(),
        };
        let cell = gap.domain.cell.overlay(&hull);
        for (index, (variable, image)) in gap.domain.images.iter().enumerate() {
            let bounds = enclose(image, &cell);
            match region.get_mut(index) {
                Some(entry) => entry.1 = entry.1.hull(&bounds),
                None => region.push((variable.name(), bounds)),
            }
        }
    }
    let format_range = |(name, bounds): &(&str, Bounds<f64>)| match bounds.to_interval().to_string() {
        text if text.starts_with('[') => format!("{name} in {text}"),
        text if bounds.lower == bounds.upper => format!("{name} = {text}"),
        text => format!("{name} near {text}"),
    };
    region.iter().map(format_range).join(", ")
}

pub(super) struct Decider<'a> {
    statement: &'a Statement,
    search: WitnessSearch<'a>,
    pending: Vec<Case>,
    /// Why the cases of the last round were not proved.
    gaps: Vec<ProofGap>,
    proof: Proof,
}

impl<'a> Decider<'a> {
    pub fn new(statement: &'a Statement) -> Self {
        let domain = budget::with_limit(budget::get_allowance(1), || Case::build_relaxed_domain(statement));
        let search = WitnessSearch::new(statement, domain);
        Self { statement, search, pending: vec![Case::default()], gaps: Vec::new(), proof: Proof::EXACT }
    }

    fn test_hints(&mut self, gap: &ProofGap, effort: u32) -> Result<(), Witness> {
        let hints = match &gap.failure {
            Some(Failure::Counterexample(point)) => std::slice::from_ref(point),
            Some(Failure::Unsettled(cells)) => &cells[cells.len().saturating_sub(4)..],
            None => &[],
        };
        let is_complete = gap.domain.images.len() == self.statement.list_quantifiers().count();
        budget::with_limit(budget::get_allowance(effort + 1), || {
            hints.iter().filter(|_| is_complete).try_for_each(|hint| self.search.test_hint(&gap.domain, hint, effort))
        })
    }

    /// Works on the pending cases until each has had its turn, or the round's allowance is spent.
    fn run_round(&mut self, round: u32) -> Result<(), Witness> {
        let (start, mut deferred, mut gaps) = (budget::get_spent(), Vec::new(), Vec::new());
        let is_within_limits = |deferred: &Vec<Case>| {
            let is_within_allowance = budget::get_spent() - start < 16 * budget::get_allowance(round);
            is_within_allowance && deferred.len() < MAX_DEFERRED_CASES && !budget::has_timed_out()
        };
        while is_within_limits(&deferred)
            && let Some(case) = self.pending.pop()
        {
            let step = || case.step(self.statement, false);
            match budget::with_limit(8 * budget::get_allowance(case.effort.min(MAX_EFFORT)), step) {
                Progress::Proved(proof) => self.proof = self.proof.join(proof),
                Progress::Split(cases) => self.pending.extend(cases),
                Progress::Deferred(cases, mut gap) => {
                    self.test_hints(&gap, case.effort)?;
                    if let Some(Failure::Unsettled(cells)) = &mut gap.failure {
                        *cells = vec![Cell::enclose_all(cells)];
                    }
                    deferred.extend(cases);
                    gaps.push(*gap);
                }
            }
        }
        // A round that is cut short says less than the one before it.
        if !budget::has_timed_out() || self.gaps.is_empty() {
            self.gaps = if self.pending.is_empty() { gaps } else { Vec::new() };
        }
        self.pending.extend(deferred);
        Ok(())
    }

    /// The proof if there is one, or else the simplest witness.
    pub fn run(&mut self, max_effort: u32) -> Result<Option<Proof>, Witness> {
        let simplify = |search: &WitnessSearch, witness| {
            budget::with_limit(budget::get_allowance(2), || search.simplify(witness, 1))
        };
        self.run_rounds(max_effort).map_err(|witness| simplify(&self.search, witness))
    }

    fn run_rounds(&mut self, max_effort: u32) -> Result<Option<Proof>, Witness> {
        let has_integers = self.statement.list_quantifiers().any(|quantifier| quantifier.is_integer);
        budget::with_limit(budget::get_allowance(0) / 4, || self.search.test_simple_points(6))?;
        for round in (0..=max_effort).take_while(|_| !budget::has_timed_out()) {
            if self.search.undefined.is_none() {
                self.run_round(round)?;
                // Nested ranges may have too many cases to enumerate.
                let is_enumerating = has_integers && self.gaps.is_empty() && !self.pending.is_empty();
                if is_enumerating && let Ok(proof) = (Case::with_effort(round)).prove_all(self.statement, true) {
                    (self.pending, self.proof) = (Vec::new(), proof);
                }
                if self.pending.is_empty() {
                    return Ok(Some(self.proof));
                }
            } else if round > 2 {
                break;
            }
            budget::with_limit(budget::get_allowance(round), || {
                self.search.test_simple_points(40 << round)?;
                self.search.test_random_points(round)
            })?;
        }
        Ok(None)
    }

    fn explain(&self, timeout: Duration) -> String {
        if let Some((point, source)) = &self.search.undefined {
            let location =
                if point.is_empty() { String::new() } else { format!(" at {}", format_point(self.statement, point)) };
            return format!("{source} is undefined{location}");
        }
        let timed_out = budget::has_timed_out().then(|| format!("the timeout of {} s passed", timeout.as_secs_f64()));
        budget::set_deadline(None);
        let region = budget::with_limit(budget::get_allowance(0), || describe_region(&self.gaps));
        let has_variables = self.statement.list_quantifiers().next().is_some();
        let cause = match self.gaps.iter().find_map(|gap| gap.error.as_ref()) {
            Some(error) if region.is_empty() => error.reason.clone(),
            Some(error) => format!("{}, for {region}", error.reason),
            None if !has_variables && !self.gaps.is_empty() => {
                "no enclosure separates the sides, and no identity equates them".into()
            }
            None if region.is_empty() => "the proof is incomplete".into(),
            None if self.gaps.iter().all(|gap| gap.is_proved_elsewhere) => format!("proved except for {region}"),
            None => format!("not proved for {region}"),
        };
        let searched = has_variables.then(|| format!("no counterexample among {} points", self.search.sample_count));
        [Some(cause), searched, timed_out].into_iter().flatten().join("; ")
    }

    /// Whether the domain certainly has no point, so that any assertion would hold.
    fn is_vacuous(&self) -> bool {
        let assertion = Chain { sides: vec![Formula::exact(1), Formula::exact(0)], relations: vec![Relation::Below] };
        let absurd = Statement { assertion, ..self.statement.clone() };
        self.search.sample_count == 0 && Case::with_effort(1).prove_all(&absurd, false).is_ok()
    }

    fn decide(mut self, timeout: Duration, max_effort: u32) -> Decision {
        // A limit or an integral rests on enclosures, even if its value is rational.
        let is_analytic = |part: Formula| {
            matches!(part.node(), Node::Bind(Binder::Limit | Binder::Integral | Binder::Expectation, ..))
        };
        let is_algebraic =
            !self.statement.assertion.sides.iter().flat_map(Formula::list_subexpressions).any(is_analytic);
        match self.run(max_effort) {
            Ok(None) => Decision::Undecided { reason: self.explain(timeout) },
            Ok(Some(_)) if self.is_vacuous() => {
                Decision::Undecided { reason: "the domain is empty, so the statement says nothing".into() }
            }
            Ok(Some(proof)) => {
                let cell = Cell::default();
                let lower = |index: usize| {
                    Lowering::new(&cell, &[], 1).lower_extended(&self.statement.assertion.sides[index]).ok()
                };
                let sides = self
                    .statement
                    .list_quantifiers()
                    .next()
                    .is_none()
                    .then(|| Some(evaluate_sides(&[lower(0)?, lower(1)?])));
                Decision::Holds { is_exact: proof.is_exact && is_algebraic, sides: sides.flatten() }
            }
            Err(Witness { point, sides, is_exact }) => {
                let names = self.statement.list_quantifiers().map(|quantifier| quantifier.variable.name().to_owned());
                budget::set_deadline(None);
                let sides = budget::with_limit(budget::get_allowance(2), || evaluate_sides(&sides));
                Decision::Refuted { is_exact: is_exact && is_algebraic, witness: names.zip(point).collect(), sides }
            }
        }
    }
}

/// Proves or refutes `statement`, on a thread of its own, and gives up after `timeout`.
///
/// ```
/// use std::time::Duration;
///
/// use sparse_limits::expression::{Library, Statement};
/// use sparse_limits::prover::{Decision, decide};
///
/// let statement = Statement::parse("for x in (-1, 2); ln(1 + x) < x", &Library::default())?;
/// let Decision::Refuted { witness, .. } = decide(&statement, Duration::from_secs(60)) else { panic!() };
/// assert_eq!(witness, [("x".into(), 0.into())]);
/// # Ok::<(), sparse_limits::expression::SyntaxError>(())
/// ```
pub fn decide(statement: &Statement, timeout: Duration) -> Decision {
    decide_within(statement, timeout, MAX_EFFORT)
}

pub(super) fn decide_within(statement: &Statement, timeout: Duration, max_effort: u32) -> Decision {
    let hook = crate::interrupt::get_hook();
    let run = || {
        crate::interrupt::replace_hook(hook);
        budget::set_deadline(Instant::now().checked_add(timeout));
        Decider::new(statement).decide(timeout, max_effort)
    };
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Decision::Undecided { reason: format!("the prover's thread did not start: {error}") },
    })
}
