# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes the statement `for lambda in [1, 2]; for fun in [1, 2]; for σ' in [1, 2]; let ball = fun*σ'; let lhs = -ball;
# let R = lhs^2; let S = 2; let exp = 1; exp(R)*exp < lambda*S`.
#
# Checked: the hypotheses, and `exp(R)*exp >= lambda*S` at lambda = 1, fun = 1, σ' = 1.

import sys

from flint import arb, ctx, fmpq

ctx.prec = 64
Real = int | fmpq | arb


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def exp(x: Real) -> Real:
    return ball(x).exp()


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


lambda_ = fmpq(1)
fun_ = fmpq(1)
sigma_prime = fmpq(1)
ball_ = fun_ * sigma_prime
lhs_ = -ball_
R = lhs_ ** 2
S = fmpq(2)
exp_ = fmpq(1)

require(1 <= lambda_ <= 2, "hypothesis 1")
require(1 <= fun_ <= 2, "hypothesis 2")
require(1 <= sigma_prime <= 2, "hypothesis 3")

lhs = exp(R) * exp_
rhs = lambda_ * S

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs >= rhs, "the conclusion")
print("accepted")
