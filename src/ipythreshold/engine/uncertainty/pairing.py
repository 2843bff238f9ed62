"""Decide whether two sweeps score the same cases, and line those cases up."""

from typing import Any

import numpy as np

from ..arguments import check_flag
from ..arrays import Indices
from ..cases import Cases
from ..named import relation
from ..sweep import Sweep
from ..threads import chunks, in_threads

_UNPAIRED = "If they are different cases, pass paired=False."


def read_paired(a: Sweep, b: Sweep, paired: Any) -> bool:
    """Whether to pair, refusing both a guess and a pairing that cannot hold."""
    if paired is not None and not check_flag("paired", paired):
        return False
    known = relation(a, b)
    if known == "paired" or (known == "independent" and paired is None):
        return known == "paired"
    obstacle = _obstacle(a, b)
    if obstacle is not None:
        start = (
            "paired=True cannot hold" if paired else "These may share cases but cannot be paired"
        )
        raise ValueError(f"{start}: {obstacle} {_UNPAIRED}")
    if paired is None:
        raise ValueError(
            "Do these sweeps score the same cases? Their labels agree, but nothing else ties "
            f"their rows together. If row for row they do, pass paired=True. {_UNPAIRED}"
        )
    return True


def _obstacle(a: Sweep, b: Sweep) -> str | None:
    """Why rows cannot be paired by position, and the remedy."""
    if a._ranking.unscored is not None:
        return "detections do not say which object or frame they belong to."
    if a._source is None or b._source is None:
        return "counts do not say which case is which. Build both sweeps from rows."
    mine, theirs = a._source.cases(), b._source.cases()
    if mine.input_length != theirs.input_length and len(mine.scores) != len(theirs.scores):
        return f"one has {len(mine.scores):,} rows and the other {len(theirs.scores):,}."
    if mine.input_length == theirs.input_length and not np.array_equal(_rows(mine), _rows(theirs)):
        return (
            "they leave out different rows. Keep only the rows that have both scores, "
            "as with data.dropna(subset=[...]), and build both from those."
        )
    if differing := np.count_nonzero(mine.is_positive != theirs.is_positive):
        return f"their labels differ in {differing:,} rows. Give both the same order and pos_label."
    first, second = mine.index, theirs.index
    if first is None or second is None or first.equals(second) or not first.isin(second).all():
        return None
    return "their indexes hold the same rows in another order. Sort both by the index."


def _rows(cases: Cases) -> Indices:
    return np.zeros(0, np.intp) if cases.rows is None else cases.rows


def alignment(a: Sweep, b: Sweep) -> list[Indices]:
    """For each class, where each of the first's sorted rows lies among the second's."""
    sources = [sweep._source for sweep in (a, b) if sweep._source is not None]
    mine, theirs = (source.class_order for source in sources)

    def line_up(which: int) -> Indices:
        places = np.empty(len(theirs[which]), np.intp)
        for part in chunks(len(places)):
            places[theirs[which][part]] = np.arange(part.start, part.stop)
        return places.take(mine[which], mode="clip")

    return in_threads(line_up, (0, 1), len(a._ranking))
