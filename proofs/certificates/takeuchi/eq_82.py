# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/eq-82 (Mixed errors in Appendix C).
#
# As printed: P(W > 0, W′ > 0, W + W′ ≥ d | x) is at most (82).
#
# Checked: the hypotheses, and lhs > rhs, where the statement needs lhs <= rhs.
#
# Not checked: that the definitions are the paper's. Nor is this step, which is ours. The left side is a lower bound on
# the probability. It adds disjoint events, one for each cell of a grid on [0, 1]: the largest observation of a zero
# lies in the cell, one signal entry is seen below the cell, and the others above it, w′ of them beyond 3/2. On each,
# the ML estimate has W = 1 and W′ = w′.

import sys
from math import prod

from flint import arb, ctx, fmpq

ctx.prec = 96
Real = int | fmpq | arb


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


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


def binomial(n: Real, k: Real) -> Real:
    if isinstance(k, arb) or fmpq(k).q != 1:
        raise ArithmeticError("the lower index of a binomial is not an integer")
    ball(n)
    return prod(((n - fmpq(i)) / (i + 1) for i in range(int(fmpq(k).p))), start=fmpq(int(k >= 0)))


def minimum(x: Real, y: Real) -> Real:
    return ball(x).min(ball(y)) if isinstance(x, arb) or isinstance(y, arb) else min(fmpq(x), fmpq(y))


def exp(x: Real) -> Real:
    return ball(x).exp()


def ln(x: Real) -> Real:
    return ball(x).log()


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


def Q(x: Real) -> Real:
    return (ball(x) / arb(2).sqrt()).erfc() / 2


N = fmpq(2) ** 40
k = fmpq(8)
M = fmpq(2)  # the alphabet is {1, 2}
u_min = fmpq(1)
d_min = fmpq(1)
sigma2 = fmpq(1, 50)
x = fmpq(1)  # each non-zero entry of the signal
w_prime = fmpq(1)
d = fmpq(2)
s = sqrt(sigma2 / ln(N / k))  # the deviation of the noise
a = 2 * (1 - sqrt(2 * sigma2) / u_min)
E_min = minimum(a ** 2 * u_min ** 2, a * d_min ** 2) / (8 * sigma2)
r = 2 * exp(1) * k / d * M * power(N / k, -E_min)
cells = fmpq(256)
wrong = Q(fmpq(1, 2) / s)  # the probability that a signal entry is nearer to another point of the alphabet
# the events of the header, for one choice of the signal entries
swaps = (
    sum(((N - k) * (Q(i / cells / s) - Q((i + 1) / cells / s)) * power(1 - Q(i / cells / s), N - k - 1) * Q((cells - i)
    / cells / s) * power(1 - Q((cells - i - 1) / cells / s) - wrong, k - 1 - w_prime) for i in integers(0, 255)),
    start=fmpq(0))
)
probability = k * binomial(k - 1, w_prime) * power(wrong, w_prime) * swaps

require(1 <= k < N, "hypothesis 1")
require(0 < sigma2 < u_min ** 2 / 2, "the hypothesis of Theorem 1")
require(d - 1 < k / sqrt(ln(N / k)) <= d, "the choice of d")

lhs = probability
rhs = sum(((j - 1) * power(r, j) for j in integers(d, k)), start=fmpq(0))

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs > rhs, "the conclusion")
print("accepted")
