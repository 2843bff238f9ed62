"""Controls for what the data cannot say: costs, and the prevalence where the model will run."""

from typing import Any

from ..engine.cost import Cost
from ..engine.metric import CELLS
from ..engine.report import OUTCOMES
from ..engine.words import format_threshold, parse_number, parse_percent
from .view import View


class Assumptions(View):
    """A button that opens boxes for the cost of each outcome and for an assumed prevalence."""

    kind = "assumptions"
    needs_kernel = True

    def _prices(self) -> dict[str, Any]:
        return dict((self.state.cost or Cost()).prices)

    def _spec(self) -> dict[str, Any]:
        state = self.state
        is_detection = state.sweep._ranking.unscored is not None
        observed = state._observed[state.focus].prevalence
        share = observed if state.prevalence is None else state.prevalence
        return {
            "costs": [
                {
                    "cell": cell,
                    "name": OUTCOMES[cell],
                    "isFixed": isinstance(price, float),
                    "text": format_threshold(price) if isinstance(price, float) else str(price),
                }
                for cell, price in self._prices().items()
                if cell != "tn" or not is_detection
            ],
            "prevalence": float(f"{100 * share:.6g}") if 0 < share < 1 else None,
            "isAssumed": state.prevalence is not None,
        }

    def _do_cost(self, cell: str, text: str) -> None:
        prices = self._prices()
        prices[cell] = parse_number(text.strip() or "0", "The cost")
        self.state.cost = Cost(**prices) if any(prices[cell] != 0 for cell in CELLS) else None

    def _do_prevalence(self, text: str) -> None:
        share = parse_percent(text, "The prevalence") if text.strip() else None
        if share is not None and not 0 < share < 1:
            raise ValueError(f"The prevalence must be above 0% and below 100%, not {text}.")
        self.state.prevalence = share
