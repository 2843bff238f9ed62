"""The confusion matrix."""

from typing import Any

import numpy as np

from ..engine.arguments import check_choice, suggests_keywords
from ..engine.metric import CELLS
from ..engine.report import OUTCOMES
from ..state import ThresholdState
from .hub import Points
from .packing import Columns
from .row_list import RowList
from .view import View

_RATES = {"tp": "recall", "fn": "miss_rate", "fp": "fpr", "tn": "specificity"}
_LAYOUTS = {"actual": ("tn", "fp", "fn", "tp"), "predicted": ("tp", "fp", "fn", "tn")}


class ConfusionMatrix(View):
    """The four counts, with their plain names, their rates and any costs.

    Parameters
    ----------
    state : ThresholdState
    in_rows : {"actual", "predicted"}, default "actual"
        Actual classes in rows with negatives first, or predicted classes with positives first.
    row_list : bool, default True
        List a cell's rows below the matrix when it is clicked. Without it, a `RowList` can.
    """

    kind = "matrix"

    @suggests_keywords
    def __init__(
        self, state: ThresholdState, *, in_rows: str = "actual", row_list: bool = True
    ) -> None:
        check_choice("in_rows", in_rows, _LAYOUTS)
        self._in_rows = in_rows
        super().__init__(state, after=[RowList(state)] if row_list else [])

    def _rates(self) -> dict[str, tuple[str, str]]:
        """For each cell that has one, its rate's metric and the words after it."""
        sweep = self.state.sweep
        classes = sweep._about.classes
        if sweep._ranking.unscored is None:
            names = dict.fromkeys(("tp", "fn"), classes.positive_name)
            return {c: (m, f"of {names.get(c, classes.negative_name)}") for c, m in _RATES.items()}
        rates = {cell: (_RATES[cell], "of objects") for cell in ("tp", "fn")}
        return rates | ({"fp": ("fp_per_unit", f"per {sweep.unit}")} if sweep.unit else {})

    def _spec(self) -> dict[str, Any]:
        sweep, rates = self.state.sweep, self._rates()
        names = [sweep._about.classes.negative_name, sweep._about.classes.positive_name]
        actual, predicted = ([[word, name] for name in names] for word in ("actually", "predicted"))
        is_actual = self._in_rows == "actual"
        cells = [{"cell": cell, "name": OUTCOMES[cell], "isCounted": True} for cell in CELLS]
        for cell in cells:
            if rate := rates.get(str(cell["cell"])):
                cell.update(style=self.state._metric(rate[0]).style, of=rate[1])
        if sweep._ranking.unscored is not None:
            cells[3].update(name="undefined", isCounted=False, of="no true negatives")
        return {
            "rows": actual if is_actual else predicted[::-1],
            "columns": predicted if is_actual else actual[::-1],
            "cells": [cells[CELLS.index(cell)] for cell in _LAYOUTS[self._in_rows]],
            "largest": max(sweep.n_positives, sweep._ranking.negatives.total),
            "isWhole": isinstance(self.state.point.tp, int),
            "hasCost": self.state.cost is not None,
        }

    def _columns(self, points: Points) -> Columns:
        point, cost = points[self.state.focus], self.state.cost
        rates = self._rates().items()
        columns: Columns = {f"rate {c}": self.state._metric(m)(point) for c, (m, _) in rates}
        if cost is not None:
            columns |= {f"cost {c}": np.asarray(cost.of_cell(point, c), float) for c in CELLS}
        return columns
