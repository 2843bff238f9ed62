"""What the dragging benchmark displays: our explorers, and the two usual hand-made recipes."""

import bqplot
import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from sklearn import metrics

import ipythreshold as it


def scores(rows, seed=0, labels=None):
    rng = np.random.default_rng(seed)
    labels = rng.random(rows) < 0.3 if labels is None else labels
    return labels, 1 / (1 + np.exp(1.2 - 2 * labels - 1.2 * rng.normal(size=rows)))


def explorer(rows):
    return it.explore(*scores(rows))


def credit(rows):
    return it.explore("label", "logistic", data=it.datasets.credit(), pos_label="bad")


def five_models(rows):
    labels, _ = scores(rows)
    return it.explore(labels, {f"model {n}": scores(rows, n + 1, labels)[1] for n in range(5)})


def detections(rows):
    run = it.datasets.detections()
    return it.explore(
        it.Sweep.from_detections(run["is_match"], run["score"], n_positives=1500, exposure=2000)
    )


def everything_on(rows):
    """Per-row costs, a goal, an assumed prevalence, bands and two metric plots."""
    cost = it.Cost(fp=3, fn=np.random.default_rng(0).exponential(50, rows))
    plots = ["roc", "pr", "det", "cost", ["precision", "recall"]]
    ex = it.explore(*scores(rows), cost=cost, prevalence=0.1, bands=True, plots=plots)
    ex.state.find("cost", at_least={"recall": 0.5})
    return ex


def slider():
    return ipywidgets.FloatSlider(0.5, max=1, step=0.001, layout={"width": "600px"})


def interact(rows):
    """`interact`, scikit-learn and matplotlib, with the curves computed only once."""
    y, s = scores(rows)
    fpr, recall, _ = metrics.roc_curve(y, s)
    precision, pr_recall, _ = metrics.precision_recall_curve(y, s, drop_intermediate=True)

    def show(threshold):
        tn, fp, fn, tp = metrics.confusion_matrix(y, s >= threshold).ravel()
        print(tn, fp, fn, tp)
        roc, pr, det = plt.subplots(1, 3, figsize=(11, 3))[1]
        roc.plot(fpr, recall, fp / (fp + tn), tp / (tp + fn), "o")
        pr.plot(pr_recall, precision, tp / (tp + fn), tp / max(tp + fp, 1), "o")
        det.loglog(fpr, 1 - recall, fp / (fp + tn), fn / (tp + fn), "o")
        plt.show()

    return ipywidgets.interactive(show, threshold=slider())


def observer(rows):
    """A Python observer that moves bqplot marks, given our engine so that counting is free."""
    sweep = it.Sweep(*scores(rows))
    curve = sweep.at(np.linspace(0, 1, 1000))
    axes = [("fpr", "recall"), ("recall", "precision"), ("fpr", "miss_rate")]
    dots, figures = [], []
    for x, y in axes:
        scales = {side: bqplot.LinearScale(min=0, max=1) for side in "xy"}
        line = bqplot.Lines(x=getattr(curve, x), y=np.nan_to_num(getattr(curve, y)), scales=scales)
        dots.append(bqplot.Scatter(x=[0.5], y=[0.5], scales=scales))
        figures.append(bqplot.Figure(marks=[line, dots[-1]], layout={"height": "300px"}))
    control, counts = slider(), ipywidgets.Label("0").add_class("counts")

    def move(change):
        point = sweep.at(change["new"])
        counts.value = f"{point.tn} {point.fp} {point.fn} {point.tp}"
        for dot, (x, y) in zip(dots, axes, strict=True):
            with dot.hold_sync():
                dot.x, dot.y = [getattr(point, x)], [getattr(point, y)]

    control.observe(move, "value")
    return ipywidgets.VBox([control, counts, ipywidgets.HBox(figures)])
