"""Read labels, scores and weights into clean, aligned arrays."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from .arguments import check_choice
from .arrays import Array, Floats, Indices, Mask
from .columns import Column, check_aligned, either, read_numbers, select
from .labels import Categories, Classes, find_positives, meaning, read_categories


@dataclass(frozen=True)
class Inputs:
    """The caller's arguments, untouched."""

    y_true: Any
    y_score: Any
    data: Any = None
    pos_label: Any = None
    sample_weight: Any = None
    missing: str = "raise"
    label_argument: str = "y_true"


@dataclass(frozen=True)
class Cases:
    """The rows that count. The arrays may be the caller's own, so nothing writes to them."""

    is_positive: Mask
    scores: Array
    weights: Floats | None
    classes: Classes
    score_name: str | None
    index: pd.Index | None
    #: How many rows the input has, and which of them these are (None for all).
    input_length: int
    rows: Indices | None = None
    #: The input's rows that were left out for a missing value.
    dropped: Indices | None = None

    def take(self, which: Indices) -> Self:
        """Some of these cases."""
        return replace(
            self,
            is_positive=self.is_positive.take(which),
            scores=self.scores.take(which),
            weights=None if self.weights is None else self.weights.take(which),
            rows=which if self.rows is None else self.rows.take(which),
        )


def read_cases(inputs: Inputs, *, allow_empty: bool = False) -> Cases:
    """Validate the input and drop the rows that do not count."""
    check_choice("missing", inputs.missing, ("raise", "drop"))
    label_column = select(inputs.label_argument, inputs.y_true, inputs.data)
    score_column = select("y_score", inputs.y_score, inputs.data)
    columns = [label_column, score_column]
    if inputs.sample_weight is not None:
        columns.append(select("sample_weight", inputs.sample_weight, inputs.data))
    check_aligned(columns, inputs.data)

    labels = read_categories(label_column)
    if np.ndim(score_column.values) == 2:
        score_column = _positive_column(score_column, labels, inputs.pos_label)
    scores, no_score = read_numbers(score_column)
    weights, no_weight = read_weights(columns[2]) if len(columns) > 2 else (None, None)

    gaps = {inputs.label_argument: labels.missing, "y_score": no_score, "sample_weight": no_weight}
    rows, dropped = _rows_that_count(gaps, weights, inputs)
    length = len(scores)
    if rows is not None:
        labels, scores = replace(labels, codes=labels.codes.take(rows)), scores.take(rows)
        weights = None if weights is None else weights.take(rows)
    if not len(scores) and not allow_empty:
        raise refuse_empty(length)

    is_positive, classes = find_positives(labels, inputs.pos_label, label_column.name)
    indexes = [column.index for column in columns if column.index is not None]
    index = indexes[0] if indexes else None
    return Cases(
        is_positive, scores, weights, classes, score_column.name, index, length, rows, dropped
    )


def read_weights(column: Column) -> tuple[Floats, Mask | None]:
    """Weights as float64, so that sums of narrow types stay exact, and the missing rows."""
    numbers, missing = read_numbers(column)
    weights = numbers.astype(np.float64, copy=False)
    weights = weights if missing is None else np.where(missing, 1.0, weights)
    heaviest = weights.max(initial=0)
    if not (weights.min(initial=0) >= 0 and heaviest < np.inf):
        bad = weights[(weights < 0) | np.isinf(weights)]
        raise refuse_bad_weights(column.argument, len(bad), bad[0])
    check_heaviest(column.argument, heaviest)
    return weights, missing


def check_heaviest(argument: str, heaviest: float) -> None:
    """Refuse weights so large or small that a product of four counts leaves float64."""
    if heaviest and not 1e-50 <= heaviest <= 1e50:
        raise ValueError(
            f"The largest value of {argument} is {heaviest:g}, outside 1e-50 to 1e50. "
            "Divide all by the largest, which changes no rate."
        )


def refuse_empty(total: int) -> ValueError:
    """The error for input in which none of ``total`` rows counts."""
    cause = f"all {total:,} are missing or weigh 0" if total else "they are empty"
    return ValueError(f"y_true and y_score have no rows to count: {cause}. Pass at least one.")


def refuse_bad_weights(argument: str, count: int, example: float) -> ValueError:
    """The error for negative or infinite weights."""
    return ValueError(
        f"{argument} has {count:,} negative or infinite values, such as {example:g}. "
        "Each must be finite and at least 0."
    )


def refuse_missing(counts: dict[str, int], total: int) -> ValueError:
    """The error for input with holes, given how many each argument has."""
    causes = " and ".join(f"{name} is missing in {n:,}" for name, n in counts.items() if n)
    return ValueError(
        f'{causes} of {total:,} rows. Fill them in, or pass missing="drop" to leave them out.'
    )


def _rows_that_count(
    gaps: dict[str, Mask | None], weights: Floats | None, inputs: Inputs
) -> tuple[Indices | None, Indices | None]:
    no_label, no_score, no_weight = gaps.values()
    ignored = None if weights is None or weights.all() else weights == 0
    if no_label is not None and no_score is not None:
        ignored = either(ignored, no_label & no_score)
    incomplete = either(either(no_label, no_score), no_weight)
    if incomplete is None:
        return (None if ignored is None else np.flatnonzero(~ignored)), None
    if ignored is None:
        ignored = np.zeros_like(incomplete)
    dropped = np.flatnonzero(incomplete & ~ignored)
    if len(dropped) and inputs.missing == "raise":
        counts = {name: int(gap[dropped].sum()) for name, gap in gaps.items() if gap is not None}
        raise refuse_missing(counts, len(incomplete))
    return np.flatnonzero(~(incomplete | ignored)), dropped


def _positive_column(column: Column, labels: Categories, pos_label: Any) -> Column:
    """Pick from a whole ``predict_proba``, whose columns follow the sorted labels."""
    shape = column.values.shape
    meanings = {meaning(label) for label in labels.values}
    numbered = meanings <= {0, 1} or meanings <= {-1, 1}
    if shape[1] != 2 or not numbered:
        raise ValueError(
            f"y_score has shape {shape}, and which column scores the positive class is not known. "
            "Pass that one, y_score[:, list(model.classes_).index(pos_label)], "
            "or use Sweep.from_estimator."
        )
    totals = sum(read_numbers(replace(column, values=side))[0] for side in column.values.T)
    if np.any(np.abs(totals - 1) > 0.02):
        raise ValueError(
            f"y_score has shape {shape}, but its rows do not add up to 1 as predict_proba's do. "
            "Pass one column, or compare models with a list of column names or a dict of scores."
        )
    second = pos_label is None or meaning(pos_label) == 1
    return replace(column, values=column.values[:, int(second)])
