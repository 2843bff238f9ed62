"""Time what users call around the engine, and check that it scales.

python benchmarks/explorer.py
"""

import math
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd

import ipythreshold as it

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))

from lab import Lab

SIZES = (1_000, 1_000_000, 10_000_000)
N_LOG_N = 10 * math.log(1e7) / math.log(1e6)


def scored(rows, dtype=np.float64):
    rng = np.random.default_rng(7)
    labels = rng.random(rows, np.float32) < 0.5
    return labels, 1 / (1 + np.exp(0.75 - dtype(1.5) * labels - rng.standard_normal(rows, dtype)))


def frame(rows):
    rng = np.random.default_rng(8)
    labels, scores = scored(rows)
    columns = {"y": labels, "s": scores, "other": scores + rng.normal(0, 0.1, rows)}
    extras = {"w": rng.exponential(size=rows), "group": rng.integers(0, 5, rows)}
    return pd.DataFrame(columns | extras)


def jobs(data, folder):
    def explore(score="s", **options):
        return lambda: it.explore("y", score, data=data, **options).close()

    ex = it.explore("y", "s", data=data)
    sweep, cost = ex.sweep, it.Cost(fp=1, fn="w")
    return ex, {
        "`np.sort`": lambda: np.sort(data["s"].to_numpy()),
        "`explore`": explore(),
        "`explore`, `sample_weight`": explore(sample_weight="w"),
        "`explore`, `lower_is_positive`": explore(lower_is_positive=True),
        "`explore`, `prevalence`, `bands`": explore(prevalence=0.1, bands=True),
        "`explore`, per-row `cost`": explore(cost=cost, plots=["pr", "cost"]),
        "`explore`, two models": explore(["s", "other"]),
        "`explore`, five groups": explore(by="group"),
        "`explore(sweep)`": lambda: it.explore(sweep).close(),
        "`best` with limits": lambda: sweep.best("precision", at_least={"recall": 0.9}),
        "`best`, per-row cost, new sweep": lambda: it.Sweep("y", "s", data=data).best(cost),
        "`rows`": lambda: ex.rows("fn"),
        "`rows`, a page": lambda: ex.rows("fn", limit=10),
        "`validate`, 20 resamples": lambda: sweep.validate("f1", resamples=20),
        "`zoom`": lambda: ex.plots["roc"].zoom(x=(0.1, 0.11), y=(0.3, 0.7)),
        "`save_html`": lambda: ex.save_html(Path(folder, "page.html")),
        "`to_matplotlib`": ex.to_matplotlib,
    }


def best_of(work, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def print_scaling(folder):
    times = {}
    for rows in SIZES:
        ex, work = jobs(frame(rows), folder)
        for name, job in work.items():
            times.setdefault(name, []).append(best_of(job))
        ex.close()
    print("| call | 1e3 rows | 1e6 | 1e7 | sorts at 1e7 | growth |\n|---|--:|--:|--:|--:|--:|")
    for name, (*_, medium, large) in times.items():
        shown = " | ".join(f"{1000 * seconds:,.0f} ms" for seconds in times[name])
        miss = " **miss**" * (large / medium > N_LOG_N and name != "`np.sort`")
        sorts = large / times["`np.sort`"][-1]
        print(f"| {name} | {shown} | {sorts:.1f} | {large / medium:.1f}{miss} |")


def print_largest():
    labels, scores = scored(100_000_000, np.float32)
    sort = best_of(lambda: np.sort(scores), 2)
    opening = best_of(lambda: it.explore(labels, scores).close(), 2)
    tracemalloc.start()
    it.explore(labels, scores).close()
    peak = tracemalloc.get_traced_memory()[1] / len(scores)
    tracemalloc.stop()
    print(f"\n`explore` on 1e8 float32 rows: {opening / sort:.1f} sorts, {peak:.1f} bytes a row")


def print_imports():
    for name, code in (("the engine", ""), ("the widgets too", "; it.explore")):
        command = [sys.executable, "-c", f"import ipythreshold as it{code}"]
        print(f"Python with {name} imported: {best_of(lambda c=command: subprocess.run(c)):.2f} s")


SETUP = """
import ipythreshold as it, ipywidgets, numpy as np
rng = np.random.default_rng(0)
def scored(rows):
    y = rng.random(rows) < 0.5
    return y, 1 / (1 + np.exp(0.75 - 1.5 * y - rng.normal(size=rows)))
small, large = scored(1000), scored(10_000_000)
"""
PAINTED = """async () => {
  const start = performance.now();
  const old = document.querySelector(".it-explorer");
  jupyterapp.commands.execute("notebook:run-cell");
  const count = (selector) => document.querySelectorAll(selector).length;
  const isDrawn = () => count("[data-point]") === 3 && count(".bqplot path.line[d]") === 6;
  while (old.isConnected || !isDrawn()) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""
RESIDENT = "__import__('resource').getrusage(0).ru_maxrss / 1024"


def print_browser(folder):
    with Lab(folder) as lab:
        for data, rows in (("small", "1e3"), ("large", "1e7")):
            notebook = lab.open([SETUP, f"it.explore(*{data})"], wait=".bqplot path.line")
            notebook.page.wait_for_timeout(2000)  # JupyterLab is still loading parts of itself
            notebook.page.locator(".jp-CodeCell .cm-content").nth(1).click()
            before = notebook.received_bytes()
            times = [notebook.page.evaluate(PAINTED) for _ in range(5)]
            sent = (notebook.received_bytes() - before) / len(times) / 1000
            print(f"{rows} rows: run to first paint {np.median(times):.0f} ms, {sent:.0f} kB sent")
            notebook.close()
        notebook = lab.open([SETUP, "sweep = it.Sweep(*large)"])
        notebook.run("explorers = [it.explore(sweep) for _ in range(50)]")
        print(f"50 explorers of one 1e7-row sweep: kernel peak {notebook.value(RESIDENT):.0f} MiB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_scaling(scratch)
        print_largest()
        print_imports()
        print_browser(scratch)
