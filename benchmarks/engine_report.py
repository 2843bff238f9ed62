"""Lay the engine's timings out as Markdown, against their targets."""

import os
import platform
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

from engine_jobs import JOBS
from engine_race import OURS, SORT, Race

#: By job, input and number of rows.
Races = dict[tuple[str, str, int], Race]

MISS = "**miss**"
SMALL_ROWS, SMALL_SECONDS = 10**3, 0.002
MEDIUM_ROWS, MEDIUM_SPEEDUP = 10**6, 2
LIBRARIES = "numpy pandas polars scikit-learn rapidstats polars-ds scors score-analysis pauc"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A heading and a table, or nothing without rows."""
    body = list(rows)
    lines = ["| " + " | ".join(cells) + " |" for cells in (header, ["---"] * len(header), *body)]
    return "\n".join([f"### {title}", "", *lines, "", ""]) if body else ""


def duration(seconds: float) -> str:
    """A time in a unit that suits it."""
    if seconds < 1e-4:
        return f"{seconds * 1e6:.1f} µs"
    return f"{seconds * 1e3:,.{2 if seconds < 0.01 else 0}f} ms"


def size(rows: int) -> str:
    """A number of rows, as in 1e7."""
    return f"{rows:.0e}".replace("e+0", "e")


def marked(text: str, holds: bool) -> str:
    """A figure, flagged if it misses its target."""
    return text if holds else f"{text} {MISS}"


def hardware() -> str:
    """The machine and the versions."""
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(models, platform.processor() or platform.machine())
    versions = ", ".join(f"{name} {version(name)}" for name in LIBRARIES.split())
    return (
        f"{processor}, {os.cpu_count()} cores, {platform.system()}. "
        f"Python {platform.python_version()}, {versions}."
    )


def _speedup(race: Race) -> float:
    return min(race.peers.values()) / race.seconds[OURS]


def _targets(races: Races, rows: int | None) -> Iterable[list[str]]:
    """The jobs with a target: each at its own size, or all at ``rows`` against the lower bar."""
    for key, job in JOBS.items():
        for name, target in job.speedups.items():
            if (race := races.get((key, name, rows or job.target_rows))) is None:
                continue
            least = MEDIUM_SPEEDUP if rows else target
            most = job.most_sorts if name == "balanced" and not rows else None
            versus = ["–", "–"]
            if race.peers:
                peer, seconds = next(iter(race.peers.items()))
                ratio = marked(f"{_speedup(race):.2f} (≥ {least:g})", _speedup(race) >= least)
                versus = [f"{peer}, {duration(seconds)}", ratio]
            sorts = race.seconds[OURS] / race.seconds[SORT]
            yield [
                job.title if name == "balanced" else f"{job.title} with {name}",
                size(rows or job.target_rows),
                duration(race.seconds[OURS]),
                *versus,
                marked(f"{sorts:.2f} (≤ {most:g})", sorts <= most) if most else f"{sorts:.2f}",
            ]


def _small(races: Races) -> Iterable[list[str]]:
    for key, job in JOBS.items():
        for name in job.speedups:
            if key != "bootstrap" and (race := races.get((key, name, SMALL_ROWS))):
                seconds = race.seconds[OURS]
                yield [job.title, name, marked(duration(seconds), seconds < SMALL_SECONDS)]


def _grid(races: Races, key: str) -> str:
    mine = {(name, rows): race for (job, name, rows), race in races.items() if job == key}
    sizes = sorted({rows for _, rows in mine})

    def cell(name: str, rows: int) -> str:
        if (race := mine.get((name, rows))) is None:
            return "–"
        ours = duration(race.seconds[OURS])
        if not race.peers:
            return ours
        return marked(f"{_speedup(race):.2f}× ({ours})", _speedup(race) > 1 or rows < MEDIUM_ROWS)

    names = dict.fromkeys(name for name, _ in mine)
    return table(
        f"{JOBS[key].title}: times faster than the fastest peer",
        ["input", *map(size, sizes)],
        ([name, *(cell(name, rows) for rows in sizes)] for name in names),
    )


def _problems(races: Races) -> Iterable[list[str]]:
    for (key, name, rows), race in races.items():
        for verb, found in (("differs", race.disagreements), ("raised", race.failures)):
            for peer, detail in found.items():
                yield [JOBS[key].title, name, size(rows), f"{peer} {verb} {detail}"]


def report(races: Races) -> str:
    """Every table of the races."""
    header = ["job", "rows", OURS, "fastest peer", "times faster", "`np.sort`s"]
    parts = [
        table("Targets", header, [*_targets(races, None), *_targets(races, MEDIUM_ROWS)]),
        table(
            f"{SMALL_ROWS:,} rows in under {SMALL_SECONDS * 1e3:g} ms",
            ["job", "input", "time"],
            _small(races),
        ),
        *(_grid(races, key) for key in JOBS),
        table("Peers that differ or fail", ["job", "input", "rows", "what"], _problems(races)),
    ]
    if any(race.peers for race in races.values()) and not parts[-1]:
        parts.append("Every peer's answers agree with ipythreshold's.\n\n")
    return "".join(parts)
