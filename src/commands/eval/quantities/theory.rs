//! The quantities of the replica formula, for every prior and ensemble.

use itertools::Itertools;

use super::huleihel_merhav::evaluate_theorem_1;
use crate::claim::Evidence::Certified;
use crate::commands::eval::digits::settle_rows;
use crate::commands::sweep::Point;
use crate::commands::{Row, format_cell, joined, row};
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::deterministic_equivalents::resolvent_trace;
use crate::numerics::{Interval, Real, Scaled};
use crate::prior::ScalarChannel;
use crate::theory::{MatrixLaw, Phase, Replica, find_amp_threshold, find_information_threshold};
use crate::{Error, Limit, Result};

const MAX_ITERATIONS: f64 = 10_000.0;
/// The note of a row whose value is too small to be written.
pub const UNDERFLOW_NOTE: &str = "positive, and below exp(−10^12)";
const UNCERTAIN_TIE: &str = "the phases are neither proved to tie nor told apart, so each has its own row";

/// What a row's formula is about.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Posterior,
    KnownSupport,
    MessagePassing,
}

/// A point of the sweep, at the working precision.
struct Evaluation<'a> {
    point: &'a Point,
    digits: u32,
    subject: Subject,
    phases: Vec<Phase>,
}

pub fn evaluate_mmse(point: &Point, digits: u32) -> Result<Vec<Row>> {
    let subject = match point.word("formula") {
        "replica" => Subject::Posterior,
        "amp" => Subject::MessagePassing,
        "known-support" => Subject::KnownSupport,
        _ => {
            let cells = evaluate_theorem_1(point, digits).map_err(|error| attribute_snr_error(point, error))?;
            return Ok(vec![joined(cells, row! { "basis": None::<&str> })]);
        }
    };
    evaluate(point, digits, subject, |evaluation| {
        evaluation.average_phases(None, |phase| {
            let replica = evaluation.build_replica(phase)?;
            let state = match subject {
                Subject::KnownSupport if let Some(model) = evaluation.build_paper_model() => {
                    return Ok(vec![resolvent_trace(&model, &phase.magnetization)?.into()]);
                }
                Subject::MessagePassing => replica.find_amp_limit()?,
                _ => replica.find_optimum()?,
            };
            Ok(vec![replica.enclose_error(&state)])
        })
    })
}

pub fn evaluate_mutual_information(point: &Point, digits: u32) -> Result<Vec<Row>> {
    evaluate(point, digits, Subject::Posterior, |evaluation| {
        evaluation
            .average_phases(None, |phase| Ok(vec![evaluation.build_replica(phase)?.compute_information()?.into()]))
    })
}

pub fn evaluate_state_evolution(point: &Point, digits: u32) -> Result<Vec<Row>> {
    let iteration_count = point.size("iterations")?;
    Limit::AtLeast(1.0).check("iterations", iteration_count as f64)?;
    Limit::AtMost(MAX_ITERATIONS).check("iterations", iteration_count as f64)?;
    evaluate(point, digits, Subject::MessagePassing, |evaluation| {
        evaluation.average_phases(Some(iteration_count), |phase| {
            let replica = evaluation.build_replica(phase)?;
            Ok(replica
                .evolve_state()
                .skip(1)
                .take(iteration_count)
                .map(|state| replica.enclose_error(&state))
                .collect())
        })
    })
}

pub fn evaluate_fixed_points(point: &Point, digits: u32) -> Result<Vec<Row>> {
    evaluate(point, digits, Subject::Posterior, |evaluation| {
        evaluation.list_phases(|phase| {
            let replica = evaluation.build_replica(phase)?;
            let solutions = replica.list_solutions()?.into_iter().rev().zip(1..);
            let rows = solutions.map(|(solution, number)| {
                let cells = row! {
                    "solution": number,
                    "value": evaluation.format(&replica.enclose_error(&solution.state))?,
                    "potential": evaluation.format(&solution.potential.into())?,
                    "stable": solution.is_stable,
                    "selected": solution.is_selected?,
                };
                Some(evaluation.annotate(cells, None))
            });
            Ok(rows.collect())
        })
    })
}

pub fn evaluate_threshold(point: &Point, digits: u32) -> Result<Vec<Row>> {
    let is_amp = point.word("kind") == "amp";
    evaluate(point, digits, if is_amp { Subject::MessagePassing } else { Subject::Posterior }, |evaluation| {
        evaluation.list_phases(|phase| {
            let find_threshold = if is_amp { find_amp_threshold } else { find_information_threshold };
            let rate = find_threshold(
                evaluation.build_channel(&phase.magnetization)?,
                point.get_matrix()?,
                &point.real("beta"),
            )?;
            let row = evaluation.describe_value(rate.map(Scaled::from), "no transition at this SNR");
            Ok(row.map(|row| vec![row]))
        })
    })
}

/// Raises the precision until `compute` gives rows.
fn evaluate(
    point: &Point,
    digits: u32,
    subject: Subject,
    compute: impl Fn(&Evaluation) -> Result<Option<Vec<Row>>>,
) -> Result<Vec<Row>> {
    let rows = settle_rows(digits, || compute(&Evaluation { point, digits, subject, phases: list_phases(point)? }));
    rows.map_err(|error| attribute_snr_error(point, error))
}

fn list_phases(point: &Point) -> Result<Vec<Phase>> {
    point.get_support_exponent().map_or_else(
        || {
            let weight = Some(Interval::of(1.0));
            Ok(vec![Phase { magnetization: point.real("p"), exact_magnetization: point.rational("p"), weight }])
        },
        |exponent| exponent.list_phases(),
    )
}

impl Evaluation<'_> {
    fn build_channel(&self, p: &Interval) -> Result<ScalarChannel<Interval>> {
        match self.point.has("alphabet") {
            true => ScalarChannel::with_alphabet(p, &self.point.alphabet()),
            false => ScalarChannel::with_variance(p, &self.point.real("signal-variance")),
        }
    }

    fn build_replica(&self, phase: &Phase) -> Result<Replica<Interval>> {
        let (point, p) = (self.point, &phase.magnetization);
        let channel = match self.subject {
            Subject::KnownSupport => self.build_channel(&Interval::of(1.0))?.with_known_support(p)?,
            _ => self.build_channel(p)?,
        };
        let replica = Replica::new(channel, point.get_matrix()?, point.real("rate"), &point.real("beta"))?;
        let is_at_dimension = !point.has("alphabet") && phase.exact_magnetization == point.rational("rate");
        Ok(if is_at_dimension { replica.with_rate_at_dimension() } else { replica })
    }

    /// Huleihel and Merhav's model, if the point is one. It has a closed form for a known support.
    fn build_paper_model(&self) -> Option<Model<Interval>> {
        let point = self.point;
        let is_gaussian = !point.has("alphabet") && point.get_matrix() == Ok(MatrixLaw::Gaussian);
        is_gaussian.then(|| Model::new(point.real("rate"), point.real("beta"), point.real("signal-variance")).ok())?
    }

    /// The rows of each phase. A row is `None` if its digits are not settled.
    fn list_phases(&self, compute: impl Fn(&Phase) -> Result<Option<Vec<Row>>>) -> Result<Option<Vec<Row>>> {
        let describe = |phase: &Phase| {
            let rows = compute(phase)?.zip(self.format(&phase.magnetization.clone().into()));
            let finish = |mut cells: Row, magnetization: &str| {
                if phase.weight.is_none() && cells["note"].is_null() {
                    cells["note"] = UNCERTAIN_TIE.into();
                }
                self.add_phase(cells, Some(magnetization))
            };
            Ok(rows.map(|(rows, m)| rows.into_iter().map(|cells| finish(cells, &m)).collect_vec()))
        };
        let rows: Option<Vec<Vec<Row>>> = self.phases.iter().map(describe).collect::<Result<_>>()?;
        Ok(rows.map(|rows| rows.concat()))
    }

    /// The weighted mean over the phases of one value, or of one for each iteration. Without weights, each phase has its rows.
    fn average_phases(
        &self,
        iteration_count: Option<usize>,
        compute: impl Fn(&Phase) -> Result<Vec<Scaled>>,
    ) -> Result<Option<Vec<Row>>> {
        let describe = |values: Vec<Scaled>| -> Option<Vec<Row>> {
            let describe_iteration = |index: usize| {
                let cells = self.describe_value(values.get(index).cloned(), UNDERFLOW_NOTE)?;
                Some(if iteration_count.is_some() { joined(row! { "iteration": index + 1 }, cells) } else { cells })
            };
            (0..iteration_count.unwrap_or(1)).map(describe_iteration).collect()
        };
        let Some(weights) = self.phases.iter().map(|phase| phase.weight.as_ref()).collect::<Option<Vec<_>>>() else {
            return self.list_phases(|phase| Ok(describe(compute(phase)?)));
        };
        let series: Vec<Vec<Scaled>> = self.phases.iter().map(&compute).try_collect()?;
        let average = |index: usize| {
            let terms =
                series.iter().zip(&weights).filter_map(|(values, &weight)| Some(values.get(index)?.clone() * weight));
            terms.reduce(|sum, term| if sum.to_interval() == f64::INFINITY { sum } else { &sum + &term })
        };
        let rows = describe((0..).map_while(average).collect());
        Ok(rows.map(|rows| rows.into_iter().map(|cells| self.add_phase(cells, None)).collect()))
    }

    fn add_phase(&self, cells: Row, magnetization: Option<&str>) -> Row {
        if self.point.has("support-exponent") { joined(row! { "phase": magnetization }, cells) } else { cells }
    }

    /// The cells of a value, or those that give the `reason` why there is none.
    fn describe_value(&self, value: Option<Scaled>, reason: &str) -> Option<Row> {
        Some(match value {
            Some(value) => self.annotate(row! { "value": self.format(&value)? }, None),
            None => self.annotate(row! { "value": None::<String> }, Some(reason)),
        })
    }

    fn format(&self, value: &Scaled) -> Option<String> {
        if value.to_interval() == f64::INFINITY { Some("inf".into()) } else { value.to_decimal(self.digits as usize) }
    }

    fn annotate(&self, cells: Row, note: Option<&str>) -> Row {
        joined(cells, row! { "evidence": Certified.to_string(), "note": note, "basis": self.get_basis() })
    }

    /// Why the formula is the limit of the model. `docs/theory.md` has the sources.
    fn get_basis(&self) -> &'static str {
        let is_orthogonal = self.point.get_matrix() == Ok(MatrixLaw::Orthogonal);
        match (self.subject, is_orthogonal, self.point.has("alphabet"), self.point.has("support-exponent")) {
            (Subject::MessagePassing, _, _, false) | (Subject::KnownSupport, false, false, _) => "theorem",
            (_, false, _, false) => "theorem with unchecked hypotheses",
            (Subject::Posterior, false, false, true) => "conditional on independent entries",
            _ => "replica prediction",
        }
    }
}

/// The library limits β times the scale of the signal, and reports it as `beta`. This names the more extreme option.
fn attribute_snr_error(point: &Point, error: Error) -> Error {
    let (requirement, product) = match &error {
        Error::InvalidParameter { name: "beta", requirement } => (requirement.clone(), None),
        Error::OutOfRange { name: "beta", limit, value } => (limit.to_string(), Some(value)),
        _ => return error,
    };
    let beta: Interval = point.real("beta");
    let (level, value) =
        point.row().get("snr_db").map_or(("beta", beta.to_string()), |cell| ("snr-db", format_cell(cell)));
    if !(beta > 0.0 && beta.is_finite()) {
        return error;
    } else if point.has("alphabet") {
        let product = product.copied().unwrap_or_default();
        return Error::invalid(
            level,
            format!("{value} gives β = {product:.3e} in units of the range of --alphabet, which {requirement}"),
        );
    }
    let variance: Interval = point.real("signal-variance");
    let is_variance = variance.ln().abs() > beta.ln().abs();
    let (option, value) = if is_variance { ("signal-variance", variance.to_string()) } else { (level, value) };
    Error::invalid(option, format!("{value} gives βσ² = {}, which {requirement}", beta * variance))
}
