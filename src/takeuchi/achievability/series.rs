//! Claims about the elementary tools of the printed proof: Propositions 2–4, (23), (83) and (84).

use crate::claim::Claim;

const ENDS: &str = "for integer d in [1, inf); for integer k in [d, inf)";

pub(super) fn claims() -> [Claim; 5] {
    [
        Claim::new("takeuchi/proposition-2", "A geometric tail vanishes with its ratio")
            .statement(
                r"The sum of $r^i$ from $d = \lceil k/\sqrt{\ln(N/k)} \rceil$ to $k$ has the closed form (21). It tends
                to 0 with $r$, since it is at most $2|r|$ in size for $|r| < 1/2$.",
            )
            .covers("proposition-2 eq-21 eq-83")
            .parameters(format!("{ENDS}; for r in (-inf, inf)"))
            .size_limit("k", 200)
            .asserts("(1 - r)*sum(i, d, k, r^i) = r^d*(1 - r^(k - d + 1))")
            .asserts(format!("{ENDS}; for r in (-1/2, 1/2); abs(sum(i, d, k, r^i)) <= 2*abs(r)")),
        Claim::new("takeuchi/eq-84", "The derivative of the geometric tail")
            .statement(
                r"For the positive ratio $r$ of (82), the sum of $i r^i$ from $d = \lceil k/\sqrt{\ln(N/k)} \rceil$ to
                $k$ has the closed form (84). It tends to 0 with $r$, since it is at most $2r$ for $r \le 1/4$.",
            )
            .covers("eq-84")
            .uses("takeuchi/proposition-2")
            .parameters(format!("{ENDS}; for r in (0, inf)"))
            .size_limit("k", 200)
            .asserts("(1 - r)^2*sum(i, d, k, i*r^i) = (1 - r)*(d*r^d - (k + 1)*r^(k + 1)) + r^(d + 1) - r^(k + 2)")
            .asserts(format!("{ENDS}; for r in (0, 1/4]; sum(i, d, k, i*r^i) <= d*r^d/(1 - r)^2 <= 2*r")),
        Claim::new("takeuchi/eq-23", "The ratio of each geometric series vanishes")
            .statement(
                r"Let $L = \ln(N/k)$ and $r = (ek/d) e^{-EL}$, for any exponent $E > 0$. Then $\ln r$ is below a bound
                that tends to $-\infty$ with $L$, if $d > k/\sqrt{L}$.",
            )
            .covers("eq-23")
            .parameters("for k, L, E in (0, inf); for d in (k/sqrt(L), inf)")
            .asserts("ln(e*k/d*exp(-E*L)) < -E*L + ln(L)/2 + 1")
            .asserts("for E in (0, inf); limit(L, inf, -E*L + ln(L)/2 + 1) = -inf"),
        Claim::new("takeuchi/proposition-3", "An even split minimises $w^w {w'}^{w'}$")
            .statement(r"For $w + w' = i$, $w^w {w'}^{w'} \ge (i/2)^i$. Its logarithm has the derivative (78).")
            .covers("proposition-3 eq-77 eq-78")
            .parameters("for integer w, w' in [1, inf)")
            .asserts("w*ln(w) + w'*ln(w') >= (w + w')*ln((w + w')/2)")
            .asserts(
                "for i in [2, inf); for t in [1, i - 1]; diff(t, t*ln(t) + (i - t)*ln(i - t)) = ln(t) - ln(i - t)",
            ),
        Claim::new("takeuchi/proposition-4", "A linear bound on the middle case of the exponent")
            .statement(r"(79), with its steps (80) and (81), for $u_{\min}^2/8 \le \sigma^2 \le u_{\min}^2/2$.")
            .covers("proposition-4 eq-79..81")
            .parameters("for alphabet; for w, w' in (0, inf); for s in [1/2, 1]; let sigma2 = (s*u_min)^2/2")
            .parameters("let a = 2*(1 - sqrt(2*sigma2)/u_min); let p = u_min^2*w; let q = d_min^2*w'")
            .asserts("8*sigma2*medium_noise_exponent(sigma2, w, u_min^2, q) >= a^2*p + a*q")
            .asserts("medium_noise_exponent(sigma2, w, u_min^2, q) = (a*p + q)^2/(8*sigma2*(p + q))")
            .asserts("(a*p + q)/(p + q) >= a"),
    ]
}
