"""How far a figure could be from the truth: intervals, comparisons and held-out figures."""

from .comparison import compare
from .results import Comparison, HeldOut, Interval, Validation

__all__ = ["Comparison", "HeldOut", "Interval", "Validation", "compare"]
