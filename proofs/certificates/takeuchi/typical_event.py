# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/typical-event (The truncation keeps almost all of the noise).
#
# As printed: P(E_b) tends to 1 for γ < C11/(C11 + 1).
#
# Checked: the hypotheses, and lhs < rhs for every r in its range, where the statement needs lhs >= rhs.
#
# Not checked: that the definitions are the paper's. Let L = ln(N/k), r = 1/√L and k = exp(κL). By (105) and (112), −ln
# P(E_b) ≥ 2k Q(x) with x = √(2cL). As Q(x) ≥ φ(x)/(1 + x) and exp(y) ≥ y, the left side bounds 1/(−ln P(E_b)) from
# above. So P(E_b) < 1/e for every L ≥ 400.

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


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


M = fmpq(1)  # the alphabet is {1}
u_min = fmpq(1)
u_max = fmpq(1)
sigma2 = fmpq(4)
epsilon = fmpq(1, 2)
gamma = fmpq(1, 4)
t = u_max ** 2 / (2 * sigma2)
C11 = sigma2 / (2 * u_max ** 2) * (1 - t) ** 2  # (26)
kappa = gamma / (1 - gamma)
c = (1 - t - epsilon) ** 2 / (4 * t)

require(sigma2 > u_max ** 2 / 2, "the hypothesis of Lemma 2")
require(0 <= gamma < C11 / (C11 + 1), "hypothesis 2")
require(kappa * u_max / u_min < epsilon < 1 - t, "(120)")
require(kappa > c, "hypothesis 4")


def lhs(r: Real) -> Real:
    return sqrt(2 * arb.pi()) * r * (r + sqrt(2 * c)) / (2 * (kappa - c))


rhs = fmpq(1)

require(holds_on(lambda r: lhs(r) < rhs, [ball(0).union(ball(fmpq(1, 20)))], depth=8), "the conclusion")
print("accepted")
