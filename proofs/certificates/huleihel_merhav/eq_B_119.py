# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes huleihel-merhav/eq-B.119 (The limit of $\psi_n$).
#
# As printed: ψₙ of (B.93) tends to (B.119).
#
# Checked: the hypotheses, and lhs < rhs, where the statement needs lhs = rhs.
#
# Not checked: that the definitions are the paper's. By the paper's Lemma 4, tr(QℋʳQᵀ)/n tends to σ² b(m_r) m_sr.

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
psi_sr = beta * R / g_r - beta ** 2 * sigma2 * R * b_r * m_sr / (g_s * g_r)  # the limit of (B.93), by Lemma 4

require(maximum(0, m_s + m_r - 1) < m_sr < minimum(m_s, m_r), "hypothesis 1")

lhs = psi_sr
rhs = beta * R / g_r - beta ** 2 * sigma2 * R * b_s * m_sr / (g_s * g_r)

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs < rhs, "the conclusion")
print("accepted")
