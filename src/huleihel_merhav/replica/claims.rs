//! Claims about the true MMSE.

mod formula;
mod high_snr;
mod simulated;
mod solutions;
mod transitions;

use crate::claim::{Chapter, Claim, Obstacle, Severity, WitnessKind};
use crate::huleihel_merhav::setting::{IID_SOURCE, MODEL};

/// The parameters of a limit in β above the rate p, which is m_a.
const OVERSAMPLED: &str = "for p in (0, 1]; for rate in (p, inf); for signal_variance in (0, inf)";
/// The second rate is below AMP's threshold.
const OVERSAMPLED_CASES: &str = "(p, rate, signal_variance) = (0.125, 0.375, 0.25), (0.125, 0.1875, 1), (0.5, 2, 4)";
/// σ² m_a b(m_a), the error per entry that a known support leaves.
const KNOWN_SUPPORT: &str = "signal_variance*p*stieltjes(p, rate, beta*signal_variance)";

/// Declares the parameters of runs of AMP. The limits keep R far above AMP's threshold, near which the finite-size bias
/// is not of order 1/n at these sizes.
fn declare_amp_runs(claim: Claim) -> Claim {
    claim
        .parameters(format!("{IID_SOURCE}; {MODEL}"))
        .obstacle(Obstacle::Probability)
        .size_limit("1/p", 10)
        .size_limit("rate", 1)
        .size_limit("p/rate", 0.35)
        .size_limit("beta*signal_variance", 1e4)
        .size_limit("1/(beta*signal_variance)", 10)
}

pub(in crate::huleihel_merhav) fn chapter() -> Chapter {
    Chapter::new("replica", [declare_formula(), declare_high_snr(), declare_transitions()].into_iter().flatten())
        .reading("eq-27", r"The condition $R > m^\circ$ is read as $R > m_a$, since the text has just equated the two.")
        .not_checkable("footnote-2", "It is about what another publication proves. Its subject, (27), has a claim.")
        .reading(
            "footnote-3",
            r"The posterior is read as a density against the prior. Expanding $\lVert y - Hx\rVert^2$ gives the two
            terms that it names.",
        )
}

fn declare_formula() -> Vec<Claim> {
    vec![
        declare_amp_runs(Claim::new("huleihel-merhav/theorem-1/repaired", "The replica formula for the MMSE"))
            .statement(
                r"Let $H$ be Gaussian, and let the entries $X$ be independent, each $\mathcal{N}(0, \sigma^2)$ with
                probability $p$ and otherwise 0. Let $Z$ be standard normal, and $\tau = (1/\beta + E)/R$. The MMSE
                per entry tends to the solution $E$ of $E = \mathrm{mmse}(X \mid X + \sqrt{\tau} Z)$ that minimises
                $I(X; X + \sqrt{\tau} Z) + (R/2)[\ln(1 + \beta E) - \beta E/(1 + \beta E)]$, if only one does. We
                cite this and check it, but do not prove it.",
            )
            .repairs("huleihel-merhav/theorem-1")
            .uses(
                "huleihel-merhav/replica/scalar-channel huleihel-merhav/replica/selection \
                 huleihel-merhav/replica/state-evolution",
            )
            .domain(
                "AMP for $n$ up to 1000 at five rows of Table I (3000 and all rows in a full run), where the solution \
                 is unique and AMP attains it. The bounds of a known support and of the best linear estimator, for $p$ \
                 from $10^{-6}$ to 0.9 and from $-60$ to 160 dB.",
            )
            .rows(8)
            .check_at("p = 0.1; rate = 0.3; beta = 0 dB, 10..20 step 5 dB, 40 dB; signal_variance = 1", simulated::check_amp_error)
            .full_cases("p = 0.1; rate = 0.3; beta = 25..35 step 5 dB; signal_variance = 1")
            .check_at(
                "p = 0.1, 1e-6, 0.9; rate = 0.05, 0.18, 2; beta = 20 dB, -60 dB, 50 dB, 160 dB; signal_variance = 4",
                formula::check_bounds,
            ),
        Claim::new("huleihel-merhav/replica/scalar-channel", "The scalar MMSE and mutual information")
            .statement(
                r"For $Y = \sqrt{s} X + Z$ with Bernoulli–Gaussian $X$, the library's one-dimensional formulas equal the mean
                posterior variance and $h(Y) - h(Z)$.",
            )
            .parameters("for p in (0, 1); for s in (0, inf)")
            .obstacle(Obstacle::Integral)
            .size_limit("1/p", 1e6)
            .size_limit("1/(1 - p)", 1000)
            .size_limit("s", 1e6)
            .size_limit("1/s", 100)
            .check_at("p = 0.1, 1e-6, 0.9; s = 0.01, 10, 1e6", formula::check_scalar_channel),
        Claim::new("huleihel-merhav/replica/solutions", "All solutions of the replica equation")
            .statement(
                r"The equation has one solution at each row of Table I. At $p = 0.1$ and 50 dB it has one at $R = 0.13$ and
                0.2077. It has three at $R = 0.15$ and 0.172, where the potential selects the largest, and at $R = 0.1721$,
                0.18 and 0.2076, where it selects the least. So it does at $p = 0.4$, $R = 0.5$, $\sigma^2 = 4$ and 70 dB.",
            )
            .uses("huleihel-merhav/replica/scalar-channel")
            .domain(r"Every $E \ge 0$, at those settings, with $\sigma^2 = 1$ unless stated.")
            .obstacle(Obstacle::Example)
            .rows(4)
            .check(solutions::all_solutions),
        Claim::new("huleihel-merhav/replica/selection", "The least potential selects the MMSE")
            .statement(
                r"The selected solution $E$ obeys the I-MMSE relation: the least potential, as a function of $\beta$, is the
                integral of $(R/2) E/(1 + \beta E)$, also across a jump.",
            )
            .uses("huleihel-merhav/replica/scalar-channel")
            .parameters(format!("for p in (0, 1); {MODEL}"))
            .obstacle(Obstacle::ImplicitSolution)
            .size_limit("1/(p*(1 - p))", 100)
            .size_limit("max(rate, 1/rate)", 10)
            .size_limit("beta", 1e7)
            .size_limit("1/beta", 10)
            .size_limit("max(signal_variance, 1/signal_variance)", 10)
            .check_at(
                "(p, rate, signal_variance) = (0.1, 0.18, 1), (0.4, 0.5, 4); beta = 30 dB, 70 dB",
                formula::check_selection,
            ),
        declare_amp_runs(Claim::new("huleihel-merhav/replica/state-evolution", "AMP follows its state evolution"))
            .statement(
                r"For Gaussian $H$, the error per entry of AMP after $t$ iterations tends to $E_t$, where $E_0 = p\sigma^2$
                and $E_{t+1}$ is the scalar MMSE at the noise variance $(1/\beta + E_t)/R$.",
            )
            .uses("huleihel-merhav/replica/scalar-channel")
            .domain("Each of ten iterations at $n = 300$ and 600 (2000 and 4000 in a full run).")
            .size_limit("beta*signal_variance", 400)
            .rows(20)
            .check_at(
                "(p, rate, beta, signal_variance) = (0.1, 0.3, 20 dB, 1), (0.3, 0.7, 20 dB, 4)",
                simulated::check_state_evolution,
            ),
    ]
}

fn declare_high_snr() -> Vec<Claim> {
    let limit = format!("limit(beta, inf, beta*{KNOWN_SUPPORT})");
    vec![
        Claim::new("huleihel-merhav/corollary-1", "The noise sensitivity at infinite SNR")
            .statement(
                r"Let $D(R, \beta)$ be the limit of the MMSE per entry at the rate $R$ and the noise variance
                $1/\beta$, where a share $m_a < R$ of the entries is $\mathcal{N}(0, \sigma^2)$. Then $\beta D(R,
                \beta) \to \sigma^2 m_a/(R - m_a)$ as $\beta \to \infty$. For i.i.d. supports $m_a = p$.",
            )
            .covers("corollary-1 eq-28")
            .uses(
                "huleihel-merhav/theorem-1 huleihel-merhav/posterior-magnetization huleihel-merhav/first-term \
                 huleihel-merhav/eq-27",
            )
            .parameters(OVERSAMPLED)
            .refuted(Severity::Major, WitnessKind::Sequence)
            .true_when(
                r"It is true at $\sigma^2 = 1$, for Gaussian $H$ and i.i.d. supports, by the replica formula. For other
                $\sigma^2$ the factor $\sigma^2$ must go.",
            )
            .consequence(
                r"The noise sensitivity is off by the factor $\sigma^2$, which comes from (27). Its threshold $R =
                m_a$ is unchanged.",
            )
            .counterexample(
                r"No estimator beats one that is told the support. At $p = @p$, $R = @rate$ and $\sigma^2 =
                @signal_variance$, $\beta$ times the error of that one tends to $@left$, which exceeds the stated
                limit $@right$.",
            )
            .step(
                r"the limit of $\beta$ times the known-support error $\le$ (28)",
                format!("{limit} <= signal_variance*p/(rate - p)"),
            )
            .at_cases(OVERSAMPLED_CASES)
            .step(
                r"that limit, which $\beta D$ has by the replica formula, $\ge$ (28)",
                format!("{limit} >= signal_variance*p/(rate - p)"),
            )
            .at_cases(OVERSAMPLED_CASES),
        Claim::new(
            "huleihel-merhav/corollary-1/repaired",
            r"The noise sensitivity at infinite SNR, without $\sigma^2$",
        )
        .statement(
            r"Let $H$ be Gaussian, and let each entry be non-zero with probability $p < R$, independently. By the
                replica formula, the MMSE per entry obeys $\beta D(R, \beta) \to p/(R - p)$ as $\beta \to \infty$,
                whatever $\sigma^2$ is.",
        )
        .repairs("huleihel-merhav/corollary-1")
        .uses("huleihel-merhav/theorem-1/repaired huleihel-merhav/eq-27/repaired")
        .parameters(OVERSAMPLED)
        .domain("From 100 to 160 dB.")
        .obstacle(Obstacle::ImplicitSolution)
        .size_limit("1/p", 1000)
        .size_limit("rate", 100)
        .size_limit("max(signal_variance, 1/signal_variance)", 100)
        .check_at(OVERSAMPLED_CASES, high_snr::check_sensitivity),
        Claim::new("huleihel-merhav/eq-27", "The known-support error at high SNR")
            .statement(
                r"For $R > m_a$ and large $\beta$, $\sigma^2 m_a b(m_a) \approx \sigma^2 m_a/(\beta(R - m_a))$. The
                left side is the error per entry on a known support with the share $m_a = p$, and $b(m)$ is the
                positive root (9) of $\beta\sigma^2 m b^2 + [1 + \beta\sigma^2(R - m)] b = 1$.",
            )
            .covers("eq-27")
            .parameters(OVERSAMPLED)
            .asserts(format!("{limit} = signal_variance*p/(rate - p)"))
            .at_cases(OVERSAMPLED_CASES)
            .refuted(Severity::Major, WitnessKind::Sequence)
            .true_when(
                r"It is true at $\sigma^2 = 1$. For other $\sigma^2$ the factor $\sigma^2$ on the right must go.",
            )
            .consequence(r"Corollary 1 inherits the factor $\sigma^2$, and is false with it.")
            .counterexample(
                r"At $m_a = @p$, $R = @rate$ and $\sigma^2 = @signal_variance$, $\beta$ times the left side tends to
                $@left$, and $\beta$ times the right side is $@right$.",
            ),
        Claim::new("huleihel-merhav/eq-27/repaired", r"The known-support error at high SNR, without $\sigma^2$")
            .statement(
                r"For $R > m_a = p$, $\beta\sigma^2 m_a b(m_a)$ increases with $\beta$ to the limit $m_a/(R - m_a)$.
                So $\sigma^2 m_a b(m_a) \approx m_a/(\beta(R - m_a))$.",
            )
            .repairs("huleihel-merhav/eq-27")
            .parameters(format!("{OVERSAMPLED}; for beta in (0, inf)"))
            .asserts(format!("{limit} = p/(rate - p)"))
            .asserts(format!("diff(beta, beta*{KNOWN_SUPPORT}) > 0")),
    ]
}

fn declare_transitions() -> Vec<Claim> {
    vec![
        Claim::new("huleihel-merhav/noise-sensitivity", "The threshold of the noise sensitivity")
            .statement(
                r"There is a threshold rate that depends only on the source. Above it $\beta D$ is bounded over all noise
                levels, and below it $\beta D \to \infty$ as $\beta \to \infty$.",
            )
            .covers("text-noise-sensitivity")
            .uses("huleihel-merhav/corollary-1")
            .parameters("for p in (0, 1); for rate in (0, inf); for signal_variance in (0, inf); assume abs(rate - p) > 0")
            .domain("Gaussian $H$, for which the threshold is $p$; up to 900 dB.")
            .obstacle(Obstacle::ImplicitSolution)
            .size_limit("1/(p*(1 - p))", 100)
            .size_limit("max(rate, 1/rate)", 100)
            .size_limit("max(signal_variance, 1/signal_variance)", 10)
            .precision(256)
            .step(
                r"for $R < p$, the known-support error $\to \sigma^2(p - R)$",
                format!(
                    "for p in (0, 1]; for rate in (0, p); for signal_variance in (0, inf); \
                     limit(beta, inf, {KNOWN_SUPPORT}) = signal_variance*(p - rate)"
                ),
            )
            .check_at("(p, signal_variance) = (0.1, 1), (0.6, 4); rate = 1.1*p, 0.9*p", transitions::check_noise_sensitivity),
        Claim::new("huleihel-merhav/channel-transition", "The matrix causes phase transitions")
            .statement(
                "With an i.i.d. source the MMSE can jump when $H$ is random, and cannot when $H = I$: there it is \
                 Lipschitz in the SNR $s$.",
            )
            .covers("text-channel-transition")
            .uses("huleihel-merhav/theorem-1/repaired")
            .parameters("for p in (0, 1); for s in (0, inf)")
            .domain("Gaussian $H$ at 50 and 80 dB, and $H = I$ between $s$ and $10s$.")
            .obstacle(Obstacle::Integral)
            .size_limit("1/(p*(1 - p))", 1e6)
            .size_limit("max(s, 1/s)", 1e6)
            .check(transitions::check_jumps)
            .check_at("p = 0.01, 0.1, 0.4; s = 0.001, 0.01, 0.1, 1, 10, 100, 1000, 10000", transitions::check_lipschitz_bound),
    ]
}
