"""Finds a folder of files, on disk or inside a zip or tar. Nothing is ever unpacked to disk."""

import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from wngraph._base.corpora import Folder
from wngraph.errors import SourceError
from wngraph.ingestion.check import check_size

_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError)


@contextmanager
def folder_with(path: Path, file: str) -> Iterator[Folder]:
    """The one folder at or below ``path`` that has this file."""
    if path.is_dir():
        below = (found.parent for depth in (1, 2) for found in path.glob("*/" * depth + file))
        yield path if (path / file).exists() else Path(_only(list(map(str, below)), path, file))
        return
    try:
        with _as_zip(path) as archive:
            check_size(sum(member.file_size for member in archive.infolist()), path)
            if any(member.flag_bits & 1 for member in archive.infolist()):
                raise SourceError(f"{path} has a password. Unpack it, and ingest the folder.")
            folders = [n.removesuffix(file) for n in archive.namelist() if n.split("/")[-1] == file]
            yield zipfile.Path(archive, _only(folders, path, file))
    except (*_DAMAGE, NotImplementedError) as error:
        raise SourceError(f"{path} is damaged or cut short: {error}.") from error


def _only(folders: list[str], path: Path, file: str) -> str:
    if not folders:
        raise SourceError(
            f"{path} has no {file}, so it is no WNDB wordnet. For any other format, "
            "ingest the file itself, or an archive that holds nothing else."
        )
    if len(folders) > 1:
        raise SourceError(f"{path} has several wordnets. Choose one: {', '.join(sorted(folders))}")
    return folders[0]


def _as_zip(path: Path) -> zipfile.ZipFile:
    if zipfile.is_zipfile(path):
        return zipfile.ZipFile(path)
    memory, size = io.BytesIO(), 0
    with tarfile.open(path) as tar, zipfile.ZipFile(memory, "w") as copy:
        for member in tar:
            check_size(size := size + member.size, path)
            if member.isfile() and (content := tar.extractfile(member)):
                copy.writestr(str(PurePosixPath(member.name)), content.read())
    archive = zipfile.ZipFile(memory)
    archive.filename = str(path)
    return archive
