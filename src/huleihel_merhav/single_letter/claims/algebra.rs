//! The identities behind (9)–(25), for all parameters.

use crate::claim::Claim;
use crate::error::Result;
use crate::expression::{Formula, Library};
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::setting::{MODEL, MODEL_ARGUMENTS, MODEL_BY_ROOT};
use crate::huleihel_merhav::single_letter::evaluate_formula;

/// (11)–(13), as printed.
const PRINTED_FUNCTIONS: &str = "let I = rate/m*ln(g) - ln(b) - snr*rate*b/g; \
    let V = beta^3*(signal_variance*b*m/g)^2/2; let L = beta*snr*b/(2*g^2)";

pub(super) fn define_formulas(library: &mut Library) -> Result<()> {
    type Unary = fn(&Model<Formula>, &Formula) -> Formula;
    type Binary = fn(&Model<Formula>, &Formula, &Formula) -> Formula;
    let [x, y, rate, beta, variance] = ["x in (0, 1]", "y in [0, 1]", "R in (0, ∞)", "β in (0, ∞)", "v in (0, ∞)"];
    let unary: [(&str, Unary); 4] = [
        ("auxiliary_g", Model::g),
        ("auxiliary_v", Model::v),
        ("auxiliary_l", Model::l),
        ("auxiliary_nu2", Model::nu2),
    ];
    for (name, body) in unary {
        library.define(name, [x, rate, beta, variance], |[x, rate, beta, variance]| {
            Ok(body(&Model::new(rate, beta, variance)?, &x))
        })?;
    }
    let binary: [(&str, Binary); 3] =
        [("auxiliary_t", Model::t_without_prior), ("auxiliary_nu1", Model::nu1), ("auxiliary_alpha", Model::alpha)];
    for (name, body) in binary {
        library.define(name, [x, y, rate, beta, variance], |[x, y, rate, beta, variance]| {
            Ok(body(&Model::new(rate, beta, variance)?, &x, &y))
        })?;
    }
    library.define("g_slope", ["g in [1, ∞)", rate, beta, variance], |[g, rate, beta, variance]| {
        Ok(Model::new(rate, beta, variance)?.in_terms_of(&g).g_slope)
    })?;
    library.define("slope_coupling", ["g in [1, ∞)", rate, beta, variance], |[g, rate, beta, variance]| {
        Ok(Model::new(rate, beta, variance)?.in_terms_of(&g).coupling)
    })?;
    let moments = [x, "rho1 in [0, ∞)", "rho2 in [0, 1]", "rho3 in [0, ∞)", "P in (0, ∞)", rate, beta, variance];
    library.define("printed_mmse", moments, |[m, rho1, rho2, rho3, power, rate, beta, variance]| {
        Ok(evaluate_formula(&Model::new(rate, beta, variance)?, &m, &[rho1, rho2, rho3], power))
    })
}

pub(super) fn declare_auxiliary_functions() -> Claim {
    let printed_root = "for m in (0, 1]; for rate in (0, inf); for snr in (0, inf); \
                        let b = (sqrt((1 + snr*(rate - m))^2 + 4*snr*m) - 1 - snr*(rate - m))/(2*snr*m)";
    Claim::new("huleihel-merhav/eq-9", "The auxiliary functions")
        .statement(
            r"For $m > 0$, (9) lies in $(0, 1)$ and determines $R$, so its value $b$ can be the parameter. Then (9)–(16)
            equal the forms, free of cancellation, in which this library evaluates them, with $f = 0$ in (14). For
            $y \le m$, $\nu_1 > 1/\sigma^2$, so (17) is finite.",
        )
        .covers("eq-9..17")
        .parameters(format!("{MODEL_BY_ROOT}; for y in [0, m]; for m_a in [0, 1]; {PRINTED_FUNCTIONS}"))
        .parameters("let nu2 = beta*rate/g + 1/signal_variance; let nu1 = nu2 - beta*snr*rate*b*y/g^2")
        .asserts(format!("{printed_root}; 0 < b < 1"))
        .asserts(format!("{printed_root}; snr*rate*b = (1 - b)*(1 + snr*m*b)"))
        .asserts("b = stieltjes(m, rate, snr)")
        .asserts(format!("g = auxiliary_g(m, {MODEL_ARGUMENTS})"))
        .asserts("I = shannon(m, rate, snr)")
        .asserts(format!("V = auxiliary_v(m, {MODEL_ARGUMENTS})"))
        .asserts(format!("L = auxiliary_l(m, {MODEL_ARGUMENTS})"))
        .asserts(format!("V*(m_a*rate*signal_variance + rate/beta) - m/2*I = auxiliary_t(m, m_a, {MODEL_ARGUMENTS})"))
        .asserts(format!("for z in [0, 1]; nu2 - beta*snr*rate*b*z/g^2 = auxiliary_nu1(m, z, {MODEL_ARGUMENTS})"))
        .asserts(format!("nu2 = auxiliary_nu2(m, {MODEL_ARGUMENTS})"))
        .asserts("nu1 > 1/signal_variance")
        .asserts(format!("1/(nu1*nu2) = auxiliary_alpha(m, y, {MODEL_ARGUMENTS})"))
}

pub(super) fn declare_slopes() -> Claim {
    Claim::new("huleihel-merhav/eq-20/slopes", "The derivatives in (20a)")
        .statement(
            r"$m$ increases with $g$ of (10), from 0 to $\infty$. With $c = Lg'/g$, the derivatives in $m$ are
            $L' = -(1 + b)c$, $V' = 2mc$ and $(m\bar I)' = -\ln b$. Also $b$ increases with $m$, and $c > 0$ decreases.",
        )
        .uses("huleihel-merhav/eq-9")
        .parameters(format!("for g in (1, inf); {MODEL}; let snr = beta*signal_variance"))
        .parameters(format!("let m = (g - 1)*(1/snr + rate/g); let b = g/(g + snr*rate); {PRINTED_FUNCTIONS}"))
        .parameters(format!("let c = slope_coupling(g, {MODEL_ARGUMENTS})"))
        .asserts("b = stieltjes(m, rate, snr)")
        .asserts("g = 1 + snr*m*b")
        .asserts("limit(g, 1, m) = 0")
        .asserts("limit(g, inf, m) = inf")
        .asserts(format!("0 < 1/diff(g, m) = g_slope(g, {MODEL_ARGUMENTS})"))
        .asserts("0 < c = L/(g*diff(g, m))")
        .asserts("diff(g, L)/diff(g, m) = -(1 + b)*c")
        .asserts("diff(g, V)/diff(g, m) = 2*m*c")
        .asserts("diff(g, m*I)/diff(g, m) = -ln(b)")
        .asserts("diff(g, c) < 0 < diff(g, b)")
}

pub(super) fn declare_formula() -> Claim {
    let arguments = format!("m, rho1, rho2, rho3, P, {MODEL_ARGUMENTS}");
    Claim::new("huleihel-merhav/eq-25", "(25) is the formula that Appendix C derives")
        .statement(
            r"With $m P_y$ for $P_y$, (25) equals $w - q$, the difference of (C.69) and (C.64). That is (C.71). Here
            $P$ is $P_y$, and the value $b$ of (9) is the parameter in place of $R$.",
        )
        .uses("huleihel-merhav/eq-9 huleihel-merhav/eq-C.64")
        .parameters(MODEL_BY_ROOT)
        .parameters("for rho1 in [0, inf); for rho2 in [0, m]; for rho3 in [0, inf); for P in (0, inf)")
        .asserts(format!(
            "surrogate_w({arguments}) - surrogate_q({arguments}) = \
             printed_mmse(m, rho1, rho2, rho3, m*P, {MODEL_ARGUMENTS})"
        ))
}
