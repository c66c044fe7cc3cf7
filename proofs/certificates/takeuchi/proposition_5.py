# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/proposition-5 (A binomial sum weighted by its index).
#
# As printed: the identity (132).
#
# Checked: the hypotheses, and lhs < rhs, where the statement needs lhs = rhs.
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


def integers(first: Real, last: Real) -> list[fmpq]:
    ends = [fmpq(end) for end in (first, last) if not isinstance(end, arb)]
    if [end.q for end in ends] != [1, 1]:
        raise ArithmeticError("an end is not an integer")
    return [fmpq(i) for i in range(int(ends[0].p), int(ends[1].p) + 1)]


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


k = fmpq(1)
x = fmpq(1)

require(k >= 1, "hypothesis 1")

lhs = sum((binomial(k, j) * j * power(x, j) for j in integers(0, k)), start=fmpq(0))
rhs = k * x * power(1 + x, k)

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs < rhs, "the conclusion")
print("accepted")
