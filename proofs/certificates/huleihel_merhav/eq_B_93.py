# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes huleihel-merhav/eq-B.93 (The choice of $\psi_n$).
#
# As printed: with ψₙ of (B.93), hₙ is the equivalent (B.115) of tr(ℋˢQℋʳQᵀ)/n.
#
# Checked: the hypotheses, and lhs > rhs, where the statement needs lhs = rhs.
#
# Not checked: that the definitions are the paper's. The trace is symmetric in s and r. The sides are the limits of hₙ
# for both orders, by Lemma 4.

import sys

from flint import arb, ctx, fmpq

ctx.prec = 64
Real = int | fmpq | arb


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def maximum(x: Real, y: Real) -> Real:
    return ball(x).max(ball(y)) if isinstance(x, arb) or isinstance(y, arb) else max(fmpq(x), fmpq(y))


def minimum(x: Real, y: Real) -> Real:
    return ball(x).min(ball(y)) if isinstance(x, arb) or isinstance(y, arb) else min(fmpq(x), fmpq(y))


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


m_s = fmpq(1, 5)
m_r = fmpq(1, 2)
m_sr = fmpq(3, 20)
R = fmpq(3, 10)
beta = fmpq(10)
sigma2 = fmpq(2)
B_s = 1 + beta * sigma2 * (R - m_s)
b_s = (-B_s + sqrt(B_s ** 2 + 4 * beta * sigma2 * m_s)) / (2 * beta * sigma2 * m_s)  # (9)
g_s = 1 + beta * sigma2 * m_s * b_s  # (10)
B_r = 1 + beta * sigma2 * (R - m_r)
b_r = (-B_r + sqrt(B_r ** 2 + 4 * beta * sigma2 * m_r)) / (2 * beta * sigma2 * m_r)  # (9)
g_r = 1 + beta * sigma2 * m_r * b_r  # (10)
eta_sr = beta * R / g_r  # (B.118)
psi_sr = beta * R / g_r - beta ** 2 * sigma2 * R * b_r * m_sr / (g_s * g_r)  # the limit of (B.93), by Lemma 4
alpha_sr = 1 / ((eta_sr + 1 / sigma2) * (psi_sr + 1 / sigma2))  # (B.117)
eta_rs = beta * R / g_s  # (B.118)
psi_rs = beta * R / g_s - beta ** 2 * sigma2 * R * b_s * m_sr / (g_s * g_r)  # the limit of (B.93), by Lemma 4
alpha_rs = 1 / ((eta_rs + 1 / sigma2) * (psi_rs + 1 / sigma2))  # (B.117)

require(maximum(0, m_s + m_r - 1) < m_sr < minimum(m_s, m_r), "hypothesis 1")

lhs = alpha_sr * m_sr
rhs = alpha_rs * m_sr

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs > rhs, "the conclusion")
print("accepted")
