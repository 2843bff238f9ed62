"""Find a threshold without code."""

import time
from collections.abc import Iterator
from typing import Any

from ..engine.arguments import suggests_keywords
from ..engine.builtin_metrics import BUILT_IN
from ..engine.explain import cells_used
from ..engine.metric import Metric
from ..engine.named import name_text
from ..engine.search import Goal, read_goal
from ..engine.uncertainty import Validation
from ..engine.uncertainty.validation import validation_steps
from ..engine.words import (
    format_percent,
    format_threshold,
    parse_number,
    parse_percent,
    round_apart,
)
from ..state import ThresholdState
from .view import View

#: How long the held-out check may keep the kernel from other work.
_SECONDS_A_REQUEST = 0.2
_READY_GOALS = [
    {"label": "Miss as few as possible", "metric": "precision", "limits": [["recall", True, "95"]]},
    {"label": "Flag only when sure", "metric": "recall", "limits": [["precision", True, "90"]]},
]


class ThresholdFinder(View):
    """A button that opens "Find a threshold": a metric to optimise, limits, and the reason.

    After a search it works out the held-out figure, as `Sweep.validate` does.

    Parameters
    ----------
    state : ThresholdState
    metrics : list of `Metric`, optional
        Your own, to offer beside the built-in ones.
    """

    kind = "finder"
    needs_kernel = True

    @suggests_keywords
    def __init__(self, state: ThresholdState, metrics: Any = None) -> None:
        self._metrics = self._remember(state, metrics) or []
        self._checked: Goal | None = None
        self._steps: Iterator[float | Validation] = iter(())
        self._validation: Validation | None = None
        super().__init__(state)

    def _choices(self) -> dict[str, Metric]:
        sweep = self.state.sweep
        is_detection = sweep._ranking.unscored is not None
        built_in = [
            name
            for name, metric in BUILT_IN.items()
            if (sweep.unit or not metric.facts.needs_exposure)
            and not (is_detection and "tn" in cells_used(metric, sweep._ranking))
        ]
        cost = ["cost"] * (self.state.cost is not None)
        offered = self._recall([*cost, *built_in, *self._metrics])
        return {metric.name: metric for metric in offered if metric.name != "net_benefit"}

    def _spec(self) -> dict[str, Any]:
        metrics = [
            {
                "name": name,
                "label": metric.label,
                "aim": f"{'highest' if metric.greater_is_better else 'lowest'} {metric.noun}",
                "isPercent": metric.style == "percent",
            }
            for name, metric in self._choices().items()
        ]
        return {"metrics": metrics, "ready": _READY_GOALS, "result": self._result()}

    def _result(self) -> dict[str, Any] | None:
        state = self.state
        goal, point = state.goal, state._landing
        if goal is None or point is None:
            return None
        validation = self._validation if self._checked is goal else None
        figures = {}
        for metric in (goal.metric, *(constraint.metric for constraint in goal.constraints)):
            held_out = validation and validation.constraints.get(metric.name, validation).held_out
            shown = None if held_out is None else metric.format(held_out)
            figures[metric.name] = [metric.label, metric.format(metric(point)), shown]
        whose = f" for {name_text(state.focus)}" if len(state.sweeps) > 1 else ""
        threshold = format_threshold(point.threshold)
        reason = f"Of all thresholds, {threshold} gives {goal}{whose}."
        if point.bound != 0:
            gain = f"by at most {point.bound:.2g}" if point.bound > 0 else "by an unknown amount"
            reason = (
                f"Of the thresholds between bins, {threshold} gives {goal}{whose}. "
                f"One inside a bin could do better {gain}."
            )
        return {
            "reason": reason,
            "figures": list(figures.values()),
            "remark": validation and _remark(validation),
        }

    def _do_find(self, metric: str, limits: list[list[Any]]) -> None:
        choices = self._choices()
        floors: dict[Metric, float] = {}
        ceilings: dict[Metric, float] = {}
        for name, is_floor, text in limits:
            bounded = choices[name]
            parse = parse_percent if bounded.style == "percent" else parse_number
            limit = parse(text, f"The limit on {bounded.noun}")
            side, tighter = (floors, max) if is_floor else (ceilings, min)
            side[bounded] = tighter(limit, side.get(bounded, limit))
        self.state._pursue(read_goal(choices[metric], floors, ceilings, self.state.sweep.unit))

    def _do_check(self) -> float | None:
        """One short step towards the held-out figure. Gives the share done, or None at the end."""
        goal = self.state.goal
        if goal is None or (self._checked is goal and self._validation is not None):
            return None
        if self._checked is not goal:
            self._checked, self._validation = goal, None
            self._steps = validation_steps(self.state.sweep, goal)
        deadline = time.monotonic() + _SECONDS_A_REQUEST
        while isinstance(step := next(self._steps, None), float):
            if time.monotonic() > deadline:
                return step
        if step is None:  # an earlier step failed, so the next request starts afresh
            self._checked = None
        self._validation = step
        self._send_content()
        return None


def _remark(validation: Validation) -> str:
    low, high = map(
        format_threshold, round_apart(validation.threshold.low, validation.threshold.high)
    )
    share = validation.infeasible
    unmet = f" In {format_percent(share)} of them no threshold met the goal." if share else ""
    return (
        "Held out is what a threshold chosen this way gives on cases that it has not seen. "
        f"On other samples the threshold would lie between {low} and {high} (95%)." + unmet
    )
