"""How far a figure from binned scores can be from the exact one."""

import numpy as np

from ..areas import all_steps
from ..point import OperatingPoint
from ..ranking import Ranking
from ..search import Goal, block_bounds, open_blocks
from ..table import block_edges
from .bins import BinnedRanking


def least_step_ap(worst: Ranking) -> float:
    """Give each positive the precision of the first one in its bin, which none falls below."""
    steps = all_steps(worst)
    before = steps.tp - steps.rise
    with np.errstate(invalid="ignore"):
        precision = np.nan_to_num(before / (before + steps.fp), nan=1)
    return float(steps.rise @ precision / worst.n_positives)


def shortfall(ranking: BinnedRanking, goal: Goal, found: OperatingPoint) -> float:
    """How much a threshold inside a bin could improve on a point; NaN where that is unknown."""
    edges = block_edges(ranking, 1)
    if (bounds := block_bounds(goal.metric, ranking, edges)) is None:
        return np.nan
    values = bounds[:, open_blocks(ranking, goal, edges)] - goal.metric(found)
    return float(np.fmax.reduce(values if goal.maximise else -values, axis=None, initial=0))
