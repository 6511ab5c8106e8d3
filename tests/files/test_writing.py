"""Written tables lose no value, run no formula and appear whole or not at all."""

import csv
import datetime
import json

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wngraph.errors import InputError
from wngraph.files import read_table, write_table
from wngraph.files.write import distinct_names

FORMULAS = ["=1+1", "+A1", "-ing", "@SUM(A1)", " =1+1", "\t=1+1"]
FUZZ = settings(max_examples=150, deadline=None, derandomize=True, database=None)


def written(path, names, *batches, **options):
    with write_table(path, names, **options) as write:
        for batch in batches:
            write(batch)
    return path


def csv_rows(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("ending", ["csv", "tsv", "csv.gz", "xlsx", "parquet"])
def test_every_format_reads_back(tmp_path, ending):
    words = ["null", "007", "=1+1", "'=1+1", 'a "b", c\nd', "犬"]
    scores = np.array([0.1, np.nan, 1 / 3, -2.5, 0.25, 1e-20])
    path = tmp_path / f"out.{ending}"
    written(path, ["word", "score"], [words[:2], scores[:2]], [words[2:], scores[2:]])
    with read_table(path) as table:
        assert table.layout.names == ["word", "score"]
        found, numbers = zip(*(cells for _, cells in table.rows()), strict=True)
    assert list(found) == words
    np.testing.assert_array_equal([float(number or "nan") for number in numbers], scores)


def test_csv_holds_no_formula_but_keeps_numbers(tmp_path):
    plain = ["-0.5", "-3,5", "+1", "-1e-05", "-", "'tis"]
    rows = csv_rows(written(tmp_path / "out.csv", ["=name"], [FORMULAS + plain]))
    assert [row[0] for row in rows] == ["'" + cell for cell in ["=name", *FORMULAS]] + plain


def test_verbatim_csv_adds_no_apostrophe(tmp_path):
    rows = csv_rows(written(tmp_path / "out.csv", ["word"], [FORMULAS], verbatim=True))
    assert [row[0] for row in rows[1:]] == FORMULAS


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    day = datetime.datetime(2024, 1, 2, 3, 4)
    texts = ["=1+1", "{=A1}", "007", "1e5", "12345678901234567890", "http://example.org"]
    path = written(tmp_path / "out.xlsx", ["=name"], [[*texts, "3.50", "-7", 2.5, day]])
    cells = [row[0] for row in openpyxl.load_workbook(path).active]
    assert [cell.value for cell in cells] == ["=name", *texts, 3.5, -7, 2.5, day]
    assert {cell.data_type for cell in cells[:7]} == {"s"}
    assert cells[7].number_format == "0.00"


@pytest.mark.parametrize(
    "column", [["x" * 40_000], np.zeros(1_048_576)], ids=["long cell", "many rows"]
)
def test_what_a_sheet_cannot_hold_is_refused_not_cut(tmp_path, column):
    with pytest.raises(InputError, match="holds at most"):
        written(tmp_path / "out.xlsx", ["a"], [column])
    assert not list(tmp_path.iterdir())


def test_parquet_keeps_arrow_types(tmp_path):
    stamps = pa.array([1, None], pa.timestamp("ns", "UTC"))
    table = pq.read_table(written(tmp_path / "o.parquet", ["at", "at"], [stamps, ["a", "b"]]))
    assert table.column_names == ["at", "at_2"]
    assert table["at"].chunk(0) == stamps


@pytest.mark.parametrize("batches", [0, 1, 2])
def test_json_is_strict(tmp_path, batches):
    batch = [["dog", "cat"], np.array([0.5, np.nan])]
    path = written(tmp_path / "out.json", ["word", "lin"], *[batch] * batches)
    rows = [{"word": "dog", "lin": 0.5}, {"word": "cat", "lin": None}]
    assert json.loads(path.read_text()) == rows * batches


@pytest.mark.parametrize("ending", ["csv", "json", "xlsx", "parquet"])
def test_an_interrupted_write_leaves_the_old_file(tmp_path, ending):
    path = tmp_path / f"out.{ending}"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), write_table(path, ["a"]) as write:
        write([["new"]])
        raise KeyboardInterrupt
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_an_unknown_ending_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"\.csv, \.tsv"):
        written(tmp_path / "out.xls", ["a"])


@FUZZ
@given(st.lists(st.text("a1 ,\t\"\n\r'=-@é", max_size=6)), st.sampled_from(["csv", "tsv"]))
def test_any_text_survives_writing_and_reading(tmp_path_factory, cells, ending):
    path = tmp_path_factory.getbasetemp() / f"fuzzed.{ending}"
    written(path, ["id", "word1", "word2"], [np.arange(len(cells)), cells, cells])
    with read_table(path) as table:
        assert [cell for batch in table.batches for cell in batch.columns[2]] == cells


@FUZZ
@given(st.lists(st.sampled_from(["", "a", "a_2", "a_3", "column1", "column2"])))
def test_distinct_names_differ_and_keep_each_first_use(names):
    result = distinct_names(names)
    assert len(set(result)) == len(names)
    assert all(result[names.index(name)] == name for name in names if name)
