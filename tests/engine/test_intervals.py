import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy import stats

import ipythreshold as it
from brute_force import datasets, sample
from ipythreshold.engine import threads
from ipythreshold.engine.builtin_metrics import BUILT_IN
from ipythreshold.engine.uncertainty import figures, pools, progress
from ipythreshold.engine.uncertainty.batch_areas import AREAS
from ipythreshold.engine.uncertainty.figures import Area, OfSweep
from ipythreshold.engine.uncertainty.proportions import proportion_bounds
from ipythreshold.engine.uncertainty.samples import Sampler

Z = stats.norm.ppf(0.975)
PROPORTIONS = [m for name, m in BUILT_IN.items() if m.name == name and m.facts.whole]
EXTENT = {"exposure": 40, "unit": "day"}
#: One of each kind of interval, as (metric, threshold).
KINDS = [(name, None) for name in AREAS] + [(lambda s: s.partial_auc(fpr=(0, 0.3)), None)]
KINDS += [(name, 0.5) for name in ("recall", "precision", "accuracy", "f1", "mcc")]


def ends(interval):
    return interval.low, interval.high


def all_ends(sweep):
    return np.array([ends(sweep.interval(m, threshold=t, resamples=100)) for m, t in KINDS])


def wilson(hits, cases, level=0.95):
    return tuple(stats.binomtest(hits, cases).proportion_ci(level, "wilson"))


@pytest.mark.parametrize("metric", PROPORTIONS, ids=lambda metric: metric.name)
def test_proportions_get_wilsons_interval(metric):
    sweep = it.Sweep(*sample("probabilities", 70))
    thresholds = [0.1, 0.5, 0.8]
    bands = proportion_bounds(sweep.at(thresholds), metric, 0.9)
    for threshold, *band in zip(thresholds, *bands, strict=True):
        point = sweep.at(threshold)
        hits, cases = (
            sum(getattr(point, cell) for cell in cells)
            for cells in (metric.facts.part, metric.facts.whole)
        )
        found = sweep.interval(metric.name, threshold=threshold, level=0.9)
        assert ends(found) == tuple(band) == pytest.approx(wilson(hits, cases, 0.9))
        assert (found.estimate, found.level, found.method) == (hits / cases, 0.9, "wilson")
        assert type(found.low) is type(found.high) is type(found.estimate) is float


def test_the_default_for_auc_is_the_logit_form_unless_one_class_is_small_and_rare():
    balanced = it.Sweep(*sample("logits", 80))
    assert balanced.interval("roc_auc") == balanced.interval("roc_auc", method="delong-logit")
    rare = it.Sweep(np.arange(1020) < 20, np.r_[np.arange(20) + 950.5, np.arange(1000)])
    default, logit = rare.interval("roc_auc"), rare.interval("roc_auc", method="delong-logit")
    assert default.method == "delong-newcombe"
    assert default.low < logit.low < logit.high == default.high


def test_perfect_separation_gets_newcombes_interval():
    found = it.Sweep(np.arange(20) >= 10, np.arange(20)).interval("roc_auc")
    area = found.low
    variance = area * (1 - area) * (1 + 9 * ((1 - area) / (2 - area) + area / (1 + area))) / 100
    assert (found.method, found.high) == ("newcombe", 1)
    assert 1 - area == pytest.approx(Z * variance**0.5)


def test_the_bootstrap_of_a_proportion_is_the_mid_p_interval():
    sweep = it.Sweep.from_counts([0, 1], [12, 8], [30, 4])
    found = sweep.interval("recall", threshold=1, method="bootstrap", resamples=100_000)
    tails = [(stats.binom.sf(8, 20, p) + stats.binom.sf(7, 20, p)) / 2 for p in ends(found)]
    assert tails == pytest.approx([0.025, 0.975], abs=0.004)


def test_the_bootstrap_agrees_with_resampling_rows():
    y, scores = sample("probabilities", 1500)
    amounts, rng = np.arange(1500) % 17, np.random.default_rng(0)

    def of_rows(rows):
        sweep = it.Sweep(y[rows], scores[rows])
        missed = amounts[rows] @ (y & (scores < 0.5))[rows]
        return sweep.average_precision(), sweep.at(0.5).f1, missed

    plain = np.quantile(
        [of_rows(rng.integers(0, 1500, 1500)) for _ in range(400)], [0.025, 0.975], 0
    )
    sweep = it.Sweep(y, scores)
    asked = [("average_precision", None), ("f1", 0.5), (it.Cost(fn=amounts), 0.5)]
    for (metric, threshold), (low, high) in zip(asked, plain.T, strict=True):
        found = sweep.interval(metric, threshold=threshold)
        assert ends(found) == pytest.approx((low, high), abs=0.25 * (high - low))


@pytest.mark.parametrize("name", ["roc_auc", "average_precision", "eer"])
@pytest.mark.parametrize("shift", [0.5, 6])
def test_blocks_of_scores_move_as_the_single_scores_do(monkeypatch, name, shift):
    rng, y = np.random.default_rng(0), np.arange(12_000) < 6000
    scores, exact, in_blocks = rng.normal(size=12_000) + shift * y, [], []
    for weights in rng.exponential(size=(12, 12_000)):
        sweep = it.Sweep(y, scores, sample_weight=weights)
        exact.append(getattr(sweep, name)())
        tied = it.Sweep._of(pools.in_blocks(sweep._ranking), sweep._about, None)
        in_blocks.append(getattr(tied, name)())
    assert np.std(np.subtract(in_blocks, exact)) < 0.2 * np.std(exact)

    sweep = it.Sweep(y, scores)
    quick = ends(sweep.interval(name, method="bootstrap", resamples=400))
    monkeypatch.setattr(figures, "MOST_SCORES_APART", 10**6)
    plain = ends(sweep.interval(name, method="bootstrap", resamples=400))
    assert quick == pytest.approx(plain, abs=0.2 * np.ptp(plain))


@pytest.mark.parametrize("name", AREAS)
@given(datasets(most_rows=30))
def test_batched_areas_equal_the_methods_of_a_sweep(name, data):
    y, scores, weights, lower = data
    options = {"lower_is_positive": lower, **EXTENT}
    sweep = it.Sweep(y, scores, sample_weight=weights, **options)
    if weights is None and len(y) % 2:
        sweep = it.Sweep.from_detections(y, scores, n_positives=y.sum() + 2, **options)
    area = Area(sweep, name)
    if np.isnan(area.estimate()) or np.isinf(scores.astype(float)).any():
        return
    pooled = [pools.pool([rows]) for rows in area.rows()]
    (samples,) = Sampler([area.ranking], pooled, [area.ends()], 1).draw(np.random.default_rng(0), 4)
    plain = OfSweep(sweep, lambda s: getattr(s, name)()).in_samples(samples)
    assert area.in_samples(samples) == pytest.approx(plain, abs=1e-9)


@given(datasets(most_rows=12))
def test_no_interval_is_zero_wide_or_leaves_its_range(data):
    y, scores, weights, lower = data
    sweep = it.Sweep(y, scores, sample_weight=weights, lower_is_positive=lower)
    threshold = scores[0].item()
    at = [(name, threshold) for name in ("recall", "precision", "npv", "accuracy", "f1")]
    areas = [(name, None) for name in ("roc_auc", "average_precision", "eer")]
    for each in [sweep, *([sweep.with_prevalence(0.02)] if 0 < y.mean() < 1 else [])]:
        for metric, threshold in at + areas:
            found = each.interval(metric, threshold=threshold, resamples=200)
            if np.isnan(found.estimate):
                assert np.isnan(ends(found)).all()
            else:
                assert 0 <= found.low <= found.estimate <= found.high <= 1
                assert found.high - found.low > 1e-6, metric


@pytest.mark.parametrize("cases", [2, 10**9])
def test_a_perfect_classifier_is_still_uncertain(cases):
    sweep = it.Sweep.from_counts([0.1, 0.9], [0, cases], [cases, 0])
    for metric, threshold in KINDS:
        if metric != "log_average_miss_rate":
            found = sweep.interval(metric, threshold=threshold)
            assert (-1 if metric == "mcc" else 0) <= found.low < found.high <= 1


def test_counts_stand_for_that_many_cases():
    y, scores = sample("probabilities", 300)
    scores = scores.round(1)
    counted = it.Sweep.from_counts(scores, y * 1, ~y * 1, **EXTENT)
    assert all_ends(counted) == pytest.approx(all_ends(it.Sweep(y, scores, **EXTENT)))
    huge = it.Sweep.from_counts(scores, y * 10**8, ~y * 10**8)
    for metric, threshold in [("roc_auc", None), ("average_precision", None), ("f1", 0.5)]:
        wide, narrow = (
            np.ptp(ends(s.interval(metric, threshold=threshold))) for s in (counted, huge)
        )
        assert narrow == pytest.approx(wide / 10**4, rel=0.2)


@pytest.mark.parametrize("factor", [100, 1e-30])
def test_the_scale_of_the_weights_changes_nothing(factor):
    y, scores = sample("probabilities", 120)
    uneven = np.random.default_rng(0).lognormal(size=120)

    def found(weights, times):
        return all_ends(
            it.Sweep(y, scores, sample_weight=weights, exposure=400 * times, unit="day")
        )

    assert found(uneven * factor, factor) == pytest.approx(found(uneven, 1))
    assert found(np.full(120, factor), factor) == pytest.approx(found(None, 1))


def test_an_assumed_prevalence_invents_no_cases():
    sweep = it.Sweep.from_counts([0, 1], [100, 400], [900, 100])
    assumed = sweep.with_prevalence(0.01)
    for metric, threshold in [("recall", 1), ("fpr", 1), ("roc_auc", None), ("eer", None)]:
        before, after = (ends(s.interval(metric, threshold=threshold)) for s in (sweep, assumed))
        assert after == pytest.approx(before)
    # The usual large-sample interval for the likelihood ratio, turned into a PPV.
    error = (0.2 / 400 + 0.9 / 100) ** 0.5
    odds = 8 / 99 * np.exp(np.array([-Z, Z]) * error)
    for method in (None, "bootstrap"):
        found = assumed.interval("ppv", threshold=1, method=method, resamples=5000)
        assert ends(found) == pytest.approx(odds / (1 + odds), rel=0.015)


def test_detections_resample_missed_objects_and_take_false_alarms_as_poisson():
    sweep = it.Sweep.from_detections([1] * 30 + [0] * 50, [1] * 80, n_positives=60, exposure=10)
    assert ends(sweep.interval("recall", threshold=0)) == pytest.approx(wilson(30, 60))
    drawn = sweep.interval(lambda s: s.at(0).recall)
    assert ends(drawn) == pytest.approx(wilson(30, 60), abs=0.02)
    alarms = sweep.interval("fp_per_unit", threshold=0, resamples=20_000)
    assert ends(alarms) == pytest.approx(stats.gamma.ppf([0.025, 0.975], 50.5) / 10, rel=0.02)
    for metric, threshold in [("roc_auc", None), ("fpr", 0), ("mcc", 0)]:
        assert np.isnan(ends(sweep.interval(metric, threshold=threshold))).all()
    nothing = it.Sweep.from_detections([], [], n_positives=5, exposure=10)
    assert nothing.interval("average_precision").high > 0
    assert nothing.interval("log_average_miss_rate").low < 1
    assert nothing.interval("recall", threshold=0).high == pytest.approx(wilson(0, 5)[1])


def test_results_depend_on_the_seed_alone(monkeypatch):
    y, scores = sample("float32", 400)
    frame = pd.DataFrame(
        {"y": y, "s": scores, "w": np.arange(400) % 5 + 0.3, "loss": np.arange(400)}
    )

    def found(rows, **options):
        sweep = it.Sweep("y", "s", data=rows, sample_weight="w", **EXTENT)
        cost = it.Cost(fp=1, fn="loss")
        return [
            *all_ends(sweep).ravel(),
            *ends(sweep.interval(cost, threshold=0.5, **options)),
            *ends(sweep.interval(lambda s: cost(s.best(cost)), resamples=20)),
        ]

    expected = found(frame)
    assert found(frame.sample(frac=1, random_state=0)) == pytest.approx(expected)
    assert found(frame, random_state=1) != expected
    monkeypatch.setattr(threads, "MIN_ROWS", 1)
    monkeypatch.setattr(threads, "WORKERS", 3)
    assert found(frame) == expected


def test_small_samples_are_covered():
    rng, y = np.random.default_rng(0), np.arange(60) < 30
    shift = 2**0.5 * stats.norm.ppf(0.95)
    error = stats.norm.cdf(-shift / 2)
    truths = [("roc_auc", None, 0.95), ("eer", None, error), ("f1", shift / 2, 1 - error)]
    held = []
    for _ in range(200):
        weights = rng.lognormal(0, 0.5, 60)
        sweep = it.Sweep(y, rng.normal(size=60) + shift * y, sample_weight=weights)
        found = [(sweep.interval(m, threshold=t, resamples=300), truth) for m, t, truth in truths]
        held.append([each.low <= truth <= each.high for each, truth in found])
    assert np.mean(held, axis=0).min() >= 0.9


def test_only_slow_work_shows_progress_and_it_can_be_interrupted(monkeypatch, capsys):
    sweep, clock, calls = it.Sweep(*sample("logits", 50)), [0], []
    monkeypatch.setattr(progress, "monotonic", lambda: clock[0])
    sweep.interval("eer")
    assert capsys.readouterr() == ("", "")

    def slow(sweep):
        clock[0] += 0.1
        calls.append(sweep)
        if len(calls) == 50:
            raise KeyboardInterrupt
        return 0

    with pytest.raises(KeyboardInterrupt):
        sweep.interval(slow, resamples=100)
    printed = capsys.readouterr().err
    assert "Resampling:  38%" in printed
    assert printed.endswith(" \r")
    assert len(calls) == 50


@pytest.mark.parametrize(
    ("metric", "options", "message"),
    [
        ("roc_acu", {}, "Did you mean 'roc_auc'"),
        ("recall", {}, "threshold=0.5"),
        ("eer", {"threshold": 0.5}, "Leave threshold out"),
        (lambda c: c.tp, {"threshold": 0.5}, "Metric"),
        ("recall", {"threshold": [0.1, 0.2]}, "must be a number"),
        ("f1", {"threshold": 0.5, "method": "wilson"}, "for proportions.*'bootstrap'"),
        ("eer", {"method": "delong"}, "for roc_auc"),
        ("roc_auc", {"method": "DeLong"}, "Did you mean 'delong'"),
        ("roc_auc", {"level": 95}, r"pass 0\.95"),
        ("roc_auc", {"level": 1}, "below 1"),
        ("roc_auc", {"levl": 0.9}, "Did you mean 'level'"),
        ("eer", {"resamples": 0.5}, "whole number"),
        ("eer", {"random_state": -1}, "random_state"),
        ("log_average_miss_rate", {}, "needs an exposure"),
        (lambda s: s.at(0.5), {}, "one number, not OperatingPoint"),
        (3, {}, "a name, a Metric or a function"),
    ],
)
def test_bad_requests_are_refused(metric, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        it.Sweep(*sample("probabilities", 20)).interval(metric, **options)


# `any_path` stays in force to the end of a module, so the tests that use it come last.
@given(datasets())
def test_delong_equals_brute_force(any_path, data):
    y, scores, weights, lower = data
    if min(y.sum(), (~y).sum()) < 2:
        return
    first, second = (scores[~y], scores[y][:, None])[:: -1 if lower else 1]
    wins = (second > first) + (second == first) / 2
    shares = [np.ones(mask.sum()) if weights is None else weights[mask] for mask in (y, ~y)]
    shares = [share / share.sum() for share in shares]
    auc, variance = shares[0] @ wins @ shares[1], 0
    for share, placed in zip(shares, (wins @ shares[1], shares[0] @ wins), strict=True):
        cases, squares = 1 / (share @ share), (placed - auc) ** 2
        variance += max(share @ squares, cases * share**2 @ squares) / (cases - 1)
    sweep = it.Sweep(y, scores, sample_weight=weights, lower_is_positive=lower)
    expected = np.clip(auc + np.array([-Z, Z]) * variance**0.5, 0, 1)
    assert ends(sweep.interval("roc_auc", method="delong")) == pytest.approx(expected, abs=1e-12)
    if variance > 1e-20:
        logits = math.log(auc / (1 - auc)) + np.array([-Z, Z]) * variance**0.5 / (auc * (1 - auc))
        found = sweep.interval("roc_auc", method="delong-logit")
        assert ends(found) == pytest.approx(stats.logistic.cdf(logits))
