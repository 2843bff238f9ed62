"""Keys are scores arranged so that higher always means more positive.

Everything past this module compares keys, and so never asks which way the rule points.
"""

import math
import numbers
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np

from .arrays import LARGEST_EXACT_INTEGER, Array, Mask

Threshold: TypeAlias = int | float

_FITS_ANY_FLOAT = float(np.finfo(np.float16).max)


def read_threshold(value: Any) -> Threshold:
    """A Python int or float, with every digit kept."""
    if type(value) is not float:
        if isinstance(value, numbers.Integral) and abs(int(value)) < 2**64:
            return int(value)
        if not isinstance(value, numbers.Real | Decimal):
            raise TypeError(f"threshold must be a number, not {value!r}.")
        value = float(value)
    if value != value:
        raise ValueError("threshold is NaN. Pass a number in the units of the scores.")
    return float(value)


def read_thresholds(values: Any) -> Array:
    """A copy as float64, or as Python numbers where floats would lose digits."""
    array = np.array(values, dtype=object if isinstance(values, list | tuple) else None)
    if array.dtype.kind not in "iuf":
        exact = [read_threshold(value) for value in array.ravel().tolist()]
        array = np.array(exact, dtype=object).reshape(array.shape)
    elif array.dtype.kind == "f" and np.isnan(array).any():
        read_threshold(math.nan)
    return _widen(array)


def _widen(values: Array) -> Array:
    floats = values.astype(np.float64)
    if values.dtype.kind == "f":
        return floats
    is_huge = np.isfinite(floats) & (np.abs(floats) >= LARGEST_EXACT_INTEGER)
    return values.astype(object) if is_huge.any() else floats


@dataclass(frozen=True)
class KeyOrder:
    """Converts between thresholds and keys of one type, in one direction."""

    dtype: np.dtype[Any]
    lower_is_positive: bool

    @property
    def strictest(self) -> float:
        """The threshold that flags nothing, unless a score is infinite too."""
        return -math.inf if self.lower_is_positive else math.inf

    def flip(self, values: Array, out: Array | None = None) -> Array:
        """Scores to keys, or keys to scores."""
        if not self.lower_is_positive:
            return values
        # Inverting the bits reverses integers without overflow; 0 - x never gives -0.0.
        is_float = self.dtype.kind == "f"
        flipped: Array = np.subtract(0, values, out=out) if is_float else np.invert(values, out=out)
        return flipped

    def key(self, threshold: Threshold) -> Any:
        """The lowest key that the threshold flags, or None if it can flag none."""
        kind, number = self.dtype.kind, self.dtype.type
        if kind == "f":
            signed = -threshold if self.lower_is_positive else threshold
            if number is np.float64:
                return float(signed)
            if abs(signed) <= _FITS_ANY_FLOAT:  # errstate costs as much as the search itself
                return number(signed)
            with np.errstate(over="ignore"):
                return number(signed)
        top = 2**64 - 1 if kind == "u" else 2**63 - 1
        bottom = top + 1 - 2**64
        if self.lower_is_positive:
            key = top + bottom + _least_integer(-threshold)
        else:
            key = _least_integer(threshold)
        return None if key > top else number(max(key, bottom))

    def keys(self, thresholds: Array) -> tuple[Array, Mask]:
        """`key` for an array, and where it is None."""
        if self.dtype.kind == "f":
            with np.errstate(over="ignore"):
                keys = self.flip(thresholds.astype(np.float64, copy=False).astype(self.dtype))
            return keys, np.zeros(keys.shape, bool)
        if thresholds.dtype.kind == "f" and self.dtype.kind == "i":
            is_plain = np.abs(thresholds) < LARGEST_EXACT_INTEGER
        else:
            is_plain = np.zeros(thresholds.shape, bool)
        keys, beyond = np.zeros(thresholds.shape, self.dtype), np.zeros(thresholds.shape, bool)
        whole = np.floor if self.lower_is_positive else np.ceil
        keys[is_plain] = self.flip(whole(thresholds[is_plain].astype(float)).astype(self.dtype))
        others = [self.key(threshold) for threshold in thresholds[~is_plain].tolist()]
        keys[~is_plain] = np.array([key or 0 for key in others], self.dtype)
        beyond[~is_plain] = [key is None for key in others]
        return keys, beyond

    def plain(self, threshold: Threshold) -> Threshold:
        """A whole threshold for whole scores as an int, the way that people write it."""
        is_whole = self.dtype.kind != "f" and abs(threshold) < 2**53 and threshold % 1 == 0
        return int(threshold) if is_whole else threshold

    def thresholds(self, keys: Array) -> Array:
        """The scores behind keys, in a type that can also hold infinity."""
        return self.flip(keys) if self.dtype.kind == "f" else _widen(np.asarray(self.flip(keys)))


def _least_integer(threshold: Threshold) -> int:
    """The least integer that NumPy finds ``>= threshold``. It compares with a float in float64."""
    if isinstance(threshold, int):
        return threshold
    threshold = min(max(threshold, -(2.0**65)), 2.0**65)
    if abs(threshold) < LARGEST_EXACT_INTEGER:
        return math.ceil(threshold)
    halfway = (int(math.nextafter(threshold, -math.inf)) + int(threshold)) // 2
    return halfway if float(halfway) >= threshold else halfway + 1
