"""Apply the input rules to a lazy frame, from one small summary of it."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import narwhals as nw
import numpy as np

from ..arguments import check_choice
from ..arrays import Array, Mask
from ..cases import Inputs, check_heaviest, refuse_bad_weights, refuse_empty, refuse_missing
from ..columns import Column, find_column
from ..groups import check_name_count, group_order, refuse_lost_group
from ..labels import Categories, Classes, choose_classes, read_categories
from .expressions import GROUP, LABEL, SCORE, WEIGHT, as_numbers, collect, without_nan

#: With at most this many distinct scores, each is counted on its own.
MAX_EXACT_SCORES = 100_000
_SAMPLE_ROWS = 1_000_000
_MOST_SPELLINGS = 1000


@dataclass(frozen=True)
class Part:
    """A group, or all of the data."""

    #: Its rows that count, with the added columns.
    frame: nw.LazyFrame[Any]
    dropped: int
    #: The values of the group column that belong to it.
    spellings: list[Any]


@dataclass(frozen=True)
class Survey:
    """What is known of the data before its scores are counted."""

    data: Any
    by: str | None
    frame: nw.LazyFrame[Any]
    parts: dict[Hashable, Part]
    classes: Classes
    positive_spellings: list[Any]
    score_name: str
    dtype: np.dtype[Any]
    is_weighted: bool
    #: The lowest and highest finite score, or None if there are few distinct scores.
    spread: tuple[float, float] | None


def survey(inputs: Inputs, by: Any) -> Survey:
    """Validate the input in one pass over it."""
    check_choice("missing", inputs.missing, ("raise", "drop"))
    frame, names, dtype = _with_added_columns(inputs, by)
    _refuse_endless_categories(frame, inputs, by)
    score, weight = nw.col(SCORE), nw.col(WEIGHT)
    states = {
        "no_score": score.is_null(),
        "no_weight": weight.is_null(),
        "weightless": (weight == 0).fill_null(False),
        "bad_weight": ((weight < 0) | (weight == np.inf)).fill_null(False),
    }
    finite = nw.when(score.cast(nw.Float64).abs() < np.inf).then(score.cast(nw.Float64))
    summary = collect(
        frame.select(LABEL, GROUP, WEIGHT, finite=finite, **states)
        .group_by(LABEL, GROUP, *states)
        .agg(
            rows=nw.len(),
            low=nw.col("finite").min(),
            high=nw.col("finite").max(),
            lightest=weight.min(),
            heaviest=weight.max(),
        )
    )
    rows = summary["rows"].to_numpy()
    labels = read_categories(Column("y_true", summary[LABEL]))
    is_kept, is_dropped = _sort_out(summary, labels.codes < 0, inputs.missing)
    uses = {v: int(rows[is_kept & (labels.codes == i)].sum()) for i, v in enumerate(labels.values)}
    classes = choose_classes(uses, inputs.pos_label, names["y_true"].strip())
    is_positive = np.isin(labels.codes, [i for i, v in enumerate(uses) if v == classes.positive])

    is_labelled = nw.col(LABEL).is_in(_spellings(summary[LABEL], is_kept))
    counted = frame.filter(is_labelled & ~score.is_null() & (weight > 0))
    groups = read_categories(Column("by", summary[GROUP]), read_numbers=False)
    return Survey(
        inputs.data,
        by,
        counted,
        _parts(counted, summary, groups, is_kept, is_dropped),
        classes,
        _spellings(summary[LABEL], is_kept & is_positive),
        names["y_score"].strip(),
        dtype,
        inputs.sample_weight is not None,
        _spread(counted, summary, is_kept),
    )


def _with_added_columns(
    inputs: Inputs, by: Any
) -> tuple[nw.LazyFrame[Any], dict[str, str], np.dtype[Any]]:
    frame = nw.from_native(inputs.data)
    given = {"y_true": inputs.y_true, "y_score": inputs.y_score}
    given |= {
        k: v for k, v in (("sample_weight", inputs.sample_weight), ("by", by)) if v is not None
    }
    for argument, name in given.items():
        if not isinstance(name, str):
            raise TypeError(
                f"With a lazy frame, {argument} must be the name of one of its columns."
            )
    known = frame.collect_schema().names()
    names = {argument: find_column(argument, name, known) for argument, name in given.items()}
    scores, dtype = as_numbers(frame, names["y_score"], "y_score")
    weights = nw.lit(1)
    if "sample_weight" in names:
        weights = as_numbers(frame, names["sample_weight"], "sample_weight")[0].cast(nw.Float64)
    added = {
        LABEL: without_nan(frame, names["y_true"]),
        SCORE: scores,
        WEIGHT: weights,
        GROUP: without_nan(frame, names["by"]) if "by" in names else nw.lit(0),
    }
    return frame.with_columns(**added), names, dtype


def _refuse_endless_categories(frame: nw.LazyFrame[Any], inputs: Inputs, by: Any) -> None:
    """Grouping by a column of scores or identifiers would bring all of it back."""
    first = collect(frame.select(LABEL, GROUP).head(2 * _MOST_SPELLINGS))
    if first[LABEL].n_unique() > _MOST_SPELLINGS:
        uses = dict(first[LABEL].drop_nulls().value_counts().rows())
        choose_classes(uses, inputs.pos_label, None)
    if first[GROUP].n_unique() > _MOST_SPELLINGS:
        check_name_count(first[GROUP].n_unique(), f"by={by!r}, in its first rows alone,")


def _sort_out(summary: nw.DataFrame[Any], no_label: Mask, missing: str) -> tuple[Mask, Mask]:
    """The summary's lines that count, and those dropped for a missing value."""
    rows = summary["rows"].to_numpy()
    no_score, no_weight, weightless, bad_weight = (
        summary[state].to_numpy().astype(bool)
        for state in ("no_score", "no_weight", "weightless", "bad_weight")
    )
    if bad_weight.any():
        example = summary["lightest"].to_numpy()[bad_weight][0]
        raise refuse_bad_weights("sample_weight", int(rows[bad_weight].sum()), example)
    check_heaviest("sample_weight", summary["heaviest"].max() or 0)
    is_ignored = weightless | (no_label & no_score)
    gaps = {"y_true": no_label, "y_score": no_score, "sample_weight": no_weight}
    is_dropped = (no_label | no_score | no_weight) & ~is_ignored
    if is_dropped.any() and missing == "raise":
        holes = {name: int(rows[gap & is_dropped].sum()) for name, gap in gaps.items()}
        raise refuse_missing(holes, int(rows.sum()))
    if (is_ignored | is_dropped).all():
        raise refuse_empty(int(rows.sum()))
    return ~(is_ignored | is_dropped), is_dropped


def _spellings(column: nw.Series[Any], lines: Mask) -> list[Any]:
    return list({value for value, is_in in zip(column.to_list(), lines, strict=True) if is_in})


def _parts(
    counted: nw.LazyFrame[Any],
    summary: nw.DataFrame[Any],
    groups: Categories,
    is_kept: Mask,
    is_dropped: Mask,
) -> dict[Hashable, Part]:
    names = group_order(groups, np.unique(groups.codes[is_kept]).tolist())
    refuse_lost_group(groups, groups.codes[is_dropped], names)
    parts: dict[Hashable, Part] = {}
    for code, name in names.items():
        is_own = groups.codes == code
        spellings = _spellings(summary[GROUP], is_own)
        given = [spelling for spelling in spellings if spelling is not None]
        tests = [nw.col(GROUP).is_null()] * (None in spellings)
        tests += [nw.col(GROUP).is_in(given)] if given else []
        own = (
            counted.filter(nw.any_horizontal(*tests, ignore_nulls=True))
            if len(names) > 1
            else counted
        )
        parts[name] = Part(
            own, int(summary["rows"].to_numpy()[is_own & is_dropped].sum()), spellings
        )
    return parts


def _spread(
    counted: nw.LazyFrame[Any], summary: nw.DataFrame[Any], is_kept: Mask
) -> tuple[float, float] | None:
    ends: Array = np.array([summary[end].to_list() for end in ("low", "high")], float)[:, is_kept]
    if np.isnan(ends).all() or summary["rows"].to_numpy()[is_kept].sum() <= MAX_EXACT_SCORES:
        return None
    low, high = float(np.nanmin(ends)), float(np.nanmax(ends))
    # Without the ends, so that sorted data does not show only a long run of zeros.
    inner = nw.col(SCORE).cast(nw.Float64).is_between(low, high, closed="none")
    sample = counted.filter(inner).select(SCORE).head(_SAMPLE_ROWS)
    distinct = collect(sample.select(nw.col(SCORE).n_unique())).item()
    return (low, high) if distinct > MAX_EXACT_SCORES else None
