# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/lemma-7 (One more measurement always adds nearly its full information).
#
# As printed: the information that one more measurement adds is at least (165).
#
# Checked: the hypotheses, and lhs < rhs, where the statement needs lhs >= rhs.
#
# Not checked: that the definitions are the paper's. Nor is this step, which is ours. The left side is the paper's upper
# bound (162) on that information, at the error of an estimator that compares each coordinate with a level.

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


def ln(x: Real) -> Real:
    return ball(x).log()


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


def Q(x: Real) -> Real:
    return (ball(x) / arb(2).sqrt()).erfc() / 2


N = fmpq(100)
k = fmpq(1)
M = fmpq(1)  # the alphabet is {1}
u_min = fmpq(1)
u_max = fmpq(1)
sigma2 = fmpq(1)
s = sqrt(sigma2 / ln(N / k))  # the deviation of the noise
level = u_max / 2 + sigma2 / u_max
hits = Q((level - u_max) / s)  # P(y_i > level), where x_i is not 0
alarms = hits + (N / k - 1) * Q(level / s)  # the mean number of y_i above the level, over k
gain = (u_max * hits) ** 2 / alarms  # E‖x‖²/k less the error of the best multiple of 1(y_i > level)
alpha = fmpq(1, 20)
f = sqrt((1 - u_max ** 4 * alpha ** 2) / (1 - 2 * u_max ** 2 * alpha)) - 1  # (31)
overlap = power(1 + 1 / (N / k - 1), k) - 1  # (198)
energy = u_max ** 2  # E‖x‖²/k

require(1 <= k < N, "hypothesis 1")
require(0 < alpha < 1 / (2 * u_max ** 2), "hypothesis 2")

lhs = ln(1 + alpha * (energy - gain)) / 2
rhs = ln(1 - u_max ** 4 * alpha ** 2) / 2 + alpha * energy / 2 - ln(1 + f * overlap)

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs < rhs, "the conclusion")
print("accepted")
