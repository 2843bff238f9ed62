"""The user's own rows behind a cell, a page at a time."""

from typing import Any

import narwhals as nw
import pandas as pd

from ..engine.report import OUTCOMES
from ..engine.words import format_threshold, plural
from .view import View

_PAGE = 10
_MOST_COLUMNS = 60
_MOST_CHARACTERS = 200


class RowList(View):
    """Lists the rows of the matrix cell that was last clicked. Until then it sends none."""

    kind = "rows"
    needs_kernel = True

    def _do_page(self, cell: str, page: int) -> dict[str, Any]:
        sweep, threshold = self.state.sweep, self.state.threshold
        total = sweep._rows_in(cell, threshold)
        last_page = max(total - 1, 0) // _PAGE
        page = min(max(page, 0), last_page)
        start, stop = page * _PAGE, min((page + 1) * _PAGE, total)
        header, rows = _as_text(sweep.rows(cell, threshold, limit=stop), start)
        shown = f"{start + 1:,}–{stop:,} of {total:,}" if total else "none"
        order = "most confidently wrong" if cell in ("fp", "fn") else "most confident"
        title = f"{cell.upper()} · {OUTCOMES[cell]} at {format_threshold(threshold)}: {shown}"
        remarks = [f"The {order} come first."] * (total > 1)
        if cell == "fn" and sweep._ranking.unscored:
            never_scored = plural(sweep._ranking.unscored, "more object")
            remarks.append(f"{never_scored} never got a score, and so no row.")
        elif total != getattr(self.state.point, cell):
            remarks.append("The matrix shows what these rows weigh.")
        if len(header) > _MOST_COLUMNS:
            remarks.append(f"The first {_MOST_COLUMNS} columns are shown.")
        return {
            "title": title,
            "remarks": " ".join(remarks),
            "header": header[:_MOST_COLUMNS],
            "rows": [values[:_MOST_COLUMNS] for values in rows],
            "page": page,
            "lastPage": last_page,
        }


def _as_text(frame: Any, start: int) -> tuple[list[str], list[list[str]]]:
    if isinstance(frame, pd.DataFrame):
        page = frame.iloc[start:]
        header = [frame.index.name or "row", *frame.columns]
        # Column by column, so that a float32 keeps its own short form.
        columns = [page.index, *(column.array for _, column in page.items())]
        rows = list(zip(*columns, strict=True))
    else:
        table = nw.from_native(frame, eager_only=True)[start:]
        header, rows = table.columns, table.rows()
    return [str(name) for name in header], [[str(v)[:_MOST_CHARACTERS] for v in r] for r in rows]
