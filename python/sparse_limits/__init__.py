"""Checks two papers on sparse estimation, and runs their formulas and estimators.

The functions and their keywords have the names of the command line, with `_` for `-`.

>>> check("for x in [0, inf); Q(x) <= exp(-x^2/2)/2").verdict
'holds'
>>> mmse(p=0.1, rate=0.3, snr_db=10)
0.0721531866127224
"""

from . import _native, _quantities
from ._claims import check, explore, export, show, verify
from ._estimators import estimate, recover
from ._quantities import *
from ._results import CheckResult, ComputationError, Estimate, Recovery, RecoveryError, Report, ResultWarning
from ._sweeps import eval as eval  # It is not in __all__, where it would hide the built-in.
from ._sweeps import simulate

__version__ = _native.VERSION
__all__ = [
    "CheckResult",
    "ComputationError",
    "Estimate",
    "Recovery",
    "RecoveryError",
    "Report",
    "ResultWarning",
    "check",
    "estimate",
    "explore",
    "export",
    "recover",
    "show",
    "simulate",
    "verify",
]
__all__ += _quantities.__all__
