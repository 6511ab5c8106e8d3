"""Neo4j's jars, downloaded once and checked against the hashes in ``jars.lock``."""

import os
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import pooch
from tqdm import tqdm

from wngraph._base.home import home, locked, say
from wngraph.errors import DataError, require

REPOSITORY_VARIABLE = "WNGRAPH_MAVEN_URL"
DOWNLOADS_AT_ONCE = 8


class Jar(NamedTuple):
    place: str  # within a Maven repository
    sha256: str

    @property
    def name(self) -> str:
        return self.place.rpartition("/")[2]


def fetch_jars() -> list[Path]:
    """The server's class path. Jars that are missing or damaged are downloaded."""
    folder = home() / "jars"
    jars = locked_jars()
    with locked(folder):
        folder.mkdir(exist_ok=True)
        if missing := [jar for jar in jars if not _is_whole(jar, folder)]:
            _download(missing, folder)
    return [folder / jar.name for jar in jars]


def locked_jars() -> list[Jar]:
    jars = []
    for line in files(__package__).joinpath("jars.lock").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            coordinates, sha256 = line.split()
            group, artifact, version, *classifier = coordinates.split(":")
            name = "-".join([artifact, version, *classifier])
            jars.append(Jar(f"{group.replace('.', '/')}/{artifact}/{version}/{name}.jar", sha256))
    return jars


def _is_whole(jar: Jar, folder: Path) -> bool:
    path = folder / jar.name
    return path.exists() and pooch.file_hash(path) == jar.sha256


def _download(jars: list[Jar], folder: Path) -> None:
    repository = (
        os.environ.get(REPOSITORY_VARIABLE) or require("jgo.constants", "server").MAVEN_CENTRAL_URL
    )

    def download(jar: Jar) -> None:
        try:
            pooch.retrieve(f"{repository.rstrip('/')}/{jar.place}", jar.sha256, jar.name, folder)
        except (OSError, ValueError) as error:
            # The error's own text holds the address, and a mirror's may hold a password.
            reason = type(error).__name__ if isinstance(error, OSError) else "bad address or hash"
            raise DataError(
                f"Cannot download Neo4j's {jar.name} ({reason}). Check the connection and run "
                f"this again, or set {REPOSITORY_VARIABLE} to a mirror of Maven Central."
            ) from None

    say(f"Downloading Neo4j to {folder} (about 140 MB, once).")
    pooch.get_logger().setLevel("WARNING")
    with ThreadPoolExecutor(DOWNLOADS_AT_ONCE) as pool:
        list(tqdm(pool.map(download, jars), total=len(jars), unit="jar", leave=False, disable=None))
