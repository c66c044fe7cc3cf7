# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes huleihel-merhav/fixed-order (Lemmas 3 and 4 for a fixed number of rows).
#
# As printed: (49) holds for a fixed number m of rows.
#
# Checked: the hypotheses, and lhs < rhs for every h in its range, where the statement needs lhs = rhs.
#
# Not checked: that the definitions are the paper's. Let m = 1, G = I, h = 1/l and √l X_j = μ ± 1. Then B has the mean 1
# + μ² and the variance 4μ²h, so by Taylor's theorem the left side bounds E 1/(B + γ) from above.

import sys
from collections.abc import Callable
from contextlib import suppress

from flint import arb, ctx, fmpq

ctx.prec = 96
Real = int | fmpq | arb


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def holds_on(relation: Callable[..., bool], box: list[arb], depth: int) -> bool:
    """Bisect the box until the relation is certain on each part."""
    with suppress(ArithmeticError):
        if relation(*box):
            return True
    i = depth % len(box)
    halves = [box[i].mid().union(end) for end in (box[i].lower(), box[i].upper())]
    return depth > 0 and all(holds_on(relation, [*box[:i], half, *box[i + 1 :]], depth - 1) for half in halves)


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


mu = fmpq(1)
gamma = fmpq(1)

require(gamma > 0, "hypothesis 1")


def lhs(h: Real) -> Real:
    return 1 / (1 + mu ** 2 + gamma) + 4 * mu ** 2 * h / gamma ** 3


rhs = 1 / (1 + gamma)

require(holds_on(lambda h: lhs(h) < rhs, [ball(0).union(ball(fmpq(1, 100)))], depth=8), "the conclusion")
print("accepted")
