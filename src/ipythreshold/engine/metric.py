"""A metric is one vectorised function of the counts, with its name, direction and formula."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, get_args

import numpy as np

from .arguments import check_choice, check_flag, suggests_keywords
from .words import Style, format_value

if TYPE_CHECKING:
    from .point import OperatingPoint

CELLS = ("tp", "fp", "fn", "tn")


class Metric:
    """A figure computed from the counts at a threshold.

    Parameters
    ----------
    name : str
        Its column in tables.
    function : callable
        Takes an object with float arrays ``tp``, ``fp``, ``fn``, ``tn`` and ``threshold``, the
        number ``exposure`` and every built-in metric, and returns one value a threshold.
    greater_is_better : bool, default True
        Which way `Sweep.best` searches.
    label : str, optional
        Its name in views.
    formula : str, optional
        Shown in views, with the live counts in place of TP, FP, FN and TN.
    style : {"number", "percent", "count"}, default "number"
        How views print it.

    Examples
    --------
    >>> import ipythreshold as it
    >>> f2 = it.Metric("f2", lambda c: 5 * c.tp / (5 * c.tp + 4 * c.fn + c.fp))
    >>> round(f2(it.Sweep([0, 1, 1], [0.2, 0.4, 0.9]).at(0.5)), 3)
    0.556
    """

    #: What is known of the function beyond its values. Nothing is assumed of a user's own.
    facts: Facts

    @suggests_keywords
    def __init__(
        self,
        name: str,
        function: Callable[[OperatingPoint], Any],
        *,
        greater_is_better: bool = True,
        label: str | None = None,
        formula: str | None = None,
        style: Style = "number",
    ) -> None:
        if not isinstance(name, str) or not name or not callable(function):
            raise TypeError('Metric takes a name, then a function: Metric("hits", lambda c: c.tp).')
        check_choice("style", style, get_args(Style))
        self.name, self.function, self.formula, self.style = name, function, formula, style
        self.label = label or name
        self.greater_is_better = check_flag("greater_is_better", greater_is_better)
        self.facts = Facts()

    def __call__(self, point: OperatingPoint) -> Any:
        """The value at an operating point: a float, or an array for an array of thresholds."""
        with np.errstate(all="ignore"):
            returned = self.function(point._as_floats())
        shape = np.shape(point.tp)
        if returned is None or np.shape(returned) not in (shape, ()):
            raise ValueError(
                f"Metric {self.name!r} must return one number a threshold, of shape {shape}, "
                f"but returned {'None' if returned is None else np.shape(returned)}."
            )
        values = np.asarray(returned, np.float64)
        if not shape:
            return float(values)
        return values if values.shape else np.full(shape, values)

    def format(self, value: float) -> str:
        """A value of this metric as text."""
        return format_value(value, self.style)

    @property
    def noun(self) -> str:
        """The label inside a sentence."""
        first = self.label.split()[0]
        return self.label[0].lower() + self.label[1:] if first[1:].islower() else self.label

    def __repr__(self) -> str:
        return f"<Metric {self.name}>"


@dataclass(frozen=True)
class Facts:
    """Properties of a built-in metric that search, intervals and views rely on."""

    _: KW_ONLY
    #: For a proportion, the cells that it counts and the cells that it counts them among.
    part: tuple[str, ...] = ()
    whole: tuple[str, ...] = ()
    #: The values that it can take.
    limits: tuple[float, float] = (-np.inf, np.inf)
    #: Over any rectangle of TP and FP its extremes lie at corners, so a search can skip ahead.
    extreme_at_corners: bool = False
    needs_exposure: bool = False
    #: When it is NaN.
    undefined_when: str = "its formula gives no number here"


def check_distinct_names(metrics: Iterable[Metric]) -> None:
    """Refuse metrics that would overwrite each other, or a count, as columns of a table."""
    functions: dict[str, object] = {}
    for metric in metrics:
        is_taken = metric.name in ("threshold", *CELLS) and not metric.facts.extreme_at_corners
        if is_taken or functions.setdefault(metric.name, metric.function) is not metric.function:
            raise ValueError(f"Two columns would be called {metric.name!r}. Rename one metric.")
