"""Time dragging in a real JupyterLab, beside the two usual recipes.

python benchmarks/dragging.py [recipe ...]
"""

import shutil
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "tests" / "browser"))

from lab import Lab  # noqa: E402

# The recipe, its rows, and the line on a plot to drag along instead of the slider.
CASES = [
    ("explorer", 1_000, None),
    ("explorer", 10_000_000, None),
    ("explorer", 10_000_000, {"name": "pr", "from": (0.2, 1), "to": (1, 0.5)}),
    ("credit", 1_000, None),
    ("detections", 5_017, {"name": "det", "from": (0.35, 0.85), "to": (0.9, 0.25), "ms": 1000}),
    ("five_models", 1_000_000, None),
    ("everything_on", 1_000_000, None),
    ("observer", 100_000, None),
    ("interact", 100_000, None),
]
BUSY = "while True: pass"


def measure(notebook, plot, patience):
    page = notebook.page
    page.evaluate((HERE / "drag_probe.js").read_text())
    latency = page.evaluate("([plot, ms]) => dragProbe.latency(plot, 9, ms)", [plot, patience])
    rate = page.evaluate("(plot) => dragProbe.rate(plot, plot?.ms ?? 2000)", plot)
    if not rate["updates"] and latency == float("inf"):
        return "frozen"
    jumps = f", {rate['jumps']} jumps back" if rate["jumps"] else ""
    return f"{rate['updates']:.0f}/s, {latency:.1f} ms{jumps}"


def run_case(lab, recipe, rows, plot):
    cells = ["import drag_recipes", f"drag_recipes.{recipe}({rows})"]
    results = []
    for rtt, is_busy in ((0, False), (150, False), (0, True)):
        notebook = lab.open(cells, wait=".bqplot path.line, .jupyter-widgets img", rtt=rtt)
        notebook.page.wait_for_timeout(1500)  # JupyterLab is still loading parts of itself
        if is_busy:
            notebook.run(BUSY, wait=False)
        results.append(measure(notebook, plot, patience=300 if is_busy else 2000))
        if is_busy:
            notebook.command("notebook:interrupt-kernel")
        notebook.close()
    return results


def main(wanted):
    print("| view | rows | dragging | local kernel | 150 ms round trip | busy kernel |")
    print("|---|--:|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Lab(folder) as lab:
        shutil.copy(HERE / "drag_recipes.py", folder)
        for recipe, rows, plot in CASES:
            if not wanted or recipe in wanted:
                names = [recipe.replace("_", " "), f"{rows:,}", "plot" if plot else "slider"]
                print("|", " | ".join(names + run_case(lab, recipe, rows, plot)), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
