"""One source of forecasts as a long table, whether its file is wide or long."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ballotscore import limits
from ballotscore.config.load import Config, Entry
from ballotscore.config.models import Forecasts
from ballotscore.election import Floats, Ints
from ballotscore.errors import Problems, listed, quoted, suggest
from ballotscore.sources import units
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.hindsight import date_rows
from ballotscore.sources.ids import CANDIDATE, with_candidates
from ballotscore.sources.prices import MINUTES, closing_rows, midpoints
from ballotscore.sources.races import IGNORED, Races, race_columns
from ballotscore.sources.shares import VoteCells, read_votes, vote_columns
from ballotscore.sources.times import UNREADABLE
from ballotscore.tabular.numbers import MISSING, Cells, read_cells
from ballotscore.tabular.reader import Account, TableReader
from ballotscore.tabular.table import Coded, Table, combine, first_of_each, numbered
from ballotscore.text.names import fold

LATE = "late"


@dataclass
class Long:
    """A row per race, time and entrant. `row` leads back to the file and line in `table`."""

    entry: Entry[Forecasts]
    account: Account
    table: Table
    row: Ints
    race: Ints
    issued_at: Ints
    entrant: Ints
    probability: Floats
    """NaN where the cell is empty."""
    candidates: list[str]
    """For each entrant (a column, contract or person), the candidate that it counts for."""
    ratings: Coded | None = None
    picks: Coded | None = None
    votes: list[VoteCells] = field(default_factory=list)
    replaced: list[tuple[str, Cells]] = field(default_factory=list)
    """The columns in which `stands_for` gave a value."""

    @property
    def dated(self) -> bool:
        return bool(self.entry.spec.columns.time or self.entry.spec.issued)


def read_forecasts(
    reader: TableReader,
    config: Config,
    entry: Entry[Forecasts],
    account: Account,
    races: Races | None,
    candidates: Candidates,
    problems: Problems,
) -> Long:
    """Faulty cells are reported and left out. Without `races`, only the cells are checked."""
    spec, columns = entry.spec, entry.spec.columns
    wide = {name: own for name, own in spec.probabilities.items() if own}
    long = filter(None, [columns.probability, columns.bid, columns.ask])
    prices = [column for own in wide.values() for column in own] or list(long)
    whose = [] if wide else [columns.candidate, columns.party]
    values = [columns.rating] if spec.kind == "ratings" else [*whose, *prices]
    keys, written_races = race_columns(spec), races.written if races else ()
    names = [*keys, columns.time, *values, columns.pick, *vote_columns(spec)]
    table = reader.rows(entry, names, account, problems, races=written_races, keys=keys)

    race = races.match(table, spec, problems) if races else np.zeros(len(table), dtype=np.int64)
    account.leave_out("ignored", int((race == IGNORED).sum()))
    table, race = table.keep(race != IGNORED), race[race != IGNORED]
    if CANDIDATE in (spec.race_format or "") and whose and columns.candidate in keys:
        table, whose[0] = with_candidates(table, columns.candidate or "", spec), CANDIDATE
    times, real = date_rows(table, names, columns.time, spec, config, account, problems)
    if spec.kind == "market" and prices and len(table) > limits.PRICES:
        closing = closing_rows(table, spec, whose, prices, race, times, config.cutoff)
        account.leave_out("intraday", int((real & ~closing).sum()), minutes=MINUTES)
        real &= closing
    table, race, times = table.keep(real), race[real], times[real]

    ratings, cells = None, {}
    if spec.kind == "ratings":
        ratings = table.coded(columns.rating or "")
        entrants, p = _read_ratings(table, ratings, entry, candidates, problems)
        entrant = np.broadcast_to(np.arange(len(entrants)), p.shape)
    elif not spec.gives_chances:
        entrants, entrant = [""], np.zeros((len(table), 1), dtype=np.int64)
        if spec.is_long:
            entrants, entrant = _read_entrants(table, whose, race, candidates, problems)
        p = np.full((len(table), 1), np.nan)
    else:
        if wide:
            owners = candidates.resolve_columns(wide, entry.place("probabilities"))
            entrants = [name for name, own in zip(owners, wide.values(), strict=True) for _ in own]
            entrant = np.broadcast_to(np.arange(len(prices)), (len(table), len(prices)))
        else:
            entrants, entrant = _read_entrants(table, whose, race, candidates, problems)
        faults = Problems()
        cells = {
            column: read_cells(table, column, spec.unit, faults, stands_for=spec.stands_for)
            for column in prices
        }
        p = np.column_stack([cells[column].values for column in prices])
        if columns.bid:
            p = midpoints(p, spec.unit)
        if "unit" not in spec.confirm and (spec.unit != "fraction" or faults.found):
            written = np.column_stack([cells[column].bare for column in prices])
            winners = [each.winner for each in races.all] if races else [None]
            found = units.prices_of(written, race, times, entrant, entrants, winners)
            units.check_prices(table, cells, found, spec.unit, faults, known=bool(races))
        if "unit" not in spec.model_fields_set:
            units.check_signs(table, cells, faults)
        problems.found += faults.found

    late = (times > config.cutoff) & (times != UNREADABLE)
    account.leave_out(LATE, int(late.sum()))
    usable = np.flatnonzero((race >= 0) & (times <= config.cutoff) & (entrant[:, 0] >= 0))
    row = np.repeat(usable, p.shape[1])
    return Long(
        entry,
        account,
        table,
        row,
        race[row],
        times[row],
        entrant[usable].ravel(),
        p[usable].ravel(),
        entrants,
        ratings,
        picks=_read_picks(table, spec, candidates) if columns.pick else None,
        votes=read_votes(table, entry, candidates, problems),
        replaced=[(column, each) for column, each in cells.items() if each.replaced.any()],
    )


def _read_entrants(
    table: Table,
    columns: Sequence[str | None],
    race: Ints,
    candidates: Candidates,
    problems: Problems,
) -> tuple[list[str], Ints]:
    """Each entrant's candidate, and each row's entrant: −1 if the row names nobody."""
    blank = Coded([""], np.zeros(len(table), dtype=np.uint32))
    names, parties = (table.coded(column) if column else blank for column in columns)
    pairs, codes = combine([names, _fill_parties(names, parties, race)])
    numbers: dict[tuple[str, str], int] = {}
    entrants = []
    resolved = candidates.resolve_pairs([(name, party) for name, party in pairs])
    for (name, _), (candidate, own) in zip(pairs, resolved, strict=True):
        # With a party column, people add up under it. Without one, Biden and D are one entrant.
        person = fold(name) if all(columns) and own else ""
        entrants.append(numbers.setdefault((candidate, person), len(numbers)) if candidate else -1)
    entrant = np.array(entrants, dtype=np.int64)[codes]
    remedy = "Fill it in, name `columns.party` too, or leave the row out with `where`."
    table.complain(entrant < 0, lambda row: ("this row names no candidate.", remedy), problems)
    return [candidate for candidate, _ in numbers], entrant[:, None]


def _fill_parties(names: Coded, parties: Coded, race: Ints) -> Coded:
    """A row without a party takes the one that its name has elsewhere in that race."""
    blank = np.array([not party for party in parties.values], dtype=bool)[parties.codes]
    if blank.all() or not blank.any():
        return parties
    person = numbered(race, names.codes)
    known = np.zeros(len(person), dtype=np.uint32)
    for rows in (blank, ~blank):
        known[person[rows]] = parties.codes[rows]
    named = np.array([bool(name) for name in names.values])[names.codes]
    return Coded(parties.values, np.where(blank & named, known[person], parties.codes))


def readings_of(spec: Forecasts, candidates: Candidates) -> dict[str, dict[str, float]]:
    """The config's table of ratings, with a lone number given to the first candidate."""
    first = candidates.listed[0] if candidates.listed else ""
    return {
        rating: {candidates.resolve(name) if name else first: p for name, p in reading.items()}
        for rating, reading in spec.ratings.items()
    }


def _read_ratings(
    table: Table,
    ratings: Coded,
    entry: Entry[Forecasts],
    candidates: Candidates,
    problems: Problems,
) -> tuple[list[str], Floats]:
    """What the ratings are read as. Without a table they have no probability."""
    readings = {fold(key): value for key, value in readings_of(entry.spec, candidates).items()}
    entrants = list(dict.fromkeys(name for reading in readings.values() for name in reading))
    if "" in entrants:
        remedy = "List `candidates`, or write each rating as {CANDIDATE: PROBABILITY, ...}."
        problems.add(entry.place("ratings"), "it is not said whose chances these are.", remedy)
    if not readings:
        return [""], np.full((len(table), 1), np.nan)
    keys = list(map(fold, ratings.values))
    unknown = np.array([key not in readings and key not in MISSING for key in keys], dtype=bool)

    def explain(row: int) -> tuple[str, str]:
        rating, known = ratings.values[ratings.codes[row]], entry.spec.ratings
        remedy = f"{suggest(rating, known, 0.8)}Add it to `ratings`, which has {listed(known)}."
        return f"the rating {quoted(rating)} has no probability.", remedy

    table.complain(first_of_each(ratings.codes, unknown[ratings.codes]), explain, problems)
    p = [[readings.get(key, {}).get(name, np.nan) for name in entrants] for key in keys]
    return entrants, np.array(p).reshape(-1, len(entrants))[ratings.codes]


def _read_picks(table: Table, spec: Forecasts, candidates: Candidates) -> Coded:
    """Whom each row names. With no `columns.candidate`, a party column is the pick's."""
    party = None if spec.columns.candidate else spec.columns.party
    found, codes = combine([table.coded(name) for name in (spec.columns.pick, party) if name])
    cells = (
        ["" if fold(x) in MISSING and not candidates.is_listed(x) else x for x in each]
        for each in found
    )
    pairs = [(each[0], each[-1] if party else "") for each in cells]
    return Coded([name for name, _ in candidates.resolve_pairs(pairs)], codes)
