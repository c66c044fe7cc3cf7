# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes huleihel-merhav/remark-4 (Lemma 4 without normalisation).
#
# As printed: (50) holds for weights Θ of bounded Frobenius norm.
#
# Checked: the hypotheses, and lhs < rhs for every h in its range, where the statement needs lhs = rhs.
#
# Not checked: that the definitions are the paper's. Let G = I, l = m, h = 1/m, Θ = 11ᵀ/m and √l X_ij = μ ± 1.
# proofs/huleihel_merhav/weighted_traces.md derives that the left side bounds the mean of tr Θ(B + γI)⁻¹ from above.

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


mu = fmpq(3)
gamma = fmpq(1, 2)
S = (sqrt(1 + 4 / gamma) - 1) / 2  # the solution of (48) at z = −γ

require(mu > 1, "hypothesis 1")


def lhs(h: Real) -> Real:
    return (1 + 1 / gamma) * h / (mu - 1) ** 2


rhs = S

require(holds_on(lambda h: lhs(h) < rhs, [ball(0).union(ball(1))], depth=8), "the conclusion")
print("accepted")
