"""Writing to Neo4j in batches, so that a graph is never taken for whole while it is not."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from tqdm import tqdm

from wngraph.errors import ServerError
from wngraph.queries import load, registry, schema
from wngraph.queries.client import Client
from wngraph.queries.stamps import Stamps
from wngraph.stores.index import Index

BATCH = 10_000


class Writer:
    """Marks the graph as half made until ``finish``. A later writer stops an earlier one."""

    def __init__(self, client: Client, state: str) -> None:
        self.client = client
        self._token = secrets.token_hex(8)
        self.run_schema("load/constraints")
        with client.writing() as transaction:
            claim = {"format": schema.FORMAT, "state": state, "writer": self._token}
            transaction.run(load("load/claim"), claim)

    def run_schema(self, name: str) -> None:
        with self.client.writing() as transaction:
            for statement in load(name).split(";"):
                transaction.run(statement)
        with self.client.writing() as transaction:
            transaction.run(load("load/await_indexes"))

    def run(self, cypher: str, **parameters: Any) -> list[Any]:
        with self.client.writing() as transaction:
            if transaction.run(load("load/hold")).value() != [self._token]:
                raise ServerError(
                    f"Another ingest or annotate has taken over the graph at {self.client.place}."
                )
            return transaction.run(cypher, parameters).value()

    def run_batches(self, title: str, jobs: Sequence[tuple[str, Sequence[Any]]]) -> None:
        """Run each query on its ``$rows``, a batch to a transaction."""
        total = sum(len(rows) for _, rows in jobs)
        with tqdm(desc=title, total=total, unit="", leave=False, disable=None) as progress:
            for cypher, rows in jobs:
                for first in range(0, len(rows), BATCH):
                    self.run(cypher, rows=(batch := rows[first : first + BATCH]))
                    progress.update(len(batch))

    def finish(self, index: Index, checksum: str, stamps: Stamps, **more: Any) -> None:
        properties = {**asdict(index.info), "checksum": checksum, **more}
        self.run(load("load/finish"), properties=properties, stamps=stamps.properties())
        header = schema.loaded_header(self.client)
        if served := registry.find(self.client.place):
            served.note_edits(header["fingerprint"] != header["source"])
