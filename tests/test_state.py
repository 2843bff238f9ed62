import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import ipythreshold as it
from brute_force import cells, counts, datasets, every_threshold, sample


def models():
    y, first = sample("probabilities", 200)
    second = (100 * first + np.random.default_rng(5).normal(0, 20, 200)).round(-1)
    frame = pd.DataFrame({"y": y, "a": first, "b": second, "site": np.arange(200) % 3})
    return frame, it.sweeps("y", ["a", "b"], data=frame)


def test_it_opens_at_a_half_or_at_the_prevalence():
    assert it.ThresholdState(it.Sweep(*sample("probabilities", 100))).threshold == 0.5
    y, scores = sample("logits", 5000)
    for sweep in (it.Sweep(y, scores), it.Sweep(y, (scores - scores.min()) / 1000)):
        state = it.ThresholdState(sweep)
        assert state.point.flagged == pytest.approx(y.sum(), rel=0.02)
        assert len(str(state.threshold)) <= 6


def test_bad_values_leave_the_state_as_it_was():
    state = it.ThresholdState(models()[1], threshold=0.123456789)
    before = state.trait_values()
    bad = {"threshold": np.nan, "focus": "c", "tie": "fp_per_unit", "prevalence": 30}
    for name, value in (bad | {"cost": it.Cost(fn="amount"), "hidden": ["c"]}).items():
        with pytest.raises(ValueError, match=r"\."):
            setattr(state, name, value)
    assert state.trait_values() == before
    assert state.threshold == 0.123456789


def test_models_are_tied_by_work_and_groups_by_threshold():
    frame, named = models()
    assert it.ThresholdState(named).tie == "flagged"
    same_cases = {name: it.Sweep(frame["y"].to_numpy(), frame[name].to_numpy()) for name in "ab"}
    assert it.ThresholdState(same_cases).tie == "flagged"
    assert it.ThresholdState(it.sweeps("y", "a", data=frame, by="site")).tie == "threshold"
    halves = {"train": frame[:100], "test": frame[100:]}
    splits = {name: it.Sweep("y", "a", data=half) for name, half in halves.items()}
    assert it.ThresholdState(splits).tie == "threshold"


@pytest.mark.parametrize("tie", ["flagged", "fpr", "recall"])
@pytest.mark.parametrize("threshold", [0, 0.2, 0.5, 0.8, 1])
def test_a_tied_point_is_the_nearest_on_the_fair_side(tie, threshold):
    frame, named = models()
    leader, follower = it.ThresholdState(named, tie=tie, threshold=threshold).points.values()
    assert cells(follower) == counts(frame["y"], frame["b"], follower.threshold)
    points = [named["b"].at(t) for t in every_threshold(frame["b"])]
    if tie == "recall":
        expected = next(p for p in points if p.recall >= leader.recall)
    else:
        expected = [p for p in points if getattr(p, tie) <= getattr(leader, tie)][-1]
    assert cells(follower) == cells(expected)


def test_changing_the_focus_keeps_that_name_where_it_was():
    state = it.ThresholdState(models()[1], threshold=0.4)
    before = state.points["b"]
    state.focus = "b"
    assert state.point == before


def test_thresholds_can_be_set_one_by_one():
    state = it.ThresholdState(models()[1], threshold=0.4)
    state.thresholds = {"b": 70}
    state.threshold = 0.6
    assert (state.tie, state.thresholds) == ("free", {"a": 0.6, "b": 70})
    state.focus = "b"
    state.threshold = 30
    assert state.summary()["threshold"].to_dict() == {"a": 0.6, "b": 30}


@given(datasets())
def test_find_lands_on_a_decimal_with_the_best_counts(data):
    y, scores, weights, lower = data
    state = it.ThresholdState(it.Sweep(y, scores, sample_weight=weights, lower_is_positive=lower))
    best = state.sweep.best("accuracy")
    state.find("accuracy")
    assert counts(y, scores, state.threshold, weights, lower) == cells(best)
    assert len(repr(float(state.threshold))) <= len(repr(float(best.threshold)))


def test_find_prefers_the_short_decimal():
    state = it.ThresholdState(it.Sweep([0, 1], [0.28731, 0.31416]))
    assert state.find("f1").threshold == 0.3


def test_a_group_with_one_class_survives_an_assumed_prevalence():
    groups = it.sweeps([0, 1, 0, 0], [0.1, 0.9, 0.2, 0.7], by=[*"aabb"])
    state = it.ThresholdState(groups, prevalence=0.1)
    assert [sweep.prevalence for sweep in state.sweeps.values()] == pytest.approx([0.1, 0])


def test_looking_at_another_name_and_back_moves_nothing():
    state = it.ThresholdState(models()[1], threshold=0.4)
    before = state.points
    for name in "bab":
        state.focus = name
        assert state.points == before
    state.threshold = 80
    assert state.points["a"].flagged == state.point.flagged
