//! Certified means of ℓ = ln(1 + (A − 1)/n), the logarithm of the density of one coordinate over that of the noise.

use itertools::Itertools;

use crate::error::Result;
use crate::estimators::Alphabet;
use crate::numerics::quadrature::enclose_integral;
use crate::numerics::special::{normal_density, softplus};
use crate::numerics::{Interval, Rational, Real, Scaled, with_precision, working_precision};
use crate::takeuchi::marginal::{BOUND_BITS, Marginal, snr_bits};

/// The entries of x that count in a mean.
#[derive(Clone, Copy)]
pub(super) enum Sent {
    Any,
    NonZero,
}

/// n E\[ℓ; the entry is as `sent`\], with an error of about `order` times the precision.
pub(super) fn mean_ln_ratio(
    alphabet: &Alphabet,
    n: &Rational,
    noise_variance: &Interval,
    sent: Sent,
    order: &Interval,
) -> Result<Interval> {
    let (tolerance, lost_bits) = (order.lower() * Interval::epsilon(), snr_bits(alphabet, noise_variance)?);
    with_precision(working_precision() + lost_bits, || {
        let (first, weight) = match sent {
            Sent::Any => (0, Interval::exact(n)),
            Sent::NonZero => (1, Interval::of(1.0)),
        };
        let scale = Interval::exact(n) * normal_density(&Interval::of(0.0));
        let integrand = Integrand { marginal: Marginal::new(alphabet, n, noise_variance), first, scale };
        // On a coordinate whose noise is v deviations, |ℓ| ≤ spread + v².
        let spread = Interval::exact(alphabet.u_max().square() * 4u32) / noise_variance;
        let margin = (((&spread + 1.0) * &weight / &tolerance).ln() * 2.0 + 16.0).sqrt().upper();
        let tails = tail_mean(spread, &margin) * weight;
        let bound = |x: &_, y: &_| with_precision(BOUND_BITS + lost_bits, || integrand.bound(x, y));
        let part = |(from, to)| enclose_integral(|z| integrand.at(z), bound, &from, &to, &tolerance);
        Ok(integrand.windows(&margin).into_iter().map(part).sum::<Result<Interval>>()?.widened(&tails))
    })
}

/// A bound on E\[`spread` + v²; |v| > `margin`\] for a standard normal v, and a margin of 1 or more.
fn tail_mean(spread: Interval, margin: &Interval) -> Interval {
    (spread + margin + 1.0) * normal_density(margin) * 2.0
}

/// ℓ(z) times `scale` exp(−z²/2) times the terms of the marginal from the `first` on.
struct Integrand {
    marginal: Marginal,
    first: usize,
    scale: Interval,
}

impl Integrand {
    /// Disjoint ranges that hold each mean with the `margin`.
    fn windows(&self, margin: &Interval) -> Vec<(Interval, Interval)> {
        let windows = self.marginal.lines[self.first..].iter().map(|line| line.slope.widened(margin));
        let sorted = windows.sorted_by(|a, b| a.lower().partial_cmp(&b.lower()).unwrap_or(std::cmp::Ordering::Equal));
        let mut joined: Vec<Interval> = Vec::new();
        for window in sorted {
            let before = joined.pop_if(|before| before.overlaps(&window));
            joined.push(before.map_or(window.clone(), |before| before.hull(&window)));
        }
        joined.iter().map(|window| (window.lower(), window.upper())).collect()
    }

    fn at(&self, z: &Interval) -> Interval {
        let (leader, mut shares) = self.marginal.shares(z);
        let line = &self.marginal.lines[leader];
        let density = shares[self.first..].iter().cloned().sum::<Scaled>() * Scaled::from_ln(&line.under_the_bell(z));
        shares.swap_remove(leader);
        (shares.into_iter().sum::<Scaled>().to_interval().ln_1p() + line.at(z)) * (density * &self.scale).to_interval()
    }

    /// With its dominant term taken out, ℓ is ln(1 + v), which is at most 4 ln(1 + V).
    fn bound(&self, x: &Interval, y: &Interval) -> Option<Interval> {
        let (line, ln_rest) = self.marginal.dominant(x, y)?;
        let terms = self.marginal.lines[self.first..].iter().map(|line| line.under_the_bell(x) + y.square() / 2.0);
        let logarithm = line.at(x).abs() + line.slope.abs() * y + softplus(&ln_rest) * 4.0;
        Some(terms.map(|exponent| exponent.upper().exp()).sum::<Interval>() * &self.scale * logarithm)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With s = 1/2 and n = 2, each point u has the term exp(2uz − 2u²)/(2M).
    fn integrand(alphabet: &str, first: usize) -> Integrand {
        let marginal = Marginal::new(&alphabet.parse().unwrap(), &2.into(), &Interval::of(0.25));
        Integrand { marginal, first, scale: Interval::of(3.0) }
    }

    #[test]
    fn the_bound_is_its_formula() {
        let bound = integrand("1", 1).bound(&Interval::of(3.0).hull(&Interval::of(4.0)), &Interval::of(3.0)).unwrap();
        let logarithm = 6.0 - 2f64.ln() + 6.0 + 4.0 * softplus(&-4.0);
        assert!((bound.upper() / (1.5 * (4.5f64 - 0.5).exp() * logarithm) - 1.0).abs() < 1e-12);
    }

    #[test]
    fn windows_that_overlap_are_joined() {
        let windows = |first| integrand("-5,1,2", first).windows(&Interval::of(1.5)).into_iter();
        let ends = |first| windows(first).flat_map(|(from, to)| [from.to_f64(), to.to_f64()]).collect_vec();
        assert_eq!([ends(0), ends(1)], [[-11.5, -8.5, -1.5, 5.5], [-11.5, -8.5, 0.5, 5.5]]);
    }

    #[test]
    fn the_tail_bound_loses_only_what_mills_inequality_does() {
        use crate::numerics::special::normal_tail;
        for (spread, margin) in [(0.0, 1.0), (0.5, 4.0), (30.0, 9.0)] {
            let (tail, density) = (normal_tail(&margin), normal_density(&margin));
            let exact = 2.0 * ((spread + 1.0) * tail + margin * density);
            let slack = tail_mean(Interval::of(spread), &Interval::of(margin)) - exact;
            assert!(slack > 0.0 && (slack / (2.0 * (spread + 1.0) * (density - tail)) - 1.0).abs() < 1e-12);
        }
    }
}
