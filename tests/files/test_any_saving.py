"""Awkward cells, saved in a random ordinary way, give the true result or a clear error."""

import bz2
import csv
import gzip
import io
import lzma
import random
import zipfile

import pytest
import xlsxwriter

from wngraph import InputError
from wngraph.evaluation.judgements import read_judgements
from wngraph.files import pairs, read_table
from wngraph.files.counts import read_counts
from wngraph.ingestion import readers
from wngraph.ingestion.hints import Hints

AWKWARD = [
    *("NA", "null", "None", "nan", "ISA", "parent", "child", "left", "right", "name", "word", "id"),
    *("count", "pos", "Paris", "MW", "mW", "C#", ".NET", "ice cream", "Washington, D.C.", "a;b"),
    *('12" disc', '"hi"', "it's", "x > y", "<p>hi</p>", "AT&T", "3D", "dog", "cat", "Bus", "total"),
]
ROUNDS = 250


def saved(path, dice, header, rows):
    """Write the table as some program might. With no header, there is no title."""
    rows = [header, *rows] if header else list(rows)
    if header:
        rows[0] = list(map(dice.choice([str, str.upper, str.title]), header))
        rows = dice.choice([[], [], [["Our study"]], [["Our study"], []]]) + rows
    if dice.random() < 0.3:
        rows.insert(dice.randint(2, len(rows)), [])
    if dice.random() < 0.1:
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        return path
    dialect = {
        "delimiter": dice.choice(",;\t"),
        "lineterminator": dice.choice(["\n", "\r\n"]),
        "quoting": dice.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    }
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    data = text.getvalue().encode(dice.choice(["utf-8", "utf-8-sig", "utf-16"]))
    path.write_bytes(dice.choice([bytes, bytes, gzip.compress, bz2.compress, packed, zipped])(data))
    return path


def packed(data):
    return lzma.compress(data, preset=0)


def zipped(data):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("table.csv", data)
    return file.getvalue()


def pairs_round(path, dice):
    truth = [dice.sample(AWKWARD, 2) for _ in range(dice.randint(3, 8))]
    header = dice.choice([None, ["word1", "word2"], ["prime", "target"]])
    rows = truth
    if dice.random() < 0.5:
        header = header and ["trial", *header]
        rows = [[str(number), *row] for number, row in enumerate(rows, 1)]
    with read_table(saved(path, dice, header, rows), pairs()) as table:
        return [cells for _, cells in table.rows("left", "right")], truth


def ratings_round(path, dice):
    words = iter(dice.sample(AWKWARD, 12))
    truth = [(next(words), next(words), dice.randint(1, 9) + row / 8) for row in range(6)]
    header, rows = ["word1", "word2", "rating"], [[a, b, str(value)] for a, b, value in truth]
    if dice.random() < 0.5:
        place = dice.randint(0, 3)
        header.insert(place, dice.choice(["rt", "sd", "age"]))
        for row in rows:
            row.insert(place, str(dice.randint(1, 900)))
    found = read_judgements(saved(path, dice, dice.choice([header, header, None]), rows))
    return list(zip(found.left, found.right, found.human, strict=True)), truth


def counts_round(path, dice):
    truth = {(word, ""): dice.randint(1, 5000) for word in dice.sample(AWKWARD, 5)}
    shown = dice.choice([str, "{:,}".format])
    step = dice.choice([1, -1])
    rows = [[word, shown(count)][::step] for (word, _), count in truth.items()]
    return read_counts(
        saved(path, dice, dice.choice([["word", "count"][::step], None]), rows)
    ), truth


def hierarchy_round(path, dice):
    labels = dice.sample(AWKWARD, 9)
    above = {1: 0, 2: 0, 3: 1, 4: 1, 5: 2, 6: 2, 7: dice.choice([0, 1, 2]), 8: dice.choice([1, 2])}
    links = [[labels[child], labels[parent]] for child, parent in above.items()]
    layouts = [
        (
            ["id", "parent", "name"],
            [[str(n + 1), str(above.get(n, -1) + 1), labels[n]] for n in range(9)],
        ),
        (["child", "parent"], [[labels[0], ""], *dice.sample(links, 8)]),
        (
            ["child", "relation", "parent"],
            [[labels[0], "", ""], *([a, "is_a", b] for a, b in links)],
        ),
        (
            ["level 1", "level 2", "level 3"],
            [
                [labels[0], labels[p], labels[n]] if p else [labels[0], labels[n], ""]
                for n, p in above.items()
            ],
        ),
    ]
    header, rows = dice.choice(layouts)
    tables = readers.read(saved(path, dice, dice.choice([header, header, None]), rows), Hints())
    names = {row.id: row.name for row in tables.synsets}
    return sorted([names[link.source], names[link.target]] for link in tables.links), sorted(links)


@pytest.mark.parametrize("play", [pairs_round, ratings_round, counts_round, hierarchy_round])
def test_the_result_is_true_or_there_is_a_clear_error(tmp_path, play):
    refused = 0
    for seed in range(ROUNDS):
        try:
            found, truth = play(tmp_path / "table", random.Random(seed))
        except InputError as error:
            assert "table" in str(error)
            refused += 1
        else:
            assert found == truth, f"seed {seed}"
    assert refused < ROUNDS / 4  # to refuse everything would be no answer
