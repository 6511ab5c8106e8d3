"""Downloads that are checked against a hash, give up in good time, and say why they failed."""

import hashlib
import re
import shutil
import tempfile
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from threading import Event, Thread
from typing import Any, NamedTuple

from wngraph._base.home import cleaning_up, say
from wngraph.errors import DataError

TIMEOUT = 15.0  # seconds of silence from a server or a proxy
PAUSES = (1.0, 3.0)  # seconds before each further try
_AT_ONCE = 8
_BLOCK = 1 << 16
_PASSING_STATUSES = (408, 425, 429, 500, 502, 503, 504)


class Download(NamedTuple):
    url: str
    digest: str  # SHA-256, or another hash after its name, as in "md5:..."
    path: Path


def download(url: str, digest: str, path: Path) -> None:
    """Fetch one file. A failure leaves nothing behind."""
    download_all([Download(url, digest, path)], path.name)


def download_all(files: Sequence[Download], title: str) -> None:
    """Fetch files into one folder, several at a time. Those that arrive whole are kept.

    The work is done in other threads, since a look-up of a host cannot be interrupted.
    """
    from tqdm import tqdm

    if not files:
        return
    say(f"Downloading {title} ...")
    try:
        (folder := files[0].path.parent).mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(dir=folder, prefix=".download-"))
    except OSError as error:
        raise DataError(f"Cannot write in {folder}: {error.strerror}.") from error
    with (
        cleaning_up(lambda: shutil.rmtree(scratch, ignore_errors=True)),
        tqdm(unit="B", unit_scale=True, leave=False, disable=None) as bar,
    ):
        _Batch(files, scratch, bar).run()


def cause_of(error: Exception) -> str:
    """Why a request failed, in a few words and with no password."""
    return _without_password(_cause(error))


def has_hash(path: Path, digest: str) -> bool:
    """Whether a file is there, and is the one meant."""
    kind, _, expected = digest.rpartition(":")
    try:
        with path.open("rb") as file:
            found = hashlib.file_digest(
                file, lambda: hashlib.new(kind or "sha256", usedforsecurity=False)
            )
    except OSError:
        return False
    return found.hexdigest() == expected


class _Batch:
    def __init__(self, files: Sequence[Download], scratch: Path, bar: Any) -> None:
        self.waiting = deque(files)
        self.is_single = len(files) == 1
        self.scratch, self.bar = scratch, bar
        self.failures: list[Exception] = []
        self.stopped = Event()

    def run(self) -> None:
        count = min(_AT_ONCE, len(self.waiting))
        threads = [Thread(target=self._work, daemon=True) for _ in range(count)]
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                while thread.is_alive() and not self.failures:
                    thread.join(0.1)  # Windows notices Ctrl-C only between waits
        finally:
            self.stopped.set()
        if self.failures:
            raise self.failures[0]

    def _work(self) -> None:
        import requests

        with requests.Session() as session:
            while not self.stopped.is_set():
                try:
                    file = self.waiting.popleft()
                except IndexError:
                    return
                try:
                    self._with_retries(session, file)
                except Exception as error:  # raised again in the calling thread
                    self.failures.append(error)
                    return

    def _with_retries(self, session: Any, file: Download) -> None:
        part, url = self.scratch / file.path.name, _without_password(file.url)
        for pause in (*PAUSES, None):
            try:
                self._fetch(session, file.url, part)
                break
            except (OSError, ValueError) as error:
                cause = cause_of(error)
                if pause is None or not _may_pass(error) or self.stopped.is_set():
                    raise DataError(f"Could not download {url}: {cause}.") from None
                if self.is_single:
                    say(f"Trying again, since {cause}.")
                self.stopped.wait(pause)
        if not has_hash(part, file.digest):
            raise DataError(f"The download of {url} has the wrong hash, so it was dropped.")
        part.replace(file.path)

    def _fetch(self, session: Any, url: str, part: Path) -> None:
        with session.get(url, stream=True, timeout=TIMEOUT) as answer, part.open("wb") as out:
            answer.raise_for_status()
            if self.is_single:
                self.bar.reset(int(answer.headers.get("Content-Length", 0)) or None)
            for block in answer.iter_content(_BLOCK):
                if self.stopped.is_set():
                    raise InterruptedError
                out.write(block)
                self.bar.update(len(block))


def _may_pass(error: Exception) -> bool:
    from requests import exceptions

    if isinstance(error, exceptions.HTTPError):
        return error.response is not None and error.response.status_code in _PASSING_STATUSES
    broken = exceptions.ConnectionError, exceptions.Timeout, exceptions.ChunkedEncodingError
    return isinstance(error, broken) and not isinstance(error, exceptions.SSLError)


def _cause(error: Exception) -> str:
    from requests import exceptions

    if isinstance(error, exceptions.HTTPError) and (answer := error.response) is not None:
        return f"the server answered {answer.status_code} {answer.reason}"
    if isinstance(error, exceptions.ChunkedEncodingError):
        return "the connection broke off"
    first: BaseException = error  # requests wraps what went wrong in several layers
    while inner := first.__cause__ or first.__context__:
        first = inner
    is_proxy = isinstance(error, exceptions.ProxyError) or "SOCKS" in str(error)
    if isinstance(first, TimeoutError):
        return f"{'the proxy gave' if is_proxy else 'there was'} no answer for {TIMEOUT:g} seconds"
    detail = str(getattr(first, "strerror", None) or first).partition("\n")[0].rstrip(".")
    if is_proxy:
        return f"the {'SOCKS ' * ('SOCKS' in str(error))}proxy failed ({detail})"
    if isinstance(error, exceptions.SSLError):
        return f"TLS failed ({detail}). REQUESTS_CA_BUNDLE can name your network's certificates"
    if isinstance(error, exceptions.ConnectionError):
        return f"the connection failed ({detail})"
    return detail


def _without_password(text: str) -> str:
    return re.sub(r"[^\s/'\"]*:[^\s/]*@", "", text)
