# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.
#
# Refutes huleihel-merhav/theorem-1 (The single-letter formula for the MMSE).
#
# As printed: the MMSE per entry converges to (25), at a solution of (20).
#
# Checked: the hypotheses, and lhs < rhs, where the statement needs lhs >= rhs.
#
# Not checked: that the definitions are the paper's. Nor is this step, which is ours. The MMSE is at most pσ², the error
# of the estimate 0.

import sys
from collections.abc import Callable
from contextlib import suppress
from math import prod

from flint import acb, arb, arb_series, ctx, fmpq

ctx.prec = 64
Real = int | fmpq | arb


def ball(x: Real) -> arb:
    if not arb(x).is_finite():
        raise ArithmeticError("a value is undefined")
    return arb(x)


def require(is_certain: bool, name: str) -> None:
    if not is_certain:
        sys.exit(f"rejected: {name}")


def agrees(x: Real, decimal: arb) -> bool:
    return ball(x).overlaps(decimal * arb(1, 1e-10))


def power(x: Real, y: Real) -> Real:
    base = ball(x)
    if isinstance(y, arb) or fmpq(y).q != 1 or abs(fmpq(y)) > 10_000:
        return base ** ball(y)
    n = int(fmpq(y).p)
    if not isinstance(x, arb):
        return fmpq(x) ** n
    return prod([base] * n, start=arb(1)) if n >= 0 and base.contains(0) else base**n


def minimum(x: Real, y: Real) -> Real:
    return ball(x).min(ball(y)) if isinstance(x, arb) or isinstance(y, arb) else min(fmpq(x), fmpq(y))


p = fmpq(1, 1000)
R = fmpq(1, 100)
beta = power(10, fmpq(5, 2))
sigma2 = fmpq(1)

require(0 < p < 1, "hypothesis 1")
require(minimum(R, minimum(beta, sigma2)) > 0, "hypothesis 2")


snr = arb(beta * sigma2)
P_y = arb(p * sigma2 * R + R / beta)
mixture = [(1 - p, P_y), (p, P_y + R**2 * sigma2)]  # (18): the weight and the variance of each normal law


# These take a series in x, so that coefficient 1 of the result is the derivative.
def b(x: arb_series) -> arb_series:  # (9), in the form that does not cancel
    B = 1 + snr * (arb(R) - x)
    root = (B * B + 4 * snr * x).sqrt()
    return 2 / (B + root) if B[0].mid() > 0 else (root - B) / (2 * snr * x)


def g(x: arb_series) -> arb_series:  # (10)
    return 1 + snr * x * b(x)


def L(x: arb_series) -> arb_series:  # (13)
    return beta * snr * b(x) / (2 * g(x) * g(x))


def t(x: arb_series) -> arb_series:  # (14), with f for i.i.d. supports
    x_I_bar = arb(R) * g(x).log() - x * b(x).log() - x * (snr * R) * b(x) / g(x)  # x times (11)
    V = arb(beta) * (snr * x * b(x) / g(x)) ** 2 / 2  # (12)
    return x * arb(p / (1 - p)).log() - x_I_bar / 2 + V * P_y


def enclose(function: Callable[[arb_series], arb_series], x: arb) -> list[arb]:
    """The function and its derivative on the ball x, by Taylor's theorem."""
    centre, whole, offset = function(arb_series([x.mid(), 1])), function(arb_series([x, 1])), x - x.mid()
    derivative = 7 * whole[7]
    for order in range(6, 0, -1):
        derivative = derivative * offset + order * centre[order]
    return [centre[0] + derivative * offset, derivative]


def expect(f: Callable[[acb], acb], laws: list[tuple[fmpq, arb]]) -> arb:
    """E f(Q²) for a mixture of normal laws, where 0 <= f(q) <= 1 + q."""

    def enclose_mean(variance: arb) -> arb:
        half = acb.integral(lambda z, _: f(variance * z * z) * (-z * z / 2).exp(), 0, 10, abs_tol=1e-12, rel_tol=1e-8)
        return half.real * (2 / arb.pi()).sqrt() + (1 + variance) * arb(0, 1e-20)  # the mass beyond 10 deviations

    return ball(sum(weight * enclose_mean(variance) for weight, variance in laws))


def moment(slope: arb, gamma: arb, K_power: int, Q2_power: int) -> arb:
    """E[K^K_power Q^(2 Q2_power)] with K of (19). It rises with the slope L and falls with gamma."""

    def f(q: acb) -> acb:
        K = (1 + ((slope * q - gamma) / 2).tanh()) / 2
        return prod([K] * K_power + [q] * Q2_power, start=acb(1))

    return expect(f, mixture)


def bound_gamma(slope: arb, end: arb, margin: arb) -> arb:
    """A gamma at which E K is certainly between end and end + margin, by the secant method."""
    target = (1 / (end + margin / 2) - 1).log()
    points = [(-slope * P_y * 40 - 40 - abs(target), -40 - abs(target))]
    gamma = (target * (1 + slope * P_y)).mid()
    for _ in range(30):
        mean = moment(slope, gamma, 1, 0)
        if 0 < (mean - end) / margin < 1:
            return gamma
        points.append((gamma, (1 / mean - 1).log().mid()))
        (x0, y0), (x1, y1) = points[-2:]
        gamma = ball(x1 + (target - y1) * (x1 - x0) / (y1 - y0)).mid()
    raise ArithmeticError("the secant method did not converge")


def find_sign(lower: arb, upper: arb) -> int:
    """The sign of gamma + L' E[K Q²] + t' wherever (20b) holds with lower <= m <= upper, or 0 if it is not certain."""
    x = lower.union(upper)
    margin = min(upper - lower, (1 - upper if upper < 1 else upper), (lower if lower > 0 else upper)) / 8
    with suppress(ArithmeticError, ValueError):
        (slope, slope_derivative), (_, t_derivative) = enclose(L, x), enclose(t, x)
        if slope > 0 > slope_derivative:
            if upper < 1:
                least = bound_gamma(slope.lower(), upper, margin)
                if least + slope_derivative * moment(slope.upper(), least, 1, 1) + t_derivative > 0:
                    return 1
            if lower > 0:
                greatest = bound_gamma(slope.upper(), lower, -margin)
                if greatest + slope_derivative * moment(slope.lower(), greatest, 1, 1) + t_derivative < 0:
                    return -1
    return 0


def bisect(lower: arb, upper: arb) -> list[tuple[arb, int]]:
    """Parts that cover the range, each with its sign. Only a part without one can hold a solution of (20)."""
    sign, middle = find_sign(lower, upper), (lower + upper) / 2
    if sign != 0 or upper - lower < p / 10**5:
        return [(lower.union(upper), sign)]
    return bisect(lower, middle) + bisect(middle, upper)


parts = bisect(arb(0), arb(1))
require(parts[0][1] > 0 > parts[-1][1], "(20) has a solution")
candidates = [part for part, sign in parts if sign == 0]
m = candidates[0].union(candidates[-1])
b_m, g_m, L_m = (enclose(function, m)[0] for function in (b, g, L))
least, greatest = bound_gamma(L_m.lower(), m.upper(), m.rad()), bound_gamma(L_m.upper(), m.lower(), -m.rad())
print("every solution of (20) has m =", m, "and gamma =", least.union(greatest))
rho1, rho2, rho3 = (  # (22) to (24)
    moment(L_m.lower(), greatest, *powers).union(moment(L_m.upper(), least, *powers))
    for powers in [(1, 1), (2, 0), (2, 1)]
)


def alpha(y: arb) -> arb:  # (15) to (17), at x = m
    nu2 = beta * R / g_m + 1 / sigma2
    return 1 / ((nu2 - beta * R * snr * b_m * y / g_m**2) * nu2)


def D(P: arb) -> arb:  # (25), with P for its P_y
    cross = 2 * b_m / g_m**3 * beta**3 * sigma2 * (P - rho1) * (m * alpha(m) - rho2 * alpha(rho2))
    return sigma2 * m * b_m + cross + beta**2 / g_m**2 * (alpha(m) * rho1 - alpha(rho2) * rho3)


theorem, appendix = D(P_y), D(m * P_y)  # (25) and (C.71)
print("(25) =", theorem, "and (C.71) =", appendix)

lhs = p * sigma2
rhs = theorem.min(appendix)

require(agrees(lhs, arb("0.001")) and agrees(rhs, arb("0.00121596273627")), "the sides agree with the errata")

print("lhs =", ball(lhs).str(15))
print("rhs =", ball(rhs).str(15))
require(lhs < rhs, "the conclusion")
print("accepted")
