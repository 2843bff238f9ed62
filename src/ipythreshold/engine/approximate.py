"""A figure that is not exact, and says so."""

from typing import Self


class Approximate(float):
    """A float from binned scores. The exact figure lies within ``bound`` of it."""

    bound: float

    def __new__(cls, value: float, bound: float) -> Self:
        figure = super().__new__(cls, value)
        figure.bound = bound
        return figure

    def __getnewargs__(self) -> tuple[float, float]:  # type: ignore[override]
        return float(self), self.bound

    def __repr__(self) -> str:
        return f"{float(self)!r} ± {self.bound:.2g}"
