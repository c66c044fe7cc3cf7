//! Claims about the posterior mean. The data are small dyadic numbers, whose squared distances `f64` holds exactly.

use super::Cavity;
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, PointCheck, Severity, WitnessKind};
use crate::error::Result;
use crate::estimators::brute_force::{max_log_mean, posterior_mean, sparse_vectors};
use crate::estimators::{Alphabet, Awgn};
use crate::numerics::{Interval, Real};
use crate::takeuchi::cases::{declare_observation, read_observation};

const OBSERVATIONS: &str = "alphabet = {-1, 1}, {1}, {1, 2}, {-1/2, 1, 3};
    (y, k) = ([1, 1], 1), ([0.75, -1.25, 0.5, 2], 1..3), ([-0.5, 0.25, 0.25, -1.5], 1..3)";

/// A claim about the first coordinate, for an observation and a noise variance.
fn check_observations(claim: Claim, check: PointCheck) -> Claim {
    declare_observation(claim)
        .parameters("for noise_variance in (0, inf)")
        .domain("The first coordinate.")
        .size_limit("1/noise_variance", 16)
        .size_limit("noise_variance", 100)
        .check_at(format!("{OBSERVATIONS}; noise_variance = 1/8, 1, 4"), check)
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        check_observations(Claim::new("takeuchi/eq-44", "The posterior mean of one coordinate"), check_printed_mean)
            .statement(
                r"$\mathrm{E}[x_n \mid y] = \frac{M^{-1} \sum_{u \in U} u \lambda(u)}{M^{-1} \sum_{u \in U} \lambda(u)
                + \lambda(0) Z_k/Z_{k-1}}$. Here $\lambda(u) = \exp(-(y_n - u)^2/(2s^2))$ for the noise variance
                $s^2$, and $Z_j$ is the sum of the likelihoods of the other coordinates over all vectors with $j$
                non-zero entries.",
            )
            .covers("eq-44")
            .refuted(Severity::Slight, WitnessKind::Point)
            .true_when(
                r"It is exact for $M = 1$, the case of every figure. In (34) the factors move the threshold by
                $s^2 \ln M$, which is of the order that the max-log approximation neglects.",
            )
            .counterexample(
                r"For $U = @alphabet$, $k = @k$, $y = @y$ and $s^2 = @noise_variance$, Bayes' rule gives
                $\mathrm{E}[x_1 \mid y] = @left$, but the formula gives $@right$.",
            )
            .witness_reading(
                "The sums in (45) run over all vectors, as our copy has them. If they averaged over the non-zero \
                 values, (44) would be exact.",
            ),
        check_observations(
            Claim::new("takeuchi/eq-44/repaired", "The posterior mean has no factor $1/M$"),
            check_repaired_mean,
        )
        .statement(
            r"$\mathrm{E}[x_n \mid y] = \frac{\sum_{u \in U} u \lambda(u)}{\sum_{u \in U} \lambda(u) + \lambda(0)
                Z_k/Z_{k-1}}$. Here $\lambda(u) = \exp(-(y_n - u)^2/(2s^2))$ for the noise variance $s^2$, and $Z_j$
                is the sum of the likelihoods of the other coordinates over all vectors with $j$ non-zero entries. The
                ratio $Z_k/Z_{k-1}$ is one of elementary symmetric polynomials, so all $N$ coordinates take $O(Nk)$
                time.",
        )
        .repairs("takeuchi/eq-44")
        .obstacle(Obstacle::Structure),
        declare_observation(Claim::new("takeuchi/eq-47", "The max-log approximation of the log-ratio"))
            .statement(
                r"As the noise variance $s^2$ falls, $2s^2 L_{\mathrm{opt}}$ tends to the difference (46), which
                equals (47).",
            )
            .covers("eq-46 eq-47")
            .uses("takeuchi/proposition-1")
            .domain("The first coordinate, at the noise variance $2^{-20}$.")
            .obstacle(Obstacle::Structure)
            .check_at(OBSERVATIONS, check_max_log_ratio),
        check_observations(Claim::new("takeuchi/max-log", "The max-log estimator"), check_max_log_estimate)
            .statement(
                "(34) without its factors $1/M$, which are 1 in every figure, is Bayes' rule on the likeliest signal \
                 for each value of $x_n$. It takes $O(N)$ time.",
            )
            .uses("takeuchi/eq-44/repaired takeuchi/eq-47")
            .obstacle(Obstacle::Structure),
    ];
    Chapter::new("posterior_mean", claims)
        .definition(
            "eq-34",
            "The non-separable estimator. It inherits the factors $1/M$ of (44): see takeuchi/max-log.",
        )
        .definition(
            "eq-35 eq-43 eq-45",
            r"The offset $\ell$, the posterior mean by Bayes' rule, and the log-ratio $L_{\mathrm{opt}}$.",
        )
        .reading(
            "eq-45 eq-46",
            "The second sum of (45) and the first minimum of (46) have $k - 1$ for $k$, as (47) does.",
        )
        .not_checkable(
            "text-posterior-complexity",
            "The posterior mean is said to need high complexity, but no order is given. It takes $O(Nk)$ time: see
            takeuchi/eq-44/repaired.",
        )
}

struct Case<'a> {
    alphabet: &'a Alphabet,
    y: &'a [f64],
    signals: Vec<Vec<f64>>,
    cavity: Cavity<'a, Interval>,
}

impl Case<'_> {
    fn mean(&self) -> Interval {
        posterior_mean(&self.signals, self.y, &self.cavity.variance, |x| x[0])
    }

    fn max_log_mean(&self) -> Interval {
        max_log_mean(&self.signals, self.y, &self.cavity.variance, 0)
    }

    /// (34) or (44) with the factors 1/M, and without them.
    fn printed_and_repaired(&self, log_ratio: Interval) -> [Interval; 2] {
        [self.alphabet.size(), 1].map(|size| self.cavity.estimate(&log_ratio, &Interval::exact((1, size))))
    }

    fn estimators(&self) -> Result<Awgn<'_>> {
        Awgn::new(self.cavity.k, self.alphabet, self.cavity.variance.to_f64())
    }
}

/// Runs `compare` on the observation at `point`.
fn compare_at(
    check: &mut Check,
    point: &Point,
    variance: Interval,
    compare: fn(&mut Check, Case) -> Result<()>,
) -> Result<()> {
    let (alphabet, k, y) = read_observation(check, point)?;
    let points = alphabet.values();
    let cavity = Cavity { points, k, variance, own: y[0], others: y[1..].to_vec() };
    compare(check, Case { alphabet: &alphabet, y: &y, signals: sparse_vectors(y.len(), k, points), cavity })
}

fn check_printed_mean(check: &mut Check, point: &Point) -> Result<()> {
    compare_at(check, point, point.get("noise_variance")?, |check, case| {
        let [printed, _] = case.printed_and_repaired(case.cavity.log_ratio());
        check.equal(r"$\mathrm{E}[x_1 \mid y] =$ (44)", case.mean(), printed);
        Ok(())
    })
}

fn check_repaired_mean(check: &mut Check, point: &Point) -> Result<()> {
    compare_at(check, point, point.get("noise_variance")?, |check, case| {
        let ([printed, repaired], mean) = (case.printed_and_repaired(case.cavity.log_ratio()), case.mean());
        check.equal(r"$\mathrm{E}[x_1 \mid y] =$ (44) without $1/M$", &mean, repaired).control("with $1/M$", printed);
        let estimators = case.estimators()?;
        check
            .equal(
                r"$\mathrm{E}[x_1 \mid y] =$ the $O(Nk)$ algorithm",
                mean,
                estimators.posterior(case.y)?.estimate.mean[0],
            )
            .control("the separable estimate", estimators.separable(case.y)?.mean[0]);
        Ok(())
    })
}

fn check_max_log_ratio(check: &mut Check, point: &Point) -> Result<()> {
    compare_at(check, point, Interval::of(0.5).powi(20), |check, Case { cavity, .. }| {
        let costs = [cavity.k - 1, cavity.k].map(|k| cavity.costs(k));
        let [fewer, all] = costs.each_ref().map(|costs| costs.iter().copied().fold(f64::INFINITY, f64::min));
        let [difference, from_xi] = [fewer - all, cavity.cost_difference()].map(Interval::of);
        check.equal("(46) = (47)", &difference, &from_xi).control("the opposite sign", -&from_xi);

        // Each log-sum exceeds its largest term by at most the logarithm of the number of terms.
        let scale = &cavity.variance * 2.0;
        let margin = Interval::exact(costs[0].len() + costs[1].len()).ln() * &scale;
        check
            .within("2s² L_opt = (46), at s² = 2^−20", cavity.log_ratio() * scale, &difference, margin)
            .control("0.1% larger", difference * 1.001);
        Ok(())
    })
}

fn check_max_log_estimate(check: &mut Check, point: &Point) -> Result<()> {
    compare_at(check, point, point.get("noise_variance")?, |check, case| {
        let ([printed, repaired], mean) = (case.printed_and_repaired(case.cavity.max_log_ratio()), case.max_log_mean());
        check.equal("max-log E[x₁ | y] = (34) without 1/M", &mean, repaired).control("with $1/M$", printed);
        check
            .equal("max-log E[x₁ | y] = the O(N) algorithm", mean, case.estimators()?.max_log(case.y)?.mean[0])
            .control("the exact posterior mean", case.mean());
        Ok(())
    })
}
