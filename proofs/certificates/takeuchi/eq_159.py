# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/eq-159 (The posterior mean is a sufficient statistic).
#
# As printed: I(x; x̂) = I(x; y) for the posterior mean x̂, by (160).
#
# Checked: the hypotheses, and lhs < rhs, where the statement needs lhs = rhs.
#
# Not checked: that the definitions are the paper's. The channel shows the support of x. Both x̂ and y are functions of x
# and uniform, so each information is the logarithm of a number of values.

import sys
from math import prod

from flint import arb, ctx, fmpq

ctx.prec = 64
Real = int | fmpq | arb


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def binomial(n: Real, k: Real) -> Real:
    if isinstance(k, arb) or fmpq(k).q != 1:
        raise ArithmeticError("the lower index of a binomial is not an integer")
    ball(n)
    return prod(((n - fmpq(i)) / (i + 1) for i in range(int(fmpq(k).p))), start=fmpq(int(k >= 0)))


def ln(x: Real) -> Real:
    return ball(x).log()


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


N = fmpq(2)
k = fmpq(1)
M = fmpq(2)
u_1 = fmpq(1)
u_2 = fmpq(-1)
alpha = fmpq(1, 4)
means = fmpq(1)  # the number of values of the posterior mean

require(1 <= k < N, "hypothesis 1")
require((u_1 + u_2) / M == 0, "the posterior mean is 0 for every output")

lhs = ln(means)
rhs = ln(binomial(N, k))

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs < rhs, "the conclusion")
print("accepted")
