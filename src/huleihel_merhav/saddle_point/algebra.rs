//! The equivalents (97) and (98) in the variables of the saddle point, for all parameters.

use super::{q, w};
use crate::claim::Claim;
use crate::error::Result;
use crate::expression::{Formula, Library};
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::setting::{MODEL_ARGUMENTS, MODEL_BY_ROOT};

pub(super) fn define_formulas(library: &mut Library) -> Result<()> {
    type Body = fn(&Model<Formula>, &Formula, [Formula; 4]) -> Formula;
    let parameters = [
        "m in (0, 1]",
        "rho1 in [0, ∞)",
        "rho2 in [0, 1]",
        "rho3 in [0, ∞)",
        "Y in (0, ∞)",
        "rate in (0, ∞)",
        "beta in (0, ∞)",
        "signal_variance in (0, ∞)",
    ];
    [("surrogate_q", q as Body), ("surrogate_w", w)].into_iter().try_for_each(|(name, body)| {
        library.define(name, parameters, |[m, rho1, rho2, rho3, power, rate, beta, variance]| {
            Ok(body(&Model::new(rate, beta, variance)?, &power, [m, rho1, rho2, rho3]))
        })
    })
}

pub(super) fn declare_exponent() -> Claim {
    Claim::new("huleihel-merhav/eq-C.4", "The surrogate's exponent is linear in the support")
        .statement(
            r"$\beta^2 f_n/2 = V(m) Y + L(m) \rho$, where $Y = \lVert y\rVert^2/n$ and
            $\rho = \lVert H_s^T y\rVert^2/n$. The value $b$ of (9) is the parameter in place of $R$.",
        )
        .covers("eq-C.4")
        .uses("huleihel-merhav/eq-9")
        .parameters(format!("{MODEL_BY_ROOT}; for Y in (0, inf); for rho in [0, inf)"))
        .asserts(format!(
            "beta^2/2*form_equivalent(m, {MODEL_ARGUMENTS}, Y, rho) = \
             auxiliary_v(m, {MODEL_ARGUMENTS})*Y + auxiliary_l(m, {MODEL_ARGUMENTS})*rho"
        ))
}

pub(super) fn declare_factors() -> Claim {
    let format_q_n = |overlap: &str, energy: &str| {
        format!("beta^2*bilinear_equivalent(m, m, {overlap}, {MODEL_ARGUMENTS}, Y, rho1, rho1, {energy})")
    };
    let format_printed = |overlap: &str, energy: &str| {
        let alpha = format!("auxiliary_alpha(m, {overlap}, {MODEL_ARGUMENTS})");
        format!("{alpha}*(beta^2/g^2*{energy} - 2*b*beta^3*signal_variance/g^3*{overlap}*(rho1 - m*Y))")
    };
    let (arguments, trace) = (format!("m, rho1, rho2, rho3, Y, {MODEL_ARGUMENTS}"), "signal_variance*m*b");
    Claim::new("huleihel-merhav/eq-C.64", "The factors $q$ and $w$ at the saddle point")
        .statement(
            r"For two supports of one size $m$ and one energy $\rho_1$, with the overlap $\rho_2$ and the common energy
            $\rho_3$, $\beta^2 q_n$ of (98) is $q$ of (C.64). For equal supports, adding the trace (93) gives $w$ of
            (C.69). Here $Y = \lVert y\rVert^2/n$, and the value $b$ of (9) is the parameter in place of $R$.",
        )
        .covers("eq-C.64 eq-C.69")
        .uses("huleihel-merhav/eq-B.117 huleihel-merhav/eq-98/sum")
        .parameters(MODEL_BY_ROOT)
        .parameters("for rho1 in [0, inf); for rho2 in [0, m]; for rho3 in [0, inf); for Y in (0, inf)")
        .asserts(format!(
            "{} = {} = surrogate_q({arguments})",
            format_q_n("rho2", "rho3"),
            format_printed("rho2", "rho3")
        ))
        .asserts(format!(
            "{trace} + {} = {trace} + {} = surrogate_w({arguments})",
            format_q_n("m", "rho1"),
            format_printed("m", "rho1")
        ))
}
