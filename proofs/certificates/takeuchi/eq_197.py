# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/eq-197 (The posterior overlap equals the prior overlap).
#
# As printed: E[Δp/p] equals the integral of Δp, by (197).
#
# Checked: the hypotheses, and lhs > rhs, where the statement needs lhs <= rhs.
#
# Not checked: that the definitions are the paper's. For k = 1 the integral is 1/N, and Δp/p is the posterior mean at
# the true position. Its mean is 1 less the least error, so it is at least the gain of any estimator.

import sys

from flint import arb, ctx, fmpq

ctx.prec = 64
Real = int | fmpq | arb


def Q(x: Real) -> Real:
    return (ball(x) / arb(2).sqrt()).erfc() / 2


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def ln(x: Real) -> Real:
    return ball(x).log()


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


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

require(1 <= k < N, "hypothesis 1")

lhs = gain
rhs = 1 / N

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs > rhs, "the conclusion")
print("accepted")
