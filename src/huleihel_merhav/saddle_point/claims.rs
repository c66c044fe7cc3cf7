//! Claims about the saddle point, and the checks of those that concern the surrogate alone.

use itertools::{Itertools, iproduct};

use super::finite_sum::Sum;
use super::{Surrogate, algebra, refutations};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, PointCheck, Severity, Term, WitnessKind};
use crate::error::Result;
use crate::huleihel_merhav::curie_weiss::QUADRATIC_SOURCE;
use crate::huleihel_merhav::matched_filter::MatchedFilter;
use crate::huleihel_merhav::quadratic_form::QuadraticForm;
use crate::huleihel_merhav::setting::{MODEL, read_model};
use crate::huleihel_merhav::support_law::read_prior;
use crate::huleihel_merhav::two_supports::{Energies, Overlap};
use crate::numerics::roots::{find_root, maximize};
use crate::numerics::special::{ln_sum_exp, normal_tail};
use crate::numerics::{Real, derivative};

/// A refuted claim whose `check` bounds an exponent on one support, in the limit.
fn check_aligned_support(claim: Claim, check: PointCheck) -> Claim {
    claim
        .parameters(format!("for p in (0, 1); {MODEL}"))
        .refuted(Severity::Major, WitnessKind::Argument)
        .check_at("p = 0.1; rate = 0.3; beta = 10000; signal_variance = 1", check)
}

/// A claim whose `check` runs on a surrogate with quantiles for its fields. The first f is i.i.d., with p = 0.1.
fn check_surrogates(claim: Claim, check: PointCheck) -> Claim {
    claim
        .parameters(format!("{QUADRATIC_SOURCE}; {MODEL}"))
        .obstacle(Obstacle::Structure)
        .size_limit("max(abs(a), abs(a + b))", 3)
        .size_limit("max(rate, 1/rate)", 4)
        .size_limit("max(signal_variance, 1/signal_variance)", 4)
        .size_limit("rate*beta*signal_variance", 30)
        .size_limit("1/(rate*beta*signal_variance)", 1)
        .check_at("(a, b, rate, beta, signal_variance) = (-2.1972, 0, 0.3, 100, 1), (-2, 3, 0.8, 3, 2)", check)
}

pub(in crate::huleihel_merhav) fn chapter() -> Chapter {
    let claims = [
        check_aligned_support(
            Claim::new("huleihel-merhav/eq-C.2", "The equivalents, for every support at once"),
            refutations::check_equivalent_bound,
        )
        .statement(
            r"Let $\xi$ of (65) be the likelihood ratio of a support $s$ of $mn$ columns, and $J_2$ of (88) the
            product of the conditional means on $s$ and $r$, over $n$. On the typical set (100), whose probability
            is said to tend to 1, $|J_2 - \beta^2 q_n| < \epsilon$ for all $s$ and $r$, and $(1/n) \ln \xi = \beta^2
            f_n/2 - m\bar I(m)/2 + O(1/n)$ for all $s$. Here $\bar I$, $f_n$ and $q_n$ are the equivalents (11),
            (97) and (98).",
        )
        .covers("eq-C.2 eq-C.3 eq-C.6 text-uniform-fluctuation")
        .uses("huleihel-merhav/remark-6")
        .domain(
            r"In the limit, the unused columns with $|h_i^T y| > 1.6 \lVert y\rVert/\sqrt{n}$. The columns with the largest
            $|h_i^T y|$ at $p = m = 0.2$, $R = 0.5$, $\beta = 10$, $\sigma^2 = 2$, $n \le 160$.",
        )
        .true_when("On a support that is fixed before $H$ is drawn, both errors tend to 0.")
        .consequence(
            r"From here on, Appendix C evaluates a surrogate sum that is not the posterior's. So (C.67), (C.71) and
            Theorem 1 do not follow.",
        )
        .counterexample(
            r"Let $H$ be Gaussian, and let $s$ hold the columns $h_i$ with $x_i = 0$ and $|h_i^T y| > 1.6 \lVert
            y\rVert/\sqrt n$. At $p = @p$, $R = @rate$, $\sigma^2 = @signal_variance$ and $\beta = @beta$, $\beta^2
            f_n/2 - m\bar I(m)/2$ tends to $@left$. But no support has $(1/n) \ln \xi$ above $\beta\lVert
            y\rVert^2/(2n)$, which tends to $@right$.",
        )
        .witness_reading(
            r"The term in $\bar{I}$ has the sign of (C.9). (100) is read as an intersection, on which (C.2) and (C.3) hold by
            definition. The witness shows that the probability of (100) does not tend to 1.",
        )
        .check(refutations::check_selected_support),
        Claim::new("huleihel-merhav/eq-C.2/repaired", "The equivalents, for a support fixed in advance")
            .statement(
                r"For a support $s$ of $mn$ columns that is chosen before $H$ is drawn, $(1/n) \ln \xi - \beta^2 f_n/2
                + m\bar I(m)/2 \to 0$, and $J_2 - \beta^2 q_n \to 0$ for $r = s$.",
            )
            .repairs("huleihel-merhav/eq-C.2")
            .uses("huleihel-merhav/eq-94 huleihel-merhav/proposition-2/repaired")
            .parameters(format!("for p in (0, 1); {MODEL}"))
            .domain("$m = p$, and $n$ from 20 to 160.")
            .obstacle(Obstacle::Probability)
            .size_limit("1/p", 10)
            .size_limit("rate", 1)
            .size_limit("p/rate", 0.5)
            .size_limit("max(beta*signal_variance, 1/(beta*signal_variance))", 20)
            .check_at("p = 0.2; rate = 0.5; beta = 10; signal_variance = 2", refutations::check_fixed_support),
        algebra::declare_exponent(),
        algebra::declare_factors(),
        check_surrogates(
            Claim::new("huleihel-merhav/eq-C.13", "The surrogate, grouped by the size of the support")
                .statement("The double sum (C.8) can be grouped as in (C.10)–(C.13).")
                .covers("eq-C.10 eq-C.11 eq-C.13")
                .uses("huleihel-merhav/proposition-2/repaired huleihel-merhav/eq-C.4")
                .domain("$f = am + bm^2/2$. All pairs of non-empty supports at $n = 6$.")
                .rows(3),
            check_grouping,
        ),
        check_surrogates(
            Claim::new("huleihel-merhav/eq-C.45", "The surrogate's sum over the supports of one size")
                .statement(
                    r"The sum (C.14) grows as $\exp(nh)$, and its terms concentrate at the $\rho$ of (C.46), or of (C.59) for
                    pairs.",
                )
                .covers("eq-C.37 eq-C.44..46 eq-C.57 eq-C.59")
                .uses("huleihel-merhav/eq-C.36")
                .domain("The $u_i$ are 32 quantiles of $Q^2$, repeated to $n = 1024$ (4096 in a full run); $m = 1/8$ and $1/4$.")
                .rows(2),
            check_one_size,
        ),
        check_surrogates(
            Claim::new("huleihel-merhav/eq-C.48", "The saddle-point equation")
                .statement(
                    r"The dominating $m$ solves
                    $f' - \bar{I}/2 - m\bar{I}'/2 + V' \lVert y\rVert^2/n + \partial h/\partial m = 0$.",
                )
                .covers("eq-C.48")
                .domain("$f = am + bm^2/2$. The $u_i$ are 32 quantiles of $Q^2$, repeated."),
            check_saddle_equation,
        ),
        check_surrogates(
            Claim::new("huleihel-merhav/eq-C.60", "The surrogate's sum over all supports")
                .statement(
                    r"$\partial h/\partial m$ is (C.51). The surrogate's sum grows as $\exp(n(h + \tilde{t}))$ at the best
                    solution of (C.63), where its terms concentrate, so that the double sum has the factor $q$ of (C.64).",
                )
                .covers("eq-C.47 eq-C.49..53 eq-C.55 eq-C.60..63")
                .uses("huleihel-merhav/eq-C.45 huleihel-merhav/eq-C.48")
                .domain("$f = am + bm^2/2$. The $u_i$ are 32 quantiles of $Q^2$, repeated to $n = 512$ (2048 in a full run).")
                .rows(2),
            check_all_sizes,
        ),
        check_aligned_support(
            Claim::new("huleihel-merhav/eq-C.67", "The saddle point as the value of the true sums"),
            refutations::check_term_bound,
        )
        .statement(
            r"Let $P(s)$ be the prior of a support and $\xi$ its likelihood ratio (65). Then $\sum_s P(s) \xi \doteq
            \exp(n[h(\gamma^\circ, m^\circ) + \tilde t(m^\circ)])$, where $(m^\circ, \gamma^\circ)$ is the saddle
            point (C.63), $h = m\gamma + \sum_i \ln(1 + e^{L |h_i^T y|^2 - \gamma})/n$ and $\tilde t = f - m\bar I/2
            + V\lVert y\rVert^2/n$. The sums with $J_1$ and $J_2$ have the further factors $w$ and $q$ of (C.69) and
            (C.64), so the posterior variance is $w - q$.",
        )
        .covers("eq-C.7 eq-C.67 eq-C.68 eq-C.70 footnote-11")
        .uses("huleihel-merhav/eq-C.2 huleihel-merhav/eq-C.13 huleihel-merhav/eq-C.60 huleihel-merhav/eq-C.64")
        .domain(r"Gaussian $H$: one limit, and $p = 0.2$, $R = 0.1$, 40 dB, $\sigma^2 = 1$ at $n = 500$ (4000 in a full run).")
        .true_when("The saddle point is the value of the surrogate sum (C.8), at every SNR.")
        .consequence("The formula (C.71) for the MMSE is $w - q$, so it and Theorem 1 fall with this step.")
        .counterexample(
            r"Let $H$ be Gaussian, and let $s$ hold the columns $h_i$ with $x_i = 0$ and $|h_i^T y| > 1.6 \lVert
            y\rVert/\sqrt n$. At $p = @p$, $R = @rate$, $\sigma^2 = @signal_variance$ and $\beta = @beta$, the term
            of this one support makes $h + \tilde t$ at least $@left$ in the limit. But the exponent of the true sum
            is at most $\beta\lVert y\rVert^2/(2n)$, which tends to $@right$.",
        )
        .witness_reading("The relation is read as equality of exponents, which is its weakest sense.")
        .check(refutations::check_true_sums),
        Claim::new("huleihel-merhav/eq-C.67/repaired", "The exponent of the true sum")
            .statement(
                r"For Gaussian $H$ and i.i.d. entries, $\mathbb{E} (1/n) \ln \sum_s P(s) \xi \to \beta P_y/2 - R/2 -
                I$. Here $P_y = R(p\sigma^2 + 1/\beta)$, and $I$ is the mutual information per entry, which the
                replica formula gives.",
            )
            .repairs("huleihel-merhav/eq-C.67")
            .uses("huleihel-merhav/eq-64")
            .parameters(format!("for p in (0, 1); {MODEL}"))
            .domain("Gaussian $H$; exact enumeration up to $n = 16$.")
            .obstacle(Obstacle::Probability)
            .size_limit("1/(p*(1 - p))", 100)
            .size_limit("rate", 4)
            .size_limit("max(beta*signal_variance, 1/(beta*signal_variance))", 1e4)
            .check_at("p = 0.3; rate = 0.5; beta = 30; signal_variance = 2", refutations::check_true_exponent),
    ];
    Chapter::new("saddle_point", claims)
        .formulas(algebra::define_formulas)
        .definition("eq-C.5 eq-C.8 eq-C.9 eq-C.12 eq-C.14 eq-C.33 eq-C.34", "The surrogate, its parts, and the arguments of $q$.")
        .definition("eq-C.35", "The sum (C.33) as an integral against the counting measure of its arguments.")
        .definition("eq-C.54 eq-C.56 eq-C.58 eq-C.65 eq-C.66", "Names for partial sums and for $q$ at the saddle point.")
        .reading("eq-C.8 eq-C.67 eq-C.68", r"The factor $C_n$ of $P(s)$ is left out. We shift $f$ by a constant, so that $(1/n) \ln C_n \to 0$.")
        .reading("eq-C.35 eq-C.70", "$g$ with several arguments is $q$.")
        .reading(
            "eq-C.37 eq-C.45 eq-C.47 eq-C.55 eq-C.57 eq-C.60 eq-C.67 eq-C.68",
            "The sides have the same exponential order, and the factor before the exponential is the limit of the ratio of \
             the sums with and without it. The ratio of the two sides does not tend to 1.",
        )
        .reading("eq-C.44", r"$h(\delta^\circ, m)$ is $h(\gamma^\circ, m)$.")
        .reading("eq-C.50 eq-C.52 eq-C.61 eq-C.62", "Our copy is damaged here. We read the lines from (C.51), (C.53) and (C.59).")
        .reading("eq-C.69", r"$\alpha(m)$ is $\alpha(m, m)$.")
        .reading("eq-C.70", "Our copy has lost the number and the relation: the inner term of (C.1) tends to $w - q$.")
        .reading("eq-C.3 eq-C.6", r"The term in $\bar I$ is read with a minus sign, as (65) gives it and (C.9) has it.")
        .reading("eq-C.48", r"The factor $1/n$ before $\partial V/\partial m$ is read as a misprint. (C.53a) does not have it.")
}

/// The surrogate at `point` whose fields are `count` quantiles of Q², for Q of (18).
fn read_surrogate(point: &Point, count: u32) -> Result<Surrogate> {
    let (model, source) = (read_model::<f64>(point)?, read_prior(point)?);
    let m_a = source.magnetization()?;
    let (power, law) = (model.output_power(&m_a), MatchedFilter::new(&model, &m_a)?);
    let tail = |u: &f64| {
        law.components()
            .map(|(weight, variance)| 2.0 * weight * normal_tail(&(u / variance).sqrt()))
            .iter()
            .sum::<f64>()
    };
    let quantile = |i| find_root(|u| tail(u) - (f64::from(i) + 0.5) / f64::from(count), &0.0, &1e3);
    let prior = [-source.exponent(m_a), point.get("a")?, point.get("b")?];
    Ok(Surrogate { fields: (0..count).map(quantile).try_collect()?, model, prior, power })
}

impl Surrogate {
    /// The same empirical law of the fields, and so the same saddle point, at a multiple n of the size.
    fn repeated(&self, n: usize) -> Self {
        Self { fields: self.fields.iter().copied().cycle().take(n).collect(), ..self.clone() }
    }

    /// β²f_n/2, from (97).
    fn half_f_n(&self, s: &[f64]) -> f64 {
        let [m, energy] = self.moments(s);
        let form = QuadraticForm::new(&self.model, &m, self.power, energy);
        form.map_or(f64::NAN, |form| self.model.beta().square() * form.on_fixed_support() / 2.0)
    }

    /// β²q_n, from (98).
    fn q_n(&self, s: &[f64], r: &[f64]) -> f64 {
        let ([m_s, s, m_sr, common], [m_r, r]) = (self.order_parameters(s, r), self.moments(r));
        let energies = Energies { output: self.power, s, r, common };
        let form = Overlap::new(m_s, m_r, m_sr).map(|overlap| overlap.bilinear_form(&self.model, &energies));
        form.map_or(f64::NAN, |form| self.model.beta().square() * form)
    }
}

fn check_grouping(check: &mut Check, point: &Point) -> Result<()> {
    let surrogate = read_surrogate(point, 6)?;
    let (model, n) = (&surrogate.model, surrogate.n());
    let supports = (0..6).map(|_| [0.0, 1.0]).multi_cartesian_product().skip(1).collect_vec();
    let ln_weight = |s: &[f64]| {
        let m = surrogate.moments(s)[0];
        n * (surrogate.f(&m) + surrogate.half_f_n(s) - m * model.i_bar(&m) / 2.0)
    };
    let pairs = || iproduct!(&supports, &supports);
    let flat: f64 = pairs().map(|(s, r)| surrogate.q_n(s, r) * (ln_weight(s) + ln_weight(r)).exp()).sum();
    let by_size = |g: &dyn Fn(&[f64]) -> f64| -> f64 {
        let of_size = |m: f64| {
            let members = supports.iter().filter(|r| surrogate.moments(r)[0] == m);
            let inner: f64 = members.map(|r| g(r) * (n * model.l(&m) * surrogate.moments(r)[1]).exp()).sum();
            (n * surrogate.t_tilde(model, &m)).exp() * inner
        };
        (1..=6).map(|size| of_size(f64::from(size) / n)).sum()
    };
    check
        .equal("(C.8) from (97) $=$ (C.10)–(C.13)", flat, by_size(&|s| by_size(&|r| surrogate.q_n(s, r))))
        .control("$r = s$ in $q$", by_size(&|s| by_size(&|_| surrogate.q_n(s, s))));
    let with_empty = ln_sum_exp(supports.iter().map(|s| ln_weight(s)).chain([n * surrogate.f(&0.0)]));
    check
        .equal("the logarithm of the single sum $=$ the recursion", with_empty, surrogate.sum()?.ln_total)
        .control("no empty support", by_size(&|_| 1.0).ln());
    Ok(())
}

/// Exact sums at growing n.
struct Sequence<S>(Vec<(Surrogate, S)>);

impl<S> Sequence<S> {
    fn new(surrogate: &Surrogate, largest: usize, sum: impl Fn(&Surrogate) -> Result<S>) -> Result<Self> {
        let sized = [32, 64, 256, largest].map(|n| surrogate.repeated(n));
        sized.into_iter().map(|sized| sum(&sized).map(|sum| (sized, sum))).try_collect().map(Self)
    }

    fn terms(&self, rate: fn(f64) -> f64, value: impl Fn(&Surrogate, &S) -> f64) -> Vec<Term> {
        self.0.iter().map(|(sized, sum)| Term::new(sized.n(), value(sized, sum), rate(sized.n()))).collect()
    }

    /// Compares each of (m, ρ₁, ρ₂, ρ₃) that has a step with its limit.
    fn concentrates(
        &self,
        check: &mut Check,
        steps: &[(usize, &str)],
        limits: [f64; 4],
        value: impl Fn(&Surrogate, &S) -> [f64; 4],
    ) {
        for &(index, step) in steps {
            let terms = self.terms(f64::recip, |sized, sum| value(sized, sum)[index]);
            check.tends_to(step, terms, limits[index]).control("5% larger", 1.05 * limits[index]);
        }
    }
}

fn check_one_size(check: &mut Check, point: &Point) -> Result<()> {
    let surrogate = read_surrogate(point, 32)?;
    let sums = |sized: &Surrogate| {
        Ok([sized.sum_of_size(sized.fields.len() / 8)?, sized.sum_of_size(sized.fields.len() / 4)?])
    };
    let sequence: Sequence<[Sum; 2]> = Sequence::new(&surrogate, check.effort(1024, 4096), sums)?;
    let (r, s) = (surrogate.tilt(0.125)?, surrogate.tilt(0.25)?);
    let exponents = sequence.terms(|n| n.ln() / n, |sized, _| sized.get_ln_sum(sized.fields.len() / 8) / sized.n());
    check
        .at("$m_r = 1/8$")
        .tends_to(r"the exponent of (C.14) at $q = 1$ tends to $h$ of (C.44)", exponents, r.h)
        .control("2% larger", 1.02 * r.h);

    let alternating = |sized: &Surrogate| (0..sized.fields.len()).map(|i| f64::from(i % 2 == 0)).collect_vec();
    let steps = [
        (1, r"$\mathbb{E} \rho_1 \to$ (C.46b)"),
        (2, r"$\mathbb{E} \rho_2 \to$ (C.46c), for alternating $s$"),
        (3, r"$\mathbb{E} \rho_3 \to$ (C.46d), for alternating $s$"),
    ];
    let limits = surrogate.order_parameters(&r.chances, &alternating(&surrogate));
    sequence
        .concentrates(check, &steps, limits, |sized, [r, _]| sized.order_parameters(&r.marginals, &alternating(sized)));

    let steps = [
        (1, r"$\mathbb{E} \rho_4 \to$ (C.59d)"),
        (2, r"$\mathbb{E} \rho_2 \to$ (C.59b)"),
        (3, r"$\mathbb{E} \rho_3 \to$ (C.59c)"),
    ];
    let limits = surrogate.order_parameters(&s.chances, &r.chances);
    check.at("$m_r = 1/8$, $m_s = 1/4$");
    sequence.concentrates(check, &steps, limits, |sized, [r, s]| sized.order_parameters(&s.marginals, &r.marginals));
    Ok(())
}

fn check_saddle_equation(check: &mut Check, point: &Point) -> Result<()> {
    let surrogate = read_surrogate(point, 32)?;
    let (model, surrogate) = (surrogate.model.dual(), surrogate.repeated(128));
    let exponent = |m: &f64| surrogate.tilt(*m).map_or(f64::NAN, |tilt| surrogate.exponent(&tilt));
    // A flat top leaves the search only half the digits. Two points of equal height around it give more.
    let top = maximize(exponent, &0.01, &0.99).0;
    let m = find_root(|m| exponent(&(m + 1e-5)) - exponent(&(m - 1e-5)), &(top - 1e-5), &(top + 1e-5))?;
    let v_term = derivative(|m| model.v(m), &m) * surrogate.power;
    let other_terms = surrogate.slope(&surrogate.tilt(m)?) - v_term;
    check.at(format!("$n = 128$, at the maximizer $m = {m:.4}$"));
    check
        .agree(r"minus the other terms $= V' \lVert y\rVert^2/n$", -other_terms, v_term, 5)
        .control("0.01% larger", v_term * 1.0001);
    Ok(())
}

fn check_all_sizes(check: &mut Check, point: &Point) -> Result<()> {
    let surrogate = read_surrogate(point, 32)?;
    for m in [0.05, 0.6] {
        let (tilt, difference) =
            (surrogate.tilt(m)?, (surrogate.tilt(m + 1e-5)?.h - surrogate.tilt(m - 1e-5)?.h) / 2e-5);
        check
            .at(format!("$m = {m}$"))
            .agree(r"$\partial h/\partial m =$ (C.49)–(C.51)", difference, surrogate.h_slope(&tilt), 6)
            .control(r"$\gamma$ alone", tilt.gamma);
    }
    let (saddle, sequence) = (surrogate.saddle()?, Sequence::new(&surrogate, check.effort(512, 2048), Surrogate::sum)?);
    let (exponent, limits) =
        (surrogate.exponent(&saddle), surrogate.order_parameters(&saddle.chances, &saddle.chances));
    let exponents = sequence.terms(f64::recip, |sized, sum| sum.ln_total / sized.n());
    check
        .at("")
        .tends_to(r"the exponent of the sum $\to h + \tilde t$", exponents, exponent)
        .control("1% larger", 1.01 * exponent);

    let parameters = |sized: &Surrogate, sum: &Sum| sized.order_parameters(&sum.marginals, &sum.marginals);
    let steps = [
        (0, r"$\mathbb{E} m \to$ (C.63b)"),
        (1, r"$\mathbb{E} \rho_1 \to$ (C.63c)"),
        (2, r"$\mathbb{E} \rho_2 \to$ (C.63d)"),
        (3, r"$\mathbb{E} \rho_3 \to$ (C.63e)"),
    ];
    sequence.concentrates(check, &steps, limits, parameters);
    let squares = sequence.terms(f64::recip, |_, sum| sum.mean_square);
    check
        .tends_to(r"$\mathbb{E} m^2 \to (m^\circ)^2$", squares, saddle.m.square())
        .control("10% larger", 1.1 * saddle.m.square());
    Ok(())
}
