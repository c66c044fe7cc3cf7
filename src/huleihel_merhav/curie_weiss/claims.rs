//! Claims about the phase transitions of a quadratic source.

use super::{QUADRATIC_SOURCE, Source, read_source};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Term, Value};
use crate::error::Result;
use crate::huleihel_merhav::Model;
use crate::huleihel_merhav::setting::{MODEL, MODEL_ARGUMENTS};
use crate::huleihel_merhav::single_letter::SingleLetter;
use crate::numerics::special::logistic;

/// The coupling at which μ solves (30) without a field.
const RATIO: &str = "for mu in (0, 1); let G = ln((1 + mu)/(1 - mu))/(2*mu)";

pub(in crate::huleihel_merhav) fn chapter() -> Chapter {
    let claims = [
        Claim::new("huleihel-merhav/eq-29", "At low SNR, (20) is a mean-field equation")
            .statement(
                r"For $f(m) = am + bm^2/2$ and $\beta\sigma^2 \to 0$, $m^\circ$ is asymptotically $[1 +
                \tanh(t'(m^\circ)/2)]/2$.",
            )
            .covers("eq-29")
            .parameters(format!("{QUADRATIC_SOURCE}; for rate in (0, inf)"))
            .domain(r"$\beta\sigma^2$ from $10^{-2}$ to $10^{-4}$, with $\sigma^2 = 0.01$.")
            .obstacle(Obstacle::ImplicitSolution)
            .size_limit("max(abs(a), abs(a + b))", 20)
            .size_limit("max(rate, 1/rate)", 100)
            .check_at("(a, b, rate) = (-3, 2, 0.3), (1, -5, 2), (-2.9, 6, 0.3)", check_low_snr),
        Claim::new("huleihel-merhav/eq-30", "At low SNR, only the prior is left in $t'$")
            .statement(
                r"Let $f(m) = am + bm^2/2$, let $\epsilon = \beta\sigma^2$, and let $r$ be the value of (9). Then
                $t'(m) = bm + a + \ln(r)/2 + mk$, where $\ln r$ and $k$ are $O(\epsilon)$ uniformly in $m$. The logarithm
                of $[1 + \tanh(u/2)]/2$ has a slope below 1 in $u$, so the ratio of (29) to (30) is $1 + O(\epsilon)$. The
                value $g$ of (10) is the parameter in place of $m$.",
            )
            .covers("eq-30")
            .uses("huleihel-merhav/eq-20/slopes")
            .parameters(format!("{QUADRATIC_SOURCE}; for m_a in [0, 1]; for g in (1, inf); {MODEL}"))
            .parameters("let epsilon = beta*signal_variance; let P = rate*(m_a*signal_variance + 1/beta)")
            .parameters("let m = (g - 1)*(1/epsilon + rate/g); let r = g/(g + epsilon*rate)")
            .parameters(format!("let k = 2*P*slope_coupling(g, {MODEL_ARGUMENTS})"))
            .asserts(
                "let I = rate/m*ln(g) - ln(r) - epsilon*rate*r/g; \
                 let t = a*m + b*m^2/2 - m*I/2 + beta*(epsilon*r*m/g)^2/2*P; \
                 diff(g, t)/diff(g, m) = b*m + a + ln(r)/2 + m*k",
            )
            .asserts("1 < 1/r < 1 + rate*epsilon")
            .asserts("0 < k < rate*epsilon^2*(1 + epsilon)")
            .asserts("for u in (-inf, inf); 0 < diff(u, ln(logistic(u))) < 1"),
        Claim::new("huleihel-merhav/symmetric-phases", "The symmetric solutions of (30)")
            .statement(
                r"In spins $\mu = 2m - 1$, (30) is $\mu = \tanh(J\mu + h)$, with the field $h = (a + b/2)/2$ and the coupling
                $J = b/4$. Its solutions are the critical points of $F = h_2 + f$, whose slope is $h + \mu(J - G)$. The
                even function $G = \mathrm{artanh}(\mu)/\mu$ increases from 1 to $\infty$ on $(0, 1)$. So with no field,
                $F$ is greatest at 0 for $J \le 1$, and otherwise at both solutions $\pm\mu$ of $G = J$. A field
                favours its own side, by $2h\mu$.",
            )
            .covers("text-symmetric-phases")
            .parameters(format!("{QUADRATIC_SOURCE}; for mu in (-1, 1); let m = (1 + mu)/2"))
            .parameters("let h = (a + b/2)/2; let J = b/4; let A = ln((1 + mu)/(1 - mu))/2")
            .parameters("let H = -m*ln(m) - (1 - m)*ln(1 - m); let F = H + a*m + b*m^2/2")
            .asserts("2*logistic(b*m + a) - 1 = tanh(J*mu + h)")
            .asserts("tanh(A) = mu")
            .asserts("diff(mu, F) = h + J*mu - A")
            .asserts(format!("{RATIO}; diff(mu, G) > 0"))
            .asserts(format!("{RATIO}; limit(mu, 0, G) = 1"))
            .asserts(format!("{RATIO}; limit(mu, 1, G) = inf"))
            .asserts("F - (H + a*(1 - m) + b*(1 - m)^2/2) = 2*h*mu"),
        Claim::new("huleihel-merhav/magnetization-jump", r"A dependent source makes $m^\circ$ jump")
            .statement("For a quadratic $f$, (20) can have several solutions, and the one that (21) selects can jump.")
            .covers("text-magnetization-jump")
            .domain(r"$b = 6$, with $a$ within $10^{-6}$ of $-3$; $R = 0.3$, $\sigma^2 = 1$ and $\beta = 0.01$ or 1.")
            .obstacle(Obstacle::Example)
            .check(check_jump),
    ];
    Chapter::new("curie_weiss", claims)
        .definition(
            "footnote-4",
            "The quadratic $f$ is a Taylor polynomial. A constant term would cancel against $C_n$.",
        )
        .reading(
            "text-symmetric-phases",
            r"“$a = 0$ and $b > 1$” is read for the field and the coupling of the spins, to which the text has just
            passed. For the $a$ and $b$ of $f$, that is $a = -b/2$ and $b > 4$. $m_0 \mathrm{sgn}(m_0)$ is read as
            $m_0$ times the sign of the field.",
        )
}

fn check_low_snr(check: &mut Check, point: &Point) -> Result<()> {
    let (rate, source) = (point.get("rate")?, read_source(point)?);
    let create_term = |snr: f64| {
        let system = SingleLetter::new(&Model::new(rate, 100.0 * snr, 0.01)?, &source)?;
        let m = system.selected()?.magnetization;
        Ok(Term::new(format!(r"$\beta\sigma^2 = {snr}$"), m / logistic(&system.t_slope(&m)), snr))
    };
    let terms = [1e-2, 1e-3, 1e-4].into_iter().map(create_term).collect::<Result<_>>()?;
    check.tends_to(r"$m^\circ$ over (29) $\to 1$", terms, 1).control("0.1% larger", 1.001);
    Ok(())
}

fn check_jump(check: &mut Check) -> Result<()> {
    for beta in [0.01, 1.0] {
        let model = Model::new(0.3, beta, 1.0)?;
        let system = |a: f64, b: f64| SingleLetter::new(&model, &Source::quadratic(&a, &b)?);
        let rise = |b: f64| -> Result<f64> {
            let [before, after] = [-1e-6, 1e-6].map(|field| system(field - b / 2.0, b)?.selected());
            Ok(after?.magnetization - before?.magnetization)
        };
        let count = |b: f64| Ok(system(1e-6 - b / 2.0, b)?.solutions()?.len() as f64);
        check.at(format!(r"$b = 6$, $\beta = {}$", Value::from(beta)));
        check.equal("$3 =$ the number of solutions of (20)", 3, count(6.0)?).control("$b = 3$", count(3.0)?);
        check
            .below(r"$0.8 <$ the rise of $m^\circ$ over $2 \cdot 10^{-6}$ in $a$", 0.8, rise(6.0)?)
            .control("$b = 3$", rise(3.0)?);
    }
    Ok(())
}
