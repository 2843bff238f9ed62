"""Refuse a bad argument with its cause and the nearest good one."""

import difflib
import functools
import inspect
import math
import numbers
from collections.abc import Callable, Collection, Iterable
from typing import Any, ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def listing(items: Iterable[str], most: int = 12) -> str:
    """Join items with commas, cutting a long list short."""
    shown = list(items)
    rest = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest


def suggest(name: object, known: Iterable[object]) -> str:
    """A sentence that gives the nearest known name, or lists them all."""
    by_spelling = {str(choice).casefold(): choice for choice in known}
    nearest = difflib.get_close_matches(str(name).casefold(), by_spelling, n=1)
    if nearest:
        return f"Did you mean {by_spelling[nearest[0]]!r}?"
    return f"Choose from {listing(map(repr, by_spelling.values()), most=30)}."


def check_choice(argument: str, value: object, choices: Collection[Any]) -> None:
    """Refuse a value that is not among the choices."""
    if value not in list(choices):
        raise ValueError(f"{argument} cannot be {value!r}. {suggest(value, choices)}")


def check_flag(argument: str, value: Any) -> bool:
    """Refuse text such as "false", which would count as true."""
    check_choice(argument, value, (True, False))
    return bool(value)


def check_number(
    argument: str, value: object, *, above: float = -math.inf, below: float = math.inf
) -> float:
    """Return a finite number strictly between the bounds, or refuse."""
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{argument} must be a number, not {value!r}.")
    if not above < float(value) < below:
        limits = [f"above {above:g}"] * (above > -math.inf)
        limits += [f"below {below:g}"] * (below < math.inf)
        raise ValueError(f"{argument} must be {' and '.join(limits) or 'finite'}, not {value}.")
    return float(value)


def check_range(argument: str, value: Any, within: tuple[float, float]) -> tuple[float, float]:
    """Return a rising pair of finite numbers inside ``within``, or refuse."""
    try:
        low, high = value
    except (TypeError, ValueError):
        raise TypeError(f"{argument} must be a pair (low, high), not {value!r}.") from None
    low, high = check_number(argument, low), check_number(argument, high)
    if not within[0] <= low < high <= within[1]:
        raise ValueError(
            f"{argument} must be (low, high) with {within[0]:g} <= low < high <= {within[1]:g}, "
            f"not {value!r}."
        )
    return low, high


def check_keywords(caller: str, given: Iterable[str], known: Collection[str]) -> None:
    """Refuse a misspelled keyword."""
    for keyword in given:
        if keyword not in known:
            raise TypeError(f"{caller}() has no keyword {keyword!r}. {suggest(keyword, known)}")


def keywords_of(function: Callable[..., Any]) -> list[str]:
    """The names by which a function takes arguments."""
    parameters = inspect.signature(function).parameters.values()
    return [p.name for p in parameters if p.kind != p.VAR_KEYWORD and p.name not in ("self", "cls")]


def suggests_keywords(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Make a function answer a misspelled keyword with the nearest right one."""
    known = keywords_of(function)
    caller = function.__qualname__.removesuffix(".__init__")

    @functools.wraps(function)
    def checked(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        check_keywords(caller, kwargs, known)
        return function(*args, **kwargs)

    return checked
