"""Fit the weights by which senses are chosen, or report how often the choice is right.

    python scripts/fit_senses.py FOLDER            # writes src/wngraph/jobs/senses/weights.json
    python scripts/fit_senses.py FOLDER --report   # add --no-model to leave the text model out

FOLDER holds wsd/, the five all-words sets of Raganato, Camacho-Collados and Navigli (2017), and
things-concepts.tsv (Hebart et al. 2019). The weights are fitted on SemEval-2007 and on the odd
rows of THINGS, and on nothing else.
"""

import csv
import json
import sys
import time
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from scipy.optimize import minimize

import wngraph
from wngraph.jobs.senses import choice
from wngraph.jobs.senses.disambiguate import in_text
from wngraph.terms.options import checked

PENALTY = 0.5  # on the squares of the weights, each in units of its evidence's spread
SMALL_LIST = 6


def documents(folder, prefix=""):
    """Each document's tokens, their tags, and the right sense keys of those that have any.

    A word whose sense is asked for is given as its lemma.
    """
    lines = map(str.split, (folder / "wsd/ALL.gold.key.txt").read_text().splitlines())
    keys = {name: rest for name, *rest in lines}
    for text in ElementTree.parse(folder / "wsd/ALL.data.xml").getroot():
        if text.get("id").startswith(prefix):
            tokens = [token for sentence in text for token in sentence]
            words = [_as_lemma(token) if token.get("id") else token.text for token in tokens]
            right = [keys.get(token.get("id"), []) for token in tokens]
            yield text.get("id").split(".")[0], words, [t.get("pos") for t in tokens], right


def _as_lemma(token):
    lemma = token.get("lemma")
    return lemma if token.text.islower() else lemma.capitalize()


def things(folder):
    """Each row's word, synset and category. Its column of names is wrong in places; ids are not."""
    with (folder / "things-concepts.tsv").open(encoding="utf-8") as file:
        return [
            (row["Word"], row["WordNet ID"], row["Top-down Category (WordNet)"].split(",")[0])
            for row in csv.DictReader(file, delimiter="\t")
        ]


def text_cases(graph, folder):
    """SemEval-2007 with its parts of speech, and again without."""
    for _, words, tags, right in documents(folder, "semeval2007"):
        synsets = [graph.store.find("key", keys).tolist() for keys in right]
        for pos in (tags, None):
            _, terms, passage = in_text(graph.store, words, checked({"pos": pos}))
            found = np.flatnonzero(terms.found)
            passage = passage._replace(places=found, is_content=passage.is_content[found])
            yield terms[found], passage, [synsets[i] for i in found]


def list_cases(graph, folder):
    """The odd rows of THINGS as one list, and again as short lists of one category.

    Each is given as nouns, and again with no part of speech.
    """
    rows, random = things(folder)[::2], np.random.default_rng(0)
    categories = defaultdict(list)
    for i in random.permutation(len(rows)):
        categories[rows[i][2]].append(rows[i])
    lists = [rows]
    for members in (members for name, members in categories.items() if name):
        parts = len(members) // SMALL_LIST
        lists += [members[first::parts] for first in range(parts)]
    for members in lists:
        words, ids, _ = zip(*members, strict=True)
        right = graph.resolve(ids).senses.lists()
        for pos in ("n", None):
            terms = graph.resolve(words, pos=pos)
            yield terms[terms.found], None, [right[i] for i in np.flatnonzero(terms.found)]


def fit(graph, cases, with_model):
    """The weights under which the right senses are likeliest."""
    blocks, lengths, is_right = [], [], []
    for terms, passage, right in cases:
        found = list(choice.all_evidence(graph.store, terms, passage, with_model, None))
        table = np.vstack([np.column_stack(list(part.values())) for part in found])
        for first, senses, wanted in zip(
            terms.senses.starts, terms.senses.lists(), right, strict=False
        ):
            if len(senses) > 1 and set(senses) & set(wanted):
                block = table[first : first + len(senses)]
                blocks.append(block - block.mean(axis=0))
                lengths.append(len(senses))
                is_right += [sense in wanted for sense in senses]
    table, starts = np.vstack(blocks), np.cumsum([0, *lengths])
    spread = table.std(axis=0)

    def loss(weights):
        chances = choice.softmax(table @ (weights / spread), starts)
        return (
            PENALTY * weights @ weights
            - np.log(np.add.reduceat(chances * is_right, starts[:-1])).sum()
        )

    best = minimize(loss, np.zeros(len(spread)))
    print(f"{len(lengths)} words, loss {best.fun:.1f}")
    return dict(zip(found[0], (best.x / spread).round(2).tolist(), strict=True))


def report(graph, folder, model):
    hits, confidences, count, start = defaultdict(list), [], 0, time.process_time()
    for name, words, tags, right in documents(folder):
        table = graph.disambiguate(words, pos=tags, running=True, model=model, as_frame=False)
        count += len(words)
        for key, confidence, keys in zip(table["key"], table["confidence"], right, strict=True):
            if keys:
                hits[name].append(key in keys)
                confidences.append(confidence)
    print(f"model={model}: {count / (time.process_time() - start):,.0f} tokens a CPU second")
    hits["all"] = [hit for each in hits.values() for hit in each]
    for name, each in hits.items():
        print(f"  {name}: {100 * np.mean(each):.1f} of {len(each):,}")
    print(f"  mean confidence: {100 * np.nanmean(confidences):.1f}")

    words, ids, _ = zip(*things(folder), strict=True)
    right = graph.disambiguate(ids, as_frame=False)["id"]
    first = graph.resolve(words, pos="n", senses="first")
    for label, terms in (("first sense", first), ("chosen", words)):
        chosen = graph.disambiguate(terms, pos="n", model=model, as_frame=False)["id"]
        listed, hit = right.astype(bool)[1::2], (chosen == right)[1::2]
        print(
            f"  THINGS, even rows, {label}: {100 * hit[listed].mean():.1f} of the {listed.sum()} "
            f"with a synset, {100 * (hit & listed).mean():.1f} of all {len(hit)}"
        )


if __name__ == "__main__":
    folder, graph = Path(sys.argv[1]), wngraph.open()
    models = (False,) if "--no-model" in sys.argv else (False, True)
    if "--report" in sys.argv:
        for model in models:
            report(graph, folder, model)
    else:
        fitted = {
            choice.setting(running=running, with_model=model): fit(
                graph, cases(graph, folder), model
            )
            for running, cases in ((True, text_cases), (False, list_cases))
            for model in (False, True)
        }
        Path(choice.__file__).with_name("weights.json").write_text(
            json.dumps(fitted, indent=2) + "\n"
        )
        print(fitted)
