"""`eval` and `simulate`."""

from decimal import Decimal

from . import _native
from ._arguments import Number, Values, format_optional, format_options, format_scalar
from ._results import require_success
from ._rows import Row, convert_row


def eval(
    quantity: str, *, digits: Number | None = None, progress: bool = True, **parameters: Values | None
) -> list[Row]:
    """Compute a quantity at the points to which the `parameters` broadcast, and return the command line's rows.

    `value` is a float of 15 digits, or a `Decimal` of up to 1000 `digits`. The function of the quantity's name, such
    as `mmse`, lists the parameters and returns only the values.

    >>> eval("hall-constant", k=10, w=5, w_prime=8)[0]["fraction"]
    Fraction(28, 5)
    """
    name = quantity.replace("_", "-")
    rows, failure = _native.compute_rows(name, format_options(parameters), format_optional(digits), progress)
    return require_success([convert_row(row, float if digits is None else Decimal) for row in rows], failure)


def simulate(
    experiment: str,
    *,
    trials: Number,
    seed: Number = 0,
    threads: Number | None = None,
    progress: bool = True,
    **parameters: Values | None,
) -> list[Row]:
    """Measure errors by Monte Carlo at the points to which the `parameters` broadcast, and return the rows.

    `experiment` is `awgn`, `amp`, `bernoulli-gaussian`, `random-matrix` or `spectrum`, and
    `sparse-limits simulate EXPERIMENT --help` lists its parameters. A `seed` gives the same result on any number of
    `threads`. Chains that did not mix raise `ComputationError`.

    >>> [row["estimator"] for row in simulate("awgn", n=2**100, snr_db=3, estimator=["ml", "posterior"], trials=10)]
    ['ml', 'posterior']
    """
    rows, failure = _native.simulate(
        experiment.replace("_", "-"),
        format_options(parameters),
        format_scalar(trials),
        format_scalar(seed),
        format_optional(threads),
        progress,
    )
    return require_success([convert_row(row) for row in rows], failure)
