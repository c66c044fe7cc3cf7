#!/usr/bin/env python3
"""Run the checkers on each certificate, and on a copy with the opposite conclusion, which they must reject.

Usage: check.py [FILE ...]. The default is every certificate of the repository.
It needs python-flint for the .py files, and coqc with Coquelicot and Interval for the .v files.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATTERNS = ["proofs/certificates/*/*", "tests/certificates/*"]
COMMANDS = {".py": [sys.executable], ".v": ["coqc", "-q"]}
TIMEOUT_SECONDS = 600
OPPOSITES = {"<": ">=", "<=": ">", "=": "<", "==": "<", ">=": "<", ">": "<="}
CONCLUSION = re.compile(r"(?<=\s)([<>]=?|==?)(\s+rhs\b)( :> real)?")
UNPROVED = re.compile(r"\b(Admitted|admit|Abort|Axioms?|Parameters?|Hypothesis|Variables?|Conjecture)\b")


def negate_conclusion(source: str) -> str:
    """Replace the last relation before `rhs`, which is that of the conclusion."""
    *_, match = CONCLUSION.finditer(source)
    return source[: match.start()] + OPPOSITES[match[1]] + match[2] + source[match.end() :]


def run_checker(source: str, suffix: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as directory:
        file = Path(directory, f"certificate{suffix}")
        file.write_text(source, encoding="utf-8")
        command = [*COMMANDS[suffix], file.name]
        return subprocess.run(
            command, cwd=directory, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False
        )


def find_fault(file: Path) -> str | None:
    source = file.read_text(encoding="utf-8")
    if file.suffix == ".v" and (match := UNPROVED.search(re.sub(r"\(\*.*?\*\)", "", source, flags=re.DOTALL))):
        return f"it contains {match[0]}"
    result = run_checker(source, file.suffix)
    if result.returncode != 0:
        return f"the checker rejects it\n{result.stdout}{result.stderr}"
    altered = run_checker(negate_conclusion(source), file.suffix)
    if altered.returncode == 0 or "rejected" not in altered.stderr:
        return f"the checker does not reject the opposite conclusion\n{altered.stdout}{altered.stderr}"
    return None


def main() -> int:
    committed = [file for pattern in PATTERNS for file in sorted(ROOT.glob(pattern)) if file.suffix in COMMANDS]
    files = [Path(argument) for argument in sys.argv[1:]] or committed
    if invalid_file := next((file for file in files if file.suffix not in COMMANDS or not file.is_file()), None):
        sys.exit(f"{invalid_file} is not a .py or .v file")
    failure_count = 0
    with ThreadPoolExecutor(os.cpu_count()) as executor:
        for file, fault in zip(files, executor.map(find_fault, files), strict=True):
            print(f"{os.path.relpath(file)}: {fault or 'accepted, and its opposite is rejected'}", flush=True)
            failure_count += fault is not None
    print(f"{len(files) - failure_count} of {len(files)} certificates passed")
    return int(failure_count > 0)


if __name__ == "__main__":
    sys.exit(main())
