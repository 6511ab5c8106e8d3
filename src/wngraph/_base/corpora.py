"""Finds NLTK's data packages, and downloads those that this machine lacks."""

import os
import sys
import tarfile
import tempfile
import zipfile
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path, PurePosixPath

from wngraph._base.home import atomic_write, home, locked, say
from wngraph.errors import DataError

Folder = Path | zipfile.Path

_PINNED = (
    "https://raw.githubusercontent.com/nltk/nltk_data/"
    "5db857e6f7df11eabb5e5665836db9ec8df07e28/packages"
)
_HASHES = {
    "wordnet": "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59",
    "wordnet_ic": "a931b34bb9013ac3c1291f64c812fd039802995a2b1246b8f7525e82080110e3",
    "brown": "9b275f9b3b95d7bd66ccfb7cd259f445a13bbe5d1f4107aba09fd3e8364bafa6",
    "omw-1.4": "3b941e664852f3297b6040236626065796a2aaf7d7f9eec8779a3beaa1096c2d",
    "stopwords": "15c94179887425ca1bedc265608cab9f27d650211f709bb929e320990a4b01d1",
    "treebank": "9da92d76c3666cfb6cddeaed0f7e86b344cce0f0928a286d439e555f19c37399",
    "reuters": "md5:c2acb24d5cccf8035e0fe8d29f440a68",
    "wordnet31": "md5:d3392d6facef35433ffcef838b47cae1",
    "wordnet2021": "md5:99da08a34df218457c3233d6a3dd31b8",
    "word2vec_sample": "md5:d1d1a23377f9ab4c12d77c7a078318ac",
}
_MODELS = {"word2vec_sample"}  # kept under models/, and too large to keep unasked
_BUNDLE = "nltk_data ==2022.05.27"
_BUNDLE_HASH = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"


def corpus(name: str) -> Folder:
    """The files of one of NLTK's packages, in a folder or inside a zip."""
    fetch(name)
    found = _find(name)
    assert found is not None
    return found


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
        try:
            for name in missing:
                _download_pinned(name)
        except DataError as direct:
            try:
                _unpack_bundle({*missing, *(n for n in _HASHES.keys() - _MODELS if not _find(n))})
            except DataError as bundled:
                missing = [name for name in missing if not _find(name)]
                raise DataError(
                    f"Missing data: {', '.join(missing)}. Looked in "
                    f"{', '.join(map(str, _data_folders()))}. {direct} {bundled} With a network, "
                    f"run: python -m nltk.downloader {' '.join(missing)}"
                    + ("  (wngraph ingest --ic seco needs no Brown)" if "brown" in missing else "")
                ) from None
        # The stop words are tiny, and with them every WordNet measure works offline afterwards.
        if not _find("stopwords"):
            with suppress(DataError):  # nobody has asked for them yet
                _download_pinned("stopwords")


def _download_pinned(name: str) -> None:
    download(f"{_PINNED}/{_place(name)}.zip", _HASHES[name], _kept(name))


def download(url: str, digest: str, path: Path) -> None:
    """Fetch a file and check its hash. A failure leaves nothing behind."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=20)
    say(f"Downloading {path.name} ...")
    try:
        pooch.retrieve(url, digest, path.name, path.parent, downloader=downloader)
    except ValueError:
        raise DataError(f"The download of {url} has the wrong hash, so it was dropped.") from None
    except OSError as error:
        cause = error.strerror or type(error).__name__
        raise DataError(f"Could not download {url} ({cause}).") from None


@cache
def stop_words() -> frozenset[str]:
    """NLTK's English stop words."""
    return frozenset((corpus("stopwords") / "english").read_text("utf-8").split())


def _place(name: str) -> str:
    return f"{'models' if name in _MODELS else 'corpora'}/{name}"


def _kept(name: str) -> Path:
    return home() / f"{_place(name)}.zip"


def _data_folders() -> list[Path]:
    """Ours, then NLTK's usual ones. Asking NLTK itself would cost the time to import it."""
    folders: list[str | Path] = [
        home(),
        *filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep)),
        *(Path(base, "nltk_data") for base in ("~", os.environ.get("APPDATA", "~"), sys.prefix)),
        *(Path(base, "share/nltk_data") for base in (sys.prefix, "/usr", "/usr/local")),
        Path(sys.prefix, "lib/nltk_data"),
    ]
    return list(dict.fromkeys(Path(folder).expanduser() for folder in folders))


def _find(name: str) -> Folder | None:
    for folder in _data_folders():
        unpacked, packed = folder / _place(name), folder / f"{_place(name)}.zip"
        if os.path.isdir(unpacked):  # noqa: PTH112 (Path.is_dir raises if access is denied)
            return unpacked
        if zipfile.is_zipfile(packed):
            return zipfile.Path(packed, f"{name}/")
    return None


def _unpack_bundle(names: set[str]) -> None:
    """Keep these packages from conda-forge's bundle of all NLTK data, in one pass over it."""
    from tqdm import tqdm

    with (
        tempfile.TemporaryDirectory(dir=home(), prefix=".download-") as scratch,
        ExitStack() as stack,
    ):
        bundle = Path(scratch, "nltk_data.tar.bz2")
        url = _bundle_url(Path(scratch))
        say("That failed, so the data comes from conda-forge's bundle, which is 496 MB.")
        download(url, _BUNDLE_HASH, bundle)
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


def _bundle_url(cache_dir: Path) -> str:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    import rattler

    async def ask() -> str:
        gateway = rattler.Gateway(cache_dir=cache_dir)
        found = await gateway.query(["conda-forge"], ["linux-64"], [_BUNDLE], recursive=False)
        records = (record for records in found for record in records)
        return next(r.url for r in records if r.sha256 and r.sha256.hex() == _BUNDLE_HASH)

    try:
        with ThreadPoolExecutor(1) as thread:  # in Jupyter, this thread already has an event loop
            return thread.submit(asyncio.run, ask()).result()
    except Exception as error:  # rattler's errors share no base class
        raise DataError(f"Could not reach conda-forge ({type(error).__name__}).") from None
