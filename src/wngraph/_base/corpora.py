"""Finds NLTK's data packages, and downloads those that this machine lacks.

A copy is used only if it has the pinned content, so that a score is the same on every machine.
"""

import hashlib
import os
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from wngraph._base.downloads import download, has_hash
from wngraph._base.home import atomic_write, cleaning_up, home, locked, say
from wngraph.errors import DataError

Folder = Path | zipfile.Path


class Package(NamedTuple):
    digest: str  # of the pinned zip
    files: str  # a pattern for those that wngraph reads
    content: str  # what ``content_of`` gives for them, however they are packed


_PINNED = (
    "https://raw.githubusercontent.com/nltk/nltk_data/"
    "5db857e6f7df11eabb5e5665836db9ec8df07e28/packages"
)
_WNDB = r"(data|index)\.\w+|\w+\.exc|cntlist\.rev|lexnames"
PACKAGES = {
    "wordnet": Package(
        "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59",
        _WNDB,
        "ab66091ea0775a2e",
    ),
    "wordnet31": Package("md5:d3392d6facef35433ffcef838b47cae1", _WNDB, "aae92d2e79c27512"),
    "wordnet2021": Package("md5:99da08a34df218457c3233d6a3dd31b8", _WNDB, "aa2bb429b2856387"),
    "wordnet_ic": Package(
        "a931b34bb9013ac3c1291f64c812fd039802995a2b1246b8f7525e82080110e3",
        r"ic-.*\.dat",
        "780826aaed369c60",
    ),
    "brown": Package(
        "9b275f9b3b95d7bd66ccfb7cd259f445a13bbe5d1f4107aba09fd3e8364bafa6",
        r"c[a-z]\d\d",
        "49887fd412302d64",
    ),
    "omw-1.4": Package(
        "3b941e664852f3297b6040236626065796a2aaf7d7f9eec8779a3beaa1096c2d",
        r"\w+/.*\.tab",
        "807d4419596211db",
    ),
    "stopwords": Package(
        "15c94179887425ca1bedc265608cab9f27d650211f709bb929e320990a4b01d1",
        r"english",
        "82ba6a77110c300a",
    ),
    "treebank": Package(
        "9da92d76c3666cfb6cddeaed0f7e86b344cce0f0928a286d439e555f19c37399",
        r"raw/wsj_\d+",
        "3987042adb0e0935",
    ),
    "reuters": Package(
        "md5:c2acb24d5cccf8035e0fe8d29f440a68", r"(training|test)/\d+", "337a2509d151b121"
    ),
    "word2vec_sample": Package(
        "md5:d1d1a23377f9ab4c12d77c7a078318ac", r"pruned\.word2vec\.txt", "b3a18ea671d3670c"
    ),
}
_MODELS = {"word2vec_sample"}  # kept under models/, and too large to keep unasked
_BUNDLE = "linux-64/nltk_data-2022.05.27-ha770c72_0.tar.bz2"  # on conda-forge; it is only data
_BUNDLE_HASH = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"


def corpus(name: str) -> Folder:
    """The files of one of NLTK's packages, in a folder or inside a zip."""
    fetch(name)
    found = _find(name)
    assert found is not None
    return found if found.suffix != ".zip" else zipfile.Path(found, f"{name}/")


def is_here(name: str) -> bool:
    """Whether a package can be read without a download."""
    return _find(name) is not None


def fetch(*names: str) -> None:
    """Make sure that these packages are on this machine."""
    if all(map(_find, names)):
        return
    with locked(home() / "downloads"):
        if not (missing := [name for name in names if not _find(name)]):
            return
        for left in home().glob(".download-*"):  # the bundle of a run that was killed
            shutil.rmtree(left, ignore_errors=True)
        try:
            for name in missing:
                _download_pinned(name)
        except DataError as direct:
            say(f"{direct} Trying conda-forge's bundle of all NLTK data, which is 496 MB.")
            try:
                _unpack_bundle({*missing, *(n for n in PACKAGES.keys() - _MODELS if not _find(n))})
            except DataError as bundled:
                raise DataError(_advice(missing, f"{direct} {bundled}")) from None
        # The stop words are tiny, and with them every WordNet measure works offline afterwards.
        if not _find("stopwords"):
            with suppress(DataError):  # nobody has asked for them yet
                _download_pinned("stopwords")


def _download_pinned(name: str) -> None:
    download(_url(name), PACKAGES[name].digest, _kept(name))


def _advice(names: list[str], failures: str) -> str:
    missing = [name for name in names if not _find(name)]
    others = [str(copy) for name in missing for copy in _copies(name)]
    return (
        f"Missing data: {', '.join(missing)}. Looked in {', '.join(map(str, _data_folders()))}. "
        + (f"Not used, as it differs from the pinned data: {', '.join(others)}. " if others else "")
        + f"{failures} To work offline, save "
        + " and ".join(f"{_url(name)} as {_kept(name)}" for name in missing)
        + (" (wngraph ingest --ic seco needs no Brown)." if "brown" in missing else ".")
    )


@cache
def stop_words() -> frozenset[str]:
    """NLTK's English stop words."""
    return frozenset((corpus("stopwords") / "english").read_text("utf-8").split())


def _place(name: str) -> str:
    return f"{'models' if name in _MODELS else 'corpora'}/{name}"


def _url(name: str) -> str:
    return f"{_PINNED}/{_place(name)}.zip"


def _kept(name: str) -> Path:
    return home() / f"{_place(name)}.zip"


def _data_folders() -> list[Path]:
    """Ours, then NLTK's usual ones. Asking NLTK itself would cost the time to import it."""
    bases = ["~", sys.prefix, f"{sys.prefix}/share", f"{sys.prefix}/lib"]
    if os.name == "nt":
        bases += [os.environ.get("APPDATA", "C:/"), "C:/", "D:/", "E:/"]
    else:
        bases += ["/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib"]
    named = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    folders = [home(), *map(Path, named), *(Path(base, "nltk_data") for base in bases)]
    return list(dict.fromkeys(folder.expanduser() for folder in folders))


def _copies(name: str) -> Iterator[Path]:
    for folder in _data_folders():
        # Path's own tests raise if access is denied.
        if os.path.isfile(packed := folder / f"{_place(name)}.zip"):  # noqa: PTH113
            yield packed
        if os.path.isdir(unpacked := folder / _place(name)):  # noqa: PTH112
            yield unpacked


def _find(name: str) -> Path | None:
    for copy in _copies(name):
        with suppress(OSError, zipfile.BadZipFile):
            files = _files_in(copy, PACKAGES[name].files) if copy.is_dir() else [copy]
            state = tuple((s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(Path.stat, files))
            if _is_pinned(copy, PACKAGES[name], state):
                return copy
    return None


@lru_cache(maxsize=32)
def _is_pinned(copy: Path, package: Package, _state: object) -> bool:
    return content_of(copy, package.files) == package.content or has_hash(copy, package.digest)


def content_of(copy: Path, pattern: str) -> str:
    """A digest of some files' names, sizes and CRCs. A zip lists these, and checks as it reads."""
    if copy.is_dir():
        files = [
            (file.relative_to(copy).as_posix(), len(data := file.read_bytes()), zlib.crc32(data))
            for file in _files_in(copy, pattern)
        ]
    else:
        with zipfile.ZipFile(copy) as archive:
            files = [
                (found[1], member.file_size, member.CRC)
                for member in archive.infolist()
                if (found := re.fullmatch(f"{re.escape(copy.stem)}/({pattern})", member.filename))
            ]
    return hashlib.sha256(repr(sorted(files)).encode()).hexdigest()[:16]


def _files_in(folder: Path, pattern: str) -> list[Path]:
    files = sorted(folder.rglob("*"))
    return [file for file in files if re.fullmatch(pattern, file.relative_to(folder).as_posix())]


def _unpack_bundle(names: set[str]) -> None:
    """Keep these packages from conda-forge's bundle of all NLTK data, in one pass over it."""
    from tqdm import tqdm

    scratch = Path(tempfile.mkdtemp(dir=home(), prefix=".download-"))
    with cleaning_up(lambda: shutil.rmtree(scratch, ignore_errors=True)), ExitStack() as stack:
        download(_bundle_url(), _BUNDLE_HASH, bundle := scratch / "nltk_data.tar.bz2")
        zips = {}
        for name in names:
            _kept(name).parent.mkdir(exist_ok=True)
            target = stack.enter_context(atomic_write(_kept(name)))
            zipped = zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
            zips[_place(name)] = stack.enter_context(zipped)
        say("Unpacking it, which takes about a minute ...")
        source = stack.enter_context(bundle.open("rb"))
        size = bundle.stat().st_size
        watched = stack.enter_context(tqdm.wrapattr(source, "read", size, disable=None))
        archive = stack.enter_context(tarfile.open(fileobj=watched, mode="r:bz2"))  # type: ignore[call-overload]
        for member in archive:
            parts = PurePosixPath(member.name).parts[2:]  # below lib/nltk_data
            if member.isfile() and (place := "/".join(parts[:2])) in zips:
                zips[place].writestr("/".join(parts[1:]), archive.extractfile(member).read())


def _bundle_url() -> str:
    from rattler import Channel

    return f"{Channel('conda-forge').base_url}{_BUNDLE}"
