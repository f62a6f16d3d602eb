"""An election as its templates see it: names, addresses and plain numbers."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from ballotscore.config.models import Forecasts
from ballotscore.election import STALE_DAYS, Change, Forecaster, Race, Subset
from ballotscore.formatting import NOTHING, count, day_span, series
from ballotscore.moments import in_words, local
from ballotscore.names import fold, slug, slugs, tag
from ballotscore.pages.colors import PARTIES, color_class
from ballotscore.scoring.analysis import Analysis
from ballotscore.selection.assemble import Loaded
from ballotscore.selection.audit import EXACT, Coverage, coverage
from ballotscore.sources.library import Account


def record_address(forecaster: str) -> str:
    """The track record's folder. It depends on the name alone, as no election knows the others."""
    key = fold(forecaster)
    return f"track-record/{key if slug(key) == key else f'{slug(key)}--{tag(key)}'}/"


def label(name: str, mark: str) -> str:
    """A forecaster's name, marked if the config chose some of its chances."""
    return f"{name} ({mark})" if mark else name


def _days(forecaster: Forecaster, zone: ZoneInfo) -> str:
    times = forecaster.issued[forecaster.dated]
    if not len(times):
        return "Undated" if any(forecaster.origins) else NOTHING
    return day_span(*(local(int(time), zone).date() for time in (times.min(), times.max())))


@dataclass
class RaceView:
    place: int
    race: Race
    name: str
    slug: str
    address: str
    subsets: list[str]
    cells: list["Cell | None"] = field(default_factory=list)
    """By forecaster."""


@dataclass
class ForecasterView:
    place: int
    name: str
    kind: str
    ranked: bool
    address: str
    key: str
    coverage: Coverage
    days: str
    """When its forecasts were made, short enough for a leaderboard."""
    accounts: list[Account]
    readings: dict[str, dict[str, float]]
    altered: bool
    sources: list[Forecasts]
    cells: list["Cell"] = field(default_factory=list)

    @property
    def label(self) -> str:
        return label(self.name, self.mark)

    @property
    def mark(self) -> str:
        return "ratings" if self.readings else "adjusted" if self.altered else ""

    @cached_property
    def scored(self) -> list["Cell"]:
        """From the worst race to the best."""
        cells = (cell for cell in self.cells if not math.isnan(cell.log))
        return sorted(cells, key=lambda cell: cell.p_winner)


class Cell(NamedTuple):
    """One forecaster in one race. A number that does not exist is NaN."""

    forecaster: ForecasterView
    race: RaceView
    p: list[float]
    p_winner: float
    log: float
    brier: float
    error: float
    best: bool
    floored: bool
    stale: bool
    issued: str | None
    total: float
    rating: str | None
    changes: Sequence[Change]
    origin: str

    @property
    def altered(self) -> bool:
        return any(change.kind == "stands_for" for change in self.changes)

    @property
    def normalised(self) -> bool:
        return abs(self.total - 1) > EXACT


class View:
    stale_days = STALE_DAYS

    def __init__(self, loaded: Loaded, analysis: Analysis) -> None:
        self.analysis, self.accounts, self.outlines = analysis, loaded.accounts, loaded.outlines
        self.spec, self.ignored = loaded.config.spec, loaded.ignored
        self.election = election = analysis.election
        self.title, self.first = election.title, election.first
        cutoff = local(election.cutoff, election.zone)
        whole_day = cutoff.microsecond == 999_999
        self.cutoff = (
            f"{'the end of ' if whole_day else ''}{in_words(election.cutoff, election.zone)}"
        )
        weights = (each.columns.weight for each in self.spec.results if each.columns.weight)
        self.weight_name = next(weights, "").replace("_", " ")
        self.total_name = self.spec.total.name or self.weight_name or "seats"
        members = np.array([subset.races for subset in election.subsets[1:]]).T.tolist()
        names = [subset.name for subset in election.subsets[1:]]
        self.races = [
            RaceView(
                place,
                race,
                race.name,
                short,
                f"races/{short}/",
                [name for name, has in zip(names, members[place], strict=True) if has]
                if names
                else [],
            )
            for place, (race, short) in enumerate(
                zip(election.races, slugs(race.id for race in election.races), strict=True)
            )
        ]
        self.forecasters = [
            ForecasterView(
                place,
                each.name,
                each.kind,
                each.ranked,
                f"forecasters/{short}/",
                color_class(each.name),
                coverage(election, each),
                _days(each, election.zone),
                [
                    a
                    for a in self.accounts
                    if a.owner == each.name and a.role not in ("results", "map")
                ],
                each.readings,
                each.altered,
                [entry.spec for entry in loaded.config.sources(each.name)],
            )
            for place, (each, short) in enumerate(
                zip(election.forecasters, slugs(election.names), strict=True)
            )
        ]
        self.named = {each.name: each for each in self.forecasters}
        self.race_with_id = {each.race.id: each for each in self.races}
        for each in self.forecasters:
            self._add_cells(each)

    def _add_cells(self, view: ForecasterView) -> None:
        analysis, election, place = self.analysis, self.election, view.place
        forecaster, scores = election.forecasters[place], analysis.scores
        arrays = (election.p, *scores[:4], analysis.best, analysis.floored)
        changes: dict[int, list[Change]] = {}
        for change in forecaster.changes:
            changes.setdefault(change.race, []).append(change)
        dates = [
            in_words(time, election.zone) if dated else None
            for time, dated in zip(forecaster.issued.tolist(), forecaster.dated, strict=True)
        ]
        columns = (
            *(array[place].tolist() for array in arrays),
            election.stale(forecaster).tolist(),
            dates,
            forecaster.sums.tolist(),
            forecaster.ratings,
            [changes.get(race, ()) for race in range(len(self.races))],
            forecaster.origins,
        )
        for race, *values in zip(self.races, *columns, strict=True):
            cell = Cell(view, race, *values) if values[-1] else None
            race.cells.append(cell)
            view.cells += [cell] if cell else []

    def label(self, name: str) -> str:
        return self.named[name].label

    def labels(self, names: Iterable[str]) -> list[str]:
        return list(map(self.label, names))

    def races_in(self, subset: Subset) -> list[RaceView]:
        return [self.races[place] for place in np.flatnonzero(subset.races).tolist()]

    def zeros_in(self, subset: Subset | None) -> dict[str, list[RaceView]]:
        return {
            name: inside
            for name, races in self.zeros.items()
            if (inside := [race for race in races if not subset or subset.races[race.place]])
        }

    @cached_property
    def party_colors(self) -> dict[str, str]:
        usual = dict(zip(self.election.listed, PARTIES, strict=False))
        given = self.spec.candidates.items()
        return {name: color for name, each in given if (color := each.color or usual.get(name))}

    @cached_property
    def zeros(self) -> dict[str, list[RaceView]]:
        """By forecaster, the races that gave them −∞."""
        return {
            each.name: races
            for each in self.forecasters
            if (races := [cell.race for cell in each.cells if cell.log == -math.inf])
        }

    @cached_property
    def floored(self) -> list[Cell]:
        return [cell for each in self.forecasters for cell in each.cells if cell.floored]

    @cached_property
    def unsettled(self) -> str:
        statuses = Counter[str](each.race.status for each in self.races)
        words = {"provisional": "scored on a provisional call", "undecided": "undecided"}
        return series(
            f"{count(statuses[status], 'race is', 'races are')} {text}"
            for status, text in words.items()
            if statuses[status]
        )

    @cached_property
    def rulings(self) -> list[RaceView]:
        return [each for each in self.races if each.race.status != "final" or each.race.reason]
