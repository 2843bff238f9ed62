"""Put columns of numbers, and descriptions of views, in a form that travels exactly."""

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from ..engine.arrays import Array

#: A value for each stop, or one for all. Pass float32 for what is only drawn; text stays text.
Columns: TypeAlias = dict[str, Array | list[str]]


def pack(columns: Mapping[str, Array | list[str]]) -> dict[str, list[Any]]:
    """Each column as ``[type, data]``, in float32 wherever that loses nothing."""
    packed: dict[str, list[Any]] = {}
    for name, values in columns.items():
        if isinstance(values, list):
            packed[name] = ["text", " ".join(values)]
            continue
        with np.errstate(over="ignore"):
            narrow = values.astype("<f4")
        is_lossless = np.array_equal(narrow, values, equal_nan=True)
        exact = narrow if is_lossless else values.astype("<f8")
        packed[name] = [f"f{exact.itemsize}", exact.tobytes()]
    return packed


def roughly(values: Array) -> Array:
    """Values that are only drawn or shown to a few digits, at half the size."""
    return np.clip(values, -1e30, 1e30).astype(np.float32)


def as_json(value: Any) -> Any:
    """Plain JSON values. NaN and infinity, which JSON lacks, become None."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
