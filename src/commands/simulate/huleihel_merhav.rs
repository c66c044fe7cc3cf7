//! The jobs of `simulate random-matrix` and `simulate spectrum`.

use itertools::izip;

use super::job::{Job, SamplerVersion};
use super::uncertainty::{RELATIVE_ROUNDING, RareEvent, describe_mean};
use crate::Result;
use crate::commands::sweep::Point;
use crate::commands::{joined, row};
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::deterministic_equivalents::{MarchenkoPastur, log_determinant, resolvent_trace};
use crate::numerics::{BigFloat, Real, with_precision};
use crate::simulation::Tally;
use crate::simulation::design::Design;
use crate::simulation::random_matrix::{Entries, RandomMatrix};
use crate::simulation::spectrum::{SpectrumExperiment, TransformExperiment};
use crate::theory::{MatrixLaw, OrthogonalRows};

const BIN_COUNT: usize = 40;
/// The closed forms cancel about twice as many digits as βσ² has in its exponent, which is at most 300.
const LIMIT_PRECISION: u32 = 2200;

pub fn parse_design(point: &Point) -> Result<Design> {
    Design::new(
        point.get_matrix()?,
        if point.has("entries") { point.word("entries").parse()? } else { Entries::Gaussian },
    )
}

fn parse_matrix(point: &Point) -> Result<RandomMatrix> {
    RandomMatrix::new(point.size("n")?, point.real("m"), point.real("rate"), parse_design(point)?)
}

/// The numbers of rows and of columns, the smaller first.
fn get_sides(point: &Point, matrix: &RandomMatrix) -> [f64; 2] {
    let [rows, columns] = [matrix.rate(), matrix.magnetization()].map(|share| (share * point.real::<f64>("n")).round());
    [rows.min(columns), rows.max(columns)]
}

/// The expected number of pairs of parallel vectors, which are the likeliest cause of a singular matrix of signs.
fn estimate_singular_probability(point: &Point, [short, long]: [f64; 2]) -> f64 {
    let has_signs = point.word("entries").parse() == Ok(Entries::Rademacher);
    if has_signs { 2.0 * short * (short - 1.0) * (-long).exp2() } else { 0.0 }
}

pub fn build_random_matrix_job(point: &Point) -> Result<Job> {
    let (matrix, beta, signal_variance) = (parse_matrix(point)?, point.real("beta"), point.real("signal-variance"));
    RandomMatrix::check_levels(beta, signal_variance)?;
    let limits = with_precision(LIMIT_PRECISION, || {
        let [rate, beta, variance, m] =
            [matrix.rate(), beta, signal_variance, matrix.magnetization()].map(BigFloat::of);
        let model = Model::new(rate, beta, variance)?;
        if point.get_matrix()? == MatrixLaw::Orthogonal {
            let limits = OrthogonalRows.compute_equivalents(&m, model.rate(), &model.snr())?;
            return Ok([limits.stieltjes * model.signal_variance(), limits.shannon].map(|limit| (limit * &m).to_f64()));
        }
        Result::Ok([resolvent_trace(&model, &m)?.to_f64(), log_determinant(&model, &m)?.to_f64()])
    })?;

    // The rare event is an eigenvalue near 0. If the sides differ by d, the inverse of the least eigenvalue has a
    // power tail with the exponent (d + 1)/2. For d ≤ 1 its mean comes from eigenvalues as small as 1/snr.
    let (snr, n) = (beta * signal_variance * matrix.mean_eigenvalue(), point.real::<f64>("n"));
    let [short, long] = get_sides(point, &matrix);
    let (exponent, singular) = ((long - short + 1.0) / 2.0, estimate_singular_probability(point, [short, long]));
    let nearly_singular = if exponent <= 1.0 { 4.0 * (long * long / snr).powf(exponent) } else { 0.0 };
    let trace_event =
        RareEvent { cost: signal_variance * (snr / (1.0 + snr)) / n, max_probability: singular + nearly_singular };
    let determinant_event = RareEvent { cost: snr.ln_1p() / n, max_probability: singular };
    let mut job = Job::new(point, TransformExperiment { matrix, beta, signal_variance }, 2, move |tallies, _| {
        // The size that the tail reaches about once in all trials.
        let tail_cost = tallies[0].mean() * (tallies[0].count() as f64).powf(exponent.recip()) / exponent;
        let trace_events = [trace_event, RareEvent::with_cost(tail_cost.min(trace_event.cost))];
        let events = [trace_events.as_slice(), std::slice::from_ref(&determinant_event)];
        let describe = |(name, tally, limit, events): (&str, &Tally, f64, &[RareEvent])| {
            let gap = Some((tally.mean() / limit - 1.0).abs()).filter(|&gap| gap > RELATIVE_ROUNDING);
            joined(describe_mean(name, tally, events), row! { "limit": limit, "relative_gap": gap })
        };
        izip!(["stieltjes", "shannon"], tallies, limits, events).map(describe).collect()
    });
    // Version 1 lost the last digits of the determinant at a low SNR, and most of them at a very low one.
    job.version = SamplerVersion { law: if snr < 1e-9 { 2 } else { 1 }, draws: if snr < 1e-3 { 2 } else { 1 } };
    Ok(job)
}

pub fn build_spectrum_job(point: &Point) -> Result<Job> {
    let matrix = parse_matrix(point)?;
    let law = MarchenkoPastur::new(&Model::new(matrix.rate(), 1.0, 1.0)?, &matrix.magnetization())?;
    let width = 1.2 * law.edges()[1] / BIN_COUNT as f64;
    let edges = (0..=BIN_COUNT).map(|edge| edge as f64 * width).collect();
    let one_eigenvalue = RareEvent::with_cost((matrix.magnetization() * point.real::<f64>("n") * width).recip());
    let mut job = Job::new(point, SpectrumExperiment { matrix, edges }, BIN_COUNT, move |tallies, _| {
        let describe = |(bin, tally): (usize, &Tally)| {
            let centre = (bin as f64 + 0.5) * width;
            let cells = joined(row! { "eigenvalue": centre }, describe_mean("density", tally, &[one_eigenvalue]));
            joined(cells, row! { "limit": law.density(&centre) })
        };
        tallies.iter().enumerate().map(describe).collect()
    });
    // Version 1 counted an eigenvalue 0 in the first bin whenever rounding made it positive.
    if estimate_singular_probability(point, get_sides(point, &matrix)) > 1e-9 {
        job.version = SamplerVersion { law: 2, draws: 2 };
    }
    Ok(job)
}
