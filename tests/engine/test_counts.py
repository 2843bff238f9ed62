import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from sklearn import metrics as sk

import ipythreshold as it
from brute_force import cells, counts, datasets, every_threshold, sample

pytestmark = pytest.mark.usefixtures("any_path")


def awkward_thresholds(scores):
    found = [0, 1, 0.7, -0.0, 2.5, np.inf, -np.inf, 1e300, -1e300]
    for score in scores[:8].tolist():
        found += [score, float(score), *np.nextafter(float(score), [np.inf, -np.inf]).tolist()]
    return found


@given(datasets())
def test_at_agrees_with_numpy(data):
    y, scores, weights, lower = data
    sweep = it.Sweep(y, scores, sample_weight=weights, lower_is_positive=lower)
    thresholds = awkward_thresholds(scores)
    expected = [counts(y, scores, t, weights, lower) for t in thresholds]
    assert [cells(sweep.at(t)) for t in thresholds] == expected
    assert list(zip(*cells(sweep.at(thresholds)), strict=True)) == expected


@given(datasets())
def test_table_has_every_threshold_once(data):
    y, scores, weights, lower = data
    table = it.Sweep(y, scores, sample_weight=weights, lower_is_positive=lower).table()
    thresholds = every_threshold(scores, lower)
    assert table["threshold"].tolist() == thresholds
    found = list(table[["tp", "fp", "fn", "tn"]].itertuples(index=False, name=None))
    assert found == [counts(y, scores, t, weights, lower) for t in thresholds]


@given(datasets())
def test_from_counts_equals_the_repeated_rows(data):
    y, scores, _, lower = data
    repeats = np.arange(len(y)) % 3 + 1
    counted = it.Sweep.from_counts(scores, repeats * y, repeats * ~y, lower_is_positive=lower)
    plain = it.Sweep(y.repeat(repeats), scores.repeat(repeats), lower_is_positive=lower)
    assert counted.table().equals(plain.table())
    assert counted.roc_auc() == pytest.approx(plain.roc_auc(), nan_ok=True)


@pytest.mark.parametrize("weighted", [False, True])
def test_metrics_equal_scikit_learn(weighted):
    y, scores = sample("probabilities", 300)
    weights = np.random.default_rng(1).exponential(size=300) if weighted else None
    point = it.Sweep(y, scores, sample_weight=weights).at(0.45)

    def outside(function, **options):
        return function(y, scores >= 0.45, sample_weight=weights, **options)

    lr_plus, lr_minus = outside(sk.class_likelihood_ratios)
    expected = {
        "accuracy": outside(sk.accuracy_score),
        "error_rate": outside(sk.zero_one_loss),
        "ppv": outside(sk.precision_score),
        "npv": outside(sk.precision_score, pos_label=False),
        "sensitivity": outside(sk.recall_score),
        "fnr": 1 - outside(sk.recall_score),
        "tnr": outside(sk.recall_score, pos_label=False),
        "fpr": 1 - outside(sk.recall_score, pos_label=False),
        "f1": outside(sk.f1_score),
        "mcc": outside(sk.matthews_corrcoef),
        "kappa": outside(sk.cohen_kappa_score),
        "balanced_accuracy": outside(sk.balanced_accuracy_score),
        "youden": outside(sk.balanced_accuracy_score, adjusted=True),
        "lr_plus": lr_plus,
        "lr_minus": lr_minus,
        "flagged_share": np.average(scores >= 0.45, weights=weights),
    }
    assert {name: getattr(point, name) for name in expected} == pytest.approx(expected)


def test_a_point_holds_plain_numbers():
    point = it.Sweep([0, 1], [0.2, 0.8], exposure=4, unit="day").at(np.float32(0.5))
    assert {type(count) for count in (*cells(point), point.flagged)} == {int}
    assert {type(point.threshold), type(point.recall)} == {float}
    assert point.flagged_per_unit == 0.25


def test_own_metrics_join_the_table():
    f2 = it.Metric("f2", lambda c: 5 * c.tp / (5 * c.tp + 4 * c.fn + c.fp))
    y, scores = sample("ratings", 50)
    table = it.Sweep(y, scores).table(["tpr", f2])
    assert list(table) == ["threshold", "tp", "fp", "fn", "tn", "tpr", "f2"]
    expected = [sk.fbeta_score(y, scores >= t, beta=2) for t in table["threshold"]]
    assert table["f2"].tolist() == pytest.approx(expected)


@given(datasets())
def test_prevalence_moves_precision_and_not_roc(data):
    y, scores, weights, lower = data
    if y.all() or not y.any():
        return
    sweep = it.Sweep(y, scores, sample_weight=weights, lower_is_positive=lower)
    before, after = (s.at(scores[0].item()) for s in (sweep, sweep.with_prevalence(0.05)))
    assert (after.recall, after.fpr) == pytest.approx((before.recall, before.fpr))
    assert sum(cells(after)) == pytest.approx(sum(cells(before)))
    hits = 0.05 * before.recall
    assert after.precision == pytest.approx(hits / (hits + 0.95 * before.fpr))


def test_changing_the_arrays_changes_no_answer():
    y, scores = sample("probabilities", 100)
    weights = np.ones(100)
    expected = counts(y, scores, 0.5)
    built = [
        it.Sweep(y, scores),
        it.Sweep(y, scores, sample_weight=weights),
        it.Sweep.from_counts(scores, y, ~y),
    ]
    y[:], scores[:], weights[:] = False, 0, 9
    assert [cells(sweep.at(0.5)) for sweep in built] == [expected] * 3


def test_a_sweep_and_its_points_can_be_pickled():
    sweep = it.Sweep(*sample("logits", 40))
    assert pickle.loads(pickle.dumps(sweep)).table().equals(sweep.table())
    assert pickle.loads(pickle.dumps(sweep.at(0))) == copy.copy(sweep.at(0)) == sweep.at(0)


def test_the_engine_loads_no_widget_library():
    code = (
        "import sys, ipythreshold as it; it.Sweep([0, 1], [0, 1]).best('f1');"
        "print({'ipywidgets', 'bqplot', 'anywidget', 'sklearn', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
