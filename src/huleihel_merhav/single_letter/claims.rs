//! Claims about Theorem 1 as printed.

mod accuracy;
mod algebra;
mod certified;
mod equations;
mod high_snr;
mod noiseless;
mod refutations;

use crate::claim::{Chapter, Claim, Obstacle, Severity, WitnessKind};
use crate::huleihel_merhav::curie_weiss::QUADRATIC_SOURCE;
use crate::huleihel_merhav::setting::{MODEL, Setting};

/// Declares an i.i.d. source and a model, within the range in which (20) is solved with enclosures.
fn declare_iid_model(claim: Claim) -> Claim {
    claim
        .parameters(format!("for p in (0, 1); {MODEL}"))
        .size_limit("1/(p*(1 - p))", 1e6)
        .size_limit("max(rate, 1/rate)", 1e4)
        .size_limit("beta*signal_variance", 1e8)
        .size_limit("1/(beta*signal_variance)", 1000)
}

/// Declares the parameters of a limit in β, which is followed from 30 to 50 dB.
fn declare_noiseless_limit(claim: Claim) -> Claim {
    claim
        .parameters("for p in (0, 1); for rate in (0, inf); for signal_variance in (0, inf)")
        .domain("From 30 to 50 dB.")
        .obstacle(Obstacle::ImplicitSolution)
        .size_limit("1/(p*(1 - p))", 1000)
        .size_limit("max(rate, 1/rate)", 100)
        .size_limit("max(signal_variance, 1/signal_variance)", 100)
}

pub(in crate::huleihel_merhav) fn chapter() -> Chapter {
    let claims = [declare_theorem(), declare_table(), declare_steps(), declare_high_snr()].into_iter().flatten();
    Chapter::new("single_letter", claims).formulas(algebra::define_formulas)
        .definition("eq-19 eq-22..24", r"$K$, and the moments $\rho_1^\circ$, $\rho_2^\circ$ and $\rho_3^\circ$ that enter (25).")
        .reading("eq-9 eq-11", "At $x = 0$ the quotients are read as their limits.")
        .reading("eq-12", "$q$ is read as $g$.")
        .reading("eq-25 eq-C.72", "$r$ is read as $g$.")
        .reading("eq-C.71", r"$\alpha(m^\circ)$ is read as $\alpha(m^\circ, m^\circ)$, and $\lVert y\rVert^2/n$ as its limit $P_y$, as in (C.72).")
        .reading("table-1 figure-2", r"$\sigma^2$ is not stated. It is read as 1, and other values are tried too.")
        .reading(
            "eq-25 text-first-term",
            r"Our copy of (25) has $P_y$ where (C.71) and (C.72) have $m^\circ P_y$, on a line that is damaged elsewhere. We
            read it as a misprint or as damage. Theorem 1 is refuted in both forms.",
        )
}

fn declare_theorem() -> Vec<Claim> {
    vec![
        declare_iid_model(Claim::new("huleihel-merhav/theorem-1", "The single-letter formula for the MMSE"))
            .statement(
                r"Let $y = Hx + w$, where $H$ has $Rn$ rows, $n$ columns and entries of variance $1/n$, and the noise
                has variance $1/\beta$. A share $m_a$ of the entries of $x$ is $\mathcal{N}(0, \sigma^2)$ and the
                rest is 0; for i.i.d. entries $m_a = p$. The MMSE per entry tends to (25), $D = \sigma^2 m b +
                2b\beta^3\sigma^2 g^{-3} (P_y - \rho_1) [m \alpha(m, m) - \rho_2 \alpha(m, \rho_2)] + \beta^2 g^{-2}
                [\rho_1 \alpha(m, m) - \rho_3 \alpha(m, \rho_2)]$. Here $P_y = R(m_a\sigma^2 + 1/\beta)$, and $b$,
                $g$, $L$, $t$ and $\alpha$ are the auxiliary functions (9)–(17) of $m = m^\circ$. With $Q$ of (18)
                and $K = 1/(1 + e^{\gamma - LQ^2})$, the moments are $\rho_1 = \mathbb{E} KQ^2$, $\rho_2 =
                \mathbb{E} K^2$ and $\rho_3 = \mathbb{E} K^2Q^2$. The pair $(m, \gamma)$ solves (20), $m =
                \mathbb{E} K$ and $\gamma = -L'\rho_1 - t'$, with the largest value of (21).",
            )
            .covers("theorem-1 eq-25")
            .uses(
                "huleihel-merhav/remark-6 huleihel-merhav/eq-C.71 huleihel-merhav/eq-25 huleihel-merhav/eq-C.96 \
                 huleihel-merhav/eq-18 huleihel-merhav/eq-20",
            )
            .domain("Gaussian $H$ and i.i.d. supports. The cases include the rows of Table I.")
            .refuted(Severity::Major, WitnessKind::Point)
            .true_when(
                r"With the factor $m^\circ$ of (C.71) it is accurate at low SNR: within 1% at every point explored with
                $R\beta\sigma^2 \le 0.4$ and $R \ge 0.001$. The finite-size formula (90) is true.",
            )
            .consequence(
                r"This is the paper's main result, so Table I, Fig. 2 and the derivation of Corollary 1 fall with it.
                The cause is Remark 6: the proof uses, for all $2^n$ supports at once, an equivalent that holds for
                each fixed one.",
            )
            .counterexample(
                r"At $p = @p$, $R = @rate$, $\sigma^2 = @signal_variance$ and $\beta = @beta$, the estimate $\hat x =
                0$ has the error $p\sigma^2 = @left$ per entry, so the MMSE is at most that. But (25) and (C.71) are
                both at least $@right$.",
            )
            .witness_reading(
                r"The witness refutes both (25) as our copy has it and (25) with the factor $m^\circ$ of (C.71). Its bound
                $p\sigma^2$ holds at every $n$, for every law of $H$.",
            )
            .check_at(certified::format_cases(&[certified::VERY_SPARSE]), refutations::check_theorem),
        declare_iid_model(Claim::new("huleihel-merhav/eq-C.71", "The formula for the MMSE that Appendix C derives"))
            .statement(
                r"The MMSE per entry tends to (C.71) and (C.72), $\sigma^2 m b + 2b\beta^3\sigma^2 g^{-3} (m P_y -
                \rho_1) [m \alpha(m, m) - \rho_2 \alpha(m, \rho_2)] + \beta^2 g^{-2} [\rho_1 \alpha(m, m) - \rho_3
                \alpha(m, \rho_2)]$. This is (25) with $m P_y$ for $P_y$: $m = m^\circ$ solves (20), $\rho_1$,
                $\rho_2$ and $\rho_3$ are the moments (22)–(24), $b$, $g$ and $\alpha$ are the functions (9), (10)
                and (17), and $P_y$ is the limit of $\lVert y\rVert^2/n$.",
            )
            .covers("eq-C.71..72")
            .uses(
                "huleihel-merhav/eq-90 huleihel-merhav/eq-103 huleihel-merhav/remark-6 huleihel-merhav/eq-C.67 \
                 huleihel-merhav/eq-C.96 huleihel-merhav/eq-20",
            )
            .domain("Gaussian $H$ and i.i.d. supports. The cases include the rows of Table I.")
            .refuted(Severity::Major, WitnessKind::Point)
            .true_when(
                r"It is accurate at low SNR: within 1% at every point explored with $R\beta\sigma^2 \le 0.4$ and
                $R \ge 0.001$.",
            )
            .consequence(
                r"The proof of Theorem 1 ends at this formula, so restoring the factor $m^\circ$ in (25) does not save
                the theorem.",
            )
            .counterexample(
                r"At $p = @p$, $R = @rate$, $\sigma^2 = @signal_variance$ and $\beta = @beta$, there are fewer
                measurements than non-zero entries. Even an estimator that is told the support then has the error
                $\sigma^2 p b(p) = @left$ per entry, but (C.71) gives $@right$.",
            )
            .check_at(certified::format_cases(&[certified::UNDERSAMPLED, certified::HIGH_SNR]), refutations::check_appendix)
            .check(refutations::tabulate_amp_errors),
        Claim::new("huleihel-merhav/eq-C.71/repaired", "(C.71) is accurate at low SNR")
            .statement(
                r"For i.i.d. supports, the formula (C.71) for the MMSE has a relative error of $O((\beta\sigma^2)^4)$
                as $\beta\sigma^2 \to 0$. The error is below 1% if $R \ge 0.001$ and the load $R\beta\sigma^2$ is at
                most 0.4. Both facts are measured, and not proved.",
            )
            .repairs("huleihel-merhav/eq-C.71")
            .uses("huleihel-merhav/theorem-1/repaired")
            .parameters("for p in (0, 1); for rate in [0.001, inf); for load in (0, 0.4]")
            .domain("The error is taken against the replica formula.")
            .obstacle(Obstacle::ImplicitSolution)
            .size_limit("1/(p*(1 - p))", 1e6)
            .size_limit("rate/load", 1e6)
            .check_at("p = 0.001, 0.1, 0.3, 0.6, 0.9; rate = 0.001, 0.1, 0.3, 3; load = 0.4", accuracy::check_error_bound)
            .full_cases("p = 0.02..0.98 step 0.02; rate = 0.001, 0.1, 0.3, 3; load = 0.4")
            .check_at("(p, rate) = (0.1, 0.3), (0.6, 3)", accuracy::check_error_order),
        declare_iid_model(Claim::new("huleihel-merhav/posterior-magnetization", r"$m^\circ$ is the posterior magnetization"))
            .statement(
                r"The magnetization of a support is the share of the $n$ entries that it holds. The solution $m^\circ$
                of the saddle-point equations (20) is the magnetization that dominates the posterior, and at high
                SNR it equals $m_a$, which dominates the prior.",
            )
            .covers("text-posterior-magnetization")
            .uses("huleihel-merhav/eq-C.67")
            .domain(r"The cases of Theorem 1, and the limit $\beta \to \infty$ at $p = 0.4$, $R = 2$, $\sigma^2 = 4$.")
            .refuted(Severity::Major, WitnessKind::Point)
            .true_when(
                r"The posterior magnetization is $m_a$ at every SNR, and $m^\circ$ tends to it as $\beta\sigma^2 \to 0$. At
                every SNR, $m^\circ$ is the magnetization that dominates the surrogate sum (C.8).",
            )
            .consequence(
                r"The paper derives Corollary 1 by putting $m_a$ for $m^\circ$ at high SNR. That step fails, and
                $m^\circ$ has no meaning for the true posterior.",
            )
            .counterexample(
                r"A support drawn from the posterior has the prior law, so its magnetization tends to $m_a = p$. At $p
                = @p$, $R = @rate$, $\sigma^2 = @signal_variance$ and $\beta = @beta$ that is $@left$, but (20) has
                the one solution $m^\circ = @right$.",
            )
            .check_at(certified::format_cases(&[Setting::of_figure(20.0)]), refutations::check_magnetization)
            .check(refutations::check_noiseless_magnetization),
        declare_iid_model(Claim::new(
            "huleihel-merhav/posterior-magnetization/repaired",
            "The posterior magnetization is $m_a$",
        ))
        .statement(
            r"At every SNR, a support drawn from the posterior has the prior law. So its share of the $n$ entries has
            the prior mean, and tends to $m_a$ in probability if $m_a$ is unique.",
        )
        .repairs("huleihel-merhav/posterior-magnetization")
        .domain("Exact posteriors at $n = 10$.")
        .obstacle(Obstacle::Probability)
        .size_limit("1/(p*(1 - p))", 50)
        .size_limit("rate", 10)
        .size_limit("beta*signal_variance", 1e4)
        .check_at(
            "(p, rate, beta, signal_variance) = (0.1, 0.3, 10 dB, 1), (0.1, 0.3, 40 dB, 1), (0.6, 2, 5 dB, 4)",
            refutations::check_posterior_magnetization,
        ),
    ]
}

fn declare_table() -> Vec<Claim> {
    vec![
        Claim::new("huleihel-merhav/table-1", "Theorem 1 against the replica formula")
            .statement(
                r"At $p = 0.1$ and $R = 0.3$, let $D$ be the MMSE of Theorem 1 and $E$ that of the replica method. The
                relative error $|D - E|/D$ lies between 0.00449 and 0.00809 for $\beta$ from 0 to 40 dB. At 20 dB it
                is 0.00651.",
            )
            .covers("table-1")
            .uses("huleihel-merhav/theorem-1")
            .parameters("for integer row in [1, 8]; for signal_variance in (0, inf)")
            .domain(
                r"Every row, for the smaller relative error of (25) and (C.71); then $\sigma^2$ from $10^{-7}$ to $10^3$, in
                steps of 5 dB.",
            )
            .refuted(Severity::Major, WitnessKind::Point)
            .rows(8)
            .true_when(
                "At 0 dB, (C.71) is within 0.11% of the replica value, which is less than the printed error. At 40 dB \
                 it is within 2.3%.",
            )
            .consequence(
                r"The table is the paper's numerical evidence that Theorem 1 agrees with the replica method. The
                printed formulas do not reproduce it.",
            )
            .counterexample(
                r"At 20 dB and $\sigma^2 = @signal_variance$, the relative error is at least $@left$, whether $D$ is
                (25) or (C.71). The table has $@right$.",
            )
            .witness_reading(
                r"$\sigma^2$ is not stated, and the witness takes $\sigma^2 = 1$. None of 21 values from $10^{-7}$ to
                $10^3$ reproduces the table.",
            )
            .size_limit("max(signal_variance, 1/signal_variance)", 1000)
            .check_at("row = 4, 1..8; signal_variance = 1", accuracy::check_table_row)
            .check(accuracy::check_whole_table),
        Claim::new("huleihel-merhav/figure-2", "The curves of Theorem 1 and of the replica formula coincide")
            .statement(
                r"At the sparsity $p = 0.1$ and the rate $R = 0.3$, Theorem 1 and the replica method give the same
                MMSE, as functions of the inverse noise variance $\beta$.",
            )
            .covers("figure-2 text-agrees-with-replica")
            .uses("huleihel-merhav/theorem-1")
            .parameters("for beta in [1, 10000]; for signal_variance in (0, inf)")
            .domain("0 to 40 dB, to within 10%: far coarser than a plot resolves.")
            .refuted(Severity::Major, WitnessKind::Point)
            .true_when("With (C.71) the curves agree to 0.11% at 0 dB, and they cross near 40 dB.")
            .consequence(
                "The paper's conclusion that its formula is equivalent to the replica prediction does not stand.",
            )
            .counterexample(
                r"At $\beta = @beta$ and $\sigma^2 = @signal_variance$, the replica method gives $@left$. The nearer
                of (25) and (C.71) is $@right$.",
            )
            .witness_reading(
                r"Our copy lacks the figure, so we check the sentence that describes it. $\sigma^2$ is not stated, and
                the witness takes $\sigma^2 = 1$.",
            )
            .size_limit("max(signal_variance, 1/signal_variance)", 1000)
            .check_at("beta = 20 dB, 0 dB, 10..40 step 5 dB; signal_variance = 1", accuracy::check_figure_point)
            .check(accuracy::tabulate_curves),
    ]
}

fn declare_steps() -> Vec<Claim> {
    vec![
        algebra::declare_auxiliary_functions(),
        algebra::declare_slopes(),
        Claim::new("huleihel-merhav/eq-20", "The solutions of (20) are the critical points of (21)")
            .statement(
                r"(20) says that (21) is stationary in $m$ and in $\gamma$. Its solution with the largest (21) attains the
                maximum over $m$ of the minimum over $\gamma$.",
            )
            .covers("eq-20..21 text-critical-point")
            .parameters(format!("{QUADRATIC_SOURCE}; {MODEL}"))
            .domain("$f(m) = am + bm^2/2$, with one or three solutions. The cases with $b = 0$ are i.i.d., with $p$ near 0.1 and 0.9.")
            .obstacle(Obstacle::ImplicitSolution)
            .size_limit("max(abs(a), abs(a + b))", 4)
            .size_limit("max(rate, 1/rate)", 4)
            .size_limit("rate*beta*signal_variance", 50)
            .size_limit("1/(rate*beta*signal_variance)", 4)
            .rows(8)
            .check_at(
                "(a, b, rate, beta, signal_variance) = (-2.1972, 0, 0.3, 100, 1), (2.1972, 0, 0.5, 25, 4),
                    (-3.1, 6, 0.3, 4, 0.25), (1, -5, 2, 5, 1)",
                equations::check_critical_points,
            ),
        Claim::new("huleihel-merhav/eq-20/solutions", "All solutions of (20)")
            .statement(
                "(20) has exactly one solution at each row of Table I, at 60 dB, at $p = 0.2$, $R = 0.1$, 40 dB, and at \
                 $p = 0.001$, $R = 0.01$, 25 dB. At $p = 0.6$, $R = 0.1$, 15 dB it has exactly three, and (21) selects one \
                 of them.",
            )
            .domain(r"Every $m$ in $(0, 1)$ and every $\gamma$, at those settings, with $\sigma^2 = 1$.")
            .uses("huleihel-merhav/eq-20/slopes")
            .obstacle(Obstacle::Example)
            .rows(4)
            .check(certified::check_all_solutions),
        algebra::declare_formula(),
    ]
}

fn declare_high_snr() -> Vec<Claim> {
    const CASES: &str = "(p, rate, signal_variance) = (0.1, 0.3, 1), (0.4, 2, 4)";
    vec![
        declare_noiseless_limit(Claim::new("huleihel-merhav/sharp-tanh", "$K$ becomes a step at high SNR"))
            .statement(
                r"As $\beta \to \infty$, $K^2 - K$ vanishes: $\rho_2^\circ/m^\circ \to 1$ and
                $\rho_3^\circ/\rho_1^\circ \to 1$.",
            )
            .covers("text-sharp-tanh")
            .check_at(CASES, high_snr::check_moment_ratios),
        declare_noiseless_limit(Claim::new("huleihel-merhav/first-term", "Only the first term is left at high SNR"))
            .statement(
                r"As $\beta \to \infty$, (25) with the factor $m^\circ$ of (C.71) is asymptotically its first term,
                $\sigma^2 m^\circ b(m^\circ)$.",
            )
            .covers("text-first-term")
            .uses("huleihel-merhav/sharp-tanh huleihel-merhav/eq-20")
            .check_at(CASES, high_snr::check_first_term),
    ]
}
