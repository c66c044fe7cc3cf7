#!/usr/bin/env python3
"""Runs each workload of speed.rs beside its peer in peers.py, and prints the ratios as a Markdown table.

    pip install numpy scipy mpmath gmpy2 python-flint
    python benches/compare.py
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
# Our workload, the peer's, and the target ratio.
PAIRS = [
    ("awgn_trial", "awgn_trial", 5),
    ("awgn_order_statistics", "awgn_trial", 200),
    ("amp_lazy_trial", "amp_lazy_trial", 3),
    ("amp_lazy_trial", "amp_dense_trial", 20),
    ("amp_given_matrix", "amp_given_matrix", 2),
    ("exact_posterior", "exact_posterior", 50),
    ("replica_f64", "replica_f64", 5),
    ("replica_50_digits", "replica_50_digits", 100),
    ("scalar_mmse_certified", "scalar_mmse_certified", 2),
    ("alphabet_50_digits", "alphabet_50_digits", 20),
]
# The peers that have a script of their own.
SCRIPTS = {"alphabet_50_digits": "benches/alphabet_peer.py"}
SIMULATIONS = {"awgn_trial", "awgn_order_statistics", "amp_lazy_trial", "exact_posterior"}
ROUNDS = 5


def seconds(command: list[str], threads: int = 1) -> float:
    """The time of one unit of work. The two settings that are dropped can hold OpenBLAS to an older kernel."""
    env = {name: value for name, value in os.environ.items() if name not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")}
    env.update(OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS=str(threads))
    output = subprocess.run(command, cwd=ROOT, env=env, check=True, stdout=subprocess.PIPE, text=True).stdout
    return json.loads(output)["seconds"]


def ratio(slow: tuple[float, ...], fast: tuple[float, ...]) -> float:
    """Compares within each round, so that a busy spell of the machine slows both sides."""
    return median(a / b for a, b in zip(slow, fast))


def duration(times: tuple[float, ...]) -> str:
    value = median(times)
    scale, unit = (1, "s") if value >= 0.9995 else (1e3, "ms") if value >= 0.9995e-3 else (1e6, "µs")
    return f"{value * scale:.3g} {unit}"


def main() -> None:
    print("| workload | ours | peer | its time | ratio | target | gain from 2 threads |\n|---|---|---|---|---|---|---|")
    for workload, peer, target in PAIRS:
        bench = ["cargo", "bench", "--quiet", "--bench", "speed", "--", workload]
        runs = [([sys.executable, SCRIPTS.get(peer, "benches/peers.py"), peer], 1), (bench, 1)] + [(bench, 2)] * (workload in SIMULATIONS)
        theirs, ours, *threaded = zip(*([seconds(*run) for run in runs] for _ in range(ROUNDS)))
        gain = f"{ratio(ours, threaded[0]):.2f}×" if threaded else ""
        cells = [f"`{workload}`", duration(ours), f"`{peer}`", duration(theirs), f"{ratio(theirs, ours):.1f}×", f"{target}×", gain]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
