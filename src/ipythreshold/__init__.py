"""Choose and understand a classifier's decision threshold in Jupyter.

Importing the package loads no widget library. The views load when first used.
"""

import importlib
from typing import TYPE_CHECKING, Any

from . import datasets
from .engine.cost import Cost
from .engine.metric import Metric
from .engine.named import sweeps
from .engine.point import OperatingPoint
from .engine.rule import Rule
from .engine.summary import Summary
from .engine.sweep import Sweep
from .engine.uncertainty import Comparison, Interval, Validation, compare

if TYPE_CHECKING:
    from .widgets import *  # noqa: F403

__all__ = [
    "Comparison",
    "Cost",
    "Interval",
    "Metric",
    "OperatingPoint",
    "Rule",
    "Summary",
    "Sweep",
    "Validation",
    "compare",
    "datasets",
    "sweeps",
]


def _widgets() -> Any:
    return importlib.import_module(".widgets", __name__)


def __getattr__(name: str) -> Any:
    # Tools probe modules for such names, and should not load the widgets by doing so.
    if not name.startswith("_") and name in _widgets().__all__:
        return getattr(_widgets(), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, *_widgets().__all__]
