//! The witnesses of the refuted claims, for the outside checkers. They are transcribed from the paper, and share no
//! formula with the checks.

use crate::certificate::Witness;

pub(super) fn list_witnesses() -> Vec<(&'static str, Witness)> {
    let lists = [list_theorem_witnesses, list_uniformity_witnesses, list_limit_witnesses, list_appendix_witnesses];
    lists.into_iter().flat_map(|list| list()).collect()
}

fn define_model(p: &str, rate: &str, beta: &str) -> String {
    format!(
        "let p = {p}\n let R = {rate}\n let beta = {beta}\n let sigma2 = 1
        assume 0 < p < 1\n assume min(R, beta, sigma2) > 0"
    )
}

/// b and g at the magnetization named m with the same `suffix`.
fn define_auxiliary_functions(suffix: &str) -> String {
    let [m, linear, b, g] = ["m", "B", "b", "g"].map(|name| format!("{name}{suffix}"));
    format!(
        "let {linear} = 1 + beta*sigma2*(R - {m})
        let {b} = (-{linear} + sqrt({linear}^2 + 4*beta*sigma2*{m}))/(2*beta*sigma2*{m}) # (9)
        let {g} = 1 + beta*sigma2*{m}*{b} # (10)"
    )
}

/// The witnesses that need every solution of (20).
fn list_theorem_witnesses() -> Vec<(&'static str, Witness)> {
    const SYSTEM: &str = include_str!("certificates/solutions.py.in");
    const REPLICA: &str = include_str!("certificates/replica.py.in");
    const REPLICA_REDUCTION: &str = "The replica value is a solution of the cited fixed-point equation, which the script \
        encloses too. σ² is not stated, and is taken as 1.";
    let declare = |printed, model: String, relation: &str, program: &[&str]| {
        let program = [&[SYSTEM], program].concat().join("\n");
        let reason = "it needs every solution of (20), a search over thousands of integrals";
        Witness::new(printed, format!("{model}\n {relation}")).program(program, reason)
    };
    let figure_model = || define_model("0.1", "0.3", "100");
    vec![
        (
            "theorem-1",
            declare(
                "the MMSE per entry converges to (25), at a solution of (20).",
                define_model("0.001", "0.01", "10^(5/2)"),
                "0.001 >= 0.00121596273627",
                &["lhs = p * sigma2\nrhs = theorem.min(appendix)"],
            )
            .reduction("The MMSE is at most pσ², the error of the estimate 0."),
        ),
        (
            "eq-C.71",
            declare(
                "the MMSE per entry converges to (C.71), at a solution of (20).",
                define_model("0.2", "0.1", "10000"),
                "0.100099800598 <= 0.000100447494791",
                &["lhs = sigma2 * p * b(arb_series([arb(p)]))[0]\nrhs = appendix"],
            )
            .reduction("The MMSE is at least the error with a known support, which is σ² p b(p) by the paper's (93)."),
        ),
        (
            "posterior-magnetization",
            declare("m° is the magnetization of the posterior.", figure_model(), "0.1 = 0.105205424128", &["lhs = p\nrhs = m"])
                .reduction("A support drawn from the posterior has the prior law, so its magnetization tends to p."),
        ),
        (
            "table-1",
            declare(
                "at 20 dB, Theorem 1 differs from the replica formula by 0.651% of its own value.",
                format!("let row = 4\n {}", figure_model()),
                "0.669378807053 = 0.00651",
                &[
                    REPLICA,
                    "lhs = abs(1 - replica / theorem).min(abs(1 - replica / appendix))\nrhs = fmpq(651, 100000)",
                    "require(lhs > 2 * rhs, \"rounding does not explain the difference\")",
                ],
            )
            .reduction(REPLICA_REDUCTION),
        ),
        (
            "figure-2",
            declare(
                "Theorem 1 and the replica formula give the same MMSE.",
                figure_model(),
                "0.0219645382944 = 0.0109552549463",
                &[
                    REPLICA,
                    "lhs = replica\nrhs = appendix",
                    "require(theorem - replica > replica - appendix > replica / 10, \"both formulas are off by over 10%\")",
                ],
            )
            .reduction(REPLICA_REDUCTION),
        ),
    ]
}

/// The witnesses on the unused columns that are best aligned with y.
fn list_uniformity_witnesses() -> Vec<(&'static str, Witness)> {
    let definitions = format!(
        "{}\n let a = 1.6
        let P_y = p*sigma2*R + R/beta # the limit of ‖y‖²/n
        let m = 2*(1 - p)*Q(a) # the limit of |s|/n
        let energy = (2*(1 - p)*a*phi(a) + m)*P_y # the limit of ‖Hₛᵀy‖²/n
        {}
        let I_bar = R/m*ln(g) - ln(b) - beta*sigma2*R*b/g # (11)
        let f_n = (beta*sigma2^2*b^2*m^2*P_y + sigma2*b*energy)/g^2 # (97)",
        define_model("0.1", "0.3", "10000"),
        define_auxiliary_functions("")
    );
    let declare = |printed, left: &str| {
        Witness::new(printed, format!("{definitions}\n {left} <= beta*P_y/2")).reduction(
            "H is Gaussian, and s holds the columns with x_i = 0 and |hᵢᵀy| > a‖y‖/√n. The law of large numbers gives the \
             three limits. The right side is the limit of β‖y‖²/(2n), which bounds the true quantity on every support.",
        )
    };
    vec![
        ("remark-6", declare("fₙ is the equivalent (95) on all supports at once.", "beta^2*f_n/2")),
        ("eq-C.2", declare("(1/n) ln ξ is near β²fₙ/2 − mĪ/2 on all supports at once.", "beta^2*f_n/2 - m*I_bar/2")),
        (
            "eq-C.67",
            declare(
                "the exponent of the sum of P(s)ξ is the maximum (C.67), which is at least that of any one term.",
                "beta^2*f_n/2 - m*I_bar/2 + m*ln(p) + (1 - m)*ln(1 - p)",
            ),
        ),
    ]
}

/// The false limits.
fn list_limit_witnesses() -> Vec<(&'static str, Witness)> {
    let known_support = |relation: &str| {
        format!(
            "let p = 1/8\n let R = 3/8\n let sigma2 = 1/4\n assume 0 < p < R
            for h in [0, 1/100]
            let B = h + sigma2*(R - p)
            let beta_b = 2/(B + sqrt(B^2 + 4*sigma2*p*h)) # β b(p) by (9), with the root in the denominator
            sigma2*p*beta_b {relation} sigma2*p/(R - p)"
        )
    };
    vec![
        (
            "corollary-1",
            Witness::new("β D(R, β) tends to (28).", known_support("<=")).reduction(
                "Here h = 1/β. The MMSE D is at least the error with a known support, which is σ² p b(p) by the paper's (93).",
            ),
        ),
        (
            "eq-27",
            Witness::new("β σ² p b(p) tends to σ² p/(R − p).", known_support("="))
                .reduction("Here h = 1/β, and the left side is continuous at h = 0."),
        ),
        (
            "remark-4",
            Witness::new(
                "(50) holds for weights Θ of bounded Frobenius norm.",
                "let mu = 3\n let gamma = 1/2\n assume mu > 1
                let S = (sqrt(1 + 4/gamma) - 1)/2 # the solution of (48) at z = −γ
                for h in [0, 1]
                (1 + 1/gamma)*h/(mu - 1)^2 = S",
            )
            .reduction(
                "Let G = I, l = m, h = 1/m, Θ = 11ᵀ/m and √l X_ij = μ ± 1. proofs/huleihel_merhav/weighted_traces.md derives \
                 that the left side bounds the mean of tr Θ(B + γI)⁻¹ from above.",
            ),
        ),
        (
            "footnote-6",
            Witness::new(
                "(49) holds for weights Θ with tight spectral distributions.",
                "let m = 1
                let S = (sqrt(5) - 1)/2 # the solution of (48) at z = −1
                let resolvent = 1/(1 + 1) # (B + I)⁻¹, as B = X² = 1
                3*(2*m)^(2*m)*abs(resolvent - S) < 1",
            )
            .reduction(
                "This is only the first term of a sequence, with Θ = 3m(2m)^(2m) e₁e₁ᵀ and entries ±1/√m. That the error is at \
                 least 1 for every m rests on proofs/huleihel_merhav/weighted_traces.md alone.",
            ),
        ),
        (
            "fixed-order",
            Witness::new(
                "(49) holds for a fixed number m of rows.",
                "let mu = 1\n let gamma = 1\n assume gamma > 0
                for h in [0, 1/100]
                1/(1 + mu^2 + gamma) + 4*mu^2*h/gamma^3 = 1/(1 + gamma)",
            )
            .reduction(
                "Let m = 1, G = I, h = 1/l and √l X_j = μ ± 1. Then B has the mean 1 + μ² and the variance 4μ²h, so by Taylor's \
                 theorem the left side bounds E 1/(B + γ) from above.",
            ),
        ),
        (
            "lemma-6",
            Witness::new(
                "E f(Xₙ) → E f(X) only if f(Xₙ) is asymptotically uniformly integrable.",
                "let d = 1
                assume sum(j, 0, 1, (2*j - 1)/2) = 0 # the mean of Xₙ is 0
                for h in [0, 1]
                sum(j, 0, 1, abs(2*j - 1)/2*h^(d - 1)) = 0",
            )
            .reduction(
                "Let f(x) = x and h = 1/n. Xₙ is (2j − 1)n with probability h^d/2 for j = 0 and 1, and otherwise 0, so it tends \
                 to 0 in law. The left side is E[|Xₙ|; |Xₙ| > M] for any M < n.",
            ),
        ),
        (
            "eq-C.32",
            Witness::new(
                "P(v ∉ F_δ) ≤ τ for large n, by (C.31).",
                "let delta = 1\n let tau = 1/2
                let chance_1 = 3/9/(1 + 3/9) # P(v_i = 1) by (C.16), for u_i = 1, exp(α) = 3 and exp(γ) = 9
                let chance_2 = 3^2/9/(1 + 3^2/9) # for u_i = 2
                for h in [0, 1/32]
                1 - (2*delta + 1)^2*h/(pi*sqrt(chance_1*(1 - chance_1)*chance_2*(1 - chance_2))) <= tau",
            )
            .reduction(
                "Let h = 1/n with n a multiple of 8, and let half of the u_i be 1 and half be 2. F_δ allows (2δ + 1)² pairs of \
                 two binomial counts. By Stirling's formula each count has a probability of at most 1/√(2π variance), so the \
                 left side bounds P(v ∉ F_δ) from below.",
            ),
        ),
        (
            "eq-95",
            Witness::without_certificate(
                "its witness is a simulation that illustrates a derivation about heavy tails, so no relation can be enclosed",
            ),
        ),
    ]
}

fn list_appendix_witnesses() -> Vec<(&'static str, Witness)> {
    let supports = format!(
        "let m_s = 0.2\n let m_r = 0.5\n let m_sr = 0.15\n let R = 0.3\n let beta = 10\n let sigma2 = 2
        assume max(0, m_s + m_r - 1) < m_sr < min(m_s, m_r)\n {}\n {}",
        define_auxiliary_functions("_s"),
        define_auxiliary_functions("_r")
    );
    // α of (B.117) for the supports in this order, where ψ has b at the support `numerator`.
    let define_alpha = |first: char, second: char, numerator: char, source: &str| {
        let pair = format!("{first}{second}");
        format!(
            "let eta_{pair} = beta*R/g_{second} # (B.118)
            let psi_{pair} = beta*R/g_{second} - beta^2*sigma2*R*b_{numerator}*m_sr/(g_s*g_r) # {source}
            let alpha_{pair} = 1/((eta_{pair} + 1/sigma2)*(psi_{pair} + 1/sigma2)) # (B.117)"
        )
    };
    let limit = "the limit of (B.93), by Lemma 4";
    vec![
        (
            "proposition-2",
            Witness::new(
                "the bilinear form (96) has the equivalent (98), with α of (B.117).",
                format!(
                    "{supports}\n {}\n {}\n alpha_sr = alpha_rs",
                    define_alpha('s', 'r', 's', "(B.119)"),
                    define_alpha('r', 's', 'r', "(B.119), with s and r exchanged")
                ),
            )
            .reduction("The form is symmetric in s and r. So is (98) but for its factor α, which must therefore be symmetric."),
        ),
        (
            "eq-B.93",
            Witness::new(
                "with ψₙ of (B.93), hₙ is the equivalent (B.115) of tr(ℋˢQℋʳQᵀ)/n.",
                format!(
                    "{supports}\n {}\n {}\n alpha_sr*m_sr = alpha_rs*m_sr",
                    define_alpha('s', 'r', 'r', limit),
                    define_alpha('r', 's', 's', limit)
                ),
            )
            .reduction("The trace is symmetric in s and r. The sides are the limits of hₙ for both orders, by Lemma 4."),
        ),
        (
            "eq-B.119",
            Witness::new(
                "ψₙ of (B.93) tends to (B.119).",
                format!(
                    "{supports}\n {}\n psi_sr = beta*R/g_r - beta^2*sigma2*R*b_s*m_sr/(g_s*g_r)",
                    define_alpha('s', 'r', 'r', limit)
                ),
            )
            .reduction("By the paper's Lemma 4, tr(QℋʳQᵀ)/n tends to σ² b(m_r) m_sr."),
        ),
        (
            "eq-B.88",
            Witness::new(
                "the two sides of (B.88) are equal matrices, so they have equal traces.",
                "let k = 2\n let beta = 0.001\n let sigma2 = 3
                let s_1 = 1\n let s_2 = 1\n let s_3 = 0\n let s_4 = 1
                let r_1 = 0\n let r_2 = 1\n let r_3 = 1\n let r_4 = 1
                -0.0682794868681 = -0.131442071057",
            )
            .program(include_str!("certificates/resolvents.py.in"), "it inverts matrices, which the statement language lacks"),
        ),
        (
            "eq-C.24",
            Witness::new(
                "the number of vectors in F_δ is at most R_δ of (C.24).",
                "let sizes_1 = 10 # the number of indices with u_i = u_1
                let sizes_2 = 10\n let u_1 = 0\n let u_2 = 1
                let odds_1 = 1 # exp(α)
                let odds_2 = 1/9 # exp(−γ)
                let delta = 2\n let n_rho = 3\n let n_m = 4
                let chance = odds_2/(1 + odds_2) # (1 + tanh(−γ/2))/2
                assume n_rho = delta + (sizes_1*u_1 + sizes_2*u_2)*chance # (C.22)
                assume n_m = delta + (sizes_1 + sizes_2)*chance # (C.23)
                let n = sizes_1 + sizes_2\n let gamma = -ln(odds_2)
                let count = sum(j, n_rho - delta, n_rho + delta, # (C.15), with j ones where u_i = 1 and i ones elsewhere
                    sum(i, n_m - delta - j, n_m + delta - j, binomial(sizes_2, j)*binomial(sizes_1, i)))
                count <= exp(-n*gamma/2 + gamma*(n_m - delta) + n*ln(2*cosh(gamma/2)))",
            ),
        ),
        (
            "eq-C.79",
            Witness::new(
                "given Tₙ, Y, X and W, all K_i = φ(|hᵢᵀY|²) have the same mean.",
                "let x1 = 2\n let x2 = 1\n let x3 = 0\n let x4 = 0\n let w1 = 1\n let w2 = 0\n let w3 = -2
                0.3125 = 0.0625",
            )
            .program(include_str!("certificates/signs.py.in"), "it enumerates matrices, which the statement language lacks"),
        ),
    ]
}
