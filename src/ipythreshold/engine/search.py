"""Find the best threshold for a goal, exactly."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from . import threads
from .arguments import check_number
from .arrays import Floats, Indices, Mask
from .builtin_metrics import BUILT_IN, MetricLike, find_metric
from .cost import Cost
from .explain import why_undefined
from .metric import CELLS, Metric
from .point import OperatingPoint
from .ranking import Cut, Ranking
from .table import block_edges, map_points

#: Below this many rows, looking at every threshold is quicker than ruling some out.
MIN_ROWS_TO_PRUNE = 20_000


class Constraint(NamedTuple):
    """A floor or a ceiling on one metric."""

    metric: Metric
    is_floor: bool
    limit: float

    def allows(self, values: Floats, rounding: float = 0) -> Mask:
        """Whether values keep to it, give or take a relative error. NaN never does."""
        slack = rounding * abs(self.limit) if rounding else 0
        return values >= self.limit - slack if self.is_floor else values <= self.limit + slack

    def __str__(self) -> str:
        is_percent = self.metric.style == "percent"
        limit = f"{self.limit * 100:.10g}%" if is_percent else f"{self.limit:,.10g}"
        return f"{self.metric.noun} {'at least' if self.is_floor else 'at most'} {limit}"


@dataclass(frozen=True)
class Goal:
    """A metric to optimise, under constraints."""

    metric: Metric
    constraints: tuple[Constraint, ...] = ()
    maximise: bool = True

    def allows(self, point: OperatingPoint) -> Mask:
        """Whether each point meets every constraint."""
        allowed = np.ones(np.shape(point.tp), bool)
        for constraint in self.constraints:
            allowed &= constraint.allows(constraint.metric(point), point._ranking.rounding)
        return allowed

    def merit(self, point: OperatingPoint) -> Floats:
        """The metric, signed so that higher is better; NaN where a constraint fails."""
        values = self.metric(point)
        return np.where(self.allows(point), values if self.maximise else -values, np.nan)

    def __str__(self) -> str:
        aim = f"the {'highest' if self.maximise else 'lowest'} {self.metric.noun}"
        return f"{aim} with {_joined(self.constraints)}" if self.constraints else aim


def _joined(constraints: Iterable[Constraint]) -> str:
    return " and ".join(map(str, constraints))


def read_goal(
    metric: MetricLike,
    at_least: Mapping[Any, float] | None,
    at_most: Mapping[Any, float] | None,
    unit: str | None,
) -> Goal:
    """Validate the arguments of `Sweep.best`."""
    aim = find_metric(metric, unit)
    if aim is BUILT_IN["net_benefit"]:
        raise ValueError(
            "net_benefit cannot be optimised: its threshold states how a false alarm weighs "
            "against a miss, so it is chosen beforehand. State those costs, as in "
            "Cost(fp=1, fn=9), and optimise that."
        )
    constraints = []
    for argument, limits in (("at_least", at_least), ("at_most", at_most)):
        if limits is not None and not isinstance(limits, Mapping):
            raise TypeError(f'{argument} maps metrics to limits, as in {{"recall": 0.9}}.')
        for bounded, limit in (limits or {}).items():
            found = find_metric(bounded, unit)
            number = check_number(f"{argument}[{found.name!r}]", limit)
            if found.facts.limits == (0, 1) and number > 1 and argument == "at_most":
                raise ValueError(
                    f"at_most[{found.name!r}] is {limit}, but {found.name} is a share between "
                    f"0 and 1. For {limit}%, pass {number / 100:g}."
                )
            constraints.append(Constraint(found, argument == "at_least", number))
    return Goal(aim, tuple(constraints), aim.greater_is_better)


def _has_bounds(metric: Metric, ranking: Ranking) -> bool:
    """Whether the corners of a block tell what the metric can be inside it."""
    if not isinstance(metric, Cost) or metric.is_fixed:
        return metric.facts.extreme_at_corners
    metric(ranking.point(ranking.strictest))  # refuses a column that this sweep cannot sum
    return all(
        ranking.classes[cell in ("fp", "tn")].tally(price).is_monotone
        for cell, price in metric.prices.items()
        if not isinstance(price, float)
    )


def block_bounds(metric: Metric, ranking: Ranking, edges: Cut) -> Floats | None:
    """Rows of values whose extremes enclose a metric between each two edges, if that is known.

    Between two cuts the counts stay inside a rectangle of TP and FP. If the metric is extreme
    at its corners, those four points bound every threshold in between.
    """
    if not _has_bounds(metric, ranking):
        return None
    sides = (slice(None, -1), slice(1, None))
    corners = [
        ranking.point(Cut(edges.positives[first], edges.negatives[second]), np.nan)
        for first in sides
        for second in sides
    ]
    if not isinstance(metric, Cost) or metric.is_fixed:
        return np.array([metric(corner) for corner in corners])
    # Per-row prices of two cells can outweigh each other anywhere, but each cell moves one way.
    ends = np.array([[metric.of_cell(end, cell) for cell in CELLS] for end in corners[::3]])
    return np.array([ends.min(axis=0).sum(axis=0), ends.max(axis=0).sum(axis=0)])


def open_blocks(ranking: Ranking, goal: Goal, edges: Cut) -> Indices:
    """The blocks between these edges that might hold the best threshold."""
    demands = list(goal.constraints)
    known = goal.merit(ranking.point(Cut(edges.positives[:-1], edges.negatives[:-1])))
    if not np.isnan(known).all():
        to_beat = np.nanmax(known) * (1 if goal.maximise else -1)
        demands.append(Constraint(goal.metric, goal.maximise, to_beat))
    is_open = np.ones(len(known), bool)
    for demand in demands:
        if (values := block_bounds(demand.metric, ranking, edges)) is not None:
            slack = 1e-9 * np.fmax.reduce(np.abs(values), initial=0, axis=0)
            eased = values + slack if demand.is_floor else values - slack
            is_open &= (demand.allows(eased) | np.isnan(values)).any(axis=0)
    return is_open.nonzero()[0]


def _span(edges: Cut, blocks: Indices) -> tuple[Cut, Cut]:
    """From the start of the first block to the end of the last."""
    return Cut(*(int(e[blocks[0]]) for e in edges)), Cut(*(int(e[blocks[-1] + 1]) for e in edges))


def _blocks_worth_a_look(ranking: Ranking, goal: Goal) -> list[tuple[Cut, Cut]] | None:
    """Rule out stretches of thresholds that cannot win. None means that all need a look.

    Each round cuts what is left into finer blocks, for as long as that halves it.
    """
    metrics = [goal.metric, *(constraint.metric for constraint in goal.constraints)]
    if len(ranking) < MIN_ROWS_TO_PRUNE or not any(_has_bounds(m, ranking) for m in metrics):
        return None
    left, rows = None, len(ranking)
    while True:
        size = max(2, int(rows**0.5))
        edges = block_edges(ranking, size, left)
        kept = open_blocks(ranking, goal, edges)
        if not len(kept):
            return []
        left = _span(edges, kept)
        before, rows = rows, sum(left[1]) - sum(left[0])
        if rows < MIN_ROWS_TO_PRUNE or 2 * rows > before:
            break
    # Near neighbours join into blocks of about a chunk, so that the scan makes few calls.
    per_chunk = max(1, threads.CHUNK // size)
    breaks = (np.diff(kept) > 1 + per_chunk // 16) | (np.diff(kept // per_chunk) > 0)
    return [_span(edges, run) for run in np.split(kept, breaks.nonzero()[0] + 1)]


def _leaders(merit: Floats, ranking: Ranking) -> Mask:
    """The highest values, and those that differ from them only by rounding."""
    top = np.fmax.reduce(merit, initial=np.nan)
    slack = max(ranking.rounding, 4e-15) * abs(top) if np.isfinite(top) else 0
    leads: Mask = merit >= top - slack
    return leads


def best_cut(ranking: Ranking, goal: Goal) -> Cut | None:
    """The best cut, or None if no threshold meets the constraints with a defined metric."""

    def shortlist(point: OperatingPoint) -> tuple[Floats, Any, Any]:
        assert point._cut is not None
        merit = goal.merit(point)
        leads = _leaders(merit, ranking)
        return merit[leads], point._cut.positives[leads], point._cut.negatives[leads]

    found = map_points(ranking, shortlist, _blocks_worth_a_look(ranking, goal))
    if not found:
        return None
    merit, *cut = map(np.concatenate, zip(*found, strict=True))
    positives, negatives = (position[_leaders(merit, ranking)] for position in cut)
    if not len(positives):
        return None
    # Of equals, the fewest false alarms and then the most hits: none beats it or flags fewer.
    fewest = negatives.max()
    return Cut(int(positives[negatives == fewest].min()), int(fewest))


def why_impossible(ranking: Ranking, goal: Goal) -> ValueError:
    """The error for a goal without a best cut, with the nearest values within reach."""
    reachable = []
    for keeps_others in (True, False):
        for constraint in goal.constraints:
            others = tuple(c for c in goal.constraints if c is not constraint and keeps_others)
            nearest = Goal(constraint.metric, others, constraint.is_floor)
            if (cut := best_cut(ranking, nearest)) is not None:
                value = constraint.metric(ranking.point(cut))
                if not constraint.allows(value, ranking.rounding):
                    shown = f"{value:,.6g}" if abs(value) < 1e5 else f"{value:,.0f}"
                    shown += f" ({100 * value:.4g}%)" * (constraint.metric.style == "percent")
                    reachable.append(f"{nearest} is {shown}")
        if reachable:
            return ValueError(
                f"No threshold gives {_joined(goal.constraints)}: {'; '.join(reachable)}. "
                "Relax a limit that far."
            )
    metrics = [*(constraint.metric for constraint in goal.constraints), goal.metric]
    undefined = next((m for m in metrics if best_cut(ranking, Goal(m)) is None), None)
    if undefined is None:
        return ValueError(
            f"No threshold gives {_joined(goal.constraints)} with {goal.metric.noun} defined. "
            "Relax or remove a limit."
        )
    reason = why_undefined(undefined, ranking)
    return ValueError(
        f"{undefined.name} is undefined at every threshold: {reason}. Choose another."
    )
