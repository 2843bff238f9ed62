import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ipythreshold as it
from brute_force import cells, datasets, every_threshold, flags, sample
from ipythreshold.engine.builtin_metrics import BUILT_IN

pytestmark = pytest.mark.usefixtures("any_path")

WAVY = it.Metric("wavy", lambda c: np.cos(c.tp) * (c.fp % 3), greater_is_better=False)
METRICS = [m for name, m in BUILT_IN.items() if m.name == name != "net_benefit"]
METRICS += [WAVY, it.Cost(fp=1, fn=5), it.Cost(tp=2, fp=-1, tn=0.5)]
LIMITS = st.lists(st.tuples(st.sampled_from(METRICS), st.booleans(), st.floats(0, 1)), max_size=2)


def choose(points, metric):
    """The documented rule: the best value, then not beaten by an equal, then fewest flagged."""
    sign = 1 if metric.greater_is_better else -1
    top = max(sign * metric(p) for p in points)
    equals = [p for p in points if sign * metric(p) >= top - 1e-15 * abs(top)]
    unbeaten = [
        p
        for p in equals
        if not any((q.tp > p.tp and q.fp == p.fp) or (q.fp < p.fp and q.tp == p.tp) for q in equals)
    ]
    return min(unbeaten, key=lambda p: p.flagged)


@settings(max_examples=400)
@given(datasets(), st.sampled_from(METRICS), LIMITS)
def test_best_equals_brute_force(data, metric, limits):
    y, scores, weights, lower = data
    sweep = it.Sweep(
        y, scores, sample_weight=weights, lower_is_positive=lower, exposure=3, unit="day"
    )
    points = [sweep.at(t) for t in every_threshold(scores, lower)]
    floors, ceilings = {}, {}
    for bounded, is_floor, where in limits:
        # A limit that some point attains exactly is the hardest case.
        limit = bounded(points[int(where * (len(points) - 1))])
        (floors if is_floor else ceilings)[bounded] = 0.5 if np.isnan(limit) else limit
    allowed = [
        p
        for p in points
        if not np.isnan(metric(p))
        and all(m(p) >= limit for m, limit in floors.items())
        and all(m(p) <= limit for m, limit in ceilings.items())
    ]
    if allowed:
        found = sweep.best(metric, at_least=floors, at_most=ceilings)
        expected = choose(allowed, metric)
        assert (found.threshold, cells(found)) == (expected.threshold, cells(expected))
    else:
        with pytest.raises(ValueError, match=r"No threshold|undefined"):
            sweep.best(metric, at_least=floors, at_most=ceilings)


@given(datasets())
def test_per_row_costs_equal_brute_force(data):
    y, scores, weights, lower = data
    frame = pd.DataFrame({"y": y, "s": scores, "amount": np.arange(len(y)) % 7})
    sweep = it.Sweep("y", "s", data=frame, sample_weight=weights, lower_is_positive=lower)

    def total(threshold):
        each = np.where(flags(scores, threshold, lower), 3, y * frame["amount"])
        return (each * (1 if weights is None else weights)).sum()

    for amounts in ("amount", frame["amount"], frame["amount"].tolist()):
        cost = it.Cost(fp=3, tp=3, fn=amounts)
        found = sweep.best(cost)
        assert cost(found) == total(found.threshold)
        assert cost(found) == min(map(total, every_threshold(scores, lower)))


def test_an_impossible_goal_gives_the_nearest_value():
    sweep = it.Sweep([1, 0, 1, 0], [0.9, 0.7, 0.5, 0.3])
    with pytest.raises(ValueError, match=r"highest recall with flagged at most 2 is 0\.5 \(50%\);"):
        sweep.best("f1", at_least={"recall": 0.9}, at_most={"flagged": 2})
    detections = it.Sweep.from_detections([1], [0.5], n_positives=4)
    with pytest.raises(ValueError, match=r"highest recall is 0\.25"):
        detections.best("precision", at_least={"recall": 0.9})
    with pytest.raises(ValueError, match="no true negatives"):
        detections.best("accuracy")


def test_bad_goals_are_refused():
    sweep = it.Sweep(*sample("probabilities", 20))
    with pytest.raises(ValueError, match="Cost"):
        sweep.best("net_benefit")
    with pytest.raises(ValueError, match=r"For 5%, pass 0\.05"):
        sweep.best("recall", at_most={"fpr": 5})
    with pytest.raises(ValueError, match="finite"):
        sweep.best("recall", at_most={"fpr": np.nan})
    with pytest.raises(ValueError, match="no rows"):
        it.Sweep.from_counts([1], [1], [1]).best(it.Cost(fn="amount"))


def test_a_cost_column_needs_values_only_where_it_applies():
    frame = pd.DataFrame({"y": [1, 0, 1], "s": [0.2, 0.5, 0.8], "loss": [40, None, 9]})
    sweep = it.Sweep("y", "s", data=frame)
    assert it.Cost(fn="loss")(sweep.at(0.5)) == 40
    with pytest.raises(ValueError, match="missing or infinite in 1 of the negative rows"):
        sweep.best(it.Cost(fp="loss"))


def test_a_limit_that_is_met_exactly_survives_rounding():
    y, scores = np.tile([1, 0, 0], 10), -np.arange(30)
    plain = it.Sweep(y, scores)
    rescaled = [plain.with_prevalence(share) for share in (0.01, 0.05, 0.3, 0.7)]
    rescaled += [it.Sweep(y, scores, sample_weight=np.full(30, weight)) for weight in (0.1, 0.3)]
    for floor in np.arange(1, 11) / 10:
        found = {s.best("tnr", at_least={"recall": floor}).threshold for s in (plain, *rescaled)}
        assert len(found) == 1
