"""Simulated scores whose overlap, class balance and number are yours to choose."""

import numpy as np
import pandas as pd

from ..engine.arguments import check_number, suggests_keywords

# Gentle enough that each class still looks like a bell between 0 and 1.
_STEEPNESS = 0.7


@suggests_keywords
def simulate(
    size: int = 200,
    *,
    separation: float = 1.5,
    spread: float = 1,
    prevalence: float = 0.3,
    labels: tuple[str, str] = ("negative", "positive"),
    random_state: int = 0,
) -> pd.DataFrame:
    """Simulate a classifier: two bell curves of scores, squeezed between 0 and 1.

    The scores rank cases; they are not calibrated probabilities. Under one seed a case keeps its
    luck, so changing an option moves the same cases instead of drawing new ones.

    Parameters
    ----------
    size : int, default 200
        The number of cases.
    separation : float, default 1.5
        How far the positives lie above the negatives, in the negatives' standard deviations.
    spread : float, default 1
        The positives' standard deviation, in the same units.
    prevalence : float, default 0.3
        The share of positives, rounded to whole cases and to at least one of each class.
    labels : (negative, positive), optional
        What the classes are called.
    random_state : int, default 0
        The seed.

    Returns
    -------
    pandas.DataFrame
        The columns ``label`` and ``score``, highest score first.

    Examples
    --------
    >>> import ipythreshold as it
    >>> it.simulate(50, prevalence=0.2, labels=("ok", "spam"))["label"].value_counts().to_dict()
    {'ok': 40, 'spam': 10}
    """
    if check_number("size", size, above=1) % 1:
        raise ValueError(f"size must be a whole number of cases, not {size}.")
    if isinstance(labels, str) or len(labels) != 2 or labels[0] == labels[1]:
        raise ValueError(f'labels names two classes, as in ("ok", "spam"), not {labels!r}.')
    size, half = int(size), check_number("separation", separation) / 2
    share = check_number("prevalence", prevalence, above=0, below=1)
    positives = min(max(round(size * share), 1), size - 1)
    counts = size - positives, positives
    below, above = (
        rng.standard_normal(count)
        for rng, count in zip(np.random.default_rng(random_state).spawn(2), counts, strict=True)
    )
    evidence = np.r_[below - half, above * check_number("spread", spread, above=0) + half]
    scores = (1 + np.tanh(_STEEPNESS * evidence / 2)) / 2
    cases = pd.DataFrame({"label": np.repeat(labels, counts), "score": scores.round(4)})
    return cases.sort_values("score", ascending=False, kind="stable", ignore_index=True)
