"""Reading text and tables as people save them, and writing tables. A path may be ``"-"``."""

from wngraph.files.cells import is_number
from wngraph.files.columns import pairs, read_terms
from wngraph.files.layout import Kind, Layout, Role
from wngraph.files.table import Batch, Table, frame_table, read_table
from wngraph.files.text import open_text
from wngraph.files.write import write_table

__all__ = ["Batch", "Kind", "Layout", "Role", "Table", "frame_table", "is_number", "open_text"]
__all__ += ["pairs", "read_table", "read_terms", "write_table"]
