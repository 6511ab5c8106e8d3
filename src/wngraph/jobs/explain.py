"""The senses, the path and the numbers behind one score."""

import json
import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wngraph._base.home import atomic_write
from wngraph._base.records import Synset
from wngraph.engine.routes import Hop
from wngraph.errors import InputError
from wngraph.jobs.compare import VIRTUAL_ROOT
from wngraph.jobs.drawing.explained import Explained, Link
from wngraph.jobs.drawing.layout import Picture, lay_out
from wngraph.jobs.drawing.output import as_figure, as_svg
from wngraph.jobs.drawing.text import as_text
from wngraph.jobs.job import Job
from wngraph.terms.counts import WordCounts
from wngraph.terms.options import LEFT, RIGHT
from wngraph.terms.resolved import Term
from wngraph.terms.sets import Sets

FORMATS = ("svg", "png", "pdf", "json", "txt")
# It has no id, since no store holds it.
ROOT = Synset("", VIRTUAL_ROOT, "", (), "joins separate trees", (), 1, 1, 0, 0, 0.0, 0.0)


class Explanation(Explained):
    """Why two terms got their score. It prints as a tree, and Jupyter shows it as a picture."""

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def picture(self) -> Picture:
        return lay_out(self)

    def to_svg(self) -> str:
        """The picture, as the text of an SVG file."""
        return as_svg(self.picture())

    def to_dict(self) -> dict[str, Any]:
        """Everything, as values that JSON can hold."""
        return {
            **{name: value for name, value in vars(self).items() if name != "with_ids"},
            "score": None if math.isnan(self.score) else self.score,
            **{part: _record(getattr(self, part)) for part in ("sense_a", "sense_b", "subsumer")},
            "path": list(map(_record, self.path)),
            "links": [link._asdict() for link in self.links],
            "facts": dict(self.facts),
        }

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an SVG, PNG, PDF, JSON or text file, as the end of its name says."""
        kind = format_of(Path(path))
        with atomic_write(Path(path)) as scratch:
            if kind == "svg":
                scratch.write_text(self.to_svg(), "utf-8")
            elif kind == "json":
                scratch.write_text(json.dumps(self.to_dict(), indent=2) + "\n", "utf-8")
            elif kind == "txt":
                scratch.write_text(f"{self}\n", "utf-8")
            else:
                as_figure(self.picture()).savefig(scratch, format=kind)


def explain(job: Job, a: Term, b: Term) -> Explanation:
    left, right = job.known(a, LEFT), job.known(b, RIGHT)
    usable = job.usable(left), job.usable(right)
    scored = job.scorer.pairs(*usable, 1)
    score, winners = float(scored.scores[0]), [int(column[0]) for column in scored[1:]]
    head = (job.measure.name, job.measure.summary, left.terms[0], right.terms[0], score)
    if math.isnan(score):
        return Explanation(*head, reason=job.why_not(left, right))
    evidence = job.scorer.evidence(*winners)
    hops = [*evidence.left, *map(_reversed, reversed(evidence.right))]
    path = [hop.source for hop in hops] + [hops[-1].target] if hops else []
    if not hops and winners[0] == winners[1] >= 0 and winners[2] in (winners[0], -1):
        path = winners[:1]
    synsets = _synsets(job, [*winners, *path])
    facts = evidence.facts | job.scorer.term_facts(*usable) | ic_source(job)
    return Explanation(
        *head,
        sense_a=synsets.get(winners[0]),
        sense_b=synsets.get(winners[1]),
        subsumer=synsets.get(winners[2]),
        path=tuple(synsets[number] for number in path),
        links=tuple(Link(hop.link, hop.backward) for hop in hops),
        facts=facts,
        with_ids=not job.store.info.is_wordnet,
    )


def ic_source(job: Job) -> dict[str, float | str]:
    """Where the information content came from, if the measure uses any."""
    source = job.store.info.default_ic if job.options["ic"] is None else job.options["ic"]
    if not isinstance(source, str | os.PathLike):
        kinds = {Sets: "sets", WordCounts: "counts"}
        source = "your " + next((n for t, n in kinds.items() if isinstance(source, t)), "values")
    return {"IC source": str(source)} if job.measure.uses_ic else {}


def format_of(path: Path) -> str:
    if (kind := path.suffix[1:].lower()) not in FORMATS:
        endings = ", ".join(f".{name}" for name in FORMATS)
        raise InputError(f"Cannot tell the format of {path}. End its name with one of {endings}.")
    return kind


def _reversed(hop: Hop) -> Hop:
    return Hop(hop.target, hop.link, not hop.backward, hop.source)


def _synsets(job: Job, numbers: Sequence[int]) -> dict[int, Synset]:
    size = job.store.info.size
    real = [number for number in numbers if 0 <= number < size]
    found = dict(zip(real, job.store.synsets(np.array(real, int)), strict=True))
    return found | {number: ROOT for number in numbers if number >= size}


def _record(synset: Synset | None) -> dict[str, Any] | None:
    """Its own IC is left out: it is the graph's default, which the score may not have used."""
    if synset is None:
        return None
    shown = {name: getattr(synset, name) for name in ("id", "name", "pos", "definition", "depth")}
    return shown | {"lemmas": list(synset.lemmas)}
