//! The range of an integral, cut at the peaks of its integrand. No rule finds mass that it never samples.

use itertools::Itertools;

use crate::error::{Error, Result, require};
use crate::numerics::Real;

/// A point where an integrand has mass, a kink or a steep change.
#[derive(Clone, Debug)]
pub struct Peak<T> {
    /// Where it is.
    pub centre: T,
    /// The length over which the integrand changes there, such as a standard deviation.
    pub width: f64,
}

impl<T> Peak<T> {
    /// A peak of the given width at `centre`.
    pub fn new(centre: T, width: f64) -> Self {
        Self { centre, width }
    }
}

/// A part of the range, as the image of the unit interval.
pub(super) enum Piece<T> {
    Finite {
        from: T,
        length: T,
    },
    /// From `from` to infinity, in the direction of `scale`.
    Tail {
        from: T,
        scale: f64,
    },
}

impl<T: Real> Piece<T> {
    /// The integrand times the Jacobian at u, where `rest` is 1 − u.
    pub fn pull_back(&self, f: &impl Fn(&T) -> T, u: &T, rest: &T) -> Result<T> {
        let (x, jacobian) = match self {
            Self::Finite { from, length } => (length.clone() * u + from, length.clone()),
            Self::Tail { from, scale } => (u.clone() / rest * *scale + from, rest.powi(-2) * scale.abs()),
        };
        let value = f(&x) * jacobian;
        let not_finite = || Error::not_converged(format!("the integrand is not finite at {}", x.to_interval()));
        if value.is_finite() { Ok(value) } else { Err(not_finite()) }
    }
}

/// Cuts the range at each peak, and at 8 widths on both sides of it.
pub(super) fn split_range<T: Real>(from: &T, to: &T, peaks: &[Peak<T>]) -> Result<Vec<Piece<T>>> {
    require(from <= to, "the range of integration", "must not end before it starts")?;
    require(peaks.iter().all(|peak| peak.width > 0.0), "the width of a peak", "must be positive")?;
    let bounded = from.is_finite() && to.is_finite();
    let located = peaks.iter().any(|peak| peak.centre.is_finite() && peak.width.is_finite());
    require(bounded || located, "an infinite range", "needs a peak that says where the mass is")?;
    let around = peaks.iter().flat_map(|peak| [-8.0, 0.0, 8.0].map(|widths| peak.centre.clone() + widths * peak.width));
    let mut cuts: Vec<T> = around.filter(|cut| from < cut && cut < to).collect();
    cuts.extend([from, to].into_iter().filter(|end| end.is_finite()).cloned());
    cuts.sort_by(|a, b| a.to_f64().total_cmp(&b.to_f64()));
    cuts.dedup();
    let scale = peaks.iter().map(|peak| peak.width).fold(0.0, f64::max);
    let tails = [(from, cuts.first(), -scale), (to, cuts.last(), scale)];
    let tails = tails.into_iter().filter(|(end, ..)| !end.is_finite());
    let tails = tails.filter_map(|(_, cut, scale)| Some(Piece::Tail { from: cut?.clone(), scale }));
    let finite = cuts.iter().tuple_windows().map(|(a, b)| Piece::Finite { from: a.clone(), length: b.clone() - a });
    Ok(finite.chain(tails).collect())
}

/// A total of zero is believed only from a caller who said where to look.
pub(super) fn require_mass<T: Real>(total: T, magnitude: &T, peaks: &[Peak<T>]) -> Result<T> {
    let missed = *magnitude == 0.0 && peaks.is_empty();
    if missed { Err(Error::not_converged("the integrand is zero wherever it was sampled")) } else { Ok(total) }
}
