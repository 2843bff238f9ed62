"""The named summaries of a curve, for a whole batch of samples at once.

Each gives what the `Sweep` method of its name gives with its defaults. Calling that once a sample
would spend a millisecond in Python each time.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..areas import locate
from ..arrays import Floats, Indices
from ..runs import run_starts
from .samples import Samples


class StepFinder:
    """Where recall rises, strictest first. All samples share it, since only weights change."""

    def __init__(self, samples: Samples) -> None:
        positives, negatives = samples.positives.keys, samples.negatives.keys
        self.starts = run_starts(positives[::-1])
        below, through = locate(positives.take(run_starts(positives)), negatives)
        self.flagged: Indices = len(negatives) - below[::-1]
        self.above: Indices = len(negatives) - through[::-1]


class Curves:
    """`areas.Steps` with a row for each sample, and the totals as columns."""

    def __init__(self, samples: Samples, steps: StepFinder, exposure: float | None) -> None:
        self._steps, self.exposure = steps, exposure
        self.rise = samples.positives.weights[:, ::-1]
        if len(steps.starts) < self.rise.shape[1]:
            self.rise = np.add.reduceat(self.rise, steps.starts, 1)
        self.tp = self.rise.cumsum(1)
        negatives = samples.negatives.weights
        self._alarms = np.zeros((len(negatives), negatives.shape[1] + 1))
        negatives[:, ::-1].cumsum(1, out=self._alarms[:, 1:])
        self.fp = self._alarms.take(steps.flagged, 1, mode="clip")
        self.n_positives = self.tp[:, -1:] + samples.unscored[:, None]
        self.n_negatives = self._alarms[:, -1:]

    @cached_property
    def fp_above(self) -> Floats:
        """False alarms strictly above each step."""
        return self._alarms.take(self._steps.above, 1, mode="clip")

    def mean_over_positives(self, values: Floats) -> Floats:
        """Of a value at each step."""
        means: Floats = np.einsum("ij,ij->i", self.rise, values) / self.n_positives[:, 0]
        return means


def _roc_auc(c: Curves) -> Floats:
    return 1 - c.mean_over_positives((c.fp + c.fp_above) / (2 * c.n_negatives))


def _average_precision(c: Curves) -> Floats:
    precision = c.tp + c.fp
    # Only the place of the extra case, which comes first, can be empty.
    precision[precision[:, 0] == 0, 0] = 1
    return c.mean_over_positives(np.divide(c.tp, precision, out=precision))


def _eer(c: Curves) -> Floats:
    past = c.fp / c.n_negatives + c.tp / c.n_positives - 1
    crossing = np.arange(len(past)), (past >= 0).argmax(1)
    tpr, rise = (values[crossing] / c.n_positives[:, 0] for values in (c.tp, c.rise))
    run = (c.fp[crossing] - c.fp_above[crossing]) / c.n_negatives[:, 0]
    rates: Floats = 1 - tpr + rise * np.fmin(past[crossing] / (rise + run), 1)
    return rates


def _log_average_miss_rate(c: Curves) -> Floats:
    assert c.exposure is not None
    hits = np.column_stack([np.zeros(len(c.tp)), c.tp])
    reached = [(c.fp <= rate * c.exposure).sum(1) for rate in np.geomspace(0.01, 1, 9)]
    misses = 1 - np.take_along_axis(hits, np.column_stack(reached), 1) / c.n_positives
    rates: Floats = np.exp(np.log(misses).mean(1))
    return rates


def _min_dcf(c: Curves) -> Floats:
    odds = (1 - 0.01) / 0.01
    costs: Floats = (1 - c.tp / c.n_positives + odds * c.fp / c.n_negatives).min(1, initial=1)
    return costs


AREAS: dict[str, Callable[[Curves], Floats]] = {
    "roc_auc": _roc_auc,
    "average_precision": _average_precision,
    "eer": _eer,
    "log_average_miss_rate": _log_average_miss_rate,
    "min_dcf": _min_dcf,
}
