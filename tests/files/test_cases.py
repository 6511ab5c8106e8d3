"""Tables that once gave a wrong answer without a word, and others of the same kinds."""

import csv
import io
import math
from pathlib import Path

import pytest
from click.testing import CliRunner

import wngraph
from wngraph import InputError, WordCounts
from wngraph.cli import main
from wngraph.evaluation.judgements import read_judgements
from wngraph.evaluation.sets import FILES
from wngraph.files import read_terms
from wngraph.files.counts import read_values
from wngraph.ingestion import readers
from wngraph.ingestion.hints import Hints
from wngraph.measures.vectors.files import read_vectors

CASES = Path(__file__).parents[1] / "data" / "cases"


@pytest.fixture
def file(tmp_path):
    """The path of one of CASES, or of a file with this text."""

    def path_of(text):
        if "\n" not in text:
            return CASES / text
        (tmp_path / "table").write_text(text, "utf-8")
        return tmp_path / "table"

    return path_of


@pytest.fixture
def score(graph, file):
    def run(text, *flags):
        done = CliRunner().invoke(main, ["score", str(file(text)), "--brief", *flags])
        return list(csv.reader(io.StringIO(done.stdout)))[1:], done.stderr

    return run


@pytest.mark.parametrize(
    ("text", "size", "first"),
    [
        ("header-like-row-late.csv", 12, ["dog", "thing"]),
        ("first-row-capitals.csv", 4, ["Paris", "London"]),
        ("stray-quotes.tsv", 3, ['"dog', "cat"]),
        ("far-cell.xlsx", 3, ["dog", "cat"]),
        ('"dog\tcat\tx\ncar\tbus\t12"\nsun\tmoon\ty\n', 3, ['"dog', "cat"]),
        ("dog,cat,\ncar,bus,\nprime,target,x\n", 3, ["dog", "cat"]),
        ("dog,cat\nword1,word2\ncar,bus\n", 3, ["dog", "cat"]),
        ("dog,cat,\ncar,bus,\nsun,moon,\nword1,word2,x\n", 4, ["dog", "cat"]),
        ("first,second\nup,down\n", 2, ["first", "second"]),
        ("name,title\nup,down\n", 2, ["name", "title"]),
        ("dog,cat,high\ncar,bus,low\nsun,moon,3\nup,down,4\n", 4, ["dog", "cat"]),
        ("name,pos\nup,down\n", 2, ["name", "pos"]),
        ("subject,score\nup,down\n", 2, ["subject", "score"]),
        ("car,auto,unsure\ndog,cat,3\nsun,moon,4\n", 3, ["car", "auto"]),
        ("car,auto,#DIV/0!\ndog,cat,3\nsun,moon,4\n", 3, ["car", "auto"]),
        ("cue,associate,strength\ndog,cat,3\nsun,moon,4\n", 2, ["dog", "cat"]),
        ("mot,cible,jugement\ndog,cat,3\nsun,moon,4\n", 2, ["dog", "cat"]),
        ("0,1\ndog,cat\nsun,moon\n", 2, ["dog", "cat"]),
        ("y_true,y_pred\ndog,cat\nsun,moon\n", 2, ["dog", "cat"]),
        ("dog,cat\nsun,moon\n\nSource: Smith, 2020, page 3\n", 2, ["dog", "cat"]),
        ("dog,cat\nsun,moon\n\nSt. Louis,Chicago\n", 3, ["dog", "cat"]),
        ("dog,cat,7 - very similar\ncar,bus,5\nsun,moon,3\n", 3, ["dog", "cat"]),
    ],
)
def test_no_row_of_pairs_is_lost(score, text, size, first):
    rows, _ = score(text)
    assert (len(rows), rows[0][:2]) == (size, first)


def test_two_stray_quotes_among_commas_stop_the_command(score):
    rows, said = score('word1,word2,note\n"dog,cat,x\ncar,bus,12"\nsun,moon,y\n')
    assert not rows
    assert "line 2: a cell opens with a quote" in said


def test_a_code_page_is_read_and_said(score):
    rows, said = score("cp1250.csv")
    assert rows[0][2] == "Łukasz Wąsik"
    assert "1250" in said


def test_a_flag_that_the_format_has_no_use_for_is_refused(score):
    assert "has no sheet" in score("cp1250.csv", "--sheet", "one")[1]
    assert "has no separator" in score("far-cell.xlsx", "--separator", ";")[1]


def test_each_tag_goes_with_its_own_word(score, graph):
    (row,), _ = score("pos-after-each-word.csv", "-m", "walk")
    teach, teacher = graph.resolve(["teach"], pos="v"), graph.resolve(["teacher"], pos="n")
    assert float(row[4]) == graph.score(teach, teacher, measure="walk")[0] > 0.8


def test_a_tag_may_be_for_one_word_or_for_no_content_word(score):
    rows, _ = score("word1,pos1,word2\nrun,v,dog\nrun,DT,dog\nrun,VVD,car\n", "-m", "path")
    assert [row[-1] for row in rows] == ["ok", "left not found", "not comparable"]


def test_ten_thousand_columns_are_looked_up_in_a_bounded_sample(file):
    asked = []

    def knows(terms):
        asked.extend(terms)
        return [[1] if term.startswith("dog") else [] for term in terms]

    rows = (",".join([f"dog{r}", *(f"x{r}y{c}" for c in range(9999))]) + "\n" for r in range(12))
    assert len(read_terms(file("".join(rows)), knows=knows)) == 12
    assert len(asked) <= 40_000


def test_terms_in_a_row_are_all_taken_and_in_a_grid_are_not_guessed(file):
    assert read_terms(file("terms-in-a-row.txt")) == ["dog", "cat", "car", "bus"]
    assert read_terms(file("count\nduke\n")) == ["count", "duke"]
    assert len(read_terms(file("A dog ran.\n\nA cat sat.\n\nA cow fed.\n"))) == 3
    assert read_terms(file("name\nduke\n")) == ["name", "duke"]
    assert read_terms(file(",0\n0,dog\n1,cat\n")) == ["dog", "cat"]
    assert read_terms(file('"","x"\n"1","dog"\n"2","cat"\n')) == ["dog", "cat"]
    with pytest.raises(InputError, match=r"several columns of terms.*--column"):
        read_terms(file("dog, cat\ncar, bus\n"))


def test_the_named_column_of_terms_wins_over_one_that_the_graph_knows_better(graph, file):
    def knows(terms):
        return graph.resolve(terms).senses.lists()

    assert read_terms(file("word,kind\nxyzzy,toy\ndog,pet\n"), knows=knows) == ["xyzzy", "dog"]
    assert read_terms(file("id,name\ndog.n.03,dog\n"), knows=knows) == ["dog.n.03"]


def test_ratings_with_words_are_read(graph):
    result = wngraph.evaluate("wup", CASES / "rating-with-words.csv", graph=graph, resamples=0)
    assert round(result.spearman.iloc[0, 0], 3) == 0.925


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rating-empty.csv", r"column 4 \(mean\) is named for the rating"),
        ("a,b,Rating (1-7),age\ncar,bus,high,5\nox,elk,low,7\n", r"column 3 .* is named for"),
        ("a;b;note;temps\ncar;bus;7,5;512\nox;elk;2;700\n", "several columns of ratings"),
        ("a;b;Urteil;RZ\ncar;bus;hoch;512\nox;elk;tief;700\n", "several columns of ratings"),
        ("a,b,choice,rt\ncar,bus,high,512\nox,elk,low,700\n", "no column of ratings"),
        ("a,b,urteil,dauer\ncar,bus,,512\nox,elk,,700\n", "several columns of ratings"),
        ("car,bus,7 very,512\nox,elk,1 not,700\n", "several columns of ratings"),
        ("a,b,rating,similarity\ncar,bus,1,5\nox,elk,3,7\n", "several columns of ratings"),
    ],
)
def test_another_column_never_stands_in_for_the_ratings(file, text, message):
    with pytest.raises(InputError, match=message):
        read_judgements(file(text))


@pytest.mark.parametrize("names", ["n_ratings,M", "rating_rt,resp", "Unnamed: 0,note"])
def test_a_number_about_the_ratings_is_no_rating(file, names):
    text = f"{names},a,b\n20,1.5,car,bus\n31,2,ox,elk\n25,7,cup,mug\n"
    assert read_judgements(file(text)).human.tolist() == [1.5, 2, 7]


def test_ratings_that_run_the_other_way_are_said(file, capsys):
    read_judgements(file("a,b,distance\ncar,bus,1\nox,elk,5\ncup,mug,2\n"))
    assert "mean less alike" in capsys.readouterr().err


@pytest.mark.parametrize(
    "text",
    [
        "dog: 12\ncat: 8\n",
        "1\tdog\t12\n2\tcat\t8\n",
        ",Wort,Anzahl\n7,dog,12\n3,cat,8\n",
        "word,count\nTotal,20\ndog,12\ncat,8\n",
        "word,count\ndog,12\ncat,8\n\nSource: BNC\n",
    ],
)
def test_counts_are_found_among_row_numbers_totals_and_notes(file, text):
    assert WordCounts.from_table(file(text)).counts == {("dog", ""): 12, ("cat", ""): 8}


@pytest.mark.parametrize(
    "text",
    [
        '"cup" 1 2 3\n"mug" 2 1 5\n',
        "word,1,2,3\ncup,1,2,3\nmug,2,1,5\n",
        ",word,0,1,2\n0,cup,1,2,3\n1,mug,2,1,5\n",
        "pos,word,d1,d2,d3\nn,cup,1,2,3\nn,mug,2,1,5\n",
        "id,d1,d2,d3,word\n7,1,2,3,cup\n9,2,1,5,mug\n",
    ],
)
def test_names_and_row_numbers_are_no_part_of_the_vectors(file, text):
    vectors = read_vectors(file(text))
    assert (vectors.words, vectors.table.tolist()) == (["cup", "mug"], [[1, 2, 3], [2, 1, 5]])


def test_a_table_of_vectors_is_refused_for_its_own_fault(file):
    with pytest.raises(InputError, match=r"line 3: .*'NA'"):
        read_vectors(file("word,d1,d2\ncup,1,2\nmug,NA,1\n"))
    with pytest.raises(InputError, match="no column of terms"):
        read_vectors(file("d1,d2,d3\n0.5,1,2\n1.5,3,1\n"))


def test_counts_are_of_the_words_and_not_of_their_row_numbers(graph):
    source = f"counts:{CASES / 'counts-with-ids.csv'}"
    assert round(graph.similarity("dog.n.01", "cat.n.01", measure="res", ic=source), 4) == 5.3689


def test_every_tagged_count_is_kept():
    with pytest.warns(UserWarning, match="NoC"):
        counts = WordCounts.from_table(CASES / "counts-bnc-tags.csv").counts
    assert (len(counts), sum(counts.values())) == (7, 102)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("counts-decimal-commas.tsv", [75.25, 1.125, 0.125]),
        ("word\tcount\ndog\t1,125\ncat\t75\n", [1125, 75]),
        ("word\tcount\ndog\t1.125\ncat\t2.000.000\n", [1125, 2_000_000]),
        ("word;count\ndog;1.125\ncat;0.5\n", [1.125, 0.5]),
        ("word;count\ndog;1 125,5\ncat;2\n", [1125.5, 2]),
    ],
)
def test_a_column_has_one_decimal_mark(file, text, expected):
    assert list(WordCounts.from_table(file(text)).counts.values()) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,count\ndog,6.000\ncat,3\n", "line 2: cannot tell whether 6.000 is 6 or 6000"),
        ("word\tcount\ndog\t1,5\ncat\t2.5\nox\t3.5\n", "line 2: '1,5' is not a count"),
        (",word\n0,dog\n1,cat\n", "no column of counts"),
        ("word,zipf\ndog,5.1\ncat,4.8\n", "no column of counts"),
        ("word,count,rank\ndog,,1\ncat,,2\n", r"column 2 \(count\) is named for the count"),
    ],
)
def test_counts_that_are_unclear_are_refused(file, text, message):
    with pytest.raises(InputError, match=message):
        WordCounts.from_table(file(text))


def test_counts_that_match_nothing_are_said(graph, capsys):
    graph.similarity("dog", "cat", ic=f"counts:{CASES / 'counts-mostly-unknown.csv'}")
    assert "900 of 910 counts matched nothing" in capsys.readouterr().err


def test_skipped_rows_are_counted_by_reason(file, capsys):
    WordCounts.from_table(file("word,pos,count\ndog,n,5\nthe,DT,9\n,n,1\nTotal,,14\n"))
    said = "read 4 rows, used 1, skipped 3 (1 with no word, 1 total, 1 function words)"
    assert said in capsys.readouterr().err


def test_values_have_no_mark_for_thousands(file):
    first, second, third = read_values(file("id;ic\n7;1.529\n8;0,5\n9;NA\n"))
    assert (first, second, math.isnan(third[1])) == (("7", 1.529), ("8", 0.5), True)


def test_a_vectors_key_may_end_in_a_number(graph):
    vectors = CASES / "key-ends-in-number.vec"
    assert graph.similarity("cup", "mug", measure="vectors", vectors=vectors) == pytest.approx(0.6)


def links_of(path, **hints):
    tables = readers.read(path, Hints(**hints))
    names = {row.id: row.name for row in tables.synsets}
    return {f"{names[link.source]}<{names[link.target]}" for link in tables.links}


TAXONOMIES = {
    "level-named-na.csv": "France<EU Paris<France Germany<EU Berlin<Germany USA<NA Boston<USA "
    "Canada<NA Toronto<Canada",
    "l1,l2,l3\nWorld,EU,France\nWorld,NA,USA\n": "EU<World NA<World France<EU USA<NA",
    "l1,l2\nSales,EU\nSales,NA\nAds,EU\nAds,NA\n": "EU<Sales NA<Sales EU<Ads NA<Ads",
    "l1,l2,l3\nPet,Dog,Pug\nPet,Cat,NA\nPet,Rat,NA\n": "Dog<Pet Pug<Dog Cat<Pet Rat<Pet",
    "child,parent\nUSA,NA\nFrance,EU\n": "USA<NA France<EU",
    "child,parent\npet,NA\ndog,pet\n": "dog<pet",
    "id,parent\nNA,\nUSA,NA\n": "USA<NA",
    "html-in-description.csv": "Apple<Fruit Pear<Fruit Leek<Veg Kale<Veg",
    "Category,Subcategory,Notes\nBox,Big,kg > 5\nBox,Huge,kg > 9\n": "Big<Box Huge<Box",
    "links-no-header.csv": "mother<parent father<parent parent<relative son<relative",
    "concept-named-isa.csv": "Savings<Accounts ISA<Savings Business<Accounts Savings<Business "
    "Bond<Savings",
    "1,,Bank\n2,1,ISA\n3,1,Loan\n4,3,ISA\n5,3,Card\n": "ISA<Bank Loan<Bank ISA<Loan Card<Loan",
    "is-a-spellings.csv": "dog<pet cat<pet pug<dog wolf<animal pet<animal",
    "dog,is_a,pet\ntail,part_of,dog\npaw,part_of,dog\near,part_of,dog\n": "dog<pet",
    "child,relation,parent\npug,http://x.org/s#subClassOf,dog\nox,/r/IsA,pet\n": "pug<dog ox<pet",
    "child,parent\ndog,pet\nchild,parent\ncat,pet\n": "dog<pet cat<pet",
    "Seq,NAICS Code,Title\n1,11,Farm\n2,111,Crop\n3,21,Mine\n": "Crop<Farm",
    "parent-kind.csv": "urn:job:craft<urn:job:all urn:job:care<urn:job:all "
    "urn:job:baker<urn:job:craft urn:job:potter<urn:job:craft urn:job:nurse<urn:job:care",
    "id,parent_type,parent,name\n1,,,Pet\n2,kind,1,Dog\n": "Dog<Pet",
    "every-ancestor.csv": "tree<plant herb<plant oak<tree elm<tree mint<herb sage<herb",
    "ancestor,descendant,depth\na,a,0\nb,b,0\nc,c,0\na,b,1\nb,c,1\na,c,2\n": "b<a c<b",
    "child,parent\nb,a\nc,b\nc,a\nd,c\n": "b<a c<b c<a d<c",
    "Code,Title\n01,Food\n01.1,Bread\n01.11,Rye\n01.2,Tea\n": "Bread<Food Rye<Bread Tea<Food",
    "Code,Title\n1,Food\n1.1,Bread\n1.2,Tea\n1.10,Jam\n": "Bread<Food Tea<Food Jam<Food",
    "ISCO,Title\n1,Boss\n11,Chief\n111,Judge\n2,Expert\n": "Chief<Boss Judge<Chief",
    "Code,Title\n31-33,Making\n311,Food\n3111,Feed\n": "Food<Making Feed<Food",
    "A00\tCholera\nA00.1\tEltor\nA01\tFever\nA01.0\tTyphoid\n": "Eltor<Cholera Typhoid<Fever",
    "code,title\nA00-B99,Germs\nA00-A09,Gut\nA00,Cholera\nA00.1,Eltor\nB01,Pox\n": "Gut<Germs "
    "Cholera<Gut Eltor<Cholera Pox<Germs",
    "code,title\nA,Farm\n01,Crop\n01.1,Rice\n02,Wood\nB,Mine\n05,Coal\n": "Crop<Farm Rice<Crop "
    "Wood<Farm Coal<Mine",
    "2022 NAICS Code,2022 NAICS Title\n11,Farm\n111,Crop\n21,Mine\n": "Crop<Farm",
    "id,parent,state\n1,,live\n2,1,live\n3,1,live\n": "2<1 3<1",
    "id;padre;nombre\n1;;Pet\n2;1;Dog\n3;1;Cat\n": "Dog<Pet Cat<Pet",
    "Ebene 1;Ebene 2;Ebene 3\nPet;Dog;Pug\nPet;Cat;Manx\n": "Dog<Pet Pug<Dog Cat<Pet Manx<Cat",
    ",from,to\n0,dog,pet\n1,cat,pet\n": "dog<pet cat<pet",
    "child,parent\ndog,pet\ncat,pet\n\nSource: Smith, 2020\n": "dog<pet cat<pet",
    "siblings-by-case.txt": "C<Lang C++<Lang C#<Lang .NET<Lang NET<Lang MW<Units mW<Units "
    "Co<Elements CO<Elements m²<Area m2<Area",
    "child,parent\nbig,MW\nsmall,mW\n": "big<MW small<mW",
    "Units > MW > big\nUnits > mW > small\n": "MW<Units mW<Units big<MW small<mW",
}


@pytest.mark.parametrize("text", TAXONOMIES)
def test_a_taxonomy_has_the_links_that_its_table_means(file, text):
    assert links_of(file(text)) == set(TAXONOMIES[text].split())


@pytest.mark.parametrize(
    "text",
    ["l1,l2\nPet,Dog\nPet,Cat\n,\nNote. Our own list,\n", "Pet > Dog\nPet > Cat\n\nSource: us\n"],
)
def test_a_note_below_a_taxonomy_is_no_concept_and_is_said(file, capsys, text):
    assert [row.name for row in readers.read(file(text), Hints()).synsets] == ["Pet", "Dog", "Cat"]
    assert "Passed over a note" in capsys.readouterr().err


@pytest.mark.parametrize("size", [253, 254, 255, 256, 1500])
def test_a_note_is_found_wherever_the_blocks_of_rows_end(file, size):
    rows = "".join(f"Goods,item {number}\n" for number in range(size))
    tables = readers.read(file(f"l1,l2\n{rows}\nSource: us\nAll rights reserved\n"), Hints())
    assert len(tables.synsets) == size + 1


def test_codes_give_parents_and_a_flag_can_say_so(file):
    assert links_of(file("dotted-codes.csv")) >= {"Rye bread<Bread", "Cheese<Food", "Saws<Tools"}
    assert links_of(file("nr,name\n1,Pet\n12,Dog\n"), id="nr", parent="nr") == {"Dog<Pet"}
    stray_letter = file("nr,name\n01,Farm\n011,Crop\nX,Other\n02,Mine\n")
    assert links_of(stray_letter, id="nr", parent="nr") == {"Crop<Farm"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\n" + "".join(f"{n},item{n}\n" for n in range(1, 200)), "Cannot tell the parents"),
        ("code,name\n" + "".join(f"{n},item{n}\n" for n in range(1, 200)), "Cannot tell the par"),
        ("child,relation,parent\ntail,part_of,dog\n", "no hierarchy.*part_of"),
        ("id,parent,name\n1,,Dog\n2,,Cat\n", "no hierarchy"),
        ("child,parent\nchild,person\nparent,person\n", "--header or --no-header"),
        ("grandparent,parent,child\npet,dog,pug\npet,cat,manx\n", "--level"),
    ],
    ids=range(6),
)
def test_a_hierarchy_is_never_made_up(file, text, message):
    with pytest.raises(InputError, match=message):
        links_of(file(text))


def test_synonyms_on_lines_and_ids_with_zeros_are_as_the_sheet_shows_them(file):
    lemmas = readers.read(file("synonyms-on-lines.csv"), Hints()).synsets[1].lemmas
    assert lemmas == ("technical director", "head of technical", "technical manager")
    rows = readers.read(file("ids-shown-with-zeros.xlsx"), Hints()).synsets
    assert [row.id for row in rows] == ["01", "011", "012"]


@pytest.mark.parametrize(
    "arguments",
    [
        "score ~/kept.csv",
        "score pairs.csv -m vectors --vectors ~/kept.csv",
        "score pairs.csv --ic counts:~/kept.csv",
        "matrix pairs.csv ~/kept.csv",
        "matrix pairs.csv --ic text:kept.csv",
        "evaluate ~/kept.csv",
        "evaluate rg-65 -m mine=vectors,vectors=kept.csv",
    ],
)
def test_no_input_is_ever_the_output(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("kept.csv").write_text("kept")
    done = CliRunner().invoke(main, [*arguments.split(), "-o", "./kept.csv"])
    assert (done.exit_code, Path("kept.csv").read_text()) == (2, "kept")
    assert "also the input" in done.stderr


def test_a_set_in_the_data_folder_is_never_the_output(tmp_path):
    kept = tmp_path / next(iter(FILES))
    kept.write_text("kept")
    done = CliRunner().invoke(main, ["evaluate", "--data-dir", str(tmp_path), "-o", str(kept)])
    assert (done.exit_code, kept.read_text()) == (2, "kept")
    assert "also the input" in done.stderr
