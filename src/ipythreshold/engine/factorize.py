"""Give each distinct value of a column a code, by the quickest way that its container allows."""

from typing import Any, TypeAlias

import narwhals as nw
import numpy as np
import pandas as pd

from .arrays import Array, Mask
from .columns import Column, unwrap
from .runs import distinct
from .threads import chunks, in_threads

#: A code for each row, -1 where it is missing, and the value that each code stands for.
Coded: TypeAlias = tuple[Array, list[Any]]

#: About how many rows are read to choose a way. Shorter columns of text are simply hashed.
SAMPLE = 4096


def factorize(column: Column) -> Coded:
    """Code a column's values, exactly as they are spelled."""
    values = column.values
    if isinstance(values, nw.Series) and not values.dtype.is_numeric():
        if coded := _by_native_comparing(values) or _by_native_hashing(values):
            return coded
    elif isinstance(values, pd.Series) and not isinstance(values.dtype, np.dtype):
        if isinstance(values.dtype, pd.CategoricalDtype):
            return values.cat.codes.to_numpy(), list(values.cat.categories)
        if not isinstance(values.dtype, pd.StringDtype):
            return _by_hashing(values)
        if values.dtype.storage != "python":
            series = nw.from_native(values, series_only=True)
            return _by_native_comparing(series) or _by_hashing(values)
    values, missing = unwrap(column)
    values = values.astype(values.dtype.newbyteorder("="), copy=False)
    codes, known = _by_comparing(values) or _by_identity(values) or _by_hashing(values)
    return (codes if missing is None else np.where(missing, -1, codes)), known


def _step(rows: int) -> int:
    return max(1, rows // SAMPLE)


def _by_hashing(values: Any) -> Coded:
    codes, known = pd.factorize(values)
    return codes, list(known)


def _by_comparing(values: Array) -> Coded | None:
    """Code a column of two values by comparing, which is several times faster than hashing."""
    if values.dtype.kind == "b":
        return np.ascontiguousarray(values).view(np.int8), [False, True]
    if values.dtype.kind not in "iufUS" or not len(values):
        return None
    sample, _ = distinct(np.sort(values[:: _step(len(values))]))
    if len(sample) == 1:  # the other class may be too rare for the sample
        sample = np.unique(values[[0, (values != sample[0]).argmax()]])
    if len(sample) != 2:
        return None
    codes = np.empty(len(values), bool)

    def code(part: slice) -> bool:
        np.equal(values[part], sample[1], out=codes[part])
        return bool(((values[part] == sample[0]) | codes[part]).all())

    fits = all(in_threads(code, chunks(len(values)), len(values)))
    return (codes.view(np.int8), list(sample)) if fits else None


def _by_identity(values: Array) -> Coded | None:
    """Code Python objects by their addresses, when the rows share a few objects between them.

    Only one row of each object then needs Python's slow hash and comparison.
    """
    if values.dtype != object or len(values) <= SAMPLE:
        return None
    values = np.ascontiguousarray(values)
    addresses = np.frombuffer(values.data, np.intp)
    sample = addresses[:: _step(len(values))]
    if 2 * len(np.unique(sample)) > len(sample):
        return None
    if two := _by_comparing(addresses):
        objects = two[0] ^ two[0][0]  # in order of appearance, as hashing numbers them
        rows = np.array([0, objects.argmax()])
    else:
        objects, seen = pd.factorize(addresses)
        rows = np.empty(len(seen), np.intp)
        rows[objects] = np.arange(len(values))
    codes, known = _by_hashing(values[rows])
    return (objects if len(known) == len(rows) else codes.take(objects)), known


def _by_native_comparing(values: "nw.Series[Any]") -> Coded | None:
    """`_by_comparing` inside the column's own library, which makes no Python string of a row."""
    comparable = (nw.String, nw.Categorical, nw.Enum, nw.Boolean)
    if len(values) <= SAMPLE or values.dtype not in comparable:
        return None
    sample = list(dict.fromkeys(values.gather_every(_step(len(values))).drop_nulls().to_list()))
    if len(sample) != 2 or values.null_count():
        return None

    def rows_of(value: Any) -> Mask:
        return np.asarray((values == value).to_numpy(), bool)

    first, second = in_threads(rows_of, sample, len(values))
    return (second.view(np.int8), sample) if (first | second).all() else None


def _by_native_hashing(values: "nw.Series[Any]") -> Coded | None:
    known = values.drop_nulls().unique().to_list()
    if not known:
        return None
    coded = values.replace_strict(known, range(len(known)), return_dtype=nw.Int32)
    return coded.fill_null(-1).to_numpy(), known
