import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import ipythreshold as it
from brute_force import datasets, sample
from ipythreshold.engine.search import read_goal
from ipythreshold.engine.uncertainty.bags import Bags
from ipythreshold.engine.uncertainty.validation import validation_steps


def figures(result):
    return result.apparent, result.held_out, result.threshold.low, result.threshold.high


def test_noise_flatters_itself_only_on_the_data_that_chose_the_threshold():
    rng, y = np.random.default_rng(0), np.arange(40) < 20
    results = [it.Sweep(y, rng.normal(size=40)).validate("youden", resamples=25) for _ in range(60)]
    assert np.mean([r.apparent for r in results]) == pytest.approx(0.18, abs=0.04)
    assert np.mean([r.held_out for r in results]) == pytest.approx(0, abs=0.04)


@pytest.mark.parametrize("kind", ["logits", "ratings"])
def test_it_agrees_with_resampling_rows(kind):
    (y, scores), rng = sample(kind, 120), np.random.default_rng(0)
    goal, scored = {"at_least": {"recall": 0.8}}, []
    for _ in range(400):
        bag = rng.integers(0, 120, 120)
        rest = np.setdiff1d(np.arange(120), bag)
        threshold = it.Sweep(y[bag], scores[bag]).best("specificity", **goal).threshold
        point = it.Sweep(y[rest], scores[rest]).at(threshold)
        scored.append((point.specificity, point.recall))
    sweep = it.Sweep(y, scores)
    found, best = sweep.validate("specificity", **goal), sweep.best("specificity", **goal)
    recall = found.constraints["recall"]
    assert (found.held_out, recall.held_out) == pytest.approx(np.mean(scored, axis=0), abs=0.025)
    assert (found.apparent, recall.apparent) == (best.specificity, best.recall)
    assert found.threshold.estimate == best.threshold
    assert found.infeasible == 0


@given(datasets(most_rows=20))
def test_the_threshold_lies_between_observed_scores(data):
    y, scores, weights, lower = data
    sweep = it.Sweep(y, scores, sample_weight=weights, lower_is_positive=lower)
    found = sweep.validate("accuracy", resamples=10).threshold
    assert found.low <= found.estimate <= found.high
    assert {found.low, found.high} <= {*scores.tolist(), -np.inf if lower else np.inf}


def test_counts_and_costs_are_scaled_back_to_the_full_sample():
    y, scores = sample("probabilities", 3000)
    frame = pd.DataFrame({"y": y, "s": scores, "loss": np.arange(3000) % 7})
    sweep = it.Sweep("y", "s", data=frame, exposure=30, unit="day")
    for each in (sweep, sweep.with_prevalence(0.1)):
        limits = {"flagged": 600, "fp_per_unit": 50}
        found = each.validate(it.Cost(fp=1, fn="loss"), at_most=limits, resamples=60)
        assert list(found.constraints) == list(limits)
        for figure in (found, *found.constraints.values()):
            assert figure.held_out == pytest.approx(figure.apparent, rel=0.15)


def test_detections_are_scaled_to_all_objects_and_frames():
    sweep = it.Sweep.from_detections(*sample("logits", 3000), n_positives=2000, exposure=1000)
    found = sweep.validate("recall", at_most={"fp_per_unit": 0.5}, resamples=60)
    assert found.held_out == pytest.approx(found.apparent, abs=0.01)
    assert found.constraints["fp_per_unit"].held_out == pytest.approx(0.5, abs=0.02)


def test_billions_of_cases_leave_no_doubt():
    sweep = it.Sweep.from_counts([1, 2, 3], [5e9, 1e10, 3e10], [6e10, 25e9, 5e9])
    found = sweep.validate("youden", resamples=20)
    assert figures(found) == pytest.approx((found.apparent, found.apparent, 3, 3), abs=1e-4)


def test_rare_positives_make_small_samples():
    y, scores = sample("logits", 50_000, prevalence=0.002)
    ranking = it.Sweep(y, scores)._ranking
    goal = read_goal("precision", {"recall": 0.8}, None, None)
    inside, _ = Bags(ranking, goal).draw(np.random.default_rng(0))
    assert len(inside) <= 2 * y.sum() + 1
    assert inside.n_negatives == pytest.approx(ranking.n_negatives)


def test_a_goal_that_wants_false_alarms_sees_every_negative():
    sweep = it.Sweep(np.arange(2000) >= 1990, np.arange(2000))
    found = sweep.validate("precision", at_least={"flagged": 500}, resamples=50)
    assert found.constraints["flagged"].held_out == pytest.approx(500, rel=0.05)


def test_it_says_how_often_the_goal_was_infeasible():
    sweep = it.Sweep.from_detections([1] * 10, np.arange(10), n_positives=20)
    found = sweep.validate("precision", at_least={"recall": 0.49}, resamples=200)
    assert 0.3 < found.infeasible < 0.6
    assert "infeasible in" in repr(found)
    with pytest.raises(ValueError, match=r"highest recall is 0\.5"):
        sweep.validate("precision", at_least={"recall": 0.9})


def test_it_depends_on_the_seed_and_not_on_row_order_or_the_scale_of_weights():
    y, scores = sample("float32", 150)
    weights, rows = np.arange(150) % 4 + 0.5, np.random.default_rng(0).permutation(150)

    def found(y, scores, weights, seed=0):
        sweep = it.Sweep(y, scores, sample_weight=weights)
        return figures(sweep.validate("f1", resamples=40, random_state=seed))

    expected = found(y, scores, weights)
    assert found(y[rows], scores[rows], 100 * weights[rows]) == pytest.approx(expected)
    assert found(y, scores, weights, seed=1) != expected


def test_steps_report_rising_progress_and_end_in_the_result():
    sweep = it.Sweep(*sample("logits", 60))
    *fractions, result = validation_steps(sweep, read_goal("f1", None, None, None), resamples=30)
    assert fractions == sorted(fractions)
    assert 0 == fractions[0] < fractions[-1] < 1
    assert result == sweep.validate("f1", resamples=30)


def test_constraints_that_share_a_name_are_all_reported():
    sweep = it.Sweep(*sample("logits", 60))
    ceilings = {"tpr": 0.95, it.Cost(fp=1): 50, it.Cost(fn=1): 50}
    found = sweep.validate("f1", at_least={"recall": 0.2}, at_most=ceilings, resamples=5)
    assert list(found.constraints) == ["recall", "cost", "cost 2"]
