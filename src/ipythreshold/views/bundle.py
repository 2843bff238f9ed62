"""Join the files in ``static/`` into the one script and one style sheet that anywidget takes."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

STATIC = Path(__file__).parent / "static"
#: Stands alone, because every view carries its own copy.
PART = "part.js"

_IMPORT = re.compile(r'^import [^;]*? from "\./(\S+)";\n', re.MULTILINE)
_DEAD_WEIGHT = re.compile(r"/\*\*.*?\*/ ?|^ *//[^\n]*\n|^ +", re.DOTALL | re.MULTILINE)


def read(name: str) -> str:
    """One file without its comments and indentation, which a slow link need not carry."""
    return _DEAD_WEIGHT.sub("", (STATIC / name).read_text(encoding="utf-8"))


def script() -> str:
    """All modules, each after those it imports. Their top-level names must differ."""
    sources = {path.name: read(path.name) for path in sorted(STATIC.glob("*.js"))}
    del sources[PART]
    order = TopologicalSorter({name: _IMPORT.findall(text) for name, text in sources.items()})
    return "".join(_IMPORT.sub("", sources[name]) for name in order.static_order())


def style() -> str:
    """All style sheets, in the order of their names."""
    return "".join(read(path.name) for path in sorted(STATIC.glob("*.css")))
