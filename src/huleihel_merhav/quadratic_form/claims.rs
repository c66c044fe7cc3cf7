//! Claims about the quadratic form on one fixed support.

use itertools::{Itertools, izip};

use super::{QuadraticForm, derivation, moments};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Severity, WitnessKind};
use crate::error::Result;
use crate::expression::Library;
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::convergence::{Sides, check_decay_rate, check_limit_and_rate};
use crate::huleihel_merhav::ensemble::{Draw, ENTRIES, Ensemble, EnsembleParameters, Output, round_fraction, share};
use crate::huleihel_merhav::restriction::Rows;
use crate::huleihel_merhav::setting::{MODEL_ARGUMENTS, MODEL_BY_ROOT, read_model};
use crate::numerics::random::Stream;
use crate::numerics::statistics::Mean;

fn define_formulas(library: &mut Library) -> Result<()> {
    let parameters =
        ["m in (0, ∞)", "rate in (0, ∞)", "beta in (0, ∞)", "signal_variance in (0, ∞)", "Y in (0, ∞)", "E in [0, ∞)"];
    library.define("form_equivalent", parameters, |[m, rate, beta, variance, power, energy]| {
        Ok(QuadraticForm { model: Model::new(rate, beta, variance)?, m, power, energy }.on_fixed_support())
    })
}

pub(in crate::huleihel_merhav) fn chapter() -> Chapter {
    let claims = [
        Claim::new("huleihel-merhav/eq-95", "The quadratic form on a fixed support")
            .statement(
                r"Let the entries of $H$ be i.i.d., with mean 0 and variance $1/n$. Let $H_s$ hold the $mn$ columns in
                a support, and $\mathcal{H}^s = (\beta H_s^T H_s + I/\sigma^2)^{-1}$. Then $y^T H_s \mathcal{H}^s
                H_s^T y/n - f_n \to 0$, where $f_n = (\beta\sigma^4 b^2 m^2 \lVert y\rVert^2 + \sigma^2 b \lVert
                H_s^T y\rVert^2)/(g^2 n)$, with $b$ and $g$ of (9) and (10) at $m$.",
            )
            .covers("eq-95 eq-97 eq-B.72")
            .uses("huleihel-merhav/eq-95/terms huleihel-merhav/eq-B.73")
            .domain(r"Entries with a tail index below $8/3$, of which the largest exceeds $n^{3/4}$. The table plants one
                such entry in a Gaussian matrix.")
            .refuted(Severity::Slight, WitnessKind::Argument)
            .true_when(r"It is true in probability if the entries of $\sqrt n H$ have a moment of order $8/3$, and almost
                surely if they have all moments, as Gaussian entries do.")
            .consequence("None for entries with the eighth moment that the paper's Lemma 11 needs anyway.")
            .counterexample(
                r"If the tail index of $\sqrt n H_{ij}$ is below $8/3$, the largest such entry outgrows $n^{3/4}$. On
                the true support $f_n \to \infty$ then, while the form stays bounded. At $n = 144$, $m = @m$, $p =
                @p$, $R = @rate$, $\sigma^2 = @signal_variance$ and $\beta = @beta$, one entry of size $2n^{3/4}$ in
                a Gaussian matrix already leaves a gap of $@left$.",
            )
            .witness_reading(r"$H$ has only the two moments that the model (6) prescribes. The support is fixed before $H$ is
                drawn, which favours the statement.")
            .with_support()
            .with_model(25)
            .with_source()
            .check_at("m = 0.25; rate = 0.5; beta = 2; signal_variance = 1; p = 0.3", moments::check_printed_form),
        Claim::new("huleihel-merhav/eq-95/repaired", "(95) for entries with moments of every order")
            .statement(
                r"Let the entries of $\sqrt n H$ have moments of every order. On a support of $mn$ columns that is
                fixed before $H$ is drawn, $y^T H_s \mathcal{H}^s H_s^T y/n - f_n \to 0$ almost surely, where $f_n =
                (\beta\sigma^4 b^2 m^2 \lVert y\rVert^2 + \sigma^2 b \lVert H_s^T y\rVert^2)/(g^2 n)$.",
            )
            .repairs("huleihel-merhav/eq-95")
            .uses("huleihel-merhav/eq-95/columns")
            .domain(r"Three laws of the entries; $y$ independent of $H$ and drawn from the model; $n$ from 20 to 160
                (4000 in a full run).")
            .rows(12)
            .with_support()
            .with_model(25)
            .with_source()
            .obstacle(Obstacle::Probability)
            .check_at("(m, rate, beta, signal_variance) = (0.2, 0.8, 0.8, 2.5), (0.5, 0.3, 20, 0.25); p = 0.6", check_whole_form),
        Claim::new("huleihel-merhav/eq-95/columns", "The limits of both sides of (95)")
            .statement(r"Let $G_s = (I + \beta\sigma^2 H_s H_s^T)^{-1}$, $Y = \lVert y\rVert^2/n$ and $X_s = \lVert
                x_s\rVert^2/n$. Then $h_i^T G_s h_i$ tends to $bR/g$ for $i \in s$, and to $R/g$ otherwise. $\lVert
                H_s^T y\rVert^2/n$ is equivalent to $mY + R^2 X_s$, and both sides of (95) to $\sigma^2 b(mgY + R^2
                X_s)/g^2$.")
            .uses("huleihel-merhav/eq-93 huleihel-merhav/lemma-7 huleihel-merhav/lemma-10 huleihel-merhav/lemma-14")
            .domain("Three laws of the entries, for $n$ from 20 to 160.")
            .with_support()
            .with_model(25)
            .with_source()
            .obstacle(Obstacle::Probability)
            .size_limit("m", 0.95)
            .step(r"$f_n$ at $\lVert H_s^T y\rVert^2/n = mY + R^2 X$", format!(
                "{MODEL_BY_ROOT}; for Y in (0, inf); for X in [0, inf); form_equivalent(m, rate, beta, signal_variance, Y, m*Y + rate^2*X) = \
                 signal_variance*b*(m*g*Y + rate^2*X)/g^2"
            ))
            .check_at("m = 0.4; rate = 0.5; beta = 2; signal_variance = 2.5; p = 0.6", derivation::check_limits),
        Claim::new("huleihel-merhav/eq-95/moments", "The moment that (95) needs")
            .statement(r"(95) and the repaired (96) hold in probability if the entries $\xi$ of $\sqrt n H$ have a moment of
                order $8/3$. If their tail index $\alpha$ is below $8/3$, and the support shares a positive
                fraction of the $n$ columns with the true one, then $f_n$ tends to infinity in probability, and
                (95) fails.")
            .uses("huleihel-merhav/eq-95/columns huleihel-merhav/lemma-9")
            .domain(r"$n^2$ entries of variance 1 with $\Pr(|\xi| > u) = (c/u)^\alpha$. One entry set to $2n^{3/4}$, for
                $n$ up to 256. The Lipschitz bound on random rational matrices.")
            .parameters("for alpha in (2, inf); let c = sqrt((alpha - 2)/alpha)")
            .obstacle(Obstacle::Probability)
            .size_limit("max(alpha, 1/(alpha - 2))", 100)
            .step(r"$P(\max |\xi| > n^{3/4}) \to 1$", "assume alpha < 8/3; limit(n, inf, 1 - (1 - (c/n^(3/4))^alpha)^(n^2)) = 1")
            .step(r"$P(\max |\xi| > n^{3/4}) \to 0$", "assume alpha > 8/3; limit(n, inf, 1 - (1 - (c/n^(3/4))^alpha)^(n^2)) = 0")
            .check(moments::check_planted_entry)
            .check(moments::check_lipschitz_bound),
        Claim::new("huleihel-merhav/eq-95/terms", "The diagonal and off-diagonal terms of the quadratic form")
            .statement(r"The terms $i = j$ of $\sum y_i y_j z_i^T \mathcal{H}^s z_j/n$ are equivalent to each of
                (B.11)–(B.14), and the terms $i \ne j$ to each of (B.68)–(B.71).")
            .covers("eq-B.11..15 eq-B.67..71")
            .uses(
                "huleihel-merhav/eq-93 huleihel-merhav/leave-one-out huleihel-merhav/row-moments \
                 huleihel-merhav/stability huleihel-merhav/lemma-2 huleihel-merhav/remark-4/repaired",
            )
            .domain("Three laws of the entries; $y$ independent of $H$ and drawn from the model; $n$ from 20 to 160.")
            .with_support()
            .with_model(25)
            .with_source()
            .obstacle(Obstacle::Probability)
            .check_at("m = 0.4; rate = 0.8; beta = 2; signal_variance = 2.5; p = 0.6", check_terms),
        Claim::new("huleihel-merhav/eq-B.73", "The two kinds of terms add up to $f_n$")
            .statement(r"The sum (B.72) of (B.14) and (B.71) equals (B.73), which is $f_n$ of (97). Here $Y = \lVert
                y\rVert^2/n$ and $U = \lVert H_s^T y\rVert^2/n$. The value $b$ of (9) is the parameter in place of $R$.")
            .covers("eq-B.73")
            .uses("huleihel-merhav/eq-9")
            .parameters(format!("{MODEL_BY_ROOT}; for Y in (0, inf); for U in [0, inf)"))
            .asserts(format!(
                "m*signal_variance*b/g*Y + signal_variance*b/g^2*(U - m*Y) = \
                 beta*(signal_variance*m*b/g)^2*Y + signal_variance*b/g^2*U = form_equivalent(m, {MODEL_ARGUMENTS}, Y, U)"
            )),
        Claim::new("huleihel-merhav/row-moments", "Moments of the error of one row")
            .statement(r"With $q_i = z_i^T \mathcal{H}^s_i z_i$, $\tau_i = \mathrm{tr}(\mathcal{H}^s_i)/n$ and $\tau =
                \mathrm{tr}(\mathcal{H}^s)/n$, the $p$-th moments of $q_i - \tau_i$ and of the errors in
                (B.16)–(B.18) are $O(n^{-p/2})$. The constant of the first is at most $C_p \sigma^{2p}$.")
            .covers("eq-B.16..18 eq-B.24..26 eq-B.28")
            .uses("huleihel-merhav/leave-one-out huleihel-merhav/leave-one-out/errors huleihel-merhav/lemma-10 \
                 huleihel-merhav/eq-B.32")
            .domain(r"$p = 4$ for the rate; $p = 2$, with $C_2$ twice the fourth moment of the entries, for the constant.")
            .with_support()
            .with_model(25)
            .parameters(ENTRIES)
            .obstacle(Obstacle::Probability)
            .check_at("m = 0.5; rate = 0.3; beta = 2; signal_variance = 2.5; entries = gaussian", check_row_rate)
            .check_at(
                "m = 0.5; rate = 0.3; entries = gaussian, rademacher, uniform; \
                 (beta, signal_variance) = (0.001, 100), (20, 0.25)",
                check_row_constant,
            ),
    ];
    Chapter::new("quadratic_form", claims)
        .formulas(define_formulas)
        .reading(
            "eq-95",
            "The support is read as fixed before $H$ is drawn. Remark 6 is the claim for all supports at once.",
        )
        .reading(
            "eq-B.16..18 eq-B.24 eq-B.28",
            "$H$ is read as having the moments of order $2p$ that Lemma 10 needs. The model (6) prescribes only two.",
        )
        .reading("eq-B.25..26", "$C_p$ is read as including the moments of the entries, which (D.4) shows apart.")
        .reading(
            "eq-B.70",
            r"The sign $=$ is read as an equivalence: $\lVert z_i\rVert^2$ is replaced by its mean $m$.",
        )
}

fn draw_rows(ensemble: &Ensemble, m: f64, n: usize, stream: &mut Stream) -> Result<(Draw, Rows)> {
    let draw = ensemble.draw_leading_columns(n, share(m, n), stream);
    let rows = draw.restrict(0..share(m, n))?.rows();
    Ok((draw, rows))
}

fn check_whole_form(check: &mut Check, point: &Point) -> Result<()> {
    let (m, ensembles) = (point.get::<f64>("m")?, Ensemble::list_all(&read_model(point)?, point.get("p")?));
    check_limit_and_rate(check, &ensembles, 700, |ensemble, n, stream| {
        let (support, m) = (0..share(m, n), round_fraction(m, n));
        let draw = ensemble.draw_leading_columns(n, support.end, stream);
        let f = |energy| QuadraticForm::new(&draw.model, &m, draw.power(), energy).map(|f| f.on_fixed_support());
        let f_n = f(draw.energy(support.clone()))?;
        let sides = Sides::form(r"(95) $y^T H_s\mathcal{H}^s H_s^T y/n \to f_n$", draw.restrict(support)?.form(), f_n);
        Ok(vec![
            sides
                .control("10% larger", f_n * 1.1)
                .control(r"$m\lVert y\rVert^2$ for $\lVert H_s^T y\rVert^2$", f(m * draw.power())?),
        ])
    })
}

fn check_terms(check: &mut Check, point: &Point) -> Result<()> {
    let (m, ensembles) = (point.get::<f64>("m")?, Ensemble::list_all(&read_model(point)?, point.get("p")?));
    check_limit_and_rate(check, &ensembles, 280, |ensemble, n, stream| {
        let (draw, rows) = draw_rows(ensemble, m, n, stream)?;
        let (model, y, m, n) = (&draw.model, &draw.y, round_fraction(m, n), draw.n);
        let (beta, weight, g) = (model.beta(), model.b(&m) * model.signal_variance(), model.g(&m));
        let saturated = |trace: f64| trace / (1.0 + beta * trace);
        let diagonal = |term: &dyn Fn(usize) -> f64| (0..y.len()).map(|i| y[i] * y[i] * term(i)).sum::<f64>() / n;
        let limit = m * weight / g * draw.power();
        let mut sides = Vec::from(
            [
                ("(B.15) the terms with $i = j$ tend to (B.14)", diagonal(&|i| rows.form(i))),
                (r"(B.11) $\to$ (B.14)", diagonal(&|i| saturated(rows.trace_without(i)))),
                (r"(B.12) $\to$ (B.13)", saturated(rows.trace) * draw.power()),
            ]
            .map(|(step, finite)| Sides::trace(step, finite, limit).control("$g^2$ for $g$", limit / g)),
        );
        // For an independent y, both sides of the terms i ≠ j tend to 0.
        if ensemble.output != Output::Independent {
            let (forms, products, squares) = (rows.z.cross(&rows.solved), rows.z.gram(), rows.solved.gram());
            let diagonals = (0..y.len()).map(|i| (1.0 - beta * forms[(i, i)], squares[(i, i)])).collect_vec();
            let weights = (0..y.len()).map(|i| y[i] / (1.0 + beta * rows.trace_without(i))).collect_vec();
            let [mut finite, mut with_gains, mut without_gains] = [0.0; 3];
            for (j, &(b, square_j)) in diagonals.iter().enumerate() {
                let earlier =
                    izip!(&diagonals[..j], forms.column(j), products.column(j), squares.column(j), y, &weights);
                for (&(a, square_i), form, product, square, y_i, weight_i) in earlier {
                    // tr ℋˢᵢⱼ/n, by Woodbury's identity for two rows.
                    let c = beta * form;
                    let trace =
                        rows.trace + beta * (b * square_i + a * square_j + 2.0 * c * square) / ((a * b - c * c) * n);
                    finite += 2.0 * y_i * y[j] * form;
                    with_gains += (weight_i * y[j] + weights[j] * y_i) * product / (1.0 + beta * trace);
                    without_gains += 2.0 * y_i * y[j] * product;
                }
            }
            let centred_energy = draw.energy(0..rows.z.rows()) - m * draw.power();
            let equivalents = [
                (r"(B.67) the terms with $i \ne j$ tend to (B.68)", weight * with_gains / n),
                (r"(B.67) the terms with $i \ne j$ tend to (B.69)", weight * without_gains / n / (g * g)),
                (r"(B.67) the terms with $i \ne j$ tend to (B.71)", weight * centred_energy / (g * g)),
            ];
            sides.extend(
                equivalents
                    .map(|(step, value)| Sides::form(step, finite / n, value).control("no $g^2$", value * g * g)),
            );
        }
        Ok(sides)
    })
}

fn check_row_rate(check: &mut Check, point: &Point) -> Result<()> {
    let (m, ensemble) = (point.get("m")?, Ensemble::read(point)?);
    let beta = *ensemble.model.beta();
    let steps = [
        r"(B.16) $\mathbb{E}(e_i + \tilde e_i)^4 \to 0$",
        r"(B.17), (B.28) $\mathbb{E} e_i^4 \to 0$",
        r"(B.18) $\mathbb{E} \tilde e_i^4 \to 0$",
        r"(B.24) $\mathbb{E}(q_i - \tau_i)^4 \to 0$",
    ];
    check_decay_rate(check, steps, 2, 200, |n, stream| {
        let (_, rows) = draw_rows(&ensemble, m, n, stream)?;
        Ok(rows.average(|i| {
            let (form, trace, gain) = (rows.form_without(i), rows.trace, rows.gain(i));
            let (first, second) = ((form - trace) / gain, trace / gain - trace / (1.0 + beta * trace));
            [first + second, first, second, form - rows.trace_without(i)].map(|error| error.powi(4))
        }))
    })
}

fn check_row_constant(check: &mut Check, point: &Point) -> Result<()> {
    let (m, ensemble) = (point.get("m")?, Ensemble::read(point)?);
    let (variance, n, mut stream) = (*ensemble.model.signal_variance(), 40, check.stream());
    let square =
        |(_, rows): (Draw, Rows)| rows.average(|i| [(rows.form_without(i) - rows.trace_without(i)).powi(2)])[0];
    let squares: Mean = (0..200).map(|_| draw_rows(&ensemble, m, n, &mut stream).map(square)).try_collect()?;
    let bound = 2.0 * ensemble.entries.fourth_moment() * variance * variance / n as f64;
    check.at(format!("$n = {n}$"));
    check
        .at_most(r"(B.24)–(B.26) $\mathbb{E}(q_i - \tau_i)^2 \le C_2\sigma^4/n$", squares, bound)
        .control(r"$\sigma^2$ for $\sigma^4$", bound / variance);
    Ok(())
}
