# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes huleihel-merhav/eq-27 (The known-support error at high SNR).
#
# As printed: β σ² p b(p) tends to σ² p/(R − p).
#
# Checked: the hypotheses, and lhs > rhs for every h in its range, where the statement needs lhs = rhs.
#
# Not checked: that the definitions are the paper's. Nor is this step, which is ours. Here h = 1/β, and the left side is
# continuous at h = 0.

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


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


p = fmpq(1, 8)
R = fmpq(3, 8)
sigma2 = fmpq(1, 4)


def B(h: Real) -> Real:
    return h + sigma2 * (R - p)


def beta_b(h: Real) -> Real:
    return 2 / (B(h) + sqrt(power(B(h), 2) + 4 * sigma2 * p * h))  # β b(p) by (9), with the root in the denominator


require(0 < p < R, "hypothesis 1")


def lhs(h: Real) -> Real:
    return sigma2 * p * beta_b(h)


rhs = sigma2 * p / (R - p)

require(holds_on(lambda h: lhs(h) > rhs, [ball(0).union(ball(fmpq(1, 100)))], depth=8), "the conclusion")
print("accepted")
