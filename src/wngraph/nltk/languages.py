"""Open Multilingual Wordnet's words, spelled as its files and NLTK spell them."""

from collections.abc import Iterable
from typing import NamedTuple

from wngraph.nltk.database import ADJ_SAT, Database, WordNetError


class Lexicon(NamedTuple):
    """One language. Synsets are known by number, and everything is in the order of the file."""

    senses: dict[str, list[int]]  # by word, in lower case
    lemmas: dict[int, list[str]]
    definitions: dict[int, list[str]]
    examples: dict[int, list[str]]


class Languages(dict[str, Lexicon]):
    """The languages of a wordnet, each read when it is first asked for."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.listed = ["eng"]  # NLTK lists the others only once one of them has been used

    def __missing__(self, lang: str) -> Lexicon:
        from wngraph.terms.languages import LANGUAGES, language_file

        self.list_all()
        if lang not in LANGUAGES:
            raise WordNetError(f"Language {lang} is not supported.")
        self.read(language_file(lang).read_text("utf-8").split("\n"), lang)
        return self[lang]

    def list_all(self) -> None:
        from wngraph.terms.languages import LANGUAGES

        self.listed = ["eng", *LANGUAGES]

    def read(self, lines: Iterable[str], lang: str) -> None:
        """Read rows of an offset, a label such as spa:lemma, and a value."""
        database = self._database
        if database.info.version != "3.0":
            raise WordNetError(
                f"wngraph.nltk has other languages only for WordNet 3.0. For {database.info.title}"
                ", use lang= on a wngraph.Graph."
            )
        rows = [row for line in lines if len(row := line.strip().split("\t")) > 2]
        places = list({row[0]: None for row in rows})
        numbers = dict(zip(places, database.numbers_at(places), strict=True))
        lexicon, letters = Lexicon({}, {}, {}, {}), database.views["pos"]
        kinds = {"lemma": lexicon.lemmas, "def": lexicon.definitions, "exe": lexicon.examples}
        kinds |= {f"{lang.partition('_')[0]}:{label}": kind for label, kind in kinds.items()}
        for row in rows:
            number, kind, value = numbers[row[0]], kinds.get(row[1]), row[-1]
            if number < 0 or kind is None or (row[0][-1] == ADJ_SAT != chr(letters[number])):
                continue
            if kind is lexicon.lemmas:
                value = value.strip().replace(" ", "_")
                if number not in (senses := lexicon.senses.setdefault(value.lower(), [])):
                    senses.append(number)
            if value not in (values := kind.setdefault(number, [])):
                values.append(value)
        self[lang] = lexicon
