"""A careless user, a failing kernel, and awkward data."""

import random

import pytest
from playwright.sync_api import expect

import ipythreshold as it
from brute_force import counts
from explorer_page import CREDIT, READY, ExplorerPage
from ipythreshold.engine.words import format_value
from ipythreshold.views import bundle
from npm_files import npm_file

DATA = it.datasets.credit()
Y = DATA["label"] == "bad"


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_walk_ends_in_agreement(notebook, seed):
    code = "ex = credit(['logistic', 'forest'], cost=it.Cost(fp=1, fn=5)); ex"
    nb = notebook([CREDIT, code], wait=READY, rtt=150, size=(1300, 1500))
    ex, page, rng = ExplorerPage(nb.page), nb.page, random.Random(seed)

    def opened(name):
        if ex.button(name).get_attribute("aria-expanded") == "false":
            ex.button(name).click()
        return ex.root

    def change_axes():
        plot = rng.choice(["ROC", "DET"])
        opened(f"{plot} options")
        option, value = rng.choice([("x axis", "fp"), ("x axis", "fpr"), ("y scale", "log")])
        ex.root.get_by_role("combobox", name=option).select_option(value)
        ex.button(f"{plot} options").click()

    def set_prevalence():
        box = opened("Costs and prevalence").get_by_label("Prevalence in percent")
        box.fill(rng.choice(["2", "45%", "", "", "-3", "most"]))
        box.press("Enter")

    def change_goal():
        opened("Find a threshold")
        ex.button(rng.choice(["Miss as few as possible", "Flag only when sure"])).click()

    def place():
        return rng.random(), rng.random()

    actions = 2 * [
        lambda: ex.drag_slider(rng.random()),
        lambda: ex.drag(ex.plot(rng.choice(["roc", "pr", "det"])), place(), place()),
        lambda: ex.type(
            rng.choice(["", "abc", "1e999", "-0", "0x1", "nan", f"{rng.random():.7f}"])
        ),
        lambda: ex.handle.press(rng.choice(["ArrowLeft", "PageUp", "Home", "End"])),
        lambda: nb.run(f"ex.threshold = {rng.random()}", wait=False),
        lambda: nb.run(f"ex.plots['roc'].zoom(y={rng.choice([None, (0.4, 0.8)])})", wait=False),
        lambda: ex.button(rng.choice(["logistic", "forest"])).click(),
        lambda: page.set_viewport_size({"width": rng.randint(600, 1400), "height": 1500}),
        lambda: ex.root.locator(f"[data-cell={rng.choice(['fp', 'fn'])}]").click(),
        change_axes,
        set_prevalence,
        change_goal,
    ]
    actions.append(nb.reload)
    rng.shuffle(actions)
    for action in actions:
        action()

    # Requests are answered in order, so once this one is, all are.
    ex.root.get_by_label("Compared at").select_option("recall")
    nb.wait_until("ex.state.tie == 'recall'")
    ex.settle()
    focus, prevalence, threshold = nb.value("ex.state.focus, ex.state.prevalence, ex.threshold")
    assert ex.threshold == threshold
    weights = None if prevalence is None else Y * prevalence / 0.3 + ~Y * (1 - prevalence) / 0.7
    expected = counts(Y, DATA[focus], threshold, weights)
    assert ex.shown()[1] == pytest.approx(expected, abs=0.0501)
    assert nb.value("[getattr(ex.point, c) for c in ('tp', 'fp', 'fn', 'tn')]") == pytest.approx(
        expected
    )


def test_errors_in_user_code_show_and_the_explorer_goes_on(notebook):
    code = """
ex = credit(metrics=["recall", it.Metric("broken", lambda c: {}["key"])])
def fussy(change):
    if change["new"] > 0.6: raise RuntimeError("too strict")
ex.observe(fussy, "threshold"); ex"""
    nb = notebook([CREDIT, code], wait=READY)
    ex = ExplorerPage(nb.page)
    expect(ex.root).to_contain_text("broken raised KeyError: 'key'")
    ex.drag_slider(0.8)
    expect(ex.root).to_contain_text("RuntimeError in fussy")
    nb.wait_until(f"ex.threshold == {ex.check(Y, DATA['logistic'])}")
    ex.drag_slider(0.2)
    expect(ex.root).not_to_contain_text("too strict")
    nb.wait_until(f"ex.threshold == {ex.check(Y, DATA['logistic'])}")


def test_after_a_restart_nothing_stale_shows_as_current(notebook):
    nb = notebook([CREDIT, "credit()"], wait=READY)
    ex = ExplorerPage(nb.page)
    nb.restart_kernel()
    expect(ex.root).to_contain_text("Waiting for Python", timeout=20_000)
    ex.type("0.2222222")
    expect(ex.root.locator("[data-cell]")).to_have_text(["…"] * 4)
    expect(ex.root.locator("[data-point=roc]")).to_be_hidden()
    ex.drag_slider(0.7)
    ex.check(Y, DATA["logistic"])


def test_closed_explorers_leave_nothing_in_the_page_or_the_kernel(notebook):
    nb = notebook([CREDIT, "out = ipywidgets.Output(); out"])
    nb.run("from ipywidgets.widgets.widget import _instances; before = len(_instances)")
    for _ in range(3):
        nb.run("ex = credit(); out.append_display_data(ex)")
        ExplorerPage(nb.page).drag_slider(0.3)
        nb.page.wait_for_selector(READY, state="attached")
        nb.run("ex.close(); out.outputs = ()")
        expect(nb.page.locator(".it, .bqplot, .bqplot_tooltip_div")).to_have_count(0)
    assert nb.value("len(_instances) - before") == 0


AWKWARD = """
long = "очень длинное название класса 非常に長いクラス名 " * 3
for explorer in (
    it.explore([1], [0.3]),
    it.explore([0, 1, 0], [0.5] * 3),
    it.explore([long, "اسم", long], [1, 2, 3], pos_label=long, name=long),
    it.explore(it.Sweep.from_counts([1, 2], [3e9, 8e11], [9e11, 5e9])),
    credit(by="housing", cost=it.Cost(fp=1, fn="amount"), plots=["roc", ["recall", "f1"]]),
):
    display(explorer)
"""
SPILLING = """(root) => {
  const limit = root.getBoundingClientRect().right + 1;
  const parts = [...root.querySelectorAll(".it-tile, .it-surface, tr, .it-sentence, button")];
  const spills = (e) => !e.closest(".it-scroller") && e.getBoundingClientRect().right > limit;
  const counts = [...root.querySelectorAll("[data-cell]")];
  const tooWide = (e) => e.offsetWidth > e.parentElement.clientWidth;
  return [...parts.filter(spills), ...counts.filter(tooWide)].map((e) => e.outerHTML.slice(0, 80));
}"""


@pytest.mark.parametrize(("theme", "width"), [("light", 1366), ("dark", 480)])
def test_awkward_data_fits_and_passes_axe(notebook, theme, width):
    nb = notebook([CREDIT, AWKWARD], wait=".it-comparison td", theme=theme, size=(width, 900))
    last = ExplorerPage(nb.page, number=4)
    for name in ("Find a threshold", "Flag only when sure", "Costs and prevalence", "ROC options"):
        last.button(name).click()
    last.root.locator("[data-cell=fn]").click()
    expect(last.root.locator(".it-rows td").first).to_be_visible()
    last.settle()
    for explorer in nb.page.locator(".it-explorer").all():
        assert explorer.evaluate(SPILLING) == []
    assert ExplorerPage(nb.page, number=3).shown()[1] == (8e11, 5e9, 3e9, 9e11)

    nb.page.mouse.move(0, 0)
    nb.page.evaluate(npm_file("axe-core", "axe.min.js").read_text())
    violations = nb.page.evaluate("axe.run('.it-explorer')")["violations"]
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []


def test_it_fits_a_laptop_and_nothing_shifts(notebook):
    nb = notebook([CREDIT, "credit()"], wait=READY, size=(1366, 768))
    ex = ExplorerPage(nb.page)
    panel = nb.page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert ex.root.bounding_box()["height"] < panel["height"]
    layout = """(root) => [...root.querySelectorAll("input, button, tr, .it-surface")]
      .map((e) => JSON.stringify(e.getBoundingClientRect()))"""
    ex.handle.focus()
    before = ex.root.evaluate(layout)
    for key in ("Home", "PageUp", "End", "ArrowLeft"):
        ex.handle.press(key)
        assert ex.root.evaluate(layout) == before


def test_the_page_and_python_print_numbers_alike(lab):
    rng = random.Random(0)
    values = [0, 1, 0.7125, 0.00005, 0.99996, 1234.5, -0.0004, 8e11, float("inf")]
    values += [rng.choice([-1, 1]) * 10 ** rng.uniform(-9, 12) for _ in range(200)]
    cases = [(value, style) for value in values for style in ("percent", "number", "count")]
    source = bundle.read("format.js").replace("export ", "")
    with lab.browser.new_context() as context:
        script = f"(cases) => {{ {source}; return cases.map((c) => formatValue(...c)) }}"
        printed = context.new_page().evaluate(script, cases)
    assert printed == [format_value(*case) for case in cases]
