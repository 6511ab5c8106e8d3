"""Reading a table as a stream of batches: delimited text, a workbook, Parquet or a DataFrame."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from wngraph._base.home import say
from wngraph.errors import InputError, require
from wngraph.files.cells import Column, text_of, texts_of, unescaped
from wngraph.files.delimited import Block, Row, split_text
from wngraph.files.header import find_header, without_notes
from wngraph.files.layout import Kind, Layout
from wngraph.files.sheets import WORKBOOK_MAGIC, sheet_block
from wngraph.files.text import Source, decoded, label_of, open_bytes

SAMPLE_ROWS, BATCH_CELLS = 1000, 200_000


class Batch(NamedTuple):
    """Some rows of a table, column by column, with their values as the file has them."""

    lines: Sequence[int]
    columns: list[Column]

    def texts(self, column: int, rows: int | None = None) -> list[str]:
        """One column as text, without stray spaces. A missing value is empty."""
        return list(map(str.strip, texts_of(self.columns[column][:rows])))


class Table:
    """An open table. ``batches`` and ``rows`` are two views of one pass over it.

    A reader that leaves out a row counts it in ``skipped``, under the reason.
    """

    def __init__(self, layout: Layout, batches: Iterator[Batch], kind: Kind) -> None:
        head = list(islice(batches, None if kind.is_whole else 1))
        rows = None if kind.is_whole else SAMPLE_ROWS
        columns = range(len(layout.names))
        layout.sample = [[cell for part in head for cell in part.texts(i, rows)] for i in columns]
        layout.roles = {role: found for role, found in kind.roles(layout).items() if found}
        self.layout, self.label, self.read, self.skipped = layout, layout.label, 0, Counter[str]()
        self.batches = map(self._counted, chain(head, batches))

    def _counted(self, batch: Batch) -> Batch:
        self.read += len(batch.lines)
        return batch

    def rows(self, *roles: str) -> Iterator[Row]:
        """Each row's line number and its cells as stripped text: all, or those in some roles."""
        columns = [i for role in roles for i in self.layout.roles.get(role, ())]
        for batch in self.batches:
            cells = zip(*map(batch.texts, columns or range(len(batch.columns))), strict=True)
            yield from zip(batch.lines, map(list, cells), strict=True)

    def place(self, line: int) -> str:
        """Where a row is, for a message."""
        return f"{self.label}, line {line}"

    def report(self, *, columns: bool = True) -> None:
        """Once the rows are read, say what each column was taken for and which rows were not."""
        layout = self.layout
        for what, rows in (("title", layout.titles), ("note", layout.notes)):
            for line, cells in rows[:3]:
                say(f"Passed over a {what} at {self.place(line)}: {' '.join(cells).strip():.60}")
            if rows[3:]:
                say(f"Passed over {len(rows) - 3:,} more {what}s and comments.")
        if layout.is_doubtful:
            say(f"Took the first row of {self.label} as data. If it is a header, give --header.")
        if layout.has_header and len(layout.names) == 1:
            say(f"Took {layout.names[0]!r} as the header of {self.label}. Otherwise: --no-header.")
        if columns and len(layout.names) > 1:
            names = [name or str(number) for number, name in enumerate(layout.names, 1)]
            roles = (f"{r} = {', '.join(names[i] for i in at)}" for r, at in layout.roles.items())
            say(f"Columns: {'; '.join(roles)}.")
        if total := self.skipped.total():
            why = ", ".join(f"{count:,} {reason}" for reason, count in (+self.skipped).items())
            used = self.read - total
            say(f"{self.label}: read {self.read:,} rows, used {used:,}, skipped {total:,} ({why}).")


@contextmanager
def read_table(
    source: Source,
    kind: Kind = Kind(),  # noqa: B008 (it is immutable)
    *,
    header: bool | None = None,
    separator: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Iterator[Table]:
    """Open a table and work out its layout. The separator ``""`` asks for whole lines."""
    label = label_of(source)
    with open_bytes(source) as stream:
        magic = stream.peek()[:4]
        is_book, is_parquet = magic in WORKBOOK_MAGIC, magic == b"PAR1"
        if sheet and not is_book:
            raise InputError(f"{label} is no workbook, so it has no sheet.")
        if (separator or encoding) and (is_book or is_parquet):
            raise InputError(f"{label} is not text, so it has no separator or encoding.")
        if is_parquet:
            path = Path(source).expanduser()
            is_plain = path.suffix.lower() in (".parquet", ".pq") and path.is_file()
            yield _parquet_table(path if is_plain else io.BytesIO(stream.read()), label, kind)
        elif is_book:
            yield _table(iter([sheet_block(stream.read(), label, sheet)]), label, kind, header)
        else:
            with decoded(stream, label, encoding) as text:
                mark, rows = split_text(text, label, separator, kind.separators, kind.last_resort)
                yield _table(rows, label, kind, header, mark)


def frame_table(frame: Any, kind: Kind, label: str = "the DataFrame") -> Table:
    """A pandas DataFrame as a table. An index that has a name is one of its columns."""
    has_header = list(frame.columns) != list(range(frame.shape[1]))
    frame = frame.reset_index(allow_duplicates=True) if any(frame.index.names) else frame
    names = [str(name) if has_header else "" for name in frame.columns]
    cells = frame.convert_dtypes().astype("string").fillna("")
    batch = Batch(range(1, len(frame) + 1), [column.tolist() for _, column in cells.items()])
    return Table(Layout(label, names, has_header, []), iter([batch]), kind)


def _table(
    blocks: Iterator[Block], label: str, kind: Kind, header: bool | None, mark: str | None = None
) -> Table:
    head: list[tuple[int, list[Any]]] = []
    notes: list[Row] = []
    for lines, rows in (blocks := without_notes(blocks, notes)):
        head += (row for row in zip(lines, rows, strict=True) if not _is_blank(row[1]))
        if len(head) >= SAMPLE_ROWS:
            break
    if not head:
        raise InputError(f"{label} is empty.")
    shown = min(200, 5 + 50_000 // len(head[len(head) // 2][1]))
    texts = [(line, [text_of(cell).strip() for cell in cells]) for line, cells in head[:shown]]
    titles, has_header, is_doubtful = find_header(texts, header, kind)
    names = list(unescaped(texts[titles][1])) if has_header else []
    head = head[titles + has_header :]
    body = [cells for _, cells in head if not _is_remark(cells)]
    if names and names[0].startswith("#"):
        names[0] = names[0].lstrip("# ") or "#"
    is_numbered = all(len(r) == len(names) + 1 and str(r[0]).isdecimal() and r[-1] for r in body)
    if names and body and is_numbered:  # R gives its row numbers no place in the header
        names.insert(0, "")

    lengths = Counter(map(len, body))
    if mark in (None, "\t"):  # a longer row cannot come from a separator within a value
        width = max([len(names), *lengths])
    elif mark == " ":  # a longer row may hold "ice cream", and must not pass unnoticed
        width = len(names) or min((n for n in lengths if n > 1), default=1)
    else:
        width = len(names) or max(lengths, key=lambda n: (lengths[n], n), default=1)
    kept = list(range(width))
    if mark is None or len(head) < SAMPLE_ROWS - 100:  # all is known, so empty margins can go
        used = {i for row in (names, *body) for i, cell in enumerate(row) if cell not in ("", " ")}
        first, last = (min(used, default=0), len(names)) if names else (0, max(used, default=1))
        kept = [i for i in kept if i in used or first <= i < last <= max(used, default=0) + 1]

    names = [names[i] if i < len(names) else "" for i in kept]
    layout = Layout(label, names, has_header, [], mark, texts[:titles], notes, is_doubtful)
    data = chain([([line for line, _ in head], [cells for _, cells in head])], blocks)
    return Table(layout, _batches(data, layout, width, kept), kind)


def _is_remark(cells: list[Any]) -> bool:
    return len(cells) == 1 and str(cells[0]).startswith(("# ", "```"))


def _is_blank(cells: list[Any]) -> bool:
    return not any(str(cell).strip() for cell in cells)


def _batches(data: Iterable[Block], layout: Layout, width: int, kept: list[int]) -> Iterator[Batch]:
    lines: list[int] = []
    values: list[Any] = []  # flat, since a list for each row would keep the collector busy
    is_text = layout.separator is not None
    for numbers, rows in chain(data, [([], [])]):
        is_even = is_text and len(kept) == width > 1 and set(map(len, rows)) == {width}
        if is_even and [""] * width not in rows:
            lines += numbers
            values += chain.from_iterable(rows)
        else:
            for line, cells in zip(numbers, rows, strict=True):
                if len(cells) > width and not _is_blank(cells[width:]):
                    fault = f"{layout.label}, line {line}: {len(cells)} cells for {width} columns"
                    raise InputError(f"{fault}. Put quotes around a value that has the separator.")
                if _is_remark(cells):
                    layout.titles.append((line, cells))
                elif not _is_blank(cells):
                    lines.append(line)
                    values += [cells[i] if i < len(cells) else "" for i in kept]
        if lines and (len(values) >= BATCH_CELLS or not rows):
            columns = [values[index :: len(kept)] for index in range(len(kept))]
            yield Batch(lines, list(map(unescaped, columns)) if is_text else columns)
            lines, values = [], []


def _parquet_table(source: Any, label: str, kind: Kind) -> Table:
    pa, pq = require("pyarrow", "parquet"), require("pyarrow.parquet", "parquet")

    def batches() -> Iterator[Batch]:
        try:
            with pq.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False) as file:
                names[:], first = file.schema_arrow.names, 1
                for part in file.iter_batches(max(SAMPLE_ROWS, BATCH_CELLS // (len(names) or 1))):
                    yield Batch(range(first, first := first + part.num_rows), part.columns)
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"Cannot read {label} as Parquet: {error}") from error

    names: list[str] = []  # filled when the first batch is read
    return Table(Layout(label, names, True, []), batches(), kind)
