"""The three kinds of figure: a metric at a threshold, a named area, and a function of a sweep."""

import numbers
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arguments import suggest
from ..arrays import Array, Floats
from ..builtin_metrics import BUILT_IN, find_metric
from ..keys import read_threshold, read_thresholds
from ..metric import CELLS, Metric
from ..point import OperatingPoint
from ..ranking import ClassScores, Cut, Ranking
from ..runs import count_runs
from ..sweep import Sweep
from ..words import Style
from .batch_areas import AREAS, Curves, StepFinder
from .pools import Columns, Rows, columns_read, in_blocks, negatives_in_runs
from .samples import ClassSamples, Samples

#: With more distinct scores of positives than this, smooth areas are resampled in blocks.
MOST_SCORES_APART = 5_000
# These average over the curve or interpolate it. The others pick single points, so need them all.
_SMOOTH = ("roc_auc", "average_precision", "eer")


class Figure(ABC):
    """One number about one sweep, and how to find it in bootstrap samples."""

    name: str
    style: Style = "number"
    limits: tuple[float, float] = (-np.inf, np.inf)
    #: False for the user's own code, which may not be safe on threads and may be slow.
    is_built_in = True

    def __init__(self, sweep: Sweep) -> None:
        self.sweep, self.ranking = sweep, sweep._ranking

    @abstractmethod
    def estimate(self) -> float:
        """The figure on the data itself."""

    @abstractmethod
    def in_samples(self, samples: Samples) -> Floats:
        """The figure in each of a batch of samples."""

    def _keys(self) -> list[Array]:
        return [side.keys for side in self.ranking.classes]

    def _columns(self) -> list[Columns]:
        return [{}, {}]

    def rows(self) -> list[Rows]:
        """All that it needs to know of the rows of each class."""
        weights = (side.weights for side in self.ranking.classes)
        return list(map(Rows, self._keys(), weights, self._columns()))

    def ends(self) -> Array:
        """Keys just below and just above all others, where their type has room."""
        keys = self.ranking.key_range
        keys = keys if len(keys) else np.zeros(2, keys.dtype)
        if keys.dtype.kind == "f":
            with np.errstate(over="ignore"):
                return np.asarray(np.nextafter(keys, np.array([-np.inf, np.inf], keys.dtype)))
        room, (low, high) = np.iinfo(keys.dtype), keys.tolist()
        return np.array([max(low - 1, room.min), min(high + 1, room.max)], keys.dtype)


class Area(Figure):
    """A summary of the whole curve, by the name of its `Sweep` method."""

    limits = (0, 1)
    _steps: StepFinder | None = None
    #: What tying scores into blocks takes off the figure, and each sample gets back.
    _offset = 0.0

    def __init__(self, sweep: Sweep, name: str) -> None:
        super().__init__(sweep)
        self.name = name

    def estimate(self) -> float:
        return float(getattr(self.sweep, self.name)())

    def _keys(self) -> list[Array]:
        ranking = self.ranking
        if self.name in _SMOOTH and count_runs(ranking.positives.keys) > MOST_SCORES_APART:
            ranking = in_blocks(ranking)
            tied = Area(Sweep._of(ranking, self.sweep._about, None), self.name)
            self._offset = self.estimate() - tied.estimate()
        return [ranking.positives.keys, negatives_in_runs(ranking)]

    def in_samples(self, samples: Samples) -> Floats:
        self._steps = self._steps or StepFinder(samples)
        with np.errstate(all="ignore"):
            values = AREAS[self.name](Curves(samples, self._steps, self.ranking.exposure))
        return values + self._offset


def _sum_in_cell(samples: Samples, cell: str, column: Hashable = None) -> Floats:
    side = samples.positives if cell in ("tp", "fn") else samples.negatives
    inside = side.keys == (cell in ("tp", "fp"))
    amounts = 1 if column is None else side.columns[column][inside]
    sums: Floats = (side.weights[:, inside] * amounts).sum(1)
    return sums


@dataclass(frozen=True, eq=False, kw_only=True)
class _SampledRanking(Ranking):
    """Lets a metric sum a per-row column in each sample as it would at each threshold."""

    samples: Samples

    def column_total(self, cut: Cut, cell: str, column: Hashable) -> Floats:
        return _sum_in_cell(self.samples, cell, column)


class AtThreshold(Figure):
    """A metric at a fixed threshold. All it sees of a score is whether it is flagged."""

    def __init__(self, sweep: Sweep, metric: Metric, threshold: Any) -> None:
        super().__init__(sweep)
        self.metric, self.point = metric, sweep.at(read_threshold(threshold))
        self.name, self.style, self.limits = metric.name, metric.style, metric.facts.limits
        self._cut = self.ranking.cut(self.point.threshold)

    def estimate(self) -> float:
        return float(self.metric(self.point))

    def _keys(self) -> list[Array]:
        found = zip(self.ranking.classes, self._cut, strict=True)
        return [self.ends().repeat([cut, len(side) - cut]) for side, cut in found]

    def _columns(self) -> list[Columns]:
        return columns_read(
            self.ranking,
            lambda ranking: self.metric(ranking.point(self._cut, self.point.threshold)),
        )

    def ends(self) -> Array:
        return np.array([False, True])

    def in_samples(self, samples: Samples) -> Floats:
        r = self.ranking
        ranking = _SampledRanking(*r.classes, r.order, r.unscored, r.exposure, samples=samples)
        tp, fp, fn, tn = (_sum_in_cell(samples, cell) for cell in CELLS)
        fn, tn = fn + samples.unscored, tn if r.unscored is None else tn * np.nan
        thresholds = np.full(len(tp), float(self.point.threshold))
        values: Floats = self.metric(OperatingPoint(thresholds, tp, fp, fn, tn, ranking, self._cut))
        return values


class OfSweep(Figure):
    """Any function of a sweep. It is called once a sample, on a sweep with other weights."""

    name = "this function"
    is_built_in = False

    def __init__(self, sweep: Sweep, function: Callable[[Sweep], Any]) -> None:
        super().__init__(sweep)
        self._function = function

    def _of(self, ranking: Ranking) -> float:
        value = self._function(Sweep._of(ranking, self.sweep._about, None))
        if not isinstance(value, numbers.Real):
            raise TypeError(
                f"The function must return one number, not {type(value).__name__}. "
                'For example: lambda s: s.best("f1").recall.'
            )
        return float(value)

    def estimate(self) -> float:
        return self._of(self.ranking)

    def _columns(self) -> list[Columns]:
        return columns_read(self.ranking, self._of)

    def ends(self) -> Array:
        # Probabilities must stay probabilities, or net benefit would be undefined.
        return super().ends().clip(0, 1) if self.ranking.is_probability else super().ends()

    def in_samples(self, samples: Samples) -> Floats:
        values = []
        for index, unscored in enumerate(samples.unscored):
            ranking = replace(
                self.ranking,
                positives=self._one_class(samples.positives, index),
                negatives=self._one_class(samples.negatives, index),
                unscored=None if self.ranking.unscored is None else unscored,
            )
            try:
                values.append(self._of(ranking))
            except ValueError as error:
                error.add_note(
                    "The function failed in a bootstrap sample, though not on the data. Return "
                    "NaN to leave such samples out. For a goal with limits, use Sweep.validate."
                )
                raise
        return np.array(values)

    @staticmethod
    def _one_class(side: ClassSamples, index: int) -> ClassScores:
        weights = side.weights[index]
        used = slice(int(weights[0] == 0), len(weights) - int(weights[-1] == 0))
        return ClassScores(side.keys[used], weights[used], column=lambda c: side.columns[c][used])


def read_figure(sweep: Sweep, metric: Any, threshold: Any) -> Figure:
    """The figure that `Sweep.interval` or `compare` was asked for."""
    name = metric.strip().casefold() if isinstance(metric, str) else None
    if name == "partial_auc":
        raise ValueError('partial_auc needs a range. Pass Summary("partial_auc", fpr=(0, 0.1)).')
    if name is not None and name not in AREAS and name not in BUILT_IN:
        raise ValueError(f"There is no metric {metric!r}. {suggest(metric, [*AREAS, *BUILT_IN])}")
    if name is None and not callable(metric):
        raise TypeError(
            f"metric must be a name, a Metric or a function of a sweep, not {metric!r}."
        )
    if name in BUILT_IN or isinstance(metric, Metric):
        found = find_metric(metric, sweep.unit)
        if threshold is None:
            raise ValueError(f"{found.name} depends on a threshold. Pass one, as in threshold=0.5.")
        exact = sweep._exact_at(read_thresholds([threshold]))
        return AtThreshold(exact, found, threshold)
    if threshold is not None and name is None:
        raise ValueError(
            "A function is given the whole sweep, so it takes no threshold. Leave that out, or "
            'wrap a function of the counts as Metric("name", function).'
        )
    if threshold is not None:
        raise ValueError(f"{name} sums up every threshold. Leave threshold out.")
    return OfSweep(sweep, metric) if name is None else Area(sweep, name)
