"""`check`, `verify`, `show`, `explore` and `export`."""

from typing import Literal

from . import _native
from ._arguments import Number, Values, format_options, format_scalar
from ._results import CheckResult, Report, require_success
from ._rows import Row, convert_row, parse_exact


def check(statement: str, *, timeout: Number = _native.DEFAULT_TIMEOUT_SECONDS, progress: bool = True) -> CheckResult:
    """Prove or refute a statement, which is undecided after `timeout` seconds.

    >>> check("for x in (-1, 2); ln(1 + x) < x").witness
    {'x': 0}
    """
    fields = _native.check(statement, format_scalar(timeout), progress)
    if fields["witness"] is not None:
        fields["witness"] = {name: parse_exact(text) for name, text in fields["witness"].items()}
    return CheckResult(**convert_row(fields))


def verify(*prefixes: str, full: bool = False, seed: Number = 0, seeds: Number = 1, progress: bool = True) -> list[Row]:
    """Run the claims whose ids start with one of the `prefixes`, or all of them, and return a row for each.

    `full` adds larger matrices and more trials. The claims that draw random numbers run under `seeds` consecutive
    seeds. A verdict that is not the recorded one raises `ComputationError`.

    >>> verify("takeuchi/proposition-5")[0]["verdict"]
    'refuted'
    """
    return require_success(*_native.verify(prefixes, full, format_scalar(seed), format_scalar(seeds), progress))


def show(id: str, *, full: bool = False, seed: Number = 0, progress: bool = True) -> Report:
    """Run one claim, and return it with its witness, its repair and its tables.

    `id` may also be any label of a paper, such as `takeuchi/eq-108`. There is a row for each of its claims and notes.

    >>> show("takeuchi/proposition-5")[0]["repaired_by"]
    ['takeuchi/proposition-5/repaired']
    """
    rows, text, markdown, failure = _native.show(id, full, format_scalar(seed), progress)
    return require_success(Report(rows, text, markdown), failure)


def explore(
    id: str, *, full: bool = False, seed: Number = 0, progress: bool = True, **parameters: Values | None
) -> list[Row]:
    """Run one claim at the points to which the `parameters` broadcast, and return a row for each.

    A parameter that is omitted has its value at the claim's witness or first case. `left` and `right` are `Decimal`.

    >>> [row["verdict"] for row in explore("takeuchi/elementary/binary-divergence", p=0.5, q=[0.25, 0.75])]
    ['holds', 'inapplicable']
    """
    rows = _native.explore(id, format_options(parameters), full, format_scalar(seed), progress)
    return [convert_row(row) for row in rows]


def export(
    id: str | None = None,
    *,
    statement: str | None = None,
    to: Literal["latex", "arb", "coq"],
    timeout: Number = _native.DEFAULT_TIMEOUT_SECONDS,
    progress: bool = True,
) -> str:
    """Return a claim or a `statement` as LaTeX, or the certificate of its verdict for python-flint or Coq.

    If there is no certificate, it raises `ComputationError`.

    >>> export(statement="1 < 2", to="latex").strip()
    '1 < 2'
    """
    return _native.export(id, statement, to, format_scalar(timeout), progress)
