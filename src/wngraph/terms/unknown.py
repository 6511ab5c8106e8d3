"""Says why a term was not found, and what the user may have meant."""

from typing import Any

from wngraph._base.records import NO_POS, POS_NAMES, word_key
from wngraph.errors import UnknownTermError
from wngraph.stores.base import Store
from wngraph.terms.lookup import OFFSET
from wngraph.terms.resolved import Resolved, resolve

# Obsolete ids are kept among the irregular forms, under this in place of a part of speech. Their
# base forms are the terms that replace them.
OBSOLETE = "obsolete"
_LONGEST_WORD = 200


def unknown_term(store: Store, term: Resolved, pos: Any = None) -> UnknownTermError:
    """The error for a single term that has no senses left."""
    text, title = term.terms[0], store.info.title
    if pos == NO_POS:
        return UnknownTermError(f"{text!r} is tagged as no noun, verb, adjective or adverb.")
    if len(senses := term.all_senses.values):
        names = list(POS_NAMES.values())
        kinds = [names[place] for place in sorted(set(store.info.pos_places(senses).tolist()))]
        wanted = f" as {'an' if pos in 'ar' else 'a'} {POS_NAMES[pos]}" if pos else ""
        if not pos or POS_NAMES[pos] in kinds:
            return UnknownTermError(f"{text!r} has no sense{wanted} below the synset in 'within'.")
        return UnknownTermError(f"{text!r} was not found{wanted}, only as: {', '.join(kinds)}.")
    if not text.strip():
        return UnknownTermError("A term is empty.")
    if heirs := store.inflections().get(OBSOLETE, {}).get(word_key(text)):
        successors = ", ".join(sorted(filter(None, heirs))) or "nothing"
        return UnknownTermError(f"{text!r} is obsolete in {title}, and replaced by {successors}.")
    message = f"{text[:_LONGEST_WORD]!r} was not found in {title}"
    if term.lang:
        return UnknownTermError(f"{message} for the language {term.lang!r}.")
    if OFFSET.fullmatch(text.strip()) and store.info.version != "3.0":
        example = store.texts("id", term.senses.starts[:1])[0]
        return UnknownTermError(
            f"{message}. A bare offset always means WordNet 3.0; ids here look like {example}."
        )
    word = term.looked_up[0]
    if word != text and resolve(store, word).found[0]:  # as for dog#r
        return UnknownTermError(f"{message}: {word!r} has no such sense.")
    return UnknownTermError(_WithNearSpellings(message, word_key(word), store.words()))


class _WithNearSpellings:
    """A message that is finished only if it is read, since loops often just catch the error."""

    def __init__(self, message: str, key: str, words: list[str]) -> None:
        self._message, self._key, self._words = message, key[:_LONGEST_WORD], words

    def __str__(self) -> str:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        near = process.extract(self._key, self._words, scorer=OSA.distance, score_cutoff=2, limit=5)
        nearest = ", ".join(word for word, distance, _ in near if distance == near[0][1])
        return f"{self._message}." + (f" Did you mean {nearest}?" if near else "")

    def __repr__(self) -> str:
        return repr(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)
