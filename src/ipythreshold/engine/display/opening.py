"""Where the threshold starts when the user gives none. It is never a tuned optimum."""

import numpy as np

from ..builtin_metrics import BUILT_IN
from ..crossing import loosest_within, one_looser
from ..keys import Threshold
from ..ranking import Cut, Ranking
from .decimals import short_thresholds


def opening_threshold(rankings: list[Ranking]) -> Threshold:
    """0.5 for probabilities that straddle it; otherwise flag about as many as are positive."""
    cuts = [sum(ranking.cut(0.5)) for ranking in rankings]
    straddles = 0 < sum(cuts) < sum(map(len, rankings))
    if not any(map(len, rankings)) or (straddles and all(r.is_probability for r in rankings)):
        return 0.5
    ranking = next(ranking for ranking in rankings if len(ranking))
    # With undetected objects, flagging as many as exist would often flag everything.
    wanted = ranking.positives.total or ranking.negatives.total / 2
    flagged = BUILT_IN["flagged"]
    around = loosest_within(ranking, flagged, wanted * np.array([0.99, 1, 1.01]))
    strictest, under, loosest = (Cut(*(p[[i]] for p in around)) for i in range(3))
    over = one_looser(ranking, under)
    short, excess = (abs(flagged(ranking.point(cut, np.nan)) - wanted) for cut in (under, over))
    if excess < short or sum(under) == len(ranking):
        strictest = loosest = over
    elif flagged(ranking.point(strictest, np.nan)) < 0.98 * wanted:
        strictest = under
    return ranking.order.plain(short_thresholds(ranking, strictest, loosest).item())
