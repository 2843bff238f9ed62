"""Read answers the way people type them."""

import math
import re
import unicodedata

from ..engine.words import parse_number

_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_PERCENT = re.compile(r"(%|percent)$")


def plain_words(text: str) -> str:
    """Text without its letter case, hyphens, extra spaces and closing punctuation."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(re.sub(r"[-–_]", " ", folded).split()).strip(".!\"'“”‘’ ")  # noqa: RUF001


def readings(text: str, *, is_share: bool) -> list[float]:
    """Every number that the text may mean; none if it is no number.

    "1,500" has two readings. Where a share is asked for, a bare "90" can only mean 90%.
    """
    squeezed = "".join(unicodedata.normalize("NFKC", text).casefold().split())
    bare, has_percent = _PERCENT.subn("", squeezed)
    top, slash, bottom = bare.replace("\N{FRACTION SLASH}", "/").partition("/")
    numbers = _numbers(top)
    if slash:
        numbers = [above / below for above in numbers for below in _numbers(bottom) if below]
    may_lack_sign = is_share and not slash
    return [n / 100 if has_percent or (may_lack_sign and 1 < n <= 100) else n for n in numbers]


def _numbers(text: str) -> list[float]:
    spellings = [text.replace(",", "")] if _THOUSANDS.fullmatch(text) else []
    numbers = []
    for spelling in (*spellings, text.replace(",", ".")):
        try:
            numbers.append(float(parse_number(spelling, "The answer")))
        except (ValueError, OverflowError):
            continue
    return [number for number in numbers if math.isfinite(number)]
