//! Works through the clauses of a statement: builds its domain, enumerates its integers, and proves its assertion.

use rug::Float;

use super::algebra::Algebra;
use super::cell::to_range;
use super::condition::Condition;
use super::domain::Domain;
use super::enclosure::enclose;
use super::lowering::{Lowering, LoweringError, Remedy, Requirement};
use super::search::{Failure, Goal, Proof};
use super::{Cell, Sign, budget, induction};
use crate::expression::{Clause, Formula, Function, Node, Quantifier, Range, Statement};
use crate::numerics::{Integer, Rational};

/// A range with at most this many integers is enumerated at once. A longer one is first tried as a range of reals.
const MAX_ENUMERATED_INTEGERS: u32 = 1000;
/// A range with more integers is first tried by induction.
const MIN_INDUCTION_LENGTH: u32 = 100;

/// The part of a statement from the clause with `index` on, within a domain.
#[derive(Clone, Default)]
pub(super) struct Case {
    index: usize,
    domain: Domain,
    /// The integers of that clause that remain, once some are enumerated. The range is closed where it is finite.
    integers: Option<Range>,
    pub effort: u32,
}

/// Why a case is not proved.
#[derive(Clone)]
pub(super) struct ProofGap {
    pub domain: Domain,
    pub failure: Option<Failure>,
    /// The cause, unless it is the assertion itself.
    pub error: Option<LoweringError>,
    /// Whether the case is proved outside the failure's cells.
    pub is_proved_elsewhere: bool,
}

pub(super) enum Progress {
    Proved(Proof),
    /// The case is equivalent to these, of which the last is to be tried first.
    Split(Vec<Case>),
    /// These cases replace it, with more effort.
    Deferred(Vec<Case>, Box<ProofGap>),
}

impl ProofGap {
    fn new(domain: &Domain, failure: Option<Failure>, error: Option<LoweringError>) -> Box<Self> {
        Box::new(Self { domain: domain.clone(), failure, error, is_proved_elsewhere: false })
    }

    /// The same gap, as the first of possibly several.
    fn mark_as_partial(mut self: Box<Self>) -> Box<Self> {
        self.is_proved_elsewhere = false;
        self
    }
}

/// The lowered `formulas` in the variables of the domain's cell. With an `effort`, they are proved to be defined.
fn lower_on(domain: &Domain, formulas: &[Formula], effort: Option<u32>) -> Result<Vec<Formula>, Box<ProofGap>> {
    let mut lowering = Lowering::on_domain(domain, effort.unwrap_or(0));
    let lowered = formulas.iter().map(|formula| lowering.lower_extended(formula)).collect::<Result<Vec<_>, _>>();
    let lowered = lowered.map_err(|error| ProofGap::new(domain, None, Some(error)))?;
    for (Requirement { condition, source, is_local, .. }, effort) in
        lowering.requirements.iter().filter_map(|part| Some((part, effort?)))
    {
        Goal::on_domain(condition, domain).prove_by_deepening(effort).map_err(|failure| {
            // 0^y has conditions of its own, which show on the face where the base is 0.
            let remedy = is_local.then(|| Remedy::Split(condition.formula.get_variables().to_vec()));
            let error = LoweringError { reason: format!("{source} is not known to be defined"), remedy };
            ProofGap::new(domain, Some(failure), Some(error))
        })?;
    }
    Ok(lowered)
}

/// The floor of a lowered constant.
fn find_floor(formula: &Formula) -> Option<Rational> {
    let (floor, cell) = (formula.apply(Function::Floor), Cell::default());
    floor.as_exact().cloned().or_else(|| {
        let mut algebra = Algebra::new(&cell);
        let exact = algebra.normalize(&floor).and_then(|form| form.as_constant());
        exact.or_else(|| to_range(&enclose::<Float>(&floor, &cell))?.as_point().cloned())
    })
}

/// The least and the greatest integer of a range with constant `ends`.
fn find_integer_range(quantifier: &Quantifier, ends: &[Formula]) -> Option<Range> {
    let mut range = Range::WHOLE_LINE;
    for (side, end) in ends.iter().enumerate().filter(|(side, end)| end.as_infinity() != Some([-1, 1][*side])) {
        // The least integer is the negated greatest one of the mirrored range.
        let upper = Some(if side == 0 { -end } else { end.clone() }).filter(|end| !end.has_variables())?;
        let greatest = if quantifier.closed[side] { find_floor(&upper)? } else { -find_floor(&-upper)? - 1u32 };
        range = range.with_end(side, if side == 0 { -greatest } else { greatest }, true);
    }
    Some(range)
}

impl Case {
    /// The whole statement.
    pub fn with_effort(effort: u32) -> Self {
        Self { effort, ..Self::default() }
    }

    fn advance(&self, domain: Domain) -> Self {
        Self { index: self.index + 1, domain, integers: None, effort: self.effort }
    }

    fn declare(&self, quantifier: &Quantifier, range: Range) -> Self {
        let mut domain = self.domain.clone();
        domain.declare(&quantifier.variable, range);
        self.advance(domain)
    }

    fn defer(&self, gap: Box<ProofGap>) -> Progress {
        Progress::Deferred(vec![Self { effort: self.effort + 1, ..self.clone() }], gap)
    }

    /// The domain with the next clause, where an integer variable takes real values. `None` if that is empty.
    fn relax_clause(&self, clause: &Clause, effort: Option<u32>) -> Result<Option<Domain>, Box<ProofGap>> {
        let mut domain = self.domain.clone();
        let conditions: Vec<Condition> = match clause {
            Clause::Let(..) => Vec::new(),
            Clause::Assume(chain) => chain.relate(&lower_on(&domain, &chain.sides, effort)?).collect(),
            Clause::For(quantifier) => {
                let ends = lower_on(&domain, &quantifier.ends, effort)?;
                let integers = quantifier.is_integer.then(|| find_integer_range(quantifier, &ends)).flatten();
                let mut range = integers.clone().unwrap_or(Range::WHOLE_LINE);
                let mut conditions = Vec::new();
                for (side, end) in ends.iter().enumerate().filter(|_| integers.is_none()) {
                    match end.as_exact() {
                        Some(end) => range = range.with_end(side, end.clone(), quantifier.closed[side]),
                        None => conditions.push((side, end)),
                    }
                }
                if range.is_empty() {
                    return Ok(None);
                }
                let value = range
                    .as_point()
                    .map_or_else(|| quantifier.variable.to_formula(), |point| Node::Exact(point.clone()).into());
                domain.declare(&quantifier.variable, range);
                conditions
                    .into_iter()
                    .map(|(side, end)| Condition::bound(&value, side, end, quantifier.closed[side]))
                    .collect()
            }
        };
        Ok(domain.assume_all(conditions))
    }

    /// The domain of the whole statement with real values for its integers, unchecked, from which to draw points.
    pub fn build_relaxed_domain(statement: &Statement) -> Option<Domain> {
        let mut case = Self::default();
        for clause in &statement.clauses {
            case = match (case.relax_clause(clause, None), clause) {
                (Ok(domain), _) => case.advance(domain?),
                (Err(_), Clause::For(quantifier)) => case.declare(quantifier, Range::WHOLE_LINE),
                (Err(_), _) => case.advance(case.domain.clone()),
            };
        }
        Some(case.domain)
    }

    /// Takes one step. With `is_relaxed`, each integer variable takes real values.
    pub fn step(&self, statement: &Statement, is_relaxed: bool) -> Progress {
        budget::charge(100);
        let Some(clause) = statement.clauses.get(self.index) else {
            return self
                .prove_assertion(statement, &self.domain, 0)
                .map_or_else(|gap| self.defer(gap), Progress::Proved);
        };
        if let Clause::For(quantifier) = clause
            && quantifier.is_integer
            && !is_relaxed
        {
            let find_range =
                || find_integer_range(quantifier, &lower_on(&self.domain, &quantifier.ends, Some(self.effort)).ok()?);
            if let Some(range) = self.integers.clone().or_else(find_range) {
                return self.step_integers(statement, quantifier, range);
            }
        }
        match self.relax_clause(clause, Some(self.effort)) {
            Ok(domain) => Progress::Split(Vec::from_iter(domain.map(|domain| self.advance(domain)))),
            Err(gap) => self.defer(gap),
        }
    }

    fn step_integers(&self, statement: &Statement, quantifier: &Quantifier, range: Range) -> Progress {
        let restrict = |range: Range, effort| Self { integers: Some(range), effort, ..self.clone() };
        // Splits off the `count` integers at the finite end.
        let split_off = |count: Integer, effort: u32| {
            let side = usize::from(range.ends[0].is_none());
            let last: Rational = range.ends[side].clone().unwrap_or_default() + (count - 1u32) * [1, -1][side];
            let last = range.ends[1 - side].clone().filter(|end| *end < last).unwrap_or(last);
            let rest = restrict(range.with_end(side, last.clone() + [1, -1][side], true), effort);
            (rest, range.with_end(1 - side, last, true))
        };
        match &range.ends {
            _ if range.is_empty() => Progress::Split(Vec::new()),
            _ if range.as_point().is_some() => Progress::Split(vec![self.declare(quantifier, range)]),
            [Some(lower), Some(upper)] if upper.clone() - lower < MAX_ENUMERATED_INTEGERS => {
                // Sums up to each n take quadratic time.
                let is_long = self.integers.is_none() && upper.clone() - lower > MIN_INDUCTION_LENGTH;
                if is_long
                    && let Some(proof) = restrict(range.clone(), 1).prove_by_induction(statement, quantifier, &range)
                {
                    return Progress::Proved(proof);
                }
                let (rest, first) = split_off(1.into(), self.effort);
                Progress::Split(vec![rest, self.declare(quantifier, first)])
            }
            _ => {
                let relaxed = self.declare(quantifier, range.clone());
                let proof = relaxed.prove_all(statement, false);
                match proof.or_else(|gap| self.prove_by_induction(statement, quantifier, &range).ok_or(gap)) {
                    Ok(proof) => Progress::Proved(proof),
                    Err(gap) if range == Range::WHOLE_LINE => {
                        let halves = [range.with_end(0, 0.into(), true), range.with_end(1, (-1).into(), true)];
                        Progress::Deferred(halves.map(|half| restrict(half, self.effort)).into(), gap)
                    }
                    Err(gap) => {
                        let (rest, first) = split_off(Integer::from(1) << (3 * self.effort + 1), self.effort + 1);
                        Progress::Deferred(vec![rest, restrict(first, 0)], gap)
                    }
                }
            }
        }
    }

    fn prove_by_induction(&self, statement: &Statement, quantifier: &Quantifier, range: &Range) -> Option<Proof> {
        let mut case = self.declare(quantifier, range.clone());
        for clause in &statement.clauses[case.index..] {
            let formulas = match clause {
                Clause::For(later) => &later.ends[..],
                Clause::Assume(chain) => &chain.sides,
                Clause::Let(..) => &[],
            };
            if formulas.iter().any(|formula| formula.depends_on(&quantifier.variable)) {
                return None;
            }
            case = case.advance(case.relax_clause(clause, Some(self.effort)).ok()??);
        }
        induction::prove_step(&statement.assertion, &quantifier.variable, &case.domain, self.effort)?;
        let base = self.declare(quantifier, Range::point(range.ends[0].clone()?));
        base.prove_all(statement, false).ok().map(|_| Proof::CERTIFIED)
    }

    /// Proves the whole case at its effort, and stops at the first gap.
    pub fn prove_all(&self, statement: &Statement, is_relaxed: bool) -> Result<Proof, Box<ProofGap>> {
        budget::with_limit(2 * budget::get_allowance(self.effort), || {
            let (mut pending, mut proof) = (vec![self.clone()], Proof::EXACT);
            while let Some(case) = pending.pop() {
                match case.step(statement, is_relaxed) {
                    _ if budget::charge(0).is_none() => {
                        return Err(ProofGap::new(&case.domain, None, None));
                    }
                    Progress::Proved(part) => proof = proof.join(part),
                    Progress::Split(cases) => pending.extend(cases),
                    Progress::Deferred(_, gap) => return Err(gap.mark_as_partial()),
                }
            }
            Ok(proof)
        })
    }

    fn prove_assertion(&self, statement: &Statement, domain: &Domain, depth: u32) -> Result<Proof, Box<ProofGap>> {
        let sides = match lower_on(domain, &statement.assertion.sides, Some(self.effort)) {
            Ok(sides) => sides,
            Err(gap) => {
                let remedy = budget::charge(0).and(gap.error.as_ref()).and_then(|error| error.remedy.as_ref());
                let parts = remedy.and_then(|remedy| domain.decompose(remedy, depth, self.effort));
                let Some(parts) = parts else { return Err(gap) };
                return parts.iter().try_fold(Proof::EXACT, |proof, (part, depth)| {
                    Ok(proof.join(self.prove_assertion(statement, part, *depth).map_err(ProofGap::mark_as_partial)?))
                });
            }
        };
        statement.assertion.relate(&sides).try_fold(Proof::EXACT, |proof, condition| {
            let attempt = Goal::on_domain(&condition, domain).prove(self.effort);
            attempt.map(|part| proof.join(part)).map_err(|failure| {
                let is_narrowed = matches!(&failure, Failure::Unsettled(cells)
                    if Cell::enclose_all(cells).0.iter().any(|(variable, range)| range.ends != domain.cell.get_range(variable).ends));
                let is_proved_elsewhere = is_narrowed && sides.len() == 2 && condition.sign != Sign::Zero;
                Box::new(ProofGap { is_proved_elsewhere, ..*ProofGap::new(domain, Some(failure), None) })
            })
        })
    }
}

impl Domain {
    /// The even and the odd values, or a closed face and the rest, or else two halves, each with its number of splits.
    fn decompose(&self, remedy: &Remedy, depth: u32, effort: u32) -> Option<[(Self, u32); 2]> {
        let variables = match remedy {
            Remedy::Split(variables) => variables,
            Remedy::FixParity(variable) => {
                let with_parity = |is_odd| [&self.parities[..], &[(variable.clone(), is_odd)]].concat();
                return Some(
                    [false, true].map(|is_odd| (Self { parities: with_parity(is_odd), ..self.clone() }, depth)),
                );
            }
        };
        let axes: Vec<_> =
            self.cell.0.iter().filter(|(own, _)| variables.is_empty() || variables.contains(own)).collect();
        let closed_end = axes
            .iter()
            .find_map(|(variable, range)| Some((variable, range, range.closed.iter().position(|&closed| closed)?)));
        if let Some((variable, range, side)) = closed_end {
            let (end, mut face) = (range.ends[side].clone()?, self.clone());
            face.substitute(variable, &Node::Exact(end.clone()).into());
            let rest = Self { cell: self.cell.with_range(variable, range.with_end(side, end, false)), ..self.clone() };
            return Some([(face, depth), (rest, depth)]);
        }
        let (variable, _) = axes.get(depth as usize % axes.len().max(1)).filter(|_| depth < 2 * effort)?;
        Some(self.cell.split(variable)?.map(|cell| (Self { cell, ..self.clone() }, depth + 1)))
    }
}
