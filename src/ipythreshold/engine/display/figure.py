"""Draw charts with matplotlib, for print."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from .axes import LINEAR, LOG, NORMAL, Axis, within_reach
from .drawing import POINT_COLOUR, Drawing, Marker, Role
from .score_axis import ContinuousAxis, ScoreAxis

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_INK, _MUTED = "#30363f", "#6b7280"
_STYLES: dict[Role, dict[str, Any]] = {
    "allowed": {"color": "#b9ebd0", "linewidth": 6, "zorder": 1.6},
    "chance": {"color": _MUTED, "linewidth": 0.8, "linestyle": "--"},
    "other": {"linewidth": 1},
    "main": {"linewidth": 1.6},
}
_SHAPES = {"circle": "o", "square": "s", "triangle": "^", "diamond": "D", "down": "v", "cross": "P"}


def draw_figure(plots: Sequence[tuple[Drawing, list[Marker]]], title: str) -> "Figure":
    """Plots side by side, three to a row, each with its operating points."""
    import matplotlib
    from matplotlib.figure import Figure

    across, down = min(len(plots), 3), (len(plots) + 2) // 3
    # Otherwise a name with two dollar signs would be read as mathematics.
    with matplotlib.rc_context({"text.parse_math": False, "font.size": 9}):
        figure = Figure(figsize=(3.5 * across, 3.3 * down + 0.3), layout="constrained")
        figure.suptitle(title, x=0.01, ha="left", fontsize=10)
        for number, (drawing, markers) in enumerate(plots, 1):
            _draw(figure.add_subplot(down, across, number), drawing, markers)
    return figure


def _draw(axes: Any, drawing: Drawing, markers: list[Marker]) -> None:
    x, y = _set_up(axes, "x", drawing.x), _set_up(axes, "y", drawing.y)
    axes.set_title(drawing.title, loc="left", fontweight="bold", fontsize=10)
    axes.set_title(
        f"{drawing.caption} {drawing.figure}".strip(), loc="right", color=_MUTED, fontsize=9
    )
    axes.grid(color="#e5e7eb", linewidth=0.6)
    axes.spines[["top", "right"]].set_visible(False)
    for line in drawing.lines:
        colour = line.series.colour or _INK
        if line.role == "band":
            axes.fill(x(line.x), y(line.y), color=colour, alpha=0.16, linewidth=0)
        else:
            style = {"color": colour} | _STYLES[line.role]
            steps = "steps-pre" if line.steps else "default"
            axes.plot(x(line.x), y(line.y), drawstyle=steps, **style)
    if drawing.region is not None:
        side, *ends = drawing.region
        shade, scale = (axes.axvspan, x) if side == "x" else (axes.axhspan, y)
        shade(*scale(ends), color=POINT_COLOUR, alpha=0.08, linewidth=0)
    for text, across, up, has_dot in drawing.labels:
        place = x([across])[0], y([up])[0]
        axes.annotate(text, place, (5, 3), textcoords="offset points", color=_MUTED, fontsize=8)
        if has_dot:
            axes.plot(*place, "o", color=_INK, markersize=3)
    handles = [_draw_marker(axes, drawing, marker, x, y) for marker in markers]
    if len(markers) > 1:
        labels = [marker.series.label for marker in markers]
        axes.legend(handles, labels, frameon=False, fontsize=8, ncols=len(markers) // 12 + 1)


def _draw_marker(axes: Any, drawing: Drawing, marker: Marker, x: Any, y: Any) -> Any:
    places = np.r_[drawing.x.place(marker.x), drawing.y.place(marker.y)]
    is_off_scale = bool((np.abs(places - 0.5) > 0.5 + 1e-9).any())
    colour = marker.series.colour or POINT_COLOUR
    return axes.plot(
        np.clip(x(marker.x), *axes.get_xlim()),
        np.clip(y(marker.y), *axes.get_ylim()),
        _SHAPES[marker.series.shape],
        color="white" if is_off_scale else colour,
        markeredgecolor=colour if is_off_scale else "white",
        markersize=8,
        clip_on=False,
        zorder=5,
    )[0]


def _set_up(axes: Any, side: str, axis: Axis | ScoreAxis) -> Any:
    """Prepare one axis, and return the function that gives its coordinates."""
    plain = axis.core if isinstance(axis, ContinuousAxis) and axis.is_plain else axis
    ticks = axis.ticks()
    if isinstance(plain, Axis) and plain.scale in (LINEAR, LOG, NORMAL):
        coordinates: Any = partial(_on_scale, plain)
        if plain.scale is NORMAL:
            functions = (lambda v: NORMAL.forward(np.clip(v, 1e-11, 1 - 1e-11)), NORMAL.inverse)
            getattr(axes, f"set_{side}scale")("function", functions=functions)
        else:
            getattr(axes, f"set_{side}scale")(plain.scale.name)
        limits, positions = (plain.low, plain.high), [tick.value for tick in ticks]
    else:
        coordinates, limits, positions = axis.place, (0, 1), [tick.place for tick in ticks]
    getattr(axes, f"set_{side}ticks")(positions, [tick.label for tick in ticks])
    axes.set(**{f"{side}lim": limits, f"{side}label": axis.label})
    axes.minorticks_off()
    return coordinates


def _on_scale(axis: Axis, values: Any) -> Any:
    """The values themselves, except that those a scale cannot show move to its far edge."""
    places = axis.place(values)
    return np.where(np.isinf(places), axis.value(within_reach(places)), np.asarray(values, float))
