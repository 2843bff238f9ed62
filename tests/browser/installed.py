"""Use the quickstart of an installed copy in one front end. scripts/matrix.py runs this.

    python installed.py PYTHON NOTEBOOK FRONT_END BROWSER THEME SCREENSHOT

PYTHON has the package and the front end; the Python that runs this has neither.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose
from playwright.sync_api import expect, sync_playwright

from browsers import launch
from explorer_page import CREDIT, READY, ExplorerPage
from lab import TIMEOUT, Lab
from npm_files import from_npm
from voila_server import voila_server

SIZE = (1300, 1000)
# Notebook 7.7 and 7.2 log these on opening any notebook, with no widget package installed.
NOTEBOOKS_OWN_ERRORS = re.compile(
    r"""^TypeError: .*(reading 'schema'\)\s+at \S+/notebook_core|['"]last_modified['"])"""
)


def run_in(python, code):
    return subprocess.check_output([python, "-I", "-c", CREDIT + code], text=True)


@contextmanager
def blank_page(kind):
    with sync_playwright() as driver, closing(launch(driver, kind)) as browser:
        page, errors = browser.new_page(viewport={"width": SIZE[0], "height": SIZE[1]}), []
        page.set_default_timeout(TIMEOUT * 1000)
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on(
            "console",
            lambda m: m.type == "error" and errors.append(f"{m.text} ({m.location.get('url')})"),
        )
        yield page, errors


@contextmanager
def opened(python, notebook, front_end, browser, theme, folder):
    """Yield the page, its errors so far, and the `Notebook` where there is one."""
    if front_end == "voila":
        copy = Path(shutil.copy(notebook, folder))
        with voila_server(copy, python, theme) as address, blank_page(browser) as (page, errors):
            # Voila's template takes its icons from a CDN. The explorer uses none.
            page.route(re.compile("^https:.*/fontawesome-free@"), no_styles)
            page.goto(address)
            yield page, errors, None
    elif front_end == "save_html":
        report = folder / "report.html"
        run_in(python, f"credit(threshold=0.3).save_html({str(report)!r})")
        with blank_page(browser) as (page, errors):
            page.route(re.compile("^https?:"), from_npm)
            page.goto(report.as_uri())
            yield page, errors, None
    else:
        with Lab(folder, python, browser, app=front_end) as lab:
            nb = lab.open(notebook, size=SIZE, theme=theme)
            assert nb.value("__import__('sys').executable") == python, "Another kernel started."
            yield nb.page, nb.errors, nb


def no_styles(route):
    route.fulfill(body="", content_type="text/css")


def check_everywhere(ex, y, scores, nb):
    """The counts, the points on the plots and Python all agree with brute force."""
    threshold = ex.check(y, scores)
    flagged = scores >= threshold
    recall, fpr, precision = flagged[y].mean(), flagged[~y].mean(), y[flagged].mean()
    assert_allclose(ex.point("roc"), (fpr, recall), atol=0.005)
    assert_allclose(ex.point("pr"), (recall, precision), atol=0.005)
    if nb:
        nb.wait_until(f"ex.threshold == {threshold}")
    return threshold


def wait_for_plots(page):
    """bqplot sizes a figure some time after it shows, and only then fits the surface over it."""
    page.wait_for_selector(READY, state="attached")
    page.wait_for_function(
        """() => [...document.querySelector(".it-explorer").querySelectorAll(".it-plot")].every(
          (plot) => {
            const [area, surface] = ["rect.plotarea_events", ".it-surface"].map(
              (selector) => plot.querySelector(selector)?.getBoundingClientRect());
            return area && surface && ["left", "right", "top", "bottom"].every(
              (side) => Math.abs(area[side] - surface[side]) <= 1);
          })"""
    )


def use(page, nb, y, scores, has_kernel):
    wait_for_plots(page)
    ex = ExplorerPage(page)
    assert check_everywhere(ex, y, scores, nb) == 0.3
    ex.drag_slider(0.6)
    assert_allclose(check_everywhere(ex, y, scores, nb), 0.6, atol=0.01)
    ex.drag(ex.plot("roc"), (0.1, 0.5), (0.5, 0.87))
    assert check_everywhere(ex, y, scores, nb) < 0.3
    assert_allclose(ex.point("roc"), (0.5, 0.87), atol=0.03)
    # This is no stop of the slider, so it takes a kernel to count it.
    ex.type("0.41234567")
    if has_kernel:
        assert check_everywhere(ex, y, scores, nb) == 0.41234567
        # The quickstart's last cell compares two models.
        assert ExplorerPage(page, number=1).check(y, scores) == 0.5
    else:
        expect(ex.root.get_by_role("alert")).to_contain_text("moved to the nearest exact stop")
        assert_allclose(check_everywhere(ex, y, scores, nb), 0.412, atol=0.003)
    if nb:
        nb.run("ex.threshold = 0.3456789")
        expect(ex.box).to_have_value("0.3456789")
        check_everywhere(ex, y, scores, nb)


def main(python, notebook, front_end, browser, theme, screenshot):
    expect.set_options(timeout=30_000)
    columns = run_in(python, "print(data[['label', 'logistic']].to_csv(index=False, header=False))")
    labels, scores = np.array([line.split(",") for line in columns.split()]).T
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        page, errors, nb = stack.enter_context(
            opened(python, Path(notebook), front_end, browser, theme, folder)
        )
        at_start = list(errors) if front_end == "notebook" else []
        excused = [error for error in at_start if NOTEBOOKS_OWN_ERRORS.search(error)]
        try:
            use(page, nb, labels == "bad", scores.astype(float), front_end != "save_html")
        finally:
            page.evaluate("document.querySelector('.it-explorer')?.scrollIntoView(false)")
            page.screenshot(path=screenshot)
            for error in errors:
                print("In the console:", error, file=sys.stderr)
        assert errors == excused, "The console is not clean."
        print(json.dumps({"browser": page.context.browser.version, "excused": excused}))


if __name__ == "__main__":
    main(*sys.argv[1:])
