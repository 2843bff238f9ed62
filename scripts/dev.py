"""Set up .venv and run the project, its tests or its checks. Needs only Python 3.11 or newer.

    python scripts/dev.py lab [ARGS]     open the quickstart in JupyterLab
    python scripts/dev.py test [ARGS]    run pytest, after getting a browser if there is none
    python scripts/dev.py spark [ARGS]   run the lazy-frame tests on a local Spark; needs Java
    python scripts/dev.py lint           check style, types and the direction of imports

ARGS go to JupyterLab or pytest.
"""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
BIN = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = str(BIN / ("python.exe" if WINDOWS else "python"))
AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0

CHROMIUM_PACKAGES = {
    "apt-get": [["update"], ["install", "--yes", "--no-install-recommends", "chromium"]],
    "dnf": [["install", "--assumeyes", "chromium"]],
    "pacman": [["--sync", "--needed", "--noconfirm", "chromium"]],
    "zypper": [["--non-interactive", "install", "chromium"]],
}


def run(*command: str) -> bool:
    """Show a command, run it, and tell whether it succeeded."""
    print("$", shlex.join(command), flush=True)
    # Windows finds npm.cmd only by its full name.
    return subprocess.call([shutil.which(command[0]) or command[0], *command[1:]]) == 0


def hand_over(*command: str) -> None:
    """End in a command, which then gets Ctrl-C and decides the exit status."""
    if WINDOWS:
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def install_once(manifest: str, stamp: Path, *command: str) -> None:
    """Run an installer, unless it has succeeded since its manifest last changed."""
    wanted = (ROOT / manifest).read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    if not run(*command):
        sys.exit("The installation failed; see above.")
    stamp.write_bytes(wanted)


def install(extra: str) -> None:
    # Look for pip, not Python: a failed attempt leaves an environment without it.
    if not shutil.which("pip", path=BIN) and not run(sys.executable, "-m", "venv", str(VENV)):
        sys.exit("Could not make .venv. On Debian and Ubuntu, install python3-venv first.")
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check"]
    install_once("pyproject.toml", VENV / f".installed-{extra}", *pip, "-e", f".[{extra}]")


def ensure_npm() -> None:
    if not shutil.which("npm"):
        install("node")


def browser_starts() -> bool:
    return run(PYTHON, "tests/browser/browsers.py")


def ensure_browser() -> None:
    if browser_starts():
        return
    if os.environ.get("IPYTHRESHOLD_BROWSER"):
        sys.exit("The browser named by IPYTHRESHOLD_BROWSER does not start.")
    playwright = [PYTHON, "-m", "playwright"]
    if run(*playwright, "install", "--only-shell", "chromium"):
        if browser_starts():
            return
        # A bare Linux lacks the browser's shared libraries.
        if run(*playwright, "install-deps", "chromium") and browser_starts():
            return
    if not (install_system_chromium() and browser_starts()):
        sys.exit(
            "Could not get a browser. Install Chromium or Chrome and put it on PATH or in "
            "IPYTHRESHOLD_BROWSER, or leave its tests out with --ignore=tests/browser."
        )


def install_system_chromium() -> bool:
    manager = next(filter(shutil.which, CHROMIUM_PACKAGES), None)
    if manager is None or not (AS_ROOT or shutil.which("sudo")):
        return False
    sudo = [] if AS_ROOT else ["sudo"]
    return all(run(*sudo, manager, *step) for step in CHROMIUM_PACKAGES[manager])


def lab(args: list[str]) -> None:
    install("notebooks")
    allow_root = ["--allow-root"] if AS_ROOT else []
    hand_over(PYTHON, "-m", "jupyterlab", "notebooks/quickstart.ipynb", *allow_root, *args)


def test(args: list[str]) -> None:
    install("test")
    if "--ignore=tests/browser" not in args:
        ensure_npm()
        ensure_browser()
    hand_over(PYTHON, "-m", "pytest", *args)


def spark(args: list[str]) -> None:
    install("test")
    install("spark")
    hand_over(PYTHON, "-m", "pytest", "-m", "spark", "tests/engine/test_lazy.py", *args)


def lint(args: list[str]) -> None:
    if args:
        sys.exit("lint takes no arguments.")
    install("lint")
    ensure_npm()
    npm_install = ["npm", "install", "--no-package-lock", "--no-audit", "--no-fund"]
    install_once("package.json", ROOT / "node_modules" / ".installed", *npm_install)
    checks = [
        "ruff check .",
        "ruff format --check .",
        "mypy",
        "lint-imports --no-logo",
        "npm run --silent style",
        "npm run --silent types",
    ]
    if failed := [check for check in checks if not run(*check.split())]:
        sys.exit("Failed: " + "; ".join(failed))


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be asked to run this
        sys.exit("ipythreshold needs Python 3.11 or newer.")
    tasks = {"lab": lab, "test": test, "spark": spark, "lint": lint}
    name, *args = sys.argv[1:] or [""]
    if name not in tasks:
        print(__doc__)
        sys.exit(0 if name in ("-h", "--help") else 2)
    os.chdir(ROOT)
    os.environ["PATH"] = os.pathsep.join([str(BIN), *os.get_exec_path()])
    tasks[name](args)


if __name__ == "__main__":
    main()
