"""A box that frees all it holds, and reads as text where widgets cannot render."""

from collections.abc import Iterator
from typing import Any

import ipywidgets

from ..engine.report import report
from ..state import ThresholdState
from .hub import Hub


def widgets_under(value: Any) -> Iterator[Any]:
    """Every widget that a value leads to, layouts, styles and scales included; some twice."""
    if isinstance(value, ipywidgets.Widget):
        yield value
        value = [getattr(value, name) for name in value.trait_names(to_json=_holds_widgets)]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from widgets_under(item)


def _holds_widgets(serializer: Any) -> bool:
    return serializer is ipywidgets.widget_serialization["to_json"]


class Panel(ipywidgets.Box):  # type: ignore[misc]
    """The base of views and of their layouts."""

    state: ThresholdState

    def __init__(self, state: ThresholdState, children: list[Any], css_class: str) -> None:
        self.state = state
        super().__init__(children, _dom_classes=("it", css_class))

    def close(self) -> None:
        """Free this widget and all inside it."""
        if self.comm is None:
            return
        inside = [widget for widget in widgets_under(self) if widget is not self]
        super().close()
        for widget in inside:
            if not isinstance(widget, Hub):
                widget.close()

    def __repr__(self) -> str:
        state = self.state
        return report(state.sweeps, state.points, self._reported_metrics())

    def _reported_metrics(self) -> Any:
        return self.state._metrics(None)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}


def row(css_class: str, *children: Any) -> Any:
    """A plain box that the style sheet lays out."""
    return ipywidgets.Box(children, _dom_classes=("it", css_class))
