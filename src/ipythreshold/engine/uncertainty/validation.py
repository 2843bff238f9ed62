"""What a tuned threshold achieves on cases that took no part in the tuning."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..crossing import loosest_within, strictest_reaching
from ..keys import Threshold
from ..metric import Metric
from ..point import OperatingPoint
from ..ranking import Ranking
from ..search import Goal, best_cut
from ..sweep import Sweep
from .bags import Bags
from .bootstrap import order_statistics
from .evidence import check_weights_are_known
from .options import read_options
from .progress import Progress
from .results import HeldOut, Interval, Validation

__all__ = ["Validation", "validate", "validation_steps"]


def validation_steps(
    sweep: Sweep,
    goal: Goal,
    *,
    level: float = 0.95,
    resamples: int = 500,
    random_state: int | None = 0,
) -> Iterator[float | Validation]:
    """Yield the fraction done after each sample, and then the result. It may be abandoned.

    The first step raises what `Sweep.best` raises for a goal that the data cannot meet.
    """
    options, best = read_options(level, resamples, random_state), sweep._best(goal)
    check_weights_are_known(sweep._ranking)
    yield 0.0
    bags, order = Bags(sweep._ranking, goal), sweep._ranking.order
    constrained = _by_name([constraint.metric for constraint in goal.constraints])
    metrics = [goal.metric, *constrained.values()]
    thresholds: list[Threshold] = []
    scores: list[list[float]] = []
    rng = options.generator()
    for done in range(options.resamples):
        yield done / options.resamples
        inside, outside = bags.draw(rng)
        if (cut := best_cut(inside, goal)) is not None:
            thresholds.append(order.plain(inside.observed_thresholds(cut).item()))
            point = outside.point(outside.cut(thresholds[-1]), thresholds[-1])
            scores.append([metric(point) for metric in metrics])

    low, high = _threshold_bounds(sweep._ranking, best.threshold, thresholds, options.level)
    aim, *others = (
        HeldOut(metric(best), _mean([row[index] for row in scores]), style=metric.style)
        for index, metric in enumerate(metrics)
    )
    yield Validation(
        aim.apparent,
        aim.held_out,
        goal.metric.name,
        Interval(best.threshold, low, high, options.level, "bootstrap", "threshold"),
        dict(zip(constrained, others, strict=True)),
        (options.resamples - len(thresholds)) / options.resamples,
        style=aim.style,
    )


def _threshold_bounds(
    ranking: Ranking, best: Threshold, chosen: list[Threshold], level: float
) -> tuple[Threshold, Threshold]:
    """The middle of the chosen thresholds, and its mirror image about the best one.

    Samples can only choose among the few scores that the data happens to have near the optimum,
    so one side often stops short. The mirror works on ranks, which no rescaling of scores changes.
    """
    if not chosen:
        return np.nan, np.nan

    def depth(point: OperatingPoint) -> Any:
        """The shares of both classes' scored cases that are flagged, added up."""
        counts = zip((point.tp, point.fp), ranking.classes, strict=True)
        return sum((count / side.total for count, side in counts if len(side)), 0.0 * point.tp)

    tail = (1 - level) / 2
    ends = [best, *order_statistics(np.array(chosen, object), [tail, 1 - tail])]
    middle, *depths = (depth(ranking.point(ranking.cut(end), end)) for end in ends)
    mirrored = []
    if min(depths) < middle:
        mirrored.append(loosest_within(ranking, depth, np.array([2 * middle - min(depths)])))
    if max(depths) > middle > 0:
        target = max(2 * middle - max(depths), np.finfo(float).tiny)  # still flags something
        mirrored.append(strictest_reaching(ranking, depth, np.array([target])))
    ends += [ranking.order.plain(ranking.observed_thresholds(cut).item()) for cut in mirrored]
    return min(ends), max(ends)


def _by_name(metrics: list[Metric]) -> dict[str, Metric]:
    """Each metric once. Different ones that share a name, as costs do, are numbered."""
    named: dict[str, Metric] = {}
    for metric in metrics:
        name, number = metric.name, 1
        while named.setdefault(name, metric).function is not metric.function:
            number += 1
            name = f"{metric.name} {number}"
    return named


def _mean(values: list[float]) -> float:
    defined = [value for value in values if value == value]
    return sum(defined) / len(defined) if defined else np.nan


def validate(sweep: Sweep, goal: Goal, level: Any, resamples: Any, seed: Any) -> Validation:
    """See `Sweep.validate`."""
    steps = validation_steps(sweep, goal, level=level, resamples=resamples, random_state=seed)
    with Progress("Validating") as report:
        while not isinstance(step := next(steps), Validation):
            report(step)
    return step
