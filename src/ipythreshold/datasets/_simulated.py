"""Simulated samples, for sizes and kinds of data that cannot ship in a small package."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_FRAUD_RATE = 0.002
_COUNTRY_SHARES = {"DE": 0.3, "ES": 0.1, "FR": 0.2, "GB": 0.25, "IT": 0.15}


def detections(*, random_state: int = 0) -> pd.DataFrame:
    """Simulate an object detector's run over 2,000 frames that hold 1,500 objects.

    The data is SIMULATED: it describes no real detector. About a fifth of the objects are never
    detected, so they have no row. There are about two false detections a frame, most of them with
    low scores.

    Parameters
    ----------
    random_state : int, default 0
        The seed.

    Returns
    -------
    pandas.DataFrame
        One row a detection, in frame order.

        - ``frame``: the frame's number, from 0.
        - ``is_match``: whether the detection found an object. No object is found twice.
        - ``score``: the detector's confidence, from 0 to 1.

        ``attrs["n_positives"]`` counts the objects, undetected ones included, and
        ``attrs["frames"]`` the frames, empty ones included.

    Examples
    --------
    >>> detections().attrs
    {'n_positives': 1500, 'frames': 2000}
    """
    n_objects, n_frames = 1500, 2000
    rng = np.random.default_rng(random_state)
    n_hits = rng.binomial(n_objects, 0.8)
    n_false = rng.poisson(2 * n_frames)
    log_odds = np.concatenate([rng.normal(1.5, 1.7, n_hits), rng.normal(-2.0, 1.3, n_false)])
    table = pd.DataFrame(
        {
            "frame": rng.integers(n_frames, size=len(log_odds)),
            "is_match": np.arange(len(log_odds)) < n_hits,
            "score": _probability(log_odds).round(4),
        }
    ).sort_values(["frame", "score"], ascending=[True, False], ignore_index=True)
    table.attrs = {"n_positives": n_objects, "frames": n_frames}
    return table


def transactions(n: int = 1_000_000, *, random_state: int = 0) -> pd.DataFrame:
    """Simulate 30 days of card payments, scored by a fraud model.

    The data is SIMULATED: it describes no real payments. About 0.2% are fraud, about 97% of the
    scores are under 0.01, and the area under the ROC curve is about 0.97.

    Parameters
    ----------
    n : int, default 1_000_000
        The number of payments.
    random_state : int, default 0
        The seed.

    Returns
    -------
    pandas.DataFrame
        One row a payment, in day order.

        - ``label``: "ok" or "fraud", categorical.
        - ``score``: the calibrated probability of fraud.
        - ``amount``: the sum paid, which tends to be larger for fraud.
        - ``day``: 1 to 30.
        - ``country``: one of five codes, categorical. It is independent of the other columns, so
          differences between countries are sampling noise.

    Examples
    --------
    >>> transactions(1000).shape
    (1000, 5)
    """
    if n < 1:
        raise ValueError(f"n must be at least 1, got {n}.")
    rng = np.random.default_rng(random_state)
    fraud = rng.random(n) < _FRAUD_RATE
    # Two unit normals this far apart give the AUC. Bayes' rule then gives the exact posterior.
    gap = 2.66
    evidence = rng.standard_normal(n) + gap * fraud
    log_odds = np.log(_FRAUD_RATE / (1 - _FRAUD_RATE)) + gap * (evidence - gap / 2)
    country = rng.choice(len(_COUNTRY_SHARES), n, p=list(_COUNTRY_SHARES.values()))
    return pd.DataFrame(
        {
            "label": pd.Categorical.from_codes(fraud.astype(np.int8), pd.Index(["ok", "fraud"])),
            "score": _probability(log_odds),
            "amount": np.exp(rng.normal(3.5, 1.1, n) + fraud).round(2),
            "day": np.arange(n) * 30 // n + 1,
            "country": pd.Categorical.from_codes(country, pd.Index(list(_COUNTRY_SHARES))),
        },
        copy=False,
    )


def _probability(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.reciprocal(1.0 + np.exp(-log_odds))
