"""The curves. One described here can be plotted, dragged, saved and exported."""

from dataclasses import dataclass

from ..summary import Summary

#: Three ways to count false positives, each a fixed multiple of the others.
FALSE_POSITIVE_AXES = ("fpr", "fp_per_unit", "fp")


@dataclass(frozen=True)
class Curve:
    """One metric against another, as the threshold moves."""

    title: str
    #: The metrics that x can be, and the scales; the first that suits the data is the default.
    x: tuple[str, ...]
    y: str
    scales: tuple[str, ...]
    #: The figures that its control offers; likewise.
    summaries: tuple[Summary, ...]
    #: Drawn as steps, where a straight line between two points would not be attainable.
    steps: bool = False


CURVES = {
    "roc": Curve(
        "ROC",
        FALSE_POSITIVE_AXES,
        "recall",
        ("linear", "log"),
        (
            Summary("roc_auc"),
            Summary("partial_auc", fpr=(0, 0.1)),
            Summary("partial_auc", fpr=(0, 0.1), standardized=True),
            Summary("partial_auc", tpr=(0.9, 1)),
        ),
    ),
    "pr": Curve(
        "Precision–recall",
        ("recall",),
        "precision",
        ("linear", "log"),
        (
            Summary("average_precision"),
            Summary("average_precision", method="envelope"),
            Summary("average_precision", method="11-point"),
            Summary("average_precision", method="101-point"),
        ),
        steps=True,
    ),
    "det": Curve(
        "DET",
        FALSE_POSITIVE_AXES,
        "miss_rate",
        ("normal", "log", "linear"),
        (Summary("eer"), Summary("min_dcf"), Summary("log_average_miss_rate")),
    ),
}
