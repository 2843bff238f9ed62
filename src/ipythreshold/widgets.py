"""The public names that need a widget library. The package offers each on first use."""

from .explorer import Explorer, explore
from .state import ThresholdState
from .teaching.board import Board
from .teaching.exercise import Exercise
from .teaching.lesson import lesson
from .teaching.playground import Playground
from .teaching.simulation import simulate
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
    "Board",
    "CaseDots",
    "ComparisonTable",
    "ConfusionMatrix",
    "CurvePlot",
    "Exercise",
    "Explorer",
    "MetricPlot",
    "MetricTable",
    "PlayButton",
    "Playground",
    "RowList",
    "ScoreHistogram",
    "ThresholdFinder",
    "ThresholdSlider",
    "ThresholdState",
    "explore",
    "lesson",
    "simulate",
]
