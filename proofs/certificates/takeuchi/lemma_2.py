# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/lemma-2 (The observation is indistinguishable from Gaussian noise).
#
# As printed: D(p‖q) tends to 0 for γ below (25).
#
# Checked: the hypotheses, and lhs < rhs for every r in its range, where the statement needs lhs >= rhs.
#
# Not checked: that the definitions are the paper's. Nor is this step, which is ours. Let n = N/k, L = ln n, r = 1/√L
# and k = ⌈n^κ L⌉. proofs/takeuchi/divergence.md derives D(p‖q) ≥ k n^−κ*/(16 √(2π) M² (1 + ρ √(2tL))) for large n. As κ
# > κ*, the left side bounds 1/D(p‖q) from above. So D(p‖q) > 1 for all large n.

import sys
from collections.abc import Callable
from contextlib import suppress
from math import prod

from flint import arb, ctx, fmpq

ctx.prec = 512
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


def minimum(x: Real, y: Real) -> Real:
    return ball(x).min(ball(y)) if isinstance(x, arb) or isinstance(y, arb) else min(fmpq(x), fmpq(y))


def ln(x: Real) -> Real:
    return ball(x).log()


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


def Q(x: Real) -> Real:
    return (ball(x) / arb(2).sqrt()).erfc() / 2


M = fmpq(1)  # the alphabet is {1}
u_min = fmpq(1)
u_max = fmpq(1)
sigma2 = fmpq(3, 5)
gamma = fmpq(1, 20)
t = u_max ** 2 / (2 * sigma2)
C0 = sigma2 / u_max ** 2 * (1 - t)  # (26)
C11 = sigma2 / (2 * u_max ** 2) * (1 - t) ** 2  # (26)
C12 = (u_max - u_min / 2) ** 2 / (2 * sigma2)  # (27)
kappa = gamma / (1 - gamma)
rho = minimum(1, (1 - t) / (2 * t))
N = power(2, 200)
k = fmpq(2) ** 10
s = sqrt(sigma2 / ln(N / k))  # the deviation of the noise
level = (1 + rho) * u_max
under_p = k / N * Q((level - u_max) / s) + (1 - k / N) * Q(level / s)  # P(y₁ > level)
under_q = Q(level / sqrt(s ** 2 + k / N * u_max ** 2))
kl = under_p * ln(under_p / under_q) + (1 - under_p) * ln((1 - under_p) / (1 - under_q))

require(sigma2 > u_max ** 2 / 2, "the hypothesis of Lemma 2")
require(0 <= gamma < minimum(C0 / (C0 + sigma2 / (u_max * u_min)), (C11 + C12) / (C11 + C12 + 3)), "(25)")
require(kappa > rho - rho * (1 + rho) * t, "κ > κ*")
require(N * kl > 100, "D(p‖q) > 100 at N = 2^200 and k = N^γ, by data processing alone")


def lhs(r: Real) -> Real:
    return 16 * sqrt(2 * arb.pi()) * M ** 2 * r * (r + rho * sqrt(2 * t))


rhs = fmpq(1)

require(holds_on(lambda r: lhs(r) < rhs, [ball(0).union(ball(fmpq(1, 10)))], depth=8), "the conclusion")
print("accepted")
