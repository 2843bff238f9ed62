"""Each shortcut that large data takes gives what the plain computation gives."""

import threading
from dataclasses import replace

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ipythreshold as it
from brute_force import SCORE_KINDS, cells, datasets, sample
from ipythreshold.engine import areas, runs, sorting, threads
from ipythreshold.engine.columns import select
from ipythreshold.engine.factorize import factorize
from ipythreshold.engine.keys import KeyOrder

pytestmark = pytest.mark.usefixtures("any_path")

SEEDS = st.integers(0, 2**16)


def check_order(keys):
    ordered, rows = sorting.sort_with_order(keys)
    expected = keys.argsort(kind="stable")
    assert rows.tolist() == expected.tolist()
    assert (ordered.dtype, ordered.tobytes()) == (keys.dtype, keys[expected].tobytes())


@given(datasets(most_rows=200))
def test_sort_with_order_is_a_stable_argsort(data):
    check_order(data[1])


@settings(max_examples=200)
@given(st.sampled_from(["f8", "f4", "f2", "i8", "u8"]), SEEDS, st.integers(0, 100))
def test_sort_with_order_tells_neighbours_apart_across_the_whole_range(dtype, seed, rows):
    rng, bits = np.random.default_rng(seed), np.dtype(f"u{dtype[1]}")
    top = np.iinfo(bits).max
    centres = np.r_[np.array([0, top // 2, top], bits), rng.integers(top, size=2, dtype=bits)]
    keys = (rng.choice(centres, rows) + rng.integers(300, size=rows, dtype=bits) - 9).view(dtype)
    check_order(keys[keys == keys])


@given(datasets())
def test_split_and_gather_equal_indexing(data):
    y, scores, *_ = data
    positives, negatives = sorting.split_by_class(y, scores)
    assert (positives.tolist(), negatives.tolist()) == (scores[y].tolist(), scores[~y].tolist())
    rows = np.random.default_rng(0).permutation(len(y))
    assert sorting.gather(scores, rows).tolist() == scores[rows].tolist()


@settings(max_examples=150)
@given(datasets(most_rows=300), st.booleans(), st.none() | st.integers(0, 300))
def test_input_that_is_sorted_or_one_swap_away_from_it(data, falls, swap):
    y, scores, _, lower = data
    rows = scores.argsort()[:: -1 if falls else 1]
    if swap is not None:
        pair = np.array([swap, swap + 1]) % len(y)
        rows[pair] = rows[pair[::-1]]
    order = KeyOrder(scores.dtype, lower)
    found = sorting.sorted_keys(y[rows], scores[rows], order)
    assert [keys.tolist() for keys in found] == [sorted(order.flip(scores[m])) for m in (y, ~y)]


@given(datasets(most_rows=900))
def test_locate_equals_binary_searches(data):
    y, scores, *_ = data
    rising, among = np.sort(scores[y]), np.sort(scores[~y])
    for keys in (rising, np.unique(rising)):
        expected = [among.searchsorted(keys, side) for side in ("left", "right")]
        np.testing.assert_array_equal(areas.locate(keys, among), expected)


def test_areas_pass_over_leading_rows_that_weigh_nothing():
    ranking = it.Sweep([1, 0, 1, 0, 1], [1, 2, 3, 4, 5])._ranking
    positives = ranking.positives.reweighted(np.array([1, 1, 0]))
    found = areas.auc_and_ap(replace(ranking, positives=positives))
    assert found == pytest.approx((0.25, 0.5))


@given(st.lists(st.integers(0, 90), max_size=3))
def test_sort_each_sorts_arrays_of_any_sizes(sizes):
    arrays = [np.random.default_rng(size).integers(20, size=size) for size in [*sizes, 5]]
    expected = [sorted(array) for array in arrays]
    threads.sort_each(*arrays)
    assert [list(array) for array in arrays] == expected


@given(st.lists(st.sampled_from([1, 1, 2, 3, 63, 64, 65, 300, 20_000]), max_size=9))
def test_runs_of_any_lengths_are_found(lengths):
    values = np.array([-np.inf, *range(7), np.inf])[9 - len(lengths) :]
    keys, starts = values.repeat(lengths), np.cumsum([0, *lengths])[:-1].tolist()
    assert runs.run_starts(keys).tolist() == starts
    assert runs.count_runs(keys) == len(starts)
    found, where = runs.distinct(keys)
    assert found.tolist() == values.tolist()
    assert list(range(len(keys)) if where is None else where) == starts


@given(st.sampled_from(list(SCORE_KINDS)), SEEDS, st.integers(1, 400), st.booleans())
def test_a_table_of_many_blocks_equals_queries(kind, seed, rows, lower):
    y, scores = sample(kind, rows, seed)
    sweep = it.Sweep(y, scores, lower_is_positive=lower)
    table = sweep.table("mcc")
    thresholds = sorted({*scores.tolist(), -np.inf if lower else np.inf}, reverse=not lower)
    point = sweep.at(thresholds)
    assert table["threshold"].tolist() == thresholds
    np.testing.assert_array_equal(table.iloc[:, 1:].T, [*cells(point), point.mcc])


def test_a_table_keeps_every_digit_when_only_some_blocks_are_huge():
    scores = [*range(40), 2**60 + 1]
    table = it.Sweep(np.arange(41) % 2, scores).table()
    assert table["threshold"].tolist() == [np.inf, *scores[::-1]]


@settings(max_examples=150)
@given(SEEDS, st.sampled_from(["logits", "float32"]), st.integers(0, 6), st.booleans())
def test_pruning_in_rounds_equals_a_full_scan(seed, kind, which, is_constrained):
    y, scores = sample(kind, 300, seed)
    amounts = np.random.default_rng(seed).integers(0, 9, 300)
    costs = [it.Cost(tp=3, fp=3, fn=amounts), it.Cost(tp=-amounts, fp=amounts, tn=1)]
    costs += [it.Cost(fp=1, fn=amounts - 3), it.Cost(fp=1, fn=2)]
    sweep = it.Sweep(y, scores)
    metric = [*costs, "f1", "mcc", "precision"][which]
    # Nothing is assumed of a user's own metric, so these are scanned in full.
    plain, recall = (
        it.Metric("own", m, greater_is_better=False)
        if isinstance(m, it.Cost)
        else it.Metric("own", lambda c, name=m: getattr(c, name))
        for m in (metric, "recall")
    )
    floor = 0.8 * is_constrained
    found = sweep.best(metric, at_least={"recall": floor})
    assert found == sweep.best(plain, at_least={recall: floor})


def fresh(word):
    return word and word.encode().decode()


TEXT_CONTAINERS = {
    "shared objects": lambda words: np.array(words, object),
    "an object a row": lambda words: np.array([*map(fresh, words)], object),
    "some shared": lambda words: np.array([*map(fresh, words[:3]), *words[3:]], object),
    "strided objects": lambda words: np.array(words, object).repeat(2)[::2],
    "numpy": lambda words: np.ma.array([w or "" for w in words], mask=[not w for w in words]),
    "pandas python": lambda words: pd.Series(words, dtype="string[python]"),
    "pandas arrow": lambda words: pd.Series(words, dtype="string[pyarrow]"),
    "pandas default": pd.Series,
    "polars": lambda words: pl.Series(words, dtype=pl.String),
    "polars categorical": lambda words: pl.Series(words, dtype=pl.Categorical),
    "polars enum": lambda words: pl.Series(words, dtype=pl.Enum(["odd", "bad", "good"])),
    "arrow": lambda words: pa.chunked_array([words[:2], words[2:]], pa.string()),
}


def decoded(values):
    codes, known = factorize(select("y_true", values, None))
    assert len(set(known)) == len(known)
    return [None if code < 0 else known[code] for code in codes]


@pytest.mark.parametrize("container", TEXT_CONTAINERS.values(), ids=TEXT_CONTAINERS)
@settings(max_examples=25)
@given(SEEDS, st.sampled_from([0, 0.02, 0.5]), st.sampled_from(["bad", "odd", None]))
def test_text_is_coded_exactly_whatever_the_sample_misses(container, seed, share, stray):
    rng = np.random.default_rng(seed)
    words = [["good", "bad"][int(draw < share)] for draw in rng.random(70)]
    words[rng.integers(70)] = stray
    assert decoded(container(words)) == words


@given(SEEDS, st.sampled_from([0, 0.02, 0.5]), st.sampled_from([0, 1, 2, np.nan]))
def test_numbers_are_coded_exactly_whatever_the_sample_misses(seed, share, stray):
    rng = np.random.default_rng(seed)
    flags = rng.random(70) < share
    values = flags.astype(type(stray))
    values[rng.integers(70)] = stray
    assert decoded(values) == [None if v != v else v for v in values.tolist()]
    assert decoded(pl.Series(flags)) == flags.tolist()


@given(SEEDS, st.integers(1, 120), st.sampled_from([1, 3, 40]), st.sampled_from([0, -7, 10**12]))
def test_groups_equal_masks(seed, rows, count, first):
    y, scores = sample("float32", rows, seed)
    by = first + 3 * np.random.default_rng(seed).integers(count, size=rows)
    groups = it.sweeps(y, scores, by=by)
    assert list(groups) == sorted(set(by.tolist()))
    for name, group in groups.items():
        alone = it.Sweep(y[by == name], scores[by == name])
        assert cells(group.at(0.5)) == cells(alone.at(0.5))
        assert sorted(group.rows("tp", 0).index) == np.flatnonzero(y & (by == name)).tolist()


def test_groups_are_only_the_categories_that_occur():
    by = pd.Series(pd.Categorical([299, None, 4, 299], categories=range(300)))
    groups = it.sweeps([0, 1, 1, 1], [1, 2, 3, 4], by=by)
    sizes = [(name, s.n_positives, s.n_negatives) for name, s in groups.items()]
    assert sizes == [(4, 1, 0), (299, 1, 1), ("(missing)", 1, 0)]


@pytest.mark.parametrize("row", [0, 7, 8, 2**17, 200_000])
def test_one_changed_or_missing_value_is_noticed_wherever_it_lies(row, monkeypatch):
    monkeypatch.setattr(threads, "CHUNK", 2**17)
    y, scores = sample("logits", 200_001)
    weights = np.ones(len(y))
    sweep = it.Sweep(y, scores, sample_weight=weights)
    for column, value in ((y, not y[row]), (scores, -scores[row]), (weights, 2)):
        before, column[row] = column[row], value
        with pytest.raises(ValueError, match="has changed"):
            sweep.rows("tp", 0)
        column[row] = before
    scores[row] = np.nan
    with pytest.raises(ValueError, match="missing in 1 of"):
        it.Sweep(y, scores)


def test_threads_keep_the_order_raise_the_first_error_and_do_not_last():
    def fail_from_nine(item):
        if item >= 9:
            raise ValueError(item)

    before = threading.active_count()
    assert threads.in_threads(str, range(50), 10**9) == [*map(str, range(50))]
    with pytest.raises(ValueError, match=r"^9$"):
        threads.in_threads(fail_from_nine, range(50), 10**9)
    assert threading.active_count() == before


def test_the_work_is_done_where_no_thread_can_start(monkeypatch):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert threads.in_threads(str, range(50), 10**9) == [*map(str, range(50))]
