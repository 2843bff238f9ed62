"""One number for a whole curve or a region of it, named by its convention."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

from .approximate import Approximate
from .arguments import check_choice, check_keywords, keywords_of
from .sweep import Sweep
from .words import Style, format_value


def _percent_range(span: tuple[float, float]) -> str:
    return f"{span[0] * 100:g}–{span[1] * 100:g}%"


def _partial_auc_label(fpr: Any, tpr: Any, standardized: bool) -> str:
    region = f"FPR {_percent_range(fpr)}" if tpr is None else f"recall {_percent_range(tpr)}"
    return f"{'McClish ' * standardized}pAUC ({region})"


def _min_dcf_label(prevalence: float, cost_miss: float, cost_fa: float) -> str:
    costs = "" if cost_miss == cost_fa else f", costs {cost_miss:g}:{cost_fa:g}"
    return f"minDCF (p = {prevalence:g}{costs})"


class _Kind(NamedTuple):
    label: Callable[..., str]
    style: Style = "number"
    needs_negatives: bool = True


_KINDS = {
    "roc_auc": _Kind(lambda: "AUC"),
    "partial_auc": _Kind(_partial_auc_label),
    "average_precision": _Kind(
        lambda method: "AP" if method == "step" else f"{method} AP", needs_negatives=False
    ),
    "eer": _Kind(lambda: "EER", "percent"),
    "min_dcf": _Kind(_min_dcf_label),
    "log_average_miss_rate": _Kind(
        lambda fp_per_unit: "LAMR ({:g}–{:g})".format(*fp_per_unit), "percent", False
    ),
}
_REGIONS = {"fpr": "fpr", "tpr": "recall", "fp_per_unit": "fp_per_unit"}


class Summary:
    """A summary method of `Sweep` with its options, for a plot, an interval or a comparison.

    Parameters
    ----------
    name : str
        ``"roc_auc"``, ``"partial_auc"``, ``"average_precision"``, ``"eer"``, ``"min_dcf"`` or
        ``"log_average_miss_rate"``.
    **options
        That method's options.

    Examples
    --------
    >>> import ipythreshold as it
    >>> low_alarms = it.Summary("partial_auc", fpr=(0, 0.25))
    >>> low_alarms.label, low_alarms(it.Sweep([1, 0, 1, 0], [0.9, 0.7, 0.5, 0.3]))
    ('pAUC (FPR 0–25%)', 0.125)
    """

    def __init__(self, name: str, **options: Any) -> None:
        check_choice("summary", name, _KINDS)
        method = getattr(Sweep, name)
        check_keywords(name, options, keywords_of(method))
        parameters = list(inspect.signature(method).parameters.values())[1:]
        self.name = name
        self.options = {p.name: options.get(p.name, p.default) for p in parameters}

    def __call__(self, sweep: Sweep) -> float:
        """The figure for a sweep."""
        return getattr(sweep, self.name)(**self.options)  # type: ignore[no-any-return]

    @property
    def label(self) -> str:
        """Its name, with whatever tells it from other conventions."""
        return _KINDS[self.name].label(**self.options)

    @property
    def region(self) -> tuple[str, float, float] | None:
        """The metric and the range of it that the figure covers, unless it covers everything."""
        for option, metric in _REGIONS.items():
            if (span := self.options.get(option)) is not None:
                return metric, span[0], span[1]
        return None

    def suits(self, sweep: Sweep) -> bool:
        """Whether this kind of data has the figure."""
        if self.name == "log_average_miss_rate" and sweep.exposure is None:
            return False
        return sweep._ranking.unscored is None or not _KINDS[self.name].needs_negatives

    def text(self, sweep: Sweep) -> str:
        """The figure for a sweep, formatted."""
        value = self(sweep)
        return "≈ " * isinstance(value, Approximate) + format_value(value, _KINDS[self.name].style)

    def __repr__(self) -> str:
        return f"<Summary {self.label}>"
