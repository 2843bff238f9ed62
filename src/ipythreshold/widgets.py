"""The public names that need a widget library. The package offers each on first use."""

from .explorer import Explorer, explore
from .state import ThresholdState
from .views.assumptions import Assumptions
from .views.comparison import ComparisonTable
from .views.curve_plot import CurvePlot
from .views.finder import ThresholdFinder
from .views.histogram import CaseDots, ScoreHistogram
from .views.matrix import ConfusionMatrix
from .views.metric_plot import MetricPlot
from .views.metric_table import MetricTable
from .views.play import PlayButton
from .views.row_list import RowList
from .views.slider import ThresholdSlider

__all__ = [
    "Assumptions",
    "CaseDots",
    "ComparisonTable",
    "ConfusionMatrix",
    "CurvePlot",
    "Explorer",
    "MetricPlot",
    "MetricTable",
    "PlayButton",
    "RowList",
    "ScoreHistogram",
    "ThresholdFinder",
    "ThresholdSlider",
    "ThresholdState",
    "explore",
]
