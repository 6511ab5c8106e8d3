"""An explanation as a tree for the terminal."""

from wngraph._base.records import Synset
from wngraph.jobs.drawing.explained import Explained
from wngraph.jobs.drawing.parts import (
    fact_rows,
    fold,
    gloss_rows,
    headline,
    named,
    roles,
    short,
    wrapped,
)

_WIDTH = 100


def as_text(explanation: Explained) -> str:
    blocks = [
        [headline(explanation)],
        _tree(explanation) if explanation.path else [],
        _table(gloss_rows(explanation)),
        wrapped(explanation.reason or explanation.formula, _WIDTH) + _table(fact_rows(explanation)),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _tree(explanation: Explained) -> list[str]:
    def label(synset: Synset) -> str:
        role = roles(explanation, synset)
        return named(explanation, synset) + (f"  [{role}]" if role else "")

    shape = fold(explanation)
    sides = [side for side in shape.sides if side]
    lines = [label(shape.top)]
    for side in sides:
        first, rest = ("└─ ", "   ") if side is sides[-1] else ("├─ ", "│  ")
        for level, step in enumerate(side):
            stem = rest + "   " * (level - 1) + "└─ " if level else first
            above = short((side[level - 1].synset if level else shape.top).name)
            relation = "" if step.is_a else f"  ({step.relation} {above})"
            lines.append(stem + label(step.synset) + relation)
    return lines


def _table(rows: list[tuple[str, str]]) -> list[str]:
    width = max((len(name) for name, _ in rows), default=0)
    return [
        f"  {'' if i else name:{width}}  {line}"
        for name, text in rows
        for i, line in enumerate(wrapped(text, max(40, _WIDTH - width - 4)))
    ]
