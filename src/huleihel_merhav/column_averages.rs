//! The averages (1/n) Σ φ(|hᵢᵀY|²) in the saddle-point equations: (C.73)–(C.97) and footnote 15.

mod limits;
mod signs;

use super::setting::{IID_SOURCE, MODEL};
use crate::claim::{Chapter, Claim, Obstacle, Severity, WitnessKind};

const SIGN_CASE: &str = "(x1, x2, x3, x4) = (2, 1, 0, 0); (w1, w2, w3) = (1, 0, -2)";

/// A claim about every matrix of signs, for given X and W.
fn create_sign_claim(id: &'static str, title: &'static str) -> Claim {
    let claim = Claim::new(id, title)
        .parameters("for integer x1, x2, x3, x4, w1, w2, w3 in (-inf, inf)")
        .domain(r"All $2^{12}$ matrices of size $3 \times 4$ with entries $\pm 1/2$, given the entries of $X$ and $W$.")
        .rows(3);
    let sizes = ["abs(x1)", "abs(x2)", "abs(x3)", "abs(x4)", "abs(w1)", "abs(w2)", "abs(w3)"];
    sizes.into_iter().fold(claim, |claim, size| claim.size_limit(size, 1000))
}

pub(super) fn chapter() -> Chapter {
    let claims = [
        create_sign_claim("huleihel-merhav/eq-C.77", "Linearity and the tower property, for the averages")
            .statement(
                r"$\mathbb{E}[T_{n-1} \mid \mathcal{G}_n] = T_n - \mathbb{E}[K_n \mid \mathcal{G}_n]$, also when
                $K_n$ is first conditioned on $Y$; and $\sum \mathbb{E}[K_i \mid T_n, Y, X, W] = T_n$.",
            )
            .covers("eq-C.76 eq-C.77 eq-C.80..83")
            .obstacle(Obstacle::Probability)
            .check_at(SIGN_CASE, signs::check_conditioning),
        create_sign_claim("huleihel-merhav/eq-C.79", "The averages as a backward martingale")
            .statement(
                r"Let $Y = HX + W$, let $K_i = \phi(|h_i^T Y|^2)$ for the columns $h_i$ of $H$, and $T_n = K_1 + \dots
                + K_n$. Then $\mathbb{E}[K_n \mid T_n, Y, X, W] = \mathbb{E}[K_j \mid T_n, Y, X, W]$ for every $j$.
                So $\mathbb{E}[T_{n-1}/(n - 1) \mid T_n, X, W] = T_n/n$: the averages are a backward martingale.",
            )
            .covers("eq-C.79 eq-C.84")
            .uses("huleihel-merhav/eq-C.77")
            .refuted(Severity::Slight, WitnessKind::Point)
            .true_when("The symmetry is true between entries with $X_i = X_j$.")
            .consequence(
                r"The limit (C.96), for which it is used, has another proof for Gaussian $H$, in probability. The
                paper claims it almost surely.",
            )
            .counterexample(
                r"Let $H$ be $3 \times 4$ with independent entries $\pm 1/2$, and take $\phi(u) = u$, $X = (@x1, @x2,
                @x3, @x4)$ and $W = (@w1, @w2, @w3)$. Given $T_4 = 3/4$ and $Y = -(1, 1, 1)/2$, $K_4$ has the mean
                $@left$, and $K_1$ has the mean $@right$.",
            )
            .witness_reading(
                r"$\sigma(\dots) \cap \sigma(\dots)$ is read as the $\sigma$-field that both generate, so $X$ is
                given, as (C.79) writes out.",
            )
            .check_at(SIGN_CASE, signs::check_martingale),
        create_sign_claim("huleihel-merhav/eq-C.79/repaired", "Symmetry between entries of equal value")
            .statement(
                r"If $X_i = X_j$, then $\mathbb{E}[K_i \mid T_n, Y, X, W] = \mathbb{E}[K_j \mid T_n, Y, X, W]$, where
                $K_i = \phi(|h_i^T Y|^2)$ and $T_n = \sum K_i$.",
            )
            .repairs("huleihel-merhav/eq-C.79")
            .parameters("assume x3 = x4")
            .obstacle(Obstacle::Probability)
            .check_at(SIGN_CASE, signs::check_equal_entries),
        Claim::new("huleihel-merhav/footnote-15", "Uniform integrability of the summands")
            .statement(
                r"If the entries of $\sqrt n H$ have a fixed law with the fourth moment $\mu_4$, then
                $\mathbb{E}|h_i^T Y|^2 \to \mathbb{E} Q^2$. So $|h_i^T Y|^2$ and each $\phi$ of (20)–(24) are
                asymptotically uniformly integrable.",
            )
            .covers("footnote-15")
            .uses("huleihel-merhav/lemma-6/repaired")
            .domain(
                r"The closed form of the second moment is compared with an enumeration at $n = 4$ and $k = 2$, for
                two laws.",
            )
            .parameters(format!("{IID_SOURCE}; {MODEL}; for mu4 in [1, inf)"))
            .obstacle(Obstacle::Probability)
            .step(
                r"$\mathbb{E}|h_i^T Y|^2 \to P_y + m_a R^2\sigma^2$",
                "let s = p*signal_variance; \
                 limit(n, inf, projection_power(n, rate*n, s, 1/beta, mu4)) = rate*(s + 1/beta) + rate^2*s",
            )
            .check(signs::check_projection_power),
        Claim::new("huleihel-merhav/eq-C.96", "The limit of the saddle-point equations")
            .statement(
                r"$h_i^T Y - RX_i$ tends to $\mathcal{N}(0, P_y)$ in law, and $\sum \phi(|h_i^T Y|^2)/n \to
                \mathbb{E} \phi(Q^2)$. So the solution of (C.63) tends to that of (20).",
            )
            .covers("eq-C.88..97")
            .uses(
                "huleihel-merhav/eq-C.79 huleihel-merhav/lemma-5 huleihel-merhav/lemma-6/repaired \
                 huleihel-merhav/footnote-15 huleihel-merhav/eq-18/mixture",
            )
            .domain(r"The four $\phi$ of (C.97), for Gaussian $H$ and $n$ up to 512 (2048 in a full run).")
            .parameters(format!("{IID_SOURCE}; {MODEL}"))
            .obstacle(Obstacle::Probability)
            .size_limit("p", 0.9)
            .size_limit("1/p", 10)
            .size_limit("rate", 1)
            .size_limit("max(beta*signal_variance, 1/(beta*signal_variance))", 100)
            .check_at("p = 0.3; rate = 0.5; beta = 10; signal_variance = 2", limits::check_averages),
    ];
    Chapter::new("column_averages", claims)
        .formulas(signs::define_formulas)
        .definition(
            "eq-C.73..75 eq-C.78 eq-C.86",
            "The average, its sum $T_n$, the reversed time index, and the conditioning.",
        )
        .reading(
            "eq-C.76 eq-C.78",
            r"$\sigma(\dots) \cap \sigma(\dots)$ is the $\sigma$-field that both generate. $T_{n-1}$ leaves out $K_n$
            and keeps the same $Y$.",
        )
        .reading("eq-C.79", "The index on the right is any $j$.")
        .reading("eq-C.91", "The sum runs over $j$.")
        .reading(
            "eq-C.88 eq-C.94..96",
            r"$\phi$ is one of the functions in (C.63), and $H$ has the eighth moments that Lemma 11 needs.",
        )
        .not_checkable(
            "eq-C.85 eq-C.87",
            "They describe the limit of the martingale, and there is no such martingale. What they lead to is (C.88).",
        )
        .reading("footnote-15", "$H$ is read as having a fourth moment, which is less than Lemma 11 needs.")
}
