import sqlite3
from contextlib import closing

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import assume, given
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

import ipythreshold as it
from brute_force import cells, datasets, flags, sample


@given(datasets())
def test_rows_are_the_cell_most_confident_first(data):
    y, scores, _, lower = data
    frame = pd.DataFrame({"y": y, "s": scores}, index=[f"id{i // 2}" for i in range(len(y))])
    sweep, threshold = it.Sweep("y", "s", data=frame, lower_is_positive=lower), scores[0].item()
    for cell, count in zip(["tp", "fp", "fn", "tn"], cells(sweep.at(threshold)), strict=True):
        is_flagged = cell in ("tp", "fp")
        inside = (flags(scores, threshold, lower) == is_flagged) & (y == (cell in ("tp", "fn")))
        expected = sorted(np.flatnonzero(inside), key=scores.item, reverse=is_flagged != lower)
        assert len(expected) == count
        assert sweep.rows(cell, threshold).equals(frame.iloc[expected])
        assert sweep.rows(cell, threshold, limit=3).equals(frame.iloc[expected[:3]])


def test_rows_skip_dropped_rows_and_keep_the_container():
    data = {"y": [1, 1, 0, 1], "s": [None, 0.2, 0.9, 0.1], "who": [*"abcd"]}
    for frame in (pd.DataFrame(data), pl.DataFrame(data)):
        rows = it.Sweep("y", "s", data=frame, missing="drop").rows("fn", 0.5)
        assert (type(rows), list(rows["who"])) == (type(frame), ["d", "b"])
    rows = it.Sweep(pd.Series([1, 0], index=["x", "y"]), [0.1, 0.2]).rows("fn", 0.5)
    assert rows.to_dict("index") == {"x": {"y_true": 1, "y_score": 0.1}}
    with pytest.raises(ValueError, match="no rows"):
        it.Sweep.from_counts([1], [1], [1]).rows("tp", 0)


CHANGES = {
    "negated": lambda frame: frame.__setitem__("s", -frame["s"]),
    "one label": lambda frame: frame.__setitem__("y", frame["y"] ^ (frame.index == 7)),
    "reordered": lambda frame: frame.sort_values("s", inplace=True),
    "shortened": lambda frame: frame.drop(3, inplace=True),
    "column gone": lambda frame: frame.pop("s"),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_changed_data_is_refused(change):
    y, scores = sample("logits", 50)
    frame = pd.DataFrame({"y": y, "s": scores, "amount": 1.0})
    sweep = it.Sweep("y", "s", data=frame)
    change(frame)
    with pytest.raises(ValueError, match="has changed"):
        sweep.rows("fn", 0)
    with pytest.raises(ValueError, match="has changed"):
        sweep.best(it.Cost(fn="amount"))


COLUMN = 'my "score"; --'
QUOTED = '"my ""score""; --"'


def run_sql(connection, column_type, values, rule):
    with closing(connection):
        connection.execute(f"CREATE TABLE t (id INTEGER, {QUOTED} {column_type})")
        connection.executemany("INSERT INTO t VALUES (?, ?)", list(enumerate(values)))
        query = f"SELECT {rule.to_sql(COLUMN)} FROM t ORDER BY id"
        return [flag for (flag,) in connection.execute(query).fetchall()]


@given(datasets(most_rows=12))
def test_every_form_of_a_rule_makes_the_same_decisions(data):
    y, scores, _, lower = data
    assume(scores.dtype != np.uint64)  # beyond SQLite's integers
    threshold = float(str(scores[0])) if scores.dtype.kind == "f" else scores[0].item()
    rule = it.Sweep(y, scores, lower_is_positive=lower).rule(threshold)
    expected = flags(scores, threshold, lower).tolist()
    assert rule.predict(scores).tolist() == expected
    if scores.dtype.kind == "f":
        assert rule.predict(scores.astype(np.float64)).tolist() == expected
    column_type = {"f": "DOUBLE" if scores.itemsize == 8 else "FLOAT", "i": "BIGINT"}
    for connection in (duckdb.connect(), sqlite3.connect(":memory:")):
        found = run_sql(connection, column_type[scores.dtype.kind], scores.tolist(), rule)
        assert found == expected


def test_a_threshold_is_nudged_only_where_needed():
    sweep = it.Sweep([0, 1], np.float32([0.2, 0.7]))
    assert sweep.rule(0.6).threshold == 0.6
    assert sweep.rule(0.2).threshold == 0.2
    assert sweep.rule(0.7).threshold == float(np.float32(0.7))


@pytest.mark.parametrize("lower", [False, True])
def test_a_missing_score_is_never_flagged(lower):
    rule = it.Sweep([0, 1], [0.2, 0.7], lower_is_positive=lower).rule(0.5)
    with pytest.raises(ValueError, match="missing in 1 of 2"):
        rule.predict([0.9, np.nan])
    assert run_sql(duckdb.connect(), "DOUBLE", [None, "nan", 0.5], rule) == [None, None, True]
    assert run_sql(sqlite3.connect(":memory:"), "REAL", ["NA", "", 0.5], rule) == [None, None, 1]


@pytest.mark.parametrize("model", [LogisticRegression, LinearSVC])
@pytest.mark.parametrize("positive", ["bad", "good"])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_to_sklearn_needs_no_refit(model, positive, dtype):
    y, scores = sample("logits", 80)
    features, labels = scores[:, None].astype(dtype), np.where(y, "bad", "good")
    fitted = model().fit(features, labels)
    sweep = it.Sweep.from_estimator(fitted, features, labels, pos_label=positive)
    point = sweep.best("f1")
    flagged = sweep.rule(point.threshold).to_sklearn(fitted).predict(features) == positive
    assert (flagged.sum(), (labels[flagged] == positive).sum()) == (point.flagged, point.tp)


def test_to_sklearn_with_lower_is_positive():
    y, scores = sample("logits", 80)
    fitted = LogisticRegression().fit(scores[:, None], y)
    safety = fitted.predict_proba(scores[:, None])[:, 0]
    rule = it.Sweep(y, safety, lower_is_positive=True).rule(safety[5])
    assert (rule.to_sklearn(fitted).predict(scores[:, None]) == (safety <= safety[5])).all()


def test_to_sklearn_does_not_guess_at_rescaled_scores():
    y, scores = sample("logits", 80)
    fitted = LogisticRegression().fit(scores[:, None], y)
    rule = it.Sweep(y, 100 * fitted.predict_proba(scores[:, None])[:, 1]).rule(30)
    with pytest.raises(ValueError, match="look rescaled"):
        rule.to_sklearn(fitted)


def test_rows_beside_arrays_survive_a_reordered_frame():
    y, scores = sample("logits", 50)
    frame = pd.DataFrame({"truth": y})
    sweep = it.Sweep(y, scores, data=frame)
    frame["truth"] = np.sort(y)
    assert sweep.rows("fn", 0)["truth"].all()
