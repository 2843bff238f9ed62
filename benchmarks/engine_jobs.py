"""Each job as ipythreshold does it and as each peer does it, from the raw columns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pauc
import polars as pl
import polars_ds
import rapidstats
import score_analysis
import scors
from engine_inputs import GROUPS, Data
from sklearn import metrics as sk

import ipythreshold as it

RESAMPLES = 1000
#: The peer's time grows in step with the resamples, so it draws these few and is scaled up.
PEER_RESAMPLES = 100
MISS_COST = 5


@dataclass(frozen=True)
class Way:
    """One library's way to do a job."""

    run: Callable[[Data], Any]
    #: Turns what `run` returned into numbers that all ways share. It is not timed.
    answer: Callable[[Any, Data], Any] = lambda result, data: result
    takes_weights: bool = False
    #: What to multiply its time by, if it does only a part of the job.
    scale: float = 1


@dataclass(frozen=True)
class Job:
    """A task, and what it should achieve on the balanced input at ``target_rows``."""

    title: str
    ours: Way
    peers: dict[str, Way]
    #: Times faster than the fastest peer, by input.
    speedups: dict[str, float] = field(default_factory=dict)
    most_sorts: float | None = None
    target_rows: int = 10**7
    #: How far answers may differ, relative to their size. Some peers add up in float32.
    tolerance: float = 1e-6


def sweep(data):
    return it.Sweep(data.labels, data.scores, **data.options)


def indexed(data):
    return score_analysis.Scores.from_labels(*data.arrays())


def our_counts(table, data):
    return table["tp"].to_numpy()[1:], table["fp"].to_numpy()[1:]


def sklearn_counts(data):
    _, fp, _, tp, _ = sk.confusion_matrix_at_thresholds(*data.arrays(), sample_weight=data.weights)
    return tp, fp


def score_analysis_counts(data):
    matrices = indexed(data).cm(np.unique(data.scores))
    return matrices.tp(), matrices.fp()


def rapidstats_table(data):
    return rapidstats.metrics.confusion_matrix_at_thresholds(
        *data.arrays(), metrics=["tp", "fp"], strategy="cum_sum", sample_weight=data.weights
    )


def rapidstats_counts(table, data):
    return [table.filter(metric=cell)["value"].to_numpy() for cell in ("tp", "fp")]


def polars_ds_table(data):
    return data.polars().select(curve=polars_ds.query_tpr_fpr("y", "score"))


def polars_ds_counts(table, data):
    rates = table.unnest("curve")[:-1]  # its last row flags nothing
    return rates["tpr"].to_numpy() * data.totals[0], rates["fpr"].to_numpy() * data.totals[1]


def table_way(run, counts=lambda result, data: result, **options):
    """Peers order their rows differently, so tables are compared by sums over the rows."""

    def answer(result, data):
        tp, fp = (np.asarray(column, float) for column in counts(result, data))
        return len(tp), tp.sum(), fp.sum(), (tp * tp).sum(), (fp * fp).sum()

    return Way(run, answer, **options)


def our_areas(sweep):
    return sweep.roc_auc(), sweep.average_precision()


def sklearn_areas(labels, scores, weights=None):
    figures = (sk.roc_auc_score, sk.average_precision_score)
    return [figure(labels, scores, sample_weight=weights) for figure in figures]


def rapidstats_areas(labels, scores, weights=None):
    figures = (rapidstats.metrics.roc_auc, rapidstats.metrics.average_precision)
    return [figure(labels, scores, weights) for figure in figures]


def scors_areas(labels, scores, weights=None):
    # Its quickest use: one parallel argsort serves both figures.
    order = scors.argsort(scores)[::-1]
    labels, scores = labels.astype(bool, copy=False)[order], scores[order]
    weights = None if weights is None else weights[order]
    figures = (scors.roc_auc, scors.average_precision)
    return [f(labels, scores, weights=weights, order=scors.Order.DESCENDING) for f in figures]


def whole(areas):
    return Way(lambda data: areas(*data.arrays(), data.weights), takes_weights=True)


def each_group(areas):
    def run(data):
        columns = [*data.arrays(), *([] if data.weights is None else [data.weights])]
        members = (np.flatnonzero(data.groups == group) for group in range(GROUPS))
        return [areas(*(column[rows] for column in columns)) for rows in members]

    return Way(run, takes_weights=True)


# It refuses float32 scores.
POLARS_DS_AREAS = polars_ds.query_binary_metrics("y", pl.col("score").cast(pl.Float64)).alias("m")


def polars_ds_areas(frame, data):
    frame = frame.sort("group") if "group" in frame.columns else frame
    return frame.unnest("m").select("roc_auc", "avg_precision").to_numpy()


def our_groups(data):
    groups = it.sweeps(data.labels, data.scores, by=data.groups, **data.options)
    return [our_areas(group) for group in groups.values()]


def our_best(data):
    built, cost = sweep(data), it.Cost(fp=1, fn=MISS_COST)
    return built.best("f1").f1, built.best("mcc").mcc, cost(built.best(cost))


def best_of(tp, fp):
    """No peer searches for these three, so NumPy scans the peer's table."""
    tp, fp = np.asarray(tp, float), np.asarray(fp, float)
    positives, negatives, flagged = tp.max(), fp.max(), tp + fp
    spread = flagged * (positives + negatives - flagged) * (positives * negatives)
    mcc = (tp * negatives - fp * positives) / np.sqrt(np.where(spread > 1e-3, spread, np.inf))
    cost = min((fp - MISS_COST * tp).min(), 0) + MISS_COST * positives
    return 2 * (tp / (flagged + positives)).max(), mcc.max(), cost


def ends(interval, data):
    return interval.low, interval.high


def our_paired(data):
    return it.compare(*(it.Sweep("y", model, data=data.frame) for model in ("first", "second"))).z


def pauc_roc(labels, scores):
    return pauc.ROC(labels, scores, direction="<")


def pauc_paired(data):
    labels, scores = data.arrays()
    return pauc.compare(pauc_roc(labels, scores), pauc_roc(labels, data.rival)).stat


def rapidstats_bootstrap(sampling):
    def run(data):
        bootstrap = rapidstats.Bootstrap(PEER_RESAMPLES, sampling_method=sampling, seed=0)
        return bootstrap.average_precision(*data.arrays())

    return Way(run, lambda result, data: result[::2], scale=RESAMPLES / PEER_RESAMPLES)


JOBS = {
    "sweep": Job(
        "`Sweep(...)`",
        Way(sweep, lambda built, data: (built.at(0.5).tp, built.at(0.5).fp), takes_weights=True),
        {"score-analysis": Way(indexed, lambda s, data: (s.cm(0.5).tp(), s.cm(0.5).fp()))},
        {"balanced": 2.5},
        most_sorts=0.8,
    ),
    "table": Job(
        "`table()`",
        table_way(lambda data: sweep(data).table(), our_counts, takes_weights=True),
        {
            "scikit-learn": table_way(sklearn_counts, takes_weights=True),
            "rapidstats": table_way(rapidstats_table, rapidstats_counts, takes_weights=True),
            "polars-ds": table_way(polars_ds_table, polars_ds_counts),
            "score-analysis": table_way(score_analysis_counts),
        },
        {"balanced": 4, "ties": 2, "weights": 2},
        most_sorts=1.8,
    ),
    "areas": Job(
        "AUC and AP",
        Way(lambda data: our_areas(sweep(data)), takes_weights=True),
        {
            "scikit-learn": whole(sklearn_areas),
            "rapidstats": whole(rapidstats_areas),
            "scors": whole(scors_areas),
            "polars-ds": Way(lambda data: data.polars().select(POLARS_DS_AREAS), polars_ds_areas),
        },
        {"balanced": 5},
        most_sorts=2,
    ),
    "best": Job(
        "`best` for F1, MCC and a cost",
        Way(our_best, takes_weights=True),
        {
            "scikit-learn": Way(lambda data: best_of(*sklearn_counts(data)), takes_weights=True),
            "polars-ds": Way(lambda data: best_of(*polars_ds_counts(polars_ds_table(data), data))),
            "score-analysis": Way(lambda data: best_of(*score_analysis_counts(data))),
        },
        {"balanced": 10},
        most_sorts=1,
    ),
    "groups": Job(
        f"AUC and AP of {GROUPS} groups",
        Way(our_groups, takes_weights=True),
        {
            "scikit-learn": each_group(sklearn_areas),
            "scors": each_group(scors_areas),
            "polars-ds": Way(
                lambda data: data.polars().group_by("group").agg(POLARS_DS_AREAS), polars_ds_areas
            ),
        },
        {"balanced": 2},
    ),
    "delong": Job(
        "DeLong interval",
        Way(lambda data: sweep(data).interval("roc_auc", method="delong"), ends),
        {"pauc": Way(lambda data: np.clip(pauc.ci_auc(pauc_roc(*data.arrays())), 0, 1))},
        {"balanced": 8},
    ),
    "paired": Job("Paired test", Way(our_paired), {"pauc": Way(pauc_paired)}, {"balanced": 8}),
    "bootstrap": Job(
        f"{RESAMPLES:,} bootstraps of AP",
        Way(lambda data: sweep(data).interval("average_precision", resamples=RESAMPLES), ends),
        {
            "rapidstats": rapidstats_bootstrap("multinomial"),
            "rapidstats (Poisson)": rapidstats_bootstrap("poisson"),
        },
        {"balanced": 30},
        target_rows=10**5,
        tolerance=0.02,  # the resamples differ
    ),
}
