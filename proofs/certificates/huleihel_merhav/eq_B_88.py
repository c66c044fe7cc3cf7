# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes huleihel-merhav/eq-B.88 (The first term of (B.83), with all rows).
#
# As printed: the two sides of (B.88) are equal matrices, so they have equal traces.
#
# Checked: the hypotheses, and lhs > rhs, where the statement needs lhs = rhs.
#
# Not checked: that the definitions are the paper's. No step of our derivation is needed.

import sys

from flint import arb, ctx, fmpq, fmpq_mat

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


k = fmpq(2)
beta = fmpq(1, 1000)
sigma2 = fmpq(3)
s_1 = fmpq(1)
s_2 = fmpq(1)
s_3 = fmpq(0)
s_4 = fmpq(1)
r_1 = fmpq(0)
r_2 = fmpq(1)
r_3 = fmpq(1)
r_4 = fmpq(1)


H = [[fmpq(entry, 21) for entry in row] for row in [[-39, -4, 24, -32], [-4, 31, 31, -25]]]
n = len(H[0])
s, r = ([j for j in range(n) if pattern[j] == 1] for pattern in ([s_1, s_2, s_3, s_4], [r_1, r_2, r_3, r_4]))


def match(rows: list[int], columns: list[int]) -> fmpq_mat:  # Q of (52), and I for equal supports
    return fmpq_mat([[int(i == j) for j in columns] for i in rows])


def gram(rows: list[list[fmpq]], support: list[int]) -> fmpq_mat:
    H_s = fmpq_mat([[row[j] for j in support] for row in rows])
    return H_s.transpose() * H_s


def resolvent(rows: list[list[fmpq]], support: list[int]) -> fmpq_mat:  # (53) to (55)
    return (beta * gram(rows, support) + match(support, support) / sigma2).inv()


def trace(matrix: fmpq_mat) -> fmpq:
    return sum((matrix[i, i] for i in range(matrix.nrows())), start=fmpq(0))


# Row i is the first. (B.88) is stated for any ψₙ.
psi = beta * k / n / (1 + beta * trace(resolvent(H, s)) / n)
D_inverse = match(s, s) / (psi + 1 / sigma2)  # (B.85)
tail = match(s, r) * resolvent(H[1:], r) * match(r, s)
lhs = trace((resolvent(H[1:], s) - D_inverse) * tail)
rhs = trace(D_inverse * (psi * match(s, s) - beta * gram(H, s)) * resolvent(H[1:], s) * tail)


require(agrees(lhs, arb("-0.0682794868681")) and agrees(rhs, arb("-0.131442071057")), "the sides agree with the errata")

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs > rhs, "the conclusion")
print("accepted")
