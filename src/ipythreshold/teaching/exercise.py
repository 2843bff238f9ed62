"""A question that checks its own answer."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import anywidget
import traitlets

from ..engine.arguments import check_choice, check_number, suggests_keywords
from ..engine.builtin_metrics import MetricLike
from ..state import ThresholdState
from ..views.view import check_state
from . import assets
from .marking import Marker, Number, Position, Reading, Reply, Words

_LOOK_AGAIN = "Read the question once more, and try again."


class Exercise(anywidget.AnyWidget):
    """A question with a box to type in. `choice`, `read` and `drag` make the other kinds.

    The kernel does the marking. The browser gets the question, and one reply at a time.

    Parameters
    ----------
    question : str
        Plain text, as are hints and the explanation.
    answer : number, str, or list of accepted spellings
        A number may be typed as 0.9, 0,9, 90% or 9/10. Letter case and spacing do not matter.
    mistakes : dict, optional
        Wrong answers that you expect, each with its hint.
    hint : str, optional
        For any other wrong answer.
    explanation : str, optional
        Shown once the answer is right.
    tolerance : float, optional
        How far off a number may be. By default a whole number must be exact, and any other right
        to two significant digits.

    Examples
    --------
    >>> import ipythreshold as it
    >>> point = it.Sweep([1, 0, 1, 1], [0.9, 0.7, 0.4, 0.3]).at(0.5)
    >>> exercise = it.Exercise(
    ...     "What share of the flagged cases is positive?",
    ...     point.precision,
    ...     mistakes={point.recall: "You divided by all the positives."},
    ... )
    >>> exercise.check("1/3").text
    'You divided by all the positives.'
    >>> exercise.check("50 %").is_right
    True
    >>> exercise.close()
    """

    _esm = assets.read("exercise.js")
    _css = assets.read("exercise.css")
    _form = traitlets.Dict(help="The question, and how it is answered.").tag(sync=True)
    _reply = traitlets.Dict(help="The last answer, and what was said to it.").tag(sync=True)

    title = traitlets.Unicode("Exercise", help="The heading.").tag(sync=True)
    solved = traitlets.Bool(False, read_only=True, help="Whether the last answer was right.")

    @suggests_keywords
    def __init__(
        self,
        question: str,
        answer: float | str | Sequence[str],
        *,
        mistakes: Mapping[Any, str] | None = None,
        hint: str = "",
        explanation: str = "",
        tolerance: float | None = None,
    ) -> None:
        if mistakes is not None and not isinstance(mistakes, Mapping):
            raise TypeError('mistakes maps wrong answers to hints, as in {0.5: "That is recall."}.')
        hints, marker = dict(mistakes or {}), None
        spellings = [answer] if isinstance(answer, str) else answer
        if isinstance(spellings, list | tuple):
            if not spellings or not all(isinstance(s, str) and s.strip() for s in spellings):
                raise ValueError(f"answer must be a number, a word or a list of words: {answer!r}.")
            marker = Words(tuple(spellings), hints, hint or _LOOK_AGAIN)
        else:
            check_number("answer", answer)
            for wrong in hints:
                check_number("Each key of mistakes", wrong)
        number: Any = answer
        self._open(question, marker or Number(number, hints, hint, _room(tolerance)), explanation)

    @classmethod
    @suggests_keywords
    def choice(
        cls,
        question: str,
        answer: str,
        choices: Sequence[str] | Mapping[str, str],
        *,
        hint: str = "",
        explanation: str = "",
    ) -> Self:
        """Ask to pick one of ``choices``: a list, or a dict that gives each its hint.

        Examples
        --------
        >>> import ipythreshold as it
        >>> choices = {"Misses": "", "False alarms": "Those need a flag."}
        >>> exercise = it.Exercise.choice("Flag nothing. Which errors remain?", "Misses", choices)
        >>> exercise.check("false alarms").text
        'Those need a flag.'
        >>> exercise.close()
        """
        if isinstance(choices, str) or sum(isinstance(c, str) for c in choices) < max(
            len(choices), 2
        ):
            raise ValueError(f"choices must list two or more texts, not {choices!r}.")
        check_choice("answer", answer, choices)
        hints = dict(choices) if isinstance(choices, Mapping) else dict.fromkeys(choices, "")
        marker = Words((answer,), hints, hint or _LOOK_AGAIN)
        return cls.__new__(cls)._open(question, marker, explanation, list(hints))

    @classmethod
    @suggests_keywords
    def read(cls, question: str, state: Any, metric: MetricLike, *, explanation: str = "") -> Self:
        """Ask to type a metric or a count, at whatever threshold the student has chosen.

        ``state`` is a state, an explorer, a board or a playground. If the student gives another
        metric's value, the hint names that metric.

        Examples
        --------
        >>> import ipythreshold as it
        >>> state = it.ThresholdState(it.Sweep([1, 0, 1, 1], [0.9, 0.7, 0.4, 0.3]))
        >>> exercise = it.Exercise.read("What is the recall now?", state, "recall")
        >>> exercise.check("0.5").text
        'That matches precision = TP / (TP + FP). The question asks for recall.'
        >>> exercise.close()
        """
        return cls.__new__(cls)._open(question, Reading(_state_of(state), metric), explanation)

    @classmethod
    @suggests_keywords
    def drag(
        cls,
        question: str,
        state: Any,
        metric: MetricLike,
        *,
        at_least: Mapping[Any, float] | None = None,
        at_most: Mapping[Any, float] | None = None,
        explanation: str = "",
        tolerance: float | None = None,
    ) -> Self:
        """Ask to move the threshold to where `Sweep.best` would, or to any place as good.

        ``state`` is a state, an explorer, a board or a playground. Hints say which limit is broken
        and which way to move. Limits are strict. The metric may miss its best by ``tolerance``, in
        its own units: by default nothing up to 400 cases, and 1% of the best value beyond.

        Examples
        --------
        >>> import ipythreshold as it
        >>> state = it.ThresholdState(it.Sweep([1, 0, 1, 0], [0.9, 0.7, 0.4, 0.3]))
        >>> task = "Catch every positive, with the best precision."
        >>> exercise = it.Exercise.drag(task, state, "precision", at_least={"recall": 1})
        >>> exercise.check().is_right
        False
        >>> state.threshold = 0.35
        >>> exercise.check().is_right
        True
        >>> exercise.close()
        """
        marker = Position(_state_of(state), metric, at_least, at_most, _room(tolerance))
        return cls.__new__(cls)._open(question, marker, explanation)

    def _open(
        self, question: str, marker: Marker, explanation: str, choices: Sequence[str] = ()
    ) -> Self:
        if not isinstance(question, str) or not question.strip():
            raise TypeError(f"An exercise starts with its question as text, not {question!r:.60}.")
        marker.solution()  # an unknown metric or an impossible goal is the teacher's to hear of
        self._marker, self._explanation = marker, explanation
        kind = "drag" if isinstance(marker, Position) else "choice" if choices else "typed"
        super().__init__(_form={"question": question, "kind": kind, "choices": list(choices)})
        self.on_msg(self._on_answer)
        return self

    def check(self, answer: object = "") -> Reply:
        """Do what the Check button does, and return the reply: ``.is_right`` and ``.text``."""
        given, kind = str(answer), self._form["kind"]
        if given.strip() or kind == "drag":
            is_right, text = self._marker.mark(given)
        else:
            is_right, text = False, f"{'Pick' if kind == 'choice' else 'Type'} an answer first."
        reply = Reply(is_right, f"{text} {self._explanation if is_right else ''}".strip())
        self._show(given, reply)
        return reply

    def solution(self) -> Any:
        """The right answer, for the teacher. For `drag` it is a threshold."""
        return self._marker.solution()

    def _show(self, given: str, reply: Reply) -> None:
        # The count makes a repeated reply reach the browser too.
        count = self._reply.get("count", 0) + 1
        self._reply = {
            "count": count,
            "given": given,
            "isRight": reply.is_right,
            "text": reply.text,
        }
        self.set_trait("solved", reply.is_right)

    def _on_answer(self, _: object, message: dict[str, Any], buffers: object) -> None:
        try:
            self.check(message["answer"])
        except ValueError as error:  # the data has changed, and the goal is out of reach
            self._show(message["answer"], Reply(False, str(error)))

    def close(self) -> None:
        """Free the widget."""
        if self.comm is not None:
            self.layout.close()
            super().close()

    def __repr__(self) -> str:
        lines = [f"{self.title}: {self._form['question']}"]
        lines += [f"  - {choice}" for choice in self._form["choices"]]
        is_drag = self._form["kind"] == "drag"
        how = "set the threshold and call .check()" if is_drag else 'call .check("your answer")'
        return "\n".join([*lines, f"Without widgets, {how} on this exercise."])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options)
        return bundle and (bundle[0] | {"text/plain": repr(self)}, bundle[1])


def _state_of(holder: Any) -> ThresholdState:
    return check_state(getattr(holder, "state", holder))


def _room(tolerance: float | None) -> float | None:
    if tolerance is not None and check_number("tolerance", tolerance) < 0:
        raise ValueError(f"tolerance must be 0 or more, not {tolerance}.")
    return tolerance
