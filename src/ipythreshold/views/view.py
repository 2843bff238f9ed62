"""What every view has in common: a description, columns for each stop, and actions."""

from collections.abc import Sequence
from typing import Any, ClassVar

import anywidget
import ipywidgets
import traitlets

from ..engine.arrays import Floats
from ..engine.cost import Cost
from ..engine.explain import values_or_error
from ..engine.metric import Metric
from ..engine.point import OperatingPoint
from ..engine.ranking import Cut, Ranking
from ..state import ThresholdState
from . import bundle
from .hub import Hub, Points
from .packing import Columns, as_json, pack
from .panel import Panel


class Part(anywidget.AnyWidget):
    """The element that a view's JavaScript draws in."""

    _esm = bundle.read(bundle.PART)
    hub = traitlets.Instance(Hub).tag(sync=True, **ipywidgets.widget_serialization)
    content = traitlets.Dict().tag(sync=True)


def check_state(state: object) -> ThresholdState:
    """Refuse anything but a state, since a sweep is an easy slip."""
    if not isinstance(state, ThresholdState):
        raise TypeError(
            f"A view takes a ThresholdState, not {type(state).__name__}. "
            "Pass ThresholdState(sweep), or an explorer's .state."
        )
    return state


class View(Panel):
    """A view of a state. ``static/<kind>.js`` draws it.

    A subclass gives `_spec`, what stays still, and `_columns`, what changes with the threshold.
    A method ``_do_x`` answers ``view.request("x")`` from the browser.
    """

    kind: ClassVar[str]
    #: A saved page leaves such a view out.
    needs_kernel: ClassVar[bool] = False

    def __init__(
        self, state: ThresholdState, before: Sequence[Any] = (), after: Sequence[Any] = ()
    ) -> None:
        self.state = check_state(state)
        self._failures: list[str] = []
        self._hub = Hub.of(state)
        self._key = self._hub.add(self)
        try:
            self._part = Part(hub=self._hub, content=self._content())
        except BaseException:
            self._hub.remove(self._key)
            raise
        super().__init__(state, [*before, self._part, *after], f"it-{self.kind}")
        if self._detail():
            self._hub.refresh(new_stops=True)
        self._hub.send_answer()

    def _spec(self) -> dict[str, Any]:
        """What the browser needs to lay the view out."""
        return {}

    def _columns(self, points: Points) -> Columns:
        """What the browser looks up when the threshold moves."""
        return {}

    def _detail(self) -> list[tuple[Ranking, Cut]]:
        """Cuts that this view needs among the stops."""
        return []

    def _table(self, points: Points) -> dict[str, Any]:
        self._failures = []
        columns = pack(self._columns(points))
        return {"columns": columns, "failures": list(dict.fromkeys(self._failures))}

    def _content(self) -> dict[str, Any]:
        identity = {"kind": self.kind, "key": self._key, "version": self._hub.version}
        return identity | {"spec": as_json(self._spec())} | self._table(self._hub.points)

    def _send_content(self) -> None:
        self._part.content = self._content()

    def _values(self, metric: Metric, point: OperatingPoint) -> Floats:
        """A metric's values. If a user's function fails, the view says so and goes on."""
        values, failure = values_or_error(metric, point)
        if failure:
            self._failures.append(failure)
        return values

    def _remember(self, state: ThresholdState, metrics: Any) -> list[Any] | None:
        """Check metrics, and keep the state's cost by name so that edits to it show."""
        if metrics is None:
            return None
        found = check_state(state)._metrics(metrics)
        if not found:
            raise ValueError('metrics is empty. List at least one, such as ["recall"].')
        return ["cost" if metric is state.cost else metric for metric in found]

    def _recall(self, metrics: list[Any] | None) -> list[Metric]:
        if metrics is not None and self.state.cost is None:
            metrics = [Cost() if metric == "cost" else metric for metric in metrics]
        return self.state._metrics(metrics)

    def close(self) -> None:
        """Free this view's widgets. The state and its other views go on."""
        if self.comm is not None:
            super().close()
            self._hub.remove(self._key)
