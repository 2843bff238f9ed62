"""The one link between a state and the browser.

It sends a table of exact operating points, the stops, so that dragging needs no kernel. The
browser reports moves as numbered requests, and takes the kernel's threshold only once its own
last move is acknowledged. So a slow echo never pulls the handle back, and both ends agree.
"""

from __future__ import annotations

import traceback
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import anywidget
import traitlets

from ..engine.arrays import Array
from ..engine.display.stops import choose_stops
from ..engine.display.thinning import points_per_name, usual_cuts
from ..engine.keys import read_thresholds
from ..engine.metric import CELLS
from ..engine.point import OperatingPoint
from ..engine.words import format_threshold, parse_number
from ..state import ThresholdState
from . import bundle
from .packing import Columns, as_json, pack, roughly

if TYPE_CHECKING:
    from .view import View

Points = Mapping[Hashable, OperatingPoint]

_PACKAGE = Path(__file__).parents[1]
_MOVES_THE_STOPS = {"sweeps", "focus", "tie", "goal", "thresholds"}


class Hub(anywidget.AnyWidget):
    """Never displayed. It opens with a state's first view and closes with its last."""

    _esm = bundle.script()
    _css = bundle.style()
    _open: ClassVar[dict[ThresholdState, Hub]] = {}

    points: Points

    stops = traitlets.Dict(help="The stops, with the columns that all views read.").tag(sync=True)
    answer = traitlets.Dict(
        help="The threshold, the last request handled and, between stops, each view's exact row."
    ).tag(sync=True)
    offline = traitlets.Bool(False, help="Set in a saved page.").tag(sync=True)

    @classmethod
    def of(cls, state: ThresholdState) -> Hub:
        """The state's hub."""
        if state not in cls._open:
            cls._open[state] = cls(state)
        return cls._open[state]

    @classmethod
    @contextmanager
    def all_or_nothing(cls, state: ThresholdState) -> Iterator[None]:
        """If building several views fails halfway, close those already built."""
        before = set(cls._open[state].views) if state in cls._open else set()
        try:
            yield
        except BaseException:
            for key, view in list(cls._open[state].views.items()) if state in cls._open else ():
                if key not in before:
                    view.close()
            raise

    def __init__(self, state: ThresholdState) -> None:
        self.state = state
        self.views: dict[str, View] = {}
        self.version = 0
        self._view_numbers = count(1)
        self._acknowledged: str | None = None
        self._choose_stops()
        super().__init__(stops=self._packed_stops(), answer=self._current_answer())
        state._listeners.append(self._on_change)
        self.on_msg(self._on_request)

    def add(self, view: View) -> str:
        """Take a new view, and give it its key."""
        key = str(next(self._view_numbers))
        self.views[key] = view
        return key

    def remove(self, key: str) -> None:
        """Forget a closed view."""
        del self.views[key]
        if not self.views:
            self.state._listeners.remove(self._on_change)
            del self._open[self.state]
            self.layout.close()
            self.close()

    def refresh(self, *, new_stops: bool) -> None:
        """Send whatever has changed in the stops and the views."""
        if new_stops:
            self._choose_stops()
        else:
            self.points = self.state._points_at(self._thresholds)
        for view in self.views.values():
            view._send_content()
        with self.hold_sync():
            self.stops = self._packed_stops()
            self.send_answer()

    def send_answer(self) -> None:
        """Tell the browser where the threshold is."""
        self.answer = self._current_answer()

    def _on_change(self, changed: set[str]) -> None:
        if "closed" in changed:
            for view in list(self.views.values()):
                view.close()
        elif changed == {"threshold"}:
            self.send_answer()
        else:
            self.refresh(new_stops=bool(changed & _MOVES_THE_STOPS))

    def _choose_stops(self) -> None:
        state = self.state
        budget, on_axis = points_per_name(len(state.sweeps)), state._on_the_axis()
        share = budget // len(on_axis)
        curves = [(sweep._ranking, usual_cuts(sweep._ranking, share)) for sweep in on_axis]
        curves += [extra for view in self.views.values() for extra in view._detail()]
        self._thresholds = choose_stops(curves, state._score_axis, state.threshold, budget // 4)
        self._labels = [format_threshold(value) for value in self._thresholds.tolist()]
        self.points = state._points_at(self._thresholds)
        self.version += 1

    def _shared_columns(self, points: Points) -> Columns:
        point = points[self.state.focus]
        columns: Columns = {name: getattr(point, name) for name in (*CELLS, "flagged")}
        return columns | {"place": roughly(self.state._score_axis.place(point.threshold))}

    def _packed_stops(self) -> dict[str, Any]:
        return {
            "version": self.version,
            "focus": list(self.state.sweeps).index(self.state.focus),
            "lowerIsPositive": self.state.sweep.lower_is_positive,
            "columns": pack(self._shared_columns(self.points) | {"threshold": self._labels}),
        }

    def _current_answer(self) -> dict[str, Any]:
        label, rows = format_threshold(self.state.threshold), {}
        if label not in self._labels:
            threshold: Array = read_thresholds([self.state.threshold])
            points = self.state._points_at(threshold)
            rows = {key: view._table(points) for key, view in self.views.items()}
            rows["shared"] = {"columns": pack(self._shared_columns(points))}
        return {"threshold": label, "rows": rows, "acknowledged": self._acknowledged}

    def _on_request(self, _: object, request: dict[str, Any], buffers: object) -> None:
        reply: dict[str, Any] = {"id": request["id"]}
        try:
            if request["action"] == "move":
                self._move(**request["arguments"])
            elif request["view"] in self.views:
                action = getattr(self.views[request["view"]], f"_do_{request['action']}")
                reply["result"] = as_json(action(**request["arguments"]))
        except (Exception, KeyboardInterrupt) as error:
            reply["error"] = _explain(error)
        self._acknowledged = request["id"]
        if self.comm is not None:  # an observer may have closed the views
            self.send_answer()
            self.send(reply)

    def _move(self, threshold: str, focus: int) -> None:
        if focus != self.stops["focus"]:
            raise ValueError(
                f"The focus changed before {threshold} arrived. Set the threshold again."
            )
        self.state.threshold = parse_number(threshold, "The threshold")


def _explain(error: BaseException) -> str:
    """Our own refusals as they are; anything else with its type and the place it came from."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    if isinstance(error, ValueError | TypeError) and _PACKAGE in Path(frame.filename).parents:
        return str(error)
    traceback.print_exception(error)  # JupyterLab shows it in the log console
    return f"{type(error).__name__} in {frame.name}, line {frame.lineno}: {error}"
