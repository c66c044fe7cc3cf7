"""The results that are not plain rows or arrays, and the exceptions."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._rows import Row

Result = TypeVar("Result")


class ComputationError(RuntimeError):
    """A computation missed its accuracy, or a verdict is not the recorded one: the command line's status 1.

    `result` is what the call would have returned, or None if there is nothing.
    """

    def __init__(self, message: str, result: Any = None) -> None:
        super().__init__(message)
        self.result = result


class RecoveryError(ComputationError):
    """`recover` or `estimate` has an `estimate` that cannot be trusted."""

    @property
    def estimate(self) -> "Estimate":
        """The best estimate that was found."""
        estimate: Estimate = self.result
        return estimate


class ResultWarning(UserWarning):
    """A result comes from a refuted formula, or from a method that is not confirmed."""


def require_success(
    result: Result, failure: str | None, error_type: type[ComputationError] = ComputationError
) -> Result:
    if failure is not None:
        raise error_type(failure, result)
    return result


@dataclass(frozen=True)
class CheckResult:
    """The verdict on a statement. It is true only if the statement holds."""

    statement: str
    verdict: Literal["holds", "refuted", "undecided"]
    evidence: Literal["exact", "certified"] | None
    witness: dict[str, int | Fraction] | None
    """The value of each variable at a point where the statement is false."""
    left: Decimal | str | None
    """The left side at the witness, or of a statement without variables."""
    right: Decimal | str | None
    reason: str | None
    """Why the statement is undecided."""
    seconds: float
    latex: str = field(repr=False)
    markdown: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.verdict == "holds"

    def _repr_markdown_(self) -> str:
        return self.markdown


class Report(list[Row]):
    """The rows of `show`. It prints as the command line does, and Jupyter typesets it."""

    def __init__(self, rows: list[Row], text: str, markdown: str) -> None:
        super().__init__(rows)
        self.text = text
        # Jupyter does not read GitHub's $`…`$.
        self.markdown = re.sub(r"\$`([^`]*)`\$", r"$\1$", markdown)

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.markdown


@dataclass(frozen=True, eq=False)
class Estimate:
    """The posterior of each entry of x."""

    mean: NDArray[np.float64]
    probability: NDArray[np.float64] | None
    """The probability that the entry is not zero. The estimator `ml` has none, and no `std_dev`."""
    std_dev: NDArray[np.float64] | None
    residual: float
    """The mean square of the residual."""

    def to_columns(self) -> dict[str, NDArray[np.float64]]:
        """The columns of the command line, for `pandas.DataFrame`."""
        columns = {"value": self.mean, "probability": self.probability, "std_dev": self.std_dev}
        return {name: column for name, column in columns.items() if column is not None}


@dataclass(frozen=True, eq=False)
class Recovery(Estimate):
    """An estimate with its method, and the parameters of the model as stated or learned."""

    probability: NDArray[np.float64]
    std_dev: NDArray[np.float64]
    method: Literal["exact", "amp", "vamp", "ep", "gibbs"]
    iterations: int
    p: float | None
    signal_variance: float | None
    noise_variance: float
    summary: str | None = field(repr=False)
    """What the command line prints on standard error, or None for an estimate that cannot be trusted."""
