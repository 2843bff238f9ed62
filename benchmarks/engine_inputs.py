"""The simulated data that the engine is timed on."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import polars as pl

GROUPS = 20
WORDS = ["good", "bad"]

NUMERIC_INPUTS = ("balanced", "float32", "rare", "logits", "ties", "sorted", "weights")
#: These differ from "balanced" only in what holds the labels.
CONTAINERS = {
    "pandas": pd.Series,
    "text-object": lambda y: np.array(WORDS, object)[y],
    "text-numpy": lambda y: np.array(WORDS)[y],
    "text-str": lambda y: pd.Series(np.array(WORDS, object)[y], dtype="string[pyarrow]"),
    "text-categorical": lambda y: pd.Series(pd.Categorical.from_codes(y, WORDS)),
    "text-polars": lambda y: pl.Series(WORDS).gather(y),
}
INPUTS = (*NUMERIC_INPUTS, *CONTAINERS)
LEGEND = (
    "Unless its name says otherwise, an input has int64 labels, half of them positive, and "
    "float64 probabilities. `rare` is 0.2% positive, and `ties` is rounded to 3 decimals. "
    "Peers that need numeric labels are timed with the comparison that makes them; polars-ds "
    "is otherwise handed a finished frame."
)


@dataclass
class Data:
    """One input at one size."""

    name: str
    #: What a user would hold.
    labels: Any
    scores: Any
    weights: np.ndarray | None
    pos_label: str | None
    #: A second model's scores for the same rows, and each row's group.
    rival: np.ndarray
    groups: np.ndarray

    def __post_init__(self) -> None:
        # Made here, so that no timing includes them.
        labels, scores = self.arrays()
        self.totals = np.count_nonzero(labels), len(self) - np.count_nonzero(labels)
        self.frame = pd.DataFrame({"y": labels, "first": scores, "second": self.rival})
        columns = {"y": labels.astype(np.uint32), "score": scores, "group": self.groups}
        self._polars = pl.DataFrame(columns)

    def __len__(self) -> int:
        return len(self.rival)

    @property
    def options(self) -> dict[str, Any]:
        """The keywords for `Sweep`."""
        return {"sample_weight": self.weights, "pos_label": self.pos_label}

    def arrays(self) -> tuple[np.ndarray, np.ndarray]:
        """Numeric labels and scores, for the peers."""
        labels = self.labels if self.pos_label is None else self.labels == self.pos_label
        return np.asarray(labels), np.asarray(self.scores)

    def polars(self) -> pl.DataFrame:
        """A frame for polars-ds."""
        if self.pos_label is None:
            return self._polars
        return self._polars.with_columns(y=pl.Series(self.arrays()[0]).cast(pl.UInt32))


def simulate(name: str, rows: int) -> Data:
    """Two correlated models with an AUC near 0.85."""
    rng = np.random.default_rng(rows)
    share = 0.002 if name == "rare" else 0.5
    labels = (rng.permutation(rows) < max(2, share * rows)).astype(np.int64)
    logits = rng.normal(1.5 * (labels - 0.5))
    if name == "sorted":
        order = logits.argsort()
        labels, logits = labels[order], logits[order]
    both = np.array([logits, rng.normal(logits, 0.3)])
    both = both if name == "logits" else 1 / (1 + np.exp(-both))
    both = both.round(3) if name == "ties" else both
    scores, rival = both.astype(np.float32) if name == "float32" else both
    return Data(
        name,
        CONTAINERS[name](labels) if name in CONTAINERS else labels,
        pd.Series(scores) if name == "pandas" else scores,
        rng.uniform(0.1, 3, rows) if name == "weights" else None,
        WORDS[1] if name.startswith("text") else None,
        rival,
        rng.integers(GROUPS, size=rows),
    )
