"""Ctrl-C, progress, threads and fork. Each long call would take minutes or more, so no test compares times."""

import io
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr

import numpy as np
import pytest

import sparse_limits as sl

MATRIX = np.random.default_rng(0).normal(size=(20, 30))
REGRESSION = {"p": 0.1, "rate": 0.5, "beta": 10, "trials": 1}
LONG_CALLS = {
    "point": lambda: sl.square_error(n=2**200, k=1000, alphabet=[1, 2, 3], sigma2=0.5, estimator="ml", digits=1000),
    "sweep": lambda: sl.mmse(p=np.full((1000, 1), 0.1), rate=np.full(1000, 0.3), beta=10, digits=100),
    "check": lambda: sl.check("for integer n in [1, inf); abs(sin(n)) > 1/n^3/2", timeout=1e6),
    "verify": lambda: sl.verify("takeuchi/proposition-5", seeds=10**15),
    "explore": lambda: sl.explore("huleihel-merhav/theorem-1", p=np.linspace(0.1, 0.2, 1000), full=True),
    "trials": lambda: sl.simulate("awgn", snr_db=3, trials=2**40),
    "gibbs": lambda: sl.simulate("bernoulli-gaussian", n=100, estimator="gibbs", sweeps=10**9, **REGRESSION),
    "recover": lambda: sl.recover(MATRIX, MATRIX[:, 0], p=0.5, signal_variance=1, noise_variance=1, method="exact"),
}


@pytest.fixture(autouse=True)
def handle_ctrl_c():
    """A background job of a shell starts with SIGINT ignored."""
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous_handler)


def sum_sweep(rate):
    return sl.stieltjes(m=0.1, rate=rate, beta=np.arange(1, 200)).sum()


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_a_long_call(name):
    expected = sum_sweep(0.3)
    # The timer is a Python thread, so it only fires if the call has released the GIL.
    timer = threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            LONG_CALLS[name]()
    finally:
        timer.cancel()
    assert sum_sweep(0.3) == expected
    assert sl.check("for x in (0, 1); x^2 < x")


class InterruptingStream(io.StringIO):
    """Sends Ctrl-C once something is written."""

    def write(self, text):
        if not self.getvalue():
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        return super().write(text)


@pytest.mark.parametrize(("name", "total"), [("trials", f"/{2**40}"), ("point", "0/1")])
def test_a_long_call_shows_progress(name, total):
    with redirect_stderr(InterruptingStream()) as stream, pytest.raises(KeyboardInterrupt):
        LONG_CALLS[name]()
    assert total in stream.getvalue()


def test_progress_can_be_hidden(capsys):
    threading.Timer(1.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        sl.simulate("awgn", snr_db=3, trials=2**40, threads=1, progress=False)
    assert capsys.readouterr().err == ""


def test_a_signal_handler_may_call_the_library():
    def handle_signal(*_):
        raise TimeoutError(sum_sweep(0.3), sl.stieltjes(m=0.1, rate=0.3, beta=10, digits=3))

    previous_handler = signal.signal(signal.SIGUSR1, handle_signal)
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGUSR1)).start()
    with pytest.raises(TimeoutError, match="0.303"):
        LONG_CALLS["point"]()
    signal.signal(signal.SIGUSR1, previous_handler)


def test_threads_get_their_own_results():
    rates = np.linspace(0.1, 0.9, 16)
    with ThreadPoolExecutor(4) as executor:
        assert list(executor.map(sum_sweep, rates)) == [sum_sweep(rate) for rate in rates]


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_process_starts_its_own_threads():
    expected = [sum_sweep(0.3), sum_sweep(0.4)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(sum_sweep, [0.3, 0.4]).get(timeout=600) == expected


def test_ctrl_c_stops_the_command():
    words = ["eval", "stieltjes", "--m", "0.1", "--rate", "1", "--beta", "1,2,...,1000000", "--format", "csv"]
    with subprocess.Popen([sys.executable, "-m", "sparse_limits", *words], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=600) == -signal.SIGINT
