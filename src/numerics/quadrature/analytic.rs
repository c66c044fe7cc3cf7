//! Certified integrals of analytic functions, by Gauss–Legendre rules on panels that avoid the singularities.
//!
//! Let |f| ≤ M inside the ellipse with foci ±1 whose semi-axes sum to ρ. Its Chebyshev coefficients are then at most
//! 2Mρ⁻ʲ, so a polynomial of degree d comes within 2Mρ⁻ᵈ/(ρ − 1) of f on [−1, 1]. The rule on n points is exact for
//! d = 2n − 1, and its weights are positive and sum to 2. Its error is therefore at most 8Mρ⁻ᵈ/(ρ − 1).

use super::legendre;
use crate::error::{Error, Result, require, require_positive};
use crate::numerics::{Interval, Real, with_precision, working_precision};

pub(super) const MAX_PANELS: usize = 20_000;

/// An enclosure of ∫ f over [`from`, `to`], with a truncation error of at most `tolerance` on each panel.
///
/// `bound(x, y)` must bound |f| on the complex rectangle with real part in x and |imaginary part| ≤ y, and must be
/// `None` unless f is analytic there. A singularity at distance d from the range costs about 2 log₂(1/d) panels.
///
/// ```
/// use sparse_limits::numerics::{Interval, Real, quadrature::enclose_integral};
///
/// let bound = |x: &Interval, _: &Interval| (*x > 0.0).then(|| x.recip());
/// let [from, to, tolerance] = [1.0, 1024.0, 1e-30].map(Interval::of);
/// let integral = enclose_integral(Interval::recip, bound, &from, &to, &tolerance)?;
/// assert_eq!(integral.to_decimal(25).unwrap(), "6.931471805599453094172321");
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn enclose_integral(
    f: impl Fn(&Interval) -> Interval,
    bound: impl Fn(&Interval, &Interval) -> Option<Interval>,
    from: &Interval,
    to: &Interval,
    tolerance: &Interval,
) -> Result<Interval> {
    require(
        from <= to && from.is_finite() && to.is_finite(),
        "the range of integration",
        "must be finite and ordered",
    )?;
    require_positive("the tolerance", tolerance)?;
    let ln_tolerance = coarse_ln(tolerance);
    let ln_bound = |x: &Interval, y: &Interval| Some(coarse_ln(&bound(x, y)?.upper()));
    let (mut pending, mut total) = (vec![Panel::new(from, to)], Interval::of(0.0));
    for _ in 0..MAX_PANELS {
        let Some(panel) = pending.pop() else { return Ok(total) };
        let ln_mass = panel.ln_mass(ln_bound);
        if ln_mass <= ln_tolerance {
            total = total.widened(&coarse_exp(&ln_mass));
        } else if let Some((nodes, ln_error)) = panel.cheapest_rule(ln_bound, &ln_tolerance) {
            let sum: Interval = panel.rule(nodes).iter().map(|(x, weight)| f(x) * weight).sum();
            total = (total + sum).widened(&coarse_exp(&ln_error));
        } else {
            pending.extend(panel.halves());
        }
    }
    Err(out_of_panels())
}

pub(super) fn out_of_panels() -> Error {
    Error::not_converged(format!("certified quadrature did not converge within {MAX_PANELS} panels"))
}

/// An error bound needs few digits.
pub(super) fn coarse_ln(x: &Interval) -> Interval {
    with_precision(64, || x.ln())
}

fn coarse_exp(x: &Interval) -> Interval {
    with_precision(64, || x.exp())
}

/// A part of the range of integration. Its methods take the logarithm of the bound on rectangles.
pub(super) struct Panel {
    pub centre: Interval,
    pub radius: Interval,
}

impl Panel {
    pub fn new(from: &Interval, to: &Interval) -> Self {
        Self { centre: (from + to) / 2.0, radius: (to - from) / 2.0 }
    }

    pub fn halves(&self) -> [Self; 2] {
        let radius = &self.radius / 2.0;
        [&self.centre - &radius, &self.centre + &radius].map(|centre| Self { centre, radius: radius.clone() })
    }

    /// An upper bound on ln ∫ |f| over the panel, as a single point.
    pub fn ln_mass(&self, ln_bound: impl Fn(&Interval, &Interval) -> Option<Interval>) -> Interval {
        let height = ln_bound(&self.centre.widened(&self.radius), &Interval::of(0.0));
        let height = height.filter(|height| !height.is_undefined());
        (height.unwrap_or_else(Interval::whole_line) + coarse_ln(&(&self.radius * 2.0))).upper()
    }

    /// The fewest nodes that meet the tolerance, with the logarithm of their error, unless halving is cheaper.
    pub fn cheapest_rule(
        &self,
        ln_bound: impl Fn(&Interval, &Interval) -> Option<Interval>,
        ln_tolerance: &Interval,
    ) -> Option<(u32, Interval)> {
        let (mut fewest, mut best) = (f64::INFINITY, None);
        for rho in ellipses().map(Interval::of) {
            let [major, minor] = [&rho + rho.recip(), &rho - rho.recip()].map(|axis| axis * &self.radius / 2.0);
            let Some(height) = ln_bound(&self.centre.widened(&major), &minor) else { break };
            let (ln_scale, ln_rho) = (height + coarse_ln(&(&self.radius * 8.0 / (&rho - 1.0))), coarse_ln(&rho));
            let needed = (((&ln_scale - ln_tolerance) / &ln_rho).upper().to_f64() + 1.0) / 2.0;
            if needed.is_nan() || needed >= fewest {
                break;
            }
            fewest = needed;
            best = sizes()
                .find(|&nodes| f64::from(nodes) >= needed)
                .map(|n| (n, ln_scale - ln_rho * f64::from(2 * n - 1)));
        }
        best
    }

    /// The points and weights of the rule on so many `nodes`.
    pub fn rule(&self, nodes: u32) -> Vec<(Interval, Interval)> {
        let pair = |(x, weight): &(Interval, Interval)| {
            let (offset, weight) = (x * &self.radius, weight * &self.radius);
            [(&self.centre - &offset, weight.clone()), (offset + &self.centre, weight)]
        };
        legendre::rule(nodes).iter().flat_map(pair).collect()
    }
}

/// The values of ρ that are tried until one is worse than the one before. The dearer the nodes, the finer the choice.
fn ellipses() -> impl Iterator<Item = f64> {
    let growth = (1.0 + 128.0 / f64::from(working_precision())).clamp(1.125, 2.0);
    std::iter::successors(Some(2.5), move |rho| Some(rho * growth)).take_while(|&rho| rho < 100.0)
}

/// The sizes 2, 4, 6, 8, 12, 16, 24, … of the rules. They are few, as each takes a time of the order of its square.
fn sizes() -> impl Iterator<Item = u32> {
    let next = |&nodes: &u32| Some(nodes + (1 << nodes.ilog2() >> 1).max(2));
    let most = (working_precision() / 4 + 24).min(legendre::MAX_NODES);
    std::iter::successors(Some(2), next).take_while(move |&nodes| nodes <= most)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::special::normal_density;

    #[test]
    fn the_choices_grow_with_the_precision() {
        assert!(sizes().eq([2, 4, 6, 8, 12, 16, 24, 32, 48]) && ellipses().eq([2.5, 5.0, 10.0, 20.0, 40.0, 80.0]));
        assert_eq!([287, 288].map(|bits| with_precision(bits, || sizes().last())), [Some(64), Some(96)]);
        assert_eq!([256, 4000].map(|bits| with_precision(bits, || ellipses().nth(1))), [Some(3.75), Some(2.8125)]);
    }

    #[test]
    fn the_error_of_a_rule_is_that_of_its_best_ellipse() {
        // On [1, 7] the ellipse with ρ = 5 has the semi-axes 7.8 and 7.2. The next one meets a steep bound.
        let panel = Panel::new(&Interval::of(1.0), &Interval::of(7.0));
        let ln_bound = |x: &Interval, y: &Interval| Some(x.upper() + y * if *y < 8.0 { 0.5 } else { 9.0 });
        let ln_error = |nodes: f64| {
            Interval::of(6.0).ln() + Interval::exact((154, 10)) - Interval::of(5.0).ln() * (2.0 * nodes - 1.0)
        };
        for (slack, expected) in [(0.01, 24), (-0.01, 32)] {
            let (nodes, error) = panel.cheapest_rule(ln_bound, &(ln_error(24.0) + slack)).unwrap();
            assert!(nodes == expected && error.overlaps(&ln_error(expected.into())));
        }
        assert!(panel.cheapest_rule(ln_bound, &ln_error(49.0)).is_none());
        assert!((panel.ln_mass(ln_bound) - Interval::of(6.0).ln() - 7.0).abs() < 1e-15);
        assert!(panel.ln_mass(|_, _| None) == f64::INFINITY);
    }

    #[test]
    fn a_narrow_peak_is_found_and_enclosed_at_any_tolerance() {
        let bound = |x: &Interval, y: &Interval| Some(normal_density(x) * (y.square() / 2.0).exp());
        for tolerance in [1e-3, 1e-10, 1e-30] {
            let [from, to, tolerance] = [-1e3, 1e6, tolerance].map(Interval::of);
            let mass = enclose_integral(normal_density, bound, &from, &to, &tolerance).unwrap();
            assert!(mass.contains(&Interval::of(1.0)) && mass.width() < tolerance * 100.0);
        }
    }

    #[test]
    fn a_pole_in_the_range_is_an_error() {
        let bound = |x: &Interval, _: &Interval| (x.abs() > 0.0).then(|| x.abs().recip());
        let [from, to, tolerance] = [-1.0, 2.0, 1e-6].map(Interval::of);
        assert!(enclose_integral(Interval::recip, bound, &from, &to, &tolerance).is_err());
    }
}
