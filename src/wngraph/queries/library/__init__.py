"""Named queries to run, read and adapt. Each is a file here, headed by a summary and an example."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from wngraph.errors import InputError
from wngraph.queries import load, quoted

MEASURES = ("path", "lch", "wup", "res", "jcn", "lin")
# In the order in which they are listed.
NAMES = (
    "senses",
    "links",
    "paths-to-root",
    "common-subsumers",
    "is-a-path",
    "any-path",
    "subtree",
    "siblings",
    "multiple-inheritance",
    "parts",
    "wholes",
    "entailments",
    *MEASURES,
    "pairs",
    "nearest-words",
    "similar-items",
    "items-like",
    "embedding",
    "embedding-nearest",
    "embedding-items",
)
TERMS = ("word", "a", "b")  # the parameters that take a term
TERM_LISTS = ("left", "right")
DEFAULTS = {
    "levels": 2,
    "limit": 200,
    "k": 10,
    "measure": "lin",
    "ic": "default",
    "key": "name",
    "besides": (),
}
_CHOICES = {"measure": MEASURES, "ic": ("default", "brown", "seco", "sanchez")}
_USE_IC = ("res", "jcn", "lin")
# In backticks, a parameter is a label or a key. It is written in, so that an index can be used.
_PARAMETER = re.compile(r"`\$(\w+)`|\$(\w+)")


class Query(NamedTuple):
    name: str
    summary: str
    example: dict[str, str]
    cypher: str

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(map("".join, _PARAMETER.findall(self.cypher))))

    @property
    def needs_vectors(self) -> bool:
        return "wngraphVector" in self.cypher

    @property
    def is_ready(self) -> bool:
        """Whether its example works on WordNet as it is loaded, with no nodes of the user's."""
        return not self.needs_vectors and "label" not in self.example

    @property
    def usage(self) -> str:
        return " ".join([self.name, *map("=".join, self.example.items())])

    def values(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Check the given parameters, and add the defaults."""
        values = {**DEFAULTS, **given}
        unknown = [name for name in given if name not in self.parameters]
        missing = [name for name in self.parameters if name not in values]
        if unknown or missing:
            fault = f"has no parameter {unknown[0]!r}" if unknown else f"needs {missing[0]}="
            raise InputError(
                f"The query {self.name} {fault}. It takes {', '.join(self.parameters)}, "
                f"as in: {self.usage}"
            )
        values = {name: _CHECKS[name](name, values[name]) for name in self.parameters}
        if "ic" in given and values.get("measure", "lin") not in _USE_IC:
            raise InputError(f"ic is not used by {values['measure']}. Leave it out.")
        if len(sizes := {len(values[name]) for name in TERM_LISTS if name in values}) > 1:
            raise InputError(f"left and right differ in length: {min(sizes)} and {max(sizes)}.")
        return values

    def runnable(self, values: Mapping[str, Any]) -> str:
        """The statement to send with these values as its parameters, each term a list of ids."""
        # Without the look-up of words, Neo4j plans it in half the time.
        cypher = self.cypher.replace(load("fragments/senses"), load("fragments/ids"))
        return _PARAMETER.sub(lambda at: quoted(values[at[1]]) if at[1] else at[0], cypher)

    def bound(self, given: Mapping[str, Any]) -> str:
        """One statement with the values written in, to paste into Browser."""
        return bind(self.cypher, self.values(given))


@cache
def named(name: str) -> Query:
    key = name.strip().lower().replace("_", "-")
    if key not in NAMES:
        raise InputError(f"There is no query {name!r}. They are: {', '.join(NAMES)}.")
    title, example, body = load(f"library/{key}").split("\n", 2)
    values = dict(re.findall(r"(\w+)=(\S+)", example))
    summary = title.removeprefix("// ")
    return Query(key, summary, values, f"// {key}: {summary}\n{body}")


def bind(cypher: str, values: Mapping[str, Any]) -> str:
    r"""Write values in place of parameters. Cypher quotes numbers, texts and lists as JSON does.

    >>> print(bind("RETURN $word", {"word": 'say "ah" $word'}))
    RETURN "say \"ah\" $word"
    """
    return _PARAMETER.sub(
        lambda at: quoted(values[at[1]]) if at[1] else json.dumps(values[at[2]]), cypher
    )


def checked_name(name: str, value: Any) -> str:
    """A label, a relationship type or a property's key."""
    if not isinstance(value, str) or not value or not value.isprintable():
        raise InputError(f"{name} is a name in your database, not {value!r}.")
    return value


def _count(name: str, value: Any) -> int:
    if not re.fullmatch("[1-9][0-9]{0,8}", str(value).strip()):
        raise InputError(f"{name} is a whole number from 1 to 999999999, not {value!r}.")
    return int(value)


def _choice(name: str, value: Any) -> str:
    if not isinstance(value, str) or value.lower() not in _CHOICES[name]:
        raise InputError(f"In Cypher, {name} is one of {', '.join(_CHOICES[name])}, not {value!r}.")
    return value.lower()


def _list(_name: str, value: Any) -> list[Any]:
    """The command line gives a list as one text, with commas."""
    if isinstance(value, str):
        return value.split(",")
    return list(value) if isinstance(value, Iterable) else [value]


def _spellings(_name: str, value: Any) -> list[Any]:
    """The command line cannot tell whether 17 is a text or a number."""
    is_number = isinstance(value, str) and re.fullmatch("-?[1-9][0-9]{0,17}|0", value)
    return [value, int(value)] if is_number else [getattr(value, "item", lambda: value)()]


_CHECKS: dict[str, Callable[[str, Any], Any]] = {
    **dict.fromkeys(TERMS, lambda _, term: term),
    **dict.fromkeys([*TERM_LISTS, "besides"], _list),
    **dict.fromkeys(["levels", "limit", "k"], _count),
    **dict.fromkeys(_CHOICES, _choice),
    **dict.fromkeys(["label", "via", "key"], checked_name),
    "value": _spellings,
}
