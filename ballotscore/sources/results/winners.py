"""Who won each race of one source, in any of the five forms of results."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import polars as pl

from ballotscore.config.load import Entry
from ballotscore.config.models import Results
from ballotscore.election import Floats, Ints
from ballotscore.errors import SEVERAL_SEATS, Problems, listed, quoted, refuse
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.results import people, progress, sums
from ballotscore.sources.results.lines import read_lines
from ballotscore.tabular.numbers import decimal_mark, read_amounts, read_flags
from ballotscore.tabular.table import Table
from ballotscore.text.names import fold


class Gap(NamedTuple):
    """A candidate's empty cell, in a race where others have votes."""

    row: int
    candidate: str
    on_ballot: bool
    """Whether the file shows that they were on the ballot."""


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
    rows: list[int] = field(default_factory=list)
    """Those whose votes count."""
    gaps: list[Gap] = field(default_factory=list)
    party: str = ""
    """The winner's party, where a surname that no other race has was taken in its place."""


class Judge:
    def __init__(
        self,
        table: Table,
        entry: Entry[Results],
        race: Ints,
        names: list[str],
        candidates: Candidates,
        problems: Problems,
        *,
        exact: bool,
    ) -> None:
        """`race` is each row's index in `names`. With `exact`, the counts themselves are scored."""
        self.spec = spec = entry.spec
        self.table, self.names, self.candidates = table, names, candidates
        columns = spec.columns
        for key in ("won", "votes", "shares"):
            candidates.resolve_columns(getattr(spec, key), entry.place(key))
        self.by_votes = bool(spec.votes or columns.votes)
        wide = spec.votes or spec.won or {"": columns.votes or columns.won or ""}
        if self.by_votes:
            values = _read_votes(table, wide, spec, race, problems)
        else:
            values = {
                name: read_flags(table, column, problems) if column else np.ones(len(table))
                for name, column in wide.items()
            }
        lines = read_lines(table, spec, race, values, candidates)
        present = [lines.entrants[each] for each in np.unique(lines.entrant)]
        if self.by_votes and len(present) == 1:
            raise refuse(
                entry.place(),
                f"only {quoted(present[0].name)} has votes, and would win every race.",
                "Name the rivals' votes too, and check that `where` keeps their rows.",
            )
        # One side's column alone says who won: the other, wherever it is false.
        named = {each.candidate for each in present}
        self.one_sided = len(named) == 1
        other = candidates.other_than(*named) if self.one_sided else None
        self.rest = candidates.resolve(spec.rest) if spec.rest else other
        added = sums.Sums(lines, lines.race, [])
        if self.by_votes:
            with problems.gather():
                added = sums.add_up(lines, names, exact=exact, problems=problems)
                if "names" not in spec.confirm:
                    people.check_spellings(added.lines, added.part, names, problems, exact=exact)
                people.check_one_contest(added.lines, names, problems)
        self.lines, self.summed_over = added.lines, added.over
        self.repeats = len(table) - len(np.unique(self.lines.row))
        self.open = np.zeros(len(names), dtype=bool)
        if columns.final:
            final = progress.read_final(table, spec, problems)
            rows = np.unique(self.lines.row, return_index=True)[1]
            arrays = final[self.lines.row[rows]], self.lines.race[rows], added.part[rows]
            self.open = progress.unfinished(*arrays)
        elif self.by_votes and "counts" not in spec.confirm:
            progress.check_finished(added, names, problems)
        entered = set(zip(self.lines.race.tolist(), self.lines.entrant.tolist(), strict=True))
        self.races_of = Counter(
            name for _, name in {(r, lines.entrants[e].name) for r, e in entered}
        )
        self.fields: list[dict[int, list[int]]] = [defaultdict(list) for _ in names]
        """By race and person, their lines."""
        for line, (at, person) in enumerate(np.c_[self.lines.race, self.lines.person].tolist()):
            self.fields[at][person].append(line)

    def decide(self, race: int) -> Outcome:
        field = list(self.fields[race].values())
        undecided = Outcome(self._row(field[0][0]))
        if self.open[race]:
            return undecided
        if self.spec.columns.winner:
            return self._by_name(self.names[race], sorted(n for own in field for n in own))
        if self.by_votes:
            return self._by_votes(field, undecided)
        return self._by_flags(self.names[race], field) or undecided

    def _row(self, line: int) -> int:
        return self.lines.row.item(line)

    def _won_by(self, line: int) -> Outcome:
        name, party, winner = self.lines.who(line)
        person = name if party and fold(name) != fold(winner) else None
        surname = party and " " not in name and self.races_of[name] == 1
        instead = party if surname and self.candidates.resolve(party) != winner else ""
        return Outcome(self._row(line), winner or None, person or None, party=instead)

    def _by_name(self, race: str, lines: list[int]) -> Outcome:
        for line in lines:
            if self.lines.who(line).candidate != self.lines.who(lines[0]).candidate:
                what = f"{quoted(race)} has two different results"
                remedy = "Keep one row with `where` or, if the last decides, name `columns.round`."
                raise self.lines.conflict(lines[0], line, what, remedy + SEVERAL_SEATS)
        return self._won_by(lines[0])

    def _by_flags(self, race: str, field: list[list[int]]) -> Outcome | None:
        remedy = "Correct one of them, keep one stage with `where`, or name `columns.round`."
        lines, winners, losers = self.lines, [], 0
        for own in field:
            won, lost = ([line for line in own if lines.value[line] == flag] for flag in (1, 0))
            if won and lost:
                who = lines.who(won[0])
                what = f"{quoted(who.name or who.party)} both won and lost {quoted(race)}"
                raise lines.conflict(won[0], lost[0], what, remedy)
            winners += [min(won, key=self._precedence)] if won else []
            losers += bool(lost)
        if len(winners) > 1:
            places = [self.table.place(self._row(line)) for line in winners]
            pairs = zip(map(lines.who, winners), places, strict=True)
            names = listed(f"{who.name or who.party} at {index}" for who, index in pairs)
            raise refuse(
                places[1],
                f"{quoted(race)} has {len(winners)} winners: {names}.",
                remedy + SEVERAL_SEATS,
            )
        if winners:
            return self._won_by(winners[0])
        if losers < len(field):
            return None
        row, name = self._row(field[0][0]), lines.who(field[0][0]).name
        if self.one_sided and not self.rest:  # or only the races that this side won would count
            raise refuse(
                self.table.place(row),
                f"{quoted(name)} lost {quoted(race)}, and nothing says who won.",
                "List exactly two `candidates`, or name the winner of such races as `rest`.",
            )
        return Outcome(row, self.rest)

    def _precedence(self, line: int) -> tuple[int, bool, str]:
        """Without votes, a winner on several party lines counts for the first listed party."""
        _, party, candidate = self.lines.who(line)
        return [*self.candidates.listed, candidate].index(candidate), not party, candidate

    def _by_votes(self, field: list[list[int]], undecided: Outcome) -> Outcome:
        lines = self.lines
        tallies = sorted(map(self._tally, field), key=lambda tally: -tally[0])
        top, line = tallies[0]
        tied = len(tallies) > 1 and tallies[1][0] == top
        outcome = undecided if tied or not top else self._won_by(line)
        blank = {own[0]: [n for n in own if math.isnan(lines.value[n])] for own in field}
        # A long file has a line for everyone who stands, and a wide file a filled cell.
        stand = [own for own in field if not self.spec.votes or len(blank[own[0]]) < len(own)]
        named = [own for own in stand if lines.who(own[0]).candidate]
        if not top and len(named) == 1:
            outcome = self._won_by(named[0][0])
        outcome.top, outcome.counted = top, math.fsum(votes for votes, _ in tallies)
        outcome.rows = sorted({self._row(line) for own in field for line in own})
        for votes, line in tallies:
            # A party's vote is that of its strongest candidate, not of its write-ins as well.
            outcome.votes.setdefault(lines.who(line).candidate, votes)
        outcome.gaps = [
            Gap(self._row(empty[0]), lines.who(self._tally(own)[1]).candidate, own in stand)
            for own in field
            if (empty := blank[own[0]])
        ]
        return outcome

    def _tally(self, own: list[int]) -> tuple[float, int]:
        """A person's votes, and a line of their largest party. A party line may span counties."""
        lines = self.lines
        if len(own) == 1:
            return lines.votes.item(own[0]), own[0]
        by_party: dict[str, float] = defaultdict(float)
        for line in own:
            by_party[fold(lines.who(line).party)] += lines.votes.item(line)

        def size(line: int) -> tuple[bool, float, str, float]:
            party = lines.who(line).party
            return bool(party), by_party[fold(party)], party, lines.votes.item(line)

        return math.fsum(lines.votes[own]), max(own, key=size)


def _read_votes(
    table: Table, columns: dict[str, str], spec: Results, race: Ints, problems: Problems
) -> dict[str, Floats]:
    if column := columns.get(""):
        # For a sole candidate, publishers write "unopposed" or -1 where nothing was counted.
        values, codes = table.coded(column)
        uncounted = np.array([not re.search(r"\d", v) or v == "-1" for v in values])[codes]
        if (sole := uncounted & (np.bincount(race) == 1)[race]).any():
            cells = table.columns[column].cast(pl.String).set(pl.Series(sole), "")
            table = table.with_columns({column: cells})
    mark = spec.decimal or decimal_mark(table, list(columns.values()), race)

    def read(column: str) -> Floats:
        votes = read_amounts(table, column, mark, problems, whole=True)
        table.complain(
            votes < 0,
            lambda row: (f"{quoted(column)} holds {votes[row]:g} votes.", "Correct the count."),
            problems,
        )
        return votes

    return {name: read(column) for name, column in columns.items()}
