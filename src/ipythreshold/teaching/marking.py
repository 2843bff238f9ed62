"""Judge an answer, and find the hint that fits a mistake. Nothing here is a widget."""

import math
import numbers
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from ..engine.builtin_metrics import MetricLike
from ..engine.explain import why_undefined
from ..engine.metric import CELLS, Metric
from ..engine.point import OperatingPoint
from ..engine.search import Goal, read_goal
from ..engine.words import format_threshold
from ..state import ThresholdState
from ..views.histogram import MAX_DOTS
from .typed import plain_words, readings

_OFTEN_CONFUSED = (
    *("precision", "recall", "fpr", "miss_rate"),
    *("specificity", "accuracy", "error_rate", "npv", "f1"),
)
# Room for the rounding of floats, relative to their size.
_SLACK = 1e-9


class Reply(NamedTuple):
    """Whether an answer is right, and what the student is told."""

    is_right: bool
    text: str


class Marker(Protocol):
    """Knows an exercise's answer."""

    def solution(self) -> Any:
        """What a student should give."""

    def mark(self, given: str) -> Reply:
        """Judge what a student gave."""


@dataclass(frozen=True, repr=False)
class Words:
    """A word or a choice. ``mistakes`` maps wrong ones to their hints."""

    spellings: tuple[str, ...]
    mistakes: Mapping[Any, str]
    hint: str

    def solution(self) -> str:
        return self.spellings[0]

    def mark(self, given: str) -> Reply:
        # Choices may differ only in case or by a sign, so an exact match goes first.
        for read in (str, plain_words):
            if read(given) in map(read, self.spellings):
                return Reply(True, "")
            for wrong, hint in self.mistakes.items():
                if read(given) == read(str(wrong)):
                    return Reply(False, hint or self.hint)
        return Reply(False, self.hint)


@dataclass(frozen=True, repr=False)
class Number:
    """A fixed number. ``mistakes`` maps wrong ones to their hints."""

    answer: float
    mistakes: Mapping[Any, str]
    hint: str
    tolerance: float | None = None

    def solution(self) -> float:
        return self.answer

    def mark(self, given: str) -> Reply:
        is_share = not isinstance(self.answer, numbers.Integral) and 0 <= self.answer <= 1
        typed = readings(given, is_share=is_share)
        if not typed:
            return Reply(False, "That is not a number. Type one such as 12, 0.25, 25% or 1/4.")

        def is_near(value: float, times: float = 1) -> bool:
            room = _rounding(value) if self.tolerance is None else self.tolerance
            return any(abs(n - value) <= times * room + _SLACK * abs(value) for n in typed)

        if is_near(self.answer):
            return Reply(True, "")
        for wrong, hint in self.mistakes.items():
            if is_near(wrong):
                return Reply(False, hint)
        if self.tolerance is None and is_near(self.answer, times=3):
            return Reply(False, "Close. Check your rounding, or give one more digit.")
        if is_share and 0 < self.answer <= 0.01 and is_near(100 * self.answer):
            return Reply(False, "If you mean a percentage, add the % sign.")
        return Reply(
            False, f"That is too {'high' if typed[0] > self.answer else 'low'}. {self.hint}"
        )


def _rounding(value: float) -> float:
    """How far rounding to two significant digits can move a number. Whole ones must be exact."""
    if value % 1 == 0:
        return 0
    return min(0.5, 10.0 ** (math.floor(math.log10(abs(value))) - 1) / 2)


@dataclass(frozen=True, repr=False)
class Reading:
    """A metric's value wherever the threshold is now."""

    state: ThresholdState
    asked: MetricLike

    @property
    def metric(self) -> Metric:
        """Looked up each time, so that "cost" follows the prices on show."""
        return self.state._metric(self.asked)

    def solution(self) -> float:
        return _value(self.metric, self.state.point)

    def mark(self, given: str) -> Reply:
        state, metric, point = self.state, self.metric, self.state.point
        if math.isnan(answer := self.solution()):
            return Reply(False, f"{_undefined(metric, state)} Move the threshold, then answer.")
        mistakes: dict[float, str] = {}
        for other in state._metrics(CELLS if metric.name in CELLS else _OFTEN_CONFUSED):
            if not math.isnan(value := other(point)):
                mistakes.setdefault(
                    value, f"That matches {_defined(other)}. The question asks for {metric.noun}."
                )
        hint = f"At {_place(point)}, work out {_defined(metric)}."
        reply = Number(answer, mistakes, hint).mark(given)
        return Reply(True, _status(point, [metric])) if reply.is_right else reply


@dataclass(frozen=True, repr=False)
class Position:
    """The threshold itself, which must reach a goal."""

    state: ThresholdState
    asked: MetricLike
    at_least: Mapping[Any, float] | None
    at_most: Mapping[Any, float] | None
    tolerance: float | None

    @property
    def goal(self) -> Goal:
        """Read each time, so that "cost" follows the prices on show."""
        aim = self.state._metric(self.asked)
        return read_goal(aim, self.at_least, self.at_most, self.state.sweep.unit)

    def solution(self) -> Any:
        return self.state.sweep._best(self.goal).threshold

    def mark(self, given: str) -> Reply:
        goal, point, best = self.goal, self.state.point, self.state.sweep._best(self.goal)
        way = "Lower" if best.threshold < point.threshold else "Raise"
        flags = "more" if best.flagged > point.flagged else "fewer"
        move = f"{way} the threshold, to flag {flags} cases."
        limited = [constraint.metric for constraint in goal.constraints]
        for metric in (*limited, goal.metric):
            if math.isnan(metric(point)):
                return Reply(False, f"{_undefined(metric, self.state)} {move}")
        for limit in goal.constraints:
            if not limit.allows(limit.metric(point)):
                return Reply(False, f"{_status(point, [limit.metric])} You need {limit}. {move}")
        status, top = _status(point, [goal.metric, *limited]), float(goal.merit(best))
        if goal.merit(point) >= top - self._room(top) - _SLACK * abs(top):
            return Reply(True, status)
        kept = "That is allowed, but " if limited else "But "
        better = f"{goal.metric.noun} can be {'higher' if goal.maximise else 'lower'}"
        return Reply(False, f"{status} {kept}{better}. {move}")

    def _room(self, top: float) -> float:
        if self.tolerance is not None:
            return self.tolerance
        # A hand can stop at each of a few cases, but not at each of thousands.
        return 0 if len(self.state.sweep._ranking) <= MAX_DOTS else 0.01 * abs(top)


def _value(metric: Metric, point: OperatingPoint) -> float:
    value: float = metric(point)
    return int(value) if metric.style == "count" and value % 1 == 0 else value


def _defined(metric: Metric) -> str:
    return f"{metric.noun} = {metric.formula}" if metric.formula else metric.noun


def _place(point: OperatingPoint) -> str:
    return f"threshold {format_threshold(point.threshold)}"


def _status(point: OperatingPoint, metrics: list[Metric]) -> str:
    values = dict.fromkeys(f"{m.noun} {m.format(m(point))}" for m in metrics)
    return f"At {_place(point)}: {', '.join(values)}."


def _undefined(metric: Metric, state: ThresholdState) -> str:
    return f"{metric.label} is undefined here: {why_undefined(metric, state.sweep._ranking)}."
