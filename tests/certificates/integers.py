# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Proves the statement `for integer n in [1, 6]; for integer k in (0, n]; product(j, 1, k, (n - j + 1)/j) = binomial(n,
# k) <= factorial(n)`.
#
# Checked: the assertion, on the closure of each range, and without any hypothesis on a variable.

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


def factorial(n: Real) -> Real:
    if isinstance(n, arb) or n < 0:
        raise ArithmeticError("the argument of a factorial is negative")
    return fmpq(prod(range(1, int(fmpq(n).p) + 1)))


def integers(first: Real, last: Real) -> list[fmpq]:
    ends = [fmpq(end) for end in (first, last) if not isinstance(end, arb)]
    if [end.q for end in ends] != [1, 1]:
        raise ArithmeticError("an end is not an integer")
    return [fmpq(i) for i in range(int(ends[0].p), int(ends[1].p) + 1)]


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


def lhs(n: Real, k: Real) -> Real:
    return prod(((n - j + 1) / j for j in integers(1, k)), start=fmpq(1))


def side_2(n: Real, k: Real) -> Real:
    return binomial(n, k)


def rhs(n: Real) -> Real:
    return factorial(n)


require(all(lhs(n, k) == side_2(n, k) <= rhs(n) for n in integers(1, 6) for k in integers(1, n)), "the conclusion")
print("accepted")
