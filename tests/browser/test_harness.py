"""The harness itself, on widgets that are not ours: other tests trust what it reports."""

import math
import time

import nbformat
import pytest

from lab import KernelError

CELLS = [
    "import bqplot as bq, ipywidgets as w, numpy as np",
    "scales = {'x': bq.LinearScale(), 'y': bq.LinearScale()}\n"
    "line = bq.Lines(x=[0.0, 1.0], y=[0.0, 1.0], scales=scales)\n"
    "slider = w.IntSlider()\n"
    "w.VBox([slider, bq.Figure(marks=[line])])",
]
CURVE = ".bqplot path.line"


def test_page_and_kernel_reach_each_other(notebook):
    nb = notebook(CELLS, wait=CURVE)
    handle = nb.page.locator(".widget-slider [role=slider]")
    handle.press("ArrowRight")
    nb.wait_until("slider.value == 1")
    assert nb.run("print('hello')") == "hello\n"
    assert nb.value("{'a': np.arange(2), 'b': np.inf}") == {"a": [0, 1], "b": math.inf}
    for call in (nb.run, nb.value):
        with pytest.raises(KernelError, match="ZeroDivisionError"):
            call("1 / 0")

    before = nb.received_bytes()
    nb.run("blob = w.Image(value=bytes(100_000))")
    assert 100_000 < nb.received_bytes() - before < 120_000

    nb.reload()
    assert float(handle.get_attribute("aria-valuenow")) == 1
    assert nb.errors == []

    nb.run("slider.observe(lambda change: 1 / 0, 'value')")
    with nb.page.expect_console_message(lambda message: "ZeroDivisionError" in message.text):
        handle.press("ArrowRight")
    assert "ZeroDivisionError" in nb.errors.pop()

    nb.restart_kernel()
    assert nb.value("'slider' in globals()") is False


def test_saved_notebook_in_the_dark_over_a_slow_link(notebook, tmp_path):
    path = tmp_path / "saved.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("x = 7")]), path)
    nb = notebook(path, rtt=150, theme="dark", size=(600, 500))
    assert nb.page.get_attribute("body", "data-jp-theme-light") == "false"
    start = time.monotonic()
    assert nb.value("x") == 7
    assert time.monotonic() - start >= 0.15

    nb.run("import time\nwhile True: time.sleep(0.01)", wait=False)
    nb.command("notebook:interrupt-kernel")
    assert nb.value("x") == 7


def test_failing_cell_raises_and_leaves_no_kernel(lab):
    with pytest.raises(KernelError, match="NameError"):
        lab.open("unknown", wait=CURVE)
    assert lab.server.request("GET", "kernels") == []
