"""A function for each quantity of `eval`, built from its declaration in the library."""

import textwrap
import warnings
from collections.abc import Callable
from decimal import Decimal
from inspect import Parameter, Signature
from typing import Any

import numpy as np

from . import _native, _sweeps
from ._arguments import Number, Values, format_optional, format_options
from ._results import ResultWarning, require_success
from ._rows import Row

RETURN_DESCRIPTIONS = {
    "value": "A float for scalar parameters, and otherwise an array of their broadcast shape.",
    "series": "An array of the broadcast shape of the parameters, with a last axis for the iterations.",
    "table": "The rows of `eval`.",
}


def format_docstring(quantity: Row) -> str:
    lines = [f"{quantity['about']}.", "", quantity["details"], "", "Parameters:"]
    for parameter in quantity["parameters"]:
        default = f" [default: {parameter['default']}]" if parameter["default"] else ""
        lines.append(f"    {parameter['name'].replace('-', '_')}: {parameter['help']}{default}")
    lines.append("    digits: Return `Decimal` values of this many significant digits, up to 1000")
    lines.append("    progress: Whether a long call shows a progress bar")
    result = RETURN_DESCRIPTIONS[quantity["layout"]]
    if any("," in (parameter["default"] or "") for parameter in quantity["parameters"]):
        result += "\nAn omitted parameter whose default is a list adds a first axis."
    return "\n".join([*lines, "", "Returns:", textwrap.indent(result, "    ")])


def build_function(quantity: Row) -> Callable[..., Any]:
    name, is_table = quantity["name"], quantity["layout"] == "table"

    def evaluate(*, digits: Number | None = None, progress: bool = True, **parameters: Values | None) -> Any:
        if is_table:
            return _sweeps.eval(name, digits=digits, progress=progress, **parameters)
        options = format_options(parameters)
        shape, texts, notes, failure = _native.compute_values(name, options, format_optional(digits), progress)
        for note in notes:
            warnings.warn(note, ResultWarning, stacklevel=2)
        parse, dtype = (float, np.float64) if digits is None else (Decimal, np.object_)
        values = np.array([parse(text) for text in texts], dtype).reshape(shape) if shape else parse(texts[0])
        return require_success(values, failure)

    defaults = {parameter["name"].replace("-", "_"): None for parameter in quantity["parameters"]}
    keywords = {**defaults, "digits": None, "progress": True}
    signature = Signature([Parameter(key, Parameter.KEYWORD_ONLY, default=value) for key, value in keywords.items()])
    evaluate.__name__ = evaluate.__qualname__ = name.replace("-", "_")
    evaluate.__doc__ = format_docstring(quantity)
    vars(evaluate)["__signature__"] = signature
    return evaluate


FUNCTIONS = {function.__name__: function for function in map(build_function, _native.list_quantities())}
globals().update(FUNCTIONS)
__all__ = list(FUNCTIONS)
