"""Single files from npm packages, so that pages under test need no CDN."""

import os
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
from pathlib import Path

CACHE = Path(__file__).resolve().parents[2] / ".npm_cache"
# Not in package.json, where each would bring its whole tree of dependencies.
VERSIONS = {
    "@jupyter-widgets/html-manager": "1.0.15",
    "axe-core": "4.14.1",
    "requirejs": "2.3.8",
}


def npm_file(package, name):
    """Return the path of a package's file, such as ``npm_file("axe-core", "axe.min.js")``."""
    release = f"{package}@{VERSIONS[package]}"
    folder = CACHE / release.replace("/", "-")
    if not folder.exists():
        _fetch(release, folder)
    path = folder / name
    if not path.is_file():
        raise FileNotFoundError(f"{release} has no file {name}")
    return path


def from_npm(route):
    """Answer the two CDN requests of a saved page from their npm packages."""
    packages = {
        "require.min.js": ("requirejs", "require.js"),
        "embed-amd.js": ("@jupyter-widgets/html-manager", "dist/embed-amd.js"),
    }
    found = packages.get(route.request.url.rsplit("/", 1)[-1])
    route.fulfill(path=npm_file(*found)) if found else route.abort()


def _fetch(release, folder):
    # Where the machine has no npm, scripts/dev.py puts one beside Python.
    search = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    npm = shutil.which("npm", path=search)
    if npm is None:
        raise FileNotFoundError("There is no npm. `python scripts/dev.py test` installs one.")
    CACHE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        subprocess.run([npm, "pack", "--loglevel=error", release], cwd=scratch, check=True)
        (archive,) = Path(scratch).glob("*.tgz")
        with tarfile.open(archive) as tar:
            # An attribute, because Python before 3.11.4 has no filter argument.
            tar.extraction_filter = getattr(tarfile, "data_filter", None)
            tar.extractall(scratch)
        # The folder appears whole or not at all, even if another test process races this one.
        try:
            Path(scratch, "package").rename(folder)
        except OSError:
            if not folder.exists():
                raise
