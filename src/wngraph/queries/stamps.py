"""What an annotated graph was like, to tell later whether and where it has been edited."""

import hashlib
import json
from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Array
from wngraph.queries import load, schema
from wngraph.queries.client import Client

PLACE, REST = 0, 1
_MOST_NAMES = 5


class Stamps(NamedTuple):
    """The counts of the graph's nodes and links, and two numbers for each synset."""

    counts: dict[str, int]
    synsets: Array  # the rows PLACE and REST: see watch/place.cypher and watch/rest.cypher

    @classmethod
    def taken(cls, client: Client, size: int) -> "Stamps":
        """Those of the graph as it is now. A synset that is gone has zeros."""
        (_, counts), *_ = client.read(load("watch/pulse"))
        numbers, *values = np.array(client.read(load("watch/stamps"), codes=schema.CODES)[0], int)
        known = (numbers >= 0) & (numbers < size)
        synsets = np.zeros((2, size), "<u4")
        synsets[:, numbers[known]] = np.array(values)[:, known]
        return cls(counts, synsets)

    @classmethod
    def stored(cls, client: Client) -> "Stamps | None":
        """Those that ingest or annotate left. Version 0.1.0 left none."""
        for counts, data in client.read(load("watch/stored")):
            return cls(json.loads(counts), np.frombuffer(data, "<u4").reshape(2, -1).copy())
        return None

    def properties(self) -> dict[str, Any]:
        return {"counts": json.dumps(self.counts), "stamps": self.synsets.tobytes()}


def wording(client: Client) -> str:
    """A hash of the texts and sense ranks, which a user may edit without annotating."""
    parts = [row[0] for row in client.read(load("watch/wording"))]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def changes(client: Client) -> str:
    """What was edited since the last ingest or annotate, in full sentences. Empty if unknown."""
    if (before := Stamps.stored(client)) is None:
        return ""
    now = Stamps.taken(client, before.synsets.shape[1])
    added = {kind: now.counts[kind] - count for kind, count in sorted(before.counts.items())}
    del added["node"]  # synsets and senses say it better
    sentences = []
    if counted := [_counted(kind, count) for kind, count in added.items() if count]:
        sentences.append(f"It has {', '.join(counted)}.")
    if len(numbers := np.flatnonzero((now.synsets != before.synsets).any(axis=0))):
        some = numbers[: _MOST_NAMES * 10].tolist()
        found = client.value(load("watch/names"), numbers=some)[:_MOST_NAMES]
        more = f" and {len(numbers) - len(found):,} more" if len(numbers) > len(found) else ""
        sentences += [f"The edits touch {', '.join(found)}{more}."] if found else []
    if kinds := [k for k, n in added.items() if n > 0 and k not in ("synset", "SENSE", "HYPERNYM")]:
        sentences.append(
            f"Links of type {' or '.join(kinds)} count as the wordnet's own, and change hso, walk "
            "and other measures. If yours hold scores or other data, delete them and use another "
            "type, as wngraph link does."
        )
    return " ".join(sentences)


def _counted(kind: str, count: int) -> str:
    """
    >>> _counted("SENSE", -2), _counted("synset", 1)
    ('2 fewer SENSE links', '1 more synset')
    """
    noun = kind if kind == "synset" else f"{kind} link"
    return f"{abs(count):,} {'more' if count > 0 else 'fewer'} {noun}{'s' * (abs(count) > 1)}"
