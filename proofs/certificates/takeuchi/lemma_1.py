# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/lemma-1 (Gallager's bound on the probability of an error pattern).
#
# As printed: the ML estimate has W = w and W′ = w′ with a probability of at most (16).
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

ctx.prec = 64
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


def exp(x: Real) -> Real:
    return ball(x).exp()


def ln(x: Real) -> Real:
    return ball(x).log()


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


def Q(x: Real) -> Real:
    return (ball(x) / arb(2).sqrt()).erfc() / 2


N = fmpq(1024)
k = fmpq(128)
M = fmpq(1)  # the alphabet is {1}
u_min = fmpq(1)
u_max = fmpq(1)
sigma2 = fmpq(1, 25)
x = fmpq(1)  # each non-zero entry of the signal
w = fmpq(1)
w_prime = fmpq(0)
s = sqrt(sigma2 / ln(N / k))  # the deviation of the noise
E = (u_min ** 2 / (4 * sigma2) - 1) * w  # (18), with w′ = 0
cells = fmpq(256)
wrong = fmpq(0)  # the probability that a signal entry is nearer to another point of the alphabet
# the events of the header, for one choice of the signal entries
swaps = (
    sum(((N - k) * (Q(i / cells / s) - Q((i + 1) / cells / s)) * power(1 - Q(i / cells / s), N - k - 1) * Q((cells - i)
    / cells / s) * power(1 - Q((cells - i - 1) / cells / s) - wrong, k - 1 - w_prime) for i in integers(0, 255)),
    start=fmpq(0))
)
probability = k * binomial(k - 1, w_prime) * power(wrong, w_prime) * swaps

require(1 <= k < N, "hypothesis 1")
require(0 < sigma2 < u_min ** 2 / 8, "the first case of (17)")

lhs = probability
rhs = power(exp(1) * k / w, w) * binomial(k - w, w_prime) * power(M, w) * power(M - 1, w_prime) * power(N / k, -E)

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs > rhs, "the conclusion")
print("accepted")
