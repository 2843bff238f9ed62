"""Answers worked out the slow, obvious way, and generators of awkward data to try them on."""

import numpy as np
from hypothesis import strategies as st


def flags(scores, threshold, lower=False):
    with np.errstate(over="ignore"):
        return np.asarray(scores) <= threshold if lower else np.asarray(scores) >= threshold


def counts(y, scores, threshold, weights=None, lower=False):
    """(tp, fp, fn, tn) by the user's own one-line check."""
    y, flagged = np.asarray(y, bool), flags(scores, threshold, lower)
    weights = np.ones(len(y), int) if weights is None else np.asarray(weights)
    cells = (y & flagged, ~y & flagged, y & ~flagged, ~y & ~flagged)
    return tuple(weights[cell].sum().item() for cell in cells)


def cells(point):
    return point.tp, point.fp, point.fn, point.tn


def every_threshold(scores, lower=False):
    """Strictest first, from the one that flags nothing."""
    found = {*np.asarray(scores).tolist(), -np.inf if lower else np.inf}
    return sorted(found, reverse=not lower)


SCORE_KINDS = {
    "probabilities": lambda rng, z: 1 / (1 + np.exp(-z)),
    "logits": lambda rng, z: 8 * z,
    "float32": lambda rng, z: (1 / (1 + np.exp(-z))).round(2).astype(np.float32),
    "float16": lambda rng, z: z.astype(np.float16),
    "ratings": lambda rng, z: (z + 3).round().clip(1, 5).astype(int),
    "signed zeros": lambda rng, z: (z / 2).round(),
    "crowded": lambda rng, z: 0.5 + (3 * z).round() * 1e-15,
    "huge integers": lambda rng, z: 2**60 + (90 * z).astype(np.int64),
    "unsigned": lambda rng, z: np.uint64(2**64 - 1) - (5 * z).clip(0).astype(np.uint64),
    "infinite": lambda rng, z: np.where(abs(z) > 1.2, np.copysign(np.inf, z), z),
    "outliers": lambda rng, z: np.exp(z) * np.where(rng.random(len(z)) < 0.02, 1e6, 1),
    "constant": lambda rng, z: np.full(len(z), 0.3),
}


def sample(kind, rows, seed=0, prevalence=0.4):
    rng = np.random.default_rng(seed)
    y = rng.random(rows) < prevalence
    return y, SCORE_KINDS[kind](rng, rng.normal(size=rows) + 1.2 * y - 0.6)


@st.composite
def datasets(draw, most_rows=60):
    """(labels, scores, weights or None, lower_is_positive). Weights add up without rounding."""
    seed, rows = draw(st.integers(0, 2**16)), draw(st.integers(1, most_rows))
    prevalence = draw(st.sampled_from([0.5, 0.5, 0.1, 0.9]))
    y, scores = sample(draw(st.sampled_from(list(SCORE_KINDS))), rows, seed, prevalence)
    weights = np.random.default_rng(seed).integers(1, 12, rows) / 4 if draw(st.booleans()) else None
    return y, scores, weights, draw(st.booleans())
