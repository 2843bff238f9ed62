"""Install the committed HEAD in the ways a new user would, and use the quickstart in a browser.

    python scripts/matrix.py [ROW ...]

It prints Markdown tables of what was tried, and leaves screenshots and the logs of failures in
build/matrix/. It needs git, npm, Python 3.11 and 3.13, Chromium and Firefox.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from matrix_environments import ROOT, StepFailed, Workshop, run

OUTPUT = ROOT / "build" / "matrix"
TITLES = {"jupyterlab": "JupyterLab", "notebook": "Notebook", "voila": "Voila"}
TEST_PACKAGES = ["duckdb", "hypothesis", "nbclient", "polars", "pyarrow", "pytest"]


class Row(NamedTuple):
    #: A front end's package, "save_html" for a saved page, or "pytest" for the tests.
    job: str
    releases: str
    python: str
    source: str
    browser: str = ""
    theme: str = ""


# Each front end meets both browsers, both themes and both ends of the version range. NumPy 2.0
# has no wheel for Python 3.13, so the lowest releases run on 3.11.
ROWS = [
    Row("jupyterlab", "newest", "3.13", "wheel", "firefox", "light"),
    Row("jupyterlab", "lowest", "3.11", "git URL", "chromium", "dark"),
    Row("notebook", "newest", "3.11", "sdist", "chromium", "light"),
    Row("notebook", "lowest", "3.11", "wheel", "firefox", "dark"),
    Row("voila", "newest", "3.13", "git URL", "chromium", "dark"),
    Row("voila", "lowest", "3.11", "sdist", "firefox", "light"),
    Row("save_html", "newest", "3.13", "sdist", "firefox", "light"),
    Row("save_html", "lowest", "3.11", "wheel", "chromium", "light"),
    Row("pytest", "lowest", "3.11", "wheel"),
]


def try_row(shop, number, row):
    """Return the versions that were installed, the browser's version, and the outcome."""
    pins = list(shop.lowest().values()) if row.releases == "lowest" else []
    # Voila does not bring a kernel.
    front_end = [row.job, "ipykernel"] if row.job in TITLES else []
    versions = {}
    try:
        python = shop.install(f"row-{number}", row.python, row.source, front_end, pins)
        if row.job == "pytest":
            shop.add(python, [*TEST_PACKAGES, "ipykernel", "matplotlib", "scikit-learn"], pins)
        versions = shop.versions(python)
        if row.job == "pytest":
            return versions, "", run_tests(shop, python)
        return versions, *use_in_browser(shop, python, row, OUTPUT / f"{number}.png")
    except StepFailed as failure:
        (OUTPUT / f"{number}.log").write_text(str(failure), encoding="utf-8")
        print(failure, file=sys.stderr)
        return versions, "", "FAILED"


def use_in_browser(shop, python, row, screenshot):
    """Return the browser's version and the outcome."""
    script = ROOT / "tests" / "browser" / "installed.py"
    notebook = shop.clone / "notebooks" / "quickstart.ipynb"
    choices = [row.job, row.browser, row.theme]
    # An empty setting, since a chosen browser would stand in for both.
    env = {"PYTHONPATH": str(ROOT / "tests"), "IPYTHRESHOLD_BROWSER": ""}
    seen = json.loads(run(shop.python, script, python, notebook, *choices, screenshot, env=env))
    return seen["browser"], "passed" + (", with Notebook's own error" if seen["excused"] else "")


def run_tests(shop, python):
    """The tests import the installed copy, because the clone keeps its own under src/."""
    report = run(python, "-m", "pytest", "-q", "--ignore=tests/browser", cwd=shop.clone)
    return report.splitlines()[-1].split(" in ")[0]


def describe(number, row, versions, browser, outcome):
    other = {"save_html": "`save_html` page", "pytest": "Tests without a browser"}
    job = other.get(row.job) or f"{TITLES[row.job]} {versions.get(row.job, '')}"
    browser = f"{row.browser.title()} {browser.split('.')[0]}"
    python = versions.get("python", row.python)
    return [number, job, browser, row.theme, python, row.releases, row.source, outcome]


def releases_table(names, results):
    """The releases of each dependency that "lowest" and "newest" stood for."""
    lines = []
    for name in names:
        found = {"lowest": set(), "newest": set()}
        for _, row, versions, *_ in results:
            found[row.releases] |= {versions.get(name)} - {None}
        if any(found.values()):
            lines.append([name, *(", ".join(sorted(releases)) for releases in found.values())])
    return markdown(["package", "lowest", "newest"], lines)


def markdown(header, lines):
    cells = (" | ".join(str(cell).strip() for cell in line) for line in [header, *lines])
    first, *rest = (f"| {line} |" for line in cells)
    return "\n".join([first, "|---" * len(header) + "|", *rest])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", type=int, metavar="ROW", help="default: every row")
    rows = dict(enumerate(ROWS, start=1))
    chosen = sorted(set(parser.parse_args().rows or rows))
    if not set(chosen) <= set(rows):
        parser.error(f"The rows are 1 to {len(rows)}.")
    shutil.rmtree(OUTPUT, ignore_errors=True)
    OUTPUT.mkdir(parents=True)
    results = []
    with tempfile.TemporaryDirectory(prefix="matrix-", ignore_cleanup_errors=True) as folder:
        try:
            shop = Workshop(Path(folder))
        except StepFailed as failure:
            sys.exit(str(failure))
        for number in chosen:
            print(f"Row {number}:", *rows[number], file=sys.stderr, flush=True)
            results.append((number, rows[number], *try_row(shop, number, rows[number])))
        names = [name for name in shop.lowest() if name not in TITLES]
    header = ["row", "where", "browser", "theme", "Python", "releases", "from", "result"]
    print(f"Commit {shop.commit}", markdown(header, [describe(*r) for r in results]), sep="\n\n")
    print("\n" + releases_table(names, results))
    sys.exit(any(outcome == "FAILED" for *_, outcome in results))


if __name__ == "__main__":
    main()
