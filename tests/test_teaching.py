"""Exercises, boards and the playground, without a browser."""

import json

import ipywidgets
import pytest

import ipythreshold as it


@pytest.fixture
def state():
    labels = [1, 1, 0, 1, 0, 0, 1, 0, 0]
    made = it.ThresholdState(it.Sweep(labels, [9, 8, 7, 6, 5, 4, 3, 2, 1]), threshold=5)
    yield made
    made.close()


def open_widgets():
    return set(ipywidgets.widgets.widget._instances)


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (0.9, ["90%", "0.9", " 0,9 ", ".9", "90", "90 percent", "9 / 10"], ["0.9%", "9", "0.89"]),
        (2 / 3, ["2/3", "⅔", "67%", "0.667", "66,7 %"], ["0.7", "1/0", "2/", "nan", "inf"]),
        (0.002, ["0.2%", "0,002", "2e-3"], ["0.2", "0", "2"]),
        (1500, ["1,500", "1 500", "1500.0"], ["1501", "1.5", "9" * 400, "1,5,0"]),
        (1, ["1", "1.0"], ["100", "1%"]),
        (-1.5, ["−1,5", "-1.500"], ["1.5"]),
        (["false positive", "FP"], [" False-Positive. ", "fp"], ["false", "fn", "", "  "]),
    ],
)
def test_typed_answers(answer, right, wrong):
    exercise = it.Exercise("?", answer)
    assert [text for text in right + wrong if exercise.check(text).is_right] == right


def test_hints_fit_the_mistake():
    exercise = it.Exercise(
        "?", 2 / 3, mistakes={1 / 3: "Reversed."}, hint="Count.", explanation="So."
    )
    replies = [exercise.check(text).text for text in ("33%", "66%", "0.1", "many", "", "2/3")]
    starts = ["Reversed.", "Close.", "That is too low. Count.", "That is not a", "Type an", "So."]
    assert [reply[: len(start)] for reply, start in zip(replies, starts, strict=True)] == starts
    assert exercise.solved


def test_choices_that_differ_only_by_a_sign():
    exercise = it.Exercise.choice("?", "-1", {"1": "Mind the sign.", "-1": ""})
    assert exercise.check("1") == (False, "Mind the sign.")
    assert exercise.check("-1").is_right


def test_reading_follows_the_threshold(state):
    exercise = it.Exercise.read("?", state, "precision")
    assert "recall = TP / (TP + FN)" in exercise.check("75%").text
    assert exercise.check("3/5").is_right
    state.threshold = 8
    assert not exercise.check("3/5").is_right
    assert exercise.check("100").is_right
    state.threshold = 10
    assert "nothing is flagged" in exercise.check("0").text


@pytest.mark.parametrize("sign", [1, -1])
def test_dragging_says_which_way_to_go(sign):
    scores = [sign * score for score in (6, 5, 4, 3, 2, 1)]
    explorer = it.explore([1, 0, 1, 1, 0, 0], scores, lower_is_positive=sign < 0, plots=[])
    exercise = it.Exercise.drag("?", explorer, "precision", at_least={"recall": 0.6})
    looser, stricter = ["Lower", "Raise"][::sign]
    for threshold, words in [
        (6, f"You need recall at least 60%. {looser} the threshold, to flag more"),
        (4, f"can be higher. {looser}"),
        (1, f"can be higher. {stricter} the threshold, to flag fewer"),
    ]:
        explorer.threshold = sign * threshold
        assert words in exercise.check().text
    explorer.threshold = sign * 2.5
    assert exercise.check().is_right
    explorer.close()


def test_dragging_follows_the_prices_on_show(state):
    state.cost = it.Cost(fp=1, fn=9)
    exercise = it.Exercise.drag("?", state, "cost")
    assert exercise.solution() == 3
    state.cost = it.Cost(fp=9, fn=1)
    assert exercise.solution() == 8


def test_the_browser_and_plain_text_get_the_question_only():
    exercise = it.Exercise("How many?", 73519, mistakes={2: "Hidden"}, explanation="Hidden")
    exercise.check("5")
    text = exercise._repr_mimebundle_()[0]["text/plain"]
    assert "How many?" in text
    for secret in ("73519", "Hidden"):
        assert secret not in text + json.dumps(exercise.get_state(), default=str)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda s: it.Exercise("?", float("nan")), "answer must be finite"),
        (lambda s: it.Exercise("?", 1, mistakes={"hint": 2}), "Each key of mistakes"),
        (lambda s: it.Exercise("?", 1, tolerance=-1), "0 or more"),
        (lambda s: it.Exercise("?", 1, hnit=""), "Did you mean 'hint'"),
        (lambda s: it.Exercise.choice("?", "Upp", ["Up", "Down"]), "Did you mean 'Up'"),
        (lambda s: it.Exercise.choice("?", "1", [1, 2]), "two or more texts"),
        (lambda s: it.Exercise.read("?", s.sweep, "recall"), "ThresholdState"),
        (lambda s: it.Exercise.read("?", s, "recal"), "Did you mean 'recall'"),
        (lambda s: it.Exercise.drag("?", s, "f1", at_least={"recall": 2}), "No threshold gives"),
        (lambda s: it.Board(s, "roc"), "Board takes views"),
        (lambda s: it.Playground(prevalence=30), "from 0.01 to 0.99"),
        (lambda s: it.Playground(plots=["roc", "rock"]), "Did you mean 'roc'"),
        (lambda s: it.simulate(10.5), "whole number"),
        (lambda s: it.lesson(7), "Choose from 1, 2"),
    ],
)
def test_bad_input_is_refused_and_leaves_nothing_open(state, make, words):
    before = open_widgets()
    with pytest.raises((TypeError, ValueError), match=words):
        make(state)
    assert open_widgets() <= before


def test_closing_frees_every_widget(state):
    before = open_widgets()
    playground = it.Playground(metrics=["recall"])
    it.CurvePlot(playground.state, "det")
    board = it.Board(state, it.ConfusionMatrix(state), it.PlayButton(state))
    for widget in (playground, board, it.Exercise("?", 1)) * 2:
        widget.close()
    assert open_widgets() <= before
    assert not state._listeners


def test_the_playground_reshapes_one_state():
    playground = it.Playground(size=123, separation=0.25)
    state = playground.state
    assert state.sweep.n_positives + state.sweep.n_negatives == 123
    auc = state.sweep.roc_auc()
    playground._sliders["separation"].value = 3
    assert playground.separation == 3
    assert state.sweep.roc_auc() > auc
    playground.separation = 0.25
    assert state.sweep.roc_auc() == auc
    playground.size, playground.prevalence = 11, 0.01
    assert (state.sweep.n_positives, playground._sliders["size"].value) == (1, 11)
    playground.close()


def test_a_board_saves_as_a_handout(state, tmp_path):
    it.Board(state, it.ConfusionMatrix(state)).save_html(tmp_path / "handout.html")
    assert '"kind": "matrix"' in (tmp_path / "handout.html").read_text("utf-8")
