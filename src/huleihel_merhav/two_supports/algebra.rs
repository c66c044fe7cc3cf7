//! The identities behind (98), for all parameters.

use super::{Energies, Overlap};
use crate::claim::Claim;
use crate::error::Result;
use crate::expression::{Formula, Library};
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::setting::{MODEL_ARGUMENTS, MODEL_BY_ROOT};

/// The arguments of a formula of two supports, and the same with the supports exchanged.
pub(super) const FORWARD: &str = "m_s, m_r, m_sr, rate, beta, signal_variance";
pub(super) const BACKWARD: &str = "m_r, m_s, m_sr, rate, beta, signal_variance";
/// Every model and pair of supports, with the values of (10) in place of the sizes, and the overlap as a share x of s.
pub(super) const PAIR_BY_GAINS: &str = "for g_s, g_r in (1, inf); for x in [0, 1]; \
    for rate, beta, signal_variance in (0, inf); let t = beta*signal_variance; \
    let m_s = (g_s - 1)*(1/t + rate/g_s); let m_r = (g_r - 1)*(1/t + rate/g_r); let m_sr = x*m_s; \
    let b_s = g_s/(g_s + t*rate); let b_r = g_r/(g_r + t*rate)";

pub(super) fn define_formulas(library: &mut Library) -> Result<()> {
    type Body = fn(&Overlap<Formula>, &Model<Formula>) -> Formula;
    let bodies: [(&str, Body); 5] = [
        ("overlap_alpha", Overlap::alpha),
        ("printed_overlap_alpha", Overlap::printed_alpha),
        ("printed_psi_limit", |overlap, model| overlap.traces(model).printed_psi()),
        ("printed_psi0", |overlap, model| overlap.printed_traces(model).printed_psi()),
        ("printed_trace_limit", |overlap, model| {
            let traces = overlap.traces(model);
            traces.alpha(&traces.printed_psi()) * &overlap.m_sr
        }),
    ];
    let [m_s, m_r, m_sr] = ["m_s in (0, ∞)", "m_r in (0, ∞)", "m_sr in [0, ∞)"];
    let [rate, beta, variance] = ["rate in (0, ∞)", "beta in (0, ∞)", "signal_variance in (0, ∞)"];
    for (name, body) in bodies {
        library.define(name, [m_s, m_r, m_sr, rate, beta, variance], |[m_s, m_r, m_sr, rate, beta, variance]| {
            Ok(body(&Overlap { m_s, m_r, m_sr }, &Model::new(rate, beta, variance)?))
        })?;
    }
    let [power, on_s, on_r, on_both] = ["Y in (0, ∞)", "s in [0, ∞)", "r in [0, ∞)", "common in [0, ∞)"];
    let parameters = [m_s, m_r, m_sr, rate, beta, variance, power, on_s, on_r, on_both];
    library.define(
        "bilinear_equivalent",
        parameters,
        |[m_s, m_r, m_sr, rate, beta, variance, output, s, r, common]| {
            let energies = Energies { output, s, r, common };
            Ok(Overlap { m_s, m_r, m_sr }.bilinear_form(&Model::new(rate, beta, variance)?, &energies))
        },
    )?;
    library.define("bilinear_limit", parameters, |[m_s, m_r, m_sr, rate, beta, variance, power, s, r, common]| {
        Ok(Overlap { m_s, m_r, m_sr }.get_form_limit(&Model::new(rate, beta, variance)?, power, [s, r, common]))
    })
}

pub(super) fn declare_equal_sizes() -> Claim {
    let arguments = format!("m, m, m_sr, {MODEL_ARGUMENTS}");
    Claim::new("huleihel-merhav/eq-B.117", r"The constant $\alpha$ for supports of equal size")
        .statement(
            r"For $m_s = m_r = m$, $\alpha$ of (B.117)–(B.119) is $\alpha(m, m_{sr})$ of (17), and the two slips in
            $\psi_0$ vanish. The value $b$ of (9) is the parameter in place of $R$.",
        )
        .covers("eq-B.117")
        .uses("huleihel-merhav/eq-9")
        .parameters(format!("{MODEL_BY_ROOT}; for m_sr in [0, m]"))
        .asserts(format!(
            "printed_overlap_alpha({arguments}) = auxiliary_alpha(m, m_sr, {MODEL_ARGUMENTS}) = \
             overlap_alpha({arguments})"
        ))
}

pub(super) fn declare_sum() -> Claim {
    Claim::new("huleihel-merhav/eq-98/sum", "(98) is the sum of (B.120) and (B.122)")
        .statement(
            r"For any $\alpha$, $q_n$ of (98) is the sum of the equivalents (B.120) and (B.122). Here
            $Y = \lVert y\rVert^2/n$, and $U_s$, $U_r$ and $U_{sr}$ sum $|h_i^T y|^2/n$ over $s$, over $r$ and over both.
            The values $g_s$ and $g_r$ of (10) are the parameters in place of the sizes.",
        )
        .uses("huleihel-merhav/eq-20/slopes")
        .parameters(format!("{PAIR_BY_GAINS}; for Y in (0, inf); for U_s, U_r, U_sr in [0, inf)"))
        .parameters("let q = (U_sr - t*m_sr*(b_r/g_r*U_r + b_s/g_s*U_s) + t*m_sr*(b_r/g_r*m_r + b_s/g_s*m_s)*Y)/(g_s*g_r)")
        .asserts(
            "q = m_sr*Y/(g_s*g_r) + (U_sr - m_sr*Y)/(g_s*g_r) - m_sr*t*b_r*(U_r - m_r*Y)/(g_s*g_r^2) \
             - m_sr*t*b_s*(U_s - m_s*Y)/(g_s^2*g_r)",
        )
        .step(
            r"(98) with the corrected $\alpha$ is the library's form",
            format!("overlap_alpha({FORWARD})*q = bilinear_equivalent({FORWARD}, Y, U_s, U_r, U_sr)"),
        )
}
