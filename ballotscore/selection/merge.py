"""A forecaster's sources merged: the forecast that stands at the cut-off, and on each day."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ballotscore import limits
from ballotscore.config.load import Config
from ballotscore.election import Bools, Change, Floats, Forecaster, History, Ints, Race
from ballotscore.errors import Problem, Problems, quoted
from ballotscore.selection.normalize import Normalized
from ballotscore.selection.snapshots import Snapshots, Standing, last_of_each, starts
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.forecasts import readings_of
from ballotscore.tabular.numbers import MISSING
from ballotscore.text.dates import end_of, local
from ballotscore.text.names import fold


@dataclass(frozen=True)
class Merged:
    """All forecasts of one forecaster, in order of race and time."""

    parts: list[Normalized]
    part: Ints
    snapshot: Ints
    race: Ints
    issued_at: Ints
    p: Floats
    """NaN for a rating that the config gives no probability."""

    def origin(self, index: int, *, public: bool) -> str:
        snapshots = self.parts[self.part.item(index)].snapshots
        return snapshots.origin(self.snapshot.item(index), public=public)

    def named(self) -> Bools:
        """Those on the ballot to which each forecast gives a number."""
        found = np.zeros(self.p.shape, dtype=bool)
        for number, part in enumerate(self.parts):
            found[self.part == number] = part.named[self.snapshot[self.part == number]]
        return found

    def standing(self, values: NDArray[Any], races: int, nothing: float) -> NDArray[Any]:
        """Of some values for each forecast, those of each race's last."""
        last = last_of_each(self.race, races)
        found = np.full((races, *values.shape[1:]), nothing, dtype=values.dtype)
        found[last >= 0] = values[last[last >= 0]]
        return found

    def rating(self, index: int) -> str:
        snapshots = self.parts[self.part.item(index)].snapshots
        ratings, row = snapshots.source.ratings, snapshots.rows[self.snapshot[index]].max()
        return ratings.values[ratings.codes[row]] if ratings else ""


def merge(parts: list[Normalized], races: list[Race], problems: Problems) -> Merged:
    pieces = []
    for number, part in enumerate(parts):
        snapshots, usable, p = part.snapshots, part.usable, part.p
        if (ratings := snapshots.source.ratings) and not snapshots.source.entry.spec.ratings:
            rated = np.array([fold(word) not in MISSING for word in ratings.values], dtype=bool)
            usable, p = rated[ratings.codes[snapshots.rows[:, 0]]], p * np.nan
        position = np.flatnonzero(usable)
        race, time = snapshots.race[position], snapshots.issued_at[position]
        pieces.append([np.full(len(race), number), position, race, time, p.take(position, axis=0)])
        snapshots.source.account.races = int(starts(race).sum())
    if len(pieces) == 1:
        return Merged(parts, *pieces[0])
    columns = [np.concatenate(column) for column in zip(*pieces, strict=True)]
    order = np.lexsort((columns[3], columns[2]))
    merged = Merged(parts, *(column[order] for column in columns))
    again = np.flatnonzero(~starts(merged.race, merged.issued_at))
    differ = np.asarray((np.abs(merged.p[again] - merged.p[again - 1]) > 1e-9).any(axis=1))
    if any(part.snapshots.source.ratings for part in parts):
        for pair, index in enumerate(again.tolist()):
            differ[pair] |= fold(merged.rating(index)) != fold(merged.rating(index - 1))
    again = again[differ]
    problems.add_many(
        (
            Problem(
                merged.origin(index, public=False),
                f"{quoted(races[merged.race[index]].id)} already has a different forecast for "
                f"the same time at {merged.origin(index - 1, public=False)}.",
                "Keep one of them with `where`, or give each source its `office` or `issued`.",
            )
            for index in again.tolist()
        ),
        len(again),
    )
    return merged


def campaign_days(config: Config, forecasts: list[Merged], races: int) -> list[date]:
    """The days up to the cut-off's, if anyone forecast a race on more than one of them."""
    end = local(config.cutoff, config.zone).date()
    firsts = [
        local(int(earlier.min()), config.zone).date()
        for each in forecasts
        if len(earlier := each.issued_at[:-1][~starts(each.race)[1:]])
    ]
    most = min(limits.HISTORY_DAYS, limits.HISTORY_CELLS // max(1, len(forecasts) * races))
    span = min((end - min(firsts, default=end)).days, most)
    return [end - timedelta(days=n) for n in range(span, -1, -1)] if span else []


class Settled(NamedTuple):
    forecaster: Forecaster
    p: Floats
    standing: list[Standing]


def settle(
    forecaster: Forecaster,
    merged: Merged,
    config: Config,
    races: int,
    days: list[date],
    candidates: Candidates,
) -> Settled:
    sources = [part.snapshots.source for part in merged.parts]
    last = last_of_each(merged.race, races)
    has = last >= 0
    dated = np.array([source.dated for source in sources])[merged.part]
    standing_now = []
    forecaster.dated[has] = dated[last[has]]
    for race in np.flatnonzero(has).tolist():
        forecaster.origins[race] = merged.origin(last[race], public=True)
    for number, (part, source) in enumerate(zip(merged.parts, sources, strict=True)):
        own = np.flatnonzero(has)[merged.part[last[has]] == number]
        index = merged.snapshot[last[own]]
        forecaster.issued[own] = part.snapshots.priced_at[index]
        forecaster.changes.extend(_changes(part.snapshots, own, index))
        if source.ratings:
            readings = readings_of(source.entry.spec, candidates)
            forecaster.readings.update(readings)
            spelled = {fold(word): word for word in [*source.ratings.values, *readings]}
            for race in own.tolist():
                forecaster.ratings[race] = spelled[fold(merged.rating(last[race]))]
        else:
            forecaster.sums[own] = part.sums[index]
        standing_now.append(Standing(part.snapshots, own, index))
    if days and (usable := dated & ~np.isnan(merged.p[:, 0])).any():
        ends = np.array([end_of(day, config.zone) for day in days])
        race, day = merged.race[usable], np.searchsorted(ends, merged.issued_at[usable])
        kept = np.roll(starts(race, day), -1)  # a day's last forecast
        standing = np.full((races, len(days)), -1, dtype=np.int32)
        standing[race[kept], day[kept]] = np.arange(kept.sum())
        chances = merged.p.take(np.flatnonzero(usable)[kept], axis=0)
        history = History(race[kept], chances, np.maximum.accumulate(standing, axis=1))
        forecaster = replace(forecaster, history=history)
    return Settled(forecaster, merged.standing(merged.p, races, np.nan), standing_now)


def _changes(snapshots: Snapshots, races: Ints, index: Ints) -> list[Change]:
    source, found = snapshots.source, []
    for column, cells in source.replaced:
        rows = snapshots.rows[index]
        for at, cell in zip(*np.nonzero(cells.replaced[rows] & (rows >= 0)), strict=True):
            text, value = source.table.cell(column, rows[at, cell]), cells.values[rows[at, cell]]
            found.append(Change(int(races[at]), "stands_for", text, float(value)))
    if snapshots.left is not None:
        for at, cell in zip(*np.nonzero(snapshots.left[index] > 0), strict=True):
            name = source.candidates[snapshots.entrants[races[at], cell]]
            price = float(snapshots.left[index[at], cell])
            found.append(Change(int(races[at]), "left", name, price))
    return list(dict.fromkeys(found))
