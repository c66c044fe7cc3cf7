# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes huleihel-merhav/footnote-6 (Lemma 4 for a tight sequence of weights).
#
# As printed: (49) holds for weights Θ with tight spectral distributions.
#
# Checked: the hypotheses, and lhs >= rhs, where the statement needs lhs < rhs.
#
# Not checked: that the definitions are the paper's. Nor is this step, which is ours. This is only the first term of a
# sequence, with Θ = 3m(2m)^(2m) e₁e₁ᵀ and entries ±1/√m. That the error is at least 1 for every m rests on
# proofs/huleihel_merhav/weighted_traces.md alone.

import sys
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


m = fmpq(1)
S = (sqrt(5) - 1) / 2  # the solution of (48) at z = −1
resolvent = fmpq(1, 1 + 1)  # (B + I)⁻¹, as B = X² = 1

lhs = 3 * power(2 * m, 2 * m) * abs(resolvent - S)
rhs = fmpq(1)

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs >= rhs, "the conclusion")
print("accepted")
