# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/eq-32 (A vanishing gap to capacity leaves the whole error).
#
# As printed: on any channel with J → 0, the error of every estimator is at least (32).
#
# Checked: the hypotheses, and lhs < rhs, where the statement needs lhs >= rhs.
#
# Not checked: that the definitions are the paper's. The channel shows the nearest codeword. Its outputs are equally
# likely and determine x, so its capacity is the logarithm of their number, and the least error and J are 0 for all N
# and k.

import sys

from flint import arb, ctx, fmpq

ctx.prec = 64
Real = int | fmpq | arb


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def exp(x: Real) -> Real:
    return ball(x).exp()


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


N = fmpq(4)
k = fmpq(1)
M = fmpq(1)  # the alphabet is {1}
u_min = fmpq(1)
u_max = fmpq(1)
alpha = fmpq(1, 10)
energy = u_max ** 2  # E‖x‖²/k

require(1 <= k < N, "hypothesis 1")
require(0 < alpha < 1 / (2 * u_max ** 2), "hypothesis 2")

lhs = fmpq(0)
rhs = ((1 - u_max ** 4 * alpha ** 2) * exp(alpha * energy) - 1) / alpha

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs < rhs, "the conclusion")
print("accepted")
