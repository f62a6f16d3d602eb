"""One source of forecasts as a long table, whether its file is wide or long."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ballotscore.config.load import Config, Entry
from ballotscore.config.models import Forecasts, Shares
from ballotscore.election import Floats, Ints
from ballotscore.errors import Problems, listed, quoted, suggest
from ballotscore.names import fold
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.library import Account, Library
from ballotscore.sources.numbers import MISSING, check_unit, read_proportions
from ballotscore.sources.races import IGNORED, Races, race_columns
from ballotscore.sources.table import Coded, Table, combine, first_of_each
from ballotscore.sources.times import UNREADABLE, issued_at, read_times

LATE = "dated after the cut-off"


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
    votes: list[tuple[Shares, Floats]] = field(default_factory=list)
    """The estimate, low and high in each row of `table`."""

    @property
    def dated(self) -> bool:
        return bool(self.entry.spec.columns.time or self.entry.spec.issued)


def read_forecasts(
    library: Library,
    config: Config,
    entry: Entry[Forecasts],
    account: Account,
    races: Races | None,
    candidates: Candidates,
    problems: Problems,
) -> Long:
    """Faulty cells are reported and left out. Without `races`, only the cells are checked."""
    spec, columns = entry.spec, entry.spec.columns
    wide = {name: column for name, column in spec.probabilities.items() if column}
    long = filter(None, [columns.probability, columns.bid, columns.ask])
    prices = list(wide.values() or long)
    whose = [] if wide else [columns.candidate, columns.party]
    values = [columns.rating] if spec.kind == "ratings" else [*whose, *prices]
    shares = [c for s in spec.shares for c in (s.estimate, s.versus, s.low, s.high)]
    names = [*race_columns(spec), columns.time, *values, *shares]
    table = library.rows(entry, names, account, problems, races=races.written if races else ())

    race = races.match(table, spec, problems) if races else np.zeros(len(table), dtype=np.int64)
    account.leave_out("in ignored races", int((race == IGNORED).sum()))
    table, race = table.keep(race != IGNORED), race[race != IGNORED]
    if columns.time:
        times = read_times(table, columns.time, spec, config, problems)
    else:
        fixed = issued_at(spec.issued, spec, config) if spec.issued else config.cutoff
        times = np.full(len(table), fixed)

    ratings = None
    if spec.kind == "ratings":
        ratings = table.coded(columns.rating or "")
        entrants, p = _read_ratings(table, ratings, entry, candidates, problems)
        entrant = np.broadcast_to(np.arange(len(entrants)), p.shape)
    else:
        cells = {
            column: read_proportions(table, column, spec.unit, problems, stands_for=spec.stands_for)
            for column in prices
        }
        check_unit(table, cells, spec.unit, problems)
        if wide:
            entrants = candidates.resolve_columns(wide, entry.place("probabilities"))
            p = np.column_stack([cells[column] for column in wide.values()])
            entrant = np.broadcast_to(np.arange(len(wide)), p.shape)
        else:
            p = np.mean(list(cells.values()), axis=0)[:, None]  # a price, or the midpoint of two
            entrants, entrant = _read_entrants(table, whose, candidates, problems)

    late = (times > config.cutoff) & (times != UNREADABLE)
    account.leave_out(LATE, int(late.sum()))
    usable = np.flatnonzero((race >= 0) & (times <= config.cutoff) & (entrant[:, 0] >= 0))
    row = np.repeat(usable, p.shape[1])
    votes = [(each, _read_votes(table, each, problems)) for each in spec.shares]
    entrant, p = entrant[usable].ravel(), p[usable].ravel()
    return Long(
        entry, account, table, row, race[row], times[row], entrant, p, entrants, ratings, votes
    )


def _read_entrants(
    table: Table, columns: Sequence[str | None], candidates: Candidates, problems: Problems
) -> tuple[list[str], Ints]:
    """Each entrant's candidate, and each row's entrant: −1 if the row names nobody."""
    blank = Coded([""], np.zeros(len(table), dtype=np.uint32))
    pairs, codes = combine([table.coded(column) if column else blank for column in columns])
    numbers: dict[tuple[str, str], int] = {}
    entrants = []
    for name, party in pairs:
        candidate = candidates.resolve(name, party)
        # With a party column, people add up under it. Without one, Biden and D are one entrant.
        person = fold(name) if all(columns) and not candidates.is_listed(name) else ""
        entrants.append(numbers.setdefault((candidate, person), len(numbers)) if candidate else -1)
    entrant = np.array(entrants, dtype=np.int64)[codes]
    remedy = "Fill it in, name `columns.party` too, or leave the row out with `where`."
    table.complain(entrant < 0, lambda row: ("this row names no candidate.", remedy), problems)
    return [candidate for candidate, _ in numbers], entrant[:, None]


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


def _read_votes(table: Table, shares: Shares, problems: Problems) -> Floats:
    lowest = -1 if shares.quantity == "margin" else 0
    names = (shares.estimate, shares.versus, shares.low, shares.high)
    cells = {
        name: read_proportions(table, name, shares.unit, problems, lowest=lowest)
        for name in names
        if name
    }
    check_unit(table, cells, shares.unit, problems)
    nothing = np.full(len(table), np.nan)
    estimate, versus, low, high = (cells[name] if name else nothing for name in names)
    if shares.versus and shares.quantity == "margin":
        estimate = estimate - versus
    elif shares.versus:
        estimate = np.divide(
            estimate, estimate + versus, nothing.copy(), where=estimate + versus > 0
        )
    message = f"the interval's low end, {quoted(shares.low)}, lies above its high end."
    table.complain(low > high, lambda row: (message, "Swap `low` and `high`."), problems)
    return np.column_stack([estimate, low, high])
