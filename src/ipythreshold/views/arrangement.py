"""Several views laid out as one."""

import os
from typing import Any

from ..state import ThresholdState
from .panel import Panel
from .saved_page import save_html


class Arrangement(Panel):
    """The base of the explorer and of a lesson's board. It closes with its state."""

    def __init__(self, state: ThresholdState, sections: list[Any]) -> None:
        super().__init__(state, sections, "it-explorer")
        state._listeners.append(self._follow_state)

    def _follow_state(self, changed: set[str]) -> None:
        if "closed" in changed:
            self.close()

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write one page on which the slider, matrix and plots stay live without a kernel.

        It holds the figures at each stop, and none of your other columns or row labels.
        """
        if self.comm is None:
            raise ValueError("These views are closed. Open them again, then save.")
        save_html(self, path, f"Threshold for {self.state.sweep.name}")

    def close(self) -> None:
        """Free these views. The state and its other views go on."""
        if self.comm is not None:
            self.state._listeners.remove(self._follow_state)
            super().close()
