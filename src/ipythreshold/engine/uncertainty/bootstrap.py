"""Run the bootstrap, and read bounds from its values."""

from collections.abc import Callable, Sequence

import numpy as np

from .. import threads
from ..arrays import Floats, Indices
from .evidence import check_weights_are_known
from .figures import Figure
from .options import Options
from .pools import pool
from .samples import Sampler

# Weights in one batch. It decides which numbers are drawn, so it must not depend on the machine.
_BATCH = 1 << 16
# Weights between two looks at the clock: about a tenth of a second.
_ROUND = 1 << 22


def resample(
    figures: Sequence[Figure],
    options: Options,
    report: Callable[[float], None],
    *,
    alignment: Sequence[Indices] | None = None,
    stream: int = 0,
    extra: float = 1,
) -> Floats:
    """The values of one figure, or of two on the same cases, with a row for each figure.

    ``alignment`` puts the second's sorted rows in the order of the first's, for each class.
    Samples from different streams are independent. ``extra`` is as for `Sampler`.
    """
    for figure in figures:
        check_weights_are_known(figure.ranking)
    rows = [figure.rows() for figure in figures]
    if alignment is not None:
        rows[1] = [side.take(order) for side, order in zip(rows[1], alignment, strict=True)]
    pools = [pool([sides[which] for sides in rows]) for which in (0, 1)]
    sampler = Sampler([f.ranking for f in figures], pools, [f.ends() for f in figures], extra)
    del rows, pools

    is_built_in = figures[0].is_built_in
    size = max(1, min(_BATCH // len(sampler), options.resamples if is_built_in else 8))
    starts = range(0, options.resamples, size)

    def batch(start: int) -> Floats:
        drawn = sampler.draw(options.generator(stream, start), min(size, options.resamples - start))
        return np.array([f.in_samples(s) for f, s in zip(figures, drawn, strict=True)])

    work = size * len(sampler)
    at_once = max(threads.WORKERS, _ROUND // work) if is_built_in else 1
    values: list[Floats] = []
    for first in range(0, len(starts), at_once):
        report(first / len(starts))
        some = starts[first : first + at_once]
        values += threads.in_threads(batch, some, work * len(some))
    return np.concatenate(values, axis=1)


def percentile_bounds(estimate: float, values: Floats, level: float) -> tuple[float, float]:
    """The middle of the values, widened to where it would lie if centred on the estimate.

    A figure that is biased, as any best over thresholds is, is biased once more in the samples,
    which would carry plain percentiles away from the truth. Undefined values are left out.
    """
    values = values[~np.isnan(values)]
    if not len(values):
        return np.nan, np.nan
    tail = (1 - level) / 2
    low, middle, high = order_statistics(values, [tail, 0.5, 1 - tail])
    shift = estimate - middle if np.isfinite([estimate, middle]).all() else 0
    # Staying among values that the figure took keeps it in its range, even where that is unknown.
    low = max(low + min(shift, 0), float(values.min()))
    high = min(high + max(shift, 0), float(values.max()))
    return min(low, estimate), max(high, estimate)


def order_statistics(values: Floats, shares: Sequence[float]) -> list[float]:
    """Quantiles that are values themselves, rounded outward. Infinite ones do no harm."""
    ordered, last = np.sort(values).tolist(), len(values) - 1
    return [ordered[int(p * last) if p <= 0.5 else last - int((1 - p) * last)] for p in shares]
