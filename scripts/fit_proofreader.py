"""Writes src/wngraph/proofreading/fitted.json, in about five minutes.

Thresholds come from RG-65. The default detector's weights come from errors planted in Brown and
Reuters. The Wall Street Journal is never read here: it is kept for reporting.

    python scripts/fit_proofreader.py [FOLDER_WITH_RG_65]
"""

import json
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

import wngraph
from wngraph.measures import QUICK, as_measure
from wngraph.proofreading.articles import articles
from wngraph.proofreading.odds import MEANING, USAGE, OddsDetector, log_odds
from wngraph.proofreading.planting import DRAWS, WORDS_FOR_AN_ERROR, plant
from wngraph.proofreading.relations import Relations
from wngraph.proofreading.thresholds import calibrate, set_up
from wngraph.terms.options import checked

TARGET = Path(__file__).parent.parent / "src/wngraph/proofreading/fitted.json"
MEASURES = (
    *QUICK,
    "jcn_distance",
    "wup_nltk",
    "sussna",
    "lesk",
    "lesk_raw",
    "walk",
    "walk_related",
)
EVERY = {"brown": 6, "reuters": 3}  # one article in so many gives each about 165,000 words
COPIES = 3  # with errors, for each way of drawing them
CHECKED = 2  # sections of each corpus whose loss is recorded, so that a test can notice a change


class Examples(NamedTuple):
    evidence: np.ndarray
    is_error: np.ndarray


def thresholds(graph, data_dir):
    found = {}
    for name in MEASURES:
        for ic in ("brown", "seco", "sanchez") if as_measure(name).uses_ic else (None,):
            relations = Relations(graph.store, name, checked({"pos": "n", "ic": ic}))
            found[set_up(relations)] = round(calibrate(relations, data_dir), 6)
    return found


def sample(corpus):
    sections = (section for article in articles(corpus) for section in article)
    return islice((s for s in sections if len(s) >= WORDS_FOR_AN_ERROR), 0, None, EVERY[corpus])


def versions(detector, section):
    """The section as written, and then copies in which only the errors are checked."""
    yield section, {}
    random = np.random.default_rng(len(section))
    for draw in DRAWS * COPIES:
        copy, intended = plant(section, detector.nouns, draw, random)
        yield replace(copy, checked=np.isin(np.arange(len(copy)), list(intended))), intended


def examples(detector, sections, suspicion=None):
    """Wrong guesses about clean text, and right ones about errors.

    Given the first model's weights, only its suspects are kept, and they get walk's figures too.
    """
    evidence, is_error = [], []
    for section in tqdm(sections, disable=None):
        for text, intended in versions(detector, section):
            guesses, rows = (
                detector.suspects(text, suspicion) if suspicion else detector.usage(text)
            )
            kept = [
                i
                for i, g in enumerate(guesses)
                if intended.get(g.place, g.meant.word) == g.meant.word
            ]
            if kept:
                rows, guesses = rows[kept], [guesses[i] for i in kept]
                meaning = [detector.meaning(text, guesses)[0]] if suspicion else []
                evidence.append(np.hstack([rows, *meaning]))
                is_error += [bool(intended)] * len(kept)
    return Examples(np.vstack(evidence), np.array(is_error))


def fit(found):
    """Weights whose odds hold for a text with one error in 200 words."""
    mean, spread = found.evidence.mean(axis=0), found.evidence.std(axis=0)
    share = np.where(found.is_error, 1 / (COPIES * len(DRAWS)), 1)
    model = LogisticRegression(C=100, tol=1e-8, max_iter=1000)
    model.fit((found.evidence - mean) / spread, found.is_error, share)
    slopes = model.coef_[0] / spread
    weights = dict(zip(USAGE + MEANING, slopes, strict=False))
    weights["intercept"] = model.intercept_[0] - slopes @ mean
    return {name: round(float(weight), 3) for name, weight in weights.items()}


def loss(detector, constants):
    """The log loss on the first few sections. Any change to evidence or weights moves it."""
    sections = [section for corpus in EVERY for section in islice(sample(corpus), CHECKED)]
    found = examples(detector, sections, constants["suspicion"])
    odds = log_odds(found.evidence, constants["detection"])
    return round(float(np.logaddexp(0, np.where(found.is_error, -odds, odds)).sum()), 3)


def main(data_dir=None):
    graph = wngraph.open()
    detector = OddsDetector(graph.store, "max", None, None)
    constants = {"thresholds": thresholds(graph, data_dir)}
    sections = [section for corpus in EVERY for section in sample(corpus)]
    constants["suspicion"] = fit(examples(detector, sections))
    constants["detection"] = fit(examples(detector, sections, constants["suspicion"]))
    constants["loss"] = loss(detector, constants)
    TARGET.write_text(json.dumps(constants, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
