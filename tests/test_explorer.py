import gc
import json
import weakref

import ipywidgets
import numpy as np
import pandas as pd
import pytest
import traitlets
from ipywidgets.widgets.widget import _instances, _remove_buffers

import ipythreshold as it
from brute_force import SCORE_KINDS, cells, counts, sample
from ipythreshold.views.panel import widgets_under


@pytest.fixture(autouse=True)
def close_widgets():
    yield
    ipywidgets.Widget.close_all()


def credit(**options):
    options = {"y_score": "logistic", "data": it.datasets.credit(), "pos_label": "bad"} | options
    return it.explore("label", **options)


def bytes_sent(explorer):
    total = 0
    for widget in set(widgets_under(explorer)):
        state, _, buffers = _remove_buffers(widget.get_state())
        total += len(json.dumps(state, allow_nan=False)) + sum(
            memoryview(b).nbytes for b in buffers
        )
    return total


def test_the_threshold_is_two_way_and_never_rounded():
    ex, box, seen = credit(), ipywidgets.FloatText(), []
    traitlets.link((ex, "threshold"), (box, "value"))
    ex.observe(lambda change: seen.append((change["new"], ex.point.threshold)), "threshold")
    box.value = 0.123456789
    ex.state.threshold = np.float32(0.25)
    assert seen == [(0.123456789, 0.123456789), (0.25, 0.25)]
    assert box.value == 0.25
    with pytest.raises(ValueError, match="NaN"):
        ex.threshold = np.nan
    assert ex.threshold == ex.state.threshold == 0.25


def test_an_observer_may_correct_the_threshold():
    ex = credit()
    ex.observe(lambda _: setattr(ex, "threshold", min(ex.threshold, 0.6)), "threshold")
    for target in (ex, ex.state):
        target.threshold = 0.9
        assert ex.threshold == ex.state.threshold == 0.6


@pytest.mark.parametrize("watched", ["explorer", "state"])
def test_a_failing_observer_leaves_everything_in_step(watched):
    ex = credit()
    (ex if watched == "explorer" else ex.state).observe(lambda _: 1 / 0, "threshold")
    for target, threshold in ((ex, 0.2), (ex.state, 0.4)):
        with pytest.raises(ZeroDivisionError):
            target.threshold = threshold
        assert ex.threshold == ex.state.threshold == threshold
        assert ex.plots["roc"]._hub.answer["threshold"] == str(threshold)


def test_the_text_output_is_a_summary():
    ex = it.explore([0, 1, 1, None], [0.2, 0.4, 0.9, 0.5], missing="drop", name="risk")
    text = ex._repr_mimebundle_()["text/plain"]
    assert text.startswith("Flag as positive when risk ≥ 0.5\n  TP (hit) 1, FP (false alarm) 0")
    assert "Recall 50.0%" in text
    assert "Dropped 1 row" in text


NOTES = {
    "Only one class": ([0, 0, 0], [0.1, 0.5, 0.9]),
    "only two values": ([0, 0, 1, 1], [0, 0, 0, 1]),
    "lower_is_positive=True": ([1, 1, 0, 0], [0.1, 0.4, 0.3, 0.8]),
    "Every score is the same": ([1], [0.3]),
}


@pytest.mark.parametrize("note", NOTES)
def test_the_explorer_says_what_is_odd_about_the_data(note):
    assert note in repr(it.explore(*NOTES[note]))
    assert note not in repr(credit())


@pytest.mark.parametrize("kind", SCORE_KINDS)
def test_any_scale_opens_with_everything_on(kind):
    y, scores = sample(kind, 300)
    plots = ["roc", "pr", "det", "cost", "net_benefit"]
    ex = it.explore(y, scores, cost=it.Cost(fp=1, fn=3), plots=plots, bands=True)
    it.CaseDots(ex.state)
    ex.state.find("cost", at_least={"recall": 0.5})
    assert cells(ex.point) == counts(y, scores, ex.threshold)
    assert bytes_sent(ex) < 500_000
    assert len(ex.to_matplotlib().axes) == len(plots)


def test_no_detections_still_open():
    ex = it.explore(it.Sweep.from_detections([], [], n_positives=4, exposure=9), bands=True)
    assert "There are no detections" in repr(ex)
    assert list(ex.plots) == ["det", "pr", "roc"]
    assert ex.to_matplotlib().axes[0].get_xscale() == "log"


def test_the_message_is_bounded_whatever_the_rows():
    y, scores = sample("probabilities", 2_000_000)
    assert bytes_sent(it.explore(y, scores)) < 400_000


def test_closing_frees_every_widget_and_the_data():
    before = set(_instances)
    ex = credit(y_score=["logistic", "forest"], bands=True, plots=["roc", "f1"])
    it.ConfusionMatrix(ex.state)
    ex.state.find("f1", at_least={"recall": 0.5})
    sweep = weakref.ref(ex.sweep)
    ex.close()
    ex.close()
    assert set(_instances) == before
    assert not ex.state._listeners
    del ex
    gc.collect()
    assert sweep() is None


def test_closing_one_view_leaves_the_others():
    state = it.ThresholdState(it.Sweep(*sample("ratings", 30)))
    explorer, matrix = it.Explorer(state), it.ConfusionMatrix(state)
    explorer.close()
    state.threshold = 2
    assert matrix._hub.answer["threshold"] == "2"


BAD_OPTIONS = {
    "Did you mean 'threshold'": {"treshold": 0.3},
    "Did you mean 'recall'": {"metrics": ["recal"]},
    "in_rows cannot be": {"in_rows": "columns"},
    "no metric 'rock'": {"plots": ["pr", "rock"]},
    "needs costs": {"plots": ["cost"]},
    "no column 'amont'": {"cost": it.Cost(fn="amont")},
}


@pytest.mark.parametrize("message", BAD_OPTIONS)
def test_a_refused_option_leaves_no_widget(message):
    before = set(_instances)
    with pytest.raises((ValueError, TypeError), match=message):
        credit(**BAD_OPTIONS[message])
    assert set(_instances) == before


def test_a_refused_plot_option_changes_nothing():
    plot = credit().plots["roc"]
    plot.x_scale = "log"
    bad = {"x_scale": "normal", "x": "fp_per_unit", "x_range": (0.5, 0.1), "summary": "auk"}
    for name, value in bad.items():
        with pytest.raises(ValueError, match=r"\."):
            setattr(plot, name, value)
    assert (plot.x_scale, plot.x, plot.x_range, plot.summary) == ("log", None, None, None)


def test_prevalence_moves_pr_and_leaves_roc_and_det():
    ex = credit()
    before = {name: plot.figure.marks[-1].y for name, plot in ex.plots.items()}
    ex.state.prevalence = 0.02
    moved = {n for n, p in ex.plots.items() if not np.allclose(p.figure.marks[-1].y, before[n])}
    assert moved == {"pr"}
    assert "assume a prevalence of 2.0%" in repr(ex)


def test_the_figure_shows_the_current_plots_and_point(tmp_path):
    ex = credit(threshold=0.3, name="$x^{$")
    ex.plots["roc"].summary = it.Summary("partial_auc", fpr=(0, 0.1))
    ex.plots["roc"].zoom(x=(0, 0.5))
    figure = ex.to_matplotlib()
    roc, pr, det = figure.axes
    point = ex.point
    assert roc.lines[-1].get_xydata().tolist() == [[point.fpr, point.recall]]
    assert pr.lines[-1].get_xydata().tolist() == [[point.recall, point.precision]]
    assert det.lines[-1].get_xydata().tolist() == [[point.fpr, point.miss_rate]]
    assert roc.get_xlim() == (0, 0.5)
    assert roc.get_title("right") == f"pAUC (FPR 0–10%) {ex.sweep.partial_auc(fpr=(0, 0.1)):.3f}"
    for suffix, start in (("pdf", b"%PDF"), ("svg", b"<?xml"), ("png", b"\x89PNG")):
        figure.savefig(tmp_path / f"figure.{suffix}")
        assert (tmp_path / f"figure.{suffix}").read_bytes().startswith(start)


def test_the_figure_names_each_model_and_an_assumed_prevalence():
    ex = credit(y_score=["logistic", "forest"])
    ex.prevalence = 0.02
    figure = ex.to_matplotlib()
    assert "assume a prevalence of 2.0%" in figure.get_suptitle()
    legend = {text.get_text() for text in figure.axes[0].get_legend().get_texts()}
    assert legend == {f"{name} ({sweep.roc_auc():.3f})" for name, sweep in ex.sweeps.items()}


def test_rows_rules_and_the_summary_follow_the_focus():
    data = it.datasets.credit()
    ex = credit(data=data, by="age_group", threshold=0.3, cost=it.Cost(fp=1, fn="amount"))
    for name, group in data.groupby("age_group"):
        ex.state.focus = name
        missed = group[(group["label"] == "bad") & (group["logistic"] < 0.3)]
        assert sorted(ex.rows("fn").index) == list(missed.index)
        assert (ex.rule().predict(group["logistic"]) == "bad").sum() == ex.point.flagged
        assert ex.summary().loc[name, "cost"] == ex.point.fp + missed["amount"].sum()


def test_the_most_names_open():
    y, scores = sample("logits", 30_000)
    ex = it.explore(y, scores, by=np.arange(30_000) % 60)
    assert len(ex.summary()) == 60
    assert bytes_sent(ex) < 2_000_000


def test_a_saved_page_holds_no_other_columns_or_row_labels(tmp_path):
    y, scores = sample("probabilities", 50)
    secrets = [f"patient-{number}" for number in range(50)]
    frame = pd.DataFrame({"y": y, "s": scores, "diagnosis": "confidential"}, index=secrets)
    other = ipywidgets.Text("unrelated widget")
    ex = it.explore("y", "s", data=frame, name="</script><b>")
    ex.rows("fn")
    ex.save_html(tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    for private in ("patient-", "diagnosis", "confidential", other.value, "</script><b>"):
        assert private not in page
