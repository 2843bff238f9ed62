"""Count simulated rows from Parquet in DuckDB, and report the time and this process's memory.

python benchmarks/large_data.py [rows]

The default 5e8 rows need about 4 GB of temporary disk. Memory is read as Linux reports it.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from pathlib import Path

import duckdb

import ipythreshold as it


def write(path, rows):
    duckdb.execute(f"""
        COPY (
            SELECT label, 1 / (1 + exp(4 - 4 * label::INT + ln(1 / random() - 1))) AS score
            FROM (SELECT random() < 0.01 AS label FROM range({rows}))
        ) TO '{path}'""")


def timed(job, work):
    start = time.perf_counter()
    result = work()
    print(f"| {job} | {time.perf_counter() - start:.1f} s |", flush=True)
    return result


def main(rows):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scores.parquet")
        # In a process of its own, so that writing does not count towards the memory.
        writer = multiprocessing.Process(target=write, args=(path, rows))
        writer.start()
        writer.join()
        data = duckdb.read_parquet(str(path))
        print(f"| {rows:,} rows | time |\n|---|--:|")
        sweep = timed("`Sweep`", lambda: it.Sweep("label", "score", data=data))
        explorer = timed("`explore`", lambda: it.explore(sweep))
        point = timed("`at`, inside a bin", lambda: sweep.at(0.123456789))
        timed("`rows`, with a limit", lambda: explorer.rows("fn", limit=100))
        query = "count(*) FILTER (label), count(*) FILTER (NOT label)"
        counted = timed(
            "one count in plain SQL",
            lambda: data.filter("score >= 0.123456789e0").aggregate(query).fetchall(),
        )
        assert counted == [(point.tp, point.fp)]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        bins = len(sweep.table()) - 1
        print(f"\n{bins:,} bins; AUC {sweep.roc_auc()!r}; peak memory {peak:.0f} MiB")


if __name__ == "__main__":
    main(int(float(sys.argv[1])) if sys.argv[1:] else 500_000_000)
