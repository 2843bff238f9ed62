"""The main job: move the threshold in every way, and find every number exact."""

import numpy as np
import pytest
from playwright.sync_api import expect

import ipythreshold as it
from explorer_page import CREDIT, READY, ExplorerPage

DATA = it.datasets.credit()
Y, SCORES = DATA["label"] == "bad", DATA["logistic"]


def open_credit(notebook, options="threshold=0.3", **kwargs):
    nb = notebook([CREDIT, f"ex = credit({options}); ex"], wait=READY, **kwargs)
    return nb, ExplorerPage(nb.page)


def test_every_view_moves_the_threshold_everywhere(notebook):
    nb, ex = open_credit(notebook)
    moves = [
        lambda: ex.drag_slider(0.6),
        lambda: ex.drag(ex.histogram, (0.5,), (0.2,)),
        lambda: ex.drag(ex.plot("roc"), (0.5, 0.9), (0.1, 0.5)),
        lambda: ex.drag(ex.plot("pr"), (0.2, 0.8), (0.9, 0.4)),
        lambda: ex.drag(ex.plot("det"), (0.3, 0.7), (0.4, 0.7)),
        lambda: ex.type(" 0.123456789 "),
        lambda: (nb.run("ex.threshold = 0.4321987"), expect(ex.box).to_have_value("0.4321987")),
    ]
    visited = []
    for move in moves:
        move()
        threshold = ex.check(Y, SCORES)
        visited.append(threshold)
        nb.wait_until(f"ex.threshold == {threshold}")
        flagged = threshold <= SCORES
        recall, fpr, precision = flagged[Y].mean(), flagged[~Y].mean(), Y[flagged].mean()
        assert ex.point("roc") == pytest.approx((fpr, recall), abs=0.005)
        assert ex.point("pr") == pytest.approx((recall, precision), abs=0.005)
        expect(ex.handle).to_have_attribute("aria-valuetext", str(threshold))
        shown = ex.root.locator("[data-metric=precision]").inner_text()
        assert float(shown.removesuffix("%")) == pytest.approx(100 * precision, abs=0.0501)
    assert visited[:2] == pytest.approx([0.6, 0.2], abs=0.01)
    assert visited[-2:] == [0.123456789, 0.4321987]
    assert len(set(visited)) == len(moves)


def test_keyboard_formulas_and_nonsense(notebook):
    nb, ex = open_credit(notebook)
    distinct = np.unique(SCORES)
    before = np.searchsorted(distinct, 0.3)
    ex.handle.press("ArrowRight")
    assert np.searchsorted(distinct, ex.check(Y, SCORES)) == before + 1
    ex.handle.press("ArrowDown")
    assert ex.threshold == 0.3
    ex.handle.press("End")
    assert ex.shown()[1][:2] == (0, 0)
    expect(ex.root.locator(".it-workings")).to_contain_text("undefined: nothing is flagged")

    ex.type("0.3")
    tp, fp, *_ = map(int, ex.shown()[1])
    ex.root.get_by_role("row", name="Precision").focus()
    expect(ex.root.locator(".it-workings")).to_have_text(f"TP / (TP + FP) = {tp} / ({tp} + {fp})")
    used = ex.root.locator("[data-use=used] [data-cell]")
    assert {cell.get_attribute("data-cell") for cell in used.all()} == {"tp", "fp"}

    ex.type("0,5")
    expect(ex.root.get_by_role("alert")).to_contain_text("“0,5” is not a number")
    assert ex.check(Y, SCORES) == nb.value("ex.threshold") == 0.3


def test_a_stop_and_go_drag_over_a_slow_link_never_jumps_back(notebook):
    nb, ex = open_credit(notebook, "threshold=0.1", rtt=150)
    nb.run("seen = []; ex.observe(lambda change: seen.append(change['new']), 'threshold')")
    ex.handle.evaluate(
        """(handle) => {
          window.places = [];
          const record = () => places.push(Number(handle.getAttribute("aria-valuenow")));
          new MutationObserver(record).observe(handle, { attributes: true });
        }"""
    )
    ex.grab()
    for place in np.linspace(0.15, 0.85, 8):
        ex.slide(place)
        ex.check(Y, SCORES)
        nb.run("")  # a pause of one round trip, in which echoes of older moves arrive
    during = nb.value("seen")
    nb.page.mouse.up()
    final = ex.check(Y, SCORES)
    nb.wait_until(f"seen[-1] == {final}")
    places = nb.page.evaluate("places")
    assert places == sorted(places)
    assert 3 <= len(during) < len(set(places))
    assert nb.value("seen") == sorted(nb.value("seen"))


def test_a_busy_kernel_holds_up_only_typed_thresholds(notebook, tmp_path):
    nb, ex = open_credit(notebook)
    signal = tmp_path / "go on"
    nb.run(
        f"import os, time\nwhile not os.path.exists({str(signal)!r}): time.sleep(0.02)", wait=False
    )
    ex.drag_slider(0.7)
    assert ex.check(Y, SCORES) == pytest.approx(0.7, abs=0.01)
    ex.type("0.3333333")
    expect(ex.root.locator("[data-cell=tp]")).to_have_text("…")
    signal.touch()
    assert ex.check(Y, SCORES) == 0.3333333
    nb.wait_until("ex.threshold == 0.3333333")


def test_two_explorers_and_one_state_in_two_cells(notebook):
    cells = [
        CREDIT,
        "first = credit(); first",
        "second = credit('forest', in_rows='predicted'); second",
        "ipywidgets.VBox([it.ThresholdSlider(first.state), it.ConfusionMatrix(first.state)])",
    ]
    nb = notebook(cells, wait=".widget-vbox [data-cell]")
    first, second = (ExplorerPage(nb.page, number=number) for number in (0, 1))
    apart = ExplorerPage(nb.page, ".widget-vbox")
    apart.drag_slider(0.2)
    assert first.check(Y, SCORES) == apart.check(Y, SCORES) == pytest.approx(0.2, abs=0.01)
    assert second.check(Y, DATA["forest"]) == 0.5
    second.drag_slider(0.4)
    first.type("0.61803")
    assert (apart.check(Y, SCORES), second.threshold) == (0.61803, pytest.approx(0.4, abs=0.01))
    order = [
        [cell.get_attribute("data-cell") for cell in view.root.locator("[data-cell]").all()]
        for view in (first, second)
    ]
    assert order == [["tn", "fp", "fn", "tp"], ["tp", "fp", "fn", "tn"]]
    nb.run("first.close()")
    expect(nb.page.locator("[data-cell=tp]")).to_have_count(1)


def test_a_reload_restores_the_view(notebook):
    nb, ex = open_credit(notebook)
    ex.drag_slider(0.8)
    ex.type("0.2718281")
    nb.wait_until("ex.threshold == 0.2718281")
    place = ex.handle.get_attribute("aria-valuenow")
    nb.reload()
    assert ex.check(Y, SCORES) == 0.2718281
    expect(ex.handle).to_have_attribute("aria-valuenow", place)
    ex.drag_slider(0.5)
    nb.wait_until(f"ex.threshold == {ex.check(Y, SCORES)}")


def test_markup_in_names_stays_text(notebook):
    markup = "<img src=x onerror='window.ran = 1'>"
    code = f"""
markup = {markup!r}
frame = data.assign(label=np.where(data.label == "bad", markup, "</div>"))
frame[markup] = data.forest
frame[markup + "note"] = markup
own = it.Metric(markup, lambda c: c.tp, formula=markup)
it.explore("label", [markup, "logistic"], data=frame, pos_label=markup, metrics=[own],
           plots=["roc", own], exposure=1, unit=markup)
"""
    nb = notebook([CREDIT, code], wait=READY)
    ex = ExplorerPage(nb.page)
    ex.root.locator("[data-cell=fn]").click()
    expect(ex.root.locator(".it-rows td").nth(1)).to_have_text(markup)
    expect(ex.root.locator(".it-sentence")).to_contain_text(f"Flag as {markup} when {markup}")
    expect(ex.root.locator("img")).to_have_count(0)
    assert nb.page.evaluate("window.ran") is None


def test_distances_flag_the_left_side(notebook):
    matches = it.datasets.matches()
    code = """import ipythreshold as it
it.explore("label", "distance", data=it.datasets.matches(), pos_label="correct",
           lower_is_positive=True)"""
    ex = ExplorerPage(notebook(code, wait=READY).page)
    expect(ex.root.locator(".it-sentence")).to_contain_text("distance ≤")
    expect(ex.root.locator(".it-left")).to_contain_text("flagged")
    flagged = []
    for place in (0.3, 0.7):
        ex.drag_slider(place)
        ex.check(matches["label"] == "correct", matches["distance"], lower=True)
        flagged.append(sum(ex.shown()[1][:2]))
    assert flagged[0] < flagged[1]
