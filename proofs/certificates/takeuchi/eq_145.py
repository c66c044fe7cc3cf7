# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/eq-145 (Jensen's inequality for the weights above 1).
#
# As printed: g^(1,1), for one sample and j weights below 1, is at most (145).
#
# Checked: the hypotheses, and lhs > rhs, where the statement needs lhs <= rhs.
#
# Not checked: that the definitions are the paper's. Nor is this step, which is ours. For one point, ln h = a²/2 + aZ
# with Z standard normal. The left side is the term's closed form, by the independence of the noise samples.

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


def binomial(n: Real, k: Real) -> Real:
    if isinstance(k, arb) or fmpq(k).q != 1:
        raise ArithmeticError("the lower index of a binomial is not an integer")
    ball(n)
    return prod(((n - fmpq(i)) / (i + 1) for i in range(int(fmpq(k).p))), start=fmpq(int(k >= 0)))


def maximum(x: Real, y: Real) -> Real:
    return ball(x).max(ball(y)) if isinstance(x, arb) or isinstance(y, arb) else max(fmpq(x), fmpq(y))


def exp(x: Real) -> Real:
    return ball(x).exp()


def ln(x: Real) -> Real:
    return ball(x).log()


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


def phi(x: Real) -> Real:
    return (-ball(x) * x / 2).exp() / (2 * arb.pi()).sqrt()


def Q(x: Real) -> Real:
    return (ball(x) / arb(2).sqrt()).erfc() / 2


N = fmpq(32)
k = fmpq(2)
M = fmpq(1)  # the alphabet is {1}
u_min = fmpq(1)
u_max = fmpq(1)
sigma2 = fmpq(100)
epsilon = fmpq(9, 10)
t = u_max ** 2 / (2 * sigma2)
s = sqrt(sigma2 / ln(N / k))  # the deviation of the noise
a = u_max / s  # the deviation of Ω
d_star = (1 - epsilon) * ln(N / k) - a ** 2 / 2  # (105)
weak = Q(a / 2)  # P(h ≤ 1)
weak_tail = Q(maximum(d_star / a, a / 2))  # P(h ≤ 1 and |Ω| > d*)
gain = a * ((1 - weak) * a / 2 + phi(a / 2))  # E[ln h; h > 1]
j = fmpq(1)
event = binomial(k - 1, j - 1) * power(weak, j - 1) * power(1 - weak, k - j) * weak_tail  # its probability in (145)

require(1 <= k < N, "hypothesis 1")
require(sigma2 > u_max ** 2 / 2, "the hypothesis of Lemma 2")
require(0 < epsilon < 1 - t, "the range of ε in (105)")

lhs = event * (k - j) * gain / (1 - weak)
rhs = event * ln(exp(u_max ** 2 * (k - j) / s ** 2))

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs > rhs, "the conclusion")
print("accepted")
