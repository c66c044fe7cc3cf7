# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes huleihel-merhav/eq-C.32 (The lower bound on the number of constrained vectors).
#
# As printed: P(v ∉ F_δ) ≤ τ for large n, by (C.31).
#
# Checked: the hypotheses, and lhs > rhs for every h in its range, where the statement needs lhs <= rhs.
#
# Not checked: that the definitions are the paper's. Let h = 1/n with n a multiple of 8, and let half of the u_i be 1
# and half be 2. F_δ allows (2δ + 1)² pairs of two binomial counts. By Stirling's formula each count has a probability
# of at most 1/√(2π variance), so the left side bounds P(v ∉ F_δ) from below.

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


delta = fmpq(1)
tau = fmpq(1, 2)
chance_1 = fmpq(3, 9) / (1 + fmpq(3, 9))  # P(v_i = 1) by (C.16), for u_i = 1, exp(α) = 3 and exp(γ) = 9
chance_2 = fmpq(3) ** 2 / 9 / (1 + fmpq(3) ** 2 / 9)  # for u_i = 2


def lhs(h: Real) -> Real:
    return 1 - (2 * delta + 1) ** 2 * h / (arb.pi() * sqrt(chance_1 * (1 - chance_1) * chance_2 * (1 - chance_2)))


rhs = tau

require(holds_on(lambda h: lhs(h) > rhs, [ball(0).union(ball(fmpq(1, 32)))], depth=8), "the conclusion")
print("accepted")
