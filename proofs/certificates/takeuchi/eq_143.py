# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/eq-143 (The range in which the atypical terms vanish).
#
# As printed: the bound (148) tends to 0 under (120) and (143).
#
# Checked: the hypotheses, and lhs < rhs for every h in its range, where the statement needs lhs >= rhs.
#
# Not checked: that the definitions are the paper's. Nor is this step, which is ours. Let n = N/k, h = 1/ln n and k =
# n^κ. The logarithm of the power in braces in (148) is at least n^(κ − C12)/4 ≥ (κ − C12)²/(8h²), and the other factors
# exceed n^−C11. So the left side bounds the reciprocal of ln (148) from above, and (148) exceeds e for every ln n ≥
# 500.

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


M = fmpq(1)  # the alphabet is {1}
u_min = fmpq(1)
u_max = fmpq(1)
sigma2 = fmpq(2)
gamma = fmpq(1, 6)
epsilon = fmpq(1, 2)
t = u_max ** 2 / (2 * sigma2)
C11 = sigma2 / (2 * u_max ** 2) * (1 - t) ** 2  # (26)
C12 = (u_max - u_min / 2) ** 2 / (2 * sigma2)  # (27)
kappa = gamma / (1 - gamma)

require(sigma2 > u_max ** 2 / 2, "the hypothesis of Lemma 2")
require(0 <= gamma < (C11 + C12) / (C11 + C12 + 3), "(143)")
require(kappa * u_max / u_min < epsilon < 1 - t, "(120)")
require(kappa > C12, "hypothesis 4")
require((kappa - C12) ** 2 / 8 > C11 / 500, "the divisor of the left side is positive")


def lhs(h: Real) -> Real:
    return power(h, 2) / ((kappa - C12) ** 2 / 8 - C11 * h)


rhs = fmpq(1)

require(holds_on(lambda h: lhs(h) < rhs, [ball(0).union(ball(fmpq(1, 500)))], depth=8), "the conclusion")
print("accepted")
