"""Choose and understand a classifier's decision threshold in Jupyter.

Importing the package loads no widget library. The views load when first used.
"""

from . import datasets
from .engine.cost import Cost
from .engine.metric import Metric
from .engine.named import sweeps
from .engine.point import OperatingPoint
from .engine.rule import Rule
from .engine.sweep import Sweep

__all__ = ["Cost", "Metric", "OperatingPoint", "Rule", "Sweep", "datasets", "sweeps"]
