"""The functions that the Arb printer copies into a certificate. Each may call only `ball`."""

import sys
from collections.abc import Callable
from contextlib import suppress
from math import prod

from flint import acb, arb, fmpq

Real = int | fmpq | arb


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


def agrees(x: Real, decimal: arb) -> bool:
    return ball(x).overlaps(decimal * arb(1, 1e-10))


def holds_on(relation: Callable[..., bool], box: list[arb], depth: int) -> bool:
    """Bisect the box until the relation is certain on each part."""
    with suppress(ArithmeticError):
        if relation(*box):
            return True
    i = depth % len(box)
    halves = [box[i].mid().union(end) for end in (box[i].lower(), box[i].upper())]
    return depth > 0 and all(holds_on(relation, [*box[:i], half, *box[i + 1 :]], depth - 1) for half in halves)


def integers(first: Real, last: Real) -> list[fmpq]:
    ends = [fmpq(end) for end in (first, last) if not isinstance(end, arb)]
    if [end.q for end in ends] != [1, 1]:
        raise ArithmeticError("an end is not an integer")
    return [fmpq(i) for i in range(int(ends[0].p), int(ends[1].p) + 1)]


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


def binomial(n: Real, k: Real) -> Real:
    if isinstance(k, arb) or fmpq(k).q != 1:
        raise ArithmeticError("the lower index of a binomial is not an integer")
    ball(n)
    return prod(((n - fmpq(i)) / (i + 1) for i in range(int(fmpq(k).p))), start=fmpq(int(k >= 0)))


def factorial(n: Real) -> Real:
    if isinstance(n, arb) or n < 0:
        raise ArithmeticError("the argument of a factorial is negative")
    return fmpq(prod(range(1, int(fmpq(n).p) + 1)))


def minimum(x: Real, y: Real) -> Real:
    return ball(x).min(ball(y)) if isinstance(x, arb) or isinstance(y, arb) else min(fmpq(x), fmpq(y))


def maximum(x: Real, y: Real) -> Real:
    return ball(x).max(ball(y)) if isinstance(x, arb) or isinstance(y, arb) else max(fmpq(x), fmpq(y))


def floor(x: Real) -> Real:
    return ball(x).floor() if isinstance(x, arb) else fmpq(fmpq(x).floor())


def lgamma(x: Real) -> Real:
    return (ball(x) + 0 * ball(x).log()).lgamma()  # undefined unless x > 0


def exp(x: Real) -> Real:
    return ball(x).exp()


def ln(x: Real) -> Real:
    return ball(x).log()


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


def sin(x: Real) -> Real:
    return ball(x).sin()


def cos(x: Real) -> Real:
    return ball(x).cos()


def atan(x: Real) -> Real:
    return ball(x).atan()


def sinh(x: Real) -> Real:
    return ball(x).sinh()


def cosh(x: Real) -> Real:
    return ball(x).cosh()


def tanh(x: Real) -> Real:
    return ball(x).tanh()


def phi(x: Real) -> Real:
    return (-ball(x) * x / 2).exp() / (2 * arb.pi()).sqrt()


def Q(x: Real) -> Real:
    return (ball(x) / arb(2).sqrt()).erfc() / 2
