"""One election, ready to be scored: what selection hands to scoring.

Arrays run over forecasters (F), races (R), a race's own candidates (C) and days (D). If the config
lists candidates, the first of them has index 0 in every race.
"""

import datetime
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from ballotscore.text.phrase import Phrase

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Status = Literal["final", "provisional", "overridden", "undecided"]
RankBy = Literal["log", "brier", "called"]

ALL = "All races"
SHARED = "Races everyone forecast"
DAY = 86_400_000_000
"""Instants are microseconds."""
STALE_DAYS = 7
"""A forecast this much older than the cut-off is flagged."""


class Region(NamedTuple):
    code: str
    """As its geography has it, or else its name."""
    name: str


@dataclass(frozen=True)
class Race:
    id: str
    name: str
    office: str | None = None
    region: Region | None = None
    winner: str | None = None
    winner_name: str | None = None
    """The person, where `winner` is their party."""
    status: Status = "undecided"
    reason: str | None = None
    weight: float | None = None
    votes: dict[str, float] = field(default_factory=dict)
    """Each candidate's votes, or their share of all votes with `total` at 1."""
    total: float | None = None
    origin: str = ""
    group: list[str] = field(default_factory=list)
    """Who is scored together with the winner, because a forecaster lumps them as "Other"."""


@dataclass(frozen=True)
class Subset:
    name: str
    rule: Phrase
    races: Bools
    from_results: bool = False
    """Chosen by something that was not known before the election."""
    part_of: str | None = None
    """For the races that nearly complete forecasters share, the subset that they stand in for."""

    @property
    def whole(self) -> str:
        """The subset that it narrows for want of forecasts, or else itself."""
        return self.part_of or (ALL if self.name == SHARED else self.name)


@dataclass(frozen=True)
class History:
    """Every dated forecast of one forecaster, and which of them stood on each day."""

    race: Ints
    p: Floats
    standing: NDArray[np.int32]
    """R × D indices into `p`; −1 before a race's first forecast."""


@dataclass(frozen=True)
class VoteForecast:
    """A forecast of one candidate's vote in each race, as fractions; NaN where none."""

    quantity: str
    candidate: str
    estimate: Floats
    low: Floats
    high: Floats
    level: Floats


@dataclass(frozen=True)
class Draws:
    """Simulated elections: a row per draw, and a column for each of `races`."""

    races: Ints
    winners: NDArray[np.int16]
    shares: Floats | None
    totals: Floats | None


@dataclass(frozen=True)
class Distribution:
    values: Floats
    """In rising order."""
    chances: Floats

    @classmethod
    def of(cls, draws: Floats) -> "Distribution":
        values, counts = np.unique(draws, return_counts=True)
        return cls(values, counts / len(draws))


@dataclass(frozen=True)
class TotalForecast:
    """What one forecaster last said of one party's total. It may lack any part."""

    forecaster: str
    candidate: str
    issued: int | None
    origin: str
    control: float | None = None
    estimate: float | None = None
    interval: tuple[float, float, float] | None = None
    """Its low end, high end and level."""
    distribution: Distribution | None = None
    series: list[tuple[int, float]] = field(default_factory=list)
    """Each dated chance of control, from the first on."""


@dataclass(frozen=True)
class Total:
    """A question about the whole election. The mappings are by candidate."""

    name: str | None
    office: str | None
    races: Bools
    held: dict[str, float]
    control: dict[str, float]
    given: dict[str, float]
    """The config's own result."""
    note: str | None = None
    forecasts: list[TotalForecast] = field(default_factory=list)


@dataclass(frozen=True)
class Change:
    """Where a standing forecast is not what its file says."""

    race: int
    kind: Literal["stands_for", "left"]
    text: str
    """The cell as it is written, or the candidate whose contract has left the market."""
    value: float


@dataclass(frozen=True)
class Forecaster:
    """A forecaster, and the story behind its standing forecast in each race."""

    name: str
    kind: str
    ranked: bool
    issued: Ints
    dated: Bools
    sums: Floats
    """What the probabilities added up to before they were normalised."""
    origins: list[str]
    ratings: list[str | None]
    readings: dict[str, dict[str, float]] = field(default_factory=dict)
    votes: list[VoteForecast] = field(default_factory=list)
    history: History | None = None
    draws: Draws | None = None
    changes: list[Change] = field(default_factory=list)
    picks: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """By race, whom it named or, without chances there, gave the top share. Several if they tie."""
    of_races: bool = True
    """False if it forecast only the election as a whole."""

    @classmethod
    def blank(cls, name: str, kind: str, races: int, *, ranked: bool) -> "Forecaster":
        issued, dated = np.zeros(races, dtype=np.int64), np.zeros(races, dtype=bool)
        return cls(name, kind, ranked, issued, dated, np.ones(races), [""] * races, [None] * races)

    @property
    def altered(self) -> bool:
        """Whether the config, and not the forecaster, chose some of its chances."""
        return bool(self.readings) or any(each.kind == "stands_for" for each in self.changes)


@dataclass(frozen=True)
class Election:
    name: str
    title: str
    date: datetime.date
    zone: ZoneInfo
    cutoff: int
    floor: float | None
    listed: list[str]
    """The config's candidates."""
    races: list[Race]
    candidates: list[list[str]]
    on_ballot: Bools
    """R × C: whether a forecast or the result names the candidate in that race."""
    forecasters: list[Forecaster]
    p: Floats
    """F × R × C: the forecasts standing at the cut-off; NaN for a race that one lacks."""
    days: list[datetime.date]
    window: tuple[datetime.date | None, datetime.date | None] = (None, None)
    totals: list[Total] = field(default_factory=list)
    subsets: list[Subset] = field(default_factory=list)
    ungrouped: Floats | None = None
    """`p` as it was before the results put anyone into a race's `group`."""
    rank_by: RankBy = "log"
    headline: str | None = None
    catch_alls: list[str] = field(default_factory=list)
    """The names in `totals` that stand for everyone else, and mean something else to each."""

    @cached_property
    def first(self) -> str | None:
        """The "yes" side. Someone who stands in under a quarter of the races is no side."""
        side = 4 * self.on_ballot[:, 0].sum() >= self.covered.any(axis=0).sum()
        return self.listed[0] if self.listed and side else None

    @cached_property
    def names(self) -> list[str]:
        return [forecaster.name for forecaster in self.forecasters]

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.names)}

    @cached_property
    def winner(self) -> Ints:
        """The winner's index among each race's candidates; −1 while undecided."""
        pairs = zip(self.races, self.candidates, strict=True)
        return np.array([names.index(r.winner) if r.winner else -1 for r, names in pairs])

    @cached_property
    def decided(self) -> Bools:
        return self.winner >= 0

    @cached_property
    def covered(self) -> Bools:
        return ~np.isnan(self.p[:, :, 0])

    @cached_property
    def scored(self) -> Bools:
        return self.covered & self.decided

    @cached_property
    def contenders(self) -> Bools:
        """The forecasters who may be ranked and give chances."""
        return self.among(self.covered)

    def among(self, has: Bools) -> Bools:
        """The forecasters who may be ranked and have something in some race."""
        wanted = np.array([forecaster.ranked for forecaster in self.forecasters], dtype=bool)
        return np.asarray(wanted & has.any(axis=1))

    @cached_property
    def picked(self) -> Bools:
        """F × R: whether there is a favourite, by a pick or by chances."""
        has = self.covered.copy()
        for row, forecaster in zip(has, self.forecasters, strict=True):
            row[list(forecaster.picks)] = True
        return has

    @cached_property
    def entered(self) -> Bools:
        """F × R: whether there is the kind of forecast that ranks go by."""
        return self.picked if self.rank_by == "called" else self.covered

    @cached_property
    def has_picks(self) -> bool:
        return self.rank_by == "called" or any(each.picks for each in self.forecasters)

    @cached_property
    def total(self) -> float | None:
        """The first candidate's total over the whole election, if the config gives it."""
        whole = (each for each in self.totals if not each.office and self.listed)
        return next((each.given.get(self.listed[0]) for each in whole), None)

    @cached_property
    def weights(self) -> Floats | None:
        if any(race.weight is None for race in self.races):
            return None
        return np.array([race.weight for race in self.races], dtype=float)

    @cached_property
    def worth(self) -> Floats:
        """What each race adds to a total."""
        return np.ones(len(self.races)) if self.weights is None else self.weights

    def stale(self, forecaster: Forecaster) -> Bools:
        """The races in which its forecast is much older than the cut-off."""
        return forecaster.dated & (forecaster.issued < self.cutoff - STALE_DAYS * DAY)

    @cached_property
    def two_way(self) -> bool:
        """Whether the first candidate's chance says everything about each race."""
        return bool(self.first) and self.p.shape[2] == 2
