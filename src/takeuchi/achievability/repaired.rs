//! Claims for each inequality of the corrected proof of Theorem 1.

use super::printed::{SIGNALS, declare_low_noise, probabilities};
use super::{error_share, exponent_for, least_exponent, margin, square_error_bound};
use crate::claim::{Check, Claim, Obstacle, Point};
use crate::error::Result;
use crate::numerics::{BigFloat, Interval, Real};
use crate::takeuchi::cases::{CHANNEL, read_channel};
use crate::takeuchi::error_probability::{ErrorLaw, exponent, ln_bound};
use crate::takeuchi::square_error;

pub(super) fn claims() -> [Claim; 3] {
    const ALPHABETS: &str = "alphabet = {1}, {1, 2}, {-1/2, 1, 3}";
    [
        Claim::new("takeuchi/theorem-1/repaired", "Theorem 1 with a bound for every $N$ and $k$")
            .statement(
                r"If $\sigma^2 < u_{\min}^2/2$, then for all $N > k$ the ML estimate has $\mathrm{E}\lVert x - \hat
                x\rVert^2/k \le \frac{8e}{3} \sqrt{2M - 1} \max(2u_{\max}^2, d_{\max}^2) (N/k)^{-E_\ast/2}$, which
                tends to 0 whenever $N/k \to \infty$. Here $E_\ast = \min(\alpha^2 u_{\min}^2, \alpha
                d_{\min}^2)/(8\sigma^2) > 0$ and $\alpha = \min(1, 2 - 2\sqrt{2\sigma^2}/u_{\min})$. For $M = 1$ the
                terms with $d_{\min}$ and $d_{\max}$ are absent.",
            )
            .repairs("takeuchi/theorem-1")
            .uses("takeuchi/eq-13 takeuchi/eq-82/repaired")
            .parameters(CHANNEL)
            .parameters("assume sigma2 < u_min^2/2")
            .obstacle(Obstacle::Probability)
            .size_limit("ln(N)", 7000)
            .size_limit("k", 1000)
            .size_limit("M", 4)
            .size_limit("u_min^2/sigma2", 100)
            .step(
                r"each term for $i \ge 2\mu$",
                "for i in [1, inf); for mu in (0, i/2]; i*(mu/i)^(2*i) <= mu/2^(2*i - 1)",
            )
            .step("their sum", "for integer n in [1, inf); sum(i, 1, n, 1/2^(2*i - 1)) = 2/3*(1 - 1/4^n)")
            .step(
                r"$\delta \to 0$",
                "for E in (0, inf); for M in [1, inf); limit(L, inf, e*sqrt(2*M - 1)*exp(-E*L/2)) = 0",
            )
            .check_at(
                format!(
                    "{ALPHABETS}; sigma2 = 0.05*u_min^2, 0.25*u_min^2, 0.45*u_min^2;
                    (N, k) = (2, 1), (2^10, 1000), (2^16, 16), (2^200, 1), (2^200, 1000)
                    | {ALPHABETS}; sigma2 = 0.45*u_min^2; N = 2^10000; k = 100"
                ),
                check_theorem,
            ),
        declare_low_noise(Claim::new("takeuchi/eq-82/repaired", "The probability of $i$ errors"))
            .statement(
                r"If $\sigma^2 < u_{\min}^2/2$, the ML estimate has $i \ge 1$ errors of position or value with
                probability at most $(\delta k/i)^{2i}$, for every signal. So it has $d$ or more with probability at
                most $\sum_{i \ge d} (\delta k/d)^{2i}$. Here $\delta = e \sqrt{2M - 1} (N/k)^{-E_\ast/2}$, $E_\ast =
                \min(\alpha^2 u_{\min}^2, \alpha d_{\min}^2)/(8\sigma^2) > 0$ and
                $\alpha = \min(1, 2 - 2\sqrt{2\sigma^2}/u_{\min})$. For $M = 1$ the term with $d_{\min}$ is absent.",
            )
            .repairs("takeuchi/eq-82")
            .uses("takeuchi/lemma-1/repaired takeuchi/least-exponent")
            .obstacle(Obstacle::Probability)
            .check_at(SIGNALS.join("|"), check_error_count),
        declare_least_exponent(),
    ]
}

fn declare_least_exponent() -> Claim {
    const SIZES: &str = "for u, w in (0, inf); for d, w' in [0, inf)";
    const MARGIN: &str = "let sigma2 = (s*u)^2/2; let alpha = min(2*(1 - sqrt(2*sigma2)/u), 1)";
    const LEVELS: &str = "sigma2 = 0.0005*u_min^2, 0.02*u_min^2, 0.125*u_min^2, 0.3*u_min^2, 0.4995*u_min^2";
    let assert_linear_bound = |range: &str, name: &str| {
        format!(
            "{SIZES}; for s in {range}; {MARGIN}; 8*sigma2*{name}(sigma2, w, u^2, d^2*w') >= alpha^2*u^2*w + alpha*d^2*w'"
        )
    };
    Claim::new("takeuchi/least-exponent", "Each error costs a fixed exponent")
        .statement(
            r"The exponent of Lemma 1 has $8\sigma^2 E_{w,w'} \ge pw + qw' \ge \min(p, q) (w + w')$, where
            $p = \alpha^2 u^2$, $q = \alpha d^2$, $u = u_{\min}$, $d = d_{\min}$ and $0 < \alpha \le 1$. For $w = 0$
            the left side is $d^2 w'$.",
        )
        .uses("takeuchi/proposition-4")
        .parameters("for alphabet; for sigma2 in (0, u_min^2/2); for integer w, w' in [0, inf)")
        .parameters("assume M >= 1 + min(w', 1)")
        .size_limit("w + w'", 1e9)
        .asserts(assert_linear_bound("(0, 1/2)", "low_noise_exponent"))
        .asserts(assert_linear_bound("[1/2, 1)", "medium_noise_exponent"))
        .asserts(format!("for u in (0, inf); for s in (0, 1); {MARGIN}; 0 < alpha <= 1"))
        .asserts("for alpha in (0, 1]; for d, w' in [0, inf); d^2*w' >= alpha*d^2*w'")
        .asserts("for p, q, w, w' in [0, inf); p*w + q*w' >= min(p, q)*(w + w')")
        .check_at(
            format!(
                "alphabet = {{1}}; {LEVELS}; w = 1, 2, 1000; w' = 0
                | alphabet = {{-1, 1}}, {{1, 2}}, {{-3, 0.3, 0.4}}; {LEVELS}; w = 0, 1, 2, 1000; w' = 0, 1, 3, 1000"
            ),
            check_linear_exponent,
        )
}

fn check_linear_exponent(check: &mut Check, point: &Point) -> Result<()> {
    let (alphabet, sigma2) = (point.get("alphabet")?, point.get::<Interval>("sigma2")?);
    let [w, w_prime]: [u32; 2] = point.get_all(["w", "w'"])?;
    let (least, errors) = (least_exponent(&alphabet, &sigma2)?, f64::from(w + w_prime));
    let printed = exponent_for(&margin(&alphabet, &sigma2), &alphabet, &sigma2);
    check
        .at_least_or_tied("E ≥ E∗ (w + w′)", exponent(&alphabet, &sigma2, w, w_prime)?, &least * errors)
        .control("a for min(a, 1)", printed * errors)
        .control("1% larger", least * errors * 1.01);
    Ok(())
}

fn check_error_count(check: &mut Check, point: &Point) -> Result<()> {
    let law = ErrorLaw::read(point)?;
    let (probabilities, mean) = (probabilities(&law)?, error_share(&law.channel)? * f64::from(law.k()));
    let steeper = |bound: &Interval| bound.pow(&Interval::of(1.2));
    for i in 1..=law.k() {
        let patterns = || probabilities.iter().filter(|((w, w_prime), _)| w + w_prime == i);
        let lemma = patterns().map(|&((w, w_prime), _)| Ok(ln_bound(&law.channel, w, w_prime)?.exp()));
        let (lemma, ratio) = (lemma.sum::<Result<Interval>>()?, (&mean / f64::from(i)).square());
        let bound = ratio.powi(i as i32);
        check
            .at(format!("$i = {i}$"))
            .at_most(r"the repaired Lemma 1, summed over $w + w' = i$, $\le (\delta k/i)^{2i}$", lemma, &bound)
            .control(
                "one factor $ek/i$ fewer",
                &bound * (Interval::exact((i, law.k())) / Interval::of(1.0).exp()).powi(i as i32),
            );
        let exactly: BigFloat = patterns().map(|(_, probability)| probability.clone()).sum();
        check
            .at_most(r"$P(W + W' = i \mid x) \le (\delta k/i)^{2i}$", exactly, &bound)
            .control("to the power 1.2", steeper(&bound));
        let beyond = probabilities.iter().filter(|((w, w_prime), _)| w + w_prime >= i).map(|(_, p)| p.clone());
        let series: Interval = (i..=law.k()).map(|j| ratio.powi(j as i32)).sum();
        check
            .at_most(r"$P(W + W' \ge i \mid x) \le \sum_j r^j$", beyond.sum::<BigFloat>(), &series)
            .control("to the power 1.2", steeper(&series));
    }
    Ok(())
}

fn check_theorem(check: &mut Check, point: &Point) -> Result<()> {
    let channel = read_channel::<Interval>(point)?;
    let bound = square_error_bound(&channel)?;
    check
        .at_most(
            r"$\mathrm{E}\lVert x - \hat x\rVert^2/k \le$ the bound",
            square_error::ml(&channel.convert::<f64>())?,
            &bound,
        )
        .control(r"$\delta^3$ for $\delta$", bound * error_share(&channel)?.square());
    Ok(())
}
