"""Numbers as text. The browser prints the same styles in ``views/static/format.js``."""

import math
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal, TypeAlias

Style: TypeAlias = Literal["percent", "number", "count"]
DASH = "–"


def _rounded(value: float, decimals: int, *, times: int = 1) -> str:
    # Halves round up, as they do by hand and in the browser.
    exact = Decimal(repr(float(value))) * times
    return f"{exact.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP) + 0:,f}"


def _decimals_to_show(value: float, digits: int) -> int:
    return digits - 1 - math.floor(math.log10(abs(value))) if value else 0


def format_count(value: float) -> str:
    """A whole count in full; a weighted one with a decimal or two digits, whichever says more."""
    if not abs(value) < 1e21:
        return format_number(value)
    if value == round(value):
        return f"{round(value):,}"
    return _rounded(value, min(max(_decimals_to_show(value, 2), 1), 12))


def format_number(value: float) -> str:
    """Three decimals, fewer for large numbers and more for tiny ones."""
    if math.isnan(value):
        return DASH
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if abs(value) >= 1e21:
        return f"{value:.3e}"
    if abs(value) >= 1:
        return _rounded(value, max(_decimals_to_show(value, 4), 0))
    return _rounded(value, min(max(_decimals_to_show(value, 2), 3), 12))


def format_percent(value: float) -> str:
    """One decimal, and more near the ends, so that only 0 and 1 read as 0% and 100%."""
    if not math.isfinite(value):
        return format_number(value)
    margin = 100 * min(abs(value), abs(1 - value))
    decimals = _decimals_to_show(margin, 2 if value < 0.5 else 1)
    return _rounded(value, min(max(decimals, 1), 10), times=100) + "%"


def format_value(value: float, style: Style) -> str:
    """A metric's value in its style."""
    return {"percent": format_percent, "number": format_number, "count": format_count}[style](value)


def format_threshold(threshold: float) -> str:
    """The shortest text that reads back as the very same threshold."""
    text = repr(threshold + 0)  # adding 0 turns -0.0 into 0.0
    if "e-0" in text and abs(threshold) >= 1e-6:
        return f"{Decimal(text):f}"
    return text.removesuffix(".0") if abs(threshold) < 2**53 else text


def parse_number(text: str, what: str) -> int | float:
    """Read a number that someone typed."""
    cleaned = text.strip().replace("−", "-").replace("∞", "inf")
    try:
        number = int(cleaned) if cleaned.lstrip("+-").isdecimal() else float(cleaned)
    except ValueError:
        number = math.nan
    if number != number:
        hint = "Use a point for decimals and no commas" if "," in text else "Type one such as 0.5"
        raise ValueError(f"{what} “{text.strip()[:40]}” is not a number. {hint}.")
    return number


def plural(count: int, noun: str) -> str:
    """``"1 row"`` or ``"2,000 rows"``."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def parse_percent(text: str, what: str) -> float:
    """Read a typed percentage, with or without its sign, as a share."""
    return float(Decimal(repr(parse_number(text.strip().removesuffix("%"), what))) / 100)


def round_apart(low: float, high: float) -> tuple[float, float]:
    """The ends of a range, to three digits and as many more as it takes to tell them apart."""
    if not 0 < high - low < math.inf:
        return low, high
    digits = 3 + max(0, math.floor(math.log10(max(abs(low), abs(high)) / (high - low))))
    return float(f"{low:.{digits}g}"), float(f"{high:.{digits}g}")
