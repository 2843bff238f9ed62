"""Read class labels and group values, and decide which class is positive."""

import unicodedata
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arguments import listing
from .arrays import Array, Mask
from .columns import Column
from .factorize import factorize


@dataclass(frozen=True)
class Classes:
    """The two labels as the user wrote them, and how to call them in a sentence."""

    positive: Any
    negative: Any
    positive_name: str
    negative_name: str


@dataclass(frozen=True)
class Categories:
    """A code for each row, -1 where it is missing, and the value that each code stands for."""

    codes: Array
    values: list[Any]

    @property
    def missing(self) -> Mask | None:
        """The rows without a value."""
        return self.codes < 0 if len(self.codes) and self.codes.min() < 0 else None


def meaning(label: Any, *, read_numbers: bool = True) -> Hashable:
    """What spellings of one label have in common, or None for a blank."""
    label = label.item() if isinstance(label, np.generic) else label
    label = label.decode() if isinstance(label, bytes) else label
    if not isinstance(label, str):
        return None if label != label else label
    text = " ".join(unicodedata.normalize("NFKC", label).split()).casefold()
    if not read_numbers:
        return text or None
    if text in ("true", "false"):
        return text == "true"
    try:
        return meaning(int(text) if text.isdecimal() else float(text))
    except ValueError:
        return text or None


def read_categories(column: Column, *, read_numbers: bool = True) -> Categories:
    """Code a column's values. Those that differ only in case or spacing count as one."""
    codes, spellings = factorize(column)
    by_meaning: dict[Hashable, list[int]] = {}
    for code, spelling in enumerate(spellings):
        by_meaning.setdefault(meaning(spelling, read_numbers=read_numbers), []).append(code)
    blanks = by_meaning.pop(None, [])
    merged = len(spellings) - len(blanks) - len(by_meaning)
    if not blanks and not merged:
        return Categories(codes, [_tidy(spelling) for spelling in spellings])
    uses = np.bincount(codes.astype(np.intp) + 1, minlength=len(spellings) + 1)[1:]
    recode = np.full(len(spellings) + 1, -1, np.int32)
    for code, same in enumerate(by_meaning.values()):
        recode[same] = code
    usual = [max(same, key=lambda code: uses[code]) for same in by_meaning.values()]
    return Categories(recode[codes], [_tidy(spellings[code]) for code in usual])


def _tidy(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    value = value.decode() if isinstance(value, bytes) else value
    return value.strip() if isinstance(value, str) else value


def find_positives(labels: Categories, pos_label: Any, title: str | None) -> tuple[Mask, Classes]:
    """Mark the positive rows. ``labels`` has no missing value; ``title`` is its column's name."""
    if len(labels.values) == 2:
        second = int(np.count_nonzero(labels.codes))
        uses = [len(labels.codes) - second, second]
    else:
        uses = np.bincount(labels.codes, minlength=len(labels.values)).tolist()
    classes = choose_classes(dict(zip(labels.values, uses, strict=True)), pos_label, title)
    code = labels.values.index(classes.positive) if classes.positive in labels.values else -1
    return labels.codes == code, classes


def choose_classes(uses: dict[Any, int], pos_label: Any, title: str | None) -> Classes:
    """Decide on the positive class, given how many rows each label has."""
    present = {meaning(label): label for label, count in uses.items() if count}
    counted = listing(f"{label!r} ({uses[label]:,})" for label in present.values())
    if pos_label is not None and not isinstance(pos_label, Hashable):
        raise TypeError(f"pos_label must be one label, not {pos_label!r}. y_true has {counted}.")
    if any(isinstance(label, float) and not label.is_integer() for label in present) and (
        len(present) > 2 or pos_label is None
    ):
        raise ValueError(
            f"y_true holds fractions, {counted}, so the arguments look swapped. "
            "Pass the true labels first and the scores second."
        )
    example = next(iter(present.values()), 1) if pos_label is None else pos_label
    against_rest = f"For one class against the rest, pass `y_true == {example!r}` as y_true."
    if len(present) > 2:
        raise ValueError(f"y_true has {len(present):,} labels, not two: {counted}. {against_rest}")
    if pos_label is None and not (set(present) <= {0, 1} or set(present) <= {-1, 1}):
        raise ValueError(
            f"Which class is positive? y_true has {counted}. "
            f"Name it with pos_label, such as pos_label={example!r}."
        )
    wanted = 1 if pos_label is None else meaning(pos_label)
    others = [label for same, label in present.items() if same != wanted]
    if len(others) == 2:
        raise ValueError(
            f"pos_label={pos_label!r} is not in y_true, which has {counted}. "
            f"Name one of those. {against_rest}"
        )
    positive = present.get(wanted, 1 if pos_label is None else _tidy(pos_label))
    negative = others[0] if others else type(positive)(0) if positive == 1 else None
    return Classes(positive, negative, *_class_names(positive, negative, title))


def _class_names(positive: Any, negative: Any, title: str | None) -> tuple[str, str]:
    def name(label: Any) -> str:
        plain = meaning(label)
        if isinstance(plain, str):
            return str(label)
        number = f"{plain:g}" if isinstance(plain, float) else plain
        return f"{title} = {number}" if title else f"class {number}"

    if not title and meaning(positive) == 1 and meaning(negative) in (0, -1, None):
        return "positive", "negative"
    return name(positive), f"not {name(positive)}" if negative is None else name(negative)
