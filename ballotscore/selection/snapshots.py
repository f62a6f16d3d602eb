"""A source's rows grouped into forecasts: the rows that share a race and a time."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ballotscore import limits
from ballotscore.election import Bools, Floats, Ints, Race
from ballotscore.errors import Problem, Problems, quoted, refuse
from ballotscore.selection.markets import carry_prices
from ballotscore.sources.forecasts import Long
from ballotscore.text.names import fold


@dataclass(frozen=True)
class Snapshots:
    """Forecasts in order of race and time, with a column for each of a race's entrants."""

    source: Long
    race: Ints
    issued_at: Ints
    entrants: Ints
    """For each race of the election, its entrants, padded with −1."""
    rows: Ints
    """The table row behind each cell, or −1."""
    values: Floats
    empty: Bools
    """The cells for which the file lists the entrant and gives it no number."""
    priced_at: Ints
    """When the oldest number that matters in each forecast was issued."""
    left: Floats | None = None
    """In a market, the last price of each contract that is no longer counted."""

    def origin(self, index: int, *, public: bool) -> str:
        rows = sorted(set(self.rows[index].tolist()) - {-1})
        return self.source.table.places(rows, public=public)


class Standing(NamedTuple):
    """The forecasts of one source that stand at the cut-off."""

    snapshots: Snapshots
    races: Ints
    positions: Ints


def starts(*keys: Ints) -> Bools:
    """Where a run of equal keys begins."""
    new = np.ones(len(keys[0]), dtype=bool)
    new[1:] = np.logical_or.reduce([key[1:] != key[:-1] for key in keys])
    return new


def last_of_each(race: Ints, races: int) -> Ints:
    """For each race, its last index in a sorted array; −1 if it has none."""
    last = np.full(races, -1)
    ends = np.flatnonzero(np.roll(starts(race), -1))
    last[race[ends]] = ends
    return last


def take_snapshots(
    source: Long, races: list[Race], listed: list[str], problems: Problems
) -> Snapshots:
    order = _distinct(source, races, problems)
    race, time, p = source.race[order], source.issued_at[order], source.probability[order]
    new = starts(race, time)
    snapshot = np.cumsum(new) - 1
    entrants, column = _columns(race, source.entrant[order], len(source.candidates), len(races))
    if entrants.shape[1] > limits.CANDIDATES:
        crowded = races[int(np.argmax(entrants[:, -1] >= 0))]
        raise refuse(
            source.entry.place(),
            f"{quoted(crowded.id)} has {entrants.shape[1]:,} candidates, and the limit is "
            f"{limits.CANDIDATES}.",
            "Check `columns.candidate`, or leave the rest out with `where`.",
        )
    shape = (int(new.sum()), entrants.shape[1])
    rows, values = np.full(shape, -1), np.full(shape, np.nan)
    rows[snapshot, column], values[snapshot, column] = source.row[order], p
    # A rating is one cell: the entrants that its reading leaves out are not empty ones.
    empty = (rows >= 0) & np.isnan(values) & (source.ratings is None)
    race, time = race[new], time[new]
    if len(time) and source.dated:
        source.account.dates = [int(time.min()), int(time.max())]
    if source.entry.spec.kind != "market" or not source.entry.spec.gives_chances:
        return Snapshots(source, race, time, entrants, rows, values, empty, time)
    duel = len(listed) == 2 and {*source.candidates} <= {*listed} and not source.entry.spec.rest
    latest, gone, priced_at = carry_prices(values, starts(race), time, duel=duel)
    rows, values = (np.take_along_axis(each, latest, axis=0) for each in (rows, values))
    empty &= np.isnan(values)
    left = np.where(gone, values, np.nan) if gone.any() else None
    rows[gone], values[gone] = -1, np.nan
    return Snapshots(source, race, time, entrants, rows, values, empty, priced_at, left)


def _columns(race: Ints, entrant: Ints, count: int, races: int) -> tuple[Ints, Ints]:
    """Number each race's own entrants from 0, so that the table is as narrow as one ballot."""
    keys = race * count + entrant
    pairs = np.unique(keys)
    owner = pairs // max(count, 1)
    column = np.arange(len(pairs)) - np.searchsorted(owner, owner)
    entrants = np.full((races, column.max(initial=0) + 1), -1)
    entrants[owner, column] = pairs % max(count, 1)
    return entrants, column[np.searchsorted(pairs, keys)]


def _distinct(source: Long, races: list[Race], problems: Problems) -> Ints:
    """The rows in order, each key once. Rows with one key must agree."""
    keys = (source.race, source.issued_at, source.entrant)
    order = np.lexsort((np.isnan(source.probability), *reversed(keys)))
    new = starts(*(key[order] for key in keys))
    if new.all():
        return order
    table, spec = source.table, source.entry.spec
    trades = spec.kind == "market" and spec.columns.time and spec.day_means == "end"
    if trades:  # of two in one second, the later in the file's own order stands
        steps = np.sign(np.diff(source.issued_at))
        later = source.row * (1 if steps.sum() < 0 else -1)
        order = np.lexsort((later, np.isnan(source.probability), *reversed(keys)))
    kept, again = order[new][np.cumsum(new) - 1][~new], order[~new]
    a, b = source.row[kept], source.row[again]
    differ = np.abs(source.probability[kept] - source.probability[again]) > 1e-12
    for *_, votes in source.votes:
        differ |= (np.abs(votes[a] - votes[b]) > 1e-12).any(axis=1)
    for column in filter(None, (source.ratings, source.picks)):
        words = np.array([fold(value) for value in column.values])[column.codes]
        differ |= words[a] != words[b]
    if trades:
        overtaken = differ & _are_trades(source, kept, again, int(new.sum()))
        source.account.leave_out("trades", len(set(b[overtaken])))
        kept, differ, a, b = (each[~overtaken] for each in (kept, differ, a, b))

    def conflict(index: int) -> Problem:
        first, second = int(a[index]), int(b[index])
        race = quoted(races[source.race[kept[index]]].id)
        remedy = "Remove one of them, or tell them apart with `where`"
        return Problem(
            table.place(second),
            f"{race} already has a different forecast at {table.place(first)}. "
            f"They differ in {table.differences(first, second)}.",
            f"{remedy}." if spec.columns.time else f"{remedy} or `columns.time`.",
        )

    conflicts = np.flatnonzero(differ)[np.unique(b[differ], return_index=True)[1]]
    problems.add_many(map(conflict, conflicts), len(conflicts))
    source.account.leave_out("repeats", len(np.setdiff1d(b, source.row[order[new]])))
    return order[new]


def _are_trades(source: Long, kept: Ints, again: Ints, keys: int) -> Bools:
    """Which pairs of rows with one time are two trades, and not two markets under one name.

    Two markets would meet at most times. The last price must not turn on the order of rows.
    """
    time, file = source.issued_at[kept], source.table.file[source.row]
    last = np.full(source.race.max() + 1, np.iinfo(np.int64).min)
    np.maximum.at(last, source.race, source.issued_at)
    near = np.abs(source.probability[kept] - source.probability[again]) <= 0.05 + 1e-9
    timed = time % 1_000_000 != 999_999  # or it is the end of a day
    rare = len(np.unique(kept)) <= max(2, keys / 2)
    same_file = file[kept] == file[again]
    return np.asarray(rare & timed & same_file & (near | (time < last[source.race[kept]])))
