"""From Python values to the text of options, and to arrays that the library reads in place."""

from collections.abc import Mapping, Sequence
from collections.abc import Set as AbstractSet
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Number: TypeAlias = int | float | Fraction | Decimal | str | np.integer[Any] | np.floating[Any]
Values: TypeAlias = Number | ArrayLike | Sequence["Values"] | AbstractSet[Number]
TextArray: TypeAlias = tuple[tuple[int, ...], list[str]]

# Python's limit on the digits of an integer can be as low as 640.
MAX_DIRECT_BITS = 2000
# The limit of `parse_number` on a power.
MAX_INTEGER_BITS = 1 << 22


def format_scalar(value: object) -> str:
    """The text that the command line would take. A float is its shortest decimal, so 0.1 is 1/10."""
    if isinstance(value, float):
        return float.__repr__(value)
    if isinstance(value, (bool, np.bool_)):
        return "true" if value else "false"
    if isinstance(value, int):
        if value.bit_length() > MAX_INTEGER_BITS:
            raise ValueError(f"an integer of {value.bit_length()} bits exceeds the limit {MAX_INTEGER_BITS}")
        return f"{value:d}" if value.bit_length() < MAX_DIRECT_BITS else _native.convert_hexadecimal(f"{value:x}")
    if isinstance(value, str):
        return value
    if isinstance(value, Fraction):
        return f"{format_scalar(value.numerator)}/{format_scalar(value.denominator)}"
    if isinstance(value, np.floating):
        return np.format_float_scientific(value, trim="-")
    if isinstance(value, Decimal):
        return str(value).replace("Infinity", "inf")
    return str(value)


def format_array(name: str, value: object) -> TextArray:
    """The shape of `value`, and the text of each element."""
    if isinstance(value, (float, int, str)):
        return (), [format_scalar(value)]
    if isinstance(value, Sequence):
        require_point_count(name, len(value))
    # A list stays an array of objects, so that a float does not round an integer beside it.
    dtype = None if hasattr(value, "__array__") else object
    array = convert_array(f"--{name}", list(value) if isinstance(value, AbstractSet) else value, dtype)
    require_point_count(name, array.size)
    return array.shape, [format_scalar(element) for element in array.ravel()]


def require_point_count(name: str, count: int) -> None:
    if count > _native.MAX_POINTS:
        raise ValueError(f"--{name} has {count} values, which exceeds the limit {_native.MAX_POINTS}")


def format_options(options: Mapping[str, object]) -> dict[str, TextArray]:
    """The options that are not None, under their names on the command line."""
    pairs = [(keyword.replace("_", "-"), value) for keyword, value in options.items() if value is not None]
    return {name: format_array(name, value) for name, value in pairs}


def format_optional(value: object) -> str | None:
    return None if value is None else format_scalar(value)


def format_alphabet(alphabet: object) -> str:
    return ",".join(format_array("alphabet", alphabet)[1])


def convert_array(name: str, value: object, dtype: type | None = None) -> NDArray[Any]:
    """Like `numpy.asarray`, which would read the values under a mask."""
    if isinstance(value, np.ma.MaskedArray) and np.any(value.mask):
        raise ValueError(f"{name}: the array has masked entries, but no value may be missing")
    return np.asarray(value, dtype=dtype)


def convert_data(name: str, data: ArrayLike, *, allows_single: bool = False) -> NDArray[np.floating[Any]]:
    """An aligned column-major array of float64, or of float32 if that is allowed and exact. It may be `data` itself."""
    array = convert_array(name, data)
    if array.dtype.kind not in "biufO":
        raise ValueError(f"{name}: the type is {array.dtype}, and not float32, float64, an integer or bool")
    if array.dtype.kind == "O" and array.ndim == 0:
        raise ValueError(f"{name}: a {type(data).__name__} is not a dense array")
    _native.check_array_size(name, array.shape)
    dtype = np.float32 if allows_single and np.can_cast(array.dtype, np.float32) else np.float64
    try:
        array = np.asarray(array, dtype=dtype, order="F")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name}: every entry must be a finite number: {error}") from error
    return array if array.flags.aligned else array.copy(order="F")
