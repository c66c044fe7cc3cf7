//! Claims about the bilinear form on two supports.

use itertools::Itertools;

use super::algebra::{self, BACKWARD, FORWARD, PAIR_BY_GAINS};
use super::case::Case;
use super::{Energies, Overlap, Traces, derivation};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Severity, WitnessKind};
use crate::error::Result;
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::convergence::{
    Sides, check_convergence, check_decay_rate, check_limit, check_limit_and_rate,
};
use crate::huleihel_merhav::ensemble::{ENTRIES, Ensemble, EnsembleParameters};
use crate::numerics::random::Stream;

const DOMAIN: &str = "$n$ from 20 to 160 (4000 in a full run).";
const MODEL_CASE: &str = "rate = 0.3; beta = 10; signal_variance = 2";
const WITNESS_OVERLAP: &str = "(m_s, m_r, m_sr) = (0.2, 0.5, 0.15)";

/// A claim with the parameters of two supports and of the model.
fn create_claim(id: &'static str, title: &'static str) -> Claim {
    Claim::new(id, title)
        .parameters("for m_s, m_r in (0, 1]; for m_sr in [max(0, m_s + m_r - 1), min(m_s, m_r)]")
        .size_limit("1/m_sr", 10)
        .with_model(25)
        .parameters(ENTRIES)
}

pub(in crate::huleihel_merhav) fn chapter() -> Chapter {
    let witness = format!("{WITNESS_OVERLAP}; {MODEL_CASE}");
    let cases = format!(
        "(m_s, m_r, m_sr, entries) = (0.2, 0.5, 0.15, gaussian), (0.4, 0.2, 0.2, rademacher), \
         (0.25, 0.25, 0.15, uniform); {MODEL_CASE}"
    );
    let claims = [
        create_claim("huleihel-merhav/proposition-2", "The four equivalents of Proposition 2")
            .statement(
                r"Two supports hold the shares $m_s$ and $m_r$ of the columns, and the matrix $Q$ matches the share
                $m_{sr}$ that is common. With $\mathcal{H}^s = (\beta H_s^T H_s + I/\sigma^2)^{-1}$, the equivalents
                (93)–(95) hold, and $y^T H_s \mathcal{H}^s Q \mathcal{H}^r H_r^T y/n - q_n \to 0$. Here $q_n$ of
                (98) is $\alpha$ times an expression that is symmetric in $s$ and $r$, $1/\alpha = (\beta R/g_r +
                1/\sigma^2)(\psi_0 + 1/\sigma^2)$ and $\psi_0 = \beta R/g_r - \beta^2\sigma^2 R b_s m_{sr}/(g_s
                g_r)$. Also $b_s = b(m_s)$ and $g_s = 1 + \beta\sigma^2 m_s b_s$ are (9) and (10), and likewise for
                $r$.",
            )
            .covers("proposition-2 eq-96 eq-98 eq-B.120 eq-B.122..123")
            .uses("huleihel-merhav/eq-93 huleihel-merhav/eq-94 huleihel-merhav/eq-95 huleihel-merhav/eq-B.93 \
                 huleihel-merhav/eq-B.119 huleihel-merhav/two-supports/identities huleihel-merhav/two-supports/rows")
            .domain("$y$ drawn from the model. A second pair of supports, of which one is full, has the same model.")
            .refuted(Severity::Slight, WitnessKind::Argument)
            .true_when(
                r"(93) and (94) are true on a fixed support. If the entries of $\sqrt n H$ have moments of every
                order, so are (95), and (96) for supports of equal size.",
            )
            .consequence("None for Theorem 1, which uses only supports of equal size.")
            .counterexample(
                r"The form does not change when $s$ and $r$ are exchanged, so $\alpha$ must not. But at $m_s = @m_s$,
                $m_r = @m_r$, $m_{sr} = @m_sr$, $R = @rate$, $\beta = @beta$ and $\sigma^2 = @signal_variance$,
                $\alpha = @left$, and after the exchange $\alpha = @right$.",
            )
            .witness_reading(r"$\alpha$ is that of (B.117)–(B.119). The supports are fixed before $H$ is drawn, which favours the
                statement.")
            .with_source()
            .step(r"$\alpha$ is symmetric in $s$ and $r$, as all else in (96) is", format!("assume m_sr > 0; printed_overlap_alpha({FORWARD}) = printed_overlap_alpha({BACKWARD})"))
            .at_cases(&witness)
            .check_at(format!("{witness}; entries = gaussian; p = 0.6"), |check, point| {
                compare_printed_form(check, &Case::read(point)?, "", 600)
            })
            .check(check_nested_supports),
        create_claim("huleihel-merhav/proposition-2/repaired", "The bilinear form on two fixed supports")
            .statement(
                r"Let the entries of $\sqrt n H$ have moments of every order. On supports that are fixed before $H$ is
                drawn, $y^T H_s \mathcal{H}^s Q \mathcal{H}^r H_r^T y/n - q_n \to 0$ if $q_n$ of (98) has $\alpha =
                \sigma^4 b_s b_r/(1 - \beta^2\sigma^4 R m_{sr} b_s b_r/(g_s g_r))$. This is the printed $\alpha$,
                and (17), when $m_s = m_r$.",
            )
            .repairs("huleihel-merhav/proposition-2")
            .uses("huleihel-merhav/two-supports/columns huleihel-merhav/eq-B.117")
            .domain(r"$n$ from 20 to 160 (4000 in a full run). Twelve more cases have the model of the first, and pool
                their rate: three laws of the entries, $y$ independent of $H$ and drawn from the model, and four
                pairs of supports.")
            .rows(13)
            .with_source()
            .obstacle(Obstacle::Probability)
            .check_at(format!("(m_s, m_r, m_sr) = (0.4, 1, 0.4); {MODEL_CASE}; entries = gaussian; p = 0.6"), |check, point| {
                let case = Case::read(point)?;
                check_convergence(check, 500, |n, stream| draw_repaired_form(&case, n, stream))
            })
            .check(check_repaired_forms)
            .step(r"the closed form $= 1/((\eta_0 + 1/\sigma^2)(\psi_0 + 1/\sigma^2))$", format!(
                "{PAIR_BY_GAINS}; signal_variance^2*b_s*b_r/(1 - t^2*rate*m_sr*b_s*b_r/(g_s*g_r)) = overlap_alpha({FORWARD})"
            )),
        algebra::declare_equal_sizes(),
        algebra::declare_sum(),
        create_claim("huleihel-merhav/two-supports/columns", "The limits of both sides of (96)")
            .statement(r"With $G_s = (I + \beta\sigma^2 H_s H_s^T)^{-1}$ and $\Delta = m_{sr}(1 - b_s)(1 - b_r)/R$,
                $\mathrm{tr}(G_s G_r)/n$ tends to $T = R/(g_s g_r (1 - \Delta))$. Both sides of the repaired (96)
                are equivalent to the expression (iv) of the page.")
            .uses("huleihel-merhav/eq-95/columns")
            .domain(DOMAIN)
            .with_source()
            .obstacle(Obstacle::Probability)
            .check_at(format!("{cases}; p = 0.6"), derivation::check_limits)
            .step("the limit (iv) $= q_n$ at the energies $mY + R^2 X$", format!(
                "{PAIR_BY_GAINS}; for Y in (0, inf); for X_s, X_r, X_sr in [0, inf); \
                 bilinear_limit({FORWARD}, Y, X_s, X_r, X_sr) = \
                 bilinear_equivalent({FORWARD}, Y, m_s*Y + rate^2*X_s, m_r*Y + rate^2*X_r, m_sr*Y + rate^2*X_sr)"
            )),
        create_claim("huleihel-merhav/eq-B.93", r"The choice of $\psi_n$")
            .statement(
                r"Two supports hold the shares $m_s$ and $m_r$ of the columns, and the matrix $Q$ matches the share
                $m_{sr}$ that is common. With $\mathcal{H}^s = (\beta H_s^T H_s + I/\sigma^2)^{-1}$, let $\tau_s =
                \mathrm{tr}(\mathcal{H}^s)/n$, $\tau_r = \mathrm{tr}(\mathcal{H}^r)/n$ and $\tau_{sr} =
                \mathrm{tr}(Q \mathcal{H}^r Q^T)/n$. For $\psi_n = \beta R/(1 + \beta\tau_r) - \beta^2 R
                \tau_{sr}/((1 + \beta\tau_s)(1 + \beta\tau_r))$ and $\eta_n = \beta R/(1 + \beta\tau_r)$, the
                difference (B.107) tends to 0, and $\mathrm{tr}(\mathcal{H}^s Q \mathcal{H}^r Q^T)/n$ is equivalent
                to $h_n = m_{sr}/((\eta_n + 1/\sigma^2)(\psi_n + 1/\sigma^2))$.",
            )
            .covers("eq-B.93 eq-B.107 eq-B.115")
            .domain(DOMAIN)
            .refuted(Severity::Slight, WitnessKind::Argument)
            .true_when("It is true for supports of equal size.")
            .consequence(
                r"It makes $\alpha$ in Proposition 2 wrong for supports of unequal size, which Theorem 1 does not use.",
            )
            .counterexample(
                r"The trace does not change when $s$ and $r$ are exchanged. But at $m_s = @m_s$, $m_r = @m_r$, $m_{sr}
                = @m_sr$, $R = @rate$, $\beta = @beta$ and $\sigma^2 = @signal_variance$, $h_n$ tends to $@left$,
                and after the exchange to $@right$.",
            )
            .step(r"(B.115) the limit of $h_n$ is symmetric in $s$ and $r$, as $\mathrm{tr}(\mathcal{H}^s Q\mathcal{H}^r
            Q^T)$ is", format!("printed_trace_limit({FORWARD}) = printed_trace_limit({BACKWARD})"))
            .at_cases(&witness)
            .check_at(format!("{witness}; entries = gaussian"), check_printed_psi),
        create_claim("huleihel-merhav/eq-B.93/repaired", r"The right $\psi_n$")
            .statement(
                r"With $\psi_n = \beta R/(1 + \beta\tau_s) - \beta^2 R \tau_{sr}/((1 + \beta\tau_s)(1 +
                \beta\tau_r))$, the difference (B.107) tends to 0, and $\mathrm{tr}(\mathcal{H}^s Q \mathcal{H}^r
                Q^T)/n$ is equivalent to $h_n = m_{sr}/((\eta_n + 1/\sigma^2)(\psi_n + 1/\sigma^2))$.",
            )
            .repairs("huleihel-merhav/eq-B.93")
            .domain(DOMAIN)
            .obstacle(Obstacle::Probability)
            .check_at(&cases, check_repaired_psi),
        create_claim("huleihel-merhav/eq-B.119", r"The limit of $\psi_n$")
            .statement(
                r"Two supports hold the shares $m_s$ and $m_r$ of the columns, and the matrix $Q$ matches the share
                $m_{sr}$ that is common. With $\mathcal{H}^s = (\beta H_s^T H_s + I/\sigma^2)^{-1}$, let $\tau_s =
                \mathrm{tr}(\mathcal{H}^s)/n$, $\tau_r = \mathrm{tr}(\mathcal{H}^r)/n$ and $\tau_{sr} =
                \mathrm{tr}(Q \mathcal{H}^r Q^T)/n$. Then $\psi_n = \beta R/(1 + \beta\tau_r) - \beta^2 R
                \tau_{sr}/((1 + \beta\tau_s)(1 + \beta\tau_r))$ tends to $\psi_0 = \beta R/g_r - \beta^2\sigma^2 R
                b_s m_{sr}/(g_s g_r)$, where $b_s = b(m_s)$ and $g_s = 1 + \beta\sigma^2 m_s b_s$ are (9) and (10),
                and likewise for $r$. So $h_n$ of (B.114) tends to $\alpha m_{sr}$.",
            )
            .covers("eq-B.116 eq-B.119")
            .domain(DOMAIN)
            .refuted(Severity::Slight, WitnessKind::Argument)
            .true_when("It is true for supports of equal size.")
            .consequence(
                r"It makes $\alpha$ in Proposition 2 wrong for supports of unequal size, which Theorem 1 does not use.",
            )
            .counterexample(
                r"By Lemma 4, $\tau_{sr}$ tends to $\sigma^2 b_r m_{sr}$, with $b_r$ and not $b_s$. At $m_s = @m_s$,
                $m_r = @m_r$, $m_{sr} = @m_sr$, $R = @rate$, $\beta = @beta$ and $\sigma^2 = @signal_variance$,
                $\psi_n$ therefore tends to $@left$, but $\psi_0 = @right$.",
            )
            .step(r"the limit of (B.93), by Lemma 4, $= \psi_0$ of (B.119)", format!("printed_psi_limit({FORWARD}) = printed_psi0({FORWARD})"))
            .at_cases(&witness)
            .check_at(format!("{witness}; entries = gaussian"), check_printed_limit),
        create_claim("huleihel-merhav/eq-B.119/repaired", r"The right limit of $\psi_n$")
            .statement(
                r"With $\tau_s$ for $\tau_r$ in its first term, $\psi_n$ tends to $\psi_0 = \beta R/g_s -
                \beta^2\sigma^2 R b_r m_{sr}/(g_s g_r)$, and $h_n$ to $\alpha m_{sr} = m_{sr}/((\beta R/g_r +
                1/\sigma^2)(\psi_0 + 1/\sigma^2))$.",
            )
            .repairs("huleihel-merhav/eq-B.119")
            .domain(DOMAIN)
            .obstacle(Obstacle::Probability)
            .check_at(&cases, check_repaired_limit),
        create_claim("huleihel-merhav/two-supports/rows", r"The choice of $\eta_n$, and the error of one row on two supports")
            .statement(r"With $\eta_n$ of (B.112) the second term of (B.83) has a vanishing normalised trace, and $\eta_n$
                tends to $\eta_0$ of (B.118). The errors in (B.79), (B.96)–(B.98) and (B.105) have $p$-th moments
                $O(n^{-p/2})$.")
            .covers("eq-B.79 eq-B.96..98 eq-B.105..106 eq-B.112 eq-B.118")
            .uses("huleihel-merhav/lemma-10 huleihel-merhav/lemma-11 huleihel-merhav/lemma-15 huleihel-merhav/eq-B.113")
            .domain("$p = 4$, and $n$ from 20 to 160.")
            .obstacle(Obstacle::Probability)
            .check_at(&cases, check_eta)
            // At a low SNR and on large supports, small matrices already show the rate.
            .check_at("(m_s, m_r, m_sr) = (0.5, 0.6, 0.4); rate = 0.3; beta = 0.5; signal_variance = 2; entries = gaussian", check_row_errors),
    ];
    Chapter::new("two_supports", claims)
        .formulas(algebra::define_formulas)
        .definition("eq-B.78 eq-B.80..81", "The property that $h_n$ is to have, and the form that is tried for it.")
        .definition(
            "eq-B.85 eq-B.109 eq-B.114 eq-B.117",
            r"The matrices $D_s$ and $D_r$, $h_n$ in their terms, and $\alpha$.",
        )
        .reading(
            "eq-B.94..95",
            "Our copy has lost the first label and two fraction bars. We read (B.93) put into (B.92), which asserts \
             nothing further.",
        )
        .reading(
            "eq-B.96..98 eq-B.105..106",
            "$H$ is read as having the moments of order $2p$ that Lemma 10 needs. The model (6) prescribes only two.",
        )
        .reading("eq-B.107", "The index $j$ is not bound. We read the left side of (B.92).")
        .reading(
            "eq-B.120",
            r"Our copy misplaces $y_i^2$ and damages two lines. We read $\alpha m_{sr} \lVert y\rVert^2/(n g_s g_r)$.",
        )
        .not_checkable("footnote-10", "It says which steps the proof could do without.")
}

fn compare_printed_form(check: &mut Check, case: &Case, label: &str, trial_count: usize) -> Result<()> {
    check_limit(check, &[label], trial_count, |_, n, stream| {
        let pair = case.draw(n, stream)?;
        let (overlap, model) = (&pair.overlap, pair.get_model());
        let printed = overlap.terms_over_alpha(model, &pair.energies).map(|term| term * overlap.printed_alpha(model));
        Ok(form_sides(pair.terms(), printed).into())
    })
}

/// A case in which the terms i ≠ j are far from cancelling.
fn check_nested_supports(check: &mut Check) -> Result<()> {
    let ensemble = Ensemble::create_gaussian(Model::new(0.3, 10.0, 2.0)?, 0.6);
    let case = Case { ensemble, overlap: Overlap::new(0.4, 1.0, 0.4)? };
    compare_printed_form(check, &case, &case.to_string(), 2000)
}

fn form_sides(finite: [f64; 2], equivalent: [f64; 2]) -> [Sides; 3] {
    [
        Sides::form(
            r"(96) $y^T H_s\mathcal{H}^s Q\mathcal{H}^r H_r^T y/n \to q_n$",
            finite[0] + finite[1],
            equivalent[0] + equivalent[1],
        ),
        Sides::trace("(B.120) terms $i = j$", finite[0], equivalent[0]),
        Sides::form(r"(B.122) terms $i \ne j$", finite[1], equivalent[1]),
    ]
}

fn check_repaired_forms(check: &mut Check) -> Result<()> {
    let sizes = [(0.2, 0.5, 0.15), (0.4, 0.2, 0.2), (0.25, 0.25, 0.15), (0.6, 0.6, 0.6)];
    let ensembles = Ensemble::list_all(&Model::new(0.3, 10.0, 2.0)?, 0.6).into_iter().cycle();
    let pairs = sizes.into_iter().flat_map(|sizes| [sizes; 3]).zip(ensembles);
    let cases = pairs.map(|((m_s, m_r, m_sr), ensemble)| Case { ensemble, overlap: Overlap { m_s, m_r, m_sr } });
    check_limit_and_rate(check, &cases.collect_vec(), 500, draw_repaired_form)
}

fn draw_repaired_form(case: &Case, n: usize, stream: &mut Stream) -> Result<Vec<Sides>> {
    let pair = case.draw(n, stream)?;
    let (overlap, model) = (&pair.overlap, pair.get_model());
    let (alpha, printed_alpha) = (overlap.alpha(model), overlap.printed_alpha(model));
    let terms = overlap.terms_over_alpha(model, &pair.energies);
    let q_n = overlap.bilinear_form(model, &pair.energies);
    let Energies { output, .. } = pair.energies;
    let plain = Energies { s: overlap.m_s * output, r: overlap.m_r * output, ..pair.energies };
    let [whole, diagonal, off_diagonal] = form_sides(pair.terms(), [terms[0] * alpha, q_n - terms[0] * alpha]);
    let whole = whole
        .control(r"the printed $\alpha$", q_n / alpha * printed_alpha)
        .control("no terms in $b_s$ and $b_r$", overlap.bilinear_form(model, &plain));
    let diagonal = diagonal.control(r"the printed $\alpha$", terms[0] * printed_alpha);
    Ok(vec![whole, diagonal, off_diagonal.control("left out", 0.0)])
}

/// (B.107) without its factor C, and (B.115), for the given ψₙ. By (53), β HₛᵀHₛℋˢ = I − ℋˢ/σ².
fn psi_sides(overlap: &Overlap<f64>, mixed: f64, traces: &Traces<f64>, psi: f64) -> [(&'static str, f64, f64); 2] {
    let product = traces.common - mixed / traces.model.signal_variance();
    [
        (
            r"(B.115) $\mathrm{tr}(\mathcal{H}^s Q\mathcal{H}^r Q^T)/n \to h_n$",
            mixed,
            traces.alpha(&psi) * overlap.m_sr,
        ),
        (
            r"(B.107) $\beta \mathrm{tr}(H_s^T H_s\mathcal{H}^s Q\mathcal{H}^r Q^T)/n \to \psi_n
            \mathrm{tr}(\mathcal{H}^s Q\mathcal{H}^r Q^T)/n$",
            product,
            psi * mixed,
        ),
    ]
}

fn check_printed_psi(check: &mut Check, point: &Point) -> Result<()> {
    let case = &Case::read(point)?;
    check_limit(check, &[""], 60, |_, n, stream| {
        let pair = case.draw(n, stream)?;
        let (mixed, traces) = pair.traces();
        let printed = psi_sides(&pair.overlap, mixed, &traces, traces.printed_psi());
        Ok(printed.map(|(step, finite, equivalent)| Sides::trace(step, finite, equivalent)).into())
    })
}

fn check_repaired_psi(check: &mut Check, point: &Point) -> Result<()> {
    let case = &Case::read(point)?;
    check_convergence(check, 200, |n, stream| {
        let pair = case.draw(n, stream)?;
        let (mixed, traces) = pair.traces();
        let [right, printed] =
            [traces.psi(), traces.printed_psi()].map(|psi| psi_sides(&pair.overlap, mixed, &traces, psi));
        let pairs = right.into_iter().zip(printed);
        Ok(pairs
            .map(|((step, finite, right), (.., printed))| Sides::trace(step, finite, right).control("printed", printed))
            .collect())
    })
}

fn check_printed_limit(check: &mut Check, point: &Point) -> Result<()> {
    let case = &Case::read(point)?;
    check_limit(check, &[""], 400, |_, n, stream| {
        let pair = case.draw(n, stream)?;
        let (overlap, (_, traces)) = (&pair.overlap, pair.traces());
        let [h_n, limit] = [traces.alpha(&traces.printed_psi()), overlap.printed_alpha(pair.get_model())];
        Ok(vec![Sides::trace(r"(B.116) $h_n \to \alpha m_{sr}$", h_n * overlap.m_sr, limit * overlap.m_sr)])
    })
}

fn check_repaired_limit(check: &mut Check, point: &Point) -> Result<()> {
    let case = &Case::read(point)?;
    check_convergence(check, 200, |n, stream| {
        let pair = case.draw(n, stream)?;
        let (overlap, model) = (&pair.overlap, pair.get_model());
        let all = [pair.traces().1, overlap.traces(model), overlap.printed_traces(model)];
        let psi = all.each_ref().map(|traces| traces.psi());
        let h = all.each_ref().map(|traces| traces.alpha(&traces.psi()) * overlap.m_sr);
        let sides = |(step, [finite, limit, slip]): (_, [f64; 3])| {
            Sides::trace(step, finite, limit).control("$b_s$ for $b_r$", slip)
        };
        Ok([(r"$\psi_n \to \psi_0$", psi), (r"$h_n \to \alpha m_{sr}$", h)].map(sides).into())
    })
}

fn check_eta(check: &mut Check, point: &Point) -> Result<()> {
    let case = &Case::read(point)?;
    check_convergence(check, 100, |n, stream| {
        let pair = case.draw(n, stream)?;
        let (traces, limits) = (pair.traces().1, pair.overlap.traces(pair.get_model()));
        let common = |eta: f64| pair.overlap.m_sr / (eta + traces.model.signal_variance().recip());
        Ok(vec![
            Sides::trace(
                r"(B.112) $\mathrm{tr}(Q\mathcal{H}^r Q^T)/n \to m_{sr}/(\eta_n + 1/\sigma^2)$",
                traces.common,
                common(traces.eta()),
            )
            .control(r"$\mathcal{H}^s$ for $\mathcal{H}^r$", common(traces.load(&traces.s))),
            Sides::trace(r"(B.118) $\eta_n \to \eta_0$", traces.eta(), limits.eta())
                .control("$m_s$ for $m_r$", limits.load(&limits.s)),
        ])
    })
}

fn check_row_errors(check: &mut Check, point: &Point) -> Result<()> {
    let case = &Case::read(point)?;
    let steps = ["(B.79)", "(B.96)", "(B.97)", "(B.98)", "(B.105), (B.106)"]
        .map(|label| format!(r"{label} fourth moment $\to 0$"));
    let draw = |n, stream: &mut _| Ok(case.draw(n, stream)?.row_errors());
    check_decay_rate(check, steps.each_ref().map(String::as_str), 2, 200, draw)
}
