# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/lemma-3 (A small gap to capacity forces a large error).
#
# As printed: on any channel, the error of every estimator is at least (29).
#
# Checked: the hypotheses, and lhs < rhs, where the statement needs lhs >= rhs.
#
# Not checked: that the definitions are the paper's. Nor is this step, which is ours. The channel shows the nearest
# codeword. Its outputs are equally likely and determine x, so its capacity is the logarithm of their number, and the
# least error and J are 0 for all N and k.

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


def exp(x: Real) -> Real:
    return ball(x).exp()


def ln(x: Real) -> Real:
    return ball(x).log()


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


N = fmpq(4)
k = fmpq(1)
M = fmpq(1)  # the alphabet is {1}
u_min = fmpq(1)
u_max = fmpq(1)
outputs = binomial(N, k) * power(M, k)
q = 1 / (2 * outputs)  # the density q on each output
D = ln(1 / outputs / q)  # D(p‖q)
J = ln(outputs) - ln(1 / q) + D  # (28)
alpha = fmpq(1, 10)
f = sqrt((1 - u_max ** 4 * alpha ** 2) / (1 - 2 * u_max ** 2 * alpha)) - 1  # (31)
overlap = power(1 + 1 / (N / k - 1), k) - 1  # (198)
energy = u_max ** 2  # E‖x‖²/k
C_N = (1 - u_max ** 4 * alpha ** 2) * exp(alpha * energy) / (1 + f * overlap) ** 2  # (30)

require(1 <= k < N, "hypothesis 1")
require(0 < alpha < 1 / (2 * u_max ** 2), "hypothesis 2")

lhs = fmpq(0)
rhs = (C_N * exp(-2 * J) - 1) / alpha

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs < rhs, "the conclusion")
print("accepted")
