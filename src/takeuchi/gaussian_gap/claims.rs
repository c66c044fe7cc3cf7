//! Claims about Lemma 3 on the Gaussian channel.

use super::{bound_exponential_decrease, bound_mean_difference, compute_slack, compute_sufficient_gap};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, PointCheck};
use crate::error::Result;
use crate::estimators::Alphabet;
use crate::expression::Library;
use crate::numerics::quadrature::normal_grid;
use crate::numerics::{Integer, Interval, Real};
use crate::takeuchi::Channel;
use crate::takeuchi::capacity_gap::{capacity, lemma_3_bound};
use crate::takeuchi::converse::Block;
use crate::takeuchi::perturbation::Perturbation;

fn define_formulas(library: &mut Library) -> Result<()> {
    library.define("gain_slack", ["G in [0, 1]"], |[gain]| Ok(compute_slack(&gain)))?;
    library.define("decrease_bound", ["y in [0, ∞)"], |[y]| Ok(bound_exponential_decrease(&y)))?;
    library.define("mean_difference", ["x in (0, 1)", "B in [0, ∞)"], |[x, snr]| Ok(bound_mean_difference(&x, &snr)))
}

/// A claim whose `check` integrates over channels with k = 1.
fn check_channels(claim: Claim, check: PointCheck) -> Claim {
    claim
        .parameters("for integer N in [2, inf); for alphabet; for beta in (0, inf); assume u_max = 1")
        .domain("Channels with $k = 1$.")
        .obstacle(Obstacle::Integral)
        .size_limit("N", 1000)
        .size_limit("M", 4)
        .size_limit("beta", 16)
        .size_limit("1/beta", 4)
        .check_at(
            "(N, alphabet, beta) = (2, {-1, 1}, 0.25), (3, {1}, 8), (3, {-1, 1}, 12), (5, {-1, 1}, 6), (10, {-1, 1}, 5),
                (10, {1/2, 1}, 10), (100, {-1, 1}, 3), (1000, {-1, 1}, 1), (1000, {1}, 14)",
            check,
        )
}

/// The domain is cut in two at λ = 2/3, so that the sides meet only on faces of the boxes.
fn declare_polynomial_inequality() -> Claim {
    let claim = Claim::new("takeuchi/gaussian-gap/polynomial", "The rational inequality that closes the proof")
        .parameters("for lambda in (0, 1); for x in (0, min(1/3, lambda/2)]");
    let boxes = ["for lambda in (0, 2/3]; for x in (0, lambda/2]", "for lambda in [2/3, 1); for x in (0, 1/3]"];
    boxes.into_iter().fold(claim, |claim, ranges| {
        let clauses = format!("{ranges}; let D = mean_difference(x, lambda/(x*(1 - lambda)))");
        claim.asserts(format!("{clauses}; D > 0")).asserts(format!(
            "{clauses}; let c = x*(1 - lambda)^2; 8/5*x*D^2*(1 + gain_slack(lambda) - (1 + c)^2) >= (lambda - 2*x)^2"
        ))
    })
}

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        Claim::new("takeuchi/gaussian-gap/reduction", "A gap to capacity that implies Lemma 3")
            .statement(
                r"Let $u_{\max} = 1$, and let the estimator have the error $P - G$ with $0 \le G \le P$. Then (29) holds
                for every $\alpha$ if $4J \ge \max(0, G - 2k^2/N)^2/(1 + 2G - G^2)$.",
            )
            .parameters("for integer N in [2, inf); for integer k in [1, N - 1]; for alphabet; assume u_max = 1")
            .parameters("for G in [0, power]")
            .domain(r"40 values of $\alpha$.")
            .obstacle(Obstacle::ProverReach)
            .step(r"$f(\alpha) \ge \alpha$", "for alpha in (0, 1/2); (1 - alpha^2)/(1 - 2*alpha) >= (1 + alpha)^2")
            .step("concavity", "for alpha in (0, 1/2); for m in [0, inf); ln(1 + alpha*(exp(m) - 1)) >= alpha*m")
            .step(
                r"the terms of (29) without $J$ and $\pi_0$",
                "for alpha in (0, 1/2); for P in (0, 1]; for G in [0, P];
                ln(1 + alpha*(P - G)) >= ln(1 - alpha^2) + alpha*(P - G) + alpha^2*(1 + gain_slack(G))/2",
            )
            .check_at(
                "(N, k, alphabet) = (3, 1, {1}), (1000, 3, {-1, 1}), (2^100, 2^20, {1}), (2^20, 1, {1/2, 1});
                G = 0.02*power, 0.3*power, 0.9*power",
                check_reduction,
            ),
        check_channels(
            Claim::new("takeuchi/gaussian-gap/slope", "The gap to capacity as an integral of the gain")
                .statement(
                    r"Let $u_{\max} = 1$, and let $\delta$ be the best gain minus the best linear one. As functions of
                    the inverse noise variance $\beta$, $J' = k\delta/2$ and $G' \le k$. So
                    $J(\beta) - J(\beta - \delta/k) \ge \delta^2/4$ if $\delta \le k\beta$.",
                )
                .uses("takeuchi/eq-28 takeuchi/eq-33 takeuchi/theorem-2/block"),
            check_slope,
        ),
        check_channels(
            Claim::new("takeuchi/gaussian-gap/marginal", "One coordinate bounds the gap to capacity")
                .statement(
                    r"Let $x = k/N$, $y = 2\beta P/5$ and $D = y/(1 + 3xy/2) - y(6 + y)/(6 + 4y + y^2)$. For one
                    coordinate $Y$, scaled to unit noise variance, the mean of $\exp(-2Y^2)$ is larger under $p$ than
                    under $q^\ast$ by at least $xD/\sqrt{5}$. If $D \ge 0$, then $J \ge (2/5) k x D^2$.",
                )
                .uses("takeuchi/eq-28 takeuchi/eq-33 takeuchi/theorem-2/block")
                .step("the bound on the square root", "for v in [0, inf); 1 - 1/sqrt(1 + v) >= 2*v/(4 + 3*v)")
                .step("the bound on the exponential", "for y in [0, inf); 1 - exp(-y) <= decrease_bound(y)"),
            check_marginal,
        ),
        declare_polynomial_inequality(),
        check_channels(
            Claim::new("takeuchi/gaussian-gap", "On the Gaussian channel the gap to capacity implies Lemma 3")
                .statement(
                    r"On the Gaussian channel with $u_{\max} = 1$, for all $N$, $k$, $\sigma^2$ and alphabets, the
                    best gain $G$ has $4J \ge \max(0, G - 2k^2/N)^2/(1 + 2G - G^2)$. So (29) holds there for every
                    $\alpha$.",
                )
                .uses(
                    "takeuchi/gaussian-gap/reduction takeuchi/gaussian-gap/slope takeuchi/gaussian-gap/marginal \
                     takeuchi/gaussian-gap/polynomial",
                )
                .rows(9),
            check_gap,
        ),
    ];
    Chapter::new("gaussian_gap", claims).formulas(define_formulas)
}

fn check_reduction(check: &mut Check, point: &Point) -> Result<()> {
    let [n, k]: [Integer; 2] = point.get_all(["N", "k"])?;
    let channel = Channel::new(n, k, point.get("alphabet")?, Interval::of(1.0))?;
    let [power, gain]: [Interval; 2] = point.get_all(["power", "G"])?;
    let gap = compute_sufficient_gap(&gain, &Interval::exact(channel.ratio().recip() * channel.k()));
    let alphas = (1..=40).map(|index| Interval::exact((7, 8)).powi(index) / 2.0);
    let perturbations = alphas.map(|alpha| Perturbation::new(&channel, alpha)).collect::<Result<Vec<_>>>()?;
    let maximize_bound = |gap: &Interval| {
        let bounds = perturbations.iter().map(|perturbation| lemma_3_bound(perturbation, gap));
        bounds.fold(Interval::of(f64::MIN), |largest, bound| largest.max(&bound))
    };
    check
        .at_least("P − G ≥ (29) at the sufficient J and the best α", power - gain, maximize_bound(&gap))
        .control("a J 10% smaller", maximize_bound(&(gap * 0.9)));
    Ok(())
}

/// The functions of β in the proof, for k = 1, by quadrature.
struct ChannelValues {
    /// G.
    gain: f64,
    /// δ: G minus the gain of the best linear estimator.
    excess_gain: f64,
    /// J.
    gap: f64,
}

impl ChannelValues {
    fn new(length: u32, alphabet: &Alphabet, beta: f64) -> Result<Self> {
        let channel = Channel::new(length, 1, alphabet.clone(), f64::from(length).ln() / beta)?;
        let (power, Block { gain, divergence }) =
            (f64::exact(alphabet.power()), Block::new(alphabet, channel.n(), beta));
        let snr = beta * power;
        let excess_gain = gain - power * snr / (f64::from(length) + snr);
        Ok(Self { gain, excess_gain, gap: capacity(&channel) - snr / 2.0 + divergence })
    }
}

fn read_parameters(point: &Point) -> Result<(u32, Alphabet, f64)> {
    Ok((point.get("N")?, point.get("alphabet")?, point.get("beta")?))
}

fn check_slope(check: &mut Check, point: &Point) -> Result<()> {
    const STEP: f64 = 1.0 / 2048.0;
    let (length, alphabet, beta) = read_parameters(point)?;
    let evaluate = |beta: f64| ChannelValues::new(length, &alphabet, beta);
    let (below, centre, above) = (evaluate(beta - STEP)?, evaluate(beta)?, evaluate(beta + STEP)?);
    let delta = centre.excess_gain;
    check
        .agree("J′ = kδ/2", (above.gap - below.gap) / (2.0 * STEP), delta / 2.0, 4)
        .control("G for δ", centre.gain / 2.0);
    check.at_most("G′ ≤ k", (above.gain - below.gain) / (2.0 * STEP), 1).control("k/3 for k", 1.0 / 3.0);
    check
        .at_least("J(β) − J(β − δ/k) ≥ δ²/4", centre.gap - evaluate(beta - delta)?.gap, delta * delta / 4.0)
        .control("δ²/2", delta * delta / 2.0);
    Ok(())
}

fn check_marginal(check: &mut Check, point: &Point) -> Result<()> {
    let grid = normal_grid(1, 0.0625, 9.0);
    let integrate_test_function = |mean: f64, deviation: f64| {
        grid.iter().map(|(z, weight)| weight * (-2.0 * (mean + deviation * z[0]).powi(2)).exp()).sum::<f64>()
    };
    let (length, alphabet, beta) = read_parameters(point)?;
    let (density, snr) = (f64::from(length).recip(), beta * f64::exact(alphabet.power()));
    let non_zero: f64 = alphabet.values().iter().map(|u| integrate_test_function(beta.sqrt() * u, 1.0)).sum();
    let sparse = (1.0 - density) * integrate_test_function(0.0, 1.0) + density * non_zero / alphabet.size() as f64;
    let difference = sparse - integrate_test_function(0.0, (1.0 + snr * density).sqrt());
    let bound = density * bound_mean_difference(&density, &snr) / 5f64.sqrt();
    check.at_least("the difference of the means ≥ xD/√5", difference, bound).control("1% larger", bound * 1.01);
    let pinsker = 2.0 * f64::from(length) * difference * difference;
    check
        .at_least("J ≥ 2N (the difference of the means)²", ChannelValues::new(length, &alphabet, beta)?.gap, pinsker)
        .control("10 times as large", pinsker * 10.0);
    Ok(())
}

fn check_gap(check: &mut Check, point: &Point) -> Result<()> {
    let (length, alphabet, beta) = read_parameters(point)?;
    let ChannelValues { gain, gap, .. } = ChannelValues::new(length, &alphabet, beta)?;
    let sufficient = compute_sufficient_gap(&gain, &f64::from(length).recip());
    check.at_least("J ≥ the sufficient gap", gap, sufficient).control("13 times as large", sufficient * 13.0);
    Ok(())
}
