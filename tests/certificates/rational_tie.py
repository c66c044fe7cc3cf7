# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes the statement `for x in [1/3, 1/3]; x^-2 + max(x, 1/4) < 28/3`.
#
# Checked: the hypotheses, and `x^-2 + max(x, 1/4) >= 28/3` at x = 1/3.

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


def maximum(x: Real, y: Real) -> Real:
    return ball(x).max(ball(y)) if isinstance(x, arb) or isinstance(y, arb) else max(fmpq(x), fmpq(y))


x = fmpq(1, 3)

require(fmpq(1, 3) <= x <= fmpq(1, 3), "hypothesis 1")

lhs = power(x, -2) + maximum(x, fmpq(1, 4))
rhs = fmpq(28, 3)

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs >= rhs, "the conclusion")
print("accepted")
