"""An election as its templates see it: names, addresses and plain numbers."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any, Protocol, TypeVar

import numpy as np

from ballotscore.config.models import Forecasts
from ballotscore.election import ALL, DAY, SHARED, Change, Race, Region, Subset
from ballotscore.geography import GEOGRAPHIES
from ballotscore.pages.colors import PARTIES, color_class, party_colors
from ballotscore.scoring.analysis import Analysis
from ballotscore.scoring.leaderboard import Placing
from ballotscore.scoring.scores import applicable
from ballotscore.scoring.tallies import Count, count, winners
from ballotscore.scoring.verdict import behind
from ballotscore.selection.assemble import Loaded
from ballotscore.selection.audit import EXACT, Coverage, coverage
from ballotscore.tabular.reader import Account
from ballotscore.text.dates import EPOCH, local
from ballotscore.text.formatting import NOTHING
from ballotscore.text.names import fold, lone_slug, slug, slugs, tag
from ballotscore.text.words import Words

_CREDITS = 700
"""Longer than this, a saved figure names the forecasters and credits only the results."""
_ORIGIN = re.compile(r"(?<=, )(line|row|record)(s?) ([\d–, ]*\d)(?=;|$)")


def record_address(forecaster: str) -> str:
    """The track record's folder. It depends on the name alone, as no election knows the others."""
    key = fold(forecaster)
    return f"track-record/{key if slug(key) == key else f'{slug(key)}--{tag(key)}'}/"


def region_address(region: Region) -> str:
    return f"regions/{lone_slug(region.code)}/"


class _OfForecaster(Protocol):
    @property
    def forecaster(self) -> str: ...


Row = TypeVar("Row", bound=_OfForecaster)


class _Named:
    name: str

    def __repr__(self) -> str:
        """What a template prints. Listing the fields would walk the whole election."""
        return self.name


@dataclass(repr=False)
class RaceView(_Named):
    index: int
    race: Race
    name: str
    slug: str
    address: str
    subsets: list[str]
    cells: list["Cell | None"] = field(default_factory=list)
    """By forecaster."""

    @cached_property
    def count(self) -> Count | None:
        return count(self.race)

    @property
    def region_address(self) -> str | None:
        return region_address(self.race.region) if self.race.region else None


@dataclass(repr=False)
class ForecasterView(_Named):
    index: int
    name: str
    label: str
    """The name, marked if the config chose some of its chances."""
    kind: str
    ranked: bool
    altered: bool
    address: str
    key: str
    coverage: Coverage
    accounts: list[Account]
    sources: list[Forecasts]
    readings: dict[str, dict[str, float]]
    of_races: bool
    gives: list[str]
    """Which of chances, picks, shares and totals."""
    cells: list["Cell"] = field(default_factory=list)

    @property
    def early(self) -> bool:
        return any(source.day_means == "start" for source in self.sources)

    @cached_property
    def scored(self) -> list["Cell"]:
        """From the worst race to the best."""
        cells = (cell for cell in self.cells if not math.isnan(cell.p_winner))
        return sorted(cells, key=lambda cell: cell.p_winner)


@dataclass(slots=True)
class Cell:
    """One forecaster in one race. A number that does not exist is NaN."""

    forecaster: ForecasterView
    race: RaceView
    p: list[float]
    p_winner: float
    scores: dict[str, float]
    best: bool
    floored: bool
    stale: bool
    issued: str | None
    total: float
    rating: str | None
    pick: tuple[str, ...]
    changes: Sequence[Change]
    origin: str

    @property
    def altered(self) -> bool:
        return any(change.kind == "stands_for" for change in self.changes)

    @property
    def normalised(self) -> bool:
        return abs(self.total - 1) > EXACT


class View:
    def __init__(self, loaded: Loaded, analysis: Analysis, words: Words) -> None:
        self.analysis, self.words, self.accounts = analysis, words, loaded.accounts
        self.spec, self.ignored = loaded.config.spec, loaded.ignored
        self.election = election = analysis.election
        self.title, self.first = election.title, election.first
        self.when = cache(lambda instant: words.day(local(instant, election.zone)))
        self._lines = cache(lambda unit, n: words(f"origin.{unit}", lines=n, numbers="\0"))
        self.cutoff = self.when(election.cutoff)
        if local(election.cutoff, election.zone).microsecond == 999_999:
            self.cutoff = words("format.end_of_day", day=self.cutoff)
        weights = (each.columns.weight for each in self.spec.results if each.columns.weight)
        self.weight_name = next(weights, "").replace("_", " ")
        given = any(each.given for each in election.totals)
        self.unit = self.weight_name or words("common.in_all" if given else "common.races_won")
        whole = (each.name for each in election.totals if not (each.office or each.held))
        self.total_name = next(whole, None) or self.unit
        self.mode = "unknown." * (self.spec.empty_result == "unknown")
        """What goes before the key of a phrase about races without a result."""
        self.by = "picks" if election.rank_by == "called" else "chances"
        self.has_chances = bool(election.covered.any())
        self.scores = [score for score in applicable(election) if "board" in score.shown]
        self.scores.sort(key=lambda score: score is not analysis.ranking)
        shorts = enumerate(zip(election.races, slugs(r.id for r in election.races), strict=True))
        self.races = [RaceView(n, race, race.name, s, f"races/{s}/", []) for n, (race, s) in shorts]
        for subset in (each for each in election.subsets[1:] if not each.part_of):
            for race in self.races_in(subset):
                race.subsets.append(self.subset_name(subset.name))
        addresses = enumerate(slugs(election.names))
        self.forecasters = [self._forecaster(index, short, loaded) for index, short in addresses]
        self.named = {each.name: each for each in self.forecasters}
        self.racers = [each for each in self.forecasters if each.of_races]
        self._grouped: dict[int, tuple[object, dict[str, list[Any]]]] = {}
        self.race_with_id = {each.race.id: each for each in self.races}

    def _forecaster(self, index: int, short: str, loaded: Loaded) -> ForecasterView:
        analysis, election = self.analysis, self.election
        each = election.forecasters[index]
        sources = [entry.spec for entry in loaded.config.sources(each.name)]
        mark = "mark.ratings" if each.readings else "mark.adjusted"
        gives = {
            "chances": election.covered[index].any() or each.kind == "ratings",
            "picks": each.picks and any(source.columns.pick for source in sources),
            "shares": each.votes or (each.picks and any(source.shares for source in sources)),
            "totals": any(f.forecaster == each.name for t in election.totals for f in t.forecasts),
        }
        view = ForecasterView(
            index=index,
            name=each.name,
            label=self.words(mark, name=each.name) if each.altered else each.name,
            kind=each.kind,
            ranked=each.ranked,
            altered=each.altered,
            address=f"forecasters/{short}/",
            key=color_class(each.name),
            coverage=coverage(election, each),
            accounts=[a for a in self.accounts if a.owner == each.name and a.of_forecaster],
            sources=sources,
            readings=each.readings,
            of_races=each.of_races,
            gives=[kind for kind, given in gives.items() if given],
        )
        changes = defaultdict(list)
        for change in each.changes:
            changes[change.race].append(change)
        scores = np.column_stack([values[index] for values in analysis.scores.values()]).tolist()
        p, stale = election.p[index].tolist(), election.stale(each)
        for r, race in enumerate(self.races):
            own = dict(zip(analysis.scores, scores[r], strict=True))
            cell = Cell(
                forecaster=view,
                race=race,
                p=p[r],
                p_winner=own["p_winner"],
                scores=own,
                best=analysis.best.item(index, r),
                floored=analysis.floored.item(index, r),
                stale=stale.item(r),
                issued=self.when(each.issued.item(r)) if each.dated[r] else None,
                total=each.sums.item(r),
                rating=each.ratings[r],
                pick=each.picks.get(r, ()),
                changes=changes.get(r, ()),
                origin=each.origins[r],
            )
            race.cells.append(cell if cell.origin else None)
            view.cells += [cell] if cell.origin else []
        return view

    def own(self, rows: Sequence[Row], who: ForecasterView) -> list[Row]:
        """A forecaster's rows of one of the analysis's lists, which is gone through only once."""
        if id(rows) not in self._grouped:
            groups = defaultdict(list)
            for row in rows:
                groups[row.forecaster].append(row)
            self._grouped[id(rows)] = rows, groups
        return list(self._grouped[id(rows)][1][who.name])

    def foremost(self, field: Iterable[ForecasterView]) -> list[ForecasterView]:
        return [self.named[name] for name in self.analysis.foremost(who.name for who in field)]

    def label(self, name: str) -> str:
        return self.named[name].label

    def labels(self, names: Iterable[str]) -> list[str]:
        return list(map(self.label, names))

    def subset_name(self, name: str) -> str:
        key = {ALL: "subset.all", SHARED: "subset.shared"}.get(name)
        if not key and (subset := self.analysis.subsets.get(name)) and subset.part_of:
            return self.words("subset.nearly", name=self.subset_name(subset.part_of))
        return self.words(key) if key else name

    def dropped(self, subset: Subset) -> list[RaceView]:
        """The decided races that a shared board leaves out."""
        left = self.analysis.subsets[subset.whole].races & ~subset.races & self.election.decided
        return [self.races[index] for index in np.flatnonzero(left).tolist()]

    def origin(self, place: str) -> str:
        """A file and its lines, as errors give them, in the site's words."""

        def say(found: re.Match[str]) -> str:
            return self._lines(found[1], 1 + len(found[2])).replace("\0", found[3])

        return _ORIGIN.sub(say, place)

    def short_day(self, instant: int | None) -> str:
        if instant is None:
            return self.words("common.undated")
        day = local(instant, self.election.zone).date()
        return self.words.day(day, "short_day" if day.year == self.election.date.year else "day")

    def day_of(self, instant: int) -> int:
        """Its day in the election's zone, as a chart counts days: UTC midnight in milliseconds."""
        return (local(instant, self.election.zone).date() - EPOCH.date()).days * DAY // 1000

    def dates(self, instants: Sequence[int]) -> str:
        return self.words.span(instants, self.when)

    def days(self, who: ForecasterView) -> str:
        """When its forecasts were made, short enough for a leaderboard."""
        days = [local(instant, self.election.zone).date() for instant in who.coverage.dates]
        form = "day" if len({day.year for day in days}) > 1 else "short_day"
        span = self.words.span(days, lambda day: self.words.day(day, form))
        return span or (self.words("common.undated") if who.cells else NOTHING)

    def races_in(self, subset: Subset) -> list[RaceView]:
        return [self.races[index] for index in np.flatnonzero(subset.races).tolist()]

    def zeros_in(self, subset: Subset) -> dict[str, list[RaceView]]:
        return self.zeros_among(self.races_in(subset)) if self.zeros else {}

    def zeros_among(self, races: list[RaceView]) -> dict[str, list[RaceView]]:
        indices = {race.index for race in races}
        inside = {n: [r for r in own if r.index in indices] for n, own in self.zeros.items()}
        return {name: races for name, races in inside.items() if races}

    @cached_property
    def party_colors(self) -> dict[str, str]:
        given = {name: each.color for name, each in self.spec.candidates.items()}
        geography = GEOGRAPHIES.get(self.spec.geography or "")
        for pattern, color in zip(
            (geography.blue, geography.red) if geography else (), PARTIES, strict=False
        ):
            for name, each in self.spec.candidates.items():
                named = any(re.fullmatch(pattern, fold(text)) for text in (name, *each.also))
                if named and color not in given.values():
                    given[name] = given[name] or color
        return party_colors(given, (name for name, _ in winners(self.election.races)))

    @cached_property
    def credit(self) -> str:
        """Whose data a saved figure shows."""
        credits = list(dict.fromkeys(each.credit for each in self.accounts if each.credit))
        if len(" ".join(credits)) > _CREDITS:
            credits = [a.credit for a in self.accounts if a.credit and not a.of_forecaster][:1]
        names = self.words("figure.forecasts", names=self.election.names)
        return " ".join([names, *credits])

    @cached_property
    def status(self) -> str:
        return self.unsettled and self.words(f"{self.mode}site.not_final", reasons=self.unsettled)

    @cached_property
    def ranks(self) -> dict[str, dict[str, int | None]]:
        """By subset and ranked forecaster."""
        boards = self.analysis.boards.items()
        return {name: {r.forecaster: r.rank for r in rows if r.rank} for name, rows in boards}

    @cached_property
    def rating_order(self) -> dict[tuple[str, str], int]:
        return {(row.forecaster, row.rating): n for n, row in enumerate(self.analysis.ratings)}

    def favourite(self, cell: Cell) -> tuple[str, float]:
        top = max(cell.p)
        return self.election.candidates[cell.race.index][cell.p.index(top)], top

    def gaps(self, rows: list[Placing]) -> dict[str, tuple[float, float]]:
        """For each ranked rival, how far it is behind, and that as a share of the largest gap."""
        ranked = [row for row in rows if row.rank]
        found = {row.forecaster: behind(row, ranked[0], self.analysis.ranking) for row in ranked}
        widest = max((gap for gap in found.values() if math.isfinite(gap)), default=0) or 1
        return {
            name: (gap, min(gap / widest, 1))
            for name, gap in found.items()
            if gap == gap and ranked[1:]
        }

    @cached_property
    def zeros(self) -> dict[str, list[RaceView]]:
        """By forecaster, the races that gave them −∞."""
        return {
            each.name: races
            for each in self.forecasters
            if (races := [cell.race for cell in each.cells if cell.scores["log"] == -math.inf])
        }

    @cached_property
    def floored(self) -> list[Cell]:
        return [cell for each in self.forecasters for cell in each.cells if cell.floored]

    @cached_property
    def unsettled(self) -> str:
        statuses = Counter[str](each.race.status for each in self.races)
        keys = {"undecided": f"{self.mode}site.undecided", "provisional": "site.provisional"}
        offices = {each.race.office for each in self.races if not each.race.winner}
        if self.analysis.offices and len(offices) == 1 and all(offices):
            keys["undecided"] += "_in"
        say = partial(self.words, office=next(iter(offices), None))
        found = [say(key, races=statuses[s]) for s, key in keys.items() if statuses[s]]
        return self.words.series(found)
