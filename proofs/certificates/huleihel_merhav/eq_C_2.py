# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes huleihel-merhav/eq-C.2 (The equivalents, for every support at once).
#
# As printed: (1/n) ln ξ is near β²fₙ/2 − mĪ/2 on all supports at once.
#
# Checked: the hypotheses, and lhs > rhs, where the statement needs lhs <= rhs.
#
# Not checked: that the definitions are the paper's. H is Gaussian, and s holds the columns with x_i = 0 and |hᵢᵀy| >
# a‖y‖/√n. The law of large numbers gives the three limits. The right side is the limit of β‖y‖²/(2n), which bounds the
# true quantity on every support.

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


def ln(x: Real) -> Real:
    return ball(x).log()


def minimum(x: Real, y: Real) -> Real:
    return ball(x).min(ball(y)) if isinstance(x, arb) or isinstance(y, arb) else min(fmpq(x), fmpq(y))


def phi(x: Real) -> Real:
    return (-ball(x) * x / 2).exp() / (2 * arb.pi()).sqrt()


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


def sqrt(x: Real) -> Real:
    return ball(x).sqrt()


p = fmpq(1, 10)
R = fmpq(3, 10)
beta = fmpq(10000)
sigma2 = fmpq(1)
a = fmpq(8, 5)
P_y = p * sigma2 * R + R / beta  # the limit of ‖y‖²/n
m = 2 * (1 - p) * Q(a)  # the limit of |s|/n
energy = (2 * (1 - p) * a * phi(a) + m) * P_y  # the limit of ‖Hₛᵀy‖²/n
B = 1 + beta * sigma2 * (R - m)
b = (-B + sqrt(B ** 2 + 4 * beta * sigma2 * m)) / (2 * beta * sigma2 * m)  # (9)
g = 1 + beta * sigma2 * m * b  # (10)
I_bar = R / m * ln(g) - ln(b) - beta * sigma2 * R * b / g  # (11)
f_n = (beta * sigma2 ** 2 * b ** 2 * m ** 2 * P_y + sigma2 * b * energy) / g ** 2  # (97)

require(0 < p < 1, "hypothesis 1")
require(minimum(R, minimum(beta, sigma2)) > 0, "hypothesis 2")

lhs = beta ** 2 * f_n / 2 - m * I_bar / 2
rhs = beta * P_y / 2

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs > rhs, "the conclusion")
print("accepted")
