"""The threshold, and the other choices that views share."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
import traitlets

from .engine.approximate import Approximate
from .engine.arguments import check_choice, suggests_keywords
from .engine.arrays import Array
from .engine.builtin_metrics import DEFAULT_METRICS, DETECTION_METRICS, MetricLike, find_metric
from .engine.cost import Cost
from .engine.display.decimals import short_thresholds
from .engine.display.drawing import Series
from .engine.display.opening import opening_threshold
from .engine.display.score_axis import ScoreAxis, fit_score_axis
from .engine.keys import Threshold, read_threshold, read_thresholds
from .engine.metric import CELLS, Metric, check_distinct_names
from .engine.named import name_text, read_named
from .engine.point import OperatingPoint
from .engine.rule import Rule
from .engine.search import Goal, read_goal
from .engine.sweep import Sweep
from .engine.ties import check_tie, default_tie, tied_thresholds

#: Told the names of what changed, before any observer of the user's can fail.
Listener = Callable[[set[str]], None]


class ThresholdState(traitlets.HasTraits):
    """What every view of one threshold shares. Observe or link its traits.

    Parameters
    ----------
    sweeps : Sweep or dict of names to sweeps
        With several names, `threshold`, `point`, `sweep`, `rows` and `rule` mean the one in focus.
    threshold, focus, tie, prevalence, cost : optional
        The traits' first values. The threshold starts at 0.5 for probabilities that straddle it,
        and otherwise where about as many are flagged as are positive.

    Examples
    --------
    >>> import ipythreshold as it
    >>> state = it.ThresholdState(it.Sweep([0, 1, 1], [0.2, 0.4, 0.9]), threshold=0.3)
    >>> state.point.tp
    2
    """

    threshold: Any = traitlets.Any(help="In the units of the scores, and never rounded.")
    focus: Any = traitlets.Any(help="The name that the slider, histogram and matrix show.")
    tie: Any = traitlets.Any(
        help='What the names share: "threshold", "flagged", "flagged_share", "fpr", '
        '"fp_per_unit" or "recall"; or "free" to set them one by one.'
    )
    hidden: Any = traitlets.Any((), help="The names whose curves are not drawn.")
    prevalence: Any = traitlets.Any(help="An assumed share of positives, or None for the data's.")
    cost: Any = traitlets.Any(help="The `Cost` that views show, or None.")
    goal: Any = traitlets.Any(read_only=True, help="What `find` last looked for, or None.")

    @suggests_keywords
    def __init__(
        self,
        sweeps: Sweep | Mapping[Any, Sweep],
        *,
        threshold: float | None = None,
        focus: Hashable = None,
        tie: str | None = None,
        prevalence: float | None = None,
        cost: Cost | None = None,
    ) -> None:
        super().__init__()
        self._listeners: list[Listener] = []
        self._changed: set[str] | None = None
        self._axes: dict[Hashable, ScoreAxis] = {}
        self._landing: OperatingPoint | None = None
        self._own_thresholds: dict[Hashable, Threshold] = {}
        self._observed = self._sweeps = read_named(sweeps)
        self.focus = next(iter(self._sweeps)) if focus is None else focus
        self.tie = default_tie(self._sweeps) if tie is None else tie
        self.prevalence, self.cost = prevalence, cost
        if threshold is None:
            threshold = opening_threshold([sweep._ranking for sweep in self._on_the_axis()])
        self.threshold = threshold

    @traitlets.validate("threshold", "focus", "tie", "hidden", "prevalence", "cost")
    def _check(self, proposal: Any) -> Any:
        value = proposal["value"]
        match proposal["trait"].name:
            case "threshold":
                return read_threshold(value)
            case "focus":
                check_choice("focus", value, self._sweeps)
            case "tie":
                check_tie(value, self._sweeps)
            case "hidden":
                value = (value,) if isinstance(value, str) else tuple(value)
                for name in value:
                    check_choice("hidden", name, self._sweeps)
            case "prevalence":
                _assuming(self._observed, value)
            case "cost":
                _check_cost(value, self._sweeps)
        return value

    def notify_change(self, change: Any) -> None:
        """Bring dependent traits and the views up to date, then tell observers."""
        if "_observed" not in vars(self):
            return
        with self._one_update() as changed:
            changed.add(change["name"])
            self._follow(change["name"], change["old"])
        super().notify_change(change)

    @contextmanager
    def _one_update(self) -> Iterator[set[str]]:
        """Tell the listeners once, at the end, so that they never see half a change."""
        if self._changed is not None:
            yield self._changed
            return
        changed: set[str] = set()
        self._changed = changed
        try:
            yield changed
        finally:
            self._changed = None
            for listener in list(self._listeners):
                listener(changed)

    def _follow(self, name: str, old: Any) -> None:
        if name == "prevalence":
            self._sweeps = _assuming(self._observed, self.prevalence)
        if self.threshold is None:
            return
        if name in ("focus", "prevalence", "cost"):
            self.set_trait("goal", None)
        if name in ("tie", "prevalence"):
            is_free = self.tie == "free"
            tie = old if name == "tie" else self.tie
            self._own_thresholds = self._thresholds_under(self.focus, tie) if is_free else {}
        elif name == "focus":
            self._own_thresholds = self._thresholds_under(old, self.tie)
            self.threshold = self._own_thresholds[self.focus]

    @property
    def sweeps(self) -> dict[Hashable, Sweep]:
        """The sweeps by name, at the assumed prevalence. Set it to show other data."""
        return dict(self._sweeps)

    @sweeps.setter
    def sweeps(self, sweeps: Sweep | Mapping[Any, Sweep]) -> None:
        observed = read_named(sweeps)
        if list(observed) != list(self._observed) or any(
            (new.unit, new._ranking.unscored is None) != (old.unit, old._ranking.unscored is None)
            for new, old in zip(observed.values(), self._observed.values(), strict=True)
        ):
            raise ValueError(
                f"New sweeps must be of the same kind, with the names {list(self._observed)}. "
                "For others, make a new state."
            )
        assumed = _assuming(observed, self.prevalence)
        check_tie(self.tie, observed)
        _check_cost(self.cost, observed)
        with self._one_update() as changed:
            changed.add("sweeps")
            self._observed, self._sweeps, self._axes = observed, assumed, {}
            if self.tie != "free":
                self._own_thresholds = {}
            self.set_trait("goal", None)

    @property
    def sweep(self) -> Sweep:
        """The sweep in focus."""
        return self._sweeps[self.focus]

    @property
    def point(self) -> OperatingPoint:
        """The counts and metrics at the threshold."""
        return self.sweep.at(self.threshold)

    @property
    def thresholds(self) -> dict[Hashable, Threshold]:
        """Each name's threshold. Setting some of them sets `tie` to ``"free"``."""
        return self._thresholds_under(self.focus, self.tie)

    @thresholds.setter
    def thresholds(self, thresholds: Mapping[Any, float]) -> None:
        for name in thresholds:
            check_choice("A name in thresholds", name, self._sweeps)
        wanted = self.thresholds | {name: read_threshold(t) for name, t in thresholds.items()}
        with self._one_update() as changed:
            changed.add("thresholds")
            self.tie = "free"
            self._own_thresholds = wanted
            self.threshold = wanted[self.focus]

    @property
    def points(self) -> dict[Hashable, OperatingPoint]:
        """Each name's operating point."""
        return {name: self._sweeps[name].at(t) for name, t in self.thresholds.items()}

    def _thresholds_under(self, leader: Hashable, tie: str) -> dict[Hashable, Threshold]:
        if tie == "threshold":
            return dict.fromkeys(self._sweeps, self.threshold)
        found = self._following(leader, tie, read_thresholds([self.threshold]))
        plain = {
            name: self._sweeps[name]._ranking.order.plain(t.item()) for name, t in found.items()
        }
        return plain | {leader: self.threshold}

    def _following(self, leader: Hashable, tie: str, thresholds: Array) -> dict[Hashable, Array]:
        def follow(name: Hashable, sweep: Sweep) -> Array:
            if tie != "free":
                tied = tied_thresholds(self._sweeps[leader], thresholds, sweep, tie)
                if not (kept := self._own_thresholds):
                    return tied
                # A match is not exact both ways, so a change of focus alone would move the rest.
                return np.where(thresholds == kept[leader], read_thresholds([kept[name]]), tied)
            if name not in self._own_thresholds:
                self._own_thresholds[name] = opening_threshold([sweep._ranking])
            return read_thresholds([self._own_thresholds[name]])

        return {n: thresholds if n == leader else follow(n, s) for n, s in self._sweeps.items()}

    def _points_at(self, thresholds: Array) -> dict[Hashable, OperatingPoint]:
        """Each name's points if the focus were at these thresholds; one for a name that stays."""
        following = self._following(self.focus, self.tie, thresholds)
        return {name: self._sweeps[name].at(own) for name, own in following.items()}

    def _on_the_axis(self) -> list[Sweep]:
        """The sweeps whose scores the slider moves through."""
        return list(self._sweeps.values()) if self.tie == "threshold" else [self.sweep]

    @property
    def _score_axis(self) -> ScoreAxis:
        names = tuple(self._sweeps) if self.tie == "threshold" else (self.focus,)
        if names not in self._axes:
            rankings = [self._observed[name]._ranking for name in names]
            self._axes[names] = fit_score_axis(rankings, self._score_name)
        return self._axes[names]

    @property
    def _score_name(self) -> str:
        return "score" if len({s.name for s in self._on_the_axis()}) > 1 else self.sweep.name

    @property
    def _series(self) -> dict[Hashable, Series]:
        if len(self._sweeps) == 1:
            return {self.focus: Series(name_text(self.focus))}
        return {name: Series(name_text(name), i) for i, name in enumerate(self._sweeps)}

    def _metric(self, metric: MetricLike) -> Metric:
        """A metric by name, where ``"cost"`` is this state's."""
        if metric == "cost":
            if self.cost is None:
                raise ValueError('"cost" needs costs. Pass, say, cost=Cost(fp=1, fn=5).')
            return self.cost  # type: ignore[no-any-return]
        return find_metric(metric, self.sweep.unit)

    def _metrics(self, metrics: Any) -> list[Metric]:
        """The given metrics, or the usual ones for this kind of data."""
        if metrics is None:
            is_detection = self.sweep._ranking.unscored is not None
            metrics = list(DETECTION_METRICS if is_detection else DEFAULT_METRICS)
            if self.sweep.unit is not None:
                metrics.append("fp_per_unit" if is_detection else "flagged_per_unit")
            metrics += ["cost"] * (self.cost is not None)
        several = [metrics] if isinstance(metrics, str) or callable(metrics) else metrics
        return [self._metric(metric) for metric in several]

    @suggests_keywords
    def find(
        self,
        metric: MetricLike,
        *,
        at_least: Mapping[Any, float] | None = None,
        at_most: Mapping[Any, float] | None = None,
    ) -> OperatingPoint:
        """Move to `Sweep.best`, on the shortest decimal with the same counts, and return it."""
        floors, ceilings = (
            {self._metric(m): limit for m, limit in limits.items()}
            if isinstance(limits, Mapping)
            else limits
            for limits in (at_least, at_most)
        )
        return self._pursue(read_goal(self._metric(metric), floors, ceilings, self.sweep.unit))

    def _pursue(self, goal: Goal) -> OperatingPoint:
        ranking, best = self.sweep._ranking, self.sweep._best(goal)
        cut = ranking.cuts(read_thresholds([best.threshold]))
        short = self.sweep.at(ranking.order.plain(short_thresholds(ranking, cut).item()))
        # A metric may depend on the threshold itself.
        landing = short if goal.merit(short) == goal.merit(best) else best
        landing.bound = best.bound
        with self._one_update() as changed:
            changed.add("goal")
            self._landing = landing
            self.set_trait("goal", goal)
            self.threshold = landing.threshold
        return landing

    @suggests_keywords
    def rows(self, cell: str, *, limit: int | None = None) -> Any:
        """Your own rows in ``"tp"``, ``"fp"``, ``"fn"`` or ``"tn"``. See `Sweep.rows`."""
        return self.sweep.rows(cell, self.threshold, limit=limit)

    def rule(self) -> Rule:
        """The current decision, to run in Python, scikit-learn or SQL. See `Sweep.rule`."""
        return self.sweep.rule(self.threshold)

    @suggests_keywords
    def summary(self, metrics: Any = None) -> pd.DataFrame:
        """A row for each name: its threshold, counts, metrics, AUC and AP."""
        shown = self._metrics(metrics)
        check_distinct_names(shown)
        rows = [
            {field: getattr(point, field) for field in ("threshold", *CELLS)}
            | {metric.name: metric(point) for metric in shown}
            | _areas(sweep)
            for point, sweep in zip(self.points.values(), self._sweeps.values(), strict=True)
        ]
        frame = pd.DataFrame(rows, index=pd.Index(list(self._sweeps)))
        thresholds = read_thresholds([row["threshold"] for row in rows])
        return frame.assign(threshold=np.asarray(thresholds))

    def close(self) -> None:
        """Close every view of this state."""
        with self._one_update() as changed:
            changed.add("closed")


def _areas(sweep: Sweep) -> dict[str, float]:
    areas = {"roc_auc": sweep.roc_auc(), "average_precision": sweep.average_precision()}
    return areas | {f"{k}_bound": v.bound for k, v in areas.items() if isinstance(v, Approximate)}


def _assuming(sweeps: dict[Hashable, Sweep], prevalence: float | None) -> dict[Hashable, Sweep]:
    if prevalence is None:
        return sweeps
    # A group with one class cannot be rescaled. It stays as it is, and its note says why.
    can_move = [name for name, sweep in sweeps.items() if 0 < sweep.prevalence < 1] or list(sweeps)
    return sweeps | {name: sweeps[name].with_prevalence(prevalence) for name in can_move}


def _check_cost(cost: Any, sweeps: dict[Hashable, Sweep]) -> None:
    if cost is None:
        return
    if not isinstance(cost, Cost):
        raise TypeError(f"cost must be a Cost, such as Cost(fp=1, fn=5), not {cost!r}.")
    for sweep in sweeps.values():
        cost(sweep.at(np.inf))  # refuses a column that the data lacks
