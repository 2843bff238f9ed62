"""One line of text that says how far a long job has come."""

import sys
from time import monotonic
from typing import Self

#: Seconds before anything is printed, and then between updates.
QUIET = 1.0
PAUSE = 0.25


class Progress:
    """Call it with the fraction done. It is silent for a quick job, and wipes its line after."""

    def __init__(self, job: str) -> None:
        self._job = job
        self._due = monotonic() + QUIET
        self._line = ""

    def __call__(self, done: float) -> None:
        if monotonic() >= self._due:
            self._due = monotonic() + PAUSE
            self._line = f"{self._job}: {done:4.0%}"
            print(f"\r{self._line}", end="", file=sys.stderr, flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._line:
            print(f"\r{' ' * len(self._line)}\r", end="", file=sys.stderr, flush=True)
