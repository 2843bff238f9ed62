"""Build HEAD and install it into scratch environments, for scripts/matrix.py."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Playwright 1.66 sends stock Firefox a command that ESR 153 lacks.
TOOLS = ["build", "hypothesis", "nbformat", "numpy", "playwright==1.63.*"]
OPTIONAL = {"matplotlib", "pyarrow", "scikit-learn"}
# pyproject.toml declares neither. These are the releases that go with its oldest JupyterLab.
OLDEST_FRONT_ENDS = {"notebook": "notebook==7.2.0", "voila": "voila==0.5.8"}


class StepFailed(Exception):
    """A command failed. The message is the command and all that it printed."""


def run(*command, cwd=None, env=None):
    """Run a command quietly and return its standard output."""
    words = list(map(str, command))
    # Nothing but the environment under test may supply the package.
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        words, cwd=cwd, env=inherited | (env or {}), capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise StepFailed(f"$ {' '.join(words)}\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def find_python(version):
    """A Python such as "3.13", from PATH or pyenv."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    candidates = [shutil.which(f"python{version}"), *pyenv.glob(f"versions/{version}.*/bin/python")]
    for program in filter(None, candidates):
        # pyenv puts a shim on PATH even for a version that is not switched on.
        if subprocess.run([program, "-V"], capture_output=True, check=False).returncode == 0:
            return program
    raise StepFailed(f"There is no python{version} on PATH or in pyenv.")


def python_of(folder):
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


class Workshop:
    """A folder with a clone of HEAD, what is built from it, and the tools that drive browsers."""

    def __init__(self, folder):
        self.folder = folder
        self.clone = folder / "clone"
        self.python = python_of(folder / "tools")
        run("git", "clone", ROOT, self.clone)
        self.commit = run("git", "rev-parse", "--short", "HEAD", cwd=self.clone)
        run(sys.executable, "-m", "venv", folder / "tools")
        run(self.python, "-m", "pip", "install", "uv")
        self.add(self.python, TOOLS)
        run(self.python, "-m", "build", "--installer=uv", "--outdir", folder / "dist", self.clone)
        self.sources = {
            "wheel": next(folder.glob("dist/*.whl")),
            "sdist": next(folder.glob("dist/*.tar.gz")),
            "git URL": f"git+{self.clone.as_uri()}",
        }

    def lowest(self):
        """Each lower bound in pyproject.toml as an exact pin, by name."""
        project = tomllib.loads((self.clone / "pyproject.toml").read_text("utf-8"))["project"]
        bounds = project["dependencies"] + project["optional-dependencies"]["notebooks"]
        pins = {bound.split(">=")[0]: bound.replace(">=", "==") for bound in bounds}
        return pins | OLDEST_FRONT_ENDS

    def add(self, python, packages, pins=()):
        """Install with uv, which takes seconds over a front end where pip takes minutes."""
        run(self.python, "-m", "uv", "pip", "install", "-p", python, *self._held(pins), *packages)

    def install(self, name, version, source, packages, pins):
        """Make an environment with ``packages``, add the project by pip, and return its Python."""
        python = python_of(self.folder / name)
        run(find_python(version), "-m", "venv", "--without-pip", self.folder / name)
        self.add(python, ["pip", *packages], pins)
        pip = [python, "-m", "pip"]
        run(*pip, "install", "--no-compile", *self._held(pins), self.sources[source])
        run(*pip, "check")
        if unwanted := OPTIONAL & set(self.versions(python)):
            raise StepFailed(f"Optional packages came along: {sorted(unwanted)}")
        return python

    def versions(self, python):
        listed = json.loads(run(python, "-m", "pip", "list", "--format=json"))
        found = {item["name"].lower().replace("_", "-"): item["version"] for item in listed}
        return found | {"python": run(python, "-V").split()[1]}

    def _held(self, pins):
        if not pins:
            return []
        constraints = self.folder / "constraints.txt"
        constraints.write_text("\n".join(pins), encoding="utf-8")
        return ["--constraint", constraints]
