"""Tables as people save them read as the clean table does."""

import bz2
import csv
import datetime
import gzip
import io
import lzma
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wngraph.errors import InputError
from wngraph.files import Kind, open_text, pairs, read_table, read_terms

NAMES = ["word1", "word2", "rating"]
ROWS = [["null", "nan", "007"], ["ice cream", "café", "3.50"], ["NA", "C#", "1"]]
CLEAN = "word1,word2,rating\nnull,nan,007\nice cream,café,3.50\nNA,C#,1\n"
FUZZ = settings(max_examples=150, deadline=None, derandomize=True, database=None)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.txt"

    def save(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def contents(path, chosen=(), **options):
    kind = pairs()._replace(roles=lambda layout: {}, chosen=chosen)
    with read_table(path, kind, **options) as table:
        return table.layout.names, [cells for _, cells in table.rows()]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def parquet(**columns):
    pq.write_table(pa.table(columns), data := io.BytesIO())
    return data.getvalue()


SAVED_AS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "bars": CLEAN.replace(",", "|"),
    "colons under a # header": "#" + CLEAN.replace(",", ":"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "zip": zipped({"pairs/": "", "pairs/a.csv": CLEAN, "__MACOSX/pairs/._a.csv": "junk"}),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n ,,\n   \n"),
    "title": "Study 2 stimuli\n\n" + CLEAN,
    "padded title": "Study 2 stimuli,,\n,,\n" + CLEAN,
    "title with a comma": "Stimuli, study 2\n" + CLEAN.replace(",", ";"),
    "title with a year": "Stimuli,2024\n" + CLEAN,
    "comments": "# Exported: 2024-01-02, 10:00, by me\n" + CLEAN + "# the end\n",
    "group header": "Words,,Means\n" + CLEAN,
    "stray spaces": CLEAN.replace(",", " , "),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "all quoted": "".join('"' + '","'.join(row) + '"\n' for row in [NAMES, *ROWS]),
    "quoted, with stray spaces": "".join('"' + '" , "'.join(r) + '" \n' for r in [NAMES, *ROWS]),
    "xlsx": workbook(pairs=[NAMES, *ROWS]),
    "xlsx with notes and margins": workbook(
        notes=[["Read me"], ["Exported today"]],
        pairs=[[], [None, "Study 2"], [], *([None, *row] for row in [NAMES, *ROWS])],
    ),
    "Parquet": parquet(**dict(zip(NAMES, map(list, zip(*ROWS, strict=True)), strict=True))),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(saved, way):
    assert contents(saved(SAVED_AS[way])) == (NAMES, ROWS)


@pytest.mark.parametrize(
    ("text", "names", "first"),
    [
        ("dog,cat\ncar,bus\n", ["", ""], ["dog", "cat"]),
        ("dog,cat\n", ["", ""], ["dog", "cat"]),
        ("dog cat 3,5\ncar  bus 2,0\n", ["", "", ""], ["dog", "cat", "3,5"]),
        ("dog;cat;3,5\ncar;bus;2,0\n", ["", "", ""], ["dog", "cat", "3,5"]),
        ("left,right,1.5\ncar,bus,2\n", ["", "", ""], ["left", "right", "1.5"]),
        ("dog,cat,NA\ncar,bus,2\nsun,moon,3\n", ["", "", ""], ["dog", "cat", "NA"]),
        ("dog,,1\ncar,bus,2\nsun,moon,3\n", ["", "", ""], ["dog", "", "1"]),
        ("dog,\ncar,bus\nsun,moon\n", ["", ""], ["dog", ""]),
        ("dog,cat\nword,term\nleft,right\n", ["", ""], ["dog", "cat"]),
        ("dog,cat\n\nleft,right\n\nsun,moon\n", ["", ""], ["dog", "cat"]),
        ("Stimuli,\ncue,response\nsun,moon\n", ["cue", "response"], ["sun", "moon"]),
        ("left,right\nup,down\n", ["", ""], ["left", "right"]),
        ("Left,Right\nup,down\n", ["Left", "Right"], ["up", "down"]),
        ("left,right,rt\nup,down,5\n", ["left", "right", "rt"], ["up", "down", "5"]),
        ("word,term\nup,down\n", ["", ""], ["word", "term"]),
        ("dog,cat,\ncue,target,x\nup,down,x\n", ["", "", ""], ["dog", "cat", ""]),
        ("By,me\nDate,today\n\nword1,word2\nup,down\n", ["word1", "word2"], ["up", "down"]),
        ("Stimuli, study 2\nword1,word2\nsun,moon\n", ["word1", "word2"], ["sun", "moon"]),
        ("dog#n#1,dog#n#2\ncar,bus\n", ["", ""], ["dog#n#1", "dog#n#2"]),
        ("#dog,#cat\n#car,#bus\n", ["", ""], ["#dog", "#cat"]),
        ("dog%1:05:00:: cat%1:05:00::\n", ["", ""], ["dog%1:05:00::", "cat%1:05:00::"]),
        ("My pairs\n\ndog,cat\ncar,bus\n", ["", ""], ["dog", "cat"]),
        ("Prime,Target\ndog,cat\n", ["Prime", "Target"], ["dog", "cat"]),
        ("Animal,Vehicle\nox,bus\nelk,van\nowl,car\n", ["", ""], ["Animal", "Vehicle"]),
        ("Paris,Rome\nox,bus\nelk,van\nOslo,car\n", ["", ""], ["Paris", "Rome"]),
        ("word_a,word_b\ndog,cat\n", ["word_a", "word_b"], ["dog", "cat"]),
        ("animal,vehicle,rt\ndog,bus,512\n", ["animal", "vehicle", "rt"], ["dog", "bus", "512"]),
        (",u,v\n0,dog,cat\n1,car,bus\n", ["", "u", "v"], ["0", "dog", "cat"]),
        ("w1,w2,2024\ndog,cat,3\n", ["w1", "w2", "2024"], ["dog", "cat", "3"]),
        ('"w1" "w2"\n"1" "ice cream" "cat"\n', ["", "w1", "w2"], ["1", "ice cream", "cat"]),
    ],
)
def test_only_a_header_or_a_title_is_taken_from_the_data(saved, text, names, first):
    found, rows = contents(saved(text))
    assert (found, rows[0]) == (names, first)


def test_the_caller_can_settle_the_header(saved):
    path = saved("animal,vehicle\ndog,bus\n")
    assert contents(path, header=True)[0] == ["animal", "vehicle"]
    assert contents(path, ["Animal"])[0] == ["animal", "vehicle"]
    assert contents(saved("left,right\nup,down\n"), header=False)[1][0] == ["left", "right"]


def test_line_numbers_count_blank_and_broken_lines(saved):
    with read_table(saved('Title\n\nw1,w2\n"a\nb",c\n\nd,e\n')) as table:
        assert list(table.rows()) == [(4, ["a\nb", "c"]), (7, ["d", "e"])]
    with read_table(saved(workbook(s=[[], [], ["w1", "w2"], [], ["a", "b"]]))) as table:
        assert list(table.rows()) == [(5, ["a", "b"])]


def test_stray_quotes_among_tabs_swallow_no_rows(saved):
    rows = [["word", "count"], ['"', "9"], ["dog", "5"], ['"', "2"], ['"hi" there', "1"]]
    assert contents(saved("".join("\t".join(row) + "\n" for row in rows))) == (rows[0], rows[1:])


def test_a_long_table_comes_in_several_batches(saved):
    with read_table(saved("".join(f"dog,cat,{i}\n" for i in range(70_000)))) as table:
        batches = list(table.batches)
    assert len(batches) > 1
    assert [text for batch in batches for text in batch.texts(2)] == list(map(str, range(70_000)))


def test_cells_that_span_lines_are_whole_anywhere_in_a_long_table(saved):
    text = "w1,w2\n" + 'dog,"a\nb\nc"\n' * 1500
    with read_table(saved(text)) as table:
        assert list(table.rows()) == [(2 + 3 * i, ["dog", "a\nb\nc"]) for i in range(1500)]


def test_typed_cells_read_as_a_person_would_write_them(saved):
    rows = [["w1", "w2", "n", "day"], ["dog", True, 7, datetime.date(2024, 1, 2)]]
    assert contents(saved(workbook(s=rows)))[1] == [["dog", "True", "7", "2024-01-02"]]
    assert contents(saved(parquet(a=[b"x", None], b=[None, 2])))[1] == [["x", ""], ["", "2"]]


def test_a_sheet_is_chosen_by_name(saved):
    path = saved(workbook(one=[["a1", "a2"], ["x", "y"]], Two=[NAMES, *ROWS]))
    assert contents(path, sheet="two") == (NAMES, ROWS)
    with pytest.raises(InputError, match="It has: one, Two"):
        contents(path, sheet="three")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\n \n", "is empty"),
        ("w1,w2\ndog,cat\nWashington, D.C.,city\n", "line 3: 3 cells"),
        ('w1,w2\ndog,cat\n"car,bus\nsun,moon\n', "line 3: a cell opens with a quote"),
        ("ice cream cake\nhot dog bun\ndog cat\n", "line 1: 3 cells"),
        ('[{"a": "dog", "b": "cat"}]', "is JSON"),
        (SAVED_AS["gzip"][:-12], "Cannot read"),
        (SAVED_AS["xlsx"][:-200], "damaged zip file or workbook"),
        (SAVED_AS["Parquet"][:-20], "as Parquet"),
        (bytes(range(256)) * 4, "is not utf-8 text"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_gets_a_message_that_names_the_cause(saved, content, message):
    with pytest.raises(InputError, match=message):
        contents(saved(content))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("word1,word2\nnaïve,café\ndog,cat\n", "cp1252"),
        ("id,name\n1,São Paulo\n2,Zürich\n", "cp1252"),
        ("Łukasz Wąsik\nMichał Dvořák\n", "cp1250"),
        ("собака\nкошка\n", "cp1251"),
        ("σκύλος\nγάτα\n", "cp1253"),
        ("犬\n自動車\n", "cp932"),
    ],
)
def test_a_code_page_is_recognised_and_said(saved, capsys, text, encoding):
    with open_text(saved(text.encode(encoding))) as file:
        assert file.read() == text
    assert encoding[2:] in capsys.readouterr().err


def test_a_failure_to_write_is_not_blamed_on_the_file(saved):
    with pytest.raises(UnicodeEncodeError), open_text(saved("café")) as file:
        file.read().encode("ascii")


def test_an_encoding_can_be_named(saved):
    # So few letters fit several code pages.
    with open_text(saved("naïve Mädchen".encode("cp1252")), "cp1252") as file:
        assert file.read() == "naïve Mädchen"
    with open_text(saved("żółw".encode("cp1250")), "cp1250") as file:
        assert file.read() == "żółw"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id,cond,Word 2,Word 1,POS\n1,high,dog,cat,N\n", (3, 2, (4,))),
        ("id,prime,target,note\n1,dog,cat,fine\n", (1, 2, ())),
        ("gem:jewel:3.9:n:n\ncar:bus:2:n:n\n", (0, 1, (3, 4))),
        ("go\twalk\tV\t6.8\tSYNONYMS\n", (0, 1, (2,))),
        ("item,prime,target\n1,,cat\n2,,bus\n", (1, 2, ())),
        ("pos,u,v\n1,dog,cat\n2,car,bus\n", (1, 2, ())),
        ("target,pos,prime,pos\nteacher,n,teach,v\n", (2, 0, (3, 1))),
        ("pos,target,pos,prime\nn,teacher,v,teach\n", (3, 1, (2, 0))),
        ("word1,word2,pos2,pos1\nteacher,teach,v,n\n", (0, 1, (3, 2))),
        ("cue,target,target_pos,cue_pos\nteacher,teach,v,n\n", (0, 1, (3, 2))),
        ("teacher,n,teach,v\ndog,n,run,v\n", (0, 2, (1, 3))),
        ("w1,w2,list\ndog,cat,A\ncar,bus,N\n", (0, 1, ())),
        ("kind,u,v,rt\n" + "".join(f"same,a{i}x,b{i}x,{i}\n" for i in range(6)), (1, 2, ())),
    ],
)
def test_word_and_pos_columns_are_found(saved, text, expected):
    with read_table(saved(text), pairs()) as table:
        (left,), (right,), *tags = table.layout.roles.values()
    assert (left, right, tuple(column for (column,) in tags)) == expected


def test_three_likely_columns_are_not_guessed_between(saved):
    path = saved("n,cue,near,far\n1,dog,cat,bus\n2,car,van,owl\n")
    with pytest.raises(InputError, match=r"--columns.*2 \(cue\), 3 \(near\), 4 \(far\)"):
        read_table(path, pairs()).__enter__()
    with read_table(path, pairs(["CUE", "4"])) as table:
        assert table.layout.roles == {"left": [1], "right": [3]}


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("ice cream\n\nhot dog \nnull\n", ["ice cream", "hot dog", "null"]),
        ("dog%1:05:00::\ncat%1:05:00::\n", ["dog%1:05:00::", "cat%1:05:00::"]),
        ("# my list\nword\ndog\n", ["dog"]),
        ("My list\n\nWord\ndog\n", ["dog"]),
        ("dog\nword\ncat\n", ["dog", "word", "cat"]),
        ("dog\n\nword\n\ncat\n", ["dog", "word", "cat"]),
        ("dog\ncat\nowl\nWashington, D.C.\n", ["dog", "cat", "owl", "Washington, D.C."]),
        ("n01440764 tench, Tinca tinca\nn01498041 stingray\n", ["n01440764", "n01498041"]),
        ("id,word\n1,dog\n2,\n3,cat\n", ["dog", "", "cat"]),
        ("index,wnid,label\n0,n01440764,tench\n", ["n01440764"]),
    ],
)
def test_a_list_of_terms_is_read(saved, text, terms):
    assert read_terms(saved(text)) == terms


@FUZZ
@given(
    st.lists(st.lists(st.text('ab1 ,;\t"\n\r:|#é', max_size=6), min_size=3, max_size=3)),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_is_read_back(saved, rows, separator, quoting):
    csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting).writerows(
        [["n", *NAMES], *([n, *row] for n, row in enumerate(rows))]
    )
    expected = [[str(n), *map(str.strip, row)] for n, row in enumerate(rows)]
    assert contents(saved(text.getvalue())) == (["n", *NAMES], expected)


PIECES = [*",;\t\"\n\n\r :|#\0'=", "dog", "word1", "word2", "n", "1", "2,5", "sep=", "é", "```"]


@FUZZ
@given(st.binary(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_file_gives_a_rectangle_or_a_message(saved, content):
    try:
        with read_table(saved(content), Kind(last_resort=": ")) as table:
            rows = [cells for _, cells in table.rows()]
            assert rows == list(map(list, zip(*table.layout.sample, strict=True)))
            assert all(len(cells) == len(table.layout.names) for cells in rows)
            roles = pairs().roles(table.layout)
            assert roles["left"] != roles["right"]
    except InputError as error:
        assert "table.txt" in str(error)
