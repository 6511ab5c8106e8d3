"""NLTK's interface for reading WordNet, with NLTK's values, on wngraph's index.

>>> from wngraph.nltk import wordnet as wn, wordnet_ic
>>> dog, cat = wn.synset("dog.n.01"), wn.synsets("cats")[0]
>>> dog.lowest_common_hypernyms(cat)
[Synset('carnivore.n.01')]
>>> round(dog.lin_similarity(cat, wordnet_ic.ic("ic-brown.dat")), 4)
0.8768
"""

from wngraph.nltk.database import ADJ, ADJ_SAT, ADV, NOUN, POS_LIST, VERB, WordNetError
from wngraph.nltk.lemma import Lemma
from wngraph.nltk.reader import WordNetCorpusReader, WordNetICCorpusReader
from wngraph.nltk.synset import Synset, information_content

__all__ = [
    "ADJ",
    "ADJ_SAT",
    "ADV",
    "NOUN",
    "POS_LIST",
    "VERB",
    "Lemma",
    "Synset",
    "WordNetError",
    "information_content",
    "wordnet",
    "wordnet31",
    "wordnet2021",
    "wordnet_ic",
]

# None of these reads anything until it is first used.
wordnet = WordNetCorpusReader("wordnet")
wordnet31 = WordNetCorpusReader("wordnet31")
wordnet2021 = WordNetCorpusReader("wordnet2021")
wordnet_ic = WordNetICCorpusReader()
