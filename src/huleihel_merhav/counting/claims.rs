//! Claims about the counting bounds.

use itertools::{Itertools, iproduct};

use super::case::{Case, PARAMETERS};
use super::{Constraints, reals, window};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Severity, WitnessKind};
use crate::error::Result;
use crate::expression::Library;
use crate::huleihel_merhav::partition_function::varying;
use crate::numerics::special::{logistic, softplus};
use crate::numerics::{Dual, Interval, Rational, Real, dot};

/// Every combination of signs of α and γ. The last two have the coefficients of the paper's application: uᵢ, sᵢ and uᵢsᵢ.
const SMALL_CASES: &str = "(sizes, u, odds) = ([10, 10], [0, 1], [1, 1/9]),
    ([8, 5, 3], [1, 2, 4], [3/2, 1/10]), ([8, 5, 3], [1, 2, 4], [1/2, 3]),
    ([8, 5, 3], [1, 2, 4], [2/3, 1/2]), ([8, 5, 3], [1, 2, 4], [5/4, 2]),
    ([7, 2, 3, 4], [1, 0, 0, 3, 0, 0, 1, 1, 1, 3, 1, 3], [2, 1, 1, 1/12]),
    ([7, 2, 3, 4], [1, 0, 0, 3, 0, 0, 1, 1, 1, 3, 1, 3], [3/2, 2, 4/5, 1/4])";
const DOMAIN: &str = r"Classes of positions of the given sizes, each with $L$ integer coefficients from $u$. The odds are
    $e^{\alpha_1}, \dots, e^{\alpha_L}, e^{-\gamma}$.";
/// Half of the uᵢ are 1 and half are 2, and exp(α, −γ) = (3, 1/9). This many vectors have the most probable sums.
const CENTRAL_COUNT: &str = "binomial(n/2, n/8)*binomial(n/2, n/4)";

fn define_formulas(library: &mut Library) -> Result<()> {
    // (1/n) ln R₀ of (C.24), where half of the uᵢ are 1 and half are 2.
    library.define("two_class_exponent", ["α in (-∞, ∞)", "γ in (-∞, ∞)"], |[alpha, gamma]| {
        let (constraints, tilt) = (Constraints::new(&[(1, &[1]), (1, &[2])]), [alpha, -gamma]);
        Ok(constraints.ln_bound(&tilt, &constraints.saddle_sums(&tilt), 0.0) / 2.0)
    })
}

/// Declares the constraints, the multipliers and the half-width δ of the window.
fn declare_window(claim: Claim) -> Claim {
    claim.parameters(format!("{PARAMETERS}; for integer delta in [1, inf)")).domain(DOMAIN).size_limit("delta", 1000)
}

pub(in crate::huleihel_merhav) fn chapter() -> Chapter {
    let window_bound = format!("(2*delta + 1)^2*{CENTRAL_COUNT}*3^(3*n/8)/2^(3*n/2)");
    let claims = [
        Claim::new("huleihel-merhav/eq-C.16", "The tilted law of one entry")
            .statement(
                r"With $x = \sum_l \alpha_l u_{i,l} - \gamma$, (C.16) is a law on $\{0, 1\}$. Its mean is
                $[1 + \tanh(x/2)]/2$, the summand of the saddle-point equations, and is the slope of the logarithm of
                its denominator.",
            )
            .covers("eq-C.16")
            .parameters("for x in (-inf, inf); let Z = 2*exp(x/2)*cosh(x/2)")
            .asserts("sum(v, 0, 1, exp(v*x)/Z) = 1")
            .asserts("sum(v, 0, 1, v*exp(v*x)/Z) = (1 + tanh(x/2))/2 = diff(x, ln(Z))"),
        declare_window(Claim::new("huleihel-merhav/eq-C.17", "The tilted law on binary vectors"))
            .statement(
                "(C.17) is a product law that depends on $v$ through the constrained sums alone. (C.22) and (C.23) maximize \
                 (C.21), the moment equations (C.29) and (C.30) maximize the likelihood, and (C.28) is a union bound.",
            )
            .covers("eq-C.17..19 eq-C.22 eq-C.23 eq-C.26 eq-C.28..30 footnote-12")
            .uses("huleihel-merhav/eq-C.16")
            .obstacle(Obstacle::Structure)
            .rows(3)
            .check_at(SMALL_CASES, check_tilted_law)
            .check_at(format!("{SMALL_CASES}; delta = 1, 2"), check_window_probability),
        declare_window(Claim::new("huleihel-merhav/eq-C.24", "The upper bound on the number of constrained vectors"))
            .statement(
                r"Let $\mathcal{F}_\delta$ hold the $v \in \{0, 1\}^n$ with $|\sum_i v_i - nm| \le \delta$, and
                $|\sum_i v_i u_{i,l} - n\rho_l| \le \delta$ for each $l \le L$. Let $\ln R_\delta = \sum_i \ln(1 +
                e^{\sum_l \alpha_l u_{i,l} - \gamma}) - \sum_l \alpha_l (n\rho_l - \delta) + \gamma (nm - \delta)$,
                at the $\alpha$ and $\gamma$ of (C.22) and (C.23) that make it least. Under the tilted law (C.17),
                $|\mathcal{F}_\delta|/R_\delta \le P(\mathcal{F}_\delta) \le |\mathcal{F}_\delta|/R_{-\delta}$, and
                so $|\mathcal{F}_\delta| \le R_\delta$.",
            )
            .covers("eq-C.20 eq-C.21 eq-C.24 eq-C.25 eq-C.27")
            .uses("huleihel-merhav/eq-C.17")
            .refuted(Severity::Slight, WitnessKind::Point)
            .true_when(r"It is true when all $\alpha_l \ge 0$ and $\gamma \le 0$.")
            .consequence(
                r"None: for any signs it is off by a factor that does not grow with $n$, so the exponent (C.36) is
                unchanged.",
            )
            .counterexample(
                r"Take $n = 20$, $L = 1$ and $\delta = @delta$, with $u_i = 0$ at ten indices and $u_i = 1$ at the
                rest. For $nm = 4$ and $n\rho_1 = 3$, the multipliers are $\alpha = 0$ and $\gamma = \ln 9$. Then
                $|\mathcal{F}_\delta| = @left$, but $R_\delta = @right$.",
            )
            .check_at(format!("{SMALL_CASES}; delta = 2, 1"), check_printed_upper_bound),
        declare_window(Claim::new("huleihel-merhav/eq-C.24/repaired", "The upper bound, for multipliers of any sign"))
            .statement(
                r"For all $\alpha$ and $\gamma$, $|\mathcal{F}_\delta| \le P(\mathcal{F}_\delta) R_0 \exp(\delta(\sum
                |\alpha_l| + |\gamma|))$, where $P$ is the tilted law and $\ln R_0 = \sum_i \ln(1 + e^{\sum_l
                \alpha_l u_{i,l} - \gamma}) - n\sum_l \alpha_l \rho_l + nm\gamma$.",
            )
            .repairs("huleihel-merhav/eq-C.24")
            .uses("huleihel-merhav/eq-C.17")
            .obstacle(Obstacle::Structure)
            .check_at(format!("{SMALL_CASES}; delta = 2, 1"), check_repaired_upper_bound),
        Claim::new("huleihel-merhav/eq-C.32", "The lower bound on the number of constrained vectors")
            .statement(
                r"Let $\mathcal{F}_\delta$ hold the $v \in \{0, 1\}^n$ with $|\sum_i v_i - nm| \le \delta$, and
                $|\sum_i v_i u_{i,l} - n\rho_l| \le \delta$ for each $l \le L$. Let $\ln R_\delta = \sum_i \ln(1 +
                e^{\sum_l \alpha_l u_{i,l} - \gamma}) - \sum_l \alpha_l (n\rho_l - \delta) + \gamma (nm - \delta)$,
                and let $P$ be the tilted law (C.17) under which those sums have the means $nm$ and $n\rho_l$. For
                any $\tau > 0$ and large $n$, $P(v \notin \mathcal{F}_\delta) \le \tau$, and so
                $|\mathcal{F}_\delta| \ge (1 - \tau) R_{-\delta}$.",
            )
            .covers("eq-C.31 eq-C.32")
            .uses("huleihel-merhav/eq-C.17")
            .parameters("for delta in (0, inf); for tau in (0, 1)")
            .domain(r"$L = 1$. Half of the $u_i$ are 1 and half are 2, $e^\alpha = 3$ and $e^{-\gamma} = 1/9$.")
            .refuted(Severity::Slight, WitnessKind::Sequence)
            .true_when(r"Up to the sign slip of (C.24), it is true for a window $\delta$ much wider than $\sqrt{n}$.")
            .consequence("None: the exponent (C.36), which is all that is used, is true.")
            .counterexample(
                r"The sums fluctuate by $\sqrt n$, and the window has a fixed width. Take $L = 1$, $u_i = 1$ at half
                of the indices and $u_i = 2$ at the rest, $\alpha = \ln 3$, $\gamma = \ln 9$ and $\delta = @delta$.
                Then $P(v \notin \mathcal{F}_\delta)$ tends to $@left$, which exceeds $\tau = @right$.",
            )
            .witness_reading(r"$\delta$ is fixed as $n$ grows, as (C.15) and the terms $\delta/n$ of (C.22) have it.")
            .size_limit("delta", 1000)
            .step(r"(C.31) the limit of a lower bound on $P(v \notin \mathcal{F}_\delta) \le \tau$", format!("limit(n, inf, 1 - {window_bound}) <= tau"))
            .at_cases("delta = 1; tau = 1/2")
            .step(
                r"(C.32) the limit of an upper bound on $|\mathcal{F}_\delta|/R_{-\delta} \ge 1 - \tau$",
                format!("limit(n, inf, 9^delta*{window_bound}) >= 1 - tau"),
            )
            .at_cases("delta = 1; tau = 1/2"),
        declare_window(Claim::new("huleihel-merhav/eq-C.32/repaired", r"The lower bound, for a window wider than $\sqrt n$"))
            .statement(
                r"Let the constrained sums have the means $nm$ and $n\rho_l$ under the tilted law $P$, and let $\tau$
                be the sum of their variances, over $\delta^2$. Then $P(v \notin \mathcal{F}_\delta) \le \tau$ and
                $|\mathcal{F}_\delta| \ge (1 - \tau) R_0 \exp(-\delta(\sum |\alpha_l| + |\gamma|))$.",
            )
            .repairs("huleihel-merhav/eq-C.32")
            .uses("huleihel-merhav/eq-C.17")
            .obstacle(Obstacle::Structure)
            .check_at(
                format!("{SMALL_CASES}, ([64, 64], [1, 2], [3, 1/9]); delta = 2, 4, 8, 16"),
                check_repaired_lower_bound,
            ),
        Claim::new("huleihel-merhav/eq-C.36", "The rate function of the constrained sums")
            .statement(
                r"$(1/n) \ln(|\mathcal{F}_\delta|/2^n) \to (1/n) \ln R_0 - \ln 2$. $\ln R_0$ is concave in $\rho$ with the
                gradient $-n\alpha$, so $L\rho_1 + (1/n) \ln R_0$ is greatest where $\alpha = (L, 0, 0)$.",
            )
            .covers("eq-C.36 eq-C.38..43 footnote-13")
            .uses("huleihel-merhav/eq-C.24 huleihel-merhav/eq-C.32")
            .parameters(PARAMETERS)
            .domain(DOMAIN)
            .obstacle(Obstacle::Structure)
            .step(
                r"$(1/n) \ln |\mathcal{F}_\delta| \to (1/n) \ln R_0$, where half of the $u_i$ are 1 and half are 2, $m
                = 3/8$, $\rho = 5/8$, $\delta = 1/2$",
                format!("limit(n, inf, ln({CENTRAL_COUNT})/n) = two_class_exponent(ln(3), ln(9))"),
            )
            .check_at(SMALL_CASES, check_gradient_and_tangent),
    ];
    Chapter::new("counting", claims)
        .formulas(define_formulas)
        .definition("eq-C.15", r"The set $\mathcal{F}_\delta$ of binary vectors that meet the constraints.")
        .reading(
            "eq-C.25",
            r"Our copy has lost this number. The text refers to it as the definition of $R_\delta$ in (C.24).",
        )
        .reading("eq-C.28", "The second event is that the constraint fails for some $l$.")
        .reading(
            "eq-C.36",
            r"The measures have the total mass $\binom{n}{nm}/2^n$, and a set's exponent is the least $I$ on it.",
        )
        .reading(
            "eq-C.36",
            r"The window is read as wide enough to meet the values of the sums. As $\delta \to 0$ it is mostly empty.",
        )
        .reading("eq-C.38", "The exponent is concave, as footnote 13 says; the sentence before (C.38) says convex.")
}

fn enclose(values: &[Rational]) -> Vec<Interval> {
    values.iter().map(Interval::exact).collect()
}

fn check_tilted_law(check: &mut Check, point: &Point) -> Result<()> {
    let case = Case::read(check, point)?;
    let (constraints, tilt, kind) = (&case.constraints, &case.tilt, &case.types[case.types.len() / 3]);
    let printed = constraints.ln_probability(tilt, &reals(&kind.sums)).exp();
    check
        .equal(r"$\prod P(v_i) =$ (C.17), from the sums of $v$", case.probability_of(kind), &printed)
        .control("no $2^n$", printed * Interval::of(2.0).powi(constraints.n() as i32));
    for (l, mean) in case.centre(0).into_iter().enumerate() {
        let sums: Vec<Dual<Interval>> = reals(&kind.sums);
        let score = constraints.ln_probability(&varying(tilt, l), &sums).slope;
        check
            .at(format!("sum {}", l + 1))
            .equal("the sum at which the likelihood is stationary $=$ (C.29), (C.30)", -score + &sums[l].value, &mean)
            .control(r"(C.22), (C.23) with $\delta = 1$", mean + 1);
    }
    Ok(())
}

fn check_window_probability(check: &mut Check, point: &Point) -> Result<()> {
    let (case, delta) = (Case::read(check, point)?, point.get::<i32>("delta")?);
    let (constraints, tilt, window) = (&case.constraints, &case.tilt, window(&case.centre(delta), delta));
    let members = case.types.iter().filter(|kind| kind.lies_in(&window));
    let inside: Interval = members
        .map(|kind| constraints.ln_probability(tilt, &reals(&kind.sums)).exp() * Interval::exact(&kind.count))
        .sum();
    let outside = case.probability(|kind| !kind.lies_in(&window));
    check
        .equal(r"(C.26): $1 - P(v \notin \mathcal{F}_\delta) =$ (C.19)", 1 - outside.clone(), &inside)
        .control("no $2^n$", inside * Interval::of(2.0).powi(constraints.n() as i32));

    let (m, rhos) = (tilt.len() - 1, 0..tilt.len() - 1);
    let first = case.probability(|kind| !kind.meets(m, &window));
    let some = case.probability(|kind| rhos.clone().any(|l| !kind.meets(l, &window)));
    let every = case.probability(|kind| rhos.clone().all(|l| !kind.meets(l, &window)));
    check
        .at_most(r"$P(v \notin \mathcal{F}_\delta) \le$ (C.28)", outside, some + &first)
        .control("every $l$", every + first);

    let solved = constraints.saddle_sums(tilt).iter().map(|sum| sum + f64::from(delta)).collect_vec();
    for (l, step) in iproduct!(0..tilt.len(), [-1e-6, 1e-6]) {
        let mut moved = tilt.clone();
        moved[l] = &moved[l] + step;
        let loss =
            constraints.ln_bound(&moved, &solved, delta.into()) - constraints.ln_bound(tilt, &solved, delta.into());
        check
            .at(format!("multiplier {} moved by {step:e}", l + 1))
            .above("the logarithm of (C.21) at (C.22), (C.23), less that nearby, $> 0$", loss, 0)
            .control("a first-order loss", Interval::of(step).abs() / 1000.0);
    }
    Ok(())
}

fn check_printed_upper_bound(check: &mut Check, point: &Point) -> Result<()> {
    let (case, delta) = (Case::read(check, point)?, point.get("delta")?);
    let centre = case.centre(delta);
    let ((count, probability), bound) = (case.measure(&centre, delta), case.bound(&centre, delta));
    check.at_most(r"(C.24) $|\mathcal{F}_\delta| \le R_\delta$", Rational::from(&count), &bound);
    check.at_least(r"$P(\mathcal{F}_\delta) \ge$ (C.20), (C.21)", &probability, Interval::exact(&count) / bound);
    check.at_most(
        r"(C.27) $P(\mathcal{F}_\delta) \le |\mathcal{F}_\delta|/R_{-\delta}$",
        probability,
        Interval::exact(count) / case.bound(&centre, -delta),
    );
    Ok(())
}

fn check_repaired_upper_bound(check: &mut Check, point: &Point) -> Result<()> {
    let (case, delta) = (Case::read(check, point)?, point.get("delta")?);
    let centre = case.centre(delta);
    let (count, probability) = case.measure(&centre, delta);
    let bound = |slack: f64| case.bound(&centre, 0) * (case.tilt_size() * slack).exp() * Interval::exact(&probability);
    check
        .at_most(
            r"$|\mathcal{F}_\delta| \le P(\mathcal{F}_\delta) R_0 \exp(\delta(\sum|\alpha_l| + |\gamma|))$",
            Rational::from(count),
            bound(delta.into()),
        )
        .control(r"$R_\delta$, as printed", case.bound(&centre, delta))
        .control(r"no term in $\delta$", bound(0.0));
    Ok(())
}

fn check_repaired_lower_bound(check: &mut Check, point: &Point) -> Result<()> {
    let (case, delta) = (Case::read(check, point)?, point.get::<i32>("delta")?);
    let (centre, tau) = (case.centre(0), case.variance() / (delta * delta));
    let (count, probability) = case.measure(&centre, delta);
    let bound = |sign: f64| {
        case.bound(&centre, 0) * (case.tilt_size() * f64::from(delta) * sign).exp() * Interval::exact(1 - tau.clone())
    };
    check
        .at_most(r"$P(v \notin \mathcal{F}_\delta) \le \tau$", 1 - probability, &tau)
        .control(r"$\tau/\delta$", tau.clone() / delta);
    check
        .at_least(
            r"$|\mathcal{F}_\delta| \ge (1 - \tau) R_0 \exp(-\delta(\sum|\alpha_l| + |\gamma|))$",
            count,
            bound(-1.0),
        )
        .control(r"$+\delta$ for $-\delta$", bound(1.0));
    Ok(())
}

fn check_gradient_and_tangent(check: &mut Check, point: &Point) -> Result<()> {
    let case = Case::read(check, point)?;
    let (constraints, tilt, centre) = (&case.constraints, &case.tilt, enclose(&case.centre(0)));
    let level = constraints.ln_bound(tilt, &centre, 0.0);
    for l in 0..tilt.len() {
        // R₀ is the exponential of the entropy of the tilted law, which gives its derivative by a second route.
        let moving = varying(tilt, l);
        let entropy = constraints.sum(&moving, |field, _| softplus(&field) - logistic(&field) * &field);
        let drift = constraints.saddle_sums(&moving).into_iter().map(|sum| sum.slope).collect_vec();
        check
            .at(format!("along multiplier {}", l + 1))
            .equal(r"(C.43) $d \ln R_0 = -n \alpha\cdot d\rho + n\gamma dm$", entropy.slope, -dot(tilt, &drift))
            .control("the opposite sign", dot(tilt, &drift));
        for step in [-1.0, 1.0] {
            let mut moved = tilt.clone();
            moved[l] = &moved[l] + step;
            let sums = constraints.saddle_sums(&moved);
            let rise = dot(tilt, &centre) - dot(tilt, &sums);
            check
                .at(format!("at the sums of multiplier {} moved by {step}", l + 1))
                .below(r"$\ln R_0$ lies below its tangent", constraints.ln_bound(&moved, &sums, 0.0), &level + &rise)
                .control("the opposite slope", &level - rise);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rug::ops::Pow;

    use super::*;
    use crate::numerics::{Integer, binomial};

    /// The closed forms that (C.32) and (C.36) take to their limits, against enumeration.
    #[test]
    fn closed_forms_bound_the_enumerated_window() {
        for (n, delta) in iproduct!([32u32, 64], [0, 1, 2]) {
            let case = Case::new(&[(n / 2, &[1]), (n / 2, &[2])], &[3.into(), (1, 9).into()]);
            let central_count = binomial(n / 2, n / 8) * binomial(n / 2, n / 4);
            assert_eq!(case.measure(&case.centre(0), 0).0, central_count);
            let numerator = central_count * (2 * delta + 1i32).pow(2) * Integer::from(3).pow(3 * n / 8);
            let bound = Rational::from((numerator, Integer::from(2).pow(3 * n / 2)));
            assert!(case.measure(&case.centre(0), delta).1 <= bound);
            let centre = case.centre(-delta);
            let ratio = Interval::exact(case.measure(&centre, delta).0) / case.bound(&centre, -delta);
            assert!(ratio < Interval::exact(bound) * Interval::of(9.0).powi(delta) * (1.0 + 1e-15));
        }
    }
}
