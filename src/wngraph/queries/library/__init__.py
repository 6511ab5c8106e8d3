"""Named queries to run, read and adapt. Each is a file here, headed by a summary and an example."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from wngraph.errors import InputError
from wngraph.queries import load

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
    "path",
    "lch",
    "wup",
    "res",
    "jcn",
    "lin",
)
TERMS = ("word", "a", "b")  # the parameters that take a term; the others take a count
DEFAULTS = {"levels": 2, "limit": 200}
_PARAMETER = re.compile(r"\$(\w+)")


class Query(NamedTuple):
    name: str
    summary: str
    example: dict[str, str]
    cypher: str

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(_PARAMETER.findall(self.cypher)))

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
        return {
            name: values[name] if name in TERMS else _count(name, values[name])
            for name in self.parameters
        }

    def bound(self, given: Mapping[str, Any]) -> str:
        """One statement with the values written in, to paste into Browser."""
        return bind(self.cypher, self.values(given))


@cache
def named(name: str) -> Query:
    key = name.strip().lower().replace("_", "-")
    if key not in NAMES:
        raise InputError(f"There is no query {name!r}. They are: {', '.join(NAMES)}.")
    title, example, body = load(f"library/{key}").split("\n", 2)
    for part in ("meetings", "below", "senses"):
        body = body.replace(f"<{part}>\n", load(f"fragments/{part}"))
    values = dict(re.findall(r"(\w+)=(\S+)", example))
    summary = title.removeprefix("// ")
    return Query(key, summary, values, f"// {key}: {summary}\n{body}")


def bind(cypher: str, values: Mapping[str, Any]) -> str:
    r"""Write values in place of parameters. Cypher quotes numbers, texts and lists as JSON does.

    >>> print(bind("RETURN $word", {"word": 'say "ah" $word'}))
    RETURN "say \"ah\" $word"
    """
    return _PARAMETER.sub(lambda match: json.dumps(values[match[1]]), cypher)


def _count(name: str, value: Any) -> int:
    if not re.fullmatch("[1-9][0-9]{0,8}", str(value).strip()):
        raise InputError(f"{name} is a whole number from 1 to 999999999, not {value!r}.")
    return int(value)
