# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes the statement `for x in (0, inf); for integer n in [2, inf); assume n*x > 1; Q(x) <= phi(x)/(n*x)`.
#
# Checked: the hypotheses, and `Q(x) > phi(x)/(n*x)` at x = 1, n = 2.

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


def phi(x: Real) -> Real:
    return (-ball(x) * x / 2).exp() / (2 * arb.pi()).sqrt()


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


x = fmpq(1)
n = fmpq(2)

require(0 < x, "hypothesis 1")
require(2 <= n, "hypothesis 2")
require(n * x > 1, "hypothesis 3")

lhs = Q(x)
rhs = phi(x) / (n * x)

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs > rhs, "the conclusion")
print("accepted")
