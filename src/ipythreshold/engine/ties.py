"""How the operating points of several names move together."""

from collections.abc import Hashable, Mapping

import numpy as np

from .arguments import check_choice
from .arrays import Array
from .builtin_metrics import find_metric
from .crossing import loosest_within, strictest_reaching
from .display.decimals import short_thresholds
from .named import relation
from .sweep import Sweep

#: Each way to tie, in words.
TIES = {
    "threshold": "the same threshold",
    "flagged": "the same number flagged",
    "flagged_share": "the same share flagged",
    "fpr": "the same false positive rate",
    "fp_per_unit": "the same false positives per unit",
    "recall": "the same recall",
    "free": "their own thresholds",
}


def possible_ties(sweeps: Mapping[Hashable, Sweep]) -> list[str]:
    """The ways to tie that make sense for these sweeps."""
    first = next(iter(sweeps.values()))
    ruled_out = {"fp_per_unit"} if first.exposure is None else set()
    if first._ranking.unscored is not None:
        ruled_out |= {"fpr", "flagged_share"}
    if len({sweep.lower_is_positive for sweep in sweeps.values()}) > 1:
        ruled_out.add("threshold")
    return [tie for tie in TIES if tie not in ruled_out]


def check_tie(tie: str, sweeps: Mapping[Hashable, Sweep]) -> str:
    """Refuse a way to tie that these sweeps cannot have."""
    check_choice("tie", tie, TIES)
    if tie not in (possible := possible_ties(sweeps)):
        raise ValueError(
            f"These sweeps cannot share {TIES[tie]}: that needs one direction, true negatives "
            f"or an exposure, as the case may be. Choose from {', '.join(map(repr, possible))}."
        )
    return tie


def default_tie(sweeps: Mapping[Hashable, Sweep]) -> str:
    """One threshold for one model on several sets of cases; equal work for several models."""
    first, *others = sweeps.values()
    possible = possible_ties(sweeps)
    are_models = any(relation(first, other) != "independent" for other in others)
    if not are_models and "threshold" in possible:
        return "threshold"
    if len({sweep.n_positives for sweep in sweeps.values()}) > 1 and "flagged_share" in possible:
        return "flagged_share"
    return "flagged"


def tied_thresholds(leader: Sweep, thresholds: Array, follower: Sweep, tie: str) -> Array:
    """The follower's thresholds that match the leader's.

    Where ties in its scores rule out an exact match, it reaches at least the leader's recall,
    or stays within the leader's count or rate. Where the leader's figure is undefined, the
    follower flags as little as it can.
    """
    if tie == "threshold":
        return thresholds
    metric, ranking = find_metric(tie, leader.unit), follower._ranking
    targets = metric(leader.at(thresholds))
    # The margin keeps sums of the same weights in another order from counting as different.
    if tie == "recall":
        cut = strictest_reaching(ranking, metric, np.asarray(targets * (1 - 1e-13)))
    else:
        cut = loosest_within(ranking, metric, np.asarray(targets * (1 + 1e-13)))
    return short_thresholds(ranking, cut)
