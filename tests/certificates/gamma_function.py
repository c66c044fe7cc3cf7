# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Proves the statement `for x in [2, 3]; lgamma(x) + integral(t, 0, 1, Q(t)*phi(t)) < factorial(x + 1/2)`.
#
# Checked: the assertion, on the closure of each range, and without any hypothesis on a variable.

import sys
from collections.abc import Callable
from contextlib import suppress

from flint import acb, arb, ctx, fmpq

ctx.prec = 96
Real = int | fmpq | arb


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def exp(x: Real) -> Real:
    return ball(x).exp()


def holds_on(relation: Callable[..., bool], box: list[arb], depth: int) -> bool:
    """Bisect the box until the relation is certain on each part."""
    with suppress(ArithmeticError):
        if relation(*box):
            return True
    i = depth % len(box)
    halves = [box[i].mid().union(end) for end in (box[i].lower(), box[i].upper())]
    return depth > 0 and all(holds_on(relation, [*box[:i], half, *box[i + 1 :]], depth - 1) for half in halves)


def integral(f: Callable[[acb], acb | Real], lower: Real, upper: Real) -> arb:
    return ball(acb.integral(lambda t, _: acb(f(t)), ball(lower), ball(upper)).real)


def lgamma(x: Real) -> Real:
    return (ball(x) + 0 * ball(x).log()).lgamma()  # undefined unless x > 0


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


def factorial_(x: Real) -> Real:
    return exp(lgamma(x + fmpq(1, 2) + 1))


def lhs(x: Real) -> Real:
    return (
        lgamma(x) + integral(lambda t: (t / arb(2).sqrt()).erfc() / 2 * ((-t * t / 2).exp() / (2 * arb.pi()).sqrt()), 0,
        1)
    )


def rhs(x: Real) -> Real:
    return factorial_(x)


require(holds_on(lambda x: lhs(x) < rhs(x), [ball(2).union(ball(3))], depth=8), "the conclusion")
print("accepted")
