"""The election's races and their winners, with the config's calls and overrides applied."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ballotscore import limits
from ballotscore.config.load import Config, Entry
from ballotscore.config.models import Results
from ballotscore.election import Floats, Race, Region, Status
from ballotscore.errors import Problems, listed, quoted, refuse
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.races import (
    Races,
    Spelling,
    nameless_row,
    race_columns,
    race_labels,
    read_lookup,
)
from ballotscore.sources.results.declared import Declared
from ballotscore.sources.results.lines import conflict
from ballotscore.sources.results.progress import last_rounds
from ballotscore.sources.results.winners import Judge, Outcome
from ballotscore.sources.units import read_shares
from ballotscore.tabular.conditions import passing
from ballotscore.tabular.numbers import MISSING, read_amounts
from ballotscore.tabular.reader import Account, TableReader
from ballotscore.tabular.table import Table
from ballotscore.text.names import fold, natural
from ballotscore.text.phrase import Phrase

_PLURALITIES_SHOWN = 50


@dataclass
class Listing:
    """A race as it is known so far, and the row that stands for it."""

    race: Race
    written: str
    source: int
    row: int
    place: str
    rows: list[int]
    outcome: Outcome

    def amend(self, **changes: Any) -> None:
        self.race = replace(self.race, **changes)


@dataclass(frozen=True)
class Returns:
    races: Races
    listings: list[Listing]
    tables: list[Table]
    accounts: list[Account]
    ignored: list[tuple[str, str]]
    """Each race and office of the results that `ignore_races` drops."""


def read_results(
    reader: TableReader, config: Config, candidates: Candidates, problems: Problems
) -> Returns:
    """Raises if the list of races is not known; other faults go to `problems`."""
    spelling = Spelling(config)
    listings, tables, accounts, ignored = [], [], [], []
    fatal = Problems()
    exact = any(
        each.spec.shares for name in config.spec.forecasters for each in config.sources(name)
    )
    for number, entry in enumerate(config.results()):
        with fatal.gather():
            account = Account("Results", "results")
            source = _Source(reader, entry, spelling, candidates, account, problems, exact=exact)
            listings += source.listings(number)
            tables.append(source.table)
            ignored += source.ignored
            accounts.append(account)
    fatal.raise_any()
    listings = _merge(listings, spelling, problems)
    if not listings:
        raise refuse(config.place("ignore_races"), "every race is ignored.", "Keep at least one.")
    _check_count(len(listings), config.place("results"))
    _check_weights(listings, problems)
    written = [each.written for each in listings]
    races = Races(spelling, [each.race for each in listings], written)
    for name in config.spec.aliases:
        if not races.find(name) and not any(
            spelling.is_ignored(name, o) for o in ["", *races.offices]
        ):
            message = f"these aliases are for {quoted(name)}, which is not in the results."
            remedy = f"{races.hint(name)}Correct it, or remove it."
            problems.add(config.place("aliases", name), message, remedy)
    for lookup in config.entries(config.spec.lookup, "lookup"):
        accounts.append(read_lookup(reader, lookup, races, problems))
    _apply_rulings(config, races, listings, candidates, problems)
    ruled = Races(spelling, [each.race for each in listings], written)
    return Returns(ruled, listings, tables, accounts, ignored)


def _check_count(races: int, place: str) -> None:
    if races > limits.RACES:
        message = f"there are {races:,} races, and the limit is {limits.RACES:,}."
        raise refuse(place, message, "Check `columns.race`, or split the election with `where`.")


class _Source:
    def __init__(
        self,
        reader: TableReader,
        entry: Entry[Results],
        spelling: Spelling,
        candidates: Candidates,
        account: Account,
        problems: Problems,
        *,
        exact: bool,
    ) -> None:
        self.spec = spec = entry.spec
        self.spelling, self.account, self.problems = spelling, account, problems
        columns = spec.columns.model_dump(exclude={"race", "office"}).values()
        named = [name for each in columns for name in (each if isinstance(each, list) else [each])]
        wide = [*spec.won.values(), *spec.votes.values(), *spec.shares.values()]
        names = [*race_columns(spec), *named, *wide, *spec.summed, *spec.provisional]
        table = reader.rows(
            entry, names, account, problems, keys=race_columns(spec), all_columns=True
        )
        labels, codes = race_labels(table, spec)
        keys = [(spelling.key(text), fold(office)) for text, office in labels]
        _check_count(len(set(keys)), entry.place())
        ignored = np.array([spelling.is_ignored(*label) for label in labels], dtype=bool)[codes]
        self.ignored = [labels[code] for code in np.unique(codes[ignored]).tolist()]
        account.leave_out("ignored", int(ignored.sum()))
        nameless = np.array([not race for race, _ in labels], dtype=bool)[codes]
        table.complain(nameless, lambda row: nameless_row(spec), problems)
        table, codes = table.keep(~ignored & ~nameless), codes[~ignored & ~nameless]
        spellings = {keys[code]: labels[code] for code in np.unique(codes)[::-1].tolist()}
        self.labels = sorted(spellings.values())
        """Each race and its office, as they are written."""
        number = {label: index for index, label in enumerate(self.labels)}
        race = np.array([number[spellings[key]] if key in spellings else -1 for key in keys])[codes]
        if spec.columns.round and len(table):
            last = last_rounds(table, entry, race)
            account.leave_out("rounds", int((~last).sum()))
            table, race = table.keep(last), race[last]
        self.table, self.race = table, race
        if len(table):
            written = [text for text, _ in self.labels]
            judge = Declared if spec.has_votes and spec.names_winner else Judge
            self.judge = judge(table, entry, race, written, candidates, problems, exact=exact)
        self.provisional = np.full(len(table), bool(spec.provisional))
        for column, test in spec.provisional.items():
            self.provisional &= passing(table, None, column, test, spec.decimal, problems)
        if spec.provisional and not self.provisional.any():
            account.asides.append("No row passes the tests of `provisional`.")
        self.weights = self._amounts(spec.columns.weight, whole=False)
        self.totals = self._amounts(spec.columns.total, whole=True)
        self.regions = table.texts(spec.columns.region)
        self.names = table.texts(spec.columns.name)
        shares = read_shares(table, list(spec.shares.values()), spec.unit, problems)
        self.shares = {candidates.resolve(name): shares[c] for name, c in spec.shares.items()}
        self.pluralities: list[str] = []
        self.unopposed: list[str] = []

    def _amounts(self, column: str | None, *, whole: bool) -> Floats | None:
        if not column:
            return None
        return read_amounts(self.table, column, self.spec.decimal, self.problems, whole=whole)

    def listings(self, source: int) -> list[Listing]:
        if not self.labels:
            return []
        groups: dict[int, list[int]] = defaultdict(list)
        for row, number in enumerate(self.race.tolist()):
            groups[number].append(row)
        listings, faults = [], Problems()
        for number, rows in groups.items():
            text, office = self.labels[number]
            area = self.spelling.area(text)
            code = area.code if area else self.spelling.canonical(text)
            name = min(filter(None, (self.names[row] for row in rows)), default="")
            if not name or fold(name) == fold(text):
                name = self._without_flag(area.name if area else code)
            race = Race(code, name, office or None)
            outcome = Outcome(rows[0])
            # A weight even so, or a fault below would be reported again as a missing one.
            race = replace(race, weight=None if self.weights is None else 0)
            with faults.gather():
                outcome = self.judge.decide(number)
                race = self._filled(race, outcome, rows)
            with faults.gather():
                race = replace(race, region=self._region(race, rows, area and area.region))
            row = outcome.row
            race = replace(race, origin=self.table.place(row, public=True))
            listings.append(Listing(race, text, source, row, self.table.place(row), rows, outcome))
        self.problems.add_many(faults.found, len(faults.found))
        self.account.races = len(listings)
        self.account.leave_out("repeats", self.judge.repeats)
        if columns := self.judge.summed_over:
            self.account.remarks.append(Phrase("remark.summed", {"columns": columns}))
        if isinstance(self.judge, Declared):
            self.judge.report(self.account, self.problems)
        if self.unopposed:
            self.account.asides.append(f"Only the winner has votes in {listed(self.unopposed)}.")
        if self.pluralities:
            self.account.asides.append(_plurality_remark(self.pluralities, len(listings)))
        return listings

    def _region(self, race: Race, rows: list[int], implied: str | None) -> Region | None:
        given = (row for row in rows if fold(self.regions[row]) not in MISSING)
        found = {self.spelling.region(self.regions[row]): row for row in given}
        if len(found) > 1:
            first, second = sorted(found.values())[:2]
            remedy = (
                "Give each race one region. If they are different races, add it to `columns.race`."
            )
            raise conflict(
                self.table, first, second, f"{quoted(race.id)} is in two regions", remedy
            )
        return next(iter(found), self.spelling.region(implied) if implied else None)

    def _without_flag(self, name: str) -> str:
        """With `race: [state, special]`, "Ohio false" is Ohio and "Ohio true" Ohio (special)."""
        *first, last = self.spec.columns.race or [""]
        found = re.fullmatch(r"(?i)(.+)[ -](true|false)", name)
        if not first or not found:
            return name
        return found[1] if fold(found[2]) == "false" else f"{found[1]} ({last})"

    def _filled(self, race: Race, outcome: Outcome, rows: list[int]) -> Race:
        winner, votes, total = outcome.winner, outcome.votes, None
        if self.totals is not None and self.spec.votes:
            total = float(np.nansum(self.totals[outcome.rows]))
        elif self.totals is not None:
            # A total that is repeated on each candidate's line cannot be summed over counties.
            total = max(float(np.nan_to_num(self.totals[rows]).max()), outcome.counted)
        elif self.spec.columns.votes:
            total = outcome.counted
        given = 0 if self.totals is None else np.nansum(self.totals[rows])
        if given and 0 <= (total or 0) - outcome.counted < outcome.top:
            # No empty cell can hide a winner, if the total says how few votes are left for it.
            outcome.gaps = [gap for gap in outcome.gaps if self.spec.add_up and gap.on_ballot]
        if winner and self.judge.by_votes and outcome.top == outcome.counted:
            self.unopposed.append(race.name)
        if winner and self.judge.by_votes and outcome.top < (whole := total or outcome.counted) / 2:
            share = math.floor(1000 * outcome.top / whole) / 10
            self.pluralities.append(f"{race.name} ({outcome.name or winner}, {share}%)")
        if self.shares:
            shares = {name: float(column[outcome.row]) for name, column in self.shares.items()}
            votes, total = {name: x for name, x in shares.items() if not math.isnan(x)}, 1
        settled: Status = "provisional" if self.provisional[outcome.row] else "final"
        return replace(
            race,
            winner=winner,
            winner_name=outcome.name,
            status=settled if winner else "undecided",
            weight=None if self.weights is None else self._weight(race, rows, self.weights),
            votes=votes,
            total=total,
        )

    def _weight(self, race: Race, rows: list[int], weights: Floats) -> float:
        given = [row for row in rows if not math.isnan(weights[row])]
        if not given or weights[given[0]] < 0:
            row = (given or rows)[0]
            cell = self.table.cell(self.spec.columns.weight or "", row)
            message = f"the weight of {quoted(race.id)} is {quoted(cell)}."
            raise refuse(self.table.place(row), message, "Give it a weight of 0 or more.")
        for row in given:
            if weights[row] != weights[given[0]]:
                what = f"{quoted(race.id)} has two different weights"
                raise conflict(self.table, given[0], row, what, "Give each race one weight.")
        return float(weights[given[0]])


def _plurality_remark(pluralities: list[str], races: int) -> str:
    """Where pluralities are the rule, a list of them would point to no runoff."""
    if len(pluralities) > max(races / 2, 10):
        return f"Won with under 50%: {len(pluralities):,} of the {races:,} races."
    shown = sorted(pluralities, key=natural)[:_PLURALITIES_SHOWN]
    more = f"; and {rest:,} more" if (rest := len(pluralities) - len(shown)) else ""
    return f"Won with under 50%, which in some places leads to a runoff: {'; '.join(shown)}{more}."


def _merge(listings: list[Listing], spelling: Spelling, problems: Problems) -> list[Listing]:
    """One listing a race, in an order that the order of rows does not change."""
    offices: dict[str, str] = {}
    merged: dict[tuple[str, str], Listing] = {}
    for each in listings:
        if office := each.race.office:
            each.amend(office=offices.setdefault(fold(office), office))
        race = each.race
        first = merged.setdefault((spelling.key(each.written), race.office or ""), each)
        if first.race.winner != race.winner:
            problems.add(
                each.place,
                f"{quoted(race.id)} has another result at {first.place}.",
                "If they are different races, give each source an `office`.",
            )
    sizes = Counter((each.race.region, each.race.office) for each in merged.values())
    for each in merged.values() if spelling.geography else ():
        race, area = each.race, spelling.area(each.written)
        if area and race.office and race.name == area.name and sizes[race.region, race.office] == 1:
            each.amend(name=area.short_name)
    keys = [key for key, _ in merged]
    if len(set(keys)) < len(keys) or len(offices) > 1:
        for (_, office), each in merged.items():
            if office:
                each.amend(id=f"{each.race.id} {office}", name=f"{each.race.name} ({office})")
    return sorted(
        merged.values(),
        key=lambda each: (natural(each.race.office or ""), natural(each.race.name), each.race.id),
    )


def _check_weights(listings: list[Listing], problems: Problems) -> None:
    unweighted = [each for each in listings if each.race.weight is None]
    if unweighted and len(unweighted) < len(listings):
        message = f"{quoted(unweighted[0].race.id)} has no weight, though other races have."
        problems.add(
            unweighted[0].place, message, "Name `columns.weight` in every source, or none."
        )


def _apply_rulings(
    config: Config,
    races: Races,
    listings: list[Listing],
    candidates: Candidates,
    problems: Problems,
) -> None:
    def one(name: str, place: str) -> int | None:
        found = races.named(name, place)
        if len(found) > 1:
            remedy = f"Write one of {listed(races.all[each].id for each in found)}."
            raise refuse(place, f"{quoted(name)} stands for {len(found)} races.", remedy)
        return found[0] if found else None

    overridden: dict[int, str] = {}
    for name, override in config.spec.overrides.items():
        with problems.gather():
            if (index := one(name, place := config.place("overrides", name))) is not None:
                listing = listings[index]
                if (first := overridden.setdefault(index, name)) != name:
                    message = f"{quoted(name)} is the same race as {quoted(first)}."
                    raise refuse(place, message, "Keep one of the two overrides.")
                winner = candidates.resolve((override.winner or "").strip()) or None
                if winner != listing.race.winner:  # the file's votes are of the wrong result
                    listing.amend(winner_name=None, votes={}, total=None)
                status = "overridden" if winner else "undecided"
                listing.amend(winner=winner, status=status, reason=override.reason, origin=place)
                listing.place = place
    for name, called in config.spec.calls.items():
        with problems.gather():
            if (index := one(name, place := config.place("calls", name))) is None:
                continue
            race, winner = listings[index].race, candidates.resolve(called)
            if race.winner is None:
                listings[index].amend(winner=winner, status="provisional", origin=place)
                listings[index].place = place
            elif race.winner != winner:
                problems.add(
                    place,
                    f"{quoted(name)} is called for {quoted(called)}, but {listings[index].place} "
                    f"gives it to {quoted(race.winner)}.",
                    "Remove the call or, if the result is wrong, use `overrides`.",
                )
