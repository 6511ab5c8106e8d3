"""The objects that NLTK calls ``wordnet`` and ``wordnet_ic``."""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from wngraph.errors import DataError
from wngraph.nltk.database import (
    ADJ,
    ADJ_SAT,
    ADV,
    FILE_ORDER,
    FILE_POS,
    NOUN,
    POS_LIST,
    REMEMBERED,
    VERB,
    WordNetError,
)
from wngraph.nltk.lemma import Lemma
from wngraph.nltk.synset import Synset, Synsets, synsets_of
from wngraph.terms.morphology import base_forms

_SENSE_NUMBER = re.compile(r"\.\d+\.")


def _unsupported(name: str) -> Callable[..., Any]:
    def refuse(*_: Any, **__: Any) -> Any:
        raise NotImplementedError(f"wngraph.nltk does not support {name}(). Use NLTK for it.")

    return refuse


class WordNetCorpusReader:
    """One wordnet, with the methods of NLTK's reader."""

    ADJ, ADJ_SAT, ADV, NOUN, VERB = ADJ, ADJ_SAT, ADV, NOUN, VERB

    def __init__(self, name: str) -> None:
        self._name = name
        # Scripts ask for the same words and names again and again.
        self._named = lru_cache(REMEMBERED)(self._find_name)
        self._at = lru_cache(REMEMBERED)(self._find_offset)
        self._of_word = lru_cache(REMEMBERED)(self._find_word)

    def __repr__(self) -> str:
        return f"<WordNetCorpusReader: {self._name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return WordNetCorpusReader, (self._name,)

    @cached_property
    def _all(self) -> Synsets:
        return synsets_of(self._name)

    def ensure_loaded(self) -> None:
        """Open the index now, and build it if this is its first use."""
        self._all  # noqa: B018

    def get_version(self) -> str:
        return self._all.database.info.title.rpartition(" ")[2]

    def synset(self, name: str) -> Synset:
        """The synset with a name such as dog.n.01."""
        return self._named(name)

    def synset_from_pos_and_offset(self, pos: str, offset: int) -> Synset | None:
        """As in NLTK, a wrong offset gives a warning and None."""
        if (synset := self._at(pos, offset)) is None:
            warnings.warn(
                f"No WordNet synset found for pos={pos} at offset={offset}.", stacklevel=2
            )
        return synset

    _synset_from_pos_and_offset = synset_from_pos_and_offset  # its name until NLTK 3.2

    def synset_from_sense_key(self, sense_key: str) -> Synset:
        return self.lemma_from_key(sense_key).synset()

    def of2ss(self, of: str) -> Synset | None:
        return self.synset_from_pos_and_offset(of[-1], int(of[:8]))

    def ss2of(self, ss: Synset | None) -> str | None:
        return f"{ss._offset:08}-{ss._pos}" if ss else None

    def synsets(
        self, lemma: str, pos: Any = None, lang: str = "eng", check_exceptions: bool = True
    ) -> list[Synset]:
        """The synsets of each base form of a word. One that two forms share comes twice."""
        if lang == "eng":
            letters = "nvar" if pos is None else "".join(pos)
            return [*self._of_word(lemma, letters, check_exceptions)]
        numbers = self._all.languages[lang].senses.get(lemma.lower(), ())
        return [synset for n in numbers if pos in (None, (synset := self._all[n])._pos)]

    def synonyms(self, word: str, lang: str = "eng") -> list[list[str]]:
        """The other words of each of a word's synsets."""
        return [sorted({*ss.lemma_names(lang)} - {word}) for ss in self.synsets(word, lang=lang)]

    def lemma(self, name: str, lang: str = "eng") -> Lemma:
        """The lemma with a name such as dog.n.01.dog."""
        if match := _SENSE_NUMBER.search(name):
            spelling = name[match.end() :]
            for lemma in self._named(name[: match.end() - 1]).lemmas(lang):
                if lemma._name == spelling:
                    return lemma
        raise WordNetError(f"There is no lemma {name!r}.")

    def lemma_from_key(self, key: str) -> Lemma:
        key = key.lower()
        word, _ = key.split("%")
        for numbers in self._all.database.senses(word).values():
            for number in numbers:
                for lemma in self._all[number]._lemmas:
                    if lemma._key == key:
                        return lemma
        raise WordNetError(f"No synset found for key {key!r}.")

    def lemmas(self, lemma: str, pos: Any = None, lang: str = "eng") -> list[Lemma]:
        """The lemmas that are spelled so, in any letter case."""
        word, synsets = lemma.lower(), self.synsets(lemma, pos, lang)
        return [found for ss in synsets for found in ss.lemmas(lang) if found._name.lower() == word]

    def lemma_count(self, lemma: Lemma) -> int:
        return lemma.count()

    def morphy(self, form: str, pos: Any = None, check_exceptions: bool = True) -> str | None:
        """The first base form that WordNet has, or None."""
        for letter in [pos] if pos else POS_LIST:
            if forms := self._morphy(form, letter, check_exceptions):
                return forms[0]
        return None

    def all_synsets(self, pos: str | None = None, lang: str = "eng") -> Iterator[Synset]:
        if lang != "eng":
            synsets = map(self._all.__getitem__, self._all.languages[lang].lemmas)
            return (synset for synset in synsets if not pos or synset._pos == pos)
        spans = map(self._all.database.info.span, FILE_ORDER if pos is None else FILE_POS[pos])
        synsets = map(self._all.__getitem__, chain.from_iterable(spans))
        return (synset for synset in synsets if synset._pos == pos) if pos == ADJ_SAT else synsets

    def all_eng_synsets(self, pos: str | None = None) -> Iterator[Synset]:
        return self.all_synsets(pos)

    def all_omw_synsets(self, pos: str | None = None, lang: str = "") -> Iterator[Synset]:
        return self.all_synsets(pos, lang)

    def all_lemma_names(self, pos: str | None = None, lang: str = "eng") -> Iterator[str]:
        if lang == "eng":
            return iter(self._all.database.words(pos))
        letters, lemmas = self._all.database.views["pos"], self._all.languages[lang].lemmas
        lists = (names for n, names in lemmas.items() if pos is None or pos == chr(letters[n]))
        return iter(dict.fromkeys(chain.from_iterable(lists)))

    def words(self, lang: str = "eng") -> Iterator[str]:
        return self.all_lemma_names(lang=lang)

    def langs(self) -> list[str]:
        """As in NLTK, only English until another language is used or ``add_omw`` is called."""
        return [*self._all.languages.listed]

    def add_omw(self) -> None:
        self._all.languages.list_all()

    def custom_lemmas(self, tab_file: Iterable[str | bytes], lang: str) -> None:
        """Add a language, from an open file in Open Multilingual Wordnet's format."""
        lines = (line.decode() if isinstance(line, bytes) else line for line in tab_file)
        self._all.languages.read(lines, lang)

    def ic(
        self, corpus: Any, weight_senses_equally: bool = False, smoothing: float = 1.0
    ) -> dict[str, dict[int, float]]:
        """Count ``corpus.words()``, for the measures that take ``ic``."""
        counts: dict[str, dict[int, float]] = {pos: defaultdict(float) for pos in POS_LIST}
        if smoothing > 0:
            for pos, ids in self._all.database.offsets().items():
                counts[pos].update(dict.fromkeys([0, *ids], smoothing))
        for word, count in Counter(corpus.words()).items():
            synsets = self.synsets(word)
            for synset in synsets:
                weight = count if weight_senses_equally else count / len(synsets)
                own, level, seen = counts[FILE_POS[synset._pos]], [synset], set()
                own[0] += weight
                while level:  # NLTK counts an ancestor once for each shortest path to it
                    for ancestor in level:
                        own[ancestor._offset] += weight
                        seen.add(ancestor._number)
                    level = [up for ss in level for up in ss._parents if up._number not in seen]
        return counts

    path_similarity = staticmethod(Synset.path_similarity)
    lch_similarity = staticmethod(Synset.lch_similarity)
    wup_similarity = staticmethod(Synset.wup_similarity)
    res_similarity = staticmethod(Synset.res_similarity)
    jcn_similarity = staticmethod(Synset.jcn_similarity)
    lin_similarity = staticmethod(Synset.lin_similarity)

    def _morphy(self, form: str, pos: str, check_exceptions: bool = True) -> list[str]:
        """Every base form. It is private in NLTK too, but scripts and its lemmatizer call it."""
        database = self._all.database
        forms = base_forms(form, FILE_POS[pos], database.exceptions if check_exceptions else {})
        return [base for base in dict.fromkeys(forms) if pos in database.senses(base)]

    def _find_word(self, word: str, letters: str, check_exceptions: bool) -> list[Synset]:
        return [
            self._all[number]
            for pos in letters
            for form in self._morphy(word.lower(), pos, check_exceptions)
            for number in self._all.database.senses(form)[pos]
        ]

    def _find_name(self, name: str) -> Synset:
        word, pos, sense = name.lower().rsplit(".", 2)
        place, numbers = int(sense) - 1, self._all.database.senses(word).get(pos)
        if numbers is None:
            raise WordNetError(f"No lemma {word!r} with part of speech {pos!r}.")
        if not -len(numbers) <= place < len(numbers):
            raise WordNetError(f"There is no {name!r}: its senses end at {len(numbers)}.")
        return self._all[numbers[place]]

    def _find_offset(self, pos: str, offset: int) -> Synset | None:
        (number,) = self._all.database.numbers_at([f"{offset:08d}-{FILE_POS[pos]}"])
        return self._all[number] if number >= 0 else None


for _name in (
    *("add_exomw", "digraph", "tag2pos", "doc", "license", "readme", "citation", "open", "fileids"),
    *("index_sense", "map_wn", "map_to_one", "map_to_many", "split_synsets", "merged_synsets"),
    *("abspath", "abspaths", "raw", "encoding", "add_provs", "disable_custom_lemmas"),
):
    setattr(WordNetCorpusReader, _name, _unsupported(_name))


class WordNetICCorpusReader:
    """The files of counts that come with NLTK."""

    def fileids(self) -> list[str]:
        from wngraph._base.corpora import corpus

        return sorted(f.name for f in corpus("wordnet_ic").iterdir() if f.name.endswith(".dat"))

    def ic(self, icfile: str) -> dict[str, dict[int, float]]:
        """The counts of a file such as ic-brown.dat, by part of speech and offset."""
        from wngraph._base.corpora import corpus

        if icfile not in self.fileids():
            raise DataError(f"There is no {icfile!r}. Use one of {', '.join(self.fileids())}.")
        counts: dict[str, dict[int, float]] = {NOUN: defaultdict(float), VERB: defaultdict(float)}
        for line in (corpus("wordnet_ic") / icfile).read_text("utf-8").splitlines()[1:]:
            place, count, *is_root = line.split()
            if value := float(count):
                counts[place[-1]][int(place[:-1])] = value
            if is_root:
                counts[place[-1]][0] += value
        return counts
