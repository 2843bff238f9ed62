"""A button that sweeps the threshold."""

from typing import Any

from ..engine.arguments import check_number, suggests_keywords
from ..state import ThresholdState
from .view import View


class PlayButton(View):
    """Sweeps from flagging nothing to flagging everything, while the plots trace their curves.

    Parameters
    ----------
    state : ThresholdState
    seconds : float, default 8
        How long a whole sweep takes.
    """

    kind = "play"

    @suggests_keywords
    def __init__(self, state: ThresholdState, *, seconds: float = 8) -> None:
        self._seconds = check_number("seconds", seconds, above=0)
        super().__init__(state)

    def _spec(self) -> dict[str, Any]:
        return {"seconds": self._seconds}
