"""Write the lessons, their index and the solutions from ``src/ipythreshold/teaching/course``.

python scripts/make_course.py
"""

import re
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import ipythreshold as it
from ipythreshold.engine.words import format_number, format_threshold
from ipythreshold.teaching.lesson import COURSE, Cell

ROOT = Path(__file__).resolve().parents[1]
LESSONS = [it.lesson(number) for number in range(1, len(COURSE) + 1)]
TEACHERS_PAGE = "docs/teaching.md"
GENERATED = re.compile(r"(?<=<!-- Written by scripts/make_course.py -->\n).*(?=<!-- End -->)", re.S)

START = """\
**To begin, choose Run ▸ Run All Cells** and come back to the top. You need not read or write any
code. Wrong answers cost nothing, and each gets a hint."""

INDEX = """\
# Where to draw the line

A spam filter, a medical test and a face lock all work alike: a model gives a score, and a threshold
turns it into yes or no. In these lessons you move that threshold yourself, and learn to judge what
happens. You need fractions and percentages, and no programming.

Open a lesson and choose **Run ▸ Run All Cells**. Then **predict** what will happen, **try** it, and
**explain** it. The exercises check themselves.

| Lesson | The question | Minutes |
|:--|:--|--:|
{rows}

If the exercises stop replying, choose **Run ▸ Run All Cells** again. On Binder, a session that is
left idle ends and keeps nothing, so follow your link again.

## Put it to work

- [Quickstart](quickstart.ipynb): the whole explorer in one call, on your own data too.
- [Fraud on a budget](fraud.ipynb): costs, a limit on alerts, and a rule to ship.
- [A clinical study](clinical.ipynb): two markers, with intervals and a validated cut-off."""


def file_name(lesson):
    return f"{lesson.number}-{lesson.name.replace('_', '-')}.ipynb"


def cells_of(lesson):
    """The lesson between its heading and its links, with figures still unfilled."""
    heading = f"Lesson {lesson.number}: {lesson.title}"
    # Run All leaves the student at the very bottom.
    links = [f"**[↑ Start this lesson from the top](#{heading.replace(' ', '-')})**"]
    links += [f"Next: [{each.title}]({file_name(each)})" for each in LESSONS[lesson.number :][:1]]
    links.append("[All lessons](index.ipynb)")
    return [
        Cell("markdown", f"# {heading}\n\n*{lesson.question}*\n\n{START}"),
        Cell("code", f"import ipythreshold as it\n\nlesson = it.lesson({lesson.number})"),
        *lesson.cells,
        Cell("markdown", f"{' · '.join(links)}\n\n{lesson.credit}".strip()),
    ]


def run(lesson):
    """Run a lesson's cells, and return its variables and its exercises."""
    variables, exercises = {}, []
    for kind, source in cells_of(lesson):
        if kind == "code":
            exec(source, variables)
        elif kind == "exercise":
            exercises.append(eval(source, variables))
    return variables, exercises


def notebook(cells):
    made = [
        (new_markdown_cell if kind == "markdown" else new_code_cell)(source, id=f"cell-{number}")
        for number, (kind, source) in enumerate(cells)
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return nbformat.writes(new_notebook(cells=made, metadata={"kernelspec": kernel})) + "\n"


def solution_text(exercise):
    answer = exercise.solution()
    match exercise._form["kind"], exercise._marker:
        case "drag", marker:
            return f"Threshold {format_threshold(answer)}: {marker.goal}"
        case _, marker if hasattr(marker, "metric"):
            return f"{marker.metric.formula} at the student's threshold"
    if isinstance(answer, str):
        return answer
    return f"{answer:.0f}" if answer % 1 == 0 else format_number(answer)


def notes(lesson, exercises):
    """A lesson's section of the teacher's page."""
    lines = [
        f"### Lesson {lesson.number}: [{lesson.title}](../notebooks/{file_name(lesson)})",
        f"\nAbout {lesson.minutes} minutes. Aims:\n",
        *(f"- {aim}" for aim in lesson.aims),
        "\nMisconceptions to listen for:\n",
        *(f"- {misconception}" for misconception in lesson.misconceptions),
        "\n| Exercise | Question | Solution |\n|---|---|---|",
        *(f"| {e.title} | {e._form['question']} | {solution_text(e)} |" for e in exercises),
    ]
    return "\n".join(lines) + "\n"


def build(runs):
    """The text of each generated file by its path, from what `run` gave for each lesson."""
    files, sections, rows = {}, [], []
    for lesson, (variables, exercises) in zip(LESSONS, runs, strict=True):
        files[f"notebooks/{file_name(lesson)}"] = notebook(
            (kind, source.format_map(variables) if kind == "markdown" else source)
            for kind, source in cells_of(lesson)
        )
        sections.append(notes(lesson, exercises))
        link = f"{lesson.number}. [{lesson.title}]({file_name(lesson)})"
        rows.append(f"| {link} | {lesson.question} | {lesson.minutes} |")
    files["notebooks/index.ipynb"] = notebook([("markdown", INDEX.format(rows="\n".join(rows)))])
    before, after = GENERATED.split((ROOT / TEACHERS_PAGE).read_text(encoding="utf-8"))
    return files | {TEACHERS_PAGE: "\n".join([before, *sections, after])}


if __name__ == "__main__":
    for path, text in build([run(lesson) for lesson in LESSONS]).items():
        (ROOT / path).write_text(text, encoding="utf-8", newline="\n")
        print(path)
