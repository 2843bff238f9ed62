import numpy as np
import pandas as pd
import pytest
from scipy import stats

import ipythreshold as it
from brute_force import SCORE_KINDS, sample


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    y, a = sample("logits", 400)
    columns = {"y": y, "a": a, "b": a + 6 * rng.normal(size=400), "w": rng.lognormal(size=400)}
    return pd.DataFrame(columns).assign(site=np.arange(400) % 2, loss=np.arange(400) % 9)


def models(frame, **options):
    return it.sweeps("y", ["a", "b"], data=frame, **options).values()


def numbers(result):
    return result.difference, result.low, result.high, result.z, result.p_value


def placements(y, scores):
    wins = (scores[y][:, None] > scores[~y]) + (scores[y][:, None] == scores[~y]) / 2
    return wins.mean(axis=1), wins.mean(axis=0)


@pytest.mark.parametrize("paired", [True, False])
@pytest.mark.parametrize("weights", [None, "w"])
def test_the_bootstrap_agrees_with_delong(frame, paired, weights):
    a, b = models(frame.round(), sample_weight=None if weights is None else frame["w"] ** 0.5)
    exact = it.compare(a, b, paired=paired)
    drawn = it.compare(a, b, lambda s: s.roc_auc(), paired=paired, resamples=400)
    assert drawn.method == "bootstrap"
    assert numbers(drawn)[:3] == pytest.approx(numbers(exact)[:3], abs=(exact.high - exact.low) / 7)


def test_paired_proportions_agree_with_mcnemar(frame):
    a, b = models(frame)
    gaps = ((frame["a"] >= 0) * 1 - (frame["b"] >= 2))[frame["y"]]
    found = it.compare(a, b, "recall", threshold=(0, 2), resamples=5000)
    assert found.difference == pytest.approx(gaps.mean())
    assert (found.low, found.high) == pytest.approx(
        stats.norm.interval(0.95, gaps.mean(), gaps.sem()), abs=0.008
    )


def test_the_p_value_agrees_with_the_interval(frame):
    a, b = models(frame)
    results = [it.compare(a, b, "f1", threshold=(t, 0)) for t in np.linspace(-12, 8, 25)]
    verdicts = [(r.p_value < 0.05, not r.low <= 0 <= r.high) for r in results]
    assert set(verdicts) == {(True, True), (False, False)}


@pytest.mark.parametrize("metric", ["roc_auc", "average_precision"])
def test_equal_models_do_not_differ(frame, metric):
    found = it.compare(*models(frame.assign(b=2 * frame["a"])), metric)
    assert (found.difference, found.z, found.p_value) == (0, 0, 1)
    assert -0.06 < found.low < 0 < found.high < 0.06


def test_an_undefined_figure_gives_nan(frame):
    assert np.isnan(numbers(it.compare(*models(frame.assign(y=True))))).all()


def test_pairing_follows_from_the_data(frame):
    assert it.compare(*models(frame)).paired
    assert not it.compare(*it.sweeps("y", "a", data=frame, by="site").values()).paired
    whole, half = (it.Sweep("y", "a", data=rows) for rows in (frame, frame[:200]))
    assert "unpaired" in repr(it.compare(whole, half))
    a, b = (it.Sweep(frame["y"].to_numpy(), frame[name].to_numpy()) for name in "ab")
    with pytest.raises(ValueError, match=r"paired=True.*paired=False"):
        it.compare(a, b)
    assert it.compare(a, b, paired=True) == it.compare(*models(frame))


def test_a_pairing_that_cannot_hold_is_refused(frame):
    def of(rows):
        return it.Sweep("y", "a", data=rows)

    holes = frame.assign(a=frame["a"].mask(frame.index == 3))
    by_class = [frame.sort_values(["y", name]) for name in "ab"]
    counted = it.Sweep.from_counts([1, 2], [3, 9], [8, 2])
    detected = it.Sweep.from_detections([1, 0], [0.9, 0.4], n_positives=3)
    for (a, b), message in [
        ((of(frame), of(frame[:200])), "400 rows and the other 200"),
        ((of(frame), of(frame.assign(y=~frame["y"]))), "labels differ in 400 rows"),
        (map(of, by_class), "another order"),
        (models(holes, missing="drop"), "dropna"),
        ((counted, counted), "from rows"),
        ((detected, detected), "which object"),
    ]:
        with pytest.raises(ValueError, match=f"cannot hold.*{message}"):
            it.compare(a, b, "average_precision", paired=True)
        assert np.isfinite(it.compare(a, b, "average_precision", paired=False).p_value)
    with pytest.raises(ValueError, match="dropna"):
        it.compare(*models(holes, missing="drop"))


def test_other_weights_need_the_bootstrap(frame):
    a, b = (it.Sweep("y", "a", data=frame, sample_weight=weights) for weights in (None, "w"))
    with pytest.raises(ValueError, match="same sample_weight"):
        it.compare(a, b)
    paired, unpaired = (it.compare(a, b, "eer", paired=flag) for flag in (True, False))
    assert paired.high - paired.low < unpaired.high - unpaired.low


def test_bad_requests_are_refused(frame):
    a, b = models(frame)
    with pytest.raises(TypeError, match="b is Series"):
        it.compare(a, frame["b"])
    with pytest.raises(ValueError, match="one for each sweep, not 3"):
        it.compare(a, b, "f1", threshold=[1, 2, 3])
    with pytest.raises(ValueError, match="paired cannot be 'no'"):
        it.compare(a, b, paired="no")
    with pytest.raises(ValueError, match="detection data"):
        it.compare(a, it.Sweep.from_detections([1], [1], n_positives=2))


# `any_path` stays in force to the end of a module, so the tests that use it come last.
@pytest.mark.parametrize("paired", [True, False])
@pytest.mark.parametrize("kind", SCORE_KINDS)
def test_delongs_test_equals_brute_force(any_path, kind, paired):
    y, first = sample(kind, 90)
    second = np.random.default_rng(1).integers(0, 9, 90) + 2 * y
    mine, theirs = placements(y, first), placements(y, second)
    contrast = np.array([1, -1])
    matrix = sum(np.cov(p, q) / len(p) for p, q in zip(mine, theirs, strict=True))
    error = (contrast @ matrix @ contrast if paired else matrix.trace()) ** 0.5
    gap = mine[0].mean() - theirs[0].mean()
    expected = (gap, *stats.norm.interval(0.9, gap, error), gap / error)
    b = it.Sweep(y, -second, lower_is_positive=True)
    found = it.compare(it.Sweep(y, first), b, paired=paired, level=0.9)
    assert numbers(found) == pytest.approx((*expected, 2 * stats.norm.sf(abs(gap / error))))
    assert (found.paired, found.method) == (paired, "delong")
    assert {type(number) for number in numbers(found)} == {float}


@pytest.mark.parametrize(
    ("metric", "threshold"),
    [("roc_auc", None), ("eer", None), ("f1", 0), (it.Cost(fp=2, fn="loss"), (0, 1))],
)
def test_row_order_changes_nothing(frame, any_path, metric, threshold):
    frame = frame.round({"a": 0, "b": 0})
    first, second = (
        numbers(it.compare(*models(rows, sample_weight="w"), metric, threshold=threshold))
        for rows in (frame, frame.sample(frac=1, random_state=0))
    )
    assert second == pytest.approx(first)
