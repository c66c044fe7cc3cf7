//! Evaluates a goal as a checker will, to choose its precision and depth, and to refuse what it cannot decide.
//!
//! No certificate trusts this: a wrong setting can only make the checker reject it.

mod evaluation;

use std::cmp::Ordering;

use itertools::Itertools;

use super::goal::Goal;
use super::{Certified, Checker, refuse};
use crate::expression::{Chain, Formula, Memo, Node, Operator, Quantifier, Relation, Variable};
use crate::numerics::{Interval, Real, with_precision};
use crate::prover::Side::{self, Enclosed, Exact};

/// The precisions that are tried, in bits.
const PRECISIONS: [u32; 12] = [24, 32, 48, 64, 96, 128, 192, 256, 320, 512, 1024, 4096];
const MIN_BOX_PRECISION: u32 = 32;
/// Coq's hardware floats serve up to this many bits.
const MAX_FLOAT_PRECISION: u32 = 32;
/// Coq's quadrature takes minutes beyond this many bits.
const MAX_COQ_INTEGRAL_PRECISION: u32 = 64;
const MAX_DEPTH: u32 = 60;
const MAX_CELLS: usize = 50_000;
/// Coq integrates anew in each cell.
const MAX_COQ_INTEGRAL_CELLS: usize = 500;

/// What a checker needs for a goal.
pub(super) struct Settings {
    pub bits: u32,
    /// The most bisections of one cell.
    pub depth: u32,
    /// Whether sides are equal, so that values such as exp(0) must stay exact.
    pub has_tie: bool,
    /// Whether double precision suffices.
    pub fits_float: bool,
}

/// Why a relation is not confirmed.
enum Failure {
    /// More bits or a smaller cell may help.
    Undecided(String),
    Unsupported(String),
}

type Evaluated<T> = Result<T, Failure>;

struct Evaluator<'a> {
    goal: &'a Goal,
    checker: Checker,
    has_tie: bool,
    bindings: Vec<(Variable, Side)>,
    depth: u32,
    cell_count: usize,
    term_count: usize,
    /// Whether Coq would integrate.
    has_integral: bool,
    /// Whether Coq must unfold a power or an absolute value to see that two sides are equal.
    needs_rewriting: bool,
    fits_float: bool,
    /// The value of each definition without variables.
    constants: Memo<Side>,
}

/// The arguments at which a function has a rational value that both checkers know, with that value.
pub(super) fn list_exact_values(name: &str) -> &'static [(i32, (i32, i32))] {
    match name {
        "exp" | "cos" | "cosh" => &[(0, (1, 1))],
        "sin" | "atan" | "sinh" | "tanh" => &[(0, (0, 1))],
        "ln" => &[(1, (0, 1))],
        "sqrt" => &[(0, (0, 1)), (1, (1, 1))],
        "Q" => &[(0, (1, 2))],
        _ => &[],
    }
}

fn enclose(value: &Side) -> Interval {
    match value {
        Exact(value) => Interval::exact(value),
        Enclosed(value) => value.clone(),
    }
}

/// The least settings with which `checker` confirms `goal`.
pub(super) fn find_settings(goal: &Goal, checker: Checker) -> Certified<Settings> {
    let min_bits = if goal.list_ranges(false).next().is_some() { MIN_BOX_PRECISION } else { 0 };
    let mut last_reason = String::new();
    for (&bits, has_tie) in PRECISIONS.iter().filter(|&&bits| bits >= min_bits).cartesian_product([false, true]) {
        let mut evaluator = Evaluator::new(goal, checker, has_tie);
        match with_precision(bits, || evaluator.confirm_goal()) {
            Ok(()) if evaluator.has_integral && bits > MAX_COQ_INTEGRAL_PRECISION => {
                return refuse(format!("an integral needs {bits} bits, and the limit is {MAX_COQ_INTEGRAL_PRECISION}"));
            }
            Ok(()) => {
                let Evaluator { depth, needs_rewriting, fits_float, .. } = evaluator;
                let fits_float = fits_float && bits <= MAX_FLOAT_PRECISION;
                return Ok(Settings { bits, depth, has_tie: has_tie || needs_rewriting, fits_float });
            }
            Err(Failure::Undecided(reason)) => last_reason = reason,
            Err(Failure::Unsupported(reason)) => return refuse(reason),
        }
    }
    refuse(last_reason)
}

/// An enclosure of `formula` at the lower end of each range of `goal`.
pub(super) fn enclose_at_lower_ends(goal: &Goal, formula: &Formula) -> Option<Interval> {
    let mut evaluator = Evaluator::new(goal, Checker::Arb, false);
    with_precision(128, || {
        for range in &goal.ranges {
            let end = evaluator.evaluate(&range.ends[0]).ok()?;
            evaluator.bindings.push((range.variable.clone(), end));
        }
        evaluator.evaluate(formula).ok().as_ref().map(enclose)
    })
}

impl<'a> Evaluator<'a> {
    fn new(goal: &'a Goal, checker: Checker, has_tie: bool) -> Self {
        Self {
            goal,
            checker,
            has_tie,
            bindings: Vec::new(),
            depth: 0,
            cell_count: 0,
            term_count: 0,
            has_integral: false,
            needs_rewriting: false,
            fits_float: true,
            constants: Memo::new(),
        }
    }

    fn confirm_goal(&mut self) -> Evaluated<()> {
        let goal = self.goal;

        let cell: Vec<_> =
            goal.list_ranges(false).map(|range| self.create_span(&range.variable, &range.ends)).try_collect()?;
        if self.has_integral {
            return Err(Failure::Unsupported("Coq cannot bisect a range with an integral for an end".into()));
        }
        goal.hypotheses.iter().try_for_each(|(chain, _)| self.confirm_chain(chain))?;
        let integer_ranges = goal.list_ranges(true).collect_vec();
        self.bisect(&cell, 0, &|evaluator| {
            evaluator.term_count = 0;
            evaluator.confirm_for_integers(&integer_ranges)
        })
    }

    fn create_span(&mut self, variable: &Variable, ends: &[Formula]) -> Evaluated<(Variable, Interval)> {
        Ok((variable.clone(), enclose(&self.evaluate(&ends[0])?).hull(&enclose(&self.evaluate(&ends[1])?))))
    }

    fn bind<T>(&mut self, variable: &Variable, value: Side, run: impl FnOnce(&mut Self) -> T) -> T {
        self.bindings.push((variable.clone(), value));
        let result = run(self);
        self.bindings.pop();
        result
    }

    /// Halves `cell` along each variable in turn, until `confirm` succeeds on every part.
    fn bisect(
        &mut self,
        cell: &[(Variable, Interval)],
        depth: u32,
        confirm: &dyn Fn(&mut Self) -> Evaluated<()>,
    ) -> Evaluated<()> {
        let binding_count = self.bindings.len();
        self.bindings.extend(cell.iter().map(|(variable, range)| (variable.clone(), Enclosed(range.clone()))));
        let result = confirm(self);
        self.bindings.truncate(binding_count);
        (self.depth, self.cell_count) = (self.depth.max(depth), self.cell_count + 1);
        let Err(Failure::Undecided(reason)) = result else { return result };
        let max_cells = if self.has_integral { MAX_COQ_INTEGRAL_CELLS } else { MAX_CELLS };
        if cell.is_empty() {
            return Err(Failure::Undecided(reason));
        } else if depth == MAX_DEPTH || self.cell_count > max_cells {
            let location = cell.iter().map(|(variable, range)| format!("{} = {:.4}", variable.name(), range.lower()));
            let limits = format!("within {max_cells} cells and {MAX_DEPTH} bisections of the closed range");
            return Err(Failure::Unsupported(format!("{reason} near {}, {limits}", location.format(", "))));
        }
        let index = depth as usize % cell.len();
        let ends = [cell[index].1.lower(), cell[index].1.upper()];
        let middle = ((&ends[0] + &ends[1]) / 2.0).lower();
        ends.iter().try_for_each(|end| {
            let mut half = cell.to_vec();
            half[index].1 = end.hull(&middle);
            self.bisect(&half, depth + 1, confirm)
        })
    }

    fn confirm_for_integers(&mut self, ranges: &[&Quantifier]) -> Evaluated<()> {
        let goal = self.goal;
        let Some((range, rest)) = ranges.split_first() else { return self.confirm_chain(&goal.conclusion) };
        let values = self.list_integers(&range.ends)?;
        values.into_iter().try_for_each(|value| self.bind(&range.variable, value, |own| own.confirm_for_integers(rest)))
    }

    fn confirm_chain(&mut self, chain: &Chain) -> Evaluated<()> {
        let values: Vec<Side> = chain.sides.iter().map(|side| self.evaluate(side)).try_collect()?;
        let is_tie = |pair: &[Side; 2]| matches!(pair, [Exact(left), Exact(right)] if left == right);
        let is_opaque = |part: Formula| {
            matches!(part.node(), Node::Binary(Operator::Power | Operator::Max, _))
                || matches!(part.node().get_function_name(), "abs" | "min")
        };
        self.needs_rewriting |= self.checker == Checker::Coq
            && values.array_windows().any(is_tie)
            && chain.sides.iter().flat_map(Formula::list_subexpressions).any(is_opaque);
        let is_confirmed = |([left, right], relation): (&[Side; 2], &Relation)| {
            let order = match (left, right) {
                (Exact(left), Exact(right)) => Some(left.cmp(right)),
                _ => enclose(left).partial_cmp(&enclose(right)).filter(|order| order.is_ne()),
            };
            order.is_some_and(match relation {
                Relation::Below => Ordering::is_lt,
                Relation::AtMost => Ordering::is_le,
                Relation::Equal => Ordering::is_eq,
                Relation::AtLeast => Ordering::is_ge,
                Relation::Above => Ordering::is_gt,
            })
        };
        let is_true = values.array_windows().zip(&chain.relations).all(is_confirmed);
        is_true.ok_or_else(|| Failure::Undecided("the enclosures of the sides are not separated".into()))
    }
}
