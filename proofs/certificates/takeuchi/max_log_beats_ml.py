# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/max-log-beats-ml (The max-log estimator beats the ML estimator at every SNR).
#
# As printed: (34) has a smaller square error than the ML estimator at all SNRs.
#
# Checked: the hypotheses, and lhs >= rhs, where the statement needs lhs < rhs.
#
# Not checked: that the definitions are the paper's. The ML error is at most 2. The left side is a lower bound on the
# error of (34): unless some coordinate exceeds 1 + 6s, each zero with y_i ≥ 0 has an estimate of at least `least`.

import sys

from flint import arb, ctx, fmpq

ctx.prec = 64
Real = int | fmpq | arb


def Q(x: Real) -> Real:
    return (ball(x) / arb(2).sqrt()).erfc() / 2


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def exp(x: Real) -> Real:
    return ball(x).exp()


def ln(x: Real) -> Real:
    return ball(x).log()


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


N = fmpq(2) ** 16
k = fmpq(16)
beta = fmpq(1, 100)
sigma2 = 1 / beta
s = sqrt(sigma2 / ln(N / k))  # the deviation of the noise
least = 1 / (1 + exp((1 + 6 * s) / s ** 2))

lhs = least ** 2 * (N - k) / k * (fmpq(1, 2) - N * Q(6))
rhs = fmpq(2)

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs >= rhs, "the conclusion")
print("accepted")
