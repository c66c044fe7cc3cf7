# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Proves the statement `for x in [1/2, 1]; stieltjes(x, 0.3, 2) + erf(1)*logistic(x) < sinh(2)`.
#
# Checked: the assertion, on the closure of each range, and without any hypothesis on a variable.

import sys
from collections.abc import Callable
from contextlib import suppress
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


def holds_on(relation: Callable[..., bool], box: list[arb], depth: int) -> bool:
    """Bisect the box until the relation is certain on each part."""
    with suppress(ArithmeticError):
        if relation(*box):
            return True
    i = depth % len(box)
    halves = [box[i].mid().union(end) for end in (box[i].lower(), box[i].upper())]
    return depth > 0 and all(holds_on(relation, [*box[:i], half, *box[i + 1 :]], depth - 1) for half in halves)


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


def sinh(x: Real) -> Real:
    return ball(x).sinh()


def Q(x: Real) -> Real:
    return (ball(x) / arb(2).sqrt()).erfc() / 2


def stieltjes(x: Real) -> Real:
    return 2 / (power(power(2 * (fmpq(3, 10) - x) + 1, 2) + 2 * x * 4, fmpq(1, 2)) + (2 * (fmpq(3, 10) - x) + 1))


erf = 1 - 2 * Q(power(2, fmpq(1, 2)) * 1)


def logistic(x: Real) -> Real:
    return 1 / (exp(-x) + 1)


def lhs(x: Real) -> Real:
    return stieltjes(x) + erf * logistic(x)


rhs = sinh(2)

require(holds_on(lambda x: lhs(x) < rhs, [ball(fmpq(1, 2)).union(ball(1))], depth=8), "the conclusion")
print("accepted")
