# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes huleihel-merhav/eq-C.79 (The averages as a backward martingale).
#
# As printed: given Tₙ, Y, X and W, all K_i = φ(|hᵢᵀY|²) have the same mean.
#
# Checked: the hypotheses, and lhs > rhs, where the statement needs lhs = rhs.
#
# Not checked: that the definitions are the paper's. No step of our derivation is needed.

import sys

from flint import arb, ctx, fmpq

ctx.prec = 64
Real = int | fmpq | arb


def agrees(x: Real, decimal: arb) -> bool:
    return ball(x).overlaps(decimal * arb(1, 1e-10))


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


x1 = fmpq(2)
x2 = fmpq(1)
x3 = fmpq(0)
x4 = fmpq(0)
w1 = fmpq(1)
w2 = fmpq(0)
w3 = fmpq(-2)


def dot(a: list[fmpq], b: list[fmpq]) -> fmpq:
    return sum((x * y for x, y in zip(a, b, strict=True)), start=fmpq(0))


# Of the 2¹² equally likely 3 × 4 matrices with entries ±1/2, keep those with the given Y and Tₙ, for φ(u) = u.
X, W, Y, T = [x1, x2, x3, x4], [w1, w2, w3], [fmpq(-1, 2)] * 3, fmpq(3, 4)
outcomes = []
for bits in range(2**12):
    H = [[fmpq(2 * (bits >> (4 * i + j) & 1) - 1, 2) for j in range(4)] for i in range(3)]
    K = [dot([row[j] for row in H], Y) ** 2 for j in range(4)]
    if [dot(row, X) + noise for row, noise in zip(H, W, strict=True)] == Y and sum(K) == T:
        outcomes.append(K)

lhs = sum((K[3] for K in outcomes), start=fmpq(0)) / len(outcomes)
rhs = sum((K[0] for K in outcomes), start=fmpq(0)) / len(outcomes)


require(agrees(lhs, arb("0.3125")) and agrees(rhs, arb("0.0625")), "the sides agree with the errata")

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs > rhs, "the conclusion")
print("accepted")
