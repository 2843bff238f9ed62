"""Choose the method for a figure's interval, and apply it."""

import math
from typing import Any

from ..arguments import check_choice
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


def interval(
    sweep: Sweep, metric: Any, threshold: Any, level: Any, method: Any, resamples: Any, seed: Any
) -> Interval:
    """See `Sweep.interval`."""
    figure, options = read_figure(sweep, metric, threshold), read_options(level, resamples, seed)
    method, estimate = _read_method(figure, method), figure.estimate()
    if math.isnan(estimate):
        low = high = math.nan
    elif method == "bootstrap":
        with Progress("Resampling") as report:
            (values,) = resample([figure], options, report)
        low, high = percentile_bounds(estimate, values.clip(*figure.limits), options.level)
    elif isinstance(figure, AtThreshold):
        low, high = map(float, proportion_bounds(figure.point, figure.metric, options.level))
    else:
        variance, z = delong.auc_variance(figure.ranking, estimate), normal_quantile(options.level)
        if method == "delong":
            low, high = delong.plain_bounds(estimate, variance, z)
        elif variance > 0 and 0 < estimate < 1:
            low, high = delong.logit_bounds(estimate, variance, z)
        else:
            method, (low, high) = "newcombe", delong.newcombe_bounds(figure.ranking, estimate, z)
    return Interval(estimate, float(low), float(high), options.level, method, figure.style)
