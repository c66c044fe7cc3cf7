"""The `sparse-limits` command."""

import signal
import sys

from . import _native


def run_command() -> int:
    """Run the command in `sys.argv`, and return its exit status."""
    # Python's own handler would wait for the command to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["sparse-limits", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(run_command())
