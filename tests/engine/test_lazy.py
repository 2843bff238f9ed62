"""Lazy frames give the answers of the same data in memory, or a bound that holds."""

import os
from contextlib import contextmanager

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import ipythreshold as it
from brute_force import SCORE_KINDS, cells, counts, sample
from ipythreshold.engine.lazy import counting, survey
from ipythreshold.engine.lazy.sweep import LazySweep


@contextmanager
def local_spark():
    from pyspark.sql import SparkSession

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": "2",
    }
    with SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as session:
        yield session.read.parquet


@pytest.fixture(
    scope="module", params=["duckdb", "polars", pytest.param("spark", marks=pytest.mark.spark)]
)
def lazily(request, tmp_path_factory):
    """Writes columns to Parquet, and opens that in one of the engines."""

    def opener(read):
        def write_and_read(**columns):
            path = tmp_path_factory.mktemp("lazy") / "data.parquet"
            pq.write_table(pa.table(columns), path)
            return read(str(path))

        return write_and_read

    if request.param == "spark":
        with local_spark() as read:
            yield opener(read)
    else:
        yield opener(duckdb.read_parquet if request.param == "duckdb" else pl.scan_parquet)


@pytest.fixture
def _in_bins(monkeypatch):
    monkeypatch.setattr(survey, "MAX_EXACT_SCORES", 20)


# Spark has neither of these types.
KINDS = [kind for kind in SCORE_KINDS if kind not in ("float16", "unsigned")]


@pytest.mark.parametrize("kind", KINDS)
def test_few_distinct_scores_give_the_same_sweep(lazily, kind):
    y, scores = sample(kind, 400)
    lower = KINDS.index(kind) % 2 == 1
    lazy = it.Sweep("y", "s", data=lazily(y=y, s=scores), lower_is_positive=lower)
    memory = it.Sweep(y, scores, lower_is_positive=lower)
    assert lazy.table().equals(memory.table())
    assert lazy.best("f1") == memory.best("f1")
    assert type(lazy.roc_auc()) is float
    assert lazy.interval("roc_auc").low == pytest.approx(memory.interval("roc_auc").low)


@pytest.mark.usefixtures("_in_bins")
@pytest.mark.parametrize("kind", ["probabilities", "logits", "outliers", "infinite", "float32"])
@pytest.mark.parametrize("lower", [False, True])
def test_bins_give_exact_counts_and_true_bounds(lazily, kind, lower):
    y, scores = sample("probabilities" if kind == "float32" else kind, 40_000)
    scores = scores.astype(np.float32) if kind == "float32" else scores
    y ^= lower
    lazy = it.Sweep("y", "s", data=lazily(y=y, s=scores), lower_is_positive=lower)
    memory = it.Sweep(y, scores, lower_is_positive=lower)
    table = lazy.table()
    assert len(table) < len(memory.table())
    assert np.array_equal(table[["tp", "fp", "fn", "tn"]].T, cells(memory.at(table["threshold"])))

    thresholds = [*scores[:5].tolist(), 0.7, np.inf, -np.inf]
    expected = [counts(y, scores, t, None, lower) for t in thresholds]
    assert list(zip(*cells(lazy.at(thresholds)), strict=True)) == expected
    assert cells(lazy.at(thresholds[0])) == expected[0]

    figures = [it.Summary(name) for name in ("roc_auc", "average_precision", "eer", "min_dcf")]
    figures += [
        it.Summary("partial_auc", fpr=(0, 0.1)),
        it.Summary("average_precision", method="envelope"),
    ]
    for figure in figures:
        found = figure(lazy)
        assert abs(found - figure(memory)) <= found.bound + 1e-12, figure
    assert lazy.roc_auc().bound < 1e-3
    assert "±" in repr(lazy.roc_auc())

    for metric, floors in (("f1", {}), ("precision", {"recall": 0.9})):
        found, exact = (sweep.best(metric, at_least=floors) for sweep in (lazy, memory))
        assert cells(found) == counts(y, scores, found.threshold, None, lower)
        assert 0 <= getattr(exact, metric) - getattr(found, metric) <= found.bound


@pytest.mark.usefixtures("_in_bins")
def test_weights_groups_models_costs_and_rows(lazily):
    y, scores = sample("probabilities", 20_000)
    rng = np.random.default_rng(1)
    columns = {
        "y": np.where(y, rng.choice(["fraud", " Fraud"], len(y)), "ok"),
        "a": scores,
        "b": (scores + rng.normal(0, 0.2, len(y))).round(1),
        "w": rng.integers(0, 8, len(y)) / 4,
        "site": rng.choice(
            np.array(["north", "NORTH", "south", None]), len(y), p=[0.4, 0.1, 0.4, 0.1]
        ),
        "amount": rng.integers(1, 90, len(y)),
    }
    options = {"by": "site", "sample_weight": "w", "pos_label": "fraud"}
    lazy = it.sweeps("y", ["a", "b"], data=lazily(**columns), **options)
    memory = it.sweeps("y", ["a", "b"], data=pd.DataFrame(columns), **options)
    assert [str(name).lower() for name in lazy] == [str(name).lower() for name in memory]
    cost = it.Cost(fp=2, fn="amount")
    for mine, theirs in list(zip(lazy.values(), memory.values(), strict=True))[::2]:
        threshold = theirs.best("youden").threshold
        assert mine.at(threshold) == theirs.at(threshold)
        assert cost(mine.at(threshold)) == pytest.approx(cost(theirs.at(threshold)))
        found, expected = (s.interval("recall", threshold=threshold) for s in (mine, theirs))
        assert found.low == pytest.approx(expected.low)
        rare = [s.with_prevalence(0.01).at(threshold).precision for s in (mine, theirs)]
        assert rare[0] == pytest.approx(rare[1])
        found, expected = (s.rows("fp", threshold, limit=7) for s in (mine, theirs))
        assert list(found.columns) == list(columns)
        assert list(found[mine.name]) == list(expected[mine.name])
    with pytest.raises(ValueError, match="weighted lazy"):
        mine.interval("roc_auc")


@pytest.mark.usefixtures("_in_bins")
def test_the_explorer_stops_need_no_query(lazily, monkeypatch):
    y, scores = sample("probabilities", 60_000, prevalence=0.02)
    data = lazily(y=y, s=scores, site=np.arange(len(y)) % 2)
    groups = it.sweeps("y", "s", data=data, by="site")
    monkeypatch.setattr(counting.Counter, "lines", lambda *_: pytest.fail("ran a query"))
    ex = it.explore(groups)
    points = ex.plots["roc"]._hub.points[1]
    assert np.array_equal(
        cells(points), cells(it.Sweep(y[1::2], scores[1::2]).at(points.threshold))
    )
    assert np.median([len(str(threshold)) for threshold in points.threshold]) <= 6
    assert ex.state.tie == "threshold"
    assert "counted in bins" in repr(ex)
    ex.close()


@pytest.mark.usefixtures("_in_bins")
def test_a_saturated_tail_keeps_its_detail_and_bounds_reach_comparisons(lazily):
    y, z = sample("logits", 30_000)
    scores = 1 / (1 + np.exp(80 - 3 * z))
    groups = it.sweeps("y", "s", data=lazily(y=y, s=scores, g=np.arange(len(y)) % 2), by="g")
    assert groups[0].roc_auc().bound < 0.002
    exact = it.compare(*it.sweeps(y, scores, by=np.arange(len(y)) % 2).values())
    found = it.compare(*groups.values())
    assert found.low <= exact.low < exact.high <= found.high
    assert found.p_value >= exact.p_value
    assert "roc_auc_bound" in it.ThresholdState(groups).summary()


REFUSALS = {
    "y_score is missing in 2 of 4": {"y": [0, 1, 0, 1], "s": [0.1, np.nan, None, 0.4]},
    "y_true is missing in 1 of 2": {"y": ["1", " "], "s": [0.1, 0.2]},
    "Which class is positive": {"y": ["a", "b"], "s": [0.1, 0.2]},
    "3 labels": {"y": [0, 1, 2], "s": [0.1, 0.2, 0.3]},
    "look swapped": {"y": np.linspace(0, 1, 3000), "s": np.arange(3000) % 2},
    "'0,73'.*comma": {"y": [0, 1], "s": ["0.5", "0,73"]},
    "Did you mean 'ss'": {"y": [0, 1], "ss": [0.1, 0.2]},
    "1 negative or infinite": {"y": [0, 1], "s": [0.1, 0.2], "w": [1, -2]},
    "no rows to count": {"y": [0], "s": [0.1], "w": [0]},
}


@pytest.mark.parametrize("message", REFUSALS)
def test_the_input_rules_are_the_same(lazily, message):
    columns = REFUSALS[message]
    with pytest.raises(ValueError, match=message):
        it.Sweep("y", "s", data=lazily(**columns), sample_weight="w" if "w" in columns else None)


def test_text_scores_empty_rows_and_dropping(lazily):
    data = lazily(y=["yes", "No ", None, "YES", "no"], s=[" 0.9", "1e-1", "", "NaN", ".5"])
    sweep = it.Sweep("y", "s", data=data, pos_label="yes", missing="drop")
    assert isinstance(sweep, LazySweep)
    assert cells(sweep.at(0.5)) == (1, 1, 0, 1)
    assert sweep._about.dropped == 1
    with pytest.raises(ValueError, match="cannot be paired"):
        it.compare(sweep, it.Sweep("y", "s", data=data, pos_label="yes", missing="drop"))


@pytest.mark.usefixtures("_in_bins")
def test_a_table_that_has_changed_is_refused():
    y, scores = sample("probabilities", 40_000)
    with duckdb.connect() as database:
        database.from_df(pd.DataFrame({"y": y, "s": scores})).create("scored")
        sweep = it.Sweep("y", "s", data=database.table("scored"))
        database.execute("UPDATE scored SET s = 1 - s")
        with pytest.raises(ValueError, match="has changed"):
            sweep.rows("fn", 0.5)
        with pytest.raises(ValueError, match="has changed"):
            sweep.at(scores[:20])
