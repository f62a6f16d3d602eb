"""Who won one race, from its rows in any of the five forms of results."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ballotscore.config.load import Entry
from ballotscore.config.models import Results
from ballotscore.errors import InputError, Problems, listed, quoted, refuse
from ballotscore.names import fold
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.grid import column_key
from ballotscore.sources.numbers import MISSING, read_amounts
from ballotscore.sources.table import Table, first_of_each

_WON = "1 true t yes y x ✓ ✔ win won w winner elected wahr ja vrai oui"
_LOST = "0 false f no n lose loss lost l loser falsch nein faux non"
FLAGS = {
    **dict.fromkeys(_WON.split(), 1.0),
    **dict.fromkeys(_LOST.split(), 0.0),
    **dict.fromkeys(MISSING, math.nan),
}


# Columns that tell elections apart. Votes that differ in one of them are not one race's.
_ELECTIONS = r"(election)?(year|yr|cycle|special|office|jahr|annee)|election(date|day)|wahltag"
_STAGES = r"stage|round|rankedchoiceround|electiontype|wahlgang|tour"  # unless `add_up` says so


class Line(NamedTuple):
    """One candidate's cell: their votes, or 1 for won and 0 for lost."""

    row: int
    name: str
    party: str
    value: float


@dataclass
class Outcome:
    row: int
    """The winner's row, or else the race's first."""
    winner: str | None = None
    name: str | None = None
    votes: dict[str, float] = field(default_factory=dict)
    counted: float = 0
    """The votes on all of the race's lines."""
    top: float = 0
    """The winner's own votes."""


def conflict(table: Table, a: int, b: int, what: str, remedy: str) -> InputError:
    """Two rows that cannot both be right, with the columns that might tell them apart."""
    message = f"{what}, here and at {table.place(a)}. They differ in {table.differences(a, b)}."
    return refuse(table.place(b), message, remedy)


class Judge:
    def __init__(
        self, table: Table, entry: Entry[Results], candidates: Candidates, problems: Problems
    ) -> None:
        self.spec = spec = entry.spec
        self.table, self.candidates = table, candidates
        self.repeats: set[int] = set()
        """Rows of votes that were counted once because they repeat another."""
        self.summed: list[tuple[int, int]] = []
        """Pairs of rows whose votes were added together."""
        telling = _ELECTIONS if spec.add_up else f"{_ELECTIONS}|{_STAGES}"
        allowed = set(map(column_key, spec.may_differ))
        self.elections = {
            name: np.array(list(map(fold, column.values)))[column.codes]
            for name in table.columns
            if re.fullmatch(telling, key := column_key(name)) and key not in allowed
            if len((column := table.coded(name)).values) > 1
        }
        columns = spec.columns
        for key in ("won", "votes", "shares"):
            candidates.resolve_columns(getattr(spec, key), entry.place(key))
        self.by_votes = bool(spec.votes or columns.votes)
        self.parties = table.texts(columns.party)
        self.names = table.texts(columns.winner or columns.candidate)
        single = columns.votes or columns.won
        wide = spec.votes or spec.won or ({"": single} if single else {})
        self.values = {
            name: (self._votes if self.by_votes else self._flags)(column, problems)
            for name, column in wide.items()
        }
        self.final = self._flags(columns.final, problems) if columns.final else None
        people = set(zip(self.names, self.parties, strict=True)) if single else set()
        people |= {(name, "") for name in spec.votes or spec.won}
        if self.by_votes and len(people) == 1:
            raise refuse(
                entry.place(),
                f"only {quoted(min(people)[0])} has votes, and would win every race.",
                "Name the rivals' votes too, and check that `where` keeps their rows.",
            )
        # One side's column alone says who won: the other, wherever it is false.
        named = {candidates.resolve(*person) for person in people}
        self.persons = {name: self._person(name) for name, _ in people}
        self.one_sided = len(named) == 1
        other = candidates.other_than(*named) if self.one_sided else None
        self.rest = candidates.resolve(spec.rest) if spec.rest else other

    def _votes(self, column: str, problems: Problems) -> list[float]:
        votes = read_amounts(self.table, column, self.spec.decimal, problems, whole=True)
        self.table.complain(
            votes < 0,
            lambda row: (f"{quoted(column)} holds {votes[row]:g} votes.", "Correct the count."),
            problems,
        )
        return list(np.nan_to_num(votes).tolist())

    def _flags(self, column: str, problems: Problems) -> list[float]:
        values, codes = self.table.coded(column)
        flags = np.array([FLAGS.get(fold(value.replace(",", ".")), -1) for value in values])[codes]
        self.table.complain(
            first_of_each(codes, flags < 0),
            lambda row: (
                f"{quoted(column)} holds {quoted(values[codes[row]])}, which is not yes or no.",
                "Write 1 or 0, or true or false. Leave it empty while the race is undecided.",
            ),
            problems,
        )
        return list(flags.tolist())

    def decide(self, race: str, rows: list[int]) -> Outcome:
        if self.final and not any(self.final[row] == 1 for row in rows):
            return Outcome(rows[0])
        if not self.values:
            return self._by_name(race, rows)
        people: dict[object, list[Line]] = defaultdict(list)
        for row in rows:
            for heading, values in self.values.items():
                line = Line(row, heading or self.names[row], self.parties[row], values[row])
                people[self.persons[line.name] or row].append(line)
        if not self.by_votes:
            return self._by_flags(race, list(people.values())) or Outcome(rows[0])
        outcome = self._by_votes(race, list(people.values()))
        self._check_one_election(race, rows)
        return outcome

    def _check_one_election(self, race: str, rows: list[int]) -> None:
        for name, cells in self.elections.items():
            filled = [row for row in rows if cells[row]]
            if other := [row for row in filled if cells[row] != cells[filled[0]]]:
                raise conflict(
                    self.table,
                    filled[0],
                    other[0],
                    f"{quoted(race)} has votes from more than one {quoted(name)}",
                    f"Keep one with `where`, or add {quoted(name)} to `columns.race`. "
                    "If they are all one race, list it under `may_differ`.",
                )

    def summed_over(self) -> list[str]:
        """The columns, other than figures, in which lines that were added together differ."""
        a, b = np.array(self.summed, dtype=np.int64).reshape(-1, 2).T
        votes = {self.spec.columns.votes, self.spec.columns.total, *self.spec.votes.values()}
        found = []
        for name in self.table.columns.keys() - votes if self.summed else ():
            values, codes = self.table.coded(name)
            figures = len(values) > 20 and all(re.fullmatch(r"[-\d.,% ]*", v) for v in values[:20])
            found += [name] if not figures and (codes[a] != codes[b]).any() else []
        return sorted(found)

    def _person(self, name: str) -> str:
        """Empty for lines without a name: scattered write-ins are never one person's."""
        if self.candidates.is_listed(name):
            return fold(self.candidates.resolve(name))
        return "" if fold(name) in MISSING else fold(name)

    def _won_by(self, line: Line) -> Outcome:
        winner = self.candidates.resolve(line.name, line.party)
        person = line.party and fold(line.name) != fold(winner)
        return Outcome(line.row, winner or None, line.name if person else None)

    def _by_name(self, race: str, rows: list[int]) -> Outcome:
        outcomes = []
        for row in rows:
            name = self.names[row]
            blank = fold(name) in MISSING and not self.candidates.is_listed(name)
            outcomes.append(self._won_by(Line(row, "" if blank else name, self.parties[row], 1)))
            if outcomes[-1].winner != outcomes[0].winner:
                what = f"{quoted(race)} has two different results"
                raise conflict(self.table, rows[0], row, what, "Keep one row, or add `where`.")
        return outcomes[0]

    def _by_flags(self, race: str, people: list[list[Line]]) -> Outcome | None:
        remedy = "Correct one of them, or keep one stage of the election with `where`."
        winners, losers = [], 0
        for lines in people:
            won, lost = ([line for line in lines if line.value == flag] for flag in (1, 0))
            if won and lost:
                what = f"{quoted(won[0].name)} both won and lost {quoted(race)}"
                raise conflict(self.table, won[0].row, lost[0].row, what, remedy)
            winners += [min(won, key=self._precedence)] if won else []
            losers += bool(lost)
        if len(winners) > 1:
            names = listed(f"{line.name} at {self.table.place(line.row)}" for line in winners)
            message = f"{quoted(race)} has {len(winners)} winners: {names}."
            raise refuse(self.table.place(winners[1].row), message, remedy)
        if winners:
            return self._won_by(winners[0])
        if losers < len(people):
            return None
        row, name, *_ = people[0][0]
        if self.one_sided and not self.rest:  # or only the races that this side won would count
            raise refuse(
                self.table.place(row),
                f"{quoted(name)} lost {quoted(race)}, and nothing says who won.",
                "List exactly two `candidates`, or name the winner of such races as `rest`.",
            )
        return Outcome(row, self.rest)

    def _precedence(self, line: Line) -> tuple[int, str]:
        """Without votes, a winner on several party lines counts for the first listed party."""
        order = [*self.candidates.listed, party := self.candidates.resolve(line.name, line.party)]
        return order.index(party), party

    def _by_votes(self, race: str, people: list[list[Line]]) -> Outcome:
        tallies = []
        for lines in people:
            lines = self.distinct(race, lines)
            by_party: dict[str, float] = defaultdict(float)  # a party line may span counties
            for line in lines:
                by_party[fold(line.party)] += line.value
            largest = max(lines, key=lambda one: (by_party[fold(one.party)], one.party, one.value))
            tallies.append((math.fsum(line.value for line in lines), largest))
        tallies.sort(key=lambda tally: -tally[0])
        top, line = tallies[0]
        tied = len(tallies) > 1 and tallies[1][0] == top
        outcome = Outcome(people[0][0].row) if tied or not top else self._won_by(line)
        outcome.top, outcome.counted = top, math.fsum(votes for votes, _ in tallies)
        for votes, line in tallies:
            # A party's vote is that of its strongest candidate, not of its write-ins as well.
            outcome.votes.setdefault(self.candidates.resolve(line.name, line.party), votes)
        return outcome

    def distinct(self, race: str, lines: list[Line]) -> list[Line]:
        """One person's lines without repeats. Two counties may well have equal votes."""
        if len(lines) == 1:
            return lines
        if self.spec.add_up:
            kept = list({self._contents[line.row]: line for line in reversed(lines)}.values())
            self.repeats |= {line.row for line in lines} - {line.row for line in kept}
            self.summed += [(kept[0].row, line.row) for line in kept[1:]]
            return kept
        for line in lines:
            if (fold(line.party), line.value) != (fold(lines[0].party), lines[0].value):
                raise conflict(
                    self.table,
                    lines[0].row,
                    line.row,
                    f"{quoted(line.name)} has several lines of votes in {quoted(race)}",
                    "If they are party lines or counties, sum them with `add_up: true`. "
                    "If they are different stages or years, keep one with `where`.",
                )
        self.repeats.update(line.row for line in lines[1:])
        return lines[:1]

    @cached_property
    def _contents(self) -> list[int]:
        """A number for each row, shared by the rows of one file that agree in every column."""
        numbers = self.table.file.astype(np.int64)
        for values, codes in map(self.table.coded, self.table.columns):
            if len(values) > 1:
                numbers = np.unique(numbers * len(values) + codes, return_inverse=True)[1]
        return list(numbers.tolist())
