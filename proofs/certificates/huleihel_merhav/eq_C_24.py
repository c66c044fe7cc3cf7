# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes huleihel-merhav/eq-C.24 (The upper bound on the number of constrained vectors).
#
# As printed: the number of vectors in F_δ is at most R_δ of (C.24).
#
# Checked: the hypotheses, and lhs > rhs, where the statement needs lhs <= rhs.
#
# Not checked: that the definitions are the paper's. No step of our derivation is needed.

import sys
from math import prod

from flint import arb, ctx, fmpq

ctx.prec = 64
Real = int | fmpq | arb


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def binomial(n: Real, k: Real) -> Real:
    if isinstance(k, arb) or fmpq(k).q != 1:
        raise ArithmeticError("the lower index of a binomial is not an integer")
    ball(n)
    return prod(((n - fmpq(i)) / (i + 1) for i in range(int(fmpq(k).p))), start=fmpq(int(k >= 0)))


def cosh(x: Real) -> Real:
    return ball(x).cosh()


def exp(x: Real) -> Real:
    return ball(x).exp()


def integers(first: Real, last: Real) -> list[fmpq]:
    ends = [fmpq(end) for end in (first, last) if not isinstance(end, arb)]
    if [end.q for end in ends] != [1, 1]:
        raise ArithmeticError("an end is not an integer")
    return [fmpq(i) for i in range(int(ends[0].p), int(ends[1].p) + 1)]


def ln(x: Real) -> Real:
    return ball(x).log()


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


sizes_1 = fmpq(10)  # the number of indices with u_i = u_1
sizes_2 = fmpq(10)
u_1 = fmpq(0)
u_2 = fmpq(1)
odds_1 = fmpq(1)  # exp(α)
odds_2 = fmpq(1, 9)  # exp(−γ)
delta = fmpq(2)
n_rho = fmpq(3)
n_m = fmpq(4)
chance = odds_2 / (1 + odds_2)  # (1 + tanh(−γ/2))/2
n = sizes_1 + sizes_2
gamma = -ln(odds_2)
# (C.15), with j ones where u_i = 1 and i ones elsewhere
count = (
    sum((sum((binomial(sizes_2, j) * binomial(sizes_1, i) for i in integers(n_m - delta - j, n_m + delta - j)),
    start=fmpq(0)) for j in integers(n_rho - delta, n_rho + delta)), start=fmpq(0))
)

require(n_rho == delta + (sizes_1 * u_1 + sizes_2 * u_2) * chance, "(C.22)")
require(n_m == delta + (sizes_1 + sizes_2) * chance, "(C.23)")

lhs = count
rhs = exp(-n * gamma / 2 + gamma * (n_m - delta) + n * ln(2 * cosh(gamma / 2)))

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs > rhs, "the conclusion")
print("accepted")
