"""A lesson's one source: its prose, code and exercises, in reading order."""

import importlib
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from ..engine.arguments import check_choice
from .exercise import Exercise

#: The modules of ``course/``, in teaching order.
COURSE = ("threshold", "roc", "rare_positives", "which_error", "errors_only", "honest_comparison")

Maker = TypeVar("Maker", bound=Callable[..., Exercise])


class Cell(NamedTuple):
    """One cell of the notebook."""

    kind: Literal["markdown", "code", "exercise"]
    source: str


@dataclass(repr=False)
class Lesson:
    """What ``scripts/make_course.py`` turns into a notebook and into the teacher's page."""

    module: str
    title: str
    question: str
    aims: Sequence[str]
    misconceptions: Sequence[str]
    credit: str = ""
    minutes: int = 20
    cells: list[Cell] = field(default_factory=list)
    _makers: list[tuple[str, Callable[..., Exercise]]] = field(default_factory=list)

    @property
    def name(self) -> str:
        """Its entry in `COURSE`."""
        return self.module.rpartition(".")[2]

    @property
    def number(self) -> int:
        """Its place in the course, from 1."""
        return COURSE.index(self.name) + 1

    def text(self, markdown: str) -> None:
        """Add prose. A figure is written ``{name.attribute}``, from the code cells."""
        self.cells.append(Cell("markdown", inspect.cleandoc(markdown)))

    def code(self, source: str) -> None:
        """Add a cell that the student sees and runs."""
        self.cells.append(Cell("code", inspect.cleandoc(source)))

    def ask(self, step: Literal["Predict", "Try", "Explain"]) -> Callable[[Maker], Maker]:
        """Add an exercise, made by a function whose parameters name the notebook's variables."""

        def add(maker: Maker) -> Maker:
            self._makers.append((step, maker))
            arguments = [str(len(self._makers)), *inspect.signature(maker).parameters]
            self.cells.append(Cell("exercise", f"lesson.exercise({', '.join(arguments)})"))
            return maker

        return add

    def exercise(self, number: int, *variables: Any) -> Exercise:
        """One of this lesson's exercises, with its answer computed from the notebook's data."""
        check_choice("The exercise's number", number, range(1, len(self._makers) + 1))
        step, maker = self._makers[number - 1]
        exercise = maker(*variables)
        exercise.title = f"{self.number}.{number} {step}"
        return exercise

    def __repr__(self) -> str:
        return f"<Lesson {self.number}: {self.title}>"


def lesson(number: int) -> Lesson:
    """A lesson of the course, from 1 to 6. Its notebook gets its exercises from it.

    Examples
    --------
    >>> import ipythreshold as it
    >>> it.lesson(2)
    <Lesson 2: The ROC curve>
    """
    check_choice("The lesson's number", number, range(1, len(COURSE) + 1))
    found: Lesson = importlib.import_module(f".course.{COURSE[number - 1]}", __package__).lesson
    return found
