# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes the statement `for a in [1, 3]; let f = sqrt(a)*ln(1 + a)^2/a^1.5; integral(a, 1, 2, f) < floor(a + 1/3)/10`.
#
# Checked: the hypotheses, and `integral(a, 1, 2, f) >= floor(a + 1/3)/10` at a = 1.

import sys
from collections.abc import Callable
from math import prod

from flint import acb, arb, ctx, fmpq

ctx.prec = 64
Real = int | fmpq | arb


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


def integral(f: Callable[[acb], acb | Real], lower: Real, upper: Real) -> arb:
    return ball(acb.integral(lambda t, _: acb(f(t)), ball(lower), ball(upper)).real)


def power(x: Real, y: Real) -> Real:
    base = ball(x)
    if isinstance(y, arb) or fmpq(y).q != 1 or abs(fmpq(y)) > 10_000:
        return base ** ball(y)
    n = int(fmpq(y).p)
    if not isinstance(x, arb):
        return fmpq(x) ** n
    return prod([base] * n, start=arb(1)) if n >= 0 and base.contains(0) else base**n


def floor(x: Real) -> Real:
    return ball(x).floor() if isinstance(x, arb) else fmpq(fmpq(x).floor())


def ln(x: Real) -> Real:
    return ball(x).log()


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


a = fmpq(1)


def f_(a_: Real) -> Real:
    return sqrt(a_) * power(ln(1 + a_), 2) / power(a_, fmpq(3, 2))


require(1 <= a <= 3, "hypothesis 1")

lhs = (
    integral(lambda a_: a_.sqrt(analytic=True) * (1 + a_).log(analytic=True) ** 2 / acb(a_).pow(acb(fmpq(3, 2)),
    analytic=True), 1, 2)
)
rhs = floor(a + fmpq(1, 3)) / 10

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs >= rhs, "the conclusion")
print("accepted")
