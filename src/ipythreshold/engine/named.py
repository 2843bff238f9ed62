"""Models, groups and splits are all one thing: a mapping of names to sweeps."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from .arguments import check_keywords, keywords_of
from .arrays import Indices
from .cases import Inputs, read_cases
from .columns import as_frame, check_aligned, select
from .labels import Categories, read_categories
from .source import Relation
from .sweep import Sweep
from .threads import chunks, in_threads

#: The most names in one comparison.
MAX_NAMES = 60
#: The name of the group whose rows have no group value.
MISSING_GROUP = "(missing)"
_KEYWORDS = ["by", *keywords_of(Sweep.__init__)]


def sweeps(y_true: Any, y_score: Any, *, by: Any = None, **options: Any) -> dict[Hashable, Sweep]:
    """A sweep for each score column, each group, or each pair of both.

    Parameters
    ----------
    y_true : array-like or column name
    y_score : array-like, column name, list of column names, or dict of names to scores
    by : array-like or column name, optional
        Each row's group. Rows without one form the group ``"(missing)"``.
    **options
        As for `Sweep`.

    Examples
    --------
    >>> import ipythreshold as it
    >>> data = {"y": [0, 1, 0, 1], "score": [0.1, 0.8, 0.7, 0.4], "site": ["a", "a", "b", "b"]}
    >>> groups = it.sweeps("y", "score", data=data, by="site")
    >>> {site: sweep.roc_auc() for site, sweep in groups.items()}
    {'a': 1.0, 'b': 0.0}
    """
    check_keywords("sweeps", options, _KEYWORDS)
    data = options["data"] = as_frame(options.get("data"))
    if isinstance(y_score, Mapping):
        models = dict(y_score)
    elif data is not None and _names_columns(y_score):
        models = {name: name for name in y_score}
    else:
        if by is not None:
            return _groups(y_true, y_score, by, options)
        only = Sweep(y_true, y_score, **options)
        return {only.name: only}
    check_name_count(len(models), "y_score")
    named: dict[Hashable, Sweep] = {}
    for model, scores in models.items():
        options["name"] = str(model)
        if by is None:
            named[model] = Sweep(y_true, scores, **options)
        else:
            groups = _groups(y_true, scores, by, options)
            check_name_count(len(models) * len(groups), "y_score times by")
            named.update({(model, group): sweep for group, sweep in groups.items()})
    return named


def _names_columns(y_score: Any) -> bool:
    is_list = isinstance(y_score, list | tuple) or getattr(y_score, "inferred_type", "") == "string"
    return is_list and all(isinstance(name, str) for name in y_score)


def check_name_count(count: int, argument: str) -> None:
    """Refuse a comparison with nothing in it, or too much to read."""
    if not 1 <= count <= MAX_NAMES:
        raise ValueError(
            f"{argument} gives {count:,} names, and a comparison takes 1 to {MAX_NAMES}. "
            + ("Pick some, or merge the small groups." if count else "Pass at least one.")
        )


def _groups(y_true: Any, y_score: Any, by: Any, options: dict[str, Any]) -> dict[Hashable, Sweep]:
    reading = {k: v for k, v in options.items() if k in Inputs.__dataclass_fields__}
    others = {k: v for k, v in options.items() if k not in reading}
    inputs = Inputs(y_true, y_score, **reading)
    column = select("by", by, inputs.data)
    check_aligned([select("y_true", y_true, inputs.data), column], inputs.data)
    cases = read_cases(inputs)
    groups = read_categories(column, read_numbers=False)
    codes = groups.codes if cases.rows is None else groups.codes.take(cases.rows)
    members = _members(replace(groups, codes=codes))
    dropped = np.zeros(0, np.intp) if cases.dropped is None else cases.dropped
    if len(dropped) and len(lost := np.setdiff1d(groups.codes[dropped], list(members))):
        raise ValueError(
            f"Every row of group {[*groups.values, MISSING_GROUP][lost[0]]!r} lacks a label or a "
            "score, so the group would vanish. Fill them in or remove those rows."
        )

    def build(code: int) -> Sweep:
        own = cases.take(members[code])
        if len(dropped):
            own = replace(own, dropped=dropped[groups.codes[dropped] == code])
        return Sweep.__new__(Sweep)._load(inputs, own, group=members[code], **others)

    names = [*groups.values, MISSING_GROUP]  # code -1 reads the last
    built = in_threads(build, members, len(codes))
    return {names[code]: sweep for code, sweep in zip(members, built, strict=True)}


def _members(groups: Categories) -> dict[int, Indices]:
    """The rows of each group by its code, in the order of the values, the missing last."""
    rows = len(groups.codes)
    is_present = np.ones(len(groups.values) + 1, bool)
    if len(is_present) > MAX_NAMES:  # a categorical may list values that no row has
        is_present[:] = False
        is_present[groups.codes] = True
        check_name_count(int(is_present.sum()), "by")
    # One-byte keys get a radix sort. Code -1 reads the last.
    rank, codes = (is_present.cumsum() - 1).astype(np.uint8), np.flatnonzero(is_present).tolist()

    def split(part: slice) -> list[Indices]:
        ranks = rank.take(groups.codes[part])
        order = ranks.argsort(kind="stable")
        ends = ranks.searchsorted(np.arange(len(codes) + 1, dtype=np.uint8), sorter=order)
        order += part.start
        return [order[start:stop] for start, stop in pairwise(ends.tolist())]

    pieces = zip(*in_threads(split, chunks(rows), rows), strict=True)
    joined = zip(codes, in_threads(np.concatenate, pieces, rows), strict=True)
    members = {-1 if code == len(groups.values) else code: own for code, own in joined if len(own)}
    return {code: members[code] for code in sorted(members, key=lambda c: _place(groups, c))}


def _place(groups: Categories, code: int) -> tuple[int, Any]:
    if code < 0:
        return 2, 0
    value = groups.values[code]
    return (0, value) if isinstance(value, int | float) else (1, str(value).casefold())


def read_named(given: Sweep | Mapping[Any, Sweep]) -> dict[Hashable, Sweep]:
    """One sweep or a mapping of them, as a mapping."""
    if isinstance(given, Sweep):
        return {given.name: given}
    if not isinstance(given, Mapping) or not all(isinstance(s, Sweep) for s in given.values()):
        raise TypeError(
            f"Expected a Sweep or a dict of names to sweeps, not {type(given).__name__}. "
            "Build one with Sweep(y_true, y_score)."
        )
    check_name_count(len(given), "The dict")
    if len({(s._ranking.unscored is None, s.unit) for s in given.values()}) > 1:
        raise ValueError(
            "Sweeps in one comparison must have the same unit of exposure, and be either all "
            "detection data or all not. Explore the others apart."
        )
    return dict(given)


def name_text(name: Hashable) -> str:
    """A name as views show it."""
    return " · ".join(map(str, name)) if isinstance(name, tuple) else str(name)


def relation(first: Sweep, second: Sweep) -> Relation:
    """Whether two sweeps score the same cases, as far as that can be known."""
    if first._ranking.unscored is None and first._source and second._source:
        return first._source.relation(second._source)
    mine, theirs = (
        [side.total / side.scale for side in s._ranking.classes]
        if s._ranking.unscored is None
        else [s.n_positives, s.exposure or 0]
        for s in (first, second)
    )
    return "unknown" if np.allclose(mine, theirs, rtol=1e-12) else "independent"
