# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Proves the statement `for x in [0, pi/2]; for y in [-1, 1]; -3 < sqrt(x)*cos(y) - y^2 + tanh(x*y) < 2.5`.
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


def cos(x: Real) -> Real:
    return ball(x).cos()


def tanh(x: Real) -> Real:
    return ball(x).tanh()


lhs = fmpq(-3)


def side_2(x: Real, y: Real) -> Real:
    return ball(x).nonnegative_part().sqrt() * cos(y) - power(y, 2) + tanh(x * y)


rhs = fmpq(5, 2)

require(
    holds_on(lambda x, y: lhs < side_2(x, y) < rhs, [ball(0).union(ball(arb.pi() / 2)), ball(-1).union(ball(1))],
    depth=16),
    "the conclusion",
)
print("accepted")
