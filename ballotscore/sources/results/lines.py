"""A file of results as lines: one for each candidate's cell, whether the file is wide or long."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ballotscore.config.models import Results
from ballotscore.election import Bools, Floats, Ints
from ballotscore.errors import InputError, refuse
from ballotscore.sources.candidates import Candidates
from ballotscore.tabular.numbers import MISSING
from ballotscore.tabular.table import Coded, Table, combine, numbered
from ballotscore.text.names import fold, plain

FIGURE = re.compile(r"[-+\d.,%\s]*|(?i:na|n/a)")
ORDER = "order in the file"
"""Stands for a column where nothing tells a candidate's lines apart."""


class Entrant(NamedTuple):
    name: str
    party: str
    candidate: str
    """Whom the line counts for."""


@dataclass(frozen=True)
class Lines:
    table: Table
    spec: Results
    entrants: list[Entrant]
    row: Ints
    race: Ints
    entrant: Ints
    person: Ints
    """Shared by one person's lines in one race."""
    value: Floats
    """Votes, or 1 for won and 0 for lost. NaN for an empty cell."""

    def who(self, line: int) -> Entrant:
        return self.entrants[self.entrant.item(line)]

    @cached_property
    def votes(self) -> Floats:
        return np.nan_to_num(self.value)

    @cached_property
    def party(self) -> Ints:
        return numbered(np.array([fold(each.party) for each in self.entrants]))[self.entrant]

    @cached_property
    def labels(self) -> dict[str, Coded]:
        """By line, each column that varies and that the config gives no other use."""
        spec, columns = self.spec, self.spec.columns
        used = {*spec.votes.values(), *spec.shares.values(), *(columns.candidate or ())}
        used |= {columns.votes or "", columns.total or "", columns.party or ""}
        found = {}
        for name in self.table.columns:
            if name not in used and len((column := self.table.coded(name)).values) > 1:
                same = numbered(np.array(list(map(fold, column.values))))
                first = np.unique(same, return_index=True)[1]
                codes = same.astype(np.uint32)[column.codes[self.row]]
                found[name] = Coded([column.values[index] for index in first], codes)
        return found

    def keep(self, mask: Bools) -> "Lines":
        arrays = ("row", "race", "entrant", "person", "value")
        return replace(self, **{name: getattr(self, name)[mask] for name in arrays})

    def leaders(self, votes: Floats, person: Ints | None = None) -> Ints:
        """By race, a line of whoever has most of `votes`."""
        person = self.person if person is None else person
        order = np.lexsort((-self.person, np.bincount(person, votes)[person], self.race))
        best = np.zeros(self.race.max() + 1, dtype=np.int64)
        best[self.race[order]] = order
        return best

    def changes_winner(self, votes: Floats, person: Ints | None = None) -> Bools:
        """By line: whether its race has another winner under another reading of the lines."""
        one, other = self.leaders(self.votes), self.leaders(votes, person)
        return np.asarray(self.person[one] != self.person[other])[self.race]

    def conflict(self, a: int, b: int, what: str, remedy: str) -> InputError:
        return conflict(self.table, self.row.item(a), self.row.item(b), what, remedy)


def conflict(table: Table, a: int, b: int, what: str, remedy: str) -> InputError:
    """Two rows that cannot both be right, with the columns that might tell them apart."""
    differ = table.differences(a, b)
    how = f"They differ in {differ}." if differ else "They agree in every column."
    return refuse(table.place(b), f"{what}, here and at {table.place(a)}. {how}", remedy)


def count_of(*keys: NDArray[np.integer]) -> int:
    """How many combinations of the keys occur."""
    return int(numbered(*keys).max(initial=-1)) + 1


def read_lines(
    table: Table, spec: Results, race: Ints, values: dict[str, Floats], candidates: Candidates
) -> Lines:
    """`values` holds each candidate's column or, under "", the one column of a long file."""
    columns, rows = spec.columns, np.arange(len(table))
    if "" in values:
        blank = Coded([""], np.zeros(len(table), dtype=np.uint32))
        names = [columns.winner] if columns.winner else columns.candidate or []
        found, codes = combine([table.coded(n) if n else blank for n in (*names, columns.party)])
        pairs = [(" ".join(filter(None, each[:-1])), each[-1]) for each in found]
        row, entrant = rows, codes.astype(np.int64)
    else:
        pairs = [(name, "") for name in values]
        row, entrant = np.repeat(rows, len(values)), np.tile(np.arange(len(values)), len(table))
    pairs = [(_unless_blank(a, candidates), _unless_blank(b, candidates)) for a, b in pairs]
    resolved = candidates.resolve_pairs(pairs)
    entrants = [Entrant(*pair, each) for pair, (each, _) in zip(pairs, resolved, strict=True)]
    keys = [
        person_key(name) if own else f"\0{fold(each)}" * bool(name)
        for (name, _), (each, own) in zip(pairs, resolved, strict=True)
    ]
    value = np.column_stack(list(values.values())).ravel()
    lines = Lines(table, spec, entrants, row, race[row], entrant, entrant, value)
    return replace(lines, person=_people(lines, keys, candidates))


def _unless_blank(text: str, candidates: Candidates) -> str:
    return "" if fold(text) in MISSING and not candidates.is_listed(text) else text


def person_key(name: str) -> str:
    """DI K FENN, Di K. Fenn and "Fenn, Di K." are one person."""
    last, _, first = name.partition(",")
    return fold(" ".join(re.findall(r"\w+", plain(f"{first} {last}")))) or fold(name)


def _people(lines: Lines, keys: list[str], candidates: Candidates) -> Ints:
    """A line without a name is its party's, unless it is one of some scattered write-ins."""
    person = numbered(np.array(keys))[lines.entrant]
    nameless = np.array([not key for key in keys])[lines.entrant]
    named: dict[int, set[str]] = defaultdict(set)
    for line in np.flatnonzero(~nameless).tolist() if nameless.any() else ():
        named[lines.race.item(line)].add(lines.who(line).candidate)
    spec = lines.spec
    for line in np.flatnonzero(nameless).tolist():
        (_, party, candidate), others = lines.who(line), named[lines.race.item(line)]
        alone = not others or (candidates.is_listed(party) and candidate not in others)
        own = party and (spec.add_up or spec.columns.won or alone)
        person[line] = -1 - lines.party[line] if own else len(keys) + line
    return numbered(lines.race, person)
