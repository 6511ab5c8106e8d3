import json
import os
import platform
import random
import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import click

from benchmarks.cases import all_cases
from wngraph.server.process import Server

HEADER = ["case", "store", "items", "time", "an item", "peak MB", "peer, an item", "ratio"]


@click.command()
@click.argument("pattern", default="")
@click.option("--seed", type=int, help="Draws the inputs.  [default: a new one]")
@click.option("--store", "stores", multiple=True, type=click.Choice(["embedded", "neo4j"]))
@click.option("--neo4j", "uri", help="A server that holds WordNet.  [default: start one]")
def main(pattern, seed, stores, uri):
    """Time the cases whose names match PATTERN, each in a new process, and print a table."""
    seed = random.randrange(10**6) if seed is None else seed
    runs = [
        (name, store)
        for store in stores or ("embedded", "neo4j")
        for name, case in all_cases().items()
        if store in case.stores and re.search(pattern, name)
    ]
    in_new_process("-m", "wngraph", "compare", "car", "bus")
    print(f"Seed {seed}; {os.cpu_count()} cores; Python {platform.python_version()}\n")
    print_row(HEADER)
    print_row(["---"] * len(HEADER))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if not uri and any(store == "neo4j" for _, store in runs):
            uri = stack.enter_context(Server(folder / "server", bolt_port=0, http_port=0)).uri
            in_new_process("-m", "wngraph", "ingest", "--to", uri)
        for name, store in runs:
            source = uri if store == "neo4j" else "wordnet"
            result = in_new_process("-m", "benchmarks.worker", name, source, str(seed))
            print_row([name, store, *cells(**json.loads(result))])


def in_new_process(*arguments):
    """This process must stay small, as each new one starts with its peak memory."""
    return subprocess.check_output([sys.executable, *arguments])


def cells(items, seconds, megabytes, peer):
    each = seconds / items
    beside = [duration(peer), ratio(peer / each)] if peer else ["", ""]
    return [f"{items:,}", duration(seconds), duration(each), f"{megabytes:,.0f}", *beside]


def ratio(times):
    return f"{times:,.0f}x" if times >= 10 else f"{times:.2g}x"


def duration(seconds):
    units = [(1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")]
    scale, unit = next((pair for pair in units if seconds >= pair[0]), units[-1])
    return f"{float(f'{seconds / scale:.3g}'):g} {unit}"


def print_row(values):
    print(f"| {' | '.join(values)} |", flush=True)


main()
