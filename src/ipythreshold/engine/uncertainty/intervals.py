"""Choose the method for a figure's interval, and apply it."""

import math
from typing import Any

from ..approximate import Approximate
from ..arguments import check_choice
from ..ranking import Ranking
from ..sweep import Sweep
from . import delong
from .bootstrap import percentile_bounds, resample
from .evidence import normal_quantile
from .figures import Area, AtThreshold, Figure, read_figure
from .options import read_options
from .progress import Progress
from .proportions import proportion_bounds
from .results import Interval

METHODS = ("wilson", "delong-logit", "delong", "bootstrap")


def is_auc(figure: Figure) -> bool:
    """Whether DeLong's variance applies."""
    return isinstance(figure, Area) and figure.name == "roc_auc"


def _read_method(figure: Figure, method: Any) -> str:
    suitable = ["delong-logit", "delong"] * is_auc(figure)
    suitable += ["wilson"] * (isinstance(figure, AtThreshold) and bool(figure.metric.facts.whole))
    suitable.append("bootstrap")
    if method is None:
        return suitable[0]
    check_choice("method", method, METHODS)
    if method not in suitable:
        raise ValueError(
            f"method={method!r} is for {'proportions' if method == 'wilson' else 'roc_auc'}, "
            f"not for {figure.name}. Use {' or '.join(map(repr, suitable))}."
        )
    return str(method)


def _auc_bounds(
    ranking: Ranking, auc: float, level: float, method: str, is_default: bool
) -> tuple[float, float, str]:
    """The bounds, and the method that gave them in the end."""
    variance, z = delong.auc_variance(ranking, auc), normal_quantile(level)
    if method == "delong":
        return *delong.plain_bounds(auc, variance, z), method
    if not (variance > 0 and 0 < auc < 1):
        return *delong.newcombe_bounds(ranking, auc, z), "newcombe"
    low, high = delong.logit_bounds(auc, variance, z)
    if is_default and delong.rests_on_few_cases(ranking):
        # A few cases often lack the badly ranked one that pulls the true area toward chance.
        lowest, highest = delong.newcombe_bounds(ranking, auc, z)
        widened = (min(low, lowest), high) if auc > 0.5 else (low, max(high, highest))
        if widened != (low, high):
            return *widened, "delong-newcombe"
    return low, high, method


def interval(
    sweep: Sweep, metric: Any, threshold: Any, level: Any, method: Any, resamples: Any, seed: Any
) -> Interval:
    """See `Sweep.interval`."""
    figure, options = read_figure(sweep, metric, threshold), read_options(level, resamples, seed)
    is_default, method = method is None, _read_method(figure, method)
    estimate = figure.estimate()
    if math.isnan(estimate):
        low = high = math.nan
    elif method == "bootstrap":
        with Progress("Resampling") as report:
            (values,) = resample([figure], options, report)
        low, high = percentile_bounds(estimate, values.clip(*figure.limits), options.level)
    elif isinstance(figure, AtThreshold):
        low, high = map(float, proportion_bounds(figure.point, figure.metric, options.level))
    else:
        low, high, method = _auc_bounds(figure.ranking, estimate, options.level, method, is_default)
    if threshold is None and (bound := sweep._bound_of(metric)):
        estimate = Approximate(estimate, bound)
        low, high = max(low - bound, figure.limits[0]), min(high + bound, figure.limits[1])
    return Interval(estimate, float(low), float(high), options.level, method, figure.style)
