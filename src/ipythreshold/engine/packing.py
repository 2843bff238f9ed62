"""Sort keys together with their row numbers, several times faster than ``argsort``.

NumPy sorts plain numbers with vector instructions and without chasing indices. So each key is
shortened until it fits into one integer beside its row number, and those integers are sorted.
"""

import numpy as np

from .arrays import Array, Indices
from .threads import chunks, in_threads, sort_each


def _ordinals(keys: Array) -> Array:
    """A new array of int64 that compare with each other just as the keys do."""
    if keys.dtype.kind == "u":
        return (keys.astype(np.uint64) ^ np.uint64(2**63)).view(np.int64)
    if keys.dtype.kind != "f":
        return keys.astype(np.int64)
    # A float is a sign and a magnitude. Negating the magnitude also makes -0.0 equal 0.0.
    bits = keys.view(f"i{keys.itemsize}")
    sign = bits >> (8 * keys.itemsize - 1)
    ordinals: Array = bits & np.iinfo(bits.dtype).max
    ordinals ^= sign
    ordinals -= sign
    return ordinals.astype(np.int64, copy=False)


def packed_sort(keys: Array) -> tuple[Array, Indices]:
    """The keys, of which there is at least one, in stable order, and the row of each."""
    size, parts = len(keys), chunks(len(keys))
    ends = np.array(in_threads(lambda part: (keys[part].min(), keys[part].max()), parts, size))
    lowest, highest = _ordinals(np.array([ends.min(), ends.max()], keys.dtype)).tolist()
    row_bits = (size - 1).bit_length()
    row_mask = (1 << row_bits) - 1
    # One bit is for the sign, and one for the carry when both ends are rounded down.
    lost_bits = max(0, (highest - lowest).bit_length() + row_bits - 62)
    packed, ordered = np.empty(size, np.int64), np.empty(size, keys.dtype)

    def pack(part: slice) -> None:
        short = _ordinals(keys[part])
        short >>= lost_bits
        short -= lowest >> lost_bits
        short <<= row_bits
        np.bitwise_or(short, np.arange(part.start, part.stop), out=packed[part])

    def gather(part: slice) -> None:
        rows = (packed[part] & row_mask).astype(np.intp, copy=False)
        keys.take(rows, out=ordered[part], mode="wrap")

    in_threads(pack, parts, size)
    sort_each(packed)
    in_threads(gather, parts, size)
    if lost_bits:
        _repair(ordered, packed, row_mask, lost_bits)
    packed &= row_mask
    return ordered, packed.astype(np.intp, copy=False)


def _repair(ordered: Array, packed: Array, row_mask: int, lost_bits: int) -> None:
    """Sort again, in place, wherever different keys became equal when they were shortened."""
    (descents,) = (ordered[1:] < ordered[:-1]).nonzero()
    if not len(descents):
        return
    short = packed[descents] & ~row_mask
    short = short[np.diff(short, prepend=-1) > 0]
    starts, stops = packed.searchsorted(short), packed.searchsorted(short | row_mask, "right")
    lengths = stops - starts
    places = np.arange(lengths.sum()) + (stops - lengths.cumsum()).repeat(lengths)
    # Within a stretch only the lost bits differ. With its number on top, one sort does them all.
    rest = _ordinals(ordered[places]) & ((1 << lost_bits) - 1)
    rest |= np.arange(len(lengths), dtype=np.int64).repeat(lengths) << lost_bits
    sources = places[packed_sort(rest)[1]]
    ordered[places], packed[places] = ordered[sources], packed[sources]
