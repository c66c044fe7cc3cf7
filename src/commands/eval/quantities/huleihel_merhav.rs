//! The quantities of Huleihel and Merhav's paper.

use super::add_note;
use crate::claim::Evidence::Certified;
use crate::commands::Row;
use crate::commands::eval::digits::{enclosed, estimated, settled};
use crate::commands::sweep::Point;
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::curie_weiss::Source;
use crate::huleihel_merhav::single_letter::SingleLetter;
use crate::numerics::{Interval, Rational, Real, with_precision, working_precision};
use crate::theory::{Ensemble, Equivalents, MatrixLaw, OrthogonalRows};
use crate::{Error, Result};

fn build_model<T: Real>(point: &Point) -> Result<Model<T>> {
    Model::new(point.real("rate"), point.real("beta"), point.real("signal-variance"))
}

fn compute_equivalents(point: &Point) -> Result<Equivalents<Interval>> {
    let m = point.rational("m").filter(|m| *m >= 0 && *m <= 1);
    let (m, law) = (m.ok_or_else(|| Error::invalid("m", "must lie between 0 and 1"))?, point.get_matrix()?);
    if point.real::<Interval>("beta") == f64::INFINITY {
        let model = Model::new(point.real("rate"), Interval::of(1.0), point.real("signal-variance"))?;
        law.check_rate(model.rate())?;
        // Only the zero eigenvalues are left in the trace.
        let nullity = point.rational("rate").filter(|rate| *rate < m).map_or(Rational::new(), |rate| 1 - rate / m);
        return Ok(Equivalents { stieltjes: Interval::exact(nullity), shannon: Interval::of(f64::INFINITY) });
    }
    let (model, m) = (build_model(point)?, Interval::exact(m));
    match law {
        MatrixLaw::Gaussian => Ok(Equivalents { stieltjes: model.b(&m), shannon: model.i_bar(&m) }),
        MatrixLaw::Orthogonal => OrthogonalRows.compute_equivalents(&m, model.rate(), &model.snr()),
    }
}

pub fn evaluate_stieltjes(point: &Point, digits: u32) -> Result<Row> {
    enclosed(digits, Certified, || Ok(compute_equivalents(point)?.stieltjes))
}

pub fn evaluate_shannon(point: &Point, digits: u32) -> Result<Row> {
    settled(digits, Certified, || {
        let value = compute_equivalents(point)?.shannon;
        Ok(if value == f64::INFINITY { Some("inf".into()) } else { value.to_decimal(digits as usize) })
    })
}

pub fn evaluate_theorem_1(point: &Point, digits: u32) -> Result<Row> {
    fn compute<T: Real>(point: &Point) -> Result<T> {
        let solution = SingleLetter::new(&build_model(point)?, &Source::iid(&point.real("p"))?)?.selected()?;
        Ok(if point.word("formula") == "theorem-1" { solution.theorem_formula } else { solution.appendix_formula })
    }
    if point.has("alphabet") || point.has("support-exponent") || point.get_matrix()? != MatrixLaw::Gaussian {
        let requirement = "takes no --alphabet, --support-exponent or orthogonal --matrix";
        return Err(Error::invalid("formula", format!("{} {requirement}", point.word("formula"))));
    }
    // Theorem 1 cancels digits at high SNR, and a second attempt would search for its solutions again.
    let certified = enclosed(digits, Certified, || with_precision(working_precision() + 32, || compute(point)));
    let cells = certified.or_else(|_| estimated(digits, || compute(point)))?;
    Ok(add_note(cells, Some("refuted: see huleihel-merhav/theorem-1")))
}
