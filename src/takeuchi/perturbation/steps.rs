//! The steps of Appendices E and H that hold.

use itertools::{Itertools, iproduct};

use super::readout::Draw;
use super::{Perturbation, Readout, read_finite_channel};
use crate::claim::{Check, Point};
use crate::error::Result;
use crate::estimators::brute_force::sparse_vectors;
use crate::estimators::{Alphabet, Awgn};
use crate::numerics::quadrature::normal_grid;
use crate::numerics::special::ln_sum_exp;
use crate::numerics::{Rational, binomial, dot};
use crate::takeuchi::gaussian_product::product_moment;

/// A finite channel with an extra measurement.
pub(super) struct Case {
    pub readout: Readout,
    pub perturbation: Perturbation<f64>,
    step: f64,
}

impl Case {
    pub fn read(check: &Check, point: &Point) -> Result<Self> {
        let (channel, alpha) = (read_finite_channel(point)?, point.get("alpha")?);
        let readout = Readout::new(&channel, point.get("output")?);
        let step = if readout.codewords[0].len() == 2 { 0.5 } else { check.effort(0.8, 0.5) };
        Ok(Self { readout, perturbation: Perturbation::new(&channel, alpha)?, step })
    }

    pub fn mean<const COUNT: usize>(&self, values: impl Fn(&Draw) -> [f64; COUNT]) -> [f64; COUNT] {
        self.readout.perturbed_mean(self.perturbation.alpha, self.step, values)
    }

    /// I(x; y_{N+1}|y, a), as the mean of a log-likelihood ratio.
    pub fn added_information(&self) -> f64 {
        self.mean(|draw| [draw.added_information()])[0]
    }

    /// I(x; y, y_{N+1}|a), by an independent route.
    pub fn total_information(&self) -> f64 {
        self.readout.perturbed_entropy_difference(self.perturbation.alpha)
    }

    /// The same case, observed only through the posterior mean.
    pub fn through_the_mean(&self) -> Self {
        Self { readout: self.readout.through_the_mean(), perturbation: self.perturbation.clone(), step: self.step }
    }

    /// Δp(y)/p(y) of (195): the posterior probability that a support meets that of x.
    fn overlap(&self, x: usize, y: usize) -> f64 {
        let Readout { codewords, outputs, .. } = &self.readout;
        let meets = |other: usize| f64::from(codewords[x].iter().zip(&codewords[other]).any(|(u, v)| u * v != 0.0));
        self.readout.mixture(&outputs[y], meets) / self.readout.marginal::<f64>(&outputs[y])
    }

    /// E exp((α/k) aᵀx′ aᵀx).
    fn moment(&self, x: &[f64], other: &[f64]) -> f64 {
        let scaled = x.iter().map(|u| u * self.perturbation.alpha / self.readout.k).collect_vec();
        product_moment(&0.0, &scaled, other).unwrap_or(f64::NAN)
    }

    /// χ̄(y, x) of (181).
    fn averaged_chi(&self, x: usize, y: usize) -> f64 {
        let Readout { codewords, outputs, .. } = &self.readout;
        self.readout.mixture(&outputs[y], |other| self.moment(&codewords[x], &codewords[other]))
    }
}

pub(super) fn check_ceiling(check: &mut Check, point: &Point) -> Result<()> {
    let case = &Case::read(check, point)?;
    let Case { readout, perturbation, .. } = case;
    let (error, added, total) = (readout.least_error::<f64>(), case.added_information(), case.total_information());
    let isotropic =
        |draw: &Draw| perturbation.information_ceiling(&(dot(draw.a, draw.a) / draw.a.len() as f64 * error));
    let [given_mean, isotropic] = case.through_the_mean().mean(|draw| [draw.added_information(), isotropic(draw)]);
    let [least, zero] = [error, perturbation.power].map(|error| perturbation.information_ceiling(&error));
    let bounds = [
        ("(161) I(x; y_{N+1}|x̂, a) ≤ its value for a Gaussian error", given_mean, isotropic),
        ("(161) that value ≤ ½ ln(1 + α mmse/k)", isotropic, least),
        ("(162) I(x; y_{N+1}|x̂, a) ≤ ½ ln(1 + α E‖x‖²/k)", given_mean, zero),
        ("(164) I(x; y_{N+1}|y, a) ≤ ½ ln(1 + α mmse/k), even for J = 0", added, least),
    ];
    for (step, left, right) in bounds {
        check.at_most(step, left, right).control("10% smaller", 0.9 * right);
    }
    let q = |y: usize| 0.5f64.powi(y as i32 + 1);
    let sum = readout.ln_ratio(q) + added;
    check
        .agree("(163) I(x; ỹ|a) = E ln(p(y|x)/q) + I(x; y_{N+1}|y, a) − D(p‖q)", total, sum - readout.divergence(q), 5)
        .control("without D(p‖q)", sum);
    Ok(())
}

pub(super) fn check_chain_rule(check: &mut Check, point: &Point) -> Result<()> {
    let case = &Case::read(check, point)?;
    let (added, total) = (case.added_information(), case.total_information());
    let shown = case.readout.information::<f64>();
    check
        .agree(r"$I(x; \tilde y \mid a) = I(x; y) + I(x; y_{N+1} \mid y, a)$", total, shown + added, 5)
        .control(r"$I(x; \hat x)$ for $I(x; y)$", case.readout.through_the_mean().information::<f64>() + added);
    Ok(())
}

pub(super) fn check_gaussian_sufficiency(check: &mut Check) -> Result<()> {
    let observations = [[0.9, -0.2, 0.4, -1.7], [0.0, 0.0, 0.0, 0.0], [2.0, 1.5, -0.3, 0.1]];
    for (points, k, [y, other]) in iproduct!(["1", "1, -1", "1, 2"], 1..=3, observations.iter().array_combinations()) {
        let (alphabet, variance): (Alphabet, f64) = (points.parse()?, 0.5);
        let (codewords, awgn) = (sparse_vectors(4, k, alphabet.values()), Awgn::new(k, &alphabet, variance)?);
        let ln_posterior = |y: &[f64]| {
            let exponents = || codewords.iter().map(|x| (dot(x, y) - dot(x, x) / 2.0) / variance);
            let total = ln_sum_exp(exponents());
            exponents().map(|exponent| exponent - total).collect_vec()
        };
        let terms = ln_posterior(y).into_iter().zip(ln_posterior(other)).map(|(p, q)| (p.exp() - q.exp()) * (p - q));
        let (mean, other_mean) = (awgn.posterior(y)?.estimate.mean, awgn.posterior(other)?.estimate.mean);
        let product: f64 = (0..4).map(|i| (y[i] - other[i]) * (mean[i] - other_mean[i])).sum();
        check.at(format!(r"$k = {k}$, $U = \{{{points}\}}$, $s^2 = {variance}$, $y = {y:?}$, $y' = {other:?}$"));
        check
            .equal(
                r"the symmetric divergence of two posteriors $= (y - y')^T (\hat x - \hat x')/s^2$",
                terms.sum::<f64>(),
                product / variance,
            )
            .control("without $s^2$", product);
    }
    Ok(())
}

pub(super) fn check_averaging(check: &mut Check, point: &Point) -> Result<()> {
    let case = &Case::read(check, point)?;
    let Case { readout, perturbation: Perturbation { alpha, power, .. }, .. } = case;
    let chi = |draw: &Draw| {
        let term = |x: usize| (draw.means[x] * (draw.extra - draw.means[x] / 2.0)).exp();
        readout.mixture(&readout.outputs[draw.y], term)
    };
    let [square, added, ln_chi] = case.mean(|draw| [draw.extra.powi(2), draw.added_information(), chi(draw).ln()]);
    let ln_marginal = readout.mean(|_, y| readout.marginal::<f64>(&readout.outputs[y]).ln());
    let ln_averaged = readout.mean(|x, y| case.averaged_chi(x, y).ln());
    given_the_direction(check, case);
    check
        .agree("(178) E y_{N+1}² = 1 + α E‖x‖²/k", square, 1.0 + alpha * power, 5)
        .control("α/2", 1.0 + alpha * power / 2.0);
    check
        .agree(
            "(179) I(x; y_{N+1}|y, a) + E ln χ = α E‖x‖²/(2k) + E ln p(y)",
            added + ln_chi,
            alpha * power / 2.0 + ln_marginal,
            4,
        )
        .control("α for α/2", alpha * power + ln_marginal);
    check.at_most("(181) E ln χ ≤ E ln χ̄", ln_chi, ln_averaged).control("p(y) for χ̄", ln_marginal);
    by_types(check, case);
    Ok(())
}

/// (177), at one direction a.
fn given_the_direction(check: &mut Check, Case { readout, perturbation, .. }: &Case) {
    let (codewords, scale) = (&readout.codewords, perturbation.alpha / readout.k);
    let a = &[0.5, -2.0, 1.25, 3.0][..codewords[0].len()];
    let squares = iproduct!(codewords, normal_grid(1, 0.5, 9.0));
    let square: f64 = squares.map(|(x, (noise, weight))| weight * (scale.sqrt() * dot(a, x) + noise[0]).powi(2)).sum();
    let moment = |i: usize, j: usize| codewords.iter().map(|x| x[i] * x[j]).sum::<f64>() / codewords.len() as f64;
    let form: f64 = iproduct!(0..a.len(), 0..a.len()).map(|(i, j)| a[i] * moment(i, j) * a[j]).sum();
    check
        .equal("(177) E[y_{N+1}²|a] = 1 + (α/k) aᵀE[xxᵀ]a", square / codewords.len() as f64, 1.0 + scale * form)
        .control("its mean over a", 1.0 + perturbation.alpha * perturbation.power);
}

/// (182) and (194), at the first codeword, whose support is the first k positions, and at its likeliest output.
fn by_types(check: &mut Check, case: &Case) {
    let Case { readout: Readout { codewords, outputs, k, .. }, perturbation, .. } = case;
    let (x, k) = (&codewords[0], *k as usize);
    let y = outputs.iter().position_max_by(|a, b| a[0].total_cmp(&b[0])).unwrap_or(0);
    let points = codewords.iter().map(|x| x[0]).filter(|&u| u != 0.0).unique_by(|u| u.to_bits()).collect_vec();
    let of_type = |w: usize| {
        let parts = iproduct!(sparse_vectors(k, k - w, &points), sparse_vectors(x.len() - k, w, &points));
        let found =
            parts.filter_map(|(on, off)| codewords.iter().position(|other| other[..k] == on && other[k..] == off));
        found.map(|other| outputs[y][other] * case.moment(x, &codewords[other])).sum::<f64>() / codewords.len() as f64
    };
    let (chi, marginal) = (case.averaged_chi(0, y), case.readout.marginal::<f64>(&outputs[y]));
    check
        .equal("(182) χ̄ = the sum over the types", chi, (0..=k).map(of_type).sum::<f64>())
        .control("without w = k", (0..k).map(of_type).sum::<f64>());
    let (meeting, apart) = (case.overlap(0, y) * marginal, (1.0 - case.overlap(0, y)) * marginal);
    let bound = perturbation.overlapping_moment() * meeting + perturbation.disjoint_moment() * apart;
    check.at_most("(194) χ̄ ≤ its bound", chi, bound).control("1% smaller", 0.99 * bound);
}

pub(super) fn check_before_jensen(check: &mut Check, point: &Point) -> Result<()> {
    let case = &Case::read(check, point)?;
    let (added, perturbation) = (case.added_information(), &case.perturbation);
    let bound = case.readout.mean(|x, y| perturbation.information_bound(&case.overlap(x, y)));
    check
        .at_least("(196) I(x; y_{N+1}|y, a) ≥ its bound", added, bound)
        .control("without Δp", perturbation.information_bound(&0.0));
    Ok(())
}

pub(super) fn check_posterior_overlap(check: &mut Check, point: &Point) -> Result<()> {
    let case = &Case::read(check, point)?;
    let (added, overlap) = (case.added_information(), case.readout.mean(|x, y| case.overlap(x, y)));
    check
        .at_least(
            r"$I(x; y_{N+1} \mid y, a) \ge$ the bound at $\pi$",
            added,
            case.perturbation.information_bound(&overlap),
        )
        .control(r"$\pi/3$ for $\pi$", case.perturbation.information_bound(&(overlap / 3.0)));
    Ok(())
}

pub(super) fn check_prior_overlap(check: &mut Check, point: &Point) -> Result<()> {
    const MAX_ENUMERATED_LENGTH: u32 = 14;
    let [n, k]: [u32; 2] = point.get_all(["N", "k"])?;
    if n <= MAX_ENUMERATED_LENGTH {
        let share = |w| Rational::from((binomial(k, w) * binomial(n - k, w), binomial(n, k)));
        let meeting_count = (0..n).combinations(k as usize).filter(|support| support[0] < k).count();
        check
            .equal(
                "the share of supports that meet one = the sum in (198)",
                Rational::from((meeting_count, binomial(n, k))),
                (0..k).map(share).sum::<Rational>(),
            )
            .control("from w = 1", (1..k).map(share).sum::<Rational>());
    }
    Ok(())
}
