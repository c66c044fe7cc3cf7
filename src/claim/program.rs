//! A declaration with its texts parsed, ready to run.

use itertools::Itertools;

use super::assertion::Assertion;
use super::cases::CaseParser;
use super::hypotheses::{Hypotheses, find_violation, parse_statement};
use super::record::{Part, PartKind};
use super::{Check, Claim, Evidence, Options, Point, Report, Step, Verdict};
use crate::error::{Error, Result};
use crate::expression::Library;
use crate::numerics::raise_precision;

pub(super) struct Program<'a> {
    pub claim: &'a Claim,
    pub library: &'a Library,
    pub hypotheses: Hypotheses,
    pub steps: Vec<StatementStep<'a>>,
}

pub(super) struct StatementStep<'a> {
    part: &'a Part,
    /// `None` for a part of the claim's own statement.
    pub title: Option<&'static str>,
    pub assertion: Assertion,
    /// Whether its variables include the claim's parameters.
    uses_parameters: bool,
    controls: Vec<(&'static str, Assertion)>,
}

impl StatementStep<'_> {
    /// Adds the step's comparisons at `point` to `check`.
    pub fn run_without_controls<'c>(&self, check: &'c mut Check, point: &Point, scope: &Hypotheses) -> &'c mut Step {
        let name = self.title.map_or_else(|| self.assertion.get_name(), str::to_owned);
        let step = check.find_or_add_step(&name, self.part.location);
        step.statement.get_or_insert_with(|| self.assertion.statement.remove_unused_clauses());
        step.is_assertion = self.title.is_none();
        for (comparison, relation) in self.assertion.decide(point, scope) {
            step.add_comparison(comparison, relation.as_ref());
        }
        step
    }

    fn run(&self, check: &mut Check, point: &Point, scope: &Hypotheses) {
        let step = self.run_without_controls(check, point, scope);
        for (name, control) in &self.controls {
            step.run_control(name, || control.decide(point, scope).into_iter().map(|(comparison, _)| comparison));
        }
    }
}

impl Claim {
    /// Decides the statements and runs the checks. An error in the declaration leaves the claim undecided.
    pub fn run(&self, options: Options) -> Report {
        let report = Program::compile(self).and_then(|program| program.run(options));
        report.unwrap_or_else(|error| Check::new(self.id, options).finish(Some(error)))
    }
}

fn fail_at<T>(point: &Point, fault: impl std::fmt::Display) -> Result<T> {
    Err(Error::invalid("the case", format!("{point} {fault}")))
}

impl<'a> Program<'a> {
    pub fn compile(claim: &'a Claim) -> Result<Self> {
        let library = claim.library.get()?;
        let statements = claim.parts.iter().filter_map(|part| match &part.kind {
            PartKind::Statement { title, text, controls } => Some((part, *title, text, controls)),
            _ => None,
        });
        let declaring = statements.clone().find(|(_, title, ..)| title.is_none() && claim.parameters.is_empty());
        let clauses = match declaring {
            Some((_, _, text, _)) => parse_statement(text, library)?.clauses.iter().join("; "),
            None => claim.parameters.clone(),
        };
        let hypotheses = Hypotheses::parse(&clauses, library)?;
        let mut steps = Vec::new();
        for (part, title, text, controls) in statements {
            let assertion = Assertion::parse(text, &hypotheses, library)?;
            let parse_control = |(name, wrong_side): &(&'static str, String)| {
                Ok((*name, Assertion::parse_control(text, wrong_side, &hypotheses, library)?))
            };
            let controls = controls.iter().map(parse_control).collect::<Result<_>>()?;
            let is_declaring = declaring.is_some_and(|(declaring, ..)| std::ptr::eq(declaring, part));
            let uses_parameters = is_declaring || assertion.uses_parameters();
            steps.push(StatementStep { part, title, assertion, uses_parameters, controls });
        }
        Ok(Self { claim, library, hypotheses, steps })
    }

    fn list_cases(&self, part: &Part, options: Options) -> Result<Vec<Point>> {
        let grids = part.cases.iter().chain(part.full_cases.iter().filter(|_| options.full)).join(" | ");
        if grids.is_empty() {
            return Ok(vec![Point::default()]);
        }
        CaseParser { hypotheses: &self.hypotheses, library: self.library }.parse(&grids)
    }

    /// The first case, with each missing parameter from the first later grid that gives it, or else a simple value.
    pub fn find_first_case(&self) -> Result<Point> {
        let stands_alone =
            |part: &Part| self.steps.iter().any(|step| std::ptr::eq(step.part, part) && !step.uses_parameters);
        let parser = CaseParser { hypotheses: &self.hypotheses, library: self.library };
        let mut first_case = Point::default();
        for cases in self.claim.parts.iter().filter(|part| !stands_alone(part)).filter_map(|part| part.cases.as_ref()) {
            for grid in cases.split('|') {
                if self.hypotheses.parameters.iter().all(|parameter| first_case.find(&parameter.name).is_some()) {
                    break;
                }
                let merged = first_case.with_defaults(&parser.parse(grid)?.first().cloned().unwrap_or_default());
                first_case = if self.hypotheses.find_violation(&merged).is_none() { merged } else { first_case };
            }
        }
        let missing = "has no simple values for its other parameters that meet the hypotheses";
        let completed = self.hypotheses.complete(&first_case).map_or_else(|| fail_at(&first_case, missing), Ok)?;
        Ok(self.select_parameters(&completed))
    }

    /// `point` without the variables that are not parameters.
    pub fn select_parameters(&self, point: &Point) -> Point {
        let parameters = self.hypotheses.parameters.iter();
        parameters.filter_map(|parameter| Some((&parameter.name, point.find(&parameter.name)?.clone()))).collect()
    }

    fn run_statements(&self, check: &mut Check, options: Options) -> Result<()> {
        for step in &self.steps {
            let statement = &step.assertion.statement;
            let is_known = |name: &str| {
                statement.list_quantifiers().any(|quantifier| quantifier.variable.name() == name)
                    || (step.uses_parameters && self.hypotheses.find_parameter(name).is_some())
            };
            for point in self.list_cases(step.part, options)? {
                let violation = step.uses_parameters.then(|| self.hypotheses.find_violation(&point)).flatten();
                if let Some((name, _)) = point.iter().find(|(name, _)| !is_known(name)) {
                    return fail_at(&point, format!("gives the undeclared variable {name}"));
                } else if let Some(violation) = violation.or_else(|| find_violation(statement, &point)) {
                    return fail_at(&point, violation);
                }
                step.run(check, &point, &self.hypotheses);
            }
        }
        Ok(())
    }

    /// The label and the complete point of each case of a check in Rust.
    fn list_complete_cases(&self, part: &Part, options: Options) -> Result<Vec<(String, Point)>> {
        let mut first_case = None;
        let complete = |given: Point| {
            if let Some((name, _)) = given.iter().find(|(name, _)| self.hypotheses.find_parameter(name).is_none()) {
                return fail_at(&given, format!("gives the undeclared parameter {name}"));
            }
            let mut point = given.clone();
            if given.iter().count() < self.hypotheses.parameters.len() {
                let defaults = first_case.get_or_insert_with(|| self.find_first_case()).clone()?;
                point = self.hypotheses.arrange(&given.with_defaults(&defaults));
            }
            match self.hypotheses.find_violation(&point) {
                Some(violation) => fail_at(&point, violation),
                None => Ok((given.to_string(), point)),
            }
        };
        self.list_cases(part, options)?.into_iter().map(complete).collect()
    }

    pub fn run(&self, options: Options) -> Result<Report> {
        let mut initial = Check::new(self.claim.id, options);
        self.run_statements(&mut initial, options)?;
        let list_cases = |part: &Part| match part.kind {
            PartKind::PointCheck(_) => self.list_complete_cases(part, options),
            _ => Ok(Vec::new()),
        };
        let cases: Vec<_> = self.claim.parts.iter().map(list_cases).try_collect()?;
        Ok(self.run_checks(&initial, |check| {
            self.claim.parts.iter().zip(&cases).try_for_each(|(part, cases)| match part.kind {
                PartKind::Statement { .. } => Ok(()),
                PartKind::Check(run) => run(check),
                PartKind::PointCheck(run) => {
                    cases.iter().try_for_each(|(label, point)| check.run_at(label, point, run))
                }
            })
        }))
    }

    /// Continues `initial` with `run`, again at twice the precision while a comparison of enclosures is undecided.
    pub fn run_checks(&self, initial: &Check, run: impl Fn(&mut Check) -> Result<()>) -> Report {
        let mut report = initial.clone().finish(None);
        raise_precision(self.claim.bits, || {
            let mut check = initial.clone();
            let failure = run(&mut check).err();
            report = check.finish(failure);
            let needs_precision = |step: &Step| {
                let mut outcomes = step.comparisons.iter().map(|comparison| (comparison.verdict, comparison.evidence));
                step.statement.is_none() && outcomes.contains(&(Verdict::Undecided, Evidence::Certified))
            };
            (!report.steps.iter().any(needs_precision)).then_some(())
        });
        report
    }
}
