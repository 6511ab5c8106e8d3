"""The command line. Each command is the function ``command`` in the module of its name."""

import atexit
import gc
import importlib
import io
import os
import sys
import warnings
from typing import Any

import click

from wngraph._base.home import say
from wngraph.errors import WngraphError

COMMANDS = (
    "compare",
    "score",
    "matrix",
    "nearest",
    "match",
    "explain",
    "senses",
    "tree",
    "disambiguate",
    "proofread",
    "evaluate",
    "fit-vectors",
    "ingest",
    "info",
    "remove",
    "serve",
    "query",
    "link",
    "annotate",
    "export-browser",
)
FAILED = 2  # 1 is kept for "proofread found something"


class _LazyGroup(click.Group):
    """Imports only the command that is run, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return importlib.import_module(f"wngraph.cli.{cmd_name.replace('-', '_')}").command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except BrokenPipeError:
            # The reader has what it wanted. Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(141)
        except KeyboardInterrupt:
            say("Interrupted.")
            ctx.exit(130)
        except (WngraphError, OSError) as error:
            say(f"Error: {error}")
            ctx.exit(FAILED)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wngraph")
def main() -> None:
    """How similar two words or concepts are, and why."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows could not take every word
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Numba makes so many objects that collecting them, as it loads and at exit, takes 0.4 s.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    warnings.showwarning = lambda message, *_, **__: say(f"Warning: {message}")
