import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

COMMAND = Path(sys.executable).with_name("sparse-limits")


@pytest.fixture
def run_command():
    """Runs the `sparse-limits` command that the wheel installs."""
    return lambda *words: subprocess.run([COMMAND, *words], capture_output=True, text=True, check=False)


@pytest.fixture
def read_rows(run_command):
    """The JSON rows of a command that must succeed."""

    def read(arguments):
        process = run_command(*arguments.split(), "--format", "json")
        assert process.returncode == 0, process.stderr
        return json.loads(process.stdout)

    return read


@pytest.fixture
def problem():
    """A matrix, its measurements and the signal: 6 entries of 400, from 150 rows at about 38 dB."""
    generator = np.random.default_rng(0)
    matrix, signal = generator.normal(size=(150, 400)), np.zeros(400)
    signal[generator.choice(400, 6, replace=False)] = [1, -1, 1, 1, -1, 1]
    return matrix, matrix @ signal + 0.03 * generator.normal(size=150), signal
