"""The data folder, and writing files so that a crash never leaves half of one."""

import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wngraph.errors import DataError, InputError

DEFAULT_GRAPH = "wordnet"
INDEX_SUFFIX = ".wng"
_ENDING_SIGNALS = [int(each) for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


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
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 0.1):,.1f} MB"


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
        with cleaning_up(lambda: scratch.unlink() if scratch.exists() else None):
            scratch.touch(mode=target.stat().st_mode & 0o777 | 0o200 if target.exists() else 0o666)
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            scratch.replace(target)
    except OSError as error:
        raise DataError(f"Cannot write {path}: {error.strerror or error}.") from error


@contextmanager
def cleaning_up(clean: Callable[[], object]) -> Iterator[None]:
    """Call ``clean`` at the end, even if a signal ends the process, which skips ``finally``.

    A signal that the program handles by itself is left to it.
    """
    earlier: dict[int, Any] = {}
    if threading.current_thread() is threading.main_thread():
        for number in _ENDING_SIGNALS:
            handler = signal.getsignal(number)
            if handler is signal.SIG_DFL or isinstance(handler, _Cleaner):
                earlier[number] = handler
                signal.signal(number, _Cleaner(clean, os.getpid(), handler))
    try:
        yield
    finally:
        clean()
        for number, handler in earlier.items():
            signal.signal(number, handler)


@dataclass(frozen=True)
class _Cleaner:
    clean: Callable[[], object]
    process: int  # a forked worker inherits the handler, but the file is not its own
    earlier: Any

    def __call__(self, number: int, _frame: object) -> None:
        if os.getpid() == self.process:
            with suppress(OSError):
                self.clean()
        signal.signal(number, self.earlier)
        signal.raise_signal(number)
