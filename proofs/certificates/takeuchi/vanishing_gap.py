# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/vanishing-gap (A vanishing $J$ identifies $q$).
#
# As printed: if J(q) tends to 0, so does D(p‖q).
#
# Checked: the hypotheses, and lhs > rhs, where the statement needs lhs = rhs.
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


N = fmpq(4)
k = fmpq(1)
M = fmpq(1)  # the alphabet is {1}
u_min = fmpq(1)
u_max = fmpq(1)
outputs = binomial(N, k) * power(M, k)
q = 1 / (2 * outputs)  # the density q on each output
D = ln(1 / outputs / q)  # D(p‖q)
J = ln(outputs) - ln(1 / q) + D  # (28)

require(1 <= k < N, "hypothesis 1")

lhs = exp(D)
rhs = exp(J)

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs > rhs, "the conclusion")
print("accepted")
