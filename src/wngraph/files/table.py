"""Reading a table as a stream of batches: delimited text, a workbook or Parquet."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from wngraph._base.home import say
from wngraph.errors import InputError
from wngraph.files.cells import Column, name_key, text_of, texts_of, unescaped
from wngraph.files.delimited import Block, Row, split_text
from wngraph.files.layout import find_layout
from wngraph.files.sheets import WORKBOOK_MAGIC, sheet_blocks
from wngraph.files.text import Source, decoded, label_of, open_bytes

SAMPLE_ROWS = 1000
BATCH_CELLS = 200_000


class Batch(NamedTuple):
    """Some rows of a table, column by column, with their values as the file has them."""

    lines: Sequence[int]
    columns: list[Column]

    def texts(self, column: int) -> list[str]:
        """One column as text, without stray spaces. A missing value is empty."""
        return list(map(str.strip, texts_of(self.columns[column])))


@dataclass
class Table:
    """An open table. ``batches`` and ``rows`` are two views of one pass over it."""

    label: str
    names: list[str]  # one for each column; empty where there is no name
    has_header: bool
    sample: list[list[str]]  # the first rows, as ``rows`` gives them
    batches: Iterator[Batch]
    titles: list[Row] = field(default_factory=list)  # what was passed over, above the table
    separator: str = ""

    def rows(self) -> Iterator[Row]:
        """Each row's line number and its cells as stripped text, one for each column."""
        for batch in self.batches:
            columns = map(batch.texts, range(len(self.names)))
            yield from zip(batch.lines, map(list, zip(*columns, strict=True)), strict=True)

    def report(self) -> None:
        """Say what was not taken as data, where the user might have meant it to be."""
        for line, cells in self.titles[:3]:
            say(f"Passed over a title at {self.place(line)}: {' '.join(cells).strip():.60}")
        if self.has_header and len(self.names) == 1:
            say(f"Took {self.names[0]!r} as the header of {self.label}. Otherwise: --no-header.")

    def place(self, line: int) -> str:
        """Where a row is, for a message."""
        return f"{self.label}, line {line}"

    def find(self, *names: str) -> int | None:
        """The column with the first of these names, whatever its case and punctuation."""
        keys = [name_key(name) for name in self.names]
        for name in filter(None, names):
            if name in self.names:
                return self.names.index(name)
            if name_key(name) and name_key(name) in keys:
                return keys.index(name_key(name))
        return None

    def column(self, choice: str) -> int:
        """The column that a user chose, by name or by number from 1."""
        if (found := self.find(choice)) is not None:
            return found
        if choice.strip().isdecimal() and len(choice) < 9 and 1 <= int(choice) <= len(self.names):
            return int(choice) - 1
        raise InputError(f"{self.label} has no column {choice!r}. It has {self.describe()}.")

    def describe(self) -> str:
        """The columns, for a message: each by its name, or else by its first value."""
        first = self.sample[0] if self.sample else self.names
        shown = [
            f"{number} ({(name or value)[:30]})"
            for number, (name, value) in enumerate(zip(self.names, first, strict=True), 1)
        ]
        return ", ".join(shown[:20]) + (", ..." if len(shown) > 20 else "")


@contextmanager
def read_table(
    source: Source,
    *,
    header: bool | None = None,
    names: Collection[str] = (),
    separator: str | None = None,
    loose: bool = True,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Iterator[Table]:
    """Open a table, whose format is told from its content.

    Blank rows, titles above the table and lines that start with ``# `` are passed over.

    Parameters
    ----------
    header
        Whether the table has one. By default this is told from its first rows.
    names
        Column names that the caller expects. A row that has one is the header.
    separator
        One character, or ``""`` for whole lines. By default a tab, ``;``, ``,`` or ``|``.
    loose
        Whether a colon or spaces may also separate cells.
    """
    label = label_of(source)
    with open_bytes(source) as stream:
        head = stream.peek()[:4]
        if head == b"PAR1":
            on_disk = str(source) != "-" and Path(source).is_file() and Path(source).suffix != ".gz"
            yield _parquet_table(Path(source) if on_disk else stream.read(), label)
        elif head in WORKBOOK_MAGIC:
            yield _table(sheet_blocks(stream.read(), label, sheet), label, header, names, None)
        else:
            with decoded(stream, label, encoding) as text:
                separator, blocks = split_text(text, label, separator, loose=loose)
                yield _table(blocks, label, header, names, separator)


def _table(
    blocks: Iterator[Block],
    label: str,
    header: bool | None,
    expected: Collection[str],
    separator: str | None,  # None for a sheet
) -> Table:
    head: list[tuple[int, list[Any]]] = []
    for lines, rows in blocks:
        head += (row for row in zip(lines, rows, strict=True) if not _is_blank(row[1]))
        if len(head) >= SAMPLE_ROWS:
            break
    if not head:
        raise InputError(f"{label} is empty.")
    texts = [(line, [text_of(cell).strip() for cell in cells]) for line, cells in head]
    titles, has_header = find_layout(texts, header, expected)
    names = list(unescaped(texts[titles][1])) if has_header else []
    first = titles + has_header
    body = [texts[i][1] for i in range(first, len(head)) if not _is_remark(head[i][1])]
    if names and names[0].startswith("#"):
        names[0] = names[0].lstrip("# ") or "#"
    if names and _has_row_numbers(names, body):
        names.insert(0, "")

    lengths = Counter(map(len, body))
    if separator in (None, "\t"):  # a longer row cannot come from a separator within a value
        width = max([len(names), *lengths])
    elif separator == " ":  # a longer row may hold "ice cream", and must not pass unnoticed
        width = len(names) or min((n for n in lengths if n > 1), default=1)
    else:
        width = len(names) or max(lengths, key=lambda n: (lengths[n], n), default=1)
    kept = list(range(width))
    if len(head) < SAMPLE_ROWS:  # all of it is known, so its empty margins can go
        used = [i for i in kept if any(i < len(row) and row[i] for row in (names, *body))]
        kept = kept[used[0] if names else 0 : used[-1] + 1] if used else kept

    def fitted(cells: list[str]) -> list[str]:
        return [cells[i] if i < len(cells) else "" for i in kept]

    data = chain((([line], [cells]) for line, cells in head[first:]), blocks)
    batches = _batches(data, label, width, kept, is_text=separator is not None)
    sample = [fitted(cells if separator is None else list(unescaped(cells))) for cells in body]
    return Table(label, fitted(names), has_header, sample, batches, texts[:titles], separator or "")


def _has_row_numbers(names: list[str], body: list[list[str]]) -> bool:
    """R's write.table numbers the rows, and gives that column no place in the header."""
    return bool(body) and all(
        len(cells) == len(names) + 1 and cells[0].isdecimal() and cells[-1] for cells in body
    )


def _is_remark(cells: list[Any]) -> bool:
    return len(cells) == 1 and str(cells[0]).startswith(("# ", "```"))


def _is_blank(cells: list[Any]) -> bool:
    return not any(str(cell).strip() for cell in cells)


def _batches(
    blocks: Iterable[Block], label: str, width: int, kept: list[int], *, is_text: bool
) -> Iterator[Batch]:
    def batch() -> Batch:
        columns = [values[index::width] for index in kept]
        return Batch(lines, [unescaped(column) for column in columns] if is_text else columns)

    lines: list[int] = []
    values: list[Any] = []  # flat, since a list for each row would keep the collector busy
    for numbers, rows in blocks:
        is_even = is_text and width > 1 and set(map(len, rows)) == {width}
        if not (is_even and all(map(str.strip, map("".join, rows)))):
            numbers, rows = _tidied(numbers, rows, width, label)
        lines += numbers
        values += chain.from_iterable(rows)
        if len(values) >= BATCH_CELLS:
            yield batch()
            lines, values = [], []
    if lines:
        yield batch()


def _tidied(lines: Sequence[int], rows: list[list[Any]], width: int, label: str) -> Block:
    """The rows that hold data, each brought to the table's width."""
    numbers, tidy = [], []
    for line, cells in zip(lines, rows, strict=True):
        if _is_blank(cells) or _is_remark(cells):
            continue
        if not _is_blank(cells[width:]):
            raise InputError(
                f"{label}, line {line}: {len(cells)} cells, but the table has {width} "
                "columns. Put quotes around a value that holds the separator."
            )
        numbers.append(line)
        tidy.append(cells[:width] + [""] * (width - len(cells)))
    return numbers, tidy


def _parquet_table(source: Path | bytes, label: str) -> Table:
    import pyarrow as pa
    import pyarrow.parquet as pq

    @contextmanager
    def reading() -> Iterator[None]:
        try:
            yield
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"Cannot read {label} as Parquet: {error}") from error

    def batches() -> Iterator[Batch]:
        first = 1
        with reading(), file:
            for part in file.iter_batches(max(SAMPLE_ROWS, BATCH_CELLS // len(names))):
                yield Batch(range(first, first + part.num_rows), part.columns)
                first += part.num_rows

    with reading():
        opened = pa.BufferReader(source) if isinstance(source, bytes) else source
        file = pq.ParquetFile(opened, buffer_size=1 << 20, pre_buffer=False)
    names = file.schema_arrow.names
    if not names:
        raise InputError(f"{label} is empty.")
    rest = batches()
    head = list(islice(rest, 1))
    columns = [texts_of(column[:SAMPLE_ROWS]) for batch in head for column in batch.columns]
    sample = [[cell.strip() for cell in row] for row in zip(*columns, strict=True)]
    return Table(label, names, True, sample, chain(head, rest))
