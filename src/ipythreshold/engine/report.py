"""Operating points as plain text."""

from collections.abc import Hashable, Mapping, Sequence

from .explain import values_or_error
from .metric import Metric
from .named import name_text
from .notes import notes
from .point import OperatingPoint
from .sweep import Sweep
from .words import format_count, format_threshold

#: The plain name of each cell.
OUTCOMES = {"tp": "hit", "fp": "false alarm", "fn": "miss", "tn": "correct pass"}


def rule_sign(sweep: Sweep) -> str:
    """How a flagged score compares with the threshold."""
    return "≤" if sweep.lower_is_positive else "≥"


def rule_text(sweep: Sweep, threshold: float) -> str:
    """The rule as a sentence."""
    condition = f"{sweep.name} {rule_sign(sweep)} {format_threshold(threshold)}"
    return f"Flag as {sweep._about.classes.positive_name} when {condition}"


def report(
    sweeps: Mapping[Hashable, Sweep],
    points: Mapping[Hashable, OperatingPoint],
    metrics: Sequence[Metric],
) -> str:
    """For each name the rule, the counts, the metrics and any notes."""
    blocks = []
    for name, sweep in sweeps.items():
        point = points[name]
        heading = f"{name_text(name)}: " if len(sweeps) > 1 else ""
        counts = (
            f"{c.upper()} ({n}) {format_count(getattr(point, c))}" for c, n in OUTCOMES.items()
        )
        results = [(metric, *values_or_error(metric, point)) for metric in metrics]
        figures = [error or f"{m.label} {m.format(float(value))}" for m, value, error in results]
        lines = [
            heading + rule_text(sweep, point.threshold),
            ", ".join(counts),
            *(", ".join(figures[start : start + 4]) for start in range(0, len(figures), 4)),
            *notes(sweep),
        ]
        blocks.append("\n  ".join(lines))
    return "\n".join(blocks)
