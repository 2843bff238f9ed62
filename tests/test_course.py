"""The lessons agree with their sources, and their exercises with the data."""

import ast
import inspect
import json
import re
import runpy
import sys
from collections import Counter
from pathlib import Path

import ipywidgets
import pytest

from ipythreshold.teaching.marking import Number, Position, Words

ROOT = Path(__file__).parents[1]
script = runpy.run_path(str(ROOT / "scripts" / "make_course.py"))
LESSONS = script["LESSONS"]
every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


@pytest.fixture(scope="module")
def runs():
    known = ipywidgets.widgets.widget._instances
    before = set(known)
    yield {lesson.name: script["run"](lesson) for lesson in LESSONS}
    for widget in [known[key] for key in known.keys() - before]:
        widget.close()


def test_generated_files_are_up_to_date(runs):
    for path, text in script["build"](runs.values()).items():
        assert (ROOT / path).read_text("utf-8") == text, "Run python scripts/make_course.py"


@every_lesson
def test_no_figure_is_typed_into_prose(lesson):
    # Ends of scales, names, the F1 formula and a licence: true whatever the data is.
    constant = r"F1|95%|0\.5|2 ×|CC BY 4\.0|Lesson \d|(?<![\d.])[01](?!\d|%|\.\d)"
    tree = ast.parse(inspect.getsource(sys.modules[lesson.module]))
    code = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "lesson.code":
            code.update(node.args)
        elif isinstance(node, ast.FormattedValue):
            code.update(ast.walk(node))
    for node in set(ast.walk(tree)) - code:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            assert not re.search(r"\d", re.sub(rf"{{.*?}}|{constant}", "", node.value)), node.value


@every_lesson
def test_no_variable_is_reused(lesson):
    """Or an exercise that is run again would read a later section's widget."""
    tree = ast.parse("\n".join(cell.source for cell in lesson.cells if cell.kind == "code"))
    names = [n for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    assert [name for name, count in Counter(n.id for n in names).items() if count > 1] == []


@every_lesson
def test_each_exercise_rejects_wrong_answers_and_accepts_its_solution(lesson, runs):
    exercises = runs[lesson.name][1]
    assert len(exercises) >= 3
    for exercise in exercises:
        marker, solution = exercise._marker, exercise.solution()
        assert not exercise.check().is_right, f"{exercise.title} is solved from the start"
        if isinstance(marker, Position):
            start = marker.state.threshold
            for wrong, way in ((float("inf"), "Lower"), (float("-inf"), "Raise")):
                marker.state.threshold = wrong
                assert way in exercise.check().text
                assert not exercise.solved
            marker.state.threshold = solution
        elif isinstance(marker, Number | Words):
            for wrong, hint in marker.mistakes.items():
                if wrong != solution:
                    assert exercise.check(wrong) == (False, hint or marker.hint)
        if not isinstance(solution, str) and not isinstance(marker, Position):
            assert not exercise.check(solution * 0.7).is_right
        sent = json.dumps(exercise.get_state(["_form", "_reply"]), ensure_ascii=False)
        assert exercise._explanation not in sent + repr(exercise)
        assert exercise.check(solution).is_right, exercise.title
        if isinstance(marker, Position):
            marker.state.threshold = start


def test_what_the_prose_claims_holds_in_the_data(runs):
    mail, bags, rare, errors, only, honest = (variables for variables, _ in runs.values())
    assert mail["mail"].best("error_rate").error_rate > 0
    assert bags["scanner"].point.flagged == 0
    assert bags["odd_auc"] < 0.25
    assert rare["thyroid"].at(0.5).f1 < 0.99 * rare["thyroid"].best("f1").f1
    assert rare["fraud"].roc_auc() > 0.9 > 0.5 > rare["fraud"].average_precision()
    assert errors["crime"].best("fp", at_most={"fn": 0}).threshold < errors["camera"].threshold
    assert errors["safe"].best("tp", at_most={"fp": 0}).threshold > errors["app"].threshold
    assert only["faces"].roc_auc() > 0.99
    a, b = only["locks"].sweeps.values()
    assert a.roc_auc() > b.roc_auc()
    assert only["strict"](a) < only["strict"](b)
    assert honest["seen"].roc_auc() > 0.99
    assert abs(honest["models"]["logistic"].roc_auc() - honest["models"]["forest"].roc_auc()) < 0.03


def test_binder_opens_the_index():
    saved = json.loads((ROOT / "binder" / "workspace.json").read_text("utf-8"))["data"]
    current = saved["layout-restorer:data"]["main"]["current"]
    assert (ROOT / saved[current]["data"]["path"]).samefile(ROOT / "notebooks" / "index.ipynb")
