"""A table's layout, and the evidence that gives a column its role."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from wngraph.errors import InputError
from wngraph.files.cells import name_key
from wngraph.files.delimited import Row

Roles = dict[str, list[int]]  # the columns in each role
Knows = Callable[[list[str]], Sequence[Collection[int]]]  # each term's synsets in a graph


class Role(NamedTuple):
    """What one column is for, and how it is recognised."""

    name: str
    called: tuple[str, ...]  # patterns for the ``name_key`` of its header, the likeliest first
    holds: str  # for messages
    fits: Callable[[list[str]], bool]
    remedy: str = "Give that column a plainer name"


@dataclass
class Layout:
    """All that is worked out about a table. Readers only follow it."""

    label: str
    names: list[str]  # one for each column; empty where there is no name
    has_header: bool
    sample: list[list[str]]  # the first cells of each column, as text
    separator: str | None = None  # None if it is not a text file
    titles: list[Row] = field(default_factory=list)  # and comments, as they are met
    notes: list[Row] = field(default_factory=list)  # below the table
    is_doubtful: bool = False  # the first row was kept as data, but may be a header
    roles: Roles = field(default_factory=dict)

    @cached_property
    def keys(self) -> list[str]:
        return list(map(name_key, self.names))

    def named(self, pattern: str) -> list[int]:
        """The columns whose names match, whatever their case and punctuation."""
        return [i for i, key in enumerate(self.keys) if key and re.fullmatch(pattern, key)]

    @cached_property
    def index(self) -> list[int]:
        """The nameless first column of row numbers that pandas and R write, if there is one."""
        is_nameless = self.has_header and self.keys[0] in ("", "unnamed0")
        return [0] if is_nameless and "".join(self.sample[0]).isdecimal() else []

    def column(self, choice: str | int) -> int:
        """The column that a user chose, by name or by number from 1."""
        choice = str(choice)
        found = [i for i, name in enumerate(self.names) if name == choice and name]
        if len(found := found or self.named(re.escape(name_key(choice)))) == 1:
            return found[0]
        if choice.strip().isdecimal() and len(choice) < 9 and 1 <= int(choice) <= len(self.names):
            return int(choice) - 1
        fault = "more than one" if found else "no"
        raise InputError(f"{self.label} has {fault} column {choice!r}. It has {self.describe()}.")

    def candidates(self, role: Role, taken: Collection[int] = ()) -> list[int]:
        """The columns that are named for a role and bear it out, or else all that fit it."""
        free = [i for i in range(len(self.names)) if i not in taken]
        for pattern in role.called:
            if named := sorted(set(self.named(pattern)).intersection(free)):
                if fitting := [i for i in named if role.fits(self.sample[i])]:
                    return fitting
                fault = f"column {self.describe(named[:1])} is named for the {role.name}"
                raise InputError(f"{self.label}: {fault}, but lacks {role.holds}. {role.remedy}.")
        return [i for i in free if role.fits(self.sample[i])]

    def pick(self, role: Role, chosen: str | None = None, taken: Collection[int] = ()) -> int:
        """The column that the user chose for a role, or else the only candidate."""
        return self.column(chosen) if chosen else self.only(role, self.candidates(role, taken))

    def only(self, role: Role, columns: Sequence[int]) -> int:
        if len(columns) == 1:
            return columns[0]
        fault = f"{'several columns' if columns else 'no column'} of {role.name}s"
        raise self.unclear(fault, role.remedy, columns)

    def unclear(self, fault: str, remedy: str, columns: Sequence[int] = ()) -> InputError:
        return InputError(f"{self.label} has {fault}. {remedy}, from {self.describe(columns)}.")

    def describe(self, columns: Sequence[int] = ()) -> str:
        """Some columns or all, for a message: each by its name, or else by its first value."""
        columns = columns or range(len(self.names))
        shown = [f"{i + 1} ({self.names[i] or ''.join(self.sample[i][:1]):.30})" for i in columns]
        return ", ".join(shown[:20]) + (", ..." if len(shown) > 20 else "")


class Kind(NamedTuple):
    """What a reader expects of a table."""

    names: str = r"\w*id|word|term|name|label"  # a pattern for the ``name_key`` of usual headers
    roles: Callable[[Layout], Roles] = lambda layout: {}
    chosen: Collection[str] = ()  # the columns that the user named
    last_resort: str = ""  # separators that also occur inside cells
    is_whole: bool = False  # its roles are judged on every row
    separators: str = "\t;,|"  # the first wins a tie: semicolons come with decimal commas
    knows: Knows | None = None  # for tables whose rows are of use even without their numbers
