"""Show how the constants for texts fit STS 2014, or report the agreement with STS 2015.

    python scripts/fit_texts.py FOLDER            # each constant, with a lower and a higher value
    python scripts/fit_texts.py FOLDER --report

FOLDER holds sts-2014/ and sts-2015/ (Agirre et al. 2014, 2015), whose files have a rating and two
sentences on each line. The figure is Pearson's r of each file, averaged by size.
"""

import sys
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np

import wngraph
from wngraph.engine import alignment
from wngraph.terms import texts

TRIALS = [
    (texts, "_COMMONEST", (5_000, 80_000), None),
    (texts, "_UNSEEN", (1, 20), None),
    (alignment, "CHANCE", (0.05, 0.3), None),
    (alignment, "NEAR_SPELLING", (0.6, 0.8), None),
    (alignment, "SHARED_WORD", (0.6, 0.9), None),
    (alignment, "MODEL_SHARE", (0.5, 0.7), "hybrid"),
    (alignment, "OTHER_NUMBERS", (0.6, 0.9), "hybrid"),
]


def rated_pairs(folder):
    """The file, rating and two sentences of each row that has a rating."""
    rows = [
        (file.stem, *line.split("\t"))
        for file in sorted(folder.glob("*.tsv"))
        for line in file.read_text("utf-8").split("\n")
        if line[:1].isdigit()
    ]
    files, ratings, left, right = zip(*rows, strict=True)
    return np.array(files), np.array(ratings, float), left, right


def agreement(graph, pairs, measure):
    files, ratings, left, right = pairs
    scores = graph.score(graph.texts(left), graph.texts(right), measure=measure, workers=1)
    names, sizes = np.unique(files, return_counts=True)
    each = [np.corrcoef(scores[files == n], ratings[files == n])[0, 1] for n in names]
    return f"{np.average(each, weights=sizes):.4f} ({', '.join(f'{r:.3f}' for r in each)})"


if __name__ == "__main__":
    folder, graph = Path(sys.argv[1]), wngraph.open()
    if "--report" in sys.argv:
        pairs = rated_pairs(folder / "sts-2015")
        for measure in sys.argv[3:] or ("embedding", "hybrid"):
            agreement(graph, rated_pairs(folder / "sts-2014"), measure)  # loads what it needs
            start = time.process_time()
            print(measure, agreement(graph, pairs, measure), end=", ")
            print(f"{len(pairs[0]) / (time.process_time() - start):,.0f} pairs a CPU second")
    else:
        pairs = rated_pairs(folder / "sts-2014")
        for module, name, values, measure in TRIALS:
            for value in sorted([getattr(module, name), *values]):
                with patch.object(module, name, value):
                    print(name, value, agreement(graph, pairs, measure))
