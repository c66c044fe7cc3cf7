//! Checks of (67)–(92): each printed derivative against dual numbers.

use itertools::{Itertools, iproduct};

use super::case::Case;
use super::{Conditional, constants, varying};
use crate::claim::{Check, Point};
use crate::error::Result;
use crate::numerics::{Dual, Interval, Real, dot};

impl Case {
    /// Z with its first two derivatives in λᵢ, by the route that shares nothing with (64).
    fn partition_along(&self, lambda: &[Interval], i: usize) -> Dual<Dual<Interval>> {
        self.instance.dual().dual().partition(&constants(&constants(&self.prior)), &varying(&varying(lambda, i), i))
    }

    /// Σ P(s) ξ eᵢᵀ𝓗ˢ(βH_sᵀy + λ_s), the numerator of (71), with its derivative in λᵢ.
    fn numerator(&self, i: usize) -> Dual<Interval> {
        let (instance, prior, lambda) = (self.instance.dual(), constants(&self.prior), varying(&self.lambda, i));
        let terms = instance.supports().map(|support| instance.tilted(&support, &lambda));
        terms.map(|s| s.entry(i).0 * s.ln_xi.exp() * &prior[s.support.len()]).sum()
    }

    /// The right sides of (71) and (72), with the given denominator.
    fn quotients(&self, i: usize, denominator: &Interval) -> [Interval; 2] {
        let numerator = self.numerator(i);
        let first = numerator.value / denominator;
        [first.clone(), numerator.slope / denominator - first.square()]
    }
}

pub(super) fn compare_quotients(check: &mut Check, point: &Point) -> Result<()> {
    let case = Case::read(point)?;
    let (instance, i) = (&case.instance, case.instance.n() - 1);
    let sum = instance.sum(&case.prior, &case.lambda);
    let with_constant = case.quotients(i, &(instance.constant() * &sum));
    let ln_partition = case.partition_along(&case.lambda, i).ln().slope;
    check.at(format!("$i = {}$", i + 1));
    let sides = [
        (r"$\partial \ln Z/\partial\lambda_i =$ (71)", ln_partition.value),
        (r"$\partial^2 \ln Z/\partial\lambda_i^2 =$ (72)", ln_partition.slope),
    ];
    for ((step, derivative), with_constant, quotient) in itertools::izip!(sides, with_constant, case.quotients(i, &sum))
    {
        check.equal(step, derivative, quotient).control("with $C$ in the denominator", with_constant);
    }
    Ok(())
}

pub(super) fn check_support_term(check: &mut Check, point: &Point) -> Result<()> {
    let case = Case::read(point)?;
    let (instance, n) = (&case.instance, case.instance.n());
    let origin = vec![Interval::of(0.0); n];
    for (support, i) in iproduct!(instance.supports().collect_vec(), 0..n) {
        check.at(format!("$S = {support:?}$, $i = {i}$"));
        for (step, lambda) in [("(73), (74)", &case.lambda), ("(75)", &origin)] {
            let (moving, s) =
                (instance.dual().tilted(&support, &varying(lambda, i)), instance.tilted(&support, lambda));
            let ((mean, variance), xi) = (s.entry(i), s.ln_xi.exp());
            check
                .equal("the derivative of the exponent $=$ (67)", moving.energy.slope.clone() / 2.0, &mean)
                .control("halved", &mean / 2.0);
            check
                .equal(r"$\partial\xi/\partial\lambda_i =$ (68)", moving.ln_xi.exp().slope, &mean * &xi)
                .control(r"no factor $\xi$", &mean);
            let slope = (moving.entry(i).0 * moving.ln_xi.exp()).slope;
            check
                .equal(&format!("the derivative of (68) $=$ {step}"), slope, (&variance + mean.square()) * &xi)
                .control("no second term", variance * xi);
        }
    }
    let partition = case.partition_along(&case.lambda, 0);
    let (ln, z, slope) = (partition.ln().slope, &partition.value.value, &partition.slope);
    let (first, second) = (&slope.value / z, &slope.slope / z);
    check.at("").equal(r"$(\ln Z)' =$ (69)", ln.value, &first).control("not divided", &slope.value);
    check.equal(r"$(\ln Z)'' =$ (70)", ln.slope, &second - first.square()).control("no second term", second);
    Ok(())
}

pub(super) fn check_entry_sums(check: &mut Check, point: &Point) -> Result<()> {
    let case = Case::read(point)?;
    let (instance, n) = (&case.instance, case.instance.n());
    let (posterior, origin) = (instance.posterior(&case.prior), vec![Interval::of(0.0); n]);
    let over_entries = |term: &dyn Fn(usize) -> Interval| (0..n).map(term).sum::<Interval>();
    let partition = instance.partition(&case.prior, &origin);
    for (mu, s) in &posterior {
        check.at(format!("$S = {:?}$", s.support));
        let bayes = instance.ln_evidence(&s.support, &origin).exp() * &case.prior[s.support.len()] / &partition;
        check.equal(r"$P(s \mid y, H) =$ (91)", bayes, mu).control("the prior", &case.prior[s.support.len()]);
        let moments = over_entries(&|i| s.entry(i).1 + s.entry(i).0.square()) / n as f64;
        check
            .equal("the sums (77) and (78), over $n$, $=$ (81)", moments, instance.j1(s))
            .control("no trace", instance.j2(s, s));
        for (_, r) in &posterior {
            let products = over_entries(&|i| s.entry(i).0 * r.entry(i).0) / n as f64;
            check
                .at(format!("$S = {:?}$, $R = {:?}$", s.support, r.support))
                .equal("the sum (84), over $n$, $=$ (88)", products, instance.j2(s, r))
                .control("$I$ for $Q$", dot(&s.mean, &r.mean) / n as f64);
        }
    }

    let expect = |g: &dyn Fn(&Conditional<Interval>) -> Interval| posterior.iter().map(|(mu, s)| g(s) * mu).sum();
    let derivatives = (0..n).map(|i| case.partition_along(&origin, i).ln().slope).collect_vec();
    for (i, derivative) in derivatives.iter().enumerate() {
        let [variance, square, mean]: [Interval; 3] =
            [expect(&|s| s.entry(i).1), expect(&|s| s.entry(i).0.square()), expect(&|s| s.entry(i).0)];
        check
            .at(format!("$i = {i}$"))
            .equal(
                r"$\partial^2 \ln Z/\partial\lambda_i^2 =$ (76)",
                &derivative.slope,
                &variance + square - mean.square(),
            )
            .control("the first term alone", variance);
    }
    let squares = over_entries(&|i| derivatives[i].value.square()) / n as f64;
    let curvatures = over_entries(&|i| derivatives[i].slope.clone()) / n as f64;
    let [first, second] = instance.mmse_terms(&case.prior);
    check.at("");
    check
        .equal(r"$\sum (\partial \ln Z/\partial\lambda_i)^2/n =$ (89)", &squares, &second)
        .control("$r = s$", expect(&|s| instance.j2(s, s)));
    check
        .equal(r"$\sum \partial^2 Z/\partial\lambda_i^2/(nZ) =$ (82)", curvatures + squares, &first)
        .control("less (89)", first - second);
    Ok(())
}
