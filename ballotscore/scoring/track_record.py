"""Forecasters across elections. The evidence is election days: one day's races miss together."""

import math
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple, TypedDict

import numpy as np

from ballotscore.names import fold
from ballotscore.scoring import calibration
from ballotscore.scoring.analysis import Analysis
from ballotscore.scoring.leaderboard import TIE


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
    """Two forecasters, their shared races, and the first one's gain in bits and in Brier score."""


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


def record(analysis: Analysis) -> Record:
    election, scores = analysis.election, analysis.scores
    # Each is shown on all races or, if only ranked on the leading subset, on that.
    overall, leading = (analysis.boards[s.name] for s in (election.subsets[0], analysis.lead))
    appearances = {}
    for row, other in zip(sorted(overall), sorted(leading), strict=True):
        if row.races:
            own = bool(row.rank) and sum(bool(each.rank) for each in overall) > 1 or not other.rank
            subset, board, row = (
                (election.subsets[0], overall, row) if own else (analysis.lead, leading, other)
            )
            p, y = calibration.points(
                election, election.names.index(row.forecaster), election.decided
            )
            appearances[row.forecaster] = Appearance(
                subset=subset.name,
                rank=row.rank,
                ranked=sum(bool(each.rank) for each in board),
                races=row.races,
                log_mean=row.log_mean,
                brier=row.brier,
                bias=row.bias,
                p=p.tolist(),
                y=y.tolist(),
            )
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


def rivalries(records: list[Record]) -> list[Rivalry]:
    """Each pair where they met. A day on which either scored −∞ goes by Brier score."""
    names = spellings(records)
    days: dict[tuple[str, str], dict[str, list[list[float]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for each in records:
        for first, second, races, log, brier in each["meetings"]:
            a, b = sorted((fold(first), fold(second)))
            sign = 1 if a == fold(first) else -1
            days[a, b][each["date"]].append([1, races, sign * log, sign * brier])
    rows = []
    for (a, b), met in days.items():
        totals = [[sum(column) for column in zip(*day, strict=True)] for day in met.values()]
        leads = [log if math.isfinite(log) else -brier for _, _, log, brier in totals]
        wins = sum(lead > TIE for lead in leads), sum(lead < -TIE for lead in leads)
        gap = sum(brier / races for _, races, _, brier in totals) / len(met)
        counts = (len(met), *(int(sum(day[i] for day in totals)) for i in (0, 1)))
        if wins[1] > wins[0]:
            a, b, wins, gap = b, a, (wins[1], wins[0]), -gap
        rows.append(Rivalry(names[a], names[b], *counts, *wins, gap))  # type: ignore[call-arg]
    return sorted(rows, key=lambda row: (-row.election_days, -row.races, fold(row.a), fold(row.b)))


def pooled_calibration(appearances: list[Appearance]) -> calibration.Calibration:
    p = np.concatenate([each["p"] for each in appearances])
    return calibration.calibrate(p, np.concatenate([each["y"] for each in appearances]))
