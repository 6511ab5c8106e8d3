"""Opening a file, or standard input, as bytes or as text."""

from __future__ import annotations

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from wngraph.errors import InputError

Source = str | Path

# The encoding is judged on this much. A pipe is read this far ahead.
_HEAD_BYTES = 1 << 24
# Code pages that a few accented letters cannot tell from cp1252 are left to ``encoding=``.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1251", "cp932", "cp949", "gb18030"),
)


def label_of(source: Source) -> str:
    """What messages call this file."""
    return "standard input" if str(source) == "-" else str(source)


@contextmanager
def open_text(source: Source, encoding: str | None = None) -> Iterator[TextIO]:
    """Open a text file in any usual encoding, gzipped or not. Line ends are left as they are."""
    with open_bytes(source) as stream, decoded(stream, label_of(source), encoding) as text:
        yield text


@contextmanager
def open_bytes(source: Source) -> Iterator[io.BufferedReader[Any]]:
    """Open a file so that ``peek`` shows its head, even if it is a pipe or gzipped."""
    label = label_of(source)
    with ExitStack() as stack:
        try:
            file = sys.stdin.buffer if str(source) == "-" else Path(source).expanduser().open("rb")
        except OSError as error:
            raise InputError(f"Cannot read {label}: {error.strerror}.") from error
        if str(source) != "-":
            stack.enter_context(file)
        stream = io.BufferedReader(_Filled(file, label), _HEAD_BYTES)
        if stream.peek().startswith(b"\x1f\x8b"):
            stream = io.BufferedReader(_Filled(gzip.GzipFile(fileobj=stream), label), _HEAD_BYTES)
        yield stream


@contextmanager
def decoded(stream: io.BufferedReader[Any], label: str, encoding: str | None) -> Iterator[TextIO]:
    """The text of an open file."""
    if encoding is None:
        import chardet

        found = chardet.detect(stream.peek(), max_bytes=_HEAD_BYTES, include_encodings=_ENCODINGS)
        encoding = found["encoding"] or "ascii"
    try:
        text = io.TextIOWrapper(stream, _WIDENED.get(encoding.lower(), encoding), newline="")
    except LookupError:
        raise InputError(f"{encoding!r} is not a text encoding.") from None
    try:
        yield text
    except UnicodeEncodeError:  # the caller was writing: the file is not at fault
        raise
    except UnicodeError as error:
        raise InputError(
            f"{label} is not {text.encoding.removesuffix('-sig')} text throughout. "
            "Save it as UTF-8, or name its encoding."
        ) from error


_WIDENED = dict.fromkeys(["ascii", "utf-8", "utf8"], "utf-8-sig")


class _Filled(io.RawIOBase):
    """Fills each read, where a pipe would give only what has arrived."""

    def __init__(self, file: Any, label: str) -> None:
        self.file, self.label = file, label

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self.file.readinto(buffer)
        except (EOFError, zlib.error, OSError) as error:
            raise InputError(f"Cannot read {self.label}: {error}.") from error
