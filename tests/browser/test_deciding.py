"""Whole jobs: detection, fraud on a budget, comparing, and a saved page."""

import re

import duckdb
import numpy as np
import pytest
from playwright.sync_api import expect

import ipythreshold as it
from brute_force import counts
from explorer_page import CREDIT, READY, ExplorerPage
from npm_files import from_npm

DATA = it.datasets.credit()
Y = DATA["label"] == "bad"


def test_a_detection_explorer_on_log_axes(notebook):
    run = it.datasets.detections()
    code = """import ipythreshold as it
sweep = it.Sweep.from_detections(
    "is_match", "score", data=it.datasets.detections(), n_positives=1500, exposure=2000)
ex = it.explore(sweep); ex"""
    nb = notebook(code, wait=READY)
    ex = ExplorerPage(nb.page)

    def check_point(x_range=(1e-4, 10), y_range=(0.1, 1)):
        text, shown = ex.shown()
        tp, fp, *_ = counts(run["is_match"], run["score"], float(text))
        assert shown == (tp, fp, 1500 - tp, None)
        rates = ((fp / 2000, x_range), (1 - tp / 1500, y_range))
        places = [np.log(rate / low) / np.log(high / low) for rate, (low, high) in rates]
        assert ex.point("det") == pytest.approx(places, abs=0.006)
        return fp / 2000

    expect(ex.root.locator("[data-plot=det] .it-caption")).to_contain_text("LAMR")
    expect(ex.root.locator("[data-metric=accuracy]")).to_have_count(0)
    ex.drag(ex.plot("det"), (0.7, 0.5), (0.4, 0.78))
    assert check_point() == pytest.approx(0.01, rel=0.4)

    nb.page.keyboard.down("Shift")
    ex.drag(ex.plot("det"), (0.5, 0.4), (0.7, 0.75))
    nb.page.keyboard.up("Shift")
    expect(ex.button("Reset zoom")).to_be_visible()
    ranges = nb.value("ex.plots['det'].x_range, ex.plots['det'].y_range")
    assert ranges[0] == pytest.approx([10**-1.5, 10**-0.5], rel=0.05)
    ex.drag(ex.plot("det"), (0.2, 0.7), (0.6, 0.4))
    check_point(*ranges)
    ex.button("Reset zoom").click()
    nb.wait_until("ex.plots['det'].x_range is None")

    ex.button("DET options").click()
    ex.root.get_by_role("combobox", name="x axis").select_option("fp")
    expect(ex.root.locator(".it-plot .axislabel").first).to_have_text("False positives")
    assert nb.value("ex.plots['det'].x") == "fp"

    ex.root.locator("[data-cell=fn]").click()
    expect(ex.root.locator(".it-rows")).to_contain_text("321 more objects never got a score")


def test_the_fraud_analysts_job(notebook):
    code = """import ipythreshold as it
ex = it.explore("label", "score", data=it.datasets.transactions(), pos_label="fraud",
                exposure=30, unit="day", cost=it.Cost(fp=3, fn="amount")); ex"""
    nb = notebook(code, wait=READY, size=(1400, 1400))
    ex = ExplorerPage(nb.page)
    payments = it.datasets.transactions()
    is_fraud = payments["label"] == "fraud"

    ex.button("Costs and prevalence").click()
    ex.root.get_by_label("Cost of a false alarm").fill("0.5")
    nb.page.keyboard.press("Enter")
    nb.wait_until("ex.state.cost.prices['fp'] == 0.5")
    ex.button("Find a threshold").click()
    ex.button("Add a limit").click()
    ex.root.get_by_label("Limit 1 metric").select_option(label="Flagged per day")
    ex.root.get_by_label("Limit 1 side").select_option(label="at most")
    ex.root.get_by_label("Limit 1 value").fill("500")
    ex.button("Find").click()
    expect(ex.root).to_contain_text("gives the lowest cost with flagged per day at most 500")
    ex.button("Stop").click()

    ranked = payments.sort_values("score", ascending=False)
    caught = (ranked["amount"] * (ranked["label"] == "fraud")).cumsum()
    costs = (0.5 * (ranked["label"] == "ok").cumsum() + caught.iloc[-1] - caught)[:15_000]
    threshold = ex.check(is_fraud, payments["score"])
    flagged = payments["score"] >= threshold
    assert flagged.sum() == costs.argmin() + 1
    total = ex.root.locator("[data-metric=cost]").inner_text().replace(",", "")
    assert float(total) == pytest.approx(costs.min(), abs=0.051)

    missed = payments[is_fraud & ~flagged].sort_values("score")
    ex.root.locator("[data-cell=fn]").click()
    row_labels = ex.root.locator(".it-rows td:first-child")
    expect(row_labels).to_have_text([str(label) for label in missed.index[:10]])
    ex.button("Next page").click()
    expect(row_labels).to_have_text([str(label) for label in missed.index[10:20]])
    expect(ex.root.locator(".it-rows")).to_contain_text(f"11–20 of {len(missed):,}")

    condition = nb.value("ex.rule().to_sql('score')")
    shipped = duckdb.sql(f"SELECT count(*) FROM payments WHERE {condition}").fetchall()
    assert shipped == [(flagged.sum(),)]


def test_goals_held_out_figures_and_prevalence(notebook):
    nb = notebook([CREDIT, "ex = credit(); ex"], wait=READY, size=(1400, 1200))
    ex = ExplorerPage(nb.page)
    ex.button("Find a threshold").click()
    ex.button("Miss as few as possible").click()
    sweep = it.Sweep(Y, DATA["logistic"])
    validation = sweep.validate("precision", at_least={"recall": 0.95})
    figures = [f"{value:.1%}" for value in (validation.apparent, validation.held_out)]
    cells = ex.root.locator(".it-figures tr").nth(1).locator("td")
    expect(cells).to_have_text(["Precision", *figures], timeout=60_000)
    threshold = ex.check(Y, DATA["logistic"])
    assert sweep.at(threshold).recall >= 0.95

    ex.root.get_by_label("Limit 1 value").fill("101")
    ex.button("Find").click()
    expect(ex.root.get_by_role("alert")).to_contain_text("the highest recall is 1")
    assert ex.threshold == threshold

    before = {name: ex.point(name) for name in ("roc", "pr", "det")}
    ex.button("Costs and prevalence").click()
    ex.root.get_by_label("Prevalence in percent").fill("5")
    nb.page.keyboard.press("Enter")
    expect(ex.root).to_contain_text("Counts assume a prevalence of 5.0%")
    tp, _, fn, _ = ex.shown()[1]
    assert tp + fn == pytest.approx(50, abs=0.11)
    moved = [name for name, at in before.items() if ex.point(name) != pytest.approx(at, abs=1e-3)]
    assert moved == ["pr"]


def test_comparing_groups_and_models(notebook):
    cells = [CREDIT, "groups = credit(by='age_group'); groups", "credit(['logistic', 'forest'])"]
    nb = notebook(cells, wait=READY)
    groups, models = (ExplorerPage(nb.page, number=number) for number in (0, 1))

    def cell(view, name, column):
        text = view.root.locator(f"[data-name='{name}'] [data-column={column}]").inner_text()
        return float(text.removesuffix("%"))

    groups.drag_slider(0.35)
    recalls = (DATA["logistic"] >= groups.threshold)[Y].groupby(DATA["age_group"]).mean() * 100
    shown = {name: cell(groups, name, "recall") for name in recalls.index}
    assert shown == pytest.approx(recalls.to_dict(), abs=0.0501)
    gap = groups.root.locator("tfoot [data-column=recall]")
    expect(gap).to_have_text(f"{recalls.max() - recalls.min():.1f} pts")
    groups.button("41-75").click()
    expect(groups.root.locator(".it-sentence")).to_contain_text("in 41-75")
    older = DATA["age_group"] == "41-75"
    groups.check(Y[older], DATA["logistic"][older])
    groups.root.get_by_label("Show the curves of 19-25").uncheck()
    expect(groups.root.locator("[data-other-point=roc]")).to_have_count(1)
    assert nb.value("groups.state.hidden") == ["19-25"]

    models.root.get_by_label("Compared at").select_option("fpr")
    models.settle()
    models.drag(models.plot("roc"), (0.5, 0.8), (0.2, 0.6))
    allowed = models.shown()[1][1]
    assert (
        allowed - 2 <= counts(Y, DATA["forest"], cell(models, "forest", "threshold"))[1] <= allowed
    )


def test_play_traces_the_curve_and_dots_change_outcome(notebook):
    code = """
state = it.ThresholdState(it.Sweep("label", "logistic", data=data[:40], pos_label="bad"))
views = it.CaseDots, it.ThresholdSlider, it.ConfusionMatrix, it.MetricTable, it.CurvePlot
ipywidgets.VBox([it.PlayButton(state, seconds=3), *(view(state) for view in views)])"""
    nb = notebook([CREDIT, code], wait=READY, size=(1400, 1400))
    ex = ExplorerPage(nb.page, ".widget-vbox")
    ex.drag(ex.histogram, (0.5,))
    ex.check(Y[:40], DATA["logistic"][:40])
    dots = [ex.root.locator(f"circle[data-outcome={c}]") for c in ("tp", "fp", "fn", "tn")]
    assert tuple(outcome.count() for outcome in dots) == ex.shown()[1]
    ex.root.get_by_role("row", name="Recall").hover()
    for outcome, opacity in zip(dots, ("1", "0.15", "1", "0.15"), strict=True):
        expect(outcome.first).to_have_css("opacity", opacity)

    ex.button("Play").click()
    expect(ex.root.locator(".it-tracing .it-trace")).to_have_attribute("d", re.compile("^M0,1L"))
    expect(ex.button("Play")).to_be_visible(timeout=20_000)
    assert ex.shown()[1][2:] == (0, 0)
    nb.wait_until("state.point.recall == 1")


def test_a_saved_page_stays_live_without_a_kernel(lab, tmp_path):
    explorer = it.explore("label", ["logistic", "forest"], data=DATA, pos_label="bad")
    explorer.threshold = 0.31415
    explorer.save_html(tmp_path / "report.html")
    explorer.close()
    with lab.browser.new_context(viewport={"width": 1300, "height": 900}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        context.route(re.compile("^https?:"), from_npm)
        page.goto((tmp_path / "report.html").as_uri())
        page.wait_for_selector(READY, state="attached")
        ex = ExplorerPage(page)
        assert ex.check(Y, DATA["logistic"]) == 0.31415
        ex.drag_slider(0.6)
        assert ex.check(Y, DATA["logistic"]) == pytest.approx(0.6, abs=0.01)
        ex.drag(ex.plot("roc"), (0.5, 0.87))
        assert ex.check(Y, DATA["logistic"]) < 0.3
        assert ex.point("roc") == pytest.approx((0.5, 0.87), abs=0.03)
        ex.type("0.41234567")
        expect(ex.root.get_by_role("alert")).to_contain_text("moved to the nearest exact stop")
        assert ex.check(Y, DATA["logistic"]) == pytest.approx(0.412, abs=0.003)
        expect(ex.root.get_by_role("button")).to_have_count(0)
        assert errors == []
