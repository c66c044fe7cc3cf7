# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/eq-44 (The posterior mean of one coordinate).
#
# As printed: the posterior mean of a coordinate is (44).
#
# Checked: the hypotheses, and lhs > rhs, where the statement needs lhs = rhs.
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


k = fmpq(1)
M = fmpq(2)
u_1 = fmpq(-1)
u_2 = fmpq(1)
y_1 = fmpq(1)
y_2 = fmpq(1)
noise_variance = fmpq(1, 8)
p1_0 = exp(-y_1 ** 2 / (2 * noise_variance))  # the likelihood of x_1 = 0
p1_1 = exp(-(y_1 - u_1) ** 2 / (2 * noise_variance))  # of u_1
p1_2 = exp(-power(y_1 - u_2, 2) / (2 * noise_variance))  # of u_2
p2_0 = exp(-y_2 ** 2 / (2 * noise_variance))  # the likelihood of x_2 = 0
p2_1 = exp(-(y_2 - u_1) ** 2 / (2 * noise_variance))  # of u_1
p2_2 = exp(-power(y_2 - u_2, 2) / (2 * noise_variance))  # of u_2
mean = (u_1 * p1_1 + u_2 * p1_2) * p2_0 / ((p1_1 + p1_2) * p2_0 + p1_0 * (p2_1 + p2_2))  # (43), over all 4 signals
L_opt = ln(p2_1 + p2_2) - ln(p2_0)  # (45), with k − 1 in its second sum

lhs = mean
rhs = (u_1 * p1_1 + u_2 * p1_2) / M / ((p1_1 + p1_2) / M + p1_0 * exp(L_opt))

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs > rhs, "the conclusion")
print("accepted")
