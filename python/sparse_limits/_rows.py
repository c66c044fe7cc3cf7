"""From the cells of the command line's JSON to Python numbers."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

Row: TypeAlias = dict[str, Any]

DECIMAL_COLUMNS = {"value", "potential", "phase", "left", "right"}
EXACT_NUMBER = re.compile(r"-?\d+(/\d+)?|2\^\d+|inf")


def parse_exact(text: str) -> int | Fraction | float:
    """Read `12`, `1/3`, `2^200` or `inf`. Unlike `int`, `Decimal` has no limit on the digits."""
    if text == "inf":
        return math.inf
    if text.startswith("2^"):
        return 1 << int(text[2:])
    numerator, _, denominator = text.partition("/")
    return Fraction(int(Decimal(numerator)), int(Decimal(denominator))) if denominator else int(Decimal(numerator))


def convert_row(row: Row, parse_decimal: Callable[[str], float | Decimal] = Decimal) -> Row:
    """Replace each number that is text. A side that is only known as an interval `[a, b]` stays text."""
    for name, cell in row.items():
        if isinstance(cell, str) and name != "support_exponent" and not cell.startswith("["):
            if name in DECIMAL_COLUMNS and cell != "undefined":
                row[name] = parse_decimal(cell)
            elif EXACT_NUMBER.fullmatch(cell):
                row[name] = parse_exact(cell)
    return row
