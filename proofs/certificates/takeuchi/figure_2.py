# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes takeuchi/figure-2 (The optimal threshold in the caption of Fig. 2).
#
# As printed: at 40 dB the threshold of Reeves, Xu and Zadik is about 0.5, which is read as at least 0.45.
#
# Checked: the hypotheses, and lhs < rhs, where the statement needs lhs >= rhs.
#
# Not checked: that the definitions are the paper's. No step of our derivation is needed.

import sys

from flint import arb, ctx, fmpq

ctx.prec = 64
Real = int | fmpq | arb


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def ln(x: Real) -> Real:
    return ball(x).log()


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


sigma2 = fmpq(1, 10000)

lhs = 2 / ln(1 + 1 / sigma2)
rhs = fmpq(9, 20)

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs < rhs, "the conclusion")
print("accepted")
