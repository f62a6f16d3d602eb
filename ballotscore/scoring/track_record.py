"""Forecasters across elections. The evidence is election days: one day's races miss together."""

import math
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple, TypedDict

import numpy as np

from ballotscore.election import SHARED
from ballotscore.names import fold
from ballotscore.scoring import calibration
from ballotscore.scoring.analysis import Analysis
from ballotscore.scoring.leaderboard import TIE, Standing


class Appearance(TypedDict):
    subset: str
    rank: int | None
    ranked: int
    races: int
    log_mean: float | None
    brier: float | None
    bias: float | None
    p: list[float]
    y: list[float]


class Record(TypedDict):
    """What one election adds to the track records. Plain data, so that it can be cached."""

    date: str
    pooled: bool
    forecasters: dict[str, Appearance]
    meetings: list[tuple[str, str, int, float, float]]
    """Two forecasters, their shared races, and the gaps a − b in total bits and total Brier."""


class Rivalry(NamedTuple):
    a: str
    b: str
    election_days: int
    elections: int
    races: int
    a_ahead: int
    b_ahead: int
    brier_gap: float
    """a − b, as the mean over election days."""


class _Day(NamedTuple):
    """One pair on one election day, with the first one's totals minus the second's."""

    elections: int = 0
    races: int = 0
    log: float = 0
    brier: float = 0


def _appearance(analysis: Analysis, subset: str, row: Standing) -> Appearance:
    election = analysis.election
    p, y = calibration.points(election, election.names.index(row.forecaster), election.decided)
    return Appearance(
        subset=subset,
        rank=row.rank,
        ranked=sum(bool(each.rank) for each in analysis.boards[subset]),
        races=row.races,
        log_mean=row.log_mean,
        brier=row.brier,
        bias=row.bias,
        p=p.tolist(),
        y=y.tolist(),
    )


def record(analysis: Analysis) -> Record:
    election, scores = analysis.election, analysis.scores
    everything, lead = election.subsets[0].name, analysis.lead.name
    # Each is shown where it is ranked, for choice on the leading subset, or else on all its races.
    shown = {row.forecaster: (everything, row) for row in analysis.boards[everything] if row.races}
    for name in (SHARED, lead):
        shown |= {row.forecaster: (name, row) for row in analysis.boards.get(name, ()) if row.rank}
    appearances = {name: _appearance(analysis, *shown[name]) for name in sorted(shown)}
    meetings = []
    for a, b in combinations(np.flatnonzero(election.contenders).tolist(), 2):
        if (shared := election.scored[a] & election.scored[b]).any():
            log, brier = (
                float(each[a, shared].sum()) - float(each[b, shared].sum())
                for each in (scores.log, scores.brier)
            )
            meetings.append((election.names[a], election.names[b], int(shared.sum()), log, brier))
    return Record(
        date=election.date.isoformat(),
        pooled=not election.two_way,
        forecasters=appearances,
        meetings=meetings,
    )


def spellings(records: list[Record]) -> dict[str, str]:
    """One spelling for each forecaster, by folded name: that of their latest election."""
    ordered = sorted(records, key=lambda each: each["date"])
    return {fold(name): name for each in ordered for name in each["forecasters"]}


def _rivalry(a: str, b: str, days: list[_Day]) -> Rivalry:
    """With whoever was ahead on more days as a."""
    leads = [day.log if math.isfinite(day.log) else -day.brier for day in days]
    won, lost = sum(lead > TIE for lead in leads), sum(lead < -TIE for lead in leads)
    gap = sum(day.brier / day.races for day in days) / len(days)
    if lost > won:
        a, b, won, lost, gap = b, a, lost, won, -gap
    elections, races = sum(day.elections for day in days), sum(day.races for day in days)
    return Rivalry(a, b, len(days), elections, races, won, lost, gap)


def rivalries(records: list[Record]) -> list[Rivalry]:
    """Each pair where they met. A day on which either scored −∞ goes by Brier score."""
    names = spellings(records)
    pairs: dict[tuple[str, str], dict[str, _Day]] = defaultdict(dict)
    for each in records:
        for first, second, races, log, brier in each["meetings"]:
            a, b = sorted((fold(first), fold(second)))
            sign = 1 if a == fold(first) else -1
            day = pairs[a, b].get(each["date"], _Day())
            pairs[a, b][each["date"]] = _Day(
                day.elections + 1, day.races + races, day.log + sign * log, day.brier + sign * brier
            )
    rows = [_rivalry(names[a], names[b], list(met.values())) for (a, b), met in pairs.items()]
    return sorted(rows, key=lambda row: (-row.election_days, -row.races, fold(row.a), fold(row.b)))


def pooled_calibrations(records: list[Record]) -> dict[str, calibration.Calibration]:
    names = spellings(records)
    p: dict[str, list[float]] = {names[key]: [] for key in sorted(names)}
    y: dict[str, list[float]] = {name: [] for name in p}
    for each in sorted(records, key=lambda each: each["date"]):
        for name, appearance in each["forecasters"].items():
            p[names[fold(name)]] += appearance["p"]
            y[names[fold(name)]] += appearance["y"]
    return {name: calibration.calibrate(np.array(p[name]), np.array(y[name])) for name in p}
