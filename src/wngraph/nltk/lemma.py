"""NLTK's Lemma, which reads what it needs from the index when it is first asked."""

from functools import cached_property
from typing import Any

from wngraph._base.princeton import VERB_FRAMES
from wngraph.nltk.linked import Linked, link


class Lemma(Linked):
    """One word in one synset, with the methods of NLTK's."""

    def __init__(self, synset: Any, name: str, place: int, lang: str) -> None:
        self._synset, self._name, self._lang = synset, name, lang
        self._place = place  # in the synset, from 1; 0 in another language

    def __repr__(self) -> str:
        return f"Lemma('{self._synset._name}.{self._name}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return Lemma, (self._synset, self._name, self._place, self._lang)

    antonyms, derivationally_related_forms, pertainyms = link("!"), link("+"), link("\\")

    def synset(self) -> Any:
        return self._synset

    def lang(self) -> str:
        return self._lang

    def key(self) -> str | None:
        return self._key

    def count(self) -> int:
        """How often the word has this sense in WordNet's tagged corpora."""
        return self._synset._database.views["lemma_count"][self._row] if self._place else 0

    def syntactic_marker(self) -> str | None:
        """(a), (p) or (ip), for an adjective that can stand in only one position."""
        return self._marker

    def frame_ids(self) -> list[int]:
        return self._frame_ids

    def frame_strings(self) -> list[str]:
        return self._frame_strings

    @cached_property
    def _row(self) -> int:
        """Its place among the lemmas of all synsets."""
        synset = self._synset
        return synset._database.rows("lemma_senses", synset._number).start + self._place - 1

    @cached_property
    def _key(self) -> str | None:
        if not self._place:
            return None
        database = self._synset._database
        key = database.text("key", database.views["lemma_senses.values"][self._row])
        # Earth and earth are one sense in the index, and may each have a key of their own.
        start, _, head, head_id = key.rsplit(":", 3)
        return f"{start}:{database.views['lemma_lex_id'][self._row]:02}:{head}:{head_id}"

    @cached_property
    def _marker(self) -> str | None:
        return (self._place and self._synset._database.text("lemma_marker", self._row)) or None

    @cached_property
    def _frame_ids(self) -> list[int]:
        synset = self._synset
        return synset._database.frames(synset._number, self._place) if self._place else []

    @cached_property
    def _frame_strings(self) -> list[str]:
        frames = (VERB_FRAMES[id_].replace("----s", "----") for id_ in self._frame_ids)
        return [frame.replace("----", self._name) for frame in frames]

    @cached_property
    def _links(self) -> dict[str, list["Lemma"]]:
        """NLTK goes by spelling, so a foreign lemma has the links of an English one like it."""
        synset = self._synset
        links: dict[str, list[Lemma]] = {}
        for symbol, target, here, there in synset._database.pointers(synset._number):
            if here and synset._lemmas[here - 1]._name == self._name:
                links.setdefault(symbol, []).append(synset._all[target]._lemmas[there - 1])
        return links
