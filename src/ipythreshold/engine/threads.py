"""Spread NumPy work, which releases the GIL, over the machine's cores."""

import os
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from .arrays import Array

Item = TypeVar("Item")
Result = TypeVar("Result")

#: Rows handled at a time, so that temporaries stay in the processor's cache.
CHUNK = 1 << 16
#: Below this many rows, starting threads costs more than it saves.
MIN_ROWS = 200_000
# Memory bandwidth runs out before more than a few cores do. Pyodide has no threads.
WORKERS = 1 if sys.platform == "emscripten" else min(os.cpu_count() or 1, 4)

_NAME = "ipythreshold"


def _worth_threads(rows: int) -> bool:
    is_worker = threading.current_thread().name.startswith(_NAME)
    return WORKERS > 1 and rows >= MIN_ROWS and not is_worker


def in_threads(work: Callable[[Item], Result], items: Iterable[Item], rows: int) -> list[Result]:
    """``[work(item) for item in items]``, on threads if the job covers enough ``rows``."""
    jobs = list(items)
    if len(jobs) < 2 or not _worth_threads(rows):
        return [work(job) for job in jobs]
    size = max(1, len(jobs) // (4 * WORKERS))
    batches = [jobs[start : start + size] for start in range(0, len(jobs), size)]
    # A pool per call, because a lasting one would not survive a fork.
    with ThreadPoolExecutor(WORKERS, _NAME) as pool:
        done = pool.map(lambda batch: [work(job) for job in batch], batches)
        return [result for batch in done for result in batch]


def chunks(rows: int) -> list[slice]:
    """Consecutive slices of at most `CHUNK` rows."""
    return [slice(start, min(start + CHUNK, rows)) for start in range(0, rows, CHUNK)]


def sort_each(*arrays: Array) -> None:
    """Sort arrays in place. One that would keep a single core busy is cut at its median first."""
    rows = sum(map(len, arrays))
    pieces = sorted(arrays, key=len)
    while _worth_threads(rows) and len(pieces[-1]) > max(1, 1.3 * rows / WORKERS):
        longest = pieces.pop()
        middle = len(longest) // 2
        longest.partition(middle)
        pieces = sorted([*pieces, longest[:middle], longest[middle:]], key=len)
    in_threads(lambda piece: piece.sort(), reversed(pieces), rows)
