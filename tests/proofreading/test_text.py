"""Which words of a text are checked, and where they are."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wngraph.errors import InputError
from wngraph.proofreading.text import (
    LONGEST_PARAGRAPH,
    LONGEST_SECTION,
    as_typed,
    files_in,
    parse,
    read_file,
)


def checked(text, **options):
    return [
        word
        for section in parse(text, **options).sections
        for word, wanted in zip(section.words, section.checked, strict=True)
        if wanted
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Cows graze. Milk flows", "cows graze milk flows"),
        ("ask Mr. Cray or Bill", "ask or"),
        ("Bill Smith pays", "pays"),
        ("Rose left. We like Rose.", "left we like"),
        ("the NATO iPad", "the"),
        ("a money-market fund", "a fund"),
        ("one--two—three - four", "one two three four"),
        ("a pro-\ngram runs", "a runs"),
        ("the farmer's (“cow’s”) milk", "the farmer cow milk"),
        ("see https://x.org/diary, me@diary.org, diary.txt, my_diary or diary()", "see or"),
    ],
)
def test_names_compounds_and_addresses_are_not_checked(text, words):
    assert checked(text) == words.split()


MARKDOWN = """\
---
title: hidden
---
# Café *heading*

Prose with `hidden code`, a [hidden link](hidden "hidden title"), ![hidden](hidden),
<https://hidden.org>, [hidden][ref],
<code>hidden too</code>, <span class="a hidden b">**bold**</span>, $a + hidden + b$ &amp; so.

```
hidden
```

    hidden

> quoted
> twice

- [x] item
  - nested

| cell | other |
|---|---|

<!-- hidden

hidden -->

[ref]: hidden
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_markdown_gives_only_its_prose(line_end):
    text = MARKDOWN.replace("\n", line_end)
    (section,) = parse(text, markdown=True).sections
    expected = "café heading prose with a bold so quoted twice item nested cell other"
    assert section.words == expected.split()
    assert section.paragraphs.tolist() == [0, 0, 1, 1, 1, 1, 1, 2, 2, 3, 4, 5, 6]


def test_only_words_with_nothing_between_them_are_neighbours():
    (section,) = parse("one *two* three, four `x` five 5 six\n\nseven", markdown=True).sections
    assert section.joined.tolist() == [False, True, True, False, False, False, False]


@pytest.mark.parametrize("gap", ["\n\n", "\r\n \r\n", "\r\r", "\n\t", "\n      "])
def test_paragraphs_end_at_an_empty_or_an_indented_line(gap):
    (section,) = parse(f"one\r\ntwo.{gap}three.\nfour").sections
    assert section.paragraphs.tolist() == [0, 0, 1, 1]


PIECES = [*"\n\r *_`[]()<>#|-'’.&\\\t", "cow", "Milk", "é", "😀", "'s", "\n\n", "<a>", "İ", "—"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.booleans())
def test_every_word_is_where_it_is_said_to_be(text, markdown):
    for section in parse(text, markdown=markdown).sections:
        assert section.starts.tolist() == sorted(set(section.starts.tolist()))
        for word, start in zip(section.words, section.starts, strict=True):
            assert as_typed(text, start).lower().replace("’", "'") == word


def test_one_huge_paragraph_is_cut_into_bounded_parts():
    sections = parse("the cow gives milk " * 10_000).sections
    assert sum(map(len, sections)) == 40_000
    for section in sections:
        assert abs(len(section) - LONGEST_SECTION) <= 2 * LONGEST_PARAGRAPH
        assert section.paragraphs.tolist().count(0) <= LONGEST_PARAGRAPH


def test_a_foreign_paragraph_is_passed_over_and_its_english_neighbour_is_not():
    english = "the farmer keeps his cows in the barn and sells their milk in town"
    french = "le chat mange du pain dans un coin de la maison pendant que nous lisons ce livre"
    assert checked(f"{english}\n\n{french}\n\n{english}") == english.split() * 2


@pytest.mark.parametrize(
    ("name", "content"),
    [("essay.docx", b"PK\x03\x04\x14\0\0\0word/document.xml"), ("essay", b"%PDF-1.4\n")],
)
def test_a_file_that_is_not_text_is_refused(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name} is not plain text"):
        read_file(tmp_path / name)


def test_a_folder_gives_its_visible_texts(tmp_path):
    with pytest.raises(InputError, match=r"no \.txt or \.md file"):
        files_in(tmp_path)
    for name in ("b.TXT", "sub/a.md", ".git/c.md", "d.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert files_in(tmp_path) == [tmp_path / "b.TXT", tmp_path / "sub/a.md"]
