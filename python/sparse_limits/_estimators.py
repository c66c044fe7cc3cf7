"""`estimate` and `recover`."""

import warnings
from typing import Literal

from numpy.typing import ArrayLike

from . import _native
from ._arguments import Number, Values, convert_data, format_alphabet, format_optional, format_scalar
from ._results import Estimate, Recovery, RecoveryError, ResultWarning, require_success


def estimate(
    y: ArrayLike,
    *,
    k: Number,
    alphabet: Values,
    noise_variance: Number | None = None,
    estimator: Literal["posterior", "ml", "separable", "max-log"] = "posterior",
    progress: bool = True,
) -> Estimate:
    """Denoise y = x + noise, where x has `k` non-zero entries with values in the `alphabet`.

    Only the `estimator` `ml` takes no `noise_variance`. Data that contradict the model raise `RecoveryError`.

    >>> estimate([0.1, -0.9, 0.0], k=1, alphabet=[1, -1], estimator="ml").mean
    array([ 0., -1.,  0.])
    """
    (mean, probability, std_dev), fields, failure = _native.estimate(
        convert_data("y", y),
        format_scalar(k),
        format_alphabet(alphabet),
        format_optional(noise_variance),
        format_scalar(estimator),
        progress,
    )
    result = (
        Estimate(mean, probability, std_dev, **fields) if probability.size else Estimate(mean, None, None, **fields)
    )
    return require_success(result, failure, RecoveryError)


def recover(
    A: ArrayLike,
    y: ArrayLike,
    *,
    k: Number | None = None,
    alphabet: Values | None = None,
    p: Number | None = None,
    signal_variance: Number | None = None,
    noise_variance: Number | None = None,
    method: Literal["exact", "amp", "vamp", "ep", "gibbs"] | None = None,
    progress: bool = True,
) -> Recovery:
    """Recover a sparse x from y = A x + noise.

    An entry of x is non-zero with probability `p`, and is then Gaussian with the `signal_variance`. Each of these
    and the `noise_variance` is learned if it is omitted. With an `alphabet`, the non-zero values are uniform on it,
    and `k` or `p` gives their number. By default the `method` is one that can be confirmed on these data.

    A column-major `A` of float32 or float64 is read in place. A result that cannot be trusted raises `RecoveryError`.

    >>> recover([[1, 0, 1], [0, 1, 1]], [1, 1], k=1, alphabet=1, noise_variance=0).mean
    array([0., 0., 1.])
    """
    options = {
        "k": format_optional(k),
        "alphabet": None if alphabet is None else format_alphabet(alphabet),
        "p": format_optional(p),
        "signal_variance": format_optional(signal_variance),
        "noise_variance": format_optional(noise_variance),
        "method": format_optional(method),
    }
    matrix = convert_data("A", A, allows_single=True)
    columns, fields, failure = _native.recover(matrix, convert_data("y", y), options, progress)
    if warning := fields.pop("warning"):
        warnings.warn(f"the probabilities are not confirmed, since {warning}", ResultWarning, stacklevel=2)
    return require_success(Recovery(*columns, **fields), failure, RecoveryError)
