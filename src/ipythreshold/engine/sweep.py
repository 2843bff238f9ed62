"""`Sweep`: one classifier's scores, ready for any question about any threshold."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
import pandas as pd

from . import areas
from .arguments import check_choice, check_flag, check_number, check_range, suggests_keywords
from .arrays import Array, Indices
from .build import count_unscored, rank_cases, rank_counts, read_counts, read_exposure
from .builtin_metrics import MetricLike, find_metrics
from .cases import Cases, Inputs, read_cases
from .columns import as_frame, is_lazy
from .cost import Cost
from .estimators import fitted_classes, positive_scores
from .keys import KeyOrder, read_threshold, read_thresholds
from .labels import Classes, choose_classes
from .metric import CELLS, check_distinct_names
from .point import OperatingPoint
from .ranking import Ranking
from .rows import rows_in_cell
from .rule import Rule, make_rule
from .search import Goal, best_cut, read_goal, why_impossible
from .source import Relation, Source
from .table import build_table
from .words import format_count

if TYPE_CHECKING:
    from .uncertainty import Interval, Validation

Missing = Literal["raise", "drop"]


@dataclass(frozen=True)
class About:
    """How to speak of a sweep's data. Nothing here enters the counts."""

    classes: Classes
    name: str | None = None
    score_name: str | None = None
    unit: str | None = None
    dropped: int = 0
    #: The prevalence in the data, if the counts assume another.
    observed_prevalence: float | None = None


class Sweep:
    """A classifier's scores, sorted once, so that every threshold's counts are exact and cheap.

    A case is flagged when ``y_score >= threshold``. A sweep never changes.

    Parameters
    ----------
    y_true, y_score : array-like or column name
        The true class and the score of each case. Any scale of scores works.
    data : data frame, optional
        The frame whose columns are named, and whose rows `rows` returns. A lazy frame (DuckDB,
        Polars, PySpark) is counted in its own engine.
    pos_label : optional
        The positive class. It is inferred only for booleans, {0, 1} and {-1, 1}.
    sample_weight : array-like or column name, optional
        What each case weighs. For rows that stand for several cases, use `from_counts`.
    lower_is_positive : bool, default False
        Flag ``y_score <= threshold``, as for distances.
    missing : {"raise", "drop"}, default "raise"
        What to do with rows that lack a label, a score or a weight.
    name : str, optional
        What to call the scores. By default, their column's name.
    exposure, unit : number and str, optional
        How much the data covers, as in ``exposure=30, unit="day"``, for rates per unit.

    Examples
    --------
    >>> import ipythreshold as it
    >>> sweep = it.Sweep([1, 0, 0, 1, 0], [0.6, 0.2, 0.6, 0.8, 0.6])
    >>> sweep.at(0.7).recall, round(sweep.roc_auc(), 3)
    (0.5, 0.833)
    """

    _ranking: Ranking
    _about: About
    _source: Source | None

    def __new__(cls, *args: Any, **options: Any) -> Any:
        if not is_lazy(options.get("data")):
            return super().__new__(cls)
        from .lazy.sweep import LazySweep  # that package builds on this module

        return super().__new__(LazySweep)

    @suggests_keywords
    def __init__(
        self,
        y_true: Any,
        y_score: Any,
        *,
        data: Any = None,
        pos_label: Any = None,
        sample_weight: Any = None,
        lower_is_positive: bool = False,
        missing: Missing = "raise",
        name: str | None = None,
        exposure: float | None = None,
        unit: str | None = None,
    ) -> None:
        inputs = Inputs(y_true, y_score, data, pos_label, sample_weight, missing)
        self._read(inputs, lower_is_positive, name, exposure, unit)

    def _read(self, inputs: Inputs, *options: Any) -> None:
        inputs = replace(inputs, data=as_frame(inputs.data))
        self._load(inputs, read_cases(inputs), *options)

    def _load(
        self,
        inputs: Inputs,
        cases: Cases,
        lower_is_positive: bool = False,
        name: str | None = None,
        exposure: float | None = None,
        unit: str | None = None,
        group: Indices | None = None,
    ) -> Self:
        order = KeyOrder(cases.scores.dtype, check_flag("lower_is_positive", lower_is_positive))
        self._source = Source(inputs, cases, order, group)
        self._ranking = rank_cases(cases, self._source, read_exposure(exposure, unit))
        dropped = 0 if cases.dropped is None else len(cases.dropped)
        self._about = About(cases.classes, name, cases.score_name, unit, dropped)
        return self

    @classmethod
    def _of(cls, ranking: Ranking, about: About, source: Source | None) -> Self:
        sweep = object.__new__(cls)
        sweep._ranking, sweep._about, sweep._source = ranking, about, source
        return sweep

    @classmethod
    @suggests_keywords
    def from_estimator(
        cls,
        estimator: Any,
        X: Any,
        y: Any,
        *,
        data: Any = None,
        pos_label: Any = None,
        sample_weight: Any = None,
        missing: Missing = "raise",
        name: str | None = None,
        exposure: float | None = None,
        unit: str | None = None,
    ) -> Self:
        """Score ``X`` with a fitted binary classifier, for the positive class.

        It uses ``predict_proba``, or ``decision_function`` without one. `rows` returns rows of
        ``data``, which is ``X`` by default if that is a pandas frame.
        """
        known = {np.asarray(label).item(): 1 for label in fitted_classes(estimator)}
        if pos_label is None and not (set(known) <= {0, 1} or set(known) <= {-1, 1}):
            raise ValueError(
                f"Which class is positive? The estimator has {list(known)}. Name it with pos_label."
            )
        return cls(
            y,
            positive_scores(estimator, X, 1 if pos_label is None else pos_label),
            data=X if data is None and isinstance(X, pd.DataFrame) else data,
            pos_label=pos_label,
            sample_weight=sample_weight,
            missing=missing,
            name=name or type(estimator).__name__,
            exposure=exposure,
            unit=unit,
        )

    @classmethod
    @suggests_keywords
    def from_counts(
        cls,
        scores: Any,
        positives: Any,
        negatives: Any,
        *,
        data: Any = None,
        lower_is_positive: bool = False,
        missing: Missing = "raise",
        name: str | None = None,
        exposure: float | None = None,
        unit: str | None = None,
    ) -> Self:
        """From the number of cases of each class at each score. Repeated scores add up.

        Examples
        --------
        >>> import ipythreshold as it
        >>> it.Sweep.from_counts([1, 2, 3], [5, 10, 30], [60, 25, 5]).at(2).tp
        40
        """
        check_choice("missing", missing, ("raise", "drop"))
        given = {"scores": scores, "positives": positives, "negatives": negatives}
        (values, *counts), score_name, dropped = read_counts(given, as_frame(data), missing)
        is_lower = check_flag("lower_is_positive", lower_is_positive)
        ranking = rank_counts(values, counts[0], counts[1], is_lower, read_exposure(exposure, unit))
        classes = choose_classes({0: 1, 1: 1}, None, None)
        return cls._of(ranking, About(classes, name, score_name, unit, dropped), None)

    @classmethod
    @suggests_keywords
    def from_detections(
        cls,
        is_match: Any,
        y_score: Any,
        *,
        n_positives: int,
        data: Any = None,
        pos_label: Any = None,
        lower_is_positive: bool = False,
        missing: Missing = "raise",
        name: str | None = None,
        exposure: float | None = None,
        unit: str | None = None,
    ) -> Self:
        """From detections that are already matched to objects. There are no true negatives.

        Parameters
        ----------
        is_match, y_score : array-like or column name
            For each detection, whether it is a hit, and its confidence. Both may be empty.
        n_positives : int
            All objects, detected or not. The undetected are misses at every threshold.
        exposure, unit : optional
            How many frames (the default unit) were searched, empty ones included.

        Examples
        --------
        >>> import ipythreshold as it
        >>> sweep = it.Sweep.from_detections([1, 0, 1], [0.9, 0.6, 0.4], n_positives=4, exposure=20)
        >>> sweep.at(0).recall, sweep.at(0).fp_per_unit
        (0.5, 0.05)
        """
        inputs = Inputs(is_match, y_score, as_frame(data), pos_label, None, missing, "is_match")
        cases = read_cases(inputs, allow_empty=True)
        unscored = count_unscored(cases, n_positives)
        unit = "frame" if unit is None and exposure is not None else unit
        sweep = cls.__new__(cls)._load(inputs, cases, lower_is_positive, name, exposure, unit)
        classes = replace(cases.classes, positive_name="object", negative_name="background")
        ranking = replace(sweep._ranking, unscored=unscored)
        return cls._of(ranking, replace(sweep._about, classes=classes), sweep._source)

    @property
    def name(self) -> str:
        """What the scores are called."""
        return str(self._about.name or self._about.score_name or "score")

    @property
    def pos_label(self) -> Any:
        """The positive class."""
        return self._about.classes.positive

    @property
    def lower_is_positive(self) -> bool:
        """Whether scores at or below a threshold are flagged."""
        return self._ranking.order.lower_is_positive

    @property
    def n_positives(self) -> float:
        """The number, or total weight, of positives; undetected objects included."""
        return np.asarray(self._ranking.n_positives).item()  # type: ignore[no-any-return]

    @property
    def n_negatives(self) -> float:
        """The number, or total weight, of negatives; NaN for detection data."""
        return np.asarray(self._ranking.n_negatives).item()  # type: ignore[no-any-return]

    @property
    def prevalence(self) -> float:
        """The share of positives; NaN for detection data."""
        total = self.n_positives + self.n_negatives
        return self.n_positives / total if total > 0 else np.nan

    @property
    def exposure(self) -> float | None:
        """How many units the data covers."""
        return self._ranking.exposure

    @property
    def unit(self) -> str | None:
        """What the exposure counts, such as ``"frame"``."""
        return self._about.unit

    def at(self, threshold: Any) -> OperatingPoint:
        """The counts and metrics at a threshold. An array of thresholds gives arrays."""
        ranking = self._ranking
        if isinstance(threshold, float | int) or np.ndim(threshold) == 0:
            number = read_threshold(threshold[()] if type(threshold) is np.ndarray else threshold)
            return ranking.point(ranking.cut(number), number)._as_plain()
        thresholds = read_thresholds(threshold)
        return ranking.point(ranking.cuts(thresholds), thresholds)

    @suggests_keywords
    def table(self, metrics: MetricLike | Iterable[MetricLike] = ()) -> pd.DataFrame:
        """The threshold, the four counts and any metrics at every distinct score.

        The strictest threshold comes first: infinity, which flags nothing.
        """
        asked = [metrics] if isinstance(metrics, str) or callable(metrics) else list(metrics)
        found = find_metrics(asked, self.unit)
        check_distinct_names(found)
        columns = {
            k if isinstance(k, str) else m.name: m for k, m in zip(asked, found, strict=True)
        }
        return build_table(self._ranking, {k: m for k, m in columns.items() if k not in CELLS})

    @cached_property
    def _auc_and_ap(self) -> tuple[float, float]:
        return areas.auc_and_ap(self._ranking)

    def roc_auc(self) -> float:
        """The area under the ROC curve, ties counting a half. NaN without both classes."""
        return self._auc_and_ap[0]

    @suggests_keywords
    def average_precision(self, *, method: str = "step") -> float:
        """The area under the precision-recall curve. NaN without positives.

        Parameters
        ----------
        method : {"step", "envelope", "11-point", "101-point"}, default "step"
            As in scikit-learn, Pascal VOC from 2010, VOC 2007 and COCO.
        """
        check_choice("method", method, areas.AP_METHODS)
        is_step = method == "step"
        return self._auc_and_ap[1] if is_step else areas.interpolated_ap(self._ranking, method)

    def eer(self) -> float:
        """The equal error rate: where the straight-line ROC crosses FPR = miss rate."""
        return areas.equal_error_rate(self._ranking)

    @suggests_keywords
    def partial_auc(
        self,
        *,
        fpr: tuple[float, float] | None = None,
        tpr: tuple[float, float] | None = None,
        standardized: bool = False,
    ) -> float:
        """The area of ROC over a range of either ``fpr`` or ``tpr``.

        ``standardized`` rescales it as McClish does, so that chance is 0.5 and perfect is 1.
        """
        if (fpr is None) == (tpr is None):
            raise ValueError("partial_auc takes one range: either fpr=(0, 0.1) or tpr=(0.9, 1).")
        along = "fpr" if tpr is None else "tpr"
        low, high = check_range(along, fpr if tpr is None else tpr, (0, 1))
        is_standardized = check_flag("standardized", standardized)
        return areas.partial_auc(self._ranking, along, low, high, is_standardized)

    @suggests_keywords
    def log_average_miss_rate(self, *, fp_per_unit: tuple[float, float] = (0.01, 1)) -> float:
        """The geometric mean of the miss rate at nine log-spaced values of ``fp_per_unit``."""
        find_metrics("fp_per_unit", self.unit)  # refuses a sweep without an exposure
        low, high = check_range("fp_per_unit", fp_per_unit, (0, np.inf))
        check_number("The low end of fp_per_unit", low, above=0)
        return areas.log_average_miss_rate(self._ranking, low, high)

    @suggests_keywords
    def min_dcf(
        self, *, prevalence: float = 0.01, cost_miss: float = 1, cost_fa: float = 1
    ) -> float:
        """The lowest detection cost over all thresholds, where 1 is that of a fixed answer."""
        share = check_number("prevalence", prevalence, above=0, below=1)
        miss = check_number("cost_miss", cost_miss, above=0) * share
        alarm = check_number("cost_fa", cost_fa, above=0) * (1 - share)
        if not areas.has_both_classes(self._ranking):
            return np.nan
        cost = Cost(fn=miss / self.n_positives, fp=alarm / self.n_negatives)
        lowest = float(cost(self.best(cost)) / min(miss, alarm))
        return 1.0 if math.isclose(lowest, 1, rel_tol=1e-12) else lowest

    @suggests_keywords
    def best(
        self,
        metric: MetricLike,
        *,
        at_least: Mapping[Any, float] | None = None,
        at_most: Mapping[Any, float] | None = None,
    ) -> OperatingPoint:
        """The best operating point for a metric, over every threshold that meets the limits.

        Of equally good points it takes the one with the fewest false alarms, then the most hits.
        The threshold is an observed score, or infinite when flagging nothing is best.

        Raises
        ------
        ValueError
            If no threshold meets the limits. It gives the nearest value within reach.

        Examples
        --------
        >>> import ipythreshold as it
        >>> sweep = it.Sweep([1, 0, 1, 0], [0.9, 0.7, 0.5, 0.3])
        >>> sweep.best("precision", at_least={"recall": 0.9}).threshold
        0.5
        """
        return self._best(read_goal(metric, at_least, at_most, self.unit))

    def _best(self, goal: Goal) -> OperatingPoint:
        cut = best_cut(self._ranking, goal)
        if cut is None:
            raise why_impossible(self._ranking, goal)
        threshold = self._ranking.observed_thresholds(cut).item()
        return self.at(self._ranking.order.plain(threshold))

    @suggests_keywords
    def interval(
        self,
        metric: MetricLike | Callable[[Sweep], float],
        *,
        threshold: float | None = None,
        level: float = 0.95,
        method: str | None = None,
        resamples: int = 1000,
        random_state: int | None = 0,
    ) -> Interval:
        """A figure with its confidence interval, from the cases that were really observed.

        Parameters
        ----------
        metric : str, Metric or callable
            ``"roc_auc"``, ``"average_precision"``, ``"eer"``, ``"log_average_miss_rate"``,
            ``"min_dcf"`` or a function of a sweep. With ``threshold``, any metric or `Cost`.
        threshold : number, optional
            Taken as fixed beforehand. For one that was tuned on this data, see `validate`.
        level : float, default 0.95
        method : {"wilson", "delong-logit", "delong", "bootstrap"}, optional
            By default Wilson for proportions, DeLong on the logit scale for ``"roc_auc"`` and
            the bootstrap for the rest. ``"delong"`` is the plain form that pROC prints.
        resamples, random_state : int
            The bootstrap's size and seed.

        Examples
        --------
        >>> import ipythreshold as it
        >>> sweep = it.Sweep.from_counts([1, 2, 3], [5, 10, 30], [60, 25, 5])
        >>> sweep.interval("recall", threshold=2)
        <Interval 88.9% (95%: 76.5% to 95.2%), wilson>
        """
        from .uncertainty.intervals import interval  # that package builds on this module

        return interval(self, metric, threshold, level, method, resamples, random_state)

    @suggests_keywords
    def validate(
        self,
        metric: MetricLike,
        *,
        at_least: Mapping[Any, float] | None = None,
        at_most: Mapping[Any, float] | None = None,
        level: float = 0.95,
        resamples: int = 500,
        random_state: int | None = 0,
    ) -> Validation:
        """What `best` would achieve on cases that it has not seen.

        The threshold is chosen again in each bootstrap sample and scored on the cases left out.

        Parameters
        ----------
        metric, at_least, at_most
            As for `best`.
        level : float, default 0.95
            Of the interval for the threshold.
        resamples, random_state : int
            The bootstrap's size and seed.

        Examples
        --------
        >>> import ipythreshold as it
        >>> sweep = it.Sweep.from_counts([1, 2, 3], [5, 10, 30], [60, 25, 5])
        >>> result = sweep.validate("youden")
        >>> result.threshold.estimate, result.held_out < result.apparent
        (3, True)
        """
        from .uncertainty.validation import validate  # that package builds on this module

        goal = read_goal(metric, at_least, at_most, self.unit)
        return validate(self, goal, level, resamples, random_state)

    def with_prevalence(self, prevalence: float) -> Self:
        """The sweep as it would be if this share of the same total were positive.

        Precision, counts and costs move. Recall, FPR, ROC and DET do not.
        """
        share = check_number("prevalence", prevalence, above=0, below=1)
        if not areas.has_both_classes(self._ranking):
            raise ValueError(
                "A prevalence needs counted cases of both classes, which one class alone "
                "and detection data do not have."
            )
        observed = self._about.observed_prevalence or self.prevalence
        about = replace(self._about, observed_prevalence=observed)
        return self._of(self._ranking.with_prevalence(share), about, self._source)

    @suggests_keywords
    def rows(self, cell: str, threshold: float, *, limit: int | None = None) -> Any:
        """Your own rows in ``"tp"``, ``"fp"``, ``"fn"`` or ``"tn"``, most confident first.

        Objects that were never detected have no row. If the labels or scores have changed since
        the sweep was built, it refuses.
        """
        cell = cell.strip().lower() if isinstance(cell, str) else cell
        check_choice("cell", cell, CELLS)
        if limit is not None and not (isinstance(limit, int | np.integer) and limit >= 0):
            raise ValueError(f"limit must be a whole number of rows, not {limit!r}.")
        return self._rows(cell, read_threshold(threshold), limit)

    def _rows(self, cell: str, threshold: float, limit: int | None) -> Any:
        if self._source is None:
            raise ValueError("This sweep was built from counts, so it has no rows to list.")
        if cell == "tn" and self._ranking.unscored is not None:
            raise ValueError("Detection data has no true negatives to list.")
        return rows_in_cell(self._source, cell, threshold, limit)

    def _rows_in(self, cell: str, threshold: float) -> int:
        """How many rows a cell has, whatever they weigh."""
        which = 0 if cell in ("tp", "fn") else 1
        passed = int(self._ranking.cut(threshold)[which])
        return len(self._ranking.classes[which]) - passed if cell in ("tp", "fp") else passed

    def _exact_at(self, thresholds: Array) -> Sweep:
        """A sweep whose ranking alone gives the counts at these thresholds."""
        return self

    def _bound_of(self, figure: Any) -> float:
        """How far a summary, by name or as a function, may be from the exact one."""
        return 0

    def _relation_to(self, other: Sweep) -> Relation | None:
        """Whether both score the same cases, if their rows can tell."""
        if self._ranking.unscored is None and self._source and other._source:
            return self._source.relation(other._source)
        return None

    def rule(self, threshold: float) -> Rule:
        """The decision at a threshold, to run in Python, scikit-learn or SQL.

        For float32 scores the threshold is nudged where that is needed to keep every decision
        on this data the same once the scores are widened to float64.
        """
        classes = self._about.classes
        return make_rule(
            self._ranking, read_threshold(threshold), classes.positive, classes.negative
        )

    def __repr__(self) -> str:
        classes = self._about.classes
        sizes = f"{format_count(self.n_positives)} {classes.positive_name}"
        if self._ranking.unscored is None:
            sizes += f", {format_count(self.n_negatives)} {classes.negative_name}"
        else:
            sizes = f"{len(self._ranking):,} detections of {self.n_positives:,} objects"
        return f"<Sweep of {self.name}: {sizes}>"
