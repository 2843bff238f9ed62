"""Time the engine against np.sort and other libraries, and print the ratios as Markdown.

    pip install -r benchmarks/requirements.txt
    python benchmarks/engine.py
    python benchmarks/engine.py --jobs table best --inputs balanced ties --sizes 1e6 --no-peers

It exits with 1 if a peer's answer differs. A missed target is marked, but is no error.
"""

import argparse
import sys
import warnings

from engine_inputs import INPUTS, LEGEND, NUMERIC_INPUTS, simulate
from engine_jobs import JOBS, PEER_RESAMPLES
from engine_race import ROUNDS, race
from engine_report import MEDIUM_ROWS, Races, hardware, report, size
from engine_solo import CHECKS

#: Above `MEDIUM_ROWS`, a peer sits out if it took this many times the fastest peer's time there.
HOPELESS = 2

METHOD = (
    "Times run from the raw columns through the public API, validation included. "
    f"Each is the least of up to {ROUNDS} interleaved runs; a slow peer may get only one. "
    f"Above {size(MEDIUM_ROWS)} rows, peers that took over {HOPELESS} times as long as the "
    f"fastest peer at that size sit out, as does pauc on all but the balanced input. "
    f"The bootstrap's peer draws {PEER_RESAMPLES} resamples, "
    f"and its time is scaled up. From {size(MEDIUM_ROWS)} rows on, any input on which a peer is "
    "faster counts as a miss."
)


def applies(key: str, name: str, rows: int) -> bool:
    """Whether a job is run on an input. Reading labels costs the same in every job."""
    if key == "bootstrap":
        return name == "balanced" and rows <= JOBS[key].target_rows
    if name == "weights":
        return JOBS[key].ours.takes_weights
    return name in NUMERIC_INPUTS or key in ("sweep", "areas")


def contenders(races: Races, key: str, name: str, rows: int) -> list[str]:
    """The peers that could be the fastest."""
    if rows > MEDIUM_ROWS and key in ("delong", "paired") and name != "balanced":
        return []
    earlier = races.get((key, name, MEDIUM_ROWS))
    if rows <= MEDIUM_ROWS or earlier is None:
        return list(JOBS[key].peers)
    times = earlier.peers
    return [peer for peer, seconds in times.items() if seconds <= HOPELESS * min(times.values())]


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    jobs, sizes = [*JOBS, *CHECKS], [10**power for power in range(3, 8)]
    parser.add_argument("--jobs", nargs="+", choices=jobs, default=jobs)
    parser.add_argument("--inputs", nargs="+", choices=INPUTS, default=INPUTS)
    parser.add_argument("--sizes", nargs="+", type=lambda text: int(float(text)), default=sizes)
    parser.add_argument("--no-peers", action="store_true", help="compare with np.sort only")
    parser.add_argument(
        "--patience", type=float, default=0.6, help="seconds after which a peer gets no more runs"
    )
    return parser.parse_args()


def main() -> int:
    options = read_options()
    warnings.filterwarnings("ignore", module="sklearn")  # small groups may lack a class
    races: Races = {}
    for rows in sorted(options.sizes):
        for name in options.inputs:
            keys = [key for key in options.jobs if key in JOBS and applies(key, name, rows)]
            if not keys:
                continue
            print(f"{size(rows)} {name}", file=sys.stderr)
            data = simulate(name, rows)
            for key in keys:
                peers = [] if options.no_peers else contenders(races, key, name, rows)
                races[key, name, rows] = race(JOBS[key], data, peers, options.patience)
    print(hardware(), METHOD, LEGEND, report(races), sep="\n\n", end="", flush=True)
    for key in options.jobs:
        if key in CHECKS:
            print(CHECKS[key](options.sizes), end="", flush=True)
    return int(any(result.disagreements for result in races.values()))


if __name__ == "__main__":
    sys.exit(main())
