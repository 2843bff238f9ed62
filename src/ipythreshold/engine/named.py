"""Models, groups and splits are all one thing: a mapping of names to sweeps."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from .arguments import check_keywords, keywords_of
from .cases import Inputs, read_cases
from .columns import as_frame, check_aligned, is_lazy, select
from .groups import check_name_count, group_order, group_rows, refuse_lost_group
from .labels import read_categories
from .lazy.sweep import lazy_sweeps
from .source import Relation
from .sweep import Sweep
from .threads import in_threads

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
    if not is_lazy(data := options.get("data")):
        data = options["data"] = as_frame(data)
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


def _groups(y_true: Any, y_score: Any, by: Any, options: dict[str, Any]) -> dict[Hashable, Sweep]:
    reading = {k: v for k, v in options.items() if k in Inputs.__dataclass_fields__}
    others = {k: v for k, v in options.items() if k not in reading}
    inputs = Inputs(y_true, y_score, **reading)
    if is_lazy(inputs.data):
        return lazy_sweeps(inputs, by, **others)
    column = select("by", by, inputs.data)
    check_aligned([select("y_true", y_true, inputs.data), column], inputs.data)
    cases = read_cases(inputs)
    groups = read_categories(column, read_numbers=False)
    codes = groups.codes if cases.rows is None else groups.codes.take(cases.rows)
    members = group_rows(replace(groups, codes=codes))
    dropped = np.zeros(0, np.intp) if cases.dropped is None else cases.dropped
    refuse_lost_group(groups, groups.codes[dropped], members)

    def build(code: int) -> Sweep:
        own = cases.take(members[code])
        if len(dropped):
            own = replace(own, dropped=dropped[groups.codes[dropped] == code])
        return object.__new__(Sweep)._load(inputs, own, group=members[code], **others)

    names = group_order(groups, members)
    return dict(zip(names.values(), in_threads(build, names, len(codes)), strict=True))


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
    if (known := first._relation_to(second)) is not None:
        return known
    mine, theirs = (
        [side.total / side.scale for side in s._ranking.classes]
        if s._ranking.unscored is None
        else [s.n_positives, s.exposure or 0]
        for s in (first, second)
    )
    return "unknown" if np.allclose(mine, theirs, rtol=1e-12) else "independent"
