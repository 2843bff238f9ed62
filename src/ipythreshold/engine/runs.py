"""Work on sorted keys: find their runs of equal values, and merge two arrays of them."""

import numpy as np

from .arrays import Array, Indices, Mask

#: How far apart keys are probed for long runs, and the fewest keys that are worth probing.
STRIDE = 64
MIN_ROWS_TO_PROBE = 30_000


def _is_run_start(keys: Array) -> Mask:
    is_start = np.empty(len(keys), bool)
    is_start[:1] = True
    np.not_equal(keys[1:], keys[:-1], out=is_start[1:])  # a difference would split infinities
    return is_start


def has_long_runs(keys: Array) -> bool:
    """Whether a glance suggests that ties are so heavy that most keys need no reading."""
    if len(keys) < MIN_ROWS_TO_PROBE:
        return False
    step = max(STRIDE, len(keys) // 256)
    before, after = keys[:-STRIDE:step], keys[STRIDE::step]
    return bool(4 * np.count_nonzero(before != after) <= len(before))


def _long_run_starts(keys: Array) -> Indices:
    """Read only between probes that differ, since equal probes have no other key between them."""
    probes = np.append(keys[::STRIDE], keys[-1])
    (changes,) = (probes[1:] != probes[:-1]).nonzero()
    rows = changes[:, None] * STRIDE + np.arange(STRIDE + 1)
    near = keys.take(rows, mode="clip")
    return np.append(0, rows[:, 1:][near[:, 1:] != near[:, :-1]])


def run_starts(keys: Array) -> Indices:
    """Where each run of equal keys begins. Only here may the keys be in any order."""
    return _is_run_start(keys).nonzero()[0]


def count_runs(keys: Array) -> int:
    """The number of distinct keys."""
    if has_long_runs(keys):
        return len(_long_run_starts(keys))
    return int(np.count_nonzero(_is_run_start(keys)))


def distinct(keys: Array) -> tuple[Array, Indices | None]:
    """Each key once, and where its run begins; None if no key repeats."""
    if has_long_runs(keys):
        starts = _long_run_starts(keys)
    elif (is_start := _is_run_start(keys)).all():
        return keys, None
    else:
        (starts,) = is_start.nonzero()
    return keys.take(starts), starts


def merge_order(first: Array, second: Array) -> tuple[Array, Indices]:
    """Two rising arrays end to end, and the order that merges them, ``first`` ahead in a tie."""
    both = np.concatenate([first, second])
    return both, both.argsort(kind="stable")  # notices the two runs, and takes linear time
