"""Neo4j's jars, downloaded once and checked against the hashes in ``jars.lock``."""

import os
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from wngraph._base.downloads import Download, download_all, has_hash
from wngraph._base.home import home, locked
from wngraph.errors import DataError, require

REPOSITORY_VARIABLE = "WNGRAPH_MAVEN_URL"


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
        if missing := [jar for jar in jars if not has_hash(folder / jar.name, jar.sha256)]:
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


def _download(jars: list[Jar], folder: Path) -> None:
    repository = (
        os.environ.get(REPOSITORY_VARIABLE) or require("jgo.constants", "server").MAVEN_CENTRAL_URL
    )
    root = repository.rstrip("/")
    wanted = [Download(f"{root}/{jar.place}", jar.sha256, folder / jar.name) for jar in jars]
    try:
        download_all(wanted, f"Neo4j (about 140 MB, once) to {folder}")
    except DataError as error:
        raise DataError(
            f"{error} Run this again, or set {REPOSITORY_VARIABLE} to a mirror of Maven Central."
        ) from None
