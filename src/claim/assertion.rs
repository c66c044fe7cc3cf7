//! A step in the statement language: decided by the prover on its whole domain, or at given cases.

use itertools::Itertools;

use super::hypotheses::{Hypotheses, find_violation, parse_statement};
use super::relation::{Relation, Ties};
use super::{Argument, Comparison, Evidence, Point, Text, Value, Verdict, WholeBox};
use crate::error::Result;
use crate::expression::{self, Binder, Clause, Library, Statement};
use crate::numerics::Interval;
use crate::prover::{Decision, Instance, NoValue, Side};

/// The digits to which the enclosures of an equality must agree at a point, where no identity proves it.
const AGREEMENT_DIGITS: u32 = 9;

/// A parsed step.
#[derive(Clone, Debug)]
pub(super) struct Assertion {
    /// With all clauses of the claim's parameters, unless it declares its variables itself.
    pub statement: Statement,
    /// The number of leading clauses that belong to the claim's parameters.
    inherited_count: usize,
}

/// A comparison, and its relation if it is one between two values.
pub(super) type Finding = (Comparison, Option<Relation>);

impl Assertion {
    /// A text that declares all of its variables stands alone. Any other is in the scope of the parameters.
    pub fn parse(text: &str, hypotheses: &Hypotheses, library: &Library) -> Result<Self> {
        let (statement, inherited_count) = parse_statement(text, library)
            .map(|statement| (statement, 0))
            .or_else(|_| hypotheses.parse_in_scope(text, library))?;
        Ok(Self { statement, inherited_count })
    }

    /// The step of `text`, with `wrong_side` for its last side.
    pub fn parse_control(text: &str, wrong_side: &str, hypotheses: &Hypotheses, library: &Library) -> Result<Self> {
        let mut control = Self::parse(&format!("{text} = {wrong_side}"), hypotheses, library)?;
        let chain = &mut control.statement.assertion;
        chain.relations.pop();
        chain.sides.swap_remove(chain.sides.len() - 2);
        Ok(control)
    }

    pub fn uses_parameters(&self) -> bool {
        self.inherited_count > 0
    }

    pub fn get_own_clauses(&self) -> &[Clause] {
        &self.statement.clauses[self.inherited_count..]
    }

    /// The assertion, with the clauses that narrow the parameters.
    pub fn get_name(&self) -> String {
        let clauses = self.get_own_clauses().iter().filter(|clause| matches!(clause, Clause::Assume(_)));
        clauses.map(Clause::to_string).chain([self.statement.assertion.to_string()]).join("; ")
    }

    pub fn describe(&self) -> Text {
        let assertion = Text::from_assertion(&self.statement);
        Text::join(self.get_own_clauses().iter().map(Text::from_clause).chain([assertion]), "; ")
    }

    /// Decides the step with the values of `point`, for all values of its other variables.
    pub fn decide(&self, point: &Point, hypotheses: &Hypotheses) -> Vec<Finding> {
        let reduced = self.statement.remove_unused_clauses();
        let bindings = point.bind_variables(&reduced);
        let is_free = |clause: &&Clause| match clause {
            Clause::For(quantifier) => bindings.iter().all(|(variable, _)| *variable != quantifier.variable),
            _ => false,
        };
        let ranges = reduced.clauses.iter().filter(is_free).map(Clause::to_string).join(", ");
        if ranges.is_empty() {
            return self.compare_at(point);
        }
        let mut decision = reduced.fix_variables(&bindings).decide_reproducibly();
        if matches!(decision, Decision::Refuted { .. }) && reduced.clauses.len() < self.statement.clauses.len() {
            // A witness must also meet the hypotheses that the assertion does not mention.
            decision = self.statement.fix_variables(&point.bind_variables(&self.statement)).decide_reproducibly();
        }
        match decision {
            Decision::Holds { is_exact, .. } => {
                let evidence = if is_exact { Evidence::Exact } else { Evidence::Certified };
                let whole_box = Some(WholeBox { ranges, cells: None });
                let comparison = self.create_comparison(point, Verdict::Holds, None);
                vec![(Comparison { evidence, whole_box, ..comparison }, None)]
            }
            Decision::Undecided { reason } => self.leave_undecided(point, reason),
            Decision::Refuted { witness, .. } => {
                let found: Point = witness.into_iter().map(|(name, value)| (name, Argument::Number(value))).collect();
                self.confirm_witness(point, &found, hypotheses)
            }
        }
    }

    /// The scalars of an alphabet vary independently in a statement, so a witness counts only with an actual alphabet.
    fn confirm_witness(&self, point: &Point, found: &Point, hypotheses: &Hypotheses) -> Vec<Finding> {
        let has_alphabet = self.uses_parameters() && hypotheses.has_alphabet();
        let witness = point.with_defaults(&if has_alphabet { found.replace_alphabet_scalars() } else { found.clone() });
        let mut findings = self.compare_at(&hypotheses.arrange(&witness));
        findings.retain(|(comparison, _)| comparison.verdict == Verdict::Refuted);
        if findings.is_empty() || find_violation(&self.statement, &witness).is_some() {
            return self.leave_undecided(point, format!("it fails for {found}, but not at the parameters {witness}"));
        }
        findings
    }

    fn compare_at(&self, point: &Point) -> Vec<Finding> {
        let chain = &self.statement.assertion;
        let instances = match chain.decide_at(&point.bind_variables(&self.statement)) {
            Ok(instances) => instances,
            Err(NoValue::Undefined(source)) => return self.leave_undecided(point, format!("{source} is undefined")),
            Err(NoValue::Unknown) => return self.leave_undecided(point, "the prover finds no value for a side".into()),
        };
        let has_limit = chain.has_binder(&[Binder::Limit]);
        let is_analytic = has_limit || chain.has_binder(&[Binder::Integral, Binder::Expectation]);
        let compare = |instance: &Instance| {
            let [left, right] = instance.evaluate_sides().map(Value::from);
            let left = if has_limit { left.into_limit(Vec::new()) } else { left };
            let (relation, verdict) = match (Relation::from(instance.relation), instance.is_true) {
                (relation, Some(is_true)) => (relation, if is_true { Verdict::Holds } else { Verdict::Refuted }),
                (Relation::Equal, None) => {
                    let relation = Relation::Agrees { digits: AGREEMENT_DIGITS };
                    let verdict = relation.judge(&left, &right);
                    (relation, verdict)
                }
                (relation, None) => (relation, Verdict::Undecided),
            };
            let evidence = if instance.is_exact && !is_analytic { Evidence::Exact } else { Evidence::Certified };
            let is_whole_domain = point.iter().next().is_none() && instance.is_true == Some(true);
            let whole_box = is_whole_domain.then(|| WholeBox { ranges: String::new(), cells: None });
            let comparison = self.create_comparison(point, verdict, None);
            (
                Comparison { left, relation: relation.to_string(), right, evidence, whole_box, ..comparison },
                Some(relation),
            )
        };
        instances.iter().map(compare).collect()
    }

    fn leave_undecided(&self, point: &Point, reason: String) -> Vec<Finding> {
        vec![(self.create_comparison(point, Verdict::Undecided, Some(reason)), None)]
    }

    /// A comparison whose sides have no values.
    fn create_comparison(&self, point: &Point, verdict: Verdict, reason: Option<String>) -> Comparison {
        let point = point.iter().next().map(|_| point.clone());
        let case = point.as_ref().map_or("the whole domain".into(), Point::to_string);
        Comparison {
            case: reason.map_or(case.clone(), |reason| format!("{case} ({reason})")),
            point,
            left: Interval::undefined().into(),
            relation: Relation::from(self.statement.assertion.relations[0]).to_string(),
            right: Interval::undefined().into(),
            verdict,
            evidence: Evidence::Certified,
            whole_box: None,
        }
    }
}

impl From<expression::Relation> for Relation {
    fn from(relation: expression::Relation) -> Self {
        use expression::Relation::{Above, AtLeast, AtMost, Below, Equal};
        match relation {
            Equal => Self::Equal,
            Below | Above => Self::Order { at_most: relation == Below, ties: Ties::Excluded },
            AtMost | AtLeast => Self::Order { at_most: relation == AtMost, ties: Ties::Allowed },
        }
    }
}

impl From<Side> for Value {
    fn from(side: Side) -> Self {
        match side {
            Side::Exact(value) => value.into(),
            Side::Enclosed(value) => value.into(),
        }
    }
}
