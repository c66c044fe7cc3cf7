"""What the Python package adds to a call and to a sweep, in processor time. `docs/python.md` has the results."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import sparse_limits as sl

REPEAT_COUNT = 5


def read_processor_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measure_seconds(run: Callable[[], object]) -> float:
    """The least processor time of `run`."""
    seconds = []
    for _ in range(REPEAT_COUNT):
        start = read_processor_time()
        run()
        seconds.append(read_processor_time() - start)
    return min(seconds)


def measure_command(arguments: str) -> float:
    words = [sys.executable, "-m", "sparse_limits", *arguments.split()]
    return measure_seconds(partial(subprocess.run, words, stdout=subprocess.DEVNULL, check=True))


def measure_check_overhead() -> float:
    """The elapsed time of one call beyond that of the prover."""
    start = time.perf_counter()
    result = sl.check("for x in (0, 1); x^2 < x")
    return time.perf_counter() - start - result.seconds


def print_measurements() -> None:
    os.environ["RAYON_NUM_THREADS"] = "1"
    rates, betas = np.arange(1, 101) / 100, np.arange(1, 101)
    points = [(rate, beta) for rate in rates.tolist() for beta in betas.tolist()]
    calls = measure_seconds(lambda: [sl.stieltjes(m=0.1, rate=rate, beta=beta) for rate, beta in points])
    sweep = measure_seconds(lambda: sl.stieltjes(m=0.1, rate=rates[:, None], beta=betas, progress=False))
    print(f"a scalar call: {calls * 100:.1f} µs, against {sweep * 100:.1f} µs for a point of a sweep")
    empty = measure_seconds(lambda: [sl.stieltjes(m=0.1, rate=0.3, beta=betas[:0]) for _ in range(1000)])
    print(f"a call with an empty array: {empty * 1000:.1f} µs")
    print(f"check, beyond the prover: {min(measure_check_overhead() for _ in range(1000)) * 1e6:.1f} µs")

    startup, lists = measure_command("--version"), "--rate 0.01,0.02,...,1 --beta 1,2,...,100 --format csv"
    rows = measure_seconds(lambda: sl.eval("stieltjes", m=0.1, rate=rates[:, None], beta=betas, progress=False))
    command = measure_command(f"eval stieltjes --m 0.1 {lists}") - startup
    print(f"10⁴ points of stieltjes: {sweep:.3f} s, {rows:.3f} s as rows, and {command:.3f} s for the command")


if __name__ == "__main__":
    print_measurements()
