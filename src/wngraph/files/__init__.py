"""Reading text and tables as people save them, and writing tables.

Every path may be ``"-"``, for standard input.
"""

from wngraph.files.cells import is_number
from wngraph.files.columns import PairColumns, pair_columns, read_terms
from wngraph.files.table import Batch, Table, read_table
from wngraph.files.text import open_text
from wngraph.files.write import write_table

__all__ = [
    "Batch",
    "PairColumns",
    "Table",
    "is_number",
    "open_text",
    "pair_columns",
    "read_table",
    "read_terms",
    "write_table",
]
