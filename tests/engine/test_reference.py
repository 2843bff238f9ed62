"""Published values on outside data, which the project does not ship."""

import json

import pandas as pd
import pytest

import ipythreshold as it


def counts_at(point):
    return [point.tp, point.fp, point.fn, point.tn]


FIGURES = {
    "auc": lambda s: s.roc_auc(),
    "ap_step": lambda s: s.average_precision(),
    "ap_voc_all_points": lambda s, ties: s.average_precision(method="envelope"),
    "ap_voc_11_points": lambda s, ties: s.average_precision(method="11-point"),
    "best_youden": lambda s: [s.best("youden").threshold, *counts_at(s.best("youden"))[:2]],
    "pauc_raw": lambda s, **span: s.partial_auc(**span),
    "pauc_mcclish": lambda s, **span: s.partial_auc(**span, standardized=True),
    "confusion": lambda s, threshold: counts_at(s.at(threshold)),
    "fpr_fnr": lambda s, threshold: [s.at(threshold).fpr, s.at(threshold).fnr],
    "eer_interpolated": lambda s: s.eer(),
    "fnr_at_fpr_at_most": lambda s, fpr: s.best("fnr", at_most={"fpr": fpr}).fnr,
    "net_benefit": lambda s, threshold: s.at(threshold).net_benefit,
    "max_recall": lambda s: s.best("recall").recall,
    "lamr": lambda s, fppi: s.log_average_miss_rate(),
    "auc_ci_delong": lambda s, level: ends(s.interval("roc_auc", method="delong", level=level)),
    "delong_paired_z": lambda s, minus: it.compare(s, minus).z,
    "delong_paired_p": lambda s, minus: it.compare(s, minus).p_value,
    "delong_paired_diff_ci": lambda s, minus, level: ends(it.compare(s, minus, level=level)),
}


def ends(interval):
    return [interval.low, interval.high]


def build(case, frame, score):
    label, where = case["label"], case["where"] or {}
    if "total_positives" in case:
        for column, value in where.items():
            frame = frame[frame[column] == value]
        objects, frames = case["total_positives"], case["frames"]
        return it.Sweep.from_detections(
            label, score, data=frame, n_positives=objects, exposure=frames
        )
    if case["weight"]:
        ((column, value),) = where.items()
        frame = frame[frame[column] == value]
        cases, is_positive = frame[case["weight"]], frame[label] == case["positive"]
        return it.Sweep.from_counts(frame[score], cases * is_positive, cases * ~is_positive)
    if where:
        ((column, value),) = where.items()
        return it.sweeps(label, score, data=frame, by=column, pos_label=case["positive"])[value]
    return it.Sweep(label, score, data=frame, pos_label=case["positive"])


@pytest.fixture
def cases(reference):
    return json.loads((reference / "expected.json").read_text())["cases"]


def test_every_kind_of_published_value_is_checked(cases):
    assert {check["metric"] for case in cases for check in case["checks"]} == set(FIGURES)


@pytest.mark.parametrize("figure", FIGURES)
def test_published_values(reference, cases, figure):
    for case in cases:
        for check in (check for check in case["checks"] if check["metric"] == figure):
            frame = pd.read_csv(reference / case["file"], float_precision="round_trip")
            options = dict(check["params"])
            if "minus" in options:
                options["minus"] = build(case, frame, options["minus"])
            found = FIGURES[figure](build(case, frame, case["score"]), **options)
            assert found == pytest.approx(check["value"], abs=check["tol"], rel=0), case["id"]
