"""What the browser is sent: stops, their counts, the axis and the histogram."""

import numpy as np
import pytest
from hypothesis import given

import ipythreshold as it
from brute_force import SCORE_KINDS, counts, datasets, every_threshold, sample
from ipythreshold.engine.display.histogram import histogram


def sent_columns(packed):
    return {
        name: data.split(" ") if kind == "text" else np.frombuffer(data, kind)
        for name, (kind, data) in packed["columns"].items()
    }


def number(text):
    return int(text) if text.lstrip("-").isdigit() else float(text)


def stops_of(state):
    view = it.ThresholdSlider(state)
    columns = sent_columns(view._hub.stops)
    view.close()
    columns["cells"] = list(zip(*(columns[c] for c in ("tp", "fp", "fn", "tn")), strict=True))
    columns["value"] = [number(text) for text in columns["threshold"]]
    return columns


@given(datasets())
def test_small_data_has_exactly_one_stop_for_each_operating_point(data):
    y, scores, weights, lower = data
    state = it.ThresholdState(it.Sweep(y, scores, sample_weight=weights, lower_is_positive=lower))
    stops = stops_of(state)
    assert stops["cells"] == [counts(y, scores, t, weights, lower) for t in stops["value"]]
    expected = {counts(y, scores, t, weights, lower) for t in every_threshold(scores, lower)}
    assert sorted(stops["cells"]) == sorted(expected)
    assert stops["value"] == sorted(stops["value"])
    assert state.threshold in stops["value"]
    assert (np.diff(np.r_[0, stops["place"], 1]) >= 0).all()


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("kind", SCORE_KINDS)
def test_large_data_has_a_bounded_set_of_exact_stops(kind, lower):
    y, scores = sample(kind, 30_000)
    stops = stops_of(it.ThresholdState(it.Sweep(y, scores, lower_is_positive=lower)))
    assert len(stops["value"]) < 1400
    assert stops["cells"][::7] == [counts(y, scores, t, None, lower) for t in stops["value"][::7]]


@given(datasets())
def test_the_histogram_holds_every_case(data):
    y, scores, weights, lower = data
    sweep = it.Sweep(y, scores, sample_weight=weights, lower_is_positive=lower)
    bars = histogram(sweep._ranking, it.ThresholdState(sweep)._score_axis)
    positives = bars.positives.sum() / bars.positive_zoom
    negatives = bars.negatives.sum() / bars.negative_zoom
    assert positives / (positives + negatives) == pytest.approx(sweep.prevalence)
    assert len(bars.edges) == len(bars.positives) + 1
    assert (np.diff(bars.edges) >= 0).all()


def test_rare_positives_leave_the_tail_readable_and_reachable():
    data = it.datasets.transactions(400_000)
    sweep = it.Sweep("label", "score", data=data, pos_label="fraud")
    stops = stops_of(it.ThresholdState(sweep))
    recall = stops["tp"] / sweep.n_positives
    assert np.abs(np.diff(recall)).max() < 0.01
    assert np.ptp(stops["place"][(recall > 0.1) & (recall < 0.9)]) > 0.3
    digits = [len(text.split("e")[0].replace(".", "").strip("0")) for text in stops["threshold"]]
    assert np.median(digits) <= 3
    assert max(digits) <= 7


def test_outliers_do_not_flatten_the_axis():
    y, scores = sample("outliers", 2000)
    places = it.ThresholdState(it.Sweep(y, scores))._score_axis.place(
        np.quantile(scores, [0.05, 0.95])
    )
    assert np.ptp(places) > 0.15


def test_ratings_stop_on_their_own_values():
    stops = stops_of(it.ThresholdState(it.Sweep(*sample("ratings", 200))))
    assert stops["threshold"] == [*"123456"]


def test_zoom_adds_detail_where_it_looks():
    state = it.ThresholdState(it.Sweep(*sample("logits", 300_000)))
    plot = it.CurvePlot(state, "roc")

    def stops_in_view():
        fpr = sent_columns(plot._hub.stops)["fp"] / state.sweep.n_negatives
        return ((fpr >= 0.2) & (fpr <= 0.202)).sum()

    assert stops_in_view() < 10
    plot.zoom(x=(0.2, 0.202), y=(0.6, 0.7))
    assert stops_in_view() > 200
    line = plot.figure.marks[-1]
    assert ((line.x >= 0) & (line.x <= 1)).sum() > 200
    plot.zoom()
    assert stops_in_view() < 10
    plot.close()


def test_a_thinned_curve_keeps_its_area():
    state = it.ThresholdState(it.Sweep(*sample("logits", 300_000, prevalence=0.01)))
    roc, pr = (it.CurvePlot(state, kind).figure.marks[-1] for kind in ("roc", "pr"))
    assert np.trapezoid(roc.y, roc.x) == pytest.approx(state.sweep.roc_auc(), abs=5e-4)
    assert pr.interpolation == "step-before"
    assert np.diff(pr.x) @ pr.y[1:] == pytest.approx(state.sweep.average_precision(), abs=2e-3)
    state.close()


def test_a_metric_plot_zooms_too():
    state = it.ThresholdState(it.Sweep(*sample("probabilities", 300_000)))
    plot = it.MetricPlot(state, it.Cost(fp=1, fn=5))
    plot.x_range = (0.3, 0.31)
    thresholds = np.array(sent_columns(plot._hub.stops)["threshold"], float)
    assert ((thresholds >= 0.3) & (thresholds <= 0.31)).sum() > 300
    assert plot.figure.axes[0].tick_labels["1"] == "0.31"
    plot.close()
