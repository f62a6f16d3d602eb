"""Scores through the campaign. A forecast is carried forward, and never back."""

from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from ballotscore.election import Bools, Election, Floats, History, Ints
from ballotscore.field import SMALL
from ballotscore.scoring.calibration import events
from ballotscore.scoring.leaderboard import ranks
from ballotscore.scoring.rules import brier_score, chance_of_winner, log_score
from ballotscore.scoring.scores import Scores, score_races

HORIZONS = (1, 7, 30, 90)
CAMPAIGN_DAYS = 60
"""A history this long is a campaign, however long another is."""


class Daily(NamedTuple):
    forecaster: str
    day: date
    days_before: int
    races: int
    log_mean: float
    brier: float


class Averaged(NamedTuple):
    forecaster: str
    rank: int | None
    first_day: date
    last_day: date
    days: int
    races: int
    log_mean: float
    brier: float


class Timeline(NamedTuple):
    daily: list[Daily]
    window: list[Averaged]


def _by_day(history: History, values: Floats) -> Floats:
    return np.append(values, np.nan)[history.standing]


def chances(election: Election, candidate: Ints) -> dict[int, Floats]:
    """By forecaster: the chance of each race's `candidate` on each day."""
    return {
        index: _by_day(history, chance_of_winner(history.p, candidate[history.race]))
        for index, forecaster in enumerate(election.forecasters)
        if (history := forecaster.history)
    }


def changes(election: Election) -> tuple[Ints, Ints, Ints, Ints, Floats]:
    """Forecaster, race, day, candidate and probability, for each day with a new forecast."""
    none = np.zeros(0, dtype=np.int64)
    parts = [(none, none, none, none, np.zeros(0))]
    shown = events(election, np.ones(len(election.races), dtype=bool))
    for index, forecaster in enumerate(election.forecasters):
        if history := forecaster.history:
            race, day = np.nonzero(np.diff(history.standing, prepend=-1))
            row, candidate = np.nonzero(shown.take(race, axis=0))
            p = history.p[history.standing[race, day][row], candidate]
            parts.append((np.full(len(row), index), race[row], day[row], candidate, p))
    who, race, day, candidate, p = (np.concatenate(column) for column in zip(*parts, strict=True))
    return who, race, day, candidate, p


def horizons(election: Election) -> dict[int, Scores]:
    """The scores of the forecasts that stood at the end of a day, by days before the election."""
    found = {}
    for before in HORIZONS:
        if (day := election.date - timedelta(days=before)) in election.days:
            p = np.full_like(election.p, np.nan)
            for index, forecaster in enumerate(election.forecasters):
                if history := forecaster.history:
                    standing = history.standing[:, election.days.index(day)]
                    p[index, standing >= 0] = history.p[standing[standing >= 0]]
            found[before] = score_races(election, p, election.floor)
    return found


def timeline(election: Election, races: Bools) -> Timeline:
    """Daily scores on the races that the forecasters with a history share, and their average."""
    histories = {
        index: history
        for index, forecaster in enumerate(election.forecasters)
        if (history := forecaster.history)
        and election.contenders[index]
        and (history.standing[:, :-1] >= 0).any()
    }
    standing = {index: history.standing >= 0 for index, history in histories.items()}
    needed = races & election.decided
    complete = {index: has for index, has in standing.items() if has[needed, -1].all()}
    if complete and len(standing) > SMALL:  # in a crowd, someone lacks every race
        standing, histories = complete, {index: histories[index] for index in complete}
    shared = np.all([needed, *(has[:, -1] for has in standing.values())], axis=0)
    if not histories or not shared.any():
        return Timeline([], [])
    scores = {}
    for index, history in histories.items():
        winner = election.winner[history.race]
        both = log_score(history.p, winner, floor=election.floor), brier_score(history.p, winner)
        scores[index] = np.stack([_by_day(history, each)[shared] for each in both])
    count = int(shared.sum())
    daily = [
        Daily(election.names[index], day, (election.date - day).days, count, log, brier)
        for index, each in scores.items()
        for day, log, brier in zip(election.days, *each.mean(axis=1).tolist(), strict=True)
        if brier == brier
    ]
    return Timeline(daily, _window(election, scores))


def _window(election: Election, scores: dict[int, Floats]) -> list[Averaged]:
    """The mean of the scores, not the score of the mean forecast."""
    start, end = election.window
    inside = np.array([(start or day) <= day <= (end or day) for day in election.days])
    if not inside.any():
        return []
    has = {index: ~np.isnan(each[1]) for index, each in scores.items()}
    first, last = np.flatnonzero(inside)[[0, -1]]
    from_start, by_end = ([f for f in has if has[f][:, day].any()] for day in (first, last))
    # A latecomer does not shorten a window that the config sets, if a contest remains without it.
    compared = from_start if start and len(from_start) > 1 else by_end
    if not start:  # nor does it shorten the campaign to its own few days
        spans = {f: int((has[f].any(axis=0) & inside).sum()) for f in compared}
        compared = [f for f in compared if spans[f] >= min(max(spans.values()) / 2, CAMPAIGN_DAYS)]
    if not compared:
        return []
    cells = np.all([has[index] for index in compared], axis=0) & inside
    if not cells.any():
        return []
    days = [election.days[day] for day in np.flatnonzero(cells.any(axis=0))]
    means = np.array([scores[index][:, cells].mean(axis=1) for index in compared])
    span = (days[0], days[-1], len(days), int(cells.any(axis=1).sum()))
    order = ranks(means[:, 0], np.ones(len(means), bool))
    placed = zip(compared, order, means.tolist(), strict=True)
    rows = [Averaged(election.names[f], rank, *span, *both) for f, rank, both in placed]
    return sorted(rows, key=lambda row: row.rank or 0)


def ever_zero(election: Election) -> dict[int, list[int]]:
    """By forecaster, the races that scored −∞ on some day."""
    daily = {} if election.floor else chances(election, election.winner)
    found = {f: np.flatnonzero((each == 0).any(1) & election.decided) for f, each in daily.items()}
    return {index: races.tolist() for index, races in found.items() if len(races)}
