# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/lemma-4 (The probability of atypical noise).
#
# As printed: P(|Ω| > d*) is at most (108).
#
# Checked: the hypotheses, and lhs > rhs, where the statement needs lhs <= rhs.
#
# Not checked: that the definitions are the paper's.

import sys
from math import prod

from flint import arb, ctx, fmpq

ctx.prec = 64
Real = int | fmpq | arb


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


def power(x: Real, y: Real) -> Real:
    base = ball(x)
    if isinstance(y, arb) or fmpq(y).q != 1 or abs(fmpq(y)) > 10_000:
        return base ** ball(y)
    n = int(fmpq(y).p)
    if not isinstance(x, arb):
        return fmpq(x) ** n
    return prod([base] * n, start=arb(1)) if n >= 0 and base.contains(0) else base**n


def exp(x: Real) -> Real:
    return ball(x).exp()


def ln(x: Real) -> Real:
    return ball(x).log()


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


def Q(x: Real) -> Real:
    return (ball(x) / arb(2).sqrt()).erfc() / 2


N = fmpq(2) ** 16
k = fmpq(16)
M = fmpq(1)  # the alphabet is {1}
u_min = fmpq(1)
u_max = fmpq(1)
sigma2 = fmpq(4)
epsilon = fmpq(1, 2)
t = u_max ** 2 / (2 * sigma2)
C0 = sigma2 / u_max ** 2 * (1 - t)  # (26)
C11 = sigma2 / (2 * u_max ** 2) * (1 - t) ** 2  # (26)
s = sqrt(sigma2 / ln(N / k))  # the deviation of the noise
a = u_max / s  # the deviation of Ω
d_star = (1 - epsilon) * ln(N / k) - a ** 2 / 2  # (105)

require(1 <= k < N, "hypothesis 1")
require(sigma2 > u_max ** 2 / 2, "the hypothesis of Lemma 2")
require(0 < epsilon < 1 - t, "the range of ε in (105)")

lhs = 2 * Q(d_star / a)
rhs = 2 * exp(C0 * epsilon) / power(N / k, C11)

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs > rhs, "the conclusion")
print("accepted")
