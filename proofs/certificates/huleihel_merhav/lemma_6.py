# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes huleihel-merhav/lemma-6 (Convergence of expectations and uniform integrability).
#
# As printed: E f(Xₙ) → E f(X) only if f(Xₙ) is asymptotically uniformly integrable.
#
# Checked: the hypotheses, and lhs > rhs for every h in its range, where the statement needs lhs = rhs.
#
# Not checked: that the definitions are the paper's. Nor is this step, which is ours. Let f(x) = x and h = 1/n. Xₙ is
# (2j − 1)n with probability h^d/2 for j = 0 and 1, and otherwise 0, so it tends to 0 in law. The left side is E[|Xₙ|;
# |Xₙ| > M] for any M < n.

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


def integers(first: Real, last: Real) -> list[fmpq]:
    ends = [fmpq(end) for end in (first, last) if not isinstance(end, arb)]
    if [end.q for end in ends] != [1, 1]:
        raise ArithmeticError("an end is not an integer")
    return [fmpq(i) for i in range(int(ends[0].p), int(ends[1].p) + 1)]


def power(x: Real, y: Real) -> Real:
    base = ball(x)
    if isinstance(y, arb) or fmpq(y).q != 1 or abs(fmpq(y)) > 10_000:
        return base ** ball(y)
    n = int(fmpq(y).p)
    if not isinstance(x, arb):
        return fmpq(x) ** n
    return prod([base] * n, start=arb(1)) if n >= 0 and base.contains(0) else base**n


d = fmpq(1)

require(sum(((2 * j - 1) / 2 for j in integers(0, 1)), start=fmpq(0)) == 0, "the mean of Xₙ is 0")


def lhs(h: Real) -> Real:
    return sum((abs(2 * j_ - 1) / 2 * power(h, d - 1) for j_ in integers(0, 1)), start=fmpq(0))


rhs = fmpq(0)

require(holds_on(lambda h: lhs(h) > rhs, [ball(0).union(ball(1))], depth=8), "the conclusion")
print("accepted")
