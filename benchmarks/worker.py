"""Runs one case in a process of its own, so that its peak memory is its own."""

import json
import sys
import tempfile
import time
import warnings
from contextlib import ExitStack
from pathlib import Path

from benchmarks.bench import Bench, Command, peak_megabytes
from benchmarks.cases import all_cases

ENOUGH_SECONDS = 3
LONG_SECONDS = 15  # a job this long is run once
MOST_RUNS = 7


def best_time(run, before=None):
    """The quickest of several runs, so that compiling and cold files are left out."""
    times = []
    while len(times) < (1 if times and times[0] > LONG_SECONDS else 2) or (
        sum(times) < ENOUGH_SECONDS and len(times) < MOST_RUNS
    ):
        if before:
            before()
        start = time.perf_counter()
        run()
        times.append(run.seconds if isinstance(run, Command) else time.perf_counter() - start)
    return min(times)


def main(name, source, seed):
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as resources:
        work = all_cases()[name].prepare(
            Bench(source, [int(seed), *name.encode()], Path(folder), resources)
        )
        seconds = best_time(work.run, work.before)
        megabytes = work.run.megabytes if isinstance(work.run, Command) else peak_megabytes()
        peer = None
        if work.peer:
            run, items, *before = work.peer()
            peer = best_time(run, *before) / items
    print(
        json.dumps({"items": work.items, "seconds": seconds, "megabytes": megabytes, "peer": peer})
    )


main(*sys.argv[1:])
