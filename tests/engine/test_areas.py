from itertools import pairwise

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.optimize import brentq
from sklearn import metrics as sk

import ipythreshold as it
from brute_force import counts, datasets, every_threshold

pytestmark = pytest.mark.usefixtures("any_path")


def prepared(data):
    """A sweep, and dense ranks that scikit-learn can take whatever the scores are."""
    y, scores, weights, lower = data
    assume(y.any() and not y.all())
    ranks = np.unique(scores, return_inverse=True)[1] * (-1 if lower else 1)
    return it.Sweep(y, scores, sample_weight=weights, lower_is_positive=lower), y, ranks, weights


@given(datasets())
def test_areas_equal_scikit_learn(data):
    sweep, y, ranks, weights = prepared(data)
    assert sweep.roc_auc() == pytest.approx(sk.roc_auc_score(y, ranks, sample_weight=weights))
    expected = sk.average_precision_score(y, ranks, sample_weight=weights)
    assert sweep.average_precision() == pytest.approx(expected)
    expected = sk.roc_auc_score(y, ranks, sample_weight=weights, max_fpr=0.3)
    assert sweep.partial_auc(fpr=(0, 0.3), standardized=True) == pytest.approx(expected)


@given(datasets())
def test_curves_equal_scikit_learn(data):
    sweep, y, ranks, weights = prepared(data)
    table = sweep.table(["fpr", "recall", "precision"])
    fpr, tpr, _ = sk.roc_curve(y, ranks, sample_weight=weights, drop_intermediate=False)
    precision, *_ = sk.precision_recall_curve(y, ranks, sample_weight=weights)
    reached = table.tail(len(fpr) - 1)
    np.testing.assert_allclose(reached[["fpr", "recall"]], np.c_[fpr, tpr][1:])
    np.testing.assert_allclose(reached["precision"], precision[-2::-1])


@given(datasets(), st.floats(0.05, 0.95))
def test_partial_areas_add_up_to_the_whole(data, split):
    sweep, *_ = prepared(data)
    for along in ("fpr", "tpr"):
        parts = [sweep.partial_auc(**{along: span}) for span in ((0, split), (split, 1))]
        assert sum(parts) == pytest.approx(sweep.roc_auc())


@given(datasets())
def test_eer_is_where_the_polyline_crosses(data):
    sweep, y, ranks, weights = prepared(data)
    fpr, tpr, _ = sk.roc_curve(y, ranks, sample_weight=weights)
    steps = np.arange(len(fpr))
    crossing = brentq(lambda at: np.interp(at, steps, fpr + tpr) - 1, 0, steps[-1])
    assert sweep.eer() == pytest.approx(np.interp(crossing, steps, fpr), abs=1e-9)


@given(datasets())
def test_min_dcf_is_the_least_over_all_thresholds(data):
    sweep, *_ = prepared(data)
    y, scores, weights, lower = data
    points = [counts(y, scores, t, weights, lower) for t in every_threshold(scores, lower)]
    costs = [10 * 0.2 * fn / (tp + fn) + 0.8 * fp / (fp + tn) for tp, fp, fn, tn in points]
    assert sweep.min_dcf(prevalence=0.2, cost_miss=10) == pytest.approx(min(costs) / 0.8)


@given(datasets(), st.integers(1, 9))
def test_detection_figures_follow_their_definitions(data, undetected):
    y, scores, _, lower = data
    objects = int(y.sum()) + undetected
    sweep = it.Sweep.from_detections(
        y, scores, n_positives=objects, exposure=10, lower_is_positive=lower
    )
    points = [counts(y, scores, t, None, lower)[:2] for t in every_threshold(scores, lower)]

    def envelope(hits):
        return max((tp / (tp + fp) for tp, fp in points if tp + fp and tp >= hits), default=0)

    rises = [(tp, tp - before) for (before, _), (tp, _) in pairwise([(0, 0), *points])]
    expected = sum(rise * envelope(tp) for tp, rise in rises) / objects
    assert sweep.average_precision(method="envelope") == pytest.approx(expected)
    for method, parts in (("11-point", 10), ("101-point", 100)):
        expected = np.mean([envelope(level * objects / parts) for level in range(parts + 1)])
        assert sweep.average_precision(method=method) == pytest.approx(expected)
    misses = [
        min((1 - tp / objects for tp, fp in points if fp / 10 <= limit), default=1)
        for limit in np.logspace(-2, 0, 9)
    ]
    assert sweep.log_average_miss_rate() == pytest.approx(np.exp(np.log(misses).mean()))


def test_no_detections_is_valid():
    sweep = it.Sweep.from_detections([], [], n_positives=3, exposure=5)
    point = sweep.at(0.5)
    assert (point.tp, point.fp, point.fn, point.recall) == (0, 0, 3, 0)
    assert (sweep.average_precision(), sweep.log_average_miss_rate()) == (0, 1)
    assert sweep.average_precision(method="11-point") == 0
    assert sweep.table()["threshold"].tolist() == [np.inf]
    assert sweep.best("f1").threshold == np.inf


def test_detections_refuse_more_hits_than_objects_and_need_no_exposure():
    with pytest.raises(ValueError, match="2 hits but n_positives is 1"):
        it.Sweep.from_detections([1, 1], [0.3, 0.4], n_positives=1)
    sweep = it.Sweep.from_detections([1, 0], [0.9, 0.4], n_positives=2)
    assert sweep.average_precision() == 0.5
    assert np.isnan([sweep.roc_auc(), sweep.eer(), sweep.min_dcf()]).all()
    with pytest.raises(ValueError, match="needs an exposure"):
        sweep.log_average_miss_rate()
