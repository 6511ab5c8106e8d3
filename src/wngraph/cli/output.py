"""Where a command writes, which is never over a file that it reads."""

import os
from pathlib import Path

import click

from wngraph.errors import InputError

_INPUTS = "wngraph.inputs"


def note_input(path: str | os.PathLike[str]) -> None:
    """Record that the command reads this file. Flags that name one call it as they are parsed."""
    click.get_current_context().meta.setdefault(_INPUTS, []).append(path)


def destination(output: Path | None, *sources: str | os.PathLike[str] | None) -> Path | None:
    """The file to write, or None for standard output."""
    if output is None or str(output) == "-":
        return None
    output = output.expanduser()
    noted = click.get_current_context().meta.get(_INPUTS, [])
    # The shell may have opened a file as standard input.
    paths = (
        "/dev/stdin" if os.fspath(path) == "-" else path for path in (*sources, *noted) if path
    )
    for source in (Path(path).expanduser() for path in paths):
        if output.is_file() and source.exists() and output.samefile(source):
            raise InputError(
                f"{output} is also the input, which would be lost. Write to another file."
            )
    return output
