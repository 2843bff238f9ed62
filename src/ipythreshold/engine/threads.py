"""Spread NumPy work, which releases the GIL, over the machine's cores."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from .arrays import Array

Item = TypeVar("Item")
Result = TypeVar("Result")

#: Rows handled at a time, so that temporaries stay in the processor's cache.
CHUNK = 1 << 17
#: Below this many rows, starting threads costs more than it saves.
MIN_ROWS = 200_000
# Memory bandwidth runs out before more than a few cores do. Pyodide has no threads.
WORKERS = 1 if sys.platform == "emscripten" else min(os.cpu_count() or 1, 4)

_state = threading.local()


def _worth_threads(rows: int) -> bool:
    return WORKERS > 1 and rows >= MIN_ROWS and not getattr(_state, "is_working", False)


def in_threads(work: Callable[[Item], Result], items: Iterable[Item], rows: int) -> list[Result]:
    """``[work(item) for item in items]``, on threads if the job covers enough ``rows``."""
    jobs = list(items)
    if len(jobs) < 2 or not _worth_threads(rows):
        return [work(job) for job in jobs]
    waiting = deque(enumerate(jobs))
    results: dict[int, Result] = {}
    errors: dict[int, BaseException] = {}

    def drain() -> None:
        _state.is_working, index = True, -1
        try:
            while not errors:
                try:
                    index, job = waiting.popleft()
                except IndexError:
                    return
                results[index] = work(job)
        except BaseException as error:
            errors[index] = error
        finally:
            _state.is_working = False

    # New threads for each call, because a lasting pool would not survive a fork.
    helpers = []
    with suppress(RuntimeError):  # where no thread can start, the caller does it all
        for _ in range(min(WORKERS, len(jobs)) - 1):
            helper = threading.Thread(target=drain, name="ipythreshold")
            helper.start()
            helpers.append(helper)
    drain()
    for helper in helpers:
        helper.join()
    if errors:
        raise errors[min(errors)]
    return [results[index] for index in range(len(jobs))]


def _is_too_long(longest: int, rows: int) -> bool:
    """Whether the other cores would idle while one works through the longest piece."""
    return longest > max(1, 1.3 * rows / WORKERS)


def side_by_side(work: Callable[[int], Result], sizes: Sequence[int]) -> list[Result]:
    """``work(0), work(1), ...`` for jobs of these sizes that can use threads themselves.

    Jobs of like size get a thread each. Otherwise they take turns, each with every thread.
    """
    rows = sum(sizes)
    return in_threads(work, range(len(sizes)), 0 if _is_too_long(max(sizes), rows) else rows)


def chunks(rows: int) -> list[slice]:
    """Consecutive slices of at most `CHUNK` rows."""
    return [slice(start, min(start + CHUNK, rows)) for start in range(0, rows, CHUNK)]


def sort_each(*arrays: Array) -> None:
    """Sort arrays in place. One that would keep a single core busy is cut at its median first."""
    rows = sum(map(len, arrays))
    pieces = sorted(arrays, key=len)
    while _worth_threads(rows) and _is_too_long(len(pieces[-1]), rows):
        longest = pieces.pop()
        middle = len(longest) // 2
        longest.partition(middle)
        pieces = sorted([*pieces, longest[:middle], longest[middle:]], key=len)
    in_threads(lambda piece: piece.sort(), reversed(pieces), rows)
