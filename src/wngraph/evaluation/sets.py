"""The published judgement sets by name, downloaded by hash or read from a folder."""

import os
import tomllib
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from wngraph._base.downloads import download, has_hash
from wngraph._base.home import home, locked
from wngraph.errors import DataError, InputError
from wngraph.evaluation.judgements import Judgements, read_judgements
from wngraph.files.cells import name_key

DataDir = str | os.PathLike[str] | None

_CATALOGUE = tomllib.loads((files(__package__) / "sets.toml").read_text("utf-8"))
SETS: dict[str, dict[str, Any]] = _CATALOGUE["sets"]
FILES: dict[str, dict[str, str]] = _CATALOGUE["files"]
FITTING = ("simverb-dev", "rg-65", "ws-353-sim")
FLATTERING = (*FITTING, "mc-30", "ws-353", "ws-353-sim-nouns", "ws-353-rel", "simverb-3500")
FITTED_MEASURES = ("walk", "walk_related", "embedding", "hybrid")  # on pairs that those sets have
HELD_OUT = ("simlex-999", "simverb-test", "yp-130", "rw-2034", "card-660")

_SHORT_NAMES = {
    **{"rg": "rg-65", "mc": "mc-30", "yp": "yp-130", "rw": "rw-2034", "card": "card-660"},
    **{"wordsim353": "ws-353", "simlex": "simlex-999", "simverb": "simverb-3500"},
    **{"simverb500dev": "simverb-dev", "simverb3000test": "simverb-test"},
}


def set_name(text: str) -> str | None:
    """A set's name, from any usual spelling of it.

    >>> set_name("RG65"), set_name("SimLex"), set_name("pairs.csv")
    ('rg-65', 'simlex-999', None)
    """
    return {**{name_key(name): name for name in SETS}, **_SHORT_NAMES}.get(name_key(text))


def load(name: str, data_dir: DataDir = None) -> Judgements:
    """One of SETS. See ``data_file`` for where it comes from."""
    if (known := set_name(name)) is None:
        raise InputError(f"{name!r} is neither a file nor a set. The sets are: {', '.join(SETS)}.")
    entry = SETS[known]
    columns = ["1", "2", str(entry["rating"])]
    found = read_judgements(data_file(entry["file"], data_dir), columns, quiet=True)
    if pos := entry.get("pos"):
        found = found[np.isin(found.pos, ["", pos])]
        found.pos[:] = pos
    return replace(found, name=known, scale=(0, entry["top"]), credit=entry["credit"])


def fitting_sets(data_dir: DataDir = None) -> list[Judgements]:
    """The pairs that a parameter may be chosen on: FITTING, less every pair in HELD_OUT."""
    held_out = [load(name, data_dir) for name in HELD_OUT]
    return [load(name, data_dir).without(*held_out) for name in FITTING]


def data_file(name: str, data_dir: DataDir = None) -> Path:
    """One of FILES, with the right hash.

    It is downloaded once, unless ``data_dir`` or ``WNGRAPH_DATA_DIR`` names a folder. Then it must
    be there or one level down, under this name or under the one in its address.
    """
    url, digest = FILES[name]["url"], FILES[name]["sha256"]
    if folder := data_dir or os.environ.get("WNGRAPH_DATA_DIR"):
        return _in_folder(Path(folder).expanduser(), name, url, digest)
    path = home() / "judgements" / name
    if not has_hash(path, digest):
        with locked(path):
            try:
                download(url, digest, path)
            except DataError as error:
                raise DataError(f"{error} Save it in a folder, and pass --data-dir.") from None
    return path


def files_in(data_dir: DataDir) -> list[Path]:
    """The files of a data folder that may be read, and so must not be written over."""
    folder = data_dir or os.environ.get("WNGRAPH_DATA_DIR") or home() / "judgements"
    return [path for name in FILES for path in _copies(Path(folder).expanduser(), name)]


def _copies(folder: Path, name: str) -> list[Path]:
    names = (name, FILES[name]["url"].rpartition("/")[2])
    return [path for below in ("", "*/") for name in names for path in folder.glob(below + name)]


def _in_folder(folder: Path, name: str, url: str, digest: str) -> Path:
    if not folder.is_dir():
        raise DataError(f"There is no folder {folder} to read the judgement sets from.")
    copies = _copies(folder, name)
    for path in copies:
        if has_hash(path, digest):
            return path
    if copies:
        raise DataError(
            f"{copies[0]} differs from the published copy, {url}. Fetch that again, or give the "
            "path of yours in place of the set's name."
        )
    raise DataError(f"{folder} has no {name}. Save it there from {url}")
