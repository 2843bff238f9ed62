"""Checks of the engine that have a limit but no peer."""

import math
import tracemalloc
from functools import partial
from itertools import product

import numpy as np
from engine_inputs import simulate
from engine_race import least_time, timed
from engine_report import duration, marked, size, table

import ipythreshold as it

MOST_QUERY_SECONDS = 10e-6
MEMORY_ROWS, MOST_BYTES = 10**8, 16
SCORE_TYPES = ("float64", "float32", "float16", "int64", "int32", "uint8", "uint64", "bool")

F2 = it.Metric("f2", lambda c: 5 * c.tp / (5 * c.tp + 4 * c.fn + c.fp))
#: Each takes a fresh sweep and an amount for every row.
CALLS = {
    "`best` under a constraint": lambda s, _: s.best("precision", at_least={"recall": 0.9}),
    "`best` for your own metric": lambda s, _: s.best(F2),
    "`best` for a per-row cost": lambda s, amounts: s.best(it.Cost(tp=1, fp=1, fn=amounts)),
    "`rows`, the first 20": lambda s, _: s.rows("fn", 0.5, limit=20),
    "`rows`, a whole cell": lambda s, _: s.rows("fn", 0.5),
    "`partial_auc`": lambda s, _: s.partial_auc(fpr=(0, 0.1)),
    "AP on the envelope": lambda s, _: s.average_precision(method="envelope"),
    "`eer`": lambda s, _: s.eer(),
    "`min_dcf`": lambda s, _: s.min_dcf(),
}


def queries(sizes: list[int]) -> str:
    """One `at` on a sweep that is already built, for each type of score."""
    sizes = sorted({min(sizes), max(sizes)})
    cells: dict[str, list[str]] = {}
    for rows in sizes:
        data = simulate("weights", rows)
        for dtype, weighted in [*product(SCORE_TYPES, [False]), ("float64", True)]:
            scores = data.scores > 0.5 if dtype == "bool" else (100 * data.scores).astype(dtype)
            sweep = it.Sweep(data.labels, scores, sample_weight=data.weights if weighted else None)
            seconds = max(least_time(partial(sweep.at, t), 1000, 5) for t in (1, 49.5))
            cell = marked(duration(seconds), seconds < MOST_QUERY_SECONDS)
            cells.setdefault(dtype + ", weighted" * weighted, []).append(cell)
    title = f"`at` in under {MOST_QUERY_SECONDS * 1e6:g} µs"
    return table(title, ["scores", *map(size, sizes)], ([k, *v] for k, v in cells.items()))


def growth(sizes: list[int]) -> str:
    """The other calls at the two largest sizes, each on a sweep that has cached nothing."""
    if len(sizes) < 2:
        return ""
    sizes = sorted(sizes)[-2:]
    seconds: dict[str, list[float]] = {title: [] for title in CALLS}
    for rows in sizes:
        data = simulate("weights", rows)
        for title, call in CALLS.items():
            fresh = (it.Sweep(data.labels, data.scores) for _ in range(3))
            seconds[title].append(min(timed(partial(call, s, data.weights))[0] for s in fresh))
    limit = sizes[1] * math.log(sizes[1]) / (sizes[0] * math.log(sizes[0]))
    return table(
        "Other calls, on a sweep that is already built",
        ["call", *map(size, sizes), f"growth (n log n is {limit:.1f})"],
        (
            [title, duration(a), duration(b), marked(f"{b / a:.1f}", b / a <= limit)]
            for title, (a, b) in seconds.items()
        ),
    )


def memory(sizes: list[int]) -> str:
    """The most memory allocated at once, beyond the input."""
    rows = min(MEMORY_ROWS, 10 * max(sizes))
    rng = np.random.default_rng(0)
    labels, scores = rng.integers(2, size=rows, dtype=np.int8), rng.random(rows, np.float32)
    tracemalloc.start()
    sweep = it.Sweep(labels, scores)
    sweep.roc_auc(), sweep.average_precision()
    peak = tracemalloc.get_traced_memory()[1] / rows
    tracemalloc.stop()
    cell = marked(f"{peak:.1f} (≤ {MOST_BYTES})", peak <= MOST_BYTES)
    row = ["`Sweep(...)`, AUC and AP of float32 scores", size(rows), cell]
    return table("Peak memory", ["job", "rows", "bytes a row"], [row])


CHECKS = {"at": queries, "growth": growth, "memory": memory}
