"""The scripts and style sheets in ``static/``."""

from pathlib import Path


def read(name: str) -> str:
    """One file's text."""
    return (Path(__file__).parent / "static" / name).read_text(encoding="utf-8")
