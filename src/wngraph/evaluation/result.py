"""The results of an evaluation."""

from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from wngraph.errors import InputError
from wngraph.evaluation import TABLES, published
from wngraph.evaluation.findings import Findings
from wngraph.evaluation.report import report
from wngraph.files import write_table
from wngraph.files.write import format_of


class Evaluation(Findings):
    """The results of :func:`evaluate`. Each table is a DataFrame, made when first asked for.

    A distance is negated, so a higher correlation is always better. A figure "on all pairs" gives
    each unscored pair the measure's median score; every comparison of measures uses those.
    """

    @cached_property
    def published(self) -> pd.DataFrame:
        """The papers' figures in the column ``quoted``, and beside each ours in ``computed``."""
        return published.beside(self)

    def write(self, path: Any, table: str = TABLES[0], **writing: Any) -> None:
        """Write the report to an .html file, or one table to CSV, JSON, xlsx or Parquet."""
        path = path and Path(path).expanduser()
        if not writing and format_of(path, ["html"]) == "html":
            report(self, self.published).write(path)
            return
        if table not in TABLES:
            raise InputError(f"There is no table {table!r}. They are: {', '.join(TABLES)}.")
        frame = getattr(self, table)
        with write_table(path, list(frame.columns), **writing) as write:
            write([column.to_numpy() for _, column in frame.items()])
