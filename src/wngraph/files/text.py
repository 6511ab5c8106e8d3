"""Opening a file, or standard input, as bytes or as text."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from wngraph._base.home import say
from wngraph.errors import InputError

Source = str | Path

_HEAD_BYTES = 1 << 24  # The encoding is judged on this much. A pipe is read this far ahead.
_UNPACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ\0": lzma.open}
_UNPACKERS |= {b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)}


def label_of(source: Source) -> str:
    """What messages call this file."""
    return "standard input" if str(source) == "-" else str(source)


@contextmanager
def open_text(source: Source, encoding: str | None = None) -> Iterator[TextIO]:
    """Open a text file in any usual encoding and compression. Line ends are left as they are."""
    with open_bytes(source) as stream, decoded(stream, label_of(source), encoding) as text:
        yield text


@contextmanager
def open_bytes(source: Source) -> Iterator[io.BufferedReader[Any]]:
    """Open a file or pipe so that ``peek`` shows its head. gz, bz2, xz and a zip of one file are
    unpacked. A zip of several files, such as a workbook, is left as it is."""
    label = label_of(source)
    with ExitStack() as stack:
        with _reading(label):
            file: Any = sys.stdin.buffer if str(source) == "-" else None
            file = file or stack.enter_context(Path(source).expanduser().open("rb"))
            stream = _buffered(file, label)
            if (head := stream.peek()).startswith(b"PK\x03\x04"):
                whole = file if file.seekable() else io.BytesIO(stream.read())
                stream = _buffered(_unzipped(whole), label)
            elif magic := next(filter(head.startswith, _UNPACKERS), None):
                stream = _buffered(_UNPACKERS[magic](stream), label)
        yield stream


@contextmanager
def decoded(
    stream: io.BufferedReader[Any], label: str, encoding: str | None, errors: str = "strict"
) -> Iterator[TextIO]:
    """The text of an open file. This is the one place where bytes become text."""
    if encoding is None:
        import chardet

        era = chardet.EncodingEra.MODERN_WEB
        found = chardet.detect(stream.peek(), encoding_era=era, max_bytes=_HEAD_BYTES)
        encoding = found["encoding"] or "ascii"
        if not encoding.lower().startswith(("ascii", "utf")):
            say(f"Read {label} as {encoding}. If that is wrong, name its encoding or use UTF-8.")
    codec = "utf-8-sig" if encoding.lower() in ("ascii", "utf-8", "utf8") else encoding
    try:
        text = io.TextIOWrapper(stream, codec, errors, newline="")
    except LookupError:
        raise InputError(f"{encoding!r} is not a text encoding.") from None
    try:
        yield text
    except UnicodeEncodeError:  # the caller was writing: the file is not at fault
        raise
    except UnicodeError as error:
        fault = f"{label} is not {codec.removesuffix('-sig')} text throughout"
        raise InputError(f"{fault}. Save it as UTF-8, or name its encoding.") from error


def _unzipped(file: Any) -> Any:
    archive = zipfile.ZipFile(file)
    names = [name for name in archive.namelist() if name[-1:] != "/" and "__MACOSX/" not in name]
    file.seek(0)
    return archive.open(names[0]) if len(names) == 1 else file


@contextmanager
def _reading(label: str) -> Iterator[None]:
    try:
        yield
    except zipfile.BadZipFile as error:
        raise InputError(f"{label} is a damaged zip file or workbook, or is cut short.") from error
    except (EOFError, OSError, RuntimeError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {label}: {cause}.") from error


def _buffered(file: Any, label: str) -> io.BufferedReader[Any]:
    class Filled(io.RawIOBase):
        """Fills each read, where a pipe would give only what has arrived."""

        def readable(self) -> bool:
            return True

        def readinto(self, buffer: Any) -> int:
            with _reading(label):
                return file.readinto(buffer)

    return io.BufferedReader(Filled(), _HEAD_BYTES)
