"""The rule in words, around a box to type the threshold in."""

from typing import Any

from ..engine.named import name_text
from ..engine.notes import notes
from ..engine.report import rule_sign
from ..engine.words import format_count, format_percent, plural
from .view import View

_MOST_NOTES = 6


class RuleLine(View):
    """The rule, how much it flags, and whatever a reader must know about the data."""

    kind = "rule"

    def _spec(self) -> dict[str, Any]:
        sweep = self.state.sweep
        positive = sweep._about.classes.positive_name
        if sweep._ranking.unscored is None:
            total = format_count(round(sweep.n_positives + sweep.n_negatives, 6))
            actual = f"{format_count(round(sweep.n_positives, 6))} actually {positive}"
            totals = f"of {total} flagged · {actual} ({format_percent(sweep.prevalence)})"
        else:
            detections = plural(len(sweep._ranking), "detection")
            totals = f"of {detections} kept · {plural(int(sweep.n_positives), 'object')}"
        focus = name_text(self.state.focus)
        return {
            "positive": positive,
            "score": sweep.name,
            "sign": rule_sign(sweep),
            "totals": totals,
            "focus": None if focus == sweep.name or len(self.state.sweeps) == 1 else focus,
            "notes": self._notes(),
        }

    def _notes(self) -> list[str]:
        sweeps = self.state.sweeps
        names_by_note: dict[str, list[str]] = {}
        # The name in focus first, so that its notes are never the ones cut.
        for name in sorted(sweeps, key=lambda name: name != self.state.focus):
            for note in notes(sweeps[name]):
                names_by_note.setdefault(note, []).append(name_text(name))
        found = [
            note if len(names) == len(sweeps) else f"{', '.join(names)}: {note}"
            for note, names in names_by_note.items()
        ]
        if len(found) > _MOST_NOTES:
            found[_MOST_NOTES:] = ["Other names have notes too. Bring one into focus to read its."]
        return found
