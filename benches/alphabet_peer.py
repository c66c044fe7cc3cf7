#!/usr/bin/env python3
"""Time the replica point of an alphabet in mpmath. The peer of `alphabet_50_digits` in speed.rs.

It starts from a solution in double precision, and neither bounds its error nor looks for other solutions.
"""

import json
import time
from itertools import pairwise

import mpmath as mp  # type: ignore[import-untyped, import-not-found, unused-ignore]

POINTS = (-3, -1, 0, 1, 3)
START = "0.228375926996115"


def solve_fixed_point() -> float:
    """The MMSE at p = 0.2 on the alphabet {-3, -1, 1, 3}, R = 0.5 and 10 dB, to 50 digits."""
    with mp.workdps(55):
        rate, beta = mp.mpf("0.5"), mp.mpf(10)
        weights = [mp.mpf("0.05") if point else mp.mpf("0.8") for point in POINTS]

        def compute_mmse(snr: mp.mpf) -> mp.mpf:
            def weigh_variance(t: mp.mpf) -> mp.mpf:
                terms = [w * mp.exp(-snr * (t - x) ** 2 / 2) for w, x in zip(weights, POINTS, strict=True)]
                first = mp.fdot(terms, POINTS)
                return mp.fdot(terms, [x * x for x in POINTS]) - first * first / mp.fsum(terms)

            reach = 17 / mp.sqrt(snr)
            cuts = [POINTS[0] - reach, *(mp.mpf(a + b) / 2 for a, b in pairwise(POINTS)), POINTS[-1] + reach]
            return mp.quad(weigh_variance, cuts) * mp.sqrt(snr / (2 * mp.pi))

        start = mp.mpf(START)
        starts = (start, start * (1 + mp.mpf("1e-9")))
        return float(mp.findroot(lambda error: compute_mmse(rate / (1 / beta + error)) - error, starts))


def main() -> None:
    solve_fixed_point()
    start = time.process_time()
    mean = solve_fixed_point()
    print(json.dumps({"workload": "alphabet_50_digits", "seconds": time.process_time() - start, "mean": mean}))


if __name__ == "__main__":
    main()
