"""How often each default 95% interval holds the true value, by simulation.

    python benchmarks/interval_coverage.py [--samples 1000] [--only weighted]

Scores are normal in each class, and the class sizes are random around those stated. The true
values come from the same distributions on a fine grid. It prints the tables of docs/uncertainty.md.
"""

import argparse
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd

import ipythreshold as it

NORMAL = NormalDist()
GRID = np.linspace(-9, 13, 22_001)
CDF = np.vectorize(NORMAL.cdf)
COST = it.Cost(fp=1, fn=5)
#: Of the objects in detection data, the share that gets a score.
DETECTED = 0.85


@dataclass(frozen=True)
class Study:
    kind: str
    positives: int
    negatives: int
    auc: float

    def __str__(self):
        return f"{self.kind}, {self.positives} + {self.negatives:,}, AUC {self.auc}"

    @property
    def shift(self):
        return 2**0.5 * NORMAL.inv_cdf(self.auc)

    @property
    def threshold(self):
        """Where a sixth of the sampled positives are missed: five cases of thirty."""
        exact = self.shift + NORMAL.inv_cdf(1 / 6) + 0.5 * (self.kind == "survey weights")
        return round(exact + 0.5) - 0.5 if self.kind == "ratings" else round(exact, 3)

    def finish(self, sweep):
        return sweep.with_prevalence(0.05) if self.kind == "assumed 5%" else sweep

    def population(self, shift):
        """The whole population as a sweep, scaled to the size of the study."""
        scores = GRID[:-1] + 0.0005
        scores = scores.round() if self.kind == "ratings" else scores
        hits, alarms = self.positives * np.diff(CDF(GRID - shift)), np.diff(CDF(GRID))
        y = np.repeat([1, 0], len(scores))
        weights = np.r_[hits, self.negatives * alarms]
        if self.kind == "detections":  # the undetected lie where no threshold in use reaches
            weights[: len(scores)] *= DETECTED
            weights[0] = self.positives * (1 - DETECTED)
        extent = {"exposure": self.negatives / 2, "unit": "frame"}
        return self.finish(it.Sweep(y, np.tile(scores, 2), sample_weight=weights, **extent))

    def sample(self, rng):
        """Two models' sweeps on one sample. The second has half the separation."""
        rows = self.positives + self.negatives
        if self.kind == "detections":
            objects = rng.poisson(self.positives)
            sizes = rng.binomial(objects, DETECTED), rng.poisson(self.negatives)
            y = np.repeat([1, 0], sizes)
            scores = rng.normal(size=len(y)) + self.shift * y
            extent = {"n_positives": objects, "exposure": self.negatives / 2}
            return it.Sweep.from_detections(y, scores, **extent), None
        y = np.zeros(rows)
        while not 2 <= y.sum() <= rows - 2:
            y = rng.random(rows) < self.positives / rows
        noise, weights = rng.normal(size=rows), None
        if self.kind == "weighted":
            weights = rng.lognormal(0, 0.7, rows)
        if self.kind == "very uneven weights":
            weights = rng.lognormal(0, 1.5, rows)
        if self.kind == "survey weights":  # hard cases are drawn less often, and so weigh more
            toward_error = np.where(y, -0.5, 0.5)
            noise -= toward_error
            weights = np.exp(toward_error * noise)
        other = 0.6 * noise + 0.8 * rng.normal(size=rows)
        frame = pd.DataFrame({"a": noise + self.shift * y, "b": other + self.shift / 2 * y})
        frame = frame.round() if self.kind == "ratings" else frame
        return tuple(
            self.finish(it.Sweep(y, model, data=frame, sample_weight=weights)) for model in "ab"
        )


STUDIES = [
    Study("small", 30, 30, 0.6),
    Study("small", 30, 30, 0.8),
    Study("small", 30, 30, 0.95),
    Study("medium", 300, 300, 0.8),
    Study("rare", 30, 3000, 0.8),
    Study("rare", 30, 3000, 0.95),
    Study("ratings", 30, 30, 0.9),
    Study("weighted", 30, 30, 0.8),
    Study("weighted", 30, 30, 0.95),
    Study("weighted", 30, 3000, 0.95),
    Study("survey weights", 30, 30, 0.8),
    Study("survey weights", 30, 30, 0.95),
    Study("assumed 5%", 30, 30, 0.8),
    Study("assumed 5%", 30, 30, 0.95),
    Study("detections", 30, 100, 0.9),
    # Beyond the conditions for which coverage is promised.
    Study("tiny", 10, 10, 0.8),
    Study("near perfect", 30, 30, 0.99),
    Study("very uneven weights", 30, 30, 0.95),
]


def partial_auc(sweep):
    return sweep.partial_auc(fpr=(0, 0.2))


AREAS = {
    "AUC": "roc_auc",
    "AP": "average_precision",
    "EER": "eer",
    "minDCF": "min_dcf",
    "LAMR": "log_average_miss_rate",
    "pAUC": partial_auc,
}
AT_THRESHOLD = {
    "recall": "recall",
    "FPR": "fpr",
    "precision": "precision",
    "accuracy": "accuracy",
    "F1": "f1",
    "MCC": "mcc",
    "LR+": "lr_plus",
    "cost": COST,
}
DIFFERENCES = ("AUC", "AP", "F1")
FOR_DETECTIONS = ("AP", "LAMR", "recall", "precision", "F1", "cost")


def true_value(study, population, name):
    if name in AT_THRESHOLD:
        metric, point = AT_THRESHOLD[name], population.at(study.threshold)
        return metric(point) if callable(metric) else getattr(point, metric)
    if name == "AP" and study.kind == "detections":
        table = population.table(["recall", "precision"])[1:-1]
        return (np.diff(table["recall"], prepend=0) * table["precision"]).sum()
    area = partial_auc(population) if name == "pAUC" else getattr(population, AREAS[name])()
    return min(area, 1)  # the grid's sums are rounded


def coverage(study, samples):
    """The percentage of samples whose interval holds the truth, where the figure is defined."""
    figures = AREAS | AT_THRESHOLD
    names = FOR_DETECTIONS if study.kind == "detections" else [n for n in figures if n != "LAMR"]
    first, second = study.population(study.shift), study.population(study.shift / 2)
    truth = {name: true_value(study, first, name) for name in names}
    gaps = {}
    # The second model's noise is not drawn in a way that survey weights undo.
    if study.kind not in ("detections", "survey weights"):
        gaps = {name: truth[name] - true_value(study, second, name) for name in DIFFERENCES}
    best = first.best("youden").threshold
    held = {}

    def record(name, result, value):
        if not np.isnan(result.low):
            held.setdefault(name, []).append(result.low <= value <= result.high)

    rng = np.random.default_rng(0)
    for seed in range(samples):
        a, b = study.sample(rng)
        for name in names:
            options = {"threshold": study.threshold} if name in AT_THRESHOLD else {}
            if name == "pAUC":  # a function is called once a resample, which is far slower
                if seed % 5:
                    continue
                options["resamples"] = 200
            result = a.interval(figures[name], random_state=seed, **options)
            if name == "cost" and study.kind != "detections":  # of the sample's total weight
                size = (a.n_positives + a.n_negatives) / (study.positives + study.negatives)
                record(name, result, truth[name] * size)
            else:
                record(name, result, truth[name])
            if name in gaps:
                result = it.compare(a, b, figures[name], random_state=seed, **options)
                record(f"Δ{name}", result, gaps[name])
        if study.kind != "detections" and seed % 5 == 0:
            record(
                "cut-off", a.validate("youden", resamples=100, random_state=seed).threshold, best
            )
    return {name: round(100 * np.mean(hits)) for name, hits in held.items()}


def print_table(results, names):
    print(f"\n| study | {' | '.join(names)} |\n|---|{'--:|' * len(names)}")
    for study, found in results.items():
        print(f"| {study} | {' | '.join(str(found.get(name, '')) for name in names)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--samples", type=int, default=1000, help="simulated samples a study")
    parser.add_argument("--only", default="", help="run the studies whose name contains this")
    arguments = parser.parse_args()
    results = {s: coverage(s, arguments.samples) for s in STUDIES if arguments.only in str(s)}
    print_table(results, [*AREAS, *(f"Δ{name}" for name in DIFFERENCES)])
    print_table(results, [*AT_THRESHOLD, "cut-off"])
