//! The asymptotic MMSE for dependent supports: the replica formula at p = m_a.

mod derivation;
mod simulation;

use super::Model;
use super::curie_weiss::QUADRATIC_SOURCE;
use super::replica::Replica;
use super::setting::MODEL;
use crate::claim::{Chapter, Claim, Obstacle};
use crate::error::Result;
use crate::estimators::SupportPrior;

/// The asymptotic MMSE per entry when the support has the law `prior`: the replica MMSE at p = m_a.
///
/// Where phases coexist this is an error, because their weights depend on more than the maximum of h₂ + f. The formula
/// follows from the replica formula for independent entries.
///
/// ```
/// use sparse_limits::estimators::SupportPrior;
/// use sparse_limits::huleihel_merhav::{Model, dependent_supports::mmse};
///
/// let model = Model::new(0.5, 10.0, 1.0)?;
/// let [below, above] = [-3.01, -2.99].map(|a| mmse(&model, &SupportPrior::quadratic(a, 6.0)?));
/// assert!(above? > 10.0 * below?);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn mmse(model: &Model<f64>, prior: &SupportPrior) -> Result<f64> {
    Replica::new(model, &prior.magnetization()?)?.mmse()
}

/// The limiting probability of each phase, for an f with two continuous derivatives and non-degenerate maxima.
fn get_phase_weights(prior: &SupportPrior) -> Vec<f64> {
    const STEP: f64 = 1e-4;
    let get_weight = |&m: &f64| {
        let curvature = (prior.f(m + STEP) - 2.0 * prior.f(m) + prior.f(m - STEP)) / (STEP * STEP);
        (1.0 - m * (1.0 - m) * curvature).powf(-0.5)
    };
    let total: f64 = prior.phases().iter().map(get_weight).sum();
    prior.phases().iter().map(|m| get_weight(m) / total).collect()
}

/// Declares the model, within the range in which it is simulated.
fn declare_model(claim: Claim) -> Claim {
    claim
        .parameters(MODEL)
        .obstacle(Obstacle::Probability)
        .size_limit("rate", 2)
        .size_limit("1/rate", 10)
        .size_limit("beta*signal_variance", 100)
        .size_limit("1/(beta*signal_variance)", 10)
}

pub(super) fn chapter() -> Chapter {
    let claims = [
        Claim::new("huleihel-merhav/theorem-1/dependent-supports", "The MMSE for dependent supports")
            .statement(
                r"Let $H$ be Gaussian, and let a support with the share $m$ of the entries have a probability
                proportional to $e^{n f(m)}$, for a continuous $f$. Let $h_2 + f$ have one maximizer $m_a$, in $(0,
                1)$. Given the replica formula for independent entries, the MMSE per entry tends to its value at $p
                = m_a$, if its potential has one minimiser there.",
            )
            .repairs("huleihel-merhav/theorem-1")
            .uses(
                "huleihel-merhav/eq-4 huleihel-merhav/theorem-1/repaired \
                 huleihel-merhav/dependent-supports/lower-bound huleihel-merhav/dependent-supports/upper-bound",
            )
            .parameters(QUADRATIC_SOURCE)
            .domain(
                r"$f = am + bm^2/2$. Enumeration at $n = 6$, and Gibbs sampling at $n = 12$ and 96 (192 in a full
                run).",
            )
            .size_limit("abs(a)", 4)
            .size_limit("abs(b)", 20)
            .check_at(
                "(a, b, rate, beta, signal_variance) = (-2, 2, 1, 5, 2), (0, -20, 0.5, 20, 1)",
                simulation::check_unique_phase,
            ),
        Claim::new("huleihel-merhav/theorem-1/coexistence", "The MMSE where phases coexist")
            .statement(
                r"Let $H$ be Gaussian, and let the prior exponent $h_2 + f$ have several maximizers $m_i$, with the
                limiting probabilities $w_i$. Let $D(p)$ be the replica formula for independent entries, whose
                potential has one minimiser at each $m_i$. Given that formula, the MMSE per entry tends to $\sum w_i
                D(m_i)$.",
            )
            .repairs("huleihel-merhav/theorem-1")
            .uses("huleihel-merhav/theorem-1/dependent-supports huleihel-merhav/dependent-supports/weights")
            .parameters("for b in (4, inf)")
            .domain(
                r"$f = b(m^2 - m)/2$. Enumeration at $n = 6$, and Gibbs sampling at $n = 12$ and 96 (192 in a full
                run).",
            )
            .size_limit("b", 10)
            .size_limit("1/(b - 4)", 2)
            .check_at("b = 6; rate = 1; beta = 30; signal_variance = 1", simulation::check_coexistence),
        Claim::new("huleihel-merhav/dependent-supports/lower-bound", "The information in one more row bounds the MMSE")
            .statement(
                r"For any law of the support, the information $\Delta_k$ in row $k + 1$ falls with $k$, and is at most
                $\ln(1 + \beta\, \mathrm{mmse}/n)/2$. In the replica formula, the slope of the information in $R$ is
                $\ln(1 + \beta D)/2$. And $d$ more non-zero entries carry at most $(d/2) \ln(1 + \beta\sigma^2 R)$.",
            )
            .parameters(format!("for integer d in [1, inf); {QUADRATIC_SOURCE}; for p in (0, 1)"))
            .domain(
                "$d$ entries at $n = 16$. Exact posteriors at $n = 6$, for $f = am + bm^2/2$ and up to 4 rows. The slope for \
                 an i.i.d. source, in two cases with three solutions.",
            )
            .size_limit("d", 16)
            .size_limit("max(abs(a), abs(a + b))", 3)
            .size_limit("1/(p*(1 - p))", 100)
            .check_at("d = 2, 8; rate = 2; beta = 1, 30; signal_variance = 1", derivation::check_entry_information)
            .check_at("a = 1; b = -2; beta = 10; signal_variance = 2", derivation::check_row_information)
            .check_at(
                "(p, rate, beta, signal_variance) = (0.1, 0.3, 20 dB, 1), (0.1, 0.15, 50 dB, 1), (0.1, 0.18, 50 dB, 1),
                    (0.6, 2, 5 dB, 4)",
                derivation::check_information_slope,
            ),
        Claim::new("huleihel-merhav/dependent-supports/upper-bound", "An estimator that does not know the size of the support")
            .statement(
                r"Given the size $j$, the error of the estimator for independent entries of density $q$ is the MMSE plus its
                squared distance from the posterior mean. $\lVert y\rVert^2$ estimates $j/n$ with a variance $O(1/n)$. A
                binomial probability within $K\sqrt{n}$ of its mean is of order $1/\sqrt{n}$.",
            )
            .parameters("for integer n in [1, inf); for integer j in [1, n]; for q in (0, 1); for K in (-inf, inf)")
            .size_limit("n", 8)
            .size_limit("1/(q*(1 - q))", 20)
            .size_limit("abs(K)", 10)
            .step(
                r"$\sqrt n P(\mathrm{Bin}(n, q) = nq + K\sqrt n) \to$ a normal density, with $r = \sqrt n$",
                "for q in (0, 1); for K in (-inf, inf); \
                 limit(r, inf, r*binomial(r^2, q*r^2 + K*r)*q^(q*r^2 + K*r)*(1 - q)^((1 - q)*r^2 - K*r)) \
                 = phi(K/sqrt(q*(1 - q)))/sqrt(q*(1 - q))",
            )
            .at_cases("q = 1/4; K = -1..1")
            .check_at("n = 6; j = 3; q = 0.1; rate = 0.5; beta = 10; signal_variance = 2", derivation::check_orthogonality)
            .check_at("n = 8, 32; j = n/4; rate = 0.5; beta = 4; signal_variance = 2", derivation::check_size_estimate),
    ];
    let weights = Claim::new("huleihel-merhav/dependent-supports/weights", "The weights of coexisting phases")
        .statement(
            r"If $f$ has two continuous derivatives and $h_2 + f$ has non-degenerate maxima at the $m_i$, their limiting
            probabilities are proportional to $(1 - m_i(1 - m_i) f''(m_i))^{-1/2}$.",
        )
        .uses("huleihel-merhav/eq-4")
        .parameters("for vector phases")
        .domain(r"$h_2 + f = -20(1 + 3m) \prod (m - m_i)^2$. The exact law of the size, for $n$ up to $2^{16}$.")
        .obstacle(Obstacle::Structure)
        .check_at("phases = [0.2, 0.75], [0.15, 0.5, 0.9]", derivation::check_phase_weights);
    Chapter::new("dependent_supports", claims.map(declare_model).into_iter().chain([weights]))
}
