"""Inputs on which threshold tools are known to go wrong."""

import io
from decimal import Decimal
from itertools import permutations

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

import ipythreshold as it
from brute_force import cells, counts, sample

Y, S = [0, 1, 0, 1, 1], [0.25, 0.75, 0.5, 0.5, 0.125]


def same(sweep, y=Y, scores=S):
    expected = it.Sweep(y, scores).table()
    return np.array_equal(sweep.table().to_numpy(float), expected.to_numpy(float))


def test_ties_in_every_row_order():
    for rows in permutations(zip([1, 0, 0, 1, 0], [0.6, 0.2, 0.6, 0.8, 0.6], strict=True)):
        assert it.Sweep(*zip(*rows, strict=True)).roc_auc() == pytest.approx(5 / 6)


def test_best_never_splits_a_tie():
    point = it.Sweep([1, 1, 0, 0, 0], [0.9, 0.4, 0.4, 0.4, 0.1]).best("f1")
    assert (point.threshold, point.f1) == (0.9, 2 / 3)


def test_a_score_on_the_threshold_is_flagged():
    assert cells(it.Sweep([0, 1, 0, 1], [0.2, 0.5, 0.5, 0.7]).at(0.5))[:2] == (2, 1)
    assert it.Sweep([1], np.float32([0.7])).at(0.7).tp == 1


def test_nothing_flagged_has_no_precision():
    sweep = it.Sweep([1, 0, 1, 0], [1, 1, 0.6, 0.2])
    assert sweep.roc_auc() == 0.625
    assert np.isnan(sweep.table("precision")["precision"][0])


@pytest.mark.parametrize(
    "scores", [0.5 + np.arange(4) * 1e-12, [40.0, 45, 50, 55], 2**53 + np.arange(4)]
)
def test_crowded_or_huge_scores_rank_exactly(scores):
    sweep = it.Sweep([0, 1, 0, 1], scores)
    assert sweep.roc_auc() == 0.75
    assert sweep.table()["threshold"].tolist() == [np.inf, *np.array(scores)[::-1].tolist()]


def test_infinite_scores_are_ranked():
    sweep = it.Sweep([0, 1, 0, 1], [-np.inf, np.inf, np.inf, 0.3])
    assert sweep.roc_auc() == 0.625
    assert sweep.table("flagged")["flagged"].tolist() == [2, 3, 4]


def test_sums_neither_round_nor_overflow_nor_cancel():
    narrow = np.float32([16777216, 1, 1])
    assert it.Sweep([1, 1, 1], [3, 2, 1], sample_weight=narrow).at(0).tp == 16_777_218
    assert it.Sweep([1, 1], [2, 1], sample_weight=[1e20, 1]).at(2).fn == 1
    counted = it.Sweep.from_counts([1, 0], [80_000, 20_000], [20_000, 80_000])
    assert counted.at(1).mcc == pytest.approx(0.6)
    billions = it.Sweep.from_counts([1, 0], [8e11, 2e11], [2e11, 8e11])
    assert (billions.roc_auc(), billions.at(1).mcc) == pytest.approx((0.8, 0.6))


HOLES = {
    "nan": lambda v: [*v, np.nan],
    "none": lambda v: [*v, None],
    "NA": lambda v: pd.Series([*v, pd.NA]),
    "nullable": lambda v: pd.Series([*v, None]).convert_dtypes(),
    "masked": lambda v: np.ma.array([*v, 1], mask=[0] * len(v) + [1]),
    "blank": lambda v: [*map(str, v), " "],
    "nan among text": lambda v: [*map(str, v), np.nan],
    "categorical": lambda v: pd.Series([*v, None], dtype="category"),
    "polars": lambda v: pl.Series([*v, None]),
    "arrow": lambda v: pa.array([*v, None]),
}


@pytest.mark.parametrize("hole", HOLES.values(), ids=HOLES)
def test_missing_values(hole):
    for argument, y, scores in (("y_true", hole(Y), [*S, 0.9]), ("y_score", [*Y, 1], hole(S))):
        with pytest.raises(ValueError, match=f'{argument} is missing in 1 of 6.*missing="drop"'):
            it.Sweep(y, scores)
        assert same(it.Sweep(y, scores, missing="drop"))
    assert same(it.Sweep(hole(Y), hole(S)))


def test_a_file_as_people_save_it():
    text = "Label , SCORE\n yes ,0.75\nNO,.25\n,\nno, 0.5\nYes,5e-1\nyes,0.125\n , \n"
    frame = pd.read_csv(io.StringIO(text))
    assert same(it.Sweep("label", "score", data=frame, pos_label="YES"))


def test_one_class():
    sweep = it.Sweep([0, 0, 0], [0.1, 0.5, 0.9])
    assert cells(sweep.at(0.5)) == (0, 2, 0, 1)
    assert np.isnan([sweep.roc_auc(), sweep.average_precision(), sweep.at(0.5).recall]).all()
    assert it.Sweep(["ok", "ok"], [0, 1], pos_label="fraud").n_negatives == 2


FRAME = pd.DataFrame({"label": Y, "score": S})
REFUSALS = {
    "no rows": lambda: it.Sweep([], []),
    "2 rows but y_score has 1": lambda: it.Sweep([0, 1], [0.5]),
    "threshold is NaN": lambda: it.Sweep(Y, S).at(np.nan),
    "is NaN": lambda: it.Sweep(Y, S).at(np.array([0.5, np.nan])),
    "threshold must be a number": lambda: it.Sweep(Y, S).at("high"),
    "Did you mean 'score'": lambda: it.Sweep("label", "scroe", data=FRAME),
    "could be any of": lambda: it.Sweep("y", "s", data={"y": [1], "S": [1], "s ": [2]}),
    "sep=": lambda: it.Sweep("y", "s", data={"y;s": ["1;0.5"]}),
    "do not add up to 1": lambda: it.Sweep(Y, np.c_[S, S]),
    "Two columns would be called": lambda: it.Sweep(Y, S).table([it.Cost(fp=1), it.Cost(fn=1)]),
    "pass its frame as data": lambda: it.Sweep("label", "score"),
    "Did you mean 'precision'": lambda: it.Sweep(Y, S).table(["precison"]),
    "Did you mean 'pos_label'": lambda: it.Sweep(Y, S, poslabel=1),
    r"'fraud' \(1\), 'ok' \(2\).*pos_label": lambda: it.Sweep(["fraud", "ok", "ok"], [1, 2, 3]),
    r"1 \(1\), 2 \(1\).*pos_label": lambda: it.Sweep([1, 2], [1, 2]),
    r"3 labels.*'c' \(1\).*against the rest": lambda: it.Sweep([*"abc"], S[:3], pos_label="a"),
    r"'c' is not in y_true.*'b' \(1\)": lambda: it.Sweep([*"ab"], [1, 2], pos_label="c"),
    "look swapped": lambda: it.Sweep([0.3, 0.8, 0.1], [0, 1, 0]),
    "are swapped": lambda: it.Sweep([0.3, 0.8], ["ok", "fraud"]),
    "'0,73'.*comma": lambda: it.Sweep([1], ["0,73"]),
    "'73%'.*percent": lambda: it.Sweep([1], ["73%"]),
    "different indexes": lambda: it.Sweep(pd.Series(Y, index=[4, 3, 2, 1, 0]), pd.Series(S)),
    r"shape \(2, 2\).*classes_": lambda: it.Sweep([*"ab"], np.eye(2), pos_label="a"),
    "1 negative or infinite.*-1": lambda: it.Sweep([0, 1], [0, 1], sample_weight=[1, -1]),
    "negative or infinite.*inf": lambda: it.Sweep([0, 1], [0, 1], sample_weight=[1, np.inf]),
    "outside 1e-50 to 1e50": lambda: it.Sweep([0, 1], [0, 1], sample_weight=[1e200, 1]),
    "whole numbers of cases": lambda: it.Sweep.from_counts([1], [0.5], [1]),
    "go together": lambda: it.Sweep(Y, S, exposure=30),
    "exposure must be above 0": lambda: it.Sweep(Y, S, exposure=0, unit="day"),
    "lower_is_positive cannot be 'no'": lambda: it.Sweep(Y, S, lower_is_positive="no"),
    "must hold numbers": lambda: it.Sweep([1], np.array(["2020-01-01"], "M8[D]")),
    "1 to 60": lambda: it.sweeps([0, 1] * 40, range(80), by=range(80)),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals_name_the_cause(message):
    with pytest.raises((ValueError, TypeError), match=message):
        REFUSALS[message]()


def test_spellings_of_a_label():
    sweep = it.Sweep(["no", "yes", "NO ", "Yes", "yes"], S, pos_label="yes")
    assert same(sweep)
    assert sweep.pos_label == "yes"
    assert same(it.Sweep(["FALSE", " true", "False", "TRUE", "True"], S))


class Tensor:
    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return np.array(self.values)


def read_only(values):
    array = np.array(values)
    array.flags.writeable = False
    return array


CONTAINERS = {
    "tuple": tuple,
    "column": lambda v: np.array(v)[:, None],
    "one-column frame": pd.DataFrame,
    "strided": lambda v: np.repeat(v, 2)[::2],
    "read-only": read_only,
    "big-endian": lambda v: np.array(v, ">f8"),
    "object": lambda v: np.array(v, object),
    "decimals": lambda v: [Decimal(x) for x in v],
    "text": lambda v: [f" {x}" for x in v],
    "nullable": lambda v: pd.Series(v).convert_dtypes(),
    "extension array": pd.array,
    "categorical": lambda v: pd.Series(v, dtype="category"),
    "bare categorical": pd.Categorical,
    "arrow column": lambda v: pd.Series(v).convert_dtypes(dtype_backend="pyarrow"),
    "arrow": lambda v: pa.chunked_array([v]),
    "polars": pl.Series,
    "tensor": Tensor,
}


@pytest.mark.parametrize("container", CONTAINERS.values(), ids=CONTAINERS)
def test_containers(container):
    assert same(it.Sweep(container(Y), container(S)))


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table, dict])
def test_frames(frame):
    data = frame({"y": [["ok", "bad"][y] for y in Y], "s": S, "flag": [bool(y) for y in Y]})
    assert same(it.Sweep("y", "s", data=data, pos_label="bad"))
    assert same(it.Sweep("flag", "s", data=data))


def test_object_booleans_and_a_series_beside_an_array():
    assert same(it.Sweep(np.array([bool(y) for y in Y], object), S))
    assert same(it.Sweep(pd.Series(Y, index=[4, 3, 2, 1, 0]), np.array(S)))


def test_nullable_integers_keep_every_digit():
    for scores in (pd.Series([2**60, 2**60 + 1, None], dtype="Int64"), [2**60, 2**60 + 1, None]):
        assert it.Sweep([0, 1, 1], scores, missing="drop").roc_auc() == 1


def test_a_whole_predict_proba():
    both = np.c_[1 - np.array(S), S]
    assert same(it.Sweep(Y, both))
    assert same(it.Sweep(Y, both, pos_label=0), 1 - np.array(Y), both[:, 0])


def test_scores_are_taken_as_they_are():
    assert it.Sweep([0, 0, 1, 1], [0, 0, 0, 1]).roc_auc() == 0.75
    assert it.Sweep([1, 1, 0, 0], [0.1, 0.4, 0.3, 0.8]).roc_auc() == 0.25
    assert it.Sweep([1] + [0] * 19, [0.3] * 20).average_precision() == 0.05
    assert it.Sweep([0, 0, 1, 1], [0.1, 0.2, 0.8, 0.9]).eer() == 0


def test_a_zero_weight_deletes_the_row():
    sweep = it.Sweep([0, 1, 0, 1], [0.95, 0.8, 0.5, 0.3], sample_weight=[0, 1, 1, 1])
    assert sweep.average_precision() == pytest.approx(5 / 6)
    assert same(sweep, [1, 0, 1], [0.8, 0.5, 0.3])


def test_partial_auc():
    sweep = it.Sweep([1, 0, 1, 0], [0.9, 0.7, 0.5, 0.3])
    assert sweep.partial_auc(fpr=(0, 0.25)) == 0.125
    assert sweep.partial_auc(fpr=(0, 0.25), standardized=True) == pytest.approx(0.7143, abs=5e-5)


def test_objects_never_detected():
    sweep = it.Sweep.from_detections([1, 0, 1], [0.9, 0.6, 0.4], n_positives=4, exposure=20)
    point = sweep.at(-np.inf)
    assert point.recall == 0.5
    assert sweep.average_precision() == pytest.approx(5 / 12)
    assert sweep.log_average_miss_rate() == pytest.approx(0.5724, abs=5e-5)
    assert np.isnan([point.tn, point.fpr, point.accuracy]).all()


@pytest.mark.parametrize("model", [LogisticRegression, LinearSVC])
@pytest.mark.parametrize("positive", ["bad", "good"])
def test_from_estimator_scores_the_positive_class(model, positive):
    y, scores = sample("logits", 80)
    features, labels = scores[:, None], np.where(y, "bad", "good")
    fitted = model().fit(features, labels)
    sweep = it.Sweep.from_estimator(fitted, features, labels, pos_label=positive)
    middle = 0.5 if model is LogisticRegression else 0
    expected = counts(labels == positive, fitted.predict(features) == positive, 1)
    assert cells(sweep.at(middle)) == expected
    with pytest.raises(ValueError, match="pos_label"):
        it.Sweep.from_estimator(fitted, features, labels)
    with pytest.raises(ValueError, match="not a fitted"):
        it.Sweep.from_estimator(model(), features, labels)


def test_no_group_is_dropped():
    site = ["north", "North ", None, "south", ""]
    groups = it.sweeps(Y, S, by=site)
    sizes = {name: (s.n_positives, s.n_negatives) for name, s in groups.items()}
    assert sizes == {"north": (1, 1), "south": (1, 0), "(missing)": (1, 1)}
    assert groups["(missing)"].rows("fn", 0.5).index.tolist() == [4]
