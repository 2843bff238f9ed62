"""Time several ways to do one job, in turns, and check that they agree."""

import math
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from engine_inputs import Data
from engine_jobs import Job, Way

OURS, SORT = "ipythreshold", "np.sort"
ROUNDS = 7


def timed(call: Callable[[], Any], times: int = 1) -> tuple[float, Any]:
    """The mean seconds of some calls in a row, and the last result."""
    start = time.perf_counter()
    for _ in range(times):
        result = call()
    return (time.perf_counter() - start) / times, result


def least_time(call: Callable[[], Any], times: int = 1, rounds: int = 3) -> float:
    """The best of a few rounds. Noise only ever adds time."""
    return min(timed(call, times)[0] for _ in range(rounds))


@dataclass
class Race:
    """The least seconds of each way, and what went wrong with any peer."""

    seconds: dict[str, float] = field(default_factory=dict)
    disagreements: dict[str, str] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)

    @property
    def peers(self) -> dict[str, float]:
        """The peers' times, fastest first."""
        ranked = sorted(self.seconds.items(), key=lambda item: item[1])
        return {name: seconds for name, seconds in ranked if name not in (OURS, SORT)}


def race(job: Job, data: Data, peers: Collection[str], patience: float) -> Race:
    """Take turns for `ROUNDS`. A peer stops once it has had ``patience`` seconds."""
    ways = {OURS: job.ours, SORT: Way(lambda data: np.sort(data.scores))}
    ways |= {
        name: way
        for name, way in job.peers.items()
        if name in peers and (way.takes_weights or data.weights is None)
    }
    result, answers = Race(), {}
    allowed = {name: patience if name in peers else 2 * patience for name in ways}
    for _ in range(ROUNDS):
        for name, way in ways.items():
            if allowed[name] <= 0:
                continue
            before = result.seconds.get(name, math.inf)
            times = max(1, int(0.003 / before))  # the clock and the cache blur a single short call
            try:
                seconds, returned = timed(partial(way.run, data), times)
            except Exception as error:
                if name == OURS:
                    raise
                result.failures[name], allowed[name] = type(error).__name__, 0
                continue
            result.seconds[name] = min(before, seconds * way.scale)
            allowed[name] -= seconds * times
            if name != SORT and name not in answers:
                answers[name] = np.ravel(way.answer(returned, data)).astype(float)
            del returned
    ours = answers.pop(OURS)
    for name, theirs in answers.items():
        if (gap := _gap(ours, theirs)) > job.tolerance:
            result.disagreements[name] = f"by {gap:.1e}"
    return result


def _gap(ours: np.ndarray, theirs: np.ndarray) -> float:
    """The largest relative difference. Peers put various numbers where a figure is undefined."""
    if ours.shape != theirs.shape:
        return math.inf
    gaps = np.abs(ours - theirs) / np.maximum(np.abs(ours), 1)
    return float(np.where(np.isnan(gaps), np.inf, gaps)[~np.isnan(ours)].max(initial=0))
