"""The data folder, and writing files so that a crash never leaves half of one."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wngraph.errors import DataError, InputError

DEFAULT_GRAPH = "wordnet"
INDEX_SUFFIX = ".wng"


def home() -> Path:
    """The data folder: ``WNGRAPH_HOME``, else the user's usual place for application data."""
    if chosen := os.environ.get("WNGRAPH_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("wngraph", appauthor=False)


def index_path(name: str) -> Path:
    """Where the embedded index of this name lives. A name cannot leave the data folder."""
    if not re.fullmatch(r"\w[\w.+-]{0,99}", name):
        raise InputError(
            f"{name!r} cannot name a graph: use up to 100 letters, digits, '.', '_', '+' and '-', "
            "and start with a letter or digit."
        )
    return home() / "graphs" / (name + INDEX_SUFFIX)


def graph_names() -> list[str]:
    """The names of all embedded indexes."""
    return sorted(path.stem for path in (home() / "graphs").glob("[!.]*" + INDEX_SUFFIX))


def say(message: str) -> None:
    """Report progress. Standard output is kept for results."""
    print(message, file=sys.stderr, flush=True)


def size_text(size: float) -> str:
    """A number of bytes, for a message."""
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:,.1f} MB"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold off other processes that would make the same file or folder."""
    from filelock import FileLock

    lock = FileLock(path.with_name(f".{path.name}.lock"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except OSError as error:
        raise DataError(
            f"Cannot write in {path.parent}: {error.strerror}. "
            "Set WNGRAPH_HOME to a folder that you can write in."
        ) from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which replaces ``path`` if all goes well."""
    if path.exists() and not path.is_file() and not path.is_dir():
        yield path  # a device or a pipe must be written to, not replaced
        return
    target = path.resolve()
    scratch = target.with_name(f".{target.stem}.{os.urandom(4).hex()}.partial{path.suffix}")
    try:
        scratch.touch(mode=target.stat().st_mode & 0o777 | 0o200 if target.exists() else 0o666)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(target)
    except OSError as error:
        raise DataError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        if scratch.exists():
            scratch.unlink()
