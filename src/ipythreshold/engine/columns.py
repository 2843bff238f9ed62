"""Turn the containers that people pass into NumPy arrays, and find what is missing in them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd

from .arguments import suggest
from .arrays import LARGEST_EXACT_INTEGER, Array, Mask
from .threads import chunks, in_threads

MISSING_NUMBERS = {"", "nan", "na", "n/a", "#n/a", "null", "none"}
_SEVERAL = {
    "y_score": " For several models, pass a dict of names to scores.",
    "by": " To group by several columns, join them into one.",
}


@dataclass(frozen=True)
class Column:
    """One argument's values, in the caller's container."""

    argument: str
    values: Any
    name: str | None = None
    index: pd.Index | None = None


def is_lazy(data: Any) -> bool:
    """Whether ``data=`` is a query in another engine."""
    is_plain = data is None or isinstance(data, pd.DataFrame)
    return not is_plain and isinstance(nw.from_native(data, pass_through=True), nw.LazyFrame)


def as_frame(data: Any) -> Any:
    """Check ``data=``, and make a frame of a dict of columns."""
    if data is None or isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, Mapping):
        return pd.DataFrame(dict(data))
    if is_lazy(data):
        raise TypeError("This takes data in memory, not a lazy frame. Collect it first.")
    if not isinstance(nw.from_native(data, pass_through=True), nw.DataFrame):
        raise TypeError(f"data must be a data frame, not {type(data).__name__}.")
    return data


def column_names(data: Any) -> list[Any]:
    """The columns of a pandas frame or of any frame that narwhals knows."""
    return list(data.columns if isinstance(data, pd.DataFrame) else nw.from_native(data).columns)


def _folded(name: object) -> str:
    return str(name).strip().casefold()


def has_column(data: Any, name: object) -> bool:
    """Whether `find_column` finds something."""
    return _folded(name) in map(_folded, column_names(data))


def find_column(argument: str, name: object, names: list[Any]) -> Any:
    """The one column called ``name``, or else the one that differs only in case and spaces."""
    found = [known for known in names if known == name]
    found = found or [known for known in names if _folded(known) == _folded(name)]
    if not found:
        is_unsplit = len(names) == 1 and any(mark in str(names[0]) for mark in ";\t|")
        remedy = " If that is several columns, read the file with sep=." * is_unsplit
        raise ValueError(f"{argument}: data has no column {name!r}. {suggest(name, names)}{remedy}")
    if len(found) > 1:
        raise ValueError(f"{argument}: {name!r} could be any of {found}. Rename all but one.")
    return found[0]


def select(argument: str, value: Any, data: Any) -> Column:
    """The values themselves, or the column of ``data`` that ``value`` names."""
    if isinstance(value, str) or (data is not None and isinstance(value, int)):
        if data is None:
            raise TypeError(f"{argument}={value!r} names a column, so pass its frame as data=.")
        name = find_column(argument, value, column_names(data))
        value = data[name] if isinstance(data, pd.DataFrame) else nw.from_native(data)[name]
    if isinstance(value, pd.DataFrame) and value.shape[1] == 1:
        value = value.iloc[:, 0]
    if isinstance(value, pd.Series):
        return Column(argument, value, _title(value.name), value.index)
    if isinstance(value, pd.DataFrame):
        return Column(argument, value.to_numpy(), None, value.index)
    # narwhals takes longer to turn down an array than a small sweep takes to build.
    is_plain = isinstance(value, np.ndarray | list | tuple)
    series = None if is_plain else nw.from_native(value, allow_series=True, pass_through=True)
    if isinstance(series, nw.Series):
        return Column(argument, series, _title(series.name))
    return Column(argument, _as_array(argument, value))


def _title(name: object) -> str | None:
    return None if name is None else str(name).strip() or None


def _as_array(argument: str, value: Any) -> Array:
    # A tensor that tracks gradients refuses to become an array.
    value = value.detach() if hasattr(value, "detach") else value
    try:
        array: Array = np.asanyarray(value)
    except ValueError as error:
        raise ValueError(f"{argument} must hold one value a row: {error}") from None
    if array.ndim == 0:
        raise TypeError(
            f"{argument} must be an array, a list or a column name, not {type(value).__name__}."
        )
    if array.dtype.kind in "US" and isinstance(value, list | tuple):
        array = np.array(value, dtype=object)  # NumPy would spell a NaN among text as "nan"
    if isinstance(array, np.matrix):
        array = np.asarray(array)
    return array[:, 0] if array.ndim == 2 and array.shape[1] == 1 else array


def check_aligned(columns: list[Column], data: Any) -> None:
    """Refuse columns whose rows might not belong together."""
    if data is not None:
        index = data.index if isinstance(data, pd.DataFrame) else None
        columns = [*columns, Column("data", data, None, index)]
    first = columns[0]
    for column in columns[1:]:
        if len(column.values) != len(first.values):
            raise ValueError(
                f"{first.argument} has {len(first.values):,} rows but {column.argument} has "
                f"{len(column.values):,}. Pass one value a row in each."
                + _SEVERAL.get(column.argument, "")
                * (len(column.values) < 10)
            )
    indexed = [(column.argument, column.index) for column in columns if column.index is not None]
    for argument, other in indexed[1:]:
        if not other.equals(indexed[0][1]):
            raise ValueError(
                f"{indexed[0][0]} and {argument} have different indexes, so their rows may not "
                "match. Align them with .reindex(), or pass .to_numpy() to pair them by position."
            )


def unwrap(column: Column) -> tuple[Array, Mask | None]:
    """A plain array, and the rows that the container itself marks as missing."""
    values, missing = column.values, None
    if isinstance(values, pd.Series):
        if isinstance(values.dtype, pd.CategoricalDtype):
            codes = values.cat.codes.to_numpy()
            known = values.cat.categories.to_numpy()
            return (known[codes] if len(known) else np.zeros(len(codes))), codes < 0
        plain = getattr(values.dtype, "numpy_dtype", None)
        if plain is not None and plain.kind in "biuf":
            return values.to_numpy(dtype=plain, na_value=plain.type(0)), values.isna().to_numpy()
        values = values.to_numpy()
    elif isinstance(values, nw.Series):
        if values.dtype.is_integer() and values.null_count():
            # Left alone they would become floats, and large ones would lose digits.
            values, missing = values.fill_null(0), values.is_null().to_numpy()
        values = values.to_numpy()
    elif isinstance(values, np.ma.MaskedArray):
        values, missing = values.data, np.ma.getmaskarray(values)
    if values.ndim != 1:
        raise ValueError(
            f"{column.argument} must hold one value a row, but its shape is {values.shape}."
        )
    return values, missing


def either(first: Mask | None, second: Mask | None) -> Mask | None:
    """Rows marked in either mask. None stands for no rows."""
    if first is None or second is None:
        return second if first is None else first
    return first | second


def read_numbers(column: Column) -> tuple[Array, Mask | None]:
    """Contiguous floats or 64-bit integers that lose nothing, and the missing rows."""
    values, missing = unwrap(column)
    if values.dtype.kind in "OUST":
        values, blank = _parse_numbers(column.argument, values, missing)
        missing = either(missing, blank)
    kind, size = values.dtype.kind, values.dtype.itemsize
    if kind not in "biuf":
        raise TypeError(f"{column.argument} must hold numbers, not {values.dtype}. Convert it.")
    if kind == "f":
        dtype = np.dtype(f"f{min(size, 8)}")
        if size > 8 and not np.array_equal(values, values.astype(dtype), equal_nan=True):
            raise TypeError(f"{column.argument} is more precise than float64. Cast it to that.")
    else:
        dtype = np.dtype("u8" if kind == "u" and size == 8 else "i8")
    values = np.ascontiguousarray(values, dtype=dtype)
    if kind == "f" and _has_nan(values):
        missing = either(missing, np.isnan(values))
    return values, missing if missing is not None and missing.any() else None


def _has_nan(values: Array) -> bool:
    # A minimum is NaN if any value is, and needs no mask.
    lowest = in_threads(lambda part: values[part].min(), chunks(len(values)), len(values))
    return any(value != value for value in lowest)


def _parse_numbers(argument: str, values: Array, masked: Mask | None) -> tuple[Array, Mask]:
    codes, spellings = pd.factorize(values if masked is None else np.where(masked, "", values))
    parsed = [_parse_number(argument, spelling) for spelling in spellings]
    numbers = [0 if number is None else number for number in parsed]
    array = np.array([*numbers, 0])  # code -1, a missing value, reads the last
    if array.dtype.kind not in "iu" and any(
        isinstance(number, int) and abs(number) > LARGEST_EXACT_INTEGER and number != float(number)
        for number in numbers
    ):
        raise ValueError(
            f"{argument} has whole numbers that neither int64 nor float64 holds exactly beside "
            "the other values. Convert them to one of those types."
        )
    array = array.astype(float) if array.dtype == object else array
    return array[codes], np.array([*(number is None for number in parsed), True])[codes]


def _parse_number(argument: str, value: Any) -> int | float | None:
    if isinstance(value, int | np.integer | np.bool_):
        return int(value)
    if isinstance(value, str | bytes):
        value = (value.decode() if isinstance(value, bytes) else value).strip().replace("−", "-")
        if value.casefold() in MISSING_NUMBERS:
            return None
        if value.removeprefix("-").isdecimal():
            return int(value)
    try:
        return float(value)
    except (TypeError, ValueError):
        text = str(value)
        if "%" in text:
            remedy = "It has a percent sign: remove that and divide by 100."
        elif "," in text:
            remedy = 'It has a comma: read the file with decimal="," or thousands=",".'
        else:
            remedy = "Correct or remove such values; if they are labels, the arguments are swapped."
        raise ValueError(f"{argument} holds {text!r}, which is not a number. {remedy}") from None
