"""The keywords of ``ingest``. Its signature, docstring and flags are all made from this list."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated, Any, NamedTuple, TypedDict, get_args

from wngraph.errors import InputError

_ONTOLOGIES = ("obo", "obographs", "rdf")
_TABLES = ("table", "frame")
_TEXTS = ("table", "paths", "lmf", "skos", *_ONTOLOGIES)


class Keyword(NamedTuple):
    default: Any  # () for a keyword that takes a list
    help: str
    flags: str = ""  # on the command line, then a name for the value
    formats: tuple[str, ...] | None = None  # those of readers.FORMATS that take it; None for all


class IngestOptions(TypedDict, total=False):
    """Where a graph goes, and then the hints: what its source cannot tell by itself."""

    name: Annotated[
        str | None,
        Keyword(None, "What it will be opened by. By default, the source's name.", "--name NAME"),
    ]
    to: Annotated[
        Any,
        Keyword(None, "A Neo4j server to load it into. Name it to keep it here too.", "--to URI"),
    ]
    replace: Annotated[
        bool, Keyword(False, "Overwrite a different graph that is there.", "--replace")
    ]
    ic: Annotated[
        str | None,
        Keyword(
            None,
            "Its default information content: brown (for English wordnets), seco or sanchez.",
            "--ic SOURCE",
        ),
    ]
    break_cycles: Annotated[
        bool, Keyword(False, "Drop one link of each is-a cycle.", "--break-cycles")
    ]
    embedding: Annotated[
        bool,
        Keyword(False, "In Neo4j, store the vectors of that measure, for Cypher.", "--embedding"),
    ]
    auth: Annotated[Any, Keyword(None, "For Neo4j, as in ``wngraph.open``.")]
    database: Annotated[str | None, Keyword(None, "The Neo4j database.", "--database NAME")]

    id: Annotated[
        str | int | None,
        Keyword(
            None,
            "A table's ids or children. A column is given by name, or by number from 1.",
            "--id --child COLUMN",
            _TABLES,
        ),
    ]
    parent: Annotated[
        str | int | None, Keyword(None, "A table's parents.", "--parent COLUMN", _TABLES)
    ]
    label: Annotated[
        str | int | None, Keyword(None, "A table's labels.", "--label COLUMN", _TABLES)
    ]
    levels: Annotated[
        Sequence[str | int],
        Keyword((), "A table's column for each level, from the top.", "--level COLUMN", _TABLES),
    ]
    # The flags of the next four are those of every command that reads a table.
    header: Annotated[
        bool | None, Keyword(None, "Whether a table has a header.", "", ("table", "paths"))
    ]
    separator: Annotated[str | None, Keyword(None, "What parts a table's cells.", "", ("table",))]
    sheet: Annotated[str | None, Keyword(None, "The sheet of a workbook.", "", ("table",))]
    encoding: Annotated[str | None, Keyword(None, "A text file's encoding.", "", _TEXTS)]
    relations: Annotated[
        Sequence[str],
        Keyword(
            (),
            "The relations that give an ontology's parents, such as is_a,part_of. By default is_a.",
            "--relations NAMES",
            _ONTOLOGIES,
        ),
    ]
    namespace: Annotated[
        str | None,
        Keyword(None, "Keep only this namespace of an ontology.", "--namespace NAME", _ONTOLOGIES),
    ]
    lexicon: Annotated[
        str | None,
        Keyword(None, "One of a WN-LMF file's. By default, the first.", "--lexicon ID", ("lmf",)),
    ]
    base: Annotated[
        str | Path | None,
        Keyword(None, "The WN-LMF file that the lexicon builds on.", "--base FILE", ("lmf",)),
    ]
    edges: Annotated[
        str | None,
        Keyword(None, 'Whether a DiGraph\'s edges lead "up" or "down".', "", ("digraph",)),
    ]


KEYWORDS: dict[str, Keyword] = {
    name: get_args(hint)[1] for name, hint in IngestOptions.__annotations__.items()
}


class Hints(SimpleNamespace):
    """Every keyword of ``ingest`` as an attribute, with its value or its default."""

    def __init__(self, **given: Any) -> None:
        if unknown := given.keys() - KEYWORDS.keys():
            raise InputError(f"{min(unknown)} is no option of ingest.")
        super().__init__(**{name: _value(name, given) for name in KEYWORDS})

    def refuse_unused(self, format_: str, source: str) -> None:
        """Refuse a hint that the reader of this format would not look at."""
        for name, (default, _, _, formats) in KEYWORDS.items():
            if formats is not None and format_ not in formats and getattr(self, name) != default:
                raise InputError(f"The option {name} does not apply to {source}. Leave it out.")


def _value(name: str, given: Mapping[str, Any]) -> Any:
    value, default = given.get(name), KEYWORDS[name].default
    if value is None:
        return default
    if default == ():
        return (value,) if isinstance(value, str | int) else tuple(value)
    return value
