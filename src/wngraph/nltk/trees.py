"""Walks along any relation, which is a function from a node to its neighbours."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

Relation = Callable[[Any], Iterable[Any]]
Tree = list[Any]  # a node, and then a tree for each of its branches


def closure(self: Any, rel: Relation, depth: int = -1) -> Iterator[Any]:
    """Everything that the relation leads to in up to ``depth`` steps, nearest first."""
    seen, level = {self}, [self]
    while level and depth:
        nodes, level, depth = level, [], depth - 1
        for node in nodes:
            for other in rel(node):
                if other not in seen:
                    seen.add(other)
                    level.append(other)
                    yield other


def tree(self: Any, rel: Relation, depth: int = -1, cut_mark: str | None = None) -> Tree:
    """Every path as nested lists. A path stops short of a node that is already on it."""
    return _grown(self, rel, _checked(depth), cut_mark, {self}, once=False)


def acyclic_tree(self: Any, children: Relation, depth: int = -1, cut_mark: Any = None) -> Tree:
    """Like ``tree``, but each node stands only where a depth-first search first meets it."""
    return _grown(self, children, _checked(depth), cut_mark, {self}, once=True)


def mst(self: Any, children: Relation) -> Tree:
    """A spanning tree, in which each node stands where a breadth-first search first meets it."""
    seen, trees = {self}, [[self]]
    for branch in trees:  # which grows meanwhile
        for child in children(branch[0]):
            if child not in seen:
                seen.add(child)
                trees.append([child])
                branch.append(trees[-1])
    return trees[0]


def _grown(node: Any, rel: Relation, depth: int, mark: Any, seen: set[Any], once: bool) -> Tree:
    if depth == 0:
        return [node, mark] if mark else [node]
    grown = [node]
    for child in rel(node):
        if child not in seen:
            seen.add(child)
            grown.append(_grown(child, rel, depth - 1, mark, seen, once))
            if not once:
                seen.remove(child)
        elif mark:
            grown.append(f"Cycle({child},{depth - 1},{mark})")
    return grown


def _checked(depth: int) -> int:
    if depth < -1:
        raise ValueError(f"depth is a number of steps, or -1 for no limit, not {depth}.")
    return depth
