# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes the statement `for x in (-1, 2); ln(1 + x) + abs(x)/3 + Q(x) < x*exp(x) + 1/2`.
#
# Checked: the hypotheses, and `ln(1 + x) + abs(x)/3 + Q(x) >= x*exp(x) + 1/2` at x = 0.

import sys

from flint import arb, ctx, fmpq

ctx.prec = 64
Real = int | fmpq | arb


def Q(x: Real) -> Real:
    if x == 0:
        return fmpq(1, 2)
    return (ball(x) / arb(2).sqrt()).erfc() / 2


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def exp(x: Real) -> Real:
    if x == 0:
        return fmpq(1)
    return ball(x).exp()


def ln(x: Real) -> Real:
    if x == 1:
        return fmpq(0)
    return ball(x).log()


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


x = fmpq(0)

require(-1 < x < 2, "hypothesis 1")

lhs = ln(1 + x) + abs(x) / 3 + Q(x)
rhs = x * exp(x) + fmpq(1, 2)

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs >= rhs, "the conclusion")
print("accepted")
