"""`compare`: is one sweep's figure really higher than another's?"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..approximate import Approximate
from ..arguments import suggests_keywords
from ..arrays import Floats
from ..builtin_metrics import MetricLike
from ..ranking import Ranking
from ..sweep import Sweep
from ..threads import in_threads
from . import delong
from .bootstrap import percentile_bounds, resample
from .evidence import effective_cases, normal_quantile
from .figures import Figure, read_figure
from .intervals import is_auc
from .options import Options, read_options
from .pairing import alignment, read_paired
from .progress import Progress
from .results import Comparison


@suggests_keywords
def compare(
    a: Sweep,
    b: Sweep,
    metric: MetricLike | Callable[[Sweep], float] = "roc_auc",
    *,
    threshold: float | tuple[float, float] | None = None,
    paired: bool | None = None,
    level: float = 0.95,
    resamples: int = 1000,
    random_state: int | None = 0,
) -> Comparison:
    """A figure of ``a`` minus that of ``b``, with an interval and a two-sided test.

    It uses DeLong's test for ``"roc_auc"`` and the bootstrap for the rest.

    Parameters
    ----------
    a, b : Sweep
    metric : str, Metric or callable, default "roc_auc"
        As for `Sweep.interval`.
    threshold : number or pair, optional
        One for both sweeps, or one each.
    paired : bool, optional
        Whether both score the same cases, row for row. Columns of one frame do; groups, and
        sweeps whose sizes, labels or indexes differ, do not. Otherwise it must be given.
    level, resamples, random_state
        As for `Sweep.interval`.

    Examples
    --------
    >>> import ipythreshold as it
    >>> data = {"y": [0, 0, 0, 1, 1, 1], "old": [1, 4, 5, 2, 3, 6], "new": [1, 2, 4, 3, 5, 6]}
    >>> models = it.sweeps("y", ["old", "new"], data=data)
    >>> result = it.compare(models["new"], models["old"])
    >>> round(result.difference, 3), result.paired, result.p_value < 0.05
    (0.333, True, False)
    """
    _check_comparable(a, b)
    first, second = map(read_figure, (a, b), (metric, metric), _read_thresholds(threshold))
    options, is_paired = read_options(level, resamples, random_state), read_paired(a, b, paired)
    difference = first.estimate() - second.estimate()
    if math.isnan(difference):
        low = high = z = math.nan
    else:
        test = _delong_test if is_auc(first) else _bootstrap_test
        low, high, z = test(first, second, difference, is_paired, options)
    if threshold is None and (bound := a._bound_of(metric) + b._bound_of(metric)):
        # Only the part of the difference that binning cannot explain is evidence.
        z *= max(1 - bound / abs(difference), 0) if difference else 0
        difference, low, high = Approximate(difference, bound), low - bound, high + bound
    method = "delong" if is_auc(first) else "bootstrap"
    p_value = math.erfc(abs(z) / math.sqrt(2))
    return Comparison(
        difference, low, high, z, p_value, is_paired, options.level, method, first.style
    )


def _check_comparable(a: Any, b: Any) -> None:
    for argument, sweep in (("a", a), ("b", b)):
        if not isinstance(sweep, Sweep):
            raise TypeError(
                f"compare takes two sweeps, but {argument} is {type(sweep).__name__}. "
                "Build each with Sweep(y_true, y_score)."
            )
    if (a._ranking.unscored is None) != (b._ranking.unscored is None):
        raise ValueError("Only one sweep is detection data. Build both in the same way.")
    if a.unit and b.unit and a.unit != b.unit:
        raise ValueError(f"The exposures are per {a.unit} and per {b.unit}. Give both one unit.")


def _read_thresholds(threshold: Any) -> list[Any]:
    if np.ndim(threshold) == 0:
        return [threshold, threshold]
    if len(threshold) != 2:
        raise ValueError(f"threshold is one number or one for each sweep, not {len(threshold)}.")
    return list(threshold)


def _delong_test(
    first: Figure, second: Figure, difference: float, is_paired: bool, options: Options
) -> tuple[float, float, float]:
    if is_paired:
        variance = _paired_variance(first, second, difference)
    else:
        variance = sum(delong.auc_variance(f.ranking, f.estimate()) for f in (first, second))
    if variance == 0:
        # No case tells them apart, but the next might: allow for one in each class, half moved.
        sizes = [map(effective_cases, f.ranking.classes) for f in (first, second)]
        variance = sum((0.5 / min(cases)) ** 2 for cases in zip(*sizes, strict=True))
    error = math.sqrt(variance)
    reach = np.array([-error, error]) * normal_quantile(options.level)
    low, high = np.clip(difference + reach, -1, 1).tolist()
    return low, high, difference / error


def _paired_variance(first: Figure, second: Figure, difference: float) -> float:
    orders = alignment(first.sweep, second.sweep)
    mine, theirs = (delong.placements(figure.ranking) for figure in (first, second))
    for which, order in enumerate(orders):
        _check_same_weights(first.ranking, second.ranking, which, order)

    def gaps(which: int) -> Floats:
        aligned = theirs[which].take(orders[which], mode="clip")
        return np.subtract(aligned, mine[which], out=aligned)

    positives, negatives = in_threads(gaps, (0, 1), len(first.ranking))
    return delong.variance(first.ranking, (positives, negatives), difference)


def _check_same_weights(a: Ranking, b: Ranking, which: int, order: Any) -> None:
    mine, theirs = a.classes[which].weights, b.classes[which].weights
    if mine is None and theirs is None:
        return
    mine, theirs = (np.ones(len(order)) if w is None else w for w in (mine, theirs))
    if not np.allclose(mine / mine.sum(), theirs.take(order) / theirs.sum(), rtol=1e-6, atol=0):
        raise ValueError(
            "DeLong's paired test needs the same sample_weight in both sweeps. Give them that, "
            "or use the bootstrap with metric=lambda s: s.roc_auc()."
        )


def _bootstrap_test(
    first: Figure, second: Figure, difference: float, is_paired: bool, options: Options
) -> tuple[float, float, float]:
    draw = partial(resample, extra=0.5)  # the two sweeps share one extra case a class
    with Progress("Resampling") as report:
        if is_paired:
            orders = alignment(first.sweep, second.sweep)
            mine, theirs = draw([first, second], options, report, alignment=orders)
        else:
            (mine,) = draw([first], options, lambda done: report(done / 2))
            (theirs,) = draw([second], options, lambda done: report(0.5 + done / 2), stream=1)
    with np.errstate(invalid="ignore"):
        gaps = mine.clip(*first.limits) - theirs.clip(*second.limits)
    low, high = percentile_bounds(difference, gaps, options.level)
    if difference == 0:
        return low, high, 0.0
    # The error is read from the 95% bound that faces zero, so that p < 0.05 just when that
    # interval leaves zero out, however skewed it is.
    facing = percentile_bounds(difference, gaps, 0.95)[difference < 0]
    error = abs(difference - facing) / normal_quantile(0.95)
    return low, high, difference / error if error else math.copysign(math.inf, difference)
